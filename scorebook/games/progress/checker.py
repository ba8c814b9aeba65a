"""What the three parts of a Progress score have in common."""

import numpy as np

from scorebook.core.arrays import TOLERANCE, Bools
from scorebook.core.language import Phrase
from scorebook.core.parts import Part, total
from scorebook.core.wording import Template
from scorebook.games.checker import Checker
from scorebook.model.seats import Seats
from scorebook.model.settings import Settings
from scorebook.model.spec import Field

_NAMES = {"board_points": Phrase("board points"), "card_points": Phrase("card points")}


class ProgressChecker(Checker):
    """A check of Progress in progress.

    Only games that have begun, and whose players are in no doubt, are `reportable`.
    """

    def __init__(self, seats: Seats, settings: Settings) -> None:
        super().__init__(seats, settings)
        self.levels_used: list[str] = []
        self.illustrative: list[Phrase] = []
        """The made-up tables that were used unchanged."""

    def left_out(self, message: Template, header: str) -> list[Part]:
        if self.reportable.any():
            self.log.add("part-left-out", message, about=header)
        return []

    def details_or_total(self, field: Field, details: list[Part], given: Bools) -> list[Part]:
        """The details where they are given and the typed total elsewhere. If both are, they must agree."""
        totals = self.seats[field.key]
        worked = np.broadcast_to(total(details), given.shape) if details else np.full(len(given), np.nan)
        differ = given & (np.abs(worked - totals) > TOLERANCE)
        message = Phrase(
            "{seat} has {total} for {header}, but the details add up to {worked}. Correct the details, or "
            "clear the total."
        )
        self.report(
            differ, "total-disagrees", message, field.key, total=totals, header=field.header, worked=worked
        )
        as_typed = Part(
            _NAMES[field.key], np.where(differ, np.nan, totals), Phrase("{points} {name} as typed")
        )
        is_typed = ~given | differ | self.seats.unreadable(field.key)
        return [*(part.only(given) for part in details), as_typed.only(is_typed)]
