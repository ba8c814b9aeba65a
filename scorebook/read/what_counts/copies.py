"""Finds the blocks that only repeat, pick from or add up the others."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from scorebook.cells.sheet_names import is_default_name
from scorebook.read.layouts.table import LayoutKind
from scorebook.read.what_counts.read_blocks import ReadBlock, TableSeats, TypedSeat

_CLOSE = 0.051
"""A director's copy may be rounded to one decimal."""
_MOSTLY = 0.7
"""Of a table of totals, a few may have been adjusted by hand."""


class LineIndex:
    """The lines of some blocks, indexed to tell whether another block says anything new."""

    def __init__(self, blocks: Iterable[ReadBlock] = ()) -> None:
        self.blocks: dict[ReadBlock, None] = {}
        self.games: Counter[tuple[object, str | None]] = Counter()
        self.rounds: Counter[object] = Counter()
        self.on_sheet: dict[int, dict[TableSeats, None]] = defaultdict(dict)
        """The tables of the blocks, by their sheet's number."""
        self.boards: Counter[str | None] = Counter()
        self._seats: defaultdict[object, list[tuple[ReadBlock, TypedSeat]]] = defaultdict(list)
        for block in blocks:
            self.add(block)

    @property
    def players(self) -> Collection[Any]:
        return self._seats.keys()

    def has_player(self, key: str) -> bool:
        return key in self._seats

    def add(self, block: ReadBlock) -> None:
        self.on_sheet[block.sheet.grid.number][block.seats] = None
        for line in block.lines:
            self._seats[line.player].append((block, line))
            if line.power is not None:
                self._seats[line.power].append((block, line))
        self.restore(block)

    def restore(self, block: ReadBlock) -> None:
        self.blocks[block] = None
        self._count(block, 1)

    def take_out(self, block: ReadBlock) -> None:
        del self.blocks[block]
        self._count(block, -1)

    def _count(self, block: ReadBlock, step: int) -> None:
        for round_, board in block.games:
            self.games[round_, board] += step
            self.rounds[round_] += step
            self.boards[board] += step

    def is_new(self, round_: str | None, board: str | None) -> bool:
        """Whether the labels name a game that isn't here."""
        if round_ is None:
            return board is not None and not self.boards[board]
        # A round whose boards have no labels may have any board.
        return not (
            self.rounds[round_] if board is None else self.games[round_, board] + self.games[round_, None]
        )

    def seats_of(self, line: TypedSeat) -> Iterator[tuple[ReadBlock, TypedSeat]]:
        """The lines of the same player or, if it has none, the same power."""
        who = line.player or line.power
        return (seat for seat in self._seats.get(who, ()) if who is not None and seat[0] in self.blocks)

    def has_seat(self, line: TypedSeat) -> bool:
        """Whether that power, or with no powers that player, is in that game already."""
        seats = self.seats_of(line if line.power is None else line._replace(player=None))
        return any(other[:2] == line[:2] for _, other in seats)

    def has_each(self, lines: Sequence[TypedSeat], labels: Collection[str] = ()) -> bool:
        """Whether every line that has a value is one of these, in its power and in those of its `labels`."""

        def is_same(line: TypedSeat, other: TypedSeat) -> bool:
            differences = [
                abs(a - b) for a, b in zip(line.values, other.values, strict=True) if not math.isnan(a - b)
            ]
            pairs = ((getattr(line, key), getattr(other, key)) for key in ("power", *labels))
            return (
                bool(differences)
                and max(differences) <= _CLOSE
                and all(a == b or None in (a, b) for a, b in pairs)
            )

        valued = [line for line in lines if not all(map(math.isnan, line.values))]
        return bool(valued) and all(
            any(is_same(line, other) for _, other in self.seats_of(line)) for line in valued
        )

    def add_up_to(self, lines: Sequence[TypedSeat], sheet: int) -> bool:
        """Whether most lines hold their player's or power's total or average, in the tables of some one
        kind."""
        lines = [line for line in lines if any(abs(value) > 0 for value in line.values)]
        agreeing: Counter[object] = Counter()
        of_several: Counter[object] = Counter()
        for position, line in enumerate(lines):
            by_kind: defaultdict[object, list[tuple[float, ...]]] = defaultdict(list)
            for block, other in self.seats_of(line):
                by_kind[block.seats.headers].append(other.values)
                by_kind[block.is_labelled].append(other.values)
                by_kind["so far", block.sheet.grid.number <= sheet, block.seats.headers].append(other.values)
            for kind, values in by_kind.items():
                total = np.nansum(values, axis=0)
                for way, figures in enumerate((total, total / len(values))):
                    if not (np.abs(figures - line.values) > _CLOSE).any():
                        agreeing[kind, way] += 1
                        of_several[kind, way] += len(values) > 1
            if position + 1 - max(agreeing.values(), default=0) > (1 - _MOSTLY) * len(lines):
                return False
        return any(
            count >= min(2, len(lines))
            for key, count in of_several.items()
            if agreeing[key] >= _MOSTLY * len(lines)
        )


def only_repeats(block: ReadBlock, others: LineIndex) -> bool:
    """Whether each of its lines is in the others already, and that proves it a copy."""
    has_new_game = any(others.is_new(*game) for game in block.games)
    is_labelled_by_default = is_default_name(block.sheet.grid.name) and block.seats.has_points
    if (has_new_game and not is_labelled_by_default) or _may_come_again(block, others):
        return False
    has_label_columns = block.table.layout in (LayoutKind.BY_PLAYER, LayoutKind.BY_BOARD)
    return others.has_each(block.lines, block.seats.label_columns if has_label_columns else ())


def _may_come_again(block: ReadBlock, others: LineIndex) -> bool:
    """Whether it is one of many games with no labels, among which each line may have been seen before."""
    is_a_game = "power" not in block.fields or (block.is_whole_boards and block.has_counts)
    if not is_a_game or block.seats.label_columns or block.title:
        return False
    is_in_a_stack = len(block.rows) < len(block.table.rows)
    beside = (seats for seats in others.on_sheet[block.sheet.grid.number] if seats is not block.seats)
    has_no_players = "player" not in block.fields and not block.is_labelled
    return has_no_players or is_in_a_stack or any(seats.headers == block.seats.headers for seats in beside)


def only_adds_up(block: ReadBlock, others: LineIndex) -> bool:
    """Whether most of its lines hold a player's or a power's total or mean."""
    return (
        block.seats.has_points
        and not (block.is_whole_boards and block.has_counts)
        and others.add_up_to(block.lines, block.sheet.grid.number)
    )
