"""Joins the plan of a round's file to that of its event."""

from itertools import islice

import numpy as np

from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.parsing import shown
from scorebook.model.maps import Map
from scorebook.model.rows import Rows, in_reading_order
from scorebook.read.plan import Plan
from scorebook.read.seat_cells import cells_of_seat, differs, games_in, pair_seats, with_blanks_filled

_SAY_WHICH_SEAT = ("round", "board", "power")


def joined(main: Plan, other: Plan, on: Map | None) -> Plan:
    """A seat that is in both is one seat. The main workbook's cells outrank the other's."""
    main.problems.take_in(other.problems)
    rows = main.rows or other.rows
    if main.rows and other.rows:
        rows = _joined_rows(main.rows, other.rows, on, main.problems)
    return Plan(
        main.blocks + other.blocks,
        other.tables + main.tables,
        rows,
        main.problems,
        True,
        main.texts + other.texts,
    )


def _joined_rows(main: Rows, other: Rows, on: Map | None, log: Log) -> Rows:
    ours, is_new, filled = games_in(main), np.ones(len(other), dtype=bool), {}
    message = Phrase(
        "This seat is also in the main workbook, where {cell} has {value}. That was used. Clear one of the "
        "two."
    )
    for game, rows in games_in(other).items():
        if game not in ours:
            continue
        own, theirs = (
            [cells_of_seat(main, row) for row in ours[game]],
            [cells_of_seat(other, row) for row in rows],
        )
        conflicts = []
        for position, same in pair_seats(own, theirs, on).items():
            is_new[rows[position]], filled[ours[game][same]] = False, theirs[position]
            shared = (key for key in theirs[position] if key in own[same] and key not in _SAY_WHICH_SEAT)
            conflicts += [(own[same][key], theirs[position][key]) for key in shared]
        for first, second in islice((pair for pair in conflicts if differs(*pair)), 1):
            log.add(
                "typed-twice", message, second.at, cell=log.cell_reference(first.at), value=shown(first.value)
            )
    return in_reading_order([with_blanks_filled(main, filled), other.take(is_new)])
