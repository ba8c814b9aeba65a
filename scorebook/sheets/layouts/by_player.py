"""A row per player: one long table, or a block per board with the powers down it."""

from dataclasses import replace

import numpy as np

from scorebook.model.fields import NAMES
from scorebook.sheets.layouts.power_cells import PowerCells, how_many
from scorebook.sheets.tables.captions import FoundTable
from scorebook.sheets.tables.finding import Shape, find_tables
from scorebook.sheets.tables.survey import Survey


def shape_with(powers: PowerCells) -> Shape:
    count = len(powers.names)

    def unheaded(row: int, column: int) -> bool:
        below = powers.named[row + 1 : row + 1 + count, column]
        return bool(
            powers.named[row, column] < 0
            and len(below)
            and below[0] >= 0
            and how_many(below) >= count * 2 / 3
        )

    return Shape(["power"], ["centres"], powers.named >= 0, unheaded, count, ["eliminated", "typed_score"])


def find(survey: Survey, powers: PowerCells) -> list[FoundTable]:
    tables = find_tables(survey, shape_with(powers), set(powers.header_rows.tolist()))
    return [without_spare_rows(survey, table, len(powers.names)) for table in tables]


def without_spare_rows(survey: Survey, table: FoundTable, size: int) -> FoundTable:
    """Drops the rows that have only the power which a template filled in, unless they complete a board."""
    rows = table.rows
    others = [column.filled for key, column in rows.fields.items() if key != "power"]
    others += [column.filled for column in rows.own.values()]
    is_bare = ~np.any(others, axis=0)
    if not table.label_columns or not np.any(is_bare):
        return table
    starts_board = np.append(rows["round"].filled | rows["board"].filled, True)
    keep, dropped = np.ones(len(rows), dtype=bool), 0
    for start, stop in np.flatnonzero(np.diff(is_bare, prepend=False, append=False)).reshape(-1, 2).tolist():
        start += (dropped - start) % size
        stop -= 0 if starts_board[stop] else (stop - start) % size
        if start < stop:
            keep[start:stop] = False
            dropped += stop - start
    survey.set_aside[table.lines[~keep], table.span] = True
    return replace(table, rows=rows.take(keep), lines=table.lines[keep])


def find_recorded(survey: Survey, powers: PowerCells) -> list[FoundTable]:
    """Tables of players and typed scores, with or without powers."""
    return find_tables(
        survey, Shape(NAMES, ["typed_score"], seats=len(powers.names)), set(powers.header_rows.tolist())
    )
