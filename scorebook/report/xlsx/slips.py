"""Draws the Slips table as forms: a page for each board, to fill in and sign."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd
from openpyxl.styles import Border, Side
from openpyxl.worksheet.worksheet import Worksheet

from scorebook.core.addresses import column_letters
from scorebook.core.arrays import blanks
from scorebook.report.tables.table import Table
from scorebook.report.xlsx.lines import Lines
from scorebook.report.xlsx.pages import MOST_BREAKS, set_up_paper
from scorebook.report.xlsx.styles import GREY, HEADER, TITLE, Style

_OF_THE_BOARD = {"Final year": "Final year", "Result": "Result (solo, concession, or who is in the draw)"}
_WIDTHS = {"Seat": 8, "Pick": 8, "Power": 16, "Player": 34, "Signature": 36}
_SIDE = Side(style="thin", color=GREY)
_BOX = Border(_SIDE, _SIDE, _SIDE, _SIDE)
_ENTRY = Style(size=14, align="left", indent=1, wrap=True)
_MOST_SIDEWAYS = 8
"""A larger board's slip is upright."""


def draw_slips(page: Worksheet, table: Table) -> None:
    below = [_OF_THE_BOARD[column.header] for column in table.columns if column.header in _OF_THE_BOARD]
    values = {column.header: column.values for column in table.columns if column.header not in _OF_THE_BOARD}
    games = np.asarray(table.games)
    values["Signature"] = blanks(len(games))
    for position, header in enumerate(values, 1):
        page.column_dimensions[column_letters(position)].width = _WIDTHS.get(header, 14)
    lines, largest = Lines(page), np.bincount(games).max(initial=1)
    # So many slips are of tables so small that several fit a page.
    to_a_page = math.ceil(len(table.game_titles) / MOST_BREAKS)
    for game, seats in enumerate(pd.Series(games).groupby(games).indices.values()):
        title, remark = table.game_titles[game]
        lines.add(
            [" · ".join(filter(None, (table.caption, remark)))], replace(TITLE, wrap=False, size=16), 28
        )
        lines.add([title], replace(TITLE, wrap=False, size=26), 42)
        lines.add(values, replace(HEADER, size=12), 34)
        for seat in seats:
            lines.add((column[seat] for column in values.values()), _ENTRY, min(36, 640 / largest), _BOX)
        for label in below:
            lines.add([f"{label}:", *[None] * (len(values) - 1)], replace(_ENTRY, wrap=False, ruled=True), 36)
        if (game + 1) % to_a_page == 0:
            lines.end_page()
    set_up_paper(page, landscape=largest <= _MOST_SIDEWAYS, one_page_wide=True)
    page.page_margins.top = page.page_margins.bottom = 0.7
