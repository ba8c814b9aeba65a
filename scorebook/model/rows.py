"""What every layout yields: one row per player per game, not yet parsed, with each value's address."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from scorebook.core.arrays import Bools, Coded, Ints, Objects, blanks, distinct, last_marked, present
from scorebook.core.own_columns import OwnColumn

Key = TypeVar("Key")


class Column:
    """Values, and the address of each. Whichever form the values don't come in is made on first use."""

    def __init__(self, values: Objects | Coded, at: Ints) -> None:
        self._given = values
        self.at = at

    @classmethod
    def of_distinct(cls, coded: Coded, at: Ints) -> "Column":
        """A column whose codes are as `distinct` gave them, and so need no tidying."""
        column = cls(coded, at)
        column.coded = coded
        return column

    @cached_property
    def values(self) -> Objects:
        return self._given.values if isinstance(self._given, Coded) else self._given

    @cached_property
    def coded(self) -> Coded:
        if not isinstance(self._given, Coded):
            return distinct(self._given)
        self._given = self._given.without_unused()
        return self._given

    @cached_property
    def filled(self) -> Bools:
        return self._given.codes > 0 if isinstance(self._given, Coded) else present(self._given)

    def __getitem__(self, rows: Ints | Bools) -> "Column":
        given = self._given
        chosen = Coded(given.codes[rows], given.uniques) if isinstance(given, Coded) else given[rows]
        return Column(chosen, self.at[rows])


def absent(count: int) -> Column:
    nowhere = np.zeros(count, dtype=np.int64)
    return Column(Coded(nowhere, blanks(1)), nowhere)


GAME_AT = "game_at"
"""The key of a further field, in a layout that has a whole game on one line or in one block. Its values are
equal for the rows of one game."""


@dataclass(eq=False, repr=False)
class Rows:
    fields: dict[str, Column]
    """The columns that were understood, by key."""
    own: dict[OwnColumn, Column]
    source: Ints
    """The address that stands for each row."""
    table: Ints
    """The address of each row's table."""
    section: Ints
    """The address of the header that each row is under. A table has several if its header is repeated."""

    def __len__(self) -> int:
        return len(self.source)

    def __getitem__(self, name: str) -> Column:
        return self.fields.get(name) or absent(len(self))

    def at(self, name: str) -> Ints:
        """Where to report a problem with the field: its cell or, with no such column, the row's."""
        at = self[name].at
        return np.where(at > 0, at, self.source)

    def fill_down(self, name: str) -> None:
        """Gives each blank label the one above it."""
        if name in self.fields and not self[name].filled.all():
            above = last_marked(self[name].filled)
            self.fields[name] = self[name][np.where(above < 0, np.arange(len(self)), above)]

    def take(self, rows: Ints | Bools) -> "Rows":
        fields = {key: column[rows] for key, column in self.fields.items()}
        own = {key: column[rows] for key, column in self.own.items()}
        return Rows(fields, own, self.source[rows], self.table[rows], self.section[rows])


def no_rows() -> Rows:
    nowhere = np.zeros(0, dtype=np.int64)
    return Rows({}, {}, nowhere, nowhere, nowhere)


def in_reading_order(tables: Sequence[Rows]) -> Rows:
    """All the tables' rows, block by block: left to right and then down."""
    if len(tables) == 1:
        return tables[0]
    lengths = [len(table) for table in tables]
    rows = Rows(
        stacked([table.fields for table in tables], lengths),
        stacked([table.own for table in tables], lengths),
        np.concatenate([table.source for table in tables]),
        np.concatenate([table.table for table in tables]),
        np.concatenate([table.section for table in tables]),
    )
    return rows.take(np.argsort(rows.section, kind="stable"))


def stacked(groups: Sequence[Mapping[Key, Column]], lengths: Sequence[int]) -> dict[Key, Column]:
    """Groups of columns one under another, blank where a group lacks a column."""
    columns = {}
    for name in dict.fromkeys(name for group in groups for name in group):
        pieces = [group.get(name) or absent(length) for group, length in zip(groups, lengths, strict=True)]
        columns[name] = Column(
            np.concatenate([p.values for p in pieces]), np.concatenate([p.at for p in pieces])
        )
    return columns
