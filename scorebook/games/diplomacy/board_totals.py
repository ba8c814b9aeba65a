"""Figures about a whole board, for each of its seats, while the boards may still be incomplete."""

import numpy as np

from scorebook.core.arrays import Array, Bools, Floats, group_sum
from scorebook.model.maps import Map
from scorebook.model.seats import Seats


def sum_on_board(seats: Seats, values: Array) -> Floats:
    return group_sum(seats["game"], values)[seats["game"]]


def max_on_board(seats: Seats, values: Floats) -> Floats:
    """It ignores NaN."""
    highest = np.full(len(values), np.nan)
    known = ~np.isnan(values)
    np.fmax.at(highest, seats["game"][known], values[known])
    return highest[seats["game"]]


def wins_by_count(seats: Seats, centres: Floats, on: Map) -> Bools:
    """On some maps two powers can reach the number to win, so it also takes a sole lead."""
    has_enough = centres >= on.to_win
    if 2 * on.to_win > on.centres:
        return has_enough
    is_top = centres == max_on_board(seats, centres)
    return np.asarray(has_enough & is_top & (sum_on_board(seats, is_top) == 1))
