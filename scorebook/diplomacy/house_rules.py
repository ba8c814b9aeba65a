"""A house rule is a built-in system with other parameters. Its values are only ever read as numbers."""

from collections.abc import Iterable
from dataclasses import replace
from types import MappingProxyType

from scorebook.diplomacy.boards import CENTRES
from scorebook.diplomacy.systems import BUILT_IN, UnknownSystem
from scorebook.diplomacy.systems.system import Parameter, System
from scorebook.log import Log
from scorebook.phrases import listed, quoted
from scorebook.settings.model import RECORDED, HouseRule
from scorebook.spelling import fold, suggestion

_LONGEST = {"centre_points": CENTRES + 1, "shares": CENTRES + 1, "tied_places": 6}


def build_house_rules(rules: Iterable[HouseRule], log: Log) -> tuple[list[System], set[str]]:
    """The sound rules as systems, and the folded names of the rest, whose faults have been reported."""
    built = {fold(rule.name.text): _build(rule, log) for rule in rules}
    return [system for system in built.values() if system], {
        key for key, system in built.items() if not system
    }


def _build(rule: HouseRule, log: Log) -> System | None:
    name = rule.name.text

    def wrong(message: str, at: int, code: str = "house-rule-wrong") -> None:
        log.add(code, message, at, harmless=True)

    if name in BUILT_IN or fold(name) in ("", "all", "progress", fold(RECORDED)):
        wrong(
            f"A house rule can't be called {quoted(name)}, which already has a meaning. Give it a name of "
            "its own.",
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

    known = {fold(parameter): parameter for parameter in base.parameters}
    changed: dict[str, Parameter] = {}
    for typed, values, at in rule.changes:
        parameter = known.get(fold(typed.text).replace("center", "centre"))
        if parameter is None:
            advice = suggestion(typed.text, base.parameters, "")
            wrong(
                (
                    f"{base.name} has no parameter {quoted(typed.text)}. It has {listed(base.parameters)}. "
                    f"{advice}"
                ).strip(),
                typed.at,
            )
            continue
        is_table = isinstance(base.parameters[parameter], tuple)
        longest = _LONGEST.get(parameter, 7) if is_table else 1
        if parameter in changed:
            wrong(f"{name} sets {parameter} twice. Keep one of the two.", typed.at, "listed-twice")
        elif len(values) > longest:
            wrong(
                f"{parameter} takes {f'at most {longest} numbers' if is_table else 'one number'}, not "
                f"{len(values)}. Remove the rest.",
                at,
            )
        else:
            changed[parameter] = values if is_table else values[0]
    if rule.broken or len(changed) < len(rule.changes):
        return None
    parameters = MappingProxyType({**base.parameters, **changed})
    return replace(
        base, id=name, name=name, parameters=parameters, source=f"a house rule based on {base.name}"
    )
