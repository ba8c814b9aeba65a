"""The order of sitting at a table, in a game with no powers. Seat 1 starts.

Where the results have no Seat, a past table is taken to have sat as it was told, which is worked out again.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, permutations

import numpy as np
import pandas as pd

from scorebook.core.arrays import Bools
from scorebook.core.labels import label_order
from scorebook.core.spelling import name_key
from scorebook.model.settings import Settings
from scorebook.seating.standing import seed_of

_MOST_TRIED = 720


class Sitting:
    """Who has started, and who has sat beside whom."""

    def __init__(self, seats: pd.DataFrame, settings: Settings) -> None:
        """`seats` are those of the other rounds. Lower round ids are earlier."""
        self._starts: Counter[str] = Counter()
        self._neighbours: Counter[frozenset[str]] = Counter()
        self.first_tables: list[list[str]] = []
        """The first round's, in the order of their labels."""
        self._first_seat: dict[str, int] = {}
        for (_, key), in_round in seats.dropna(subset="player").groupby(["round_id", "key"]):
            names, numbers = in_round["player"].to_numpy(), in_round["seat_number"].to_numpy()
            games = sorted(
                in_round.groupby("game").indices.values(),
                key=lambda rows: label_order(in_round["board"].iloc[rows[0]]),
            )
            tables = [
                self.order(names[rows].tolist(), numbers[rows].tolist(), seed_of(settings, str(key)))
                for rows in games
            ]
            if not self.first_tables:
                self.first_tables = tables
                self._first_seat = {name: seat for table in tables for seat, name in enumerate(table)}
            for table in tables:
                self._starts[table[0]] += 1
                self._neighbours.update(_pairs(table))

    def is_due_to_start(self, people: Sequence[str]) -> Bools:
        starts = np.array([self._starts[name] for name in people])
        return np.asarray(starts == starts.min())

    def order(self, names: Sequence[str], typed: Sequence[float], seed: str) -> list[str]:
        """A table's players in their order of sitting.

        Those with a seat in the results keep it, and the others take the free ones.
        """
        numbers = sorted(
            (number, name) for number, name in zip(typed, names, strict=True) if not np.isnan(number)
        )
        if numbers:
            order = sorted(
                (name for name, number in zip(names, typed, strict=True) if np.isnan(number)), key=name_key
            )
            for number, name in numbers:
                order.insert(int(number) - 1, name)
            return order
        chance = random.Random(" ".join([seed, *sorted(map(name_key, names))]))
        # Going by the first round's seats gives each table of `designs.py` a starter who is due.
        by_lot = sorted(
            sorted(names, key=name_key),
            key=lambda name: (self._starts[name], self._first_seat.get(name, 0), chance.random()),
        )
        best, least = by_lot, self._repeats(by_lot)
        for order in islice(_orders(by_lot, chance), _MOST_TRIED):
            if not least:
                break
            if (repeats := self._repeats(order)) < least:
                best, least = order, repeats
        return best

    def _repeats(self, order: Sequence[str]) -> int:
        return sum(self._neighbours[pair] for pair in _pairs(order))


def _pairs(order: Sequence[str]) -> set[frozenset[str]]:
    """The pairs of neighbours. The table is round, so the last sits beside the first."""
    return set(map(frozenset, pairwise([*order, order[0]])))


def _orders(names: list[str], chance: random.Random) -> Iterator[list[str]]:
    """Orders of sitting with the same starter: all of them at a small table, and any at a large one."""
    starter, *others = names
    if len(others) <= 6:
        yield from ([starter, *order] for order in permutations(others))
        return
    while True:
        yield [starter, *sorted(others, key=lambda _: chance.random())]
