"""Keeps the tables that Seating can be pasted into, so that it can have their columns and their cells."""

from collections.abc import Iterator, Sequence

import numpy as np

from scorebook.cells.columns import own_values
from scorebook.core.own_columns import OwnColumn
from scorebook.core.parsing import as_text
from scorebook.files.grid import Grid
from scorebook.model.pasting import TypedTable
from scorebook.model.spec import GameSpec
from scorebook.sheets.tables.captions import FoundTable
from scorebook.sheets.tables.survey import Survey
from scorebook.sheets.turns import turn_field
from scorebook.sheets.what_counts.sheet_reading import SheetReading


def typed_tables(
    sheets: Sequence[SheetReading], as_saved: Sequence[Grid], spec: GameSpec
) -> Iterator[TypedTable]:
    """The tables that Seating can be pasted into.

    `as_saved` also has the cells that the settings leave out: a paste must spare those too.
    """
    needed = {"round", "board", "player", "power"} if spec.has_powers else {"round", "board", "player"}
    saved = {grid.number: grid for grid in as_saved}
    for sheet in sheets:
        for table in sheet.tables:
            if not table.wide and needed <= set(sheet.survey.fields[table.headers[0], table.span]):
                yield _typed(sheet.survey, saved.get(sheet.grid.number, sheet.grid), table)


def _typed(survey: Survey, grid: Grid, table: FoundTable) -> TypedTable:
    top = int(table.headers[0])
    headed = np.flatnonzero(survey.filled[top, table.span]) + table.span.start
    headed = headed[headed >= table.margin]
    columns = np.arange(headed[0], headed[-1] + 1)
    first, last = grid.column_numbers[columns[[0, -1]]].tolist()
    headers = [OwnColumn.unheaded(number).label for number in range(first, last + 1)]
    cells = np.full((len(table.lines), len(headers)), None, dtype=object)
    for column in columns.tolist():
        position, key = grid.column_numbers[column] - first, survey.fields[top, column]
        text, typed = as_text(grid.value(top, column)), own_values(grid, grid.pick(table.lines, column))
        field = survey.vocabulary.fields.get(key) or turn_field(text, typed)
        headers[position] = field.header if field else key or text or headers[position]
        cells[:, position] = typed.values
    end = int(table.lines.max(initial=top))
    # A template's spare rows have their powers already.
    taken = grid.has_value[end + 1 :, columns[survey.fields[top, columns] != "power"]].any(axis=1)
    return TypedTable(
        grid.number,
        first,
        tuple(headers),
        dict(zip(grid.row_numbers[table.lines].tolist(), cells, strict=True)),
        int(grid.row_numbers[end]) + 1,
        int(grid.row_numbers[end + 1 + taken.argmax()]) if taken.any() else None,
    )
