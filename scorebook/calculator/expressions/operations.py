"""Arithmetic, tests and choices, as formulas. Importing this teaches NumPy's functions to make them."""

from collections.abc import Callable, Mapping
from functools import partial, reduce
from typing import Any

import numpy as np

from scorebook.calculator.expressions.expression import (
    ATOM,
    COMPARISON,
    EXPONENT,
    OPERATIONS,
    PRODUCT,
    SUM,
    Blanks,
    CellSource,
    Expression,
    LiveSheet,
    Operand,
    expressions,
    formula,
    text_literal,
)
from scorebook.core.arrays import objects
from scorebook.core.formulas.functions import FUNCTIONS, Value
from scorebook.core.language import Phrase, translated

MOST_ARGUMENTS = 100
"""Excel allows 255, and two such lists may be joined."""


def as_number(value: Expression) -> Expression:
    """The value with 1 for TRUE. In a spreadsheet TRUE is not 1, and a sum over cells passes it by."""
    if not value.is_logical or value.header:
        return value
    return formula("IF({0},1,0)", [value], value.values)


def _is_constant(value: Expression, number: float) -> bool:
    return (
        value.sheet is None
        and value.source is CellSource.FORMULA
        and not value.arguments
        and bool(value.values == number)
    )


def _arithmetic(
    template: str, tightness: int, function: np.ufunc, neutral: float, a: Operand, b: Operand
) -> Expression:
    left, right = expressions(a, b)
    if _is_constant(right, neutral):
        return left
    if _is_constant(left, neutral) and function in (np.add, np.multiply):
        return right
    with np.errstate(all="ignore"):
        return formula(template, [left, right], function(left.values, right.values), tightness=tightness)


def _comparison(sign: str, function: np.ufunc, a: Operand, b: Operand) -> Expression:
    left, right = map(as_number, expressions(a, b))
    # A spreadsheet compares 15 digits.
    is_same = np.abs(left.values - right.values) <= 1e-14 * np.abs(left.values)
    values = function(np.where(is_same, right.values, left.values), right.values) * 1.0
    return formula(f"{{0:1}}{sign}{{1:1}}", [left, right], values, tightness=COMPARISON, is_logical=True)


def call(name: str, function: Callable[..., Any], *operands: Operand, **traits: Any) -> Expression:
    """A function of the spreadsheet's, whose values `function` gives."""
    arguments = expressions(*operands)
    if not traits.get("is_logical"):
        arguments = list(map(as_number, arguments))
    template = f"{name}({','.join(f'{{{n}}}' for n in range(len(arguments)))})"
    with np.errstate(all="ignore"):
        return formula(
            template, arguments, np.asarray(function(*(a.values for a in arguments)), dtype=float), **traits
        )


def _logic(name: str, function: np.ufunc, *operands: Operand) -> Expression:
    flat: list[Expression] = []
    for test in expressions(*operands):
        is_the_same = test.template.startswith(f"{name}({{0}},") and not test.header
        flat += test.arguments if is_the_same and len(test.arguments) < MOST_ARGUMENTS else [test]
    return call(
        name, lambda *values: reduce(function, (value != 0 for value in values)), *flat, is_logical=True
    )


def _not(test: Expression) -> Expression:
    if test.template.startswith("NOT(") and not test.header:
        return test.arguments[0]
    return call("NOT", lambda values: values == 0, test, is_logical=True)


def where(test: Operand, yes: Operand, no: Operand) -> Expression:
    condition, *choices = expressions(test, yes, no)
    a, b = map(as_number, choices)
    holds, is_unknown = condition.values != 0, np.isnan(condition.values)
    return formula(
        "IF({0},{1},{2})",
        [condition, a, b],
        np.where(is_unknown, np.nan, np.where(holds, a.values, b.values)),
        errors=condition.errors | np.where(holds, a.errors, b.errors) & ~is_unknown,
        may_be_blank=condition.may_be_blank or a.may_be_blank or b.may_be_blank,
        blanks=Blanks.CHOSEN,
    )


def is_blank(value: Expression) -> Expression:
    if value.values.dtype == object:
        values = np.array([not text for text in value.values], dtype=float)
    else:
        values = np.where(value.errors, np.nan, np.isnan(value.values))
    return formula('{0:1}=""', [value], values, blanks=Blanks.HANDLED, tightness=COMPARISON, is_logical=True)


def or_zero(value: Expression) -> Expression:
    if not value.may_be_blank:
        return value
    return formula(
        "N({0})", [value], np.where(value.errors, np.nan, np.nan_to_num(value.values)), blanks=Blanks.HANDLED
    )


def if_error(value: Expression, otherwise: Operand) -> Expression:
    value, other = map(as_number, expressions(value, otherwise))
    return formula(
        "IFERROR({0:alone},{1:alone})",
        [value, other],
        np.where(value.errors, other.values, value.values),
        errors=value.errors & other.errors,
        may_be_blank=value.may_be_blank or other.may_be_blank,
        blanks=Blanks.HANDLED,
    )


def rounded(value: Expression, decimals: Operand = 0) -> Expression:
    return call(
        "ROUND", lambda *values: FUNCTIONS["ROUND"].apply(*map(Value, values)).numbers, value, decimals
    )


