"""Draws the Slips table as forms: a page for each board, to fill in and sign."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd
from openpyxl.styles import Border, Side
from openpyxl.worksheet.worksheet import Worksheet

from scorebook.core.addresses import column_letters
from scorebook.core.arrays import blanks
from scorebook.core.language import Phrase
from scorebook.core.wording import say
from scorebook.report.tables.table import Table, TableColumn
from scorebook.report.xlsx.lines import Lines
from scorebook.report.xlsx.pages import MOST_BREAKS, set_up_paper
from scorebook.report.xlsx.sheet import text_width
from scorebook.report.xlsx.styles import GREY, HEADER, TITLE, Style

_OF_THE_BOARD = {
    "Final year": Phrase("Final year:"),
    "Result": Phrase("Result (solo, concession, or who is in the draw):"),
}
_WIDTHS = {"Seat": 8, "Pick": 8, "Power": 18, "Player": 34, "Signature": 36}
_SIDE = Side(style="thin", color=GREY)
_BOX = Border(_SIDE, _SIDE, _SIDE, _SIDE)
_ENTRY = Style(size=14, align="left", indent=1, wrap=True)
_MOST_SIDEWAYS = 8
"""A larger board's slip is upright."""


def draw_slips(page: Worksheet, table: Table) -> None:
    below = [_OF_THE_BOARD[column.our_name] for column in table.columns if column.our_name in _OF_THE_BOARD]
    games = np.asarray(table.games)
    columns = [column for column in table.columns if column.our_name not in _OF_THE_BOARD]
    columns.append(TableColumn(Phrase("Signature"), blanks(len(games))))
    for position, column in enumerate(columns, 1):
        page.column_dimensions[column_letters(position)].width = _width(column)
    lines, largest = Lines(page), np.bincount(games).max(initial=1)
    # So many slips are of tables so small that several fit a page.
    to_a_page = math.ceil(len(table.game_titles) / MOST_BREAKS)
    for game, seats in enumerate(pd.Series(games).groupby(games).indices.values()):
        title, remark = table.game_titles[game]
        lines.add(
            [" · ".join(filter(None, (table.caption, remark)))], replace(TITLE, wrap=False, size=16), 28
        )
        lines.add([title], replace(TITLE, wrap=False, size=26), 42)
        lines.add((column.label for column in columns), replace(HEADER, size=12), 34)
        for seat in seats:
            lines.add((column.values[seat] for column in columns), _ENTRY, min(36, 640 / largest), _BOX)
        for label in below:
            lines.add([say(label), *[None] * (len(columns) - 1)], replace(_ENTRY, wrap=False, ruled=True), 36)
        if (game + 1) % to_a_page == 0:
            lines.end_page()
    set_up_paper(page, landscape=largest <= _MOST_SIDEWAYS, one_page_wide=True)
    page.page_margins.top = page.page_margins.bottom = 0.7


def _width(column: TableColumn) -> int:
    """A header wraps only between its words."""
    longest = max(map(text_width, column.label.split()), default=0)
    return max(_WIDTHS.get(column.our_name, 14), math.ceil(1.3 * longest))
