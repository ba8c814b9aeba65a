"""Seatings with which nobody meets again. A search seldom finds them.

Each goes on from the first round, and gives a `board` and a `power` by person, or nothing.
"""

from collections.abc import Sequence

import pandas as pd

from scorebook.core.labels import label_order
from scorebook.seating.history import History

_POLYNOMIALS = {4: 0b111, 8: 0b1011, 16: 0b10011, 32: 0b100101}
"""Those that make a finite field of each size."""


def with_powers(history: History, boards: int) -> pd.DataFrame | None:
    """A seating of a game with powers in which nobody meets again.

    It needs a prime number b of boards. Whoever had power i on board j in the first round has board (j + r ×
    i) mod b and power (i + r) mod the number of powers, r rounds later.
    """
    first, powers, later = history.first_round, history.had.shape[1] - 1, len(history.boards_in_round)
    if not (_is_prime(boards) and boards >= powers and first["game"].nunique() == boards):
        return None
    # Boards go in the order of their labels, since the order of the rows must not matter.
    first = first.assign(board=pd.factorize(first["board"].map(label_order), sort=True)[0])
    first = first[(first["person"] >= 0) & (first["power"] >= 0)].sort_values(["board", "power", "person"])
    first = first.drop_duplicates("person").drop_duplicates(["board", "power"]).set_index("person")
    return pd.DataFrame(
        {
            "board": (first["board"] + later * first["power"]) % boards,
            "power": (first["power"] + later) % powers,
        }
    )


def without_powers(
    first_tables: Sequence[Sequence[str]], people: Sequence[str], later: int, tables: int
) -> pd.DataFrame | None:
    """The same with seats for powers, `later` rounds after the first. Games for two are a round robin."""
    size = max(map(len, first_tables), default=0)
    has_field = tables >= size and (_is_prime(tables) or tables in _POLYNOMIALS)
    if len(first_tables) != tables or not (size == 2 or has_field):
        return None
    move = _round_robin if size == 2 else _along_a_line
    table_of = {
        name: move(table, seat, later, tables)
        for table, names in enumerate(first_tables)
        for seat, name in enumerate(names)
    }
    return pd.DataFrame({"board": [table_of.get(name, -1) for name in people], "power": -1})


def _round_robin(table: int, seat: int, later: int, tables: int) -> int:
    """A player's table in a later round of a game for two.

    One player stays at the first table, and the others go round a circle.
    """
    if (table, seat) == (0, 1):
        return 0
    circle = 2 * tables - 1
    place = ((-table if seat else table) + later) % circle
    return min(place, circle - place)


def _along_a_line(table: int, seat: int, later: int, tables: int) -> int:
    """A player's table in a later round, some steps further on.

    Once every step has been taken, those who had the same seat meet.
    """
    step = later % (tables + 1)
    if step == tables:
        return seat
    if tables not in _POLYNOMIALS:
        return (table + step * seat) % tables
    for bit in range(tables.bit_length()):
        table ^= seat if step >> bit & 1 else 0
        seat = 2 * seat if 2 * seat < tables else 2 * seat ^ _POLYNOMIALS[tables]
    return table


def _is_prime(number: int) -> bool:
    return number > 1 and all(number % divisor for divisor in range(2, number))
