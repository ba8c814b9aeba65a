"""What the rules ask of a block that has a whole game on one line, or of a score pad.

Any table of numbers under a line of words has that shape, so its names and its numbers must bear it out.
"""

import re
from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from scorebook.model.rows import GAME_AT
from scorebook.sheets.tables.captions import Wide
from scorebook.sheets.what_counts.tables import TableBlock, is_numbered


def has_few_numbers(block: TableBlock) -> bool:
    """Whether most lines repeat a number or two, as with fees, attendance or each player's table."""
    if block.wide is not Wide.PLAYERS_ACROSS:
        return False
    games = block.source.table.rows[GAME_AT].values[block.rows]
    by_game = _scores(block).groupby(games)
    return bool((2 * by_game.nunique() <= by_game.size()).mean() > 0.5)


def has_like_scores(block: TableBlock, main: TableBlock) -> bool:
    return bool(_scores(main).min() <= _scores(block).median() <= _scores(main).max())


def _scores(block: TableBlock) -> "pd.Series[float]":
    position = block.source.keys.index("typed_score")
    return pd.Series([line.values[position] for line in block.lines])


def is_surely_of_games(block: TableBlock) -> bool:
    """Whether its headers alone show it: Player 1 and Score 1, or a pad under Game 3."""
    is_captioned = block.wide is Wide.SCORE_PAD and is_numbered(block.lines[0][:2])
    return is_captioned or block.wide is Wide.PAIRS


def yields_to_others(blocks: Sequence[TableBlock]) -> Callable[[TableBlock], tuple[bool, bool, float]]:
    """A sort key, that puts a wide block after any table that is likelier to be the main one."""
    by_player = [block for block in blocks if not block.wide]
    has_games = any(block.is_labelled for block in by_player)
    named = {name for block in by_player for name in block.players} if len(by_player) < len(blocks) else set()

    def key(block: TableBlock) -> tuple[bool, bool, float]:
        if not block.wide:
            return False, False, 0
        if is_surely_of_games(block):
            return has_games, False, -np.inf
        is_a_plan = has_few_numbers(block) or all(
            re.fullmatch(r"(?:player|joueur|spieler) ?\d+", name) for name in block.players
        )
        return (
            has_games or is_a_plan or bool(named and named.isdisjoint(block.players)),
            is_a_plan,
            -len(block.rows),
        )

    return key
