"""The columns of each frame that passes between the steps. Those of the seats are in `seat_columns.py`."""

import inspect
from collections.abc import Iterable
from enum import IntEnum
from typing import Any

import numpy as np
import pandas as pd

from scorebook.core.arrays import Array, frame_of
from scorebook.core.labels import Label

MOST_RESULTS_LISTED = 24
"""Nobody can read a longer line of one player's results."""


def refuse_undeclared(schema: type, keys: Iterable[str]) -> None:
    if undeclared := set(keys) - inspect.get_annotations(schema).keys():
        raise TypeError(f"{schema.__name__} has undeclared columns: {sorted(undeclared)}")


class FrameSchema:
    """Declares a frame's columns. Each annotation is a column, and one with a value may be left out."""

    @classmethod
    def frame(cls, **columns: "Array | pd.Series[Any]") -> pd.DataFrame:
        """A frame with the declared columns.

        Raises TypeError if a column is undeclared, and KeyError if one is missing.
        """
        refuse_undeclared(cls, columns)
        length = len(next(iter(columns.values())))
        return frame_of(
            {
                name: np.asarray(columns[name]) if name in columns else np.full(length, vars(cls)[name])
                for name in inspect.get_annotations(cls)
            }
        )

    @classmethod
    def empty(cls) -> pd.DataFrame:
        return pd.DataFrame(columns=list(inspect.get_annotations(cls)))


class Flaw(IntEnum):
    """What may be wrong with a seating, the worst first."""

    BROKEN_WISH, REPEAT_POWER, REPEAT_MEETING = range(3)


class Games(FrameSchema):
    """A row for each game."""

    ending: int
    in_progress: bool
    members: float = np.nan  # How many are in its draw.
    board_centres: float = np.nan  # NaN unless it has one count for each power.
    winning_score: float = np.nan


class Rounds(FrameSchema):
    """A row for each round. Where the results name no rounds, each game is one."""

    key: str  # What a setting must say to name it.
    title: str
    label: Label | None = None
    board: Label | None = None  # Of the game that is a round by itself. A bye has neither.
    file: str | None = None  # Its file's title, in a season.
    is_named: bool = True
    order: int
    always_counts: bool
    team_round: bool = False


class SitOuts(FrameSchema):
    player: str
    round_id: int
    also_played: bool
    at: int
    is_present: bool  # False if only the Players sheet says so, where the name may be a slip.


class Results(FrameSchema):
    """A row for each game, or share of one, that a player is credited with, and for each sit-out.

    The rows are in the order of the rounds.
    """

    player: int  # Its index in Players.
    round_id: int
    seat: int  # Its row in the seats; -1 for a sit-out.
    is_game: bool
    share: float = 1.0
    game_value: float  # As in the seats, or a sit-out's points.
    factor: float
    value: float  # The player's share of the seat's official value.
    weight: float  # What the value is multiplied by in the total. 0 if it is dropped or blank.
    is_used: bool  # False if it is blank, or gives way to a better game in its round.
    is_dropped: bool  # True if it has a value that adds nothing to the total.
    rest_id: float  # Equal for the rows of one result in the rest average. NaN outside that.


class Players(FrameSchema):
    """A row for each player, in the order of the standings. The index is alphabetical."""

    name: str
    rank: float
    total: float
    games: int
    tie_break: str
    notes: str
    public_notes: str  # Without the director's reasons.
    team: str | None
    working: str
    is_provisional: bool
    to_catch: float = np.nan  # The least score in the next round that would reach the leader's total.
    to_qualify: float = np.nan  # The points short of the last place on a top board that is yet to be seated.
    wins: float = np.nan  # A win shared by k counts 1 / k.
    by_top_board: bool = False  # Whether the top board gave the rank.
    names_top_board: bool = False  # Whether tie_break says so.


class Awards(FrameSchema):
    """A row for each winner and runner-up."""

    group: str  # What it was won with, such as a power, by its English name.
    player: str
    seat: int
    score: float
    title: str
    is_shared: bool
    place: int  # 1, or 2 for a runner-up.


class Teams(FrameSchema):
    rank: float
    name: str
    total: float
    counted: str
    not_counted: str
    adjustment: float
    reason: str
    is_provisional: bool


class CircuitPlaces(FrameSchema):
    """A row for each ranked player at each event that counts."""

    event: int  # Its row in CircuitEvents.
    player: str
    place: int
    points: float
    working: str | None
    weight: float  # Its event's.
    official: float  # points times weight.
    player_at: int
    source: str


class CircuitEvents(FrameSchema):
    title: str
    file: str
    players: int | None
    boards: int | None
    weight: float
    is_major: bool
    winners: str
    status: str
    results: int  # The games of all its players, or else their number.


class ArchiveSeats(FrameSchema):
    """A row for each seat of an archive, the earliest game first."""

    event: int  # Its row in ArchiveEvents.
    game: int
    date: str | None
    round: Label | None
    board: Label
    power: str | None
    player: str | None
    title: str | None
    centres: float
    table_score: float  # The game's own.
    score_sign: float  # -1 where the lowest of those is the best.
    score: float  # Under the archive's system.
    place: float  # At its table. Those who are level have the mean of their places. NaN with no table.
    margin: float  # How much better the score is than its table's mean.
    top: float
    solo: float
    source: str


class ArchiveEvents(FrameSchema):
    title: str
    date: str | None
    file: str
    games: int
    players: int
    winners: str | None = None  # Under its own rules.
    page: str | None  # The address of its own page, from the archive's. An event in a long table has none.


class Careers(FrameSchema):
    """A row for each player, the best rated first. The index is alphabetical."""

    name: str
    rank: float
    total: float  # The rating. NaN for too few games.
    games: int
    events: int
    mean_score: float
    mean_place: float
    tops: float
    solos: float
    mean_centres: float
    first: str | None
    last: str | None
    group: int  # From 1 for the largest. Those in different groups are linked by no chain of opponents.
    tie_break: str = ""
    unranked: bool


class NextSeats(FrameSchema):
    """A row for each seat of the round that is about to be played, board by board."""

    board: Label
    power: str | None
    player: str
    pick: float  # The player's turn to choose a power, where powers are chosen.
    seat: float = np.nan  # From 1 for whoever starts, in a game with no powers.
    is_played: bool


class SeatingFlaws(FrameSchema):
    kind: int  # A Flaw.
    text: str
    count: int  # A pair that has met twice before is two repeats.


def look_up(frame: pd.DataFrame, ids: "pd.Series[int]") -> pd.DataFrame:
    """The frame's row for each id, as with the seat of each result. An id of -1 gives blanks."""
    return frame.reindex(ids.to_numpy()).set_axis(ids.index)
