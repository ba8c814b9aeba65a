"""The top of the standings as plain text. It needs no pandas, so a window can show it at once."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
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


def side_by_side(lines: Sequence[str], official: str, others: Mapping[str, Sequence[Leader]]) -> list[str]:
    """The official leaders' lines, with those under other systems beside them and a heading over each."""
    if not others:
        return list(lines)
    columns = [[f"  {'':>3}  {official}", *lines]]
    columns += (
        [f"{'':>2} {name}", *(f"{one.rank:>2} {one.player}" for one in own)] for name, own in others.items()
    )
    widths = [max(map(len, column)) for column in columns]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in zip_longest(*columns, fillvalue="")]
