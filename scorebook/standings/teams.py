"""Team standings."""

import numpy as np
import pandas as pd

from scorebook.core.arrays import mapped, objects
from scorebook.core.spelling import name_key
from scorebook.core.wording import number
from scorebook.model.frames import Teams
from scorebook.model.setting import Bearing
from scorebook.model.settings import Settings, bearing_on
from scorebook.standings.ranking import rank_by
from scorebook.standings.totals import Totalling


def rank_teams(
    players: pd.DataFrame, results: pd.DataFrame, rounds: pd.DataFrame, settings: Settings, how: Totalling
) -> pd.DataFrame:
    """The team standings.

    A member's score is their sum over the team rounds, with their adjustment if that counts for teams.
    """
    if players["team"].isna().all():
        return Teams.empty()
    # A team round that is still to come leaves nothing to count; it doesn't make every round a team round.
    if rounds["team_round"].any() or any(entry.team_round for entry in settings.rounds.values()):
        results = results[results["round_id"].map(rounds["team_round"])]
    members = players[["name", "team"]].assign(
        score=results["value"].where(results["is_used"]).groupby(results["player"]).sum(min_count=1),
        is_waiting=players.index.isin(results["player"][results["value"].isna()]),
    )
    if settings.adjustments_for_teams:
        members["score"] += players["adjustment"]
    members = members[members["team"].notna() & (members["score"].notna() | members["is_waiting"])]
    members = members.sort_index().sort_values("score", ascending=how.sign < 0, kind="stable")
    members["team"] = members["team"].groupby(members["team"].map(name_key)).transform("min")
    counts = members["score"].notna() & (
        members.groupby("team").cumcount() < (settings.team_best or len(members))
    )
    if not how.is_known or not settings.broken.isdisjoint(bearing_on(Bearing.TEAMS)):
        members["score"] = np.nan
    figures = mapped(members["score"].to_numpy(), lambda score: f" {number(score, 2)}")
    texts = members["name"] + np.where(members["score"].notna(), figures, "")

    total = members["score"].where(counts).groupby(members["team"]).sum(min_count=1)
    adjustments = [settings.team_adjustments.get(name_key(team), ()) for team in total.index]
    amounts = np.array([sum(entry.amount for entry in own) for own in adjustments], dtype=float)
    total += amounts
    if settings.adjustments_for_teams:  # One that can't be read leaves its team's total unknown.
        total[
            total.index.map(name_key).isin(
                players["team"][players["adjustment"].isna()].dropna().map(name_key)
            )
        ] = np.nan

    def listing(chosen: "pd.Series[bool]", between: str) -> "pd.Series[str]":
        return texts[chosen].groupby(members["team"]).agg(between.join).reindex(total.index, fill_value="")

    teams = Teams.frame(
        rank=rank_by(total.dropna() * how.sign).reindex(total.index),
        name=total.index.to_numpy(dtype=object),
        total=total,
        counted=listing(counts, " + "),
        not_counted=listing(~counts, ", "),
        adjustment=np.where(amounts == 0, np.nan, amounts),
        reason=objects("; ".join(filter(None, (entry.reason for entry in own))) for own in adjustments),
        is_provisional=members.groupby("team")["is_waiting"].any(),
    )
    return teams.sort_values(["rank", "name"], ignore_index=True)
