"""The sheets that are only for paper: Board call, to read out, and Slips, to fill in and sign."""

import math
from collections.abc import Iterable
from itertools import zip_longest

import numpy as np
import pandas as pd
from openpyxl.styles import Border, Side
from openpyxl.worksheet.pagebreak import Break
from openpyxl.worksheet.worksheet import Worksheet

from scorebook.core.addresses import column_letters
from scorebook.core.arrays import blanks
from scorebook.core.language import Phrase
from scorebook.core.wording import labelled, say
from scorebook.report.tables.table import Table, TableColumn
from scorebook.report.xlsx.pages import MOST_BREAKS, fix_scale, set_up_paper
from scorebook.report.xlsx.sheet import lines_needed, text_width
from scorebook.report.xlsx.stream import storable
from scorebook.report.xlsx.styles import CENTRED, GREY, HEADER, PLAIN, SUBTITLE, TEXT, TITLE, Style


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


_CALL_WIDTHS = (39, 10, 39, 7)
_BY = {
    "Board": Phrase("{event}: by board"),
    "Game": Phrase("{event}: by game"),
    "Table": Phrase("{event}: by table"),
}
_TURNS = {"Pick": Phrase("Pick {number}"), "Seat": Phrase("Seat {number}")}
_PAGE = 690
"""The points of height that A4 and Letter both have inside the margins."""
_LOWEST_ROW, _HIGHEST_ROW = 10.5, 30
_NOTE = SUBTITLE._replace(size=10, colour=GREY)


def draw_board_call(page: Worksheet, table: Table) -> None:
    lines, width = Lines(page), max(len(table.columns), 3)
    for position, size in enumerate(_CALL_WIDTHS[:width], 1):
        page.column_dimensions[column_letters(position)].width = size
    _by_name(lines, table, width)
    _by_board(lines, table, width)
    page.print_area = f"A1:{column_letters(width)}{lines.row}"
    lines.add([], PLAIN, 15)
    for text in table.details:
        lines.add([text], PLAIN, 15)
    page.freeze_panes = "A5"
    set_up_paper(page, landscape=False, one_page_wide=False)
    fix_scale(page, width)
    page.page_margins.top, page.page_margins.bottom, page.page_margins.footer = 0.5, 0.7, 0.3


def _height_across(text: str, style: Style) -> float:
    return 1.3 * style.size * lines_needed(text, sum(_CALL_WIDTHS[:3]) * PLAIN.size / style.size) + 2


def _across(lines: Lines, text: str, style: Style, width: int) -> float:
    """Returns its height."""
    lines.add([text], style, height := _height_across(text, style) if text else 4)
    lines.page.merge_cells(start_row=lines.row, end_row=lines.row, start_column=1, end_column=width)
    return height


def _size(height: float, texts: list[str]) -> int:
    """The largest type in which the texts fit a row, and as far as can be read, a wide column."""
    widest = max(map(text_width, texts), default=1) * 1.1 + 2
    return int(min(height / 1.2, 22, max(PLAIN.size * _CALL_WIDTHS[0] / widest, 8)))


def _by_name(lines: Lines, table: Table, width: int) -> None:
    assert table.title
    title, status, remarks, _ = table.title
    heads = ((title, TITLE), (status, SUBTITLE._replace(size=16, bold=True)), (remarks, SUBTITLE))
    room = _PAGE - sum(_across(lines, text, style, width) for text, style in heads) - 20
    lines.add((column.label for column in table.columns), HEADER._replace(size=12), 20)
    names = table.columns[0].values.tolist()
    pages = max(math.ceil(len(names) * _LOWEST_ROW / room), 1)
    to_a_page = max(math.ceil(len(names) / pages), 1)
    height = min(room / to_a_page, _HIGHEST_ROW)
    size = _size(height, names)
    styles = [style._replace(size=size, ruled=True) for style in (TEXT._replace(bold=True), CENTRED) * 2]
    styles[2] = styles[2]._replace(bold=False, align="center", indent=0)
    for row in range(len(names)):
        lines.add([], PLAIN, height)
        for position, column in enumerate(table.columns):
            lines.put(position + 1, column.values[row], styles[position])
        if (row + 1) % to_a_page == 0 or row + 1 == len(names):
            lines.end_page()


