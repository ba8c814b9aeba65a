"""Reports faults on boards, and remembers which boards can't be scored."""

from collections.abc import Callable

import numpy as np

from scorebook.arrays import Array, Bools, Floats, Ints, group_sum
from scorebook.diplomacy.powers import POWERS, parse_power
from scorebook.log import Log
from scorebook.seats.games import Games
from scorebook.sheets.cells import Numbers, Parser, parse_numbers
from scorebook.sheets.rows import Rows


class Judge:
    """Every array here has a value for each row."""

    def __init__(self, rows: Rows, games: Games, log: Log) -> None:
        self.rows, self.games, self.log = rows, games, log
        self.faulty = games.bad.copy()
        self.power = self.read("Power", parse_power, games.title)

    def subject(self, row: int) -> str:
        """ "Italy in Round 2 Board 1"."""
        power = self.power.values[row]
        return f"{'A row' if np.isnan(power) else POWERS[int(power)]} in {self.games.title(row)}"

    def read(self, name: str, parser: Parser[float], subject: Callable[[int], str] | None = None) -> Numbers:
        if name not in self.rows.fields:
            return Numbers(np.full(len(self.rows), np.nan), np.zeros(len(self.rows), dtype=bool))
        numbers = parse_numbers(self.rows[name], parser, self.log, name, subject or self.subject)
        self.faulty |= numbers.bad
        return numbers

    def fault(self, mask: Bools, code: str, at: str | Ints, message: Callable[[int], str]) -> None:
        """An error at each row of the mask, in the named field or at the given addresses."""
        self.report(mask, code, at, message)
        self.faulty |= mask

    def report(self, mask: Bools, code: str, at: str | Ints, message: Callable[[int], str]) -> None:
        if mask.any():
            addresses = self.rows.at(at) if isinstance(at, str) else at
            self.log.add_each(mask & ~self.games.unclear, code, addresses, message)

    @property
    def sound(self) -> Bools:
        """Rows of boards with no fault so far."""
        return ~self.games.anywhere(self.faulty)

    def board_sum(self, values: Array) -> Floats:
        return group_sum(self.games.ids, values)[self.games.ids]

    def board_max(self, values: Floats) -> Floats:
        """The highest value on each row's board, ignoring NaN."""
        highest = np.full(len(values), np.nan)
        known = ~np.isnan(values)
        np.fmax.at(highest, self.games.ids[known], values[known])
        return highest[self.games.ids]
