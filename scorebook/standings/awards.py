"""Best country: the best result with each power."""

import numpy as np
import pandas as pd

from scorebook.arrays import Bools, frame_of, present
from scorebook.settings.model import Settings
from scorebook.standings.ledger import Ledger
from scorebook.standings.ranking import order_by


def best_countries(ledger: Ledger, seats: pd.DataFrame, eligible: Bools, settings: Settings) -> pd.DataFrame:
    """Scores are taken before weights, which say how much a round matters and not how well it was played."""
    power = ledger.of_seats(seats["power"].to_numpy(), None)
    score = ledger.of_seats(seats["base"].to_numpy(), np.nan) * ledger.share
    centres = ledger.of_seats(seats["centres"].to_numpy(), np.nan)
    counted = np.nan_to_num(centres, nan=-1)
    keys = [score, counted]
    candidates = (
        eligible[ledger.who] & ~np.isnan(score) & present(power) & ("Best country by" not in settings.broken)
    )
    if settings.best_country_by == "centres":
        keys = [~ledger.of_seats(seats["lost_to_solo"].to_numpy(), False) * 1.0, counted, score]
        candidates &= ~np.isnan(centres)
    winners = [np.empty(0, dtype=np.int64)]
    for name in sorted(pd.unique(power[candidates])):
        best = np.flatnonzero(order_by(candidates & (power == name), (("", key) for key in keys)).ranks == 1)
        winners.append(best[np.unique(ledger.who[best], return_index=True)[1]])
    lines = np.concatenate(winners)
    shared = pd.Index(power[lines]).duplicated(keep=False)
    where = {"File": "file", "Round": "round", "Board": "board"}
    return frame_of(
        {
            "Power": power[lines],
            "Player": ledger.players[ledger.who[lines]],
            "Score": score[lines],
            "Centres": centres[lines],
            **{
                header: seats[column].to_numpy()[ledger.seat[lines]]
                for header, column in where.items()
                if column in seats
            },
            "Award": "Best " + power[lines] + np.where(shared, " (shared)", "").astype(object),
        }
    )
