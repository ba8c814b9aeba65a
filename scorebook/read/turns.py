"""Pick and Seat, the columns in which Seating gives each player a turn."""

from scorebook.core.arrays import Floats, mapped, present
from scorebook.core.numbers import whole_number
from scorebook.core.parsing import attempt
from scorebook.core.spelling import fold
from scorebook.model.fields import PICK, SEAT
from scorebook.model.rows import Column
from scorebook.model.spec import Field

parse_turn = whole_number(1, 999)
_ENGLISH = {"pick": PICK, "seat": SEAT}
_FOREIGN = {"choix": PICK, "wahl": PICK, "siège": SEAT, "sitz": SEAT}
"""The accent counts, since Siege is German for wins."""


def turns_in(column: Column) -> Floats:
    """The number in each cell. NaN for a cell that holds none."""
    return mapped(column.values, lambda value: attempt(parse_turn, value)[0]).astype(float)


def heads_turns(header: str) -> bool:
    return header.strip().casefold() in _FOREIGN or fold(header) in _ENGLISH


def turn_field(header: str, column: Column) -> Field | None:
    """Which of the two it is. Under a French or German header, at least half of its cells must fit."""
    key = header.strip().casefold()
    if key in _FOREIGN and 2 * present(turns_in(column)).sum() >= column.filled.sum():
        return _FOREIGN[key]
    return _ENGLISH.get(fold(header))
