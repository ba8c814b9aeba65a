"""Awards for the best single games, such as the best with each power."""

from typing import Any

import numpy as np
import pandas as pd

from scorebook.core.arrays import TOLERANCE, objects
from scorebook.core.wording import say
from scorebook.model.frames import Awards
from scorebook.model.maps import power_name
from scorebook.model.spec import Award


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
        has_won = games.merge(winners[["group", "player", "place"]], how="left")["place"].notna().to_numpy()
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
    for column in award.by:
        sign = {"score": games["sign"], "table_score": games["score_sign"]}.get(column, 1)
        values = (games[column] * sign).fillna(-np.inf)
        games = games[values >= values.groupby(games["group"]).transform("max") - TOLERANCE]
    return games.drop_duplicates(["group", "player"]).sort_values(["group", "player"])
