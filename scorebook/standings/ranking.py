"""Ranks by total, then by the tie-breaks, behind whoever the top board places first."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from scorebook.arrays import (
    TOLERANCE,
    Bools,
    Floats,
    Ints,
    Objects,
    group_any,
    group_sum,
    mapped,
    position_in_group,
)
from scorebook.phrases import number, ordinal
from scorebook.settings.model import Settings
from scorebook.standings.ledger import Ledger

Key = tuple[str, Floats]
"""A criterion's name for when it separates players ("" to say nothing), and their values. More is better."""

_COLUMNS = {"solos": "solo", "draws": "draw", "tops": "top", "centres": "centres"}
_NONE = -1e300


class Ranking(NamedTuple):
    ranks: Floats
    """NaN for the unranked."""
    reasons: Objects
    """What broke each tie."""


def order_by(chosen: Bools, keys: Iterable[Key]) -> Ranking:
    """Ranks as 1, 1, 3. Keys are asked for only while some tie remains."""
    members = np.flatnonzero(chosen)
    above = np.zeros(len(members), dtype=np.int64)
    reasons = np.full(len(chosen), "", dtype=object)
    for name, values in keys:
        key = values[members]
        order = np.lexsort((-key, above))
        starts = np.append(True, (np.diff(above[order]) != 0) | (np.diff(key[order]) < -TOLERANCE))[
            : len(order)
        ]
        refined = np.empty_like(above)
        refined[order] = np.maximum.accumulate(np.where(starts, np.arange(len(order)), 0))
        if name:
            split = members[group_any(above, refined != above)]
            figures = mapped(values[split], lambda value: "none" if value == _NONE else number(value))
            reasons[split] += np.where(reasons[split] == "", "", "; ").astype(object) + f"{name}: " + figures
        above = refined
        if len(np.unique(above)) == len(above):
            break
    ranks = np.full(len(chosen), np.nan)
    ranks[members] = above + 1
    return Ranking(ranks, reasons)


def rank_players(
    ledger: Ledger,
    seats: pd.DataFrame,
    totals: Floats,
    eligible: Bools,
    scores: Floats,
    on_top_board: Bools,
    settings: Settings,
) -> Ranking:
    """`scores` has each seat's score before weights; `on_top_board` marks the seats of that board."""
    count = len(ledger.players)
    lines = ledger.of_seats(scores, np.nan) * ledger.share

    def keys(*first: Key) -> Iterator[Key]:
        yield from first
        for name in settings.tie_breaks:
            yield from _tie_break(name, ledger, seats, lines)

    placed = np.zeros(count, dtype=bool)
    finalists = Ranking(np.full(count, np.nan), np.full(count, "", dtype=object))
    there = ledger.of_seats(on_top_board, False)
    if there.any() and not np.isnan(lines[there]).any():
        on_board = group_sum(ledger.who[there], lines[there], count)
        finalists = order_by(
            eligible & (group_sum(ledger.who, there, count) > 0),
            keys(("", on_board), ("then total", totals)),
        )
        placed = finalists.ranks <= (settings.top_places or 0)
        told = "top board score: " + mapped(on_board, number)
        finalists.reasons[:] = np.where(finalists.reasons == "", told, told + "; " + finalists.reasons)
    rest = order_by(eligible & ~placed, keys(("", totals)))
    return Ranking(
        np.where(placed, finalists.ranks, rest.ranks + placed.sum()),
        np.where(placed, finalists.reasons, rest.reasons),
    )


def _tie_break(name: str, ledger: Ledger, seats: pd.DataFrame, lines: Floats) -> Iterator[Key]:
    count = len(ledger.players)
    played = np.flatnonzero(~np.isnan(lines))
    if name == "games":
        yield name, group_sum(ledger.who, ~np.isnan(lines), count)
    elif name == "best game":
        played = played[np.argsort(-lines[played], kind="stable")]
        place = position_in_group(ledger.who[played])
        by_place: list[Ints] = np.split(
            played[np.argsort(place, kind="stable")], np.cumsum(np.bincount(place))[:-1]
        )
        for index, chosen in enumerate(by_place):
            values = np.full(count, _NONE)
            values[ledger.who[chosen]] = lines[chosen]
            yield f"{ordinal(index + 1)} best game" if index else name, values
    else:
        figures = np.nan_to_num(ledger.of_seats(seats[_COLUMNS[name]].to_numpy(), 0) * ledger.share)
        yield name, group_sum(ledger.who[played], figures[played], count)
