"""Pays a Progress or Recorded game by the place that each score took at its table."""

import numpy as np
import pandas as pd

from scorebook.core.arrays import Bools, Floats, Objects, blanks, map_rows
from scorebook.core.phrases import counted, number
from scorebook.core.places import shared_working
from scorebook.games.checker import Checker
from scorebook.model.scored import SystemScores
from scorebook.model.settings import PlacePoints
from scorebook.settings.own_rules import PLACE_POINTS


def place_points(given: PlacePoints, score: Floats, paid: Bools, checker: Checker) -> SystemScores:
    """`paid` marks the rows that it applies to. One blank score leaves its whole game blank."""
    games, tables = checker.games, given.tables
    is_seated = paid & ~checker.not_played
    by_game = pd.Series(score.round(9)).where(is_seated).groupby(games.ids)
    size = np.bincount(games.ids, is_seated).astype(np.int64)[games.ids]
    above = by_game.rank(method="min", ascending=False).to_numpy() - 1
    tied = by_game.rank(method="max", ascending=False).to_numpy() - above
    is_begun, is_blank = games.anywhere(~np.isnan(above)), is_seated & np.isnan(score)

    def report(rows: Bools, complaint: str) -> None:
        def message(row: int) -> str:
            return complaint.format(game=games.title(row), players=counted(size[row], "player"))

        checker.report(rows, "place-points-missing", checker.rows.source, message)

    alone = is_seated & is_begun & games.unlabelled & (size == 1)
    report(
        alone & (alone.cumsum() == 1),
        f"{PLACE_POINTS} needs to know who shared a table. Add a {games.word} column.",
    )
    lacks_line = is_seated & is_begun & ~alone & ~(np.isin(size, [n or 0 for n in tables]) | (None in tables))
    report(
        games.first(lacks_line) & bool(tables),
        f"{{game}} has {{players}}, and {PLACE_POINTS} has no line for that. Add one.",
    )
    report(
        is_blank & is_begun & checker.rows["Override"].filled,
        "{game} can't be placed without this score. Type it.",
    )
    known = np.flatnonzero(is_seated & ~(alone | lacks_line | games.anywhere(is_blank)))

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
