"""A sheet with its styles and widths, ready to be written."""

import datetime as dt
import math
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from openpyxl.worksheet.worksheet import Worksheet

from scorebook.core.arrays import Array, Bools, Coded, Ints, distinct, objects
from scorebook.report.xlsx.styles import HEADER, PLAIN, TEXT, Style

WIDEST = 62
WIDEST_PORTRAIT, _WIDEST_PAGE = 135, 175
_BROAD_LETTERS = re.compile("[A-ZÀ-ÞА-Яmw]")


class FormulaText(str):
    """A line of a title that a formula gives."""

    formula: str


@dataclass(eq=False, repr=False)
class SheetColumn:
    header: str
    """As it is shown."""
    values: Array
    style: Style = TEXT
    header_style: Style = HEADER
    marks: list[tuple[Bools | Ints, Mapping[str, Any]]] = field(default_factory=list)
    """Changes to the style for some rows; a later one applies on top of an earlier one."""
    widest: int = WIDEST
    """Longer text wraps."""
    may_wrap: bool = True
    narrowest: float = 0
    is_hidden: bool = False
    has_bare_blanks: bool = False
    """Whether an empty cell goes without a style. Some programs read one that has a style as 0."""
    formulas: Sequence[str] = ()
    """For each row, if the values are only what its formulas last gave."""
    errors: Bools | None = None
    """The rows whose formula gives an error."""

    @cached_property
    def coded(self) -> Coded:
        codes, found = distinct(self.values)
        return Coded(codes.astype(np.min_scalar_type(len(found))), found)  # Mostly a byte for each row.

    @cached_property
    def _needed(self) -> float:
        found = self.coded.uniques[1:]
        if self.values.dtype.kind == "f" and self.style.format != "General":
            found = objects([np.nanmin(self.values), np.nanmax(self.values)] if len(found) else [])
        elif len(found) > 100:
            lengths = np.fromiter(map(len, map(str, found.tolist())), np.int32)
            found = found[np.argsort(lengths, kind="stable")[-100:]]
        qualifier = max(
            (
                len(changes.get("format", "").partition(";")[0].rpartition('"')[0])
                for _, changes in self.marks
            ),
            default=0,
        )
        widest = max((_shown_width(value, self.style) for value in found), default=0)
        return widest + qualifier + 2 + self.style.indent

    @cached_property
    def wraps(self) -> bool:
        if not self.may_wrap:
            return False
        if self._needed > self.widest:
            return True
        values = self.coded.uniques.tolist() if self.values.dtype == object else []
        return "\n" in "".join([value for value in values if type(value) is str])

    @property
    def lines(self) -> Ints:
        """How many lines each row's text takes."""
        codes, found = self.coded
        room = self.width * PLAIN.size / self.style.size - 2 - self.style.indent
        may_wrap = [isinstance(value, str) and _may_wrap(value, room) for value in found]
        lines = np.ones(len(found), dtype=np.int64)
        lines[may_wrap] = [lines_needed(value, room) for value in found[may_wrap]]
        return lines[codes]

    @cached_property
    def width(self) -> float:
        # A header wraps between its words, and leaves room for the filter's button.
        words = self.header.split() or [""]
        header = max(
            max(map(text_width, words)),
            min(text_width(self.header) / 2 + 1, 20) if len(words) > 2 else min(text_width(self.header), 10),
        )
        return min(max(self._needed, header + 4, self.narrowest), self.widest) * self.style.size / PLAIN.size


@dataclass(eq=False, repr=False)
class Sheet:
    name: str
    fields: list[SheetColumn]
    title: list[tuple[str, Style]] = field(default_factory=list)
    """Lines above the header."""
    frozen_columns: int = 0
    printed_columns: int | None = None
    one_page_wide: bool = True
    landscape: bool = False
    """Even if the columns would fit upright."""
    is_upright: bool = False
    """Even if they wouldn't."""
    ruled: bool = True
    one_page_tall: bool = False
    is_sortable: bool = True
    is_hidden: bool = False
    folded_columns: int = 0
    """How many of the last columns are in a group that one click opens."""
    is_header_frozen: bool = True
    caption: str = ""
    footnotes: list[tuple[str, Style]] = field(default_factory=list)
    """Lines under the table."""
    games: Ints | None = None
    """Each row's game. No game is split between two printed pages."""
    extras: list[Callable[[Worksheet], None]] = field(default_factory=list)
    """Each adds what isn't a cell: highlights, links, a chart."""

    @property
    def header_row(self) -> int:
        return len(self.title) + 1

    @property
    def printed_width(self) -> float:
        return sum(column.width for column in self.fields[: self.printed_columns] if not column.is_hidden)

    @property
    def is_landscape(self) -> bool:
        return self.landscape or (self.printed_width > WIDEST_PORTRAIT and not self.is_upright)

    @cached_property
    def row_lines(self) -> Ints:
        """How many lines of text each row takes."""
        lines: Ints = np.max(
            [np.ones(self.length, dtype=np.int64), *(c.lines for c in self.fields if c.wraps)], axis=0
        )
        return lines

    @property
    def line_height(self) -> float:
        """A line's height, in points."""
        return max(column.style.size for column in self.fields) * 15 / PLAIN.size

    @property
    def length(self) -> int:
        return len(self.fields[0].values)


def columns_that_print(
    needed: list[SheetColumn], *optional: list[SheetColumn], widest: float = _WIDEST_PAGE
) -> int:
    """How many columns are printed.

    Each further group of columns is printed only while the page can still be read with it.
    """
    for group in optional:
        if sum(column.width for column in needed + group if not column.is_hidden) > widest:
            break
        needed = needed + group
    return len(needed)


@lru_cache(maxsize=4096)
def text_width(text: str) -> float:
    """A text's width, in widths of a digit, erring on the wide side."""
    wide = 0 if text.isascii() else sum(unicodedata.east_asian_width(c) in "WF" for c in text)
    # Spaces are narrow, so a sentence takes less room than a name of the same length.
    return len(text) + wide + 0.4 * len(_BROAD_LETTERS.findall(text)) - 0.6 * max(text.count(" ") - 2, 0)


def _may_wrap(text: str, width: float) -> bool:
    """A quick test, by the broadest letters that the text could have."""
    return len(text) * (1.4 if text.isascii() else 2) > width or "\n" in text


def lines_needed(text: str, width: float) -> int:
    """A line that wraps is rarely filled to its end."""
    shares = (text_width(line) / max(width, 1) for line in text.split("\n"))
    return sum(1 if share <= 1 else math.ceil(share * 1.05) for share in shares)


def _shown_width(value: object, style: Style) -> float:
    if isinstance(value, dt.date | dt.time | dt.timedelta):
        return len(str(value)) + 1
    if isinstance(value, bool | str):
        width = max(map(text_width, str(value).splitlines() or [""]))
    elif style.format == "General":
        width = len(f"{value:.11g}")
    else:
        width = len(f"{value:,.{len(style.format.partition('.')[2])}f}")
    return width * (1.1 if style.bold else 1)
