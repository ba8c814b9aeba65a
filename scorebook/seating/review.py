"""What a seating repeats, and which wishes it breaks. It is the same for a director's own seating."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from scorebook.core.arrays import objects
from scorebook.core.labels import titled
from scorebook.core.phrases import listed
from scorebook.model.frames import SeatingFlaws
from scorebook.seating.history import History


def review(
    seats: pd.DataFrame,
    history: History,
    wishes: Mapping[tuple[int, int], str],
    titles: Mapping[Any, str],
    word: str,
) -> pd.DataFrame:
    """`seats` has `board`, `player`, `person`, `power` and `power_id`. `titles` names the history's
    rounds."""
    lines: list[tuple[str, str, int]] = []

    def rounds(found: list[int]) -> str:
        return listed(titles[round_id] for round_id in sorted(found))

    meetings, powers = _rounds_by(history.meetings, "person_met"), _rounds_by(history.seats, "power")
    today: set[tuple[int, int]] = set()
    for label, board in seats.groupby("board", sort=False):
        where = titled(word, label)
        for (one, name), (other, other_name) in combinations(
            sorted(zip(board["person"], board["player"], strict=True)), 2
        ):
            pair = f"{where}: {name} and {other_name}"
            if (one, other) in wishes:
                lines.append(("Broken wish", f"{pair} {wishes[one, other]}.", 1))
            if times := int(history.met[one, other]):
                lines.append(("Repeat meeting", f"{pair} met in {rounds(meetings[one, other])}.", times))
            if (one, other) in today:
                lines.append(("Repeat meeting", f"{pair} share another board in this round.", 1))
            today.add((one, other))
        for person, name, power, power_id in zip(
            board["person"], board["player"], board["power"], board["power_id"], strict=True
        ):
            if history.had[person, power_id]:
                text = f"{where}: {name} had {power} in {rounds(powers[person, power_id])}."
                lines.append(("Repeat power", text, 1))
    lines.sort(key=lambda line: ("Broken wish", "Repeat power", "Repeat meeting").index(line[0]))
    kinds, texts, counts = (objects(line[i] for line in lines) for i in range(3))
    return SeatingFlaws.frame(kind=kinds, text=texts, count=counts.astype(np.int64))


def _rounds_by(seats: pd.DataFrame, column: str) -> dict[tuple[int, int], list[int]]:
    """The rounds in which each person had each value of the column."""
    rounds = defaultdict(list)
    for person, value, round_id in seats[["person", column, "round_id"]].to_numpy().tolist():
        rounds[person, value].append(round_id)
    return rounds
