"""Waits for inputs to be saved."""

import time
import zipfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from watchfiles import Change, watch

from scorebook.batch.jobs import real
from scorebook.model.source import HIDDEN_PREFIXES

_RETRY_MS = 2000
_SETTLE_SECONDS = 3


def saves(paths: Sequence[Path], output: Path, is_waiting: Callable[[], bool]) -> Iterator[None]:
    """Yields after each burst of changes, and every so often while `is_waiting`.

    A spreadsheet saves by renaming a temporary file, so it is folders that are watched, and any change
    counts.
    """
    folders = {real(path if path.is_dir() else path.parent) for path in paths}
    outputs = real(output)
    holds_inputs = any(folder.is_relative_to(outputs) for folder in folders)

    def matters(_: Change, name: str) -> bool:
        path = Path(name)
        return not path.name.startswith(HIDDEN_PREFIXES) and (
            holds_inputs or not path.is_relative_to(outputs)
        )

    changes = watch(
        *folders,
        watch_filter=matters,
        rust_timeout=_RETRY_MS,
        yield_on_timeout=True,
        recursive=any(path.is_dir() for path in paths),
        ignore_permission_denied=True,
    )
    # The first turn is taken regardless, for a save made before the watching began.
    for turn, changed in enumerate(changes):
        _let_settle([Path(name) for _, name in changed])
        if changed or not turn or is_waiting():
            yield


def _let_settle(paths: Sequence[Path]) -> None:
    """Gives a half-written workbook a moment to become whole, so that it isn't reported as damaged."""
    deadline = time.monotonic() + _SETTLE_SECONDS
    for path in paths:
        while (
            path.suffix.lower() in (".xlsx", ".xlsm", ".ods")
            and path.is_file()
            and not zipfile.is_zipfile(path)
        ):
            if time.monotonic() > deadline:
                return
            time.sleep(0.05)
