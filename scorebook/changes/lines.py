"""The lines of the Changes sheet for one game."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from scorebook.changes.effects import Effects, differ, figure
from scorebook.changes.matching import same_seats, spelling_key
from scorebook.changes.terms import Terms, title_of
from scorebook.core.wording import labelled, say
from scorebook.model.changes import REMOVED, TYPED_AGAIN, GameSnapshot, SeatSnapshot
from scorebook.model.spec import is_year

_DETAILS = ("Power", "Eliminated", "Final year", "Result", "Board result", "Reason")
"""These are often filled in after the scores, and then count as a change only if they move something."""

Line = tuple[str, str, str, str]
"""What, was, now and effect."""
_SeatPair = tuple[SeatSnapshot, SeatSnapshot]


class _Edit(NamedTuple):
    """Its subject is in the language spoken, and the rest as in a snapshot."""

    subject: str
    header: str
    was: str
    now: str
    players: tuple[str, ...] = ()


def removed(game: GameSnapshot, effects: Effects, terms: Terms) -> list[Line]:
    effect = effects.on(seat.player for seat in game.seats)
    return [_removed_seat(game, seat, effect, terms) for seat in game.seats]


def typed_again(game: GameSnapshot, effects: Effects, terms: Terms) -> Line:
    what = _subject(game, game.seats[0], terms) if len(game.seats) == 1 else title_of(game)
    return what, say(REMOVED), say(TYPED_AGAIN), effects.on(seat.player for seat in game.seats)


def altered(
    old: GameSnapshot, new: GameSnapshot, effects: Effects, terms: Terms, *, has_other_cause: bool
) -> list[Line]:
    """`has_other_cause` says that another line, such as a setting's, already explains any new scores."""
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
    effect = effects.on([*concerned, *(seat.player for seat in (*gone, *new.seats, *old.seats))])
    lines = [_edited(edit, effect, terms) for edit in listed]
    lines += [_removed_seat(old, seat, effect, terms) for seat in gone]
    # As by a table of points, or a further player. A game that has lost its scores has an error to say so.
    if not (edits or gone or has_other_cause) and any(now.score is not None for _, now in rescored):
        was, now = (_scores(seats, terms) for seats in zip(*rescored, strict=True))
        lines.append((say("{game}: its scores", game=title_of(new)), was, now, effect))
    return lines


def differences(
    before: Mapping[str, str], after: Mapping[str, str], *, only_shared: bool = False
) -> Iterator[tuple[str, str, str]]:
    for name in {**before, **after}:
        if only_shared and not (name in before and name in after):
            continue
        was, now = before.get(name, ""), after.get(name, "")
        plain = spelling_key if name == "Player" else str.casefold
        if was != now and plain(was) != plain(now):
            yield name, was, now


def _edits(old: GameSnapshot, new: GameSnapshot, pairs: Sequence[_SeatPair], terms: Terms) -> Iterator[_Edit]:
    for found in (
        *differences(old.labels, new.labels, only_shared=True),
        *differences(old.values, new.values),
    ):
        yield _Edit(title_of(old), *found)
    for seat, later in pairs:
        for header, was, now in differences(_cells(seat), _cells(later)):
            # Where scores are typed one by one, a seat's first is a new result.
            if seat.score is not None or was:
                yield _Edit(_subject(new, seat, terms), header, was, now, (later.player, seat.player))


def _corrections(edits: Sequence[_Edit], *, has_moved: bool) -> list[_Edit]:
    """Leaves out the blanks that were filled in as the game was typed bit by bit."""
    if any(not edit.was and is_year(edit.header) for edit in edits):
        return [edit for edit in edits if edit.was]
    new_results = ("Player",) if has_moved else ("Player", *_DETAILS)
    return [edit for edit in edits if edit.was or edit.header not in new_results]


def _edited(edit: _Edit, effect: str, terms: Terms) -> Line:
    what = labelled(edit.subject, terms.header(edit.header))
    return what, terms.cell(edit.header, edit.was), terms.cell(edit.header, edit.now), effect


def _scores(seats: Sequence[SeatSnapshot], terms: Terms) -> str:
    return ", ".join(f"{seat.player or terms.power(seat.power)} {figure(seat.score, 3)}" for seat in seats)


def _removed_seat(game: GameSnapshot, seat: SeatSnapshot, effect: str, terms: Terms) -> Line:
    cells = _cells(seat) | game.values
    in_full = "; ".join(
        f"{terms.header(header)} {terms.cell(header, value)}" for header, value in cells.items() if value
    )
    return _subject(game, seat, terms), in_full, say(REMOVED), effect


def _cells(seat: SeatSnapshot) -> dict[str, str]:
    return {"Power": seat.power, "Player": seat.player, **seat.values}


def _subject(game: GameSnapshot, seat: SeatSnapshot, terms: Terms) -> str:
    power = terms.power(seat.power)
    who = f"{seat.player} ({power})" if seat.player and power else seat.player or power
    return ", ".join(filter(None, (title_of(game), who)))
