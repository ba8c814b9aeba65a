"""What the scoring step hands on to the standings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import pandas as pd

from scorebook.core.arrays import Floats, Objects
from scorebook.core.labels import Label
from scorebook.model.rows import Column
from scorebook.model.settings import RollCall
from scorebook.model.traits import Traits


@dataclass(frozen=True)
class SystemScores:
    """One system's score for every seat."""

    id: str
    name: str
    rule: str
    source: str
    decimals: int
    scores: Floats
    working: Callable[[], Objects]


@dataclass(frozen=True)
class RoundToCome:
    """A round on the Rounds or Roll call sheet that has no games yet."""

    label: Label
    weight: float
    always_counts: bool
    best_score: float
    """The most that a game can score in it. Infinite if that isn't known."""
    origin: str


@dataclass(frozen=True)
class ScoredGames:
    """One file's games, or a season's. `frames.py` declares the frames that are named after a class there."""

    traits: Traits
    seats: pd.DataFrame
    games: pd.DataFrame
    rounds: pd.DataFrame
    sit_outs: pd.DataFrame
    facts: pd.DataFrame
    """A row for each seat, with the columns that the game declares for its tie-breaks and awards."""
    systems: tuple[SystemScores, ...]
    official: str
    """The official system or systems, in words."""
    official_names: tuple[str, ...]
    """The systems that are official in some round."""
    event_system: tuple[str, str]
    """The name and rule of the event's own official system. Two house rules may share only the name."""
    understood: Mapping[str, Column]
    """The input as it was understood, by header."""
    own: Mapping[str, Column]
    """The user's own columns."""
    summary: pd.DataFrame
    """A row for each game, under the headers that it is shown with."""
    notices: tuple[str, ...]
    """Lines that must be read with the standings."""
    to_come: tuple[RoundToCome, ...]
    roll_call: RollCall | None = None
    """With its names spelt as in the seats."""
    powers: tuple[str, ...] = ()
    """The sides that each game has, if it has any."""
    to_fill_in: tuple[str, ...] = ()
    """The headers under which a game's result is typed."""

    @property
    def is_pooled(self) -> bool:
        """Whether these are a season's or a circuit's games, from several files."""
        return bool(self.seats["file"].notna().any())

    @property
    def official_decimals(self) -> int:
        """The fewest decimals that suit the official scores."""
        return max((s.decimals for s in self.systems if s.name in self.official_names), default=0)
