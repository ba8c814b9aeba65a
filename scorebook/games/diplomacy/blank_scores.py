"""Explains the scores that are blank on a sound board, for want of a year or of yearly counts."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scorebook.core.arrays import Bools, Floats
from scorebook.core.phrases import listed
from scorebook.core.problems import Severity
from scorebook.core.spelling import fold_with_signs
from scorebook.games.diplomacy.checker import BoardChecker
from scorebook.games.diplomacy.sound_boards import SoundBoards
from scorebook.games.diplomacy.systems.system import Need, System


class SystemInUse(NamedTuple):
    system: System
    scores: Floats
    official: Bools
    """The rows whose official score this is."""
    asked_for: bool


_YEARLY = "columns headed {0}, {1} and so on"
_LACKS = {
    Need.ELIMINATION_YEARS: ("Eliminated", "{power} has no elimination year", "the Eliminated column"),
    Need.FINAL_YEAR: ("Final year", "{board} has no final year", "the Final year column"),
    Need.YEARLY_COUNTS: ("Centres", "{board} has a tie that only yearly counts can settle", _YEARLY),
}


def explain_blanks(checker: BoardChecker, checked: SoundBoards, uses: Sequence[SystemInUse]) -> None:
    """An error at each cell that the official system needs. The rest is one warning and one note at most."""
    blamed = [(use, _blame(checker, checked, use)) for use in uses]
    reported = {need: np.zeros(len(checker.rows), dtype=bool) for need in Need}
    severities: tuple[Severity, ...] = ("error", "warning", "note")
    for severity in severities:
        found = {need: np.zeros(len(checker.rows), dtype=bool) for need in Need}
        names: dict[str, None] = {}
        for use, causes in blamed:
            applies = use.official | (severity == "note" or (severity == "warning" and use.asked_for))
            for need, rows in causes.items():
                if (new := rows & applies & ~reported[need]).any():
                    found[need] |= new
                    names[use.system.name] = None
        gaps = sorted(
            (row, need.name) for need, rows in found.items() for row in np.flatnonzero(rows).tolist()
        )
        if gaps:
            _report(checker, [(row, Need[name]) for row, name in gaps], list(names), severity)
        for need in Need:
            reported[need] |= found[need]


def report_undefined(checker: BoardChecker, checked: SoundBoards, use: SystemInUse) -> Bools:
    """An error at each formula that has no value somewhere. Returns the rows concerned."""
    found = np.zeros(len(use.scores), dtype=bool)
    has_blanks = use.system.undefined and np.isnan(use.scores[checked.gets_score]).any()
    for at, where in use.system.undefined(checked.boards) if use.system.undefined and has_blanks else ():
        if (rows := checked.by_row(where, False) & checked.gets_score).any():
            whom = listed(map(checker.subject, np.flatnonzero(rows)[:3].tolist())) + (
                ", among others" if rows.sum() > 3 else ""
            )
            message = (
                f"This formula of {use.system.name} divides by 0, or has no value for another reason, for "
                f"{whom}."
            )
            advice = "Put it in an IF, as in IF(leaders > 1, 10 / (leaders - 1), 0)."
            checker.log.add(
                "formula-wrong", f"{message} {advice}", at, harmless=not (rows & use.official).any()
            )
            found |= rows
    return found


def _blame(checker: BoardChecker, checked: SoundBoards, use: SystemInUse) -> dict[Need, Bools]:
    games, boards, needs = checker.games, checked.boards, use.system.needs
    blank = checked.gets_score & np.isnan(use.scores) & ~report_undefined(checker, checked, use)
    for header in use.system.columns:  # What is wrong with such a column has been reported.
        blank &= ~games.anywhere(np.isnan(checked.by_row(boards.own[fold_with_signs(header)], 0)))
    out = checked.by_row(boards.eliminated, False)
    causes = {}
    explained = np.zeros(len(blank), dtype=bool)
    if Need.ELIMINATION_YEARS in needs:
        # A formula may give one power points for another's years.
        undated = out & np.isnan(checked.counts.eliminated) & checked.gets_score
        causes[Need.ELIMINATION_YEARS] = undated & (games.anywhere(blank) if use.system.undefined else blank)
        explained |= games.anywhere(causes[Need.ELIMINATION_YEARS])
    if Need.FINAL_YEAR in needs:
        causes[Need.FINAL_YEAR] = games.first(
            games.anywhere(blank & ~out & np.isnan(checked.counts.final_year))
        )
        explained |= games.anywhere(causes[Need.FINAL_YEAR])
    if Need.YEARLY_COUNTS in needs:
        causes[Need.YEARLY_COUNTS] = games.first(blank & ~(out & explained))
    elif (undefined := games.first(blank & ~explained)).any():
        row = int(undefined.argmax())
        message = (
            f"{use.system.name} divides by 0 on {games.title(row)}, so its scores there are blank. Change "
            "its parameters."
        )
        checker.log.add(
            "house-rule-wrong", message, checker.rows.source[row], harmless=not use.official.any()
        )
    return causes


def _report(
    checker: BoardChecker, gaps: list[tuple[int, Need]], names: list[str], severity: Severity
) -> None:
    rows, log = checker.rows, checker.log
    at = {need: rows.at(field) for need, (field, _, _) in _LACKS.items()}
    groups: defaultdict[object, list[tuple[int, Need]]] = defaultdict(list)
    for row, need in gaps:
        # With no column for it, there is no cell to fill, and one error says it all.
        has_cell = need != Need.YEARLY_COUNTS and _LACKS[need][0] in rows.fields
        groups[(row, need) if severity == "error" and has_cell else None].append((row, need))
    for (row, need), *others in groups.values():
        lack = _LACKS[need][1].format(power=checker.subject(row), board=checker.games.title(row))
        message = f"{lack}, so some scores under {listed(names, most=6)} are blank."
        if others:
            places = listed(
                dict.fromkeys(log.cell_reference(at[kind][other]) for other, kind in others), most=6
            )
            message += f" Years are also missing for {places}."
        needs = dict.fromkeys((need, *(kind for _, kind in others)))
        remedy = listed(_LACKS[kind][2].format(*checker.settings.map.years) for kind in needs)
        log.add("year-missing", f"{message} Fill in {remedy}.", at[need][row], severity=severity)
