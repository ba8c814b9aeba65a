"""Splits a sheet into blocks, and finds their headers. It knows no layout.

Empty rows and columns set blocks apart, and so does a header. Blocks that have the same header in the same
columns, or that go on under it with none, make one stack.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from scorebook.core.arrays import Ints
from scorebook.core.labels import read_caption
from scorebook.core.spelling import fold
from scorebook.files.areas import Area, split_at_gaps
from scorebook.model.fields import NAMES
from scorebook.model.spec import is_year
from scorebook.read.survey import Survey, how_many

_MOST_TITLE_LINES = 3
_WIDEST_GAP = 3
_LOOK_AHEAD = 9


@dataclass
class Stack:
    """A header, and all that stands under it in its columns until another begins."""

    sheet: Survey
    columns: slice
    headers: list[int]
    """The rows of the header and of its repeats."""
    stop: int

    @property
    def top(self) -> int:
        return self.headers[0]

    @property
    def headed(self) -> list[int]:
        """The columns that have a header."""
        return self.sheet.filled_columns(self.top, self.columns)

    @property
    def lines(self) -> Ints:
        """The other rows that hold anything."""
        rows = np.flatnonzero(self.sheet.grid.has_value[self.top : self.stop, self.columns].any(axis=1))
        return np.setdiff1d(rows + self.top, self.headers, assume_unique=True)

    def sections(self) -> Iterator["Stack"]:
        """A stack for the header and for each of its repeats."""
        for top, stop in pairwise([*self.headers, self.stop]):
            yield Stack(self.sheet, self.columns, [top], stop)


def stacks_of(sheet: Survey) -> list[Stack]:
    """Each header of the sheet, with the rows that it may speak for."""
    pieces = _joined_across_gaps(sheet, split_at_gaps(sheet.grid.has_value))
    stacks: list[Stack] = []
    running: list[Stack] = []
    for area in sorted(block for piece in pieces for block in _cut_at_headers(sheet, piece)):
        above = [s for s in running if s.columns.start < area.right and area.left < s.columns.stop]
        header = header_of(sheet, area)
        if header is not None and len(above) == 1 and _repeats(above[0], header, area):
            above[0].headers.append(header)
            continue
        if header is not None and any(_is_a_line_of(stack, header) for stack in above):
            continue
        if header is not None or _is_titled_list(sheet, area):
            for stack in above:
                stack.stop = area.top
            running = [stack for stack in running if stack.stop > area.top]
        if header is not None:
            stacks.append(Stack(sheet, area.columns, [header], sheet.grid.height))
            running.append(stacks[-1])
    return stacks


def header_of(sheet: Survey, area: Area) -> int | None:
    """The row of a block's header, if it has one."""
    row = _first_line(sheet, area)
    return row if row is not None and _is_header(sheet, row, area.columns) else None


def _first_line(sheet: Survey, area: Area) -> int | None:
    """The first row that has several cells, or a header's word alone. Those above it are titles."""
    top = slice(area.top, min(area.bottom, area.top + _MOST_TITLE_LINES + 1)), area.columns
    is_line = sheet.grid.has_value[top].sum(axis=1) > 1 + 2 * sheet.numbered_labels[top].sum(axis=1)
    if area.right - area.left == 1:
        is_line = sheet.headings[top].any(axis=1)
    return area.top + int(is_line.argmax()) if is_line.any() else None


def _is_header(sheet: Survey, row: int, columns: slice) -> bool:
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
    is_one_mark = len(filled) > 2 and len({sheet.text(row, column) for column in filled[1:]}) == 1
    return powers != 1 and not is_one_mark


def _joined_across_gaps(sheet: Survey, pieces: list[Area]) -> list[Area]:
    """The pieces, with those that only empty columns part from the rest of their table made one."""
    owners = np.full(sheet.grid.codes.shape, -1, dtype=np.int32)
    for number, piece in enumerate(pieces):
        owners[piece.cells] = number
    waiting, joined = dict(sorted(enumerate(pieces), key=lambda item: item[1].left)), []
    for number in list(waiting):
        if (area := waiting.pop(number, None)) is None:
            continue
        while True:
            top = _first_line(sheet, area) or area.top
            beside = owners[top : top + 2, area.right : area.right + _WIDEST_GAP + 1].T
            other = next((n for n in beside.ravel().tolist() if n >= 0), -1)
            if other not in waiting or not _are_one_table(sheet, area, waiting[other]):
                break
            area = area.joined(waiting.pop(other))
        joined.append(area)
    return joined


