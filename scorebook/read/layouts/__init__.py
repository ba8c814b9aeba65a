"""The layouts. Each is a function from a stack to a `Table`, or to None if the stack isn't laid out so.

It logs what is wrong with the table. That is passed on only if the table counts.
"""

from scorebook.core.log import Log
from scorebook.read.blocks import Stack
from scorebook.read.layouts import across, by_board, by_player, pairs, players_across, players_down, score_pad
from scorebook.read.layouts.table import FoundTable

_WITH_POWERS = (by_player.read, across.read, by_board.read)
_WITHOUT = (pairs.read, by_player.read, players_down.read, score_pad.read, players_across.read)


def read_stack(stack: Stack, log: Log) -> FoundTable | None:
    """The stack in the first layout that fits it. None if none does, or if that one can't read it."""
    for read in _WITH_POWERS if stack.sheet.on else _WITHOUT:
        if (table := read(stack, log)) or log.affects_standings:
            return table
    return None
