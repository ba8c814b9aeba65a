"""Who has met whom and had which power in the other rounds, and what a seating repeats of that."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from scorebook.core.arrays import objects
from scorebook.core.labels import titled
from scorebook.core.language import Phrase
from scorebook.core.wording import listed, say
from scorebook.model.frames import Flaw, SeatingFlaws
from scorebook.model.maps import power_name


class History:
    """People are numbered by their place in `people`."""

    def __init__(self, seats: pd.DataFrame, people: Sequence[str], powers: Sequence[str]) -> None:
        """`seats` has `round_id`, `game`, `board`, `player` and `power`. Lower round ids are earlier."""
        self.boards_in_round = seats.groupby("round_id")["game"].nunique()
        seats = seats.assign(
            person=pd.Index(objects(people), dtype=object).get_indexer(
                pd.Index(seats["player"], dtype=object)
            ),
            power=pd.Index(objects(powers), dtype=object).get_indexer(pd.Index(seats["power"], dtype=object)),
        )
        self.first_round = seats[seats["round_id"] == seats["round_id"].min()]
        self.seats = seats = seats[seats["person"] >= 0].drop_duplicates(["game", "person"])
        pairs = seats[["game", "round_id", "person"]].merge(
            seats[["game", "person"]], on="game", suffixes=("", "_met")
        )
        self.meetings = pairs[pairs["person"] != pairs["person_met"]]
        self.met = np.zeros((len(people), len(people)), dtype=np.int64)
        np.add.at(self.met, (self.meetings["person"].to_numpy(), self.meetings["person_met"].to_numpy()), 1)
        self.had = np.zeros((len(people), len(powers) + 1), dtype=np.int64)
        """How often each had each power. The last column is for having none, and is 0."""
        np.add.at(self.had, (seats["person"].to_numpy(), seats["power"].to_numpy()), 1)
        self.had[:, -1] = 0

    def fewest_repeats(self, boards: int) -> int:
        """No seating of the people on that many boards has fewer repeat meetings.

        Of those who were also in an earlier round, any two who fall on the same board in both rounds meet
        again. That happens least when they are spread evenly over the pairs of boards.
        """
        people = self.seats.groupby("round_id")["person"].nunique()
        cells = self.boards_in_round[people.index] * boards
        each, extra = people // cells, people % cells
        return int((extra * each * (each + 1) // 2 + (cells - extra) * each * (each - 1) // 2).sum())


def review(
    seats: pd.DataFrame,
    history: History,
    wishes: Mapping[tuple[int, int], Phrase],
    titles: Mapping[Any, str],
    word: Phrase,
) -> pd.DataFrame:
    """What each seat repeats, and which wishes it breaks.

    `seats` has `board`, `player`, `person`, `power` and `power_id`. `titles` names the history's rounds.
    """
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
