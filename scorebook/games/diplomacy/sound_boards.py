"""Checks every board at once, and turns the sound ones into arrays."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import pandas as pd

from scorebook.core.arrays import Array, Bools, Floats, Ints, Objects, blanks, group_ids
from scorebook.core.phrases import listed
from scorebook.games.diplomacy.boards import Boards
from scorebook.games.diplomacy.checker import BoardChecker
from scorebook.games.diplomacy.counts import Counts, check_years, read_counts
from scorebook.games.diplomacy.endings import DEFEATED, ELIMINATED, NOT_PLAYED, parse_result, read_endings
from scorebook.games.diplomacy.systems.system import System

_BOARDS_AT_ONCE = 8192


@dataclass(frozen=True)
class SoundBoards:
    boards: Boards
    """The boards that are finished and have no error."""
    slots: Ints
    """For each row, its flat position in the boards' arrays; one past the end if it has none."""
    counts: Counts
    not_played: Bools
    """The rows of powers that were left out of their game, and get no score."""

    def by_row(self, values: Array, otherwise: object = np.nan) -> Array:
        """Values of shape (boards, powers) or (boards, 1), for each row."""
        flat = np.broadcast_to(values, self.boards.centres.shape).ravel()
        return np.append(flat, np.array([otherwise]))[self.slots]

    @property
    def scored(self) -> Bools:
        return self.slots < self.boards.centres.size

    @property
    def gets_score(self) -> Bools:
        return self.scored & ~self.not_played

    def working(self, system: System) -> Objects:
        return np.where(self.not_played, blanks(1), self.by_row(system.working(self.boards), None))

    def scores(self, systems: list[System]) -> Floats:
        """Of shape (systems, rows). Boards go in batches, whose arrays stay in the processor's cache."""
        scores = np.empty((len(systems), self.boards.centres.size + 1))
        scores[:, -1] = np.nan

        width = len(self.boards.map.powers)

        def score_batch(start: int) -> None:
            batch = self.boards[start : start + _BOARDS_AT_ONCE]
            for scores_of, system in zip(scores, systems, strict=True):
                scores_of[start * width : (start + len(batch)) * width].reshape(-1, width)[:] = system.score(
                    batch
                )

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


def check_boards(checker: BoardChecker) -> SoundBoards:
    games, settings, on = checker.games, checker.settings, checker.settings.map
    result = checker.read("Result", parse_result).values
    not_played = checker.not_played = result == NOT_PLAYED
    counts = read_counts(checker, (result == ELIMINATED) | (result == DEFEATED), not_played)
    needs_no_counts = counts.unfinished & checker.recorded
    _check_powers(checker, counts, ~needs_no_counts)
    finished = ~counts.unfinished
    total = checker.board_sum(np.nan_to_num(counts.centres))

    def report_total(mask: Bools, code: str, rest: str) -> None:
        checker.report(
            games.first(mask),
            code,
            counts.centres_at,
            lambda r: f"{games.title(r)} has {rest.format(total[r])}",
        )

    counted = finished & checker.sound
    over, empty = counted & (total > on.centres), counted & (total == 0)
    report_total(over, "centres-over", f"{{:.0f}} centres, and there are only {on.centres}. Correct a count.")
    report_total(empty, "result-contradicted", "no survivor. Correct the counts and the elimination years.")
    checker.has_error |= over | empty
    endings = read_endings(checker, result, counts.centres, finished)
    if round_years := {key: entry.final_year for key, entry in settings.rounds.items() if entry.final_year}:
        fills = np.isnan(counts.final_year) & ~games.anywhere(endings.winner) & finished
        counts.final_year = np.where(
            fills, checker.by_round(round_years.get).astype(float), counts.final_year
        )
    check_years(checker, counts)

    sound = checker.sound
    advice = "That is right if the rest were neutral; if not, correct a count."
    report_total(
        sound & finished & (total < on.centres) & ~games.anywhere(not_played),
        "centres-under",
        f"{{:.0f}} centres, not {on.centres}. {advice}",
    )

    def in_progress(row: int) -> str:
        why = "no survivor has a count."
        if np.nansum(counts.yearly[row]) > 0:
            year = counts.final_year[row]
            why = (
                f"its counts stop before its final year, {year:.0f}. If it ended earlier, correct that year."
            )
        return f"{games.title(row)} is in progress, so it has no scores yet: {why}"

    checker.report(
        games.first(counts.unfinished & ~needs_no_counts), "in-progress", counts.centres_at, in_progress
    )

    width = len(on.powers)
    good = np.flatnonzero(sound & finished)
    slots = np.full(len(sound), len(good))
    slots[good] = group_ids(games.ids[good]) * width + checker.power.values[good].astype(np.int64)
    order = np.empty((len(good) // width, width), dtype=np.int64)
    order.ravel()[slots[good]] = good
    boards = Boards(
        on,
        counts.centres[order],
        np.where(not_played, on.first_year - 1, counts.eliminated)[order],
        counts.final_year[order[:, :1]],
        endings.winner[order],
        endings.left_out[order],
        counts.yearly[order],
    )
    return SoundBoards(boards[:], slots, counts, not_played)


def _check_powers(checker: BoardChecker, counts: Counts, wanted: Bools) -> None:
    games, power, names = checker.games, checker.power, checker.settings.map.powers
    # Players may be seated before their powers are drawn.
    wanted = wanted & ~(counts.unfinished & ~games.anywhere(~power.blank))
    # Where powers are chosen in turn, they may be typed one by one.
    is_choosing = counts.unfinished & (np.bincount(games.ids)[games.ids] == len(names))
    checker.report_error(
        power.blank & wanted & ~is_choosing,
        "value-missing",
        "Power",
        lambda r: f"A row in {games.title(r)} has no power. Fill it in, or clear the row.",
    )
    known = ~np.isnan(power.values)
    keys = games.ids * (len(names) + 1) + np.where(known, power.values, len(names)).astype(np.int64)
    # How often each board has each power, and in a last column an unknown one.
    held = np.bincount(keys, minlength=(len(names) + 1) * (games.ids.max(initial=0) + 1)).reshape(
        -1, len(names) + 1
    )
    if (held[:, :-1] == 1).all():
        return

    def message(row: int) -> str:
        times = held[games.ids[row]]
        repeated = [
            f"{p} {'twice' if n == 2 else f'{n} times'}" for p, n in zip(names, times, strict=False) if n > 1
        ]
        missing = [p for p, n in zip(names, times, strict=False) if n == 0]
        faults = [*repeated, *([f"{listed(missing)} missing"] if missing else [])]
        return (
            f"{games.title(row)} has {listed(faults)}. A board needs each power once: correct the powers "
            "or the board's label."
        )

    repeat = known & pd.Index(keys).duplicated()
    # An unknown power has been reported, and accounts for one that is missing.
    short = (held.sum(axis=1) < len(names))[games.ids] & ~games.anywhere(repeat)
    checker.report_error(games.first((repeat | short) & wanted), "powers-wrong", "Power", message)
