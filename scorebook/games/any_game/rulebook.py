"""The systems of a game with no powers: Recorded, and those on the Formulas sheet that are asked for."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from scorebook.core.arrays import Bools
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.problems import UNKNOWN
from scorebook.core.spelling import fold
from scorebook.core.wording import AS_GIVEN
from scorebook.games.formulas.problems import DIVIDES_BY_ZERO, report_missing_column, report_undefined
from scorebook.games.game import Checked, Rulebook
from scorebook.games.recorded import report_missing_scores
from scorebook.model.scored import SystemScores
from scorebook.model.seats import Seats, own_key
from scorebook.model.settings import WORKBOOK, FormulaRule, Given, Settings
from scorebook.model.spec import GameSpec

if TYPE_CHECKING:
    from scorebook.games.any_game.formulas import TableSystem


class AnyGameRulebook(Rulebook):
    def __init__(self, spec: GameSpec, settings: Settings, log: Log) -> None:
        super().__init__(spec, settings, log)
        named = settings.named_systems
        rules = {key: rule for key, rule in settings.formulas.items() if not named.isdisjoint((key, "all"))}
        self.systems = {key: system for key, rule in rules.items() if (system := self._built(key, rule))}
        self.own_columns = {header: True for system in self.systems.values() for header in system.columns}

    def _built(self, key: str, rule: FormulaRule) -> "TableSystem | None":
        from scorebook.games.any_game.formulas import build_system  # Few events need Lark.

        def wrong(message: str, at: int) -> None:
            if any(fold(named.text) == key for named in self.settings.official_systems):
                self.log.add("formula-wrong", AS_GIVEN, at, text=message)
            elif rule.name.origin == WORKBOOK and key in self.settings.named_systems:
                self.log.add("formula-wrong", AS_GIVEN, at, severity="warning", text=message)

        # A folder's formulas may be meant for another game's files.
        return None if rule.name.is_recorded else build_system(rule, wrong)

    def name_of(self, named: Given) -> str | None:
        if fold(named.text) not in self.settings.formulas:
            return super().name_of(named)
        return system.name if (system := self.systems.get(fold(named.text))) else UNKNOWN

    def select(self, names: Sequence[str] | None, checked: Checked[Seats]) -> list["TableSystem"]:
        return list(self.systems.values())

    def review(
        self, checked: Checked[Seats], systems: Sequence["TableSystem"], scores: Sequence[SystemScores]
    ) -> None:
        seats = checked.boards
        for system, found in zip(systems, scores, strict=True):
            is_official, is_blank = seats["system"] == system.name, np.isnan(found.scores)
            for header, at in system.columns.items():
                if own_key(header) not in seats.columns and len(seats):
                    report_missing_column(seats, header, at, self.log, harmless=not is_official.any())
            for at, rows in system.undefined(seats) if is_blank.any() else ():
                if rows.any():
                    report_undefined(seats, rows, system.name, DIVIDES_BY_ZERO, at, self.log)
            lacks_score = seats.anywhere(is_blank) & (
                "score" in system.words_used or seats.anywhere(seats.filled("typed_score"))
            )
            report_missing_scores(seats, is_official & (lacks_score | seats["is_unfinished"]), self.log)
            if (alone := is_official & seats["is_unlabelled"]).any() and system.needs_tables:
                message = Phrase(
                    "{system} needs to know who shared a table. Add a column headed Table or Game."
                )
                self.log.add("place-points-missing", message, seats["row_at"][alone][0], system=system.name)

    def audited(
        self, checked: Checked[Seats], scores: Sequence[SystemScores]
    ) -> list[tuple[SystemScores, Bools]]:
        """Here the typed score is what a system starts from."""
        return []

    def wording(self, name: str) -> str:
        from_the_sheet = self.settings.formulas.get(fold(name))
        lines = [line.formula for line in from_the_sheet.lines] if from_the_sheet else []
        return "; ".join([*lines, *["lowest"] * (self.spec.score_sign(self.settings) < 0)])
