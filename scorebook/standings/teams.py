"""Team standings."""

import numpy as np
import pandas as pd

from scorebook.arrays import (
    Objects,
    distinct,
    frame_of,
    group_sum,
    group_text,
    mapped,
    position_in_group,
    present,
)
from scorebook.names import name_key
from scorebook.phrases import number
from scorebook.settings.model import Settings
from scorebook.standings.ledger import Ledger
from scorebook.standings.ranking import order_by
from scorebook.standings.totals import Tally


def team_table(
    ledger: Ledger, tally: Tally, teams: Objects, settings: Settings, *, unknowable: bool
) -> pd.DataFrame:
    """`teams` has each player's team. A member's score is their sum over the team rounds."""
    count = len(ledger.players)
    # A team round that is still to come leaves nothing to count; it doesn't make every round a team round.
    marked = ledger.rounds["team_round"].any() or any(entry.team_round for entry in settings.rounds.values())
    counts = ledger.of_rounds("team_round") | (not marked)
    sums = group_sum(ledger.who, np.where(counts & tally.stands, tally.values, 0), count)
    waiting = group_sum(ledger.who, counts & np.isnan(tally.values), count) > 0
    scored = group_sum(ledger.who, counts & tally.stands, count) > 0
    members = np.flatnonzero(present(teams) & (scored | waiting))
    members = members[np.argsort(-np.where(scored, sums, -np.inf)[members], kind="stable")]
    spelling = {name_key(team): team for team in sorted(set(teams[members]), reverse=True)}
    codes, names = distinct(mapped(teams[members], lambda team: spelling[name_key(team)]))
    team, names = codes - 1, names[1:]
    counted = (position_in_group(team) < (settings.team_best or count)) & scored[members]
    totals = group_sum(team, sums[members] * counted, len(names))
    totals[(group_sum(team, counted, len(names)) == 0) | unknowable] = np.nan
    ranks = order_by(~np.isnan(totals), [("", totals)]).ranks
    texts = ledger.players[members] + np.where(
        scored[members] & (not unknowable), " " + mapped(sums[members], lambda v: number(v, 2)), ""
    )
    table = frame_of(
        {
            "Rank": ranks,
            "Team": names,
            "Total": totals,
            "Counted": group_text(team[counted], texts[counted], len(names), " + "),
            "Not counted": group_text(team[~counted], texts[~counted], len(names), ", "),
            "Notes": np.where(
                group_sum(team, waiting[members], len(names)) > 0, "Provisional: a game has no score yet", ""
            ).astype(object),
        }
    )
    return table.sort_values(["Rank", "Team"], ignore_index=True)
