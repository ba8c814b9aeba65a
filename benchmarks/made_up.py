"""Seeded, made-up events of any size."""

import numpy as np
import pandas as pd

POWERS = ("Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey")
_SYLLABLES = [consonant + vowel for consonant in "bcdfghklmnprstvz" for vowel in "aeiou"]


def event(boards: int, seed: int = 0, rounds: int = 5) -> pd.DataFrame:
    """A row per player. Everyone plays in every round, so the number of names grows with the boards."""
    random = np.random.default_rng(seed)
    centres = random.multinomial(34, random.dirichlet(np.full(7, 1.3), size=boards))
    final_year = random.integers(1906, 1913, size=(boards, 1))
    eliminated = np.where(centres == 0, random.integers(1902, final_year + 1, size=(boards, 7)), np.nan)
    per_round = -(-boards // rounds)
    syllables = random.choice(_SYLLABLES, size=(7 * per_round, 6))
    names = np.array([f"{''.join(row[:3])} {''.join(row[3:])}".title() for row in syllables], dtype=object)
    board = np.repeat(np.arange(boards), 7)
    return pd.DataFrame(
        {
            "Round": board // per_round + 1,
            "Board": board % per_round + 1,
            "Power": POWERS * boards,
            "Player": np.concatenate([random.permutation(names) for _ in range(rounds)])[: 7 * boards],
            "Centres": centres.ravel(),
            "Eliminated": eliminated.ravel(),
            "Final year": np.repeat(final_year, 7),
        }
    )
