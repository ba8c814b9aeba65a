"""The boards that can be scored, and the way from their arrays back to the seats."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from scorebook.core.arrays import Array, Bools, Floats, Ints, Objects, blanks
from scorebook.core.language import translated
from scorebook.games.diplomacy.boards import Boards
from scorebook.games.diplomacy.systems.system import System
from scorebook.model.scored import SystemScores

_BOARDS_AT_ONCE = 8192


@dataclass(frozen=True, eq=False, repr=False)
class SoundBoards:
    boards: Boards
    """The boards that are finished and have no error."""
    slots: Ints
    """For each row, its flat position in the boards' arrays; one past the end if it has none."""
    not_played: Bools
    """The rows of powers that were left out of their game, and get no score."""

    def by_row(self, values: Array, otherwise: object = np.nan) -> Array:
        """Values of shape (boards, powers) or (boards, 1), for each row."""
        flat = np.broadcast_to(values, self.boards.centres.shape).ravel()
        return np.append(flat, np.array([otherwise]))[self.slots]

    @property
    def scored(self) -> Bools:
        return self.slots < self.boards.centres.size

    @cached_property
    def gets_score(self) -> Bools:
        return self.scored & ~self.not_played

    def working(self, system: System) -> Objects:
        return np.where(self.not_played, blanks(1), self.by_row(system.working(self.boards), None))

    def score(self, systems: Sequence[System]) -> list[SystemScores]:
        return [
            SystemScores(
                s.id,
                s.name,
                s.description,
                translated(s.source),
                s.decimals,
                scores,
                partial(self.working, s),
            )
            for s, scores in zip(systems, self._scores(systems), strict=True)
        ]

    def _scores(self, systems: Sequence[System]) -> Floats:
        """The scores, of shape (systems, rows).

        Boards go in batches, whose arrays stay in the processor's cache.
        """
        scores = np.empty((len(systems), self.boards.centres.size + 1))
        scores[:, -1] = np.nan
        width = len(self.boards.map.powers)

        def score_batch(start: int) -> None:
            batch = self.boards[start : start + _BOARDS_AT_ONCE]
            seats = slice(start * width, (start + len(batch)) * width)
            for scores_of, system in zip(scores, systems, strict=True):
                scores_of[seats].reshape(-1, width)[:] = system.score(batch)

        starts = range(0, len(self.boards), _BOARDS_AT_ONCE)
        if len(starts) > 2:  # NumPy releases the interpreter's lock, so threads share the work.
            with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as threads:
                list(threads.map(score_batch, starts))
        else:
            list(map(score_batch, starts))
        scores[:, self.slots[self.not_played]] = np.nan
        if np.array_equal(self.slots, np.arange(len(self.slots))):
            return scores[:, : len(self.slots)]
        return scores.take(self.slots, axis=1)
