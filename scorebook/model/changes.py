"""What is remembered of an event from one run to the next, and the lines of the Changes sheet.

It is all plain text and numbers, so that it can be stored as JSON. A snapshot has keys and labels, which are
the same in every language. Each line is in the language of the run that found it.
"""

from typing import Literal, NamedTuple

from scorebook.core.language import Phrase

SENT_IN, IN_DOUBT = Phrase("(as it was sent in)"), Phrase("(its entries are in doubt)")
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
    """By the key of their column, those that aren't blank."""
    score: float | None
    """The last that it had."""


class GameName(NamedTuple):
    """What a game's title is made of. Any of these may be ""."""

    file: str
    round: str
    board: str


class GameSnapshot(NamedTuple):
    name: GameName
    labels: dict[str, str]
    """What it is found again by, such as `round` and `board`. A number given by position is left out."""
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
    is_in_doubt: bool = False
    """Whether its entries give no result just now. What they gave before is remembered."""


class Standing(NamedTuple):
    total: float | None
    rank: int | None
    wins: float | None = None


class Snapshot(NamedTuple):
    games: list[GameSnapshot]
    settings: dict[str, str]
    """Those that bear on totals, by key."""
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
    is_another_event: bool = False
    """Whether what was remembered is of another event, whose file had the same name."""
