"""The kind of each cell. A block is judged by these, and not by what its sheet is called."""

from collections.abc import Collection
from enum import IntEnum
from functools import cache, cached_property, partial

import numpy as np

from scorebook.core.arrays import Array, Bools, Floats
from scorebook.core.numbers import decimal_number
from scorebook.core.parsing import attempt, looks_numeric
from scorebook.core.spelling import name_key
from scorebook.model.maps import Map
from scorebook.sheets.powers import powers_of
from scorebook.sheets.tables.survey import Survey
from scorebook.sheets.values import count_parser


class CellKind(IntEnum):
    BLANK, POWER, PLAYER, COUNT, YEAR, NUMBER, HEADER, OTHER = range(8)


class SheetCells:
    """A sheet's cells by kind. A name is a PLAYER only once it is known to be in the results."""

    def __init__(self, survey: Survey, on: Map | None, players: Collection[str] = ()) -> None:
        """`on` is None for a game with no powers, and `players` holds the keys of names."""
        self.survey, self.grid, self.on, self.players = survey, survey.grid, on, players

    @cached_property
    def numbers(self) -> Floats:
        """Each cell's number. NaN where a cell holds none."""
        return self.grid.each(partial(lenient_number, on=self.on), np.nan)

    @cached_property
    def powers(self) -> Array:
        """Each power's position on the map, or -1. An initial may as well be a board's label."""
        if self.on is None:
            return np.full(self.grid.codes.shape, -1, dtype=np.int8)
        return self.grid.each(partial(powers_of(self.on).find, initials=False), np.int8(-1))

    @cached_property
    def kinds(self) -> Array:
        numbers, on = self.numbers, self.on
        is_whole = numbers == np.floor(numbers)
        is_player = self.grid.each(lambda v: isinstance(v, str) and name_key(v) in self.players, False)
        tests = {
            CellKind.BLANK: ~self.grid.has_value,
            CellKind.POWER: self.powers >= 0,
            CellKind.HEADER: self.survey.headings,
            CellKind.COUNT: is_whole & (numbers >= 0) & (numbers <= (on.centres if on else -1)),
            CellKind.YEAR: self.survey.years,
            CellKind.NUMBER: ~np.isnan(numbers),
            CellKind.PLAYER: is_player,
        }
        return np.select(list(tests.values()), list(tests), CellKind.OTHER).astype(np.int8)

    @cached_property
    def is_number(self) -> Bools:
        return self.grid.has_value & ~np.isnan(self.numbers)


_any_number = decimal_number(["0.5"])


def lenient_number(value: object, on: Map | None) -> float:
    """A cell's number, however it is typed, or NaN."""
    if isinstance(value, int | float):
        return np.nan if isinstance(value, bool) else float(value)
    if not looks_numeric(value):
        return np.nan
    found = attempt(_any_number, value)[0]
    if found is None and on:
        found = attempt(_count_parser(on), value)[0]
    return np.nan if found is None else found


_count_parser = cache(count_parser)


def is_whole_board(counts: Array, on: Map) -> bool:
    """Whether these could be a board's final counts. Few games end with many centres neutral."""
    counts = counts[~np.isnan(counts)]
    return bool((counts == np.floor(counts)).all() and 0.85 * on.centres <= counts.sum() <= 1.15 * on.centres)
