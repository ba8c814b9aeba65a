"""The checker for Progress's rows, with what the three parts of a score have in common."""

import numpy as np

from scorebook.cells.numbers import decimal_number
from scorebook.cells.parsing import Numbers
from scorebook.core.arrays import TOLERANCE, Bools, Floats
from scorebook.core.log import Log
from scorebook.core.parts import Part, total
from scorebook.core.phrases import number
from scorebook.games.checker import Checker, Official
from scorebook.games.grouping import Grouping
from scorebook.games.progress.tables import parse_level
from scorebook.model.rows import Rows
from scorebook.model.settings import Settings


class ProgressChecker(Checker):
    playing: Bools
    """Rows of games that have begun, and whose players are in no doubt."""

    def __init__(self, rows: Rows, games: Grouping, official: Official, settings: Settings, log: Log) -> None:
        super().__init__(rows, games, official, settings, log)
        self.players = self.occupants.players.values
        self.levels: dict[str, Floats] = {}
        self.illustrative: list[str] = []
        """The made-up tables that were used unchanged."""

    @property
    def reportable(self) -> Bools:
        return self.playing

    def read_level(self, name: str) -> Numbers:
        levels = self.read(name, parse_level)
        self.levels[name] = levels.values
        return levels

    def read_total(self, name: str) -> Numbers:
        return self.read(name, decimal_number(self.rows[name].values))

    def left_out(self, part: str, remedy: str) -> list[Part]:
        if self.playing.any():
            message = f"There is no input for {part}, so the scores are without that part. {remedy}"
            self.log.add("part-left-out", message)
        return []

    def details_or_typed(self, name: str, details: list[Part], given: Bools, typed: Numbers) -> list[Part]:
        """The details where they are given and the typed total elsewhere. If both are, they must agree."""
        worked = np.broadcast_to(total(details), given.shape) if details else np.full(len(given), np.nan)
        differ = given & (np.abs(worked - typed.values) > TOLERANCE)
        self.report(
            differ,
            "total-disagrees",
            name,
            lambda r: (
                f"{self.subject(r)} has {number(typed.values[r])} for {name}, but the details add up to "
                f"{number(worked[r])}. Correct the details, or clear the total."
            ),
        )
        as_typed = Part(name.lower(), np.where(differ, np.nan, typed.values), "{points} {name} as typed")
        return [*(part.only(given) for part in details), as_typed.only(~given | differ | typed.bad)]
