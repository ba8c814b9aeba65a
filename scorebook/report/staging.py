"""Writes a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

STAGED = ".scorebook-*.tmp"


@contextmanager
def staged(folder: Path, content: bytes) -> Iterator[Path]:
    """A hidden file with the content safely on disk, to be renamed into place."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / STAGED.replace("*", os.urandom(6).hex())
    try:
        with path.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        yield path
    finally:
        with suppress(OSError):
            path.unlink(missing_ok=True)
