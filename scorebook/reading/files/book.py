"""Opens a file as grids, choosing the reader by its content and not by its name."""

import io
import tempfile
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, PasswordError

from scorebook.core.log import Log
from scorebook.core.problems import InvalidResults, refusal
from scorebook.core.spelling import fold
from scorebook.model.source import MAX_UNPACKED_BYTES, Source, too_large
from scorebook.reading.files import excel, ods, text
from scorebook.reading.files.frames import Frames, frame_grid
from scorebook.reading.files.grid import Grid, Sheet
from scorebook.reading.files.text import HeaderTest

_OLE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_MANIFEST = "META-INF/manifest.xml"
_OUTPUT_SHEETS = {"Scores", "Problems", "About"}


@dataclass
class Book:
    grids: list[Grid]
    hidden: list[str]

    def sheet(self, name: str) -> Grid | None:
        return next((grid for grid in self.grids if fold(grid.name) == fold(name)), None)


def open_book(source: Source | Frames, log: Log, label: str = "", headers: HeaderTest = bool) -> Book:
    """`label` goes before each sheet's name in addresses, for a workbook other than the main one.
    `headers` recognises a header, which helps to find a text file's separator."""
    if not isinstance(source, Source):
        return Book([frame_grid(frame, name, log) for name, frame in source.items()], [])
    if not source.content.strip():
        raise refusal("file-empty", "The file is empty. Save the results in it, or remove it.")
    book = Book([], [])
    try:
        for name, make in _sheets(source, headers, log):
            if make is None:
                book.hidden.append(name)
            else:
                book.grids.append(make(log.register(label + name)))
    except (InvalidResults, KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except PasswordError as error:
        raise _protected() from error
    except BaseException as error:  # A parser may fail in any way, and a Rust panic is no Exception.
        raise _damaged("it can't be read as a spreadsheet") from error
    problems = book.sheet("Problems")
    if {grid.name for grid in book.grids} >= _OUTPUT_SHEETS and problems and "Severity" in problems.values:
        message = "This is a workbook that scorebook wrote."
        advice = "Correct the original results file instead, and take this one out of the input folder."
        raise refusal("file-already-scored", f"{message} {advice}")
    return book


def _sheets(source: Source, headers: HeaderTest, log: Log) -> Iterator[Sheet]:
    content = source.content
    if content.startswith(b"PK\x03\x04"):
        archive = zipfile.ZipFile(io.BytesIO(content))
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise too_large(f"unpacks to over {MAX_UNPACKED_BYTES // 2**30} GB")
        if _MANIFEST in archive.namelist() and b"encryption-data" in archive.read(_MANIFEST):
            raise _protected()
        is_ods = "content.xml" in archive.namelist()
        yield from ods.sheets(archive) if is_ods else excel.xlsx_sheets(content, archive)
    elif content.startswith(_OLE):
        workbook = _open_xls(content)
        message = "In an xls file, an error cell or a formula that was never calculated looks empty."
        log.add("format-hides-errors", f"{message} Save it as xlsx to have those found.")
        yield from excel.xls_sheets(workbook)
    else:
        decoded = text.decode(content)
        if decoded is None:
            raise _damaged("it is neither a spreadsheet nor a table of text")
        yield source.name, lambda number: text.read_text(source.name, number, decoded, headers)


def _open_xls(content: bytes) -> CalamineWorkbook:
    if _ENCRYPTED in content:
        raise _protected()
    try:
        return CalamineWorkbook.from_filelike(io.BytesIO(content))
    except CalamineError:
        # Only opening by path tells a password from damage.
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "book.xls")
            path.write_bytes(content)
            CalamineWorkbook.from_path(path).close()
        raise


def _protected() -> InvalidResults:
    return refusal("file-protected", "The file is protected by a password. Save a copy without one.")


def _damaged(how: str) -> InvalidResults:
    advice = "Open it in a spreadsheet program and save it again as xlsx, or copy it in afresh."
    return refusal("file-damaged", f"The file is damaged: {how}. {advice}")
