"""The tie-breaks that every game has, and which of those that are asked for can be used."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from scorebook.core.arrays import TOLERANCE
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.wording import say
from scorebook.model.scored import ScoredGames
from scorebook.model.settings import Settings
from scorebook.model.spec import Criterion, TieBreak
from scorebook.standings.ranking import DIRECTOR

OPPONENTS, HEAD_TO_HEAD = Phrase("opponents"), Phrase("head to head")
OF_EVERY_GAME = (OPPONENTS, HEAD_TO_HEAD, DIRECTOR)


def usable_tie_breaks(
    scored: ScoredGames, tie_order: "pd.Series[float]", settings: Settings, log: Log | None = None
) -> list[TieBreak]:
    has_scores = scored.seats["score"].notna()
    facts = scored.facts[has_scores]
    unknown = set(facts.columns[facts.isna().all()]) if has_scores.any() else set()
    by_director = Criterion(DIRECTOR, tie_order.dropna(), np.inf, lower_wins=True)
    every = (
        *scored.spec.tie_breaks,
        TieBreak(OPPONENTS, _opponents),
        TieBreak(HEAD_TO_HEAD, _head_to_head),
        TieBreak(DIRECTOR, lambda games: iter([by_director])),
    )
    usable: dict[str, TieBreak] = {one.name: one for one in every if one.fact not in unknown}
    if log and (unusable := [name for name in settings.tie_breaks if name not in usable]):
        message = Phrase(
            "These results have no {unusable:or} to break ties with. Take that out of Tie-breaks, which can "
            "use {usable:and}."
        )
        at = settings.at("tie_breaks")
        log.add("setting-unused", message, at, severity="question", unusable=unusable, usable=usable)
    return [usable[name] for name in settings.tie_breaks if name in usable]


def with_opponents(games: pd.DataFrame, totals: "pd.Series[float]", settings: Settings) -> pd.DataFrame:
    """The games with `opponents`, the mean total of the others at the table, if that is asked for."""
    if OPPONENTS not in settings.tie_breaks:
        return games
    known = pd.DataFrame({"sum": games["player"].map(totals) * games["share"], "count": games["share"]})
    known = known.where(known["sum"].notna(), 0)
    others = known.groupby(games["game"]).transform("sum") - known.groupby(games["seat"]).transform("sum")
    return games.assign(opponents=(others["sum"] / others["count"]).where(others["count"] > TOLERANCE, 0))


def _opponents(games: pd.DataFrame) -> Iterator[Criterion]:
    sums = (games["opponents"] * games["share"]).groupby(games["player"]).sum()
    yield Criterion(say(OPPONENTS), sums, lower_wins=bool((games["sign"] < 0).any()))


def _head_to_head(games: pd.DataFrame) -> Iterator[Criterion]:
    """How often each finished ahead of another with whom they are tied."""
    order = games["place"].fillna(-games["sign"] * games["score"] / games["share"]).round(9)
    behind = order.groupby([games["game"], games["tie"]]).rank(method="min", ascending=False) - 1
    yield Criterion(say(HEAD_TO_HEAD), behind.groupby(games["player"]).sum())
