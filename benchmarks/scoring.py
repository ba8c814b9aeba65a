"""Times `scorebook.score` under 42 systems beside a plain per-board Python loop under three.

python benchmarks/scoring.py [BOARDS]. Linux and macOS.
"""

import resource
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from timeit import timeit

import numpy as np
import pandas as pd
from made_up import event

from scorebook import score
from scorebook.core.log import Log
from scorebook.files.book import open_book
from scorebook.games.diplomacy.game import Diplomacy
from scorebook.games.diplomacy.systems import BUILT_IN, DEFAULT_IDS
from scorebook.games.scoring import check_seats
from scorebook.model.flags import Flags
from scorebook.read.extract import Reader
from scorebook.settings.combining import read_settings

_REPEATS = 9


def one_board(centres: list[int], end_years: list[float]) -> list[tuple[float, float, float]]:
    """Sum of Squares, C-Diplo de Namur (18centres) and Detour09, with no checks."""
    order = sorted(centres, reverse=True)
    years = [min(0.25 * (year - 1901), 2) for year in end_years]
    if order[0] >= 18:
        return [(100, 83, 110) if c >= 18 else (0, 0, y) for c, y in zip(centres, years, strict=True)]
    squares = sum(c * c for c in centres)
    namur, raw = [], []
    for c in centres:
        above, tied = order.index(c), order.count(c)
        namur.append(
            1 + ((0, 5, 9, 12)[c] if c < 4 else 10 + c) + sum((38, 14, 7)[above : above + tied]) / tied
        )
        raw.append(c + 2 * (c > 0) + (c - order[1] if above == 0 else 0) + max(5 - above - tied, 0))
    scale = 100 / sum(raw)
    return [
        (100 * c * c / squares, n, r * scale + (0 if c else y))
        for c, n, r, y in zip(centres, namur, raw, years, strict=True)
    ]


def plain_loop(frame: pd.DataFrame) -> pd.DataFrame:
    boards = defaultdict(list)
    for row, key in enumerate(zip(frame["Round"].tolist(), frame["Board"].tolist(), strict=True)):
        boards[key].append(row)
    centres, end_years = frame["Centres"].tolist(), frame["Eliminated"].fillna(frame["Final year"]).tolist()
    scores = [(0.0, 0.0, 0.0)] * len(frame)
    for rows in boards.values():
        for row, found in zip(
            rows, one_board([centres[r] for r in rows], [end_years[r] for r in rows]), strict=True
        ):
            scores[row] = found
    return frame.join(pd.DataFrame(scores, columns=list(DEFAULT_IDS)))


def timed(function: Callable[[], pd.DataFrame]) -> tuple[float, pd.DataFrame]:
    start = time.perf_counter()
    scores = function()
    return time.perf_counter() - start, scores[list(DEFAULT_IDS)].copy()


def main(boards: int) -> None:
    frame = event(boards)
    systems = [system.id for system in BUILT_IN.systems if system.id not in ("maxonian", "seven-eleven")]
    ours, theirs = [], []
    for _ in range(_REPEATS):
        seconds, scores = timed(lambda: score(frame, systems))
        ours.append(seconds)
        seconds, expected = timed(lambda: plain_loop(frame))
        theirs.append(seconds)
        if not np.allclose(scores, expected):
            sys.exit("The two disagree.")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{boards:,} boards, median of {_REPEATS}")
    print(f"scorebook.score, {len(systems)} systems, with checks: {np.median(ours):.2f} s")
    print(f"plain loop, 3 systems, no checks: {np.median(theirs):.2f} s")
    print(f"ratio: {np.median(ours) / np.median(theirs):.2f} (target: 0.6 at most)")
    print(f"peak memory of this whole process: {peak:.0f} MB (target: under 1,500)")


def formulas(boards: int) -> None:
    """Each copy of a built-in system beside the original: whole calls, and the arithmetic alone."""
    frame, copies = (
        event(boards),
        pd.read_csv(Path(__file__).parent.parent / "tests/data/systems-as-formulas.csv"),
    )
    log = Log()
    sheets = open_book({"Formulas": copies}, log)
    settings = read_settings([("", sheets)], Flags(), log)
    game = Diplomacy(settings, log)
    checked = check_seats(game, Reader(Diplomacy.spec, settings, {}, log).read_frame(frame, sheets))
    print("formulas, as times the built-in (target: 3 at most): scorebook.score, arithmetic alone")
    for copy in copies["System"].dropna():
        calls: list[Callable[[], object]] = [
            partial(score, frame, [name], formulas=copies if name == copy else None)
            for name in (copy, copy[3:])
        ]
        calls += [partial(game.score, checked, [name]) for name in (copy, copy[3:])]
        seconds = np.median([[timeit(call, number=1) for call in calls] for _ in range(5)], axis=0)
        print(f"  {copy[3:]:<16}{seconds[0] / seconds[1]:.2f}, {seconds[2] / seconds[3]:.2f}")


if __name__ == "__main__":
    main(count := int(sys.argv[1]) if len(sys.argv) > 1 else 100_000)
    formulas(count)
