"""What each place at one event is worth, with its working."""

from collections import Counter
from collections.abc import Mapping
from math import isnan, nan
from typing import NamedTuple

import numpy as np
import pandas as pd

from scorebook.competitions.circuit.rules import CircuitRule, Size
from scorebook.core.arrays import distinct, objects
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.places import place_name
from scorebook.core.problems import HAS_ERROR
from scorebook.core.wording import listed, number, say
from scorebook.model.frames import CircuitEvents, CircuitPlaces
from scorebook.model.kept import EventEntry, Placings
from scorebook.model.roster import listed_names, one_spelling
from scorebook.model.settings import Settings
from scorebook.model.source import file_titles

_REMEDIES = {
    "players": Phrase(
        "{file} has gaps, so players were left out of it. Give its Players on the Events sheet."
    ),
    "boards": Phrase(
        "{file} doesn't show its boards, which the circuit's points need. Give its Boards on the Events "
        "sheet."
    ),
    "games": Phrase(
        "{file} doesn't show every player's games, which the circuit's points need. List everyone, with a "
        "Games column."
    ),
}
_STATUSES = {"": Phrase("Final"), "provisional": Phrase("Provisional"), "unfinished": Phrase("Unfinished")}
"""By an event's doubt."""


class EventPoints(NamedTuple):
    size: Size
    points: list[float]
    """For each ranked player. Empty if the event doesn't count."""
    working: list[str | None]
    status: str


def pay_events(
    read: Mapping[str, Placings],
    entries: Mapping[str, EventEntry],
    rule: CircuitRule,
    settings: Settings,
    log: Log,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The frames that `CircuitEvents` and `CircuitPlaces` declare."""
    lines = [entries.get(name, EventEntry()) for name in read]
    paid = [_pay_places(name, read[name], line, rule, log) for name, line in zip(read, lines, strict=True)]
    events = CircuitEvents.frame(
        title=objects(file_titles(list(read))),
        file=objects(read),
        players=objects(each.size.players or None for each in paid),
        boards=objects(each.size.boards or None for each in paid),
        weight=np.array([line.weight for line in lines], dtype=float),
        is_major=np.array([line.is_major for line in lines]),
        winners=objects(listed(found.winners) for found in read.values()),
        status=objects(each.status for each in paid),
        results=np.array([sum(found.games or ()) or len(found.ranks) for found in read.values()], np.int64),
    )
    counting = {name: read[name] for name, each in zip(read, paid, strict=True) if each.points}
    event = np.repeat(np.arange(len(events)), [len(each.points) for each in paid])
    at = np.array([cell for name, found in counting.items() for cell in _cells(name, found, log)], np.int64)
    names = distinct(objects(player for found in counting.values() for player in found.names))
    points = np.array([value for each in paid for value in each.points], dtype=float)
    weights = events["weight"].to_numpy()[event]
    return events, CircuitPlaces.frame(
        event=event,
        player=one_spelling(names, listed_names(settings), log).values,
        place=objects(rank for found in counting.values() for rank in found.ranks),
        points=points,
        working=objects(text for each in paid for text in each.working),
        weight=weights,
        official=points * weights,
        player_at=at,
        source=log.cell_references(at),
    )


def _cells(name: str, placings: Placings, log: Log) -> list[int]:
    """The addresses of its names, made the circuit's."""
    cells: list[int] = log.adopted(name, placings.sheets, np.array(placings.cells, dtype=np.int64)).tolist()
    return cells


def _pay_places(name: str, placings: Placings, entry: EventEntry, rule: CircuitRule, log: Log) -> EventPoints:
    ties, count = Counter(placings.ranks), len(placings.ranks)
    players = entry.players or (0 if placings.has_gaps else count)
    boards = entry.boards or sum(sorted(placings.boards or (), reverse=True)[: rule.largest_rounds])
    games = (
        sum(min(played, rule.most_games_each) for played in placings.games or ()) if players == count else 0
    )
    size = Size(players, boards, games)
    last = max((rank + tied - 1 for rank, tied in ties.items()), default=0)
    faults = [_REMEDIES[need] for need in ("players", *rule.needs) if count and not getattr(size, need)]
    if 0 < players < last:
        faults.insert(
            0, Phrase("{file} has places down to {last}, but only {players} Players. Correct that.")
        )
    if faults:
        log.add("circuit-figure-missing", faults[0], entry.at, file=name, last=last, players=players)
        return EventPoints(size, [nan] * count, [None] * count, say(HAS_ERROR))
    if boards < rule.fewest_boards:
        return EventPoints(
            size, [], [], say("Doesn't count: fewer than {count} boards", count=rule.fewest_boards)
        )

    def paid(rank: int, tied: int) -> tuple[float, str]:
        covered = range(rank if rule.ties_share else rank + tied - 1, rank + tied)
        points, texts = zip(*(rule.points_for_place(place, size) for place in covered), strict=True)
        mean, text = sum(points) / len(points), texts[0]
        if len(points) > 1:
            terms = (f"({text})" for text in texts) if tied < 6 else map(number, points)
            text = f"({' + '.join(terms)}) / {tied}"
        working = (
            Phrase("{place} of {players}, {boards:board}: {working} = {points}")
            if "boards" in rule.needs
            else Phrase("{place} of {players}: {working} = {points}")
        )
        if isnan(mean):
            return mean, ""
        place = place_name(rank - 1, tied)
        return mean, say(
            working, place=place, players=players, boards=boards, working=text, points=number(mean)
        )

    by_rank = {rank: paid(rank, tied) for rank, tied in ties.items()}
    if undefined := [rank for rank, (points, _) in by_rank.items() if isnan(points)]:
        message = Phrase(
            "Circuit points has no value, or one that is too large, for place {place} of {file}. "
            "Put it in an IF."
        )
        log.add("formula-wrong", message, entry.at, place=min(undefined), file=name)
    return EventPoints(
        size,
        [by_rank[rank][0] for rank in placings.ranks],
        [by_rank[rank][1] or None for rank in placings.ranks],
        say(_STATUSES[placings.doubt]),
    )
