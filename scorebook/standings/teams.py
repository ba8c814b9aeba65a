"""Team standings."""

import numpy as np
import pandas as pd

from scorebook.core.arrays import mapped
from scorebook.core.names import name_key
from scorebook.core.phrases import number
from scorebook.model.frames import Teams
from scorebook.model.settings import Settings
from scorebook.standings.ranking import rank_by


def rank_teams(
    players: pd.DataFrame, results: pd.DataFrame, rounds: pd.DataFrame, settings: Settings, *, can_total: bool
) -> pd.DataFrame:
    """A member's score is their sum over the team rounds."""
    if players["team"].isna().all():
        return Teams.empty()
    # A team round that is still to come leaves nothing to count; it doesn't make every round a team round.
    if rounds["team_round"].any() or any(entry.team_round for entry in settings.rounds.values()):
        results = results[results["round_id"].map(rounds["team_round"])]
    members = players[["name", "team"]].assign(
        score=results["value"].where(results["is_used"]).groupby(results["player"]).sum(min_count=1),
        is_waiting=players.index.isin(results["player"][results["value"].isna()]),
    )
    members = members[members["team"].notna() & (members["score"].notna() | members["is_waiting"])]
    members = members.sort_index().sort_values("score", ascending=False, kind="stable")
    members["team"] = members["team"].groupby(members["team"].map(name_key)).transform("min")
    counts = members["score"].notna() & (
        members.groupby("team").cumcount() < (settings.team_best or len(members))
    )
    if not can_total or "team_best" in settings.broken:
        members["score"] = np.nan
    figures = mapped(members["score"].to_numpy(), lambda score: f" {number(score, 2)}")
    texts = members["name"] + np.where(members["score"].notna(), figures, "")

    total = members["score"].where(counts).groupby(members["team"]).sum(min_count=1)

    def listing(chosen: "pd.Series[bool]", between: str) -> "pd.Series[str]":
        return texts[chosen].groupby(members["team"]).agg(between.join).reindex(total.index, fill_value="")

    teams = Teams.frame(
        rank=rank_by(total.dropna()).reindex(total.index),
        name=total.index.to_numpy(dtype=object),
        total=total,
        counted=listing(counts, " + "),
        not_counted=listing(~counts, ", "),
        is_provisional=members.groupby("team")["is_waiting"].any(),
    )
    return teams.sort_values(["rank", "name"], ignore_index=True)
