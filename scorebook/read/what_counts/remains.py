"""What is left of a sheet once its results are known, and the warnings about it."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from scorebook.core.arrays import Bools
from scorebook.model.rows import Column
from scorebook.read.layouts.table import FoundTable, cells_of
from scorebook.read.survey import Survey


class Remains:
    """A sheet, with the tables on it that count."""

    def __init__(self, sheet: Survey, tables: Sequence[FoundTable]) -> None:
        self.sheet, self.grid, self.tables = sheet, sheet.grid, tables

    @cached_property
    def in_results(self) -> Bools:
        return self._cells(column for table in self.tables for column in table.rows.fields.values())

    @cached_property
    def in_own_column(self) -> Bools:
        return self._cells(column for table in self.tables for column in table.rows.own.values())

    @cached_property
    def left_over(self) -> Bools:
        return self.grid.has_value & ~cells_of(self.sheet, self.tables) & ~self.in_results

    def _cells(self, columns: Iterable[Column]) -> Bools:
        cells = np.zeros_like(self.grid.has_value)
        for column in columns:
            cells[self.grid.cells_at(column.at)] = True
        return cells
