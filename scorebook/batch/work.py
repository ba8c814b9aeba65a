"""Does one job, in whichever process. It only reads: the main process writes what comes back."""

import hashlib
import json
import traceback
from collections.abc import Mapping
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from scorebook.batch.jobs import Job
from scorebook.batch.outcome import Outcome, Status
from scorebook.flags import Flags
from scorebook.phrases import number
from scorebook.problems import InvalidResults, Problem, problem
from scorebook.source import Source, read_source
from scorebook.version import __version__

if TYPE_CHECKING:
    from scorebook.report.contents import Contents

_LEADERS = 5

Sources = Mapping[Path, Source | InvalidResults]


@dataclass(frozen=True)
class Task:
    job: Job
    flags: Flags
    writes: bool


@dataclass
class Result:
    outcome: Outcome | None
    """None for a folder whose settings name no season."""
    key: str | None = None
    """What it was made from; None if the same inputs might do better next time."""
    workbook: bytes | None = None


def read_inputs(job: Job) -> Sources:
    sources: dict[Path, Source | InvalidResults] = {}
    for path in job.inputs:
        try:
            sources[path] = read_source(path)
        except InvalidResults as refused:
            sources[path] = refused
    return sources


def key_of(sources: Sources, flags: Flags) -> str:
    """Equal for two runs exactly when they would give the same workbook."""
    contents = [(path.name, s.digest if isinstance(s, Source) else str(s)) for path, s in sources.items()]
    return hashlib.sha256(json.dumps([__version__, astuple(flags), contents]).encode()).hexdigest()


def failure(job: Job, *problems: Problem, season: str | None = None) -> Outcome:
    return Outcome(job.path.as_posix(), "failed", list(problems), season=season)


def perform(task: Task) -> Result:
    # Imported here, so that a run with nothing to score never loads pandas or openpyxl.
    from scorebook import pipeline

    job = task.job
    sources = read_inputs(job)
    key = key_of(sources, task.flags)
    season = None

    def readable(path: Path) -> Source:
        if isinstance(source := sources[path], InvalidResults):
            raise source
        return source

    try:
        if job.members is None:
            settings = readable(job.settings) if job.settings else None
            contents = pipeline.score_event(readable(job.path), settings, task.flags)
        elif season := pipeline.season_name(readable(job.path)):
            contents = pipeline.score_season(
                {path.name: sources[path] for path in job.members}, readable(job.path), task.flags
            )
        else:
            return Result(None, key)
        workbook = pipeline.report(contents) if task.writes else None
    except InvalidResults as refused:
        return Result(failure(job, *refused.problems, season=season), key)
    except OSError as error:
        message = f"The workbook could not be built ({error.strerror}). Check that the disk isn't full."
        return Result(failure(job, problem("output-unwritable", message), season=season))
    except Exception as error:  # A bug of ours must not stop the other files, nor be blamed on this one.
        frame = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}: {error}"
        message = (
            f"scorebook failed on this file, through no fault of yours ({where}). Please report it, with "
            "the file."
        )
        return Result(failure(job, problem("internal-error", message), season=season))
    return Result(_outcome(job, contents, season, task.writes), key, workbook)


def _outcome(job: Job, contents: "Contents", season: str | None, written: bool) -> Outcome:
    standings = contents.standings
    top = [who for who in standings.order[: 2 * _LEADERS] if standings.ranking.ranks[who] <= _LEADERS]
    leaders = [
        (
            number(standings.ranking.ranks[who]),
            standings.ledger.players[who],
            f"{standings.totals[who]:,.2f}",
            standings.ranking.reasons[who],
        )
        for who in top
    ]
    status: Status = "scored" if written else "checked"
    heading = f"{contents.title}, under {contents.scored.official}"
    return Outcome(
        job.path.as_posix(),
        status,
        contents.log.problems,
        None,
        standings.provisional,
        season,
        heading,
        leaders,
    )
