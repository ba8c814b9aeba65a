"""Reads a bare list of final places, as a circuit's keeper has one."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from scorebook.core.log import Log, cell_name
from scorebook.core.names import name_key
from scorebook.core.phrases import quoted
from scorebook.core.problems import InvalidResults
from scorebook.core.spelling import fold
from scorebook.model.placings import Placings
from scorebook.model.roster import listed_names
from scorebook.model.settings import Settings
from scorebook.reading.cells.numbers import whole_number
from scorebook.reading.cells.parsing import Parser, Unreadable, attempt, cleaned, plain_text, shown
from scorebook.reading.files.grid import Flawed, Grid
from scorebook.reading.tables.headers import NAMES, Vocabulary, synonyms_of

_HEADERS = Vocabulary(
    synonyms_of(*NAMES)
    | {
        "Rank": (
            "Ranking, Rk, Place, Placing, Position, Pos, Pl, Final rank, Final place, Rang, Classement, "
            "Clt, Platz, Platzierung"
        ),
        "Games": "Games played, Boards, Rounds, Played, Parties, Nb parties, Parties jouées, Spiele, Partien",
        "Game": "Round, Board, Table, Ronde, Manche, Partie, Runde, Brett, Tisch, Spiel",
    }
)
_TIE = r"(?:=|t|tied?|joint|eq|ex[ -]?(?:ae|æ)quo)"
_RANK = re.compile(
    rf"(?i)#?(?:{_TIE}[ .-]*)?(\d{{1,6}})(?:[.,]0)?(?:st|nd|rd|th|er|[eè]re|[eè]me|e|º|°)?\.?"
    rf"(?: ?\(?{_TIE}\.?\)?)?"
)
_UNRANKED = ("nc", "nr", "hc", "ak", "dq", "dsq", "dnf", "unranked", "nonclasse", "na")
AS_ABOVE, UNRANKED = 0, -1
_SCORES = Vocabulary(synonyms_of("Score"))
T = TypeVar("T")


class _Line(NamedTuple):
    name: str
    rank: int | None
    games: int | None
    name_at: int
    rank_at: int


def _parse_rank(value: object) -> int:
    text = cleaned(value)
    if re.fullmatch(rf'(?i){_TIE}|"', text):
        return AS_ABOVE
    if fold(text) in _UNRANKED or not text.strip("-–—"):
        return UNRANKED
    if not (found := _RANK.fullmatch(text)) or not int(found[1]):
        raise Unreadable("bad-value", 'is not a place. Type one such as 3, 3rd or =3; or "unranked".')
    return int(found[1])


def read_list(grids: Sequence[Grid], digest: str, folder: Settings, log: Log) -> Placings | None:
    """None unless the only table of players is one of places. Raises InvalidResults if it has an error."""
    with_players = [grid for grid in grids if not _HEADERS.fields_among(grid.words).isdisjoint(NAMES)]
    with_ranks = [grid for grid in with_players if "Rank" in _HEADERS.fields_among(grid.words)]
    has_scores = [grid for grid in with_players if _SCORES.fields_among(grid.words)]
    if len(with_ranks) != 1 or any(grid is not with_ranks[0] for grid in has_scores):
        return None
    trial = Log(log.sheets)
    if (lines := _read_lines(with_ranks[0], trial)) is None:
        return None
    log.entries += trial.entries
    ranked = _fill_ties(lines, log)
    known = listed_names(folder)
    seen: dict[str, int] = {}
    for line in lines:
        key = name_key(known.get(name_key(line.name), line.name))
        if seen.setdefault(key, line.name_at) != line.name_at:
            log.add(
                "listed-twice",
                f"{line.name} is also listed at {cell_name(seen[key])}. Keep one line.",
                line.name_at,
            )
    if not ranked and not log.affects_standings:
        log.add("no-results", "The list has no places yet. Type them under its headers.")
    ranks, has_gaps = _places(ranked, log)
    if log.affects_standings:
        raise InvalidResults(log.problems)
    games = [line.games for line in lines if line.games is not None]
    return Placings(
        [line.name for line in ranked],
        ranks,
        [line.name_at for line in ranked],
        log.sheets,
        games if len(games) == len(lines) else None,
        None,
        digest,
        is_list=True,
        has_gaps=has_gaps,
    )


def _read_lines(grid: Grid, log: Log) -> list[_Line] | None:
    """None if the sheet holds games' results, each with its own places."""
    fields = grid.each(_HEADERS.field, None)
    is_header = (fields == "Rank").any(axis=1) & np.any(
        [(fields == name).any(axis=1) for name in NAMES], axis=0
    )
    if not is_header.any() or "Game" in fields[top := int(is_header.argmax())]:
        return None
    columns = {name: column for column, name in reversed(list(enumerate(fields[top]))) if name}
    for name, count in Counter(filter(None, fields[top])).items():
        if count > 1 and name != "Games":
            message = f"Two columns could both be {name}. Keep one list, and rename any other column."
            log.add("column-twice", message, grid.address(top, columns[name]))

    def read(row: int, name: str, parser: Parser[T]) -> T | None:
        value = grid.value(row, columns[name]) if name in columns else None
        value = value.formula if isinstance(value, Flawed) and value.formula.isdecimal() else value  # "=3"
        parsed, fault = (None, None) if value is None else attempt(parser, value)
        if fault:
            message = f"This line has {shown(value)} for {name}, which {fault.complaint}"
            log.add(fault.code, message, grid.address(row, columns[name]))
        return parsed

    lines: list[_Line] = []
    first_name = min(columns[name] for name in NAMES if name in columns)
    for row in np.flatnonzero(grid.typed.any(axis=1) & ~is_header).tolist():
        if row < top:
            continue
        names = (read(row, field, plain_text) for field in ("First name", "Player", "Last name"))
        if name := " ".join(filter(None, names)):
            rank, games = read(row, "Rank", _parse_rank), read(row, "Games", whole_number(0, 9999))
            if rank == 1 and lines and is_header[row - 1]:
                return None
            lines.append(
                _Line(name, rank, games, grid.address(row, first_name), grid.address(row, columns["Rank"]))
            )
    return lines


