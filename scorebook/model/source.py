"""An input file, read whole and once, so that what is scored is exactly what was hashed."""

import hashlib
import json
import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path, PurePath
from typing import Any, Literal

from scorebook.core.addresses import is_json
from scorebook.core.language import Phrase
from scorebook.core.problems import InvalidResults, refusal
from scorebook.core.wording import say

FOLDER_SETTINGS = "settings.xlsx"
HIDDEN_PREFIXES = (".", "~$")
"""Of hidden files, and of the lock files of LibreOffice (.~lock) and Excel."""
_READABLE = (".xlsx", ".xlsm", ".xlsb", ".xltx", ".xls", ".ods", ".fods", ".csv", ".tsv")
# The last two can't be read, but get an answer and not silence.
_SPREADSHEETS = (*_READABLE, ".numbers", ".gsheet")
_NO_RESULTS = re.compile(
    r"(?i)readme.*|lisez.?moi.*|liesmich.*|desktop\.ini|thumbs\.db|[^.]*"
    r"|.*\.(?:md|png|jpe?g|gif|svg|webp|heic|bmp|ico|lnk|url|bat|sh|command|tmp|bak|xlk|part|crdownload)"
)
"""For the names of files that need no word: notes, pictures, shortcuts and what programs leave behind."""

MAX_FILE_BYTES = 100 * 2**20
MAX_UNPACKED_BYTES = 2**30
MAX_RESULT_ROWS = 1_000_000
MAX_SHEET_CELLS = 40_000_000
Program = Literal["DipTV", "BG Stats"]
_KEYS: dict[Program, set[str]] = {
    "DipTV": {"name", "year", "rounds"},
    "BG Stats": {"players", "games", "plays"},
}
DIPTV_TOTAL, DIPTV_RANK = "DipTV total", "DipTV rank"
"""The headers on Players of what DipTV made of the event."""
NO_EXPORT = Phrase(
    "This JSON file is neither a tournament from DipTV nor a backup from BG Stats, so it is not read. If it "
    "holds results, copy them into an xlsx or a CSV file."
)


@dataclass(frozen=True)
class Source:
    name: str
    content: bytes
    beside: "tuple[tuple[str, Source | InvalidResults], ...]" = ()
    """The other files of its event, by name."""

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()


def read_source(path: Path) -> Source:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise too_large(say("is over {size} MB", size=MAX_FILE_BYTES // 2**20))
        return Source(path.name, path.read_bytes())
    except OSError as error:
        raise refusal("file-unreadable", _cannot_open(path, error), cause=error.strerror) from error


def _cannot_open(path: Path, error: OSError) -> Phrase:
    if os.path.isdir(path):  # noqa: PTH112 (It never raises.)
        return Phrase(
            "The folder can't be opened ({cause}). Check that it is still there and that you may read it."
        )
    if isinstance(error, PermissionError):
        return Phrase(
            "The file can't be opened ({cause}). Check that it is still there and that you may read it. In "
            "a OneDrive folder, a workbook can't be read while it is open in Excel: close it."
        )
    return Phrase(
        "The file can't be opened ({cause}). Check that it is still there and that you may read it."
    )


def with_beside(
    source: Source | InvalidResults, others: Iterable[tuple[Path, Source | InvalidResults]]
) -> Source | InvalidResults:
    """An event's main file, with its others."""
    beside = tuple((path.name, other) for path, other in others)
    return replace(source, beside=beside) if isinstance(source, Source) else source


def try_reading(path: Path) -> Source | InvalidResults:
    try:
        return read_source(path)
    except InvalidResults as refused:
        return refused


def too_large(how: str) -> InvalidResults:
    """The refusal of a file that is past a limit. `how` is finished text, which follows "The file"."""
    return refusal(
        "file-too-large",
        Phrase("The file {how}, which is past scorebook's limit. Split it into smaller files."),
        how=how,
    )


def readable(source: Source | InvalidResults) -> Source:
    """The source, if it was read. Otherwise it raises the reason why not."""
    if isinstance(source, InvalidResults):
        raise source
    return source


def settings_beside(path: Path) -> Path | None:
    """The folder's settings for a results file."""
    return next((file for file in path.parent.iterdir() if file.name.lower() == FOLDER_SETTINGS), None)


def _is_read(path: Path) -> bool:
    if not is_json(path.name):
        return path.suffix.lower() in _SPREADSHEETS
    with suppress(OSError):
        found = path.stat()
        return _may_be_an_export(path, found.st_mtime_ns, found.st_size)
    return True


@lru_cache(maxsize=1024)
def _may_be_an_export(path: Path, modified: int, size: int) -> bool:
    """One that can't be understood may be, and so gets an error. It is looked at again only if it changes."""
    with suppress(ValueError, RecursionError):
        return parse_export(read_source(path).content)[0] is not None
    return True


def spreadsheets(paths: Iterable[Path]) -> list[Path]:
    """Those that are to be read, in the order of their names."""
    wanted = (path for path in paths if _is_read(path) and not is_hidden(path))
    return sorted(wanted, key=lambda path: _natural(path.name))


def passed_over(paths: Iterable[Path]) -> list[Path]:
    """Those that are not read, although they may hold results."""
    others = (path for path in paths if not _is_read(path))
    return sorted(path for path in others if not (_NO_RESULTS.fullmatch(path.name) or is_hidden(path)))


def walk(top: Path, output: Path, others: list[Path] | None = None) -> dict[Path, list[Path]]:
    """The spreadsheets by folder. A subfolder that can't be read stands for its files, and so gets an error.

    The files that are `passed_over` are added to `others`.
    """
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
        if others is not None:
            others += passed_over(Path(name, file) for file in files)
    for error in unreadable:
        if (folder := Path(error.filename)) == top:
            raise error
        found[folder] = [folder]
    return found


def real(path: Path) -> Path:
    """The path with its links followed. Unlike `resolve`, it doesn't fail on one that loops."""
    return Path(os.path.realpath(path))


def is_hidden(path: Path) -> bool:
    hidden_on_windows = os.name == "nt" and getattr(path.lstat(), "st_file_attributes", 0) & 2
    return path.name.startswith(HIDDEN_PREFIXES) or bool(hidden_on_windows)


def _natural(name: str) -> tuple[str, str]:
    """Puts "week 2" before "week 10"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold()), name


def file_titles(names: Sequence[str]) -> list[str]:
    """The files' names without their endings, unless two would then be the same."""
    stems = [PurePath(name).stem for name in names]
    return stems if len(set(stems)) == len(stems) else list(names)


def protected() -> InvalidResults:
    return refusal("file-protected", Phrase("The file is protected by a password. Save a copy without one."))


def damaged(how: Phrase) -> InvalidResults:
    message = Phrase(
        "The file is damaged: {how}. Open it in a spreadsheet program and save it again as xlsx, or copy it "
        "in afresh."
    )
    return refusal("file-damaged", message, how=how)


def unsupported(what: Phrase) -> InvalidResults:
    message = Phrase(
        "The file is {what}, which scorebook can't read. Save the results as xlsx from a spreadsheet program."
    )
    return refusal("file-unsupported", message, what=what)


def parse_export(content: bytes) -> tuple[Program | None, Any]:
    """Raises ValueError if it is no JSON, and RecursionError if it is nested too deeply."""
    data = json.loads(content)
    keys = data.keys() if isinstance(data, dict) else ()
    return next((program for program, needed in _KEYS.items() if needed.issubset(keys)), None), data
