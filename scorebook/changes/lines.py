"""The lines of the Changes sheet for one game, and whose totals and ranks they moved."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from scorebook.changes.matching import same_seats, spelling_key
from scorebook.changes.terms import OCCASIONS, Terms
from scorebook.core.arrays import TOLERANCE
from scorebook.core.wording import commas, labelled, number, ordinal, say
from scorebook.model.changes import (
    IN_DOUBT,
    REMOVED,
    SENT_IN,
    TYPED_AGAIN,
    GameSnapshot,
    SeatSnapshot,
    Snapshot,
    Standing,
)
from scorebook.model.spec import is_year

_DETAILS = ("power", "eliminated", "final_year", "result", "board_result", "reason")
"""These are often filled in after the scores, and then count as a change only if they move something."""

Line = tuple[str, str, str, list[str]]
"""What, was, now, and the players whom it concerns."""
_SeatPair = tuple[SeatSnapshot, SeatSnapshot]


_MOST_NAMED = 12


_ABSENT = Standing(None, None)


class Effects:
    def __init__(self, before: Snapshot, after: Snapshot, *, has_new_results: bool) -> None:
        was, now = ({spelling_key(name): own for name, own in s.standings.items()} for s in (before, after))
        names = {spelling_key(name): name for name in (*after.standings, *before.standings)}
        self.has_new_results = has_new_results
        self._moves: dict[str, str] = {}
        self._displaced: list[str] = []
        """Those whose rank or wins moved although their total didn't."""
        for key, name in names.items():
            old, new = was.get(key, _ABSENT), now.get(key, _ABSENT)
            if move := _move(old, new):
                self._moves[key] = f"{name} {move}"
                if not differ(old.total, new.total):
                    self._displaced.append(key)
        self.any_rank_moved = any(own.rank != now.get(key, _ABSENT).rank for key, own in was.items())

    def on(self, players: Iterable[str]) -> str:
        keys = [key for key in dict.fromkeys(map(spelling_key, players)) if key in self._moves]
        keys = list(dict.fromkeys(keys + self._displaced))
        if not keys:
            return say("No player's total or rank moved.")
        moves = "; ".join(self._moves[key] for key in keys[:_MOST_NAMED])
        if len(keys) > _MOST_NAMED:
            moves = say("{moves}; and {more:,} more", moves=moves, more=len(keys) - _MOST_NAMED)
        moves = moves.removesuffix(".")  # A German ordinal's full stop ends the sentence too.
        if self.has_new_results:
            return say("Together with the new results: {moves}.", moves=moves)
        return f"{moves}."


class _Edit(NamedTuple):
    """One cell of a game that was changed.

    Its subject is in the language spoken, and the rest as in a snapshot.
    """

    subject: str
    key: str
    was: str
    now: str
    players: tuple[str, ...] = ()


def removed(game: GameSnapshot, terms: Terms) -> list[Line]:
    return [_removed_seat(game, seat, terms) for seat in game.seats]


def typed_again(game: GameSnapshot, terms: Terms) -> Line:
    what = _subject(game, game.seats[0], terms) if len(game.seats) == 1 else terms.title(game)
    return what, say(REMOVED), say(TYPED_AGAIN), [seat.player for seat in game.seats]


def put_in_doubt(game: GameSnapshot, terms: Terms) -> Line:
    return terms.title(game), say(SENT_IN), say(IN_DOUBT), [seat.player for seat in game.seats]


def altered(
    old: GameSnapshot, new: GameSnapshot, effects: Effects, terms: Terms, *, has_other_cause: bool
) -> list[Line]:
    """The lines for a game that is in both runs.

    `has_other_cause` says that another line, such as a setting's, already explains any new scores.
    """
    if old == new:
        return []
    positions = same_seats(old.seats, new.seats)
    pairs = [(old.seats[earlier], new.seats[later]) for earlier, later in sorted(positions.items())]
    gone = [seat for n, seat in enumerate(old.seats) if n not in positions and seat.score is not None]
    rescored = [(was, now) for was, now in pairs if was.score is not None and differ(was.score, now.score)]
    edits = list(_edits(old, new, pairs, terms))
    has_moved = bool(rescored) or (effects.any_rank_moved and not effects.has_new_results)
    listed = _corrections(edits, has_moved=has_moved)
    concerned = [player for edit in listed for player in edit.players]
    concerned += (seat.player for seat in (*gone, *new.seats, *old.seats))
    lines = [_edited(edit, concerned, terms) for edit in listed]
    lines += [_removed_seat(old, seat, terms) for seat in gone]
    # As by a table of points, or a further player. A game that has lost its scores has an error to say so.
    if not (edits or gone or has_other_cause) and any(now.score is not None for _, now in rescored):
        was, now = (_scores(seats, terms) for seats in zip(*rescored, strict=True))
        lines.append((say("{game}: its scores", game=terms.title(new)), was, now, concerned))
    return lines


