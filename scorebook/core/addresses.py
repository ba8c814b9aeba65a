"""Where a cell is.

An address packs a sheet's number, a row and a column (both from 1) into one integer, so that whole columns
of addresses travel beside their values. 0 is nowhere; row 0 is a whole sheet.
"""

from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:  # A run with nothing to score never loads NumPy.
    from scorebook.core.arrays import Ints

NOWHERE = 0
_COLUMN_BITS, _ROW_BITS = 20, 24

Number = TypeVar("Number", int, "Ints")


def address(sheet: int, row: Number, column: Number) -> Number:
    # NumPy's own integers have 32 bits on some machines.
    wide: Number = row if isinstance(row, int) else row.astype("int64")
    return (((sheet << _ROW_BITS) + wide) << _COLUMN_BITS) + column


def sheet_of(at: Number) -> Number:
    return at >> (_ROW_BITS + _COLUMN_BITS)


def row_of(at: Number) -> Number:
    return (at >> _COLUMN_BITS) & ((1 << _ROW_BITS) - 1)


def column_of(at: Number) -> Number:
    return at & ((1 << _COLUMN_BITS) - 1)


def column_letters(column: int) -> str:
    return column_letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column else ""


def cell_name(at: int) -> str:
    return f"{column_letters(column_of(at))}{row_of(at)}" if row_of(at) else ""


def column_number(letters: str) -> int:
    return column_number(letters[:-1]) * 26 + ord(letters[-1]) - ord("A") + 1 if letters else 0


def is_json(name: str) -> bool:
    """Whether a file is another program's export, which has no cells that a user could look at."""
    return name.lower().endswith(".json")
