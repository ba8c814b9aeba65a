"""What each game is worth in the standings, and to whom."""

import numpy as np
import pandas as pd

from scorebook.arrays import Floats, Objects, described, present, round_half_up
from scorebook.log import Log
from scorebook.phrases import number
from scorebook.settings.model import Settings


def rounded(scores: Floats, decimals: Floats) -> Floats:
    """`decimals` has a value for each seat; NaN leaves it unrounded."""
    scores = scores.copy()
    for places in np.unique(decimals[~np.isnan(decimals)]).tolist():
        scores[decimals == places] = round_half_up(scores[decimals == places], int(places))
    return scores


def with_worth(seats: pd.DataFrame, settings: Settings) -> pd.DataFrame:
    """Adds `base` (the score or override, rounded and adjusted), `factor` (its weights) and `official`."""
    decimals = np.full(
        len(seats), np.nan if settings.score_decimals is None else settings.score_decimals, dtype=np.float64
    )
    base = rounded(seats["override"].fillna(seats["score"]).to_numpy(), decimals) + seats[
        "adjustment"
    ].fillna(0)
    base = base.mask(seats["spoilt"] | bool({"Score decimals", "Rounds"} & settings.broken))
    factor = (seats["weight"].fillna(1) * seats["round_weight"]).mask(seats["spoilt"])
    return seats.assign(decimals=decimals, base=base, factor=factor, official=base * factor)


def official_working(seats: pd.DataFrame) -> Objects:
    """How the official value came from the score, for the seats where they differ; None elsewhere."""

    def words(
        score: float,
        override: float,
        decimals: float,
        adjustment: float,
        factor: float,
        official: float,
        reason: str | None,
    ) -> str:
        text = number(score, 6) if np.isnan(override) else f"override {number(override, 6)}"
        text += "" if np.isnan(decimals) else f" rounded to {decimals:.0f} decimals"
        text += "" if np.isnan(adjustment) else f" {signed(adjustment)} adjustment"
        text = text if factor == 1 else f"({text}) × {number(factor, 6)} weight"
        return f"{text} = {number(official, 6)}" + (f" ({reason})" if reason else "")

    changed = seats[["override", "decimals", "adjustment"]].notna().any(axis=1) | (seats["factor"] != 1)
    rows = np.flatnonzero(changed & seats["official"].notna())
    working = np.full(len(seats), None, dtype=object)
    columns = ("score", "override", "decimals", "adjustment", "factor", "official", "reason")
    working[rows] = described(words, *(seats[column].to_numpy()[rows] for column in columns))
    return working


def signed(amount: float) -> str:
    return f"{'−' if amount < 0 else '+'} {number(abs(amount), 6)}"


def shares(seats: pd.DataFrame, settings: Settings, log: Log) -> tuple[Floats, Floats]:
    """The starter's and the substitute's share of each seat. NaN if it can't be known."""
    replaced = present(seats["substitute"].to_numpy())
    if settings.replacements != "pro rata":
        starter = ~replaced | (settings.replacements == "starter")
        return starter.astype(float), (replaced & (settings.replacements == "finisher")).astype(float)
    before = seats["replaced_in"].to_numpy() - 1901
    years = seats["years"].to_numpy()
    share = np.where(replaced, np.where(before < years, before / years, np.nan), 1.0)
    for row in np.flatnonzero(np.isnan(share) & seats["official"].notna().to_numpy()).tolist():
        seat = seats.iloc[row]
        if np.isnan(before[row]):
            code, why = (
                "value-missing",
                'the year is missing. Type it under Replaced in, or as "A; B in 1905"',
            )
        elif np.isnan(years[row]):
            code, why = (
                "year-missing",
                "the power's last year is missing. Type its Final year, or when it was Eliminated",
            )
        else:
            code, why = (
                "years-out-of-order",
                f"that was after the power's last year, {years[row] + 1900:.0f}. Correct the year",
            )
        log.add(
            code,
            f"{seat['substitute']} took over from {seat['player']} and the score is split pro rata, but "
            f"{why}.",
            seat["player_at"],
            severity="error",
        )
    return share, np.where(replaced, 1 - share, 0.0)
