"""Which systems an event is scored under, and which is official in each round."""

from dataclasses import dataclass

from scorebook.diplomacy.house_rules import build_house_rules
from scorebook.diplomacy.systems import BUILT_IN, DEFAULTS, Registry, UnknownSystem
from scorebook.diplomacy.systems.system import System
from scorebook.log import Log
from scorebook.settings.model import RECORDED, Named, Settings
from scorebook.settings.reading import FOLDER
from scorebook.spelling import fold

UNKNOWN = "unknown (see Problems)"


@dataclass(frozen=True)
class Choice:
    registry: Registry
    official: str
    """A system's name, RECORDED or UNKNOWN."""
    by_round: dict[str, str]
    compared: list[System]
    asked_for: bool
    """Whether the user named the compared systems."""
    named: bool
    """Whether the user named an official system."""


def choose_systems(settings: Settings, log: Log) -> Choice:
    house_rules, broken = build_house_rules(settings.house_rules.values(), log)
    registry = Registry([*BUILT_IN.systems, *house_rules])

    def find(named: Named, *, harmless: bool = False) -> str:
        if fold(named.text) == fold(RECORDED):
            return RECORDED
        try:
            if fold(named.text) in broken:
                raise UnknownSystem(
                    f"The house rule {named.text} has an error, so it can't be used. Correct it on the "
                    "Systems sheet."
                )
            return registry.find(named.text).name
        except UnknownSystem as unknown:
            log.add("system-unknown", str(unknown), named.at, harmless=harmless)
            return UNKNOWN

    named = settings.official
    if (
        named
        and fold(named.text) == "progress"
        and (settings.given["Official system"].origin == FOLDER or not named.at)
    ):
        named = None  # Meant for the folder's other files.
    official = UNKNOWN if "Official system" in settings.broken else find(named) if named else DEFAULTS[0].name
    by_round = {key: find(entry.system) for key, entry in settings.rounds.items() if entry.system}
    compared = list(DEFAULTS) if settings.compare is None else []
    for wanted in settings.compare or ():
        if fold(wanted.text) == "all":
            compared += registry.systems
        elif (
            fold(wanted.text) not in ("progress", "none")
            and (name := find(wanted, harmless=True)) in registry
        ):
            compared.append(registry.find(name))
    return Choice(
        registry,
        official,
        by_round,
        compared,
        settings.compare is not None,
        bool(named or by_round) or official == UNKNOWN,
    )
