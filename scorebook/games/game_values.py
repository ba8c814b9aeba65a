"""What each game is worth after its override, adjustment and weights."""

import numpy as np
import pandas as pd

from scorebook.core.arrays import Bools, blanks, frame_of
from scorebook.core.log import Log
from scorebook.model.seat_columns import DEFAULTS_OF_SEATS, ValuedColumns
from scorebook.model.seats import Seats
from scorebook.model.settings import Settings
from scorebook.model.value_steps import VALUE_STEPS, after_steps, figures_of_settings


def cannot_be_valued(seats: Seats, settings: Settings) -> Bools:
    """The seats with an error in something that their value depends on, besides the score and their round's
    weight."""
    has_bad_setting = not settings.broken.isdisjoint(["rounds", *(step.key for step in VALUE_STEPS)])
    return _has_bad_cell(seats) | has_bad_setting


def _has_bad_cell(seats: Seats) -> Bools:
    return np.asarray(
        np.any([seats.unreadable(key) for key in ("weight", *(s.key for s in VALUE_STEPS))], axis=0)
    )


def with_game_values(seats: Seats, settings: Settings, log: Log) -> pd.DataFrame:
    """The seats' frame with `ValuedColumns`, and with every column that has a default."""
    columns = seats.arrays | figures_of_settings(settings, len(seats))
    game_value = np.where(
        cannot_be_valued(seats, settings), np.nan, after_steps(VALUE_STEPS, seats["score"], frame_of(columns))
    )
    weights = {key: entry.weight for key, entry in settings.rounds.items() if entry.weight is not None}
    factor = np.nan_to_num(seats["weight"], nan=1) * seats.by_round(weights, 1).astype(np.float64)
    factor[_has_bad_cell(seats)] = np.nan
    seats = seats.adding(
        ValuedColumns,
        source=log.cell_references(seats["row_at"]),
        game_value=game_value,
        factor=factor,
        official=game_value * factor,
    )
    columns |= seats.arrays
    columns |= {
        key: np.broadcast_to(value, len(seats))
        for key, value in DEFAULTS_OF_SEATS.items()
        if key not in columns
    }
    if seats["not_played"].any():
        columns |= {
            key: np.where(seats["not_played"], blanks(1), seats[key]) for key in ("player", "substitute")
        }
    return frame_of(columns)
