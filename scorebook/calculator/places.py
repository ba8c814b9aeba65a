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


def placing_key(games: GamesSheet, score: Expression) -> Expression:
    """A number for each seat, of which more is better. It is blank for all of a table that can't be placed.

    A spreadsheet ranks by one number. So a winner gets 1, and anyone else loses a table's worth for each
    better score, and one for each step of their Place.
    """
    key = rounded(-score if games.seats.spec.score_sign(games.settings) < 0 else score, 9)
    players, finishes = games.players, games.finishes
    if finishes:
        scores = of_numbers("COUNT", key.named(Phrase("Score, the best highest"))).named(
            Phrase("Scores typed")
        )
        above, last = where(scores == players, count_above(key), np.nan), players
        if (won := finishes.get("is_winner")) is not None:
            above = where((scores == 0) & (of_numbers("SUM", won) > 0), 0, above)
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
    key = placing_key(games, score)
    above, tied = (
        count_above(key).named(Phrase("Placed above it")),
        count_level(key).named(Phrase("Sharing its place")),
    )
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
