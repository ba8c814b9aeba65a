"""The players of an event or a circuit: who they are, their totals, and their order in the standings."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from scorebook.core.arrays import Array, frame_of, objects
from scorebook.core.spelling import name_key
from scorebook.model.frames import Players
from scorebook.model.side_sheets import PlayerEntry
from scorebook.standings.ranking import Ranking
from scorebook.standings.totals import Totalling, Totals


def roster(names: "pd.Index[Any]", listed: Mapping[str, PlayerEntry]) -> pd.DataFrame:
    """What the Players sheet says of each player."""
    unlisted = PlayerEntry("", 0)
    entries = [listed.get(name_key(name), unlisted) if listed else unlisted for name in names]
    adjustments = np.array([entry.adjustment or 0 for entry in entries], dtype=float)
    return frame_of(
        {
            "name": names.to_numpy(),
            "team": objects(entry.team for entry in entries),
            "unranked": np.array([bool(entry.unranked) for entry in entries], dtype=bool),
            "adjustment": adjustments,
            "tie_order": np.array([entry.tie_order for entry in entries], dtype=float),
            "reason": objects(entry.reason for entry in entries),
            "has_error": np.isnan(adjustments),
        }
    )


def with_totals(players: pd.DataFrame, totals: Totals, how: Totalling) -> pd.DataFrame:
    players = players.assign(
        games=totals.games,
        has_enough=totals.games + totals.awaited >= how.minimum_games,
        total=totals.total + players["adjustment"] if how.is_known else np.nan,
        is_provisional=players["has_error"] | totals.has_blank,
    )
    return players.assign(is_eligible=players["has_enough"] & ~players["unranked"] & players["total"].notna())


def in_standing_order(
    players: pd.DataFrame, ranking: Ranking, sign: int = 1, **columns: Array
) -> pd.DataFrame:
    """The frame that `Players` declares, by rank and then name.

    A player marked Unranked goes where their total falls. Those who have no rank go last, by total.
    """
    ranks, descending = ranking.ranks.reindex(players.index), -sign * players["total"].round(9)
    ahead = np.searchsorted(np.sort(descending[ranks.notna()]), descending, side="right")
    places = np.where(players["unranked"] & (ahead < ranks.count()), ahead + 0.5, ranks)
    return Players.frame(
        **{column: players[column] for column in ("name", "total", "games", "team", "is_provisional")},
        rank=ranks,
        tie_break=ranking.reasons.reindex(players.index, fill_value=""),
        **columns,
    ).iloc[np.lexsort((descending, places))]
