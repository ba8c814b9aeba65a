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
    sources = read_inputs(task.job)
    with speaking(_language(task, sources)):
        # Only now can it be said in the right language why a file can't be read.
        if not all(isinstance(source, Source) for source in sources.values()):
            sources = read_inputs(task.job)
        return _perform(task, sources, key_of(sources, task.flags, task.job.site))


def _language(task: Task, sources: Sources) -> str | None:
    from scorebook.inputs import language_of

    job = task.job
    with suppress(Exception):  # Scoring meets the same fault, and reports it.
        return language_of(sources[job.path], sources[job.settings] if job.settings else None, task.flags)
    return task.flags.language


def _perform(task: Task, sources: Sources, key: str) -> JobResult:
    from scorebook import pipeline
    from scorebook.changes.comparing import with_changes

    job, season, placings = task.job, None, None
    entries: archives.Entries = {}
    event: Ranked | None
    try:
        folder = readable(sources[job.settings]) if job.settings else None
        if not (folder or job.archives or job.is_pooled):
            event = pipeline.score_event(readable(job.source_in(sources)), None, task.flags)
        elif not job.is_pooled:
            from scorebook.competitions.files import score_file

            rules = archives.rules_for(job, sources, task.flags)
            event, placings, problems, found = score_file(
                readable(job.source_in(sources)), folder, task.flags, list(rules.values())
            )
            entries = dict(zip(rules, found, strict=True))
            if event is None:
                outcome = Outcome(job.path.as_posix(), "checked", problems)
                return JobResult(outcome, key, placings=placings, entries=entries)
        else:
            from scorebook.competitions.kinds import COMPETITIONS

            workbook = None if job.path == job.settings else readable(sources[job.path])
            competition = COMPETITIONS[job.kind](folder, task.flags, workbook)
            if not (season := getattr(competition.settings, job.kind)):
                return JobResult(_with_no_title(job, sources, competition), key)
            event, entries = _pooled(task, sources, competition)
        contents, news, due = {}, None, None
        if task.output:
            when = time.strftime("%Y-%m-%d %H:%M:%S")
            event, news = with_changes(
                event,
                partial(recall_memory, task.output, job),
                when,
                may_be_another=task.before.is_from_elsewhere,
            )
            # A typo in the settings stops no output that was written before.
            extras = task.before.extras if _may_ask_for_more(event) else ()
            contents, due = pipeline.outputs(event, extras), pipeline.round_file(event, job.path.name)
            if job.site:
                contents[".html"] = pipeline.page_of_site(
                    event, readable(job.source_in(sources)), folder, task.flags, job.site
                )
    except InvalidResults as refused:
        return JobResult(failure(job, *refused.problems, season=season), key)
    except OSError as error:
        message = Phrase("The workbook could not be built ({cause}). Check that the disk isn't full.")
        return JobResult(
            failure(job, problem("output-unwritable", message, cause=error.strerror), season=season)
        )
    except Exception as error:  # A bug of ours must not stop the other files, nor be blamed on this one.
        frame = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}: {error}"
        message = Phrase(
            "scorebook failed on this file, through no fault of yours ({where}). Please report it, with "
            "the file."
        )
        return JobResult(failure(job, problem("internal-error", message, where=where), season=season))
    outcome = _outcome(task, event, season)
    if news:
        outcome.changes, outcome.seats_changed = news.changes, news.seats_changed
    memory = news.memory if news else None
    is_another = news.is_another_event if news else task.before.is_from_elsewhere
    parts = parts_in(event) if job.is_pooled else {}
    return JobResult(
        outcome,
        key,
        contents,
        placings,
        memory,
        _may_ask_for_more(event),
        entries,
        parts,
        is_another,
        round_file=due,
    )


def _pooled(
    task: Task, sources: Sources, competition: "Competition[Any]"
) -> tuple["Ranked", archives.Entries]:
    """The standings, and the entries to keep. A file is scored only if its entry isn't at hand."""
    job = task.job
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
    return competition.rank(members, entries), dict(zip(keys, entries.values(), strict=False))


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
    from scorebook.model.setting import FLAG

    given = ranked.settings.given.get("also_write")
    if given and given.origin == FLAG:
        return False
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
