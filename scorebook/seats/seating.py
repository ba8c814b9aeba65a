"""Builds the frame of seats that the standings are made from, and checks who sat where."""

import numpy as np
import pandas as pd

from scorebook.arrays import (
    Bools,
    Ints,
    Objects,
    distinct,
    frame_of,
    group_ids,
    position_in_group,
    present,
)
from scorebook.log import Log
from scorebook.phrases import listed
from scorebook.seats.games import Games
from scorebook.seats.substitutes import Occupants, read_occupants
from scorebook.settings.model import RoundEntry, Settings
from scorebook.sheets import cells
from scorebook.sheets.cells import Subject, parse_column, parse_numbers
from scorebook.sheets.headers import NAMES
from scorebook.sheets.labels import titled
from scorebook.sheets.numbers import decimal_number
from scorebook.sheets.rows import Rows


def read_seats(rows: Rows, games: Games, settings: Settings, subject: Subject, log: Log) -> pd.DataFrame:
    """A row per seat. `twice` marks a player's second seat in a game; `spoilt`, an unreadable override,
    adjustment or weight."""
    occupants = read_occupants(rows, settings, subject, log)
    amounts = {
        name: parse_numbers(rows[name], decimal_number(rows[name].values, least), log, name, subject)
        for name, least in (("Override", -np.inf), ("Adjustment", -np.inf), ("Weight", 0))
    }
    twice = find_players_twice(occupants.players, distinct(occupants.players).codes, occupants.at, games, log)
    _warn_of_seated_substitutes(occupants.players, occupants.substitutes, occupants.at, games, log)
    if settings.several_games is None and "Several games in a round" not in settings.broken:
        _warn_of_several_games(occupants, settings.replacements, games, twice, log)
    unnamed = np.flatnonzero(
        ~present(occupants.players) & ~np.any([rows[name].filled for name in NAMES], axis=0)
    )
    if 0 < len(unnamed) < len(rows):
        places = listed(map(log.place, occupants.at[unnamed]), most=6)
        message = (
            f"There is no player at {places}, so no one gets that score. If someone played, type the name."
        )
        log.add("player-missing", message, occupants.at[unnamed[0]])
    round_codes, keys = distinct(games.round_keys)
    entries = [settings.rounds.get(key) or RoundEntry("", 0) for key in keys]
    return frame_of(
        {
            "round": games.rounds,
            "board": games.boards,
            "round_id": games.round_ids,
            "round_key": games.round_keys,
            "game": games.ids,
            "player": occupants.players,
            "substitute": occupants.substitutes,
            "replaced_in": occupants.replaced_in,
            "player_at": occupants.at,
            "override": amounts["Override"].values,
            "adjustment": amounts["Adjustment"].values,
            "weight": amounts["Weight"].values,
            "reason": parse_column(
                rows["Reason"], cells.as_text, log, "Reason", subject, harmless=True
            ).values,
            "spoilt": np.any([amount.bad for amount in amounts.values()], axis=0),
            "twice": twice,
            "round_weight": np.array([1.0 if e.weight is None else e.weight for e in entries])[round_codes],
            "always_counts": np.array([bool(entry.always_counts) for entry in entries])[round_codes],
            "team_round": np.array([bool(entry.team_round) for entry in entries])[round_codes],
        }
    )


def find_players_twice(players: Objects, ids: Ints, at: Ints, games: Games, log: Log) -> Bools:
    """`ids` are equal for one player, and 0 for none."""
    twice: Bools = (ids > 0) & pd.Index(games.ids * (ids.max(initial=0) + 1) + ids).duplicated()
    for row in np.flatnonzero(twice & ~games.unclear).tolist():
        advice = "Correct one of the two; if they are two people, make their names differ."
        log.add(
            "player-twice", f"{players[row]} is in {games.title(row) or 'this game'} twice. {advice}", at[row]
        )
    return twice


def _warn_of_seated_substitutes(
    players: Objects, substitutes: Objects, at: Ints, games: Games, log: Log
) -> None:
    rows = np.flatnonzero(present(substitutes))
    if len(rows):
        ids = group_ids(np.append(games.ids, games.ids[rows]), np.append(players, substitutes[rows]))
        for row in rows[position_in_group(ids)[len(players) :] > 0].tolist():
            message = (
                f"{substitutes[row]} is a substitute in {games.title(row)}, and has another seat in it. "
                "Check the name."
            )
            log.add("player-twice", message, at[row], severity="warning")


def _warn_of_several_games(
    occupants: Occupants, replacements: str, games: Games, twice: Bools, log: Log
) -> None:
    """One warning for each round, since it takes one setting to answer them all."""
    replaced = present(occupants.substitutes)
    starters = np.flatnonzero(
        present(occupants.players)
        & ~twice
        & ~games.unclear
        & (~replaced | (replacements in ("starter", "pro rata")))
    )
    finishers = np.flatnonzero(replaced & (replacements in ("finisher", "pro rata")))
    rows = np.append(starters, finishers)
    players = np.append(occupants.players[starters], occupants.substitutes[finishers])
    again = np.flatnonzero(position_in_group(group_ids(games.round_ids[rows], players)) == 1)
    for _, found in pd.Series(again).groupby(games.round_ids[rows[again]]):
        row = int(rows[found.iloc[0]])
        log.add(
            "player-in-two-games",
            f"{listed(players[found])} played more than one game in {titled('Round', games.rounds[row])}. "
            "Each counts as a result of its own. Correct the name, or set Several games in a round to "
            "separate, best or sum.",
            occupants.at[row],
        )
