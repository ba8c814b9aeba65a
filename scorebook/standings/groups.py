"""Ranks each year, month, title or event by itself. Each player in each group is totalled as one entrant."""

from dataclasses import replace

import numpy as np
import pandas as pd

from scorebook.core.arrays import (
    Floats,
    Ints,
    Objects,
    blanks,
    first_rows,
    group_ids,
    mapped,
    objects,
    present,
)
from scorebook.core.labels import label_order
from scorebook.core.language import Phrase, translated
from scorebook.core.log import Log
from scorebook.core.wording import AS_GIVEN, say
from scorebook.model.checks import Check, Finding
from scorebook.model.event import GROUPINGS, GroupStandings, RankedEvent
from scorebook.model.roster import one_title_spelling
from scorebook.model.scored import ScoredGames
from scorebook.model.settings import Settings
from scorebook.model.side_sheets import title_key
from scorebook.standings.players import roster, with_totals
from scorebook.standings.ranking import Ranking, refine
from scorebook.standings.tie_breaks import usable_tie_breaks, with_opponents
from scorebook.standings.totals import Totalling, add_up


def with_groups(event: RankedEvent, log: Log) -> RankedEvent:
    """The event with the standings that Standings by asks for."""
    groups, checks, seats = {}, [], event.scored.seats
    for by in event.settings.standings_by:
        groups[by] = rank_seats_by(event, labels := labels_of(seats, by))
        checks.append(check_groups(by, labels, seats["game"].to_numpy(), event.settings, log))
    return replace(event, groups=groups, checks=(*event.checks, *checks))


def labels_of(seats: pd.DataFrame, by: str) -> Objects:
    """Each seat's group, or None."""
    if by == "year":
        return mapped(seats["date"].to_numpy(), lambda date: int(date[:4]))
    if by == "month":
        return mapped(seats["date"].to_numpy(), lambda date: date[:7] if len(date) > 4 else None)
    return one_title_spelling(seats[by].to_numpy(dtype=object))  # A season's files may differ.


def check_groups(by: str, labels: Objects, games: Ints, settings: Settings, log: Log) -> Check:
    name = translated(GROUPINGS[by].sheet)
    if not (lacking := len(np.unique(games[~present(labels)]))):
        return Check(
            name,
            Finding.OK,
            say("Every game is in it once. It has no top board, and no adjustment from Players."),
        )
    message = Phrase("{sheet} lacks {games:game}. Say when each was played, as 2027-03-01 under Date.")
    if by == "title":
        message = Phrase("{sheet} lacks {games:game}. Say what each was, under Game.")
    text = say(message, sheet=name, games=lacking)
    log.add("setting-unused", AS_GIVEN, settings.at("standings_by"), text=text)
    return Check(name, Finding.LOOK, text)


def rank_seats_by(event: RankedEvent, labels: Objects, scores: Floats | None = None) -> GroupStandings:
    """The standings of each group of an event's seats, by its official values or by other `scores`.

    A sit-out goes with the first game of its round.
    """
    scored, results = event.scored, event.results
    of_rounds = pd.Series(labels, dtype=object).groupby(scored.seats["round_id"]).first().to_dict()
    seat, is_game = results["seat"].to_numpy(), results["is_game"].to_numpy()
    groups = np.where(
        is_game, np.append(labels, blanks(1))[seat], objects(map(of_rounds.get, results["round_id"]))
    )
    if scores is not None:
        results = results.assign(game_value=np.append(scores, np.nan)[seat])
        results = results.assign(value=results["game_value"] * results["factor"] * results["share"])
    results = results.join(scored.facts, on="seat").assign(score=results["game_value"] * results["share"])
    how = Totalling.of(event.settings, scored.sign)
    how = how._replace(is_known=bool(event.players["total"].notna().any()))
    return rank_groups(groups, results, event.players["name"], event.rounds, how, event.settings, scored)


def rank_groups(
    groups: Objects,
    results: pd.DataFrame,
    names: "pd.Series[str]",
    rounds: pd.DataFrame,
    how: Totalling,
    settings: Settings,
    scored: ScoredGames | None = None,
) -> GroupStandings:
    """`groups` has a label for each of the results. Without `scored`, ties stand."""
    results, groups = results[present(groups)], groups[present(groups)]
    entrant = group_ids(groups, results["player"].to_numpy())
    first = first_rows(entrant)
    people = results["player"].to_numpy()[first]
    players = roster(pd.Index(names[people], dtype=object), settings.players)
    results = results.assign(player=entrant, sign=how.sign)
    totals = add_up(results, results["value"].to_numpy(), rounds, len(first), how)
    players = with_totals(players.assign(adjustment=0.0, has_error=False), totals, how)
    order = pd.Series(mapped(groups[first], _sort_key), dtype=object).rank(method="dense")

    ranking = Ranking(-order[players["is_eligible"]])
    starts = ranking.ranks.copy()
    ranking.ranks = refine(starts, how.sign * players["total"][starts.index])
    games = results[results["is_game"]]
    if scored:
        tie_breaks = usable_tie_breaks(scored, players["tie_order"], settings)
        ranking.break_ties(tie_breaks, with_opponents(games, players["total"], settings))
    players = players.assign(
        group=groups[first],
        order=order,
        rank=ranking.ranks - starts + 1,
        tie_break=ranking.reasons.reindex(players.index, fill_value=""),
        wins=(games["top"] * games["share"]).groupby(games["player"]).sum(min_count=1).round(9),
    )
    in_order = np.lexsort((people, -how.sign * players["total"].round(9), players["rank"], order))
    return GroupStandings(players.iloc[in_order], results)


def _sort_key(label: object) -> str:
    return label_order(label) if isinstance(label, int) else title_key(str(label))
