"""What the sheets beside the results say: Rounds, Players, Roll call, and the user's own rules."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from scorebook.core.labels import Label, label_key
from scorebook.core.language import Keyword
from scorebook.core.own_columns import OwnColumn
from scorebook.core.spelling import fold
from scorebook.model.setting import WORKBOOK, Given


@dataclass(frozen=True)
class RoundEntry:
    """A line of the Rounds sheet. None is "not given"; an unreadable weight is NaN."""

    label: Label
    at: int
    system: Given | None = None
    weight: float | None = None
    always_counts: bool | None = None
    team_round: bool | None = None
    final_year: int | None = None
    origin: str = WORKBOOK
    names_a_stage: bool = False
    """Whether its label is one such as "Final", which may well be still to come."""
    is_foreign: bool = False
    """Whether its sheet or its System column has a French or German name, and so may be the user's own."""


@dataclass(frozen=True)
class PlayerEntry:
    """A line of the Players sheet. None is "not given"; an unreadable adjustment is NaN."""

    name: str
    at: int
    aliases: tuple[Given, ...] | None = None
    team: str | None = None
    unranked: bool | None = None
    sat_out: tuple[tuple[Label, int], ...] | None = None
    """Each round, with its address."""
    adjustment: float | None = None
    reason: str | None = None
    keep_apart: tuple[Given, ...] | None = None
    tie_order: float | None = None
    origin: str = WORKBOOK
    adjustment_origin: str | None = None
    own: dict[OwnColumn, object] = field(default_factory=dict)
    replaced: tuple[tuple[OwnColumn, object], ...] = ()
    """The own columns of the folder's line for the same name, where the workbook has one too."""


class TeamAdjustment(NamedTuple):
    team: Given
    amount: float
    """NaN if it can't be read."""
    reason: str | None


class Attendance(Enum):
    PLAYS, STANDBY, TWICE, SITS_OUT = range(4)


class Doubt(Enum):
    """How likely a column of marks is to be a round, when others are headed more like one."""

    LIKELY, UNLIKELY = range(2)


class RollCallRound(NamedTuple):
    label: Label
    at: int
    marks: dict[str, tuple[Attendance, int]]
    """By player, in the sheet's order, with each mark's address. The absent have none."""
    doubt: Doubt | None = None
    """Until the results have a round of its name, a column with a doubt is taken for the user's own."""

    def players_wanted(self, listed: Iterable[PlayerEntry]) -> Counter[str]:
        """How many seats each should have, unless the Players sheet says that they sat the round out."""
        seats = {Attendance.PLAYS: 1, Attendance.TWICE: 2}
        key = label_key(self.label)
        sat_out = {
            entry.name for entry in listed for label, _ in entry.sat_out or () if label_key(label) == key
        }
        return +Counter(
            {name: seats.get(mark, 0) for name, (mark, _) in self.marks.items() if name not in sat_out}
        )


class RollCall(NamedTuple):
    players: list[str]
    rounds: dict[str, RollCallRound]
    """By key, in the sheet's order."""
    is_guessed: bool
    """Whether its columns were taken for rounds only because they hold marks."""


class HouseRule(NamedTuple):
    name: Given
    based_on: Given | None = None
    changes: tuple[tuple[Given, tuple[float, ...], int], ...] = ()
    """Each parameter, its values, and the address of the first."""
    broken: bool = False


class FormulaLine(NamedTuple):
    part: str
    is_named: bool
    """False if the part was left blank, and so goes by its number."""
    formula: str
    counts_in: str
    """draw, solo, both or neither."""
    at: int
    fault: str = ""
    """What is wrong with the line's cells, if they can't be read."""
    fault_at: int = 0


class FormulaRule(NamedTuple):
    name: Given
    has_all_headers: bool
    """Whether its sheet has every header of ours, and so isn't just the user's own notes."""
    lines: tuple[FormulaLine, ...] = ()


class PlacePoints(NamedTuple):
    at: int
    origin: str
    tables: dict[int | None, tuple[float, ...]]
    """By the number of players; None is for any number. Empty if the sheet has an error."""


PLACE_POINTS = Keyword("Place points", "Points par place; Platzpunkte")
"""The name of a sheet, and of the system that it gives."""


TITLES = Keyword("Titles", "Titres; Titel")


class TitleEntry(NamedTuple):
    """A line of the Titles sheet."""

    name: Given
    best_score: str | None
    """None for the event's own."""
    is_cooperative: bool


def title_key(title: str) -> str:
    return fold(title) or title
