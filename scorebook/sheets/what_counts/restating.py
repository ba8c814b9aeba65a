"""Finds the blocks that only repeat, pick from or add up the others."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

import numpy as np

from scorebook.sheets.what_counts.tables import Line, TableBlock

_CLOSE = 0.051
"""A director's copy may be rounded to one decimal."""
_MOSTLY = 0.7
"""Of a table of totals, a few may have been adjusted by hand."""


class LineIndex:
    """The lines of some blocks, indexed to tell whether another block says anything new."""

    def __init__(self, blocks: Iterable[TableBlock] = ()) -> None:
        self.blocks: dict[TableBlock, None] = {}
        self.games: Counter[tuple[object, str | None]] = Counter()
        self.rounds: Counter[object] = Counter()
        self.boards: Counter[str | None] = Counter()
        self._seats: defaultdict[object, list[tuple[TableBlock, Line]]] = defaultdict(list)
        for block in blocks:
            self.add(block)

    def add(self, block: TableBlock) -> None:
        for line in block.lines:
            self._seats[line.player].append((block, line))
            if line.power is not None:
                self._seats[line.power].append((block, line))
        self.restore(block)

    def restore(self, block: TableBlock) -> None:
        self.blocks[block] = None
        self._count(block, 1)

    def take_out(self, block: TableBlock) -> None:
        del self.blocks[block]
        self._count(block, -1)

    def _count(self, block: TableBlock, step: int) -> None:
        for round_, board in block.games:
            self.games[round_, board] += step
            self.rounds[round_] += step
            self.boards[board] += step

    def is_new(self, round_: str | None, board: str | None) -> bool:
        """Whether the labels name a game that isn't here."""
        if round_ is None:
            return board is not None and not self.boards[board]
        return not (self.rounds[round_] if board is None else self.games[round_, board])

    def seats_of(self, line: Line) -> Iterator[tuple[TableBlock, Line]]:
        """The lines of the same player or, if it has none, the same power."""
        who = line.player or line.power
        return (seat for seat in self._seats.get(who, ()) if who is not None and seat[0] in self.blocks)

    def has_seat(self, line: Line) -> bool:
        """Whether that power, or with no powers that player, is in that game already."""
        seats = self.seats_of(line if line.power is None else line._replace(player=None))
        return any(other[:2] == line[:2] for _, other in seats)

    def has_each(self, lines: Sequence[Line], labels: Collection[str] = ()) -> bool:
        """Whether every line that has a value is one of these, in its power and in those of its `labels`."""

        def is_same(line: Line, other: Line) -> bool:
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

    def add_up_to(self, lines: Sequence[Line]) -> bool:
        """Whether most lines hold their player's or power's total or average, in the tables of some one
        kind."""
        lines = [line for line in lines if any(abs(value) > 0 for value in line.values)]
        agreeing: Counter[object] = Counter()
        of_several: Counter[object] = Counter()
        for position, line in enumerate(lines):
            by_kind: defaultdict[object, list[tuple[float, ...]]] = defaultdict(list)
            for block, other in self.seats_of(line):
                by_kind[block.headers].append(other.values)
                by_kind[block.is_labelled].append(other.values)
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