def _fill_ties(lines: list[_Line], log: Log) -> list[_Line]:
    """The ranked lines. A blank among the places is a tie, and one after them is no place."""
    ranked: list[_Line] = []
    last = max((n for n, line in enumerate(lines) if (line.rank or 0) > 0), default=-1)
    has_errors = log.affects_standings
    for n, line in enumerate(lines):
        is_tied = bool(ranked) and (line.rank == AS_ABOVE or (line.rank is None and n < last))
        if is_tied or (line.rank or 0) > 0:
            ranked.append(line._replace(rank=ranked[-1].rank) if is_tied else line)
        if not (line.rank or has_errors or (is_tied and line.rank == AS_ABOVE)):
            taken = f"tied with {ranked[-2].name}" if is_tied else "unranked"
            message = (
                f"{line.name} has no place, and was taken to be {taken}. Type the place, or "
                f"{quoted('unranked')}."
            )
            log.add("value-missing", message, line.rank_at, severity="warning")
    return ranked


def _places(lines: list[_Line], log: Log) -> tuple[list[int], bool]:
    """The places as in 1, 2, 2, 4, and whether players were left out."""
    typed = np.array([line.rank for line in lines], dtype=np.int64)
    counted = np.searchsorted(np.sort(typed), typed) + 1
    if len(np.unique(typed)) == typed.max(initial=0) or (typed == counted).all():
        return counted.tolist(), False
    places, sizes = np.unique(typed, return_counts=True)
    for place in places[1:][places[1:] < (places + sizes)[:-1]][:1].tolist():
        message = (
            f"Place {place} is covered by the tie before it, but elsewhere the list skips places. Number "
            f"it all one way."
        )
        log.add("bad-value", message, lines[int((typed == place).argmax())].rank_at)
    return typed.tolist(), True
