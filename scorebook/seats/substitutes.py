"""Reads who played each seat, and who took it over."""

import re
from typing import NamedTuple

import numpy as np

from scorebook.arrays import Floats, Ints, Objects, described, distinct, objects, present
from scorebook.log import Log
from scorebook.names import name_key
from scorebook.phrases import quoted
from scorebook.seats.roster import listed_names, one_spelling
from scorebook.settings.model import Settings
from scorebook.sheets import cells
from scorebook.sheets.cells import Parsed, Subject, attempt, parse_column, parse_numbers
from scorebook.sheets.headers import NAMES
from scorebook.sheets.rows import Rows
from scorebook.sheets.years import SEASON, game_year

# "B in 1905", "B (F05)", "B, S1905" and "B Spring 1905"; but "Player 48" is a name.
_TAKEOVER = re.compile(
    rf"(.+?)[\s,]*(?:\s(?:in|en|im|ab|from)\s+(.*\d.*)|\((?:(?:in|from)\s+)?(.*\d\d.*)\)|\s((?:{SEASON}\s*)?19\d\d|{SEASON}\s*'?\d\d))",
    re.IGNORECASE,
)


class Occupants(NamedTuple):
    players: Objects
    substitutes: Objects
    replaced_in: Floats
    at: Ints


class _Split(NamedTuple):
    starter: str | None
    substitute: str | None = None
    year: float = np.nan
    fault: str = ""


def typed_names(rows: Rows, subject: Subject, log: Log) -> tuple[Parsed, Ints]:
    """Each row's player cell, or its first and last name joined; and its address."""
    fields = [name for name in NAMES if name in rows.fields] or ["Player"]
    parsed = [parse_column(rows[name], cells.text, log, name, subject) for name in fields]
    names = parsed[0]
    if len(parsed) > 1:
        joined = described(
            lambda *pieces: " ".join(filter(None, pieces)) or None, *(p.values for p in parsed)
        )
        bad = np.logical_or.reduce([p.bad for p in parsed])
        joined[bad] = None
        names = Parsed(*distinct(joined), bad)
    at = np.max([rows[name].at for name in fields[:2]], axis=0)
    return names, np.where(at > 0, at, rows.source)


def read_occupants(rows: Rows, settings: Settings, subject: Subject, log: Log) -> Occupants:
    typed, at = typed_names(rows, subject, log)
    names = typed.values
    named = parse_column(rows["Replaced by"], cells.text, log, "Replaced by", subject).values
    years = parse_numbers(rows["Replaced in"], game_year, log, "Replaced in", subject).values
    for row in np.flatnonzero(present(named)).tolist():
        if not np.isnan((dated := _split(f"starter; {named[row]}", set())).year):
            named[row], years[row] = dated.substitute, dated.year if np.isnan(years[row]) else years[row]
    known = listed_names(settings, log)
    codes, found = distinct(names)
    elsewhere: set[str] = set()
    if any("/" in name for name in found[1:]):
        plain = (_split(name, set()) for name in (*found[1:], *distinct(named)[1][1:]))
        elsewhere = {name_key(name) for split in plain for name in split[:2] if name} | set(known)
    splits = [_Split(None), *(_split(name, elsewhere) for name in found[1:])]
    starters, substitutes, typed_years, faults = (
        objects(column)[codes] for column in zip(*splits, strict=True)
    )
    for row in np.flatnonzero(faults != "").tolist():
        whole = starters[row] is not None
        log.add(
            "substitute-unclear",
            f"{quoted(names[row])} {faults[row]}",
            at[row],
            severity="warning" if whole else "error",
        )
    for row in np.flatnonzero(present(substitutes) & (present(named) | ~np.isnan(years))).tolist():
        other_name = named[row] is not None and name_key(named[row]) != name_key(substitutes[row])
        if other_name or abs(years[row] - typed_years[row]) > 0:
            message = (
                f"{quoted(names[row])} disagrees with Replaced by or Replaced in. Give the replacement in "
                "one place."
            )
            log.add("substitute-unclear", message, at[row])
            starters[row] = substitutes[row] = named[row] = None
    substitutes = np.where(present(named), named, substitutes)
    players, substitutes = np.split(one_spelling(np.concatenate([starters, substitutes]), known, log), 2)
    for row in np.flatnonzero(~np.isnan(years) & ~present(substitutes) & present(players)).tolist():
        log.add(
            "substitute-unclear",
            f"{players[row]} has a year under Replaced in, but no substitute. Fill in Replaced by, or "
            "clear the year.",
            rows.at("Replaced in")[row],
        )
    return Occupants(
        players, substitutes, np.where(np.isnan(years), typed_years.astype(np.float64), years), at
    )


def _split(text: str, known: set[str]) -> _Split:
    if ";" in text:
        starter, *rest = (piece.strip() for piece in text.split(";"))
        rest = [piece for piece in rest if piece]
        if len(rest) > 1 or not starter:
            return _Split(
                None, fault="is not one starter and one substitute. Name the two who should be scored."
            )
        if not rest or not (match := _TAKEOVER.fullmatch(rest[0])):
            return _Split(starter, rest[0] if rest else None)
        year, _ = attempt(game_year, match[2] or match[3] or match[4])
        if year is None:
            return _Split(None, fault='has a year that can\'t be read. Type it as "A; B in 1905".')
        return _Split(starter, match[1], year)
    pieces = [piece.strip() for piece in text.split("/")]
    if len(pieces) != 2:
        return _Split(text)
    recognised = [name_key(piece) in known for piece in pieces]
    if all(recognised):
        return _Split(pieces[0], pieces[1])
    if any(recognised) or all(" " in piece for piece in pieces):
        return _Split(
            text, fault='was taken as one name. If it is a starter and a substitute, type it as "A; B".'
        )
    return _Split(text)
