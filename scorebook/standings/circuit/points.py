"""What each place at one event is worth, with its working."""

from collections import Counter
from math import isnan, nan
from typing import NamedTuple

from scorebook.core.log import Log
from scorebook.core.phrases import counted, number
from scorebook.core.places import place_name
from scorebook.core.problems import HAS_ERROR
from scorebook.model.placings import Placings
from scorebook.standings.circuit.events import EVENTS, EventEntry
from scorebook.standings.circuit.rules import CircuitRule, Size

_REMEDIES = {
    "players": f"has gaps, so players were left out of it. Give its Players on the {EVENTS} sheet.",
    "boards": (
        f"doesn't show its boards, which the circuit's points need. Give its Boards on the {EVENTS} sheet."
    ),
    "games": (
        "doesn't show every player's games, which the circuit's points need. List everyone, with a Games "
        "column."
    ),
}


class EventPoints(NamedTuple):
    size: Size
    points: list[float]
    """For each ranked player. Empty if the event doesn't count."""
    working: list[str | None]
    status: str = ""


def pay_places(name: str, placings: Placings, entry: EventEntry, rule: CircuitRule, log: Log) -> EventPoints:
    ties, listed = Counter(placings.ranks), len(placings.ranks)
    players = entry.players or (0 if placings.has_gaps else listed)
    boards = entry.boards or sum(sorted(placings.boards or (), reverse=True)[: rule.largest_rounds])
    games = (
        sum(min(played, rule.most_games_each) for played in placings.games or ()) if players == listed else 0
    )
    size = Size(players, boards, games)
    last = max((rank + tied - 1 for rank, tied in ties.items()), default=0)
    faults = [_REMEDIES[need] for need in ("players", *rule.needs) if listed and not getattr(size, need)]
    if 0 < players < last:
        faults.insert(0, f"has places down to {last}, but only {players} Players. Correct that.")
    if faults:
        log.add("circuit-figure-missing", f"{name} {faults[0]}", entry.at)
        return EventPoints(size, [nan] * listed, [None] * listed, HAS_ERROR)
    if boards < rule.fewest_boards:
        return EventPoints(size, [], [], f"Doesn't count: fewer than {rule.fewest_boards} boards")

    def paid(rank: int, tied: int) -> tuple[float, str]:
        covered = range(rank if rule.ties_share else rank + tied - 1, rank + tied)
        points, texts = zip(*(rule.points_for_place(place, size) for place in covered), strict=True)
        mean, text = sum(points) / len(points), texts[0]
        if len(points) > 1:
            terms = (f"({text})" for text in texts) if tied < 6 else map(number, points)
            text = f"({' + '.join(terms)}) / {tied}"
        of = f"{place_name(rank - 1, tied)} of {players}" + (
            f", {counted(boards, 'board')}" if "boards" in rule.needs else ""
        )
        return mean, "" if isnan(mean) else f"{of}: {text} = {number(mean)}"

    by_rank = {rank: paid(rank, tied) for rank, tied in ties.items()}
    if undefined := [rank for rank, (points, _) in by_rank.items() if isnan(points)]:
        message = (
            f"Circuit points divides by 0, or has no value for another reason, for place {min(undefined)} "
            f"of {name}."
        )
        log.add("formula-wrong", f"{message} Put it in an IF.", entry.at)
    return EventPoints(
        size,
        [by_rank[rank][0] for rank in placings.ranks],
        [by_rank[rank][1] or None for rank in placings.ranks],
    )
