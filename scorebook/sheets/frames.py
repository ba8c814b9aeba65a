"""A caller's pandas frame as rows, addressed as if it were a sheet with its header in row 1."""

import numpy as np
import pandas as pd

from scorebook.arrays import Coded, distinct, last_marked, objects
from scorebook.log import Log, address
from scorebook.sheets.cells import as_text
from scorebook.sheets.columns import Heading, assign
from scorebook.sheets.grid import Grid, is_empty, make_grid
from scorebook.sheets.headers import Vocabulary
from scorebook.sheets.rows import Column, Rows


def frame_rows(frame: pd.DataFrame, vocabulary: Vocabulary, log: Log) -> Rows | None:
    """Every row of the frame, or None if its headers are ambiguous."""
    sheet = log.register("")
    headings = [
        Heading(i, as_text(header), vocabulary.field(header), address(sheet, 1, i + 1))
        for i, header in enumerate(frame.columns.tolist())
    ]
    columns = assign(headings, vocabulary, log)
    if not columns.clear:
        return None
    numbers = np.arange(len(frame)) + 2

    def column(position: int) -> Column:
        return Column(_values(frame.iloc[:, position]), address(sheet, numbers, np.asarray(position + 1)))

    fields = {name: column(position) for name, position in columns.of().items()}
    table = np.full(len(frame), address(sheet, 1, 1))
    return Rows(fields, {}, address(sheet, numbers, np.asarray(1)), table, table)


def fill_down(rows: Rows, name: str) -> None:
    """A blank label means "as above"."""
    if name in rows.fields and not rows[name].filled.all():
        above = last_marked(rows[name].filled)
        rows.fields[name] = rows[name][np.where(above < 0, np.arange(len(rows)), above)]


def frame_grid(frame: pd.DataFrame, name: str, log: Log) -> Grid:
    cells = np.empty((len(frame) + 1, frame.shape[1]), dtype=object)
    cells[0] = objects(frame.columns)
    cells[1:] = frame.to_numpy(dtype=object)
    return make_grid(name, log.register(name), cells)


def _values(series: "pd.Series[float]") -> Coded:
    native = isinstance(series.dtype, np.dtype) and series.dtype.kind in "iuf"
    coded = distinct(np.asarray(series, dtype=None if native else object))
    empty = (
        []
        if native
        else [code for code, v in enumerate(coded.found.tolist()) if isinstance(v, str) and is_empty(v)]
    )
    if not empty:
        return coded
    coded.found[empty] = None
    return coded.recoded(coded.found)
