"""Where the powers are named on a sheet."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np

from scorebook.arrays import Array, Ints
from scorebook.diplomacy.powers import power_named
from scorebook.sheets.headers import DIPLOMACY, is_year
from scorebook.sheets.survey import Survey

_WORD = re.compile(r"[^\W_]+")
_LINKS = {"of", "for", "de", "d", "l", "s"}


@lru_cache(maxsize=4096)
def split_header(text: str) -> tuple[int, str | None]:
    """The power (or -1) and the field in a header such as "Austria", "Austria player" or "SCs (AUS)"."""
    words = _WORD.findall(text)
    if (power := power_named(text)) >= 0 or not 1 < len(words) < 7:
        return power, None
    for cut in range(1, len(words)):
        for name, rest in ((words[:cut], words[cut:]), (words[cut:], words[:cut])):
            if (power := power_named("".join(name))) >= 0:
                field = DIPLOMACY.field("".join(rest)) or DIPLOMACY.field(
                    "".join(w for w in rest if w.lower() not in _LINKS)
                )
                if field not in (None, "Round", "Board", "Power"):
                    return power, field
    return -1, None


def has_results(fields: Iterable[str], recorded: bool) -> bool:
    """Whether a table with these fields can be scored."""
    return any(name == "Centres" or is_year(name) or (recorded and name == "Score") for name in fields)


def how_many(powers: Array) -> int:
    """The number of different powers."""
    return len(set(powers.ravel().tolist()) - {-1})


class PowerCells:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.named: Ints = survey.grid.each(power_named, np.int8(-1))
        """The power in each cell, or -1."""
        self.heading: Ints = survey.grid.each(
            lambda v: split_header(v)[0] if isinstance(v, str) else -1, np.int8(-1)
        )
        """The power that each cell would be about if it were a header."""

    @cached_property
    def header_rows(self) -> Ints:
        """Rows that name most of the powers, side by side."""
        rows = np.flatnonzero((self.heading >= 0).sum(axis=1) > 3)
        return rows[
            sum((self.heading[rows] == power).any(axis=1) for power in range(7)) > np.full(len(rows), 3)
        ]

    def groups(self, row: int) -> list[list[int]]:
        """The free power headers on a row, in a list for each table that stands there."""
        groups: list[list[int]] = [[]]
        seen: set[tuple[int, str | None]] = set()
        for column in np.flatnonzero((self.heading[row] >= 0) & ~self.survey.taken[row]).tolist():
            header = split_header(self.survey.text(row, column))
            if (
                header in seen
                and how_many(self.heading[row, groups[-1]]) > 3
                and self.named[row, column] >= 0
                and column > groups[-1][-1] + 1
            ):
                groups.append([])
                seen.clear()
            seen.add(header)
            groups[-1].append(column)
        return [group for group in groups if how_many(self.heading[row, group]) > 3]
