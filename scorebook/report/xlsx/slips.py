"""Draws the Slips table as forms: a page for each board, to fill in and sign."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd
from openpyxl.styles import Border, Side
from openpyxl.worksheet.pagebreak import Break
from openpyxl.worksheet.worksheet import Worksheet

from scorebook.core.addresses import column_letters
from scorebook.core.arrays import blanks
from scorebook.core.labels import game_title
from scorebook.report.tables.table import Table
from scorebook.report.xlsx.pages import set_up_paper
from scorebook.report.xlsx.stream import storable
from scorebook.report.xlsx.styles import GREY, HEADER, TITLE, Style

_OF_THE_BOARD = {"Final year": "Final year", "Result": "Result (solo, concession, or who is in the draw)"}
_WIDTHS = {"Pick": 8, "Power": 16, "Player": 34, "Signature": 36}
_SIDE = Side(style="thin", color=GREY)
_BOX = Border(_SIDE, _SIDE, _SIDE, _SIDE)
_ENTRY = Style(size=14, align="left", indent=1, wrap=True)


def draw_slips(page: Worksheet, table: Table) -> None:
    round_, board, *columns = table.columns
    below = [_OF_THE_BOARD[column.header] for column in columns if column.header in _OF_THE_BOARD]
    values = {column.header: column.values for column in columns if column.header not in _OF_THE_BOARD}
    values["Signature"] = blanks(len(board.values))
    for position, header in enumerate(values, 1):
        page.column_dimensions[column_letters(position)].width = _WIDTHS.get(header, 14)
    row = 0

    def line(cells: Iterable[object], style: Style, height: int, *, boxed: bool = False) -> None:
        nonlocal row
        row += 1
        page.row_dimensions[row].height = height
        for position, value in enumerate(cells, 1):
            cell = page.cell(row, position)
            if isinstance(value, str):
                cell.value, cell.data_type = storable(value), "s"  # Or "=1+1" would be a formula.
            elif isinstance(value, float) and not np.isnan(value):
                cell.value = int(value)
            style.apply(cell)
            if boxed:
                cell.border = _BOX

    for _, rows in pd.Series(range(len(board.values))).groupby(np.asarray(table.games)):
        line([table.caption], replace(TITLE, wrap=False, size=16), 28)
        title = game_title(board.header, round_.values[rows.iloc[0]], board.values[rows.iloc[0]])
        line([title], replace(TITLE, wrap=False, size=26), 42)
        line(values, replace(HEADER, size=12), 34)
        for seat in rows:
            line((column[seat] for column in values.values()), _ENTRY, 36, boxed=True)
        for label in below:
            line([f"{label}:", *[None] * (len(values) - 1)], replace(_ENTRY, wrap=False, ruled=True), 36)
        page.row_breaks.append(Break(id=row))
    page.sheet_view.showGridLines = False
    set_up_paper(page, landscape=True, one_page_wide=True)
    page.page_margins.top = page.page_margins.bottom = 0.7
