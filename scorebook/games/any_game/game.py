"""A game that scorebook has no rules for: its spec, its check and its score."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from scorebook.core.arrays import Bools
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.own_columns import own_key
from scorebook.core.problems import UNKNOWN
from scorebook.core.spelling import fold
from scorebook.core.wording import AS_GIVEN
from scorebook.games.checker import Checker
from scorebook.games.finishing import has_finishes, places_at_table, sharing
from scorebook.games.formula_faults import DIVIDES_BY_ZERO, report_missing_column, report_undefined
from scorebook.games.game import BEST_GAME, GAMES_PLAYED, SCORE, WINS, Game
from scorebook.games.recorded import report_missing_scores
from scorebook.model.fields import (
    BOARD,
    CENTRES,
    DIRECTORS_FIELDS,
    ELIMINATED,
    FINAL_YEAR,
    FINISH,
    NAME_FIELDS,
    PLACE_AT_TABLE,
    PLAYER,
    POWER,
    REPLACEMENT_FIELDS,
    ROUND,
)
from scorebook.model.scored import Checked, SystemScores
from scorebook.model.seat_columns import ScoredColumns
from scorebook.model.seats import Seats
from scorebook.model.setting import RECORDED, WORKBOOK, Given, Scope
from scorebook.model.settings import Settings
from scorebook.model.side_sheets import FormulaRule
from scorebook.model.spec import Award, GameSpec, RowsFormGames, only_shown

if TYPE_CHECKING:
    from scorebook.games.any_game.formulas import TableSystem


_SHOWN = (ROUND, BOARD, *only_shown(POWER), PLAYER, *only_shown(CENTRES, ELIMINATED, FINAL_YEAR), FINISH)
SPEC = GameSpec(
    RECORDED,
    (*_SHOWN, PLACE_AT_TABLE, *NAME_FIELDS[1:], *DIRECTORS_FIELDS, *REPLACEMENT_FIELDS),
    results=("typed_score",),
    needed_headers=Phrase("Player and Score"),
    always_shown=tuple(field.key for field in _SHOWN),
    rows_form_games=RowsFormGames.EACH_ALONE,
    default_system=RECORDED,
    scope=Scope.RECORDED,
    tie_breaks=(BEST_GAME, GAMES_PLAYED, WINS, SCORE),
    highest_score_wins=True,
    has_factions=True,
    kept_for_programs=tuple(field.key for field in (POWER, CENTRES, ELIMINATED, FINAL_YEAR)),
    facts=("top", "table_score"),
    award=lambda settings: Award("power", by=("score", "table_score"), needs=()),
)


class AnyGame(Game[Seats]):
    """A game that scorebook has no rules for.

    Its systems are Recorded, and those on the Formulas sheet that are asked for.
    """

    spec = SPEC

    def __init__(self, settings: Settings, log: Log) -> None:
        super().__init__(settings, log)
        named = settings.named_systems
        rules = {key: rule for key, rule in settings.formulas.items() if not named.isdisjoint((key, "all"))}
        self.systems = {key: system for key, rule in rules.items() if (system := self._built(key, rule))}
        self.own_columns = {header: True for system in self.systems.values() for header in system.columns}

    def check(self, seats: Seats) -> Checked[Seats]:
        """The checked seats. Its sound games are those same seats, with their places."""
        checker = Checker(seats, self.settings)
        seats = checker.finish(
            is_unfinished=~seats.anywhere(seats.filled("typed_score")) & ~has_finishes(seats)
        )
        scores = np.where(seats["has_error"], np.nan, seats["typed_score"])
        placed = seats.adding(ScoredColumns, place=places_at_table(seats, scores, self.settings))
        placed = placed.adding(ScoredColumns, sharing=sharing(placed, self.settings))
        return Checked(seats, placed, checker.log.entries, ("typed_score",), lambda: {"table_score": scores})

    def score(self, checked: Checked[Seats], names: Sequence[str] | None = None) -> list[SystemScores]:
        """The scores under the user's own systems. Every game has Recorded besides."""
        scores = [system.scores(checked.boards) for system in self.systems.values()]
        for system, found in zip(self.systems.values(), scores, strict=True):
            self._explain_blanks(checked.boards, system, np.isnan(found.scores))
        return scores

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

    def _explain_blanks(self, seats: Seats, system: "TableSystem", is_blank: Bools) -> None:
        is_official = seats["system"] == system.name
        for header, at in system.columns.items():
            if own_key(header) not in seats and len(seats):
                report_missing_column(seats, header, at, self.log, harmless=not is_official.any())
        for at, rows in system.undefined(seats) if is_blank.any() else ():
            if rows.any():
                report_undefined(seats, rows, system.name, DIVIDES_BY_ZERO, at, self.log)
        lacks_score = seats.anywhere(is_blank) & (
            "score" in system.words_used or seats.anywhere(seats.filled("typed_score"))
        )
        report_missing_scores(seats, is_official & (lacks_score | seats["is_unfinished"]), self.log)
        if (alone := is_official & seats["is_unlabelled"]).any() and system.needs_tables:
            message = Phrase("{system} needs to know who shared a table. Add a column headed Table or Game.")
            self.log.add("place-points-missing", message, seats["row_at"][alone][0], system=system.name)

    def audited(
        self, checked: Checked[Seats], scores: Sequence[SystemScores]
    ) -> list[tuple[SystemScores, Bools]]:
        """No system: here the typed score is what each starts from."""
        return []

    def wording(self, name: str) -> str:
        from_the_sheet = self.settings.formulas.get(fold(name))
        lines = [line.formula for line in from_the_sheet.lines] if from_the_sheet else []
        if self.spec.score_sign(self.settings) < 0:
            lines.append("lowest")
        return "; ".join(lines)
