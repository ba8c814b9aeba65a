"""Arguments in, exit status out. Each command imports what it needs, so that help and idle runs start
quickly."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from scorebook.batch.jobs import UsageError, find_jobs
from scorebook.cli import INTERRUPTED
from scorebook.cli.arguments import WRONG_USAGE, language_asked, parse
from scorebook.core.language import speaking
from scorebook.core.problems import InvalidResults
from scorebook.core.wording import printable, say
from scorebook.model.flags import Flags
from scorebook.model.maps import STANDARD, power_name
from scorebook.model.source import settings_beside, try_reading

if TYPE_CHECKING:
    from scorebook.games.diplomacy.game import Diplomacy

OK, FILE_ERROR, BUSY = 0, 1, 3
_MOST_PROCESSES = 8


def dispatch(words: list[str]) -> int:
    with speaking(language_asked(words)):
        command, given = parse(words)
        try:
            return _COMMANDS[command](given)
        except UsageError as wrong:
            return _stop([str(wrong)], WRONG_USAGE)
        except InvalidResults as refused:
            return _stop(map(str, refused.problems), FILE_ERROR)


def run(given: Namespace) -> int:
    """The command `run`, and also `check`, which has no output folder."""
    from scorebook.batch.folder import FolderBusy
    from scorebook.batch.outcome import Outcome, json_report
    from scorebook.batch.runner import Run
    from scorebook.cli.terminal import Terminal

    output = vars(given).get("output")
    terminal = Terminal(quiet=given.quiet or given.json, strict=given.strict, every_problem=output is None)
    outcomes: list[Outcome] = []

    def tell(outcome: Outcome | None) -> None:
        outcomes.extend(filter(None, [outcome]))
        if not given.json:
            terminal.tell(outcome)

    error = None
    try:
        found = find_jobs(given.paths, output)
        batch = Run(found, _flags(given), _processes(given), tell)
        with terminal.progress(len(found)):
            batch.score(output, force=given.force) if output else batch.check()
        terminal.summarise(outcomes)
        status = FILE_ERROR if any(outcome.fails(given.strict) for outcome in outcomes) else OK
    except UsageError as wrong:
        status, error = WRONG_USAGE, str(wrong)
    except FolderBusy as busy:
        status, error = BUSY, str(busy)
    except KeyboardInterrupt:
        status, error = INTERRUPTED, say("Stopped. Every output is whole, and the next run does the rest.")
    if given.json:
        outcomes.sort(key=lambda outcome: (outcome.season is not None, outcome.input))
        print(json_report(outcomes, status, error))
    return _stop([error] if error else [], status)


def watch(given: Namespace) -> int:
    from scorebook.cli.watching import Watch

    watcher = Watch(
        given.paths, given.output, _flags(given), _processes(given), given.strict, given.json, given.quiet
    )
    with suppress(KeyboardInterrupt):
        watcher.forever(force=given.force, opens=given.open)
    return OK


def init(given: Namespace) -> int:
    from scorebook.cli.starter import initialise
    from scorebook.core.parsing import attempt
    from scorebook.model.setting_values import parse_map

    on, fault = attempt(parse_map, given.map or STANDARD.name)
    if fault or not on:
        raise UsageError(
            say("{value:quoted} {complaint}", value=given.map, complaint=fault and fault.complaint)
        )
    try:
        for path, made in initialise(given.folder, on, with_club=given.club):
            file = path.as_posix()
            _print([say("Made {file}", file=file) if made else say("Kept {file}", file=file)])
    except OSError as error:
        message = say(
            "{file} could not be written ({cause}). Check that the disk isn't full, and that you may write "
            "there.",
            file=error.filename or given.folder,
            cause=error.strerror,
        )
        return _stop([message], FILE_ERROR)
    if given.folder == Path():
        _print([say("Now run `scorebook` in this folder to score the examples.")])
    else:
        _print([say("Now run `scorebook` in {folder} to score the examples.", folder=given.folder)])
    return OK


def systems(given: Namespace) -> int:
    from scorebook.cli.lookup import system_details, system_list

    with _looking_up(given) as game:
        _print(system_list(game) if given.name is None else system_details(given.name, game))
    return OK


def board(given: Namespace) -> int:
    from scorebook.cli.lookup import worked_board
    from scorebook.cli.terminal import problem_line

    with _looking_up(given) as game:
        if len(given.counts) != len(powers := game.settings.map.powers):
            message = say(
                "A board has {needed:spelt} counts, from {first} to {last}, not {given}.",
                needed=len(powers),
                first=power_name(powers[0]),
                last=power_name(powers[-1]),
                given=len(given.counts),
            )
            raise UsageError(message)
        lines, problems = worked_board(given.counts, given.final_year, given.systems, game)
        _print([*lines, *map(problem_line, problems)])
    return OK if lines else FILE_ERROR


_COMMANDS: dict[str, Callable[[Namespace], int]] = {
    "run": run,
    "watch": watch,
    "check": run,
    "init": init,
    "systems": systems,
    "board": board,
}


@contextmanager
def _looking_up(given: Namespace) -> Iterator["Diplomacy"]:
    """Gives the game to look systems up in, in the language of the workbook of rules, if there is one.

    Stops if those have an error.
    """
    from scorebook.cli.lookup import game_of
    from scorebook.games.game import UnknownSystem
    from scorebook.inputs import language_of

    beside = given.rules and settings_beside(given.rules)
    rules, folder = (try_reading(path) if path else None for path in (given.rules, beside))
    with speaking(language_of(rules, folder, Flags(language=given.language))):
        game = game_of(given.rules)
        errors = (found for found in game.log.problems if found.severity == "error")
        if wrong := [found for found in errors if found.code in ("formula-wrong", "house-rule-wrong")]:
            raise InvalidResults(wrong)
        try:
            yield game
        except UnknownSystem as unknown:
            raise UsageError(str(unknown)) from unknown


def _flags(given: Namespace) -> Flags:
    return Flags(given.official, given.systems, vars(given).get("also"), given.encoding, given.language)


def _processes(given: Namespace) -> int:
    return int(given.jobs or min(os.cpu_count() or 1, _MOST_PROCESSES))


def _print(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line))


def _stop(lines: Iterable[str], status: int) -> int:
    for line in lines:
        print(printable(line), file=sys.stderr)
    return status
