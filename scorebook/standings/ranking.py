"""Ranks by total, then by the tie-breaks, behind whoever the top board places first."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import takewhile
from typing import NamedTuple

import numpy as np
import pandas as pd

from scorebook.core.arrays import TOLERANCE, Bools, Floats, mapped
from scorebook.core.labels import game_title, label_key
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.wording import number, say
from scorebook.model.scored import ScoredGames
from scorebook.model.seats import on_board
from scorebook.model.settings import Settings
from scorebook.model.spec import Criterion, TieBreak


class TopBoard(NamedTuple):
    seats: Bools
    places: int
    facts: tuple[tuple[str, str], ...]
    """The columns that order it, each with its name in words."""
    ties: str
    """The value of `Top board ties`."""
    tie_order: "pd.Series[float]"
    """The director's, by player."""
    picks: Floats
    """For each seat."""
    is_missing: bool
    """Whether it is named, but is neither in the results nor in a round that is to come."""


def find_top_board(scored: ScoredGames, settings: Settings, tie_order: "pd.Series[float]") -> TopBoard:
    seats = scored.seats
    found, is_missing = np.zeros(len(seats), dtype=bool), bool(settings.top_board)
    if settings.top_board and settings.top_places:
        round_, _ = settings.top_board
        round_keys = seats["round_id"].map(scored.rounds["key"]).to_numpy()
        found = on_board(round_keys, seats["board"].to_numpy(), settings.top_board)
        is_missing = not (found.any() or any(label_key(r.label) == label_key(round_) for r in scored.to_come))
    facts = scored.spec.top_board_facts.get(settings.top_board_by, (("score", Phrase("score")),))
    places, picks = settings.top_places or 0, seats["pick"].to_numpy()
    return TopBoard(found, places, facts, settings.top_board_ties, tie_order, picks, is_missing)


def warn_of_missing_top_board(scored: ScoredGames, settings: Settings, log: Log) -> None:
    if settings.top_board and settings.top_places:
        message = Phrase(
            "The top board, {game}, has no results. That is right if it is still to come; if not, correct it."
        )
        game = game_title(scored.spec.word, *settings.top_board)
        log.add("round-without-games", message, settings.at("top_board"), game=game)


DIRECTOR = Phrase("director")
_REASON = Phrase("{subject}: {detail}")


def _levels(values: "pd.Series[float]") -> "pd.Series[int]":
    """Whole numbers in the order of the values, equal where those are near enough. A blank is lowest."""
    found, positions = np.unique(values.to_numpy(dtype=float, na_value=-np.inf), return_inverse=True)
    return pd.Series(np.append(0, np.cumsum(np.diff(found) > TOLERANCE))[positions], values.index)


def rank_by(values: "pd.Series[float]") -> "pd.Series[float]":
    """Ranks such as 1, 1, 3. More is better."""
    return _levels(values).rank(method="min", ascending=False)


def refine(ranks: "pd.Series[float]", values: "pd.Series[float]") -> "pd.Series[float]":
    """The ranks, with their ties broken by the values."""
    return ranks + _levels(values).groupby(ranks).rank(method="min", ascending=False) - 1


class Ranking:
    """Some players' ranks by their values, and what went on to break each tie."""

    def __init__(self, values: "pd.Series[float]") -> None:
        self.ranks = rank_by(values)
        self.reasons = pd.Series("", values.index, dtype=object)
        self.unsettled: list[tuple[str, list[int]]] = []
        """Each tie that stands for want of a fact: the criterion, and the players."""
        self.by_top_board: list[int] = []
        self.names_top_board = False
        """Whether the reasons of those players say that the top board placed them."""

    @property
    def tied(self) -> "pd.Series[float]":
        """The ranks of those whose tie may still be broken."""
        tied = self.ranks[self.ranks.duplicated(keep=False)]
        return tied.drop([player for _, players in self.unsettled for player in players])

    def separate(self, criteria: Iterable[Criterion], wording: Phrase = _REASON) -> None:
        """Criteria are asked for only while some tie remains. `wording` takes a name and a figure."""
        for name, values, missing, lower_wins in takewhile(lambda _: not self.ranks.is_unique, criteria):
            tied = self.tied
            values = values.reindex(tied.index, fill_value=missing)
            for rank in tied[values.isna()].unique():
                self.unsettled.append((name, list(tied.index[tied == rank])))
                values[tied == rank] = 0
            self.ranks.update(refined := refine(tied, -values if lower_wins else values))
            if (split := tied.isin(tied[refined != tied])).any():
                reasons = mapped(values[split].to_numpy(), partial(_reason, wording, name))
                earlier = self.reasons[tied.index[split]]
                self.reasons.update(earlier.mask(earlier != "", earlier + "; ") + reasons)

    def break_ties(self, tie_breaks: Sequence[TieBreak], games: pd.DataFrame) -> None:
        for tie_break in takewhile(lambda _: not self.ranks.is_unique, tie_breaks):
            ties = games["player"].map(self.tied)
            self.separate(tie_break.criteria(games.assign(tie=ties)[ties.notna() & games["score"].notna()]))


def _reason(wording: Phrase, criterion: str, value: float) -> str:
    return say(wording, subject=criterion, detail=number(value) if np.isfinite(value) else Phrase("none"))


def rank_players(
    totals: "pd.Series[float]",
    games: pd.DataFrame,
    tie_breaks: Sequence[TieBreak],
    top_board: TopBoard | None,
    sign: int = 1,
) -> Ranking:
    """The players' ranks, and what decided each.

    `games` is as `TieBreak` describes, with the unscored games too. `sign` is -1 if less is better.
    """
    final = games[top_board.seats[games["seat"]]] if top_board and top_board.seats.any() else None
    if top_board is None or final is None or final.empty or final["score"].hasnans:
        ranking = Ranking(totals * sign)
        ranking.break_ties(tie_breaks, games)
        return ranking
    final = final.assign(pick=top_board.picks[final["seat"]])[final["player"].isin(totals.index)]
    by_player = final.groupby("player")
    finalists = Ranking(pd.Series(0.0, by_player.size().index))
    facts = [
        Criterion(say("top board {fact}", fact=name), by_player[fact].sum(skipna=False), lower_wins=sign < 0)
        for fact, name in top_board.facts
    ]
    ties = {
        "total": Criterion(Phrase("total"), totals, lower_wins=sign < 0),
        "last pick": Criterion(Phrase("pick"), by_player["pick"].max()),
        "director": Criterion(DIRECTOR, top_board.tie_order.dropna(), np.inf, lower_wins=True),
    }
    finalists.separate(facts)
    names_top_board = bool((finalists.reasons != "").any())
    finalists.separate([ties[top_board.ties]], Phrase("then {subject}: {detail}"))
    finalists.break_ties(tie_breaks, games)
    placed = finalists.ranks.index[finalists.ranks <= top_board.places]
    ranking = rank_players(totals.drop(placed), games, tie_breaks, None, sign)
    ranking.ranks = pd.concat([finalists.ranks[placed], ranking.ranks + len(placed)])
    ranking.reasons = pd.concat([finalists.reasons[placed], ranking.reasons])
    ranking.by_top_board, ranking.names_top_board = list(placed), names_top_board
    ranking.unsettled += [tie for tie in finalists.unsettled if tie[1][0] in placed]
    return ranking
