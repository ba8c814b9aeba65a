"""Adds each player's results up, by the event's settings."""

from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from scorebook.core.arrays import Array, Bools, Floats, Ints, first_rows, group_ids, group_sum
from scorebook.model.settings import Settings


class Totalling(NamedTuple):
    """How a player's results make a total."""

    is_known: bool
    """False if a setting that it depends on has an error. Every total is then blank."""
    weights: tuple[float, ...]
    """Of the results, from the best down. With none, they all count."""
    minimum_games: int
    several_games: str | None = None
    rest_weight: float = 0
    divide_plus: float | None = None
    least_divisor: float = 0
    sign: int = 1
    """-1 if a lower result is better."""

    @classmethod
    def of(cls, settings: Settings, sign: int = 1) -> Self:
        weights = settings.result_weights or (1.0,) * (settings.best_results or 0)
        return cls(
            settings.can_total,
            weights,
            settings.minimum_games,
            settings.several_games,
            settings.rest_weight,
            settings.divide_plus,
            sign=sign,
        )


class Totals(NamedTuple):
    """Each player's sums and counts. A blank value is in no sum or count."""

    results: dict[str, Array]
    """The columns of the results that say how each was counted."""
    total: "pd.Series[float]"
    games: "pd.Series[int]"
    awaited: "pd.Series[int]"
    """The games that have no score yet."""

    @property
    def has_blank(self) -> "pd.Series[bool]":
        return self.awaited > 0


def add_up(results: pd.DataFrame, values: Floats, rounds: pd.DataFrame, count: int, how: Totalling) -> Totals:
    """Each player's total.

    `values` has a value for each of the results, and `count` is the number of players.
    """
    player, round_id, is_game = (results[name].to_numpy() for name in ("player", "round_id", "is_game"))
    is_used = known = ~np.isnan(values)
    if how.several_games == "best":
        is_used = _places(values * how.sign, group_ids(player, round_id)) == 1
    # Games that are summed into one result are all represented by the first of them.
    ids, amounts = np.arange(len(values)), np.where(is_used, values, np.nan)
    if how.several_games == "sum":
        in_round = group_ids(player, round_id, is_used)
        ids = np.where(is_used, first_rows(in_round)[in_round], ids)
        amounts = np.where(is_used & (ids == np.arange(len(ids))), _sum(amounts, ids, len(ids)), np.nan)

    weights = np.where(np.isnan(amounts), 0.0, 1.0)
    if table := how.weights:
        always_counts = rounds["always_counts"].to_numpy(dtype=bool)[round_id]
        places = _places(np.where(always_counts, np.nan, amounts * how.sign), player)
        weights = np.where(places == 0, weights, np.array([0, *table, 0])[np.minimum(places, len(table) + 1)])
    in_rest = ~np.isnan(amounts) & (weights == 0) & bool(how.rest_weight)

    def number_of(chosen: Bools) -> Ints:
        return np.bincount(player[chosen], minlength=count)

    total = _sum(amounts * weights, player, count)
    if in_rest.any():
        rest = _sum(amounts[in_rest], player[in_rest], count)
        total += how.rest_weight * rest / np.maximum(number_of(in_rest), 1)
    games, awaited = number_of(known & is_game), number_of(~known & is_game)
    if how.divide_plus is not None:
        divisor = np.maximum(games + how.divide_plus, how.least_divisor)
        total /= np.where(divisor == 0, np.nan, divisor)
    total[(awaited > 0) & (number_of(known) == 0)] = np.nan
    counted, is_rest = weights[ids] * is_used, in_rest[ids] & is_used
    columns = {
        "value": values,
        "weight": counted,
        "is_used": is_used,
        "is_dropped": known & (counted == 0) & ~is_rest,
        "rest_id": np.where(is_rest, ids, np.nan),
    }
    return Totals(columns, pd.Series(total), pd.Series(games), pd.Series(awaited))


def _places(values: Floats, groups: Ints) -> Ints:
    """Each value's place in its group, from 1 for the highest; 0 for a blank. No two are level."""
    places = pd.Series(values).groupby(groups).rank(method="first", ascending=False)
    return places.fillna(0).to_numpy().astype(np.int64)


def _sum(values: Floats, groups: Ints, count: int) -> Floats:
    """Adds smallest first, so that the order of the rows can't change even the last digit."""
    amounts = np.nan_to_num(values)
    order = np.argsort(amounts)
    return group_sum(groups[order], amounts[order], count)
