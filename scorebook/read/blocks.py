"""Splits a sheet into blocks. It knows no layout.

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
from scorebook.read.headers import (
    MOST_TITLE_LINES,
    count_ours,
    first_line,
    further_headers,
    header_of,
    is_header,
    starts_side_by_side,
)
from scorebook.read.survey import Survey, how_many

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
    stacks: list[Stack] = []
    running: list[Stack] = []
    blocks = sorted(block for piece in _pieces(sheet) for block in _cut_at_headers(sheet, piece))
    for area in blocks:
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
    # Beside a lone list, remarks in a column by themselves belong to its lines.
    if (
        len(stacks) == 1
        and sheet.name_headings[stacks[0].top].any()
        and sheet.headings[stacks[0].top].sum() > 1
    ):
        columns = stacks[0].columns
        if all(area.right - area.left == 1 for area in blocks if area.left >= columns.stop):
            stacks[0].columns = slice(columns.start, sheet.grid.width)
    return stacks


def _pieces(sheet: Survey, within: Area | None = None) -> list[Area]:
    """The areas that gaps set apart, but with a table whole if only empty columns run through it."""
    pieces = split_at_gaps(sheet.grid.has_value, within)
    if len({piece.left for piece in pieces}) == 1:
        return pieces
    joined: list[Area] = []
    last_on_row: dict[int, int] = {}
    """For the top rows of each, its position in `joined`."""
    for piece in sorted(pieces, key=lambda area: area.left):
        rows = range(piece.top, min(piece.bottom, piece.top + MOST_TITLE_LINES + 1))
        beside = [last_on_row[row] for row in rows if row in last_on_row]
        number = max(beside, key=lambda n: joined[n].right, default=len(joined))
        if beside and _are_one_table(sheet, joined[number], piece):
            joined[number] = joined[number].joined(piece)
        else:
            number = len(joined)
            joined.append(piece)
        last_on_row |= dict.fromkeys(rows, number)
    return joined


def _are_one_table(sheet: Survey, left: Area, right: Area) -> bool:
    """Whether two pieces share a header, as on the first three of these lines:

    Power  Player   |  Centres  Notes
    Power  Centres  |  Adjustment  Why
    Date   Ana      |  Bo  Cy
    Power  Centres  |  Power  Centres
    Date   Ana  Bo  |  Item  Cost
    """
    first_lines = {first_line(sheet, left), first_line(sheet, right)} - {None}
    row, columns = (
        min((line for line in first_lines if line is not None), default=left.top),
        left.joined(right).columns,
    )
    if (
        max(left.top, right.top) > row + 1
        or not sheet.filled[row, columns].any()
        or not is_header(sheet, row, columns)
    ):
        return False
    if not 0 < right.left - left.right <= _WIDEST_GAP:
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
    return all(ours) or (is_level and left.right - left.left == 1)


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
    if top is not None and (starts := starts_side_by_side(sheet, top, area.columns)):
        parts = [area._replace(left=a, right=b) for a, b in pairwise([area.left, *starts, area.right])]
    elif rows := further_headers(sheet, area):
        is_titled = [row - 1 > (top or area.top) and _is_title(sheet, row - 1, area.columns) for row in rows]
        starts = [row - 1 if has_title else row for row, has_title in zip(rows, is_titled, strict=True)]
        parts = [area._replace(top=a, bottom=b) for a, b in pairwise([area.top, *starts, area.bottom])]
    else:
        yield area
        return
    for part in parts:
        for piece in _pieces(sheet, part):
            yield from _cut_at_headers(sheet, piece)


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
    return area.left >= corner and bool(not gaps or sheet.filled[row + 1 : row + _LOOK_AHEAD, gaps].any())


def _is_a_line_of(stack: Stack, row: int) -> bool:
    """Whether what looks like a header is a line of the table that has no numbers yet."""
    sheet = stack.sheet
    cells = sheet.filled_columns(row, stack.columns)
    if sheet.powers_heading(stack.top, stack.columns) and sheet.headings[row, stack.columns].sum() == 1:
        return bool(sheet.headings[row : row + 4, stack.columns.start].sum() > 1)  # Player, over Centres.
    if count_ours(sheet, row, stack.columns):
        return False
    earlier = sheet.grid.codes[stack.headers[-1] + 1 : row, cells] == sheet.grid.codes[row, cells]
    return bool(3 * earlier.any(axis=0).sum() >= len(cells))
