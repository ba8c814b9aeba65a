"""The settings in force for one event."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import NamedTuple

from scorebook.core.labels import Label, label_key
from scorebook.core.language import Phrase
from scorebook.core.spelling import fold
from scorebook.model.maps import STANDARD, Map
from scorebook.model.source import FOLDER_SETTINGS

RECORDED = "Recorded"
FOLDER, WORKBOOK, FLAG = FOLDER_SETTINGS, Phrase("this workbook"), Phrase("the command line")
"""Where a setting may come from."""
PLACE_POINTS = Phrase("Place points")
GAMES_WON = Phrase("Games won")
LOWEST_FIRST = Phrase("choice, lowest first")
MAP_SETTINGS = ("named_map", "powers", "map_centres", "to_win", "first_year")
CIRCUIT_SETTINGS = ("circuit", "circuit_points", "best_events", "minimum_events")
_SCORE_A_GAME = ("official", "house_rules", "formulas", "place_points")
_DECIDE_TOTALS = frozenset((
    "several_games", "best_results", "result_weights", "rest_weight", "divide_plus", "score_decimals",
    "sit_out_points", "replacements", "rounds", "best_score",
))  # fmt: skip


def system_name(name: str) -> str:
    """Place points and Games won as a `Phrase` again, after a frame or JSON made them plain text."""
    return next((phrase for phrase in (PLACE_POINTS, GAMES_WON) if phrase == name), name)


class Given(NamedTuple):
    """A name or a value as a setting gives it, with its address and its origin."""

    text: str
    at: int
    origin: str = WORKBOOK

    @property
    def is_recorded(self) -> bool:
        return fold(self.text) == fold(RECORDED)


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
    own: dict[str, object] = field(default_factory=dict)
    """The user's own columns, by header."""
    replaced: tuple[tuple[str, object], ...] = ()
    """Those of the folder's line for the same name, where the workbook has one too."""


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


@dataclass(frozen=True)
class RollCallRound:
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


@dataclass(frozen=True)
class RollCall:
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
    formula: str
    counts_in: str
    """draw, solo, both or neither."""
    at: int
    fault: str = ""
    """What is wrong with the line's cells, if they can't be read."""
    fault_at: int = 0


@dataclass(frozen=True)
class FormulaRule:
    name: Given
    has_all_headers: bool
    """Whether its sheet has every header of ours, and so isn't just the user's own notes."""
    lines: tuple[FormulaLine, ...] = ()


class PlacePoints(NamedTuple):
    at: int
    origin: str
    tables: dict[int | None, tuple[float, ...]]
    """By the number of players; None is for any number. Empty if the sheet has an error."""


@dataclass(frozen=True)
class Settings:
    """A setting's key is its attribute here. `settings/catalogue.py` has its name and its help."""

    event: str | None = None
    date: str | None = None
    official: Given | None = None
    compare: tuple[Given, ...] | None = None
    several_games: str | None = None
    best_results: int | None = None
    result_weights: tuple[float, ...] | None = None
    rest_weight: float = 0
    divide_plus: float | None = None
    minimum_games: int = 0
    score_decimals: int | None = None
    tie_breaks: tuple[str, ...] = ()
    top_board: tuple[Label, Label] | None = None
    top_places: int | None = None
    top_board_by: str = "score"
    top_board_ties: str = "total"
    sit_out_points: float = 0
    replacements: str = "starter"
    best_country_by: str = "score"
    team_best: int | None = None
    adjustments_for_teams: bool = False
    best_score: str = "highest"
    industrial_age: bool = False
    results_in: tuple[Given, ...] = ()
    ignore: tuple[Given, ...] = ()
    read_as: tuple[Given, ...] = ()
    finished: bool = False
    seat_by: str = "variety"
    powers_by: str | None = None
    table_size: int = 4
    least_table_size: int | None = None
    seating_seed: int = 1
    also_write: tuple[str, ...] = ()
    language: str = "en"
    encoding: str | None = None
    season: str | None = None
    season_minimum_games: int | None = None
    archive: str | None = None
    circuit: str | None = None
    circuit_points: str = "percentile"
    best_events: int | None = None
    minimum_events: int | None = None
    named_map: Map = STANDARD
    powers: tuple[str, ...] | None = None
    map_centres: int | None = None
    to_win: int | None = None
    first_year: int | None = None
    map: Map = STANDARD
    """The named map, with whatever the four settings above change."""

    rounds: Mapping[str, RoundEntry] = field(default_factory=dict)
    players: Mapping[str, PlayerEntry] = field(default_factory=dict)
    team_adjustments: Mapping[str, tuple[TeamAdjustment, ...]] = field(default_factory=dict)
    """By the key of the team's name."""
    house_rules: Mapping[str, HouseRule] = field(default_factory=dict)
    formulas: Mapping[str, FormulaRule] = field(default_factory=dict)
    place_points: PlacePoints | None = None
    roll_call: RollCall | None = None

    given: Mapping[str, Given] = field(default_factory=dict)
    """What was typed for each setting that isn't at its default."""
    broken: frozenset[str] = frozenset()
    """The keys of the settings and lists that have an error. What depends on one is left blank."""

    def at(self, key: str) -> int:
        return self.given[key].at if key in self.given else 0

    def with_broken(self, *keys: str) -> "Settings":
        return replace(self, broken=self.broken.union(keys))

    def with_systems_of(self, other: "Settings") -> "Settings":
        """These, but for how a game is scored and who gets it, which are as in an archive's settings."""
        taken = {key: getattr(other, key) for key in _SCORE_A_GAME}
        rounds = {key: replace(entry, system=None) for key, entry in self.rounds.items()}
        broken = (self.broken - taken.keys()) | (other.broken & taken.keys())
        taken |= {key: getattr(other, key) for key in ("best_score", "replacements") if key in other.given}
        taken |= {"compare": other.compare or (), "roll_call": None}
        return replace(self, **taken, rounds=rounds, broken=broken)

    @property
    def names_a_map(self) -> bool:
        return not self.given.keys().isdisjoint(MAP_SETTINGS)

    @property
    def can_total(self) -> bool:
        """False if a setting that every system's totals depend on has an error."""
        return self.broken.isdisjoint(_DECIDE_TOTALS)

    @property
    def fewest_at_a_table(self) -> int:
        return min(self.least_table_size or 3, self.table_size)

    @property
    def has_recorded(self) -> bool:
        """Whether typed scores count, in the event or in some round."""
        return any(named.is_recorded for named in self.official_systems)

    @property
    def named_systems(self) -> set[str]:
        """The folded name of every system that is official or compared."""
        return {fold(named.text) for named in (*self.official_systems, *(self.compare or ()))}

    @property
    def compares_all(self) -> bool:
        return any(fold(named.text) == "all" for named in self.compare or ())

    def is_team_round(self, key: str) -> bool:
        """If no round is marked as one, all are."""
        marked = {key for key, entry in self.rounds.items() if entry.team_round}
        return key in marked or not marked

    def is_top_board(self, round_: Label | None, board: Label) -> bool:
        return tuple(map(label_key, self.top_board or ())) == (label_key(str(round_)), label_key(board))

    @property
    def credits_starter(self) -> bool:
        """Whether a player who was replaced gets some of the seat's score."""
        return self.replacements in ("starter", "pro rata")

    @property
    def credits_substitute(self) -> bool:
        return self.replacements in ("finisher", "pro rata")

    @property
    def official_systems(self) -> list[Given]:
        """Every system that is named as official, for the event or for a round."""
        return list(filter(None, (self.official, *(entry.system for entry in self.rounds.values()))))
