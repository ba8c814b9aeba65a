"""Finds the headers on a sheet, for every layout."""

from itertools import pairwise

import numpy as np

from scorebook.core.labels import read_caption
from scorebook.core.spelling import fold
from scorebook.files.areas import Area
from scorebook.model.fields import NAMES
from scorebook.read.survey import Survey, how_many

MOST_TITLE_LINES = 3


def header_of(sheet: Survey, area: Area) -> int | None:
    """The row of a block's header, if it has one."""
    row = first_line(sheet, area)
    return row if row is not None and is_header(sheet, row, area.columns) else None


def first_line(sheet: Survey, area: Area) -> int | None:
    """The first row that has several cells, or a header's word alone. Those above it are titles."""
    top = slice(area.top, min(area.bottom, area.top + MOST_TITLE_LINES + 1)), area.columns
    is_line = sheet.grid.has_value[top].sum(axis=1) > 1 + 2 * sheet.numbered_labels[top].sum(axis=1)
    if area.right - area.left == 1:
        is_line = sheet.headings[top].any(axis=1)
    return area.top + int(is_line.argmax()) if is_line.any() else None


def is_header(sheet: Survey, row: int, columns: slice) -> bool:
    """Whether a line heads its columns, as the first four of these do:

    Item    Cost
    Player  1        2        Total
    Power   1901     1902
    Name    Austria  England  France …
    Ana     Italy
    1 May   x        x
    """
    filled, line = sheet.filled_columns(row, columns), (row, columns)
    powers, has_our_word = how_many(sheet.powers[line]), sheet.headings[line].any()
    has_years = has_our_word or (sheet.first_years[line].any() and not powers)
    if (sheet.is_number[line] & ~(sheet.years[line] & has_years)).any():
        has_several_words = (sheet.headings[line] & ~sheet.numbered_labels[line]).sum() > 2
        return bool(
            has_several_words
            or sheet.fields[row, filled[0]] in (*NAMES, "power")
            or sheet.totals[row, filled[-1]]
        )
    if has_our_word or sheet.powers_heading(row, columns):
        return True
    if all(read_caption(sheet.grid.value(row, column)) for column in filled):
        return False
    is_one_mark = len(filled) > 2 and len({sheet.text(row, column) for column in filled[1:]}) == 1
    return powers != 1 and not is_one_mark


def starts_side_by_side(sheet: Survey, row: int, columns: slice) -> list[int]:
    """The columns at which another table begins on a header's row, as at the bar in each of these:

    Power  Player  Centres | Power  Player  Centres
    Round  Player  Score | Name  Points
    """
    first, *others = sheet.filled_columns(row, columns)
    fields, results = sheet.fields[row], {*sheet.spec.results, "typed_score"}
    if not sheet.headings[row, first] or {*NAMES, "power"}.isdisjoint(fields[columns]):
        return []
    starts = [column for column in others if fields[column] == fields[first]]
    players = [column for column in (first, *others) if fields[column] == "player"]
    if not starts and len(players) == 2 and players[1] + 1 < columns.stop:
        one, other = ([fold(sheet.text(row, c)) for c in (column, column + 1)] for column in players)
        is_two_lists = all(
            results & set(fields[part])
            for part in (slice(first, players[1]), slice(players[1], columns.stop))
        )
        return players[1:] if is_two_lists and one != other else []
    has_several = (sheet.headings[row, a:b].sum() > 1 for a, b in pairwise([first, *starts, columns.stop]))
    return starts if all(has_several) else []


def further_headers(sheet: Survey, area: Area) -> list[int]:
    """The rows of a piece, below its first line, at which another header begins."""
    first, columns = first_line(sheet, area), area.columns
    if first is None:
        return []
    rest = slice(first + 1, area.bottom), columns
    has_figures = (sheet.is_number[rest] & ~sheet.years[rest]).any(axis=1)
    is_wordy = ~has_figures & (sheet.grid.has_value[rest].sum(axis=1) > 1)
    has_header = is_header(sheet, first, columns)
    if has_header and sheet.powers_heading(first, columns):
        is_wordy[:1] = False  # The powers may have a second row of headers.
        begins = _begins_under_powers
    elif has_header and sheet.headings[first, columns].sum() > 1:
        is_wordy &= sheet.headings[rest].any(axis=1) | ((sheet.powers[rest] >= 0).sum(axis=1) > sheet.half)
        begins = _begins_in_a_list
    else:
        begins = _begins_under_names
    rows = (row for row in (np.flatnonzero(is_wordy) + first + 1).tolist() if is_header(sheet, row, columns))
    lines = area._replace(top=first)
    return [
        row
        for row in rows
        if (_has_powers_alone if sheet.powers_heading(row, columns) else begins)(sheet, lines, row)
    ]


def _has_powers_alone(sheet: Survey, lines: Area, row: int) -> bool:
    """Whether the lines next to a row of powers have none. On line after line, they are values."""
    near = [other for other in (row - 1, row + 1) if lines.top <= other < lines.bottom]
    return not ((sheet.powers[near, lines.columns] >= 0).sum(axis=1) > sheet.half).any()


def _begins_under_powers(sheet: Survey, lines: Area, row: int) -> bool:
    """Whether a line has several of our headers. With one, it is a line of the block."""
    return bool(sheet.headings[row, lines.columns].sum() > 1)


def _begins_in_a_list(sheet: Survey, lines: Area, row: int) -> bool:
    """Whether a line has several of our headers, or is such as "Name, Paid" right under some results."""
    follows_numbers = sheet.is_number[row - 2 : row, lines.columns].any()
    return count_ours(sheet, row, lines.columns) > 1 or bool(
        follows_numbers and sheet.name_headings[row, lines.columns].any()
    )


def _begins_under_names(sheet: Survey, lines: Area, row: int) -> bool:
    """Whether a line has several of our headers, is wider than a title over it, or starts another score
    pad."""
    line, before = (row, lines.columns), (slice(lines.top, row), lines.columns)
    width = sheet.filled[line].sum()
    is_under_a_title = row <= lines.top + 2 and width > sheet.filled[before].sum(axis=1).max()
    is_the_first_again = (sheet.grid.codes[line] == sheet.grid.codes[lines.top, lines.columns])[1:].all()
    starts_a_game = sheet.totals[row - 1, lines.left] or read_caption(sheet.grid.value(row, lines.left))
    starts_a_pad = (
        starts_a_game and not sheet.on and width > 2 and sheet.meaning(row, lines.left) in (None, *NAMES)
    )
    return bool(
        count_ours(sheet, row, lines.columns) > 1 or is_under_a_title or is_the_first_again or starts_a_pad
    )


def count_ours(sheet: Survey, row: int, columns: slice) -> int:
    """How many cells of a line have a header's word. A power, or a word such as Won, may as well be a
    value."""
    if sheet.on:
        return int(sheet.headings[row, columns].sum())
    return sum(
        sheet.meaning(row, column) not in (None, "winner") for column in sheet.filled_columns(row, columns)
    )
