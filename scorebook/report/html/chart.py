"""The geometry of a board's chart of centres, year by year."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scorebook.core.arrays import Floats

LEFT, RIGHT, TOP, BOTTOM = 24, 250, 10, 150
_LABEL_HEIGHT = 11
_MOST_CHART_LINES = 12


class ChartLine(NamedTuple):
    name: str
    points: str
    label_y: int


class Chart(NamedTuple):
    lines: list[ChartLine]
    counts: list[tuple[int, int]]
    """Each mark on the axis: its figure, and its y."""
    first_year: str
    last_year: str


def chart_of(names: Sequence[str], years: Sequence[str], counts: Floats) -> Chart | None:
    """A board's chart.

    `counts` has a row for each name, and a column for each year. None if there is too little to draw.
    """
    played = np.flatnonzero((counts > 0).any(axis=0))
    if len(played) < 2 or len(names) > _MOST_CHART_LINES:
        return None
    counts, when = counts[:, played], np.array(years, dtype=float)[played]
    step = 6 * int(np.ceil(np.nanmax(counts) / 24))
    most = step * int(np.ceil(np.nanmax(counts) / step))
    xs = LEFT + (RIGHT - LEFT) * (when - when[0]) / (when[-1] - when[0])
    ys = BOTTOM - (BOTTOM - TOP) * counts / most
    # Each line is named at its end, so that colour isn't needed. The names are pushed apart, within the
    # frame.
    labels = np.nan_to_num(ys[:, -1], nan=BOTTOM)
    order, gaps = np.argsort(labels, kind="stable"), _LABEL_HEIGHT * np.arange(len(names))
    labels[order] = np.minimum(np.maximum.accumulate(labels[order] - gaps), BOTTOM - gaps[-1]) + gaps
    lines = [
        ChartLine(
            name,
            " ".join(f"{x:.0f},{y:.0f}" for x, y in zip(xs, row, strict=True) if not np.isnan(y)),
            int(label),
        )
        for name, row, label in zip(names, ys, labels, strict=True)
    ]
    marks = [(count, round(BOTTOM - (BOTTOM - TOP) * count / most)) for count in range(0, most + 1, step)]
    return Chart(lines, marks, years[played[0]], years[played[-1]])
