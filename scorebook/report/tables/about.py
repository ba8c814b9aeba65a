"""The tables about the run itself: About, Problems and Changes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple
from itertools import groupby

from scorebook.core.arrays import mapped, objects
from scorebook.core.labels import round_title
from scorebook.core.language import Phrase, translated
from scorebook.core.problems import SEVERITIES, SEVERITY_NAMES, Problem, problem
from scorebook.core.wording import listed, number, say
from scorebook.model.event import Ranked, RankedArchive, RankedEvent
from scorebook.model.settings import CIRCUIT_SETTINGS, SETTINGS, Settings
from scorebook.model.side_sheets import RoundEntry
from scorebook.report.tables.archive import FIGURES
from scorebook.report.tables.games import problem_spots
from scorebook.report.tables.table import Mark, Role, Table, TableColumn
from scorebook.version import __version__

AboutLine = tuple[str, str, str]
"""Topic, item and detail. Each is translated already, or is a `Phrase`."""
_OF_PROBLEMS = (Phrase("Severity"), Phrase("Code"), Phrase("Sheet"), Phrase("Cell"), Phrase("Message"))
_MOST_PROBLEMS = 100_000
_MOST_LINKS = 2000
_MOST_READINGS = 5000


def problems_table(event: Ranked, problems: Sequence[Problem]) -> Table:
    """The Problems table. Each line is linked to its cell on Scores."""
    shown = list(problems[:_MOST_PROBLEMS])
    if (more := len(problems) - _MOST_PROBLEMS) > 0:
        message = Phrase("{more:,} more problems are not listed. Mend these first.")
        shown.append(problem("output-shortened", message, more=more))
    lines = [astuple(found)[:5] for found in shown] or [("", "", "", "", say("No problems were found."))]
    columns = [
        TableColumn(header, objects(values), Role.TEXT)
        for header, values in zip(_OF_PROBLEMS, zip(*lines, strict=True), strict=True)
    ]
    severities = columns[0].values
    columns[0].marks = {Mark[severity.upper()]: severities == severity for severity in SEVERITIES}
    columns[0].values = mapped(severities, lambda severity: translated(SEVERITY_NAMES.get(severity, "")))
    spots = problem_spots(event) if isinstance(event, RankedEvent) else {}
    linked = {entry.problem: spots[entry.at] for entry in event.logged[:_MOST_LINKS] if entry.at in spots}
    columns[3].links = {
        row: linked[found] for row, found in enumerate(problems[:_MOST_LINKS]) if found in linked
    }
    if any(found.question for found in shown):
        answers = (
            "\n".join(found.lines) or say("See the message.") if found.question else "" for found in shown
        )
        columns.append(TableColumn(Phrase("To answer it"), objects(answers), Role.TEXT))
    return Table(Phrase("Problems"), columns)


def about_table(event: Ranked) -> Table:
    """What was in force, how the input was understood, and where it all came from."""
    topics, items, details = (objects(map(translated, texts)) for texts in zip(*_lines(event), strict=True))
    columns = [
        TableColumn(Phrase("Item"), items, Role.TEXT),
        TableColumn(Phrase("Detail"), details, Role.TEXT),
    ]
    return Table(Phrase("About"), [TableColumn(Phrase("Topic"), topics, Role.ASIDE), *columns])


def _lines(ranked: Ranked) -> Iterator[AboutLine]:
    if isinstance(ranked, RankedEvent):
        yield from _rules_of(ranked)
    elif isinstance(ranked, RankedArchive):
        defaults = {"official": ranked.official, "minimum_games": str(ranked.minimum_games)}
        yield from _settings(ranked.settings, ("archive", *defaults), defaults)
        yield _system(ranked.official, ranked.rule, ranked.rule_source, is_official=True)
        yield from ((Phrase("Figure"), *line) for line in FIGURES.items())
    else:
        yield from _settings(ranked.settings, CIRCUIT_SETTINGS, {})
        yield _system(ranked.official, ranked.rule, ranked.rule_source, is_official=True)
    yield from ((Phrase("Input"), *reading) for reading in ranked.readings[-_MOST_READINGS:])
    yield from ((Phrase("Source file"), name, f"SHA-256 {digest}") for name, digest in ranked.digests.items())
    yield Phrase("Version"), "scorebook", __version__


def _rules_of(event: RankedEvent) -> Iterator[AboutLine]:
    settings, scored = event.settings, event.scored
    keys = list(filter(scored.spec.takes, SETTINGS))
    keys += ["season_minimum_games"] if scored.is_pooled and settings.season_minimum_games is not None else []
    defaults = {"event": event.title, "official": scored.spec.default_system}
    if scored.event_system is None:
        settings = settings.with_broken("official")
    yield from _settings(settings, keys, defaults, lists_all=bool(scored.roll_call))
    for entry in settings.rounds.values():
        if text := _round_text(entry):
            yield Phrase("Round"), round_title(entry.label), text
    for system in scored.systems:
        yield _system(
            system.name, system.rule, system.source, is_official=system.name in scored.official_names
        )
    if len(scored.systems) > 1 and len(event.players):
        for system in scored.systems:
            winners = listed(event.players["name"][event.system_ranks[system.name] == 1].sort_index())
            topic = Phrase("Leader under") if event.stage else Phrase("Winner under")
            yield topic, system.name, winners or say("Not known, since some scores are blank.")
    yield from ((Phrase("Notice"), Phrase("Point tables"), notice) for notice in scored.notices)


def _settings(
    settings: Settings, keys: Sequence[str], defaults: Mapping[str, str], *, lists_all: bool = False
) -> Iterator[AboutLine]:
    for setting in (setting for setting in SETTINGS.values() if setting.key in keys):
        if given := settings.given.get(setting.key):
            text = say("{value} (from {origin})", value=given.text, origin=given.origin)
        elif setting.is_always_listed or lists_all:
            text = say("{value} (default)", value=defaults.get(setting.key, setting.default_text))
        else:
            continue
        if setting.key in settings.broken:
            text = say("{value}; has an error, see Problems", value=text)
        yield Phrase("Setting"), setting.name, text


def _system(name: str, rule: str, source: str, *, is_official: bool) -> AboutLine:
    item = say("{name} (official)", name=name) if is_official else name
    return Phrase("System"), item, say("{rule} Source: {source}.", rule=rule, source=source)


def _round_text(entry: RoundEntry) -> str:
    facts = (
        entry.system and say("scored under {system}", system=entry.system.text),
        entry.weight is not None and say("weight {weight}", weight=number(entry.weight, 6)),
        entry.always_counts and say("always counts"),
        entry.team_round and say("team round"),
        entry.final_year and say("final year {year}", year=entry.final_year),
    )
    return ", ".join(fact for fact in facts if isinstance(fact, str))


_OF_CHANGES = (Phrase("When"), Phrase("What"), Phrase("Was"), Phrase("Now"), Phrase("Effect"))


def changes_table(event: RankedEvent) -> Table | None:
    if not event.changes:
        return None
    saves = groupby(event.changes, key=lambda change: (change.when, change.effect))
    lines = (line._replace(effect="") if n else line for _, save in saves for n, line in enumerate(save))
    columns = zip(_OF_CHANGES, zip(*lines, strict=True), strict=True)
    return Table(
        Phrase("Changes"), [TableColumn(header, objects(texts), Role.TEXT) for header, texts in columns]
    )
