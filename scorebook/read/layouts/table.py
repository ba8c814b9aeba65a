"""What every layout returns, and what several of them share."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

import numpy as np

from scorebook.cells.columns import ColumnPositions, Heading, own_values
from scorebook.core.addresses import column_letters
from scorebook.core.answers import IGNORE, Way
from scorebook.core.arrays import Bools, Ints
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.own_columns import OwnColumn
from scorebook.model.rows import Column, Key, Rows, stacked
from scorebook.model.settings import Settings
from scorebook.model.spec import is_year
from scorebook.read.blocks import Stack
from scorebook.read.survey import Survey, block_of


class LayoutKind(Enum):
    BY_PLAYER = auto()
    BY_BOARD = auto()
    POWERS_ACROSS = auto()
    PAIRS = auto()
    PLAYERS_ACROSS = auto()
    SCORE_PAD = auto()
    PLAYERS_DOWN = auto()

    @property
    def has_whole_games(self) -> bool:
        """Whether each line or each block is a game, even with no label."""
        return self in (LayoutKind.PAIRS, LayoutKind.PLAYERS_ACROSS, LayoutKind.SCORE_PAD)

    @property
    def goes_by_shape(self) -> bool:
        """Whether it needs none of our headers, so that any table of numbers may look like it."""
        return self in (LayoutKind.PLAYERS_ACROSS, LayoutKind.SCORE_PAD, LayoutKind.PLAYERS_DOWN)


@dataclass(frozen=True, eq=False)
class FoundTable:
    """A stack as a layout reads it: a row for each seat, with the cell that each of its fields comes from."""

    stack: Stack
    layout: LayoutKind
    rows: Rows
    lines: Ints
    """The row of the grid that each seat is on; where a game is a block, the block's first."""
    footers: Ints
    """The other rows of the grid that it accounts for, besides its headers."""
    label_columns: Mapping[str, int] = field(default_factory=dict)
    """Where Round and Board are, if they are columns of the grid."""
    value_columns: Sequence[int] = ()

    @property
    def sheet(self) -> Survey:
        return self.stack.sheet


def seats_under(
    header_at: int, fields: dict[str, Column], own: dict[OwnColumn, Column], source: Ints
) -> Rows:
    """Seats that all stand under one header. `source` has the address that stands for each."""
    table = np.full(len(source), header_at)
    return Rows(fields, own, source, table, table)


def heading_at(sheet: Survey, row: int, column: int, position: int) -> Heading:
    return Heading(
        position, sheet.text(row, column), sheet.fields[row, column], sheet.grid.address(row, column)
    )


def section_of(stack: Stack, lines: Ints, column: int) -> Ints:
    """For each line, the address of the header or the repeat that it is under."""
    return stack.sheet.grid.pick(
        np.array(stack.headers)[np.searchsorted(stack.headers, lines) - 1], column
    ).at


def own_columns(stack: Stack, columns: ColumnPositions, lines: Ints, log: Log) -> dict[OwnColumn, Column]:
    """The user's own columns on these lines, those without a header included."""
    grid, span, own = stack.sheet.grid, stack.columns, dict(columns.own)
    named = {*columns.fields.values(), *own.values()}
    for column in (np.flatnonzero(grid.has_value[lines, span].any(axis=0)) + span.start).tolist():
        if column not in named:
            own[OwnColumn.unheaded(int(grid.column_numbers[column]))] = column
    if grid.line_lengths is not None:
        length = int(grid.line_lengths[stack.top : lines.min(initial=stack.top + 1)].max())
        message = Phrase(
            "This line has more cells than the header, so its values may be in the wrong columns. "
            "Put quotation marks around any value that contains the separator, or give the last "
            "column a header."
        )
        for line in lines[grid.has_value[lines, length:].any(axis=1)].tolist():
            log.add("row-too-long", message, grid.address(line, length))
    return {name: own_values(grid, grid.pick(lines, column)) for name, column in own.items()}


def has_counts(fields: Iterable[str], settings: Settings) -> bool:
    """Whether a table of Diplomacy with these fields can be scored."""
    return any(
        key == "centres" or is_year(key) or (settings.has_recorded and key == "typed_score") for key in fields
    )


def once_for_the_game(cells: Column) -> Column:
    """A line of a block, with a value that is typed only once given to each seat."""
    return cells[np.full(len(cells.at), cells.filled.argmax())] if cells.filled.sum() == 1 else cells


def line_by_line(seats: Sequence[Mapping[Key, Column]], lines: int) -> dict[Key, Column]:
    """The columns of each seat of some lines, as one: the first line's seats, then the second's."""
    order = np.arange(len(seats) * lines).reshape(len(seats), -1).T.ravel()
    return {key: column[order] for key, column in stacked(seats, [lines] * len(seats)).items()}


def game_at(addresses: Ints) -> Column:
    return Column(addresses.astype(object), np.zeros(len(addresses), dtype=np.int64))


def ask_about_blank_headers(stack: Stack, lines: Ints, scores: Sequence[int], log: Log) -> None:
    """Asks about each column of numbers that has no header, unless it adds up the `scores`."""
    sheet, grid = stack.sheet, stack.sheet.grid
    sums = np.nansum(sheet.numbers[block_of(lines, scores)], axis=1)
    for column in range(stack.columns.start + 1, stack.columns.stop):
        numbers = sheet.numbers[lines, column]
        if not sheet.filled[stack.top, column] and (~np.isnan(numbers) & ~np.isclose(numbers, sums)).any():
            letters = column_letters(int(grid.column_numbers[column]))
            ways = [Way(Phrase("If not"), IGNORE, log.answers.here(f"{grid.name}!{letters}:{letters}"))]
            message = Phrase(
                "This column has no header, so it was not counted. If it is a player's, head it like the "
                "others."
            )
            log.add(
                "column-passed-over", message, grid.address(stack.top, column), severity="error", ways=ways
            )


def cells_of(sheet: Survey, tables: Iterable[FoundTable]) -> Bools:
    """The cells that some tables account for: the lines of their headers, their seats and their footers."""
    cells = np.zeros_like(sheet.grid.has_value)
    for table in tables:
        cells[
            np.concatenate([table.stack.headers, table.lines, table.footers]).astype(int), table.stack.columns
        ] = True
    return cells
