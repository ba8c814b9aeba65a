"""What a run prints: colour and a progress bar on a terminal, plain lines in a log."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import PurePath
from typing import TYPE_CHECKING

from scorebook.batch.outcome import Outcome
from scorebook.core.language import Phrase, Plural, speaking, spoken, translated
from scorebook.core.problems import SEVERITIES, SEVERITY_NAMES, Problem
from scorebook.core.wording import counted, labelled, listed, printable, say
from scorebook.model.changes import REMOVED, TYPED_AGAIN, Change
from scorebook.report.leaders import leaders_as_lines, side_by_side

if TYPE_CHECKING:
    from rich.progress import Progress

_MOST_PROBLEMS, _MOST_CHANGES = 20, 50
_COLOURS = {"error": "red", "warning": "yellow", "note": "dim"}
_KINDS = {
    "season": Phrase("Season {name}"),
    "circuit": Phrase("Circuit {name}"),
    "archive": Phrase("Archive {name}"),
}
_STATES = {
    "scored": Phrase("{name}: scored, in {files}"),
    "unchanged": Phrase("{name}: unchanged"),
    "checked": Phrase("{name}: checked"),
    "failed": Phrase("{name}: could not be scored"),
}
_TALLIES = {
    "scored": Plural("{count} scored", "{count} scored"),
    "unchanged": Plural("{count} unchanged", "{count} unchanged"),
    "checked": Plural("{count} checked", "{count} checked"),
    "failed": Plural("{count} failed", "{count} failed"),
}

StyledText = tuple[str, str]
"""Text and its style."""


class Terminal:
    """Users' text is never read as markup, and its control characters never reach the screen."""

    def __init__(self, *, quiet: bool = False, strict: bool = False, every_problem: bool = False) -> None:
        self._quiet, self._strict, self._every_problem = quiet, strict, every_problem
        self._bar: Progress | None = None

    @contextmanager
    def progress(self, total: int) -> Iterator[None]:
        if self._quiet or not sys.stdout.isatty():
            yield
            return
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TimeElapsedColumn

        with Progress(
            SpinnerColumn(),
            say("Scoring"),
            BarColumn(),
            MofNCompleteColumn(),
            TimeElapsedColumn(),
            transient=True,
        ) as self._bar:
            self._bar.add_task("", total=total)
            yield
        self._bar = None

    def tell(self, outcome: Outcome | None) -> None:
        if self._bar:
            self._bar.advance(self._bar.task_ids[0])
        if outcome and (not self._quiet or outcome.fails(self._strict) or _has_news(outcome)):
            with speaking(outcome.language):
                self.write(self._lines(outcome))

    def summarise(self, outcomes: Sequence[Outcome]) -> None:
        if self._quiet:
            return
        with speaking(common_language(outcomes)):
            self.write([(_summary(outcomes), "bold")])
            if any(outcome.is_one_of_many and len(outcome.problems) > 1 for outcome in outcomes):
                self.write(
                    [
                        (
                            say("Only each file's first problem is shown. `scorebook check` lists them all."),
                            "dim",
                        )
                    ]
                )

    def write(self, lines: Iterable[StyledText]) -> None:
        for text, style in lines:
            if self._bar:
                self._bar.console.out(printable(text), style=style or None, highlight=False)
            else:
                print(printable(text))
        sys.stdout.flush()

    def _lines(self, outcome: Outcome) -> Iterator[StyledText]:
        yield _first_line(outcome), "bold red" if outcome.fails(self._strict) else "bold"
        if outcome.is_one_of_many and not self._quiet:
            yield from _in_brief(outcome)
            return
        if outcome.counted and not self._quiet:
            yield f"  {outcome.counted}", "dim"
        shown = outcome.problems
        if self._quiet or outcome.status == "unchanged":
            grave = ("error", "warning") if self._strict else ("error",)
            shown = [
                found
                for found in shown
                if found.severity in grave or _is_news(found) or (found.question and not self._quiet)
            ]
        if len(shown) > _MOST_PROBLEMS and not self._every_problem:
            yield from problem_lines([*shown[:_MOST_PROBLEMS], *filter(_is_news, shown[_MOST_PROBLEMS:])])
            yield "  " + say("… and more. `scorebook check` lists them all."), "dim"
        else:
            yield from problem_lines(shown)
        if not self._quiet:
            yield from _change_lines(outcome)
        if outcome.status == "scored" and outcome.leaders and not self._quiet:
            yield f"  {_heading(outcome)}", "red" if outcome.provisional else ""
            lines = side_by_side(leaders_as_lines(outcome.leaders), outcome.system, outcome.compared)
            yield from ((line, "") for line in lines)
        if outcome.status == "scored" and outcome.next_step and not self._quiet:
            yield f"  {outcome.next_step}", "bold"


