"""What a seating repeats, and which wishes it breaks. It is the same for a director's own seating."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from scorebook.core.arrays import objects
from scorebook.core.labels import titled
from scorebook.core.language import Phrase
from scorebook.core.phrases import listed
from scorebook.core.wording import say
from scorebook.model.frames import Flaw, SeatingFlaws
from scorebook.model.power_names import power_name
from scorebook.seating.history import History


def review(
    seats: pd.DataFrame,
    history: History,
    wishes: Mapping[tuple[int, int], Phrase],
    titles: Mapping[Any, str],
    word: Phrase,
) -> pd.DataFrame:
    """`seats` has `board`, `player`, `person`, `power` and `power_id`. `titles` names the history's
    rounds."""
    lines: list[tuple[Flaw, str, int]] = []

    def rounds(found: list[int]) -> str:
        return listed(titles[round_id] for round_id in sorted(found))

    meetings, powers = _rounds_by(history.meetings, "person_met"), _rounds_by(history.seats, "power")
    today: set[tuple[int, int]] = set()
    for label, board in seats.groupby("board", sort=False):
        where = titled(word, label)
        for (one, name), (other, other_name) in combinations(
            sorted(zip(board["person"], board["player"], strict=True)), 2
        ):
            pair = {"board": where, "one": name, "other": other_name}
            if (one, other) in wishes:
                lines.append((Flaw.BROKEN_WISH, say(wishes[one, other], **pair), 1))
            if times := int(history.met[one, other]):
                text = say(
                    "{board}: {one} and {other} met in {rounds}.", rounds=rounds(meetings[one, other]), **pair
                )
                lines.append((Flaw.REPEAT_MEETING, text, times))
            if (one, other) in today:
                text = say("{board}: {one} and {other} share another board in this round.", **pair)
                lines.append((Flaw.REPEAT_MEETING, text, 1))
            today.add((one, other))
        for person, name, power, power_id in zip(
            board["person"], board["player"], board["power"], board["power_id"], strict=True
        ):
            if history.had[person, power_id]:
                text = say(
                    "{board}: {name} had {power} in {rounds}.",
                    board=where,
                    name=name,
                    power=power_name(power),
                    rounds=rounds(powers[person, power_id]),
                )
                lines.append((Flaw.REPEAT_POWER, text, 1))
    lines.sort(key=lambda line: line[0])
    kinds, texts, counts = (objects(line[i] for line in lines) for i in range(3))
    return SeatingFlaws.frame(kind=kinds.astype(np.int64), text=texts, count=counts.astype(np.int64))


def _rounds_by(seats: pd.DataFrame, column: str) -> dict[tuple[int, int], list[int]]:
    """The rounds in which each person had each value of the column."""
    rounds = defaultdict(list)
    for person, value, round_id in seats[["person", column, "round_id"]].to_numpy().tolist():
        rounds[person, value].append(round_id)
    return rounds
