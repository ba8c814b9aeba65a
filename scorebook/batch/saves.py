"""Waits for inputs to be saved.

It looks at the files themselves, several times a second. The system's notices of changes stop when a sync
tool replaces the folder, never come for a linked file, and often don't on a network drive.
"""

import time
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from scorebook.batch.jobs import UsageError, find_jobs
from scorebook.model.source import spreadsheets

_PAUSE_SECONDS, _RETRY_SECONDS, _SETTLE_SECONDS = 0.02, 2, 3
_LEAST_REST_SECONDS = 0.12
_REST_FOR_WORK = 40
"""In a large or a slow folder, it rests this many times as long as a look takes."""

Stamps = dict[Path, tuple[int, ...]]


def saves(paths: Sequence[Path], output: Path, is_waiting: Callable[[], bool]) -> Iterator[None]:
    """Yields after each burst of changes, and every so often while `is_waiting`.

    It also yields at the start, for a save made before the watching began.
    """
    while True:
        seen = _settled(paths, output)
        yield
        retry_at = time.monotonic() + _RETRY_SECONDS
        while not (is_waiting() and time.monotonic() > retry_at):
            start = time.monotonic()
            if _stamps(paths, output) != seen:
                break
            rest = max(_LEAST_REST_SECONDS, _REST_FOR_WORK * (time.monotonic() - start))
            time.sleep(min(rest, _RETRY_SECONDS))


def _stamps(paths: Sequence[Path], output: Path) -> Stamps:
    """For each input, what any way of saving it changes. A link stands for its target."""
    stamps: Stamps = {}
    with suppress(UsageError, OSError):  # The run says what is wrong.
        inputs = {path for job in find_jobs(paths, output) for path in job.inputs}
        # A file that is named alone may have others of its event beside it.
        inputs |= {other for path in paths if path.is_file() for other in spreadsheets(path.parent.iterdir())}
        for path in inputs:
            stamps[path] = ()
            with suppress(OSError):
                found = path.stat()
                stamps[path] = found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino
    return stamps


def _settled(paths: Sequence[Path], output: Path) -> Stamps:
    """Gives a save a moment to end, so that a half-written workbook isn't reported as damaged."""
    deadline, stamps = time.monotonic() + _SETTLE_SECONDS, _stamps(paths, output)
    while time.monotonic() < deadline:
        time.sleep(_PAUSE_SECONDS)
        earlier, stamps = stamps, _stamps(paths, output)
        if stamps == earlier and not any(map(_is_being_written, stamps)):
            break
    return stamps


def _is_being_written(path: Path) -> bool:
    with suppress(OSError):
        is_fresh = abs(time.time() - path.stat().st_mtime) < _SETTLE_SECONDS
        return is_fresh and path.suffix.lower() in (".xlsx", ".xlsm", ".ods") and not zipfile.is_zipfile(path)
    return False
