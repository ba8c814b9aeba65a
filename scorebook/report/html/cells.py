"""A report table's cells as the page shows them, and the anchors that link to them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from scorebook.core.language import translated
from scorebook.core.problems import WITHOUT_PROBLEMS
from scorebook.core.spelling import fold
from scorebook.core.wording import localised, number, printable
from scorebook.report.tables.table import Mark, Owner, Table, TableColumn


class Cell(NamedTuple):
    text: str
    marks: frozenset[str]
    origin: str = ""


Row = dict[str, Cell]


def rows_of(table: Table | None, names: Iterable[str], most: int | None = None) -> list[Row]:
    """The rows of those of our own columns that are named. No column of the user's can be among them."""
    ours = table.ours if table else {}
    return _rows({name: _cells(ours[name], most) for name in names if name in ours})


def rows_under(table: Table | None, owner: Literal[Owner.ROUND, Owner.SYSTEM]) -> list[Row]:
    """The rows of the rounds' or the systems' columns, by header."""
    return _rows({column.header: _cells(column, None) for column in table.owned_by(owner)} if table else {})


def _rows(cells: Mapping[str, list[Cell]]) -> list[Row]:
    return [dict(zip(cells, row, strict=True)) for row in zip(*cells.values(), strict=True)]


def _cells(column: TableColumn, most: int | None) -> list[Cell]:
    texts = [text_of(value, column.decimals) for value in column.values[:most].tolist()]
    for qualifier, rows in column.qualifiers.items():
        for row in rows.tolist():
            texts[row] = qualifier + texts[row]
    marks: list[set[Mark]] = [set() for _ in texts]
    for mark, marked in column.marks.items():
        for row in np.arange(len(column.values))[marked].tolist():
            if row < len(texts):
                marks[row].add(mark)
    return [
        Cell(text, frozenset(mark.name.lower() for mark in found), printable(column.origins.get(row, "")))
        for row, (text, found) in enumerate(zip(texts, marks, strict=True))
    ]


def text_of(value: object, decimals: int | None) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, int | float):
        # A spreadsheet shows a half rounded away from 0, and the two must agree.
        return number(value) if decimals is None else localised(f"{value * (1 + 1e-14):z,.{decimals}f}")
    return public(value)


def public(value: object) -> str:
    """A cell's text for the page: in the language spoken, and without pointing to the Problems sheet."""
    text = translated(value)
    for pointing, plain in WITHOUT_PROBLEMS.items():
        text = text.replace(translated(pointing), translated(plain))
    return printable(text)


def anchors(prefix: str, titles: Iterable[str]) -> list[str]:
    """One for each title, which stays the same from one version of the page to the next."""
    times: Counter[str] = Counter()
    found = []
    for title in titles:
        anchor = "-".join([prefix, *filter(None, map(fold, title.split()))])
        times[anchor] += 1
        found.append(anchor if times[anchor] == 1 else f"{anchor}--{times[anchor]}")
    return found
