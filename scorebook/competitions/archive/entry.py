"""What an archive takes from one file, once that is scored under its own rules and under the archive's."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from scorebook.competitions.archive.choosing import map_in_words, map_key
from scorebook.core.arrays import (
    Array,
    Bools,
    Floats,
    Ints,
    Objects,
    blanks,
    first_rows,
    group_any,
    group_ids,
    mapped,
    present,
)
from scorebook.core.language import speaking, spoken, translated
from scorebook.core.log import Log
from scorebook.core.problems import UNKNOWN
from scorebook.core.spelling import name_key
from scorebook.core.wording import say
from scorebook.games.registry import game_with
from scorebook.games.scoring import check_seats, score_games
from scorebook.model.event import RankedEvent
from scorebook.model.kept import ArchiveEntry, Columns, Occasions
from scorebook.model.scored import ScoredGames, SystemScores, sound_centres
from scorebook.model.seat_columns import Ending
from scorebook.model.seats import Seats
from scorebook.model.settings import Settings
from scorebook.read.extra_sheets import digest_of_tables
from scorebook.read.occasions import occasions_of
from scorebook.read.seats import with_own_numbers
from scorebook.standings.event import rank_event
from scorebook.standings.totals import Totalling, add_up

_MOST_DAYS_OF_AN_EVENT = 4
_DAYS_BETWEEN_EDITIONS = 180


class ArchiveRules(NamedTuple):
    """What one of an archive's files is scored again under."""

    settings: Settings
    sheets: list[str]
    """Those that the settings' addresses are in."""
    path: str
    """The file's, from the archive's folder."""


def entry_of_list(digest: str, archive: ArchiveRules) -> ArchiveEntry:
    with speaking(archive.settings.language):
        return ArchiveEntry(digest, left_out=say("it is a list of places, with no games"))


def scored_again(own: RankedEvent, seats: Seats, archive: ArchiveRules) -> ArchiveEntry:
    """The entry of a file, from its own standings and its seats as they were read. Faults in the archive's
    settings are left for the archive to report."""
    with speaking(archive.settings.language):
        log = Log([*own.sheets, *archive.sheets])
        rules = own.settings.with_systems_of(archive.settings)
        game = game_with(own.scored.spec)(rules, log)
        if rules.official and not game.official.is_named:
            why = say("its games can't be scored under {system}", system=rules.official.text)
            return ArchiveEntry(game=game.spec.name, left_out=why)
        seats = with_own_numbers(seats, (h for h, in_use in game.own_columns.items() if in_use), log)
        rescored = score_games(game, check_seats(game, seats))
        occasions = occasions_of(seats, own.settings, archive.path)
        return replace(_entry_of(own, rescored, rules, occasions, log), tables=digest_of_tables(seats))


def _entry_of(
    own: RankedEvent, rescored: ScoredGames, rules: Settings, occasions: Occasions, log: Log
) -> ArchiveEntry:
    """What an archive keeps of one file. `rules` are those that it was scored again under."""
    if not len(rescored.seats):
        return ArchiveEntry(left_out=say("it has no games yet"))
    entry = ArchiveEntry(
        doubt=_doubt_of(own),
        warnings=occasions.doubts,
        game=str(rescored.spec.name),
        map=map_key(rules) if rescored.powers else "",
        map_in_words=map_in_words(rules) if rescored.powers else "",
        has_page="html" in own.settings.also_write,
        sheets=list(own.sheets),
    )
    system = next((s for s in rescored.systems if s.name in rescored.official_names), None)
    first = first_rows(rescored.seats["game"].to_numpy())[rescored.seats["game"]]
    dates = np.where(present(occasions.date), occasions.date, np.array(occasions.file_date))[first]
    event, titles = _split(occasions.event[first], dates, own.title)
    events: Columns = {
        "title": titles,
        "date": _first_dates(event, dates, len(titles)),
        "winners": _winners(own, event, len(titles)),
    }
    is_scored, unscored = _whole_games(own.scored, rescored, system.name if system else UNKNOWN)
    seats = _seats(rescored, rules, event, dates, occasions.title)
    return replace(
        entry,
        system=_as_stored(system) if system else {},
        events=events,
        seats={key: values[is_scored].tolist() for key, values in seats.items()},
        unscored=unscored,
        overridden=int(rescored.seats["override"][is_scored].count()),
        ranks=_compared(rescored, rules, event, log) if rules.compare and len(rescored.systems) > 1 else {},
    )


def _doubt_of(own: RankedEvent) -> str:
    if not own.provisional:
        return ""
    cause = next((entry.problem for entry in own.logged if entry.affects_standings), None)
    if cause is None:
        return say("Some of its games have no score yet.")
    if own.settings.language == spoken().code:
        return cause.message
    return say("See {code} among its own problems.", code=cause.code)


def _as_stored(system: SystemScores) -> dict[str, Any]:
    return {
        "name": str(system.name),
        "rule": translated(system.rule),
        "source": translated(system.source),
        "decimals": system.decimals,
        "sign": system.sign,
    }


