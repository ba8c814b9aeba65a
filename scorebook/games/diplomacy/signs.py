"""How to tell that cells which no layout read may be Diplomacy results."""

import numpy as np

from scorebook.core.arrays import Bools
from scorebook.games.diplomacy.counts import count_parser
from scorebook.games.diplomacy.layouts.power_cells import how_many
from scorebook.games.diplomacy.powers import powers_of
from scorebook.model.maps import Map
from scorebook.reading.cells.parsing import attempt
from scorebook.reading.tables.accounting import UnusedCells

_MOSTLY = 0.8


def result_signs(unused: UnusedCells, on: Map, *, has_tables: bool) -> Bools:
    grid, powers, parse = unused.survey.grid, powers_of(on), count_parser(on)
    values = grid.each(lambda value: attempt(parse, value)[0], np.nan)
    counts = unused.numbers & ~np.isnan(values)
    named = np.where(unused.cells, grid.each(powers.find, np.int8(-1)), -1)
    in_full = grid.each(lambda value: powers.find(value, initials=False) >= 0, False)
    signs = np.zeros_like(counts)

    # The powers down a column, or one of them with a count beside it.
    has_count = unused.beside((named >= 0) & in_full, counts)
    for column in np.flatnonzero((named >= 0).any(axis=0)).tolist():
        rows = np.flatnonzero(named[:, column] >= 0)
        # A column of nationalities has other countries in it too, or few of the powers.
        others = (unused.cells & ~unused.survey.headings)[rows[0] : rows[-1] + 1, column].sum()
        is_of_powers = len(rows) >= _MOSTLY * others
        if is_of_powers and how_many(named[:, column]) >= max(len(on.powers) - 1, 2):
            signs[rows, column] = True
        elif is_of_powers or (has_tables and unused.header_rows[rows[0], column] < 0):
            signs[:, column] = has_count[:, column]

    # A whole board's counts along a line.
    is_board = (counts.sum(axis=1) >= min(3, len(on.powers))) & (
        np.where(counts, values, 0).sum(axis=1) >= on.centres / 2
    )
    is_board &= ~unused.is_headed | unused.under_headers(
        lambda fields: list(fields).count("Centres") > 1
    ).any(axis=1)
    is_board |= (unused.cells & np.equal(unused.survey.fields, "Centres")).any(axis=1) & (
        counts.sum(axis=1) > powers.half
    )
    signs |= counts & (is_board & ~signs.any(axis=1))[:, None]
    return signs
