"""A circuit is ranked as an event is: each tournament is a round of one game, and each place a seat."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath

import numpy as np
import pandas as pd

from scorebook.core.addresses import address, sheet_of
from scorebook.core.arrays import blanks, distinct, frame_of, objects
from scorebook.core.log import Log
from scorebook.core.phrases import listed
from scorebook.core.problems import UNKNOWN, InvalidResults, Problem
from scorebook.core.spelling import fold
from scorebook.files.book import Book
from scorebook.model.event import RankedEvent
from scorebook.model.frames import Games, Rounds, Seats, SitOuts
from scorebook.model.placings import Placings
from scorebook.model.roster import listed_names, one_spelling
from scorebook.model.rows import Column
from scorebook.model.scored import ScoredGames, SystemScores
from scorebook.model.settings import Settings
from scorebook.model.source import file_titles
from scorebook.model.traits import Traits
from scorebook.settings.catalogue import CIRCUIT_SETTINGS
from scorebook.standings.circuit.events import EVENTS, EventEntry, read_events
from scorebook.standings.circuit.points import EventPoints, pay_places
from scorebook.standings.circuit.rules import RULES, CircuitRule
from scorebook.standings.event import rank_event

Members = Mapping[str, Placings | Problem]
"""By file: its places, or the reason why it has none."""
_TRAITS = Traits("a circuit", "Event", RULES[0].id, CIRCUIT_SETTINGS, (), unit="event")
_NO_RULE = replace(RULES[0], id=UNKNOWN, wording="", points_for_place=lambda place, size: (0, ""))


def rank_circuit(
    members: Members, folder: Book, given: Settings, digests: Mapping[str, str], log: Log
) -> RankedEvent:
    rule = _rule_of(given, log)
    entries = read_events(folder.sheet(EVENTS), list(members), log)
    read = {name: found for name, found in members.items() if isinstance(found, Placings)}
    for name, found in members.items():
        if isinstance(found, Problem):
            log.add("circuit-event-unread", f"{name} is missing from the circuit. {found}")
        elif found.doubt:
            message = f"{name} is {found.doubt}, so its places may change. They count as they stand."
            log.add("circuit-event-open", message)
    _warn_of_doubts(read, log)
    if not any(found.names for found in read.values()):
        log.add("no-results", "The circuit has no places yet. Put its events' files in the folder.")
        raise InvalidResults(log.problems)
    for entry in [entry for entry in entries.values() if entry.is_major and not rule.has_majors][:1]:
        log.add(
            "setting-unused",
            f"Major means nothing under {rule.id}. Give such an event a Weight instead.",
            entry.at,
        )

    lines = [entries.get(name, EventEntry()) for name in read]
    paid = [pay_places(name, read[name], line, rule, log) for name, line in zip(read, lines, strict=True)]
    settings = _totalling(given, rule, len(read))
    scored = _as_games(read, lines, paid, rule, settings, log)
    event = rank_event(
        given.circuit or "", scored, settings, {n: p.digest for n, p in read.items()} | dict(digests), log
    )
    is_open = any(found.doubt for found in read.values())
    return replace(event, provisional=event.provisional or is_open, is_circuit=True)


def _warn_of_doubts(read: Mapping[str, Placings], log: Log) -> None:
    firsts: dict[frozenset[tuple[str, int]], str] = {}
    for name in sorted(read, key=len):
        for warning in read[name].warnings:
            log.add("circuit-list-unclear", f"{name}, {warning}")
        first = firsts.setdefault(frozenset(zip(read[name].names, read[name].ranks, strict=True)), name)
        if first != name and re.search(rf"(?<!\w){re.escape(PurePath(first).stem)}(?!\w)", name):
            log.add(
                "circuit-event-twice",
                f"{name} seems to be a copy of {first}. Both count; if it is, remove it.",
            )


def _rule_of(settings: Settings, log: Log) -> CircuitRule:
    if "Circuit points" in settings.broken:
        return _NO_RULE
    if rule := next((rule for rule in RULES if fold(rule.id) == fold(settings.circuit_points)), None):
        return rule
    from scorebook.standings.circuit.formula import formula_rule  # Few circuits need Lark.

    return formula_rule(settings.circuit_points, settings.at("Circuit points"), log) or _NO_RULE


def _totalling(given: Settings, rule: CircuitRule, events: int) -> Settings:
    """Settings that make `rank_event` total a circuit. The folder's others apply only to its files."""
    # In a folder that is also a season, an adjustment is in the season's points.
    players = {
        key: replace(entry, team=None, sat_out=None, adjustment=None if given.season else entry.adjustment)
        for key, entry in given.players.items()
    }
    settings = Settings(players=players, best_results=given.best_events, also_write=given.also_write)
    settings.minimum_games = rule.minimum_events if given.minimum_events is None else given.minimum_events
    if not given.best_events:
        settings.result_weights = (*rule.weights, *[rule.later_weight] * events) if rule.weights else None
        settings.divide_plus, settings.least_divisor = rule.divisor or (None, 0)
    settings.given = {name: value for name, value in given.given.items() if name in CIRCUIT_SETTINGS}
    settings.broken = given.broken.intersection(CIRCUIT_SETTINGS)
    if settings.broken or rule is _NO_RULE:
        settings.broken.add("Official system")
    return settings


