"""A grid seen through one game's vocabulary, and the record of which cells a table has taken."""

import re
from functools import cached_property

import numpy as np

from scorebook.arrays import Bools, Objects, present
from scorebook.log import Log
from scorebook.sheets.cells import as_text, looks_numeric
from scorebook.sheets.grid import Grid
from scorebook.sheets.headers import Vocabulary, is_year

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
        self.fields: Objects = grid.each(vocabulary.field, None)
        """The field that each cell would name if it were a header."""
        self.taken = np.zeros(grid.codes.shape, dtype=bool)

    @cached_property
    def filled(self) -> Bools:
        return self.grid.codes > 0

    @cached_property
    def years(self) -> Bools:
        return self.grid.each(lambda value: is_year(self.vocabulary.field(value)), False)

    @cached_property
    def headings(self) -> Bools:
        """Cells that hold a header's word. A year may as well be a value, so it doesn't count."""
        return present(self.fields) & ~self.years

    @cached_property
    def numeric(self) -> Bools:
        return self.grid.each(looks_numeric, False)

    @cached_property
    def numbered_labels(self) -> Bools:
        """Cells such as "Round" with a number in the next one: a caption in two cells."""
        words = self.grid.each(
            lambda value: self.vocabulary.field(value) in ("Round", "Board", "Game"), False
        )
        return words & np.pad(self.numeric[:, 1:], ((0, 0), (0, 1)))

    @cached_property
    def totals(self) -> Bools:
        return self.grid.each(is_total, False)

    def text(self, row: int, column: int) -> str:
        return as_text(self.grid.value(row, column))
