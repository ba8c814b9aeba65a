"""The commands and their flags. argparse reads them, since it adds nothing to the time of a small run."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from scorebook.core.language import LANGUAGE_NAMES, LANGUAGES, Phrase, translated
from scorebook.core.spelling import fold, suggestion
from scorebook.core.wording import printable, say
from scorebook.model.flags import EXTRA_FORMATS
from scorebook.version import __version__

WRONG_USAGE = 2


class Command(NamedTuple):
    summary: Phrase
    arguments: str
    """Their names in `_ARGUMENTS`, with spaces between them."""
    example: str = ""


_OF_RUNS = "paths --output --systems --official --also --encoding --force --strict --json --jobs --quiet"
COMMANDS = {
    "run": Command(
        Phrase("Score the files that have changed."),
        _OF_RUNS,
        "input/cup.xlsx --official carnage --systems all",
    ),
    "watch": Command(
        Phrase("Run now, and again whenever an input is saved. Ctrl-C ends it."), f"{_OF_RUNS} --open"
    ),
    "check": Command(
        Phrase("Print the problems and write nothing."),
        "paths --systems --official --encoding --strict --json --jobs --quiet",
        "input/cup.xlsx",
    ),
    "init": Command(
        Phrase("Make input/ with examples, output/ and templates/. It overwrites nothing."),
        "folder --map --club",
        "league",
    ),
    "systems": Command(Phrase("List the scoring systems, or show one."), "name --rules", "detour09"),
    "board": Command(
        Phrase("Score one Diplomacy board, with its working."),
        "counts --final-year --systems --rules",
        "12 0:1905 3 6 9 0:1907 4 --systems tribute",
    ),
}


def _path(text: str) -> Path:
    """A path with any tilde or variable filled in.

    On Windows, no shell has filled in a tilde or a variable.
    """
    if sys.platform == "win32":
        text = os.path.expandvars(os.path.expanduser(text))  # noqa: PTH111
    return Path(text)


def _file(text: str) -> Path:
    if not (path := _path(text)).is_file():
        raise ArgumentTypeError(say("There is no file called {path}. Check the name.", path=path))
    return path


def _names(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(",")))) or (text,)


def _formats(text: str) -> tuple[str, ...]:
    names = _names(text.lower())
    if unknown := sorted(set(names) - {*EXTRA_FORMATS, "none"}):
        raise ArgumentTypeError(_not_among(", ".join(unknown), [*map(str, EXTRA_FORMATS), "none"]))
    return tuple(name for name in EXTRA_FORMATS if name in names)


def _count(text: str) -> int:
    with suppress(ValueError):
        if int(text) > 0:
            return int(text)
    raise ArgumentTypeError(say("Type a whole number, from 1 up."))


def _encoding(text: str) -> str:
    from scorebook.core.parsing import attempt
    from scorebook.model.setting_values import parse_encoding

    if fault := attempt(parse_encoding, text)[1]:
        raise ArgumentTypeError(say("{value:quoted} {complaint}", value=text, complaint=fault.complaint))
    return text


def _language(text: str) -> str:
    for code, names in LANGUAGE_NAMES.items():
        if fold(text) in map(fold, names):
            return code
    raise ArgumentTypeError(_not_among(text, LANGUAGES))


def _not_among(text: str, words: Iterable[str]) -> str:
    return say("Type {words:or}, not {text:quoted}.", words=list(words), text=text)


def _switch(help_text: Phrase) -> dict[str, Any]:
    return {"action": "store_true", "help": help_text}


def _value(name: str, help_text: Phrase, read: object = str, **more: object) -> dict[str, Any]:
    return {"metavar": name, "help": help_text, "type": read, **more}


_ARGUMENTS = {
    "paths": _value(
        Phrase("PATH"), Phrase("Files and folders, with their subfolders. Default: input."), _path, nargs="*"
    ),
    "folder": _value(Phrase("DIR"), Phrase("Default: the current folder."), _path, nargs="?", default=Path()),
    "name": _value("ID", Phrase("A system's id or name."), nargs="?"),
    "counts": _value(
        Phrase("CENTRES"),
        Phrase("A count for each power: seven, from Austria to Turkey. 0:1905 gives an elimination year."),
        nargs="*",
    ),
    "--output": _value(
        Phrase("DIR"),
        Phrase("Where the scored workbooks go. Default: output."),
        _path,
        default=Path("output"),
    ),
    "--systems": _value("ID,ID", Phrase("The systems to score under, or all."), _names),
    "--official": _value("ID", Phrase("The system that decides the standings, in every round.")),
    "--also": _value(
        "calculator,html,json", Phrase("What to write beside each workbook, or none."), _formats
    ),
    "--encoding": _value(
        Phrase("NAME"), Phrase("The code page of text files that aren't Unicode."), _encoding
    ),
    "--force": _switch(Phrase("Score unchanged files too.")),
    "--strict": _switch(Phrase("Count warnings as errors in the exit status.")),
    "--json": _switch(Phrase("Print one JSON report, and nothing else.")),
    "--jobs": _value(
        "N", Phrase("How many files to do at once. Default: one for each core, up to 8."), _count
    ),
    "--quiet": _switch(Phrase("Print only errors, and news of a moved or locked output.")),
    "--open": _switch(Phrase("Open the first file's outputs at the start.")),
    "--map": _value(Phrase("NAME"), Phrase("Make the Diplomacy templates for another map.")),
    "--club": _switch(Phrase("Also write a made-up club's three years, as an archive.")),
    "--rules": _value(Phrase("FILE"), Phrase("Use a workbook's formulas, house rules and map."), _file),
    "--final-year": _value(Phrase("YEAR"), Phrase("The last game year played.")),
    "--language": _value("en|fr|de", Phrase("The language of all that is written and printed."), _language),
}


class _Parser(ArgumentParser):
    """A parser whose headings are in the language spoken, which argparse's own would not be."""

    def __init__(self, usage: str, description: str = "") -> None:
        layout = partial(RawDescriptionHelpFormatter, width=100, max_help_position=31)
        super().__init__(
            usage, description=description, formatter_class=layout, add_help=False, allow_abbrev=False
        )
        self.flags = self.add_argument_group(say("Arguments and flags"))
        self.flags.add_argument("-h", "--help", action="help", help=say("Show this help."))

    def format_usage(self) -> str:
        return say("Usage: {usage}", usage=self.prog) + "\n"

    def format_help(self) -> str:
        return f"{self.format_usage()}\n" + super().format_help().partition("\n\n")[2]

    def error(self, message: str) -> NoReturn:
        advice = say("Add --help to see what it takes.")
        self.exit(WRONG_USAGE, f"{self.format_usage()}{printable(message)}\n{advice}\n")


