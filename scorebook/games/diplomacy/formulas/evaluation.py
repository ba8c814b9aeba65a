"""A system made of formulas, and how it scores boards."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from scorebook.core.arrays import Bools
from scorebook.core.formulas.functions import Value
from scorebook.core.formulas.syntax import Node
from scorebook.core.parts import Part, total
from scorebook.core.spelling import fold
from scorebook.games.diplomacy.boards import Boards
from scorebook.games.diplomacy.formulas.words import WORDS, word_called
from scorebook.games.diplomacy.systems.system import System
from scorebook.games.formulas.checking import Step
from scorebook.games.formulas.evaluation import parts_of


@dataclass(frozen=True)
class Formulas:
    """The `rule` of a system that is made of formulas. Every name in them has been checked."""

    steps: tuple[Step, ...]
    called: Mapping[str, System]
    """The systems that SYSTEM names, by folded name. Each comes after those that it names in turn."""

    def __call__(self, boards: Boards) -> list[Part]:
        return [part for part, _ in self._parts(boards, self._called_scores(boards))]

    def undefined(self, boards: Boards) -> list[tuple[int, Bools, bool]]:
        """Each formula's address, the powers for which it has no value, and whether a number overflowed."""
        overflows: list[str] = []
        with np.errstate(all="ignore", over="call", call=lambda kind, flag: overflows.append(kind)):
            parts = self._parts(boards, self._called_scores(boards))
        return [
            (step.line.at, where, bool(overflows)) for step, (_, where) in zip(self.steps, parts, strict=True)
        ]

    def _called_scores(self, boards: Boards) -> dict[str, Value]:
        """Each is worked out once, however often it is named."""
        scores: dict[str, Value] = {}
        for key, system in self.called.items():
            if isinstance(system.rule, Formulas):
                parts, undefined = zip(*system.rule._parts(boards, scores), strict=True)
                scores[key] = Value(total(parts), np.any(undefined, axis=0))
            else:
                scores[key] = Value(system.score(boards))
        return scores

    def _parts(self, boards: Boards, systems: Mapping[str, Value]) -> list[tuple[Part, Bools]]:
        everyone = np.ones_like(boards.winner)
        counts = {
            "draw": boards.drawn & everyone,
            "solo": boards.solo & everyone,
            "both": everyone,
            "neither": ~everyone,
        }

        def of_the_game(node: Node) -> Value | None:
            if node.kind == "call":
                return systems[fold(node.operands[0].text)]
            if word := word_called(node.text):
                places = boards.by_elimination if word is WORDS["standing"] else None
                return Value(np.asarray(word.value(boards), dtype=np.float64), places=places)
            return None

        return parts_of(self.steps, of_the_game, boards.own, counts)
