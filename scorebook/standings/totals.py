"""Adds each player's lines up, by the event's settings."""

from dataclasses import dataclass

import numpy as np

from scorebook.arrays import Bools, Floats, Ints, first_rows, group_ids, group_sum, position_in_group
from scorebook.settings.model import Settings
from scorebook.standings.ledger import Ledger


@dataclass(frozen=True)
class Tally:
    values: Floats
    """For each line. A blank one is NaN, and is in no sum or count."""
    results: Ints
    """For each line, the result that it is part of: its own, or its round's if those are summed."""
    stands: Bools
    """For each line, whether it is part of a result, and not blank or beaten by another game of its round."""
    weights: Floats
    """For each line, what it is multiplied by in the total. 0 if it is dropped."""
    in_rest: Bools
    """For each line, whether it is among the results that didn't count."""
    totals: Floats
    games: Ints
    has_blank: Bools


def add_up(ledger: Ledger, values: Floats, settings: Settings) -> Tally:
    who, count = ledger.who, len(ledger.players)
    known = ~np.isnan(values)
    amounts = np.where(known, values, 0)
    stands, results = known, np.arange(len(who))
    if settings.several_games == "sum":
        results = group_ids(who, ledger.round)
    elif settings.several_games == "best":
        stands = known & (_standing(group_ids(who, ledger.round), values) == 0)

    owner = who[first_rows(results)]
    worth = _sum_in_order(results, amounts * stands, len(owner))
    live = group_sum(results, stands, len(owner)) > 0
    optional = live & ~ledger.of_rounds("always_counts")[first_rows(results)]
    weights = live * 1.0
    table = settings.result_weights or (1.0,) * (settings.best_results or 0)
    if table:
        place = _standing(owner, np.where(optional, worth, np.nan))
        weights = np.where(optional, np.array([*table, 0.0])[np.minimum(place, len(table))], weights)
    rest = optional & (weights == 0)

    totals = _sum_in_order(owner, worth * weights, count)
    totals += (
        settings.rest_weight
        * _sum_in_order(owner, worth * rest, count)
        / np.maximum(group_sum(owner, rest, count), 1)
    )
    games = group_sum(who, known & ledger.is_game, count).astype(np.int64)
    if settings.divide_plus is not None:
        divisor = games + settings.divide_plus
        totals /= np.where(divisor > 0, divisor, np.nan)
    has_blank = group_sum(who, ~known & ledger.is_game, count) > 0
    totals[has_blank & (group_sum(who, known, count) == 0)] = np.nan
    return Tally(
        values, results, stands, weights[results] * stands, rest[results] & stands, totals, games, has_blank
    )


def _standing(groups: Ints, values: Floats) -> Ints:
    """0 for each group's highest value, 1 for the next, and blanks last. Equals keep their order."""
    order = np.argsort(-values, kind="stable")
    standing = np.empty(len(values), dtype=np.int64)
    standing[order] = position_in_group(groups[order])
    return standing


def _sum_in_order(groups: Ints, values: Floats, count: int) -> Floats:
    """Adds smallest first, so that the order of the rows can't change even the last digit."""
    order = np.argsort(values)
    return group_sum(groups[order], values[order], count)
