"""Groups rows into boards. Without a label, a board is as many consecutive rows as the map has powers."""

from dataclasses import replace

import numpy as np
import pandas as pd

from scorebook.cells.headers import is_year
from scorebook.core.arrays import Array, Ints, group_any, group_ids, group_sum
from scorebook.core.log import Log
from scorebook.core.phrases import spelt
from scorebook.games.grouping import Grouping, number_games
from scorebook.model.maps import Map
from scorebook.model.rows import Rows
from scorebook.sheets.powers import powers_of


def find_boards(rows: Rows, on: Map, log: Log) -> Grouping:
    games, size = _group(rows, on, log), len(on.powers)
    crowded = np.bincount(games.ids)[games.ids] >= 2 * size
    if not crowded.any():
        return games
    # Two whole boards under one label are one fault, and not one for each power, player and year.
    doubled = crowded & ~games.unclear & games.anywhere(rows["Power"].filled)
    message = (
        f"already has {spelt(size)} rows, so its powers are repeated from here. If another round or board "
        "starts here, type its label; if the rows are a copy, remove them."
    )
    repeats = doubled & (_positions(games.ids) == size)
    log.add_each(repeats, "powers-wrong", rows.at("Power"), lambda row: f"{games.title(row)} {message}")
    return replace(games, has_error=games.has_error | doubled, unclear=games.unclear | doubled)


def _positions(groups: Ints) -> Array:
    return pd.Series(groups).groupby(groups).cumcount().to_numpy()


def _group(rows: Rows, on: Map, log: Log) -> Grouping:
    unlabelled, size = ~rows["Board"].filled, len(on.powers)
    if not unlabelled.any():
        return number_games(rows, "Board", np.zeros(len(rows), dtype=np.int64), log)
    tables = group_ids(rows.table, unlabelled)
    runs = group_ids(tables, _positions(tables) // size)
    games = number_games(rows, "Board", runs, log)
    codes, typed = rows["Power"].coded
    # Each power is one bit, so a board with each of them once has every bit set.
    bits = np.array([2.0 ** powers_of(on).in_power_column(value) for value in typed])[codes]
    complete = (group_sum(games.ids, bits) == 2**size - 1) & (np.bincount(games.ids) == size)
    wrong = unlabelled & ~complete[games.ids]

    # A table of typed scores with no counts needs no boards: each row is a game of its own.
    counted = [column.filled for name, column in rows.fields.items() if name == "Centres" or is_year(name)]
    has_counts = group_any(tables, np.logical_or.reduce([np.zeros(len(rows), dtype=bool), *counted]))
    has_scores = group_any(tables, rows["Score"].filled | ~rows["Power"].filled)
    needs_no_board = group_any(tables, wrong) & ~has_counts & has_scores
    if needs_no_board.any():
        games = number_games(rows, "Board", group_ids(runs, np.arange(len(rows)) * needs_no_board), log)
    wrong &= ~needs_no_board
    count = spelt(size)
    for at in pd.Series(rows.at("Power")[wrong]).groupby(tables[wrong]).first():
        log.add(
            "boards-unclear",
            f"There is no Board column, so each {count} rows must hold the {count} powers, and the "
            f"{count} from "
            "here don't. No board of this table was scored. Correct the rows, or add a Board column.",
            at,
        )
    unclear = group_any(tables, wrong)
    return replace(games, has_error=games.has_error | unclear, unclear=unclear)
