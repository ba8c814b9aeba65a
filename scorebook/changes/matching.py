"""Finds each earlier game and seat again, however the rows were sorted, relabelled or corrected."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import TypeVar

from scorebook.changes.terms import SAT_OUT
from scorebook.core.labels import label_key
from scorebook.core.spelling import name_key
from scorebook.model.changes import GameSnapshot, SeatSnapshot

_MOST_CANDIDATES = 50
"""For one mark. A mark that more have, such as a common score, tells little."""

T = TypeVar("T")
Marks = Callable[[T], Iterable[Hashable]]
"""What something may be recognised by."""


@lru_cache(maxsize=1 << 12)
def spelling_key(name: str) -> str:
    """Equal for all spellings of one name. Which of them is shown may change as games are added."""
    return name_key(name).replace(" ", "")


def same_games(before: Sequence[GameSnapshot], after: Sequence[GameSnapshot]) -> dict[int, int]:
    """Each earlier game's position among the later ones, unless it has gone."""
    pairs: dict[int, int] = {}
    # In this order, so that two boards whose numbers were swapped are not taken for rewritten ones.
    _pair(before, after, pairs, lambda game: [(_labels(game), _contents(game))])
    _pair(before, after, pairs, lambda game: [_contents(game)] if _can_move(game) else [])
    _pair(before, after, pairs, lambda game: [_labels(game)] if game.is_labelled else [])
    _pair(before, after, pairs, _marks_of_seats, least=lambda game: len(game.seats) / 2)
    return pairs


def has_most_games(before: Sequence[GameSnapshot], after: Sequence[GameSnapshot]) -> bool:
    """Whether at least half of the earlier games are still there, just as they were."""
    earlier = {_contents(game) for game in before if not game.absence}
    return 2 * len(earlier.intersection(map(_contents, after))) >= max(len(earlier), 1)


def returned_games(absent: Sequence[GameSnapshot], new: Sequence[GameSnapshot]) -> dict[int, int]:
    """The position among the new games of each that went some runs ago.

    Only one with the same labels is taken for the same.
    """
    pairs: dict[int, int] = {}
    _pair(absent, new, pairs, lambda game: [(_labels(game), _contents(game))])
    _pair(absent, new, pairs, lambda game: [_labels(game)] if game.is_labelled else [])
    _pair(absent, new, pairs, _who_sat, least=lambda game: len(game.seats) / 2)
    return pairs


def same_seats(before: Sequence[SeatSnapshot], after: Sequence[SeatSnapshot]) -> dict[int, int]:
    """Each earlier seat's position among the later ones of the same game."""
    pairs: dict[int, int] = {}
    _pair(before, after, pairs, lambda seat: [_whole(seat)])
    if any(len(seat.values) > 2 or seat.power for seat in before):  # Only the name has changed.
        _pair(before, after, pairs, lambda seat: [(seat.power, _values(seat))])
    _pair(before, after, pairs, lambda seat: [(spelling_key(seat.player), _values(seat))])
    _pair(before, after, pairs, lambda seat: [seat.power] if seat.power else [])
    _pair(before, after, pairs, lambda seat: [spelling_key(seat.player)])
    _pair(before, after, pairs, lambda seat: [_values(seat)])
    return pairs


def _pair(
    before: Sequence[T],
    after: Sequence[T],
    pairs: dict[int, int],
    marks: Marks[T],
    least: Callable[[T], float] = lambda _: 1,
) -> None:
    """Adds a pair for each that has none yet: with the free one that shares the most of its marks."""
    if len(pairs) == len(before):
        return
    taken = set(pairs.values())
    having: defaultdict[Hashable, dict[int, None]] = defaultdict(dict)
    for position, later in enumerate(after):
        if position not in taken:
            for mark in marks(later):
                having[mark][position] = None
    for position, earlier in enumerate(before):
        if position in pairs:
            continue
        shared = Counter(other for mark in marks(earlier) for other in islice(having[mark], _MOST_CANDIDATES))
        if shared and max(shared.values()) >= least(earlier):
            pairs[position] = best = max(shared, key=shared.__getitem__)
            for mark in marks(after[best]):
                having[mark].pop(best, None)


def _can_move(game: GameSnapshot) -> bool:
    return SAT_OUT not in game.labels


def _labels(game: GameSnapshot) -> Hashable:
    return tuple(map(label_key, game.labels.values()))


def _values(seat: SeatSnapshot) -> Hashable:
    return frozenset(seat.values.items())


def _whole(seat: SeatSnapshot) -> Hashable:
    return seat.power, spelling_key(seat.player), _values(seat)


def _contents(game: GameSnapshot) -> Hashable:
    return frozenset(map(_whole, game.seats))


def _who_sat(game: GameSnapshot) -> Iterator[Hashable]:
    return ((_labels(game), seat.power, spelling_key(seat.player)) for seat in game.seats)


def _marks_of_seats(game: GameSnapshot) -> Iterator[Hashable]:
    if not _can_move(game):
        return
    yield from map(_whole, game.seats)
    if not game.is_labelled:
        yield from _who_sat(game)
        yield from ((_labels(game), seat.power, _values(seat)) for seat in game.seats)
