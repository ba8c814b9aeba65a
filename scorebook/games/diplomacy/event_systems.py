"""The systems that one event can use: the built-in ones that suit its map, house rules and formulas."""

from scorebook.core.addresses import sheet_of
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.problems import Severity
from scorebook.core.spelling import fold
from scorebook.core.wording import AS_GIVEN, Template, say
from scorebook.games.diplomacy.house_rules import build_house_rule, is_reserved
from scorebook.games.diplomacy.systems import BUILT_IN, DEFAULTS, Registry
from scorebook.games.diplomacy.systems.system import System, applies_as_it_is, why_unusable
from scorebook.games.game import UnknownSystem
from scorebook.model.setting import Given
from scorebook.model.settings import Settings
from scorebook.model.side_sheets import FormulaRule


class EventSystems(Registry):
    def __init__(self, settings: Settings, log: Log) -> None:
        self._map, self._log = settings.map, log
        self._refusals: dict[str, str] = {}
        self.faulty_sheets: set[int] = set()
        """The numbers of the sheets that have a rule with a mistake."""
        for system in BUILT_IN.systems:
            if why := why_unusable(system, self._map):
                self._refusals |= dict.fromkeys((fold(system.id), fold(system.name)), why)
        super().__init__(system for system in BUILT_IN.systems if not why_unusable(system, self._map))
        self.defaults = [system for system in DEFAULTS if applies_as_it_is(system, self._map)]
        for house_rule in settings.house_rules.values():
            message = Phrase(
                "The house rule {name} has an error, so it can't be used. Correct it on the Systems sheet."
            )
            self._add_or_refuse(build_house_rule(house_rule, self._map, log), house_rule.name, message)
        for key, rule in settings.formulas.items():
            message = Phrase("{name} has a mistake, so it can't be used. Correct it on the Formulas sheet.")
            self._add_or_refuse(
                self._formulas(rule, is_named=key in settings.named_systems), rule.name, message
            )

    def find(self, text: str) -> System:
        if fold(text) in self._refusals:
            raise UnknownSystem(self._refusals[fold(text)])
        return super().find(text)

    def warn_of_map(self, system: System, at: int) -> None:
        if system in BUILT_IN.systems and not applies_as_it_is(system, self._map):
            message = Phrase(
                "The numbers of {system} were set for the standard map, and are used as they are. If that "
                "is right, base a house rule on it, and change any that should differ."
            )
            self._log.add("system-for-standard-map", message, at, system=system.name)

    def _is_taken(self, name: str) -> bool:
        return is_reserved(name) or name in self or fold(name) in self._refusals

    def _add_or_refuse(self, system: System | None, name: Given, message: Template) -> None:
        if system:
            self.add(system)
            return
        self.faulty_sheets.add(sheet_of(name.at))
        if not self._is_taken(name.text):
            self._refusals[fold(name.text)] = say(message, name=name.text)

    def _formulas(self, rule: FormulaRule, *, is_named: bool) -> System | None:
        from scorebook.games.diplomacy.formulas import build_formulas  # Few events need Lark.

        name, is_taken = rule.name.text, self._is_taken(rule.name.text)

        def wrong(message: str, at: int) -> None:
            severity: Severity = "error" if rule.has_all_headers or (is_named and not is_taken) else "warning"
            harmless = bool(name) and not (is_named and is_taken)
            self._log.add("formula-wrong", AS_GIVEN, at, severity=severity, harmless=harmless, text=message)

        if not is_taken:
            return build_formulas(rule, self.find, wrong)
        message = Phrase(
            "This system can't be called {name:quoted}, which already has a meaning. Give it a name of its "
            "own."
        )
        wrong(
            say(message, name=name) if name else say("This system has no name. Give it a name of its own."),
            rule.name.at,
        )
        return None
