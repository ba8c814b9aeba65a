"""What Diplomacy tells the standings and the report about its boards and seats."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from scorebook.cells.headers import is_year
from scorebook.core.arrays import (
    Bools,
    Floats,
    Ints,
    Objects,
    first_rows,
    frame_of,
    group_text,
    map_rows,
    mapped,
    objects,
    present,
)
from scorebook.core.problems import HAS_ERROR
from scorebook.games.diplomacy.checker import BoardChecker
from scorebook.games.diplomacy.counts import Counts
from scorebook.games.diplomacy.endings import BOARD_RESULT
from scorebook.games.diplomacy.sound_boards import SoundBoards
from scorebook.games.game import Details
from scorebook.model.frames import Finish, FrameSchema, Games
from scorebook.model.rows import Column, absent


class Facts(FrameSchema):
    """For tie-breaks and awards. NaN on a board with no counts."""

    centres: float
    solo: float
    draw: float
    top: float  # 1 / k for a top shared by k.
    avoided_solo_loss: float
    lasted_to: float  # The year of elimination, or for a survivor any later one.


def describe_boards(
    checker: BoardChecker, checked: SoundBoards, score: Floats, optional: Mapping[str, Column]
) -> Details:
    checked = replace(checked, boards=checked.boards[:])  # A copy, so that the facts it caches are let go.
    b, first = checked.boards, first_rows(checker.games.ids)
    facts = Facts.frame(
        centres=checked.by_row(b.centres),
        solo=checked.by_row(b.winner * 1.0),
        draw=checked.by_row(b.member * 1.0),
        top=checked.by_row(np.where(b.solo, b.winner, b.leader / b.leaders)),
        lasted_to=checked.by_row(np.where(b.survivor, b.map.years.stop, b.eliminated_in)),
        avoided_solo_loss=checked.by_row(1.0 - b.lost_to_solo, 1),
    )
    powers = objects([*b.map.powers, None])[np.nan_to_num(checker.power.values, nan=-1).astype(np.intp)]
    words, finishes = _finishes(checked)
    seats = {
        "power": powers,
        "finish": finishes,
        "outcome": facts["centres"].to_numpy(),
        "years_played": checked.by_row(b.years_played),
        "years_before_replacement": checker.occupants.replaced_in - b.map.first_year,
    }
    games = Games.frame(
        has_error=~checker.sound[first],
        in_progress=(checked.counts.unfinished & np.isnan(score))[first],
        won_outright=checked.by_row(b.solo, False)[first],
    )
    understood = _understood(checker, checked.counts, powers, words) | dict(optional)
    summary = _summary(checker, checked, powers, facts["top"].to_numpy() > 0)
    to_fill_in = (
        "Centres",
        "Eliminated",
        "Final year",
        "Result",
        *(["Score"] if checker.recorded.any() else []),
    )
    return Details(seats, games, facts, understood, summary, powers=b.map.powers, to_fill_in=to_fill_in)


def _understood(
    checker: BoardChecker, counts: Counts, powers: Objects, finishes: Objects
) -> dict[str, Column]:
    rows, games = checker.rows, checker.games
    always = {
        "Round": checker.display_column("Round", games.rounds),
        "Board": checker.display_column("Board", games.boards),
        "Power": checker.display_column("Power", powers),
        "Player": checker.display_players(),
        "Centres": checker.display_column("Centres", counts.centres),
        "Eliminated": checker.display_column("Eliminated", counts.eliminated),
        # A row keeps the year typed on it, so that a board with two of them shows both.
        "Final year": checker.display_column(
            "Final year", np.where(checker.sound, counts.final_year, np.nan)
        ),
        "Finish": Column(finishes, absent(len(rows)).at),
    }
    used = {name: np.full(len(rows), np.nan) for name in ("Result", BOARD_RESULT) if name in rows.fields}
    for year in sorted(filter(is_year, rows.fields), key=int):
        used[year] = counts.yearly[:, int(year) - checker.settings.map.first_year]
    columns = {name: checker.display_column(name, values) for name, values in used.items()}
    return always | {name: column for name, column in columns.items() if column.filled.any()}


def _finishes(checked: SoundBoards) -> tuple[Objects, Ints]:
    """How each power finished, in words and as a Finish. The first that fits is taken."""
    b = checked.boards
    ways = (
        ("Not played", Finish.NOT_PLAYED, b.eliminated_in < b.map.first_year),
        ("Concession", Finish.WON_OUTRIGHT, b.winner & b.conceded),
        ("Solo", Finish.WON_OUTRIGHT, b.winner),
        ("Eliminated", Finish.ELIMINATED, b.eliminated),
        ("Lost to solo", Finish.OTHER, b.lost_to_solo),
        ("Out of draw", Finish.OTHER, ~b.member & ~b.leader),
        ("Top", Finish.TOP, b.sole_leader),
        ("Shared top", Finish.TOP, b.leader),
    )
    words, finishes, conditions = zip(*ways, strict=True)
    way = checked.by_row(np.select(conditions, range(len(ways)), -1), -1)
    return objects([*words, None])[way], np.array([*finishes, Finish.OTHER])[way]


def _summary(checker: BoardChecker, checked: SoundBoards, powers: Objects, is_top: Bools) -> pd.DataFrame:
    games, b = checker.games, checked.boards
    first, width = first_rows(games.ids), len(b.map.powers)

    def ending(sound: bool, scored: bool, recorded: bool, solo: bool, conceded: bool, members: float) -> str:
        if not scored:
            return HAS_ERROR if not sound else "Recorded" if recorded else "In progress"
        return "Concession" if conceded else "Solo" if solo else f"{members:.0f}-way draw"

    facts = (
        checker.sound,
        checked.scored,
        checker.recorded,
        checked.by_row(b.solo, False),
        checked.by_row(b.conceded, False),
        checked.by_row(b.member.sum(axis=1, keepdims=True), 0),
    )
    tops = np.flatnonzero(is_top)
    tops = tops[np.argsort(checker.power.values[tops], kind="stable")]
    players = checker.occupants.players.values[tops]
    topped = powers[tops] + np.where(present(players), mapped(players, " ({})".format), "")
    centres = np.full((len(first), width), np.nan)
    known = ~np.isnan(checker.power.values)
    slots = games.ids[known] * width + checker.power.values[known].astype(np.int64)
    centres.flat[slots] = checked.counts.centres[known]
    centres.flat[np.flatnonzero(np.bincount(slots) > 1)] = np.nan
    return frame_of(
        {
            "Round": games.rounds[first],
            "Board": games.boards[first],
            "Ending": map_rows(ending, *(fact[first] for fact in facts)),
            "Topped by": group_text(games.ids[tops], topped, len(first), ", "),
            "Final year": checked.counts.final_year[first],
            **dict(zip(b.map.powers, centres.T, strict=True)),
            "Centres": centres.sum(axis=1),
        }
    )
