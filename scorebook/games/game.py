"""What a game is: a spec, a check and a score. Also the tie-breaks that any game's spec can list."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import ClassVar, Generic, NamedTuple

import numpy as np
import pandas as pd

from scorebook.core.arrays import Bools
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.problems import UNKNOWN
from scorebook.core.spelling import fold
from scorebook.core.wording import ordinal, say
from scorebook.model.scored import Checked, Sound, SystemScores
from scorebook.model.seats import Seats
from scorebook.model.setting import RECORDED, WORKBOOK, Given
from scorebook.model.settings import Settings
from scorebook.model.spec import Criterion, GameSpec, TieBreak


class UnknownSystem(ValueError):
    pass


class Official(NamedTuple):
    """The names of the official systems. RECORDED and UNKNOWN may be among them."""

    usual: str
    by_round: dict[str, str]
    is_named: bool
    """False if the default is in force."""


class Game(ABC, Generic[Sound]):
    """A game under one event's settings. `Sound` is the form in which it keeps its scorable games."""

    spec: ClassVar[GameSpec]
    own_columns: Mapping[str, bool] = {}
    """The headers of the user's own columns that its systems read, each with whether one is in use."""

    def __init__(self, settings: Settings, log: Log) -> None:
        self.settings, self.log = settings, log

    @abstractmethod
    def check(self, seats: Seats) -> Checked[Sound]:
        """The seats with their faults found. They come with `system` and `is_recorded`, by their round."""

    @abstractmethod
    def score(self, checked: Checked[Sound], names: Sequence[str] | None = None) -> list[SystemScores]:
        """The scores under the named systems; by default under the official and the compared ones.
        It reports why any are blank."""

    @cached_property
    def official(self) -> Official:
        def name_of(named: Given | None) -> str | None:
            return named and (RECORDED if named.is_recorded else self.name_of(named))

        usual = UNKNOWN if "official" in self.settings.broken else name_of(self.settings.official)
        rounds = {key: name for key, entry in self.settings.rounds.items() if (name := name_of(entry.system))}
        return Official(usual or self.spec.default_system, rounds, is_named=bool(usual or rounds))

    def name_of(self, named: Given) -> str | None:
        """The proper name of an official system. None if it is meant for another game's files."""
        if fold(named.text) == fold(self.spec.default_system):
            return self.spec.default_system
        if named.origin == WORKBOOK:
            message = Phrase(
                "This workbook holds {game}, so its system can't be {name:quoted}. Make it {game} or "
                "Recorded, or clear it."
            )
            self.log.add("system-unknown", message, named.at, game=self.spec.name, name=named.text)
        return None

    def audited(
        self, checked: Checked[Sound], scores: Sequence[SystemScores]
    ) -> list[tuple[SystemScores, Bools]]:
        """The systems that typed scores are checked against, each with its rows."""
        return [(system, checked.seats["system"] == system.name) for system in scores]

    def best_score(self, name: str) -> float:
        """The most that one game can score under a system."""
        return np.inf

    def wording(self, name: str) -> str:
        """What tells apart two systems of one name. It is never shown, and is the same in every language."""
        return ""


def summed(name: Phrase, fact: str) -> TieBreak:
    """A fact added up over a player's games. A share of a game has that share of it."""

    def criteria(games: pd.DataFrame) -> Iterator[Criterion]:
        is_low = (games["score_sign"] < 0) & (fact == "table_score")
        lower_wins = bool(is_low.all())
        # Among other titles, the score of one that the lowest wins counts against its player.
        values = games[fact] if lower_wins else games[fact] * np.where(is_low, -1, 1)
        sums = (values * games["share"]).groupby(games["player"]).sum(skipna=False)
        yield Criterion(say(name), sums, lower_wins=lower_wins)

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
