"""A house rule is a built-in system with other parameters. Its values are only ever read as numbers."""

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType

import numpy as np

from scorebook.core.addresses import sheet_of
from scorebook.core.arrays import Floats
from scorebook.core.log import Log
from scorebook.core.phrases import listed, number, quoted
from scorebook.core.spelling import fold, suggestion
from scorebook.games.diplomacy.other_maps import why_unusable
from scorebook.games.diplomacy.sound_boards import SoundBoards
from scorebook.games.diplomacy.systems import BUILT_IN
from scorebook.games.diplomacy.systems.system import Parameter, System
from scorebook.games.game import UnknownSystem
from scorebook.model.maps import Map
from scorebook.model.settings import FLAG, RECORDED, WORKBOOK, HouseRule, Settings

_OWN_WARNINGS = ("house-rule-solo", "setting-unused")


def build_house_rules(settings: Settings, log: Log) -> tuple[list[System], set[str]]:
    """The sound rules as systems, and the folded names of the rest, whose faults have been reported."""
    built = {fold(rule.name.text): _build(rule, settings.map, log) for rule in settings.house_rules.values()}
    broken = {key for key, system in built.items() if not system}
    return list(filter(None, built.values())), broken


def is_reserved(name: str) -> bool:
    return name in BUILT_IN or fold(name) in ("", "all", "progress", fold(RECORDED))


def _build(rule: HouseRule, on: Map, log: Log) -> System | None:
    name = rule.name.text

    def wrong(message: str, at: int, code: str = "house-rule-wrong") -> None:
        log.add(code, message, at, harmless=True)

    if is_reserved(name):
        advice = "Give it a name of its own."
        wrong(
            f"A house rule can't be called {quoted(name)}, which already has a meaning. {advice}",
            rule.name.at,
        )
        return None
    if rule.based_on is None:
        wrong(f"{name} is not based on any system. Name a built-in one under Based on.", rule.name.at)
        return None
    try:
        base = BUILT_IN.find(rule.based_on.text)
    except UnknownSystem as unknown:
        wrong(str(unknown), rule.based_on.at, "system-unknown")
        return None

    if why := why_unusable(base, on):
        wrong(why, rule.based_on.at)
        return None

    known = {fold(parameter): parameter for parameter in base.parameters}
    lengths = {"centre_points": on.centres + 1, "shares": on.centres + 1, "tied_places": len(on.powers) - 1}
    changed: dict[str, Parameter] = {}
    for typed, values, at in rule.changes:
        parameter = known.get(fold(typed.text).replace("center", "centre"))
        if parameter is None:
            advice = (
                f"It has {listed(base.parameters)}. {suggestion(typed.text, base.parameters, '')}".strip()
            )
            wrong(f"{base.name} has no parameter {quoted(typed.text)}. {advice}", typed.at)
            continue
        is_table = isinstance(base.parameters[parameter], tuple)
        longest = lengths.get(parameter, len(on.powers)) if is_table else 1
        if parameter in changed:
            wrong(f"{name} sets {parameter} twice. Keep one of the two.", typed.at, "listed-twice")
        elif len(values) > longest:
            most = f"at most {longest} numbers" if is_table else "one number"
            wrong(f"{parameter} takes {most}, not {len(values)}. Remove the rest.", at)
        else:
            changed[parameter] = values if is_table else values[0]
    if rule.broken or len(changed) < len(rule.changes):
        return None
    parameters = MappingProxyType({**base.parameters, **changed})
    return replace(
        base, id=name, name=name, parameters=parameters, source=f"a house rule based on {base.name}"
    )


def warn_of_house_rules(
    settings: Settings, scores: Mapping[System, Floats], checked: SoundBoards, log: Log
) -> None:
    """`scores` has the systems in use."""
    used = {fold(system.name): system for system in scores}
    is_chosen_by_flag = any(given.origin == FLAG for given in settings.given.values())
    named = {fold(name.text) for name in (*settings.official_systems, *(settings.compare or ()))}
    called = {key for system in scores for key in getattr(system.rule, "called", ())}
    for key, rule in (settings.formulas | settings.house_rules).items():
        is_faulty = any(
            entry.problem.severity != "note"
            and entry.problem.code not in _OWN_WARNINGS
            and sheet_of(entry.at) == sheet_of(rule.name.at)
            for entry in log.entries
        )
        changed = [fold(change[0].text) for change in rule.changes] if isinstance(rule, HouseRule) else []
        if key in used and not is_faulty and "solo" not in changed:
            solo = used[key].parameters.get("solo", np.inf)
            best = np.nanmax(scores[used[key]][checked.by_row(checked.boards.drawn, False)], initial=-np.inf)
            if isinstance(solo, int | float) and best > solo:
                message = (
                    f"Under {rule.name.text} a draw here scores {number(best)}, more than the "
                    f"{number(solo)} that it inherited for a solo."
                )
                log.add("house-rule-solo", f"{message} Give it a line for solo.", rule.name.at)
        elif (
            key not in {*used, *named, *called}
            and rule.name.origin == WORKBOOK
            and not is_chosen_by_flag
            and not is_faulty
        ):
            advice = "Type its name beside Official system or Compare with, on the Settings sheet."
            log.add("setting-unused", f"The rule {rule.name.text} is not used. {advice}", rule.name.at)
