"""The About sheet: what was in force, how the input was understood, and where it all came from."""

from collections.abc import Iterator
from dataclasses import replace

from scorebook.arrays import objects
from scorebook.phrases import listed, number
from scorebook.report.contents import Contents
from scorebook.report.sheet import Field, Sheet
from scorebook.report.styles import GREY, TEXT
from scorebook.settings.catalogue import SETTINGS
from scorebook.settings.model import RoundEntry
from scorebook.sheets.labels import titled
from scorebook.version import __version__

_MOST_READINGS = 5000


def about_sheet(contents: Contents) -> Sheet:
    topics, items, details = map(objects, zip(*_lines(contents), strict=True))
    return Sheet(
        "About",
        [
            Field("Topic", topics, replace(TEXT, colour=GREY)),
            Field("Item", items, widest=48),
            Field("Detail", details, widest=100),
        ],
    )


def _lines(contents: Contents) -> Iterator[tuple[str, str, str]]:
    settings = contents.settings
    defaults = {
        "Event": contents.title,
        "Official system": "Progress" if contents.game == "Progress" else "Sum of Squares",
    }
    for setting in SETTINGS:
        if setting.game in (None, contents.game):
            given = settings.given.get(setting.name)
            text = (
                f"{given.text} (from {given.origin})"
                if given
                else f"{defaults.get(setting.name, setting.default)} (default)"
            )
            yield (
                "Setting",
                setting.name,
                text + ("; has an error, see Problems" if setting.name in settings.broken else ""),
            )
    for entry in settings.rounds.values():
        if text := _round_text(entry):
            yield "Round", titled("Round", entry.label), text
    for scoring in contents.scored.scorings:
        official = " (official)" if scoring.name in contents.scored.official_names else ""
        yield "System", scoring.name + official, f"{scoring.rule} Source: {scoring.source}."
    for name, comparison in contents.standings.compared.items():
        if len(comparison.ranks) and len(contents.standings.compared) > 1:
            winners = listed(contents.standings.ledger.players[comparison.ranks == 1])
            yield "Winner under", name, winners or "Not known, since some scores are blank."
    for notice in contents.scored.notices:
        yield "Notice", "Point tables", notice
    for subject, reading in list(contents.log.readings)[-_MOST_READINGS:]:
        yield "Input", subject, reading
    for name, digest in contents.digests.items():
        yield "Source file", name, f"SHA-256 {digest}"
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
