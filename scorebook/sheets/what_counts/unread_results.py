"""How to tell that cells which no layout read may be results."""

import re
from functools import partial

import numpy as np

from scorebook.cells.parsing import attempt
from scorebook.core.arrays import Bools
from scorebook.model.maps import Map
from scorebook.model.spec import GameSpec, Kind
from scorebook.sheets.layouts.power_cells import how_many
from scorebook.sheets.powers import powers_of
from scorebook.sheets.values import count_parser
from scorebook.sheets.what_counts.accounting import ResultSigns, UnusedCells

_MOSTLY = 0.8


def signs_for(spec: GameSpec, on: Map) -> ResultSigns:
    if spec.has_powers:
        return partial(_signs_of_boards, on=on)
    return partial(_signs_of_levels, levels=[field.key for field in spec.fields if field.kind is Kind.LEVEL])


def _signs_of_levels(unused: UnusedCells, levels: list[str]) -> Bools:
    """Levels under the tracks' names, or a line of them with no header at all."""
    if not levels:
        return np.zeros_like(unused.cells)
    is_bare: Bools = ~unused.is_headed & (unused.numbers.sum(axis=1) >= len(levels))
    under_tracks = unused.under_headers(lambda fields: sum(key in levels for key in fields) > 1)
    is_bare &= bool(unused.survey.in_a_table.any()) | unused.players.any(axis=1)
    return under_tracks | unused.numbers & is_bare[:, None]


def _signs_of_boards(unused: UnusedCells, on: Map) -> Bools:
    has_tables = unused.survey.in_a_table.any()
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
        header = unused.header_rows[rows[0], column]
        lines = unused.header_rows[:, column] == header
        if header < 0:
            lines[: rows[0]] = lines[rows[-1] + 1 :] = False
        lines[rows] = True
        is_of_powers = len(rows) >= _MOSTLY * (unused.cells & ~unused.survey.headings)[lines, column].sum()
        per_board = np.where(counts, values, 0)[rows].mean(axis=0) * len(on.powers)
        if unused.is_on_side_sheet and not (np.abs(per_board - on.centres) < on.centres / 4).any():
            continue
        if is_of_powers and how_many(named[:, column]) >= max(len(on.powers) - 1, 2):
            signs[rows, column] = True
        elif is_of_powers or (has_tables and header < 0):
            signs[:, column] = has_count[:, column]

    # Lines that were pasted whole into one cell each, such as "Austria Ben 5".
    def power_in_line(value: object) -> int:
        words = re.split(r"[\s,;]+", value) if isinstance(value, str) and len(value) < 80 else []
        if len(words) < 3 or not any(word.isdecimal() for word in words[1:]):
            return -1
        return max(powers.find(word, initials=False) for word in words)

    alone = unused.cells & (unused.cells.sum(axis=1, keepdims=True) == 1)
    pasted = np.where(alone, grid.each(power_in_line, np.int8(-1)), -1)
    if how_many(pasted.ravel()) >= max(len(on.powers) - 1, 2):
        signs |= pasted >= 0

    # A whole board's counts along a line.
    is_board = (counts.sum(axis=1) >= min(3, len(on.powers))) & (
        np.where(counts, values, 0).sum(axis=1) >= on.centres / 2
    )
    is_board &= ~unused.is_headed | unused.under_headers(
        lambda fields: list(fields).count("centres") > 1
    ).any(axis=1)
    is_board |= (unused.cells & np.equal(unused.survey.fields, "centres")).any(axis=1) & (
        counts.sum(axis=1) > powers.half
    )
    signs |= counts & (is_board & ~signs.any(axis=1))[:, None]
    return signs
