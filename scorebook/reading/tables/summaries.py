"""Finds the tables that only add up the others, so that nothing is counted twice."""

import re
from collections.abc import Sequence

from scorebook.core.log import Log
from scorebook.core.spelling import fold
from scorebook.model.rows import Rows
from scorebook.reading.cells.labels import read_caption
from scorebook.reading.files.grid import Grid

_SUMMARIES = "standing|total|overall|summary|ranking|leaderboard|award|bestcountr|classement|rangliste|gesamt"


def drop_summaries(grids: Sequence[Grid], tables: dict[int, list[Rows]], log: Log) -> None:
    """Beside tables of games, one with no rounds or boards may be their totals, not to count again."""
    found = [(grid, rows) for grid in grids for rows in tables.get(grid.number, ()) if len(rows)]
    bare = [
        rows.fields.keys().isdisjoint(("Round", "Board", "Power")) and not read_caption(grid.name)
        for grid, rows in found
    ]
    named = [
        bool(re.search(_SUMMARIES, fold(grid.name))) and "Board" not in rows.fields for grid, rows in found
    ]
    summaries = [
        is_named or (is_bare and not all(bare)) for is_bare, is_named in zip(bare, named, strict=True)
    ]
    for (grid, rows), is_summary in zip(found, summaries, strict=True):
        if is_summary and not all(summaries):
            tables[grid.number] = [other for other in tables[grid.number] if other is not rows]
            message = "This table was taken for a summary of the others, and not read."
            log.add(
                "sheet-passed-over",
                f"{message} If it holds games of its own, give it Round and Board columns.",
                rows.table[0],
            )