def _differences(
    before: Mapping[str, str], after: Mapping[str, str], *, only_shared: bool = False
) -> Iterator[tuple[str, str, str]]:
    for key in {**before, **after}:
        if only_shared and not (key in before and key in after):
            continue
        was, now = before.get(key, ""), after.get(key, "")
        plain = spelling_key if key == "player" else str.casefold
        if was != now and plain(was) != plain(now):
            yield key, was, now


def _edits(old: GameSnapshot, new: GameSnapshot, pairs: Sequence[_SeatPair], terms: Terms) -> Iterator[_Edit]:
    for found in (
        *_differences(old.labels, new.labels, only_shared=True),
        *_differences(old.values, new.values),
    ):
        if all(found) or found[0] not in (field.key for field in OCCASIONS):
            yield _Edit(terms.title(old), *found)
    for seat, later in pairs:
        for key, was, now in _differences(_cells(seat), _cells(later)):
            # Where scores are typed one by one, a seat's first is a new result.
            if seat.score is not None or was:
                yield _Edit(_subject(new, seat, terms), key, was, now, (later.player, seat.player))


def _corrections(edits: Sequence[_Edit], *, has_moved: bool) -> list[_Edit]:
    """Leaves out the blanks that were filled in as the game was typed bit by bit."""
    if any(not edit.was and is_year(edit.key) for edit in edits):
        return [edit for edit in edits if edit.was]
    new_results = ("player",) if has_moved else ("player", *_DETAILS)
    return [edit for edit in edits if edit.was or edit.key not in new_results]


def _edited(edit: _Edit, concerned: list[str], terms: Terms) -> Line:
    what = labelled(edit.subject, terms.header(edit.key))
    return what, terms.cell(edit.key, edit.was), terms.cell(edit.key, edit.now), concerned


def _scores(seats: Sequence[SeatSnapshot], terms: Terms) -> str:
    return ", ".join(f"{seat.player or terms.power(seat.power)} {figure(seat.score, 3)}" for seat in seats)


def _removed_seat(game: GameSnapshot, seat: SeatSnapshot, terms: Terms) -> Line:
    cells = _cells(seat) | game.values
    in_full = "; ".join(
        f"{terms.header(key)} {terms.cell(key, value)}" for key, value in cells.items() if value
    )
    return _subject(game, seat, terms), in_full, say(REMOVED), [seat.player]


def _cells(seat: SeatSnapshot) -> dict[str, str]:
    return {"power": seat.power, "player": seat.player, **seat.values}


def _subject(game: GameSnapshot, seat: SeatSnapshot, terms: Terms) -> str:
    power = terms.power(seat.power)
    who = f"{seat.player} ({power})" if seat.player and power else seat.player or power
    return ", ".join(filter(None, (terms.title(game), who)))


def differ(a: float | None, b: float | None) -> bool:
    return a != b if a is None or b is None else abs(a - b) > TOLERANCE


def figure(value: float | None, decimals: int = 2) -> str:
    return say("none") if value is None else number(value, decimals)


def _standing(own: Standing) -> str:
    return f"{figure(own.total)} ({ordinal(own.rank)})" if own.rank else figure(own.total)


def _move(old: Standing, new: Standing) -> str:
    """ "41.2 to 38 (1st to 2nd)", or "" if nothing moved."""
    if old.total is not None and new.total is None:
        return say("had {standing}, and now has no total", standing=_standing(old))
    if old.total is None and new.total is not None:
        return say("comes in with {standing}", standing=_standing(new))
    ranks = totals = ""
    if old.rank != new.rank:
        was, now = (ordinal(rank) if rank else say("unranked") for rank in (old.rank, new.rank))
        ranks = say("{was} to {now}", was=was, now=now)
    if differ(old.total, new.total):
        decimals = next((d for d in range(2, 9) if figure(old.total, d) != figure(new.total, d)), 9)
        totals = say("{was} to {now}", was=figure(old.total, decimals), now=figure(new.total, decimals))
    if old.wins is not None and differ(old.wins, new.wins):
        wins = say("wins {was} to {now}", was=figure(old.wins), now=figure(new.wins))
        ranks = commas(filter(None, (ranks, wins)))
    return f"{totals} ({ranks})" if totals and ranks else totals or ranks
