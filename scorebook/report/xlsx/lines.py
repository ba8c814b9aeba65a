"""Writes a sheet that is only for paper, a line at a time."""

from collections.abc import Iterable

import numpy as np
from openpyxl.styles import Border
from openpyxl.worksheet.pagebreak import Break
from openpyxl.worksheet.worksheet import Worksheet

from scorebook.report.xlsx.stream import storable
from scorebook.report.xlsx.styles import Style


class Lines:
    def __init__(self, page: Worksheet) -> None:
        self.page, self.row = page, 0
        page.sheet_view.showGridLines = False

    def add(self, cells: Iterable[object], style: Style, height: float, border: Border | None = None) -> None:
        self.row += 1
        self.page.row_dimensions[self.row].height = round(height, 1)
        for column, value in enumerate(cells, 1):
            self.put(column, value, style, border)

    def put(self, column: int, value: object, style: Style, border: Border | None = None) -> None:
        """Into the last line."""
        cell = self.page.cell(self.row, column)
        if isinstance(value, str) and value:
            cell.value, cell.data_type = storable(value), "s"  # Or "=1+1" would be a formula.
        elif isinstance(value, int | float) and not np.isnan(value):
            cell.value = int(value)
        style.apply(cell)
        if border:
            cell.border = border

    def end_page(self) -> None:
        self.page.row_breaks.append(Break(id=self.row))
