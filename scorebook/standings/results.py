"""Credits each seat to its players. `model/frames.py` says what a row of the results is."""

from typing import Any

import numpy as np
import pandas as pd

from scorebook.core.arrays import objects
from scorebook.core.log import Log
from scorebook.core.names import name_key
from scorebook.core.spelling import fold
from scorebook.model.scored import ScoredGames
from scorebook.model.settings import Settings


def list_players(seats: pd.DataFrame) -> "pd.Index[Any]":
    """Everyone who played, in alphabetical order."""
    names = pd.concat([seats["player"], seats["substitute"]]).dropna().unique()
    return pd.Index(objects(sorted(names, key=lambda name: (fold(name), name_key(name)))), dtype=object)


def credit_seats(scored: ScoredGames, names: "pd.Index[Any]", settings: Settings, log: Log) -> pd.DataFrame:
    """The results' `player`, `round_id`, `seat`, `is_game` and `share`."""
    seats = scored.seats[["round_id", "player", "substitute"]].assign(seat=scored.seats.index)
    starter, substitute = _shares(scored.seats, settings, log)
    results = pd.concat(
        [
            seats.assign(share=starter),
            seats.assign(share=substitute, player=seats["substitute"])[seats["substitute"].notna()],
            scored.sit_outs[~scored.sit_outs["also_played"]].assign(seat=-1, share=1.0),
        ]
    )[["player", "round_id", "seat", "share"]]
    results = results.assign(
        player=names.get_indexer(pd.Index(results["player"], dtype=object)), is_game=results["seat"] >= 0
    )
    results = results[(results["player"] >= 0) & (results["share"] != 0)]
    order = scored.rounds["order"]
    return results.sort_values("round_id", key=lambda ids: ids.map(order), kind="stable", ignore_index=True)


def _shares(
    seats: pd.DataFrame, settings: Settings, log: Log
) -> tuple["pd.Series[float]", "pd.Series[float]"]:
    """The starter's and the substitute's share of each seat. NaN if it can't be known."""
    replaced, rule = seats["substitute"].notna(), settings.replacements
    if rule != "pro rata":
        return (~replaced | (rule == "starter")).astype(float), (replaced & (rule == "finisher")).astype(
            float
        )
    before, years = seats["years_before_replacement"], seats["years_played"]
    share = (before / years).where(before < years).where(replaced, 1.0)
    for seat in seats[share.isna() & seats["official"].notna()].to_dict("records"):
        last = seat["replaced_in"] - seat["years_before_replacement"] + seat["years_played"] - 1
        code, why = (
            "years-out-of-order",
            f"that was after the power's last year, {last:.0f}. Correct the year",
        )
        if np.isnan(seat["replaced_in"]):
            code = "value-missing"
            why = f'the year is missing. Type it under Replaced in, or as "A; B in {settings.map.years[4]}"'
        elif np.isnan(last):
            code = "year-missing"
            why = "the power's last year is missing. Type its Final year, or when it was Eliminated"
        message = f"{seat['substitute']} took over from {seat['player']} and the score is split pro rata"
        log.add(code, f"{message}, but {why}.", seat["player_at"], severity="error")
    return share, 1 - share
