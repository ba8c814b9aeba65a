"""Gathers one workbook's problems, each at the address of its cell."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from scorebook.core.addresses import NOWHERE, cell_name, column_letters, column_of, row_of, sheet_of
from scorebook.core.arrays import Bools, Ints, Objects, map_rows, objects
from scorebook.core.problems import CODES, SEVERITIES, Problem, Severity


@dataclass(frozen=True)
class LoggedProblem:
    problem: Problem
    at: int
    affects_standings: bool
    """Whether the standings are provisional because of it."""


@dataclass
class Log:
    sheets: list[str] = field(default_factory=lambda: [""])
    entries: list[LoggedProblem] = field(default_factory=list)
    readings: dict[tuple[str, str], None] = field(default_factory=dict)
    """How the input was understood, as (subject, reading), for the About sheet."""

    def register(self, sheet: str) -> int:
        """A number for the sheet, to make its cells' addresses with."""
        self.sheets.append(sheet)
        return len(self.sheets) - 1

    def add(
        self,
        code: str,
        message: str,
        at: int = NOWHERE,
        *,
        severity: Severity | None = None,
        harmless: bool = False,
    ) -> None:
        """`harmless` marks an error that can't touch the standings."""
        at = int(at)
        problem = Problem(severity or CODES[code][0], code, self.sheets[sheet_of(at)], cell_name(at), message)
        self.entries.append(LoggedProblem(problem, at, problem.severity == "error" and not harmless))

    def add_each(self, rows: Bools, code: str, at: Ints, message: Callable[[int], str]) -> None:
        """A problem for each row of the mask, at that row's address."""
        for row in np.flatnonzero(rows).tolist():
            self.add(code, message(row), at[row])

    def understood(self, subject: str, reading: str) -> None:
        self.readings[subject, reading] = None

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
