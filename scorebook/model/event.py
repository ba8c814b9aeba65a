"""The pipeline's one result. Everything that is shown or written is read from it."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from scorebook.core.log import LoggedProblem
from scorebook.model.scored import ScoredGames
from scorebook.model.settings import Settings


@dataclass(frozen=True)
class Event:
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
