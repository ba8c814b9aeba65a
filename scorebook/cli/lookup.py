"""The text of `scorebook systems` and `scorebook board`."""

import textwrap
from collections.abc import Iterator, Sequence

import numpy as np

from scorebook.core.arrays import objects
from scorebook.core.log import NOWHERE, Log
from scorebook.core.phrases import listed, number
from scorebook.core.problems import Problem
from scorebook.core.spelling import fold
from scorebook.games import progress
from scorebook.games.diplomacy.game import Diplomacy
from scorebook.games.diplomacy.systems import BUILT_IN, DEFAULT_IDS
from scorebook.games.diplomacy.systems.system import System, parameter_text
from scorebook.games.scoring import score_games
from scorebook.model.rows import Column, Rows
from scorebook.model.settings import FLAG, RECORDED, Named, Settings
from scorebook.reading.files.book import Book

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
        yield from (f"{progress.NAME} ({progress.ID})", "", *textwrap.wrap(progress.RULE, 100), "")
        yield f"Source: {progress.SOURCE}"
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
    systems = BUILT_IN.select(names or DEFAULT_IDS)
    settings = Settings(compare=None if names is None else tuple(Named(s.id, NOWHERE, FLAG) for s in systems))
    powers = settings.map.powers
    centres, years = zip(*(count.partition(":")[::2] for count in counts), strict=True)
    typed = {"Board": ["this board"] * len(powers), "Power": powers, "Centres": centres, "Eliminated": years}
    typed["Final year"] = [final_year or "", *[""] * (len(powers) - 1)]
    nowhere = np.full(len(powers), NOWHERE)
    fields = {name: Column(objects(text or None for text in texts), nowhere) for name, texts in typed.items()}
    game = Diplomacy(settings, Book([], []), Book([], []), log := Log())
    scored = score_games(game, game.check(Rows(fields, {}, nowhere, nowhere, nowhere)))
    if scored.seats["score"].isna().all():
        return [], log.problems
    lines, by_id = [], {system.id: system for system in scored.systems}
    for system in (by_id[wanted.id] for wanted in systems):
        lines.append(system.name)
        for power, score, working in zip(powers, system.scores, system.working(), strict=True):
            why = working or "blank, for want of a year or of yearly counts"
            lines.append(f"  {power:<8}{number(score) if working else '':>10}  {why}")
    return lines, log.problems
