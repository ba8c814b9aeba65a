"""Reads a sheet that is one plain list under a header, such as Rounds, Players or Cards."""

from collections.abc import Collection

import numpy as np

from scorebook.cells.columns import Heading, assign, own_values
from scorebook.cells.headers import REMARKS, Vocabulary
from scorebook.cells.parsing import as_text
from scorebook.core.log import Log
from scorebook.core.phrases import listed, quoted
from scorebook.core.spelling import fold
from scorebook.files.grid import Grid
from scorebook.model.rows import Rows
from scorebook.sheets.tables.survey import is_total


class BrokenListing(Exception):
    """The sheet holds something, but its header can't be used. The reason has been logged."""


def read_listing(
    grid: Grid | None,
    vocabulary: Vocabulary,
    required: Collection[str],
    log: Log,
    *,
    runs_on: str = "",
    totalled: Collection[str] = (),
) -> Rows | None:
    """The listed rows, or None if there are none.

    The cells right of the field `runs_on`, up to a column of remarks, are further values of it, and
    are returned in place of the rows' own columns. A line that says "Total" in one of the `totalled` fields
    is passed over.
    """
    if grid is None or not grid.typed.any():
        return None
    fields = grid.each(vocabulary.field, None)
    is_header = np.all([(fields == name).any(axis=1) for name in required], axis=0)
    if not is_header.any():
        row = int(np.argmax(grid.typed.sum(axis=1) >= min(2, grid.typed.sum(axis=1).max())))
        found = listed(
            quoted(as_text(grid.value(row, column))) for column in np.flatnonzero(grid.typed[row]).tolist()
        )
        message = f"The {grid.name} sheet needs the headers {listed(required)}, but has {found}."
        log.add(
            "column-missing",
            f"{message} Correct them, or rename the sheet if it is not meant for scorebook.",
            grid.address(row, int(grid.typed[row].argmax())),
        )
        raise BrokenListing
    top = int(is_header.argmax())
    headings = [
        Heading(column, as_text(grid.value(top, column)), fields[top, column], grid.address(top, column))
        for column in np.flatnonzero(grid.typed[top]).tolist()
    ]
    if not grid.typed[top + 1 :].any():
        return None
    columns = assign(headings, vocabulary, log, grid.name)
    if not columns.clear:
        raise BrokenListing
    at = columns.of()
    used = list(at.values())
    if reordered := [
        row for row in np.flatnonzero(is_header).tolist() if (fields[row, used] != fields[top, used]).any()
    ]:
        message = "This header differs from the first on the sheet. Put all the lines under one header."
        log.add("column-twice", message, grid.address(reordered[0], min(used)))
        raise BrokenListing
    totals = grid.each(is_total, False)[:, [at[name] for name in totalled if name in at]].any(axis=1)
    lines = np.flatnonzero(grid.typed[:, used].any(axis=1) & ~is_header & ~totals)
    lines = lines[lines > top]
    if not len(lines):
        return None
    more = range(0)
    if runs_on:
        after = (h for h in headings if h.position > at[runs_on])
        ends = (h.position for h in after if h.field in required or fold(h.text) in REMARKS)
        more = range(at[runs_on] + 1, next(ends, grid.width))
    for column in np.flatnonzero(grid.typed[lines].any(axis=0) & ~grid.typed[top]).tolist():
        if column not in more and column - 1 in used:
            cell = grid.address(int(lines[grid.typed[lines, column].argmax()]), column)
            message = (
                "This cell has no header, so it was not used. Put several values in one cell, with "
                "semicolons between them; or give the column a header."
            )
            log.add("column-misspelt", message, cell)
    source = grid.pick(lines, min(at.values())).at
    table = np.full(len(lines), grid.whole)
    own = {str(column): grid.pick(lines, column) for column in more}
    if not runs_on:
        own = {header: own_values(grid, grid.pick(lines, column)) for header, column in columns.own.items()}
    return Rows({name: grid.pick(lines, column) for name, column in at.items()}, own, source, table, table)
