"""Does one job, in whichever process. It only reads: the main process writes what comes back."""

import gc
import importlib
import os
import time
import traceback
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import quote

from scorebook.batch import archives
from scorebook.batch.jobs import Job, Sources, key_of, read_inputs
from scorebook.batch.outcome import WATCHED_PLACES, Outcome, Status
from scorebook.batch.removals import Parts, parts_in
from scorebook.batch.stored import recall_memory
from scorebook.core.language import Phrase, speaking, translated
from scorebook.core.problems import InvalidResults, Problem, problem
from scorebook.core.wording import say
from scorebook.model.changes import Memory
from scorebook.model.claims import Claims
from scorebook.model.flags import Flags
from scorebook.model.kept import Placings
from scorebook.model.source import Source, readable

if TYPE_CHECKING:
    from scorebook.competitions.competition import Competition, Member
    from scorebook.model.event import Ranked
    from scorebook.model.settings import Settings


class Before(NamedTuple):
    """What the last run left under a job's name."""

    extras: tuple[str, ...] = ()
    """What it wrote beside the workbook, as `Also write` names them."""
    is_from_elsewhere: bool = False
    """Whether it scored a file of the same name in another folder."""


_NOTHING_BEFORE = Before()


@dataclass(frozen=True)
class Task:
    job: Job
    flags: Flags
    output: Path | None
    """The output folder. None if it is only checked."""
    members: Mapping[Path, Placings | Problem] = field(default_factory=dict)
    """For a circuit: each file's places, or why it has none."""
    before: Before = _NOTHING_BEFORE
    entries: archives.Entries = field(default_factory=dict)
    """For an archive: those that its files' jobs have made."""


@dataclass
class JobResult:
    outcome: Outcome | None
    """None for a folder whose settings name no such season, circuit or archive."""
    key: str | None = None
    """What it was made from; None if the same inputs might do better next time."""
    contents: dict[str, bytes] = field(default_factory=dict)
    """Of each output, by its suffix."""
    placings: Placings | None = None
    """For a file of a circuit."""
    memory: Memory | None = None
    keeps_extras: bool = False
    """True if the settings have an error that may hide what they ask for."""
    entries: archives.Entries = field(default_factory=dict)
    """A file's, for its archives; or all of an archive's."""
    parts: Parts = field(default_factory=dict)
    is_another_event: bool = False
    """Whether the outputs that have its name are another event's."""
    news: list[Problem] = field(default_factory=list)
    """What is said of this run, and not of the next."""
    round_file: tuple[str, bytes] | None = None
    """The name and the content of one that is to be made beside the input."""


def failure(job: Job, *problems: Problem, season: str | None = None) -> Outcome:
    return Outcome(job.path.as_posix(), "failed", list(problems), season=season, kind=job.kind)


@cache
def load_pipeline() -> None:
    """Imports the steps. It is put off until now so that a run with nothing to score never loads pandas."""
    importlib.import_module("scorebook.pipeline")
    gc.freeze()  # The modules' objects are never garbage, so no collection need look at them.
    gc.set_threshold(150_000)


def claims_of(source: Source | InvalidResults, flags: Flags) -> Claims:
    load_pipeline()
    from scorebook import inputs

    with suppress(Exception):  # Scoring meets the same fault, and reports it.
        return inputs.claims_of(source, flags)
    return Claims()


def perform(task: Task) -> JobResult:
    load_pipeline()
    job, sources = task.job, read_inputs(task.job)
    with speaking(_language(task, sources)):
        # Only now can it be said in the right language why a file can't be read.
        if not all(isinstance(source, Source) for source in sources.values()):
            sources = read_inputs(job)
        result = JobResult(None, key_of(sources, task.flags, job.site))
        try:
            ranked = (_rank_pooled if job.is_pooled else _rank_file)(task, sources, result)
            if ranked:
                _report(task, sources, ranked, result)
        except Exception as error:  # A bug of ours must not stop the other files, nor be blamed on this one.
            season = result.outcome.season if result.outcome else None
            key = result.key if isinstance(error, InvalidResults) else None
            return JobResult(failure(job, *_causes(error), season=season), key)
        return result


