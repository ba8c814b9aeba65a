"""Rewrites the generated parts of the docs, the templates and the examples: python docs/generate.py"""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from scorebook import score, score_event
from scorebook.audit.checks import OF_SEATS, OF_STANDINGS
from scorebook.cli.arguments import COMMANDS, parser_of
from scorebook.cli.lookup import needs_of
from scorebook.cli.starter import FILES, FIRST_FILES
from scorebook.cli.starter.launchers import launchers
from scorebook.competitions.circuit.rules import RULES
from scorebook.core.formulas.functions import FUNCTIONS
from scorebook.core.language import Keyword
from scorebook.core.problems import CATALOGUE
from scorebook.games.any_game.formulas import WORDS as TABLE_WORDS
from scorebook.games.diplomacy.formulas import WORDS
from scorebook.games.diplomacy.systems import BUILT_IN
from scorebook.games.diplomacy.systems.system import parameter_text
from scorebook.games.registry import SPECS
from scorebook.model.checks import Verdict
from scorebook.model.maps import MAPS
from scorebook.model.setting import Bearing, Scope, Setting
from scorebook.model.settings import SETTINGS
from scorebook.model.spec import Field, Kind
from scorebook.read.what_counts.rules import ADDS_GAMES, COPIES, FOR_TABLES, HIDDEN, MAIN, TOLD
from scorebook.read.what_counts.unread_rules import FOR_UNREAD
from scorebook.report.xlsx.saving import saved
from scorebook.settings.lists import PLAYERS_HEADERS
from scorebook.settings.side_sheets import EVENTS_SHEET, SIDE_SHEETS

DOCS = Path(__file__).parent
_GENERATED = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    yield f"| {' | '.join(headers)} |"
    yield "|---" * len(headers) + "|"
    yield from (f"| {' | '.join(row)} |" for row in rows)


def headers() -> Iterator[str]:
    fields: dict[str, Field] = {}
    for field in (field for spec in SPECS for field in spec.fields if field.kind is not Kind.WORKED_OUT):
        fields.setdefault(field.key, field)
    rows = []
    for field in fields.values():
        synonyms = [name for name in field.synonyms.split(", ") if "center" not in name.lower()]
        rows.append((f"`{field.header}`", ", ".join(synonyms)))
    yield from table(("Header", "Also"), rows)


def rules() -> Iterator[str]:
    words = {Verdict.COUNTED: "counted", Verdict.DOUBTFUL: "asked", Verdict.OWN: "your own"}
    groups = (
        ("has the headers of results", (TOLD, HIDDEN, MAIN, ADDS_GAMES, *COPIES, *FOR_TABLES[1:])),
        ("has other headers, or none", FOR_UNREAD),
    )
    rows = (
        (kind, rule.reason, words[rule.verdict], rule.example) for kind, rules in groups for rule in rules
    )
    yield from table(("A block that", "If", "Is", "Such as"), rows)


def settings() -> Iterator[str]:
    topics: dict[str, list[Setting]] = {bearing.value: [] for bearing in Bearing} | {"A whole folder": []}
    for setting in SETTINGS.values():
        topics["A whole folder" if Scope.FOLDER in setting.scope else setting.bears_on.value].append(setting)
    for topic, own in topics.items():
        rows = [(f"`{setting.name}`", setting.help, setting.default_text) for setting in own]
        yield from (f"### {topic}", "", *table(("Setting", "Meaning", "Default"), rows), "")


def systems() -> Iterator[str]:
    for system in BUILT_IN.systems:
        parameters = "; ".join(
            f"`{name}` {parameter_text(value)}" for name, value in system.parameters.items()
        )
        yield from (f"### {system.name} (`{system.id}`)", "", system.description, "")
        yield from (
            f"- Needs: {needs_of(system)}",
            f"- Parameters: {parameters}",
            f"- Source: {system.source}",
            "",
        )


