"""Scores that were typed by hand: taken as they are (Recorded), or audited against worked ones."""

from functools import partial

import numpy as np

from scorebook.core.answers import IGNORE, Way
from scorebook.core.arrays import TOLERANCE, Bools, Floats, group_any, mapped
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.spelling import fold
from scorebook.core.wording import number, say
from scorebook.games.checker import IN_PROGRESS
from scorebook.games.finishing import has_finishes, places_at_table
from scorebook.games.place_points import counts_wins
from scorebook.model.fields import SCORE
from scorebook.model.scored import SystemScores
from scorebook.model.seats import Seats
from scorebook.model.setting import RECORDED
from scorebook.model.settings import Settings


def agrees_with_typed(seats: Seats, scores: Floats) -> Bools:
    """To as many decimals as the typed scores have."""
    return np.asarray(
        np.abs(seats["typed_score"] - scores) <= 0.5 * 10.0 ** -seats["typed_decimals"] + TOLERANCE
    )


def report_missing_scores(seats: Seats, rows: Bools, log: Log) -> None:
    """Reports each of the rows that needs a typed score and has none."""
    played = ~seats["not_played"]
    blank = rows & played & ~seats.filled("typed_score") & ~seats.filled("override")
    # Rows that belong to no game of their own are taken a round at a time.
    is_alone = seats["is_unlabelled"] & ~seats.filled("power")
    begun = group_any(np.where(is_alone, seats["round_id"] + len(seats), seats["game"]), ~blank & played)
    begun |= has_finishes(seats)
    message = Phrase("{seat} has no Score, which {system} needs. Type it; 0 if it is none.")
    seats.report(log, blank & begun, "value-missing", message, "typed_score", system=seats["system"])
    seats.report_games(log, blank & ~begun, "in-progress", IN_PROGRESS, "typed_score")


def recorded_scores(seats: Seats, settings: Settings, log: Log) -> SystemScores:
    """Reports the recorded seats that lack their score, unless their places are all that counts."""
    is_typed, by_finish = seats.filled("typed_score"), has_finishes(seats)
    if by_finish.any() and (settings.place_points or counts_wins(seats, settings) or not is_typed.any()):
        by_finish &= ~np.isnan(places_at_table(seats, seats["typed_score"], settings)) | ~seats.anywhere(
            is_typed
        )
    else:
        by_finish[:] = False
    report_missing_scores(seats, seats["is_recorded"] & ~by_finish, log)
    scores = np.where(seats.anywhere(seats["has_bad_label"]), np.nan, seats["typed_score"])
    rule = say("The scores typed in the Score column, taken as they are.")
    working = partial(mapped, scores, lambda score: say("{score} as typed", score=number(score, 6)))
    sign = seats.spec.score_sign(settings)
    if sign < 0:
        rule += " " + say("The lowest is the best.")
    return SystemScores(fold(RECORDED), RECORDED, rule, say("the results"), 0, scores, working, sign)


def to_ignore_scores(seats: Seats) -> list[Way]:
    header = seats.header(SCORE)
    return [Way(Phrase("If the typed scores are your own"), IGNORE, header.text)] if header else []


def report_mismatches(seats: Seats, system: SystemScores, chosen: Bools, log: Log) -> None:
    wrong = (
        chosen & ~np.isnan(seats["typed_score"] + system.scores) & ~agrees_with_typed(seats, system.scores)
    )
    if not wrong.any():
        return
    seats.ask(
        log,
        wrong,
        "score-mismatch",
        Phrase("{seat} has a typed score of {given}, but {system} gives {right}: {working}."),
        "typed_score",
        advice=Phrase(
            "Correct the score or the result; if the typed score is meant to count, put it under Override."
        ),
        ways=to_ignore_scores(seats) if 2 * wrong.sum() > chosen.sum() else [],
        given=lambda row: number(seats["typed_score"].item(row), 9),
        system=system.name,
        right=lambda row: number(system.scores.item(row), max(int(seats["typed_decimals"][row]), 3)),
        working=system.working(),
    )
