"""The lines of the Changes sheet: what was altered or removed since an event was last scored."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from scorebook.changes.effects import Effects, differ, figure
from scorebook.changes.matching import person, same_games, same_seats
from scorebook.changes.snapshot import snapshot_of
from scorebook.core.wording import say
from scorebook.model.changes import Change, GameSnapshot, Memory, News, SeatSnapshot, Snapshot
from scorebook.model.event import RankedEvent

_MOST_KEPT = 100_000
BLANK, REMOVED = "(blank)", "(removed)"

_Line = tuple[str, str, str, str]
"""What, was, now and effect."""


def news_of(event: RankedEvent, earlier: Memory | None, when: str) -> News:
    now = snapshot_of(event)
    if earlier is None:
        return News(Memory(now, []), [], "")
    before = earlier.snapshot
    pairs = same_games(before.games, now.games)
    # A board that a slip has left unscored is still watched, so that its correction is listed too.
    for old, new in pairs.items():
        if before.games[old].was_scored:
            now.games[new] = now.games[new]._replace(was_scored=True)
    changes = [Change(when, *line) for line in _lines(before, now, pairs)]
    remembered = replace(
        now, settings=before.settings | now.settings, rank_settings=before.rank_settings | now.rank_settings
    )
    history = (changes + earlier.changes)[:_MOST_KEPT]
    return News(Memory(remembered, history), changes, _seats_changed(before, now))


def _lines(before: Snapshot, now: Snapshot, pairs: Mapping[int, int]) -> Iterator[_Line]:
    scored = {position: game for position, game in enumerate(before.games) if game.was_scored}
    if not scored:
        return
    kept = {pairs.get(position) for position in scored}
    has_new_results = any(game.was_scored and n not in kept for n, game in enumerate(now.games))
    effects = Effects(before, now, has_new_results=has_new_results)
    settings = list(_differences(before.settings, now.settings, only_shared=True))
    if effects.any_rank_moved:
        settings += _differences(before.rank_settings, now.rank_settings, only_shared=True)
    for name, was, value in settings:
        yield name, was, value, effects.on_everyone()
    for position, old in scored.items():
        if position in pairs:
            yield from _altered(old, now.games[pairs[position]], effects, has_new_rules=bool(settings))
        else:
            for n, seat in enumerate(old.seats):
                yield _removed(old, seat, effects.on([seat.player], with_displaced=n == 0))


def _altered(old: GameSnapshot, new: GameSnapshot, effects: Effects, *, has_new_rules: bool) -> list[_Line]:
    if old == new:
        return []
    effect = effects.on(seat.player for seat in (*new.seats, *old.seats))
    of_game = (*_differences(old.labels, new.labels, only_shared=True), *_differences(old.values, new.values))
    lines = [(f"{old.title}: {header}", was, now, effect) for header, was, now in of_game]
    pairs, rescored = same_seats(old.seats, new.seats), []
    for position, seat in enumerate(old.seats):
        if position not in pairs:
            lines.append(_removed(old, seat, effect))
            continue
        later = new.seats[pairs[position]]
        for header, was, now in _differences(_cells(seat), _cells(later)):
            # Where scores are typed one by one, a seat's first is a new result.
            if seat.score is not None or seat.values or header in ("Player", "Power"):
                lines.append((f"{_subject(new, seat)}: {header}", was, now, effect))
        if seat.score is not None and differ(seat.score, later.score):
            rescored.append((seat, later))
    if rescored and not lines and not has_new_rules:  # As by a table of points, or a further player.
        was, now = (
            ", ".join(f"{seat.player or seat.power} {figure(seat.score, 3)}" for seat in seats)
            for seats in zip(*rescored, strict=True)
        )
        lines.append((say("{game}: its scores", game=new.title), was, now, effect))
    return lines


def _removed(game: GameSnapshot, seat: SeatSnapshot, effect: str) -> _Line:
    cells = _cells(seat) | game.values
    in_full = "; ".join(f"{header} {value}" for header, value in cells.items() if value)
    return _subject(game, seat), in_full, REMOVED, effect


def _cells(seat: SeatSnapshot) -> dict[str, str]:
    return {"Power": seat.power, "Player": seat.player, **seat.values}


def _subject(game: GameSnapshot, seat: SeatSnapshot) -> str:
    who = f"{seat.player} ({seat.power})" if seat.player and seat.power else seat.player or seat.power
    return ", ".join(filter(None, (game.title, who)))


def _differences(
    before: Mapping[str, str], after: Mapping[str, str], *, only_shared: bool = False
) -> Iterator[tuple[str, str, str]]:
    for name in {**before, **after}:
        if only_shared and not (name in before and name in after):
            continue
        was, now = before.get(name, ""), after.get(name, "")
        plain = person if name == "Player" else str.casefold
        if was != now and plain(was) != plain(now):
            yield name, was or BLANK, now or BLANK


def _seats_changed(before: Snapshot, now: Snapshot) -> str:
    if before.seated_round != now.seated_round:
        return ""
    # A power that was still to be chosen may since have been typed in.
    seats = {(person(name), board, own) for name, board, power in now.seated for own in (power, "")}
    moved = sorted(
        {name for name, board, power in before.seated if (person(name), board, power) not in seats}
    )
    if not moved:
        return ""
    message = "The seats of {round} have changed, for {names:and}. Print Board call and Slips again."
    return say(message, round=now.seated_round, names=moved)
