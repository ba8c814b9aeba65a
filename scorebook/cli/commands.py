"""Flags in, exit status out. Each command imports what it needs, so that help and idle runs start quickly."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from scorebook.cli import INTERRUPTED
from scorebook.core.phrases import printable, spelt
from scorebook.core.problems import InvalidResults
from scorebook.model.flags import EXTRA_FORMATS, Flags
from scorebook.model.maps import STANDARD
from scorebook.version import __version__

OK, FILE_ERROR, WRONG_USAGE, BUSY = range(4)
_MOST_PROCESSES = 8

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Paths = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[PATH]...",
        help="Files and folders, with their subfolders. Default: input.",
        show_default=False,
    ),
]
if TYPE_CHECKING:
    from scorebook.games.diplomacy.rulebook import DiplomacyRulebook

Rules = Annotated[
    Path | None,
    typer.Option(
        "--rules",
        metavar="FILE",
        help="Use a workbook's formulas, house rules and map.",
        exists=True,
        dir_okay=False,
    ),
]
Systems = Annotated[
    str | None, typer.Option("--systems", metavar="ID,ID", help="The systems to score under, or all.")
]
Official = Annotated[
    str | None,
    typer.Option("--official", metavar="ID", help="The system that decides the standings, in every round."),
]
OutputDir = Annotated[Path, typer.Option("--output", metavar="DIR", help="Where the scored workbooks go.")]
Also = Annotated[
    str | None,
    typer.Option(
        "--also", metavar="calculator,html,json", help="What to write beside each workbook, or none."
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option("--encoding", metavar="NAME", help="The code page of text files that aren't Unicode."),
]
Lang = Annotated[str | None, typer.Option("--language")]
Force = Annotated[bool, typer.Option("--force", help="Score unchanged files too.")]
Strict = Annotated[bool, typer.Option("--strict", help="Count warnings as errors in the exit status.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON report, and nothing else.")]
Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs",
        metavar="N",
        min=1,
        help="How many files to do at once. Default: one for each core, up to 8.",
    ),
]
Quiet = Annotated[
    bool, typer.Option("--quiet", help="Print only errors, and news of a moved or locked output.")
]


def _print_version(asked: bool) -> None:
    if asked:
        print(f"scorebook {__version__}")
        raise typer.Exit


@app.callback()
def scorebook(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Scores board-game tournaments.

    With no command, it does `run`: every results file in input/ gets a scored workbook in output/.
    """


@app.command()
def run(
    paths: Paths = None,
    output: OutputDir = Path("output"),
    systems: Systems = None,
    official: Official = None,
    also: Also = None,
    encoding: Encoding = None,
    force: Force = False,
    strict: Strict = False,
    json: Json = False,
    jobs: Jobs = None,
    quiet: Quiet = False,
    language: Lang = None,
) -> None:
    """Score the files that have changed.

    Example: scorebook run input/cup.xlsx --official carnage --systems all
    """
    flags = Flags(official, _names(systems), _formats(also), _encoding(encoding), language)
    _batch(paths, output, flags, jobs, force=force, strict=strict, json=json, quiet=quiet)


@app.command()
def watch(
    paths: Paths = None,
    output: OutputDir = Path("output"),
    systems: Systems = None,
    official: Official = None,
    also: Also = None,
    encoding: Encoding = None,
    force: Force = False,
    strict: Strict = False,
    json: Json = False,
    jobs: Jobs = None,
    quiet: Quiet = False,
    opens: Annotated[
        bool, typer.Option("--open", help="Open the first file's outputs at the start.")
    ] = False,
) -> None:
    """Run now, and again whenever an input is saved.

    Ctrl-C ends it.
    """
    from scorebook.batch.jobs import UsageError
    from scorebook.cli.watching import Watch

    flags = Flags(official, _names(systems), _formats(also), _encoding(encoding))
    try:
        with suppress(KeyboardInterrupt):
            Watch(paths or [], output, flags, _processes(jobs), strict, json, quiet).forever(
                force=force, opens=opens
            )
    except UsageError as wrong:
        _stop(str(wrong), WRONG_USAGE)


