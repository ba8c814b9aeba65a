"""Checks the lines of the Formulas sheet, and makes a system of each sound set of them."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from scorebook.core.formulas.functions import FUNCTIONS
from scorebook.core.formulas.syntax import FormulaError, Node, parse
from scorebook.core.formulas.trees import check_node
from scorebook.core.phrases import quoted
from scorebook.core.spelling import fold, fold_with_signs, suggestion
from scorebook.games.diplomacy.formulas.evaluation import Formulas, Step
from scorebook.games.diplomacy.formulas.words import WORDS, word_called
from scorebook.games.diplomacy.systems.system import Need, System
from scorebook.games.game import UnknownSystem
from scorebook.model.settings import FormulaLine, FormulaRule

MOST_PARTS = 200
_WHERE = {"draw": "in a draw", "solo": "in a solo", "both": "always", "neither": "only as a step"}


def build_formulas(
    rule: FormulaRule, find: Callable[[str], System], wrong: Callable[[str, int], None]
) -> System | None:
    """`find` looks up the systems so far, and `wrong` reports a mistake at an address."""
    name, uses, steps = rule.name.text, _Uses(find), []
    if len(rule.lines) > MOST_PARTS:
        wrong(f"{name} has over {MOST_PARTS} parts. Put some of them together.", rule.lines[MOST_PARTS].at)
        return None
    for position, line in enumerate(rule.lines):
        try:
            if line.fault:
                wrong(f"{quoted(line.part)} in {name} {line.fault}", line.fault_at or line.at)
                continue
            tree = parse(line.formula)
            uses.check(tree, line, rule.lines[:position])
            steps.append(Step(line, tree))
        except FormulaError as error:
            where = f"{quoted(line.part)} in {name} has a mistake at character {error.position + 1}"
            wrong(f"{where}: {error.complaint}", line.at)
    if len(steps) < len(rule.lines):
        return None
    if all(line.counts_in == "neither" for line in rule.lines):
        wrong(f"No part of {name} counts. Give one draw, solo or both under Counts in.", rule.name.at)
        return None
    wording = "; ".join(f"{s.part} = {s.formula.lstrip('= ')} ({_WHERE[s.counts_in]})" for s in rule.lines)
    formulas = Formulas(tuple(steps), uses.systems)
    return System(
        name,
        name,
        formulas,
        f"The sum of: {wording}.",
        {},
        {},
        tuple(need for need in Need if need in uses.needs),
        "the Formulas sheet",
        2,
        columns=uses.columns,
        undefined=formulas.undefined,
    )


@dataclass
class _Uses:
    """What a system's formulas refer to."""

    find: Callable[[str], System]
    needs: set[Need] = field(default_factory=set)
    systems: dict[str, System] = field(default_factory=dict)
    columns: dict[str, int] = field(default_factory=dict)

    def check(self, tree: Node, line: FormulaLine, earlier: Sequence[FormulaLine]) -> None:
        """Raises FormulaError."""
        if line.counts_in == "neither" and word_called(line.part):
            raise FormulaError(f"{line.part} already has a meaning. Give this step another name.")
        nodes = list(tree.walk())
        system_names = {id(node.operands[0]) for node in nodes if node.text == "SYSTEM" and node.operands}
        parts = [other.part for other in earlier]
        times = Counter(map(fold_with_signs, parts))
        for node in nodes:
            if node.kind == "call" and node.text == "SYSTEM":
                self._check_system(node)
            elif node.kind in ("name", "bracketed"):
                self._check_name(node, parts, times[fold_with_signs(node.text)], line.at)
            elif id(node) not in system_names:
                check_node(node, [*FUNCTIONS, "SYSTEM"])

    def _check_name(self, node: Node, parts: list[str], matches: int, at: int) -> None:
        """`matches` is how many of the earlier parts have this name."""
        if node.kind == "name" and (word := word_called(node.text)):
            self.needs.update(word.needs)
        elif matches > 1:
            raise FormulaError(f"several parts are called {quoted(node.text)}. Rename one.", node.position)
        elif not matches and node.kind == "bracketed":
            self.columns.setdefault(node.text, at)
        elif not matches:
            otherwise = "Only earlier parts can be used, and a column of your own goes in [brackets]."
            advice = suggestion(node.text, [*WORDS, *parts], otherwise)
            raise FormulaError(f"nothing is called {quoted(node.text)}. {advice}", node.position)

    def _check_system(self, node: Node) -> None:
        if [operand.kind for operand in node.operands] != ["text"]:
            raise FormulaError('SYSTEM takes one name, as in SYSTEM("Tribute").', node.position)
        name = node.operands[0]
        try:
            system = self.find(name.text)
        except UnknownSystem as unknown:
            raise FormulaError(
                f"{unknown} One of your own must be on earlier lines.", name.position
            ) from None
        self.systems |= system.rule.called if isinstance(system.rule, Formulas) else {}
        self.systems[fold(name.text)] = system
        self.needs.update(system.needs)
        self.columns |= system.columns
