"""Reads a bare list of final places, as a circuit's keeper has one."""

import re
from bisect import bisect
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

import numpy as np

from scorebook.cells.headers import Vocabulary
from scorebook.cells.places import TIE, parse_place
from scorebook.core.addresses import cell_name
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.numbers import whole_number
from scorebook.core.parsing import Flawed, Parser, Unreadable, attempt, cleaned, plain_text, unreadable
from scorebook.core.problems import InvalidResults, Severity
from scorebook.core.spelling import fold, name_key
from scorebook.core.wording import AS_GIVEN, say
from scorebook.files.grid import Grid
from scorebook.model.fields import GAME, NAME_FIELDS, NAMES, SCORE
from scorebook.model.kept import Placings
from scorebook.model.roster import listed_names
from scorebook.model.settings import Settings
from scorebook.model.spec import Field

_RANKS = (
    "Ranking, Rk, Place, Placing, Position, Pos, Pl, Final rank, Final place, Rang, Classement, Clt, Platz, "
    "Platzierung, Standing, Final standing, Final position, Finish"
)
_GAMES = "Games played, Boards, Rounds, Played, Parties, Nb parties, Parties jouées, Spiele, Partien"
_HEADERS = Vocabulary(
    [
        *NAME_FIELDS,
        GAME._replace(key="game", synonyms=f"Round, Ronde, Manche, Runde, {GAME.synonyms}"),
        Field("rank", Phrase("Rank"), synonyms=_RANKS),
        Field("games", Phrase("Games"), synonyms=_GAMES),
    ]
)
_UNRANKED = (
    "nc",
    "nr",
    "hc",
    "ak",
    "dq",
    "dsq",
    "dnf",
    "unranked",
    "na",
    "nonclasse",
    "nonclassee",
    "horsclassement",
    "ausserwertung",
)
AS_ABOVE, UNRANKED = 0, -1
_SCORES = Vocabulary([SCORE])
T = TypeVar("T")


class _PlaceEntry(NamedTuple):
    name: str
    rank: int | None
    games: int | None
    name_at: int
    rank_at: int
    game: object
    faults: tuple[tuple[Unreadable, str, int], ...]
    """Of its cells: each with its message and its address."""


def _parse_rank(value: object) -> int:
    text = cleaned(value)
    if re.fullmatch(rf'(?i){TIE}|"', text):
        return AS_ABOVE
    if fold(text) in _UNRANKED:
        return UNRANKED
    if (place := attempt(parse_place, value)[0]) is None or place % 1:
        raise Unreadable("bad-value", Phrase('is not a place. Type one such as 3, 3rd or =3; or "unranked".'))
    return int(place)


def read_list(grids: Sequence[Grid], digest: str, folder: Settings, log: Log) -> Placings | None:
    """The places of a file that is only a list of them.

    None unless the only table of players is one of places. Raises InvalidResults if it has an error.
    """
    with_players = [grid for grid in grids if not _HEADERS.fields_among(grid.words).isdisjoint(NAMES)]
    with_ranks = [grid for grid in with_players if "rank" in _HEADERS.fields_among(grid.words)]
    has_scores = [grid for grid in with_players if _SCORES.fields_among(grid.words)]
    if len(with_ranks) != 1 or any(grid is not with_ranks[0] for grid in has_scores):
        return None
    if not (found := _read_lines(with_ranks[0], log)):
        return None
    lines, is_sound = found
    ranked, has_every_place = _fill_ties(lines, log, is_quiet=not is_sound)
    is_sound &= has_every_place & _has_each_name_once(lines, listed_names(folder), log)
    if is_sound and not ranked:
        log.add("no-results", Phrase("The list has no places yet. Type them under its headers."))
    places = _places(ranked, log)
    if not (is_sound and ranked and places):
        raise InvalidResults(log.problems)
    ranks, has_gaps = places
    games = [line.games for line in lines if line.games is not None]
    return Placings(
        [line.name for line in ranked],
        ranks,
        [line.name_at for line in ranked],
        log.sheets,
        games if len(games) == len(lines) else None,
        None,
        digest,
        has_gaps=has_gaps,
        warnings=[
            say("{cell}: {message}", cell=problem.cell, message=problem.message)
            for problem in log.problems
            if problem.severity == "warning"
        ],
    )


def _has_each_name_once(lines: list[_PlaceEntry], known: Mapping[str, str], log: Log) -> bool:
    seen: dict[str, int] = {}
    for line in lines:
        key = name_key(known.get(name_key(line.name), line.name))
        if seen.setdefault(key, line.name_at) != line.name_at:
            message = Phrase("{name} is also listed at {cell}. Keep one line.")
            log.add("listed-twice", message, line.name_at, name=line.name, cell=cell_name(seen[key]))
    return len(seen) == len(lines)


