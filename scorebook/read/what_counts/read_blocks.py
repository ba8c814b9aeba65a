"""A block that a layout could read: the seats under one header, and what the rules ask of them."""

import re
import zlib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from scorebook.cells.headers import columns_headed
from scorebook.cells.places import parse_place, parse_won
from scorebook.cells.sheet_names import Labels, label_in, says_it_does_not_count
from scorebook.core.addresses import row_of
from scorebook.core.arrays import Array, Floats, Ints, Objects, blanks, map_rows, mapped, objects, present
from scorebook.core.labels import Label, board_label, label_key, read_caption, round_label
from scorebook.core.parsing import Parser, as_text, attempt, looks_numeric
from scorebook.core.spelling import fold, name_key
from scorebook.files.areas import Area
from scorebook.model.fields import DATE, PLACE, WINNER
from scorebook.model.maps import Map
from scorebook.model.rows import GAME_AT
from scorebook.model.spec import is_year
from scorebook.read.layouts.table import FoundTable, LayoutKind
from scorebook.read.occasions import filled_down
from scorebook.read.powers import powers_of
from scorebook.read.survey import Survey, lenient_number

TALLIES = ("rounds", "boards")
"""In a table of standings, these head how many were played."""
_FINISHES = {"place": (PLACE, parse_place), "winner": (WINNER, parse_won)}


class TypedSeat(NamedTuple):
    """A seat. Its labels and its name are keys, and None where there is none."""

    round: str | None
    board: str | None
    power: int | None
    player: str | None
    values: tuple[float, ...]
    """Each of the game's results, then the typed score, the place and the win. NaN for a blank."""


@dataclass(eq=False)
class ReadBlock:
    table: FoundTable
    rows: Ints
    """Its rows in the table."""
    area: Area
    seats: "TableSeats"

    @property
    def sheet(self) -> Survey:
        return self.table.sheet

    @cached_property
    def lines(self) -> list[TypedSeat]:
        return [self.seats.lines[row] for row in self.rows.tolist()]

    @cached_property
    def games(self) -> dict[tuple[str | None, str | None], list[TypedSeat]]:
        """Its lines, by round and board."""
        games: dict[tuple[str | None, str | None], list[TypedSeat]] = defaultdict(list)
        for line in self.lines:
            games[line.round, line.board].append(line)
        return games

    @cached_property
    def fields(self) -> frozenset[str]:
        """Those of round, board, power and player that most of its lines have, or its header if it has
        none."""
        if not self.lines:
            return frozenset(self.table.rows.fields) & {"round", "board", "power", "player"}
        had = (
            sum(part is not None for part in parts)
            for parts in zip(*(line[:4] for line in self.lines), strict=True)
        )
        return frozenset(
            key for key, count in zip(TypedSeat._fields, had, strict=False) if 2 * count > len(self.lines)
        )

    @property
    def is_labelled(self) -> bool:
        return not self.fields.isdisjoint(("round", "board"))

    @cached_property
    def players(self) -> set[str]:
        return {line.player for line in self.lines if line.player}

    @cached_property
    def has_counts(self) -> bool:
        return self.sheet.on is not None and any(line.values[0] >= 0 for line in self.lines)

    @cached_property
    def is_whole_boards(self) -> bool:
        """Whether most of its boards have each power once and, if they have counts, about the map's
        centres."""
        on = self.sheet.on
        if on is None:
            return False
        size, whole = len(on.powers), 0
        for board in (
            lines[n : n + size] for lines in self.games.values() for n in range(0, len(lines), size)
        ):
            counts = np.array([line.values[0] for line in board])
            has_powers = len({line.power for line in board} - {None}) == size
            whole += has_powers and (not (counts >= 0).any() or is_whole_board(counts, on))
        return 2 * whole * size > len(self.lines)

    @property
    def has_caption(self) -> bool:
        """Whether a caption stands right over its header, or in its corner."""
        rows = range(max(self.area.top - 2, 0), self.area.top + 1)
        return any(read_caption(self.sheet.grid.value(row, self.area.left)) for row in rows)

    @cached_property
    def title(self) -> str:
        """A word over its header that is no label, or ""."""
        sheet, top = self.sheet, self.area.top
        above = (
            sheet.filled_columns(top - 1, self.area.columns)
            if top and top - 1 not in self.seats.taken
            else []
        )
        text = sheet.text(top - 1, above[0]) if len(above) == 1 else ""
        return "" if read_caption(text) or looks_numeric(text) or label_in(text, sheet.settings) else text

    @cached_property
    def is_marked(self) -> bool:
        """Whether its title or its sheet's name says that it doesn't count."""
        return says_it_does_not_count(self.title) or (
            not self.sheet.grid.is_text and says_it_does_not_count(self.sheet.name)
        )

    @cached_property
    def is_numbered(self) -> bool:
        """Whether each of its games has a round, or else a board, that is numbered."""
        by_name, labels = self.seats.label, (round_ or board or "" for round_, board in self.games)
        return self.is_labelled and all(
            label.isdecimal() or (by_name.is_numbered and label == by_name.round) for label in labels
        )

    @property
    def is_proved(self) -> bool:
        """Whether our own words show it to be games, and not only its shape."""
        layout = self.table.layout
        return not layout.goes_by_shape or (
            layout.has_whole_games and self.is_numbered and "round" in self.fields
        )

    @cached_property
    def is_a_plan(self) -> bool:
        """Whether its figures are like seats' numbers or fees: a Position alone, or few numbers for many
        names."""
        if self.seats.kinds == {"place"}:
            return not self.seats.headers.isdisjoint(("position", "pos"))
        if self.table.layout not in (LayoutKind.PLAYERS_ACROSS, LayoutKind.PLAYERS_DOWN):
            return False
        if all(map(is_a_placeholder, self.players)):
            return True
        games = (
            self.table.lines
            if self.table.layout is LayoutKind.PLAYERS_ACROSS
            else self.table.rows["round"].at
        )
        scores = pd.Series([line.values[0] for line in self.lines]).dropna()
        by_game = scores.groupby(games[self.rows][scores.index])
        return bool((2 * by_game.nunique() <= by_game.size()).mean() > 0.5)


