"""An archive's standings by year or the like, and each year's champion."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np
import pandas as pd

from scorebook.competitions.archive.choosing import Entries
from scorebook.core.arrays import Objects, blanks, frame_of
from scorebook.model.event import GroupStandings
from scorebook.model.roster import Appearances
from scorebook.model.settings import Settings
from scorebook.standings.groups import rank_groups
from scorebook.standings.totals import Totalling


def rank_careers_by(
    seats: pd.DataFrame, named: Appearances, labels: Objects, settings: Settings, sign: int
) -> GroupStandings:
    """The scores under the archive's system, totalled as its settings say. Ties stand."""
    results = frame_of(
        {
            "player": named.coded.codes - 1,
            "round_id": seats["game"].to_numpy(),
            "game": seats["game"].to_numpy(),
            "value": seats["score"].to_numpy(),
            "top": seats["top"].to_numpy(),
        }
    ).assign(is_game=True, share=1.0)
    rounds = pd.DataFrame({"always_counts": False}, range(seats["game"].max() + 1))
    groups = np.where(results["player"] >= 0, labels, blanks(1))
    return rank_groups(
        groups, results, pd.Series(named.names), rounds, Totalling.of(settings, sign), settings
    )


def list_champions(
    files: Entries, spelling: Mapping[str, str], by_year: pd.DataFrame, *, is_lowest_sum: bool
) -> pd.DataFrame:
    """A year that lies in one file goes by that file's own rules, so that the two never disagree. Where the
    lowest sum wins, no other year has a champion: it would be whoever played least."""
    files_of: defaultdict[int, set[str]] = defaultdict(set)
    for name, entry in files.items():
        for date in filter(None, set(entry.seats["date"])):
            files_of[int(date[:4])].add(name)
    lines = [
        (year, spelling.get(player, player), total, True)
        for name, entry in files.items()
        for year, player, total in zip(
            *(entry.champions[key] for key in ("group", "name", "total")), strict=True
        )
        if files_of[year] == {name}
    ]
    if not is_lowest_sum:
        winners = by_year.loc[by_year["rank"] == 1, ["group", "name", "total"]].to_numpy()
        lines += [(year, player, total, False) for year, player, total in winners if len(files_of[year]) > 1]
    return pd.DataFrame(sorted(lines), columns=["year", "player", "total", "by_own_rules"])
