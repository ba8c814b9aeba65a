"""The order of finishing at each table.

Place and Winner outrank the scores, since the game's own tie-break has spoken.
"""

import numpy as np
import pandas as pd

from scorebook.core.answers import Way
from scorebook.core.arrays import Array, Bools, Floats, group_ids, group_sum, mapped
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
    return seats.anywhere(
        ~np.isnan(seats["typed_place"]) | (seats["is_winner"] == 1) | _is_bad(seats)
    ) | is_lost_by_all(seats)


def is_lost_by_all(seats: Seats) -> Bools:
    """The rows of games in which everyone is marked as losing, and nobody has a place."""
    if "is_winner" not in seats:
        return np.zeros(len(seats), dtype=bool)
    return ~seats.anywhere((seats["is_winner"] != 0) | ~np.isnan(seats["typed_place"]) | _is_bad(seats))


def wins_are_whole(seats: Seats, settings: Settings) -> Bools:
    return seats.are_cooperative(settings) | (
        settings.shared_wins == "whole" and seats.spec.takes("shared_wins")
    )


def sharing(seats: Seats, settings: Settings) -> Floats:
    """Among how many the points for each row's place are shared."""
    ties = group_ids(seats["game"], seats["place"])
    is_alone = is_lost_by_all(seats) | ((seats["place"] == 1) & wins_are_whole(seats, settings))
    return np.where(is_alone, 1.0, np.bincount(ties)[ties])


def places_at_table(seats: Seats, score: Floats, settings: Settings) -> Floats:
    """Such as 1, 1, 3. NaN for all of a game that can't be placed. Where all have lost, all are last."""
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
    is_scored = is_seated & ~seats.are_cooperative(settings)  # There, no score beats another.
    score = np.where(is_scored, score.round(9) * seats.score_signs(settings), np.nan)
    if not has_finishes(seats).any():
        return np.where(seats.anywhere(np.isnan(score) & is_seated), np.nan, _rank(score, ids))
    typed, won = seats["typed_place"], seats["is_winner"] == 1
    all_have_places = ~seats.anywhere(np.isnan(typed))
    needs_no_scores = (
        seats.anywhere(np.isnan(score)) if settings.pays_only_winners else ~seats.anywhere(~np.isnan(score))
    )
    has_only_a_winner = seats.anywhere(won) & needs_no_scores
    score = np.where(all_have_places | has_only_a_winner, 0, score)
    last = np.bincount(ids)[ids]
    # Winners tie with each other, whatever their scores.
    order = pd.DataFrame({"lost": ~won, "score": -score, "place": np.where(np.isnan(typed), last, typed)})
    order.loc[won, ["score", "place"]] = 0
    position = order.groupby(["lost", "score", "place"], dropna=False).ngroup().to_numpy()
    lacks_a_score = seats.anywhere(np.isnan(score)) & seats.anywhere(is_seated & ~won)
    places = np.where(lacks_a_score, np.nan, _rank(-position, ids))
    return np.where(is_lost_by_all(seats), np.maximum(last, 2), places)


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
    _ask_about_cooperation(seats, settings, log)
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
    _ask_about_upsets(seats, score * seats["score_sign"], settings, log)


def _ask_about_cooperation(seats: Seats, settings: Settings, log: Log) -> None:
    """Asks where all should have won or lost together and didn't, or did and may not have."""
    is_cooperative, scores = seats.are_cooperative(settings), seats["table_score"]
    is_open = (
        is_cooperative & ~has_finishes(seats) & seats.anywhere(~np.isnan(scores) | (seats["is_winner"] == 0))
    )
    message = Phrase(
        "{game} is co-operative, so no score says who won. Mark everyone yes or no under Winner."
    )
    seats.report(log, seats.first(is_open), "value-missing", message, seats["is_winner_at"])
    seats.ask(
        log,
        is_cooperative & (seats["place"] > 1) & ~is_lost_by_all(seats),
        "place-against-score",
        Phrase("{game} is co-operative, but only some of its players won."),
        seats["is_winner_at"],
        advice=Phrase("If all did, mark them all."),
    )
    if not (is_lost := is_lost_by_all(seats) & ~is_cooperative).any():
        return
    # A column of ticks says no for everyone until it is filled in.
    different = seats.by_game(scores).transform("nunique").to_numpy()
    seats.ask(
        log,
        is_lost & ((different > 1) | ((different == 0) & (not seats.has_titles))),
        "place-against-score",
        Phrase("Everyone in {game} is marked as losing, so it has no winner."),
        seats["is_winner_at"],
        advice=Phrase("If it has one, or is still to be played, correct the marks."),
    )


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
    advice = Phrase("The place was used; check both.")
    if seats.has_titles:
        advice = Phrase(
            "The place was used. If the lowest score wins that game, say so on a sheet called Titles, under "
            "the headers Title and Best score."
        )
    seats.ask(
        log,
        is_upset,
        "place-against-score",
        Phrase("{seat} is placed below someone with a worse score."),
        at,
        advice=advice,
        ways=[other_end] if is_usual and seats.spec.takes("best_score") else [],
    )


def with_winners(seats: Seats, settings: Settings) -> Seats:
    """Typed scores show who won only where they show who played together."""
    ids, places = seats["game"], seats["place"]
    fewest = 2 if seats.spec.rows_form_games is RowsFormGames.EACH_ALONE else 1
    is_a_game = (seats.sizes >= fewest) | ((has_finishes(seats) | bool(settings.titles)) & seats.has_titles)
    is_lost = is_lost_by_all(seats) & ~np.isnan(places)
    won = (places == 1) & is_a_game
    winners = group_sum(ids, won)[ids]
    ending = np.select(
        [winners > 1, winners == 1, is_lost, seats["is_recorded"], ~seats["is_unfinished"]],
        [Ending.SHARED_WIN, Ending.WIN, Ending.NO_WINNER, Ending.UNKNOWN, Ending.ERROR],
        Ending.IN_PROGRESS,
    )
    return seats.adding(
        ScoredColumns,
        place_at_table=np.where(is_a_game & ~is_lost, places, np.nan),
        top=np.where(is_a_game, won / sharing(seats, settings), np.nan),
        finish=np.select([~won, winners == 1], [Finish.OTHER, Finish.TOP], Finish.SHARED_TOP),
        ending=ending,
        winning_score=pd.Series(seats["table_score"]).where(won).groupby(ids).transform("max").to_numpy(),
    )
