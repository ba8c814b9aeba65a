"""Compares an event with what was remembered of it, and gives what to remember now."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from scorebook.changes.lines import Effects, Line, altered, put_in_doubt, removed, typed_again
from scorebook.changes.matching import has_most_games, returned_games, same_games, same_seats, spelling_key
from scorebook.changes.settings import Watched, bearing_on_ranks, bearing_on_totals
from scorebook.changes.snapshot import snapshot_of, unread_files
from scorebook.changes.terms import BLANK, Terms
from scorebook.core.labels import round_title
from scorebook.core.language import Phrase
from scorebook.core.wording import say
from scorebook.model.changes import Change, GameSnapshot, Memory, News, Snapshot
from scorebook.model.event import Ranked, RankedEvent, Seating
from scorebook.model.flags import MOST_SEATS_TO_REVIEW

_MOST_LINES = 100_000
_MOST_ABSENT_GAMES = 5_000


def news_of(event: RankedEvent, earlier: Memory | None, when: str, *, may_be_another: bool = False) -> News:
    now = snapshot_of(event)
    if earlier is None or (may_be_another and not has_most_games(earlier.snapshot.games, now.games)):
        return News(Memory(now, []), [], "", may_be_another)
    before, unread = earlier.snapshot, unread_files(event)
    pairs = _found_again(before.games, now.games)
    known = {new for old, new in pairs.items() if before.games[old].absence != "unread"}
    has_new_results = any(game.was_scored and n not in known for n, game in enumerate(now.games))
    effects = Effects(before, now, has_new_results=has_new_results)
    lines = list(_lines(before, now, pairs, unread, event, effects))
    effect = effects.on(player for *_, players in lines for player in players)
    changes = [Change(when, *line[:3], effect) for line in lines]
    # A setting that has gone with its player stays, in case they come back.
    remembered = now._replace(
        games=_games_to_remember(before.games, now.games, pairs, unread),
        settings=before.settings | now.settings,
        rank_settings=before.rank_settings | now.rank_settings,
    )
    history = (changes + earlier.changes)[:_MOST_LINES]
    return News(Memory(remembered, history), changes, _seats_changed(before, now, event.seating))


def _found_again(before: Sequence[GameSnapshot], now: Sequence[GameSnapshot]) -> dict[int, int]:
    """The position now of each game that was scored before and is still there, or is there again."""
    present = sum(not game.absence for game in before)  # The absent ones come last.
    pairs = {old: new for old, new in same_games(before[:present], now).items() if before[old].was_scored}
    taken = set(pairs.values())
    fresh = [position for position, game in enumerate(now) if game.was_scored and position not in taken]
    returned = returned_games(before[present:], [now[position] for position in fresh])
    return pairs | {present + old: fresh[new] for old, new in returned.items()}


def _games_to_remember(
    before: Sequence[GameSnapshot],
    now: Sequence[GameSnapshot],
    pairs: Mapping[int, int],
    unread: Collection[str],
) -> list[GameSnapshot]:
    games = list(now)
    for old, new in pairs.items():
        games[new] = _with_last_scores(before[old], now[new])
    absent = [
        game._replace(absence="unread" if _is_unread(game, unread) else "removed")
        for position, game in enumerate(before)
        if game.was_scored and position not in pairs
    ]
    return games + absent[:_MOST_ABSENT_GAMES]


def _with_last_scores(old: GameSnapshot, new: GameSnapshot) -> GameSnapshot:
    """A board that a slip has left unscored is still watched, so that its correction is listed too."""
    if new.is_in_doubt:
        return old._replace(is_in_doubt=True)
    seats = list(new.seats)
    if any(seat.score is None for seat in seats):
        for earlier, later in same_seats(old.seats, seats).items():
            if seats[later].score is None:
                seats[later] = seats[later]._replace(score=old.seats[earlier].score)
    return new._replace(seats=seats, was_scored=True)


def _is_unread(game: GameSnapshot, unread: Collection[str]) -> bool:
    return game.absence != "removed" and game.labels.get("file") in unread


def _lines(
    before: Snapshot,
    now: Snapshot,
    pairs: Mapping[int, int],
    unread: Collection[str],
    event: RankedEvent,
    effects: Effects,
) -> Iterator[Line]:
    scored = {position: game for position, game in enumerate(before.games) if game.was_scored}
    if not scored:
        return
    settings, terms = list(_changed(before.settings, bearing_on_totals(event))), Terms(event.scored)
    if effects.any_rank_moved:
        settings += _changed(before.rank_settings, bearing_on_ranks(event))
    yield from ((*line, [*now.standings, *before.standings]) for line in settings)
    for position, old in scored.items():
        if position in pairs:
            new = now.games[pairs[position]]
            if new.is_in_doubt:
                yield from () if old.is_in_doubt else [put_in_doubt(new, terms)]
                continue
            if old.absence == "removed":
                yield typed_again(new, terms)
            yield from altered(old, new, effects, terms, has_other_cause=bool(settings or old.absence))
        elif old.absence != "removed" and not _is_unread(old, unread):
            yield from removed(old, terms)


def _changed(before: Mapping[str, str], settings: Iterable[Watched]) -> Iterator[tuple[str, str, str]]:
    """The name, the earlier value and the value of each that has changed, in the language spoken."""
    for key, value, name, in_words in settings:
        if key in before and before[key].casefold() != value.casefold():
            was, now = (in_words(text) if text else say(BLANK) for text in (before[key], value))
            yield name, was, now


def _seats_changed(before: Snapshot, now: Snapshot, seating: Seating | None) -> str:
    if seating is None or before.seated_round != now.seated_round:
        return ""
    # A seat has its power, or else its turn to choose one, which gives way to the power once that is typed.
    seats = {(spelling_key(name), board): power for name, board, power in now.seated}

    def has_moved(name: str, board: str, power: str) -> bool:
        current = seats.get((spelling_key(name), board))
        was_chosen = (not power or power.isdecimal()) and current is not None and not current.isdecimal()
        return current != power and not was_chosen

    moved = sorted({seat[0] for seat in before.seated if has_moved(*seat)})
    if not moved:
        return ""
    message = Phrase("The seats of {round} have changed, for {names:and}. Print Board call and Slips again.")
    return say(message, round=round_title(seating.round), names=moved)


def with_changes(
    ranked: Ranked, recall: Callable[[RankedEvent], Memory | None], when: str, *, may_be_another: bool = False
) -> tuple[Ranked, News | None]:
    """The event with its Changes sheet, and what this run found. Only an event or a season has those.

    `may_be_another` says that the file was in another folder before.
    """
    if not isinstance(ranked, RankedEvent) or len(ranked.scored.seats) > MOST_SEATS_TO_REVIEW:
        return ranked, None
    news = news_of(ranked, recall(ranked), when, may_be_another=may_be_another)
    return replace(ranked, changes=tuple(news.memory.changes)), news
