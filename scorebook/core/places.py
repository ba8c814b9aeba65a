"""Places and ties, for many games at once. Shared by Diplomacy and Progress."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from scorebook.core.arrays import Array, Bools, Floats
from scorebook.core.phrases import number, ordinal

Ties = Literal["shared", "lowest"]


@dataclass(frozen=True)
class Places:
    """Where each player stands in each game. Arrays have the shape (games, seats)."""

    above: Array
    """How many players are placed higher: 0 for first place."""
    tied: Array
    """How many hold this place, the player included."""
    unknown: Bools | None = None
    """Where the facts given can't settle the place. There, `above` and `tied` span the places it may be."""

    def points(self, table: Sequence[float], ties: Ties = "shared") -> Floats:
        """Points by place. A table that is too short is 0 from there on."""
        seats = self.above.shape[1]
        by_place = np.zeros((seats + 1, seats + 1))
        pays_alike = np.ones_like(by_place, dtype=bool)
        for above in range(seats):
            for tied in range(1, seats - above + 1):
                covered = _covered(table, above, tied)
                by_place[above, tied] = covered[-1] if ties == "lowest" else sum(covered) / tied
                pays_alike[above, tied] = min(covered) == max(covered)
        points: Floats = by_place[self.above, self.tied]
        if self.unknown is None or not self.unknown.any():
            return points
        return np.where(self.unknown & ~pays_alike[self.above, self.tied], np.nan, points)


def place_by(key: Array) -> Places:
    """Places by a key, highest first. A NaN key is an empty seat, which displaces nobody."""
    above = np.zeros_like(key, dtype=np.intp)
    tied = np.zeros_like(key, dtype=np.intp)
    for seat in range(key.shape[1]):
        above += key[:, seat, None] > key
        tied += key[:, seat, None] == key
    return Places(above, tied)


def place_name(above: int, tied: int) -> str:
    return ("tied " if tied > 1 else "") + ordinal(above + 1)


def shared_working(table: Sequence[float], above: int, tied: int) -> str:
    """ "38 for 1st" or "(14 + 7) / 2 for tied 2nd"."""
    sum_text = " + ".join(map(number, _covered(table, above, tied)))
    return (f"({sum_text}) / {tied}" if tied > 1 else sum_text) + f" for {place_name(above, tied)}"


def _covered(table: Sequence[float], above: int, tied: int) -> list[float]:
    return [table[place] if place < len(table) else 0.0 for place in range(above, above + tied)]
