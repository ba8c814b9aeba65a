"""Team standings."""

import numpy as np
import pandas as pd

from scorebook.core.arrays import mapped, objects
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.spelling import name_key
from scorebook.core.wording import number
from scorebook.model.frames import Teams
from scorebook.model.setting import Bearing
from scorebook.model.settings import Settings, bearing_on
from scorebook.standings.ranking import rank_by
from scorebook.standings.totals import Totalling


def rank_teams(
    players: pd.DataFrame,
    results: pd.DataFrame,
    rounds: pd.DataFrame,
    settings: Settings,
    how: Totalling,
    log: Log,
) -> pd.DataFrame:
    """The team standings.

    A member's score is their sum over the team rounds, with their adjustment if that counts for teams. The
    adjustment of one who played no team round is the team's own.
    """
    if players["team"].isna().all():
        return Teams.empty()
    # A team round that is still to come leaves nothing to count; it doesn't make every round a team round.
    if rounds["team_round"].any() or any(entry.team_round for entry in settings.rounds.values()):
        results = results[results["round_id"].map(rounds["team_round"])]
    values = results["value"].where(results["is_used"]).groupby(results["player"])
    members = players[["name", "team"]].assign(
        score=values.sum(min_count=1),
        games=values.count(),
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
    passed_on = players[
        players["team"].notna() & (players["adjustment"] != 0) & settings.adjustments_for_teams
    ]
    # One that can't be read leaves its team's total unknown.
    passed_on = passed_on[~passed_on.index.isin(members.index) | passed_on["adjustment"].isna()]
    adjustments = [_adjustments_of(name_key(team), passed_on, settings) for team in total.index]
    amounts = np.array([sum(amount for amount, _ in own) for own in adjustments], dtype=float)
    total += amounts
    ranks = rank_by(total.dropna() * how.sign).reindex(total.index)
    if how.sign < 0 and not members["is_waiting"].any():
        _ask_about_short_leaders(members["games"].where(counts).groupby(members["team"]).sum(), ranks, log)

    def listing(chosen: "pd.Series[bool]", between: str) -> "pd.Series[str]":
        return texts[chosen].groupby(members["team"]).agg(between.join).reindex(total.index, fill_value="")

    teams = Teams.frame(
        rank=ranks,
        name=total.index.to_numpy(dtype=object),
        total=total,
        counted=listing(counts, " + "),
        not_counted=listing(~counts, ", "),
        adjustment=np.where(amounts == 0, np.nan, amounts),
        reason=objects("; ".join(filter(None, (reason for _, reason in own))) for own in adjustments),
        is_provisional=members.groupby("team")["is_waiting"].any(),
    )
    return teams.sort_values(["rank", "name"], ignore_index=True)


def _adjustments_of(team: str, passed_on: pd.DataFrame, settings: Settings) -> list[tuple[float, str | None]]:
    """Each amount, with its reason or the member whose it is."""
    theirs = passed_on[passed_on["team"].map(name_key) == team]
    own = [(entry.amount, entry.reason) for entry in settings.team_adjustments.get(team, ())]
    return [*own, *zip(theirs["adjustment"], theirs["name"], strict=True)]


def _ask_about_short_leaders(games: "pd.Series[float]", ranks: "pd.Series[float]", log: Log) -> None:
    message = Phrase(
        "The team {name} has the lowest total, but from {games:game}, where others have {most}. To make up "
        "for that, add a line to a sheet called Team adjustments."
    )
    for name, played in games[(ranks == 1) & (games < games.max())].items():
        log.add("lead-from-absence", message, name=name, games=played, most=games.max(), about=str(name))
