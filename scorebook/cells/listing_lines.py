"""Reads the lines of a short list, such as Rounds or Players, cell by cell."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from scorebook.cells.headers import Vocabulary
from scorebook.cells.parsing import Parser, attempt, plain_text, unreadable
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.problems import Severity
from scorebook.core.wording import AS_GIVEN
from scorebook.model.rows import Rows
from scorebook.model.settings import Given


@dataclass
class ListingLine:
    rows: Rows
    row: int
    vocabulary: Vocabulary
    log: Log
    subject: str = Phrase("This line")
    bad: set[str] = field(default_factory=set)
    """The keys of the fields that could not be read."""
    severity: Severity | None = None

    def lenient(self) -> "ListingLine":
        """The line, with its faults as warnings: for a column that a user may have had as their own."""
        return replace(self, bad=set(), severity="warning")

    def at(self, key: str) -> int:
        return int(self.rows[key].at[self.row] if key in self.rows.fields else self.rows.source[self.row])

    def get(self, key: str, parser: Parser[Any], if_bad: object = None) -> Any:
        value = self.rows[key].values[self.row] if key in self.rows.fields else None
        parsed = None if value is None else self.parse(key, value, parser, self.at(key))
        return if_bad if key in self.bad else parsed

    def parse(self, key: str, value: object, parser: Parser[Any], at: int) -> Any:
        parsed, fault = attempt(parser, value)
        if fault:
            message = unreadable(self.subject, value, self.vocabulary.header(key), fault)
            self.log.add(fault.code, AS_GIVEN, at, severity=self.severity, text=message)
        if parsed is None:
            self.bad.add(key)
        return parsed

    def named(self, key: str, separators: str = "") -> tuple[Given, ...] | None:
        text = self.get(key, plain_text) or ""
        pieces = re.split(f"[{separators}]", text) if separators else [text]
        return tuple(Given(piece.strip(), self.at(key)) for piece in pieces if piece.strip()) or None

    def lacks(self, key: str) -> None:
        if key not in self.bad:
            message = Phrase("This line has no {header}. Fill it in, or clear the line.")
            self.log.add(
                "value-missing",
                message,
                self.at(key),
                severity=self.severity,
                header=self.vocabulary.header(key),
            )


def lines_of(rows: Rows | None, vocabulary: Vocabulary, log: Log) -> list[ListingLine]:
    return [ListingLine(rows, row, vocabulary, log) for row in range(len(rows))] if rows else []
