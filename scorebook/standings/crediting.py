"""Credits each seat to its players. `model/frames.py` says what a row of the results is."""

import numpy as np
import pandas as pd

from scorebook.core.arrays import frame_of
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.model.roster import Appearances
from scorebook.model.scored import ScoredGames
from scorebook.model.settings import Settings
from scorebook.model.value_steps import starters_share


def list_occupants(scored: ScoredGames, settings: Settings) -> Appearances:
    """Each seat's player, then each seat's substitute, and then those who were there but sat out."""
    seats, sitters = scored.seats, scored.sit_outs[scored.sit_outs["is_present"]]
    # A substitute may well have played at another board of the round.
    together = seats["game" if settings.several_games else "round_id"]
    return Appearances.of(
        np.concatenate([seats["player"], seats["substitute"], sitters["player"]]),
        np.concatenate([together, len(seats) + seats["game"], np.full(len(sitters), -1)]),
        np.concatenate([seats["player_at"], seats["substitute_at"], sitters["at"]]),
    )


def credit_seats(scored: ScoredGames, occupants: Appearances, settings: Settings, log: Log) -> pd.DataFrame:
    """The results' `player`, `round_id`, `seat`, `is_game` and `share`."""
    seats, count = scored.seats, len(scored.seats)
    starter_share, substitute_share = shares_of(seats, settings)
    if starter_share.hasnans:
        _report_unknown_shares(seats[starter_share.isna()], settings, log)
    sit_outs = scored.sit_outs[~scored.sit_outs["also_played"]]
    sitters = occupants.names.get_indexer(pd.Index(sit_outs["player"], dtype=object))
    # Each seat's starter, then each seat's substitute, and then the sit-outs.
    player = np.append(occupants.coded.codes[: 2 * count] - 1, sitters)
    seat = np.append(np.tile(np.arange(count), 2), np.full(len(sitters), -1))
    round_id = np.append(np.tile(seats["round_id"], 2), sit_outs["round_id"]).astype(np.int64)
    share = np.concatenate([starter_share, substitute_share, np.ones(len(sitters))])
    rows = np.flatnonzero((player >= 0) & (share != 0))
    rows = rows[np.argsort(scored.rounds["order"].to_numpy()[round_id[rows]], kind="stable")]
    columns = {"player": player, "round_id": round_id, "seat": seat, "share": share, "is_game": seat >= 0}
    return frame_of({name: values[rows] for name, values in columns.items()})


def shares_of(seats: pd.DataFrame, settings: Settings) -> tuple["pd.Series[float]", "pd.Series[float]"]:
    """The starter's and the substitute's share of each seat. NaN if it can't be known."""
    replaced = seats["substitute"].notna()
    if settings.replacements != "pro rata":
        starter, substitute = ~replaced | settings.credits_starter, replaced & settings.credits_substitute
        return starter.astype(float), substitute.astype(float)
    with np.errstate(all="ignore"):  # A power that was not played has no years.
        shares = starters_share(
            seats["years_before_replacement"].to_numpy(), seats["years_played"].to_numpy()
        )
    share = pd.Series(shares, seats.index).where(replaced, 1.0)
    return share, 1 - share


def _report_unknown_shares(seats: pd.DataFrame, settings: Settings, log: Log) -> None:
    for seat in seats[seats["official"].notna()].to_dict("records"):
        last = seat["replaced_in"] - seat["years_before_replacement"] + seat["years_played"] - 1
        if np.isnan(seat["replaced_in"]):
            code = "value-missing"
            message = Phrase(
                "{substitute} took over from {player} and the score is split pro rata, but the year is "
                'missing. Type it under Replaced in, or as "A; B in {example}".'
            )
        elif np.isnan(last):
            code = "year-missing"
            message = Phrase(
                "{substitute} took over from {player} and the score is split pro rata, but the power's last "
                "year is missing. Type its Final year, or when it was Eliminated."
            )
        else:
            code = "years-out-of-order"
            message = Phrase(
                "{substitute} took over from {player} and the score is split pro rata, but that was after "
                "the power's last year, {last:.0f}. Correct the year."
            )
        names = {key: seat[key] for key in ("player", "substitute")}
        log.add(
            code,
            message,
            seat["player_at"],
            severity="error",
            last=last,
            example=settings.map.years[4],
            **names,
        )
