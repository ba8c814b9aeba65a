"""Scored seats become the standings."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from scorebook.arrays import Bools, Floats, Ints, Objects, mapped, objects, present
from scorebook.log import Log
from scorebook.names import name_key
from scorebook.phrases import counted, listed
from scorebook.scored import Scored
from scorebook.seats.games import game_title
from scorebook.settings.model import PlayerEntry, Settings
from scorebook.settings.reading import totals_unknowable
from scorebook.sheets.labels import label_key
from scorebook.standings.awards import best_countries
from scorebook.standings.explain import player_notes, total_working
from scorebook.standings.ledger import Ledger, open_ledger
from scorebook.standings.ranking import Ranking, rank_players
from scorebook.standings.teams import team_table
from scorebook.standings.totals import Tally, add_up
from scorebook.standings.worth import rounded, signed


@dataclass(frozen=True)
class Comparison:
    totals: Floats
    ranks: Floats
    """All blank if any ranked player's total is, since that player could be anywhere."""


@dataclass(frozen=True)
class Standings:
    """Arrays have a value for each of the ledger's players; `order` sorts them for display."""

    ledger: Ledger
    tally: Tally
    totals: Floats
    ranking: Ranking
    working: Objects | None
    notes: Objects
    teams_of: Objects
    compared: dict[str, Comparison]
    awards: pd.DataFrame
    teams: pd.DataFrame
    provisional: bool
    order: Ints


def rank(
    scored: Scored, rounds: pd.DataFrame, sit_outs: pd.DataFrame, settings: Settings, log: Log
) -> Standings:
    seats = scored.seats
    settings = replace(settings, tie_breaks=_usable_tie_breaks(scored, settings, log))
    ledger = open_ledger(seats, rounds, sit_outs, settings, log)
    entries = mapped(ledger.players, lambda name: settings.players.get(name_key(name), PlayerEntry(name, 0)))

    def listed_as(read: Callable[[PlayerEntry], object]) -> Objects:
        return objects(map(read, entries))

    unranked = listed_as(lambda entry: entry.unranked).astype(bool)
    adjustments = listed_as(lambda entry: entry.adjustment or 0).astype(np.float64)
    unknowable = totals_unknowable(settings)
    top_board = _top_board(scored, settings, log)
    undecided = bool(settings.top_board and not top_board.any())

    tally = add_up(
        ledger,
        ledger.of_seats(seats["official"].to_numpy(), float(settings.sit_out_points)) * ledger.share,
        settings,
    )
    totals = np.where(unknowable, np.nan, tally.totals + adjustments)
    enough = tally.games >= settings.minimum_games
    eligible = enough & ~unranked & ~np.isnan(totals)
    ranking = rank_players(ledger, seats, totals, eligible, seats["base"].to_numpy(), top_board, settings)

    compared = {}
    for scoring in scored.scorings:
        scores = rounded(scoring.scores, seats["decimals"].to_numpy())
        other = add_up(
            ledger, ledger.of_seats(scores * seats["factor"].to_numpy(), np.nan) * ledger.share, settings
        )
        sums = np.where(
            other.has_blank | totals_unknowable(settings, but="Official system"), np.nan, other.totals
        )
        contenders = ~unranked & (other.has_blank | (other.games >= settings.minimum_games) & ~np.isnan(sums))
        ranked = contenders & ~np.isnan(sums[contenders]).any()
        compared[scoring.name] = Comparison(
            sums, rank_players(ledger, seats, sums, ranked, scores, top_board, settings).ranks
        )

    clashing = set(sit_outs["player"][sit_outs["clash"]])
    own_notes = objects(
        _own_notes(entry, has_enough, entry.name in clashing, settings)
        for entry, has_enough in zip(entries, enough.tolist(), strict=True)
    )
    teams_of = listed_as(lambda entry: entry.team)
    _warn_of_unused(ledger, settings, log)
    return Standings(
        ledger,
        tally,
        totals,
        ranking,
        total_working(ledger, seats, tally, adjustments, totals, settings),
        player_notes(ledger, seats, tally, own_notes, settings),
        teams_of,
        compared,
        best_countries(ledger, seats, eligible, settings),
        team_table(
            ledger, tally, teams_of, settings, unknowable=unknowable or "Team best" in settings.broken
        ),
        provisional=log.unsettled or unknowable or undecided or bool(tally.has_blank.any()),
        order=_display_order(ranking.ranks, totals, unranked),
    )


def _display_order(ranks: Floats, totals: Floats, unranked: Bools) -> Ints:
    """By rank, then name. A player marked Unranked stands where their total falls; other unranked go last."""
    descending = -np.round(totals, 9)
    ahead = np.searchsorted(np.sort(descending[~np.isnan(ranks)]), descending, side="right")
    places = np.where(unranked & ~np.isnan(totals), ahead + 0.5, ranks)
    return np.lexsort((descending, places)).astype(np.int64)


def _warn_of_unused(ledger: Ledger, settings: Settings, log: Log) -> None:
    uses = [("Team round", entry.at) for entry in settings.rounds.values() if entry.team_round][:1]
    uses += [("Team best", settings.at("Team best"))] if settings.team_best else []
    for what, at in () if any(entry.team for entry in settings.players.values()) else uses:
        log.add(
            "setting-unused", f"{what} is set, but nobody has a Team on the Players sheet. Fill that in.", at
        )
    owed = [entry for entry in settings.players.values() if entry.adjustment or entry.sat_out]
    played = set(ledger.players) if owed else set()
    if absent := [entry for entry in owed if entry.name not in played]:
        message = (
            f"An adjustment or a sit-out was not counted for {listed(e.name for e in absent)}, who played "
            "no game here. Check the spelling."
        )
        log.add("player-never-played", message, absent[0].at)


def _own_notes(entry: PlayerEntry, enough_games: bool, clashing: bool, settings: Settings) -> str:
    adjustment = entry.adjustment or 0
    notes = []
    if clashing or np.isnan(adjustment):
        notes.append("Provisional: see Problems")
    if entry.unranked:
        notes.append("Unranked")
    elif not enough_games:
        notes.append(f"Unranked: fewer than {counted(settings.minimum_games, 'game')}")
    if abs(adjustment) > 0:
        notes.append(f"Adjustment {signed(adjustment)}")
    return "; ".join(notes) + (f" ({entry.reason})" if entry.reason and notes else "")


def _usable_tie_breaks(scored: Scored, settings: Settings, log: Log) -> tuple[str, ...]:
    if unusable := [name for name in settings.tie_breaks if name not in scored.tie_breaks]:
        message = (
            f"These results have no {listed(unusable, 'or')} to break ties with. They can use "
            f"{listed(scored.tie_breaks)}."
        )
        log.add("setting-unused", message, settings.at("Tie-breaks"))
    return tuple(name for name in settings.tie_breaks if name in scored.tie_breaks)


def _top_board(scored: Scored, settings: Settings, log: Log) -> Bools:
    seats = scored.seats
    if not settings.top_board or not settings.top_places:
        return np.zeros(len(seats), dtype=bool)
    round_, board = settings.top_board
    boards = seats["board"].to_numpy()
    found: Bools = (
        (seats["round_key"].to_numpy() == label_key(round_))
        & present(boards)
        & (mapped(boards, label_key) == label_key(board))
    )
    if not found.any():
        message = (
            f"The top board, {game_title(scored.word, round_, board)}, has no results. That is right if it "
            "is still to come; if not, correct it."
        )
        log.add("round-without-games", message, settings.at("Top board"))
    return found
