"""The order of finishing at each table.

Place and Winner outrank the scores, since the game's own tie-break has spoken.
"""

import numpy as np
import pandas as pd

from scorebook.core.answers import Way
from scorebook.core.arrays import Array, Bools, Floats, group_sum, mapped
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.parsing import shown
from scorebook.core.places import against_scores
from scorebook.core.wording import Template
from scorebook.model.seat_columns import Ending, Finish, ScoredColumns
from scorebook.model.seats import Seats
from scorebook.model.settings import Settings
from scorebook.model.spec import RowsFormGames

_LOWEST = Way(Phrase("If the lowest score wins"), Phrase("Best score"), Phrase("lowest"))
_HIGHEST = Way(Phrase("If the highest score wins"), Phrase("Best score"), Phrase("highest"))


def has_finishes(seats: Seats) -> Bools:
    """The rows of games that have anything under Place or Winner."""
    if "typed_place" not in seats:
        return np.zeros(len(seats), dtype=bool)
    return seats.anywhere(~np.isnan(seats["typed_place"]) | (seats["is_winner"] == 1) | _is_bad(seats))


def places_at_table(seats: Seats, score: Floats, settings: Settings) -> Floats:
    """Such as 1, 1, 3. NaN for all of a game that can't be placed."""
    places = _worked_out(seats, score, settings)
    is_unsound = seats["has_bad_label"] | seats["is_second_seat"]
    if has_finishes(seats).any():
        is_unsound = is_unsound | _is_bad(seats) | _contradicted(seats, places)
    return np.where(seats.anywhere(is_unsound), np.nan, places)


def _worked_out(seats: Seats, score: Floats, settings: Settings) -> Floats:
    """The places by Winner, then by the scores, then by Place. NaN for all of a table that lacks a score.

    The scores are not needed where all have a Place, or where there is only a Winner.
    """
    ids, is_seated = seats["game"], ~seats["not_played"]
    score = np.where(is_seated, score.round(9) * seats.spec.score_sign(settings), np.nan)
    if not has_finishes(seats).any():
        return np.where(seats.anywhere(np.isnan(score) & is_seated), np.nan, _rank(score, ids))
    typed, won = seats["typed_place"], seats["is_winner"] == 1
    all_have_places = ~seats.anywhere(np.isnan(typed))
    has_only_a_winner = seats.anywhere(won) & ~seats.anywhere(~np.isnan(score))
    score = np.where(all_have_places | has_only_a_winner, 0, score)
    last = np.bincount(ids)[ids]
    # Winners tie with each other, whatever their scores.
    order = pd.DataFrame({"lost": ~won, "score": -score, "place": np.where(np.isnan(typed), last, typed)})
    order.loc[won, ["score", "place"]] = 0
    position = order.groupby(["lost", "score", "place"], dropna=False).ngroup().to_numpy()
    lacks_a_score = seats.anywhere(np.isnan(score)) & seats.anywhere(is_seated & ~won)
    return np.where(lacks_a_score, np.nan, _rank(-position, ids))


def _rank(key: Array, ids: Array) -> Floats:
    return np.asarray(pd.Series(key).groupby(ids).rank(method="min", ascending=False), dtype=np.float64)


def _is_bad(seats: Seats) -> Bools:
    return np.asarray(seats["has_bad_place"] | seats["has_bad_winner"])


def _contradicted(seats: Seats, places: Floats) -> Bools:
    """A winner who isn't placed first, or one of a few places that the scores don't lead to."""
    typed = seats["typed_place"]
    best = seats.by_game(typed).transform("min").to_numpy()
    is_astray = seats.anywhere(np.isnan(typed)) & (np.abs(typed - places) > 0)
    return np.asarray(((seats["is_winner"] == 1) & (typed > best)) | is_astray)