@app.command()
def check(
    paths: Paths = None,
    systems: Systems = None,
    official: Official = None,
    encoding: Encoding = None,
    strict: Strict = False,
    json: Json = False,
    jobs: Jobs = None,
    quiet: Quiet = False,
) -> None:
    """Print the problems and write nothing.

    Example: scorebook check input/cup.xlsx
    """
    flags = Flags(official, _names(systems), encoding=_encoding(encoding))
    _batch(paths, None, flags, jobs, force=True, strict=strict, json=json, quiet=quiet)


@app.command()
def init(
    folder: Annotated[
        Path, typer.Argument(metavar="[DIR]", help="Default: the current folder.", show_default=False)
    ] = Path(),
    map_name: Annotated[
        str | None,
        typer.Option("--map", metavar="NAME", help="Make the Diplomacy templates for another map."),
    ] = None,
    club: Annotated[
        bool, typer.Option("--club", help="Also write a made-up club's three years, as an archive.")
    ] = False,
) -> None:
    """Make input/ with examples, output/ and templates/.

    It overwrites nothing. Example: scorebook init league
    """
    from scorebook.cells.parsing import attempt
    from scorebook.cli.starter import initialise
    from scorebook.settings.parsers import parse_map

    on, fault = attempt(parse_map, map_name or STANDARD.name)
    if fault or not on:
        _stop(f'"{map_name}" {fault and fault.complaint}', WRONG_USAGE)
    try:
        _print(
            f"{'Made' if made else 'Kept'} {path.as_posix()}"
            for path, made in initialise(folder, on, with_club=club)
        )
    except OSError as error:
        advice = "Check that the disk isn't full, and that you may write there."
        _stop(f"{error.filename or folder} could not be written ({error.strerror}). {advice}", FILE_ERROR)
    _print([f"Now run `scorebook` in {'this folder' if folder == Path() else folder} to score the examples."])


@app.command()
def systems(
    name: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="A system's id or name.", show_default=False)
    ] = None,
    rules: Rules = None,
) -> None:
    """List the scoring systems, or show one.

    Example: scorebook systems detour09
    """
    from scorebook.cli import lookup
    from scorebook.games.game import UnknownSystem

    rulebook = _rulebook_of(rules)
    try:
        _print(lookup.system_list(rulebook) if name is None else lookup.system_details(name, rulebook))
    except UnknownSystem as unknown:
        _stop(str(unknown), WRONG_USAGE)


def _rulebook_of(rules: Path | None) -> "DiplomacyRulebook":
    """Stops if the workbook's rules have an error."""
    from scorebook.cli.lookup import rulebook_of

    try:
        problems = (rulebook := rulebook_of(rules)).log.problems
    except InvalidResults as refused:
        _stop(list(map(str, refused.problems)), FILE_ERROR)
    if errors := [
        str(p) for p in problems if p.severity == "error" and p.code in ("formula-wrong", "house-rule-wrong")
    ]:
        _stop(errors, FILE_ERROR)
    return rulebook


@app.command()
def board(
    counts: Annotated[
        list[str],
        typer.Argument(
            metavar="CENTRES...",
            help="A count for each power: seven, from Austria to Turkey. 0:1905 gives an elimination year.",
        ),
    ],
    final_year: Annotated[
        str | None, typer.Option("--final-year", metavar="YEAR", help="The last game year played.")
    ] = None,
    systems: Systems = None,
    rules: Rules = None,
) -> None:
    """Score one Diplomacy board, with its working.

    Example: scorebook board 12 0:1905 3 6 9 0:1907 4 --systems tribute
    """
    from scorebook.cli.lookup import worked_board
    from scorebook.games.game import UnknownSystem

    rulebook = _rulebook_of(rules)
    if len(counts) != len(powers := rulebook.settings.map.powers):
        needed = f"{spelt(len(powers))} counts, from {powers[0]} to {powers[-1]}"
        _stop(f"A board has {needed}, not {len(counts)}.", WRONG_USAGE)
    try:
        lines, problems = worked_board(counts, final_year, _names(systems), rulebook)
    except UnknownSystem as unknown:
        _stop(str(unknown), WRONG_USAGE)
    _print([*lines, *(f"{problem.severity}: {problem}" for problem in problems)])
    raise typer.Exit(OK if lines else FILE_ERROR)


