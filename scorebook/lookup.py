"""The text of `scorebook systems` and `scorebook board`."""

import textwrap
from collections.abc import Iterator, Sequence

import numpy as np

from scorebook import progress
from scorebook.arrays import blanks, objects
from scorebook.diplomacy.checks import check_boards
from scorebook.diplomacy.gaps import Use, report_gaps
from scorebook.diplomacy.judge import Judge
from scorebook.diplomacy.powers import POWERS
from scorebook.diplomacy.sevens import find_boards
from scorebook.diplomacy.systems import BUILT_IN, DEFAULTS
from scorebook.diplomacy.systems.system import System, parameter_text
from scorebook.log import Log
from scorebook.phrases import listed, number
from scorebook.problems import Problem
from scorebook.settings.model import RECORDED
from scorebook.sheets.rows import Column, Rows
from scorebook.spelling import fold

EXAMPLE = ("12", "0:1905", "3", "6", "9", "0:1907", "4")


def needs_of(system: System) -> str:
    return listed(need.value for need in system.needs) or "centres only"


def system_list() -> Iterator[str]:
    lines = [("Id", "Name", "Needs"), *((s.id, s.name, needs_of(s)) for s in BUILT_IN.systems)]
    lines.append((progress.ID, "Progress: Evolution of Technology", "the workbook's Tracks and Skills"))
    yield from (f"{id_:<26}{name:<35}{needs}" for id_, name, needs in lines)
    yield ""
    yield f"`scorebook systems ID` shows one. As the official system, {RECORDED} takes typed scores."


def system_details(name: str) -> Iterator[str]:
    """Raises UnknownSystem."""
    if fold(name) == progress.ID:
        yield from (
            f"{progress.NAME} ({progress.ID})",
            "",
            *textwrap.wrap(progress.RULE, 100),
            "",
            f"Source: {progress.SOURCE}",
        )
        yield "Parameters: none. The point tables are the workbook's Tracks and Skills sheets."
        yield "Worked: two players tied for 1st on a track worth 10/6/3/1 each get (10 + 6) / 2 = 8."
        return
    system = BUILT_IN.find(name)
    yield from (f"{system.name} ({system.id})", "", *textwrap.wrap(system.description, 100), "")
    yield from (f"Needs: {needs_of(system)}", f"Source: {system.source}", "", "Parameters, for a house rule:")
    yield from (f"  {parameter:<20}{parameter_text(value)}" for parameter, value in system.parameters.items())
    yield from ("", f"Worked, for `scorebook board {' '.join(EXAMPLE)}`:")
    yield from worked_board(EXAMPLE, None, [system.id])[0][1:]


def worked_board(
    counts: Sequence[str], final_year: str | None, names: Sequence[str] | None
) -> tuple[list[str], list[Problem]]:
    """Each count may have its elimination year after a colon. Raises UnknownSystem."""
    systems = list(DEFAULTS) if names is None else BUILT_IN.select(names)
    centres, years = zip(*(count.partition(":")[::2] for count in counts), strict=True)
    nowhere = np.zeros(len(POWERS), dtype=np.int64)
    fields = {
        "Board": objects(["this board"] * len(POWERS)),
        "Power": objects(POWERS),
        "Centres": objects(count or None for count in centres),
        "Eliminated": objects(year or None for year in years),
        "Final year": np.append(objects([final_year]), blanks(len(POWERS) - 1)),
    }
    rows = Rows(
        {name: Column(values, nowhere) for name, values in fields.items()}, {}, nowhere, nowhere, nowhere
    )
    log = Log()
    judge = Judge(rows, find_boards(rows, log), log)
    checked = check_boards(judge)
    if not len(checked.boards):
        return [], log.problems
    scores = checked.scores(systems)
    report_gaps(
        judge,
        checked,
        [Use(s, row, nowhere > 0, names is not None) for s, row in zip(systems, scores, strict=True)],
    )
    lines = []
    for system, row in zip(systems, scores, strict=True):
        lines.append(system.name)
        for power, score, working in zip(POWERS, row, system.working(checked.boards)[0], strict=True):
            lines.append(
                f"  {power:<8}{number(score):>10}  {working}"
                if working
                else f"  {power:<8}{'':>10}  blank, for want of a year or of yearly counts"
            )
    return lines, log.problems
