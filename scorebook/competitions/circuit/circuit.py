"""A circuit: each event's places earn points, which are totalled as a player's games are."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath

import numpy as np
import pandas as pd

from scorebook.audit.listed_names import ask_about_names
from scorebook.competitions.circuit.points import pay_events
from scorebook.competitions.circuit.rules import RULES, CircuitRule
from scorebook.competitions.competition import Competition, Member
from scorebook.competitions.files import score_file
from scorebook.core.arrays import frame_of
from scorebook.core.language import Phrase, translated
from scorebook.core.log import Log
from scorebook.core.problems import UNKNOWN, InvalidResults, Problem
from scorebook.core.spelling import fold
from scorebook.core.wording import counted
from scorebook.inputs import digests_of
from scorebook.model.checks import Check, counted_check
from scorebook.model.event import RankedCircuit
from scorebook.model.frames import Results, Rounds
from scorebook.model.kept import EventEntry, Placings
from scorebook.model.roster import Appearances
from scorebook.model.settings import CIRCUIT_SETTINGS, Settings
from scorebook.model.source import readable
from scorebook.settings.circuit_events import read_events
from scorebook.standings.explain import adjustment_remarks, player_notes, total_working
from scorebook.standings.players import in_standing_order, roster, with_totals
from scorebook.standings.ranking import Ranking
from scorebook.standings.reconciling import check_points
from scorebook.standings.totals import Totalling, add_up

PlacesByFile = Mapping[str, Placings | Problem]
"""By file: its places, or the reason why it has none."""
_STILL_OPEN = {
    "provisional": Phrase("{file} is provisional, so its places may change. They count as they stand."),
    "unfinished": Phrase("{file} is unfinished, so its places may change. They count as they stand."),
}
_NO_RULE = replace(RULES[0], id=UNKNOWN, wording="", points_for_place=lambda place, size: (0, ""))


class Circuit(Competition[Placings | Problem]):
    def entry_of(self, member: Member) -> Placings | Problem:
        try:
            placings = score_file(readable(member.source), self.source, self.flags).placings
        except InvalidResults as refused:
            return refused.problems[0]
        assert placings is not None
        return placings

    def rank(self, members: Sequence[Member], entries: PlacesByFile) -> RankedCircuit:
        events = read_events(self.book, entries, self.log)
        return _rank_circuit(entries, events, self.settings, digests_of(self.source), self.log)


def _rank_circuit(
    members: PlacesByFile,
    entries: Mapping[str, EventEntry],
    settings: Settings,
    digests: Mapping[str, str],
    log: Log,
) -> RankedCircuit:
    rule = _rule_of(settings, log)
    read = _usable(members, log)
    major = next((entry for entry in entries.values() if entry.is_major), None)
    if major and not rule.has_majors:
        message = Phrase("Major means nothing under {rule}. Give such an event a Weight instead.")
        log.add("setting-unused", message, major.at, rule=rule.id)
    events, places = pay_events(read, entries, rule, settings, log)
    if rule is _NO_RULE:
        places = places.assign(points=np.nan, official=np.nan, working=None)
    titles = events["title"]
    always_counts = events["is_major"] & (rule.has_majors and not settings.best_events)
    rounds = Rounds.frame(
        key=titles,
        title=titles,
        order=events.index.to_numpy(),
        always_counts=always_counts,
    )

    # In a folder that is also a season, an adjustment is in the season's points.
    listed = {
        key: replace(entry, team=None, sat_out=None, adjustment=None if settings.season else entry.adjustment)
        for key, entry in settings.players.items()
    }
    named = Appearances.of(*(places[column].to_numpy() for column in ("player", "event", "player_at")))
    ask_about_names(named, Settings(players=listed), log, is_pooled=True)
    how, players = _totalling(settings, rule, len(events)), roster(named.names, listed)
    credited = {"player": named.coded.codes - 1, "round_id": named.games, "is_game": named.games >= 0}
    totals = add_up(frame_of(credited), places["official"].to_numpy(), rounds, len(players), how)
    results = Results.frame(
        **credited,
        **totals.results,
        seat=places.index.to_numpy(),
        game_value=places["points"],
        factor=places["weight"],
    )
    players, least = with_totals(players, totals, how), counted(how.minimum_games, "event")
    points = check_points(float(places["official"].sum()), 0, results, players, how, log)
    is_open = not how.is_known or totals.has_blank.any() or any(found.doubt for found in read.values())
    return RankedCircuit(
        title=settings.circuit or "",
        settings=replace(settings, players=listed),
        official=translated(rule.id),
        official_decimals=2,
        players=in_standing_order(
            players,
            Ranking(players["total"][players["is_eligible"]]),
            notes=player_notes(results, rounds, players, least),
            public_notes=player_notes(results, rounds, players.assign(reason=None), least),
            working=total_working(results, rounds, players, how),
        ),
        results=results,
        rounds=rounds,
        provisional=log.affects_standings or bool(is_open),
        checks=(*_counted(events, places), points),
        remarks=tuple(adjustment_remarks(players)),
        logged=tuple(log.in_order),
        readings=tuple(log.readings),
        digests={name: found.digest for name, found in read.items()} | dict(digests),
        places=places,
        events=events,
        rule=translated(rule.wording),
        rule_source=translated(rule.source),
    )


def _usable(members: PlacesByFile, log: Log) -> dict[str, Placings]:
    """The placings of the events that can count. Raises InvalidResults if nobody has a place."""
    read = {name: found for name, found in members.items() if isinstance(found, Placings)}
    for name, found in members.items():
        if isinstance(found, Problem):
            log.add(
                "circuit-event-unread",
                Phrase("{file} is missing from the circuit. {cause}"),
                file=name,
                cause=found,
            )
        elif found.doubt:
            log.add("circuit-event-open", _STILL_OPEN[found.doubt], file=name)
    _warn_of_doubts(read, log)
    if not any(found.names for found in read.values()):
        log.add("no-results", Phrase("The circuit has no places yet. Put its events' files in the folder."))
        raise InvalidResults(log.problems)
    return read


def _warn_of_doubts(read: Mapping[str, Placings], log: Log) -> None:
    firsts: dict[frozenset[tuple[str, int]], str] = {}
    for name in sorted(read, key=len):
        for warning in read[name].warnings:
            log.add(
                "circuit-list-unclear", Phrase("{file}, {warning}"), file=name, warning=warning, about=name
            )
        first = firsts.setdefault(frozenset(zip(read[name].names, read[name].ranks, strict=True)), name)
        if first != name and re.search(rf"(?<!\w){re.escape(PurePath(first).stem)}(?!\w)", name):
            message = Phrase("{file} seems to be a copy of {other}. Both count; if it is, remove it.")
            log.add("circuit-event-twice", message, file=name, other=first, about=name)


def _rule_of(settings: Settings, log: Log) -> CircuitRule:
    if "circuit_points" in settings.broken:
        return _NO_RULE
    if rule := next((rule for rule in RULES if fold(rule.id) == fold(settings.circuit_points)), None):
        return rule
    from scorebook.competitions.circuit.formula import formula_rule

    return formula_rule(settings.circuit_points, settings.at("circuit_points"), log) or _NO_RULE


def _totalling(settings: Settings, rule: CircuitRule, events: int) -> Totalling:
    """Best events replaces the rule's own way."""
    is_known = rule is not _NO_RULE and settings.broken.isdisjoint(CIRCUIT_SETTINGS)
    minimum = rule.minimum_events if settings.minimum_events is None else settings.minimum_events
    if settings.best_events:
        return Totalling(is_known, (1.0,) * settings.best_events, minimum)
    weights = (*rule.weights, *[rule.later_weight] * events) if rule.weights else ()
    plus, least = rule.divisor or (None, 0)
    return Totalling(is_known, weights, minimum, divide_plus=plus, least_divisor=least)


def _counted(events: pd.DataFrame, places: pd.DataFrame) -> Iterator[Check]:
    sizes = places["event"].value_counts()
    for position, file in enumerate(events["file"]):
        yield counted_check(file, counted(sizes.get(position, 0), "place"))
