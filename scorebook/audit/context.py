"""What each check of the audit is given."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from scorebook.core.addresses import address, sheet_of
from scorebook.core.answers import IF_OWN, IGNORE, READ_AS, Way
from scorebook.core.arrays import Bools, Ints
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.own_columns import OwnColumn, own_key
from scorebook.core.wording import AS_GIVEN, Template, say
from scorebook.model.rows import Column
from scorebook.model.seats import Seats
from scorebook.model.setting import RECORDED
from scorebook.model.settings import Settings


@dataclass(eq=False, repr=False)
class Audit:
    """One file's scored seats. Every mask here has a value for each of them."""

    seats: Seats
    settings: Settings
    log: Log
    is_open: Bools
    """The seats of the finished, sound games that no check has asked about: one cause gets one question."""
    was_open: Bools
    """The same, before the first check."""

    def ask(
        self, rows: Bools, code: str, fact: Template, at: str | Ints = "player", /, **details: Any
    ) -> None:
        """Asks about the open games among those of the rows, as `Seats.ask` does."""
        rows = rows & self.is_open
        self.seats.ask(self.log, rows, code, fact, at, **details)
        self.is_open = self.is_open & ~self.seats.anywhere(rows)

    @cached_property
    def tables_matter(self) -> bool:
        """Whether a total or a rank depends on who shared a table, in a game with no powers."""
        is_as_typed = (self.seats["system"] == RECORDED).all()
        return not self.seats.spec.has_powers and (not is_as_typed or "wins" in self.settings.tie_breaks)

    @cached_property
    def places_matter(self) -> bool:
        is_paid = not np.array_equal(self.seats["score"], self.seats["table_score"], equal_nan=True)
        return self.tables_matter and (is_paid or "wins" in self.settings.tie_breaks)

    @cached_property
    def reported(self) -> list[int]:
        """The cells that had an error before the audit."""
        return [entry.at for entry in self.log.entries if entry.at and entry.problem.severity == "error"]

    @cached_property
    def own(self) -> dict[OwnColumn, Column]:
        """The user's own columns that hold anything, and that no formula or problem has taken."""
        return {
            key: column
            for key, column in self.seats.own.items()
            if not (key.is_ignored or own_key(key.name) in self.seats)
            and column.filled.any()
            and not np.isin(column.at, self.reported).any()
        }

    def header_at(self, key: OwnColumn) -> int:
        """The address of a column's header or, failing that, of the cell over its first value."""
        column = self.seats.own[key]
        first = int(column.at[column.at > 0][0])
        found = (
            text.at
            for text in self.seats.texts
            if text.text == key.header and sheet_of(text.at) == sheet_of(first)
        )
        return next(found, first - address(0, 1, 0))

    def ask_about_column(self, key: OwnColumn, code: str, text: str, *meanings: str) -> None:
        """Asks about one of the user's own columns. `meanings` are the entries under Read as that would have
        it count."""
        if key.letters:
            sheet = self.seats.sheets[sheet_of(self.header_at(key))]
            ways = [Way(IF_OWN, IGNORE, self.log.answers.here(f"{sheet}!{key.letters}:{key.letters}"))]
            text += " " + say("If it should count, type its header here.")
        else:
            ways = [Way(Phrase("If it should count"), READ_AS, " | ".join(meanings))] if meanings else []
            ways.append(Way(IF_OWN, IGNORE, key.header))
        self.log.add(code, AS_GIVEN, self.header_at(key), severity="question", text=text, ways=ways)
        del self.own[key]
