"""A grid seen through one game's vocabulary, and the record of which cells a table has taken."""

import re
from functools import cached_property

import numpy as np

from scorebook.arrays import Bools, Objects, present
from scorebook.log import Log
from scorebook.sheets.cells import as_text, looks_numeric
from scorebook.sheets.grid import Grid
from scorebook.sheets.headers import Vocabulary, is_year

_TOTAL = re.compile(
    r"\W*(?:(?:board|table|game|round|grand|sub)\W*)?(?:totals?|totaux|gesamt|insgesamt|summe|somme|sum(?!\s+\w)|"
    r"averages?|mean(?!\s+\w)|moyenne|durchschnitt|neutrals?|neutres?)\b",
    re.IGNORECASE,
)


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
        return self.grid.each(lambda value: isinstance(value, str) and bool(_TOTAL.match(value)), False)

    def text(self, row: int, column: int) -> str:
        return as_text(self.grid.value(row, column))
