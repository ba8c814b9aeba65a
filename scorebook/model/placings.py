"""What a circuit needs of one event. It is plain data, so that the record of past runs can keep it."""

from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(frozen=True)
class Placings:
    """The first three lists have an item for each ranked player."""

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
