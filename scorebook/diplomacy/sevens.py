"""Groups rows into boards. Without a label, a board is seven consecutive rows."""

from dataclasses import replace

import numpy as np

from scorebook.arrays import group_any, group_ids, group_sum, position_in_group
from scorebook.diplomacy.powers import power_named
from scorebook.log import Log
from scorebook.seats.games import Games, number_games
from scorebook.sheets.headers import is_year
from scorebook.sheets.rows import Rows


def find_boards(rows: Rows, log: Log) -> Games:
    games = _group(rows, log)
    crowded = np.bincount(games.ids)[games.ids] >= 14
    if not crowded.any():
        return games
    # Two whole boards under one label are one fault, and not one for each power, player and year.
    doubled = crowded & ~games.unclear & games.anywhere(rows["Power"].filled)
    at = rows.at("Power")
    for row in np.flatnonzero(doubled & (position_in_group(games.ids) == 7)).tolist():
        message = (
            f"{games.title(row)} already has seven rows, so its powers are repeated from here. If another "
            "round or board starts here, type its label; if the rows are a copy, remove them."
        )
        log.add("powers-wrong", message, at[row])
    return replace(games, bad=games.bad | doubled, unclear=games.unclear | doubled)


def _group(rows: Rows, log: Log) -> Games:
    unlabelled = ~rows["Board"].filled
    if not unlabelled.any():
        return number_games(rows, "Board", np.zeros(len(rows), dtype=np.int64), log)
    tables = group_ids(rows.table, unlabelled)
    sevens = group_ids(tables, position_in_group(tables) // 7)
    games = number_games(rows, "Board", sevens, log)
    codes, typed = rows["Power"].coded
    flags = np.array([2.0 ** power_named(value) for value in typed])[codes]
    complete = (group_sum(games.ids, flags) == 2**7 - 1) & (np.bincount(games.ids) == 7)
    wrong = unlabelled & ~complete[games.ids]

    # A table of typed scores with no counts needs no boards: each row stands alone.
    counted = [column.filled for name, column in rows.fields.items() if name == "Centres" or is_year(name)]
    has_counts = group_any(tables, np.logical_or.reduce([np.zeros(len(rows), dtype=bool), *counted]))
    loose = (
        group_any(tables, wrong)
        & ~has_counts
        & group_any(tables, rows["Score"].filled | ~rows["Power"].filled)
    )
    if loose.any():
        games = number_games(rows, "Board", group_ids(sevens, np.arange(len(rows)) * loose), log)
    suspects = np.flatnonzero(wrong & ~loose)
    for at in rows.at("Power")[suspects[position_in_group(tables[suspects]) == 0]].tolist():
        log.add(
            "boards-unclear",
            "There is no Board column, so each seven rows must hold the seven powers, and the seven from "
            "here don't. No board of this table was scored. Correct the rows, or add a Board column.",
            at,
        )
    unclear = group_any(tables, wrong & ~loose)
    return replace(games, bad=games.bad | unclear, unclear=unclear)
