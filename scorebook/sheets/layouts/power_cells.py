"""Where the powers are named on a sheet."""

import re
from collections.abc import Iterable
from functools import cache, cached_property

import numpy as np

from scorebook.core.arrays import Array, Ints
from scorebook.model.spec import is_year
from scorebook.sheets.powers import Powers
from scorebook.sheets.tables.survey import Survey

_LETTER = re.compile(r"[^\W\d_]")


def has_results(fields: Iterable[str], recorded: bool) -> bool:
    """Whether a table with these fields can be scored."""
    return any(name == "centres" or is_year(name) or (recorded and name == "typed_score") for name in fields)


def how_many(powers: Array) -> int:
    """The number of different powers."""
    return len(set(powers.ravel().tolist()) - {-1})


class PowerCells:
    def __init__(self, survey: Survey, powers: Powers) -> None:
        self.survey, self.names, self.half = survey, powers.names, powers.half
        self.split_header = cache(powers.split_header)
        self.named: Ints = survey.grid.each(powers.find, np.int8(-1))
        """The power in each cell, or -1."""

    @cached_property
    def heading(self) -> Ints:
        """The power that each cell would be about if it were a header, on the rows that could be one."""
        survey = self.survey
        has_letter = survey.grid.each(lambda v: isinstance(v, str) and bool(_LETTER.search(v)), False)
        wordy = has_letter.sum(axis=1) > self.half
        heading: Ints = survey.grid.each(
            lambda v: self.split_header(v)[0] if isinstance(v, str) else -1, np.int8(-1), rows=wordy
        )
        # Among other single letters, as in a header of a, b, c and so on, an initial is no power.
        letters = survey.grid.each(lambda v: isinstance(v, str) and len(v) == 1 and v.isalpha(), False, wordy)
        is_alphabet = (letters & (self.named < 0)).sum(axis=1) > 2
        heading[letters & is_alphabet[:, None]] = -1
        return heading

    @cached_property
    def header_rows(self) -> Ints:
        """Rows that name most of the powers, side by side."""
        rows = np.flatnonzero((self.heading >= 0).sum(axis=1) > self.half)
        named = [(self.heading[rows] == power).any(axis=1) for power in range(len(self.names))]
        return rows[np.flatnonzero(np.sum(named, axis=0) > self.half)]

    def groups(self, row: int) -> list[list[int]]:
        """The free power headers on a row, in a list for each table that stands there."""
        groups: list[list[int]] = [[]]
        seen: set[tuple[int, str | None]] = set()
        for column in np.flatnonzero((self.heading[row] >= 0) & ~self.survey.in_a_table[row]).tolist():
            header = self.split_header(self.survey.text(row, column))
            is_in_next_block = any(self.survey.are_in_two_blocks(row, other, column) for other in groups[-1])
            if is_in_next_block or (
                header in seen
                and how_many(self.heading[row, groups[-1]]) > self.half
                and self.named[row, column] >= 0
                and column > groups[-1][-1] + 1
            ):
                groups.append([])
                seen.clear()
            seen.add(header)
            groups[-1].append(column)
        return [group for group in groups if how_many(self.heading[row, group]) > self.half]
