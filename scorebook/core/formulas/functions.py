"""A formula's operators and functions, on whole arrays. The manual's table is made from this."""

from collections.abc import Callable
from functools import partial, reduce
from typing import NamedTuple

import numpy as np

from scorebook.core.arrays import Array, Bools, Floats
from scorebook.core.language import Phrase
from scorebook.core.places import Places, Ties, place_by

_DIGITS = 1e-13
"""Numbers that differ by less than this share are equal, as in a spreadsheet: 0.1 + 0.2 = 0.3."""


class Value(NamedTuple):
    """A number for all, for each board or for each power. NaN depends on a year that was not given."""

    numbers: Floats
    undefined: Bools | np.bool_ = np.False_
    """Where a spreadsheet would show an error, such as for a division by 0."""
    places: Places | None = None
    """Places to use instead of ranking `numbers`. A missing year may still narrow a power's place."""


_ZERO = Value(np.zeros(()))


def _made(numbers: Array, *sources: Value, undefined: Bools | np.bool_ = np.False_) -> Value:
    for source in sources:
        undefined = undefined | source.undefined if source.undefined.any() else undefined
    return Value(np.asarray(numbers, dtype=np.float64), undefined if undefined.any() else np.False_)


def _equal(a: Floats, b: Floats) -> Array:
    return np.abs(a - b) <= _DIGITS * np.abs(a)


def _add(a: Value, b: Value, sign: int) -> Value:
    total = a.numbers + b.numbers if sign > 0 else a.numbers - b.numbers
    return _made(total * (np.abs(total) >= _DIGITS * np.abs(a.numbers)), a, b)


def _multiply(a: Value, b: Value) -> Value:
    """0 times a missing year is 0."""
    product = a.numbers * b.numbers
    if np.isnan(product).any():
        product = np.where((a.numbers == 0) | (b.numbers == 0), 0, product)
    return _made(product, a, b, undefined=np.isinf(product))


def _divide(a: Value, b: Value) -> Value:
    return _made(quotient := a.numbers / b.numbers, a, b, undefined=(b.numbers == 0) | np.isinf(quotient))


def _raise(a: Value, b: Value) -> Value:
    result, is_zero_to_zero = a.numbers**b.numbers, (a.numbers == 0) & (b.numbers == 0)
    is_unknown = np.isnan(a.numbers + b.numbers)
    return _made(result, a, b, undefined=is_zero_to_zero | ~np.isfinite(result) & ~is_unknown)


def _floor(value: Value) -> Value:
    return _made(np.floor(value.numbers + _DIGITS * np.abs(value.numbers).clip(max=1e9)), value)


def _modulo(a: Value, b: Value) -> Value:
    """The remainder. It has the sign of `b`."""
    return _add(a, _multiply(b, _floor(_divide(a, b))), sign=-1)


def _if_error(value: Value, otherwise: Value) -> Value:
    """IFERROR. A missing year is no error, and stays missing."""
    is_error = value.undefined | np.isinf(value.numbers)
    return _made(
        np.where(is_error, otherwise.numbers, value.numbers), undefined=is_error & otherwise.undefined
    )


def _compare(a: Value, b: Value, outcomes: str) -> Value:
    is_equal = _equal(a.numbers, b.numbers)
    holds = is_equal & ("=" in outcomes)
    if "<" in outcomes:
        holds = holds | (a.numbers < b.numbers) & ~is_equal
    if ">" in outcomes:
        holds = holds | (a.numbers > b.numbers) & ~is_equal
    return _made(holds + 0 * (a.numbers + b.numbers), a, b)


OPERATORS: dict[str, Callable[[Value, Value], Value]] = {
    "+": partial(_add, sign=1),
    "-": partial(_add, sign=-1),
    "*": _multiply,
    "/": _divide,
    "^": _raise,
    **{sign: partial(_compare, outcomes=sign) for sign in ("=", "<>", "<", "<=", ">", ">=")},
}


def _if(test: Value, yes: Value, no: Value = _ZERO) -> Value:
    holds = test.numbers != 0
    numbers = np.where(holds, yes.numbers, no.numbers)
    if (is_missing := np.isnan(test.numbers)).any():
        numbers = np.where(is_missing & (yes.numbers != no.numbers), np.nan, numbers)
    undefined = (holds & yes.undefined | ~holds & no.undefined) & ~is_missing
    return _made(numbers, test, undefined=undefined)


def _choose(index: Value, *choices: Value) -> Value:
    chosen = np.floor(index.numbers * (1 + _DIGITS))
    numbers, undefined = np.full_like(chosen, np.nan), (chosen < 1) | (chosen > len(choices))
    for position, choice in enumerate(choices, 1):
        numbers = np.where(is_chosen := chosen == position, choice.numbers, numbers)
        undefined = undefined | is_chosen & choice.undefined
    return _made(numbers, index, undefined=undefined)


