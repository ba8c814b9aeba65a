"""What a circuit and an archive need of one file. It is plain data, so that it can be kept between runs."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple


@dataclass(frozen=True)
class Placings:
    """An event's players and their places. The first three lists have an item for each ranked player."""

    names: list[str]
    ranks: list[int]
    """As in 1, 2, 2, 4."""
    cells: list[int]
    """The address of each name, on one of `sheets`."""
    sheets: list[str]
    games: list[int] | None
    """How many each player played, the unranked too. None if that isn't known."""
    boards: list[int] | None
    """How many each round had."""
    digest: str
    has_gaps: bool = False
    """Whether players were left out of the list."""
    warnings: list[str] = field(default_factory=list)
    """A list's, since it has no workbook to show them."""
    doubt: str = ""
    """Why the places may still change: "provisional" or "unfinished". It is a key."""

    @property
    def winners(self) -> list[str]:
        return [name for name, rank in zip(self.names, self.ranks, strict=True) if rank == 1]


class EventEntry(NamedTuple):
    """A line of the Events sheet. Its weight is NaN if it has an error."""

    at: int = 0
    weight: float = 1
    is_major: bool = False
    players: int | None = None
    boards: int | None = None


if TYPE_CHECKING:  # A run with nothing to score never loads pandas.
    from scorebook.core.arrays import Ints, Objects

Columns = dict[str, list[Any]]


class Occasions(NamedTuple):
    """For each seat of a file, at what and when it was played."""

    event: "Ints"
    titles: list[str]
    """Of the events, by those numbers."""
    date: "Objects"
    """As far as it is known: 2025, 2025-03 or 2025-03-01; or None."""
    doubts: list[str]


@dataclass(frozen=True)
class ArchiveEntry:
    digest: str = ""
    fault: str = ""
    """Why it could not be scored."""
    left_out: str = ""
    """Why it has nothing for this archive, though nothing is wrong with it."""
    doubt: str = ""
    """Why its own standings are provisional."""
    warnings: list[str] = field(default_factory=list)
    game: str = ""
    """Its spec's name."""
    map: str = ""
    """In English, since files are matched by it."""
    map_in_words: str = ""
    system: dict[str, Any] = field(default_factory=dict)
    """The `name`, `rule`, `source`, `decimals` and `sign` of the system that it was scored again under."""
    tables: str = ""
    """A hash of the tables of points that the game takes from its workbook, if it has any."""
    sheets: list[str] = field(default_factory=list)
    events: Columns = field(default_factory=dict)
    """`title` and `date`."""
    standings: Columns = field(default_factory=dict)
    """Of each event, under its own rules: `group` is the event, with `name`, `rank`, `total` and `games`."""
    champions: Columns = field(default_factory=dict)
    """Likewise, the winners of each year."""
    seats: Columns = field(default_factory=dict)
    """Of the games that have all their scores: some of the columns of `ArchiveSeats`."""
    unscored: dict[str, int] = field(default_factory=dict)
    """How many games have not, for each reason."""
    overridden: int = 0
    """How many of those seats count for nobody, since they have an Override."""
    ranks: Columns = field(default_factory=dict)
    """Where systems are compared: `event`, `player`, and a rank under each system's name after "under "."""
