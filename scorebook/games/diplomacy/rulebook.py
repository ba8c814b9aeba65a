"""The systems that one event can use: the built-in ones that suit its map, house rules and formulas."""

from scorebook.core.log import Log
from scorebook.core.phrases import quoted
from scorebook.core.spelling import fold
from scorebook.games.diplomacy.house_rules import build_house_rules, is_reserved
from scorebook.games.diplomacy.other_maps import applies_as_it_is, why_unusable
from scorebook.games.diplomacy.systems import BUILT_IN, DEFAULTS, Registry
from scorebook.games.diplomacy.systems.system import System
from scorebook.games.game import UnknownSystem
from scorebook.model.settings import FormulaRule, Settings


class Rulebook(Registry):
    def __init__(self, settings: Settings, log: Log) -> None:
        self._map, self._log = settings.map, log
        house_rules, broken = build_house_rules(settings, log)
        self._refusals = {
            fold(rule.name.text): (
                f"The house rule {rule.name.text} has an error, so it can't be used. Correct it on the "
                f"Systems sheet."
            )
            for rule in settings.house_rules.values()
            if fold(rule.name.text) in broken and not is_reserved(rule.name.text)
        }
        for system in BUILT_IN.systems:
            if why := why_unusable(system, self._map):
                self._refusals |= dict.fromkeys((fold(system.id), fold(system.name)), why)
        super().__init__([*(s for s in BUILT_IN.systems if not why_unusable(s, self._map)), *house_rules])
        self.defaults = [system for system in DEFAULTS if applies_as_it_is(system, self._map)]
        named = {fold(name.text) for name in (*settings.official_systems, *(settings.compare or ()))}
        for key, rule in settings.formulas.items():
            self._add_formulas(rule, is_named=key in named)

    def find(self, text: str) -> System:
        if fold(text) in self._refusals:
            raise UnknownSystem(self._refusals[fold(text)])
        return super().find(text)

    def warn_of_map(self, system: System, at: int) -> None:
        if system in BUILT_IN.systems and not applies_as_it_is(system, self._map):
            message = f"The numbers of {system.name} were set for the standard map, and are used as they are."
            advice = "If that is right, base a house rule on it, and change any that should differ."
            self._log.add("system-for-standard-map", f"{message} {advice}", at)

    def _add_formulas(self, rule: FormulaRule, *, is_named: bool) -> None:
        from scorebook.games.diplomacy.formulas.building import build_formulas  # Few events need Lark.

        name = rule.name.text
        is_taken = is_reserved(name) or name in self or fold(name) in self._refusals

        def wrong(message: str, at: int) -> None:
            is_error = rule.is_surely_meant or (is_named and not is_taken)
            self._log.add(
                "formula-wrong",
                message,
                at,
                severity="error" if is_error else "warning",
                harmless=bool(name) and not (is_named and is_taken),
            )

        if is_taken:
            why = f"can't be called {quoted(name)}, which already has a meaning" if name else "has no name"
            wrong(f"This system {why}. Give it a name of its own.", rule.name.at)
        elif system := build_formulas(rule, self.find, wrong):
            self.add(system)
        else:
            self._refusals[fold(name)] = (
                f"{name} has a mistake, so it can't be used. Correct it on the Formulas sheet."
            )
