"""The pipeline's one result. Everything that is shown or written is read from it."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from scorebook.core.labels import Label
from scorebook.core.log import LoggedProblem
from scorebook.core.phrases import counted
from scorebook.model.scored import ScoredGames
from scorebook.model.settings import Settings


@dataclass(frozen=True)
class Seating:
    round: Label
    seats: pd.DataFrame
    """As `NextSeats` declares."""
    flaws: pd.DataFrame
    """As `SeatingFlaws` declares."""
    fewest_repeats: int
    """No seating of these players has fewer repeat meetings."""
    is_drawn: bool
    """False if every seat was in the results already."""


@dataclass(frozen=True)
class RankedEvent:
    """`frames.py` declares the columns of `players`, `results`, `awards` and `teams`."""

    title: str
    settings: Settings
    scored: ScoredGames
    players: pd.DataFrame
    results: pd.DataFrame
    system_totals: pd.DataFrame
    """A column for each system, and a row for each of `players`."""
    system_ranks: pd.DataFrame
    """Likewise. A system has no ranks if any contender's total is blank: that player could be anywhere."""
    awards: pd.DataFrame
    teams: pd.DataFrame
    provisional: bool
    logged: tuple[LoggedProblem, ...]
    readings: tuple[tuple[str, str], ...]
    """How the input was understood."""
    digests: Mapping[str, str]
    """The SHA-256 of each file that was read, by name."""
    seating: Seating | None = None
    remarks: tuple[str, ...] = ()
    """What must be read with these standings, besides the games' own notices."""
    is_circuit: bool = False
    """If so, each round and each game is a tournament, and each seat a player's place in one."""

    @property
    def stage(self) -> str:
        """How far along it is, such as "after round 2 of 4". "" once no round is to come."""
        scored = self.scored
        if not scored.to_come:
            return ""
        if scored.is_pooled:
            return "so far"
        count = len(scored.rounds) + len(scored.to_come)
        is_waiting = pd.Series(scored.games["in_progress"].to_numpy()[scored.seats["game"]])
        by_round = is_waiting.groupby(scored.seats["round_id"])
        begun, finished = int((~by_round.all()).sum()), int((~by_round.any()).sum())
        if begun > finished:
            return f"during round {begun} of {count}"
        return f"after round {finished} of {count}" if finished else f"before round 1 of {count}"

    @property
    def stage_shown(self) -> str:
        """`stage` as a title gives it. A circuit may always get more events, so it is never called final."""
        return f"after {counted(len(self.scored.rounds), 'event')}" if self.is_circuit else self.stage
