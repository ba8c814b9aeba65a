"""A caller's pandas frames, read as the sheets of a workbook."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from scorebook.core.arrays import Coded, distinct, objects
from scorebook.core.log import Log
from scorebook.files.grid import Grid, make_grid
from scorebook.files.text import HeaderTest

Frames = Mapping[str, pd.DataFrame]
"""By the name of the sheet that each stands for."""

_NO_HEADER = re.compile(r"Unnamed: \d+")  # What pandas calls a blank header.


def frame_grid(frame: pd.DataFrame, name: str, log: Log, wanted: HeaderTest | None = None) -> Grid:
    """A frame as a sheet.

    The headers are row 1, unless they are only the numbers that pandas gives to a frame with none. With
    `wanted`, only the columns whose headers pass it are read.
    """
    frame = frame.reset_index([level for level in frame.index.names if level and level not in frame])
    chosen = [n for n, header in enumerate(frame.columns) if wanted is None or wanted(str(header))]
    top = 0 if isinstance(frame.columns, pd.RangeIndex) else 1
    columns = [coded_column(frame.iloc[:, n]) for n in chosen]
    headers = objects(None if _NO_HEADER.fullmatch(str(h)) or not top else h for h in frame.columns[chosen])
    # Each column is coded in its own dtype, which is quick, and then their distinct values together.
    shared, values = distinct(np.concatenate([headers, *(column.uniques for column in columns)]))
    codes, start = np.empty((top + len(frame), len(chosen)), dtype=np.int64, order="F"), len(chosen)
    codes[:top] = shared[:start]
    for position, column in enumerate(columns):
        codes[top:, position] = shared[start + column.codes]
        start += len(column.uniques)
    numbering = np.arange(len(codes)) + 1, np.array(chosen, dtype=np.int64) + 1
    return make_grid(name, log.register(name), Coded(codes, values), numbering=numbering)


def coded_column(column: "pd.Series[Any]") -> Coded:
    is_native = isinstance(column.dtype, np.dtype) and column.dtype.kind in "iuf"
    return distinct(np.asarray(column, dtype=None if is_native else object))
