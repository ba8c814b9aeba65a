"""What the standings and the report are told about a game, so that they need none of its rules."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import pandas as pd

from scorebook.model.settings import Settings


class Criterion(NamedTuple):
    """Values by player, of which more is better. NaN is unknown, and leaves that player's tie standing."""

    name: str
    """Shown when it separates players."""
    values: "pd.Series[float]"
    missing: float = 0
    """The value for a player who has none."""
    lower_wins: bool = False


@dataclass(frozen=True)
class TieBreak:
    name: str
    criteria: Callable[[pd.DataFrame], Iterator[Criterion]]
    """Takes the tied players' scored games: `player`, `share`, `score`, and the game's own facts."""
    fact: str = ""
    """The one that it needs, if any."""


@dataclass(frozen=True)
class Award:
    """Goes to the best game with each value of a column of the seats, as with each power."""

    group: str
    by: tuple[str, ...]
    """`score` or the game's own facts, in order. More is better."""
    needs: tuple[str, ...]
    """Facts without which a game can't win."""


@dataclass(frozen=True)
class Traits:
    name: str
    word: str
    """What one game is called: Board or Game."""
    default_system: str
    settings: tuple[str, ...]
    """Those of the optional settings that apply to it."""
    tie_breaks: tuple[TieBreak, ...]
    top_board_facts: Mapping[str, tuple[tuple[str, str], ...]] = field(default_factory=dict)
    """For each further value of `Top board by`, the facts that decide in turn, each with its name in
    words."""
    award: Callable[[Settings], Award | None] = lambda settings: None
    unit: str = "game"
    """What a player has one result for."""