def report_finishes(seats: Seats, settings: Settings, log: Log, *, are_paid: bool) -> None:
    """Reports what is wrong or odd under Place and Winner.

    `are_paid` says that some points depend on the places.
    """
    if not has_finishes(seats).any():
        if settings.place_points and seats.spec.takes("best_score") and "best_score" not in settings.given:
            _ask_about_places_as_scores(seats, log)
        return
    score, place_at = seats["table_score"], seats["typed_place_at"]

    def unclear(rows: Bools, message: Template, at: Array, **values: object) -> None:
        is_grave = are_paid or "wins" in settings.tie_breaks
        size = seats.sizes
        seats.report(
            log,
            rows,
            "place-unclear",
            message,
            at,
            size=size,
            severity="error" if is_grave else "warning",
            **values,
        )

    message = Phrase(
        "{seat} has {value} under {header}, which doesn't fit its table. Number the {size} from 1, with a "
        "tie as in 1, 2, 2, 4."
    )
    for key, column in seats.own.items():
        if (rows := seats.first(seats["has_bad_place"]) & (column.at == place_at)).any():
            unclear(
                rows, message, place_at, header=key.as_typed or key.label, value=mapped(column.values, shown)
            )
    message = Phrase(
        "Under Winner, {seat} has neither a mark such as x nor a name from its table. Correct it."
    )
    unclear(seats.first(seats["has_bad_winner"]), message, seats["is_winner_at"])
    is_bad, places = seats.anywhere(_is_bad(seats)), _worked_out(seats, score, settings)
    message = Phrase(
        "{seat} has a place that the scores or Winner contradict. Correct it, and give all at the table "
        "theirs."
    )
    unclear(seats.first(_contradicted(seats, places) & ~is_bad), message, place_at)
    has_no_scores = ~seats.anywhere(np.any([seats.filled(key) for key in seats.spec.results], axis=0))
    lacking = (
        has_finishes(seats) & ~is_bad & has_no_scores & np.isnan(places) & np.isnan(seats["typed_place"])
    )
    unclear(lacking, Phrase("{seat} has no place, and no score to tell it by. Type it."), place_at)
    _ask_about_upsets(seats, score * seats.spec.score_sign(settings), settings, log)


def _ask_about_places_as_scores(seats: Seats, log: Log) -> None:
    scores = seats["table_score"]
    is_known = ~np.isnan(scores)
    if seats.first(is_known).sum() > 1 and (_rank(-scores, seats["game"]) == scores)[is_known].all():
        message = Phrase("These scores look like places, so the last got the most points.")
        ways = [_LOWEST, _HIGHEST]
        log.add("place-against-score", message, seats["row_at"][is_known][0], ways=ways)


def _ask_about_upsets(seats: Seats, score: Floats, settings: Settings, log: Log) -> None:
    is_upset = against_scores(seats["game"], seats["place"], score)
    at = np.where(np.isnan(seats["typed_place"]), seats["is_winner_at"], seats["typed_place_at"])
    is_usual = 2 * seats.first(is_upset).sum() > seats.first(has_finishes(seats) & ~np.isnan(score)).sum()
    other_end = _HIGHEST if settings.best_score == "lowest" else _LOWEST
    seats.ask(
        log,
        is_upset,
        "place-against-score",
        Phrase("{seat} is placed below someone with a worse score."),
        at,
        advice=Phrase("The place was used; check both."),
        ways=[other_end] if is_usual and seats.spec.takes("best_score") else [],
    )


def with_winners(seats: Seats) -> Seats:
    """Typed scores show who won only where they show who played together."""
    ids, places = seats["game"], seats["place"]
    fewest = 2 if seats.spec.rows_form_games is RowsFormGames.EACH_ALONE else 1
    is_a_game = np.bincount(ids)[ids] >= fewest
    won = (places == 1) & is_a_game
    winners = group_sum(ids, won)[ids]
    ending = np.select(
        [winners > 1, winners == 1, seats["is_recorded"], ~seats["is_unfinished"]],
        [Ending.SHARED_WIN, Ending.WIN, Ending.UNKNOWN, Ending.ERROR],
        Ending.IN_PROGRESS,
    )
    return seats.adding(
        ScoredColumns,
        place_at_table=np.where(is_a_game, places, np.nan),
        top=np.where(is_a_game, won / np.maximum(winners, 1), np.nan),
        finish=np.select([~won, winners == 1], [Finish.OTHER, Finish.TOP], Finish.SHARED_TOP),
        ending=ending,
        winning_score=pd.Series(seats["table_score"]).where(won).groupby(ids).transform("max").to_numpy(),
    )
