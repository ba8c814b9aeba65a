"""Ranks by total, then by the tie-breaks, behind whoever the top board places first."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

import numpy as np
import pandas as pd

from scorebook.core.arrays import TOLERANCE, blanks, frame_of, mapped
from scorebook.core.phrases import number
from scorebook.model.traits import Criterion, TieBreak


def refine(ranks: "pd.Series[float]", values: "pd.Series[float]") -> "pd.Series[float]":
    """Ranks such as 1, 1, 3, with their ties broken by the values. More is better, and a blank is worst."""
    found, positions = np.unique(values.to_numpy(dtype=float, na_value=-np.inf), return_inverse=True)
    levels = np.append(0, np.cumsum(np.diff(found) > TOLERANCE))[positions]  # Near enough is equal.
    return ranks + pd.Series(levels, ranks.index).groupby(ranks).rank(method="min", ascending=False) - 1


def rank_by(values: "pd.Series[float]") -> "pd.Series[float]":
    return refine(pd.Series(1.0, values.index), values)


class Ranking:
    """Some players' ranks, which start out all tied, and what broke each tie."""

    def __init__(self, players: "pd.Index[int]") -> None:
        self.ranks = pd.Series(1.0, players)
        self.reasons = pd.Series("", players, dtype=object)

    @property
    def tied(self) -> "pd.Series[float]":
        return self.ranks[self.ranks.duplicated(keep=False)]

    def separate(self, criteria: Iterable[Criterion]) -> None:
        """Criteria are asked for only while some tie remains."""
        for name, values, missing in takewhile(lambda _: len(self.tied), criteria):
            tied = self.tied
            values = values.reindex(tied.index, fill_value=missing)
            self.ranks.update(refined := refine(tied, values))
            if name and (split := tied.isin(tied[refined != tied])).any():
                figures = mapped(values[split].to_numpy(), lambda v: number(v) if np.isfinite(v) else "none")
                earlier = self.reasons[tied.index[split]]
                self.reasons.update(earlier.mask(earlier != "", earlier + "; ") + (f"{name}: " + figures))

    def break_ties(self, tie_breaks: Sequence[TieBreak], games: pd.DataFrame) -> None:
        for tie_break in takewhile(lambda _: len(self.tied), tie_breaks):
            self.separate(tie_break.criteria(games[games["player"].isin(self.tied.index)]))


def rank_players(
    totals: "pd.Series[float]", games: pd.DataFrame, tie_breaks: Sequence[TieBreak], top_places: int
) -> pd.DataFrame:
    """`rank` and `tie_break` for the players of `totals`.

    `games` is as `TieBreak` describes, with the unscored games too, and with `on_top_board`.
    """
    top_board, games = games[games["on_top_board"]], games.dropna(subset="score")
    placed = frame_of({"rank": np.empty(0), "tie_break": blanks(0)})
    if len(top_board) and top_board["score"].notna().all():
        scores = top_board.groupby("player")["score"].sum()
        finalists = Ranking(totals.index.intersection(scores.index))
        finalists.separate([Criterion("", scores), Criterion("then total", totals)])
        finalists.break_ties(tie_breaks, games)
        reasons = [
            "; ".join(filter(None, (f"top board score: {number(scores[player])}", reason)))
            for player, reason in zip(finalists.reasons.index, finalists.reasons, strict=True)
        ]
        placed = pd.DataFrame({"rank": finalists.ranks, "tie_break": reasons})[finalists.ranks <= top_places]
    rest = Ranking(totals.index.difference(placed.index))
    rest.separate([Criterion("", totals)])
    rest.break_ties(tie_breaks, games)
    return pd.concat([placed, pd.DataFrame({"rank": rest.ranks + len(placed), "tie_break": rest.reasons})])
