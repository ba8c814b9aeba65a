"""CSV and TSV, in whichever encoding and with whichever separator they were saved."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Callable
from itertools import islice

import numpy as np

from scorebook.core.arrays import objects
from scorebook.core.problems import refusal
from scorebook.model.source import MAX_FILE_BYTES, MAX_RESULT_ROWS, too_large
from scorebook.reading.files.grid import Flawed, Grid, empty_cells, make_grid

HeaderTest = Callable[[str], bool]

_SEPARATORS = ",;\t|"
_SEP_LINE = re.compile(r'\A"?sep=(.)"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)
_NOT_A_TABLE = re.compile(r"\A\s*(?:<[?!]|<html|<table|%PDF|\{\\rtf)|[\x00-\x08]", re.IGNORECASE)
_ERRORS = {"#REF!", "#N/A", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"}
_MOST_LINES = 2 * MAX_RESULT_ROWS
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def decode(content: bytes) -> str | None:
    """The file's text, or None if it isn't a table of text."""
    start = content[:2000]
    encodings = [encoding for mark, encoding in _BOMS if start.startswith(mark)][:1]
    if not encodings and start.count(0) > len(start) / 4:
        encodings = ["utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            text = content.decode(encoding).lstrip("\ufeff").rstrip("\x1a\x00")
        except UnicodeDecodeError:
            continue
        return None if _NOT_A_TABLE.search(text) else text
    return None


def read_text(name: str, number: int, text: str, headers: HeaderTest) -> Grid:
    csv.field_size_limit(MAX_FILE_BYTES)
    # Excel hides a sep= line, so rows are numbered without it.
    declared = _SEP_LINE.match(text)
    text = text[declared.end() :] if declared else text
    lines = _lines(text, declared[1] if declared else max(_SEPARATORS, key=lambda s: _fit(text, s, headers)))
    lengths = np.array([len(line) for line in lines], dtype=np.int64)
    width = int(lengths.max(initial=0))
    cells = empty_cells(len(lines), width)
    cells[np.arange(width) < lengths[:, None]] = np.array(
        [cell for line in lines for cell in line], dtype=object
    )
    grid = make_grid(name, number, cells)
    grid.values = objects(Flawed("cell-error", v) if v in _ERRORS else v for v in grid.values)
    grid.line_lengths = lengths
    return grid


def _lines(text: str, separator: str) -> list[list[str]]:
    def read(strict: bool) -> list[list[str]]:
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
        )
        lines = list(islice(reader, _MOST_LINES + 1))
        if len(lines) > _MOST_LINES:
            raise too_large(f"has more than {MAX_RESULT_ROWS:,} result rows")
        return lines

    try:
        return read(strict=True)
    except csv.Error:
        lines = read(strict=False)
    # A stray quotation mark is harmless unless it swallowed the lines after it.
    for row, line in enumerate(lines, 1):
        if any("\n" in cell or "\r" in cell for cell in line):
            advice = "Close it or remove it."
            raise refusal(
                "file-damaged",
                f"The file is damaged: a quotation mark in row {row} is never closed. {advice}",
            )
    return lines


def _fit(text: str, separator: str, headers: HeaderTest) -> tuple[int, int]:
    """How well a separator explains the first lines: by the headers it reveals, then by even rows."""
    lines = list(islice(csv.reader(io.StringIO(text[:50_000], newline=""), delimiter=separator), 200))
    known = max((len(set(filter(headers, line))) for line in lines), default=0)
    widths = Counter(map(len, lines))
    return known if known > 1 else 0, max((count * (width - 1) for width, count in widths.items()), default=0)
