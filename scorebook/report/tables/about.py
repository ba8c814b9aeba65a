"""The Problems and About tables."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple

from scorebook.core.arrays import objects
from scorebook.core.labels import titled
from scorebook.core.phrases import listed, number
from scorebook.core.problems import SEVERITIES, Problem, problem
from scorebook.model.event import RankedEvent
from scorebook.model.settings import RoundEntry
from scorebook.report.tables.games import problem_spots
from scorebook.report.tables.table import Mark, Role, Table, TableColumn
from scorebook.settings.catalogue import SETTINGS
from scorebook.version import __version__

_MOST_PROBLEMS = 100_000
_MOST_LINKS = 2000
_MOST_READINGS = 5000


def problems_table(event: RankedEvent, problems: Sequence[Problem]) -> Table:
    """Each line is linked to its cell on Scores."""
    lines = [astuple(found) for found in problems[:_MOST_PROBLEMS]] or [
        ("", "", "", "", "No problems were found.")
    ]
    if (more := len(problems) - _MOST_PROBLEMS) > 0:
        lines.append(
            astuple(problem("output-shortened", f"{more:,} more problems are not listed. Mend these first."))
        )
    columns = [
        TableColumn(header, objects(values), Role.TEXT)
        for header, values in zip(
            ("Severity", "Code", "Sheet", "Cell", "Message"), zip(*lines, strict=True), strict=True
        )
    ]
    columns[0].marks = {Mark[severity.upper()]: columns[0].values == severity for severity in SEVERITIES}
    spots = problem_spots(event)
    linked = {entry.problem: spots[entry.at] for entry in event.logged[:_MOST_LINKS] if entry.at in spots}
    columns[3].links = {
        row: linked[found] for row, found in enumerate(problems[:_MOST_LINKS]) if found in linked
    }
    return Table("Problems", columns)


def about_table(event: RankedEvent) -> Table:
    """What was in force, how the input was understood, and where it all came from."""
    topics, items, details = map(objects, zip(*_lines(event), strict=True))
    columns = [TableColumn("Item", items, Role.TEXT), TableColumn("Detail", details, Role.TEXT)]
    return Table("About", [TableColumn("Topic", topics, Role.ASIDE), *columns])


def _lines(event: RankedEvent) -> Iterator[tuple[str, str, str]]:
    settings, scored = event.settings, event.scored
    defaults = {"Event": event.title, "Official system": scored.traits.default_system}
    for setting in (
        s for s in SETTINGS if not (s.optional or event.is_circuit) or s.name in scored.traits.settings
    ):
        if not (setting.always_listed or setting.name in settings.given or scored.roll_call):
            continue
        text = f"{defaults.get(setting.name, setting.default)} (default)"
        if given := settings.given.get(setting.name):
            text = f"{given.text} (from {given.origin})"
        yield (
            "Setting",
            setting.name,
            text + ("; has an error, see Problems" if setting.name in settings.broken else ""),
        )
    for entry in settings.rounds.values():
        if text := _round_text(entry):
            yield "Round", titled("Round", entry.label), text
    for system in scored.systems:
        official = " (official)" if system.name in scored.official_names else ""
        yield "System", system.name + official, f"{system.rule} Source: {system.source}."
    for system in scored.systems if len(scored.systems) > 1 and len(event.players) else ():
        winners = listed(event.players["name"][event.system_ranks[system.name] == 1].sort_index())
        yield (
            "Leader under" if event.stage else "Winner under",
            system.name,
            winners or "Not known, since some scores are blank.",
        )
    yield from (("Notice", "Point tables", notice) for notice in scored.notices)
    yield from (("Input", *reading) for reading in event.readings[-_MOST_READINGS:])
    yield from (("Source file", name, f"SHA-256 {digest}") for name, digest in event.digests.items())
    yield "Version", "scorebook", __version__


def _round_text(entry: RoundEntry) -> str:
    facts = (
        entry.system and f"scored under {entry.system.text}",
        entry.weight is not None and f"weight {number(entry.weight, 6)}",
        entry.always_counts and "always counts",
        entry.team_round and "team round",
        entry.final_year and f"final year {entry.final_year}",
    )
    return ", ".join(fact for fact in facts if isinstance(fact, str))
