"""Warnings of what was typed, but had no effect or another one than it seems to."""

from itertools import islice
from typing import Any

import pandas as pd
from rapidfuzz import fuzz, process

from scorebook.core.arrays import Coded
from scorebook.core.log import Log
from scorebook.core.names import name_key
from scorebook.core.phrases import listed, number
from scorebook.model.scored import ScoredGames
from scorebook.model.settings import WORKBOOK, PlayerEntry, Settings
from scorebook.standings.ranking import Ranking
from scorebook.standings.similar_names import warn_of_similar_names, warn_of_similar_teams

_MOST_UNLISTED = 200


def warn_of_names(scored: ScoredGames, occupants: Coded, settings: Settings, log: Log) -> None:
    seats = scored.seats
    names = pd.Index(occupants.found[1:], dtype=object)
    doubted = warn_of_similar_names(seats, occupants, settings, log)
    warn_of_similar_teams(settings, log)
    absent = [entry for entry in settings.players.values() if entry.name not in names]
    on_roll_call = set(map(name_key, settings.roll_call.players if settings.roll_call else ()))
    expected = on_roll_call if scored.to_come else set()  # They may still come.
    _warn_of_absent(
        [entry for entry in absent if name_key(entry.name) not in expected],
        is_season=scored.is_pooled,
        log=log,
    )
    if 2 * (len(settings.players) - len(absent)) <= len(names):
        return
    cells = pd.concat([seats.set_index(column)[f"{column}_at"] for column in ("player", "substitute")])
    cells = cells[~cells.index.duplicated()]
    registered = {*settings.players, *on_roll_call}
    unused = [entry.name for entry in absent]
    unlisted = (name for name in names if name_key(name) not in registered and name not in doubted)
    for name in islice(unlisted, _MOST_UNLISTED):
        likeliest = process.extractOne(name, unused, scorer=fuzz.WRatio, processor=str.casefold)
        advice = (
            f"Did you mean {likeliest[0]}, who has no game? If not, add them." if likeliest else "Add them."
        )
        log.add("player-not-listed", f"{name} played, but is not on the Players sheet. {advice}", cells[name])


def _warn_of_absent(absent: list[PlayerEntry], *, is_season: bool, log: Log) -> None:
    """A folder's Players sheet is for all its files, so one file needn't have everyone on it."""
    expected = [entry for entry in absent if entry.adjustment and (is_season or entry.origin == WORKBOOK)]
    for entry in expected:
        message = f"The adjustment for {entry.name} was not counted, since nobody of that name played."
        log.add("player-never-played", f"{message} Check the spelling.", entry.at, severity="warning")
    if others := [entry for entry in absent if (entry.adjustment or entry.sat_out) and entry not in expected]:
        message = f"An adjustment or a sit-out was not counted for {listed(entry.name for entry in others)}"
        log.add(
            "player-never-played", f"{message}, who played no game here. Check the spelling.", others[0].at
        )


def warn_of_no_teams(settings: Settings, log: Log) -> None:
    uses = [("Team round", entry.at) for entry in settings.rounds.values() if entry.team_round][:1]
    uses += [("Team best", settings.at("Team best"))] if settings.team_best else []
    for what, at in () if any(entry.team for entry in settings.players.values()) else uses:
        message = f"{what} is set, but nobody has a Team on the Players sheet. Fill that in."
        log.add("setting-unused", message, at)


def warn_of_dropped_penalties(scored: ScoredGames, results: pd.DataFrame, log: Log) -> None:
    dropped = results["seat"][results["is_dropped"]]
    seats = scored.seats[scored.seats.index.isin(dropped) & (scored.seats["adjustment"] < 0)]
    for seat, player, amount in zip(seats.index, seats["player"], seats["adjustment"], strict=True):
        message = f"{player}'s penalty of {number(-amount)} was dropped, with the game that it is on."
        advice = "If it should count all the same, move it to Adjustment on the Players sheet."
        log.add("adjustment-dropped", f"{message} {advice}", scored.understood["Adjustment"].at[seat])


def warn_of_unsettled_ties(ranking: Ranking, names: "pd.Index[Any]", settings: Settings, log: Log) -> None:
    for tie_break, players in ranking.unsettled:
        message = (
            f"{listed(names[players])} stay tied, since {tie_break.removeprefix('then ')} is not known "
            f"for some of their games."
        )
        log.add(
            "tie-unsettled",
            f"{message} Type those games' Centres, Eliminated or Pick in the results.",
            settings.at("Tie-breaks") or settings.at("Top board"),
        )
