"""The check and score steps, which are the same for every game. Any round of any game may be Recorded."""

import inspect
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from scorebook.core.arrays import Floats, first_rows, present
from scorebook.core.problems import UNKNOWN
from scorebook.core.spelling import fold
from scorebook.core.wording import say
from scorebook.games.completeness import Completeness, check_titles
from scorebook.games.finishing import has_finishes, places_at_table, report_finishes, with_winners
from scorebook.games.game import Game
from scorebook.games.game_values import with_game_values
from scorebook.games.place_points import counts_wins, paid_by_place, place_points, points_for_places
from scorebook.games.recorded import recorded_scores, report_mismatches
from scorebook.games.roll_call import RollCallCheck
from scorebook.games.rounds import list_rounds, list_rounds_to_come, with_rounds_of_byes
from scorebook.games.sit_outs import find_sit_outs, spelt_byes, usable_roll_call
from scorebook.model.fields import FINISH_HEADERS
from scorebook.model.flags import MOST_SEATS_TO_REVIEW
from scorebook.model.frames import Games
from scorebook.model.scored import Checked, ScoredGames, SystemScores, system_name
from scorebook.model.seat_columns import CheckedColumns, Ending, ScoredColumns
from scorebook.model.seats import Seats
from scorebook.model.setting import RECORDED


def check_seats(game: Game[Any], seats: Seats) -> Checked[Any]:
    usual, by_round, _ = game.official
    recorded = {key: name == RECORDED for key, name in by_round.items()}
    seats = seats.adding(
        CheckedColumns,
        system=seats.by_round(by_round, usual),
        is_recorded=seats.by_round(recorded, usual == RECORDED).astype(bool),
    )
    checked = game.check(seats)
    game.log.entries += checked.problems
    return checked


def score_games(game: Game[Any], checked: Checked[Any]) -> ScoredGames:
    settings, log = game.settings, game.log
    systems = _system_scores(game, checked)
    score = _official_scores(checked.seats, systems)
    seats = checked.seats.adding(ScoredColumns, **{"score": score, "table_score": score} | checked.describe())
    if seats.spec.highest_score_wins or settings.place_points:
        places = places_at_table(seats, seats["table_score"], settings)
        seats = seats.adding(ScoredColumns, place=places, score_sign=seats.score_signs(settings))
    if seats.spec.highest_score_wins:
        are_paid = (
            bool(points_for_places(seats, settings))
            or not paid_by_place(seats).all()
            or np.isnan(score).all()
        )
        report_finishes(seats, settings, log, are_paid=bool(are_paid))
        seats = with_winners(seats, settings)
    games = _list_games(seats)
    event_system = game.official.usual, game.wording(game.official.usual)
    if by_place := place_points(seats, settings, log):
        # Where only places were typed there are no scores to add up, and those of titles can't be.
        has_sums = (seats.filled("typed_score").any() or not has_finishes(seats).any()) and not counts_wins(
            seats, settings
        )
        systems = [*(s for s in systems if s.name != RECORDED or has_sums), by_place]
        paid = paid_by_place(seats)
        seats = seats.adding(
            ScoredColumns,
            score=np.where(paid, by_place.scores, seats["score"]),
            system=np.where(paid, by_place.name, seats["system"]),
        )
        event_system = (by_place.name, by_place.rule) if paid.all() else event_system
    official = list(map(system_name, pd.unique(seats["system"]))) or [game.official.usual]

    frame, rounds = with_game_values(seats, settings, log), list_rounds(seats, settings)
    byes = spelt_byes(seats.byes, frame, settings, log)
    roll_call = usable_roll_call(frame, rounds, byes, settings, log)
    to_come = list_rounds_to_come(game, rounds, roll_call)
    rounds, byes = with_rounds_of_byes(rounds, byes, to_come)
    called = roll_call and RollCallCheck(seats, games, roll_call, settings, log, is_last=not to_come)
    checks = tuple(Completeness(seats, games, settings, log).checks(called.checks() if called else ()))
    return ScoredGames(
        game.spec._replace(says_table=seats.spec.says_table),
        frame,
        games,
        rounds,
        find_sit_outs(frame, rounds, roll_call, byes, to_come, settings, log),
        _shown(seats, checked.also_shown),
        seats.cells,
        seats.own,
        tuple(systems),
        official=official[0] if len(official) == 1 else say("{systems:and}, by round", systems=official),
        official_names=tuple(name for name in official if name != UNKNOWN),
        event_system=event_system,
        notices=checked.notices,
        to_come=to_come,
        powers=settings.map.powers if game.spec.has_powers else (),
        ranges=seats.ranges,
        checks=(*seats.checks, *checks, *check_titles(seats, settings)),
        cannot_be_seated=seats.lacks_a_round or bool(called and called.renamed),
        in_doubt=seats.in_doubt,
        name_advice=seats.name_advice,
        checked=checked if len(seats) <= MOST_SEATS_TO_REVIEW else None,  # It takes memory.
        roll_call=roll_call,
        tables=seats.tables,
        to_fill_in=(*map(seats.spec.header, checked.to_fill_in), *_finishes_to_fill_in(seats)),
    )


def _system_scores(game: Game[Any], checked: Checked[Any]) -> list[SystemScores]:
    """Each system's scores, with the Score column audited, and as a system of its own where it counts."""
    seats, scores = checked.seats, game.score(checked)
    if seats.filled("typed_score").any():
        for system, rows in game.audited(checked, scores):
            report_mismatches(seats, system, rows, game.log)
    return (
        [recorded_scores(seats, game.settings, game.log), *scores] if seats["is_recorded"].any() else scores
    )


def _official_scores(seats: Seats, systems: Sequence[SystemScores]) -> Floats:
    score, official = np.full(len(seats), np.nan), set(pd.unique(seats["system"]))
    for system in systems:
        if system.name in official:
            score = np.where(seats["system"] == system.name, system.scores, score)
    score[seats.anywhere(seats["is_second_seat"])] = np.nan
    return score


def _list_games(seats: Seats) -> pd.DataFrame:
    first = first_rows(seats["game"])
    known = {key: seats[key][first] for key in inspect.get_annotations(Games) if key in seats}
    ending = known.pop("ending", np.full(len(first), Ending.UNKNOWN))
    ending = np.select(
        [ending != Ending.UNKNOWN, seats["has_error"][first], seats["is_recorded"][first]],
        [ending, Ending.ERROR, Ending.RECORDED],
        Ending.IN_PROGRESS,
    )
    in_progress = seats["is_unfinished"] & ~seats.anywhere(~np.isnan(seats["score"])) & ~has_finishes(seats)
    return Games.frame(ending=ending, in_progress=in_progress[first], **known)


def _finishes_to_fill_in(seats: Seats) -> list[str]:
    headers = {key.word for key in seats.own} | {fold(h) for table in seats.tables for h in table.headers}
    asked = [header for header, words in FINISH_HEADERS.items() if not headers.isdisjoint(words)]
    return [*asked] if seats.spec.highest_score_wins else []


def _shown(seats: Seats, also: Sequence[str]) -> dict[str, str]:
    def is_used(key: str) -> bool:
        return bool(seats.filled(key).any() or (key in seats and present(seats[key]).any()))

    always = {*seats.spec.always_shown, *also}
    return {
        field.key: field.header for field in seats.spec.fields if field.key in always or is_used(field.key)
    }
