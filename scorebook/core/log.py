"""Gathers one workbook's problems, each at the address of its cell.

The log is output. A step that finds something unusable says so in what it returns.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from scorebook.core.addresses import (
    NOWHERE,
    address,
    cell_name,
    column_letters,
    column_of,
    is_json,
    row_of,
    sheet_of,
)
from scorebook.core.answers import CONFIRM, IF_OWN, IF_RIGHT, IGNORE, NO_ANSWERS, Answers, Way
from scorebook.core.arrays import Bools, Ints, Objects, map_rows, objects
from scorebook.core.problems import CODES, SEVERITIES, Level, Problem, problem_at
from scorebook.core.wording import Template, say


class LoggedProblem(NamedTuple):
    problem: Problem
    at: int
    affects_standings: bool
    """Whether the standings are provisional because of it."""


@dataclass
class Log:
    sheets: list[str] = field(default_factory=lambda: [""])
    answers: Answers = NO_ANSWERS
    entries: list[LoggedProblem] = field(default_factory=list)
    readings: dict[tuple[str, str], list[int]] = field(default_factory=dict)
    """How the input was understood, as (subject, reading), for About. Each has the cells that it is about."""

    def register(self, sheet: str) -> int:
        """A number for the sheet, to make its cells' addresses with."""
        self.sheets.append(sheet)
        return len(self.sheets) - 1

    def adopted(self, file: str, sheets: Sequence[str], at: Ints) -> Ints:
        """Addresses in another file's sheets, made this log's."""
        shifts = np.zeros(len(sheets), dtype=np.int64)
        for index in np.unique(sheet_of(at)).tolist():
            has_file = sheets[index] == file or sheets[index].startswith("[")
            name = sheets[index] if has_file else f"[{file}]{sheets[index]}"
            shifts[index] = address(self.register(name) - index, 0, 0)
        return np.asarray(at + shifts[sheet_of(at)])

    def add(
        self,
        code: str,
        template: Template,
        at: int = NOWHERE,
        /,
        *,
        severity: Level | None = None,
        harmless: bool = False,
        about: str = "",
        if_own: str = "",
        ways: Sequence[Way] = (),
        **values: object,
    ) -> None:
        """Logs a problem at an address, unless it is a question that has been answered.

        `values` fill the template, as in `say`. A `harmless` error leaves the standings final. A question
        ends with its `ways`, the line that ignores what `if_own` names, and the line that confirms what it is
        `about`.
        """
        usual = Way(IF_OWN, IGNORE, if_own), Way(IF_RIGHT, CONFIRM, about)
        ways = list(filter(self.answers.can_answer, [*ways, *(way for way in usual if way.entry)]))
        at, message = int(at), " ".join([say(template, **values), *self.answers.in_words(ways)])
        place, lines = self._place(at), (way.line for way in ways)
        found = problem_at(severity or CODES[code][0], code, *place, message, *lines)
        if not self._is_answered(found):
            is_grave = found.severity == "error" and not harmless
            self.entries.append(LoggedProblem(found, at, found.question or is_grave))

    def heed(self, answers: Answers) -> None:
        """Takes the director's answers, also for what was asked before they were read."""
        self.answers = answers
        self.entries = [entry for entry in self.entries if not self._is_answered(entry.problem)]

    def _is_answered(self, found: Problem) -> bool:
        """No answer outranks an error: that goes only with its cause."""
        return found.severity == "warning" and self.answers.settle(found.lines)

    def add_each(self, rows: Bools, code: str, template: Template, at: Ints, /, **values: Any) -> None:
        """A problem for each row of the mask. Its values are as in `values_of_row`."""
        for row in np.flatnonzero(rows).tolist():
            self.add(code, template, at[row], **values_of_row(values, row))

    def take_in(self, other: "Log") -> None:
        """Adds what another log has about the same sheets."""
        self.entries += other.entries
        for reading, cells in other.readings.items():
            self.readings.setdefault(reading, []).extend(cells)

    def understood(self, subject: str, reading: str, at: int = NOWHERE) -> None:
        self.readings.setdefault((subject, reading), []).append(at)

    def cell_reference(self, at: int) -> str:
        return "!".join(filter(None, self._place(int(at))))

    def _place(self, at: int) -> tuple[str, str]:
        sheet = self.sheets[sheet_of(at)]
        return str(sheet), "" if is_json(sheet) else cell_name(at)

    def cell_references(self, at: Ints) -> Objects:
        def prefix(sheet: int, column: int) -> str:
            return f"{self.sheets[sheet]}!{column_letters(column)}"

        references: Objects = map_rows(prefix, sheet_of(at), column_of(at)) + objects(
            map(str, row_of(at).tolist())
        )
        for sheet in (n for n, name in enumerate(self.sheets) if is_json(name)):
            references[sheet_of(at) == sheet] = self.sheets[sheet]
        return references

    @property
    def in_order(self) -> list[LoggedProblem]:
        """Questions first and then errors, each kind in the order of the cells, and nothing twice."""

        def order(entry: LoggedProblem) -> tuple[bool, int, int]:
            return not entry.problem.question, SEVERITIES.index(entry.problem.severity), entry.at

        return sorted(dict.fromkeys(self.entries), key=order)

    @property
    def problems(self) -> list[Problem]:
        return [entry.problem for entry in self.in_order]

    @property
    def affects_standings(self) -> bool:
        return any(entry.affects_standings for entry in self.entries)


def values_of_row(values: Mapping[str, Any], row: int) -> dict[str, Any]:
    """Each value for one row. A value may be an array, a function of the row, or the same for all."""

    def of_row(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            return value[row]
        return value(row) if callable(value) else value

    return {name: of_row(value) for name, value in values.items()}
