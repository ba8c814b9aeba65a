"""A grid seen through one game's vocabulary, and the record of which cells are in a table."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

import numpy as np

from scorebook.cells.columns import is_zero
from scorebook.cells.headers import Vocabulary, is_total
from scorebook.core.arrays import Bools, Ints, Objects, objects
from scorebook.core.log import Log
from scorebook.core.parsing import as_text, looks_numeric
from scorebook.core.spelling import fold
from scorebook.files.areas import Area
from scorebook.files.grid import Grid
from scorebook.model.spec import is_year


class Survey:
    def __init__(self, grid: Grid, vocabulary: Vocabulary, log: Log) -> None:
        self.grid = grid
        self.vocabulary = vocabulary
        self.log = log
        self._field_of_value = objects(map(vocabulary.field, grid.values))
        self.fields: Objects = self._field_of_value[grid.codes]
        """The key of the field that each cell would name if it were a header."""
        self.in_a_table = np.zeros(grid.codes.shape, dtype=bool)
        """The places that a table occupies, so that no other layout looks there."""
        self.set_aside = np.zeros(grid.codes.shape, dtype=bool)
        """Headers and totals."""

        self.block_numbers = np.zeros(grid.codes.shape, dtype=np.int32)
        """From 1, for the cells of each block that may be a table of results, on a sheet that has several."""
        self.block_headers = np.zeros(grid.codes.shape, dtype=bool)

    def mark_blocks(self, headers: Mapping[Area, int]) -> None:
        for number, (area, row) in enumerate(headers.items(), 1):
            self.block_numbers[area.cells] = number
            self.block_headers[row, area.columns] = self.filled[row, area.columns]

    def block_start(self, row: int, column: int) -> int:
        """The first column, on this row, of the numbered block that the cell is in."""
        blocks = self.block_numbers[row]
        return int((blocks == blocks[column]).argmax())

    def are_in_two_blocks(self, row: int, column: int, other: int) -> bool:
        one, another = self.block_numbers[row, [column, other]]
        return bool(one and another and one != another)

    def put_aside(self, rows: Ints | Sequence[int], span: slice) -> None:
        self.in_a_table[rows, span] = self.set_aside[rows, span] = True

    def refuse(self, rows: Ints | Sequence[int], span: slice) -> None:
        """Sets aside a table that can't be read.

        No other layout tries, and its cells are left for the rules.
        """
        self.in_a_table[rows, span], self.set_aside[rows, span] = True, False

    def repeats(self, rows: Ints, headers: Sequence[int], span: slice) -> Bools:
        """Which of the rows say again what one of the header rows says, in whole or in part."""
        grid = self.grid
        repeats = np.zeros(len(rows), dtype=bool)
        for i in np.flatnonzero(
            (self.headings[rows, span] | self.first_years[rows, span]).sum(axis=1) > 1
        ).tolist():
            used = np.flatnonzero(grid.has_value[rows[i], span]) + span.start
            repeats[i] = all(
                any(self._same_word(rows[i], header, column) for header in headers)
                for column in used.tolist()
            )
        return repeats

    def runs(self, row: int) -> list[slice]:
        """The stretches of a row that no blank interrupts, apart from any that are in a table."""
        edges = np.flatnonzero(np.diff(self.filled[row] & ~self.in_a_table[row], prepend=False, append=False))
        return [slice(*run) for run in edges.reshape(-1, 2).tolist()]

    def holds_values(self, row: int, run: slice) -> bool:
        """Whether a stretch of a header's row has numbers and no header's word, and so is no part of it."""
        return bool(
            self.numeric[row, run].any() and not (self.headings[row, run] | self.first_years[row, run]).any()
        )

    def _same_word(self, row: int, other: int, column: int) -> bool:
        field = self.fields[row, column]
        return (
            field == self.fields[other, column]
            if field
            else fold(self.text(row, column)) == fold(self.text(other, column))
        )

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
        """Cells such as "round" with a number in the next one: a caption in two cells."""
        words = self.cells_naming(lambda name: name in ("round", "board"))
        return words & np.pad(self.numeric[:, 1:], ((0, 0), (0, 1)))

    @cached_property
    def zeros(self) -> Bools:
        return self.grid.each(is_zero, False)

    @cached_property
    def totals(self) -> Bools:
        return self.grid.each(is_total, False)

    def cells_naming(self, test: Callable[[str], bool]) -> Bools:
        """The cells that name a field which passes the test."""
        return np.array([name is not None and test(name) for name in self._field_of_value])[self.grid.codes]

    def text(self, row: int, column: int) -> str:
        return as_text(self.grid.value(row, column))