def _read_lines(grid: Grid, log: Log) -> tuple[list[_PlaceEntry], bool] | None:
    """The lines, and whether all could be read. None if the sheet holds games, each with its own places."""
    fields = grid.each(_HEADERS.field, None)
    has_name = np.any([(fields == key).any(axis=1) for key in NAMES], axis=0)
    is_header = (fields == "rank").any(axis=1) & has_name
    if not is_header.any():
        return None
    top = int(is_header.argmax())
    columns = {key: column for column, key in reversed(list(enumerate(fields[top]))) if key}
    lines: list[_PlaceEntry] = []
    last, after_end = top, None
    is_line = grid.has_value[:, [columns[key] for key in NAMES if key in columns]].any(axis=1) & ~is_header
    for row in (np.flatnonzero(is_line[top:]) + top).tolist():
        line = _read_line(grid, row, columns)
        if line.rank == 1 and lines and is_header[row - 1]:
            return None
        if lines and row > last + 1 and not _goes_on(lines, line):
            after_end = line
            break
        lines.append(line)
        last = row
    winners_games = {line.game for line in lines if line.rank == 1}
    if "game" in columns and (len(winners_games) > 1 or len({line.name for line in lines}) < len(lines)):
        return None

    if after_end:
        message = Phrase("The list was taken to end before {name}. If it doesn't, leave no gap here.")
        log.add("row-passed-over", message, after_end.name_at, severity="warning", name=after_end.name)
    doubled = [key for key in columns if list(fields[top]).count(key) > 1 and key not in ("games", "game")]
    for key in doubled:
        message = Phrase("Two columns could both be {header}. Keep one list, and rename any other column.")
        log.add("column-twice", message, grid.address(top, columns[key]), header=_HEADERS.header(key))
    faults = [fault for line in lines for fault in line.faults]
    for fault, text, at in faults:
        log.add(fault.code, AS_GIVEN, at, text=text)
    return lines, not doubled and all(fault.code == "formula-zero" for fault, _, _ in faults)


def _read_line(grid: Grid, row: int, columns: Mapping[str, int]) -> _PlaceEntry:
    cells = {key: grid.value(row, column) for key, column in columns.items()}
    if isinstance(rank := cells["rank"], Flawed) and rank.formula.isdecimal():  # "=3"
        cells["rank"] = rank.formula
    faults = []

    def read(key: str, parser: Parser[T]) -> T | None:
        parsed, fault = (None, None) if cells.get(key) is None else attempt(parser, cells[key])
        if fault and key != "games":  # Only one rule needs those, and says so if they are lacking.
            message = unreadable(Phrase("This line"), cells[key], _HEADERS.header(key), fault)
            faults.append((fault, message, grid.address(row, columns[key])))
        return parsed

    return _PlaceEntry(
        " ".join(filter(None, (read(key, plain_text) for key in ("first_name", "player", "last_name")))),
        read("rank", _parse_rank),
        read("games", whole_number(0, 9999)),
        grid.address(row, min(columns[key] for key in NAMES if key in columns)),
        grid.address(row, columns["rank"]),
        cells.get("game"),
        tuple(faults),
    )


def _goes_on(lines: list[_PlaceEntry], line: _PlaceEntry) -> bool:
    """Whether a line after a gap is more of the list, and not a footer or another table."""
    ranks = [earlier.rank for earlier in lines if earlier.rank and earlier.rank > 0]
    if line.rank is None:
        return False
    return (
        line.game is not None
        or line.rank <= 0
        or ranks != sorted(ranks)
        or line.rank >= max(ranks, default=0)
    )


def _fill_ties(lines: list[_PlaceEntry], log: Log, *, is_quiet: bool) -> tuple[list[_PlaceEntry], bool]:
    """The ranked lines, and whether no other may be among them. A blank or a dash is a tie if the next
    place skips it, and after the last is no place."""
    ranked: list[_PlaceEntry] = []
    placed = [n for n, line in enumerate(lines) if (line.rank or 0) > 0]
    has_every_place = True
    for n, line in enumerate(lines):
        following = bisect(placed, n)
        next_place = lines[placed[following]].rank if following < len(placed) else None
        is_skipped = next_place and next_place - 1 == len(ranked) + placed[following] - n
        if (line.rank or 0) > 0:
            ranked.append(line)
        elif ranked and (line.rank == AS_ABOVE or (line.rank is None and is_skipped)):
            ranked.append(line._replace(rank=ranked[-1].rank))
        elif line.rank != UNRANKED and not is_quiet:
            message = Phrase(
                '{name} has no place, and was taken to be unranked. Type the place, or "unranked".'
            )
            if next_place:
                message = Phrase(
                    '{name} has no place, and may be tied or unranked. Type the place, or "unranked".'
                )
                has_every_place = False
            severity: Severity = "error" if next_place else "warning"
            log.add("value-missing", message, line.rank_at, severity=severity, name=line.name)
    return ranked, has_every_place


def _places(lines: list[_PlaceEntry], log: Log) -> tuple[list[int], bool] | None:
    """The places as in 1, 2, 2, 4, and whether players were left out. None if they contradict each other."""
    given = np.array([line.rank for line in lines], dtype=np.int64)
    counted = np.searchsorted(np.sort(given), given) + 1
    if len(np.unique(given)) == given.max(initial=0) or (given == counted).all():
        return counted.tolist(), False
    places, sizes = np.unique(given, return_counts=True)
    if len(covered := places[1:][places[1:] < (places + sizes)[:-1]]):
        message = Phrase(
            "Place {place} is covered by the tie before it, but elsewhere the list skips places. Number it "
            "all one way."
        )
        log.add("bad-value", message, lines[int((given == covered[0]).argmax())].rank_at, place=covered[0])
        return None
    return given.tolist(), True


def with_hint_of_lists(refused: InvalidResults) -> InvalidResults:
    """The refusal of a circuit's file that has neither games nor places, with how to list its places."""
    first, *others = refused.problems
    if first.code != "no-results":
        return refused
    message = Phrase(
        "A list of final places needs the headers Rank and Player. If this is no such list: {cause}"
    )
    return InvalidResults([replace(first, message=say(message, cause=first.message)), *others])