def _language(task: Task, sources: Sources) -> str | None:
    from scorebook.inputs import language_of

    job = task.job
    with suppress(Exception):  # Scoring meets the same fault, and reports it.
        return language_of(sources[job.path], sources[job.settings] if job.settings else None, task.flags)
    return task.flags.language


def _rank_file(task: Task, sources: Sources, result: JobResult) -> "Ranked | None":
    """A file's standings; None for a bare list of places. It fills in what the file gives to its folder."""
    from scorebook import pipeline

    job, folder = task.job, _folder_settings(task.job, sources)
    source = readable(job.source_in(sources))
    if not (folder or job.archives):
        return pipeline.score_event(source, None, task.flags)
    from scorebook.competitions.files import score_file

    rules = archives.rules_for(job, sources, task.flags)
    event, result.placings, problems, entries = score_file(source, folder, task.flags, list(rules.values()))
    result.entries = dict(zip(rules, entries, strict=True))
    result.outcome = Outcome(job.path.as_posix(), "checked", problems)
    return event


def _rank_pooled(task: Task, sources: Sources, result: JobResult) -> "Ranked | None":
    """The standings of a season, a circuit or an archive, if the settings ask for it.

    A file is scored only if its entry isn't at hand.
    """
    from scorebook.competitions.kinds import COMPETITIONS

    job, folder = task.job, _folder_settings(task.job, sources)
    workbook = None if job.path == job.settings else readable(sources[job.path])
    competition = COMPETITIONS[job.kind](folder, task.flags, workbook)
    if not (title := getattr(competition.settings, job.kind)):
        result.outcome = _with_no_title(job, sources, competition)
        return None
    result.outcome = Outcome(job.path.as_posix(), "checked", [], season=title)  # A failure needs its title.
    known: list[Any] = [task.members.get(part.path) for part in job.parts]
    keys: list[str] = []
    if job.kind == "archive":
        keys = [archives.entry_key(part, job.path, sources, task.flags) for part in job.parts]
        kept = task.entries
        if task.output and not kept.keys() >= {*keys}:
            kept = archives.recall_entries(task.output, job) | kept
        known = [kept.get(key) for key in keys]
    members = _members(job, sources)
    entries = {
        member.name: entry or competition.entry_of(member)
        for member, entry in zip(members, known, strict=True)
    }
    if workbook and not any(entry.fault or entry.seats.get("game") for entry in entries.values()):
        result.outcome = None  # The event has yet to begin, and its own output says so.
        return None
    ranked = competition.rank(members, entries)
    result.entries, result.parts = dict(zip(keys, entries.values(), strict=False)), parts_in(ranked)
    return ranked


def _report(task: Task, sources: Sources, ranked: "Ranked", result: JobResult) -> None:
    """Fills in the result's outcome and, unless the job is only checked, its outputs."""
    from scorebook import pipeline
    from scorebook.changes.comparing import with_changes

    job, is_from_elsewhere = task.job, task.before.is_from_elsewhere
    result.outcome = outcome = _outcome(task, ranked, result.outcome.season if result.outcome else None)
    if not task.output:
        return
    recall, when = partial(recall_memory, task.output, job), time.strftime("%Y-%m-%d %H:%M:%S")
    ranked, news = with_changes(ranked, recall, when, may_be_another=is_from_elsewhere)
    result.is_another_event = news.is_another_event if news else is_from_elsewhere
    if news:
        outcome.changes, outcome.seats_changed, result.memory = news.changes, news.seats_changed, news.memory
    # A typo in the settings stops no output that was written before.
    result.keeps_extras = task.flags.also is None and _may_ask_for_more(ranked)
    page = job.site and pipeline.page_of_site(
        ranked, readable(job.source_in(sources)), _folder_settings(job, sources), task.flags, job.site
    )
    result.contents = pipeline.outputs(ranked, task.before.extras if result.keeps_extras else (), page)
    result.round_file = pipeline.round_file(ranked, job.path.name)


