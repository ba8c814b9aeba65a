"""Joins the tables of all a workbook's sheets into one set of rows."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from scorebook.core.arrays import objects
from scorebook.core.labels import Caption, Label, label_key, read_caption, read_round_and_board, round_label
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.wording import say
from scorebook.files.grid import Grid
from scorebook.model.rows import Column, Rows, in_reading_order
from scorebook.model.source import MAX_RESULT_ROWS, too_large
from scorebook.read.layouts.table import FoundTable

BOTH_HEADER = re.compile(
    r"(?:round|ronde|runde|rd|r)(?:and|et|und)?(?:board|game|table|brett|tisch|partie|bd|b)"
)


def join_sheets(counted: Sequence[FoundTable], log: Log) -> Rows | None:
    """The rows of all the tables. Where several sheets hold results, their names may label them."""
    tables: dict[int, list[Rows]] = defaultdict(list)
    for table in (table for table in counted if len(table.rows)):
        tables[table.sheet.grid.number].append(table.rows)
    holding = list(
        {table.sheet.grid.number: table.sheet.grid for table in counted if len(table.rows)}.values()
    )
    found = [rows for own in tables.values() for rows in own]
    if sum(map(len, found)) > MAX_RESULT_ROWS:
        raise too_large(say("has more than {most:,} result rows", most=MAX_RESULT_ROWS))
    if len(holding) > 1:
        captions = [read_caption(grid.known_as or grid.name) for grid in holding]
        for grid, caption in zip(holding, captions, strict=True):
            # "Day 1 Round 1" and "Day 2 Round 1" are two rounds.
            is_shared = (
                caption and not caption.alone and caption.board is None and captions.count(caption) > 1
            )
            _label_by_name(grid, None if is_shared else caption, tables[grid.number], log)
    return in_reading_order(found) if found else None


def _label_by_name(grid: Grid, caption: Caption | None, tables: Sequence[Rows], log: Log) -> None:
    for rows in filter(len, tables):
        rounds = rows["round"]
        if not rounds.filled.any():
            if caption is None or caption.round is not None:
                _fill(
                    rows,
                    "round",
                    caption.round if caption and caption.round is not None else grid.known_as or grid.name,
                    grid,
                )
        elif caption and caption.alone and caption.round is not None:
            others = {label_key(round_label(value)) for value in set(rounds.values[rounds.filled])}
            if label_key(caption.round) not in others:
                at = rounds.at[rounds.filled][0]
                message = Phrase(
                    "The sheet is called {sheet:quoted}, but this cell names another round, which was used. "
                    "Correct whichever is wrong."
                )
                log.add("label-conflict", message, at, sheet=grid.name, about=grid.name)
        if caption and caption.board is not None and len(tables) == 1 and not rows["board"].filled.any():
            _fill(rows, "board", caption.board, grid)


def _fill(rows: Rows, name: str, label: Label, grid: Grid) -> None:
    rows.fields[name] = Column(objects([label] * len(rows)), np.full(len(rows), grid.whole))


def split_round_and_board(rows: Rows) -> None:
    """Makes two columns of one that has both labels.

    Where one column has both, as "R1 B2", it becomes two.
    """
    own = (column for key, column in rows.own.items() if BOTH_HEADER.fullmatch(key.word))
    labels = [rows.fields[name] for name in ("round", "board") if name in rows.fields]
    candidates = [(column, True) for column in own]
    if len(labels) == 1:
        candidates.append((labels[0], False))
    for column, is_named in candidates:
        codes, found = column.coded
        # Under Round or Board alone, "1-2" may be a label like any other.
        if len(found) > 1 and all(
            read_round_and_board(v) and (is_named or read_caption(v)) for v in found[1:]
        ):
            pairs = objects([(None, None), *map(read_round_and_board, found[1:])])
            for position, name in enumerate(("round", "board")):
                if not is_named or name not in rows.fields:
                    rows.fields[name] = Column(objects(pair[position] for pair in pairs)[codes], column.at)
                    rows.fill_down(name)
            return
