"""What the layouts that have a row for each game share: its labels, and its own columns."""

from collections.abc import Sequence

import numpy as np

from scorebook.cells.columns import own_values
from scorebook.core.arrays import Bools, Ints
from scorebook.core.own_columns import OwnColumn
from scorebook.model.rows import GAME_AT, Rows
from scorebook.read.blocks import Stack
from scorebook.read.layouts.by_player import titles_beside_tables
from scorebook.read.layouts.table import FoundTable, LayoutKind, game_at, section_of
from scorebook.read.occasions import GAME_TITLE

_NUMBERING = ("#", "no", "no.", "nr", "nr.", "n°", "", "hand", "deal", "hanchan", "match", "session")


def label_columns(stack: Stack, columns: Sequence[int]) -> dict[str, int]:
    """Those of the columns that label the round and the game. A date or a row's number may stand for the
    game."""
    sheet, top = stack.sheet, stack.top
    columns = [column for column in columns if column not in titles_beside_tables(stack)]
    meanings = {column: sheet.meaning(top, column) for column in reversed(columns)}
    labels = {key: column for column, key in meanings.items() if key in ("round", "board")}
    stand_ins = [column for column in columns if meanings[column] in ("pod", "date")]
    stand_ins += [
        c for c in columns[:1] if sheet.text(top, c).lower() in _NUMBERING or counts_lines(stack, c)
    ]
    stand_ins = [column for column in stand_ins if column not in labels.values()]
    return {"board": stand_ins[0]} | labels if stand_ins else labels


def counts_lines(stack: Stack, column: int) -> bool:
    numbers = stack.sheet.numbers[stack.top + 1 : stack.stop, column][:2]
    return len(numbers) == 2 and numbers[1] == numbers[0] + 1


def table_of_games(
    stack: Stack,
    layout: LayoutKind,
    lines: Ints,
    footers: Ints,
    seats: Rows,
    is_seat: Bools,
    others: Sequence[int],
) -> FoundTable:
    """The table that a row per game makes.

    `seats` has a row for each of `is_seat`, by line and seat. `others` are the columns of the whole game.
    """
    sheet, grid, labels = stack.sheet, stack.sheet.grid, label_columns(stack, others)
    each_line = lines[np.nonzero(is_seat)[0]]
    rows = seats.take(is_seat.ravel())
    rows.section = section_of(stack, each_line, stack.headed[0])
    rows.fields |= {key: grid.pick(each_line, column) for key, column in labels.items()}
    rows.fields[GAME_AT] = game_at(grid.pick(each_line, stack.columns.start).at)
    for column in others:
        if (header := sheet.text(stack.top, column)) and sheet.fields[stack.top, column] not in labels:
            rows.own.setdefault(OwnColumn.headed(header), own_values(grid, grid.pick(each_line, column)))
    for column in titles_beside_tables(stack):
        rows.own[GAME_TITLE] = grid.pick(each_line, column)
    values = [column for column in stack.headed if column not in others]
    return FoundTable(stack, layout, rows, each_line, footers, labels, values)
