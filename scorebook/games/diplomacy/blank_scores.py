"""Explains the scores that are blank on a sound board, for want of a year or of yearly counts."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scorebook.core.arrays import Bools, Floats
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.own_columns import own_key
from scorebook.core.problems import SEVERITIES, Severity
from scorebook.core.wording import listed, say
from scorebook.games.diplomacy.sound_boards import SoundBoards
from scorebook.games.diplomacy.systems.system import Need, System
from scorebook.games.formula_faults import DIVIDES_BY_ZERO, TOO_LARGE, report_missing_column, report_undefined
from scorebook.model.maps import Map
from scorebook.model.seats import Seats


class SystemInUse(NamedTuple):
    system: System
    scores: Floats
    official: Bools
    """The rows whose official score this is."""
    asked_for: bool


_LACKS = {
    Need.ELIMINATION_YEARS: (
        "eliminated",
        Phrase("{seat} has no elimination year"),
        Phrase("the Eliminated column"),
    ),
    Need.FINAL_YEAR: ("final_year", Phrase("{game} has no final year"), Phrase("the Final year column")),
    Need.YEARLY_COUNTS: (
        "centres",
        Phrase("{game} has a tie that only yearly counts can settle"),
        Phrase("columns headed {first}, {second} and so on"),
    ),
}


def explain_blanks(seats: Seats, sound: SoundBoards, uses: Sequence[SystemInUse], log: Log) -> None:
    """An error at each cell that the official system needs. The rest is one warning and one note at most."""
    _report_missing_columns(seats, sound, uses, log)
    blamed = [(use, _blame(seats, sound, use, log)) for use in uses]
    reported = {need: np.zeros(len(seats), dtype=bool) for need in Need}
    for severity in SEVERITIES:
        found = {need: np.zeros(len(seats), dtype=bool) for need in Need}
        names: dict[str, None] = {}
        for use, causes in blamed:
            applies = use.official | (severity == "note" or (severity == "warning" and use.asked_for))
            for need, rows in causes.items():
                if (new := rows & applies & ~reported[need]).any():
                    found[need] |= new
                    names[use.system.name] = None
        gaps = [(row, need) for need, rows in found.items() for row in np.flatnonzero(rows).tolist()]
        gaps.sort(key=lambda gap: (gap[0], gap[1].name))
        _report_gaps(seats, sound.boards.map, gaps, list(names), severity, log)
        for need in Need:
            reported[need] |= found[need]


def _report_missing_columns(seats: Seats, sound: SoundBoards, uses: Sequence[SystemInUse], log: Log) -> None:
    """Reports the lack of the user's own columns that formulas name in [brackets]."""
    needed = {own_key(header) for use in uses if use.official.any() for header in use.system.columns}
    for header, at in {header: at for use in uses for header, at in use.system.columns.items()}.items():
        if own_key(header) not in sound.boards.own and len(sound.boards):
            report_missing_column(seats, header, at, log, harmless=own_key(header) not in needed)


def _report_undefined(seats: Seats, sound: SoundBoards, use: SystemInUse, log: Log) -> Bools:
    """An error at each formula that has no value somewhere. Returns the rows concerned."""
    found = np.zeros(len(seats), dtype=bool)
    if not (use.system.undefined and np.isnan(use.scores[sound.gets_score]).any()):
        return found
    for at, where, overflows in use.system.undefined(sound.boards):
        if (rows := sound.by_row(where, False) & sound.gets_score).any():
            report_undefined(
                seats, rows, use.system.name, TOO_LARGE if overflows else DIVIDES_BY_ZERO, at, log
            )
            found |= rows
    return found


def _blame(seats: Seats, sound: SoundBoards, use: SystemInUse, log: Log) -> dict[Need, Bools]:
    boards, needs = sound.boards, use.system.needs
    blank = sound.gets_score & np.isnan(use.scores) & ~_report_undefined(seats, sound, use, log)
    for header in use.system.columns:  # What is wrong with such a column has been reported.
        blank &= ~seats.anywhere(np.isnan(sound.by_row(boards.own.get(own_key(header), np.array(np.nan)), 0)))
    out = sound.by_row(boards.eliminated, False)
    causes = {}
    explained = np.zeros(len(blank), dtype=bool)
    if Need.ELIMINATION_YEARS in needs:
        # A formula may give one power points for another's years.
        undated = out & np.isnan(seats["eliminated"]) & sound.gets_score
        causes[Need.ELIMINATION_YEARS] = undated & (seats.anywhere(blank) if use.system.undefined else blank)
        explained |= seats.anywhere(causes[Need.ELIMINATION_YEARS])
    if Need.FINAL_YEAR in needs:
        causes[Need.FINAL_YEAR] = seats.first(seats.anywhere(blank & ~out & np.isnan(seats["final_year"])))
        explained |= seats.anywhere(causes[Need.FINAL_YEAR])
    if Need.YEARLY_COUNTS in needs:
        causes[Need.YEARLY_COUNTS] = seats.first(blank & ~(out & explained))
    elif (undefined := seats.first(blank & ~explained)).any():
        row = int(undefined.argmax())
        message = Phrase(
            "{system} divides by 0 on {game}, so its scores there are blank. Change its parameters."
        )
        at, harmless = seats["row_at"][row], not use.official.any()
        log.add(
            "house-rule-wrong", message, at, harmless=harmless, system=use.system.name, game=seats.title(row)
        )
    return causes


def _report_gaps(
    seats: Seats, on: Map, gaps: list[tuple[int, Need]], names: list[str], severity: Severity, log: Log
) -> None:
    at = {need: seats.at(_LACKS[need][0]) for need in {need for _, need in gaps}}
    groups: defaultdict[object, list[tuple[int, Need]]] = defaultdict(list)
    for row, need in gaps:
        # With no column for it, there is no cell to fill, and one error says it all.
        has_cell = need != Need.YEARLY_COUNTS and _LACKS[need][0] in seats.cells
        groups[(row, need) if severity == "error" and has_cell else None].append((row, need))
    for (row, need), *others in groups.values():
        cells = dict.fromkeys(log.cell_reference(at[kind][other]) for other, kind in others)
        needs = dict.fromkeys((need, *(kind for _, kind in others)))
        message = Phrase("{lack}, so some scores under {systems} are blank. Fill in {remedies:and}.")
        if others:
            message = Phrase(
                "{lack}, so some scores under {systems} are blank. Years are also missing for {cells}. Fill "
                "in {remedies:and}."
            )
        log.add(
            "year-missing",
            message,
            at[need][row],
            severity=severity,
            lack=say(_LACKS[need][1], seat=seats.subject(row), game=seats.title(row)),
            systems=listed(names, most=6),
            cells=listed(cells, most=6),
            remedies=[say(_LACKS[kind][2], first=on.years[0], second=on.years[1]) for kind in needs],
        )
