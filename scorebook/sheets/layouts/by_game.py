"""What the layouts that have a row for each game share: its labels, and its own columns."""

from collections.abc import Mapping

import numpy as np

from scorebook.cells.columns import own_values
from scorebook.cells.headers import Vocabulary
from scorebook.core.arrays import Bools, Ints
from scorebook.core.own_columns import OwnColumn
from scorebook.model.fields import DATE, POD
from scorebook.model.rows import GAME_AT, Column, Rows
from scorebook.sheets.tables.captions import FoundTable, Wide
from scorebook.sheets.tables.survey import Survey

_OTHER_LABELS = Vocabulary([POD, DATE])
_NUMBERING = ("#", "no", "no.", "nr", "nr.", "n°", "", "hand", "deal", "hanchan", "match", "session")


def label_columns(survey: Survey, row: int, columns: Ints) -> dict[str, int]:
    """Those of the columns that label the round and the game.

    A date or a row's number may stand for the game.
    """
    labels = {key: c for c in columns[::-1].tolist() if (key := survey.fields[row, c]) in ("round", "board")}
    texts = {column: survey.text(row, column) for column in columns.tolist()}
    stand_ins = [column for column, text in texts.items() if _OTHER_LABELS.field(text)]
    stand_ins += [
        column
        for column in columns[:1].tolist()
        if texts[column].lower() in _NUMBERING or _counts_lines(survey, row, column)
    ]
    stand_ins = [column for column in stand_ins if column not in labels.values()]
    return {"board": stand_ins[0]} | labels if stand_ins else labels


def _counts_lines(survey: Survey, top: int, column: int) -> bool:
    first = [survey.text(row, column) for row in range(top + 1, min(top + 3, survey.grid.height))]
    return len(first) == 2 and all(map(str.isdecimal, first)) and int(first[1]) == int(first[0]) + 1


def table_of_games(
    survey: Survey,
    layout: Wide,
    top: int,
    span: slice,
    lines: Ints,
    seats: Rows,
    is_seat: Bools,
    of_games: Ints,
) -> FoundTable:
    """The table that a row per game makes.

    `seats` has a row for each of `is_seat`, by line and seat. `of_games` are the other columns.
    """
    grid, labels = survey.grid, label_columns(survey, top, of_games)
    each_line = lines[np.nonzero(is_seat)[0]]
    rows = seats.take(is_seat.ravel())
    rows.fields |= {key: grid.pick(each_line, column) for key, column in labels.items()}
    rows.fields[GAME_AT] = game_at(grid.pick(each_line, span.start).at)
    for column in of_games.tolist():
        if (header := survey.text(top, column)) and survey.fields[top, column] not in labels:
            rows.own.setdefault(OwnColumn.headed(header), own_values(grid, grid.pick(each_line, column)))
    survey.put_aside([top], span)
    survey.in_a_table[lines, span] = True
    return FoundTable(rows, each_line, np.array([top]), span, labels, [], [], span.start, layout)


def seats_of(
    fields: Mapping[str, Column], own: Mapping[OwnColumn, Column], source: Ints, header_at: int
) -> Rows:
    table = np.full(len(source), header_at)
    return Rows(dict(fields), dict(own), source, table, table)


def game_at(addresses: Ints) -> Column:
    return Column(addresses.astype(object), np.zeros(len(addresses), dtype=np.int64))
