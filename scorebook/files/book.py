"""Opens a file as grids, choosing the reader by its content and not by its name."""

import io
import re
import zipfile
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from lxml import etree

from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.problems import InvalidResults, refusal
from scorebook.core.spelling import fold
from scorebook.core.wording import say
from scorebook.files import ods
from scorebook.files.frames import Frames, frame_grid
from scorebook.files.grid import Grid, SheetLoader, role_of, sparse_grid
from scorebook.files.package import PARSER, Package
from scorebook.files.text import Decoded, HeaderTest, decode, read_text
from scorebook.files.xlsx import xlsb_sheets, xlsx_sheets
from scorebook.model.source import MAX_UNPACKED_BYTES, Source, damaged, protected, too_large, unsupported

_XLS = re.compile(rb"\xd0\xcf\x11\xe0|\x09[\x00\x02\x04\x08][\x04-\x10]\x00")  # In a container, or bare.
_OTHER_FORMATS = {
    rb"%PDF": Phrase("a PDF document"),
    rb"\{\\rtf": Phrase("an RTF document"),
    rb"\x89PNG|\xff\xd8\xff|GIF8": Phrase("a picture"),
    rb"MIME-Version": Phrase("a single-file web page"),
    rb"\x00\x00[\x02\x1a]\x00": Phrase("a Lotus or Quattro Pro worksheet"),
    rb"ID;P": Phrase("a SYLK worksheet"),
    rb'\s*\{.*"doc_id"': Phrase("a link to a Google sheet"),
}
_MANIFEST = "META-INF/manifest.xml"
OUTPUT_WORDS = {
    "Scores": ("Scores", "Punkte"),
    "Standings": ("Classement", "Rangliste"),
    "Events": ("Tournois", "Turniere"),
    "Careers": ("Carrières", "Karrieren"),
    "Problems": ("Problèmes", "Probleme"),
    "About": ("À propos", "Info"),
    "Games": ("Parties", "Partien"),
    "Rules": ("Règles", "Regeln"),
    "Severity": ("Gravité", "Schwere"),
    "Name in formulas": ("Nom dans les formules", "Name in Formeln"),
}
"""What outputs in French and German have for each. Only add to these, since old outputs keep theirs."""
_OUTPUTS = (
    (("Scores", "Problems", "About"), "Severity"),
    (("Standings", "Events", "Problems", "About"), "Severity"),
    (("Careers", "Problems", "About"), "Severity"),
    (("Games", "Rules"), "Name in formulas"),
)
"""Of an event's workbook, a circuit's, an archive's and a calculator: the sheets, and one header."""


class Book(NamedTuple):
    grids: list[Grid]
    hidden: list[Grid]

    @property
    def every(self) -> list[Grid]:
        return [*self.grids, *self.hidden]

    def sheet(self, name: str) -> Grid | None:
        return next((grid for grid in self.grids if grid.role == fold(name)), None)


def open_book(
    source: Source | Frames,
    log: Log,
    label: str = "",
    headers: HeaderTest = bool,
    encoding: str | None = None,
) -> Book:
    """A file's sheets.

    `label` goes before each sheet's name in addresses, for a workbook other than the main one. `headers`
    recognises a header, which helps to find a text file's separator.
    """
    if not isinstance(source, Source):
        return Book([frame_grid(frame, name, log) for name, frame in source.items()], [])
    if not source.content.strip():
        raise refusal("file-empty", Phrase("The file is empty. Save the results in it, or remove it."))
    book = Book([], [])
    with _as_refusal():
        for name, make, is_hidden in _sheets(source, headers, encoding, log):
            number = log.register(label + name)
            if is_hidden:
                book.hidden.append(_hidden(name, number, make))
            else:
                book.grids.append(make(number))
    if _is_an_output(book):
        message = Phrase(
            "This is a workbook that scorebook wrote. Correct the original results file instead, and take "
            "this one out of the input folder."
        )
        raise refusal("file-already-scored", message)
    return book


def open_sheets(source: Source | Frames, roles: Collection[str], log: Log) -> Book:
    """The sheets that have one of these folded names, and no others, so that a look at them costs little."""
    if not isinstance(source, Source):
        return open_book({name: frame for name, frame in source.items() if role_of(str(name)) in roles}, log)
    start = source.content[:100]
    if not (start.startswith(b"PK\x03\x04") or _XLS.match(start) or b"<?xml" in start):
        return Book([], [])  # Other formats have no named sheets.
    with _as_refusal():
        sheets = _sheets(source, bool, None, log)
        wanted = (
            (name, make) for name, make, is_hidden in sheets if role_of(name) in roles and not is_hidden
        )
        return Book([make(log.register(name)) for name, make in wanted], [])


