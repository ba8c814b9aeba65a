"""Awards for the best single games, such as the best with each power."""

from typing import Any

import numpy as np
import pandas as pd

from scorebook.core.arrays import TOLERANCE, group_ids, group_max, objects
from scorebook.core.wording import say
from scorebook.model.frames import Awards
from scorebook.model.maps import power_name
from scorebook.model.spec import Award

_SIGNS = {"score": "sign", "table_score": "score_sign"}


def give_awards(
    award: Award | None,
    games: pd.DataFrame,
    seats: pd.DataFrame,
    names: "pd.Index[Any]",
    *,
    has_powers: bool,
    with_runners_up: bool,
) -> pd.DataFrame:
    """The awards' winners. `games` is as `TieBreak` describes.

    Its scores are before weights, which say how much a round matters and not how well it was played.
    """
    if award is None:
        return Awards.empty()
    games = games.assign(group=games["seat"].map(seats[award.group]))
    games = games.dropna(subset=["group", "score", *award.needs])
    winners = _best(games, award).assign(place=1)
    if with_runners_up:
        entrants = pd.MultiIndex.from_frame(games[["group", "player"]])
        has_won = entrants.isin(pd.MultiIndex.from_frame(winners[["group", "player"]]))
        winners = pd.concat([winners, _best(games[~has_won], award).assign(place=2)])
    is_shared = winners.duplicated(["group", "place"], keep=False)
    titles = (award_title(group, has_powers=has_powers) for group in winners["group"])
    return Awards.frame(
        group=winners["group"],
        player=names.to_numpy()[winners["player"]],
        seat=winners["seat"],
        score=winners["score"],
        place=winners["place"],
        is_shared=is_shared,
        title=objects(
            as_shared(title) if shared else title for title, shared in zip(titles, is_shared, strict=True)
        ),
    )


def award_title(group: str, *, has_powers: bool) -> str:
    """An award's name. In a game that has no powers, the group is a side that the user has named."""
    return say("Best {power}", power=power_name(group) if has_powers else group)


def as_shared(award: str) -> str:
    return say("{award} (shared)", award=award)


def _best(games: pd.DataFrame, award: Award) -> pd.DataFrame:
    """Each group's best games, one for each player who has one."""
    groups, is_best = group_ids(games["group"].to_numpy()), np.ones(len(games), dtype=bool)
    for column in award.by:
        sign = games[_SIGNS[column]].to_numpy() if column in _SIGNS else 1
        values = games[column].to_numpy(dtype=float) * sign
        values = np.where(is_best & ~np.isnan(values), values, -np.inf)
        is_best &= values >= group_max(groups, values) - TOLERANCE
    return games[is_best].drop_duplicates(["group", "player"]).sort_values(["group", "player"])
