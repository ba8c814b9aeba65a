"""Finished boards as arrays of shape (boards, powers), and the facts that many systems need."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

import numpy as np

from scorebook.core.arrays import Bools, Floats
from scorebook.core.places import Places, place_by
from scorebook.model.maps import Map


def board_sum(values: Floats | Bools) -> Floats:
    """The sum over each board's powers, of shape (boards, 1)."""
    sums: Floats = values.sum(axis=1, keepdims=True, dtype=np.float64)
    return sums


@dataclass(frozen=True, eq=False, repr=False)
class Boards:
    """Sound boards, as arrays of shape (boards, powers).

    A missing year or yearly count is NaN. Facts about a whole board have the shape (boards, 1).
    """

    map: Map
    centres: Floats
    eliminated_in: Floats
    final_year: Floats
    winner: Bools
    """The power that soloed or was conceded to."""
    left_out: Bools
    """Powers whose result is a loss, and so are in no draw."""
    yearly: Floats
    """Counts of shape (boards, powers, years), from the map's first year."""
    own: Mapping[str, Floats] = field(default_factory=dict)
    """The user's own columns that formulas read, by `own_key` of the header."""

    def __len__(self) -> int:
        return len(self.centres)

    def __getitem__(self, chosen: slice | Bools) -> "Boards":
        # Column order makes sums across a board several times as fast.
        return Boards(
            self.map,
            np.asfortranarray(self.centres[chosen]),
            np.asfortranarray(self.eliminated_in[chosen]),
            self.final_year[chosen],
            np.asfortranarray(self.winner[chosen]),
            np.asfortranarray(self.left_out[chosen]),
            self.yearly[chosen],
            {header: values[chosen] for header, values in self.own.items()},
        )

    @cached_property
    def survivor(self) -> Bools:
        return self.centres > 0

    @cached_property
    def eliminated(self) -> Bools:
        return ~self.survivor

    @cached_property
    def survivors(self) -> Floats:
        return board_sum(self.survivor)

    @cached_property
    def solo(self) -> Bools:
        return board_sum(self.winner) > 0

    @cached_property
    def drawn(self) -> Bools:
        return ~self.solo

    @cached_property
    def conceded(self) -> Bools:
        return self.solo & ((self.top < self.map.to_win) | (self.leaders > 1))

    @cached_property
    def lost_to_solo(self) -> Bools:
        return self.solo & ~self.winner

    @cached_property
    def beaten(self) -> Bools:
        """The eliminated, and everyone who lost to a solo."""
        return self.eliminated | self.lost_to_solo

    @cached_property
    def member(self) -> Bools:
        """The powers in the draw."""
        return self.drawn & self.survivor & ~self.left_out

    @cached_property
    def top(self) -> Floats:
        top: Floats = self.centres.max(axis=1, keepdims=True)
        return top

    @cached_property
    def behind(self) -> Floats:
        return self.top - self.centres

    @cached_property
    def leader(self) -> Bools:
        return np.equal(self.behind, 0)

    @cached_property
    def leaders(self) -> Floats:
        return board_sum(self.leader)

    @cached_property
    def sole_leader(self) -> Bools:
        return self.leader & np.equal(self.leaders, 1)

    @cached_property
    def lead(self) -> Floats:
        lead: Floats = np.where(self.sole_leader, self.map.centres, self.behind).min(axis=1, keepdims=True)
        return lead

    @cached_property
    def years_survived(self) -> Floats:
        return np.where(self.survivor, self.final_year, self.eliminated_in) - self.map.first_year

    @cached_property
    def years_played(self) -> Floats:
        return self.years_survived + 1

    @cached_property
    def by_centres(self) -> Places:
        return place_by(np.where(self.winner, self.map.centres + 1, self.centres))

    @cached_property
    def by_elimination(self) -> Places:
        """The places by centres, and among the eliminated by the later year."""
        return self.by_elimination_after(self.winner)

    def by_elimination_after(self, first: Bools) -> Places:
        """The places by centres and elimination, behind some powers that share the first places."""
        undated = self.eliminated & np.isnan(self.eliminated_in)
        key = np.where(self.survivor, self.centres, np.nan_to_num(self.eliminated_in) - self.map.years.stop)
        places = place_by(np.where(first, self.map.centres + 1, key))
        lacking, out = undated.sum(axis=1, keepdims=True), self.eliminated.sum(axis=1, keepdims=True)
        unknown = self.eliminated & (lacking > 0) & (out > 1)
        if not unknown.any():
            return Places(places.above, places.tied, unknown)
        above = np.where(undated, self.survivor.sum(axis=1, keepdims=True), places.above)
        return Places(above, np.where(undated, out, places.tied + unknown * lacking), unknown)

    @cached_property
    def by_history(self) -> Places:
        """The places by centres, and between level powers by the latest year in which their counts
        differed."""
        # gap[board, i, j] is positive if j is placed above i, 0 while they are level, NaN if unknowable.
        gap = _gaps(np.where(self.winner, self.map.centres + 1, self.centres))
        both_out = self.eliminated[:, :, None] & self.eliminated[:, None, :]
        gap = np.where(both_out, _gaps(self.eliminated_in), gap)
        # From this year on, a level pair's counts are known to be equal.
        level_from = np.where(self.survivor, self.final_year, self.eliminated_in)[:, :, None]
        gap[(gap == 0) & ~(level_from <= self.map.first_year + self.yearly.shape[2])] = np.nan
        for year in reversed(range(self.yearly.shape[2])):
            open_pairs = (gap == 0) & (self.map.first_year + year < level_from)
            gap = np.where(open_pairs, _gaps(self.yearly[:, :, year]), gap)
        gap[:, np.eye(len(self.map.powers), dtype=bool)] = 0
        return Places((gap > 0).sum(axis=2), (~(np.abs(gap) > 0)).sum(axis=2), np.isnan(gap).sum(axis=2) > 0)


def _gaps(values: Floats) -> Floats:
    return values[:, None, :] - values[:, :, None]


def extreme_boards(on: Map) -> Boards:
    """Boards on which one power does as well as it can, in a solo or in a draw of any size."""
    count, boards = len(on.powers), []
    for top, others in product((on.to_win - 1, on.to_win, on.centres), range(count)):
        each = min((on.centres - top) // max(others, 1), on.to_win - 1)
        if top >= on.to_win or (others and each):
            boards += [
                [top, *[centres] * others, *[0] * (count - others - 1)] for centres in {min(each, 1), each}
            ]
    centres = np.array(boards, dtype=np.float64)
    years = np.full((len(centres), 1), float(on.first_year + 10))
    nobody, no_chart = np.zeros_like(centres, dtype=bool), np.empty((*centres.shape, 0))
    return Boards(
        on, centres, np.where(centres > 0, np.nan, years), years, centres >= on.to_win, nobody, no_chart
    )
