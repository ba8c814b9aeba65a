"""A table of the report. Roles and marks say what things mean; each format decides how they look."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from typing import NamedTuple

import numpy as np

from scorebook.core.arrays import TOLERANCE, Array, Bools, Floats, Ints, present
from scorebook.core.language import Phrase, translated
from scorebook.core.own_columns import OwnColumn
from scorebook.core.wording import say


class Owner(IntEnum):
    """Whose name a column has. Where two names clash, the earlier here keeps its own."""

    OURS = auto()
    GAME = auto()  # A power, a year or a skill.
    SYSTEM = auto()
    ROUND = auto()
    USER = auto()  # Private: it never reaches a page.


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


@dataclass(eq=False, repr=False)
class TableColumn:
    """A column of a report's table.

    A column is known by its owner and its name. Its table gives it a header that no other there has.
    """

    name: str
    """One of ours is a `Phrase`."""
    values: Array
    role: Role = Role.FACT
    decimals: int | None = None
    """How many to show, for a column of figures."""
    is_official: bool = False
    is_hidden: bool = False
    owner: Owner = Owner.OURS
    marks: dict[Mark, Bools | Ints] = field(default_factory=dict)
    """The rows that have each."""
    qualifiers: dict[str, Ints] = field(default_factory=dict)
    """Words that go with some of the figures, such as "sat out"."""
    comments: dict[int, str] = field(default_factory=dict)
    links: dict[int, Spot] = field(default_factory=dict)
    origins: dict[int, str] = field(default_factory=dict)
    """The round that each result is from, where the header doesn't say."""
    label: str = ""
    """Its header in the language spoken."""
    header: str = field(init=False)
    """Its header for programs."""

    def __post_init__(self) -> None:
        self.header, self.label = str(self.name), self.label or translated(self.name)

    @property
    def our_name(self) -> str:
        """Its name if it is one of ours, and else ""."""
        return self.name if self.owner is Owner.OURS else ""


class TableTitle(NamedTuple):
    title: str
    status: str
    remarks: str
    provisional: bool


@dataclass(eq=False, repr=False)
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
    is_hidden: bool = False
    """Whether it is there only for programs."""

    def __post_init__(self) -> None:
        by_owner = sorted(self.columns, key=lambda column: column.owner)
        headers = _made_distinct([(c.owner, c.header) for c in by_owner], as_input)
        labels = _made_distinct(
            [(c.owner, c.label) for c in by_owner], lambda h: say("{header} (input)", header=h)
        )
        for column, header, label in zip(by_owner, headers, labels, strict=True):
            column.header, column.label = header, label

    @property
    def ours(self) -> dict[str, TableColumn]:
        """Our own columns, by name."""
        return {column.name: column for column in self.columns if column.owner is Owner.OURS}

    def owned_by(self, owner: Owner) -> list[TableColumn]:
        return [column for column in self.columns if column.owner is owner]


def _made_distinct(headers: Sequence[tuple[Owner, str]], marked: Callable[[str], str]) -> list[str]:
    """A later header that is taken gets a number. One of the user's that another owner has gets "(input)"."""
    reserved = {header.casefold() for owner, header in headers if owner is not Owner.USER}
    taken: dict[str, str] = {}
    for owner, header in headers:
        wanted = marked(header) if owner is Owner.USER and header.casefold() in reserved else header
        distinct, copy = wanted, 1
        while distinct.casefold() in taken:
            copy += 1
            distinct = f"{wanted} ({copy})"
        taken[distinct.casefold()] = distinct
    return list(taken.values())


def as_input(header: str) -> str:
    """What programs call a column of the user's own whose header is taken."""
    return f"{header} (input)"


def own_column(key: OwnColumn, values: Array, role: Role) -> TableColumn:
    return TableColumn(key.name, values, role, owner=Owner.USER, label=key.label)


def field_column(header: str, values: Array, role: Role = Role.FACT) -> TableColumn:
    """A column for a field of the seats.

    One whose header is no `Phrase` is a year, or a skill that the user named.
    """
    return TableColumn(header, values, role, owner=Owner.OURS if isinstance(header, Phrase) else Owner.GAME)


def figures(name: str, values: Floats, least_decimals: int, role: Role = Role.FACT) -> TableColumn:
    return TableColumn(
        name, values, role, decimals_for(values, least_decimals), is_official=role is Role.TOTAL
    )


def system_figures(name: str, values: Floats, least_decimals: int) -> TableColumn:
    return TableColumn(name, values, Role.SYSTEM, decimals_for(values, least_decimals), owner=Owner.SYSTEM)


def total_column(totals: Floats, least_decimals: int) -> TableColumn:
    """The Total column, with enough decimals that totals which differ don't look tied."""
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
