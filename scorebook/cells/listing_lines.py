"""Reads the lines of a short list, such as Rounds or Players, cell by cell."""

import re
from typing import Any

from scorebook.cells.parsing import Parser, attempt, plain_text, shown
from scorebook.core.log import Log
from scorebook.core.problems import Severity
from scorebook.model.rows import Rows
from scorebook.model.settings import TypedText


class ListingLine:
    def __init__(self, rows: Rows, row: int, log: Log) -> None:
        self.rows, self.row, self.log = rows, row, log
        self.subject = "This line"
        self.bad: set[str] = set()
        self.severity: Severity | None = None

    def lenient(self) -> "ListingLine":
        """The line, with its faults as warnings: for a column that a user may have had as their own."""
        line = ListingLine(self.rows, self.row, self.log)
        line.subject, line.severity = self.subject, "warning"
        return line

    def at(self, name: str) -> int:
        return int(self.rows[name].at[self.row] if name in self.rows.fields else self.rows.source[self.row])

    def get(self, name: str, parser: Parser[Any], if_bad: object = None) -> Any:
        value = self.rows[name].values[self.row] if name in self.rows.fields else None
        parsed = None if value is None else self.parse(name, value, parser, self.at(name))
        return if_bad if name in self.bad else parsed

    def parse(self, name: str, value: object, parser: Parser[Any], at: int) -> Any:
        parsed, fault = attempt(parser, value)
        if fault:
            self.log.add(
                fault.code,
                f"{self.subject} has {shown(value)} for {name}, which {fault.complaint}",
                at,
                severity=self.severity,
            )
        if parsed is None:
            self.bad.add(name)
        return parsed

    def named(self, name: str, separators: str = "") -> tuple[TypedText, ...] | None:
        text = self.get(name, plain_text)
        pieces = [] if text is None else re.split(f"[{separators}]", text) if separators else [text]
        return tuple(TypedText(piece.strip(), self.at(name)) for piece in pieces if piece.strip()) or None

    def lacks(self, name: str) -> None:
        if name not in self.bad:
            self.log.add(
                "value-missing", f"This line has no {name}. Fill it in, or clear the line.", self.at(name)
            )


def lines_of(rows: Rows | None, log: Log) -> list[ListingLine]:
    return [ListingLine(rows, row, log) for row in range(len(rows))] if rows else []
