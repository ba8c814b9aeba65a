"""The director's table of results, and how a round's seats get into it."""

from collections.abc import Mapping
from typing import NamedTuple

from scorebook.core.arrays import Objects


class TypedTable(NamedTuple):
    """A table with a row for each seat, as it was typed. Rows and columns are the sheet's, from 1."""

    sheet: int
    """Its number in addresses."""
    first_column: int
    headers: tuple[str, ...]
    """Of every column from the first on. One that was understood has our header, which is a `Phrase`."""
    rows: Mapping[int, Objects]
    """The cells of each row of results."""
    next_row: int
    next_taken_row: int | None
    """The first row from `next_row` on that holds something else."""
    is_fixed: bool = False
    """Whether it is in a round's file."""


class Pasting(NamedTuple):
    """The Seating sheet: a round's rows as they should be in the results."""

    headers: tuple[str, ...]
    cells: Objects
    """By row and column."""
    is_new: list[bool]
    """For each row, whether the results still lack its player."""
    instruction: str