class TableSeats:
    """What a table's blocks share. `label` is its sheet's name, if that is one."""

    def __init__(self, table: FoundTable, label: Labels | None) -> None:
        self.table, self.label, self.sheet = table, label or Labels(None), table.sheet

    @cached_property
    def taken(self) -> set[int]:
        """The rows of the grid that it accounts for."""
        return {*self.table.stack.headers, *self.table.lines.tolist(), *self.table.footers.tolist()}

    @cached_property
    def kinds(self) -> set[str]:
        """Its kinds of result: the game's own, typed scores, places and winners."""
        rows, sheet, stack = self.table.rows, self.sheet, self.table.stack
        results = (key for key in rows.fields if key in (*sheet.spec.results, "typed_score") or is_year(key))
        kinds = {key if key == "typed_score" else "own" for key in results}
        if sheet.on is None:
            headed = {sheet.meaning(stack.top, column) for column in stack.headed}
            kinds |= {
                key
                for key, (field, _) in _FINISHES.items()
                if key in headed or columns_headed(field, rows.own)
            }
        return kinds or {"winner"}  # As a Result of Win or Loss.

    @property
    def has_points(self) -> bool:
        """Whether it has more than places or winners, which are often the same by chance."""
        return not self.kinds <= _FINISHES.keys()

    @cached_property
    def headers(self) -> frozenset[str]:
        """Its headers, folded, without captions. Where they are names, those of its labels and its parts."""
        stack = self.table.stack
        if self.table.layout is LayoutKind.SCORE_PAD:
            return frozenset(
                {*self.table.rows.fields, *(key.word for key in self.table.rows.own)} - {"round", "board"}
            )
        columns = self.table.label_columns.values() if self.table.layout.goes_by_shape else stack.headed
        texts = (self.sheet.text(stack.top, column) for column in columns)
        return frozenset(fold(text) for text in texts if not read_caption(text))

    @cached_property
    def own_headers(self) -> set[str]:
        return {fold(key.header) for key in self.table.rows.own if not key.letters} | (
            self.headers & {*TALLIES}
        )

    @property
    def columns(self) -> set[str]:
        """What it has besides labels: its fields, its kinds of result and the user's own headers."""
        return {*self.own_headers, *self.kinds, *self.table.rows.fields} - {"round", "board", GAME_AT}

    @cached_property
    def label_columns(self) -> set[str]:
        top, columns = self.table.stack.top, self.table.label_columns
        return {key for key, column in columns.items() if fold(self.sheet.text(top, column)) not in TALLIES}

    @cached_property
    def lines(self) -> list[TypedSeat]:
        on = self.sheet.on
        powers = self._each("power", powers_of(on).in_power_column) if on else blanks(len(self.table.rows))
        pieces = (self._each(key, as_text) for key in ("first_name", "player", "last_name"))
        players = map_rows(lambda *words: name_key(" ".join(filter(None, words))) or None, *pieces)
        rounds, boards = self._labels("round", round_label), self._labels("board", board_label)
        dates = {key: c for key, c in columns_headed(DATE, self.table.rows.own).items() if key.word != "year"}
        if dates and not on and not present(rounds).any():
            rounds = mapped(filled_down(DATE, dates), label_key)  # type: ignore[arg-type]
        powers = np.where(powers == -1, blanks(1), powers)
        return list(map(TypedSeat, rounds, boards, powers, players, map(tuple, self._values().tolist())))

    def _each(self, key: str, function: Callable[[Any], object]) -> Objects:
        codes, uniques = self.table.rows[key].coded
        return objects([None, *map(function, uniques[1:])])[codes]

    def _labels(self, key: str, parse: Parser[Label]) -> Objects:
        """Each row's round or board, from a column, a caption or the sheet's name."""
        found = mapped(self._each(key, parse), label_key)
        is_a_tally = key in self.table.label_columns and key not in self.label_columns
        return np.where(present(found) & (not is_a_tally), found, objects([getattr(self.label, key)]))

    def _values(self) -> Floats:
        rows = self.table.rows

        def numbers(key: str) -> Floats:
            return self._each(key, partial(lenient_number, on=self.sheet.on)).astype(float)

        values = [numbers(key) for key in dict.fromkeys((*self.sheet.spec.results, "typed_score"))]
        for year in sorted(filter(is_year, rows.fields), key=int, reverse=True):  # The latest count.
            values[0] = np.where(np.isnan(values[0]), numbers(year), values[0])
        for field, parse in _FINISHES.values():
            column = next(iter(columns_headed(field, rows.own).values()), None)
            is_result = column is not None and not self.has_points
            finish = (
                mapped(column.values, partial(_parsed, parse)) if column and is_result else blanks(len(rows))
            )
            values.append(np.nan_to_num(finish.astype(float)) if is_result else finish.astype(float))
        return np.column_stack(values)