def _are_one_table(sheet: Survey, left: Area, right: Area) -> bool:
    """Whether two pieces share a header, as on the first three of these lines:

    Power  Player   |  Centres  Notes
    Power  Centres  |  Adjustment  Why
    Date   Ana      |  Bo  Cy
    Power  Centres  |  Power  Centres
    Date   Ana  Bo  |  Item  Cost
    """
    first_lines = {_first_line(sheet, left), _first_line(sheet, right)} - {None}
    row, columns = (
        min((line for line in first_lines if line is not None), default=left.top),
        left.joined(right).columns,
    )
    if (
        max(left.top, right.top) > row + 1
        or not sheet.filled[row, columns].any()
        or not _is_header(sheet, row, columns)
    ):
        return False
    ours, theirs = (
        [sheet.meaning(row, c) for c in sheet.filled_columns(row, a.columns)] for a in (left, right)
    )
    if sheet.powers_heading(row, columns):
        return _share_the_powers(sheet, row, left, right)
    if len(first_lines) > 1 or not (set(ours) - {None}).isdisjoint(theirs):
        return False
    is_level = right.bottom in (left.bottom, row + 1)
    has_players = not {*NAMES, "power"}.isdisjoint(ours)
    if not any(theirs):  # The user's own columns, or further players.
        body = slice(row + 1, right.bottom), right.columns
        is_a_board = how_many(sheet.powers[body]) > 2 and sheet.is_number[body].any()
        has_words = (sheet.grid.has_value[body] & ~sheet.numeric[body]).all(axis=0).any()
        is_beside_a_list = has_players and sum(map(bool, ours)) > 1
        return is_level and (not is_a_board if is_beside_a_list else bool(theirs) and not has_words)
    if {*NAMES, "power", "round", "board"}.isdisjoint(theirs):
        return theirs[0] is not None or is_level
    has_results = any(key in (*sheet.spec.results, "typed_score") or is_year(key) for key in ours)
    if has_players and has_results:  # It is a table already.
        return is_level and all(theirs)
    return all(ours) or (is_level and (any(ours) or left.right - left.left == 1))


def _share_the_powers(sheet: Survey, row: int, left: Area, right: Area) -> bool:
    """Whether each piece has some of the powers, or only labels and other facts of a whole board."""
    powers = []
    for area in (left, right):
        top = row if sheet.filled[row, area.columns].any() else min(row + 1, area.bottom - 1)
        keys = [sheet.meaning(top, column) for column in sheet.filled_columns(top, area.columns)]
        powers.append({key for key in keys if key and key.startswith("power ")})
        is_of_a_board = all(keys) and {*NAMES, "power"}.isdisjoint(keys)
        if not (powers[-1] or is_of_a_board or area.right - area.left == 1):
            return False
    return powers[0].isdisjoint(powers[1])


def _cut_at_headers(sheet: Survey, area: Area) -> Iterator[Area]:
    """The blocks of a piece in which one table follows another with no gap."""
    top = header_of(sheet, area)
    if top is not None and (starts := _starts_side_by_side(sheet, top, area.columns)):
        parts = [area._replace(left=a, right=b) for a, b in pairwise([area.left, *starts, area.right])]
    elif rows := list(_further_headers(sheet, area, top)):
        is_titled = [row - 1 > (top or area.top) and _is_title(sheet, row - 1, area.columns) for row in rows]
        starts = [row - 1 if has_title else row for row, has_title in zip(rows, is_titled, strict=True)]
        parts = [area._replace(top=a, bottom=b) for a, b in pairwise([area.top, *starts, area.bottom])]
    else:
        yield area
        return
    for part in parts:
        pieces = split_at_gaps(sheet.grid.has_value, part)
        for piece in _joined_in_a_row(sheet, pieces):
            yield from _cut_at_headers(sheet, piece)


def _joined_in_a_row(sheet: Survey, pieces: list[Area]) -> list[Area]:
    joined: list[Area] = []
    for piece in sorted(pieces, key=lambda area: area.left):
        if joined and _are_one_table(sheet, joined[-1], piece):
            joined[-1] = joined[-1].joined(piece)
        else:
            joined.append(piece)
    return joined


def _starts_side_by_side(sheet: Survey, row: int, columns: slice) -> list[int]:
    """The columns at which a header starts again: Power, Player, Centres, Power, Player, Centres."""
    first, *others = sheet.filled_columns(row, columns)
    if not sheet.headings[row, first] or not {*NAMES, "power"} & set(sheet.fields[row, columns]):
        return []
    starts = [column for column in others if sheet.fields[row, column] == sheet.fields[row, first]]
    has_several = (sheet.headings[row, a:b].sum() > 1 for a, b in pairwise([first, *starts, columns.stop]))
    return starts if all(has_several) else []