def _split(names: Objects, dates: Objects, title: str) -> tuple[Ints, list[str]]:
    """Each seat's event, and their titles. A yearly event may have the same name each time."""
    if not present(names).any() and len(set(dates.tolist())) < 2:
        return np.zeros(len(names), dtype=np.int64), [title]
    days = (pd.to_datetime(pd.Series(dates), format="ISO8601") - pd.Timestamp(0)).dt.days
    if present(names).any():
        names = np.where(present(names), names, title)
        keys = pd.Series(mapped(names, name_key))
        gaps = days.sort_values(kind="stable").groupby(keys).diff()
        editions = (gaps > _DAYS_BETWEEN_EDITIONS).groupby(keys).cumsum().sort_index()
        event = group_ids(keys.to_numpy(), editions.to_numpy())
        return event, names[first_rows(event)].tolist()
    if days.max() - days.min() <= _MOST_DAYS_OF_AN_EVENT:
        return np.zeros(len(names), dtype=np.int64), [title]
    event = group_ids(dates)
    return event, [f"{title}, {date}" if date else title for date in dates[first_rows(event)]]


def _first_dates(event: Ints, dates: Objects, count: int) -> list[str | None]:
    known = {(number, date) for number, date in zip(event.tolist(), dates.tolist(), strict=True) if date}
    first = dict(sorted(known, reverse=True))
    return [first.get(number) for number in range(count)]


def _whole_games(own: ScoredGames, scored: ScoredGames, system: str) -> tuple[Bools, dict[str, int]]:
    """Which seats are in games that have all their scores, and how many games have not, for each reason."""
    seats, games = scored.seats, own.games
    is_played = ~seats["not_played"].to_numpy(dtype=bool)
    is_short = group_any(seats["game"].to_numpy(), is_played & seats["score"].isna().to_numpy())
    short = games.iloc[np.unique(seats["game"][is_short])]
    cannot = say("{system} needs something that is missing, such as a year or a Score", system=system)
    is_going_on = short["in_progress"].to_numpy(dtype=bool)
    has_error = (short["ending"] == Ending.ERROR).to_numpy() & ~is_going_on
    reasons = {
        cannot: ~is_going_on & ~has_error,
        say("play is still going on"): is_going_on,
        say("there is an error"): has_error,
    }
    return is_played & ~is_short, {why: int(found.sum()) for why, found in reasons.items() if found.any()}


def _seats(
    scored: ScoredGames, rules: Settings, event: Ints, dates: Objects, titles: Objects
) -> dict[str, Array]:
    seats = scored.seats
    player = seats["player"].to_numpy()
    if rules.replacements in ("finisher", "nobody"):
        other = seats["substitute"].to_numpy() if rules.credits_substitute else np.array(None)
        player = np.where(seats["substitute"].notna(), other, player)
    player = np.where(seats["override"].notna(), blanks(1), player)  # The event set that result aside.
    # A game's own tie-break, and Place and Winner, have spoken in `place`.
    order = seats["place"] if scored.spec.highest_score_wins else -scored.sign * seats["score"].round(9)
    return {
        **{
            key: seats[key].to_numpy()
            for key in ("game", "round", "board", "power", "player_at", "score", "table_score", "top")
        },
        "event": event,
        "round_id": scored.rounds["order"].to_numpy()[seats["round_id"]],
        "date": dates,
        "title": titles,
        "player": player,
        "order": order.to_numpy(),
        "centres": sound_centres(seats).to_numpy(),
        "solo": seats["solo"].to_numpy(),
    }


def _winners(own: RankedEvent, event: Ints, count: int) -> list[list[str]]:
    if count == 1:
        return [own.players["name"][own.players["rank"] == 1].tolist()]
    ranks = _ranks(own, event, {"rank": own.scored.seats["game_value"].to_numpy()})
    names = ranks[ranks["rank"] == 1].groupby("event")["player"].agg(list)
    return [names.get(number, []) for number in range(count)]


def _compared(scored: ScoredGames, rules: Settings, event: Ints, log: Log) -> Columns:
    ranked = rank_event("", scored, rules, {}, log)
    if event.any():
        ranks = _ranks(ranked, event, {f"under {system.name}": system.scores for system in scored.systems})
    else:
        ranks = ranked.system_ranks.add_prefix("under ").assign(event=0, player=ranked.players["name"])
    return {str(key): column.tolist() for key, column in ranks.items()}


def _ranks(ranked: RankedEvent, event: Ints, scores: Mapping[str, Floats]) -> pd.DataFrame:
    """Each player's rank at each event of a long table, by each of the scores. Totals are made as the
    file's settings say, but ties stand."""
    unranked = [entry.name for entry in ranked.settings.players.values() if entry.unranked]
    results = ranked.results[ranked.results["is_game"]]
    results = results[~results["player"].map(ranked.players["name"]).isin(unranked)]
    seat, how = results["seat"].to_numpy(), Totalling.of(ranked.settings, ranked.scored.sign)
    entrant = group_ids(event[seat], results["player"].to_numpy())
    first = first_rows(entrant)
    names = ranked.players["name"][results["player"].to_numpy()[first]].to_numpy()
    ranks = pd.DataFrame({"event": event[seat][first], "player": names})
    weights = (results["factor"] * results["share"]).to_numpy()
    for name, values in scores.items():
        totals = add_up(
            results.assign(player=entrant), values[seat] * weights, ranked.rounds, len(first), how
        )
        places = (
            (how.sign * totals.total).round(9).groupby(ranks["event"]).rank(method="min", ascending=False)
        )
        ranks[name] = places.mask(totals.has_blank.groupby(ranks["event"]).transform("any"))
    return ranks
