"""What a place at an event is worth, and how a player's events are totalled."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from scorebook.core.language import Phrase
from scorebook.core.wording import number, say, superscript


class Size(NamedTuple):
    """An event's figures. One that isn't known is 0."""

    players: int
    boards: int
    """In the whole event or, for a rule that says so, in its largest rounds."""
    games: int
    """Every player's games, each up to the rule's `most_games_each`."""


@dataclass(frozen=True)
class CircuitRule:
    id: str
    wording: str
    source: str
    points_for_place: Callable[[int, Size], tuple[float, str]]
    """A place's points, and their working."""
    needs: tuple[str, ...] = ("players",)
    ties_share: bool = True
    """If not, tied players get the points of the worst place that they cover."""
    weights: tuple[float, ...] = ()
    """Of a player's events, from the best down. None at all means the sum."""
    later_weight: float = 0
    """Of those past `weights`."""
    has_majors: bool = False
    """Whether a major counts in full, besides the weighted events."""
    divisor: tuple[float, float] | None = None
    """The total is divided by the events plus the first of these, but at least by the second."""
    minimum_events: int = 0
    largest_rounds: int | None = None
    fewest_boards: int = 0
    most_games_each: int = 0


def _percentile(place: int, size: Size) -> tuple[float, str]:
    lower = size.players - place
    return lower / size.players, say("{lower} placed lower / {players}", lower=lower, players=size.players)


def _bismark(place: int, size: Size) -> tuple[float, str]:
    return (50 + size.games / 3) * 2 ** (-(place - 1) / 7), f"(50 + {size.games} / 3) × 2^(−{place - 1}/7)"


def _grand_prix(place: int, size: Size) -> tuple[float, str]:
    first = min(300, 10 * size.boards)
    points, working = first * 0.9 ** (place - 1), f"{first} × {number(0.9)}{superscript(place - 1)}"
    if points < 5:
        return 5, say("5, since {working} is only {points}", working=working, points=points)
    return points, working


def _tour_de_france(place: int, size: Size) -> tuple[float, str]:
    if place == 1:
        return 1000 + size.players, f"1000 + {size.players}"
    return 1000 * 10 ** (-(place - 1) / (size.players - 1)), f"1000 × 10^(−{place - 1}/{size.players - 1})"


RULES = (
    CircuitRule(
        "percentile",
        Phrase("The share of the ranked players who are placed lower. The best 3 events count."),
        "DipTV",
        _percentile,
        ties_share=False,
        weights=(1, 1, 1),
    ),
    CircuitRule(
        "bismark-2017",
        Phrase(
            "(50 + G / 3) × 2^(−(place − 1) / 7), where G adds up every player's games, 3 at most for "
            "each. The sum is divided by the events plus 3, or by 7 if that is more."
        ),
        "DAANZ",
        _bismark,
        needs=("games",),
        divisor=(3, 7),
        most_games_each=3,
    ),
    CircuitRule(
        "grand-prix-2010",
        Phrase(
            "10 × B, 300 at most, × 0.9^(place − 1), and at least 5; B is the boards of the three largest "
            "rounds. An event with B under 6 doesn't count. The sum, with two events to be ranked."
        ),
        Phrase("the North American Grand Prix, diplom.org"),
        _grand_prix,
        needs=("boards",),
        minimum_events=2,
        largest_rounds=3,
        fewest_boards=6,
    ),
    CircuitRule(
        "tour-de-france-2022",
        Phrase(
            "1000 × 10^(−(place − 1) / (players − 1)), and first place adds the players. Majors count in "
            "full, and the others, best first, at 100, 80, 40 and 20%, then 10% each. Two events to be "
            "ranked."
        ),
        Phrase("the Diplomania wiki. Its rule for online events is not known"),
        _tour_de_france,
        weights=(1, 0.8, 0.4, 0.2),
        later_weight=0.1,
        has_majors=True,
        minimum_events=2,
    ),
)
