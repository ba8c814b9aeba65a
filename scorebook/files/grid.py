"""One sheet's cells, whatever the file's format."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from scorebook.core.addresses import address, column_of, row_of, sheet_of
from scorebook.core.arrays import Array, Bools, Coded, Ints, Objects, distinct, objects
from scorebook.core.parsing import Flawed
from scorebook.core.spelling import fold
from scorebook.core.wording import say
from scorebook.model.rows import Column
from scorebook.model.source import MAX_SHEET_CELLS, too_large

# #REF!, #WERT!, #¡VALOR!, #NOM?, #N/A, #NV, Err:502, and the ### of a column that was too narrow.
_ERROR_TEXT = re.compile(
    r"\s*(?:#[¡¿]?[A-ZÀ-ÞА-Я][A-ZÀ-ÞА-Я0/_.]+[!?]|#(?:N/[ABD]|NV|N\.?D\.?|Н/Д)|#{3,}"
    r"|(?:Err|Fehler) ?: ?\d{3})\s*"
)
_ADDED_BY_NUMBERS = re.compile(r"\A(?:Sheet|Feuille|Blatt) \d+ - | - (?:Table|Tableau|Tabelle) \d+\Z")
_EMPTY = frozenset(("", "-", "–", "—"))

Merge = tuple[int, int, int]
"""A merged range's first row, last row and first column, from 1."""


def not_calculated(formula: str = "") -> Flawed:
    return Flawed("formula-not-calculated", say("(formula not calculated)"), formula)


@dataclass(eq=False, repr=False)
class Grid:
    """A sheet's cells. `codes` holds an index into `values` for each cell, so that tests run once per
    distinct value.

    Rows and columns are positions in `codes`. Long empty stretches may have been cut out, so only
    `row_numbers` and `column_numbers` say where a position is on the sheet.
    """

    name: str
    number: int
    codes: Ints
    values: Objects
    row_numbers: Ints
    column_numbers: Ints
    has_value: Bools
    """The cells that hold a value. The lower cells of a merge have its value in `codes`, but not here."""
    is_text: bool = False
    """Whether the format has only text, so that its numbers are text too."""
    line_lengths: Ints | None = None
    """For a CSV file, the number of cells on each line."""
    empty_links: tuple[int, ...] = ()
    """The addresses of formulas that only name an empty cell. They are blank here, but show as 0."""
    struck: tuple[int, ...] = ()
    """The addresses of the cells that are struck through. Only xlsx says."""
    known_as: str = ""
    """What `Read as` calls it, or the English name of one of our sheets that has its name in another
    language."""
    is_hidden: bool = False

    @property
    def role(self) -> str:
        """Its folded name, in English if it is one of ours."""
        return role_of(self.known_as or self.name)

    @property
    def height(self) -> int:
        return int(self.codes.shape[0])

    @property
    def width(self) -> int:
        return int(self.codes.shape[1])

    @cached_property
    def words(self) -> frozenset[str]:
        """Every text on the sheet, folded."""
        return frozenset(fold(value) for value in self.values if isinstance(value, str))

    def value(self, row: int, column: int) -> Any:
        return self.values[self.codes[row, column]]

    def address(self, row: int, column: int) -> int:
        return address(self.number, int(self.row_numbers[row]), int(self.column_numbers[column]))

    @property
    def whole(self) -> int:
        """The address of the sheet itself."""
        return address(self.number, 0, 0)

    def cells_at(self, addresses: Ints) -> tuple[Array, Array]:
        """The rows and columns of those addresses that are cells of this sheet."""
        addresses = addresses[(sheet_of(addresses) == self.number) & (row_of(addresses) > 0)]
        return np.searchsorted(self.row_numbers, row_of(addresses)), np.searchsorted(
            self.column_numbers, column_of(addresses)
        )

    def without(self, cells: Bools) -> "Grid":
        """The sheet as if those cells were empty."""
        return self._with_cells(np.where(cells, 0, self.codes), self.values)

    def with_text(self, cells: Bools, text: str) -> "Grid":
        codes, values = distinct(np.append(self.values, objects([text])))
        return self._with_cells(np.where(cells, codes[-1], codes[self.codes]), values)

    def _with_cells(self, codes: Ints, values: Objects) -> "Grid":
        used, values = Coded(codes.ravel(), values).without_unused()
        return replace(
            self, codes=used.reshape(codes.shape), values=values, has_value=self.has_value & (codes > 0)
        )

    def pick(self, rows: Ints | int, columns: Ints | int) -> Column:
        at = address(
            self.number, np.asarray(self.row_numbers[rows]), np.asarray(self.column_numbers[columns])
        )
        return Column(Coded(np.ravel(self.codes[rows, columns]), self.values), at.ravel())

    def each(self, function: Callable[[Any], Any], blank: Any, rows: Bools | None = None) -> Array:
        """The function of every cell, as an array of the type of `blank`.

        With `rows`, it is called only for the values on those rows, and the other values give `blank`.
        """
        by_value = np.full(len(self.values), blank)
        is_wanted = np.full(len(self.values), rows is None)
        if rows is not None:
            is_wanted[self.codes[rows]] = True
        is_wanted[0] = False
        by_value[is_wanted] = np.fromiter(map(function, self.values[is_wanted].tolist()), by_value.dtype)
        return by_value[self.codes]


