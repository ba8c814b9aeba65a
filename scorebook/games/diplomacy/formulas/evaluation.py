"""A system made of formulas, and how it scores boards."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from scorebook.core.arrays import Bools
from scorebook.core.formulas.functions import Value
from scorebook.core.formulas.syntax import Node
from scorebook.core.formulas.trees import evaluate
from scorebook.core.parts import Part, total
from scorebook.core.spelling import fold, fold_with_signs
from scorebook.games.diplomacy.boards import Boards
from scorebook.games.diplomacy.formulas.words import WORDS, word_called
from scorebook.games.diplomacy.systems.system import System
from scorebook.model.seats import own_key
from scorebook.model.settings import FormulaLine


class Step(NamedTuple):
    line: FormulaLine
    tree: Node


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
        scope, parts = _Scope(boards, systems), []
        for line, tree in self.steps:
            value = scope.earlier[fold_with_signs(line.part)] = evaluate(
                tree, scope.look_up, boards.centres.shape
            )
            undefined = value.undefined | np.isinf(value.numbers)
            points = np.where(undefined, np.nan, value.numbers) if undefined.any() else value.numbers
            part = Part(line.part, points, "{points} for {name}").only(counts[line.counts_in])
            parts.append((part, undefined & counts[line.counts_in]))
        return parts


@dataclass
class _Scope:
    boards: Boards
    systems: Mapping[str, Value]
    earlier: dict[str, Value] = field(default_factory=dict)

    def look_up(self, node: Node) -> Value:
        if node.kind == "call":
            return self.systems[fold(node.operands[0].text)]
        if node.kind != "bracketed" and (word := word_called(node.text)):
            places = self.boards.by_elimination if word is WORDS["standing"] else None
            return Value(np.asarray(word.value(self.boards), dtype=np.float64), places=places)
        if (key := fold_with_signs(node.text)) in self.earlier:
            return self.earlier[key]
        return Value(self.boards.own.get(own_key(node.text), np.array(np.nan)))
