"""Checks a parsed formula's functions and numbers, and works it out."""

import math
from collections.abc import Callable, Collection

import numpy as np

from scorebook.core.formulas.functions import ANY, FUNCTIONS, OPERATORS, Value
from scorebook.core.formulas.syntax import FormulaError, Node
from scorebook.core.phrases import counted, listed, quoted
from scorebook.core.spelling import suggestion


def check_node(node: Node, allowed: Collection[str]) -> None:
    """`allowed` names the functions. Raises FormulaError."""
    given = len(node.operands)
    if node.kind == "text":
        raise FormulaError("text has no meaning here. Remove the quotation marks.", node.position)
    if node.kind == "number" and math.isinf(float(node.text)):
        raise FormulaError("the number is too large. Correct it.", node.position)
    if len(node.operators) > 1 and node.operators[0][0] in "<=>":
        advice = "Join two comparisons with AND, as in AND(5 < centres, centres < 10)."
        raise FormulaError(
            f"one comparison follows another, which would compare 1 or 0 with the last value. {advice}",
            node.position,
        )
    if node.kind != "call" or is_truth(node):
        return
    if node.text not in allowed:
        advice = suggestion(node.text, allowed, f"There are {listed(allowed, most=99)}.")
        raise FormulaError(f"there is no function called {quoted(node.text)}. {advice}", node.position)
    function = FUNCTIONS[node.text]
    if not function.least <= given <= function.most:
        bound, count = ("at least", function.least) if given < function.least else ("at most", function.most)
        example = f"Write it as {node.text}({function.arguments})." if given <= ANY else ""
        raise FormulaError(
            f"{node.text} takes {bound} {counted(count, 'argument')}, not {given}. {example}", node.position
        )


def is_truth(node: Node) -> bool:
    """TRUE or FALSE, which a spreadsheet may write with brackets."""
    return node.kind in ("name", "call") and not node.operands and node.text.upper() in ("TRUE", "FALSE")


def evaluate(node: Node, look_up: Callable[[Node], Value], shape: tuple[int, ...]) -> Value:
    """`look_up` gives the value of a name, or of a function of the caller's own."""
    if node.kind == "number" or is_truth(node):
        return Value(np.array(float(node.text if node.kind == "number" else node.text.upper() == "TRUE")))
    if node.kind != "chain" and not (node.kind == "call" and node.text in FUNCTIONS):
        return look_up(node)
    first = evaluate(node.operands[0], look_up, shape)
    if node.kind == "chain":
        for operator, operand in zip(node.operators, node.operands[1:], strict=True):
            first = OPERATORS[operator](first, evaluate(operand, look_up, shape))
        return first
    if FUNCTIONS[node.text].is_of_board:
        first = first._replace(numbers=np.broadcast_to(first.numbers, shape))
    return FUNCTIONS[node.text].apply(
        first, *(evaluate(other, look_up, shape) for other in node.operands[1:])
    )
