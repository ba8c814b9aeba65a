"""Seats whole events round by round, through `scorebook.score_event`'s own steps, and prints the measures.

python benchmarks/seating.py. Repeats are the sum of m(m − 1) / 2 over the pairs, who shared a board m times.
"""

import random
import time
from collections import Counter
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from scorebook import pipeline
from scorebook.model.flags import Flags

# Players, rounds, the repeats to reach, and whether a third meeting is allowed.
CASES = (
    (14, 3, 54, True),
    (21, 3, 45, False),
    (28, 4, 72, False),
    (35, 4, 60, False),
    (49, 4, 0, False),
    (56, 4, 0, False),
    (49, 7, 0, False),
    (350, 4, 0, False),
    (1001, 4, 0, False),
)
SEEDS = 5


class Measures(NamedTuple):
    repeats: int
    third_meetings: int
    repeated_powers: int
    slowest: float


def run_event(players: int, rounds: int, seed: int, absence: float = 0) -> Measures:
    """Of those who are present, the surplus who have played most sit out."""
    chance = random.Random(seed)
    roll_call = pd.DataFrame({"Player": [f"Player {n}" for n in range(players)]})
    sheets = {"Settings": pd.DataFrame([["Seating seed", seed]])}
    played: list[pd.DataFrame] = []
    games: Counter[int] = Counter()
    slowest = 0.0
    for round_ in range(1, rounds + 1):
        there = [n for n in range(players) if chance.random() >= absence]
        chance.shuffle(there)
        there.sort(key=lambda n: -games[n])
        sitting_out = there[: len(there) % 7]
        games.update(there[len(sitting_out) :])
        roll_call[round_] = [
            "sit out" if n in sitting_out else "yes" if n in there else "no" for n in range(players)
        ]
        start = time.process_time()
        seating = pipeline.score_event({"Roll call": roll_call, **sheets}, None, Flags()).seating
        slowest = max(slowest, time.process_time() - start)
        assert seating is not None
        centres = [5, 5, 5, 5, 5, 5, 4] * (len(seating.seats) // 7)
        played.append(seating.seats[["board", "power", "player"]].assign(round=round_, centres=centres))
        sheets["Results"] = pd.concat(played)
    boards = sheets["Results"].groupby(["round", "board"])["player"]
    met = Counter(pair for _, names in boards for pair in combinations(sorted(names), 2)).values()
    powers = int(sheets["Results"].duplicated(["player", "power"]).sum())
    return Measures(sum(m * (m - 1) // 2 for m in met), sum(m > 2 for m in met), powers, slowest)


def show(
    case: str, runs: list[Measures], repeats: float, target: float, *, allows_third: bool, seconds: int
) -> None:
    _, thirds, powers, slowest = map(max, zip(*runs, strict=True))
    is_met = repeats <= target and (allows_third or not thirds) and not powers and slowest <= seconds
    figures = (
        case,
        f"{repeats:g}",
        target,
        thirds,
        powers,
        f"{slowest:.2f} s",
        "met" if is_met else "MISSED",
    )
    print(f"| {' | '.join(map(str, figures))} |", flush=True)


def swiss(players: int, rounds: int, size: int) -> None:
    chance, played, slowest = np.random.default_rng(1), list[pd.DataFrame](), 0.0
    roll_call = pd.DataFrame({"Player": [f"Player {n}" for n in range(players)]})
    settings = [["Official system", "Recorded"], ["Table size", size], ["Seat by", "swiss"]]
    sheets = {"Settings": pd.DataFrame(settings)}
    for round_ in range(1, rounds + 1):
        roll_call[round_], start = "yes", time.process_time()
        seating = pipeline.score_event({"Roll call": roll_call, **sheets}, None, Flags()).seating
        slowest = max(slowest, time.process_time() - start)
        assert seating is not None
        scores = np.concatenate([chance.permutation(size) for _ in range(players // size)])
        played.append(seating.seats[["board", "player"]].assign(round=round_, score=scores))
        sheets["Results"] = pd.concat(played)
    tables = sheets["Results"].groupby(["round", "board"])["player"]
    met = Counter(pair for _, names in tables for pair in combinations(sorted(names), 2))
    repeats = met.total() - len(met)
    case = f"Swiss, {players} × {rounds} at tables of {size}"
    show(case, [Measures(repeats, 0, 0, slowest)], repeats, 0, allows_third=False, seconds=2)


if __name__ == "__main__":
    print(
        "| Players × rounds | Repeats | Target | Third meetings | Repeated powers | Slowest round | |\n"
        + "|---" * 7
        + "|"
    )
    for players, rounds, target, allows_third in CASES:
        runs = [run_event(players, rounds, seed) for seed in range(1, (SEEDS if players < 100 else 1) + 1)]
        worst = max(run.repeats for run in runs)
        show(
            f"{players:,} × {rounds}",
            runs,
            worst,
            target,
            allows_third=allows_third,
            seconds=2 if players < 1000 else 10,
        )
    runs = [run_event(47, 4, seed, absence=0.15) for seed in range(1, 21)]
    show(
        "47 × 4, with absences",
        runs,
        sum(run.repeats for run in runs) / len(runs),
        15,
        allows_third=True,
        seconds=2,
    )
    swiss(256, 8, 2)
    swiss(256, 8, 4)
