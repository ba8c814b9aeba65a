"""Makes a system of each sound set of lines on the Formulas sheet."""

from collections.abc import Callable
from functools import partial

from scorebook.core.formulas.syntax import FormulaError, Node
from scorebook.core.language import Phrase
from scorebook.core.spelling import fold
from scorebook.core.wording import say
from scorebook.games.diplomacy.formulas.evaluation import Formulas
from scorebook.games.diplomacy.formulas.words import WORDS
from scorebook.games.diplomacy.systems.system import Need, System
from scorebook.games.formulas.checking import FormulaCheck, in_words
from scorebook.games.game import UnknownSystem
from scorebook.model.side_sheets import FormulaRule


def build_formulas(
    rule: FormulaRule, find: Callable[[str], System], wrong: Callable[[str, int], None]
) -> System | None:
    """`find` looks up the systems so far, and `wrong` reports a mistake at an address."""
    called: dict[str, System] = {}

    def check_system(node: Node) -> None:
        name, system = _system_named(node, find)
        called.update(system.rule.called if isinstance(system.rule, Formulas) else {})
        called[fold(name)] = system
        check.columns |= system.columns

    check = FormulaCheck(WORDS, ("draw", "solo", "both", "neither"), check_system)
    if (steps := check.steps(rule, wrong)) is None:
        return None
    needs = {need for word in check.words_used for need in WORDS[word].needs}
    needs |= {need for system in called.values() for need in system.needs}
    formulas = Formulas(steps, called)
    return System(
        rule.name.text,
        rule.name.text,
        formulas,
        partial(in_words, steps),
        {},
        {},
        tuple(need for need in Need if need in needs),
        Phrase("the Formulas sheet"),
        2,
        columns=check.columns,
        undefined=formulas.undefined,
    )


def _system_named(call: Node, find: Callable[[str], System]) -> tuple[str, System]:
    if [operand.kind for operand in call.operands] != ["text"]:
        raise FormulaError(say('SYSTEM takes one name, as in SYSTEM("Tribute").'), call.position)
    name = call.operands[0]
    try:
        return name.text, find(name.text)
    except UnknownSystem as unknown:
        complaint = say("{unknown} One of your own must be on earlier lines.", unknown=str(unknown))
        raise FormulaError(complaint, name.position) from None
