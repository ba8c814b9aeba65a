"""The checker for Diplomacy's rows, where any error costs its whole board."""

from functools import cached_property

import numpy as np

from scorebook.cells.parsing import Numbers, Parser, Subject
from scorebook.core.arrays import Array, Bools, Floats, Ints, group_sum
from scorebook.games.checker import Checker
from scorebook.sheets.powers import powers_of


class BoardChecker(Checker):
    @cached_property
    def power(self) -> Numbers:
        """Each row's power, as its position on the map."""
        return self.read("Power", powers_of(self.settings.map).parse, self.games.title)

    def subject(self, row: int) -> str:
        """ "Italy in Round 2 Board 1"."""
        power = self.power.values[row]
        return (
            f"{'A row' if np.isnan(power) else self.settings.map.powers[int(power)]} in "
            f"{self.games.title(row)}"
        )

    def position(self, row: int) -> str:
        return self.subject(row)

    def read(self, name: str, parser: Parser[float], subject: Subject | None = None) -> Numbers:
        numbers = super().read(name, parser, subject)
        self.has_error |= numbers.bad
        return numbers

    def report_error(self, mask: Bools, code: str, at: str | Ints, message: Subject) -> None:
        """Reports an error, which leaves the board unscored."""
        self.report(mask, code, at, message)
        self.has_error |= mask

    def board_sum(self, values: Array) -> Floats:
        return group_sum(self.games.ids, values)[self.games.ids]

    def board_max(self, values: Floats) -> Floats:
        """The highest value on each row's board, ignoring NaN."""
        highest = np.full(len(values), np.nan)
        known = ~np.isnan(values)
        np.fmax.at(highest, self.games.ids[known], values[known])
        return highest[self.games.ids]

    def wins_by_count(self, centres: Floats) -> Bools:
        """On some maps two powers can reach the number to win, so it also takes a sole lead."""
        on = self.settings.map
        has_enough = centres >= on.to_win
        if 2 * on.to_win > on.centres:
            return has_enough
        is_top = centres == self.board_max(centres)
        return np.asarray(has_enough & is_top & (self.board_sum(is_top) == 1))
