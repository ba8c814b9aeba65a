"""Each player's career, and the club's records."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from scorebook.competitions.archive.rating import groups, ratings
from scorebook.core.arrays import Bools, Ints, group_ids
from scorebook.core.wording import say
from scorebook.model.frames import Careers
from scorebook.model.maps import power_name
from scorebook.model.roster import Appearances
from scorebook.model.settings import Settings
from scorebook.standings.players import roster

_MOST_HOLDERS = 10


def list_careers(seats: pd.DataFrame, named: Appearances, settings: Settings, minimum: int) -> pd.DataFrame:
    count, game = len(named.names), seats["game"].to_numpy()
    player: Ints = named.coded.codes.astype(np.int64) - 1
    # Each seat with no name is taken for a stranger who played once.
    anyone = np.where(player < 0, count + np.cumsum(player < 0) - 1, player)
    game = group_ids(
        np.where(seats["margin"].isna(), -1 - np.arange(len(game)), game)
    )  # They met no rival there.
    rating = ratings(anyone, game, seats["margin"].fillna(0).to_numpy())[:count].round(9) + 0
    dated, known = pd.factorize(seats["date"], sort=True)
    days = np.append(known.to_numpy(dtype=object), np.array([None]))
    by_player = seats.assign(day=np.where(dated < 0, np.nan, dated))[player >= 0].groupby(player[player >= 0])
    unranked = roster(named.names, settings.players)["unranked"].to_numpy(dtype=bool)
    is_rated = (by_player["place"].count().to_numpy() >= max(minimum, 1)) & ~unranked
    total = pd.Series(rating).where(is_rated)
    careers = Careers.frame(
        name=named.names.to_numpy(),
        rank=total.rank(method="min", ascending=False),
        total=total,
        games=by_player.size(),
        events=by_player["event"].nunique(),
        mean_score=by_player["score"].mean(),
        mean_place=by_player["place"].mean(),
        tops=by_player["top"].sum(min_count=1).round(9),
        solos=by_player["solo"].sum(min_count=1),
        mean_centres=by_player["centres"].mean(),
        first=days[by_player["day"].min().fillna(-1).astype(int)],
        last=days[by_player["day"].max().fillna(-1).astype(int)],
        group=_numbered(groups(anyone, game)[:count], is_rated),
        unranked=unranked,
    )
    return careers.sort_values(["rank", "games"], ascending=[True, False], kind="stable")


def _numbered(leaders: Ints, is_rated: Bools) -> Ints:
    """Each player's group, numbered from 1 for the group with the most rated players."""
    sizes = np.bincount(leaders, is_rated)
    return np.asarray(np.argsort(np.argsort(-sizes, kind="stable"))[leaders] + 1)


def list_records(seats: pd.DataFrame, careers: pd.DataFrame, sign: int, *, has_powers: bool) -> pd.DataFrame:
    """A record that is shared lists its earliest holders. A `sign` of 0 says that no score is a record."""
    careers = careers[~careers["unranked"]].sort_index()
    seats = seats[seats["player"].isin(careers["name"])]
    columns = ["record", "player", "value", "event", "date", "holders"]
    found = [
        best.head(_MOST_HOLDERS).assign(record=record, holders=len(best)).reindex(columns=columns)
        for record, best in _records(seats, careers, sign, has_powers=has_powers)
        if len(best)
    ]
    return pd.concat(found, ignore_index=True) if found else pd.DataFrame(columns=columns)


def _records(
    seats: pd.DataFrame, careers: pd.DataFrame, sign: int, *, has_powers: bool
) -> Iterator[tuple[str, pd.DataFrame]]:
    scores = seats.assign(value=seats["score"].round(9))[: len(seats) * abs(sign)]
    yield say("Best score"), _highest(scores, sign)
    for power, own in scores.groupby("power"):
        yield say("Best with {power}", power=power_name(power) if has_powers else power), _highest(own, sign)
    tallies = {
        "games": say("Most games"),
        "events": say("Most events"),
        "tops": say("Most tops") if has_powers else say("Most wins"),
        "solos": say("Most solos"),
    }
    for column, record in tallies.items():
        yield (
            record,
            _highest(careers.assign(player=careers["name"], value=careers[column])[careers[column] > 0]),
        )
    # A run ends at each game that isn't topped. It is dated by its last game.
    is_top = seats["top"] > 0
    runs = group_ids(seats["player"].to_numpy(), (~is_top).groupby(seats["player"]).cumsum().to_numpy())
    record = say("Longest run of tops") if has_powers else say("Longest run of wins")
    yield record, _highest(seats.assign(value=is_top.groupby(runs).cumsum())[is_top])


def _highest(lines: pd.DataFrame, sign: int = 1) -> pd.DataFrame:
    values: pd.Series[float] = lines["value"] * sign
    return lines[values == values.max()]
