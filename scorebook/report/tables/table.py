"""A table of the report. Roles and marks say what things mean; each format decides how they look."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from scorebook.core.arrays import TOLERANCE, Array, Bools, Floats, Ints, present
from scorebook.core.language import Phrase, translated
from scorebook.core.wording import say
from scorebook.model.rows import own_label


class Role(Enum):
    FACT = auto()  # A count, a year, a label, or the user's own value.
    TEXT = auto()
    NAME = auto()  # Who the row is about, in a table that is read out.
    ASIDE = auto()  # For reference only.
    NOTES = auto()
    WORKING = auto()
    TO_FILL_IN = auto()
    OWN = auto()  # From a column of the user's own on the Players sheet.
    RESULT = auto()
    SYSTEM = auto()  # A figure under one system.
    TOTAL = auto()  # The figure that counts.


class Mark(Enum):
    FIRST = auto()
    PROVISIONAL = auto()
    AWAITED = auto()  # A score that is still blank.
    DROPPED = auto()
    WON_OUTRIGHT = auto()
    TOP = auto()
    ELIMINATED = auto()
    UNSCORED = auto()  # A game with an error.
    ERROR = auto()
    WARNING = auto()
    NOTE = auto()
    IN_RESULTS = auto()


class Spot(NamedTuple):
    """A cell of the Scores table, counted from 0."""

    row: int
    column: int


@dataclass
class TableColumn:
    header: str
    """Code and programs know it by this. One of ours is a `Phrase`, and people see its `label`."""
    values: Array
    role: Role = Role.FACT
    decimals: int | None = None
    """How many to show, for a column of figures."""
    is_official: bool = False
    is_hidden: bool = False
    is_own: bool = False
    """Whether it is one of the user's own columns, which are private."""
    marks: dict[Mark, Bools | Ints] = field(default_factory=dict)
    """The rows that have each."""
    qualifiers: dict[str, Ints] = field(default_factory=dict)
    """Words that go with some of the figures, such as "sat out"."""
    comments: dict[int, str] = field(default_factory=dict)
    links: dict[int, Spot] = field(default_factory=dict)
    origins: dict[int, str] = field(default_factory=dict)
    """The round that each result is from, where the header doesn't say."""
    label: str = field(init=False)
    """The header in the language spoken."""

    def __post_init__(self) -> None:
        self.label = translated(self.header)


class TableTitle(NamedTuple):
    title: str
    status: str
    remarks: str
    provisional: bool


@dataclass
class Table:
    name: Phrase
    columns: list[TableColumn]
    key_columns: int = 0
    """How many of the first columns say what a row is about."""
    game_columns: int = 0
    """How many of the first columns tell one game from the next, where a game has several rows."""
    title: TableTitle | None = None
    caption: str = ""
    """A title for print alone, where the header must stay in the first row."""
    games: Ints | None = None
    """Each row's game, where a game has several rows."""
    seat_order: Ints | None = None
    """The order in which a game's rows are read out, if it is not theirs."""
    game_titles: Sequence[tuple[str, str]] = ()
    """For each of those games, its heading and a remark."""
    footnotes: Sequence[str] = ()
    details: Sequence[str] = ()
    """Lines under the footnotes, which are not printed."""
    closing: Sequence[str] = ()
    """Lines that end its page."""

    def __post_init__(self) -> None:
        headers = _made_distinct(column.header for column in self.columns)
        labels = _made_distinct(column.label for column in self.columns)
        for column, header, label in zip(self.columns, headers, labels, strict=True):
            column.header, column.label = header, label


def _made_distinct(headers: Iterable[str]) -> list[str]:
    taken: dict[str, str] = {}
    for header in headers:
        distinct, copy = header, 1
        while distinct.casefold() in taken:
            copy += 1
            distinct = f"{header} ({copy})"
        taken[distinct.casefold()] = distinct
    return list(taken.values())


def own_header(header: str, is_taken: bool) -> str:
    """The key for a column of the user's own, whose name may be one of ours."""
    return f"{header} (input)" if is_taken else header


def own_columns(
    own: Iterable[tuple[str, Array]], ours: Sequence[TableColumn], role: Role
) -> list[TableColumn]:
    """The user's own, by header and values. A header may clash with ours in one language only."""
    headers = {column.header.casefold() for column in ours}
    labels = {column.label.casefold() for column in ours}
    columns = []
    for header, values in own:
        column = TableColumn(own_header(header, header.casefold() in headers), values, role, is_own=True)
        column.label = (
            say("{header} (input)", header=header) if header.casefold() in labels else own_label(header)
        )
        columns.append(column)
    return columns


def figures(header: str, values: Floats, least_decimals: int, role: Role = Role.SYSTEM) -> TableColumn:
    return TableColumn(
        header, values, role, decimals_for(values, least_decimals), is_official=role is Role.TOTAL
    )


def total_column(totals: Floats, least_decimals: int) -> TableColumn:
    """With enough decimals that totals which differ don't look tied."""
    values = np.unique(totals[np.isfinite(totals)])
    apart = np.diff(values) > TOLERANCE
    enough = (
        d for d in range(decimals_for(values, least_decimals), 6) if np.diff(np.round(values, d))[apart].all()
    )
    return TableColumn(Phrase("Total"), totals, Role.TOTAL, next(enough, 6), is_official=True)


def unless_empty(*columns: TableColumn) -> list[TableColumn]:
    """The columns that have anything to say."""
    return [column for column in columns if (column.values[present(column.values)] != "").any()]


def decimals_for(values: Floats, least: int = 0, most: int = 2) -> int:
    """The fewest decimals, from `least` up, that show the values exactly; but no more than `most`."""
    values = np.unique(values[np.isfinite(values)])
    return next(
        (d for d in range(least, most) if np.allclose(values, np.round(values, d), rtol=0, atol=TOLERANCE)),
        max(least, most),
    )
