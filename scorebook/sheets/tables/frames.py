"""A caller's pandas frame as rows, addressed as if it were a sheet with its header in row 1."""

import numpy as np
import pandas as pd

from scorebook.cells.columns import Heading, assign
from scorebook.cells.headers import Vocabulary
from scorebook.cells.parsing import as_text
from scorebook.core.addresses import address
from scorebook.core.arrays import Bools, Coded, distinct
from scorebook.core.log import Log
from scorebook.core.problems import InvalidResults
from scorebook.files.grid import is_empty
from scorebook.files.text import HeaderTest
from scorebook.model.rows import Column, Rows


def frame_rows(
    frame: pd.DataFrame, vocabulary: Vocabulary, word: str, may_matter: HeaderTest, log: Log
) -> tuple[Rows, Bools]:
    """The rows that hold anything, and which those are. Raises InvalidResults if the headers are
    ambiguous."""
    sheet = log.register("")
    headings = [
        Heading(i, as_text(header), vocabulary.field(header), address(sheet, 1, i + 1))
        for i, header in enumerate(frame.columns.tolist())
    ]
    columns = assign(headings, vocabulary, log)
    if not columns.clear:
        raise InvalidResults(log.problems)
    numbers = np.arange(len(frame)) + 2

    def column(position: int) -> Column:
        return Column(_values(frame.iloc[:, position]), address(sheet, numbers, np.asarray(position + 1)))

    fields = {name: column(position) for name, position in columns.of().items()}
    table = np.full(len(frame), address(sheet, 1, 1))
    own = {header: column(position) for header, position in columns.own.items() if may_matter(header)}
    rows = Rows(fields, own, address(sheet, numbers, np.asarray(1)), table, table)
    kept = np.logical_or.reduce([np.zeros(len(frame), dtype=bool), *(c.filled for c in fields.values())])
    rows = rows if kept.all() else rows.take(kept)
    rows.fill_down("Round")
    rows.fill_down(word)
    return rows, kept


def _values(series: "pd.Series[float]") -> Coded:
    native = isinstance(series.dtype, np.dtype) and series.dtype.kind in "iuf"
    coded = distinct(np.asarray(series, dtype=None if native else object))
    empty = [code for code, v in enumerate(coded.found.tolist()) if isinstance(v, str) and is_empty(v)]
    if not empty:
        return coded
    coded.found[empty] = None
    return coded.recoded(coded.found)
