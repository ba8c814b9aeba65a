"""The interface that every game has: recognise, read, check, score."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import ClassVar

import numpy as np
import pandas as pd

from scorebook.cells.headers import Vocabulary
from scorebook.core.arrays import Array, Bools, Floats
from scorebook.core.log import Log
from scorebook.core.problems import UNKNOWN
from scorebook.core.spelling import fold
from scorebook.files.book import Book
from scorebook.files.grid import Grid
from scorebook.games.checker import Checker, Official
from scorebook.games.recorded import TypedColumn
from scorebook.model.rows import Column, Rows
from scorebook.model.scored import SystemScores
from scorebook.model.settings import RECORDED, Settings, TypedText
from scorebook.model.traits import Traits
from scorebook.sheets.tables.captions import FoundTable
from scorebook.sheets.tables.joining import BOTH_HEADER, split_round_and_board
from scorebook.sheets.tables.survey import Survey
from scorebook.sheets.what_counts.accounting import SheetReading, UnusedCells
from scorebook.sheets.what_counts.side_notes import Topic, shared_topics, warn_of_side_notes


class Evidence(IntEnum):
    """How sure it is that a sheet holds a game's results."""

    NONE, HINT, HEADERS, CERTAIN = range(4)


class UnknownSystem(ValueError):
    pass


@dataclass(frozen=True)
class Details:
    """What a game says of its rows besides their scores. `ScoredGames` describes these."""

    seats: Mapping[str, Array]
    """The optional columns of `Seats` that it has."""
    games: pd.DataFrame
    facts: pd.DataFrame
    understood: Mapping[str, Column]
    summary: pd.DataFrame
    notices: tuple[str, ...] = ()
    powers: tuple[str, ...] = ()
    to_fill_in: tuple[str, ...] = ("Score",)


class CheckedGames(ABC):
    """Rows whose faults have been reported, ready to be scored under any of the game's systems."""

    checker: Checker

    @abstractmethod
    def score(self, names: Sequence[str] | None = None) -> list[SystemScores]:
        """By default, the official and the compared systems, with any blanks explained in the log."""

    @abstractmethod
    def describe(self, score: Floats, optional: Mapping[str, Column]) -> Details:
        """`score` is each row's official score. `optional` has the shared columns, such as Adjustment."""

    def audited(self, typed: TypedColumn, systems: list[SystemScores]) -> list[tuple[SystemScores, Bools]]:
        """The systems that typed scores are checked against, each with its rows."""
        return [(system, self.checker.official == system.name) for system in systems]


class Game(ABC):
    """One game, set up with an event's settings and with its own sheets, such as Cards."""

    traits: ClassVar[Traits]
    headers: ClassVar[Mapping[str, str]]
    """Each field of its results, with its synonyms."""
    own_sheets: ClassVar[tuple[str, ...]] = ()
    default_systems: ClassVar[tuple[str, ...]] = ()
    pays_by_place: ClassVar[bool] = False
    """Whether a Place points sheet applies to its own scores, as it does to any game's typed ones."""
    needed_headers: ClassVar[str]
    """What a table of results must have, in words."""

    def __init__(self, settings: Settings, sheets: Book, folder: Book, log: Log) -> None:
        self.settings, self.log = settings, log
        self.vocabulary = Vocabulary(self.headers)

    @classmethod
    @abstractmethod
    def recognise(cls, grid: Grid, sheets: Book, settings: Settings) -> Evidence:
        """`sheets` are those of the workbook that hold settings or point tables."""

    @classmethod
    def holds_results(cls, grid: Grid) -> bool:
        """Whether a sheet with a name such as Rounds or Players holds results all the same."""
        return False

    @abstractmethod
    def read(self, survey: Survey) -> list[FoundTable]:
        """The tables of results on a sheet."""

    def interpret(self, rows: Rows) -> None:
        """Fills in the fields that a table gives in some other form, such as a player in brackets."""
        split_round_and_board(rows, self.traits.word)

    def may_interpret(self, header: str) -> bool:
        """Whether a column of the user's own may turn out to give a field."""
        return bool(BOTH_HEADER.fullmatch(fold(header)))

    def result_signs(self, unused: UnusedCells) -> Bools:
        """The unused cells that look like one of its results, beyond having the shape of one."""
        return np.zeros_like(unused.cells)

    def warn_of_uncounted(self, sheet: SheetReading) -> None:
        """Of what is no result, but seems to bear on one."""
        warn_of_side_notes(sheet, self.topics())

    def topics(self) -> list[Topic]:
        """What an unused column or sheet may be about, that would matter."""
        return shared_topics(self.settings)

    def has_input(self, fields: Collection[str]) -> bool:
        """Whether a frame with these fields can be scored."""
        return "Score" in fields

    def system_named(self, named: TypedText) -> str | None:
        """The proper name of an official system. None if it is meant for another game's files."""
        return None

    def best_score(self, name: str) -> float:
        """The most that one game can score under a system."""
        return np.inf

    def rule_of(self, name: str) -> str:
        """The system's wording, where two systems may have the same name."""
        return ""

    @abstractmethod
    def check(self, rows: Rows) -> CheckedGames: ...

    @cached_property
    def official(self) -> Official:
        def name_of(named: TypedText | None) -> str | None:
            return named and (RECORDED if named.is_recorded else self.system_named(named))

        usual = UNKNOWN if "Official system" in self.settings.broken else name_of(self.settings.official)
        rounds = {key: name for key, entry in self.settings.rounds.items() if (name := name_of(entry.system))}
        return Official(usual or self.traits.default_system, rounds, is_named=bool(usual or rounds))
