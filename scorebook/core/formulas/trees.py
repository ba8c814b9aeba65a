"""Checks a parsed formula's functions and numbers, and works it out."""

import math
from collections.abc import Callable, Collection

import numpy as np

from scorebook.core.formulas.functions import ANY, FUNCTIONS, OPERATORS, Value
from scorebook.core.formulas.syntax import FormulaError, Node
from scorebook.core.language import Plural
from scorebook.core.spelling import suggestion
from scorebook.core.wording import listed, say

_TOO_FEW = Plural(
    "{name} takes at least {count} argument, not {given}.",
    "{name} takes at least {count} arguments, not {given}.",
)
_TOO_MANY = Plural(
    "{name} takes at most {count} argument, not {given}.",
    "{name} takes at most {count} arguments, not {given}.",
)


def check_node(node: Node, allowed: Collection[str]) -> None:
    """Checks a node's function and its numbers. `allowed` names the functions. Raises FormulaError."""
    given = len(node.operands)
    if node.kind == "text":
        raise FormulaError(say("text has no meaning here. Remove the quotation marks."), node.position)
    if node.kind == "number" and math.isinf(float(node.text)):
        raise FormulaError(say("the number is too large. Correct it."), node.position)
    if len(node.operators) > 1 and node.operators[0][0] in "<=>":
        complaint = say(
            "one comparison follows another, which would compare 1 or 0 with the last value. Join two "
            "comparisons with AND, as in AND(5 < centres, centres < 10)."
        )
        raise FormulaError(complaint, node.position)
    if node.kind != "call" or is_truth(node):
        return
    if node.text not in allowed:
        advice = suggestion(
            node.text, allowed, say("There are {functions}.", functions=listed(allowed, most=99))
        )
        complaint = say("there is no function called {name:quoted}. {advice}", name=node.text, advice=advice)
        raise FormulaError(complaint, node.position)
    function = FUNCTIONS[node.text]
    if not function.least <= given <= function.most:
        message, count = (_TOO_FEW, function.least) if given < function.least else (_TOO_MANY, function.most)
        example = say("Write it as {name}({arguments}).", name=node.text, arguments=function.arguments)
        complaint = say(message, name=node.text, count=count, given=given)
        raise FormulaError(f"{complaint} {example}" if given <= ANY else complaint, node.position)


def is_truth(node: Node) -> bool:
    """TRUE or FALSE, which a spreadsheet may write with brackets."""
    return node.kind in ("name", "call") and not node.operands and node.text.upper() in ("TRUE", "FALSE")


def evaluate(node: Node, look_up: Callable[[Node], Value], shape: tuple[int, ...]) -> Value:
    """The value of a formula. `look_up` gives the value of a name, or of a function of the caller's own."""
    if node.kind == "number" or is_truth(node):
        return Value(np.array(float(node.text if node.kind == "number" else node.text.upper() == "TRUE")))
    if node.kind != "chain" and not (node.kind == "call" and node.text in FUNCTIONS):
        return look_up(node)
    first = evaluate(node.operands[0], look_up, shape)
    if node.kind == "chain":
        for operator, operand in zip(node.operators, node.operands[1:], strict=True):
            first = OPERATORS[operator](first, evaluate(operand, look_up, shape))
        return first
    if FUNCTIONS[node.text].of_board:
        first = first._replace(numbers=np.broadcast_to(first.numbers, shape))
    return FUNCTIONS[node.text].apply(
        first, *(evaluate(other, look_up, shape) for other in node.operands[1:])
    )
