"""Joins the tables of all a workbook's sheets into one set of rows."""

from collections.abc import Mapping, Sequence

import numpy as np

from scorebook.core.arrays import objects
from scorebook.core.labels import Label, label_key
from scorebook.core.log import Log
from scorebook.core.phrases import quoted
from scorebook.model.rows import Column, Rows, in_reading_order
from scorebook.model.source import MAX_RESULT_ROWS, too_large
from scorebook.reading.cells.labels import Caption, read_caption, round_label
from scorebook.reading.files.grid import Grid


def join_sheets(
    grids: Sequence[Grid], tables: Mapping[int, Sequence[Rows]], game: str, log: Log
) -> Rows | None:
    """`tables` is by sheet number. Where several sheets hold results, their names may label them."""
    holding = [grid for grid in grids if any(map(len, tables.get(grid.number, ())))]
    found = [rows for grid in holding for rows in tables[grid.number] if len(rows)]
    if sum(map(len, found)) > MAX_RESULT_ROWS:
        raise too_large(f"has more than {MAX_RESULT_ROWS:,} result rows")
    if len(holding) > 1:
        captions = [read_caption(grid.name) for grid in holding]
        for grid, caption in zip(holding, captions, strict=True):
            # "Day 1 Round 1" and "Day 2 Round 1" are two rounds.
            is_shared = (
                caption and not caption.alone and caption.board is None and captions.count(caption) > 1
            )
            _label_by_name(grid, None if is_shared else caption, tables[grid.number], game, log)
    return in_reading_order(found) if found else None


def _label_by_name(grid: Grid, caption: Caption | None, tables: Sequence[Rows], game: str, log: Log) -> None:
    for rows in filter(len, tables):
        rounds = rows["Round"]
        if not rounds.filled.any():
            if caption is None or caption.round is not None:
                _fill(
                    rows, "Round", caption.round if caption and caption.round is not None else grid.name, grid
                )
        elif caption and caption.alone and caption.round is not None:
            others = {label_key(round_label(value)) for value in set(rounds.values[rounds.filled])}
            if label_key(caption.round) not in others:
                at = rounds.at[rounds.filled][0]
                message = (
                    f"The sheet is called {quoted(grid.name)}, but this cell names another round, which "
                    "was used."
                )
                log.add("label-conflict", f"{message} Correct whichever is wrong.", at)
        if caption and caption.board is not None and len(tables) == 1 and not rows[game].filled.any():
            _fill(rows, game, caption.board, grid)


def _fill(rows: Rows, name: str, label: Label, grid: Grid) -> None:
    rows.fields[name] = Column(objects([label] * len(rows)), np.full(len(rows), grid.whole))
