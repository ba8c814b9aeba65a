"""A block that a layout could read: the lines under one header."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from scorebook.core.addresses import column_of, row_of
from scorebook.core.arrays import Floats, Ints, Objects, blanks, map_rows, mapped, objects, present
from scorebook.core.labels import board_label, label_key, read_caption, round_label
from scorebook.core.own_columns import ignored
from scorebook.core.parsing import as_text
from scorebook.core.spelling import fold, name_key
from scorebook.files.areas import Area
from scorebook.files.grid import Grid
from scorebook.model.maps import Map
from scorebook.model.spec import is_year
from scorebook.sheets.powers import powers_of
from scorebook.sheets.tables.captions import FoundTable, Wide
from scorebook.sheets.tables.survey import Survey
from scorebook.sheets.what_counts.kinds import is_whole_board, lenient_number

TALLIES = ("rounds", "boards")
"""In a table of standings, these head how many were played."""


class Line(NamedTuple):
    """Labels and names are keys, and None where there is none."""

    round: str | None
    board: str | None
    power: int | None
    player: str | None
    values: tuple[float, ...]
    """One for each of the game's result fields. NaN if it is blank."""


def is_numbered(labels: tuple[str | None, str | None]) -> bool:
    """Whether a round and a board, as far as they are given, are numbers."""
    return "".join(filter(None, labels)).isdecimal()


@dataclass(eq=False)
class TableBlock:
    source: "ReadTable"
    rows: Ints
    """Its rows in the table."""
    area: Area

    @property
    def grid(self) -> Grid:
        return self.source.survey.grid

    @cached_property
    def lines(self) -> list[Line]:
        return [self.source.lines[row] for row in self.rows.tolist()]

    @cached_property
    def games(self) -> dict[tuple[object, str | None], list[Line]]:
        """Its lines by round and board. Where no round is named, the sheet stands for one."""
        games: dict[tuple[object, str | None], list[Line]] = defaultdict(list)
        for line in self.lines:
            games[line.round or self.grid.number, line.board].append(line)
        return games

    def has(self, what: str) -> bool:
        """Whether most of its lines have a round, a board, a power or a player."""
        return 2 * sum(getattr(line, what) is not None for line in self.lines) > len(self.lines)

    def lacks(self, what: str, other: "TableBlock") -> bool:
        """Whether the other block has rounds, boards, powers or players, and this one hasn't."""
        return other.has(what) and not self.has(what)

    @property
    def wide(self) -> Wide | None:
        return self.source.table.wide

    @cached_property
    def players(self) -> set[str]:
        return set(filter(None, self.source.players[self.rows].tolist()))

    @cached_property
    def is_labelled(self) -> bool:
        return self.has("round") or self.has("board")

    @cached_property
    def has_counts(self) -> bool:
        return self.source.on is not None and any(line.values[0] >= 0 for line in self.lines)

    @cached_property
    def is_whole_boards(self) -> bool:
        """Whether most of its boards have each power once and, if they have counts, about the map's
        centres."""
        on = self.source.on
        if on is None:
            return False
        size, whole = len(on.powers), 0
        for lines in self.games.values():
            for start in range(0, len(lines), size):
                board = lines[start : start + size]
                counts = np.array([line.values[0] for line in board])
                has_powers = len({line.power for line in board} - {None}) == size
                whole += has_powers and (not (counts >= 0).any() or is_whole_board(counts, on))
        return 2 * whole * size > len(self.lines)

    @property
    def has_several_boards(self) -> bool:
        return self.source.on is not None and len(self.lines) >= 2 * len(self.source.on.powers)

    @cached_property
    def headers(self) -> frozenset[str]:
        """Folded, and without a caption in the corner."""
        texts = (self.source.survey.text(self.area.top, c) for c in range(self.area.left, self.area.right))
        return frozenset(fold(text) for text in texts if text and not read_caption(text))

    @cached_property
    def own_headers(self) -> frozenset[str]:
        keys = self.source.table.rows.own
        own = frozenset(fold(ignored(key.name) if key.is_ignored else key.name) for key in keys)
        return self.headers & own.union(TALLIES)

    @cached_property
    def has_title(self) -> bool:
        above = self.grid.has_value[max(self.area.top - 1, 0) : self.area.top, self.area.columns]
        return bool(above.sum() == 1)


