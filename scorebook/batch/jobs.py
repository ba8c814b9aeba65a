"""Finds the files to score, and where each one's output goes."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from scorebook.batch.publish import Output
from scorebook.model.source import FOLDER_SETTINGS, is_hidden, settings_beside, spreadsheets

DEFAULT_INPUT, DEFAULT_OUTPUT = Path("input"), Path("output")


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
    is_circuit: bool = False

    @property
    def kind(self) -> str:
        return "circuit" if self.is_circuit else "season" if self.is_pooled else "output"

    @property
    def is_pooled(self) -> bool:
        return self.members is not None

    @property
    def inputs(self) -> list[Path]:
        return [*((self.path,) if self.members is None else self.members), *filter(None, [self.settings])]

    def outputs(self, folder: Path, season: str | None, suffixes: Iterable[str]) -> list[Output]:
        return [Output((folder / self.output(season or "")).with_suffix(suffix)) for suffix in suffixes]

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
    for path in paths or [DEFAULT_INPUT]:
        if not path.exists():
            advice = (
                "Check the name." if paths else "Run `scorebook init` to make it, or name a file or folder."
            )
            raise UsageError(f"There is no file or folder called {path}. {advice}")
        if output and path.resolve() == output.resolve():
            raise UsageError(
                f"{path} can't be both the input and the output folder. Give --output another one."
            )
        for job in _jobs_under(path, output or DEFAULT_OUTPUT):
            jobs.setdefault((job.kind, job.path.parent.resolve() / job.path.name), job)
    return sorted(jobs.values(), key=lambda job: job.is_pooled)


def _jobs_under(path: Path, output: Path) -> Iterator[Job]:
    top = path if path.is_dir() else path.parent
    inside = top.resolve().is_relative_to(DEFAULT_INPUT.resolve())
    base = top.resolve().relative_to(DEFAULT_INPUT.resolve()) if inside else Path()
    if not path.is_dir() and path.name.lower() != FOLDER_SETTINGS:
        yield Job(path, base, settings_beside(path))
        return
    for folder, files in _walk(top, output).items():
        settings = next((file for file in files if file.name.lower() == FOLDER_SETTINGS), None)
        results = tuple(file for file in files if file != settings)
        target = base / folder.relative_to(top)
        if path.is_dir() or folder == top:
            yield from (Job(file, target, settings) for file in results)
            if settings and results:
                yield from (
                    Job(settings, target, settings, results, is_circuit) for is_circuit in (False, True)
                )


def _walk(top: Path, output: Path) -> dict[Path, list[Path]]:
    def refuse(error: OSError) -> None:
        raise UsageError(f"The folder {error.filename} can't be read ({error.strerror}).")

    found = {}
    skipped = output.resolve()
    for name, folders, files in os.walk(top, onerror=refuse):
        folder = Path(name)
        folders[:] = sorted(
            f for f in folders if not is_hidden(folder / f) and (folder / f).resolve() != skipped
        )
        if inputs := spreadsheets(folder / file for file in files):
            found[folder] = inputs
    return found
