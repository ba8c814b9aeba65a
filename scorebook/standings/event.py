"""The rank step: scored games become the Event."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from scorebook.core.arrays import Bools, Ints, frame_of, mapped, objects, round_half_up
from scorebook.core.labels import game_title, label_key
from scorebook.core.log import Log
from scorebook.core.names import name_key
from scorebook.core.phrases import listed
from scorebook.model.event import Event
from scorebook.model.frames import Players, Results
from scorebook.model.scored import ScoredGames
from scorebook.model.settings import PlayerEntry, Settings
from scorebook.model.traits import TieBreak, Traits
from scorebook.reading.settings.combining import totals_unknowable
from scorebook.standings.awards import give_awards
from scorebook.standings.explain import player_notes, total_working
from scorebook.standings.ranking import rank_players
from scorebook.standings.results import credit_seats, list_players
from scorebook.standings.similar_names import warn_of_similar_names
from scorebook.standings.teams import rank_teams
from scorebook.standings.totals import Totals, add_up


def rank_event(
    title: str, scored: ScoredGames, settings: Settings, digests: Mapping[str, str], log: Log
) -> Event:
    warn_of_similar_names(scored.seats, settings, log)
    names = list_players(scored.seats)
    players = _roster(names, scored.sit_outs, settings)
    credited = credit_seats(scored, names, settings, log)
    top_board = _top_board(scored, settings, log)
    games = credited[credited["is_game"]].join(scored.facts.assign(on_top_board=top_board), on="seat")
    tie_breaks = _usable_tie_breaks(scored.traits, settings, log)

    def totalled(values: "pd.Series[float]", sit_out: float) -> Totals:
        shares = credited["seat"].map(values).where(credited["is_game"], sit_out) * credited["share"]
        return add_up(credited, shares, scored.rounds, len(names), settings)

    def scoring(scores: "pd.Series[float]") -> pd.DataFrame:
        return games.assign(score=games["seat"].map(scores) * games["share"])

    def ranked(totals: "pd.Series[float]", scores: "pd.Series[float]") -> pd.DataFrame:
        return rank_players(totals, scoring(scores), tie_breaks, settings.top_places or 0).reindex(
            players.index
        )

    results, totals = totalled(scored.seats["official"], settings.sit_out_points)
    players = players.join(totals).assign(has_enough=totals["games"] >= settings.minimum_games)
    players["total"] = np.nan if totals_unknowable(settings) else players["total"] + players["adjustment"]
    eligible = players["has_enough"] & ~players["unranked"] & players["total"].notna()
    players = players.join(ranked(players["total"][eligible], scored.seats["game_value"]))

    system_totals, system_ranks = {}, {}
    for system in scored.systems:
        scores = _rounded(pd.Series(system.scores), scored.seats["decimals"])
        other = totalled(scores * scored.seats["factor"], np.nan).players
        sums = other["total"].mask(other["has_blank"] | totals_unknowable(settings, but="Official system"))
        contenders = ~players["unranked"] & (
            other["has_blank"] | (other["games"] >= settings.minimum_games) & sums.notna()
        )
        system_totals[system.name] = sums
        system_ranks[system.name] = ranked(sums[contenders & (not sums[contenders].hasnans)], scores)["rank"]

    _warn_of_unused(names, settings, log)
    top_board_to_come = bool(settings.top_board) and not top_board.any()
    standings = Players.frame(
        **{column: players[column] for column in ("name", "rank", "total", "games", "team")},
        tie_break=players["tie_break"].fillna(""),
        notes=player_notes(scored, results, players, settings),
        working=total_working(scored, results, players, settings),
        is_provisional=players["has_error"] | players["has_blank"],
    ).iloc[_display_order(players)]
    candidates = scoring(scored.seats["game_value"])[games["player"].map(eligible).astype(bool)]
    return Event(
        title,
        settings,
        scored,
        standings,
        Results.frame(**{str(column): results[column] for column in results}),
        pd.DataFrame(system_totals, index=standings.index),
        pd.DataFrame(system_ranks, index=standings.index),
        give_awards(scored.traits.award(settings), candidates, scored.seats, names),
        rank_teams(standings, results, scored.rounds, settings),
        log.affects_standings
        or totals_unknowable(settings)
        or top_board_to_come
        or bool(players["has_blank"].any()),
        tuple(log.in_order),
        tuple(log.readings),
        digests,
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
            "reason": objects(entry.reason for entry in entries),
            "has_error": np.isnan(adjustments) | names.isin(sit_outs["player"][sit_outs["also_played"]]),
        }
    )


def _rounded(scores: "pd.Series[float]", decimals: "pd.Series[float]") -> "pd.Series[float]":
    """In a season, each file has its own decimals."""
    for places in decimals.dropna().unique():
        scores = scores.mask(decimals == places, pd.Series(round_half_up(scores.to_numpy(), int(places))))
    return scores


def _display_order(players: pd.DataFrame) -> Ints:
    """By rank, then name. A player marked Unranked goes where their total falls; other unranked go last."""
    descending = -players["total"].round(9)
    ahead = np.searchsorted(np.sort(descending[players["rank"].notna()]), descending, side="right")
    places = players["rank"].mask(players["unranked"] & descending.notna(), ahead + 0.5)
    return np.lexsort((descending, places)).astype(np.int64)


def _warn_of_unused(names: "pd.Index[Any]", settings: Settings, log: Log) -> None:
    uses = [("Team round", entry.at) for entry in settings.rounds.values() if entry.team_round][:1]
    uses += [("Team best", settings.at("Team best"))] if settings.team_best else []
    for what, at in () if any(entry.team for entry in settings.players.values()) else uses:
        message = f"{what} is set, but nobody has a Team on the Players sheet. Fill that in."
        log.add("setting-unused", message, at)
    if absent := [
        e for e in settings.players.values() if (e.adjustment or e.sat_out) and e.name not in names
    ]:
        message = f"An adjustment or a sit-out was not counted for {listed(e.name for e in absent)}"
        log.add(
            "player-never-played", f"{message}, who played no game here. Check the spelling.", absent[0].at
        )


def _usable_tie_breaks(traits: Traits, settings: Settings, log: Log) -> list[TieBreak]:
    usable = {tie_break.name: tie_break for tie_break in traits.tie_breaks}
    if unusable := [name for name in settings.tie_breaks if name not in usable]:
        message = f"These results have no {listed(unusable, 'or')} to break ties with."
        log.add("setting-unused", f"{message} They can use {listed(usable)}.", settings.at("Tie-breaks"))
    return [usable[name] for name in settings.tie_breaks if name in usable]


def _top_board(scored: ScoredGames, settings: Settings, log: Log) -> Bools:
    """Which seats are on it."""
    seats = scored.seats
    if not settings.top_board or not settings.top_places:
        return np.zeros(len(seats), dtype=bool)
    round_, board = settings.top_board
    in_round = seats["round_id"].map(scored.rounds["key"]) == label_key(round_)
    found = in_round & (mapped(seats["board"].to_numpy(), label_key) == label_key(board))
    if not found.any():
        message = f"The top board, {game_title(scored.traits.word, round_, board)}, has no results."
        advice = "That is right if it is still to come; if not, correct it."
        log.add("round-without-games", f"{message} {advice}", settings.at("Top board"))
    return np.asarray(found)
