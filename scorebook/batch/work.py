"""Does one job, in whichever process. It only reads: the main process writes what comes back."""

import hashlib
import json
import time
import traceback
from collections.abc import Mapping
from dataclasses import astuple, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from scorebook.batch.jobs import Job
from scorebook.batch.memory import recall_memory
from scorebook.batch.outcome import WATCHED_PLACES, Outcome, Status
from scorebook.core.phrases import number
from scorebook.core.problems import InvalidResults, Problem, problem
from scorebook.model.changes import Memory
from scorebook.model.flags import Flags
from scorebook.model.placings import Placings
from scorebook.model.source import Source, readable, try_reading
from scorebook.version import __version__

if TYPE_CHECKING:
    from scorebook.model.event import Ranked

_LEADERS = 5

Sources = Mapping[Path, Source | InvalidResults]


@dataclass(frozen=True)
class Task:
    job: Job
    flags: Flags
    output: Path | None
    """The output folder. None if it is only checked."""
    members: Mapping[Path, Placings | Problem] = field(default_factory=dict)
    """For a circuit: each file's places, or why it has none."""
    extras_before: tuple[str, ...] = ()
    """What the last run wrote beside the workbook."""


@dataclass
class JobResult:
    outcome: Outcome | None
    """None for a folder whose settings name no season, or no circuit."""
    key: str | None = None
    """What it was made from; None if the same inputs might do better next time."""
    contents: dict[str, bytes] = field(default_factory=dict)
    """Of each output, by its suffix."""
    placings: Placings | None = None
    """For a file of a circuit."""
    memory: Memory | None = None
    keeps_extras: bool = False
    """True if the settings have an error that may hide what they ask for."""


def read_inputs(job: Job) -> Sources:
    return {path: try_reading(path) for path in job.inputs}


def key_of(sources: Sources, flags: Flags) -> str:
    """Equal for two runs exactly when they would give the same workbook."""
    contents = [(path.name, s.digest if isinstance(s, Source) else str(s)) for path, s in sources.items()]
    return hashlib.sha256(json.dumps([__version__, astuple(flags), contents]).encode()).hexdigest()


def failure(job: Job, *problems: Problem, season: str | None = None) -> Outcome:
    return Outcome(job.path.as_posix(), "failed", list(problems), season=season, kind=job.kind)


def perform(task: Task) -> JobResult:
    # Imported here, so that a run with nothing to score never loads pandas or openpyxl.
    from scorebook import pipeline
    from scorebook.core.log import Log

    job = task.job
    sources = read_inputs(job)
    key = key_of(sources, task.flags)
    season, placings = None, None
    event: Ranked | None
    try:
        folder = readable(sources[job.settings]) if job.settings else None
        if job.members is None or folder is None:
            event, placings, problems = pipeline.score_file(readable(sources[job.path]), folder, task.flags)
            if event is None:
                return JobResult(Outcome(job.path.as_posix(), "checked", problems), key, placings=placings)
        elif job.kind == "circuit":
            if not (season := pipeline.folder_settings_of(folder, Flags(), Log()).circuit):
                return JobResult(None, key)
            members = {
                path.name: task.members.get(path)
                or pipeline.circuit_member(sources[path], folder, task.flags)
                for path in job.members
            }
            event = pipeline.score_circuit(members, folder, task.flags)
        elif season := pipeline.folder_settings_of(folder, Flags(), Log()).season:
            event = pipeline.score_season(
                {path.name: sources[path] for path in job.members}, folder, task.flags
            )
        else:
            return JobResult(None, key)
        contents, news = {}, None
        if task.output:
            when = time.strftime("%Y-%m-%d %H:%M:%S")
            event, news = pipeline.with_changes(event, recall_memory(task.output, job), when)
            contents = pipeline.outputs(event, task.extras_before)
    except InvalidResults as refused:
        return JobResult(failure(job, *refused.problems, season=season), key)
    except OSError as error:
        message = "The workbook could not be built ({cause}). Check that the disk isn't full."
        return JobResult(
            failure(job, problem("output-unwritable", message, cause=error.strerror), season=season)
        )
    except Exception as error:  # A bug of ours must not stop the other files, nor be blamed on this one.
        frame = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}: {error}"
        message = (
            "scorebook failed on this file, through no fault of yours ({where}). Please report it, with "
            "the file."
        )
        return JobResult(failure(job, problem("internal-error", message, where=where), season=season))
    outcome = _outcome(task, event, season)
    if news:
        outcome.changes, outcome.seats_changed = news.changes, news.seats_changed
    memory = news.memory if news else None
    return JobResult(outcome, key, contents, placings, memory, pipeline.may_ask_for_more(event))


def _outcome(task: Task, event: "Ranked", season: str | None) -> Outcome:
    from scorebook.report.tables.checks import counted_line
    from scorebook.report.tables.contents import report_problems
    from scorebook.report.tables.running import next_step

    job = task.job
    status: Status = "scored" if task.output else "checked"
    outcome = Outcome(job.path.as_posix(), status, report_problems(event), None, event.provisional, season)
    outcome.heading, outcome.leaders = f"{event.title}, under {event.official}", _leaders(event)
    first = event.players[event.players["rank"] <= WATCHED_PLACES].head(10 * WATCHED_PLACES)
    outcome.ranks = dict(zip(first["name"], map(int, first["rank"]), strict=True))
    outcome.stage, outcome.kind = event.stage, job.kind
    outcome.next_step, outcome.counted = next_step(event), counted_line(event)
    return outcome


def _leaders(event: "Ranked") -> list[tuple[str, str, str, str]]:
    top = event.players.head(2 * _LEADERS).to_dict("records")
    return [
        (number(p["rank"]), p["name"], f"{p['total']:,.2f}", p["tie_break"])
        for p in top
        if p["rank"] <= _LEADERS
    ]
