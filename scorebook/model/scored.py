"""What the check step hands on to the scoring, and that to the standings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Generic, NamedTuple, TypeVar

import pandas as pd

from scorebook.core.arrays import Array, Floats, Objects, map_rows
from scorebook.core.labels import Label, round_heading
from scorebook.core.language import Phrase, speaking
from scorebook.core.log import LoggedProblem
from scorebook.core.own_columns import OwnColumn
from scorebook.model.checks import Check, SheetRange
from scorebook.model.rows import Column
from scorebook.model.seats import Seats, TypedTable
from scorebook.model.side_sheets import PLACE_POINTS, RollCall
from scorebook.model.spec import GameSpec

Sound = TypeVar("Sound")


class Checked(NamedTuple, Generic[Sound]):
    """Seats that a game has checked."""

    seats: Seats
    """With the columns that `Checker.finish` adds."""
    boards: Sound
    """The sound games, in whatever form the game's `score` takes."""
    problems: list[LoggedProblem]
    to_fill_in: tuple[str, ...]
    """The keys of the fields that a slip leaves blank."""
    describe: Callable[[], dict[str, Array]] = dict
    """Gives the game's own `ScoredColumns`."""
    also_shown: tuple[str, ...] = ()
    """Keys that Scores has this time even if they are empty."""
    notices: tuple[str, ...] = ()


class SystemScores(NamedTuple):
    """One system's score for every seat."""

    id: str
    name: str
    rule: str
    source: str
    """The rule and its source are in the language spoken."""
    decimals: int
    scores: Floats
    working: Callable[[], Objects]
    sign: int = 1
    """-1 if a lower score is better."""


class RoundToCome(NamedTuple):
    """A round on the Rounds or Roll call sheet that has no games yet."""

    label: Label
    weight: float
    always_counts: bool
    best_score: float
    """The most that a game can score in it. Infinite if that isn't known."""
    origin: str


@dataclass(frozen=True, eq=False, repr=False)
class ScoredGames:
    """One file's games, or a season's. `seat_columns.py` and `frames.py` declare the frames' columns."""

    spec: GameSpec
    seats: pd.DataFrame
    games: pd.DataFrame
    rounds: pd.DataFrame
    sit_outs: pd.DataFrame
    shown: Mapping[str, str]
    """The keys of the seats that Scores shows, in order, each with its header."""
    cells: Mapping[str, Column]
    own: Mapping[OwnColumn, Column]
    """These two are as in `Seats`."""
    systems: tuple[SystemScores, ...]
    official: str
    """The official system or systems, in words."""
    official_names: tuple[str, ...]
    """The systems that are official in some round."""
    event_system: tuple[str, str] | None
    """The name and rule of the event's own official system: two house rules may share a name. None for a
    season whose files differ in it, and so can't be totalled."""
    notices: tuple[str, ...]
    """Lines that must be read with the standings."""
    to_come: tuple[RoundToCome, ...]
    powers: tuple[str, ...]
    """The sides that each game has, if it has any."""
    ranges: tuple[SheetRange, ...]
    checks: tuple[Check, ...]
    cannot_be_seated: bool = False
    """Whether no round may be drawn: a round's file is missing, or the roll call has another name for
    someone."""
    in_doubt: frozenset[tuple[str | None, str | None]] | None = frozenset()
    """As in `Seats`."""
    name_advice: str = ""
    """As in `Seats`."""
    checked: Checked[Any] | None = None
    """What the calculator starts from. A season has none, nor has a very large event."""
    roll_call: RollCall | None = None
    """With its names spelt as in the seats."""
    tables: tuple[TypedTable, ...] = ()
    """As in `Seats`."""
    to_fill_in: tuple[str, ...] = ()
    """The headers under which a game's result is typed."""

    @property
    def is_pooled(self) -> bool:
        """Whether these are a season's games, from several files."""
        return "file" in self.shown

    @property
    def english_round_titles(self) -> Objects:
        """The rounds' titles in English, for what is the same in every language, such as a page's anchors."""
        labels = (self.rounds[key].to_numpy() for key in ("file", "label", "board"))
        with speaking(None):
            return map_rows(partial(round_heading, self.spec.board_header), *labels)

    @property
    def official_decimals(self) -> int:
        """The fewest decimals that suit the official scores."""
        return max((s.decimals for s in self.systems if s.name in self.official_names), default=0)

    @property
    def sign(self) -> int:
        """-1 if the lowest total wins."""
        return max((s.sign for s in self.systems if s.name in self.official_names), default=1)

    @cached_property
    def facts(self) -> pd.DataFrame:
        """The seats' columns that tie-breaks and awards go by."""
        return self.seats[["game", "place", "score_sign", *self.spec.facts]].assign(
            centres=sound_centres(self.seats)
        )


def sound_centres(seats: pd.DataFrame) -> "pd.Series[float]":
    """The counts that can be relied on."""
    return seats["centres"].where(seats["is_sound_board"])


GAMES_WON = Phrase("Games won")


def system_name(name: str) -> str:
    """Place points and Games won as a `Phrase` again, after a frame or JSON made them plain text."""
    return next((phrase for phrase in (PLACE_POINTS, GAMES_WON) if phrase == name), name)
