"""The rows of a Progress event, with what each of the three parts needs to know about them."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from scorebook.arrays import TOLERANCE, Bools, Floats, Ints, Objects
from scorebook.log import Log
from scorebook.parts import Part, total
from scorebook.phrases import number
from scorebook.seats.games import Games
from scorebook.sheets.cells import Numbers, Parser, parse_numbers
from scorebook.sheets.numbers import decimal_number
from scorebook.sheets.rows import Rows


@dataclass
class Sitting:
    rows: Rows
    games: Games
    players: Objects
    playing: Bools
    """Rows of games that are finished, and whose players are in no doubt."""
    log: Log
    read_values: dict[str, Floats] = field(default_factory=dict)
    illustrative: list[str] = field(default_factory=list)
    """The made-up tables that were used unchanged."""

    def subject(self, row: int) -> str:
        return f"{self.players[row] or 'A player'} in {self.games.title(row)}"

    def read(self, name: str, parser: Parser[float]) -> Numbers:
        numbers = parse_numbers(self.rows[name], parser, self.log, name, self.subject)
        self.read_values[name] = numbers.values
        return numbers

    def read_total(self, name: str) -> Numbers:
        return self.read(name, decimal_number(self.rows[name].values))

    def report(self, mask: Bools, code: str, at: str | Ints, message: Callable[[int], str]) -> None:
        addresses = self.rows.at(at) if isinstance(at, str) else at
        self.log.add_each(mask & self.playing, code, addresses, message)

    def left_out(self, part: str, remedy: str) -> list[Part]:
        if self.playing.any():
            self.log.add(
                "part-left-out",
                f"There is no input for {part}, so the scores are without that part. {remedy}",
            )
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
