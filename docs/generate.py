"""Rewrites the generated parts of the docs, the templates and the examples: python docs/generate.py"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from scorebook.audit.checks import OF_SEATS, OF_STANDINGS
from scorebook.cli.arguments import COMMANDS, parser_of
from scorebook.cli.starter import FILES, FIRST_FILES
from scorebook.cli.starter.launchers import launchers
from scorebook.competitions.circuit.rules import RULES
from scorebook.core.formulas.functions import FUNCTIONS
from scorebook.core.problems import CATALOGUE
from scorebook.games.any_game.formulas import WORDS as TABLE_WORDS
from scorebook.games.diplomacy.formulas import WORDS
from scorebook.games.diplomacy.systems import BUILT_IN
from scorebook.games.registry import SPECS
from scorebook.model.checks import Verdict
from scorebook.model.maps import MAPS
from scorebook.model.setting import Bearing, Scope, Setting
from scorebook.model.settings import SETTINGS
from scorebook.model.spec import Kind
from scorebook.read.what_counts.rules import ADDS_GAMES, COPIES, FOR_TABLES, HIDDEN, MAIN, TOLD
from scorebook.read.what_counts.unread_rules import FOR_UNREAD
from scorebook.report.xlsx.saving import saved

DOCS = Path(__file__).parent
_OF_A_FOLDER = "Only in a folder's settings.xlsx"
_USUAL_SOURCE = "DipTV (github.com/UEWBot/dipvis)"
_GENERATED = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    yield f"| {' | '.join(headers)} |"
    yield "|---" * len(headers) + "|"
    yield from (f"| {' | '.join(row)} |" for row in rows)


def headers() -> Iterator[str]:
    for field in (field for field in SPECS[0].fields if field.kind is not Kind.WORKED_OUT):
        synonyms = [name for name in field.synonyms.split(", ") if "center" not in name.lower()]
        yield f"- `{field.header}`: {', '.join(synonyms)}"


def rules() -> Iterator[str]:
    words = {Verdict.COUNTED: "counted", Verdict.DOUBTFUL: "asked", Verdict.OWN: "your own"}
    groups = {
        "With the headers of results, if": (TOLD, HIDDEN, MAIN, ADDS_GAMES, *COPIES, *FOR_TABLES[1:]),
        "With other headers or none, if": FOR_UNREAD,
    }
    for kind, own in groups.items():
        yield from table((kind, "It is", "Such as"), ((r.reason, words[r.verdict], r.example) for r in own))
        yield ""


def settings() -> Iterator[str]:
    topics: dict[str, list[Setting]] = {bearing.value: [] for bearing in Bearing} | {_OF_A_FOLDER: []}
    for setting in SETTINGS.values():
        topics[_OF_A_FOLDER if Scope.FOLDER in setting.scope else setting.bears_on.value].append(setting)
    rows = []
    for topic, own in topics.items():
        rows.append((f"**{topic}**", "", ""))
        for setting in own:
            meaning = setting.help.removeprefix(f"{_OF_A_FOLDER}: ")
            rows.append((f"`{setting.name}`", meaning, setting.default_text))
    yield from table(("Setting", "Meaning", "Default"), rows)


def systems() -> Iterator[str]:
    rows = []
    for system in BUILT_IN.systems:
        rule = system.description.removeprefix("Draw: ").replace(", others 0.", ".")
        source = "" if system.source == _USUAL_SOURCE else f" *Source: {system.source}.*"
        needs = " ".join(need.name[0] for need in system.needs)
        rows.append((f"{system.name} `{system.id}`", rule[0].upper() + rule[1:] + source, needs))
    yield from table(("System", "Rule", "Needs"), rows)


def vocabulary() -> Iterator[str]:
    rows = [(f"`{name}`", word.meaning) for name, word in WORDS.items()]
    rows += [(f"`{name}({one.arguments})`", one.of_board) for name, one in FUNCTIONS.items() if one.of_board]
    rows.append(
        ('`SYSTEM("Tribute")`', "The score under a built-in system, a house rule or an earlier system.")
    )
    yield from table(("Name", "Is"), rows)
    usual = ", ".join(name for name, function in FUNCTIONS.items() if not function.of_board)
    yield from ("", f"These are as in Excel, for one power at a time: TRUE, FALSE, {usual}.")


def table_words() -> Iterator[str]:
    yield from table(("Name", "Is"), ((f"`{name}`", meaning) for name, meaning in TABLE_WORDS.items()))


def maps() -> Iterator[str]:
    rows = ((m.name, *map(str, (len(m.powers), m.centres, m.to_win, m.first_year))) for m in MAPS)
    yield from table(("Map", "Powers", "Centres", "To win", "First year"), rows)


def circuits() -> Iterator[str]:
    yield from table(
        ("Id", "Rule", "Source"), ((f"`{rule.id}`", rule.wording, rule.source) for rule in RULES)
    )


def audit() -> Iterator[str]:
    yield from (f"- {sentence}" for sentence in (*OF_SEATS.values(), *OF_STANDINGS.values()))


def problems() -> Iterator[str]:
    for topic, codes in CATALOGUE.items():
        yield from (f"## {topic}", "")
        for code, (level, meaning) in codes.items():
            yield f"- `{code}`{'' if level == 'error' else f' ({level})'}: {meaning}"
        yield ""


def commands() -> Iterator[str]:
    rows = ((f"`{name} {about.example}".rstrip() + "`", about.summary) for name, about in COMMANDS.items())
    yield from table(("Such as", "Does"), rows)
    flags = parser_of("run").format_help().partition("Show this help.\n")[2]
    yield from (
        "",
        "`run` and `watch` take these. Where a setting says otherwise, the flag wins.",
        "",
        "```text",
        flags + "```",
    )


_PARTS: dict[str, Callable[[], Iterator[str]]] = {
    "headers": headers,
    "rules": rules,
    "settings": settings,
    "systems": systems,
    "vocabulary": vocabulary,
    "table_words": table_words,
    "maps": maps,
    "circuits": circuits,
    "audit": audit,
    "problems": problems,
    "commands": commands,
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
