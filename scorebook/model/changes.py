"""What is remembered of an event from one run to the next, and the lines of the Changes sheet.

It is all plain text and numbers, so that it can be stored as JSON. A snapshot is in English, whatever
language is spoken. Each line is in the language of the run that found it.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from scorebook.core.language import Phrase

REMOVED, TYPED_AGAIN = Phrase("(removed)"), Phrase("(typed again)")


class Change(NamedTuple):
    when: str
    what: str
    was: str
    now: str
    effect: str


class SeatSnapshot(NamedTuple):
    player: str
    power: str
    values: dict[str, str]
    """By header, those that aren't blank."""
    score: float | None
    """The last that it had."""


class GameSnapshot(NamedTuple):
    title: str
    labels: dict[str, str]
    """Its file, round and board, by header. A number that it was only given, by its position, is left out."""
    is_labelled: bool
    """Whether those tell it from every other game."""
    values: dict[str, str]
    """What is typed once for the whole game."""
    seats: list[SeatSnapshot]
    was_scored: bool
    """In this run or an earlier one."""
    absence: Literal["", "removed", "unread"] = ""
    """A game that is not in the input is remembered, in case it comes back. "Unread" is for a season's file
    that can't be read just now."""


class Standing(NamedTuple):
    total: float | None
    rank: int | None


@dataclass(frozen=True)
class Snapshot:
    games: list[GameSnapshot]
    settings: dict[str, str]
    """Those that bear on totals, by name."""
    rank_settings: dict[str, str]
    """Those that bear only on ranks."""
    standings: dict[str, Standing]
    seated_round: str
    seated: list[tuple[str, str, str]]
    """The player, board and power of each seat on that round's Board call."""


class Memory(NamedTuple):
    snapshot: Snapshot
    changes: list[Change]
    """The newest first."""


class News(NamedTuple):
    """What one run found."""

    memory: Memory
    changes: list[Change]
    seats_changed: str
    """Says so, if seats that may have been printed have changed."""
