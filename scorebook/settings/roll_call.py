"""Reads the Roll call sheet: a name on each line, and a column for each round.

A user may have had a sheet of that name for their own purposes, so nothing on it is an error.
"""

import re
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from scorebook.cells.headers import Vocabulary, is_total
from scorebook.cells.labels import read_caption, round_label
from scorebook.cells.parsing import as_text, attempt, one_of, shown
from scorebook.core.addresses import cell_name
from scorebook.core.arrays import present
from scorebook.core.labels import Label, label_key, titled
from scorebook.core.log import Log
from scorebook.core.names import name_key
from scorebook.core.phrases import quoted
from scorebook.core.spelling import fold
from scorebook.files.grid import Grid
from scorebook.model.fields import NAME_FIELDS
from scorebook.model.roster import listed_names
from scorebook.model.settings import Attendance, RollCall, RollCallRound, Settings

ROLL_CALL = "Roll call"
MARKS = ("yes", "standby", "twice", "sit out", "no")

_HEADERS = Vocabulary(NAME_FIELDS)
_WORDS = {
    Attendance.PLAYS: "yes, y, x, 1, true, present, here, oui, ja, vrai, wahr",
    Attendance.STANDBY: "standby, reserve",
    Attendance.TWICE: "twice",
    Attendance.SITS_OUT: "sit out, sits out, sat out, sitting out",
    None: "no, n, 0, false, absent, non, nein, faux, falsch",
}
_mark_in_words = one_of(
    {word: mark for mark, words in _WORDS.items() for word in words.split(", ")},
    MARKS,
)
_NOT_A_ROUND = re.compile(
    r"paid|fees?|e?mail|phone|notes?|comments?|team|club|member|lunch|dinner|regist|total|check"
)


def _parse_mark(value: object) -> Attendance | None:
    return (
        Attendance.PLAYS
        if as_text(value).rstrip("\ufe0f") in ("✓", "✔", "☑", "✅", "√")
        else _mark_in_words(value)
    )


class _Layout(NamedTuple):
    top: int
    names: list[int]
    rounds: list[int]
    is_guessed: bool


def is_roll_call(grid: Grid) -> bool:
    return fold(grid.name) == fold(ROLL_CALL) and _layout(grid, ()) is not None


def _layout(grid: Grid, listed_rounds: Collection[str]) -> _Layout | None:
    fields = grid.each(_HEADERS.field, None)
    tops = np.flatnonzero(present(fields).any(axis=1))
    if not len(tops):
        return None
    top = int(tops[0])
    names = sorted(
        np.flatnonzero(present(fields[top])).tolist(), key=lambda c: fields[top, c] != "first_name"
    )
    others = [column for column in np.flatnonzero(grid.has_value[top]).tolist() if column not in names]

    def names_a_round(header: object) -> bool:
        label, caption = _label(header), read_caption(header)
        return isinstance(label, int) or label_key(label) in listed_rounds or bool(caption and caption.alone)

    def holds_marks(column: int) -> bool:
        values = grid.values[grid.codes[top + 1 :, column][grid.has_value[top + 1 :, column]]]
        is_own = _NOT_A_ROUND.search(fold(as_text(grid.value(top, column))))
        return not is_own and 2 * sum(attempt(_parse_mark, value)[1] is None for value in values) >= len(
            values
        )

    rounds = [column for column in others if names_a_round(grid.value(top, column))]
    if any(isinstance(_label(grid.value(top, column)), int) for column in rounds):
        return _Layout(top, names, rounds, is_guessed=False)
    guessed = [column for column in others if column in rounds or holds_marks(column)]
    return _Layout(top, names, guessed, is_guessed=not rounds) if guessed else None


def _label(header: object) -> Label:
    """ "Round 1 (Saturday)" is round 1."""
    caption = read_caption(header)
    return (
        caption.round if caption and caption.alone and isinstance(caption.round, int) else round_label(header)
    )


def read_roll_call(grid: Grid, settings: Settings, log: Log) -> RollCall | None:
    """One with no names is as the template left it."""
    layout = _layout(grid, settings.rounds)
    if not layout or not (lines := _lines_by_name(grid, layout, listed_names(settings), log)):
        return None
    rounds: dict[str, RollCallRound] = {}
    for column in layout.rounds:
        header, at = grid.value(layout.top, column), grid.address(layout.top, column)
        label = _label(header)
        if label_key(label) in rounds:
            message = "{round} has two columns, so this one was not used. Keep one."
            log.add("roll-call-unclear", message, at, round=titled("Round", label))
            continue
        marks = {}
        for name, row in lines.items():
            value, cell = grid.value(row, column), grid.address(row, column)
            mark, fault = (None, None) if value is None else attempt(_parse_mark, value)
            if fault:
                message = "{name} was taken to be absent, with {value}, which {complaint}"
                log.add(
                    "roll-call-unclear",
                    message,
                    cell,
                    name=name,
                    value=shown(value),
                    complaint=fault.complaint,
                )
            elif mark:
                marks[name] = mark, cell
        rounds[label_key(label)] = RollCallRound(label, at, marks)
        log.understood(f"{grid.name}: column {quoted(as_text(header))}", titled("Round", label))
    return RollCall(list(lines), rounds, layout.is_guessed)


def _lines_by_name(grid: Grid, layout: _Layout, known: dict[str, str], log: Log) -> dict[str, int]:
    lines: dict[str, tuple[str, int]] = {}
    for row in range(layout.top + 1, grid.height):
        name = " ".join(filter(None, (as_text(grid.value(row, column)) for column in layout.names)))
        name = known.get(name_key(name), name)
        if not name or is_total(name) or _HEADERS.field(name):
            continue
        if (first := lines.setdefault(name_key(name), (name, row))[1]) != row:
            message = "{name} is also listed at {cell}, so this line was not used. Keep one line."
            at, earlier = (grid.address(line, layout.names[0]) for line in (row, first))
            log.add("roll-call-unclear", message, at, name=name, cell=cell_name(earlier))
    return dict(lines.values())
