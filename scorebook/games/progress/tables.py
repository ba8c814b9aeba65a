"""Reads the organiser's Tracks and Skills tables."""

from dataclasses import dataclass, field

import numpy as np

from scorebook.cells.headers import GAME_WORDS, SEAT_HEADERS, Vocabulary
from scorebook.cells.listing import BrokenListing, read_listing
from scorebook.cells.numbers import decimal_number, whole_number
from scorebook.cells.parsing import one_of, parse_column, parse_numbers, plain_text
from scorebook.core.log import Log
from scorebook.core.phrases import ordinal
from scorebook.core.spelling import fold
from scorebook.files.grid import Grid
from scorebook.games.progress import MOST_PLAYERS, TRACKS
from scorebook.model.rows import Rows

PROGRESS_HEADERS = {
    **SEAT_HEADERS,
    "Game": f"Board, {GAME_WORDS}",
    "Population": "Population level, Bevölkerung",
    "Prestige": "Prestige level, Ansehen",
    "Army": "Army level, Armée, Armee",
    "Board points": "Player board points, Player board, Points de plateau, Tableaupunkte",
    "Card points": "Cards points, Points de cartes, Kartenpunkte",
}
PLACES = tuple(ordinal(place + 1) for place in range(MOST_PLAYERS))
TRACK_HEADERS = Vocabulary(
    {"Track": "", "Players": "Number of players"} | {place: place[0] for place in PLACES}
)
SKILL_HEADERS = Vocabulary({"Skill": "", "Level": "", "Points": "VP, Victory points"})
parse_level = whole_number(0, 999)


@dataclass
class PointTables:
    """Points that are missing or in error are NaN."""

    tracks: dict[tuple[str, int], tuple[float, ...]] = field(default_factory=dict)
    skills: dict[str, dict[float, float]] = field(default_factory=dict)
    skill_at: dict[str, int] = field(default_factory=dict)

    @property
    def vocabulary(self) -> Vocabulary:
        """The headers of the results, in which each skill is a field."""
        return Vocabulary({**PROGRESS_HEADERS, **dict.fromkeys(self.skills, "")})


def read_tables(tracks: Grid | None, skills: Grid | None, log: Log) -> PointTables:
    tables = PointTables()
    if rows := _listing(tracks, TRACK_HEADERS, ("Track", "Players"), log):
        _read_tracks(rows, tables, log)
    if rows := _listing(skills, SKILL_HEADERS, ("Skill", "Level", "Points"), log):
        _read_skills(rows, tables, log)
    return tables


def _listing(grid: Grid | None, vocabulary: Vocabulary, required: tuple[str, ...], log: Log) -> Rows | None:
    try:
        rows = read_listing(grid, vocabulary, required, log)
    except BrokenListing:
        return None
    if rows:
        rows.fill_down(required[0])
        # A line with nothing but its first cell is a remark.
        rows = rows.take(np.any([c.filled for name, c in rows.fields.items() if name != required[0]], axis=0))
        for name in required:
            for at in rows[name].at[~rows[name].filled].tolist():
                log.add("value-missing", f"This line has no {name}. Fill it in, or clear the line.", at)
    return rows


def _line(row: int) -> str:
    return "This line"


def _read_tracks(rows: Rows, tables: PointTables, log: Log) -> None:
    names = parse_column(
        rows["Track"], one_of({track: track for track in TRACKS}), log, "Track", _line
    ).values
    players = parse_column(rows["Players"], whole_number(1, MOST_PLAYERS), log, "Players", _line).values
    points = np.column_stack(
        [parse_numbers(rows[place], decimal_number(), log, place, _line).values for place in PLACES]
    )
    for track, count, table, at in zip(names, players, points.tolist(), rows.source, strict=True):
        if (track, count) in tables.tracks:
            log.add("listed-twice", f"{track} is listed twice for {count} players. Keep one line.", at)
            tables.tracks[track, count] = (np.nan,) * count
        elif track and count:
            tables.tracks[track, count] = tuple(table[:count])


def _read_skills(rows: Rows, tables: PointTables, log: Log) -> None:
    names = parse_column(rows["Skill"], plain_text, log, "Skill", _line).values
    levels = parse_column(rows["Level"], parse_level, log, "Level", _line).values
    points = parse_numbers(rows["Points"], decimal_number(), log, "Points", _line).values
    spellings: dict[str, str] = {}
    for name, level, earned, at in zip(
        names, levels, points.tolist(), rows["Skill"].at.tolist(), strict=True
    ):
        if name is None or level is None:
            continue
        skill = spellings.setdefault(fold(name), name)
        table = tables.skills.setdefault(skill, {})
        tables.skill_at.setdefault(skill, at)
        if level in table:
            log.add("listed-twice", f"{skill} is listed twice at level {level}. Keep one line.", at)
        table[level] = np.nan if level in table else earned
