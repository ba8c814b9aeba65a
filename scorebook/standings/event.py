"""The rank step: scored games become the RankedEvent."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from scorebook.core.arrays import Array, Floats, group_sum
from scorebook.core.log import Log
from scorebook.model.event import RankedEvent
from scorebook.model.frames import Results
from scorebook.model.scored import ScoredGames
from scorebook.model.settings import Settings
from scorebook.model.value_steps import STEPS_OF_SETTINGS, after_steps
from scorebook.standings.awards import give_awards
from scorebook.standings.catching_up import to_catch_the_leader, to_make_the_top_board
from scorebook.standings.crediting import credit_seats, list_occupants
from scorebook.standings.explain import (
    adjustment_remarks,
    blank_system_remarks,
    direction_remarks,
    event_notes,
    folder_remarks,
    title_remarks,
    total_working,
)
from scorebook.standings.players import in_standing_order, roster, with_totals
from scorebook.standings.ranking import (
    Ranking,
    find_top_board,
    rank_players,
    warn_of_missing_top_board,
)
from scorebook.standings.reconciling import check_points, points_of_seats
from scorebook.standings.teams import rank_teams
from scorebook.standings.tie_breaks import usable_tie_breaks, with_opponents
from scorebook.standings.totals import Totalling, Totals, add_up
from scorebook.standings.warnings import (
    warn_of_dropped_penalties,
    warn_of_no_teams,
    warn_of_unknown_teams,
    warn_of_unsettled_ties,
)


def rank_event(
    title: str, scored: ScoredGames, settings: Settings, digests: Mapping[str, str], log: Log
) -> RankedEvent:
    occupants, how = list_occupants(scored, settings), Totalling.of(settings, scored.sign)
    has_system = "official" not in settings.broken and scored.event_system is not None
    official_how = how._replace(is_known=how.is_known and has_system)
    players = roster(occupants.names, settings.players)
    players["has_error"] |= players["name"].isin(scored.sit_outs["player"][scored.sit_outs["also_played"]])
    credited = credit_seats(scored, occupants, settings, log)
    top_board = find_top_board(scored, settings, players["tie_order"])
    if top_board.is_missing:
        warn_of_missing_top_board(scored, settings, log)
    games = credited[credited["is_game"]].join(scored.facts, on="seat")
    tie_breaks = usable_tie_breaks(scored, players["tie_order"], settings, log)
    seats = {name: scored.seats[name].to_numpy() for name in ("official", "game_value", "factor")}

    def of_results(values: Array, sit_out: float) -> Floats:
        return np.asarray(np.append(values, sit_out)[credited["seat"]])  # A sit-out's seat is -1.

    def totalled(values: Array, sit_out: float, sign: int) -> Totals:
        shares = of_results(values, sit_out) * credited["share"].to_numpy()
        return add_up(credited, shares, scored.rounds, len(players), how._replace(sign=sign))

    def ranked(totals: "pd.Series[float]", contends: "pd.Series[bool]", scores: Array, sign: int) -> Ranking:
        are_needed = bool(tie_breaks) or top_board.seats.any()
        scored_games = _with_scores(games, scores, sign) if are_needed else games
        return rank_players(
            totals[contends], with_opponents(scored_games, totals, settings), tie_breaks, top_board, sign
        )

    official = totalled(seats["official"], settings.sit_out_points, how.sign)
    results = Results.frame(
        **{name: credited[name] for name in credited.columns},
        game_value=of_results(seats["game_value"], settings.sit_out_points),
        factor=of_results(seats["factor"], 1),
        **official.results,
    )
    players = with_totals(players, official, official_how)
    ranking = ranked(players["total"], players["is_eligible"], seats["game_value"], how.sign)
    players["rank"] = ranking.ranks

    system_totals, system_ranks = {}, {}
    for system in scored.systems:
        scores = after_steps(STEPS_OF_SETTINGS, system.scores, scored.seats)
        own = totalled(scores * seats["factor"], np.nan, system.sign)
        sums, played, has_blank = own.total, own.games, own.has_blank
        sums[has_blank | (not how.is_known)] = np.nan
        is_contender = ~players["unranked"] & (has_blank | (played >= how.minimum_games) & sums.notna())
        system_totals[system.name] = sums
        contends = is_contender & (not sums[is_contender].hasnans)
        system_ranks[system.name] = ranked(sums, contends, scores, system.sign).ranks

    warn_of_no_teams(settings, log)
    warn_of_unknown_teams(settings, log, is_pooled=scored.is_pooled)
    warn_of_dropped_penalties(scored, results, log)
    warn_of_unsettled_ties(ranking, occupants.names, settings, log, has_powers=bool(scored.powers))
    public_notes = notes = event_notes(scored, results, players, settings)
    if players["reason"].notna().any() or scored.seats["reason"].notna().any():
        unexplained = replace(scored, seats=scored.seats.assign(reason=None))
        public_notes = event_notes(unexplained, results, players.assign(reason=None), settings)
    standings = in_standing_order(
        players,
        ranking,
        how.sign,
        wins=_wins(scored, games, len(players)),
        notes=notes,
        public_notes=public_notes,
        working=total_working(results, scored.rounds, players, how),
        to_catch=to_catch_the_leader(scored, results, players, settings),
        to_qualify=to_make_the_top_board(scored, players, top_board, settings),
        by_top_board=players.index.isin(ranking.by_top_board),
        names_top_board=players.index.isin(ranking.by_top_board) & ranking.names_top_board,
    )
    candidates = _with_scores(games, seats["game_value"], how.sign)[
        players["is_eligible"].to_numpy()[games["player"]]
    ]
    points = check_points(*points_of_seats(scored, occupants.names, settings), results, players, how, log)
    teams = rank_teams(players, results, scored.rounds, settings, official_how, log)
    is_open = not official_how.is_known or top_board.is_missing or bool(official.has_blank.any())
    return RankedEvent(
        title=title,
        settings=settings,
        official=scored.official,
        official_decimals=scored.official_decimals,
        players=standings,
        results=results,
        rounds=scored.rounds,
        provisional=log.affects_standings or is_open,
        checks=(*scored.checks, points),
        remarks=(
            *scored.notices,
            *direction_remarks(scored, settings),
            *title_remarks(scored),
            *adjustment_remarks(players),
            *blank_system_remarks(system_totals, scored.official_names, log),
            *folder_remarks(scored, players, settings),
        ),
        logged=tuple(log.in_order),
        readings=tuple(log.readings),
        digests=digests,
        scored=scored,
        named=occupants,
        sheets=tuple(log.sheets),
        system_totals=pd.DataFrame(system_totals, index=standings.index),
        system_ranks=pd.DataFrame(system_ranks, index=standings.index),
        awards=give_awards(
            scored.spec.award(settings),
            candidates,
            scored.seats,
            occupants.names,
            has_powers=bool(scored.powers),
            with_runners_up=bool(scored.roll_call),
        ),
        teams=teams,
    )


def _with_scores(games: pd.DataFrame, scores: Array, sign: int) -> pd.DataFrame:
    return games.assign(score=scores[games["seat"].to_numpy()] * games["share"].to_numpy(), sign=sign)


def _wins(scored: ScoredGames, games: pd.DataFrame, count: int) -> Floats:
    """Each player's number of wins. NaN for all, unless the rows form tables that have winners."""
    if not scored.spec.highest_score_wins or games["top"].isna().all():
        return np.full(count, np.nan)
    return group_sum(games["player"].to_numpy(), np.nan_to_num(games["top"] * games["share"]), count).round(9)
