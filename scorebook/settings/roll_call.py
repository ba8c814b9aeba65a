"""Reads the Roll call sheet: a name on each line, and a column for each round.

A user may have had a sheet of that name for their own purposes, so nothing on it is an error.
"""

import re
from collections.abc import Collection
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from scorebook.cells.columns import column_subject
from scorebook.cells.headers import Vocabulary, is_total
from scorebook.cells.places import TICKS
from scorebook.core.addresses import cell_name
from scorebook.core.arrays import present
from scorebook.core.labels import Label, label_key, read_caption, round_label, round_title
from scorebook.core.language import Keyword, Phrase
from scorebook.core.log import Log
from scorebook.core.own_columns import is_ignored
from scorebook.core.parsing import as_text, attempt, one_of, shown
from scorebook.core.spelling import fold, name_key
from scorebook.files.grid import Grid
from scorebook.model.fields import NAME_FIELDS
from scorebook.model.roster import listed_names
from scorebook.model.settings import Settings
from scorebook.model.side_sheets import Attendance, Doubt, RollCall, RollCallRound

ROLL_CALL = Keyword("Roll call", "Appel; Anwesenheit")
MARKS = (Phrase("yes"), Phrase("standby"), Phrase("twice"), Phrase("sit out"), Phrase("no"))

_HEADERS = Vocabulary(NAME_FIELDS)
_WORDS = {
    Attendance.PLAYS: "yes, y, x, 1, true, present, here, oui, ja, vrai, wahr, présente, anwesend",
    Attendance.STANDBY: "standby, reserve, remplaçant, ersatz",
    Attendance.TWICE: "twice, deux fois, zweimal",
    Attendance.SITS_OUT: "sit out, sits out, sat out, sitting out, bye, exempt, exempte, freilos, setzt aus",
    None: "no, n, 0, false, absent, non, nein, faux, falsch, absente, abwesend",
}
_mark_in_words = one_of(
    {word: mark for mark, words in _WORDS.items() for word in words.split(", ")},
    MARKS,
)
_NOT_A_ROUND = re.compile(
    r"paid|fees?|e?mail|phone|notes?|comments?|team|club|member|lunch|dinner|regist|total|check|veg|hotel|shirt"
)
_A_TIME = re.compile(
    r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|(?:lun|mar|mercre|jeu|vendre|same)di"
    r"|dimanche|(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch|sonnabend|day|jour|tag|week|session|early|late"
    r"|morning|afternoon|evening|night|am|pm|matin|apresmidi|soir|morgen|(?:vor|nach)?mittag|abend|\d)+"
)
"""For folded headers such as "Sunday", "Sat pm", "Day 2" and dates."""


def _parse_mark(value: object) -> Attendance | None:
    return Attendance.PLAYS if as_text(value).rstrip("\ufe0f") in TICKS else _mark_in_words(value)


class _Fit(IntEnum):
    """How much a column looks like a round: it holds marks, is headed by a time too, or names a round."""

    NONE, MARKS, TIME, ROUND = range(4)


class _Layout(NamedTuple):
    top: int
    names: list[int]
    rounds: dict[int, Doubt | None]
    """By column."""
    is_guessed: bool


def is_roll_call(grid: Grid) -> bool:
    return grid.role == fold(ROLL_CALL) and _layout(grid, ()) is not None


def has_rounds_but_no_names(grid: Grid) -> bool:
    """Whether it names a round but has no header for names, as when "Player" is misspelt."""
    captions = filter(None, map(read_caption, grid.values))
    return any(c.alone and c.round is not None for c in captions) and not _HEADERS.fields_among(grid.words)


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

    headers = {column: grid.value(top, column) for column in others}
    fits = {column: _fit(grid, top, column, listed_rounds) for column in others}
    is_numbered = any(isinstance(_label(header), int) for header in headers.values())
    # The only reading that fits: beside numbered rounds, a day may as well be the user's own.
    needed = _Fit.ROUND if is_numbered else _Fit.TIME if _Fit.TIME in fits.values() else _Fit.MARKS
    doubts = {_Fit.TIME: Doubt.LIKELY, _Fit.MARKS: Doubt.UNLIKELY}
    rounds = {column: None if fit >= needed else doubts[fit] for column, fit in fits.items() if fit}
    return _Layout(top, names, rounds, _Fit.ROUND not in fits.values()) if rounds else None


def _fit(grid: Grid, top: int, column: int, listed_rounds: Collection[str]) -> _Fit:
    header = grid.value(top, column)
    label, caption, word = _label(header), read_caption(header), fold(as_text(header))
    if is_ignored(header):
        return _Fit.NONE
    if isinstance(label, int) or label_key(label) in listed_rounds or (caption and caption.alone):
        return _Fit.ROUND
    values = grid.values[grid.codes[top + 1 :, column][grid.has_value[top + 1 :, column]]]
    marks = [mark for mark, fault in (attempt(_parse_mark, value) for value in values) if not fault]
    if _NOT_A_ROUND.search(word) or 2 * len(marks) < len(values):
        return _Fit.NONE
    # Nobody is a standby for a dinner.
    is_of_games = not {*marks} <= {Attendance.PLAYS, None}
    return _Fit.TIME if is_of_games or _A_TIME.fullmatch(word) else _Fit.MARKS


def _label(header: object) -> Label:
    """ "Round 1 (Saturday)" is round 1."""
    caption = read_caption(header)
    return (
        caption.round if caption and caption.alone and isinstance(caption.round, int) else round_label(header)
    )


def read_roll_call(grid: Grid, settings: Settings, log: Log) -> RollCall | None:
    """The roll call, or None if it has no names, as the template left it."""
    layout = _layout(grid, settings.rounds)
    if not layout or not (lines := _lines_by_name(grid, layout, listed_names(settings), log)):
        return None
    rounds: dict[str, RollCallRound] = {}
    for column, doubt in layout.rounds.items():
        header, at = grid.value(layout.top, column), grid.address(layout.top, column)
        label = _label(header)
        if label_key(label) in rounds and doubt:
            continue
        if label_key(label) in rounds:
            message = Phrase("{round} has two columns, so this one was not used. Keep one.")
            log.add("roll-call-unclear", message, at, round=round_title(label))
            continue
        marks = {}
        for name, row in lines.items():
            value, cell = grid.value(row, column), grid.address(row, column)
            mark, fault = (None, None) if value is None else attempt(_parse_mark, value)
            if fault and not doubt:
                message = Phrase("{name} was taken to be absent, with {value}, which {complaint}")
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
        rounds[label_key(label)] = RollCallRound(label, at, marks, doubt)
        if not doubt:
            log.understood(column_subject(grid.name, as_text(header)), round_title(label))
    return RollCall(list(lines), rounds, layout.is_guessed)


def _lines_by_name(grid: Grid, layout: _Layout, known: dict[str, str], log: Log) -> dict[str, int]:
    lines: dict[str, tuple[str, int]] = {}
    for row in range(layout.top + 1, grid.height):
        name = " ".join(filter(None, (as_text(grid.value(row, column)) for column in layout.names)))
        name = known.get(name_key(name), name)
        if not name or is_total(name) or _HEADERS.field(name):
            continue
        if (first := lines.setdefault(name_key(name), (name, row))[1]) != row:
            message = Phrase("{name} is also listed at {cell}, so this line was not used. Keep one line.")
            at, earlier = (grid.address(line, layout.names[0]) for line in (row, first))
            log.add("roll-call-unclear", message, at, name=name, cell=cell_name(earlier))
    return dict(lines.values())
