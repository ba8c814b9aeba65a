"""A row per player: one long table, or a block per board with the powers down it."""

from dataclasses import replace

import numpy as np

from scorebook.cells.headers import NAMES
from scorebook.sheets.layouts.power_cells import PowerCells, how_many
from scorebook.sheets.tables.captions import FoundTable
from scorebook.sheets.tables.finding import Shape, find_tables
from scorebook.sheets.tables.survey import Survey


def find(survey: Survey, powers: PowerCells) -> list[FoundTable]:
    def unheaded(row: int, column: int) -> bool:
        below = powers.named[row + 1 : row + 1 + len(powers.names), column]
        return bool(
            powers.named[row, column] < 0
            and len(below)
            and below[0] >= 0
            and how_many(below) >= len(powers.names) * 2 / 3
        )

    shape = Shape(
        ["Power"],
        ["Centres"],
        "Board",
        powers.named >= 0,
        unheaded,
        len(powers.names),
        extras=["Eliminated", "Score"],
    )
    tables = find_tables(survey, shape, set(powers.header_rows.tolist()))
    return [_without_spare_rows(survey, table, len(powers.names)) for table in tables]


def _without_spare_rows(survey: Survey, table: FoundTable, size: int) -> FoundTable:
    """Drops the rows that have only the power which a template filled in, unless they complete a board."""
    rows = table.rows
    others = [c.filled for name, c in (*rows.fields.items(), *rows.own.items()) if name != "Power"]
    is_bare = ~np.any(others, axis=0)
    if not table.label_columns or not np.any(is_bare):
        return table
    starts_board = np.append(rows["Round"].filled | rows["Board"].filled, True)
    keep, dropped = np.ones(len(rows), dtype=bool), 0
    for start, stop in np.flatnonzero(np.diff(is_bare, prepend=False, append=False)).reshape(-1, 2).tolist():
        start += (dropped - start) % size
        stop -= 0 if starts_board[stop] else (stop - start) % size
        if start < stop:
            keep[start:stop] = False
            dropped += stop - start
    survey.explained[table.lines[~keep], table.span] = True
    return replace(table, rows=rows.take(keep), lines=table.lines[keep])


def find_recorded(survey: Survey, powers: PowerCells) -> list[FoundTable]:
    """Tables of players and typed scores, with or without powers."""
    return find_tables(
        survey, Shape(NAMES, ["Score"], "Board", seats=len(powers.names)), set(powers.header_rows.tolist())
    )
