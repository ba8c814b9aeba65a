"""What each game is worth after its override, adjustment and weights."""

import numpy as np
import pandas as pd

from scorebook.core.arrays import Bools, blanks, round_half_up
from scorebook.core.log import Log
from scorebook.model.frames import ScoredSeats
from scorebook.model.seats import Seats
from scorebook.model.settings import Settings


def _has_unreadable_change(seats: Seats) -> Bools:
    return seats.unreadable("adjustment") | seats.unreadable("override") | seats.unreadable("weight")


def cannot_be_valued(seats: Seats, settings: Settings) -> Bools:
    """The seats with an error in something that their value depends on, besides the score."""
    has_error = _has_unreadable_change(seats)
    unweighed = {key: True for key, entry in settings.rounds.items() if np.isnan(entry.weight or 0)}
    is_broken = bool({"score_decimals", "rounds"} & settings.broken)
    return np.asarray(has_error | seats.by_round(unweighed, False).astype(bool) | is_broken)


def with_game_values(seats: Seats, settings: Settings, log: Log) -> pd.DataFrame:
    """The frame that `ScoredSeats` declares."""
    has_error = _has_unreadable_change(seats)
    game_value = np.where(np.isnan(seats["override"]), seats["score"], seats["override"])
    if settings.score_decimals is not None:
        game_value = round_half_up(game_value, settings.score_decimals)
    game_value = game_value + np.nan_to_num(seats["adjustment"])
    game_value[has_error | bool({"score_decimals", "rounds"} & settings.broken)] = np.nan
    weights = {key: entry.weight for key, entry in settings.rounds.items() if entry.weight is not None}
    factor = np.nan_to_num(seats["weight"], nan=1) * seats.by_round(weights, 1).astype(np.float64)
    factor[has_error] = np.nan
    columns = {
        "source": log.cell_references(seats["row_at"]),
        "decimals": np.full(len(seats), settings.score_decimals, dtype=np.float64),
        "game_value": game_value,
        "factor": factor,
        "official": game_value * factor,
    }
    if seats["not_played"].any():
        columns |= {
            key: np.where(seats["not_played"], blanks(1), seats[key]) for key in ("player", "substitute")
        }
    return ScoredSeats.completed(seats.columns | columns)
