"""Any other table game: its typed scores, and systems of its own on the Formulas sheet."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from scorebook.core.arrays import Bools, Floats, Ints, Objects, blanks
from scorebook.core.formulas.functions import FUNCTIONS, Value
from scorebook.core.formulas.syntax import Node
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.own_columns import own_key
from scorebook.core.parts import Part, total, working
from scorebook.core.places import Places
from scorebook.core.problems import UNKNOWN
from scorebook.core.spelling import fold
from scorebook.core.wording import AS_GIVEN, say
from scorebook.games.checker import Checker
from scorebook.games.finishing import has_finishes, places_at_table, sharing
from scorebook.games.formulas import (
    DIVIDES_BY_ZERO,
    FormulaCheck,
    Step,
    in_words,
    parts_of,
    report_missing_column,
    report_undefined,
    word_of,
)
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

WORDS = {
    "score": "The typed score.",
    "place": "1 for first. A tie for second gives 1, 2, 2, 4. `PLACES(place, 10, 6)` pays 10 for first.",
    "players": "How many are at the table.",
    "winner": "1 for everyone in first place.",
}


@dataclass(frozen=True)
class TableSystem:
    name: str
    steps: tuple[Step, ...]
    words_used: frozenset[str]
    columns: Mapping[str, int]
    """As in `FormulaCheck`."""

    @property
    def needs_tables(self) -> bool:
        calls = {node.text for _, tree in self.steps for node in tree.walk() if node.kind == "call"}
        return bool(self.words_used - {"score"}) or any(
            FUNCTIONS[name].is_of_board for name in calls & FUNCTIONS.keys()
        )

    def scores(self, seats: Seats) -> SystemScores:
        scores = np.full(len(seats), np.nan)
        for rows, parts in self._by_size(seats):
            with np.errstate(all="ignore"):
                scores[rows] = total([part for part, _ in parts])
        scores[np.isinf(scores)] = np.nan

        def in_parts() -> Objects:
            texts = blanks(len(seats))
            for rows, parts in self._by_size(seats):
                texts[rows] = working([part for part, _ in parts], np.full(rows.shape, "0", dtype=object))
            return texts

        return SystemScores(
            self.name, self.name, in_words(self.steps), say("the Formulas sheet"), 2, scores, in_parts
        )

    def can_score(self, seats: Seats) -> Bools:
        return np.asarray(
            ~(seats["has_error"] | seats["is_unfinished"] | (seats["is_unlabelled"] & self.needs_tables))
        )

    def undefined(self, seats: Seats) -> Iterator[tuple[int, Bools]]:
        """Each formula's address, and the seats for which it has no value."""
        found = np.zeros((len(self.steps), len(seats)), dtype=bool)
        for rows, parts in self._by_size(seats):
            found[:, rows] = [undefined for _, undefined in parts]
        return zip((step.line.at for step in self.steps), found, strict=True)

    def _by_size(self, seats: Seats) -> Iterator[tuple[Ints, list[tuple[Part, Bools]]]]:
        """For the sound tables of each size, their rows by table and seat, and their parts."""
        sound = np.flatnonzero(self.can_score(seats))
        sound = sound[np.argsort(seats["game"][sound], kind="stable")]
        sizes = np.bincount(seats["game"])[seats["game"][sound]]
        for size in np.unique(sizes).tolist():
            rows = sound[sizes == size].reshape(-1, size)
            own = {key: seats[key][rows] for key in map(own_key, self.columns) if key in seats}
            everyone = np.ones(rows.shape, dtype=bool)
            words = _words(seats["typed_score"][rows], seats["place"][rows], seats["sharing"][rows])
            with np.errstate(all="ignore"):
                parts = parts_of(self.steps, words, own, {"both": everyone, "neither": ~everyone})
            yield rows, parts


def _words(score: Floats, place: Floats, tied: Floats) -> Callable[[Node], Value | None]:
    is_unknown, size = np.isnan(place), place.shape[1]
    above = np.nan_to_num(place - 1).astype(np.intp)
    places = Places(above, np.where(is_unknown, size, tied).astype(np.intp), is_unknown)
    values = {
        "score": Value(score),
        "place": Value(place, places=places),
        "players": Value(np.array(float(place.shape[1]))),
        "winner": Value(np.where(is_unknown, np.nan, place == 1)),
    }
    return lambda node: values.get(word_of(node.text))


def build_system(rule: FormulaRule, wrong: Callable[[str, int], None]) -> TableSystem | None:
    check = FormulaCheck(WORDS, ("both", "neither"))
    steps = check.steps(rule, wrong)
    return TableSystem(rule.name.text, steps, frozenset(check.words_used), check.columns) if steps else None


if TYPE_CHECKING:
    pass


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
