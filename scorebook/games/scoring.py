"""The scoring step, which is the same for every game. Any round of any game may be Recorded."""

import numpy as np
import pandas as pd

from scorebook.cells.parsing import as_text, parse_column
from scorebook.core.arrays import Array, present
from scorebook.core.phrases import listed
from scorebook.core.problems import UNKNOWN
from scorebook.games.game import CheckedGames, Game
from scorebook.games.place_points import place_points
from scorebook.games.recorded import read_typed, recorded_scores, report_mismatches
from scorebook.games.rounds import list_rounds, list_rounds_to_come, warn_of_missing_boards
from scorebook.games.seats import build_seats, note_missing_players, read_amounts, warn_of_several_games
from scorebook.games.sit_outs import find_sit_outs, usable_roll_call
from scorebook.model.scored import ScoredGames
from scorebook.model.settings import WORKBOOK
from scorebook.settings.own_rules import PLACE_POINTS


def score_games(game: Game, checked: CheckedGames) -> ScoredGames:
    checker, log = checked.checker, game.log
    systems = checked.score()
    typed = read_typed(checker)
    for system, rows in checked.audited(typed, systems):
        report_mismatches(typed, system, rows, checker)
    if checker.recorded.any():
        systems.insert(0, recorded_scores(typed, checker))
    score = np.full(len(checker.rows), np.nan)
    official = list(pd.unique(checker.official)) or [game.official.usual]
    for system in systems:
        score = (
            np.where(checker.official == system.name, system.scores, score)
            if system.name in official
            else score
        )
    score[checker.games.anywhere(checker.twice)] = np.nan

    amounts = read_amounts(checker)
    reasons = parse_column(
        checker.rows["Reason"], as_text, log, "Reason", checker.subject, harmless=True
    ).values
    optional: dict[str, Array] = {"Score": typed.values} | {
        name: amount.values for name, amount in amounts.items()
    }
    optional |= {
        "Reason": reasons,
        "Replaced by": checker.occupants.substitutes.values,
        "Replaced in": checker.occupants.replaced_in,
    }
    used = [
        name for name, values in optional.items() if checker.rows[name].filled.any() or present(values).any()
    ]
    details = checked.describe(score, {name: checker.display_column(name, optional[name]) for name in used})

    event_system = game.official.usual, game.rule_of(game.official.usual)
    paid, deciding = checker.recorded | game.pays_by_place, checker.official
    if (given := game.settings.place_points) and paid.any():
        systems.append(by_place := place_points(given, score, paid, checker))
        score = np.where(paid, by_place.scores, score)
        official = list(pd.unique(deciding := np.where(paid, by_place.name, deciding)))
        event_system = (by_place.name, by_place.rule) if paid.all() else event_system
    elif given and given.origin == WORKBOOK and len(score):
        message = f"{PLACE_POINTS} applies only to Progress and to Recorded scores, so it was not used."
        log.add("setting-unused", f"{message} For Diplomacy, use PLACES on a Formulas sheet.", given.at)
    seats = build_seats(checker, deciding, score, amounts, reasons, details.seats)
    note_missing_players(checker)
    warn_of_several_games(checker)
    rounds = list_rounds(checker.games, game.settings)
    roll_call = usable_roll_call(seats, rounds, game.settings, log)
    to_come = list_rounds_to_come(game, rounds, roll_call)
    warn_of_missing_boards(checker)
    return ScoredGames(
        game.traits,
        seats,
        details.games,
        rounds,
        find_sit_outs(seats, rounds, roll_call, to_come, game.settings, log),
        details.facts,
        tuple(systems),
        official=official[0] if len(official) == 1 else f"{listed(official)}, by round",
        official_names=tuple(name for name in official if name != UNKNOWN),
        event_system=event_system,
        understood=details.understood,
        own=checker.rows.own,
        summary=details.summary,
        notices=details.notices,
        to_come=to_come,
        roll_call=roll_call,
        powers=details.powers,
        to_fill_in=details.to_fill_in,
    )
