"""Who has met whom, and had which power, in the rounds other than the one being seated."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from scorebook.core.arrays import objects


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