SheetLoader = tuple[str, Callable[[int], Grid], bool]
"""What a reader yields: a name, a way to make the grid from its number, and whether the sheet is hidden."""


def role_of(name: str) -> str:
    """A sheet's name, folded. Numbers exports a table as "Settings - Table 1" or "Sheet 1 - Players"."""
    return fold(_ADDED_BY_NUMBERS.sub("", name))


def coded_cells(cells: Objects) -> Coded:
    codes, values = distinct(cells.ravel())
    return Coded(codes.reshape(cells.shape), values)


class _Codebook(dict[object, int]):
    """Gives each new value the next code, as `distinct` does, for values that come one at a time."""

    def __init__(self) -> None:
        self.uniques: list[object] = [None]

    def __missing__(self, value: object) -> int:
        if value != value:  # NaN is a blank.
            return 0
        # TRUE equals 1 and FALSE 0, so those four are kept under their type too.
        key = (isinstance(value, bool), value) if value in (0, 1) else value
        if key not in self:
            self[key] = len(self.uniques)
            self.uniques.append(value)
        return self[key]


def coded_lines(lines: Iterable[Sequence[object]]) -> tuple[Coded, Ints]:
    """The cells, filled out to a rectangle, and how many each line had. No line is kept in memory."""
    codebook, counts = _Codebook(), list[int]()

    def counted(line: Sequence[object]) -> Sequence[object]:
        counts.append(len(line))
        return line

    flat = np.fromiter(map(codebook.__getitem__, chain.from_iterable(map(counted, lines))), np.int64)
    lengths = np.array(counts, dtype=np.int64)
    check_size(len(lengths), width := int(lengths.max(initial=0)))
    codes = np.zeros((len(lengths), width), dtype=np.int64)
    codes[np.arange(width) < lengths[:, None]] = flat
    return Coded(codes, objects(codebook.uniques)), lengths


def overlaid(cells: Coded, others: Mapping[tuple[int, int], object]) -> Coded:
    """The cells with other values at some rows and columns, which count from 1 and may lie beyond the
    cells."""
    if not others:
        return cells
    at = np.array(list(others)) - 1
    shape = np.maximum(cells.codes.shape, at.max(axis=0) + 1)
    check_size(*shape)
    codes = np.pad(cells.codes, [(0, more) for more in shape - cells.codes.shape])
    added = distinct(objects(others.values()))
    codes[at[:, 0], at[:, 1]] = added.codes + len(cells.uniques) - 1
    return Coded(codes, np.concatenate([cells.uniques, added.uniques[1:]]))


def make_grid(
    name: str,
    number: int,
    cells: Coded,
    merges: Iterable[Merge] = (),
    numbering: tuple[Ints, Ints] | None = None,
) -> Grid:
    """A sheet from its coded cells. `cells` has its codes in rows and columns."""
    values = cells.uniques
    empty = np.array([isinstance(value, str) and is_empty(value) for value in values.tolist()])
    codes = np.where(empty, 0, np.arange(len(values)))[cells.codes]
    rows, columns = numbering or (np.arange(codes.shape[0]) + 1, np.arange(codes.shape[1]) + 1)
    has_value = codes > 0
    # A merge is filled downward only: across, it is a title or a heading over several columns.
    for first_row, last_row, first_column in merges:
        top, stop = np.searchsorted(rows, (first_row, last_row + 1))
        left = np.searchsorted(columns, first_column)
        if top < stop and left < len(columns) and (rows[top], columns[left]) == (first_row, first_column):
            codes[top:stop, left] = codes[top, left]
            has_value[top + 1 : stop, left] = False
    return Grid(name, number, codes, values, rows, columns, has_value)


def is_empty(text: str) -> bool:
    return not text[-1:].isalnum() and text.strip().strip("\u200b\ufeff") in _EMPTY


def compact(used: Iterable[int]) -> Ints:
    """The rows or columns in use, with one empty line standing for each gap."""
    kept = np.unique(np.fromiter(used, dtype=np.int64))
    return np.union1d(kept, kept[kept > 1] - 1).astype(np.int64)


def empty_cells(height: int, width: int) -> Objects:
    check_size(height, width)
    return np.full((height, width), None, dtype=object)


def check_size(height: int, width: int) -> None:
    if height * width > MAX_SHEET_CELLS:
        raise too_large(say("has a sheet that spreads over more than {most:,} cells", most=MAX_SHEET_CELLS))


def sparse_grid(
    name: str, number: int, cells: Mapping[tuple[int, int], object], merges: Iterable[Merge]
) -> Grid:
    at = np.array(list(cells), dtype=np.int64).reshape(-1, 2)
    rows, columns = compact(at[:, 0]), compact(at[:, 1])
    dense = empty_cells(len(rows), len(columns))
    dense[np.searchsorted(rows, at[:, 0]), np.searchsorted(columns, at[:, 1])] = objects(cells.values())
    return make_grid(name, number, coded_cells(dense), merges, (rows, columns))


def as_text_grid(grid: Grid) -> Grid:
    """The grid of a format that has only text, in which an error cell is saved as what it showed."""
    values = objects(Flawed("cell-error", v) if v and _ERROR_TEXT.fullmatch(v) else v for v in grid.values)
    return replace(grid, values=values, is_text=True)
