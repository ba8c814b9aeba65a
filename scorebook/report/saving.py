"""A file is written whole or not at all. A text file carries a hash of itself, so that an edit shows."""

import hashlib
import os
import re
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


UNSIGNED = f"scorebook:{'0' * 32}"
"""Goes at the end of a file, for `with_signature` to fill in."""
_SIGNATURE = re.compile(rb"(?<=scorebook:)[0-9a-f]{32}(?=\W{0,8}\Z)")


def with_signature(content: bytes) -> bytes:
    return _SIGNATURE.sub(hashlib.sha256(_SIGNATURE.sub(b"", content)).hexdigest()[:32].encode(), content)


def unedited_signature(path: Path) -> str | None:
    with suppress(OSError):
        content = path.read_bytes()
        if (found := _SIGNATURE.search(content)) and with_signature(content) == content:
            return found[0].decode()
    return None


def stored_signature(path: Path) -> str | None:
    """Even if the file was edited."""
    with suppress(OSError):
        if found := _SIGNATURE.search(path.read_bytes()):
            return found[0].decode()
    return None


def create(path: Path, content: bytes) -> None:
    """Makes a file whole or not at all, unless one is there already. It never replaces anything."""
    with staged(path.parent, content) as new:
        try:
            os.link(new, path)
        except OSError:  # Some disks have no links. On Windows, renaming never replaces a file.
            if not os.path.lexists(path):
                new.rename(path)
    for leftover in path.parent.glob(STAGED):  # Of a run that was killed.
        with suppress(OSError):
            leftover.unlink()
