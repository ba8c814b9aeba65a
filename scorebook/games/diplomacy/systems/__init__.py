"""The registry of Diplomacy's scoring systems, with a module for each family."""

from collections.abc import Iterable

from scorebook.core.spelling import closest, fold
from scorebook.core.wording import say
from scorebook.games.diplomacy.systems import bonuses, centres_and_places, shares
from scorebook.games.diplomacy.systems.system import System
from scorebook.games.game import UnknownSystem

DEFAULT_IDS = ("sum-of-squares", "namur-18centres", "detour09")


class Registry:
    """Systems by id or name, in any letter case, with or without spaces and hyphens."""

    def __init__(self, systems: Iterable[System]) -> None:
        self.systems: list[System] = []
        self._by_key: dict[str, System] = {}
        for system in systems:
            self.add(system)

    def add(self, system: System) -> None:
        for key in (fold(system.id), fold(system.name)):
            if self._by_key.setdefault(key, system) is not system:
                raise ValueError(f"Two systems are called {key}")
        self.systems.append(system)

    def __contains__(self, text: str) -> bool:
        return fold(text) in self._by_key

    def find(self, text: str) -> System:
        if text not in self:
            nearest = closest(text, (name for system in self.systems for name in (system.id, system.name)))
            # "C-Diplo de Namur" is nearest to one system's name, and the start of another's.
            fuller = [s.name for s in self.systems if fold(s.name).startswith(fold(text)) and len(text) > 4]
            meant = {
                self.find(name): name
                for name in filter(None, (*(fuller if len(fuller) == 1 else ()), nearest))
            }
            advice = (
                say("Did you mean {names:or}?", names=meant.values())
                if meant
                else say("`scorebook systems` lists them.")
            )
            raise UnknownSystem(
                say("There is no system called {name:quoted}. {advice}", name=text, advice=advice)
            )
        return self._by_key[fold(text)]

    def select(self, names: Iterable[str]) -> list[System]:
        """The named systems, each once. "all" names every one."""
        found = (self.systems if fold(name) == "all" else (self.find(name),) for name in names)
        return list(dict.fromkeys(system for systems in found for system in systems))


def _defaults_first(system: System) -> tuple[int, str]:
    return (DEFAULT_IDS.index(system.id) if system.id in DEFAULT_IDS else len(DEFAULT_IDS), system.id)


BUILT_IN = Registry(
    sorted(
        (*shares.family.systems, *centres_and_places.family.systems, *bonuses.family.systems),
        key=_defaults_first,
    )
)
DEFAULTS = tuple(map(BUILT_IN.find, DEFAULT_IDS))
