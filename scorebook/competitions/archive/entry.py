"""What an archive takes from one file, once that is scored under its own rules and under the archive's."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from scorebook.competitions.archive.choosing import map_in_words, map_key
from scorebook.core.arrays import (
    Array,
    Bools,
    Ints,
    Objects,
    blanks,
    group_any,
    objects,
)
from scorebook.core.language import Phrase, speaking, spoken, translated
from scorebook.core.log import Log
from scorebook.core.problems import UNKNOWN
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
from scorebook.standings.groups import labels_of, rank_seats_by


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
        if not len(seats):
            return ArchiveEntry(left_out=say("it has no games yet"))
        occasions = occasions_of(seats, own.settings, archive.path, own.title)
        # Where all win or lose together, nobody is ahead of anybody.
        is_together = (
            seats.are_cooperative(rules)
            | (rescored.games["ending"] == Ending.NO_WINNER).to_numpy()[seats["game"]]
        )
        rescored = replace(
            rescored, seats=rescored.seats.assign(place=rescored.seats["place"].mask(is_together))
        )
        return replace(_entry_of(own, rescored, rules, occasions, log), tables=digest_of_tables(seats))


def _entry_of(
    own: RankedEvent, rescored: ScoredGames, rules: Settings, occasions: Occasions, log: Log
) -> ArchiveEntry:
    """What an archive keeps of one file. `rules` are those that it was scored again under."""
    entry = ArchiveEntry(
        doubt=_doubt_of(own) or _other_rules(own.scored.seats, rescored.seats, rules),
        warnings=occasions.doubts,
        game=str(rescored.spec.name),
        map=map_key(rules) if rescored.powers else "",
        map_in_words=map_in_words(rules) if rescored.powers else "",
        sheets=list(own.sheets),
    )
    system = next((s for s in rescored.systems if s.name in rescored.official_names), None)
    event, titles, dates, _ = occasions
    years = labels_of(pd.DataFrame({"date": dates}, dtype=object), "year")
    is_scored, unscored = _whole_games(own.scored, rescored, system.name if system else UNKNOWN)
    seats = _seats(rescored, rules, event, dates)
    return replace(
        entry,
        system=_as_stored(system) if system else {},
        events={"title": titles, "date": _first_dates(event, dates, len(titles))},
        standings=_as_columns(_standings(_with_no_minimum(own), objects(event.tolist()))),
        champions=_as_columns(_standings(own, years).query("rank == 1")),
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


def _other_rules(own: pd.DataFrame, rescored: pd.DataFrame, rules: Settings) -> str:
    """The file's own winners would be wrong."""
    titles = (
        own["title"][own["score_sign"] != rescored["score_sign"]].dropna().unique() if rules.titles else ()
    )
    message = Phrase(
        "It lacks the archive's rule for {titles:and}. Copy the Titles sheet into it, or beside it."
    )
    return say(message, titles=titles) if len(titles) else ""


def _as_stored(system: SystemScores) -> dict[str, Any]:
    return {
        "name": str(system.name),
        "rule": translated(system.rule),
        "source": translated(system.source),
        "decimals": system.decimals,
        "sign": system.sign,
    }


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


def _seats(scored: ScoredGames, rules: Settings, event: Ints, dates: Objects) -> dict[str, Array]:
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
            for key in (
                "game",
                "round",
                "board",
                "power",
                "player_at",
                "score",
                "table_score",
                "score_sign",
                "top",
                "title",
            )
        },
        "event": event,
        "round_id": scored.rounds["order"].to_numpy()[seats["round_id"]],
        "date": dates,
        "player": player,
        "order": order.to_numpy(),
        "centres": sound_centres(seats).to_numpy(),
        "solo": seats["solo"].to_numpy(),
    }


def _standings(ranked: RankedEvent, labels: Objects) -> pd.DataFrame:
    """Those of each group of its seats. A file that is all one group has them already, with any top board."""
    found = set(labels.tolist())
    players = (
        rank_seats_by(ranked, labels).players if len(found) > 1 else ranked.players.assign(group=found.pop())
    )
    return players.dropna(subset="group")[["group", "name", "rank", "total", "games"]]


def _with_no_minimum(ranked: RankedEvent) -> RankedEvent:
    """The Minimum games of a long table isn't meant for each night in it."""
    return replace(ranked, settings=replace(ranked.settings, minimum_games=0))


def _compared(scored: ScoredGames, rules: Settings, event: Ints, log: Log) -> Columns:
    ranked = rank_event("", scored, rules, {}, log)
    if not event.any():
        return _as_columns(
            ranked.system_ranks.add_prefix("under ").assign(event=0, player=ranked.players["name"])
        )
    ranks = {}
    for system in scored.systems:
        players = rank_seats_by(_with_no_minimum(ranked), objects(event.tolist()), system.scores).players
        ranks[f"under {system.name}"] = players["rank"].mask(
            players["is_provisional"].groupby(players["order"]).transform("any")
        )
    return _as_columns(pd.DataFrame({"event": players["group"], "player": players["name"]} | ranks))


def _as_columns(frame: pd.DataFrame) -> Columns:
    return {str(key): column.tolist() for key, column in frame.items()}
