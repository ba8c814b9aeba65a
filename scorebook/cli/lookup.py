"""The text of `scorebook systems` and `scorebook board`."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from scorebook.core.addresses import NOWHERE
from scorebook.core.log import Log
from scorebook.core.problems import Problem
from scorebook.core.spelling import fold
from scorebook.core.wording import listed, number, say
from scorebook.files.book import Book
from scorebook.games import progress
from scorebook.games.diplomacy.game import Diplomacy
from scorebook.games.diplomacy.systems import BUILT_IN
from scorebook.games.diplomacy.systems.system import System, parameter_text
from scorebook.games.scoring import check_seats, score_games
from scorebook.inputs import open_inputs, settings_of
from scorebook.model.flags import Flags
from scorebook.model.maps import STANDARD, Map, power_name
from scorebook.model.setting import FLAG, Given
from scorebook.model.settings import MAP_SETTINGS, Settings
from scorebook.model.source import read_source, settings_beside
from scorebook.read.extract import Reader

EXAMPLE = ("12", "0:1905", "3", "6", "9", "0:1907", "4")


def needs_of(system: System) -> str:
    return listed(need.value for need in system.needs) or say("centres only")


def game_of(rules: Path | None) -> Diplomacy:
    """Diplomacy with a workbook's formulas, house rules and map, over its folder's. Raises InvalidResults."""
    beside = settings_beside(rules) if rules else None
    inputs = open_inputs(
        read_source(rules) if rules else {}, read_source(beside) if beside else None, Flags()
    )
    given, _, _ = settings_of(inputs)
    settings = Settings(
        map=given.map,
        house_rules=given.house_rules,
        formulas=given.formulas,
        given={"compare": Given("", NOWHERE, FLAG)},
        broken=given.broken.intersection(MAP_SETTINGS),
    )
    return Diplomacy(settings, inputs.log)


def system_list(rules: Diplomacy) -> Iterator[str]:
    lines = [
        (say("Id"), say("Name"), say("Needs")),
        *((s.id, s.name, needs_of(s)) for s in rules.registry.systems),
    ]
    lines.append((progress.ID, "Progress: Evolution of Technology", say("the workbook's Tracks and Skills")))
    yield from (f"{id_:<25} {name:<34} {needs}" for id_, name, needs in lines)
    yield ""
    yield say("`scorebook systems ID` shows one. As the official system, Recorded takes typed scores.")


def system_details(name: str, rules: Diplomacy) -> Iterator[str]:
    """The lines that describe a system. Raises UnknownSystem."""
    if fold(name) == progress.ID:
        yield from (f"{progress.NAME} ({progress.ID})", "", *textwrap.wrap(say(progress.RULE), 100), "")
        yield say("Source: {source}", source=progress.SOURCE)
        yield say("Parameters: none. The point tables are the workbook's Tracks and Skills sheets.")
        yield say("Worked: two players tied for 1st on a track worth 10/6/3/1 each get (10 + 6) / 2 = 8.")
        return
    system = rules.registry.find(name)
    yield from (f"{system.name} ({system.id})", "", *textwrap.wrap(system.description, 100), "")
    yield say("Needs: {needs}", needs=needs_of(system))
    yield say("Source: {source}", source=system.source)
    if system.parameters:
        yield from ("", say("Parameters, for a house rule:"))
    yield from (f"  {parameter:<20}{parameter_text(value)}" for parameter, value in system.parameters.items())
    example = _example(rules.settings.map)
    yield from ("", say("Worked, for `scorebook board {counts}`:", counts=" ".join(example)))
    yield from worked_board(example, None, [system.id], rules)[0][1:]


def _example(on: Map) -> Sequence[str]:
    """A draw: on another map, its centres shared as evenly as they can be without a solo."""
    if on.is_standard_sized and on.first_year == STANDARD.first_year:
        return EXAMPLE
    each, extra = divmod(on.centres, len(on.powers))
    return [str(min(each + (power < extra), on.to_win - 1)) for power in range(len(on.powers))]


def worked_board(
    counts: Sequence[str], final_year: str | None, names: Sequence[str] | None, rules: Diplomacy
) -> tuple[list[str], list[Problem]]:
    """The lines that show one board's working, and its problems.

    Each count may have its elimination year after a colon. Raises UnknownSystem.
    """
    systems = rules.registry.select(names) if names else rules.registry.defaults
    if not names:
        systems = systems + [system for system in rules.registry.systems if system not in BUILT_IN.systems]
    is_default = not names and systems == rules.registry.defaults
    compare = tuple(Given(name, NOWHERE, FLAG) for name in names or [system.id for system in systems])
    settings, log = replace(rules.settings, compare=None if is_default else compare), Log(rules.log.sheets)
    game, powers = Diplomacy(settings, log), settings.map.powers
    centres, years = zip(*(count.partition(":")[::2] for count in counts), strict=True)
    board = pd.DataFrame(
        {"Board": say("this board"), "Power": powers, "Centres": centres, "Eliminated": years}
    )
    board["Final year"] = [final_year or "", *[""] * (len(powers) - 1)]
    seats = Reader(Diplomacy.spec, settings, game.own_columns, log).read_frame(board, Book([], []))
    scored = score_games(game, check_seats(game, seats))
    # Nobody saw the frame, so its cells mean nothing.
    problems = [found if found.sheet else replace(found, cell="") for found in log.problems]
    if scored.seats["score"].isna().all():
        return [], problems
    lines, by_id = [], {system.id: system for system in scored.systems}
    shown = [power_name(power) for power in powers]
    width = max(map(len, shown)) + 1
    for system in (by_id[wanted.id] for wanted in systems):
        lines.append(system.name)
        for power, score, working in zip(shown, system.scores, system.working(), strict=True):
            why = working or (
                say("blank")
                if system.id not in BUILT_IN
                else say("blank, for want of a year or of yearly counts")
            )
            lines.append(f"  {power:<{width}}{number(score) if working else '':>10}  {why}")
    return lines, problems
