"""What a game is: a spec, a check and a score."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

import numpy as np

from scorebook.core.arrays import Array, Bools
from scorebook.core.language import Phrase
from scorebook.core.log import Log, LoggedProblem
from scorebook.core.problems import UNKNOWN
from scorebook.core.spelling import fold
from scorebook.model.scored import SystemScores
from scorebook.model.seats import Seats
from scorebook.model.settings import RECORDED, WORKBOOK, Given, Settings
from scorebook.model.spec import GameSpec

if TYPE_CHECKING:
    from scorebook.core.live.expression import Expression
    from scorebook.games.live import GamesSheet

Sound = TypeVar("Sound")


class UnknownSystem(ValueError):
    pass


@dataclass(frozen=True)
class Checked(Generic[Sound]):
    seats: Seats
    """With the columns that `Checker.finish` adds."""
    boards: Sound
    """The sound games, in whatever form the game's `score` takes."""
    problems: list[LoggedProblem]
    to_fill_in: tuple[str, ...]
    """The keys of the fields that a slip leaves blank."""
    describe: Callable[[], dict[str, Array]] = dict
    """Further columns of `ScoredSeats`, the spec's facts, and for each seat its game's columns of `Games`."""
    also_shown: tuple[str, ...] = ()
    """Keys that Scores has this time even if they are empty."""
    notices: tuple[str, ...] = ()


class Official(NamedTuple):
    """The names of the official systems. RECORDED and UNKNOWN may be among them."""

    usual: str
    by_round: dict[str, str]
    is_named: bool
    """False if the default is in force."""


class Rulebook:
    """The systems that one event can use. A game that has a choice of them brings a subclass."""

    own_columns: Mapping[str, bool] = {}
    """The headers of the user's own columns that its systems read, each with whether one is in use."""

    def __init__(self, spec: GameSpec, settings: Settings, log: Log) -> None:
        self.spec, self.settings, self.log = spec, settings, log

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

    def select(self, names: Sequence[str] | None, checked: Checked[Any]) -> Sequence[Any]:
        """The named systems, as the game's `score` takes them; by default the official and compared ones."""
        return [self.spec.default_system]

    def review(self, checked: Checked[Any], systems: Sequence[Any], scores: Sequence[SystemScores]) -> None:
        """Reports why any scores are blank, and what is odd about the systems."""

    def audited(
        self, checked: Checked[Any], scores: Sequence[SystemScores]
    ) -> list[tuple[SystemScores, Bools]]:
        """The systems that typed scores are checked against, each with its rows."""
        return [(system, checked.seats["system"] == system.name) for system in scores]

    def best_score(self, name: str) -> float:
        """The most that one game can score under a system."""
        return np.inf

    def wording(self, name: str) -> str:
        """What tells apart two systems of one name. It is never shown, and is the same in every language."""
        return ""


@dataclass(frozen=True)
class Game(Generic[Sound]):
    spec: GameSpec
    check: Callable[[Seats, Settings], Checked[Sound]]
    """The seats also have `system` and `is_recorded`, by their round."""
    score: Callable[[Sound, Sequence[Any]], list[SystemScores]]
    """Takes several systems at once, so that they can share their work."""
    rulebook: type[Rulebook] = Rulebook
    live: "Callable[[GamesSheet, Any, Checked[Sound], list[str]], dict[str, Expression]]" = lambda *_: {}
    """For the calculator: adds the game's inputs, and gives the score under each of the named systems."""
