"""Reads the user's own columns that formulas name in [brackets]."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from scorebook.cells.numbers import decimal_number
from scorebook.cells.parsing import parse_numbers
from scorebook.core.phrases import listed, quoted
from scorebook.core.spelling import fold_with_signs, suggestion
from scorebook.games.diplomacy.checker import BoardChecker
from scorebook.games.diplomacy.sound_boards import SoundBoards
from scorebook.games.diplomacy.systems.system import System
from scorebook.model.rows import Column


def with_own_columns(sound: SoundBoards, systems: Sequence[System], checker: BoardChecker) -> SoundBoards:
    """A blank cell is 0, as in a spreadsheet. One that can't be read is an error, and NaN."""
    own = dict(sound.boards.own)
    wanted = {header: at for system in systems for header, at in system.columns.items()}
    official = set(checker.official) if wanted else set()
    needed = {
        fold_with_signs(name) for system in systems if system.name in official for name in system.columns
    }
    for header, at in wanted.items():
        if (key := fold_with_signs(header)) in own or not len(sound.boards):
            continue
        values = np.full(sound.boards.centres.size + 1, np.nan)
        if isinstance(column := _column_called(header, checker.rows.own), Column):
            parser = decimal_number(column.coded.found)
            read = parse_numbers(column, parser, checker.log, header, checker.subject)
            values[sound.slots] = np.where(read.bad, np.nan, read.or_else(0))
        else:
            checker.log.add("formula-wrong", column, at, harmless=key not in needed)
        own[key] = values[:-1].reshape(sound.boards.centres.shape)
    return (
        sound if len(own) == len(sound.boards.own) else replace(sound, boards=replace(sound.boards, own=own))
    )


def _column_called(header: str, own: Mapping[str, Column]) -> Column | str:
    """The column, or else what is wrong. Different tables may spell its header differently."""
    names = [name for name in own if fold_with_signs(name) == fold_with_signs(header)]
    if not names:
        advice = suggestion(header, own, "Add the column to the results, or correct the name.")
        return f"Neither an earlier part nor a column of your own is called {quoted(header)}. {advice}"
    # A header that a table has twice is kept as "Votes" and "Votes (2)".
    names += [f"{name} (2)" for name in names if f"{name} (2)" in own]
    found = [own[name] for name in names]
    has_cell = np.array([column.at > 0 for column in found])
    if (has_cell.sum(axis=0) > 1).any():
        columns = listed(map(quoted, names), "or")
        return f"{quoted(header)} could be the column {columns}. Rename one of them."
    chosen = has_cell.argmax(axis=0), np.arange(has_cell.shape[1])
    return Column(np.array([c.values for c in found])[chosen], np.array([c.at for c in found])[chosen])