class ReadTable:
    """A table as a layout found it, with every repeat of its header."""

    def __init__(self, survey: Survey, table: FoundTable, keys: Sequence[str], on: Map | None) -> None:
        """`keys` are the game's result fields. With powers, the first is the centres."""
        self.survey, self.table, self.keys, self.on = survey, table, keys, on

    @cached_property
    def label_columns(self) -> set[str]:
        top, columns = int(self.table.headers[0]), self.table.label_columns
        return {key for key, column in columns.items() if fold(self.survey.text(top, column)) not in TALLIES}

    def split(self) -> list[TableBlock]:
        rows, grid = self.table.rows, self.survey.grid
        if not len(rows):
            return []
        order = np.argsort(rows.section, kind="stable")
        starts = np.flatnonzero(np.diff(rows.section[order], prepend=-1))
        # A label from a caption, or from a line above, is outside the block.
        inside = (column for key, column in rows.fields.items() if key not in ("round", "board"))
        at = np.column_stack([rows.section, *(column.at for column in (*inside, *rows.own.values()))])[order]
        at = np.where(at > 0, at, at[:, :1])
        labels = list(self.table.label_columns.values())
        edges = (
            np.searchsorted(grid.row_numbers, row_of(at[starts, 0])),
            np.searchsorted(grid.column_numbers, np.minimum.reduceat(column_of(at).min(axis=1), starts)),
            np.searchsorted(grid.row_numbers, np.maximum.reduceat(row_of(at).max(axis=1), starts)) + 1,
            np.searchsorted(grid.column_numbers, np.maximum.reduceat(column_of(at).max(axis=1), starts)) + 1,
        )
        return [
            TableBlock(
                self,
                own,
                Area(
                    top,
                    min([left, self.table.margin, *labels]),
                    bottom,
                    max([right, *(c + 1 for c in labels)]),
                ),
            )
            for own, (top, left, bottom, right) in zip(
                np.split(order, starts[1:]), np.column_stack(edges).tolist(), strict=True
            )
        ]

    @cached_property
    def lines(self) -> list[Line]:
        rows = self.table.rows
        powers = self._each("power", self._power) if self.on else blanks(len(rows))
        rounds, boards = self._labels()
        return list(map(Line, rounds, boards, powers, self.players, map(tuple, self._values().tolist())))

    @cached_property
    def players(self) -> Objects:
        pieces = (self._each(key, as_text) for key in ("first_name", "player", "last_name"))
        return map_rows(lambda *words: name_key(" ".join(filter(None, words))) or None, *pieces)

    def _each(self, key: str, function: Callable[[Any], object]) -> Objects:
        codes, uniques = self.table.rows[key].coded
        return objects([None, *map(function, uniques[1:])])[codes]

    def _power(self, value: object) -> int | None:
        assert self.on
        power = powers_of(self.on).in_power_column(value)
        return power if power >= 0 else None

    def _labels(self) -> Iterator[Objects]:
        """Each row's round and board, from a column, a caption or the sheet's name."""
        by_name = read_caption(self.survey.grid.name) or (None, None)
        for key, parse, label in (("round", round_label, by_name[0]), ("board", board_label, by_name[1])):
            found = mapped(self._each(key, parse), label_key)
            if key in self.table.label_columns.keys() - self.label_columns:
                found = blanks(len(found))
            yield np.where(present(found), found, objects([label and label_key(label)]))

    def _values(self) -> Floats:
        def numbers(key: str) -> Floats:
            return self._each(key, partial(lenient_number, on=self.on)).astype(float)

        values = np.column_stack([numbers(key) for key in self.keys])
        for year in sorted(
            filter(is_year, self.table.rows.fields), key=int, reverse=True
        ):  # The latest count.
            values[:, 0] = np.where(np.isnan(values[:, 0]), numbers(year), values[:, 0])
        return values