def _folder_settings(job: Job, sources: Sources) -> Source | None:
    return readable(sources[job.settings]) if job.settings else None


def _causes(error: Exception) -> list[Problem]:
    if isinstance(error, InvalidResults):
        return error.problems
    if isinstance(error, OSError):
        message = Phrase("The workbook could not be built ({cause}). Check that the disk isn't full.")
        return [problem("output-unwritable", message, cause=error.strerror)]
    frame = traceback.extract_tb(error.__traceback__)[-1]
    where = f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}: {error}"
    message = Phrase(
        "scorebook failed on this file, through no fault of yours ({where}). Please report it, with the file."
    )
    return [problem("internal-error", message, where=where)]


def _members(job: Job, sources: Sources) -> list["Member"]:
    from scorebook.competitions.competition import Member

    return [
        Member(
            part.name_within(job.path),
            part.source_in(sources),
            sources[part.settings] if part.settings else None,
            _page(part, job),
        )
        for part in job.parts
    ]


def _page(file: Job, pooled: Job) -> str:
    """The address of a file's own page, from the pooled one's."""
    return quote(os.fsencode(file.output().with_suffix(".html").relative_to(pooled.folder).as_posix()))


def _may_ask_for_more(ranked: "Ranked") -> bool:
    """Whether `Also write`, or a setting that may be meant for it, has an error."""
    is_misnamed = any(entry.problem.code == "setting-unknown" for entry in ranked.logged)
    return is_misnamed or "also_write" in ranked.settings.broken


def _with_no_title(job: Job, sources: Sources, competition: "Competition[Any]") -> Outcome | None:
    """What there is to say of a folder's settings, where they don't ask for this kind of competition."""
    from scorebook.competitions.season import Season

    if job.kind == "archive":
        return _with_no_archive(job, competition.settings)
    if not (isinstance(competition, Season) and competition.answers):
        return None
    before = len(competition.log.entries)
    competition.ask_about_unfitting(map(competition.entry_of, _members(job, sources)))
    asked = [entry.problem for entry in competition.log.entries[before:]]
    return Outcome(job.path.as_posix(), "checked", asked, kind=job.kind) if asked else None


def _with_no_archive(job: Job, settings: "Settings") -> Outcome | None:
    asked = [
        name
        for name, title in ((Phrase("Season"), settings.season), (Phrase("Circuit"), settings.circuit))
        if title
    ]
    if not asked or job.has_own_results:
        return None
    message = Phrase(
        "This folder has no results files of its own for {asked:and}, which can't take in subfolders. "
        "For a history of all that is in those, set Archive."
    )
    warning = problem("setting-unused", message, asked=asked)
    return Outcome(job.path.as_posix(), "checked", [warning], kind=job.kind)


def _outcome(task: Task, event: "Ranked", season: str | None) -> Outcome:
    from scorebook.report.tables.checks import counted_line
    from scorebook.report.tables.contents import report_problems
    from scorebook.report.tables.running import next_step
    from scorebook.report.tables.standings import leaders_compared, leaders_of

    job = task.job
    status: Status = "scored" if task.output else "checked"
    outcome = Outcome(job.path.as_posix(), status, report_problems(event), None, event.provisional, season)
    outcome.heading = say("{event}, under {system}", event=event.title, system=event.official)
    outcome.leaders, outcome.compared = leaders_of(event), leaders_compared(event)
    outcome.system = translated(event.official)
    first = event.players[event.players["rank"] <= WATCHED_PLACES].head(10 * WATCHED_PLACES)
    outcome.ranks = dict(zip(first["name"], map(int, first["rank"]), strict=True))
    outcome.stage, outcome.kind = event.stage, job.kind
    outcome.next_step, outcome.counted = next_step(event), counted_line(event)
    return outcome
