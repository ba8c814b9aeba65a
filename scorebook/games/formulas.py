"""A system on the Formulas sheet, in any game: its lines are checked and worked out."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from scorebook.core.arrays import Bools, Floats
from scorebook.core.formulas.functions import FUNCTIONS, Value
from scorebook.core.formulas.syntax import FormulaError, Node, parse
from scorebook.core.formulas.trees import check_node, evaluate, is_truth
from scorebook.core.language import Phrase
from scorebook.core.own_columns import own_key
from scorebook.core.parts import Part
from scorebook.core.spelling import fold_with_signs, suggestion
from scorebook.core.wording import say
from scorebook.model.side_sheets import FormulaLine, FormulaRule

MOST_PARTS = 200
_WHERE = {
    "draw": Phrase("in a draw"),
    "solo": Phrase("in a solo"),
    "both": Phrase("always"),
    "neither": Phrase("only as a step"),
}


class Step(NamedTuple):
    line: FormulaLine
    tree: Node


def word_of(name: str) -> str:
    """A word as a game lists it."""
    return name.lower().replace("center", "centre")


@dataclass
class FormulaCheck:
    """Checks a system's formulas. It also gathers what the formulas refer to."""

    words: Collection[str]
    counts_in: Collection[str]
    """The values of Counts in that the game has."""
    check_system: Callable[[Node], None] | None = None
    """For a game in which a formula may call SYSTEM. It raises FormulaError."""
    words_used: set[str] = field(default_factory=set)
    columns: dict[str, int] = field(default_factory=dict)
    """The user's own, by header, each with the address that names it."""

    def steps(self, rule: FormulaRule, wrong: Callable[[str, int], None]) -> tuple[Step, ...] | None:
        """A rule's lines, parsed and in order.

        None if there is a mistake, which `wrong` is told of with its address.
        """
        name, steps = rule.name.text, []
        if len(rule.lines) > MOST_PARTS:
            message = say(
                "{name} has over {most} parts. Put some of them together.", name=name, most=MOST_PARTS
            )
            wrong(message, rule.lines[MOST_PARTS].at)
            return None
        for position, line in enumerate(rule.lines):
            try:
                if line.fault or line.counts_in not in self.counts_in:
                    fault = line.fault or say(
                        "counts in an ending that this game doesn't have. Clear Counts in."
                    )
                    message = say("{part:quoted} in {name} {fault}", part=line.part, name=name, fault=fault)
                    wrong(message, line.fault_at or line.at)
                    continue
                tree = parse(line.formula)
                self._check(tree, line, rule.lines[:position])
                steps.append(Step(line, tree))
            except FormulaError as error:
                message = say(
                    "{part:quoted} in {name} has a mistake at character {position}: {complaint}",
                    part=line.part,
                    name=name,
                    position=error.position + 1,
                    complaint=error.complaint,
                )
                wrong(message, line.at)
        if len(steps) < len(rule.lines):
            return None
        if all(line.counts_in == "neither" for line in rule.lines):
            wrong(
                say("No part of {name} counts. Clear Counts in for one that should.", name=name), rule.name.at
            )
            return None
        return tuple(steps)

    def _is_word(self, name: str) -> bool:
        return word_of(name) in (*self.words, "true", "false")

    def _check(self, tree: Node, line: FormulaLine, earlier: Sequence[FormulaLine]) -> None:
        if line.counts_in == "neither" and self._is_word(line.part):
            raise FormulaError(
                say("{part} already has a meaning. Give this step another name.", part=line.part)
            )
        nodes = [node for node in tree.walk() if not is_truth(node)]
        system_names = {id(node.operands[0]) for node in nodes if node.text == "SYSTEM" and node.operands}
        parts = [other.part for other in earlier]
        times = Counter(map(fold_with_signs, parts))
        for node in nodes:
            if node.kind == "call" and node.text == "SYSTEM" and self.check_system:
                self.check_system(node)
            elif node.kind in ("name", "bracketed"):
                self._check_name(node, parts, times[fold_with_signs(node.text)], line.at)
            elif id(node) not in system_names:
                check_node(node, [*FUNCTIONS, "SYSTEM"] if self.check_system else list(FUNCTIONS))

    def _check_name(self, node: Node, parts: list[str], matches: int, at: int) -> None:
        """Checks that a name in a formula means one thing.

        `matches` is how many of the earlier parts have this name.
        """
        if node.kind == "name" and self._is_word(node.text):
            self.words_used.add(word_of(node.text))
        elif matches > 1:
            complaint = say("several parts are called {name:quoted}. Rename one.", name=node.text)
            raise FormulaError(complaint, node.position)
        elif not matches and node.kind == "bracketed":
            self.columns.setdefault(node.text, at)
        elif not matches:
            otherwise = say("Only earlier parts can be used, and a column of your own goes in [brackets].")
            advice = suggestion(node.text, [*self.words, *parts], otherwise)
            complaint = say("nothing is called {name:quoted}. {advice}", name=node.text, advice=advice)
            raise FormulaError(complaint, node.position)


def in_words(steps: Sequence[Step]) -> str:
    parts = (
        f"{line.part} = {line.formula.lstrip('= ')} ({say(_WHERE[line.counts_in])})" for line, _ in steps
    )
    return say("The sum of: {parts}.", parts="; ".join(parts))


def parts_of(
    steps: Sequence[Step],
    of_the_game: Callable[[Node], Value | None],
    own: Mapping[str, Floats],
    counts: Mapping[str, Bools],
) -> list[tuple[Part, Bools]]:
    """Each step's part, and the seats for which it has no value. Arrays have the shape (games, seats).

    `of_the_game` gives a word or a call of SYSTEM, and `counts` the seats for each value of Counts in.
    """
    earlier: dict[str, Value] = {}

    def look_up(node: Node) -> Value:
        found = None if node.kind == "bracketed" else of_the_game(node)
        return (
            found
            or earlier.get(fold_with_signs(node.text))
            or Value(own.get(own_key(node.text), np.array(np.nan)))
        )

    parts = []
    for line, tree in steps:
        value = earlier[fold_with_signs(line.part)] = evaluate(tree, look_up, counts["both"].shape)
        undefined = value.undefined | np.isinf(value.numbers)
        points = np.where(undefined, np.nan, value.numbers) if undefined.any() else value.numbers
        part = Part(line.part, points, Phrase("{points} for {name}")).only(counts[line.counts_in])
        parts.append((part, undefined & counts[line.counts_in]))
    return parts
