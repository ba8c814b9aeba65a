"""Tie-breaks that any game can use, and a way to make one from a game's own facts."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pandas as pd

from scorebook.core.language import Phrase
from scorebook.core.phrases import ordinal
from scorebook.core.wording import say
from scorebook.model.spec import Criterion, TieBreak


def summed(name: Phrase, fact: str) -> TieBreak:
    """A fact added up over a player's games. A share of a game has that share of it."""

    def criteria(games: pd.DataFrame) -> Iterator[Criterion]:
        sums = (games[fact] * games["share"]).groupby(games["player"]).sum(skipna=False)
        yield Criterion(
            say(name), sums, lower_wins=fact == "table_score" and bool((games["score_sign"] < 0).any())
        )

    return TieBreak(name, criteria, fact)


def _best_games(games: pd.DataFrame) -> Iterator[Criterion]:
    """The best game, then the second best, and so on. Any game beats none."""
    sign = -1 if (games["sign"] < 0).any() else 1
    best_first = (games["score"] * sign).sort_values(ascending=False).groupby(games["player"]).agg(list)
    # Only a place at which two players' games first differ can break a tie.
    records = sorted({(*np.round(scores, 9).tolist(), -np.inf) for scores in best_first})
    deciding = {
        next(place for place, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
        for one, other in pairwise(records)
    }
    for place in sorted({0, *deciding}):
        scores = pd.Series(
            {player: own[place] for player, own in best_first.items() if place < len(own)}, dtype=float
        )
        name = say("{place} best game", place=ordinal(place + 1)) if place else say("best game")
        yield Criterion(name, scores * sign, -np.inf * sign, lower_wins=sign < 0)


def _games_played(games: pd.DataFrame) -> Iterator[Criterion]:
    yield Criterion(say("games"), games.groupby("player")["score"].count().astype(float))


BEST_GAME = TieBreak(Phrase("best game"), _best_games)
GAMES_PLAYED = TieBreak(Phrase("games"), _games_played)
WINS, SCORE = summed(Phrase("wins"), "top"), summed(Phrase("score"), "table_score")
