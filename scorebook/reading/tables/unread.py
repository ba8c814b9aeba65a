"""Looks across a workbook's tables for one that shouldn't count, and for results that were not read."""

import re
from collections.abc import Sequence

import numpy as np

from scorebook.core.arrays import group_any, group_ids
from scorebook.core.log import Log, sheet_of
from scorebook.core.names import name_key
from scorebook.core.phrases import quoted
from scorebook.core.spelling import fold
from scorebook.model.rows import Rows
from scorebook.reading.cells.labels import read_caption
from scorebook.reading.cells.parsing import looks_numeric
from scorebook.reading.files.grid import Grid
from scorebook.reading.tables.headers import NAMES

_SUMMARIES = "standing|total|overall|summary|ranking|leaderboard|award|bestcountr|classement|rangliste|gesamt"
_NEAR = ((0, 1), (0, 2), (0, 3), (1, 0))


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


def warn_of_nameless_tables(rows: Rows, log: Log) -> None:
    has_column = group_any(group_ids(rows.table), np.logical_or.reduce([rows[name].at > 0 for name in NAMES]))
    for at in np.unique(rows.table[~has_column]).tolist() if np.any(has_column) else ():
        message = (
            "Unlike the others, this table has no Player column, so its scores go to nobody. Head the "
            "names Player."
        )
        log.add("column-missing", message, at, severity="warning")


def warn_of_unread_players(grids: Sequence[Grid], rows: Rows, log: Log) -> None:
    """Where there are no powers to know a result by, a player's name with a number beside it is one."""
    players = {name_key(name) for name in rows["Player"].coded.found if isinstance(name, str)}
    codes = ("sheet-passed-over", "column-missing", "column-twice")
    reported = {sheet_of(entry.at) for entry in log.entries if entry.problem.code in codes}
    for grid in (grid for grid in grids if grid.number not in reported):
        numeric = np.pad(grid.each(looks_numeric, False), ((0, 1), (0, 3)))
        named = grid.each(lambda value: isinstance(value, str) and name_key(value) in players, False)
        near = [numeric[down : down + grid.height, right : right + grid.width] for down, right in _NEAR]
        lines, columns = np.nonzero(named & np.any(near, axis=0))
        # The rest of a result's own line may name players too, as its winner or in standings beside it.
        unread = ~np.isin(lines, lines[np.isin(grid.pick(lines, columns).at, rows["Player"].at)])
        if unread.any():
            first = grid.pick(lines[unread], columns[unread])
            log.add(
                "row-passed-over",
                f"The numbers beside {quoted(first.values[0])} were not read. If they are results, put "
                "them under the same headers as the others; if not, move them to a hidden sheet.",
                first.at[0],
            )
