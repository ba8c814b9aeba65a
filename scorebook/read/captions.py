"""Gives each row its round and board: from its own cell, from the one above, or from a caption."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from scorebook.core.arrays import Bools, Ints, last_marked, objects, present
from scorebook.core.labels import Caption, read_caption
from scorebook.model.rows import Column
from scorebook.read.blocks import Stack
from scorebook.read.layouts.table import FoundTable, LayoutKind, cells_of
from scorebook.read.survey import Survey


def apply_labels(sheet: Survey, tables: Sequence[FoundTable]) -> None:
    if not tables:
        return
    taken = cells_of(sheet, tables)
    captions = _captions(sheet, tables, taken)
    rows_at, columns_at = (np.array([at[axis] for at in captions], dtype=np.int64) for axis in (0, 1))
    alone = np.array([caption.alone for caption in captions.values()], dtype=bool)
    labels = {
        name: objects(caption[i] for caption in captions.values())
        for i, name in enumerate(("round", "board"))
    }
    result_lines = np.sort(np.concatenate([table.lines for table in tables]))
    headers = np.unique(np.concatenate([np.array(table.stack.headers) for table in tables]))
    # A longer text that mentions a round is a caption only if a header comes before the next result.
    usable = alone | (_next(headers, rows_at) <= _next(result_lines, rows_at))
    for table in tables:
        for name, values in labels.items():
            if (own := table.rows[name]).filled.all():
                continue
            chosen = (
                usable
                & present(values)
                & (alone | ~own.filled.any())
                & (columns_at < table.stack.columns.stop)
            )
            inside = columns_at >= _left_edge(table.stack, taken)
            if name == "board":
                chosen &= inside
            # A caption to the left of the table applies only if it comes before one of its headers:
            #     Round 2
            #     Power  Centres  |  Power  Centres    <- both tables are in round 2
            chosen &= inside | (_next(np.array(table.stack.headers), rows_at) <= _next(table.lines, rows_at))
            # Of two captions for the same results, the one in the table's own columns wins.
            chosen &= inside | ~np.isin(
                _next(table.lines, rows_at), _next(table.lines, rows_at[chosen & inside])
            )
            at = sheet.grid.pick(rows_at[chosen], columns_at[chosen]).at
            column = _as_above(taken, table, name, rows_at[chosen], Column(values[chosen], at))
            if column.filled.any():
                table.rows.fields[name] = column


def _left_edge(stack: Stack, taken: Bools) -> int:
    """The first column whose captions are the stack's own: all up to any table that stands beside it."""
    beside = np.flatnonzero(taken[stack.top : stack.stop, : stack.columns.start].any(axis=0))
    return int(beside.max(initial=-1)) + 1


def _next(lines: Ints, rows: Ints) -> Ints:
    """The first of the sorted lines at or below each row."""
    return np.append(lines, np.iinfo(np.int64).max)[np.searchsorted(lines, rows)]


def _captions(sheet: Survey, tables: Sequence[FoundTable], taken: Bools) -> dict[tuple[int, int], Caption]:
    """The captions outside the tables, left of their headed columns or in their corners, by row and
    column."""
    grid, free = sheet.grid, ~taken
    for table in tables:
        stack = table.stack
        margin = (
            stack.columns.start
            if table.layout is not LayoutKind.BY_PLAYER
            else min([*stack.headed, *(grid.cells_at(table.rows.source[:1])[1].tolist())])
        )
        corners = stack.headers, slice(stack.columns.start, margin + 1)
        free[table.lines, stack.columns.start : margin] = True
        free[corners] = ~sheet.headings[corners]
        if table.layout in (LayoutKind.POWERS_ACROSS, LayoutKind.SCORE_PAD):  # The corner may be anywhere.
            free[stack.headers, stack.columns] = ~sheet.headings[stack.headers, stack.columns]
    captions = {}
    read = cache(read_caption)
    for row, column in np.argwhere(free & grid.has_value).tolist():
        text = grid.value(row, column)
        if sheet.numbered_labels[row, column]:
            text = f"{sheet.vocabulary.header(sheet.fields[row, column])} {sheet.text(row, column + 1)}"
        if isinstance(text, str) and (caption := read(text)):
            captions[row, column] = caption
    # Apple Numbers and other programs give a table the title "Table 1" unless told otherwise.
    boards = [at for at, caption in captions.items() if caption.board is not None]
    if (
        len(boards) == 1
        and sheet.text(*boards[0]) == "Table 1"
        and boards[0][0] < min(t.stack.top for t in tables)
    ):
        del captions[boards[0]]
    return captions


def _as_above(taken: Bools, table: FoundTable, name: str, caption_rows: Ints, captions: Column) -> Column:
    """Each row's round or board. Each row takes the latest label at or above it, whether from its column or
    from a caption.

    A board's caption labels only the block under it, and not one under a later header.
    """
    own, sheet, headers = table.rows[name], table.sheet, np.array(table.stack.headers)
    events: list[tuple[Ints, Column]] = [(caption_rows, captions)]
    if name == "board" and not own.filled.any():
        # A board's caption stops applying at the next header, unless that has a caption of its own:
        #     Board 1
        #     Power  Centres    <- board 1
        #     …
        #     Power  Centres    <- no label
        first_lines = _next(table.lines, headers)
        previous = np.append(-1, table.lines)[np.searchsorted(table.lines, headers)]
        above = np.append(-1, caption_rows)[np.searchsorted(caption_rows, first_lines, side="right")]
        lines_in_tables = np.cumsum(np.append(False, taken[:, table.stack.columns].any(axis=1)))
        clear = (above > previous) & (lines_in_tables[headers] <= lines_in_tables[above + 1])
        ends = headers[~clear]
        events.append((ends, Column(objects([None] * len(ends)), np.zeros(len(ends), dtype=np.int64))))
    if name in table.label_columns:
        alone = _label_lines(taken, table, table.label_columns[name])
        events.append((alone, sheet.grid.pick(alone, table.label_columns[name])))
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


def _label_lines(taken: Bools, table: FoundTable, column: int) -> Ints:
    """Lines that hold nothing but a round or board, for the results right under them."""
    sheet, grid = table.sheet, table.sheet.grid
    rows = np.arange(table.stack.top + 1, table.lines.max(initial=0))
    rows = rows[grid.has_value[rows, column] & ~taken[rows, column] & ~sheet.totals[rows, column]]
    short: Bools = np.array([len(sheet.text(row, column).split()) <= 3 for row in rows], dtype=bool)
    plain = np.array(
        [not read_caption(grid.value(row, column)) and sheet.text(row, column)[0].isalnum() for row in rows],
        dtype=bool,
    )
    labels: Ints = rows[short & plain]
    return labels
