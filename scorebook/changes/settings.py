"""The settings that Changes watches: those on the Settings sheet, and those of rounds, players and rules."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from scorebook.changes.matching import spelling_key
from scorebook.changes.terms import as_words, stored_text
from scorebook.core.language import Phrase, speaking, translated
from scorebook.core.problems import UNKNOWN
from scorebook.core.spelling import fold, name_key
from scorebook.core.wording import labelled, listed, say
from scorebook.model.event import RankedEvent
from scorebook.model.scored import system_name
from scorebook.model.setting import Bearing, Given
from scorebook.model.settings import SETTINGS, Settings, bearing_on
from scorebook.model.side_sheets import PLACE_POINTS, PlayerEntry, RoundEntry, TitleEntry, title_key

OF_A_SUBJECT = {
    "system": Phrase("System"),
    "weight": Phrase("Weight"),
    "always_counts": Phrase("Always counts"),
    "team_round": Phrase("Team round"),
    "adjustment": Phrase("Adjustment"),
    "team": Phrase("Team"),
    "team_adjustment": Phrase("Team adjustment"),
    "unranked": Phrase("Unranked"),
    "tie_order": Phrase("Tie order"),
    "rule": Phrase("its rule"),
    "best_score": Phrase("Best score"),
    "cooperative": Phrase("Co-operative"),
}
"""What is watched of a round, a player, a team or a system."""


class Watched(NamedTuple):
    key: str
    value: str
    """These two are stored, and are the same in every language."""
    name: str
    in_words: Callable[[str], str] = as_words
    """Shows this value or an earlier one."""


def subjects_key(what: str, subject: str) -> str:
    """A key that is equal for all spellings of the subject."""
    return f"{what} {spelling_key(subject)}"


def bearing_on_totals(event: RankedEvent) -> Iterator[Watched]:
    keys = bearing_on(Bearing.SCORES, Bearing.TOTALS, Bearing.TEAMS, Bearing.MAP)
    yield from (_setting(event.settings, key) for key in keys if key != "official")
    yield from _rules(event)
    yield from _rounds(event)
    yield from _titles(event)
    yield from (_of(entry.name, "adjustment", entry.adjustment or None) for entry in _players(event))
    if len(event.teams):  # So setting up the teams gives no lines.
        yield from (_of(entry.name, "team", entry.team) for entry in _players(event))
    for name, amount in zip(event.teams["name"], event.teams["adjustment"], strict=True):
        yield _of(name, "team_adjustment", amount)


def bearing_on_ranks(event: RankedEvent) -> Iterator[Watched]:
    yield from (_setting(event.settings, key) for key in bearing_on(Bearing.RANKS))
    for entry in _players(event):
        yield _of(entry.name, "unranked", bool(entry.unranked))
        yield _of(entry.name, "tie_order", entry.tie_order)


def _setting(settings: Settings, key: str) -> Watched:
    """A setting as it was understood, so that typing out a default changes nothing."""
    given, declaration = settings.given.get(key) if key in settings.broken else None, SETTINGS[key]
    value = given.text if given else stored_text(getattr(settings, key))
    return Watched(key, value, translated(declaration.name), partial(as_words, words=declaration.choices))


def _of(subject: str, what: str, value: object, title: str = "") -> Watched:
    """One thing to watch about a subject. `title` is the subject in the language spoken, if that differs."""
    name = labelled(title or subject, OF_A_SUBJECT[what])
    in_words = _system_in_words if what in ("system", "rule") else as_words
    return Watched(subjects_key(what, subject), stored_text(value), name, in_words)


def _system_in_words(name: str) -> str:
    return translated(UNKNOWN if name == UNKNOWN else system_name(name))


def _rules(event: RankedEvent) -> Iterator[Watched]:
    settings, own = event.settings, event.scored.event_system
    with speaking(None):
        official = own[0] if own else listed(event.scored.official_names)
    yield Watched("official", official, translated(SETTINGS["official"].name), _system_in_words)
    tables = settings.place_points.tables if settings.place_points else {}
    lines = (
        f"{size or ''}: {stored_text(tables[size])}" for size in sorted(tables, key=lambda size: size or 0)
    )
    yield Watched("place_points", "; ".join(lines), translated(PLACE_POINTS), _place_points_in_words)
    for name in event.scored.official_names:
        yield _of(name, "rule", "; ".join(_lines_of_rule(settings, name)))


def _place_points_in_words(tables: str) -> str:
    lines = (line.rpartition(": ") for line in tables.split("; "))
    return "; ".join(
        say("{size} players: {points}", size=size, points=as_words(points)) if size else as_words(points)
        for size, _, points in lines
    )


def _lines_of_rule(settings: Settings, name: str) -> Iterator[str]:
    """A house rule's or a formula system's own. A built-in system has none."""
    if rule := settings.house_rules.get(fold(name)):
        yield from [rule.based_on.text] if rule.based_on else []
        yield from sorted(
            f"{parameter.text} = {stored_text(values)}" for parameter, values, _ in rule.changes
        )
    elif formulas := settings.formulas.get(fold(name)):
        for number, line in enumerate(formulas.lines, 1):
            part = line.part if line.is_named else f"part {number}"
            yield f"{part} ({line.counts_in}) = {line.formula}"


def _rounds(event: RankedEvent) -> Iterator[Watched]:
    """What is watched of each round: only the rounds that have scores: setting up the next one changes no
    result."""
    seats, rounds = event.scored.seats, event.rounds.assign(subject=event.scored.english_round_titles)
    begun = rounds.loc[seats["round_id"][seats["official"].notna()].unique()]
    for key, subject, title in begun.loc[begun["is_named"], ["key", "subject", "title"]].to_numpy():
        entry = event.settings.rounds.get(key) or RoundEntry(title, 0)
        yield _of(subject, "system", entry.system and entry.system.text, title)
        yield _of(subject, "weight", 1 if entry.weight is None else entry.weight, title)
        yield _of(subject, "always_counts", bool(entry.always_counts), title)
        yield _of(subject, "team_round", bool(entry.team_round), title)


def _titles(event: RankedEvent) -> Iterator[Watched]:
    seats, settings = event.scored.seats, event.settings
    for title in seats["title"][seats["official"].notna()].dropna().unique():
        entry = settings.titles.get(title_key(title)) or TitleEntry(Given(title), None, False)
        yield _of(title, "best_score", entry.best_score)._replace(
            in_words=partial(as_words, words=SETTINGS["best_score"].choices)
        )
        yield _of(title, "cooperative", entry.is_cooperative)


def _players(event: RankedEvent) -> Iterator[PlayerEntry]:
    for name in event.players["name"][event.players["total"].notna()]:
        yield event.settings.players.get(name_key(name)) or PlayerEntry(name, 0)
