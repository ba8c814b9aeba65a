"""Gives each row its round and board: from its own cell, from the one above, or from a caption."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache

import numpy as np

from scorebook.core.arrays import Bools, Ints, last_marked, objects, present
from scorebook.core.labels import Caption, read_caption
from scorebook.model.rows import Column, Rows
from scorebook.sheets.tables.survey import Survey


class Wide(Enum):
    """The layouts of a game with no powers that have a whole game on one line, or in one block."""

    PAIRS, PLAYERS_ACROSS, SCORE_PAD = range(3)


@dataclass(frozen=True)
class FoundTable:
    """A table's rows, with what is needed to match captions to them."""

    rows: Rows
    lines: Ints
    """The grid row that each row is on; for a block with the powers across, the block's header."""
    headers: Ints
    """The grid rows of the table's header and its repeats."""
    span: slice
    label_columns: dict[str, int]
    """Where Round and Board are, if they are columns of the grid."""
    name_columns: Sequence[int]
    value_columns: Sequence[int]
    margin: int
    """The table's first column. Cells left of it may be captions even on a result's line."""
    wide: Wide | None = None


def apply_labels(survey: Survey, tables: Sequence[FoundTable]) -> None:
    if not tables:
        return
    captions = _captions(survey, tables)
    rows_at, columns_at = (np.array([at[axis] for at in captions], dtype=np.int64) for axis in (0, 1))
    alone = np.array([caption.alone for caption in captions.values()], dtype=bool)
    labels = {
        name: objects(caption[i] for caption in captions.values())
        for i, name in enumerate(("round", "board"))
    }
    result_lines = np.sort(np.concatenate([table.lines for table in tables]))
    headers = np.unique(np.concatenate([table.headers for table in tables]))
    # A longer text that mentions a round is a caption only if a header comes before the next result.
    usable = alone | (_next(headers, rows_at) <= _next(result_lines, rows_at))
    for table in tables:
        for name, values in labels.items():
            if (own := table.rows[name]).filled.all():
                continue
            chosen = usable & present(values) & (alone | ~own.filled.any()) & (columns_at < table.span.stop)
            inside = columns_at >= table.span.start
            if name == "board":
                chosen &= inside
            # A caption to the left of the table applies only if it comes before one of its headers:
            #     Round 2
            #     Power  Centres  |  Power  Centres    <- both tables are in round 2
            chosen &= inside | (_next(table.headers, rows_at) <= _next(table.lines, rows_at))
            # Of two captions for the same results, the one in the table's own columns wins.
            chosen &= inside | ~np.isin(
                _next(table.lines, rows_at), _next(table.lines, rows_at[chosen & inside])
            )
            at = survey.grid.pick(rows_at[chosen], columns_at[chosen]).at
            column = _as_above(survey, table, name, rows_at[chosen], Column(values[chosen], at))
            if column.filled.any():
                table.rows.fields[name] = column


def _next(lines: Ints, rows: Ints) -> Ints:
    """The first of the sorted lines at or below each row."""
    return np.append(lines, np.iinfo(np.int64).max)[np.searchsorted(lines, rows)]


def _captions(survey: Survey, tables: Sequence[FoundTable]) -> dict[tuple[int, int], Caption]:
    grid = survey.grid
    free = ~survey.in_a_table
    for table in tables:
        free[table.lines, table.span.start : table.margin] = True
        free[table.headers, table.span.start : table.margin + 1] = ~survey.headings[
            table.headers, table.span.start : table.margin + 1
        ]
    captions = {}
    read = cache(read_caption)
    for row, column in np.argwhere(free & grid.has_value).tolist():
        text = grid.value(row, column)
        if survey.numbered_labels[row, column]:
            text = f"{survey.vocabulary.header(survey.fields[row, column])} {survey.text(row, column + 1)}"
        if isinstance(text, str) and (caption := read(text)):
            captions[row, column] = caption
    # Apple Numbers and other programs give a table the title "Table 1" unless told otherwise.
    boards = [at for at, caption in captions.items() if caption.board is not None]
    if (
        len(boards) == 1
        and survey.text(*boards[0]) == "Table 1"
        and boards[0][0] < min(t.headers[0] for t in tables)
    ):
        del captions[boards[0]]
    return captions


def _as_above(survey: Survey, table: FoundTable, name: str, caption_rows: Ints, captions: Column) -> Column:
    """Each row's round or board. Each row takes the latest label at or above it, whether from its column or
    from a caption.

    A board's caption labels only the block under it, and not one under a later header.
    """
    own = table.rows[name]
    events: list[tuple[Ints, Column]] = [(caption_rows, captions)]
    if name == "board" and not own.filled.any():
        # A board's caption stops applying at the next header, unless that has a caption of its own:
        #     Board 1
        #     Power  Centres    <- board 1
        #     …
        #     Power  Centres    <- no label
        first_lines = _next(table.lines, table.headers)
        previous = np.append(-1, table.lines)[np.searchsorted(table.lines, table.headers)]
        above = np.append(-1, caption_rows)[np.searchsorted(caption_rows, first_lines, side="right")]
        lines_in_tables = np.cumsum(np.append(False, survey.in_a_table[:, table.span].any(axis=1)))
        clear = (above > previous) & (lines_in_tables[table.headers] <= lines_in_tables[above + 1])
        ends = table.headers[~clear]
        events.append((ends, Column(objects([None] * len(ends)), np.zeros(len(ends), dtype=np.int64))))
    if name in table.label_columns:
        alone = _label_lines(survey, table, table.label_columns[name])
        events.append((alone, survey.grid.pick(alone, table.label_columns[name])))
    marks = np.concatenate([rows for rows, _ in events] + [table.lines])
    values = np.concatenate([column.values for _, column in events] + [own.values])
    at = np.concatenate([column.at for _, column in events] + [own.at])
    is_event = np.append(np.ones(len(marks) - len(own.values), dtype=bool), own.filled)
    order = np.argsort(marks, kind="stable")
    latest = np.empty(len(marks), dtype=np.int64)
    latest[order] = np.append(order, -1)[last_marked(is_event[order])]
    source = latest[len(marks) - len(own.values) :]
    return Column(
        np.where(source >= 0, values[source], own.values), np.where(source >= 0, at[source], own.at)
    )


def _label_lines(survey: Survey, table: FoundTable, column: int) -> Ints:
    """Lines that hold nothing but a round or board, for the results right under them."""
    grid = survey.grid
    rows = np.arange(table.headers[0] + 1, table.lines.max(initial=0))
    rows = rows[
        grid.has_value[rows, column] & ~survey.in_a_table[rows, column] & ~survey.totals[rows, column]
    ]
    short: Bools = np.array([len(survey.text(row, column).split()) <= 3 for row in rows], dtype=bool)
    plain = np.array(
        [not read_caption(grid.value(row, column)) and survey.text(row, column)[0].isalnum() for row in rows],
        dtype=bool,
    )
    labels: Ints = rows[short & plain]
    return labels
