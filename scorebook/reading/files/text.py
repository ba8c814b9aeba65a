"""CSV and TSV, with whichever separator they were saved."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import islice

import numpy as np

from scorebook.core.problems import refusal
from scorebook.model.source import MAX_FILE_BYTES, MAX_RESULT_ROWS, too_large
from scorebook.reading.files.grid import Grid, as_text_grid, empty_cells, make_grid

HeaderTest = Callable[[str], bool]

_SEPARATORS = ",;\t|"
_SEP_LINE = re.compile(r'\A"?sep=(.)"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)
_MOST_LINES = 2 * MAX_RESULT_ROWS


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
    return replace(as_text_grid(make_grid(name, number, cells)), line_lengths=lengths)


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
