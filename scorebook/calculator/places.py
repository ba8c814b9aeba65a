"""The calculator's places at a table, as `finishing.py` and `place_points.py` take them."""

from collections.abc import Mapping, Sequence

import numpy as np

from scorebook.calculator.expressions.expression import Expression
from scorebook.calculator.expressions.names import PLACE, NamedTable, RuleCells, has_key, sum_for_places
from scorebook.calculator.expressions.operations import is_blank, on_every_row, or_zero, rounded, where
from scorebook.calculator.expressions.ranges import count_above, count_level, of_numbers
from scorebook.calculator.games_sheet import GamesSheet
from scorebook.core.arrays import Bools
from scorebook.core.language import Phrase
from scorebook.core.wording import say
from scorebook.model.side_sheets import PlacePoints


def _placing_key(games: GamesSheet, score: Expression) -> Expression:
    """A number for each seat, of which more is better. It is blank for all of a table that can't be placed.

    A spreadsheet ranks by one number. So a winner gets 1, and anyone else loses a table's worth for each
    better score, and one for each step of their Place.
    """
    key = rounded(_best_highest(games, score), 9)
    players, finishes = games.players, games.finishes
    if finishes:
        scores = of_numbers("COUNT", key.named(Phrase("Score, the best highest"))).named(
            Phrase("Scores typed")
        )
        above, last = where(scores == players, count_above(key), np.nan), players
        if (won := finishes.get("is_winner")) is not None:
            needs_no_scores = scores < players if games.settings.pays_only_winners else scores == 0
            above = where((needs_no_scores & (of_numbers("SUM", won) > 0)) | games.is_lost_by_all, 0, above)
        if (place := finishes.get("typed_place")) is not None:
            above = where(of_numbers("COUNT", place) == players, 0, above)
            last = where(is_blank(place), players, place)
        key = -(above.named(Phrase("Better scores")) * (players + 1) + last)
        key = key if won is None else where(or_zero(won) == 1, 1, key)
    key = key.named(Phrase("Its order"))
    can_be_placed = of_numbers("COUNT", key) == players
    # Such as a place that doesn't fit its table, which only the input can mend.
    if (faults := np.isnan(games.places) & (can_be_placed.values == 1) & ~games.of("not_played")).any():
        can_be_placed = can_be_placed & ~games.sheet.value(
            Phrase("Has an error in its places (value)"), faults
        )
    return where(can_be_placed.named(Phrase("Can be placed")), key, np.nan).named(Phrase("Placed by"))


def _best_highest(games: GamesSheet, score: Expression) -> Expression:
    """At a co-operative game it is blank, since no score beats another."""
    seats, settings = games.seats, games.settings
    signs = np.where(seats.are_cooperative(settings), 0, seats.score_signs(settings))[games.order]
    if (signs == 1).all() or (signs == -1).all():
        return score if signs[0] == 1 else -score
    sign = games.sheet.input(Phrase("Highest 1, lowest -1, co-operative 0"), signs, (-1, 1))
    games.columns["sign"] = sign
    return where(sign == 0, np.nan, score * sign)


def live_places(games: GamesSheet, score: Expression) -> tuple[Expression, Expression]:
    """How many are placed above each seat, and among how many its place's points are shared."""
    key = _placing_key(games, score)
    above, tied = count_above(key), count_level(key)
    if games.settings.shared_wins == "whole" and games.seats.spec.takes("shared_wins"):
        tied = where(above == 0, 1, tied)
    elif "sign" in games.columns:
        tied = where((above == 0) & (games.columns["sign"] == 0), 1, tied)
    if "is_winner" in games.finishes:
        above = where(games.is_lost_by_all, above + where(games.players > 1, games.players - 1, 1), above)
        tied = where(games.is_lost_by_all, 1, tied)
    return above.named(Phrase("Placed above it")), tied.named(Phrase("Sharing its place"))


def live_place_points(games: GamesSheet, score: Expression, given: PlacePoints, paid: Bools) -> Expression:
    games.rules.words.append(
        say("Place points: a game is worth the points for its place at the table. Ties are shared.")
    )
    sizes = np.unique(games.players.values[paid]).astype(int).tolist()
    tables = {size: given.tables.get(size) or given.tables.get(None) for size in sizes if size}
    table = by_table_size(
        games.rules,
        Phrase("place_points"),
        Phrase("Place points"),
        {n: own for n, own in tables.items() if own},
    )
    if table is None:
        return on_every_row(np.nan, games.sheet)
    above, tied = live_places(games, score)
    return where(
        has_key(table, games.players), sum_for_places(table, above, tied, games.players) / tied, np.nan
    )


def by_table_size(
    rules: RuleCells, name: str, meaning: str, tables: Mapping[int, Sequence[float]]
) -> NamedTable | None:
    """Points by place for each number of players, as one table."""
    entries = [
        (size, place, points) for size, own in tables.items() for place, points in enumerate(own[:size], 1)
    ]
    if not entries:
        return None
    sizes, places, points = zip(*entries, strict=True)
    return rules.table(name, meaning, points, {Phrase("players"): sizes, PLACE: places})
