"""Adds each player's results up, by the event's settings."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from scorebook.core.arrays import Bools, group_sum
from scorebook.model.settings import Settings
from scorebook.reading.settings.catalogue import SETTINGS


class Totals(NamedTuple):
    """A blank value is in no sum or count."""

    results: dict[str, "pd.Series[Any]"]
    """The columns of the results that say how each was counted."""
    total: "pd.Series[float]"
    games: "pd.Series[int]"
    has_blank: "pd.Series[bool]"


def add_up(
    results: pd.DataFrame, values: "pd.Series[float]", rounds: pd.DataFrame, count: int, settings: Settings
) -> Totals:
    """`values` has a value for each of the results, and `count` is the number of players."""
    player = results["player"]
    in_round = [player, results["round_id"]]
    is_used = values.notna()
    if settings.several_games == "best":
        is_used = values.groupby(in_round).rank(method="first", ascending=False) == 1
    # Games that are summed into one result are all represented by the first of them.
    ids, amounts = results.index.to_series(), values.where(is_used)
    if settings.several_games == "sum":
        ids = ids.where(is_used).groupby(in_round).transform("min").fillna(ids).astype(int)
        amounts = _sum(amounts, ids, len(ids)).where(is_used & (ids == ids.index))

    weights = amounts.notna().astype(float)
    if table := settings.result_weights or (1.0,) * (settings.best_results or 0):
        optional = amounts.mask(results["round_id"].map(rounds["always_counts"]))
        places = optional.groupby(player).rank(method="first", ascending=False)
        weights = weights.where(places.isna(), places.map(dict(enumerate(table, 1))).fillna(0.0))
    in_rest = amounts.notna() & (weights == 0) & bool(settings.rest_weight)

    total = _sum(amounts * weights, player, count)
    if in_rest.any():
        total += (
            settings.rest_weight
            * _sum(amounts[in_rest], player[in_rest], count)
            / _count(in_rest, player, count).clip(lower=1)
        )
    known, is_game = values.notna().to_numpy(), results["is_game"].to_numpy()
    games, has_blank = _count(known & is_game, player, count), _count(~known & is_game, player, count) > 0
    if settings.divide_plus is not None:
        total /= (games + settings.divide_plus).clip(lower=settings.least_divisor).replace(0, np.nan)
    total[has_blank & (_count(known, player, count) == 0)] = np.nan
    counted, rest_ids = weights.to_numpy()[ids] * is_used, ids.where(in_rest.to_numpy()[ids] & is_used)
    columns: dict[str, Any] = {"value": values, "weight": counted, "is_used": is_used, "rest_id": rest_ids}
    columns["is_dropped"] = known & (counted == 0) & rest_ids.isna()
    return Totals(columns, total, games, has_blank)


def _sum(values: "pd.Series[float]", groups: "pd.Series[int]", count: int) -> "pd.Series[float]":
    """Adds smallest first, so that the order of the rows can't change even the last digit."""
    amounts = np.nan_to_num(values.to_numpy(dtype=float))
    order = np.argsort(amounts)
    return pd.Series(group_sum(groups.to_numpy()[order], amounts[order], count))


def _count(chosen: "pd.Series[bool] | Bools", groups: "pd.Series[int]", count: int) -> "pd.Series[int]":
    return pd.Series(np.bincount(groups.to_numpy()[chosen], minlength=count))


def totals_unknowable(settings: Settings, but: str = "") -> bool:
    """Whether a setting that every total depends on has an error."""
    return not settings.broken.isdisjoint({"Rounds", *(s.name for s in SETTINGS if s.decides_totals)} - {but})
