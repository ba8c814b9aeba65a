"""A caller's pandas frames, read as the sheets of a workbook."""

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd

from scorebook.core.arrays import objects
from scorebook.core.log import Log
from scorebook.files.grid import Grid, coded_cells, make_grid

Frames = Mapping[str, pd.DataFrame]
"""By the name of the sheet that each stands for."""

_NO_HEADER = re.compile(r"Unnamed: \d+")  # What pandas calls a blank header.


def frame_grid(frame: pd.DataFrame, name: str, log: Log) -> Grid:
    """The headers are row 1, unless they are only the numbers that pandas gives to a frame with none."""
    frame = frame.reset_index([level for level in frame.index.names if level and level not in frame])
    cells = frame.to_numpy(dtype=object)
    if not isinstance(frame.columns, pd.RangeIndex):
        headers = objects(None if _NO_HEADER.fullmatch(str(header)) else header for header in frame.columns)
        cells = np.vstack([headers, cells])
    return make_grid(name, log.register(name), coded_cells(cells))
