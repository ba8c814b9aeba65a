"""Finds the files to score, what each one's result depends on, and where its output goes."""

import glob
import hashlib
import json
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from scorebook.core.language import Phrase
from scorebook.core.problems import InvalidResults
from scorebook.core.wording import say
from scorebook.model.claims import Claims, EventFiles, Site, event_files
from scorebook.model.flags import Flags
from scorebook.model.source import (
    FOLDER_SETTINGS,
    Source,
    is_hidden,
    real,
    settings_beside,
    try_reading,
    walk,
    with_beside,
)
from scorebook.version import __version__

DEFAULT_INPUT, DEFAULT_OUTPUT = Path("input"), Path("output")


JobKind = Literal["file", "season", "circuit", "archive", "other"]
"""The last is for a file that is not read."""


_ALONE = EventFiles()


class UsageError(Exception):
    pass


@dataclass(frozen=True)
class Job:
    path: Path
    """The results file; for a season, a circuit or an archive, the file whose settings ask for it."""
    folder: Path
    """Where its output goes, within the output folder."""
    settings: Path | None
    kind: JobKind = "file"
    archives: tuple[Path, ...] = ()
    """For a file: the settings in its folder and in those above it, any of which may name an archive."""
    parts: tuple["Job", ...] = ()
    """The jobs of the files that it pools.
    Whether the settings ask for that isn't known until they are read."""
    others: EventFiles = _ALONE
    """For a file: the others of its event."""
    site: Site | None = None
    """For a file: that of the nearest archive that has one."""

    @property
    def is_pooled(self) -> bool:
        return self.kind not in ("file", "other")

    @property
    def is_empty(self) -> bool:
        """Whether it would pool no files. That matters only if it once had some."""
        return self.is_pooled and not self.parts

    @property
    def has_own_results(self) -> bool:
        """Whether a folder has any files besides those in its subfolders."""
        return any(part.settings == self.settings for part in self.parts)

    @property
    def name(self) -> str:
        """What the output folder remembers it by."""
        name = (self.folder / self.path.name if self.is_pooled else self.output()).as_posix()
        return f"{name}/{self.kind}" if self.kind in ("circuit", "archive") else name

    @property
    def stored_name(self) -> str:
        """The job's name in a form that can be a file's."""
        return hashlib.sha256(os.fsencode(self.name)).hexdigest()[:16]

    def name_within(self, settings: Path) -> str:
        """Its path from the folder that has those settings."""
        return self.path.relative_to(settings.parent).as_posix()

    @property
    def events(self) -> tuple["Job", ...]:
        return self.parts if self.is_pooled else (self,)

    def source_in(self, sources: "Sources") -> Source | InvalidResults:
        """Its file, with the others of its event."""
        return with_beside(sources[self.path], ((path, sources[path]) for path in self.others.beside))

    @property
    def inputs(self) -> list[Path]:
        """The files that its result depends on. Its own settings come last."""
        others = dict.fromkeys(part.settings for part in self.parts if part.settings != self.settings)
        files = [path for event in self.events for path in (event.path, *event.others.beside)]
        return [*files, *filter(None, [*others, self.settings])]

    def output(self, season: str = "") -> Path:
        """Its workbook, within the output folder. Any other output is named after that."""
        if self.is_pooled:
            name = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "-", season).strip(". ")[:60] or self.kind
            return self.folder / f"{name}.xlsx"
        ending = "" if self.path.suffix.lower() == ".xlsx" else self.path.suffix.lower().replace(".", "-")
        return self.folder / f"{self.path.stem}{ending}-scored.xlsx"


def find_jobs(paths: Sequence[Path], output: Path | None) -> list[Job]:
    """Files first, in order, and then those that pool them. `output` is None if nothing will be
    written."""
    jobs: dict[tuple[str, Path], Job] = {}
    for path in _expanded(paths or [DEFAULT_INPUT]):
        if not os.path.lexists(path):
            advice = (
                say("Check the name.")
                if paths
                else say("Run `scorebook init` to make it, or name a file or folder.")
            )
            raise UsageError(
                say("There is no file or folder called {path}. {advice}", path=path, advice=advice)
            )
        if output and real(path) == real(output):
            message = Phrase(
                "{path} can't be both the input and the output folder. Give --output another one."
            )
            raise UsageError(say(message, path=path))
        for job in _jobs_under(path, output or DEFAULT_OUTPUT):
            jobs.setdefault((job.kind, real(job.path.parent) / job.path.name), job)
    return sorted(jobs.values(), key=lambda job: job.is_pooled)