def _heading(outcome: Outcome) -> str:
    facts = (outcome.stage, say("PROVISIONAL") if outcome.provisional else "")
    return f"{outcome.heading} ({', '.join(filter(None, facts)) or say('final')})"


def _in_brief(outcome: Outcome) -> Iterator[StyledText]:
    """Its gravest problem or else who leads, and whatever is said only once."""
    grave = [found for found in outcome.problems if found.severity != "note" and not _is_news(found)]
    if grave:
        yield f"  {problem_line(grave[0])}", _COLOURS[grave[0].severity]
    elif names := [leader.player for leader in outcome.leaders if leader.rank == "1"]:
        yield f"  {labelled(_heading(outcome), listed(names, most=3))}", "red" if outcome.provisional else ""
    yield from problem_lines(filter(_is_news, outcome.problems))
    yield from _change_lines(outcome)


def common_language(outcomes: Iterable[Outcome]) -> str:
    """The language for what is said of the whole run: that of its files, if they have only one."""
    languages = {outcome.language for outcome in outcomes}
    return languages.pop() if len(languages) == 1 else spoken().code


def _first_line(outcome: Outcome) -> str:
    name = say(_KINDS[outcome.kind], name=outcome.season) if outcome.season else outcome.input
    files = listed([outcome.output, *(_short(PurePath(other)) for other in outcome.outputs[1:])])
    state = Phrase("{name}: passed over") if outcome.kind == "other" else _STATES[outcome.status]
    line, tally = say(state, name=name, files=files), _tally(outcome.problems)
    return f"{line} ({tally})" if tally else line


def _summary(outcomes: Sequence[Outcome]) -> str:
    statuses = Counter(outcome.status for outcome in outcomes if outcome.kind != "other")
    if not statuses:
        return say(
            "There are no results files to score. Put one in the input folder; templates/ has blank ones."
        )
    return say(
        "{statuses:commas}; {problems}.",
        statuses=[say(_TALLIES[status], count=count) for status, count in statuses.items()],
        problems=_tally(found for outcome in outcomes for found in outcome.problems) or say("no problems"),
    )


def _change_in_words(change: Change) -> str:
    if change.now == translated(REMOVED):
        return say("removed: {what}: {was}", what=change.what, was=change.was)
    if change.now == translated(TYPED_AGAIN):
        return say("typed again: {what}", what=change.what)
    return say("changed: {what}: was {was}, now {now}", what=change.what, was=change.was, now=change.now)


def _change_lines(outcome: Outcome) -> Iterator[StyledText]:
    for effect, changes in groupby(outcome.changes[:_MOST_CHANGES], key=lambda change: change.effect):
        for change in changes:
            yield f"  {_change_in_words(change)}", "cyan"
        yield f"    {effect}", "dim"
    if (more := len(outcome.changes) - _MOST_CHANGES) > 0:
        yield "  " + say("… and {more:,} more. The Changes sheet lists them all.", more=more), "dim"
    if outcome.seats_changed:
        yield f"  {outcome.seats_changed}", "bold yellow"


def _short(path: PurePath) -> str:
    return path.name if path.suffix == ".xlsx" else path.suffix


def problem_line(problem: Problem) -> str:
    severity = SEVERITY_NAMES[problem.severity]
    kind = say("question ({severity})", severity=severity) if problem.question else severity
    return say("{severity}: {problem}", severity=kind, problem=problem)


def problem_lines(problems: Iterable[Problem]) -> Iterator[StyledText]:
    """Under a question are the lines to choose from, each by itself so that it can be copied."""
    for problem in problems:
        yield f"  {problem_line(problem)}", _COLOURS[problem.severity]
        yield from ((f"      {line}", "bold") for line in problem.lines)


def _is_news(problem: Problem) -> bool:
    """Whether even a quiet run must say it: something was moved, left out or left behind."""
    return problem.code in (
        "output-moved",
        "output-locked",
        "output-stale",
        "results-removed",
        "file-passed-over",
        "round-file-made",
    )


def _has_news(outcome: Outcome) -> bool:
    return outcome.status != "unchanged" and any(map(_is_news, outcome.problems))


def _tally(problems: Iterable[Problem]) -> str:
    counts = Counter(problem.severity for problem in problems)
    return ", ".join(counted(counts[severity], severity) for severity in SEVERITIES if counts[severity])
