"""An input file, read whole and once, so that what is scored is exactly what was hashed."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from scorebook.core.problems import InvalidResults, refusal

FOLDER_SETTINGS = "settings.xlsx"
MAX_FILE_BYTES = 100 * 2**20
MAX_UNPACKED_BYTES = 2**30
MAX_RESULT_ROWS = 1_000_000
MAX_SHEET_CELLS = 40_000_000


@dataclass(frozen=True)
class Source:
    name: str
    content: bytes

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()


def read_source(path: Path) -> Source:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise too_large(f"is over {MAX_FILE_BYTES // 2**20} MB")
        return Source(path.name, path.read_bytes())
    except OSError as error:
        advice = "Check that it is still there and that you may read it."
        raise refusal("file-unreadable", f"The file can't be opened ({error.strerror}). {advice}") from error


def too_large(how: str) -> InvalidResults:
    return refusal(
        "file-too-large", f"The file {how}, which is past scorebook's limit. Split it into smaller files."
    )


def readable(source: Source | InvalidResults) -> Source:
    """Raises the reason why a file could not be read."""
    if isinstance(source, InvalidResults):
        raise source
    return source


def settings_beside(path: Path) -> Path | None:
    """The folder's settings for a results file."""
    return next((file for file in path.parent.iterdir() if file.name.lower() == FOLDER_SETTINGS), None)
