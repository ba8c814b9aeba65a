"""Reads who played each seat and who took it over, and checks that nobody has two seats in a game."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from scorebook.cells.headers import NAMES
from scorebook.cells.parsing import Parsed, Subject, attempt, parse_column, parse_numbers, plain_text
from scorebook.cells.years import SEASON, game_year
from scorebook.core.arrays import Bools, Coded, Floats, Ints, distinct, map_rows, objects, present
from scorebook.core.log import Log
from scorebook.core.names import name_key
from scorebook.core.phrases import quoted
from scorebook.core.problems import Severity
from scorebook.games.grouping import Grouping
from scorebook.model.maps import Map
from scorebook.model.roster import listed_names, one_spelling
from scorebook.model.rows import Rows, absent
from scorebook.model.settings import Settings


class Occupants(NamedTuple):
    players: Coded
    substitutes: Coded
    replaced_in: Floats
    at: Ints


class _Split(NamedTuple):
    starter: str | None
    substitute: str | None = None
    year: float = np.nan
    fault: str = ""


def _typed_names(rows: Rows, subject: Subject, log: Log) -> tuple[Parsed, Ints]:
    """Each row's player cell, or its first and last name joined; and its address."""
    fields = [name for name in NAMES if name in rows.fields] or ["Player"]
    parsed = [parse_column(rows[name], plain_text, log, name, subject) for name in fields]
    names = parsed[0]
    if len(parsed) > 1:
        joined = map_rows(lambda *pieces: " ".join(filter(None, pieces)) or None, *(p.values for p in parsed))
        bad = np.logical_or.reduce([p.bad for p in parsed])
        joined[bad] = None
        names = Parsed(*distinct(joined), bad)
    at = np.max([rows[name].at for name in fields[:2]], axis=0)
    return names, np.where(at > 0, at, rows.source)


def read_occupants(rows: Rows, settings: Settings, subject: Subject, log: Log) -> Occupants:
    typed, at = _typed_names(rows, subject, log)
    known = listed_names(settings, log)
    names = Coded(typed.codes, typed.found).recoded(typed.found)
    if rows.fields.keys().isdisjoint(("Replaced by", "Replaced in")) and not any(
        ";" in name or "/" in name for name in names.found[1:]
    ):
        return Occupants(one_spelling(names, known, log), absent(len(at)).coded, np.full(len(at), np.nan), at)

    named = parse_column(rows["Replaced by"], plain_text, log, "Replaced by", subject).values
    years = parse_numbers(rows["Replaced in"], game_year(settings.map), log, "Replaced in", subject).values
    for row in np.flatnonzero(present(named)).tolist():
        name, year = _dated(named[row], settings.map)
        if year is not None and not np.isnan(year):
            named[row], years[row] = name, year if np.isnan(years[row]) else years[row]
    elsewhere: set[str] = set()
    if any("/" in name for name in names.found[1:]):
        plain = (_split(name, set(), settings.map) for name in (*names.found[1:], *distinct(named).found[1:]))
        elsewhere = {name_key(name) for split in plain for name in split[:2] if name} | set(known)
    splits = [_Split(None), *(_split(name, elsewhere, settings.map) for name in names.found[1:])]
    starters, substitutes, typed_years, faults = (
        objects(column)[names.codes] for column in zip(*splits, strict=True)
    )

    def report(row: int, message: str, where: int, severity: Severity = "error") -> None:
        log.add("substitute-unclear", f"{quoted(names.at(row))} {message}", where, severity=severity)

    for row in np.flatnonzero(faults != "").tolist():
        report(row, faults[row], at[row], "error" if starters[row] is None else "warning")
    for row in np.flatnonzero(present(substitutes) & (present(named) | ~np.isnan(years))).tolist():
        other_name = named[row] is not None and name_key(named[row]) != name_key(substitutes[row])
        if other_name or abs(years[row] - typed_years[row]) > 0:
            report(
                row, "disagrees with Replaced by or Replaced in. Give the replacement in one place.", at[row]
            )
            starters[row] = substitutes[row] = named[row] = None
    substitutes = np.where(present(named), named, substitutes)
    for row in np.flatnonzero(~np.isnan(years) & ~present(substitutes) & present(starters)).tolist():
        message = "has a year under Replaced in, but no substitute. Fill in Replaced by, or clear the year."
        report(row, message, rows["Replaced in"].at[row])
    codes, found = one_spelling(distinct(np.concatenate([starters, substitutes])), known, log)
    years = np.where(np.isnan(years), typed_years.astype(np.float64), years)
    return Occupants(Coded(codes[: len(at)], found), Coded(codes[len(at) :], found), years, at)


def find_players_twice(occupants: Occupants, games: Grouping, log: Log) -> Bools:
    """The rows that are a player's second seat in a game."""
    players, substitutes, _, at = occupants
    replaced = np.flatnonzero(substitutes.codes)
    codes = np.append(players.codes, substitutes.codes[replaced])
    seats = np.append(games.ids, games.ids[replaced]) * len(players.found) + codes
    twice, also_seated = np.split((codes > 0) & pd.Index(seats).duplicated(), [len(at)])
    advice = "Correct one of the two; if they are two people, make their names differ."
    for row in np.flatnonzero(twice & ~games.unclear).tolist():
        log.add(
            "player-twice",
            f"{players.at(row)} is in {games.title(row) or 'this game'} twice. {advice}",
            at[row],
        )
    for row in replaced[also_seated].tolist():
        message = f"{substitutes.at(row)} is a substitute in {games.title(row)}, and has another seat in it."
        log.add("player-twice", f"{message} Check the name.", at[row], severity="warning")
    return twice


def _dated(text: str, on: Map) -> tuple[str, float | None]:
    """A substitute and the year of taking over, which is NaN if there is none and None if it is unreadable.

    "B in 1905", "B (F05)", "B, S1905" and "B Spring 1905" have years; "Player 48" is a name.
    """
    in_full = "|".join(map(str, on.years[max(100 - on.first_year, 0) :]))
    years = (
        r"\s(?:in|en|im|ab|from)\s+(.*\d.*)",
        r"\((?:(?:in|from)\s+)?(.*\d\d.*)\)",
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
            return _Split(
                None, fault="is not one starter and one substitute. Name the two who should be scored."
            )
        substitute, year = _dated(rest[0], on) if rest else (None, np.nan)
        if year is None:
            return _Split(
                None, fault=f'has a year that can\'t be read. Type it as "A; B in {on.first_year + 4}".'
            )
        return _Split(starter, substitute, year)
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