def _hidden(name: str, number: int, make: Callable[[int], Grid]) -> Grid:
    """A hidden sheet. One that can't be read is empty, and costs nothing else."""
    try:
        return replace(make(number), is_hidden=True)
    except Exception:
        return replace(sparse_grid(name, number, {}, []), is_hidden=True)


@contextmanager
def _as_refusal() -> Iterator[None]:
    try:
        yield
    except (InvalidResults, MemoryError):
        raise
    except Exception as error:  # A parser may fail in any way on bad bytes.
        raise damaged(Phrase("it can't be read as a spreadsheet")) from error


def _is_an_output(book: Book) -> bool:
    def is_among(word: str, texts: Collection[object]) -> bool:
        return any(form in texts for form in (word, *OUTPUT_WORDS[word]))

    names = {grid.name for grid in book.grids}
    return any(
        all(is_among(sheet, names) for sheet in sheets)
        and any(is_among(header, grid.values) for grid in book.grids)
        for sheets, header in _OUTPUTS
    )


def _sheets(source: Source, headers: HeaderTest, encoding: str | None, log: Log) -> Iterator[SheetLoader]:
    content = source.content
    if content.startswith(b"PK\x03\x04"):
        yield from _archive_sheets(content, log)
    elif _XLS.match(content):
        from scorebook.files.xls import xls_sheets  # Few files need xlrd.

        _note_hidden_errors("xls", Phrase("a formula that was never calculated"), log)
        yield from xls_sheets(content)
    elif other := next(
        (name for start, name in _OTHER_FORMATS.items() if re.match(start, content[:1000], re.DOTALL)), None
    ):
        raise unsupported(other)
    else:
        yield from _text_sheets(source, decode(content, encoding), headers, log)


def _text_sheets(source: Source, decoded: Decoded, headers: HeaderTest, log: Log) -> Iterator[SheetLoader]:
    text = decoded.text
    if re.match(r"\s*<[?!a-zA-Z]", text) and re.search(r"(?i)<[\w:]*table\b|\A\s*<\?xml|<html", text):
        yield from _markup_sheets(source, decoded, log)
    else:
        yield (
            source.name,
            lambda number: decoded.report(read_text(source.name, number, text, headers), log),
            False,
        )


def _archive_sheets(content: bytes, log: Log) -> Iterator[SheetLoader]:
    archive = zipfile.ZipFile(io.BytesIO(content))
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise too_large(say("unpacks to over {size} GB", size=MAX_UNPACKED_BYTES // 2**30))
    package = Package(archive)
    if _MANIFEST in package and b"encryption-data" in package.read(_MANIFEST):
        raise protected()
    if "content.xml" in archive.namelist():
        return ods.sheets(archive.open("content.xml"))
    if package.main.endswith(".bin") or "xl/workbook.bin" in package:
        _note_hidden_errors("xlsb", Phrase("an error cell or a formula that was never calculated"), log)
        return xlsb_sheets(content, archive)
    if package.main in package and etree.QName(package.workbook).localname == "workbook":
        return xlsx_sheets(content, package)
    if any(name.lower().startswith("xl") for name in archive.namelist()):
        raise damaged(Phrase("a part of it is missing"))
    if any(name.endswith(".iwa") for name in archive.namelist()):
        raise unsupported(Phrase("an Apple Numbers document"))
    raise unsupported(Phrase("a zip archive or a document other than a workbook"))


def _markup_sheets(source: Source, decoded: Decoded, log: Log) -> Iterator[SheetLoader]:
    from scorebook.files import markup  # Few files need the HTML parser.

    start = decoded.text[:5000]
    if re.search(r"<(\w+:)?Workbook\b", start):
        yield from markup.xml_2003_sheets(etree.fromstring(source.content.lstrip(), PARSER))
    elif "<office:document" in start:
        yield from ods.sheets(io.BytesIO(source.content))
    elif re.search(r"(?i)<table\b", decoded.text):
        yield (
            source.name,
            lambda number: decoded.report(markup.web_page(source.name, decoded.text, number), log),
            False,
        )
    else:
        raise unsupported(Phrase("a web page or an XML document with no table"))


def _note_hidden_errors(suffix: str, what: Phrase, log: Log) -> None:
    message = Phrase("In an {suffix} file, {what} looks empty. Save it as xlsx to have those found.")
    log.add("format-hides-errors", message, suffix=suffix, what=what)