def _jobs_under(path: Path, output: Path) -> Iterator[Job]:
    top = path if path.is_dir() else path.parent
    as_typed = Path(os.path.normpath(top.absolute())), DEFAULT_INPUT.absolute()
    ways = (as_typed, (real(top), real(DEFAULT_INPUT)))
    base = next(
        (folder.relative_to(inputs) for folder, inputs in ways if folder.is_relative_to(inputs)), Path()
    )
    if not path.is_dir() and path.name.lower() != FOLDER_SETTINGS:
        yield Job(path, base, settings_beside(path))
        return
    others: list[Path] = []
    try:
        found = walk(top, output, others if path.is_dir() else None)
    except OSError as error:
        message = Phrase("The folder {path} can't be read ({cause}). Check that you may read it.")
        raise UsageError(say(message, path=top, cause=error.strerror)) from error
    settings = {
        folder: file
        for folder, files in found.items()
        for file in files
        if file.name.lower() == FOLDER_SETTINGS
    }
    # A settings.xlsx that is named alone stands for its own folder.
    asked = {folder: files for folder, files in found.items() if path.is_dir() or folder == top}
    every = []
    for folder, files in found.items():
        own, target = (
            settings.get(folder),
            base / (folder.parent if folder in files else folder).relative_to(top),
        )
        above = tuple(
            settings[parent] for parent in (folder, *folder.parents) if parent in settings and parent in asked
        )
        results = tuple(file for file in files if file != own)
        every += (jobs := [Job(file, target, own, archives=above) for file in results])
        if folder in asked:
            yield from jobs
            if own:
                yield from (Job(own, target, own, kind, parts=tuple(jobs)) for kind in ("season", "circuit"))
    for folder, own in settings.items():
        if folder in asked:
            parts = tuple(job for job in every if own in job.archives)
            yield Job(own, base / folder.relative_to(top), own, "archive", parts=parts)
    yield from (Job(file, base / file.parent.relative_to(top), None, "other") for file in others)


def _expanded(paths: Sequence[Path]) -> Iterator[Path]:
    """Windows leaves a pattern such as input\\*.xlsx to the program."""
    for path in paths:
        is_pattern = re.search(r"[*?]", str(path)) and not os.path.lexists(path)
        matches = glob.glob(str(path).replace("[", "[[]")) if is_pattern else []  # noqa: PTH207
        yield from [match for match in map(Path, sorted(matches)) if not is_hidden(match)] or [path]


Sources = Mapping[Path, Source | InvalidResults]


def read_inputs(job: Job) -> Sources:
    others = {path: source for event in job.events for path, source in event.others.read().items()}
    return {path: others.get(path) or try_reading(path) for path in job.inputs}


def as_events(jobs: Sequence[Job], claims_of: Callable[[Path], Claims]) -> list[Job]:
    """The jobs with each event's other files, which are then no jobs of their own."""
    by_folder: defaultdict[Path, dict[Path, Job]] = defaultdict(dict)
    for event in (event for job in jobs if job.kind != "other" for event in job.events):
        by_folder[event.path.parent].setdefault(event.path, event)
    events = {
        path: replace(files.get(path) or next(iter(files.values())), path=path, others=others)
        for files in by_folder.values()
        for path, others in event_files(list(files), claims_of).items()
    }

    def kept(files: Iterable[Job]) -> tuple[Job, ...]:
        return tuple(replace(job, others=events[job.path].others) for job in files if job.path in events)

    owners = (job for path, job in events.items() if path not in by_folder[path.parent])
    rest = (replace(job, parts=kept(job.parts)) for job in jobs if job.kind != "file")
    return [*kept(job for job in jobs if job.kind == "file"), *owners, *rest]


def with_archives(jobs: Sequence[Job], claims_of: Callable[[Path], Claims]) -> list[Job]:
    """The jobs with an archive for each workbook that asks for its own, and each file with its site."""
    own = {
        job.path: replace(job, kind="archive", archives=(), others=_ALONE, parts=(job,))
        for job in jobs
        if job.kind == "file" and claims_of(job.path).archive
    }
    archives = {job.path: job for job in jobs if job.kind == "archive"} | own

    def with_site(job: Job) -> Job:
        above = (job.path, *job.archives) if job.path in own else job.archives
        for path in above:
            if (claims := claims_of(path)).site_language:
                page = archives[path].output(claims.archive).with_suffix(".html")
                address = quote(os.fsencode(Path(os.path.relpath(page, job.folder)).as_posix()))
                return replace(job, archives=above, site=Site(claims.archive, claims.site_language, address))
        return replace(job, archives=above)

    return [*(with_site(job) if job.kind == "file" else job for job in jobs), *own.values()]


def key_of(sources: Sources, flags: Flags, site: Site | None = None) -> str:
    """Equal for two runs exactly when they would give the same workbook. The files are named from the
    folder of the last one."""
    depth = len(list(sources)[-1].parts) - 1
    contents = [
        ("/".join(path.parts[depth:]), s.digest if isinstance(s, Source) else s.problems[0].code)
        for path, s in sources.items()
    ]
    return hashlib.sha256(json.dumps([__version__, flags, contents, site]).encode()).hexdigest()
