"""Adds each player's results up, by the event's settings."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from scorebook.core.arrays import group_sum
from scorebook.model.settings import Settings


class Totals(NamedTuple):
    results: pd.DataFrame
    """With `value`, `weight`, `is_used` and `rest_id` added."""
    players: pd.DataFrame
    """`total`, `games` and `has_blank`. A blank value is in no sum or count."""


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
            / _sum(in_rest, player, count).clip(lower=1)
        )
    is_game = results["is_game"]
    counts = pd.DataFrame(
        {"known": values.notna(), "games": values.notna() & is_game, "blank": values.isna() & is_game}
    )
    counts = counts.groupby(player).sum().reindex(range(count), fill_value=0)
    if settings.divide_plus is not None:
        total /= (counts["games"] + settings.divide_plus).replace(0, np.nan)
    has_blank = counts["blank"] > 0
    return Totals(
        results.assign(
            value=values,
            weight=weights.to_numpy()[ids] * is_used,
            is_used=is_used,
            rest_id=ids.where(in_rest.to_numpy()[ids] & is_used),
        ),
        pd.DataFrame(
            {
                "total": total.mask(has_blank & (counts["known"] == 0)),
                "games": counts["games"],
                "has_blank": has_blank,
            }
        ),
    )


def _sum(values: "pd.Series[Any]", groups: "pd.Series[int]", count: int) -> "pd.Series[float]":
    """Adds smallest first, so that the order of the rows can't change even the last digit."""
    amounts = values.to_numpy(dtype=float, na_value=0)
    order = np.argsort(amounts)
    return pd.Series(group_sum(groups.to_numpy()[order], amounts[order], count))
