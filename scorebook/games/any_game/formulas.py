"""Another game's systems on the Formulas sheet: the names that they may use, and how they score tables."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from scorebook.core.arrays import Bools, Floats, Ints, Objects, blanks
from scorebook.core.formulas.functions import FUNCTIONS, Value
from scorebook.core.formulas.syntax import Node
from scorebook.core.own_columns import own_key
from scorebook.core.parts import Part, total, working
from scorebook.core.places import Places
from scorebook.core.wording import say
from scorebook.games.formulas import FormulaCheck, Step, in_words, parts_of, word_of
from scorebook.model.scored import SystemScores
from scorebook.model.seats import Seats
from scorebook.model.side_sheets import FormulaRule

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
            FUNCTIONS[name].of_board for name in calls & FUNCTIONS.keys()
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
