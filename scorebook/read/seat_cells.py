"""Joins what two tables say of the same seats, by round, board and seat."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from scorebook.core.arrays import map_rows
from scorebook.core.labels import board_label, label_key, round_label
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.own_columns import OwnColumn
from scorebook.core.parsing import as_text, attempt, shown
from scorebook.core.spelling import fold, name_key
from scorebook.model.fields import SEAT
from scorebook.model.maps import Map
from scorebook.model.rows import Column, Rows, absent, in_reading_order
from scorebook.read.guess import Plan
from scorebook.read.powers import powers_of
from scorebook.read.survey import lenient_number
from scorebook.read.turns import parse_turn

_SAY_WHICH_SEAT = ("round", "board", "power")


class TypedCell(NamedTuple):
    value: object
    at: int


ColumnKey = str | OwnColumn
SeatCells = dict[ColumnKey, TypedCell]
"""One seat's filled cells, by the key of a field or of one of the user's own columns."""
GameKey = tuple[str | None, str | None]
SEAT_NUMBER = OwnColumn(SEAT.header)
_SEAT_WORDS = set(map(fold, SEAT.spellings))


def game_key(round_: object, board: object) -> GameKey:
    return (
        None if round_ is None else label_key(round_label(round_)),
        None if board is None else label_key(board_label(board)),
    )


def games_in(rows: Rows) -> dict[GameKey, list[int]]:
    """The rows of each game that has a board's label."""
    games = defaultdict(list)
    for row, key in enumerate(map_rows(game_key, *(rows[key].values for key in ("round", "board"))).tolist()):
        if rows["board"].filled[row]:
            games[key].append(row)
    return dict(games)


def cells_of_seat(rows: Rows, row: int) -> SeatCells:
    columns: list[tuple[ColumnKey, Column]] = [*rows.fields.items(), *rows.own.items()]
    return {
        key: TypedCell(column.values[row], int(column.at[row]))
        for key, column in columns
        if column.filled[row]
    }


def pair_seats(ours: Sequence[SeatCells], theirs: Sequence[SeatCells], on: Map | None) -> dict[int, int]:
    """For each of one table's seats of a game, its position among the other's: by its power, or else by its
    player, or else by its number. Seats with no number are counted as they come."""

    def marks(seat: SeatCells, position: int | None) -> tuple[object, object, object]:
        power = powers_of(on).in_power_column(seat["power"].value) if on and "power" in seat else -1
        numbers = (
            cell.value for key, cell in seat.items() if isinstance(key, OwnColumn) and key.word in _SEAT_WORDS
        )
        number = attempt(parse_turn, next(numbers, position))[0] if on is None else None
        return (
            None if power < 0 else power,
            name_key(as_text(seat["player"].value)) if "player" in seat else None,
            number,
        )

    own, other = [marks(seat, n) for n, seat in enumerate(ours, 1)], [marks(seat, None) for seat in theirs]
    pairs: dict[int, int] = {}
    for kind in range(3):
        free = {
            mark[kind]: n for n, mark in enumerate(own) if mark[kind] is not None and n not in pairs.values()
        }
        for position, mark in enumerate(other):
            if position not in pairs and mark[kind] in free:
                pairs[position] = free.pop(mark[kind])
    return pairs


def differs(one: TypedCell, other: TypedCell) -> bool:
    gap = abs(lenient_number(one.value) - lenient_number(other.value))
    return fold(as_text(one.value)) != fold(as_text(other.value)) if np.isnan(gap) else gap > 0


def with_blanks_filled(rows: Rows, seats: Mapping[int, SeatCells]) -> Rows:
    """The rows with those cells, by row, wherever they have none."""
    rows = replace(rows, fields=dict(rows.fields), own=dict(rows.own))
    for key in dict.fromkeys(key for cells in seats.values() for key in cells):
        columns: dict[Any, Column] = rows.fields if isinstance(key, str) else rows.own
        column = columns.get(key) or absent(len(rows))
        values, at = column.values.copy(), np.array(column.at)
        for row, cells in seats.items():
            if key in cells and not column.filled[row]:
                values[row], at[row] = cells[key]
        columns[key] = Column(values, at)
    return rows


def joined(main: Plan, other: Plan, on: Map | None) -> Plan:
    """A seat that is in both is one seat. The main workbook's cells outrank the other's."""
    main.problems.take_in(other.problems)
    rows = main.rows or other.rows
    if main.rows and other.rows:
        rows = _joined_rows(main.rows, other.rows, on, main.problems)
    return Plan(
        main.blocks + other.blocks,
        other.tables + main.tables,
        rows,
        main.problems,
        True,
        main.texts + other.texts,
    )


def _joined_rows(main: Rows, other: Rows, on: Map | None, log: Log) -> Rows:
    ours, is_new, filled = games_in(main), np.ones(len(other), dtype=bool), {}
    message = Phrase(
        "This seat is also in the main workbook, where {cell} has {value}. That was used. Clear one of the "
        "two."
    )
    for game, rows in games_in(other).items():
        if game not in ours:
            continue
        own, theirs = (
            [cells_of_seat(main, row) for row in ours[game]],
            [cells_of_seat(other, row) for row in rows],
        )
        conflicts = []
        for position, same in pair_seats(own, theirs, on).items():
            is_new[rows[position]], filled[ours[game][same]] = False, theirs[position]
            shared = (key for key in theirs[position] if key in own[same] and key not in _SAY_WHICH_SEAT)
            conflicts += [(own[same][key], theirs[position][key]) for key in shared]
        for first, second in islice((pair for pair in conflicts if differs(*pair)), 1):
            log.add(
                "typed-twice", message, second.at, cell=log.cell_reference(first.at), value=shown(first.value)
            )
    return in_reading_order([with_blanks_filled(main, filled), other.take(is_new)])
