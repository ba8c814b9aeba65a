"""Reads the user's own columns that formulas name in [brackets]."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scorebook.core.phrases import quoted
from scorebook.core.spelling import fold, suggestion
from scorebook.games.diplomacy.checker import BoardChecker
from scorebook.games.diplomacy.checks import SoundBoards
from scorebook.games.diplomacy.systems.system import System
from scorebook.reading.cells.numbers import decimal_number
from scorebook.reading.cells.parsing import parse_numbers


def with_own_columns(sound: SoundBoards, systems: Sequence[System], checker: BoardChecker) -> SoundBoards:
    """A blank cell is 0, as in a spreadsheet. One that can't be read is an error, and NaN."""
    own, headers = dict(sound.boards.own), {fold(header): header for header in checker.rows.own}
    wanted = {header: at for system in systems for header, at in system.columns.items()}
    official = set(checker.official) if wanted else set()
    needed = {fold(header) for system in systems if system.name in official for header in system.columns}
    for header, at in wanted.items():
        if (key := fold(header)) in own or not len(sound.boards):
            continue
        values = np.full(sound.boards.centres.size + 1, np.nan)
        if key in headers:
            column = checker.rows.own[headers[key]]
            read = parse_numbers(
                column, decimal_number(column.coded.found), checker.log, header, checker.subject
            )
            values[sound.slots] = np.where(read.bad, np.nan, read.or_else(0))
        else:
            message = f"Neither an earlier part nor a column of your own is called {quoted(header)}."
            advice = suggestion(
                header, checker.rows.own, "Add the column to the results, or correct the name."
            )
            checker.log.add("formula-wrong", f"{message} {advice}", at, harmless=key not in needed)
        own[key] = values[:-1].reshape(sound.boards.centres.shape)
    return (
        sound if len(own) == len(sound.boards.own) else replace(sound, boards=replace(sound.boards, own=own))
    )