def parser_of(command: str | None) -> ArgumentParser:
    """The parser of a command's arguments. None gives the one that lists the commands."""
    if command is None:
        lines = [
            say("Scores board-game tournaments."),
            say(
                "With no command, it does `run`: every results file in input/ gets a scored workbook in "
                "output/."
            ),
            "",
            *(f"  {name:<9}{translated(about.summary)}" for name, about in COMMANDS.items()),
        ]
        parser = _Parser(f"scorebook [{'|'.join(COMMANDS)}] …", "\n".join(lines))
        version = f"scorebook {__version__}"
        parser.flags.add_argument(
            "--version", action="version", version=version, help=say("Print the version.")
        )
        return parser
    summary, arguments, example = COMMANDS[command]
    lines = [
        translated(summary),
        say("Example: {line}", line=f"scorebook {command} {example}") if example else "",
    ]
    parser = _Parser(f"scorebook {command} …", "\n".join(lines))
    for name in (*arguments.split(), "--language"):
        parser.flags.add_argument(name, **{key: _shown(value) for key, value in _ARGUMENTS[name].items()})
    return parser


def _shown(value: Any) -> Any:
    return translated(value) if isinstance(value, Phrase) else value


def language_asked(words: list[str]) -> str | None:
    """Read before the rest, so that their help and their errors are in it."""
    with suppress(ArgumentTypeError):
        return _language(_sorted_out(words)[0].get("--language", "").partition("=")[2])
    return None


def _sorted_out(words: list[str]) -> tuple[dict[str, str], list[str]]:
    """The flags, each as one word with its value, and the other words.

    argparse alone would refuse a path between two flags, and a value that starts with a dash.
    """
    flags, others, rest = dict[str, str](), list[str](), iter(words)
    for word in rest:
        if word == "--":
            others += rest
        elif word == "-" or not word.startswith("-"):
            others.append(word)
        elif "metavar" in _ARGUMENTS.get(word, {}) and (value := next(rest, None)) is not None:
            flags[word] = f"{word}={value}"
        else:
            flags[word.partition("=")[0]] = word
    return flags, others


def parse(words: list[str]) -> tuple[str, Namespace]:
    """The command and its arguments. Help, the version and wrong usage end the program here."""
    start = 2 if words[:1] == ["--language"] else 1 if words and words[0].startswith("--language=") else 0
    first = words[start] if len(words) > start else ""
    if first in ("--version", "--help", "-h"):
        parser_of(None).parse_args([first])
    # `scorebook watch` must go on scoring a folder of that name, as it did in 1.0.0.
    is_path = not first.isalpha() or (Path(first).exists() and (first == "watch" or first not in COMMANDS))
    command, rest = ("run", words) if is_path else (first, words[:start] + words[start + 1 :])
    if command not in COMMANDS:
        message = Phrase("There is no command, file or folder called {name}. {advice}")
        parser_of(None).error(say(message, name=command, advice=suggestion(command, COMMANDS, "")))
    parser, (flags, others) = parser_of(command), _sorted_out(rest)
    if bare := [word for word in flags.values() if "metavar" in _ARGUMENTS.get(word, {})]:
        parser.error(say("{flag} needs a value.", flag=bare[0]))
    given, unknown = parser.parse_known_args([*flags.values(), *(["--", *others] if others else [])])
    if unknown := [word for word in unknown if word != "--"]:
        known = [name for name in (*COMMANDS[command].arguments.split(), "--language") if "--" in name]
        advice = suggestion(unknown[0], known, "")
        parser.error(say("{word} is not understood here. {advice}", word=unknown[0], advice=advice))
    return command, given