def _to_even(value: Expression) -> Expression:
    return where(call("MOD", np.mod, value, 1) == 0.5, 2 * rounded(value / 2), rounded(value))


def _in_template(text: str) -> str:
    """A text, as it must be to come through both `format` and `%` when its formula is written."""
    return text_literal(text).replace("{", "{{").replace("}", "}}").replace("%", "%%")


def says(text: Expression, *phrases: Phrase) -> Expression:
    """Whether a cell of text is one of the phrases, in the language spoken."""
    words = list(map(translated, phrases))
    template = ",".join(f"{{0}}={_in_template(word)}" for word in words)
    values = np.array([cell in words for cell in text.values], dtype=float)
    template, tightness = (f"OR({template})", ATOM) if len(words) > 1 else (template, COMPARISON)
    return formula(template, [text], values, blanks=Blanks.HANDLED, is_logical=True, tightness=tightness)


def first_fault(faults: Mapping[Phrase, Expression]) -> Expression:
    """The message of the first test that holds, or "". No test may be blank."""
    messages = list(map(translated, faults))
    template = "".join(f"IF({{{n}}},{_in_template(message)}," for n, message in enumerate(messages))
    template += '""' + ")" * len(messages)
    tests = np.broadcast_arrays(*(test.values != 0 for test in faults.values()))
    values = np.select(tests, messages, "").astype(object)
    return formula(
        template, [test.named(message) for message, test in faults.items()], values, blanks=Blanks.HANDLED
    )


def first_text(*texts: Expression) -> Expression:
    """The first that isn't empty."""
    template = "".join(f'IF({{{n}}}<>"",{{{n}}},' for n in range(len(texts) - 1))
    template += f"{{{len(texts) - 1}}}" + ")" * (len(texts) - 1)
    values = objects(
        next(filter(None, row), "") for row in zip(*(text.values for text in texts), strict=True)
    )
    return formula(template, texts, values, blanks=Blanks.HANDLED)


def on_every_row(value: Operand, sheet: LiveSheet, guard: Expression | None = None) -> Expression:
    """The value as a column, for a constant or a named cell, which has no rows of its own."""
    if isinstance(value, Expression) and value.sheet is not None:
        return value
    same = value if isinstance(value, Expression) else sheet.model.constant(value)
    values = np.broadcast_to(same.values, sheet.length)
    return formula(
        "{0:alone}",
        [same],
        values,
        errors=same.errors,
        may_be_blank=same.may_be_blank,
        blanks=Blanks.HANDLED,
        tightness=same.tightness,
        sheet=sheet,
        guard=guard,
        is_new=True,
    )


def only_if(guard: Expression, value: Expression) -> Expression:
    """The value. Each column that is made from it is blank where the guard is 0."""
    return formula(
        "{0}",
        [value],
        value.values,
        errors=value.errors,
        guard=guard,
        is_new=True,
        blanks=Blanks.THROUGH,
        may_be_blank=value.may_be_blank,
    )


def unguarded(column: Expression) -> Expression:
    """A guarded column as later formulas see it: as one that may be blank."""
    is_on = column.guard is None or column.guard.values != 0
    values = np.where(is_on, column.values, np.nan)
    return formula(
        "{0}",
        [column],
        values,
        errors=column.errors & is_on,
        guard=None,
        is_new=True,
        blanks=Blanks.THROUGH,
        may_be_blank=True,
    )


OPERATIONS.update(
    {
        np.add: partial(_arithmetic, "{0:1}+{1:2}", SUM, np.add, 0),
        np.subtract: partial(_arithmetic, "{0:1}-{1:2}", SUM, np.subtract, 0),
        np.multiply: partial(_arithmetic, "{0:2}*{1:3}", PRODUCT, np.multiply, 1),
        np.true_divide: partial(_arithmetic, "{0:2}/{1:3}", PRODUCT, np.true_divide, 1),
        np.power: partial(_arithmetic, "{0:4}^{1:4}", EXPONENT, np.power, 1),
        np.negative: lambda value: formula("-{0:4}", [value], -value.values, tightness=SUM),
        np.equal: partial(_comparison, "=", np.equal),
        np.not_equal: partial(_comparison, "<>", np.not_equal),
        np.less: partial(_comparison, "<", np.less),
        np.less_equal: partial(_comparison, "<=", np.less_equal),
        np.greater: partial(_comparison, ">", np.greater),
        np.greater_equal: partial(_comparison, ">=", np.greater_equal),
        np.bitwise_and: partial(_logic, "AND", np.logical_and),
        np.bitwise_or: partial(_logic, "OR", np.logical_or),
        np.invert: _not,
        np.minimum: partial(call, "MIN", np.minimum),
        np.maximum: partial(call, "MAX", np.maximum),
        np.absolute: partial(call, "ABS", np.absolute),
        np.floor: partial(call, "INT", np.floor),
        np.rint: _to_even,
        np.round: rounded,
        np.isnan: is_blank,
        np.nan_to_num: or_zero,
        np.where: where,
    }
)
