"""Parses a column of cells, and reports each cell that can't be read."""

from collections.abc import Callable

import numpy as np

from scorebook.core.arrays import Coded, blanks
from scorebook.core.log import Log
from scorebook.core.parsing import Parser, attempt, unreadable
from scorebook.core.wording import AS_GIVEN
from scorebook.model.rows import Column

Subject = Callable[[int], str]
"""Names the owner of a row for a message: "Italy"."""


def parse_column(
    column: Column, parser: Parser[object], log: Log, header: str, subject: Subject, *, harmless: bool = False
) -> Coded:
    """A cell that is blank or unreadable gives None. Each distinct value is parsed once."""
    codes, uniques = column.coded
    parsed, faults = blanks(len(uniques)), {}
    for code, value in enumerate(uniques[1:].tolist(), 1):
        parsed[code], fault = attempt(parser, value)
        if fault:
            faults[code] = fault
    if faults:
        is_stale = np.isin(codes, [code for code, fault in faults.items() if fault.code == "formula-zero"])
        is_repeat = is_stale & (is_stale.cumsum() > 1)  # One save mends them all.
        for row in np.flatnonzero(np.isin(codes, list(faults)) & ~is_repeat).tolist():
            fault = faults[codes[row]]
            message = unreadable(subject(row), uniques[codes[row]], header, fault)
            log.add(fault.code, AS_GIVEN, column.at[row], harmless=harmless, text=message)
    return Coded(codes, parsed)
