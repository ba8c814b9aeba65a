"""What passes between the steps that build the calculator."""

from dataclasses import dataclass, field

from scorebook.core.arrays import Ints
from scorebook.core.live.expression import Expression, LiveSheet
from scorebook.core.live.names import RuleCells


@dataclass
class LiveGames:
    """The Games sheet: a row for each seat, game by game."""

    sheet: LiveSheet
    rules: RuleCells
    order: Ints
    """The seat that is on each row."""
    columns: dict[str, Expression] = field(default_factory=dict)
    """By the keys of `ScoredSeats`, those that totals and ranks go by."""
