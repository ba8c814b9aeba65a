"""Reads who played each seat, and who took it over."""

import re
from typing import NamedTuple

import numpy as np

from scorebook.cells.parsing import Subject, parse_column
from scorebook.cells.years import SEASON, game_year
from scorebook.core.arrays import (
    Array,
    Coded,
    Floats,
    Ints,
    Objects,
    distinct,
    map_rows,
    objects,
    present,
)
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.parsing import attempt, plain_text
from scorebook.core.spelling import name_key
from scorebook.model.fields import NAME_FIELDS, PLAYER, REPLACEMENT_FIELDS
from scorebook.model.maps import Map
from scorebook.model.roster import listed_names, one_spelling
from scorebook.model.rows import Rows, absent
from scorebook.model.settings import Settings
from scorebook.read.values import parse_field


class _Split(NamedTuple):
    starter: str | None
    substitute: str | None = None
    year: float = np.nan
    fault: Phrase | None = None


def read_players(rows: Rows, settings: Settings, subject: Subject, log: Log) -> dict[str, Array]:
    """The columns of `Seats` that say who played. Each person has one spelling."""
    names, at = _full_names(rows, subject, log)
    known = listed_names(settings)
    may_be_two = any(";" in name or "/" in name for name in names.uniques[1:])
    if may_be_two or "substitute" in rows.fields or "replaced_in" in rows.fields:
        starters, finishers, years = _replacements(rows, names, at, known, settings.map, subject, log)
        codes, people = one_spelling(distinct(np.concatenate([starters, finishers])), known, log)
        players, substitutes = Coded(codes[: len(at)], people), Coded(codes[len(at) :], people)
    else:
        players, substitutes = one_spelling(names, known, log), absent(len(at)).coded
        years = np.broadcast_to(np.nan, len(at))
    own_cell = rows["substitute"]
    return {
        "player": players.values,
        "player_id": players.codes,
        "player_at": at,
        "substitute": substitutes.values,
        "substitute_id": substitutes.codes,
        "substitute_at": np.where(own_cell.filled, own_cell.at, at) if own_cell.filled.any() else at,
        "replaced_in": years,
    }


def _full_names(rows: Rows, subject: Subject, log: Log) -> tuple[Coded, Ints]:
    """Each row's player cell, or its first and last name joined; and its address."""
    fields = [field for field in NAME_FIELDS if field.key in rows.fields] or [PLAYER]
    pieces = [parse_column(rows[field.key], plain_text, log, field.header, subject) for field in fields]
    names = pieces[0].recoded(pieces[0].uniques)
    if len(pieces) > 1:
        joined = map_rows(lambda *words: " ".join(filter(None, words)) or None, *(p.values for p in pieces))
        for field, piece in zip(fields, pieces, strict=True):
            joined[rows[field.key].filled & ~present(piece.values)] = None
        names = distinct(joined)
    at = np.max([rows[field.key].at for field in fields[:2]], axis=0)
    return names, np.where(at > 0, at, rows.source)


def _replacements(
    rows: Rows, names: Coded, at: Ints, known: dict[str, str], on: Map, subject: Subject, log: Log
) -> tuple[Objects, Objects, Floats]:
    """Each seat's starter, substitute and year: from their own columns, or from "A; B in 1905"."""
    named, years = (parse_field(field, rows, on, subject, log).copy() for field in REPLACEMENT_FIELDS)
    for row in np.flatnonzero(present(named)).tolist():
        name, year = _dated(named[row], on)
        if year is not None and not np.isnan(year):
            named[row], years[row] = name, year if np.isnan(years[row]) else years[row]
    elsewhere: set[str] = set()
    if any("/" in name for name in names.uniques[1:]):
        plain = (_split(name, set(), on) for name in (*names.uniques[1:], *distinct(named).uniques[1:]))
        elsewhere = {name_key(name) for split in plain for name in split[:2] if name} | set(known)
    splits = [_Split(None), *(_split(name, elsewhere, on) for name in names.uniques[1:])]
    starters, substitutes, years_in_name, faults = (
        objects(column)[names.codes] for column in zip(*splits, strict=True)
    )

    def report(row: int, message: Phrase, where: int) -> None:
        log.add("substitute-unclear", message, where, name=names.at(row), year=on.years[4])

    for row in np.flatnonzero(present(faults)).tolist():
        if (name := starters[row]) is None:
            report(row, faults[row], at[row])
        elif row == (names.codes == names.codes[row]).argmax():
            log.add("substitute-unclear", faults[row], at[row], severity="question", name=name, about=name)
    for row in np.flatnonzero(present(substitutes) & (present(named) | ~np.isnan(years))).tolist():
        other_name = named[row] is not None and name_key(named[row]) != name_key(substitutes[row])
        if other_name or abs(years[row] - years_in_name[row]) > 0:
            message = Phrase(
                "{name:quoted} disagrees with Replaced by or Replaced in. Give the replacement in one place."
            )
            report(row, message, at[row])
            starters[row] = substitutes[row] = named[row] = None
    substitutes = np.where(present(named), named, substitutes)
    for row in np.flatnonzero(~np.isnan(years) & ~present(substitutes) & present(starters)).tolist():
        message = Phrase(
            "{name:quoted} has a year under Replaced in, but no substitute. Fill in Replaced by, or clear "
            "the year."
        )
        report(row, message, rows["replaced_in"].at[row])
    return starters, substitutes, np.where(np.isnan(years), years_in_name.astype(np.float64), years)


def _dated(text: str, on: Map) -> tuple[str, float | None]:
    """A substitute and the year of taking over, which is NaN if there is none and None if it is unreadable.

    "B in 1905", "B (F05)", "B, S1905" and "B Spring 1905" have years; "Player 48" is a name.
    """
    in_full = "|".join(map(str, on.years[max(100 - on.first_year, 0) :]))
    years = (
        r"\s(?:in|en|im|ab|from)\s+(.*\d.*)",
        r"\((?:(?:in|en|im|ab|from)\s+)?(.*\d\d.*)\)",
        rf"\s((?:{SEASON}\s*)?(?:{in_full or '(?!)'})|{SEASON}\s*'?\d\d)",
    )
    match = re.fullmatch(rf"(.+?)[\s,]*(?:{'|'.join(years)})", text, re.IGNORECASE)
    return (
        (match[1], attempt(game_year(on), match[2] or match[3] or match[4])[0]) if match else (text, np.nan)
    )


def _split(text: str, known: set[str], on: Map) -> _Split:
    if ";" in text:
        starter, *rest = (piece.strip() for piece in text.split(";"))
        rest = [piece for piece in rest if piece]
        if len(rest) > 1 or not starter:
            fault = Phrase(
                "{name:quoted} is not one starter and one substitute. Name the two who should be scored."
            )
            return _Split(None, fault=fault)
        substitute, year = _dated(rest[0], on) if rest else (None, np.nan)
        if year is None:
            fault = Phrase('{name:quoted} has a year that can\'t be read. Type it as "A; B in {year}".')
            return _Split(None, fault=fault)
        return _Split(starter, substitute, year)
    pieces = [piece.strip() for piece in text.split("/")]
    if len(pieces) != 2:
        return _Split(text)
    recognised = [name_key(piece) in known for piece in pieces]
    if all(recognised):
        return _Split(pieces[0], pieces[1])
    if any(recognised) or all(" " in piece for piece in pieces):
        fault = Phrase(
            '{name:quoted} was taken as one name. If it is a starter and a substitute, type it as "A; B".'
        )
        return _Split(text, fault=fault)
    return _Split(text)
