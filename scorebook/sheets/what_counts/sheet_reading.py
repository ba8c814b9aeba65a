"""One sheet, from its blocks to the cells that no table took."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from scorebook.core.arrays import Bools
from scorebook.files.areas import Area
from scorebook.model.rows import Column
from scorebook.sheets.tables.captions import FoundTable
from scorebook.sheets.tables.survey import Survey
from scorebook.sheets.what_counts.tables import ReadTable, TableBlock


class SheetReading:
    def __init__(self, survey: Survey) -> None:
        self.survey, self.grid = survey, survey.grid
        self.found: list[ReadTable] = []
        """Every table that a layout could read."""
        self.set_apart: list[Area] = []
        self.tables: list[FoundTable] = []
        """Those that count, without any of their blocks that don't."""

    @cached_property
    def in_results(self) -> Bools:
        return self._cells(column for table in self.tables for column in table.rows.fields.values())

    @cached_property
    def in_own_column(self) -> Bools:
        """The user's own columns, apart from those with no header, which may be anything."""
        own = (item for table in self.tables for item in table.rows.own.items())
        return self._cells(column for key, column in own if not key.letters)

    @cached_property
    def blocks(self) -> dict[ReadTable, list[TableBlock]]:
        """Kept here, since a table that held its own would be in a cycle, and so outlast the reading."""
        return {table: table.split() for table in self.found}

    @cached_property
    def left_over(self) -> Bools:
        return self.grid.has_value & ~(self.in_results | self.in_own_column | self.survey.set_aside)

    def _cells(self, columns: Iterable[Column]) -> Bools:
        cells = np.zeros_like(self.grid.has_value)
        for column in columns:
            cells[self.grid.cells_at(column.at)] = True
        return cells
