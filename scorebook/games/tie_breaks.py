"""Tie-breaks that any game can use, and a way to make one from a game's own facts."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from scorebook.core.phrases import ordinal
from scorebook.model.traits import Criterion, TieBreak


def summed(name: str, fact: str) -> TieBreak:
    """A fact added up over a player's games. A share of a game has that share of it."""

    def criteria(games: pd.DataFrame) -> Iterator[Criterion]:
        yield Criterion(name, (games[fact] * games["share"]).groupby(games["player"]).sum(skipna=False))

    return TieBreak(name, criteria, fact)


def _best_games(games: pd.DataFrame) -> Iterator[Criterion]:
    """The best game, then the second best, and so on. Any game beats none."""
    places = games.groupby("player")["score"].rank(method="first", ascending=False).to_numpy()
    for place, (_, scores) in enumerate(games.set_index("player")["score"].groupby(places), 1):
        yield Criterion(f"{ordinal(place)} best game" if place > 1 else "best game", scores, -np.inf)


def _games_played(games: pd.DataFrame) -> Iterator[Criterion]:
    yield Criterion("games", games.groupby("player")["score"].count().astype(float))


BEST_GAME = TieBreak("best game", _best_games)
GAMES_PLAYED = TieBreak("games", _games_played)
