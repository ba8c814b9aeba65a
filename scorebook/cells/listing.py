"""Reads a sheet that is one plain list under a header, such as Rounds, Players or Cards."""

from collections.abc import Collection

import numpy as np

from scorebook.cells.columns import Heading, assign, is_zero, own_values, without_zeros
from scorebook.cells.headers import Vocabulary, heads_remarks, is_total
from scorebook.cells.parsing import as_text
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.phrases import quoted
from scorebook.files.grid import Grid
from scorebook.model.rows import Rows
from scorebook.model.spec import Kind


class BrokenListing(Exception):
    """The sheet holds something, but its header can't be used. The reason has been logged."""


def read_listing(
    grid: Grid | None,
    vocabulary: Vocabulary,
    required: Collection[str],
    log: Log,
    *,
    continued_across: str = "",
    totalled: Collection[str] = (),
) -> Rows | None:
    """The listed rows, or None if there are none.

    The cells right of the field `continued_across`, up to a column of remarks, are further values of it,
    and are returned in place of the rows' own columns. A line that says "Total" in one of the `totalled`
    fields is passed over.
    """
    if grid is None or not grid.has_value.any():
        return None
    fields = grid.each(vocabulary.field, None)
    is_header = np.all([(fields == name).any(axis=1) for name in required], axis=0)
    if not is_header.any():
        row = int(np.argmax(grid.has_value.sum(axis=1) >= min(2, grid.has_value.sum(axis=1).max())))
        used = np.flatnonzero(grid.has_value[row]).tolist()
        found = [quoted(as_text(grid.value(row, column))) for column in used]
        message = Phrase(
            "The {sheet} sheet needs the headers {needed:and}, but has {found:and}. Correct them, or rename "
            "the sheet if it is not meant for scorebook."
        )
        needed, cell = map(vocabulary.header, required), grid.address(row, used[0])
        log.add("column-missing", message, cell, sheet=grid.name, needed=needed, found=found)
        raise BrokenListing
    top = int(is_header.argmax())
    headings = [
        Heading(column, as_text(grid.value(top, column)), fields[top, column], grid.address(top, column))
        for column in np.flatnonzero(grid.has_value[top]).tolist()
    ]
    if not grid.has_value[top + 1 :].any():
        return None
    columns = assign(headings, vocabulary, log, grid.name)
    if not columns.clear:
        raise BrokenListing
    at = columns.of()
    used = list(at.values())
    if reordered := [
        row for row in np.flatnonzero(is_header).tolist() if (fields[row, used] != fields[top, used]).any()
    ]:
        message = Phrase(
            "This header differs from the first on the sheet. Put all the lines under one header."
        )
        log.add("column-twice", message, grid.address(reordered[0], min(used)))
        raise BrokenListing
    totals = grid.each(is_total, False)[:, [at[name] for name in totalled if name in at]].any(axis=1)
    links_to_nothing = (grid.each(is_zero, False) | ~grid.has_value).all(axis=1)
    lines = np.flatnonzero(grid.has_value[:, used].any(axis=1) & ~is_header & ~totals & ~links_to_nothing)
    lines = lines[lines > top]
    if not len(lines):
        return None
    more = range(0)
    if continued_across:
        after = (h for h in headings if h.position > at[continued_across])
        ends = (
            h.position
            for h in after
            if h.field in required or heads_remarks(h.text, is_foreign=bool(grid.known_as))
        )
        more = range(at[continued_across] + 1, next(ends, grid.width))
    for column in np.flatnonzero(grid.has_value[lines].any(axis=0) & ~grid.has_value[top]).tolist():
        if column not in more and column - 1 in used:
            cell = grid.address(int(lines[grid.has_value[lines, column].argmax()]), column)
            message = Phrase(
                "This cell has no header, so it was not used. Put several values in one cell, with "
                "semicolons between them; or give the column a header."
            )
            log.add("column-misspelt", message, cell)
    source = grid.pick(lines, min(at.values())).at
    table = np.full(len(lines), grid.whole)
    own = {str(column): grid.pick(lines, column) for column in more}
    if not continued_across:
        own = {header: own_values(grid, grid.pick(lines, column)) for header, column in columns.own.items()}
    listed = {key: grid.pick(lines, column) for key, column in at.items()}
    for key, cells in listed.items():
        if vocabulary.fields[key].kind is Kind.NAME:  # A link to an empty cell is exported as 0.
            listed[key] = without_zeros(cells, may_be_numbered=True)
    rows = Rows(listed, own, source, table, table)
    return rows.take(np.any([cells.filled for cells in listed.values()], axis=0))
