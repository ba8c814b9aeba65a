"""The top of the standings as plain text. It needs no pandas, so a window can show it at once."""

from collections.abc import Sequence
from typing import NamedTuple


class Leader(NamedTuple):
    rank: str
    player: str
    total: str
    tie_break: str


def leaders_as_lines(leaders: Sequence[Leader]) -> list[str]:
    width = max((len(leader.player) for leader in leaders), default=0)
    return [
        f"  {rank:>3}  {player:<{width}}  {total:>10}  {reason}".rstrip()
        for rank, player, total, reason in leaders
    ]
