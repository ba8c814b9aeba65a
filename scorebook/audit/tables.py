"""The checks on the sizes of tables, in a game with no powers."""

import numpy as np
import pandas as pd

from scorebook.audit.context import Audit
from scorebook.cells.dates import is_a_date
from scorebook.core.arrays import first_rows, group_sum, mapped, present
from scorebook.core.language import Phrase
from scorebook.games.finishing import wins_are_whole

_NEARLY_ALL = 0.9


def odd_sizes(audit: Audit) -> None:
    seats, sizes = audit.seats, audit.seats.sizes
    if seats.spec.has_powers or sizes.max() == 1 or seats["is_unlabelled"].all():
        return
    if audit.places_matter:
        message = Phrase("{seat} is alone at the table, and got the points for 1st.")
        audit.ask(
            (sizes == 1) & ~(seats.has_titles & ~np.isnan(seats["is_winner"])),
            "table-of-one",
            message,
            advice=Phrase('If it is a bye, type "bye" as the table.'),
        )
    # On a club's night, and from title to title, tables are of any size.
    is_in_a_round = mapped(seats["round"], lambda label: not is_a_date(str(label))).astype(bool)
    if seats.has_titles or not is_in_a_round.any():
        return
    first = first_rows(seats["game"])
    tables = pd.DataFrame({"round": seats["round_id"][first], "size": sizes[first]})
    off = (tables["size"] - _usual_sizes(tables)).to_numpy()[seats["game"]]
    over, under = (group_sum(seats["round_id"], seats.first(off == n))[seats["round_id"]] for n in (1, -1))
    has_moved = (np.abs(off) == 1) & (over == 1) & (under == 1)
    audit.ask(
        is_in_a_round & ((np.abs(off) >= 2) | has_moved),
        "table-size-odd",
        Phrase("{game} has {size:seat}, where others have {usual}."),
        "board",
        advice=Phrase("Check each row's round and table."),
        is_one_cause=True,
        size=sizes,
        usual=sizes - off,
    )


def _usual_sizes(tables: pd.DataFrame) -> "pd.Series[float]":
    """For each table, the size that most of its round have; or else that nearly all the other rounds'
    have."""
    by_round = tables.groupby("round")["size"]
    count, alike = by_round.transform("size"), tables.groupby(["round", "size"])["size"].transform("size")
    of_round = tables["size"].where(2 * alike > count).groupby(tables["round"]).transform("max")
    commonest = tables["size"].mode()[0]
    is_common = tables["size"] == commonest
    elsewhere = is_common.sum() - is_common.groupby(tables["round"]).transform("sum")
    is_the_rule = (elsewhere > 1) & (elsewhere >= _NEARLY_ALL * (len(tables) - count))
    return of_round.mask(of_round.isna() & is_the_rule, commonest)


def two_tables_as_one(audit: Audit) -> None:
    seats, settings = audit.seats, audit.settings
    if not audit.places_matter:
        return
    advice, places = Phrase("If it was two tables, give each a label of its own."), seats["typed_place"]
    firsts = pd.Series(seats["table_score"]).where(seats["place"] == 1).groupby(seats["game"])
    starts_again = (places == 1) & (seats.by_game(places).shift() > 1).to_numpy()
    has_two = [group_sum(seats["game"], places == place)[seats["game"]] > 1 for place in (1, 2)]
    may_win_together = wins_are_whole(seats, settings)
    is_resumed = seats.first(np.ones(len(seats), dtype=bool)) != (np.diff(seats["game"], prepend=-1) != 0)
    for rows, fact in (
        (
            is_resumed & seats.has_titles & ~present(seats["round"]),
            Phrase("{game} is in two places, with other games between."),
        ),
        (
            starts_again & has_two[0] & has_two[1] & ~may_win_together,
            Phrase("In {game}, the places start again."),
        ),
        (
            (firsts.transform("nunique") > 1).to_numpy() & ~may_win_together,
            Phrase("{game} has joint winners with different scores."),
        ),
    ):
        if seats.first(rows).sum() <= max((seats["game"].max() + 1) / 2, 1):  # If not, it is a game of teams.
            audit.ask(rows, "table-size-odd", fact, seats["row_at"], advice=advice)
    if settings.place_points and seats.has_titles and None in settings.place_points.tables:
        paid = max(map(len, settings.place_points.tables.values()))
        fact = Phrase("{game} has {size:seat}, but Place points lists {paid:place}.")
        is_large = (seats.sizes > paid) & (paid > 1) & ~present(seats["round"])
        audit.ask(is_large, "table-size-odd", fact, "board", advice=advice, size=seats.sizes, paid=paid)