def _parsed(parse: Parser[float], value: object) -> float:
    """A place or a mark. A winner's name is a number that is the same for the same name."""
    found = attempt(parse, value)[0]
    return zlib.crc32(as_text(value).encode(errors="replace")) if found is None else found


def blocks_of(table: FoundTable, label: Labels | None) -> list[ReadBlock]:
    """The blocks of a table: one for its header and for each repeat of it that has any seats."""
    seats, stack, grid, rows = TableSeats(table, label), table.stack, table.sheet.grid, table.rows
    if not len(rows):
        return [
            ReadBlock(
                table,
                np.arange(0),
                Area(stack.top, stack.columns.start, stack.top + 1, stack.columns.stop),
                seats,
            )
        ]
    order = np.argsort(rows.section, kind="stable")
    starts = np.flatnonzero(np.diff(rows.section[order], prepend=-1))
    # A label from a caption is outside the block.
    inside = [column.at for key, column in rows.fields.items() if key not in ("round", "board")]
    last = np.maximum.reduceat(np.max([*inside, *(c.at for c in rows.own.values())], axis=0)[order], starts)
    tops, bottoms = (
        np.searchsorted(grid.row_numbers, row_of(at)).tolist() for at in (rows.section[order][starts], last)
    )
    return [
        ReadBlock(table, own, Area(top, stack.columns.start, bottom + 1, stack.columns.stop), seats)
        for own, top, bottom in zip(np.split(order, starts[1:]), tops, bottoms, strict=True)
    ]


def is_whole_board(counts: Array, on: Map) -> bool:
    """Whether these could be a board's final counts. Few games end with many centres neutral."""
    counts = counts[~np.isnan(counts)]
    return bool((counts == np.floor(counts)).all() and 0.85 * on.centres <= counts.sum() <= 1.15 * on.centres)


def is_a_placeholder(name: str) -> bool:
    return bool(re.fullmatch(r"(?:player|joueur|spieler) ?\d+", name))
