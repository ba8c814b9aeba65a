"""Places and ties, for many games at once. Shared by Diplomacy and Progress."""

from collections.abc import Sequence
from functools import singledispatch
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from scorebook.core.arrays import Array, Bools, Floats, Ints
from scorebook.core.wording import number, ordinal, say

Ties = Literal["shared", "lowest"]


class Places(NamedTuple):
    """Where each player stands in each game. Arrays have the shape (games, seats)."""

    above: Array
    """How many players are placed higher: 0 for first place."""
    tied: Array
    """How many hold this place, the player included."""
    unknown: Bools | None = None
    """Where the facts given can't settle the place. There, `above` and `tied` span the places it may be."""

    def points(self, table: Sequence[float], ties: Ties = "shared") -> Floats:
        """Points by place. A table that is too short is 0 from there on."""
        return points_for_place(self.above, self.tied, self.unknown, table, ties)


# The calculator registers a formula for each of the dispatched functions here. See `calculator/expressions/`.


@singledispatch
def points_for_place(
    above: Array, tied: Array, unknown: Bools | None, table: Sequence[float], ties: Ties
) -> Floats:
    seats = max(above.shape[1], 2)  # Whoever loses alone is second.
    by_place = np.zeros((seats + 1, seats + 1))
    pays_alike = np.ones_like(by_place, dtype=bool)
    for ahead in range(seats):
        for level in range(1, seats - ahead + 1):
            covered = _covered(table, ahead, level)
            by_place[ahead, level] = covered[-1] if ties == "lowest" else sum(covered) / level
            pays_alike[ahead, level] = min(covered) == max(covered)
    points: Floats = by_place.take(above * np.intp(seats + 1) + tied)  # by_place[above, tied], but quicker.
    if unknown is None or not unknown.any():
        return points
    return np.where(unknown & ~pays_alike[above, tied], np.nan, points)


@singledispatch
def place_by(key: Array) -> Places:
    """Places by a key, highest first. A NaN key is an empty seat, which displaces nobody."""
    above = np.zeros_like(key, dtype=np.intp)
    tied = np.zeros_like(key, dtype=np.intp)
    for seat in range(key.shape[1]):
        above += key[:, seat, None] > key
        tied += key[:, seat, None] == key
    return Places(above, tied)


@singledispatch
def margins_over(values: Floats) -> Floats:
    """For each seat, the sum of its leads over the seats that have less."""
    margins = np.zeros_like(values)
    for other in values.T:
        margins += np.maximum(values - other[:, None], 0)
    return margins


@singledispatch
def looked_up(position: Floats, table: Sequence[float]) -> Floats:
    """The table's value at each position from 0, and 0 past its end."""
    return np.array([*table, 0.0])[np.minimum(position, len(table)).astype(np.intp)]


@singledispatch
def last_position(table: Sequence[float]) -> int:
    return len(table) - 1


def place_header(place: int) -> str:
    """ "1st", "1er" or "1. Platz"."""
    return say("{place_as_header}", place_as_header=ordinal(place))


def place_name(above: int, tied: int) -> str:
    return say("tied {place}", place=ordinal(above + 1)) if tied > 1 else ordinal(above + 1)


def shared_working(table: Sequence[float], above: int, tied: int) -> str:
    """ "38 for 1st" or "(14 + 7) / 2 for tied 2nd"."""
    sum_text = " + ".join(map(number, _covered(table, above, tied)))
    points = f"({sum_text}) / {tied}" if tied > 1 else sum_text
    return say("{points} for {place}", points=points, place=place_name(above, tied))


def _covered(table: Sequence[float], above: int, tied: int) -> list[float]:
    return [table[place] if place < len(table) else 0.0 for place in range(above, above + tied)]


def against_scores(games: Ints, places: Floats, scores: Floats) -> Bools:
    """The seats that have a higher score than someone who is placed above them. The arrays are by seat."""
    seats = pd.DataFrame({"game": games, "place": places, "score": scores.round(9)}).dropna()
    lowest = seats.groupby(["game", "place"])["score"].min().groupby("game").cummin().groupby("game").shift()
    is_against = seats["score"] > seats.join(lowest.rename("above"), on=["game", "place"])["above"]
    return np.asarray(is_against.reindex(range(len(games)), fill_value=False), dtype=bool)
