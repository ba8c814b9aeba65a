"""Pays a Progress or Recorded game by the place that each score took at its table."""

import numpy as np
import pandas as pd

from scorebook.core.arrays import Bools, Objects, blanks, map_rows
from scorebook.core.log import Log
from scorebook.core.phrases import counted, number
from scorebook.core.places import shared_working
from scorebook.model.scored import SystemScores
from scorebook.model.seats import Seats
from scorebook.model.settings import PLACE_POINTS, WORKBOOK, Settings


def paid_by_place(seats: Seats) -> Bools:
    return np.asarray(seats["is_recorded"] | seats.spec.highest_score_wins)


def place_points(seats: Seats, settings: Settings, log: Log) -> SystemScores | None:
    """One blank score leaves its whole game blank."""
    given, score = settings.place_points, seats["score"]
    if not given or not paid_by_place(seats).any():
        if given and given.origin == WORKBOOK and len(seats):
            message = (
                "Place points applies only to Progress and to Recorded scores, so it was not used. For "
                "Diplomacy, use PLACES on a Formulas sheet."
            )
            log.add("setting-unused", message, given.at)
        return None
    tables, is_seated = given.tables, paid_by_place(seats) & ~seats["not_played"]
    by_game = pd.Series(score.round(9)).where(is_seated).groupby(seats["game"])
    size = np.bincount(seats["game"], is_seated).astype(np.int64)[seats["game"]]
    above = by_game.rank(method="min", ascending=False).to_numpy() - 1
    tied = by_game.rank(method="max", ascending=False).to_numpy() - above
    is_begun, is_blank = seats.anywhere(~np.isnan(above)), is_seated & np.isnan(score)

    def report(rows: Bools, message: str, **values: object) -> None:
        seats.report(
            log, rows & ~seats["is_unclear"], "place-points-missing", message, seats["row_at"], **values
        )

    alone = is_seated & is_begun & seats["is_unlabelled"] & (size == 1)
    message = "Place points needs to know who shared a table. Add a {header} column."
    report(alone & (alone.cumsum() == 1), message, header=seats.spec.board_header)
    lacks_line = is_seated & is_begun & ~alone & ~(np.isin(size, [n or 0 for n in tables]) | (None in tables))
    message = "{game} has {players}, and Place points has no line for that. Add one."
    report(
        seats.first(lacks_line) & bool(tables), message, players=lambda row: counted(size.item(row), "player")
    )
    report(
        is_blank & is_begun & seats.filled("override"), "{game} can't be placed without this score. Type it."
    )
    known = np.flatnonzero(is_seated & ~(alone | lacks_line | seats.anywhere(is_blank)))

    def table(players: int) -> tuple[float, ...]:
        return tables.get(players) or tables[None]

    def points(players: int, above: float, tied: float) -> float:
        return sum(table(players)[int(above) : int(above + tied)]) / tied

    def words(players: int, above: float, tied: float, score: float) -> str:
        place = shared_working(table(players), int(above), int(tied))
        return (
            f"{place} of {players}, with a score of {number(score, 6)} = "
            f"{number(points(players, above, tied))}"
        )

    facts = size[known], above[known], tied[known]
    scores = np.full(len(score), np.nan)
    scores[known] = map_rows(points, *facts)

    def working() -> Objects:
        texts = blanks(len(score))
        texts[known] = map_rows(words, *facts, score[known])
        return texts

    lines = "; ".join(
        f"{players or 'any number of'} players {'/'.join(map(number, t))}" for players, t in tables.items()
    )
    rule = f"Points for the place that a score took at its table, ties shared: {lines}."
    return SystemScores("place-points", PLACE_POINTS, rule, f"the {PLACE_POINTS} sheet", 0, scores, working)
