"""Gathers the texts that are no values of the results, so that the audit can ask about them."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from scorebook.cells.headers import Vocabulary
from scorebook.cells.void_marks import is_void_mark
from scorebook.core.arrays import Bools
from scorebook.core.own_columns import is_ignored
from scorebook.core.parsing import says_no
from scorebook.files.grid import Grid
from scorebook.model.fields import ADJUSTMENT
from scorebook.model.rows import Column
from scorebook.model.seats import LooseText
from scorebook.model.settings import Settings
from scorebook.model.spec import GameSpec
from scorebook.read.layouts.table import FoundTable, cells_of
from scorebook.read.survey import Survey

_ADJUSTMENT = Vocabulary([ADJUSTMENT])


def loose_texts(sheet: Survey, tables: Sequence[FoundTable]) -> Iterator[LooseText]:
    """Those of a sheet, which has these tables that count. Each is given once, where it first heads
    anything."""
    grid = sheet.grid
    if not tables and grid.has_value.any(axis=1).sum() > 1:
        yield LooseText(grid.name, grid.address(*np.argwhere(grid.has_value)[0]), True, is_sheet=True)
    in_results = _cells(grid, (column for table in tables for column in table.rows.fields.values()))
    in_own_column = _cells(grid, (column for table in tables for column in table.rows.own.values()))
    beside = grid.has_value & ~cells_of(sheet, tables)
    outside = beside & ~in_results
    is_mark = beside & grid.each(is_void_mark, False, np.asarray(beside.any(axis=1)))
    unused = in_own_column | outside
    if unused.any():
        unused &= grid.each(lambda value: not says_no(value), False, np.asarray(unused.any(axis=1)))
    heads = (_any_below(unused) & ~_any_below(in_results)) | _any_below((unused & sheet.numeric).T).T
    rows, columns = np.nonzero(grid.has_value & ~in_results & ~in_own_column & ~sheet.is_number & ~is_mark)
    order = np.argsort(~heads[rows, columns], kind="stable")
    first = order[np.sort(np.unique(grid.codes[rows, columns][order], return_index=True)[1])]
    for row, column in np.argwhere(
        is_mark
    ).tolist():  # Each may be of another game, and may be in its caption.
        yield LooseText(grid.value(row, column), grid.address(row, column), False, frozenset())
    for row, column in zip(rows[first].tolist(), columns[first].tolist(), strict=True):
        if isinstance(text := grid.value(row, column), str) and not is_ignored(text):
            fields = (
                frozenset(filter(None, sheet.fields[row][outside[row]])) if outside[row, column] else None
            )
            yield LooseText(text, grid.address(row, column), bool(heads[row, column]), fields)


def texts_of_list(grid: Grid, spec: GameSpec, settings: Settings) -> Iterator[LooseText]:
    """The headers of the Players or the Rounds sheet, without that of the adjustments, which count."""
    is_counted = grid.each(lambda value: bool(_ADJUSTMENT.field(value)), False).any(axis=0)
    others = Survey(grid.without(np.broadcast_to(is_counted, grid.codes.shape)), spec, settings)
    return (text for text in loose_texts(others, []) if text.fields_on_line)


def _cells(grid: Grid, columns: Iterable[Column]) -> Bools:
    cells = np.zeros_like(grid.has_value)
    for column in columns:
        cells[grid.cells_at(column.at)] = True
    return cells


def _any_below(cells: Bools) -> Bools:
    """For each cell, whether any that is lower in its column is among these."""
    return np.asarray(np.cumsum(cells[::-1], axis=0, dtype=np.int32)[::-1] > cells)
