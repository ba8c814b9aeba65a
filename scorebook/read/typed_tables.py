"""Keeps the tables that Seating can be pasted into, so that it can have their columns and their cells."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np

from scorebook.cells.columns import own_values
from scorebook.core.own_columns import OwnColumn
from scorebook.core.parsing import as_text
from scorebook.files.grid import Grid
from scorebook.model.seats import TypedTable
from scorebook.read.layouts import by_player
from scorebook.read.layouts.table import FoundTable, LayoutKind
from scorebook.read.turns import turn_field


def typed_tables(
    tables: Sequence[FoundTable], as_saved: Sequence[Grid], of_rounds: Collection[int]
) -> Iterator[TypedTable]:
    """The tables that Seating can be pasted into.

    `as_saved` also has the cells that the settings leave out: a paste must spare those too. `of_rounds` are
    the sheets of rounds' files.
    """
    saved = {grid.number: grid for grid in as_saved}
    for table in (table for table in tables if table.layout is LayoutKind.BY_PLAYER):
        sheet, keys = table.sheet, {"player", "power", *table.label_columns}
        needed = {"round", "board", "player", "power"} if sheet.on else {"round", "board", "player"}
        if needed <= keys & table.rows.fields.keys():
            yield _typed(saved.get(sheet.grid.number, sheet.grid), table)._replace(
                is_fixed=sheet.grid.number in of_rounds
            )


def _typed(grid: Grid, table: FoundTable) -> TypedTable:
    sheet, top, headed = table.sheet, table.stack.top, table.stack.headed
    keys = {heading.position: heading.field for heading in by_player.headings_of(table.stack)}
    columns = np.arange(headed[0], headed[-1] + 1)
    first, last = grid.column_numbers[columns[[0, -1]]].tolist()
    headers = [OwnColumn.unheaded(number).label for number in range(first, last + 1)]
    cells = np.full((len(table.lines), len(headers)), None, dtype=object)
    for column in columns.tolist():
        position, key = grid.column_numbers[column] - first, keys.get(column)
        text, typed = as_text(grid.value(top, column)), own_values(grid, grid.pick(table.lines, column))
        field = sheet.vocabulary.fields.get(key or "") or turn_field(text, typed)
        headers[position] = field.header if field else key or text or headers[position]
        cells[:, position] = typed.values
    end = int(table.lines.max(initial=top))
    # A template's spare rows have their powers already.
    taken = grid.has_value[end + 1 :, columns[sheet.fields[top, columns] != "power"]].any(axis=1)
    return TypedTable(
        grid.number,
        first,
        tuple(headers),
        dict(zip(grid.row_numbers[table.lines].tolist(), cells, strict=True)),
        int(grid.row_numbers[end]) + 1,
        int(grid.row_numbers[end + 1 + taken.argmax()]) if taken.any() else None,
    )