def _as_games(
    read: Mapping[str, Placings],
    lines: Sequence[EventEntry],
    paid: Sequence[EventPoints],
    rule: CircuitRule,
    settings: Settings,
    log: Log,
) -> ScoredGames:
    titles, numbers = objects(file_titles(list(read))), np.arange(len(read))
    event = np.repeat(numbers, [len(each.points) for each in paid])
    counting = [(name, read[name]) for name, each in zip(read, paid, strict=True) if each.points]
    at = np.array([cell for name, found in counting for cell in _cells(name, found, log)], dtype=np.int64)
    typed = objects(player for _, found in counting for player in found.names)
    names = one_spelling(distinct(typed), listed_names(settings, log), log).values
    ranks = objects(rank for _, found in counting for rank in found.ranks)
    points = np.array([value for each in paid for value in each.points], dtype=float)
    working = objects(text for each in paid for text in each.working)
    if rule is _NO_RULE:
        points[:], working[:] = np.nan, None
    weights, unset = np.array([line.weight for line in lines], dtype=float), np.full(len(event), np.nan)
    majors = np.array([line.is_major for line in lines])
    seats = Seats.frame(
        **dict.fromkeys(("round", "board"), titles[event]),
        **dict.fromkeys(("round_id", "game"), event),
        **dict.fromkeys(("substitute", "reason"), blanks(len(event))),
        **dict.fromkeys(("override", "decimals", "adjustment"), unset),
        **dict.fromkeys(("score", "game_value"), points),
        system=objects([rule.id] * len(event)),
        player=names,
        player_at=at,
        source=log.cell_references(at),
        file=objects(read)[event],
        factor=weights[event],
        official=points * weights[event],
    )
    rounds = Rounds.frame(
        key=titles,
        title=titles,
        is_named=numbers >= 0,
        order=numbers,
        always_counts=majors & (rule.has_majors and not settings.best_results),
        team_round=numbers < 0,
    )
    firsts = ([n for n, rank in zip(f.names, f.ranks, strict=True) if rank == 1] for f in read.values())
    summary = {
        "Event": titles,
        "File": objects(read),
        "Players": objects(each.size.players or None for each in paid),
        "Boards": objects(each.size.boards or None for each in paid),
        "Weight": weights,
        "Major": objects("yes" if is_major else None for is_major in majors),
        "Winner": objects(map(listed, firsts)),
        "Status": objects(
            p.status or f.doubt.capitalize() or "Final" for p, f in zip(paid, read.values(), strict=True)
        ),
    }
    system = SystemScores(rule.id, rule.id, rule.wording, rule.source, 2, points, lambda: working)
    return ScoredGames(
        _TRAITS,
        seats,
        Games.frame(has_error=numbers < 0, in_progress=numbers < 0),
        rounds,
        SitOuts.frame(player=blanks(0), round_id=numbers[:0], also_played=numbers[:0] < 0),
        pd.DataFrame(index=seats.index),
        (system,),
        official=rule.id,
        official_names=(rule.id,),
        event_system=(rule.id, rule.wording),
        understood={
            h: Column(v, at) for h, v in (("Event", titles[event]), ("Player", names), ("Place", ranks))
        },
        own={},
        summary=frame_of(summary),
        notices=(),
        to_come=(),
    )


def _cells(name: str, placings: Placings, log: Log) -> list[int]:
    """The addresses of its names, made the circuit's."""
    shifts = {}
    for number in set(map(sheet_of, placings.cells)):
        sheet = placings.sheets[number]
        shifts[number] = address(log.register(sheet if sheet == name else f"[{name}]{sheet}") - number, 0, 0)
    return [cell + shifts[sheet_of(cell)] for cell in placings.cells]
