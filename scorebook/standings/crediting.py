"""Credits each seat to its players. `model/frames.py` says what a row of the results is."""

import numpy as np
import pandas as pd

from scorebook.core.arrays import Coded, distinct
from scorebook.core.log import Log
from scorebook.core.names import name_key
from scorebook.core.spelling import fold
from scorebook.model.scored import ScoredGames
from scorebook.model.settings import Settings


def list_occupants(seats: pd.DataFrame) -> Coded:
    """Each seat's player, and then each seat's substitute, as codes into the names in alphabetical order."""
    codes, found = distinct(np.concatenate([seats["player"], seats["substitute"]]))
    keys = [f"{fold(name)} {name_key(name)}" for name in found[1:]]
    order = np.array([0, *(code + 1 for code in sorted(range(len(keys)), key=keys.__getitem__))])
    return Coded(np.argsort(order)[codes], found[order])


def credit_seats(scored: ScoredGames, occupants: Coded, settings: Settings, log: Log) -> pd.DataFrame:
    """The results' `player`, `round_id`, `seat`, `is_game` and `share`."""
    seats = scored.seats[["round_id"]].assign(seat=scored.seats.index)
    starters, substitutes = np.split(occupants.codes - 1, 2)
    starter_share, substitute_share = _shares(scored.seats, settings, log)
    sit_outs = scored.sit_outs[~scored.sit_outs["also_played"]]
    sitters = pd.Index(occupants.found[1:], dtype=object).get_indexer(
        pd.Index(sit_outs["player"], dtype=object)
    )
    results = pd.concat(
        [
            seats.assign(player=starters, share=starter_share),
            seats.assign(player=substitutes, share=substitute_share)[substitutes >= 0],
            sit_outs.assign(player=sitters, seat=-1, share=1.0),
        ]
    )[["player", "round_id", "seat", "share"]]
    results = results.assign(is_game=results["seat"] >= 0)[(results["player"] >= 0) & (results["share"] != 0)]
    order = scored.rounds["order"]
    return results.sort_values("round_id", key=lambda ids: ids.map(order), kind="stable", ignore_index=True)


def _shares(
    seats: pd.DataFrame, settings: Settings, log: Log
) -> tuple["pd.Series[float]", "pd.Series[float]"]:
    """The starter's and the substitute's share of each seat. NaN if it can't be known."""
    replaced = seats["substitute"].notna()
    if settings.replacements != "pro rata":
        starter, substitute = ~replaced | settings.credits_starter, replaced & settings.credits_substitute
        return starter.astype(float), substitute.astype(float)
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
