"""CSV and TSV, in whichever encoding and with whichever separator they were saved."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from scorebook.core.arrays import Coded, Ints
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.problems import refusal
from scorebook.core.wording import say
from scorebook.files.grid import Grid, as_text_grid, coded_lines, make_grid
from scorebook.model.source import MAX_FILE_BYTES, MAX_RESULT_ROWS, damaged, too_large

# With more to choose from, Windows-1252 itself is often misread, and that is the common case.
_CANDIDATES = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "cp1252", "mac_roman", "cp1251",
)  # fmt: skip


class Decoded(NamedTuple):
    text: str
    encoding: str
    is_guessed: bool

    def report(self, grid: Grid, log: Log) -> Grid:
        log.understood(say("{sheet}: encoding", sheet=grid.name), self.encoding.upper().removesuffix("-SIG"))
        if not self.is_guessed:
            return grid
        accented = np.argwhere(grid.each(lambda value: not str(value).isascii(), False))
        if len(accented):
            row, column = accented[0].tolist()
            message = Phrase(
                "The file doesn't say how its letters are encoded. Read as {encoding}, this cell is "
                "{text:quoted}. If that is wrong, save the file as CSV UTF-8; or set Encoding in the "
                "folder's settings.xlsx, or run with --encoding, to a name such as mac_roman or cp1250."
            )
            at, text = grid.address(row, column), grid.value(row, column)
            log.add("encoding-unsure", message, at, encoding=self.encoding, text=text)
        return grid


def decode(content: bytes, chosen: str | None) -> Decoded:
    """A file's text, and how it was encoded.

    `chosen` is the Encoding setting. It is for a whole folder, so a file in Unicode is read as such.
    """
    import chardet  # Only text files need it.

    found = chardet.detect(content, max_bytes=len(content), include_encodings=_CANDIDATES)["encoding"]
    is_unicode = found is not None and found.lower().startswith(("utf", "ascii"))
    encoding = found if is_unicode else chosen or found
    if encoding is None:
        raise damaged(Phrase("it is neither a spreadsheet nor a table of text"))
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        message = Phrase("The file can't be read as {encoding}. Save it as CSV UTF-8, or correct Encoding.")
        raise refusal("file-damaged", message, encoding=encoding) from error
    return Decoded(text.lstrip("\ufeff").rstrip("\x1a\x00"), encoding, is_guessed=not (is_unicode or chosen))


HeaderTest = Callable[[str], bool]

_SEPARATORS = ",;\t|"
_SEP_LINE = re.compile(r'\A"?sep=(.)"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)
_MOST_LINES = 2 * MAX_RESULT_ROWS


def read_text(name: str, number: int, text: str, headers: HeaderTest) -> Grid:
    csv.field_size_limit(MAX_FILE_BYTES)
    # Excel hides a sep= line, so rows are numbered without it.
    declared = _SEP_LINE.match(text)
    text = text[declared.end() :] if declared else text
    separator = declared[1] if declared else max(_SEPARATORS, key=lambda s: _fit(text, s, headers))
    cells, lengths = _cells(text, separator)
    return replace(as_text_grid(make_grid(name, number, cells)), line_lengths=lengths)


def _cells(text: str, separator: str) -> tuple[Coded, Ints]:
    def lines(strict: bool) -> Iterator[list[str]]:
        stream = io.StringIO(text, newline="")
        reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=strict)
        return islice(reader, _MOST_LINES + 1)

    try:
        cells, lengths = coded_lines(lines(strict=True))
    except csv.Error:
        # A stray quotation mark is harmless unless it swallowed the lines after it.
        for row, line in enumerate(lines(strict=False), 1):
            if any("\n" in cell or "\r" in cell for cell in line):
                message = Phrase(
                    "The file is damaged: a quotation mark in row {row} is never closed. Close it or remove "
                    "it."
                )
                raise refusal("file-damaged", message, row=row) from None
        cells, lengths = coded_lines(lines(strict=False))
    if len(lengths) > _MOST_LINES:
        raise too_large(say("has more than {most:,} result rows", most=MAX_RESULT_ROWS))
    return cells, lengths


def _fit(text: str, separator: str, headers: HeaderTest) -> tuple[int, int]:
    """How well a separator explains the first lines: by the headers it reveals, then by even rows."""
    lines = list(islice(csv.reader(io.StringIO(text[:50_000], newline=""), delimiter=separator), 200))
    known = max((len(set(filter(headers, line))) for line in lines), default=0)
    widths = Counter(map(len, lines))
    return known if known > 1 else 0, max((count * (width - 1) for width, count in widths.items()), default=0)
