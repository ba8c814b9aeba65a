"""Seats that follow from the standings: the top board, seating by standings, and the order of choosing."""

import random
from collections import Counter
from collections.abc import Callable, Collection, Sequence

import numpy as np
import pandas as pd

from scorebook.core.arrays import Ints
from scorebook.model.event import RankedEvent


class StandingOrder:
    """People from the best placed down. Those who are level go in an order drawn by lot."""

    def __init__(self, event: RankedEvent, people: Sequence[str], last: Collection[str], seed: str) -> None:
        """Those in `last`, such as standbys, come after everyone else."""
        table = event.players[event.players["games"] > 0].set_index("name").reindex(list(people))
        chance = random.Random(seed)
        self.people, self.has_standings = people, bool(table["total"].notna().any())
        self.levels = list(
            zip(
                table.index.isin(last),
                table["rank"].fillna(np.inf),
                -table["total"].round(9).fillna(-np.inf),
                strict=True,
            )
        )
        self.keys = [(level, chance.random()) for level in self.levels]

    def fill(
        self,
        person: Ints,
        board: Ints,
        room: dict[int, int],
        later_boards: int,
        warn: Callable[[int, list[str]], None],
    ) -> None:
        """Gives each board in `room`, in turn, that many of the best entries that have no `board` yet.

        A second seat comes after every first one. `later_boards` is how many are left to be filled otherwise.
        """
        is_second = pd.Index(person).duplicated()
        queue = sorted(np.flatnonzero(board < 0).tolist(), key=lambda e: (is_second[e], self.keys[person[e]]))
        for position, (number, count) in enumerate(room.items()):
            left = Counter(person[queue].tolist())
            boards_after = len(room) - position - 1 + later_boards
            seated = set(person[board == number].tolist())
            taken: list[int] = []
            # Someone with more seats than there are boards after this one must sit here.
            for entry in sorted(queue, key=lambda e: left[person[e]] <= boards_after):
                if len(taken) < count and person[entry] not in seated:
                    seated.add(person[entry])
                    taken.append(entry)
            board[taken] = number
            queue = [entry for entry in queue if entry not in taken]
            inside = {self.levels[person[entry]] for entry in taken}
            if queue and not is_second[queue[0]] and (level := self.levels[person[queue[0]]]) in inside:
                level_entries = (entry for entry in (*taken, *queue) if self.levels[person[entry]] == level)
                warn(number, list(dict.fromkeys(self.people[person[entry]] for entry in level_entries)))

    def picks(self, person: Ints, board: Ints) -> Ints:
        """Each entry's turn to choose at its board, from 1."""
        order = sorted(range(len(person)), key=lambda entry: self.keys[person[entry]])
        turns = pd.Series(board[order], index=order).groupby(board[order]).cumcount() + 1
        return np.asarray(turns.sort_index())