def vocabulary() -> Iterator[str]:
    yield from table(
        ("Name", "Is"),
        [
            *((f"`{name}`", word.meaning) for name, word in WORDS.items()),
            ("`TRUE`, `FALSE`", "1 and 0."),
            *((f"`{name}({function.arguments})`", function.meaning) for name, function in FUNCTIONS.items()),
            ('`SYSTEM("Tribute")`', "The score under a built-in system, a house rule or an earlier system."),
        ],
    )


def table_words() -> Iterator[str]:
    yield from table(("Name", "Is"), ((f"`{name}`", meaning) for name, meaning in TABLE_WORDS.items()))


def languages() -> Iterator[str]:
    extra = (sheet for spec in SPECS for sheet in spec.extra_sheets)
    words = [
        *(sheet.name for sheet in (*SIDE_SHEETS.values(), EVENTS_SHEET)),
        *(sheet.name for sheet in extra),
        *(setting.name for setting in SETTINGS.values()),
        *(field.header for field in PLAYERS_HEADERS.fields.values() if isinstance(field.header, Keyword)),
    ]
    rows = ((f"`{word}`", *(forms.split(", ")[0] for forms in word.foreign.split("; "))) for word in words)
    yield from table(("English", "Français", "Deutsch"), rows)


def maps() -> Iterator[str]:
    rows = ((m.name, str(m.centres), str(m.to_win), str(m.first_year), ", ".join(m.powers)) for m in MAPS)
    yield from table(("Map", "Centres", "To win", "First year", "Powers"), rows)


def circuits() -> Iterator[str]:
    yield from table(
        ("Id", "Rule", "Source"), ((f"`{rule.id}`", rule.wording, rule.source) for rule in RULES)
    )


def audit() -> Iterator[str]:
    yield from (f"- {sentence}" for sentence in (*OF_SEATS.values(), *OF_STANDINGS.values()))


def problems() -> Iterator[str]:
    for topic, codes in CATALOGUE.items():
        yield from (f"## {topic}", "")
        yield from table(
            ("Code", "Severity", "Meaning"), ((f"`{code}`", *entry) for code, entry in codes.items())
        )
        yield ""


def commands() -> Iterator[str]:
    for name in (None, *COMMANDS):
        lines = parser_of(name).format_help().rstrip().splitlines()
        if name == "watch":
            of_run = parser_of("run").format_help().splitlines()
            lines = [line for line in lines if not (line.startswith("  ") and line in of_run)]
            lines.append("  … and all those of run.")
        yield from (f"## scorebook {name or ''}".rstrip(), "", "```text", *lines, "```", "")


def reference() -> Iterator[str]:
    for function in (score, score_event):
        parameters = inspect.signature(function).parameters.values()
        bare = inspect.Signature([parameter.replace(annotation=parameter.empty) for parameter in parameters])
        yield from ("```text", f"{function.__name__}{bare}", "", inspect.getdoc(function) or "", "```", "")


_PARTS: dict[str, Callable[[], Iterator[str]]] = {
    "headers": headers,
    "rules": rules,
    "settings": settings,
    "systems": systems,
    "vocabulary": vocabulary,
    "table_words": table_words,
    "languages": languages,
    "maps": maps,
    "circuits": circuits,
    "audit": audit,
    "problems": problems,
    "commands": commands,
    "score": reference,
}


def regenerated(page: str) -> str:
    return _GENERATED.sub(lambda part: part[1] + "\n".join(_PARTS[part[2]]()) + "\n" + part[3], page)


if __name__ == "__main__":
    import catalogues  # Beside this script.

    catalogues.regenerate()
    for path in DOCS.glob("*.md"):
        path.write_text(regenerated(path.read_text("utf-8")), "utf-8", newline="\n")
    for name in FIRST_FILES:
        (DOCS.parent / name).write_bytes(saved(FILES[name]()))
    for name, content in launchers().items():
        (DOCS.parent / name).write_bytes(content)
