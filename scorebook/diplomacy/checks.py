"""Checks every board at once, and turns the sound ones into arrays."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from scorebook.arrays import Array, Bools, Floats, Ints, group_ids, position_in_group
from scorebook.diplomacy.boards import CENTRES, Boards
from scorebook.diplomacy.counts import Counts, check_years, read_counts
from scorebook.diplomacy.endings import read_endings
from scorebook.diplomacy.judge import Judge
from scorebook.diplomacy.powers import POWERS
from scorebook.diplomacy.systems.system import System
from scorebook.phrases import listed

_BOARDS_AT_ONCE = 8192


@dataclass(frozen=True)
class Checked:
    boards: Boards
    """The boards that are finished and have no error."""
    slots: Ints
    """For each row, its flat position in the boards' arrays; one past the end if it has none."""
    counts: Counts

    def by_row(self, values: Array, otherwise: object = np.nan) -> Array:
        """Values of shape (boards, 7) or (boards, 1), for each row."""
        flat = np.broadcast_to(values, self.boards.centres.shape).ravel()
        return np.append(flat, np.array([otherwise]))[self.slots]

    @property
    def scored(self) -> Bools:
        return self.slots < self.boards.centres.size

    def scores(self, systems: list[System]) -> Floats:
        """Of shape (systems, rows). Boards go in batches, whose arrays stay in the processor's cache."""
        scores = np.empty((len(systems), self.boards.centres.size + 1))
        scores[:, -1] = np.nan

        def score_batch(start: int) -> None:
            batch = self.boards[start : start + _BOARDS_AT_ONCE]
            for scores_of, system in zip(scores, systems, strict=True):
                scores_of[start * 7 : (start + len(batch)) * 7].reshape(-1, 7)[:] = system.score(batch)

        starts = range(0, len(self.boards), _BOARDS_AT_ONCE)
        if len(starts) > 2:  # NumPy releases the interpreter's lock, so threads share the work.
            with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as threads:
                list(threads.map(score_batch, starts))
        else:
            list(map(score_batch, starts))
        if np.array_equal(self.slots, np.arange(len(self.slots))):
            return scores[:, : len(self.slots)]
        return scores.take(self.slots, axis=1)


def check_boards(
    judge: Judge, *, optional: Bools | None = None, round_years: Floats | None = None
) -> Checked:
    """`optional` rows have a recorded score, so their board may go without counts.
    `round_years` is each row's final year from the Rounds sheet."""
    games = judge.games
    counts = read_counts(judge)
    waived = counts.unfinished & (False if optional is None else optional)
    _check_powers(judge, counts, ~waived)
    finished = ~counts.unfinished
    total = judge.board_sum(np.nan_to_num(counts.centres))
    _check_totals(judge, counts, total, finished & judge.sound)
    endings = read_endings(judge, counts.centres, finished)
    if round_years is not None:
        fills = np.isnan(counts.final_year) & ~games.anywhere(endings.winner) & finished
        counts.final_year = np.where(fills, round_years, counts.final_year)
    check_years(judge, counts)

    sound = judge.sound
    judge.report(
        games.first(sound & finished & (total < CENTRES)),
        "centres-under",
        counts.centres_at,
        lambda r: (
            f"{games.title(r)} has {total[r]:.0f} centres, not 34. That is right if the rest were neutral; "
            "if not, correct a count."
        ),
    )
    charted = np.nansum(counts.yearly, axis=1) > 0
    judge.report(
        games.first(counts.unfinished & ~waived),
        "in-progress",
        counts.centres_at,
        lambda r: (
            f"{games.title(r)} is in progress, so it has no scores yet: "
            + (
                (
                    f"its counts stop before its final year, {counts.final_year[r]:.0f}. If it ended "
                    "earlier, correct that year."
                )
                if charted[r]
                else "no survivor has a count."
            )
        ),
    )

    good = np.flatnonzero(sound & finished)
    slots = np.full(len(sound), len(good))
    slots[good] = group_ids(games.ids[good]) * 7 + judge.power.values[good].astype(np.int64)
    order = np.empty((len(good) // 7, 7), dtype=np.int64)
    order.ravel()[slots[good]] = good
    boards = Boards(
        counts.centres[order],
        counts.eliminated[order],
        counts.final_year[order[:, :1]],
        endings.winner[order],
        endings.left_out[order],
        counts.yearly[order],
    )
    return Checked(boards[:], slots, counts)


def _check_powers(judge: Judge, counts: Counts, wanted: Bools) -> None:
    games, power = judge.games, judge.power
    # Players may be seated before their powers are drawn.
    wanted = wanted & ~(counts.unfinished & ~games.anywhere(~power.blank))
    judge.fault(
        power.blank & wanted,
        "value-missing",
        "Power",
        lambda r: f"A row in {games.title(r)} has no power. Fill it in, or clear the row.",
    )
    known = ~np.isnan(power.values)
    keys = games.ids * 8 + np.where(known, power.values, 7).astype(np.int64)
    held = np.bincount(keys, minlength=8 * (games.ids.max(initial=0) + 1)).reshape(-1, 8)
    if (held[:, :7] == 1).all():
        return

    def message(row: int) -> str:
        times = held[games.ids[row]]
        repeated = [
            f"{p} {'twice' if n == 2 else f'{n} times'}" for p, n in zip(POWERS, times, strict=False) if n > 1
        ]
        missing = [p for p, n in zip(POWERS, times, strict=False) if n == 0]
        faults = [*repeated, *([f"{listed(missing)} missing"] if missing else [])]
        return (
            f"{games.title(row)} has {listed(faults)}. A board needs each power once: correct the powers "
            "or the board's label."
        )

    repeat = known & (position_in_group(keys) > 0)
    # An unknown power has been reported, and accounts for one that is missing.
    short = (held.sum(axis=1) < 7)[games.ids] & ~games.anywhere(repeat)
    judge.fault(games.first((repeat | short) & wanted), "powers-wrong", "Power", message)


def _check_totals(judge: Judge, counts: Counts, total: Floats, chosen: Bools) -> None:
    games = judge.games
    judge.fault(
        games.first(chosen & (total > CENTRES)),
        "centres-over",
        counts.centres_at,
        lambda r: f"{games.title(r)} has {total[r]:.0f} centres, and there are only 34. Correct a count.",
    )
    judge.fault(
        games.first(chosen & (total == 0)),
        "result-contradicted",
        counts.centres_at,
        lambda r: f"{games.title(r)} has no survivor. Correct the counts and the elimination years.",
    )
