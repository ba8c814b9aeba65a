"""Times each grouping function of `core/arrays.py` beside the pandas that it stands in for.

python benchmarks/grouping.py. The sizes are those of a 40-board and a 10,000-board event.
"""

from collections.abc import Callable
from timeit import repeat

import numpy as np
import pandas as pd

from scorebook.core.arrays import group_any, group_ids, group_sum, group_text


def cases(rows: int) -> dict[str, tuple[Callable[[], object], Callable[[], object]]]:
    random = np.random.default_rng(0)
    ids, values = np.arange(rows) // 7, random.random(rows)
    rounds, mask, texts = ids % 5, values > 0.9, np.full(rows, "text", dtype=object)
    return {
        "`group_ids`, against `ngroup`": (
            lambda: group_ids(rounds, ids),
            lambda: pd.Series(ids).groupby([rounds, ids], sort=False).ngroup(),
        ),
        "`group_any`, against `transform`": (
            lambda: group_any(ids, mask),
            lambda: pd.Series(mask).groupby(ids).transform("any"),
        ),
        "`group_sum`, against `sum`": (
            lambda: group_sum(ids, values),
            lambda: pd.Series(values).groupby(ids).sum(),
        ),
        "`group_text`, against `agg`": (
            lambda: group_text(ids, texts, rows // 7, ", "),
            lambda: pd.Series(texts).groupby(ids).agg(", ".join),
        ),
    }


if __name__ == "__main__":
    print("| Times as fast | 280 rows | 70,000 rows |\n|---|---|---|")
    small, large = cases(280), cases(70_000)
    for name in small:
        times = [[min(repeat(way, number=3, repeat=7)) for way in size[name]] for size in (small, large)]
        print(f"| {name} | " + " | ".join(f"{theirs / ours:.1f}" for ours, theirs in times) + " |")
