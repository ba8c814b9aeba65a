"""Pays a Progress or Recorded game by the place that each score took at its table."""

import numpy as np

from scorebook.core.addresses import NOWHERE
from scorebook.core.arrays import Bools, Objects, blanks, map_rows, present
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.places import place_header, shared_working
from scorebook.core.wording import Template, counted, number, say
from scorebook.games.finishing import has_finishes, is_lost_by_all, sharing
from scorebook.model.scored import GAMES_WON, SystemScores
from scorebook.model.seats import Seats
from scorebook.model.setting import WORKBOOK
from scorebook.model.settings import Settings
from scorebook.model.side_sheets import PLACE_POINTS, PlacePoints


def paid_by_place(seats: Seats) -> Bools:
    """A system on the Formulas sheet pays for places itself."""
    is_own_score = seats.spec.highest_score_wins & (seats["system"] == seats.spec.default_system)
    return np.asarray(seats["is_recorded"] | is_own_score)


def points_for_places(seats: Seats, settings: Settings) -> PlacePoints | None:
    """The sheet's. With a Titles sheet, or where only the winners are known, they share a point."""
    has_only_winners = _has_no_scores(seats) and not present(seats["typed_place"]).any()
    if not settings.place_points and (has_only_winners or counts_wins(seats, settings)):
        return PlacePoints(NOWHERE, WORKBOOK, {None: (1,)})
    return settings.place_points


def counts_wins(seats: Seats, settings: Settings) -> bool:
    """Whether a Titles sheet says that the typed scores only decide each game."""
    return bool(settings.titles and seats.spec.takes("best_score") and seats["is_recorded"].any())


def _has_no_scores(seats: Seats) -> bool:
    return bool((has_finishes(seats) & seats["is_recorded"]).any() and not seats.filled("typed_score").any())


def place_points(seats: Seats, settings: Settings, log: Log) -> SystemScores | None:
    """A game that can't be placed is blank."""
    given = points_for_places(seats, settings)
    if not given or not paid_by_place(seats).any():
        _report_unpaid(seats, given, log)
        return None
    tables, is_seated = given.tables, paid_by_place(seats) & ~seats["not_played"]
    size = np.bincount(seats["game"], is_seated).astype(np.int64)[seats["game"]]
    score, above = seats["table_score"], seats["place"] - 1
    tied, is_lost = sharing(seats, settings), is_lost_by_all(seats)
    is_begun = seats.anywhere(is_seated & ~np.isnan(score)) | has_finishes(seats)
    is_blank = is_seated & np.isnan(above)

    def report(rows: Bools, message: Template, **values: object) -> None:
        seats.report(
            log, rows & ~seats["is_unclear"], "place-points-missing", message, seats["row_at"], **values
        )

    alone = is_seated & is_begun & seats["is_unlabelled"] & (size == 1)
    message = Phrase("Place points needs to know who shared a table. Add a {header} column.")
    report(alone & (alone.cumsum() == 1), message, header=seats.spec.word)
    lacks_line = is_seated & is_begun & ~alone & ~(np.isin(size, [n or 0 for n in tables]) | (None in tables))
    message = Phrase("{game} has {players}, and Place points has no line for that. Add one.")
    report(
        seats.first(lacks_line) & bool(tables), message, players=lambda row: counted(size.item(row), "player")
    )
    report(
        is_blank & is_begun & np.isnan(score) & seats.filled("override"),
        Phrase("{game} can't be placed without this score. Type it."),
    )
    is_known = is_seated & ~(alone | lacks_line | seats.anywhere(is_blank))
    known = np.flatnonzero(is_known)

    def table(players: int) -> tuple[float, ...]:
        return tables.get(players) or tables[None]

    def points(players: int, above: float, tied: float) -> float:
        return sum(table(players)[int(above) : int(above + tied)]) / tied

    def words(players: int, above: float, tied: float, score: float, is_lost: bool) -> str:
        if is_lost:
            return say("Nobody won, so all are last = {points}", points=points(players, above, tied))
        place = shared_working(table(players), int(above), int(tied))
        message = Phrase("{place} of {players}, with a score of {score} = {points}")
        if np.isnan(score):
            message = Phrase("{place} of {players} = {points}")
        return say(
            message, place=place, players=players, score=number(score, 6), points=points(players, above, tied)
        )

    facts = size[known], above[known], tied[known]
    scores = np.full(len(score), np.nan)
    scores[known] = map_rows(points, *facts)

    def working() -> Objects:
        texts = blanks(len(score))
        texts[known] = map_rows(words, *facts, score[known], is_lost[known])
        return texts

    if not settings.place_points:
        rule = say("There are no scores, so the winners of each game share 1 point.")
        if settings.shared_wins == "whole":
            rule = say("Each winner gets 1 point, since Shared wins is whole.")
        elif settings.titles:
            rule = say("The winners of a game share 1 point. At a co-operative game, each gets it whole.")
        return SystemScores("winners", GAMES_WON, rule, say("the results"), 0, scores, working)
    lines = "; ".join(_line_in_words(players, line) for players, line in tables.items())
    rule = say("Points for the place that a score took at its table, ties shared: {lines}.", lines=lines)
    return SystemScores("place-points", PLACE_POINTS, rule, say("the Place points sheet"), 0, scores, working)


def _line_in_words(players: int | None, line: tuple[float, ...]) -> str:
    points = "/".join(map(number, line))
    if players is None:
        return say("any number of players {points}", points=points)
    return say("{players} players {points}", players=players, points=points)


def _report_unpaid(seats: Seats, given: PlacePoints | None, log: Log) -> None:
    if given and given.origin == WORKBOOK and len(seats):
        message = Phrase(
            "Place points applies only to Progress and to Recorded scores, so it was not used. For any other "
            "system, use PLACES on a Formulas sheet."
        )
        log.add("setting-unused", message, given.at, severity="question", if_own=PLACE_POINTS)
    elif not given and _has_no_scores(seats):
        message = Phrase(
            "These results have places and no scores, so they need a sheet called Place points. Give it "
            "these two "
            'rows, with points of your own: "Players | {places}" and "any | {points}".'
        )
        places = range(1, np.bincount(seats["game"]).max() + 1)
        headers = " | ".join(map(place_header, places))
        points = " | ".join(map(str, places[::-1]))
        log.add("place-points-missing", message, seats["typed_place_at"][0], places=headers, points=points)
