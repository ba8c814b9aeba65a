"""The rank step: scored games become the RankedEvent."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from scorebook.core.arrays import Array, Floats, Ints, frame_of, objects, round_half_up
from scorebook.core.log import Log
from scorebook.core.names import name_key
from scorebook.core.phrases import listed
from scorebook.model.event import RankedEvent
from scorebook.model.frames import Players, Results
from scorebook.model.scored import ScoredGames
from scorebook.model.settings import PlayerEntry, Settings
from scorebook.model.traits import Criterion, TieBreak
from scorebook.standings.awards import give_awards
from scorebook.standings.catching_up import to_catch_the_leader
from scorebook.standings.crediting import credit_seats, list_occupants
from scorebook.standings.explain import folder_remarks, player_notes, rank_remarks, total_working
from scorebook.standings.ranking import Ranking, rank_players
from scorebook.standings.teams import rank_teams
from scorebook.standings.top_board import find_top_board
from scorebook.standings.totals import Totals, add_up, totals_unknowable
from scorebook.standings.warnings import (
    warn_of_dropped_penalties,
    warn_of_names,
    warn_of_no_teams,
    warn_of_unsettled_ties,
)


def rank_event(
    title: str, scored: ScoredGames, settings: Settings, digests: Mapping[str, str], log: Log
) -> RankedEvent:
    occupants = list_occupants(scored.seats)
    names = pd.Index(occupants.found[1:], dtype=object)
    players = _roster(names, scored.sit_outs, settings)
    credited = credit_seats(scored, occupants, settings, log)
    top_board = find_top_board(scored, settings, log)
    games = credited[credited["is_game"]].join(scored.facts, on="seat")
    tie_breaks = _usable_tie_breaks(scored, players, settings, log)

    seat, share = credited["seat"].to_numpy(), credited["share"].to_numpy()

    def totalled(values: Array, sit_out: float) -> Totals:
        shares = np.append(values, sit_out)[seat] * share  # A sit-out's seat is -1.
        return add_up(credited, shares, scored.rounds, len(names), settings)

    def ranked(totals: "pd.Series[float]", scores: Array) -> Ranking:
        return rank_players(totals, _with_scores(games, scores), tie_breaks, top_board)

    seats = {name: scored.seats[name].to_numpy() for name in ("official", "game_value", "factor", "decimals")}
    official = totalled(seats["official"], settings.sit_out_points)
    results = Results.frame(**{name: credited[name] for name in credited.columns}, **official.results)
    players["games"], players["has_enough"] = official.games, official.games >= settings.minimum_games
    players["total"] = np.nan if totals_unknowable(settings) else official.total + players["adjustment"]
    eligible = players["has_enough"] & ~players["unranked"] & players["total"].notna()
    ranking = ranked(players["total"][eligible], seats["game_value"])
    players["rank"] = ranking.ranks

    system_totals, system_ranks = {}, {}
    for system in scored.systems:
        scores = _rounded(system.scores, seats["decimals"])
        _, sums, played, has_blank = totalled(scores * seats["factor"], np.nan)
        sums[has_blank | totals_unknowable(settings, but="Official system")] = np.nan
        contenders = sums[
            ~players["unranked"] & (has_blank | (played >= settings.minimum_games) & sums.notna())
        ]
        system_totals[system.name] = sums
        system_ranks[system.name] = ranked(contenders[:0] if contenders.hasnans else contenders, scores).ranks

    warn_of_names(scored, occupants, settings, log)
    warn_of_no_teams(settings, log)
    warn_of_dropped_penalties(scored, results, log)
    warn_of_unsettled_ties(ranking, names, settings, log)
    public_notes = notes = player_notes(scored, results, players, settings)
    if players["reason"].notna().any() or scored.seats["reason"].notna().any():
        unexplained = replace(scored, seats=scored.seats.assign(reason=None))
        public_notes = player_notes(unexplained, results, players.assign(reason=None), settings)
    standings = Players.frame(
        **{column: players[column] for column in ("name", "rank", "total", "games", "team")},
        tie_break=ranking.reasons.reindex(players.index, fill_value=""),
        notes=notes,
        public_notes=public_notes,
        working=total_working(scored, results, players, settings),
        to_catch=to_catch_the_leader(scored, results, players, settings),
        is_provisional=players["has_error"] | official.has_blank,
    ).iloc[_display_order(players)]
    candidates = _with_scores(games, seats["game_value"])[eligible.to_numpy()[games["player"]]]
    return RankedEvent(
        title,
        settings,
        scored,
        standings,
        results,
        pd.DataFrame(system_totals, index=standings.index),
        pd.DataFrame(system_ranks, index=standings.index),
        give_awards(
            scored.traits.award(settings),
            candidates,
            scored.seats,
            names,
            with_runners_up=bool(scored.roll_call),
        ),
        rank_teams(standings, results, scored.rounds, settings),
        log.affects_standings
        or totals_unknowable(settings)
        or top_board.is_missing
        or bool(official.has_blank.any()),
        tuple(log.in_order),
        tuple(log.readings),
        digests,
        remarks=(*rank_remarks(players, top_board), *folder_remarks(scored, players, settings)),
    )


def _roster(names: "pd.Index[Any]", sit_outs: pd.DataFrame, settings: Settings) -> pd.DataFrame:
    """What the Players sheet says of each player."""
    unlisted = PlayerEntry("", 0)
    entries = [
        settings.players.get(name_key(name), unlisted) if settings.players else unlisted for name in names
    ]
    adjustments = np.array([entry.adjustment or 0 for entry in entries], dtype=float)
    return frame_of(
        {
            "name": names.to_numpy(),
            "team": objects(entry.team for entry in entries),
            "unranked": np.array([bool(entry.unranked) for entry in entries], dtype=bool),
            "adjustment": adjustments,
            "tie_order": np.array([entry.tie_order for entry in entries], dtype=float),
            "reason": objects(entry.reason for entry in entries),
            "has_error": np.isnan(adjustments) | names.isin(sit_outs["player"][sit_outs["also_played"]]),
        }
    )


def _with_scores(games: pd.DataFrame, scores: Array) -> pd.DataFrame:
    return games.assign(score=scores[games["seat"]] * games["share"])


def _rounded(scores: Floats, decimals: Array) -> Floats:
    """In a season, each file has its own decimals."""
    for places in np.unique(decimals[~np.isnan(decimals)]):
        scores = np.where(decimals == places, round_half_up(scores, int(places)), scores)
    return scores


def _display_order(players: pd.DataFrame) -> Ints:
    """By rank, then name. A player marked Unranked goes where their total falls; other unranked go last."""
    descending = -players["total"].round(9)
    ahead = np.searchsorted(np.sort(descending[players["rank"].notna()]), descending, side="right")
    places = players["rank"].mask(players["unranked"] & descending.notna(), ahead + 0.5)
    return np.lexsort((descending, places)).astype(np.int64)


def _usable_tie_breaks(
    scored: ScoredGames, players: pd.DataFrame, settings: Settings, log: Log
) -> list[TieBreak]:
    has_scores = scored.seats["score"].notna()
    unknown = {
        fact
        for fact in scored.facts.columns
        if has_scores.any() and scored.facts[fact][has_scores].isna().all()
    }
    usable = {
        tie_break.name: tie_break for tie_break in scored.traits.tie_breaks if tie_break.fact not in unknown
    }
    by_director = Criterion("director", players["tie_order"].dropna(), np.inf, lower_wins=True)
    usable["director"] = TieBreak("director", lambda games: iter([by_director]))
    if unusable := [name for name in settings.tie_breaks if name not in usable]:
        message = f"These results have no {listed(unusable, 'or')} to break ties with."
        log.add(
            "setting-unused",
            f"{message} Take that out of Tie-breaks, which can use {listed(usable)}.",
            settings.at("Tie-breaks"),
        )
    return [usable[name] for name in settings.tie_breaks if name in usable]
