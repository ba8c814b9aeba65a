"""Draws a Swiss round: the search of `search.py`, with rematches and gaps in the standings for its costs."""

import random
from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np
import pandas as pd

from scorebook.core.arrays import Bools, Ints
from scorebook.seating.draw import STEPS, Entries, assign_powers, costs_of, fill_boards
from scorebook.seating.history import History
from scorebook.seating.search import BROKEN_WISH, REMATCH, Costs, SeatAssignment, flaws, improve

_LEVEL_APART, _WIDEST_GAP = 16, 1 << 14


def draw_swiss(
    entries: Entries,
    sizes: Ints,
    gives_powers: Bools,
    history: History,
    apart: Bools,
    seed: str,
    standing: Ints,
) -> SeatAssignment:
    """Each entry's board and power: with the fewest rematches, and then as near as can be in the standings.

    `standing` has each person's position from 0, and beside it a number that is equal for those who are
    level.
    """
    position, level = standing[entries.person].T
    gaps = np.abs(position[:, None] - position) + _LEVEL_APART * (level[:, None] - level) ** 2
    gaps, costs = np.minimum(gaps, _WIDEST_GAP), costs_of(entries, history, apart)
    graver = costs.together - costs.together % BROKEN_WISH
    costs = replace(
        costs,
        together=graver + REMATCH * history.met[np.ix_(entries.person, entries.person)] * (gaps > 0) + gaps,
    )
    order, chance = np.argsort(position, kind="stable"), random.Random(seed)
    seats = SeatAssignment(fill_boards(entries, sizes, order, entries.board), entries.power)
    least = int(gaps[seats.board[:, None] == seats.board].sum()) // 2
    seats = improve(costs, seats, STEPS * 30 // max(len(order), 90), least, chance)
    free, board = np.setdiff1d(seats.board, entries.board), np.arange(len(sizes))
    if (sizes[free] == 2).all() and flaws(costs, seats)[-1] >= REMATCH:
        seats = min(seats, _best_pairs(costs, seats, free), key=partial(flaws, costs))
    # The boards that nobody is settled at are numbered by their best player.
    board[pd.unique(seats.board[order][np.isin(seats.board[order], free)])] = free
    return assign_powers(
        costs, SeatAssignment(board[seats.board], entries.power), gives_powers, entries.power, order
    )


def _best_pairs(costs: Costs, seats: SeatAssignment, boards: Ints) -> SeatAssignment:
    """Those tables of two with no rematch, if that can be. The search may miss a round that few pairs
    allow."""
    import networkx as nx

    entries = np.flatnonzero(np.isin(seats.board, boards)).tolist()
    graph: nx.Graph[int] = nx.Graph()
    pairs = ((one, other, int(costs.together[one, other])) for one, other in combinations(entries, 2))
    graph.add_weighted_edges_from(
        (one, other, REMATCH - cost) for one, other, cost in pairs if cost < REMATCH
    )
    matching, board = (
        sorted(map(sorted, nx.max_weight_matching(graph, maxcardinality=True))),
        seats.board.copy(),
    )
    if len(matching) == len(boards):
        board[np.ravel(matching).astype(np.intp)] = np.repeat(boards, 2)
    return SeatAssignment(board, seats.power)