def _batch(
    paths: list[Path] | None,
    output: Path | None,
    flags: Flags,
    jobs: int | None,
    *,
    force: bool,
    strict: bool,
    json: bool,
    quiet: bool,
) -> NoReturn:
    from scorebook.batch.folder import FolderBusy
    from scorebook.batch.jobs import UsageError, find_jobs
    from scorebook.batch.outcome import Outcome, json_report
    from scorebook.batch.runner import Run
    from scorebook.cli.terminal import Terminal

    terminal = Terminal(quiet=quiet or json, strict=strict, every_problem=output is None)
    outcomes: list[Outcome] = []

    def tell(outcome: Outcome | None) -> None:
        outcomes.extend(filter(None, [outcome]))
        if not json:
            terminal.tell(outcome)

    error = None
    try:
        found = find_jobs(paths or [], output)
        batch = Run(found, flags, _processes(jobs), tell)
        with terminal.progress(len(found)):
            batch.score(output, force=force) if output else batch.check()
        terminal.summarise(outcomes)
        status = FILE_ERROR if any(outcome.fails(strict) for outcome in outcomes) else OK
    except UsageError as wrong:
        status, error = WRONG_USAGE, str(wrong)
    except FolderBusy as busy:
        status, error = BUSY, str(busy)
    except KeyboardInterrupt:
        status, error = INTERRUPTED, "Stopped. Every output is whole, and the next run does the rest."
    if json:
        outcomes.sort(key=lambda outcome: (outcome.season is not None, outcome.input))
        print(json_report(outcomes, status, error))
    if error:
        _stop(error, status)
    raise typer.Exit(status)


def _processes(jobs: int | None) -> int:
    return jobs or min(os.cpu_count() or 1, _MOST_PROCESSES)


def _formats(given: str | None) -> tuple[str, ...] | None:
    if (names := _names(given and given.lower())) is None:
        return None
    if unknown := set(names) - {*EXTRA_FORMATS, "none"}:
        _stop(
            f"--also takes {', '.join(EXTRA_FORMATS)} or none, not {', '.join(sorted(unknown))}.", WRONG_USAGE
        )
    return tuple(name for name in EXTRA_FORMATS if name in names)


def _encoding(name: str | None) -> str | None:
    if name is None:
        return None
    from scorebook.cells.parsing import attempt
    from scorebook.settings.parsers import parse_encoding

    if fault := attempt(parse_encoding, name)[1]:
        _stop(f'"{name}" {fault.complaint}', WRONG_USAGE)
    return name


def _names(listed: str | None) -> tuple[str, ...] | None:
    if listed is None:
        return None
    return tuple(filter(None, map(str.strip, listed.split(",")))) or (listed,)


def _print(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line))


def _stop(message: str | list[str], status: int) -> NoReturn:
    for line in [message] if isinstance(message, str) else message:
        print(printable(line), file=sys.stderr)
    raise typer.Exit(status)


def dispatch(arguments: list[str]) -> None:
    # A first word that is neither a path nor a flag is taken for a command, so that a typo gets a suggestion.
    # `watch` is not listed, since `scorebook watch` must go on scoring a folder of that name, as in 1.0.0.
    first = arguments[0] if arguments else "--"
    is_command = first in ("run", "check", "init", "systems", "board", "--version", "--help", "-h") or (
        first.isalpha() and not Path(first).exists()
    )
    app(arguments if is_command else ["run", *arguments], prog_name="scorebook")
