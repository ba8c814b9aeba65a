"""Everything that one scored workbook shows."""

from dataclasses import dataclass

import numpy as np

from scorebook.log import Log
from scorebook.scored import Scored
from scorebook.settings.model import Settings
from scorebook.standings.table import Standings


@dataclass(frozen=True)
class Contents:
    title: str
    game: str
    scored: Scored
    standings: Standings
    settings: Settings
    digests: dict[str, str]
    """The SHA-256 of each file that was read, by name."""
    log: Log

    @property
    def official_decimals(self) -> int:
        """The fewest decimals that suit the official scores."""
        return max(
            (s.decimals for s in self.scored.scorings if s.name in self.scored.official_names), default=0
        )

    @property
    def leaders(self) -> list[str]:
        return list(self.standings.ledger.players[np.flatnonzero(self.standings.ranking.ranks == 1)])
