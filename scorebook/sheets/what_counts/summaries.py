"""Finds the tables that only add up the others, so that nothing is counted twice."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from scorebook.cells.labels import read_caption
from scorebook.core.log import Log
from scorebook.core.spelling import fold
from scorebook.files.grid import Grid
from scorebook.model.rows import Rows

_SUMMARIES = (
    "standing|total|overall|summary|ranking|leaderboard|award|bestcountr|classement|rangliste|gesamt"
    "|podium|leaguetable|endstand|palmares|meilleurspays"
)
_SEAT = ("round", "board", "power", "player")


def drop_summaries(grids: Sequence[Grid], tables: dict[int, list[Rows]], log: Log) -> None:
    """Beside tables of games, one with no rounds or boards may be their totals, not to count again."""
    found = [(grid, rows) for grid in grids for rows in tables.get(grid.number, ()) if len(rows)]
    sums = _table_of_sums([rows for _, rows in found])
    named = [
        rows is sums
        or (
            bool(re.search(_SUMMARIES, fold(grid.name)))
            and ("board" not in rows.fields or _is_extract(rows, [other for _, other in found]))
        )
        for grid, rows in found
    ]
    bare = [
        rows.fields.keys().isdisjoint(("round", "board", "power")) and not read_caption(grid.name)
        for grid, rows in found
    ]
    has_labels = any(not (is_bare or is_named) for is_bare, is_named in zip(bare, named, strict=True))
    summaries = [is_named or (is_bare and has_labels) for is_bare, is_named in zip(bare, named, strict=True)]
    if all(summaries):  # The games must be somewhere, whatever the sheets are called.
        summaries = [rows is sums for _, rows in found]
    for (grid, rows), is_summary in zip(found, summaries, strict=True):
        if is_summary:
            tables[grid.number] = [other for other in tables[grid.number] if other is not rows]
            message = "This table was taken for a summary of the others, and not read."
            advice = "rename its sheet" if "board" in rows.fields else "give it Round and Board columns"
            log.add("sheet-passed-over", f"{message} If it holds games of its own, {advice}.", rows.table[0])


def _is_extract(rows: Rows, tables: Sequence[Rows]) -> bool:
    """Whether its every seat is also in a longer table, as those of a list of best countries are."""

    def seats(table: Rows) -> set[tuple[object, ...]]:
        return set(zip(*(table[name].values for name in _SEAT), strict=True))

    return seats(rows) <= set().union(*(seats(other) for other in tables if len(other) > len(rows)))


def _table_of_sums(tables: Sequence[Rows]) -> Rows | None:
    """The one, whatever it is called, in which most scores are the player's sum in the others."""
    if len(tables) < 2 or not all({"player", "typed_score"} <= rows.fields.keys() for rows in tables):
        return None
    lines = pd.DataFrame(
        {
            "table": np.repeat(np.arange(len(tables)), list(map(len, tables))),
            "player": np.concatenate([rows["player"].values for rows in tables]),
            "score": pd.to_numeric(
                np.concatenate([rows["typed_score"].values for rows in tables]), errors="coerce"
            ),
        }
    )
    own = lines.groupby("player", sort=False)["score"]
    is_sum = (2 * lines["score"] - own.transform("sum")).abs().lt(0.05) & (lines["score"] != 0)
    share = is_sum.groupby(lines["table"]).mean()
    of_several = (is_sum & (own.transform("count") > 2)).groupby(lines["table"]).sum()
    matches = share.index[(share > 0.7) & (of_several >= 2)]
    return next((tables[n] for n in matches if "power" not in tables[n].fields), None)
