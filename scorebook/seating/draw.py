"""Draws the seats. In order of importance: nobody twice on a board or with one power twice, the wishes to
keep people apart, no repeated power, and the fewest repeat meetings, spread over different pairs."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from scorebook.core.arrays import Bools, Ints
from scorebook.seating.history import History
from scorebook.seating.search import (
    BROKEN_WISH,
    IMPOSSIBLE,
    REPEAT,
    Costs,
    SeatAssignment,
    flaws,
    improve,
)

STEPS = 12_000
"""A search ends after a number of steps, never by the clock, so that every machine gives the same seats."""
_TWO_STARTERS = REPEAT // 8


@dataclass(frozen=True)
class Entries:
    """The seats to be filled. Someone who plays twice has two entries."""

    person: Ints
    board: Ints
    """-1 unless it is settled already."""
    power: Ints
    """Likewise."""


def draw_seats(
    entries: Entries,
    sizes: Ints,
    gives_powers: Bools,
    history: History,
    apart: Bools,
    seed: str,
    design: pd.DataFrame | None,
    starters: Bools | None,
) -> SeatAssignment:
    """Each entry's board and power.

    `sizes` and `gives_powers` are by board, and `apart` has the pairs of people to keep apart. `design` is
    tried first. `starters` are those who are due to start, in a game with no powers.
    """
    chance = random.Random(seed)
    costs = costs_of(entries, history, apart)
    enough = REPEAT * history.fewest_repeats(len(sizes))
    steps = STEPS * 70 // max(len(entries.person), 70)
    order = np.argsort([chance.random() for _ in entries.person])

    def with_powers(board: Ints, preferred: Ints = entries.power) -> SeatAssignment:
        return assign_powers(costs, SeatAssignment(board, entries.power), gives_powers, preferred, order)

    candidates = []
    if design is not None:
        wanted = design.reindex(entries.person, fill_value=-1).to_numpy()
        candidates.append(with_powers(fill_boards(entries, sizes, order, wanted[:, 0]), wanted[:, 1]))
    if not candidates or flaws(costs, candidates[0]) > (0, 0, 0, enough):
        start = SeatAssignment(fill_boards(entries, sizes, order, entries.board), entries.power)
        found = with_powers(improve(costs, start, steps, enough, chance).board)
        # If the best boards force a repeated power, search again on whole seats, ever less willing to have
        # one.
        for weight in (3 * REPEAT, 1000 * REPEAT):
            if flaws(costs, found)[0] or flaws(costs, found)[2]:
                found = improve(costs, found, steps // 3, enough, chance, weight)
        candidates.append(found)
    best = min(candidates, key=partial(flaws, costs))
    if starters is None or (design is not None and best is candidates[0]):
        return best
    return _with_starters_spread(costs, best, starters[entries.person], steps // 4, chance)


def _with_starters_spread(
    costs: Costs, seats: SeatAssignment, is_due: Bools, steps: int, chance: random.Random
) -> SeatAssignment:
    """Shares out those who are due to start, if that takes no more repeats."""
    due = np.bincount(seats.board, is_due)
    if due.min() > 0 or due.max() < 2:
        return seats
    each, extra = divmod(int(is_due.sum()), len(due))
    fewest_pairs = len(due) * each * (each - 1) // 2 + extra * each
    are_both_due = np.outer(is_due, is_due) & ~np.eye(len(is_due), dtype=bool)
    weighted = replace(costs, together=costs.together + _TWO_STARTERS * are_both_due)
    *graver, repeats = flaws(costs, seats)
    spread = improve(weighted, seats, steps, repeats + _TWO_STARTERS * fewest_pairs, chance)
    *now_graver, now_repeats = flaws(costs, spread)
    return spread if (now_graver, now_repeats // REPEAT) <= (graver, repeats // REPEAT) else seats


def costs_of(entries: Entries, history: History, apart: Bools) -> Costs:
    person = entries.person
    pairs = np.ix_(person, person)
    met = history.met[pairs]
    is_twin = (person[:, None] == person) & ~np.eye(len(person), dtype=bool)
    plays_twice = is_twin.any(axis=1)
    # A third meeting costs a little more than two second ones. Two who play twice could meet twice today.
    together = REPEAT * met + met * (met - 1) // 2 + BROKEN_WISH * apart[pairs]
    together += REPEAT // 4 * np.outer(plays_twice, plays_twice)
    together[is_twin] = IMPOSSIBLE
    np.fill_diagonal(together, 0)
    # Someone who has had every power must repeat one, so only what is worse than that counts.
    had = history.had[person]
    had[:, :-1] -= had[:, :-1].min(axis=1, keepdims=True, initial=had.max(initial=0))
    had[entries.power >= 0] = 0
    return Costs(
        together,
        had,
        np.where(plays_twice, is_twin.argmax(axis=1), -1),
        entries.board >= 0,
        entries.power >= 0,
    )


def fill_boards(entries: Entries, sizes: Ints, order: Ints, wanted: Ints) -> Ints:
    """A first board for each entry.

    Each entry has its settled board, or else the one that it wants, or else any with room.
    """
    board = entries.board.copy()
    room = sizes - np.bincount(board[board >= 0], minlength=len(sizes))
    for entry in order[(board[order] < 0) & (wanted[order] >= 0)].tolist():
        if room[wanted[entry]]:
            board[entry] = wanted[entry]
            room[wanted[entry]] -= 1
    board[order[board[order] < 0]] = np.repeat(np.arange(len(sizes)), room)
    return board


def assign_powers(
    costs: Costs, placing: SeatAssignment, gives_powers: Bools, preferred: Ints, order: Ints
) -> SeatAssignment:
    """The seating with its powers. `preferred` only settles a choice between equally good powers."""
    power, count = placing.power.copy(), costs.powers.shape[1] - 1
    for board in np.flatnonzero(gives_powers).tolist():
        seated = order[placing.board[order] == board]
        waiting = seated[power[seated] < 0]
        free = np.setdiff1d(np.arange(count), power[seated])[: len(waiting)]
        table = costs.of_powers(power)[np.ix_(waiting, free)] * (count + 1) + (
            preferred[waiting, None] != free
        )
        power[waiting] = free[cheapest_assignment(table.tolist())]
    return SeatAssignment(placing.board, power)


def cheapest_assignment(costs: Sequence[Sequence[int]]) -> list[int]:
    """The column for each row of a square table, by the Hungarian method."""
    size = len(costs)
    row_price, column_price = [0] * size, [0] * (size + 1)
    owner = [-1] * (size + 1)  # The row that has each column. The last column is where a new row starts.
    for row in range(size):
        owner[size], column = row, size
        distance, came_from = [1 << 62] * size, [size] * size
        reached, unreached = [], list(range(size))
        # Grows the cheapest path from the new row until it reaches a column that nobody has.
        while owner[column] >= 0:
            reached.append(column)
            holder = owner[column]
            for other in unreached:
                cost = costs[holder][other] - row_price[holder] - column_price[other]
                if cost < distance[other]:
                    distance[other], came_from[other] = cost, column
            column = min(unreached, key=distance.__getitem__)
            gap = distance[column]
            for other in reached:
                row_price[owner[other]] += gap
                column_price[other] -= gap
            for other in unreached:
                distance[other] -= gap
            unreached.remove(column)
        while column != size:
            owner[column], column = owner[came_from[column]], came_from[column]
    return sorted(range(size), key=owner.__getitem__)
