"""Reads a bare list of final places, as a circuit's keeper has one."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from scorebook.cells.headers import GAME_WORDS, NAMES, Vocabulary, synonyms_of
from scorebook.cells.numbers import whole_number
from scorebook.cells.parsing import Parser, Unreadable, attempt, cleaned, plain_text, shown
from scorebook.core.addresses import cell_name
from scorebook.core.log import Log
from scorebook.core.names import name_key
from scorebook.core.problems import InvalidResults
from scorebook.core.spelling import fold
from scorebook.files.grid import Flawed, Grid
from scorebook.model.placings import Placings
from scorebook.model.roster import listed_names
from scorebook.model.settings import Settings

_HEADERS = Vocabulary(
    synonyms_of(*NAMES)
    | {
        "Rank": (
            "Ranking, Rk, Place, Placing, Position, Pos, Pl, Final rank, Final place, Rang, Classement, "
            "Clt, Platz, Platzierung, Standing, Final standing, Final position, Finish"
        ),
        "Games": "Games played, Boards, Rounds, Played, Parties, Nb parties, Parties jouées, Spiele, Partien",
        "Game": f"Round, Ronde, Manche, Runde, Board, {GAME_WORDS.removeprefix('Boards, ')}",
    }
)
_TIE = r"(?:=|t|tied?|joint|eq|ex[ -]?(?:ae|æ)quo)"
_RANK = re.compile(
    rf"(?i)#?(?:{_TIE}[ .-]*)?(\d{{1,6}})(?:[.,]0| ?[-–] ?\d+)?(?:st|nd|rd|th|er|[eè]re|[eè]me|e|º|°)?\.?"
    rf"(?: ?\(?{_TIE}\.?\)?)?"
)
_UNRANKED = ("nc", "nr", "hc", "ak", "dq", "dsq", "dnf", "unranked", "nonclasse", "na")
AS_ABOVE, UNRANKED = 0, -1
_SCORES = Vocabulary(synonyms_of("Score"))
T = TypeVar("T")


class _PlaceEntry(NamedTuple):
    name: str
    rank: int | None
    games: int | None
    name_at: int
    rank_at: int
    game: object


def _parse_rank(value: object) -> int:
    text = cleaned(value)
    if re.fullmatch(rf'(?i){_TIE}|"', text):
        return AS_ABOVE
    if fold(text) in _UNRANKED:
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
        has_gaps=has_gaps,
        warnings=[
            f"{problem.cell}: {problem.message}" for problem in log.problems if problem.severity == "warning"
        ],
    )


def _read_lines(grid: Grid, log: Log) -> list[_PlaceEntry] | None:
    """None if the sheet holds games' results, each with its own places."""
    fields = grid.each(_HEADERS.field, None)
    is_header = (fields == "Rank").any(axis=1) & np.any(
        [(fields == name).any(axis=1) for name in NAMES], axis=0
    )
    if not is_header.any():
        return None
    top = int(is_header.argmax())
    columns = {name: column for column, name in reversed(list(enumerate(fields[top]))) if name}
    for name, count in Counter(filter(None, fields[top])).items():
        if count > 1 and name not in ("Games", "Game"):
            message = f"Two columns could both be {name}. Keep one list, and rename any other column."
            log.add("column-twice", message, grid.address(top, columns[name]))

    lines: list[_PlaceEntry] = []
    last, name_columns = top, [columns[name] for name in NAMES if name in columns]
    for row in np.flatnonzero(grid.typed[:, name_columns].any(axis=1) & ~is_header).tolist():
        if row < top:
            continue
        line = _read_line(grid, row, columns, own := Log(log.sheets))
        if line.rank == 1 and lines and is_header[row - 1]:
            return None
        if lines and row > last + 1 and not _goes_on(lines, line):
            message = f"The list was taken to end before {line.name}. If it doesn't, leave no gap here."
            log.add("row-passed-over", message, line.name_at, severity="warning")
            break
        log.entries += own.entries
        lines.append(line)
        last = row
    winners_games = {line.game for line in lines if line.rank == 1}
    repeats_names = len({line.name for line in lines}) < len(lines)
    return None if "Game" in columns and (len(winners_games) > 1 or repeats_names) else lines


def _read_line(grid: Grid, row: int, columns: Mapping[str, int], log: Log) -> _PlaceEntry:
    cells = {name: grid.value(row, column) for name, column in columns.items()}
    if isinstance(typed := cells["Rank"], Flawed) and typed.formula.isdecimal():  # "=3"
        cells["Rank"] = typed.formula

    def read(name: str, parser: Parser[T]) -> T | None:
        parsed, fault = (None, None) if cells.get(name) is None else attempt(parser, cells[name])
        if fault and name != "Games":  # Only one rule needs those, and says so if they are lacking.
            message = f"This line has {shown(cells[name])} for {name}, which {fault.complaint}"
            log.add(fault.code, message, grid.address(row, columns[name]))
        return parsed

    return _PlaceEntry(
        " ".join(filter(None, (read(name, plain_text) for name in ("First name", "Player", "Last name")))),
        read("Rank", _parse_rank),
        read("Games", whole_number(0, 9999)),
        grid.address(row, min(columns[name] for name in NAMES if name in columns)),
        grid.address(row, columns["Rank"]),
        cells.get("Game"),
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


def _fill_ties(lines: list[_PlaceEntry], log: Log) -> list[_PlaceEntry]:
    """The ranked lines. A blank or a dash is a tie if the next place skips it, and after the last is no
    place."""
    ranked: list[_PlaceEntry] = []
    placed = [n for n, line in enumerate(lines) if (line.rank or 0) > 0]
    has_errors = log.affects_standings
    for n, line in enumerate(lines):
        following = bisect(placed, n)
        next_place = lines[placed[following]].rank if following < len(placed) else None
        is_skipped = next_place and next_place - 1 == len(ranked) + placed[following] - n
        if (line.rank or 0) > 0:
            ranked.append(line)
        elif ranked and (line.rank == AS_ABOVE or (line.rank is None and is_skipped)):
            ranked.append(line._replace(rank=ranked[-1].rank))
        elif line.rank != UNRANKED and not has_errors:
            taken = "and may be tied or unranked" if next_place else "and was taken to be unranked"
            message = f'{line.name} has no place, {taken}. Type the place, or "unranked".'
            log.add("value-missing", message, line.rank_at, severity="error" if next_place else "warning")
    return ranked


def _places(lines: list[_PlaceEntry], log: Log) -> tuple[list[int], bool]:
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
