"""A rectangle of a sheet's cells."""

from typing import NamedTuple

import numpy as np

from scorebook.core.addresses import cell_name
from scorebook.core.arrays import Array, Bools
from scorebook.files.grid import Grid


class Area(NamedTuple):
    """Rows and columns are positions in a grid, and `bottom` and `right` are one past the last."""

    top: int
    left: int
    bottom: int
    right: int

    @property
    def columns(self) -> slice:
        return slice(self.left, self.right)

    @property
    def cells(self) -> tuple[slice, slice]:
        """To index a grid's arrays with."""
        return slice(self.top, self.bottom), self.columns

    def joined(self, other: "Area") -> "Area":
        top, left = min(self.top, other.top), min(self.left, other.left)
        return Area(top, left, max(self.bottom, other.bottom), max(self.right, other.right))

    def holds(self, rows: Array, columns: Array) -> bool:
        """Whether any of those cells is in it."""
        return bool(
            (
                (self.top <= rows) & (rows < self.bottom) & (self.left <= columns) & (columns < self.right)
            ).any()
        )

    def shares_rows(self, other: "Area") -> bool:
        return self.top < other.bottom and other.top < self.bottom

    def name(self, grid: Grid) -> str:
        """Such as "A1:G29"."""
        corners = grid.address(self.top, self.left), grid.address(self.bottom - 1, self.right - 1)
        return ":".join(dict.fromkeys(map(cell_name, corners)))


def split_at_gaps(filled: Bools, within: Area | None = None) -> list[Area]:
    """The areas that empty rows and columns set apart, in reading order."""
    found, waiting = [], [within or Area(0, 0, *filled.shape)]
    while waiting:
        area = waiting.pop()
        cells = filled[area.cells]
        rows, columns = _runs(cells.any(axis=1), area.top), _runs(cells.any(axis=0), area.left)
        if len(columns) > 1:
            waiting += [area._replace(left=left, right=right) for left, right in columns]
        elif len(rows) > 1:
            waiting += [area._replace(top=top, bottom=bottom) for top, bottom in rows]
        elif rows:
            found.append(Area(rows[0][0], columns[0][0], rows[0][1], columns[0][1]))
    return sorted(found)


def _runs(is_filled: Array | np.bool_, start: int) -> list[list[int]]:
    edges = np.flatnonzero(np.diff(is_filled, prepend=False, append=False)) + start
    runs: list[list[int]] = edges.reshape(-1, 2).tolist()
    return runs
