"""A grid seen through one game's vocabulary, and the record of which cells a table has taken."""

import re
from collections.abc import Callable
from functools import cached_property

import numpy as np

from scorebook.core.arrays import Bools, Objects, objects
from scorebook.core.log import Log
from scorebook.reading.cells.parsing import as_text, looks_numeric
from scorebook.reading.files.grid import Grid
from scorebook.reading.tables.headers import Vocabulary, is_year

_QUALIFIER = (
    r"(?:board|table|game|round|ronde|runde|grand|sub|cent(?:re|er)s?|zentren|scs?|dots|points|score"
    r"|des?|of|for|\d+)"
)
_TOTAL_WORD = (
    "totals?|totaux|gesamt|insgesamt|summe|somme|sum|averages?|mean|moyenne|durchschnitt|neutrals?|neutres?"
)
_TOTAL = re.compile(
    rf"\W*(?:{_QUALIFIER}\W*){{0,3}}(?:{_TOTAL_WORD})(?:\W*{_QUALIFIER}){{0,4}}\W*", re.IGNORECASE
)


def is_total(value: object) -> bool:
    """Whether a cell says "Total", "Board 2 total" or the like, and nothing else: not "Total War"."""
    return isinstance(value, str) and len(value) < 40 and bool(_TOTAL.fullmatch(value))


class Survey:
    def __init__(self, grid: Grid, vocabulary: Vocabulary, log: Log) -> None:
        self.grid = grid
        self.vocabulary = vocabulary
        self.log = log
        self._field_of_value = objects(map(vocabulary.field, grid.values))
        self.fields: Objects = self._field_of_value[grid.codes]
        """The field that each cell would name if it were a header."""
        self.taken = np.zeros(grid.codes.shape, dtype=bool)

    @cached_property
    def filled(self) -> Bools:
        return self.grid.codes > 0

    @cached_property
    def years(self) -> Bools:
        return self.cells_naming(is_year)

    @cached_property
    def first_years(self) -> Bools:
        return self.cells_naming(self.vocabulary.is_first_year)

    @cached_property
    def headings(self) -> Bools:
        """Cells that hold a header's word. A year may as well be a value, so it doesn't count."""
        return self.cells_naming(lambda name: not is_year(name))

    @cached_property
    def numeric(self) -> Bools:
        return self.grid.each(looks_numeric, False)

    @cached_property
    def numbered_labels(self) -> Bools:
        """Cells such as "Round" with a number in the next one: a caption in two cells."""
        words = self.cells_naming(lambda name: name in ("Round", "Board", "Game"))
        return words & np.pad(self.numeric[:, 1:], ((0, 0), (0, 1)))

    @cached_property
    def totals(self) -> Bools:
        return self.grid.each(is_total, False)

    def cells_naming(self, test: Callable[[str], bool]) -> Bools:
        """The cells that name a field which passes the test."""
        return np.array([name is not None and test(name) for name in self._field_of_value])[self.grid.codes]

    def text(self, row: int, column: int) -> str:
        return as_text(self.grid.value(row, column))
