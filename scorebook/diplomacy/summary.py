"""Boards and seats in words, for the Boards and Scores sheets."""

import numpy as np
import pandas as pd

from scorebook.arrays import Objects, described, first_rows, frame_of, group_text, mapped, present
from scorebook.diplomacy.checks import Checked
from scorebook.diplomacy.judge import Judge
from scorebook.diplomacy.powers import POWERS


def finishes(judge: Judge, checked: Checked) -> Objects:
    """How each power finished, so that colour is never the only signal."""
    b = checked.boards
    conditions = {
        "Concession": b.winner & b.conceded,
        "Solo": b.winner,
        "Eliminated": b.eliminated,
        "Lost to solo": b.lost_to_solo,
        "Out of draw": ~b.member & ~b.leader,
        "Top": b.sole_leader,
        "Shared top": b.leader,
    }
    words = np.array([*conditions, None], dtype=object)[
        np.select(list(conditions.values()), range(len(conditions)), -1)
    ]
    return checked.by_row(words, None)


def board_table(judge: Judge, checked: Checked, seats: pd.DataFrame) -> pd.DataFrame:
    games, b = judge.games, checked.boards
    first = first_rows(games.ids)

    def ending(sound: bool, scored: bool, recorded: bool, solo: bool, conceded: bool, members: float) -> str:
        if not scored:
            return "Error: see Problems" if not sound else "Recorded" if recorded else "In progress"
        return "Concession" if conceded else "Solo" if solo else f"{members:.0f}-way draw"

    facts = (
        judge.sound,
        checked.scored,
        seats["recorded"].to_numpy(),
        checked.by_row(b.solo, False),
        checked.by_row(b.conceded, False),
        checked.by_row(b.member.sum(axis=1, keepdims=True), 0),
    )
    tops = np.flatnonzero(seats["top"].to_numpy() > 0)
    tops = tops[np.argsort(judge.power.values[tops], kind="stable")]
    powers, players = (seats[column].to_numpy()[tops] for column in ("power", "player"))
    topped = powers + np.where(present(players), mapped(players, " ({})".format), "")
    centres = np.full((len(first), 7), np.nan)
    known = ~np.isnan(judge.power.values)
    slots = games.ids[known] * 7 + judge.power.values[known].astype(np.int64)
    centres.flat[slots] = checked.counts.centres[known]
    centres.flat[np.flatnonzero(np.bincount(slots) > 1)] = np.nan
    return frame_of(
        {
            "Round": games.rounds[first],
            "Board": games.boards[first],
            "Ending": described(ending, *(fact[first] for fact in facts)),
            "Topped by": group_text(games.ids[tops], topped, len(first), ", "),
            "Final year": checked.counts.final_year[first],
            **dict(zip(POWERS, centres.T, strict=True)),
            "Centres": centres.sum(axis=1),
        }
    )
