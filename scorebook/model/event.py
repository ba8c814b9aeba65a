"""The pipeline's one result. Everything that is shown or written is read from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar, NamedTuple, Self

import pandas as pd

from scorebook.core.arrays import Objects
from scorebook.core.labels import Label
from scorebook.core.language import Phrase
from scorebook.core.log import Log, LoggedProblem
from scorebook.core.wording import say
from scorebook.model.changes import Change
from scorebook.model.checks import Check
from scorebook.model.roster import Appearances
from scorebook.model.scored import ScoredGames
from scorebook.model.settings import Settings


class Pasting(NamedTuple):
    """The Seating sheet: a round's rows as they should be in the results."""

    headers: tuple[str, ...]
    cells: Objects
    """By row and column."""
    is_new: list[bool]
    """For each row, whether the results still lack its player."""
    instruction: str


class Seating(NamedTuple):
    round: Label
    seats: pd.DataFrame
    """As `NextSeats` declares."""
    flaws: pd.DataFrame
    """As `SeatingFlaws` declares."""
    fewest_repeats: int
    """No seating of these players has fewer repeat meetings."""
    empty_seats: pd.DataFrame
    """Likewise, those on a board that is still to be played which nobody has."""
    pasting: Pasting | None = None
    """None if every seat was in the results already."""
    byes: tuple[str, ...] = ()
    """Those whom a Swiss round leaves over."""

    @property
    def to_play(self) -> pd.DataFrame:
        return self.seats[~self.seats["is_played"]]


class Grouping(NamedTuple):
    header: Phrase
    sheet: Phrase
    totals: Phrase
    """The calculator's further sheet."""


GROUPINGS = {
    "year": Grouping(Phrase("Year"), Phrase("Standings by year"), Phrase("Totals by year")),
    "month": Grouping(Phrase("Month"), Phrase("Standings by month"), Phrase("Totals by month")),
    "title": Grouping(Phrase("Title"), Phrase("Standings by title"), Phrase("Totals by title")),
    "event": Grouping(Phrase("Event"), Phrase("Standings by event"), Phrase("Totals by event")),
}
"""By the value of Standings by."""


class GroupStandings(NamedTuple):
    players: pd.DataFrame
    """A row for each player in each group, in order: `group`, `name`, `rank`, `total`, `games`, `wins` and
    `tie_break`. `order` numbers the groups."""
    results: pd.DataFrame
    """Their `player` is an index in those."""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Standings:
    """What an event, a season and a circuit all have. `frames.py` declares the columns of the frames."""

    unit: ClassVar[str]
    """What a player has one result for. It is a key, and is never shown."""
    played: ClassVar[Phrase]
    """The header for how many of those a player has."""

    title: str
    settings: Settings
    official: str
    """The system or rule that decides, in words."""
    official_decimals: int
    players: pd.DataFrame
    results: pd.DataFrame
    rounds: pd.DataFrame
    provisional: bool
    checks: tuple[Check, ...]
    """Besides those on an event's cells, and on the problems."""
    remarks: tuple[str, ...]
    """What must be read with these standings."""
    logged: tuple[LoggedProblem, ...]
    readings: tuple[tuple[str, str], ...]
    """How the input was understood."""
    digests: Mapping[str, str]
    """The SHA-256 of each file that was read, by name."""
    groups: Mapping[str, GroupStandings] = field(default_factory=dict)
    """By the value of Standings by."""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class RankedCircuit(Standings):
    """A circuit's standings. Its `rounds` are its events, and the `seat` of a result is a row of `places`."""

    unit = "event"
    played = Phrase("Events")

    places: pd.DataFrame
    events: pd.DataFrame
    rule: str
    """In words."""
    rule_source: str

    @property
    def stage(self) -> str:
        """How far the circuit has got. A circuit may get more events until its folder says Finished."""
        return "" if self.settings.finished else say("after {events:event}", events=len(self.events))


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class RankedEvent(Standings):
    """One file's games, or a season's."""

    unit = "game"
    played = Phrase("Games")

    scored: ScoredGames
    named: Appearances
    system_totals: pd.DataFrame
    """A column for each system, and a row for each of `players`."""
    system_ranks: pd.DataFrame
    """Likewise. A system has no ranks if any contender's total is blank: that player could be anywhere."""
    sheets: tuple[str, ...]
    """The input's, by their numbers in addresses."""
    awards: pd.DataFrame
    teams: pd.DataFrame
    seating: Seating | None = None
    changes: tuple[Change, ...] = ()
    """Since its output was first written, the newest first."""

    def with_problems(self, log: Log) -> Self:
        """The event with all that has been logged, also since it was ranked."""
        return replace(
            self, logged=tuple(log.in_order), provisional=self.provisional or log.affects_standings
        )

    @property
    def top_board_line(self) -> str:
        """What the top board decides, if there is one."""
        places = self.settings.top_places if self.settings.top_board else None
        if places and (placed := int(self.players["by_top_board"].sum())):
            places = min(places, placed)  # It may have fewer players.
        if places == 1:
            return say("The top board decides first place.")
        return say("The top board decides the first {places} places.", places=places) if places else ""

    @property
    def stage(self) -> str:
        """How far along it is, such as "after round 2 of 4". "" once no round is to come, or a season is
        Finished."""
        scored = self.scored
        if scored.is_pooled:
            return "" if self.settings.finished else say("so far")
        if not scored.to_come:
            return ""
        count = len(scored.rounds) + len(scored.to_come)
        is_waiting = pd.Series(scored.games["in_progress"].to_numpy()[scored.seats["game"]])
        by_round = is_waiting.groupby(scored.seats["round_id"])
        begun, finished = int((~by_round.all()).sum()), int((~by_round.any()).sum())
        if begun > finished:
            return say("during round {round} of {count}", round=begun, count=count)
        if finished:
            return say("after round {round} of {count}", round=finished, count=count)
        return say("before round 1 of {count}", count=count)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class RankedArchive(Standings):
    """An archive's tables.

    Its `players` are `Careers`, its `results` are `ArchiveSeats`, and its `rounds` are `ArchiveEvents`.
    """

    unit = "game"
    played = Phrase("Games")

    word: Phrase
    """For one game: Board or Game."""
    rule: str
    rule_source: str
    sign: int
    """-1 if a lower score is better."""
    has_solos: bool
    minimum_games: int
    records: pd.DataFrame
    """`record`, `player`, `value`, `event` and `date`."""
    champions: pd.DataFrame
    """`year`, `player`, `total`, and `by_own_rules` for a year that lies in one file."""
    standings: pd.DataFrame
    """Each event's own: its row as `group`, and `name`, `rank`, `total` and `games`."""
    system_ranks: pd.DataFrame
    """A column for each system that is compared. Its index is the row of an event, and a player's name."""

    @property
    def stage(self) -> str:
        return say("by rating")


EventOrCircuit = RankedEvent | RankedCircuit
Ranked = EventOrCircuit | RankedArchive
