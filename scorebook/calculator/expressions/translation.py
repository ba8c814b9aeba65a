"""A user's formula, as the spreadsheet's own. It keeps the rules of `core/formulas` on missing years."""

import operator
from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any, cast

import numpy as np

from scorebook.calculator.expressions.expression import CellSource, Expression, LiveSheet, Operand
from scorebook.calculator.expressions.names import PLACE, RuleCells
from scorebook.calculator.expressions.operations import (
    MOST_ARGUMENTS,
    call,
    if_error,
    is_blank,
    on_every_row,
    or_zero,
    rounded,
    where,
)
from scorebook.calculator.expressions.ranges import any_blank, of_numbers
from scorebook.core.arrays import Array
from scorebook.core.formulas.functions import FUNCTIONS, Value
from scorebook.core.formulas.syntax import Node
from scorebook.core.formulas.trees import is_truth
from scorebook.core.language import Phrase
from scorebook.core.places import Places, Ties, place_by


class Translator:
    def __init__(
        self,
        sheet: LiveSheet,
        rules: RuleCells,
        look_up: Callable[[Node], Expression],
        places_of: Callable[[Node], Places | None],
    ) -> None:
        """`look_up` gives a name or a call of SYSTEM, and `places_of` the places that a name stands for, if
        any."""
        self.sheet, self.rules, self.look_up, self.places_of = sheet, rules, look_up, places_of

    def translate(self, node: Node) -> Expression:
        if node.kind == "number" or is_truth(node):
            return self.sheet.model.constant(
                float(node.text if node.kind == "number" else node.text.upper() == "TRUE")
            )
        if node.kind != "chain" and not (node.kind == "call" and node.text in FUNCTIONS):
            return self.look_up(node)
        first, *others = operands = list(map(self.translate, node.operands))
        if node.kind == "chain":
            for sign, other in zip(node.operators, others, strict=True):
                first = _OPERATORS[sign](first, other)
            return first
        if FUNCTIONS[node.text].of_board:
            first = on_every_row(first, self.sheet)
        if node.text in ("PLACES", "LOWPLACES"):
            places = self.places_of(node.operands[0]) or _places(first)
            return self._points(places, others, "shared" if node.text == "PLACES" else "lowest")
        if node.text in _SPECIAL:
            return _SPECIAL[node.text](first, *others)
        if node.text.startswith("ROUND") and not others:
            operands.append(self.sheet.model.constant(0))
        function = partial(call, node.text, lambda *values: _values_of(node.text, values))
        while len(operands) > MOST_ARGUMENTS:  # Only those that can be taken a part at a time have so many.
            operands = [function(*operands[:MOST_ARGUMENTS]), *operands[MOST_ARGUMENTS:]]
        return function(*operands)

    def _points(self, places: Places, entries: Sequence[Expression], ties: Ties) -> Expression:
        seats = int(np.bincount(self.sheet.groups.ids).max())

        def paid(values: Sequence[float]) -> Expression:
            padded = [*values, *[0] * (seats - len(values))]
            keys = {PLACE: range(1, len(padded) + 1)}
            table = self.rules.table("places", Phrase("Points by place"), padded, keys)
            return cast(Expression, places.points(cast(Any, table), ties))

        if all(
            entry.sheet is None and not entry.arguments and entry.source is CellSource.FORMULA
            for entry in entries
        ):
            return paid([float(entry.values) for entry in entries])
        # Points that differ by board or by power: each counts for the share of it that a power gets.
        return reduce(
            operator.add, (_multiply(paid([0] * place + [1]), entry) for place, entry in enumerate(entries))
        )


def _values_of(name: str, values: Sequence[Array]) -> Array:
    found = FUNCTIONS[name].apply(*map(Value, values))
    return np.where(found.undefined, np.nan, found.numbers)


def _places(key: Expression) -> Places:
    """The places that a key gives on each board. One blank on a board leaves all its places open."""
    known = place_by(cast(Array, rounded(or_zero(key), 9)))
    if not key.may_be_blank:
        return known
    is_open, seats = any_blank(key), of_numbers("COUNT", cast(Expression, known.tied))
    above = where(is_open, 0, cast(Expression, known.above))
    tied = where(is_open, seats, cast(Expression, known.tied))
    return Places(cast(Array, above), cast(Array, tied), cast(Array, is_open))


def _is(value: Expression, test: Callable[[Expression], Expression]) -> Expression:
    """The test of a value that isn't blank, and else 0."""
    return where(is_blank(value), 0, test(or_zero(value))) if value.may_be_blank else test(value)


def _multiply(a: Expression, b: Expression) -> Expression:
    """0 times a missing year is 0."""
    if not (a.may_be_blank or b.may_be_blank):
        return a * b
    return where(_is(a, lambda a: a == 0) | _is(b, lambda b: b == 0), 0, a * b)


def _power(a: Expression, b: Expression) -> Expression:
    """Some spreadsheets take 0^0 for 1. A missing year doesn't matter to 1^x or to x^0."""
    if b.sheet is None and not b.arguments and b.values != 0:
        return a**b
    plain = a**b / where((a == 0) & (b == 0), 0, 1)
    if not plain.may_be_blank:
        return plain
    is_settled = _is(a, lambda a: a == 1) | _is(b, lambda b: b == 0)
    return where(is_blank(a) | is_blank(b), where(is_settled, 1, np.nan), plain)


def _if(test: Expression, yes: Expression, no: Operand = 0) -> Expression:
    if not test.may_be_blank:
        return where(test, yes, no)
    return where(is_blank(test), where(yes == no, yes, np.nan), where(or_zero(test), yes, no))


def _logic(settled_by: bool, *tests: Expression) -> Expression:
    """AND or OR. One FALSE settles AND, and one TRUE settles OR, whatever is missing."""
    logical = [test if test.is_logical else test != 0 for test in tests]
    plain = reduce(operator.or_ if settled_by else operator.and_, logical)
    if not plain.may_be_blank:
        return plain
    settles = (_is(test, lambda value: value != 0 if settled_by else value == 0) for test in tests)
    return where(reduce(operator.or_, settles), float(settled_by), plain)


def _choose(index: Expression, *choices: Expression) -> Expression:
    """It halves the choices at each IF, since Excel allows only 64 levels."""
    chosen = np.floor(index)

    def among(first: int, last: int) -> Expression:
        if first == last:
            return choices[first - 1]
        middle = (first + last) // 2
        return where(chosen <= middle, among(first, middle), among(middle + 1, last))

    return where(
        (chosen >= 1) & (chosen <= len(choices)), among(1, len(choices)), index.model.constant(1) / 0
    )


_OPERATORS: dict[str, Callable[[Expression, Expression], Expression]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": _multiply,
    "/": operator.truediv,
    "^": _power,
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_SPECIAL: dict[str, Callable[..., Expression]] = {
    "IF": _if,
    "AND": partial(_logic, False),
    "OR": partial(_logic, True),
    "NOT": lambda value: value == 0,
    "CHOOSE": _choose,
    "POWER": _power,
    "IFERROR": if_error,
    "BOARDSUM": Expression.sum,
    "BOARDMAX": Expression.max,
    "BOARDMIN": Expression.min,
}