def _further_headers(sheet: Survey, area: Area, top: int | None) -> Iterator[int]:
    """The rows of a piece, below its first line, at which another header begins."""
    first, columns = _first_line(sheet, area), area.columns
    if first is None:
        return
    rest = slice(first + 1, area.bottom), columns
    has_figures = (sheet.is_number[rest] & ~sheet.years[rest]).any(axis=1)
    is_wordy = ~has_figures & (sheet.grid.has_value[rest].sum(axis=1) > 1)
    has_powers = top is not None and bool(sheet.powers_heading(top, columns))
    is_list = top is not None and sheet.headings[top, columns].sum() > 1 and not has_powers
    if is_list:  # Few of its lines need a closer look.
        is_wordy &= sheet.headings[rest].any(axis=1) | ((sheet.powers[rest] >= 0).sum(axis=1) > sheet.half)
    for row in (np.flatnonzero(is_wordy) + first + 1).tolist():
        if (has_powers and row == first + 1) or not _is_header(sheet, row, columns):
            continue
        line, before = (row, columns), (slice(first, row), columns)
        ours = sum(_is_ours(sheet, row, column) for column in sheet.filled_columns(row, columns))
        if sheet.powers_heading(row, columns):  # On line after line, the powers are values.
            near = (other for other in (row - 1, row + 1) if first <= other < area.bottom)
            is_new = not any((sheet.powers[other, columns] >= 0).sum() > sheet.half for other in near)
        elif is_list:
            is_new = ours > 1 or (
                sheet.name_headings[line].any() and sheet.is_number[row - 2 : row, columns].any()
            )
        elif has_powers:
            is_new = sheet.headings[line].sum() > 1
        else:
            corner = sheet.grid.value(row, area.left)
            is_under_a_title = (
                row <= first + 2 and sheet.filled[line].sum() > sheet.filled[before].sum(axis=1).max()
            )
            starts_a_pad = (sheet.totals[row - 1, area.left] or read_caption(corner)) and sheet.on is None
            is_again = (
                top is not None and (sheet.grid.codes[line] == sheet.grid.codes[top, columns])[1:].all()
            )
            is_of_names = sheet.meaning(row, area.left) in (None, *NAMES) and sheet.filled[line].sum() > 2
            is_new = ours > 1 or is_under_a_title or is_again or bool(starts_a_pad and is_of_names)
        if is_new:
            yield row


def _is_ours(sheet: Survey, row: int, column: int) -> bool:
    """Whether a cell has a header's word. A power, or a word such as Won, may as well be a value."""
    return bool(
        sheet.headings[row, column]
        or (sheet.on is None and sheet.meaning(row, column) not in (None, "winner"))
    )


def _is_title(sheet: Survey, row: int, columns: slice) -> bool:
    cells = sheet.grid.has_value[row, columns].sum() - 2 * sheet.numbered_labels[row, columns].sum()
    return bool(cells == 0 or (cells == 1 and not sheet.is_number[row, columns].any()))


def _is_titled_list(sheet: Survey, area: Area) -> bool:
    """Whether it is like "Fees" over names and amounts, with no header."""
    title, *others = sheet.filled_columns(area.top, area.columns)
    value, codes = sheet.grid.value(area.top, title), sheet.grid.codes[:, title]
    return bool(
        not others
        and isinstance(value, str)
        and not read_caption(value)
        and sheet.grid.has_value[area.cells].sum(axis=1).max() == 2
        and (sheet.powers[area.cells] < 0).all()
        and (codes == codes[area.top]).sum() == 1
    )


def _repeats(stack: Stack, row: int, area: Area) -> bool:
    """Whether a header says again what the stack's does. One with gaps must have the table go on under
    them."""
    sheet, corner = stack.sheet, stack.columns.start
    cells = [c for c in sheet.filled_columns(row, area.columns) if c != corner or sheet.headings[row, c]]

    def word(row: int, column: int) -> str:
        return fold(sheet.text(row, column))

    # The powers may have a second row of headers under them.
    tops = [stack.top, stack.top + 1] if sheet.powers_heading(stack.top, stack.columns) else [stack.top]
    if not all(c < stack.columns.stop and any(word(row, c) == word(top, c) for top in tops) for c in cells):
        return False
    gaps = [column for column in stack.headed if column != corner and not sheet.filled[row, column]]
    return area.left >= corner and (not gaps or sheet.filled[row + 1 : row + _LOOK_AHEAD, gaps].any())


def _is_a_line_of(stack: Stack, row: int) -> bool:
    """Whether what looks like a header is a caption, or a line of the table that has no numbers yet."""
    sheet = stack.sheet
    cells = sheet.filled_columns(row, stack.columns)
    if all(read_caption(sheet.grid.value(row, column)) for column in cells):
        return bool(cells)
    if sheet.powers_heading(stack.top, stack.columns) and sheet.headings[row, stack.columns].sum() == 1:
        return bool(sheet.headings[row : row + 4, stack.columns.start].sum() > 1)  # Player, over Centres.
    if any(_is_ours(sheet, row, column) for column in cells):
        return False
    earlier = sheet.grid.codes[stack.headers[-1] + 1 : row, cells] == sheet.grid.codes[row, cells]
    return bool(3 * earlier.any(axis=0).sum() >= len(cells))
