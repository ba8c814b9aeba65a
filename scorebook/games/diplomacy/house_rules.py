"""A house rule is a built-in system with other parameters. Its values are only ever read as numbers."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from types import MappingProxyType

import numpy as np

from scorebook.core.addresses import sheet_of
from scorebook.core.arrays import Floats
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.spelling import fold, suggestion
from scorebook.core.wording import AS_GIVEN, Template, say
from scorebook.games.diplomacy.sound_boards import SoundBoards
from scorebook.games.diplomacy.systems import BUILT_IN
from scorebook.games.diplomacy.systems.system import Parameter, System, why_unusable
from scorebook.games.game import UnknownSystem
from scorebook.model.maps import Map
from scorebook.model.setting import FLAG, RECORDED, WORKBOOK
from scorebook.model.settings import Settings
from scorebook.model.side_sheets import FormulaRule, HouseRule


def is_reserved(name: str) -> bool:
    return name in BUILT_IN or fold(name) in ("", "all", "progress", fold(RECORDED))


def build_house_rule(rule: HouseRule, on: Map, log: Log) -> System | None:
    """The system that a house rule makes. None if it has a fault, which has been reported."""
    name = rule.name.text

    def wrong(message: Template, at: int, code: str = "house-rule-wrong", **values: object) -> None:
        log.add(code, AS_GIVEN, at, harmless=True, text=say(message, **values))

    if is_reserved(name):
        message = Phrase(
            "A house rule can't be called {name:quoted}, which already has a meaning. Give it a name of its "
            "own."
        )
        wrong(message, rule.name.at, name=name)
        return None
    if rule.based_on is None:
        wrong(
            Phrase("{name} is not based on any system. Name a built-in one under Based on."),
            rule.name.at,
            name=name,
        )
        return None
    try:
        base = BUILT_IN.find(rule.based_on.text)
    except UnknownSystem as unknown:
        wrong(AS_GIVEN, rule.based_on.at, "system-unknown", text=str(unknown))
        return None
    if why := why_unusable(base, on):
        wrong(AS_GIVEN, rule.based_on.at, text=why)
        return None

    known = {fold(parameter): parameter for parameter in base.parameters}
    lengths = {"centre_points": on.centres + 1, "shares": on.centres + 1, "tied_places": len(on.powers) - 1}
    changed: dict[str, Parameter] = {}
    for given, values, at in rule.changes:
        parameter = known.get(fold(given.text).replace("center", "centre"))
        if parameter is None:
            advice = f" {suggestion(given.text, base.parameters, '')}".rstrip()
            message = Phrase("{base} has no parameter {given:quoted}. It has {known:and}.{advice}")
            wrong(message, given.at, base=base.name, given=given.text, known=base.parameters, advice=advice)
            continue
        is_table = isinstance(base.parameters[parameter], tuple)
        longest = lengths.get(parameter, len(on.powers)) if is_table else 1
        if parameter in changed:
            message = Phrase("{name} sets {parameter} twice. Keep one of the two.")
            wrong(message, given.at, "listed-twice", name=name, parameter=parameter)
        elif len(values) > longest:
            most = say("at most {count} numbers", count=longest) if is_table else say("one number")
            message = Phrase("{parameter} takes {most}, not {count}. Remove the rest.")
            wrong(message, at, parameter=parameter, most=most, count=len(values))
        else:
            changed[parameter] = values if is_table else values[0]
    if rule.broken or len(changed) < len(rule.changes):
        return None
    parameters = MappingProxyType({**base.parameters, **changed})
    source = say("a house rule based on {base}", base=base.name)
    return replace(base, id=name, name=name, parameters=parameters, source=source)


def warn_of_house_rules(
    settings: Settings,
    scores: Mapping[System, Floats],
    sound: SoundBoards,
    faulty_sheets: Collection[int],
    log: Log,
) -> None:
    """Warns of what is odd about the house rules.

    `scores` has the systems in use. Nothing more is said of a sheet that has a mistake.
    """
    used = {fold(system.name): system for system in scores}
    is_chosen_by_flag = any(given.origin == FLAG for given in settings.given.values())
    called = {key for system in scores for key in getattr(system.rule, "called", ())}
    rules: dict[str, FormulaRule | HouseRule] = {**settings.formulas, **settings.house_rules}
    for key, rule in rules.items():
        name = rule.name
        if sheet_of(name.at) in faulty_sheets:
            continue
        if key in used and isinstance(rule, HouseRule):
            solo = used[key].parameters.get("solo", np.inf)
            best = np.nanmax(scores[used[key]][sound.by_row(sound.boards.drawn, False)], initial=-np.inf)
            is_inherited = all(fold(change[0].text) != "solo" for change in rule.changes)
            if is_inherited and isinstance(solo, int | float) and best > solo:
                message = Phrase(
                    "Under {name} a draw here scores {best}, more than the {solo} that it inherited for a "
                    "solo. Give it a line for solo."
                )
                log.add("house-rule-solo", message, name.at, name=name.text, best=best, solo=solo)
        elif (
            key not in {*used, *settings.named_systems, *called}
            and name.origin == WORKBOOK
            and not is_chosen_by_flag
        ):
            message = Phrase(
                "The rule {name} is not used. Type its name beside Official system or Compare with, on the "
                "Settings sheet."
            )
            log.add("setting-unused", message, name.at, name=name.text)
