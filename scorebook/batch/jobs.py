"""Finds the files to score, and where each one's output goes."""

import glob
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from scorebook.model.source import FOLDER_SETTINGS, is_hidden, settings_beside, spreadsheets

DEFAULT_INPUT, DEFAULT_OUTPUT = Path("input"), Path("output")


JobKind = Literal["file", "season", "circuit"]


class UsageError(Exception):
    pass


@dataclass(frozen=True)
class Job:
    path: Path
    """The results file; for a season or a circuit, the folder's settings.xlsx."""
    folder: Path
    """Where its output goes, within the output folder."""
    settings: Path | None
    members: tuple[Path, ...] | None = None
    """The files that it pools. Whether the settings ask for that isn't known until they are read."""
    kind: JobKind = "file"

    @property
    def is_pooled(self) -> bool:
        return self.kind != "file"

    @property
    def name(self) -> str:
        """What the output folder remembers it by."""
        name = (self.folder / self.path.name if self.is_pooled else self.output()).as_posix()
        return f"{name}/circuit" if self.kind == "circuit" else name

    @property
    def inputs(self) -> list[Path]:
        return [*((self.path,) if self.members is None else self.members), *filter(None, [self.settings])]

    def output(self, season: str = "") -> Path:
        """Its workbook, within the output folder. Any other output is named after that."""
        if self.is_pooled:
            name = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "-", season).strip(". ")[:60] or self.kind
            return self.folder / f"{name}.xlsx"
        ending = "" if self.path.suffix.lower() == ".xlsx" else self.path.suffix.lower().replace(".", "-")
        return self.folder / f"{self.path.stem}{ending}-scored.xlsx"


def find_jobs(paths: Sequence[Path], output: Path | None) -> list[Job]:
    """Files first, in order, and then the seasons and circuits. `output` is None if nothing will be
    written."""
    jobs: dict[tuple[str, Path], Job] = {}
    for path in _expanded(paths or [DEFAULT_INPUT]):
        if not os.path.lexists(path):
            advice = (
                "Check the name." if paths else "Run `scorebook init` to make it, or name a file or folder."
            )
            raise UsageError(f"There is no file or folder called {path}. {advice}")
        if output and real(path) == real(output):
            raise UsageError(
                f"{path} can't be both the input and the output folder. Give --output another one."
            )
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
    for folder, files in _walk(top, output).items():
        settings = next((file for file in files if file.name.lower() == FOLDER_SETTINGS), None)
        results = tuple(file for file in files if file != settings)
        target = base / (folder.parent if folder in files else folder).relative_to(top)
        if path.is_dir() or folder == top:
            yield from (Job(file, target, settings) for file in results)
            if settings and results:
                yield from (Job(settings, target, settings, results, kind) for kind in ("season", "circuit"))


def _walk(top: Path, output: Path) -> dict[Path, list[Path]]:
    """The spreadsheets by folder. A subfolder that can't be read stands for its files, and so gets an
    error."""
    found: dict[Path, list[Path]] = {}
    unreadable: list[OSError] = []
    root = real(top)
    seen = {root, real(output), *root.parents}

    def is_new(folder: Path) -> bool:
        target = real(folder)
        is_shortcut = target != real(folder.parent) / folder.name and target.is_relative_to(root)
        if is_shortcut or target in seen or is_hidden(folder) or folder.name == "lost+found":
            return False
        seen.add(target)
        return True

    for name, folders, files in os.walk(top, onerror=unreadable.append, followlinks=True):
        folders[:] = [folder for folder in sorted(folders) if is_new(Path(name, folder))]
        if inputs := spreadsheets(Path(name, file) for file in files):
            found[Path(name)] = inputs
    for error in unreadable:
        if (folder := Path(error.filename)) == top:
            raise UsageError(
                f"The folder {top} can't be read ({error.strerror}). Check that you may read it."
            )
        found[folder] = [folder]
    return found


def real(path: Path) -> Path:
    """With its links followed. Unlike `resolve`, it doesn't fail on one that loops."""
    return Path(os.path.realpath(path))


def _expanded(paths: Sequence[Path]) -> Iterator[Path]:
    """Windows leaves a pattern such as input\\*.xlsx to the program."""
    for path in paths:
        is_pattern = re.search(r"[*?]", str(path)) and not os.path.lexists(path)
        matches = glob.glob(str(path).replace("[", "[[]")) if is_pattern else []  # noqa: PTH207
        yield from [match for match in map(Path, sorted(matches)) if not is_hidden(match)] or [path]
