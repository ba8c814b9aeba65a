"""Tabu search over swaps of two seats. All costs are whole numbers, so that every machine agrees."""

import random
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from scorebook.core.arrays import Bools, Ints

REPEAT = 64
"""What it costs that a pair has met once before."""
REMATCH = 1 << 24
"""The same in a Swiss round, where it outweighs any gaps in the standings."""
BROKEN_WISH = 1 << 36
IMPOSSIBLE = 1 << 50
_FORBIDDEN = 1 << 60
_MOST_MOVERS = 64


@dataclass(frozen=True)
class Costs:
    """What it costs to seat entries together, or with a power.

    An entry is one seat to be filled, so someone who plays twice has two.
    """

    together: Ints
    """For each two entries, the cost of sharing a board."""
    powers: Ints
    """For each entry, the cost of each power. The last column is for having none."""
    twin: Ints
    """The same person's other entry, or -1."""
    keeps_board: Bools
    keeps_power: Bools

    def of_powers(self, power: Ints) -> Ints:
        """`powers`, with the power that each entry's twin has ruled out."""
        costs, twins = self.powers.copy(), np.flatnonzero(self.twin >= 0)
        costs[twins, power[self.twin[twins]]] += IMPOSSIBLE
        costs[:, -1] = 0
        return costs


class SeatAssignment(NamedTuple):
    """Each entry's board and power, counted from 0. A power of -1 is none."""

    board: Ints
    power: Ints


def flaws(costs: Costs, seats: SeatAssignment) -> tuple[int, ...]:
    """What is wrong with a seating, the gravest first, so that less is better."""
    together = int(costs.together[seats.board[:, None] == seats.board].sum()) // 2
    return _ranked(
        together, int(costs.of_powers(seats.power)[np.arange(len(seats.power)), seats.power].sum())
    )


def _ranked(together: int, powers: int) -> tuple[int, ...]:
    impossible = together // IMPOSSIBLE + powers // IMPOSSIBLE
    return impossible, together % IMPOSSIBLE // BROKEN_WISH, powers % IMPOSSIBLE, together % BROKEN_WISH


def improve(
    costs: Costs, start: SeatAssignment, steps: int, enough: int, chance: random.Random, power_weight: int = 0
) -> SeatAssignment:
    """The best seating met in that many swaps, or the first that has no flaw but `enough` for repeats.

    Each step makes the best swap that is allowed, even if it is for the worse, and then forbids both entries
    to go back for a few steps. With no `power_weight`, powers are ignored.
    """
    board, power = start.board.copy(), start.power.copy()
    entries, boards = np.arange(len(board)), board.max() + 1
    at_board = np.column_stack([costs.together[:, board == b].sum(axis=1) for b in range(boards)])
    twice_together = 2 * costs.together
    board_free_from = np.where(costs.keeps_board[:, None], steps, np.zeros_like(at_board))
    board_free_from[entries, board] = steps
    power_free_from = np.where(costs.keeps_power[:, None], steps, np.zeros_like(costs.powers))
    power_free_from[entries, power] = 0
    can_move = ~(costs.keeps_power if power_weight else costs.keeps_board)
    best, least, own_power = start, None, np.zeros_like(board)
    for step in range(steps):
        own = at_board[entries, board]
        if power_weight:
            at_power = costs.of_powers(power)
            own_power = at_power[entries, power]
        found = _ranked(int(own.sum()) // 2, int(own_power.sum()))
        if least is None or found < least:
            best, least = SeatAssignment(board.copy(), power.copy()), found
        movers = np.flatnonzero((own + own_power > 0) & can_move)
        if least <= (0, 0, 0, enough) or not len(movers):
            break
        if len(movers) > _MOST_MOVERS:
            movers = np.roll(movers, step * _MOST_MOVERS)[:_MOST_MOVERS]

        allowed = np.where(board_free_from > step, _FORBIDDEN, at_board - own[:, None])
        change = allowed[movers][:, board] + allowed[:, board[movers]].T - twice_together[movers]
        if power_weight:
            change[(board[movers, None] == board) & (power[movers, None] != power)] = 0
            allowed = np.where(
                power_free_from > step, _FORBIDDEN, (at_power - own_power[:, None]) * power_weight
            )
            change += allowed[movers][:, power] + allowed[:, power[movers]].T
        choices = np.flatnonzero(change == (lowest := change.min()))
        if lowest > _FORBIDDEN // 2:
            continue
        row, other = divmod(int(choices[int(chance.random() * len(choices))]), len(board))
        one = int(movers[row])

        moved = costs.together[other] - costs.together[one]
        at_board[:, board[one]] += moved
        at_board[:, board[other]] -= moved
        for entry in (one, other):
            board_free_from[entry, board[entry]] = power_free_from[entry, power[entry]] = (
                step + 3 + int(chance.random() * 7)
            )
        board[one], board[other], power[one], power[other] = (
            board[other],
            board[one],
            power[other],
            power[one],
        )
        for entry in (one, other):
            board_free_from[entry, board[entry]], power_free_from[entry, power[entry]] = steps, 0
    return best