def _by_board(lines: Lines, table: Table, width: int) -> None:
    assert table.title
    boards = [[title, *seats] for (title, _), seats in zip(table.game_titles, _seats(table), strict=True)]
    pairs = [list(zip_longest(*boards[n : n + 2])) for n in range(0, len(boards), 2)]
    lines.add([], PLAIN, 4)
    heading = say(_BY[table.columns[1].header], event=table.title.title)
    room = _PAGE - 4 - _across(lines, heading, TITLE, width)
    room -= sum(_height_across(text, _NOTE) for text in table.footnotes)
    height = min(max(room / max(sum(len(pair) + 0.5 for pair in pairs), 1), _LOWEST_ROW), _HIGHEST_ROW)
    size, used = _size(height, [text for board in boards for text in board]), 0.0
    for pair in pairs:
        if used and used + (len(pair) + 0.5) * height > room + 1:
            lines.end_page()
            used = 0
        used += (len(pair) + 0.5) * height
        for position, texts in enumerate(pair):
            style = (
                TEXT._replace(ruled=True) if position else HEADER._replace(wrap=False, align="left", indent=1)
            )
            lines.add([], PLAIN, height)
            for column, text in zip((1, 3), texts, strict=False):
                if text:
                    lines.put(column, text, style._replace(size=size))
        lines.add([], PLAIN, height / 2)
    for text in table.footnotes:
        _across(lines, text, _NOTE, width)


def _seats(table: Table) -> list[list[str]]:
    """For each board, a text for each seat, in the order of choosing, of sitting or of the powers."""
    columns = {name: column.values.tolist() for name, column in table.ours.items()}
    boards: list[list[tuple[float, int, str]]] = [[] for _ in table.game_titles]
    order = np.asarray(table.seat_order).tolist()
    for row, (game, name) in enumerate(zip(np.asarray(table.games).tolist(), columns["Player"], strict=True)):
        power = columns["Power"][row] if "Power" in columns else None
        turns = [(columns[word][row], word) for word in _TURNS if word in columns]
        turn, word = next((pair for pair in turns if not math.isnan(pair[0])), (0, ""))
        label = power or (say(_TURNS[word], number=turn) if word else "")
        text = labelled(label, name) if label else name
        boards[game].append((turn, order[row], text))
    return [[text for *_, text in sorted(seats)] for seats in boards]


_OF_THE_BOARD = {
    "Final year": Phrase("Final year:"),
    "Result": Phrase("Result (solo, concession, or who is in the draw):"),
}
_SLIP_WIDTHS = {"Seat": 8, "Pick": 8, "Power": 18, "Player": 34, "Signature": 36}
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
            [" · ".join(filter(None, (table.caption, remark)))], TITLE._replace(wrap=False, size=16), 28
        )
        lines.add([title], TITLE._replace(wrap=False, size=26), 42)
        lines.add((column.label for column in columns), HEADER._replace(size=12), 34)
        for seat in seats:
            lines.add((column.values[seat] for column in columns), _ENTRY, min(36, 640 / largest), _BOX)
        for label in below:
            lines.add([say(label), *[None] * (len(columns) - 1)], _ENTRY._replace(wrap=False, ruled=True), 36)
        if (game + 1) % to_a_page == 0:
            lines.end_page()
    set_up_paper(page, landscape=largest <= _MOST_SIDEWAYS, one_page_wide=False)
    fix_scale(page, len(columns))
    page.page_margins.top = page.page_margins.bottom = 0.7


def _width(column: TableColumn) -> int:
    """A header wraps only between its words."""
    longest = max(map(text_width, column.label.split()), default=0)
    return max(_SLIP_WIDTHS.get(column.our_name, 14), math.ceil(1.3 * longest))
