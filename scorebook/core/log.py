"""Gathers one workbook's problems, each at the address of its cell.

The log is output. A step that finds something unusable says so in what it returns.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from scorebook.core.addresses import NOWHERE, address, cell_name, column_letters, column_of, row_of, sheet_of
from scorebook.core.arrays import Bools, Ints, Objects, map_rows, objects
from scorebook.core.problems import CODES, SEVERITIES, Problem, Severity
from scorebook.core.wording import Template, say


class LoggedProblem(NamedTuple):
    problem: Problem
    at: int
    affects_standings: bool
    """Whether the standings are provisional because of it."""


@dataclass
class Log:
    sheets: list[str] = field(default_factory=lambda: [""])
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
            name = sheets[index] if sheets[index] == file else f"[{file}]{sheets[index]}"
            shifts[index] = address(self.register(name) - index, 0, 0)
        return np.asarray(at + shifts[sheet_of(at)])

    def add(
        self,
        code: str,
        template: Template,
        at: int = NOWHERE,
        /,
        *,
        severity: Severity | None = None,
        harmless: bool = False,
        is_failed_check: bool = False,
        **values: object,
    ) -> None:
        """Logs a problem at an address.

        `values` fill the template, as in `say`. A `harmless` error leaves the standings final, and the
        warning of a failed check does not.
        """
        at, message = int(at), say(template, **values)
        problem = Problem(severity or CODES[code][0], code, self.sheets[sheet_of(at)], cell_name(at), message)
        affects_standings = is_failed_check or (problem.severity == "error" and not harmless)
        self.entries.append(LoggedProblem(problem, at, affects_standings))

    def add_each(self, rows: Bools, code: str, template: Template, at: Ints, /, **values: Any) -> None:
        """A problem for each row of the mask. A value may be an array, or a function of the row."""
        for row in np.flatnonzero(rows).tolist():
            self.add(code, template, at[row], **{name: _of_row(value, row) for name, value in values.items()})

    def take_in(self, other: "Log") -> None:
        """Adds what another log has about the same sheets."""
        self.entries += other.entries
        for reading, cells in other.readings.items():
            self.readings.setdefault(reading, []).extend(cells)

    def understood(self, subject: str, reading: str, at: int = NOWHERE) -> None:
        self.readings.setdefault((subject, reading), []).append(at)

    def cell_reference(self, at: int) -> str:
        return "!".join(filter(None, (self.sheets[sheet_of(int(at))], cell_name(int(at)))))

    def cell_references(self, at: Ints) -> Objects:
        def prefix(sheet: int, column: int) -> str:
            return f"{self.sheets[sheet]}!{column_letters(column)}"

        references: Objects = map_rows(prefix, sheet_of(at), column_of(at)) + objects(
            map(str, row_of(at).tolist())
        )
        return references

    @property
    def in_order(self) -> list[LoggedProblem]:
        """Errors first, each kind in the order of the sheets and cells, and nothing twice."""
        return sorted(dict.fromkeys(self.entries), key=lambda e: (SEVERITIES.index(e.problem.severity), e.at))

    @property
    def problems(self) -> list[Problem]:
        return [entry.problem for entry in self.in_order]

    @property
    def affects_standings(self) -> bool:
        return any(entry.affects_standings for entry in self.entries)


def _of_row(value: Any, row: int) -> Any:
    if isinstance(value, np.ndarray):
        return value[row]
    return value(row) if callable(value) else value
