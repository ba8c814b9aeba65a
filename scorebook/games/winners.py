"""Who won each game, where the highest score does."""

import numpy as np
import pandas as pd

from scorebook.core.arrays import TOLERANCE, group_sum
from scorebook.model.frames import Ending, Finish
from scorebook.model.seats import Seats


def with_winners(seats: Seats) -> Seats:
    """One blank score leaves its game without a winner."""
    ids = seats["game"]
    best = pd.Series(seats["score"]).groupby(ids).transform("max", skipna=False).to_numpy()
    won = seats["score"] >= best - TOLERANCE
    winners = group_sum(ids, won)[ids]
    ending = np.select(
        [winners > 1, winners == 1, ~seats["is_unfinished"] | seats["is_recorded"]],
        [Ending.SHARED_WIN, Ending.WIN, Ending.ERROR],
        Ending.IN_PROGRESS,
    )
    return seats.with_columns(
        top=won / np.maximum(winners, 1),
        finish=np.select([~won, winners == 1], [Finish.OTHER, Finish.TOP], Finish.SHARED_TOP),
        ending=ending,
        winning_score=best,
    )