def _logic(settled_by: bool, *tests: Value) -> Value:
    """AND or OR. One FALSE settles AND, and one TRUE settles OR, whatever is missing."""
    settled = reduce(np.logical_or, (np.abs(t.numbers) > 0 if settled_by else t.numbers == 0 for t in tests))
    return _made(np.where(settled, settled_by, (not settled_by) + 0 * sum(t.numbers for t in tests)), *tests)


def _each(function: Callable[..., Array], *values: Value) -> Value:
    return _made(reduce(function, (v.numbers for v in values)), *values)


def _round(whole: Callable[[Floats], Array], value: Value, digits: Value = _ZERO) -> Value:
    scale = 10 ** np.clip(np.trunc(digits.numbers), -30, 30)
    size = np.abs(value.numbers) * scale
    rounded = np.where(
        size < 1e12, np.copysign(whole(size) / scale, value.numbers), value.numbers + 0 * scale
    )
    return _made(rounded, value, digits)


def _over_board(function: Callable[..., Array], value: Value) -> Value:
    undefined = np.broadcast_to(value.undefined, value.numbers.shape).any(axis=1, keepdims=True)
    return _made(function(value.numbers, axis=1, keepdims=True), undefined=undefined)


def _places(ties: Ties, key: Value, *table: Value) -> Value:
    places, gap = key.places, _over_board(np.sum, key)
    if places is None:
        order, unknown = (
            place_by(key.numbers.round(9)),
            np.broadcast_to(np.isnan(gap.numbers), key.numbers.shape),
        )
        seats = key.numbers.shape[1]
        places = Places(order.above * ~unknown, np.where(unknown, seats, order.tied), unknown)
    if all(entry.numbers.ndim == 0 for entry in table):
        return _made(places.points([float(entry.numbers) for entry in table], ties), gap, *table)
    # Points that differ by board or by power: each counts for the share of it that a power gets.
    shares = (Value(places.points([0] * place + [1], ties)) for place in range(len(table)))
    points = reduce(OPERATORS["+"], map(_multiply, shares, table))
    return _made(points.numbers, points, gap)


class Function(NamedTuple):
    arguments: str
    least: int
    most: int
    apply: Callable[..., Value]
    of_board: str = ""
    """What it gives, if it isn't Excel's. Those look at their first argument for all of a board's powers."""


ANY = 255
FUNCTIONS = {
    "IF": Function(Phrase("test, yes, no"), 2, 3, _if),
    "AND": Function("a, b …", 1, ANY, partial(_logic, False)),
    "OR": Function("a, b …", 1, ANY, partial(_logic, True)),
    "NOT": Function("a", 1, 1, lambda a: _made((a.numbers == 0) + 0 * a.numbers, a)),
    "MIN": Function("a, b …", 1, ANY, partial(_each, np.minimum)),
    "MAX": Function("a, b …", 1, ANY, partial(_each, np.maximum)),
    "ABS": Function("a", 1, 1, lambda a: _made(np.abs(a.numbers), a)),
    "SQRT": Function("a", 1, 1, lambda a: _made(np.sqrt(a.numbers), a, undefined=a.numbers < 0)),
    "ROUND": Function(
        Phrase("a, digits"), 1, 2, partial(_round, lambda size: np.floor(size * (1 + _DIGITS) + 0.5))
    ),
    "ROUNDUP": Function(
        Phrase("a, digits"), 1, 2, partial(_round, lambda size: np.ceil(size * (1 - _DIGITS)))
    ),
    "ROUNDDOWN": Function(
        Phrase("a, digits"), 1, 2, partial(_round, lambda size: np.floor(size * (1 + _DIGITS)))
    ),
    "INT": Function("a", 1, 1, _floor),
    "MOD": Function("a, b", 2, 2, _modulo),
    "POWER": Function("a, b", 2, 2, _raise),
    "SUM": Function("a, b …", 1, ANY, lambda *values: reduce(OPERATORS["+"], values)),
    "IFERROR": Function("a, b", 2, 2, _if_error),
    "CHOOSE": Function("n, a, b …", 2, ANY, _choose),
    "BOARDSUM": Function("x", 1, 1, partial(_over_board, np.sum), "The sum over the board's powers."),
    "BOARDMAX": Function("x", 1, 1, partial(_over_board, np.max), "The greatest on the board."),
    "BOARDMIN": Function("x", 1, 1, partial(_over_board, np.min), "The least on the board."),
    "PLACES": Function(
        "x, 38, 14, 7",
        2,
        ANY,
        partial(_places, "shared"),
        "Points by place, the highest x first. Tied powers share.",
    ),
    "LOWPLACES": Function(
        "x, 4, 3, 2, 1",
        2,
        ANY,
        partial(_places, "lowest"),
        "Likewise, but tied powers each get the worst place.",
    ),
}
