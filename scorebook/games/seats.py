"""Builds the frame of seats, with what each game is worth after its override, adjustment and weights."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np
import pandas as pd

from scorebook.cells.headers import NAMES
from scorebook.cells.numbers import decimal_number, plain_points
from scorebook.cells.parsing import Numbers, Parser, parse_numbers
from scorebook.core.arrays import Array, Bools, Floats, Ints, Objects, blanks, round_half_up
from scorebook.core.labels import titled
from scorebook.core.phrases import listed
from scorebook.games.checker import Checker
from scorebook.model.frames import Seats


def read_amounts(checker: Checker) -> dict[str, Numbers]:
    parsers: dict[str, Callable[[Objects], Parser[float]]]
    parsers = {
        "Adjustment": plain_points,
        "Override": plain_points,
        "Weight": partial(decimal_number, least=0),
    }
    return {
        name: parse_numbers(
            checker.rows[name], parser(checker.rows[name].coded.found), checker.log, name, checker.subject
        )
        for name, parser in parsers.items()
    }


def build_seats(
    checker: Checker,
    system: Objects,
    score: Floats,
    amounts: dict[str, Numbers],
    reasons: Objects,
    own: Mapping[str, Array],
) -> pd.DataFrame:
    """`own` has the optional columns that the game supplies."""
    games, settings, occupants = checker.games, checker.settings, checker.occupants
    override, adjustment = amounts["Override"].values, amounts["Adjustment"].values
    has_error = np.any([amount.bad for amount in amounts.values()], axis=0)
    game_value = np.where(np.isnan(override), score, override)
    if settings.score_decimals is not None:
        game_value = round_half_up(game_value, settings.score_decimals)
    game_value = game_value + np.nan_to_num(adjustment)
    game_value[has_error | bool({"Score decimals", "Rounds"} & settings.broken)] = np.nan
    weights = {key: entry.weight for key, entry in settings.rounds.items() if entry.weight is not None}
    round_weight = checker.by_round(lambda key: weights.get(key, 1)).astype(np.float64)
    factor = np.where(has_error, np.nan, amounts["Weight"].or_else(1) * round_weight)
    return Seats.frame(
        round=games.rounds,
        board=games.boards,
        round_id=games.round_ids,
        game=games.ids,
        player=_unless(checker.not_played, occupants.players.values),
        substitute=_unless(checker.not_played, occupants.substitutes.values),
        replaced_in=occupants.replaced_in,
        player_at=occupants.at,
        substitute_at=_substitute_cells(checker),
        source=checker.log.cell_references(checker.rows.source),
        system=system,
        score=score,
        override=override,
        decimals=np.full(len(score), settings.score_decimals, dtype=np.float64),
        adjustment=adjustment,
        reason=reasons,
        game_value=game_value,
        factor=factor,
        official=game_value * factor,
        **own,
    )


def _substitute_cells(checker: Checker) -> Ints:
    own_cell = checker.rows["Replaced by"]
    return (
        np.where(own_cell.filled, own_cell.at, checker.occupants.at)
        if own_cell.filled.any()
        else checker.occupants.at
    )


def _unless(left_out: Bools, names: Objects) -> Objects:
    return np.where(left_out, blanks(len(names)), names) if left_out.any() else names


def note_missing_players(checker: Checker) -> None:
    rows, log = checker.rows, checker.log
    at = checker.occupants.at[~np.any([rows[name].filled for name in NAMES], axis=0) & ~checker.not_played]
    if 0 < len(at) < (~checker.not_played).sum():
        places = listed(map(log.cell_reference, at), most=6)
        message = f"There is no player at {places}, so no one gets that score."
        log.add("player-missing", f"{message} If someone played, type the name.", at[0])


def warn_of_several_games(checker: Checker) -> None:
    """One warning for each round, since it takes one setting to answer them all."""
    settings, games, (players, substitutes, _, at) = checker.settings, checker.games, checker.occupants
    if settings.several_games is not None or "Several games in a round" in settings.broken:
        return
    replaced = substitutes.codes > 0
    is_starter = ~checker.twice & checker.reportable & (~replaced | settings.credits_starter)
    starters = np.flatnonzero(is_starter & (players.codes > 0) & ~checker.not_played)
    finishers = np.flatnonzero(replaced & settings.credits_substitute & ~checker.not_played)
    rows = np.append(starters, finishers)
    codes = np.append(players.codes[starters], substitutes.codes[finishers])
    repeats = pd.DataFrame({"row": rows, "round_id": games.round_ids[rows], "code": codes})
    repeats = repeats[repeats.duplicated(["round_id", "code"])].drop_duplicates(["round_id", "code"])
    for _, found in repeats.groupby("round_id"):
        row = found["row"].iloc[0]
        checker.log.add(
            "player-in-two-games",
            f"{listed(players.found[found['code']])} played more than one game in "
            f"{titled('Round', games.rounds[row])}. Each counts as a result of its own. Correct the name, or "
            "set Several games in a round to separate, best or sum.",
            at[row],
        )
