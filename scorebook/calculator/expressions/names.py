"""A rule's numbers and tables, as named cells that its formulas use."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple, cast

import numpy as np

from scorebook.calculator.expressions.expression import (
    Blanks,
    CellSource,
    Expression,
    Model,
    Operand,
    formula,
)
from scorebook.calculator.expressions.operations import rounded, where
from scorebook.core.arrays import Array
from scorebook.core.language import Phrase, translated
from scorebook.core.places import Ties, last_position, looked_up, points_for_place
from scorebook.core.spelling import UMLAUTS_SPELT_OUT, fold
from scorebook.core.wording import labelled

PLACE = Phrase("place")


class NamedCells(NamedTuple):
    """A line of the Rules sheet."""

    name: str
    meaning: str
    cells: Expression
    is_input: bool


class NamedTable(tuple[Expression, ...]):
    """A row of numbers under one or more rows of keys. It is indexed like the tuple that it stands for."""

    numbers: Expression
    keys: tuple[Expression, ...]


@dataclass
class RuleCells:
    """A name or a meaning that is a `Phrase` is translated. A system's parameters keep their names."""

    model: Model
    words: list[str] = field(default_factory=list)
    lines: list[NamedCells] = field(default_factory=list)

    def number(self, name: str, meaning: str, value: float, *, is_input: bool = True) -> Expression:
        return self._add(name, meaning, np.array(float(value)), is_input)

    def table(
        self, name: str, meaning: str, values: Sequence[float], keys: Mapping[Phrase, Sequence[float]]
    ) -> NamedTable:
        """Adds a table of numbers to the rules.

        Each row of keys is named for the table and for what it holds, such as `places_place`.
        """
        rows = tuple(
            self._add(
                f"{translated(name)}_{translated(word)}",
                labelled(meaning, word),
                np.array(row, dtype=float),
                False,
            )
            for word, row in keys.items()
        )
        numbers = self._add(name, meaning, np.array(values, dtype=float), True)
        template = "INDEX({{0}},1,{})" if len(values) > 1 else "{{0}}"
        table = NamedTable(
            formula(
                template.format(n + 1), [numbers], np.array(value), errors=np.False_, blanks=Blanks.HANDLED
            )
            for n, value in enumerate(values)
        )
        table.numbers, table.keys = numbers, rows
        return table

    def _add(self, name: str, meaning: str, values: Array, is_input: bool) -> Expression:
        name, taken = _defined_name(translated(name)), {line.name for line in self.lines}
        name = next(free for n in count(1) if (free := name if n == 1 else f"{name}_{n}") not in taken)
        cells = Expression(self.model, None, name, (), values, CellSource.NAME)
        self.lines.append(NamedCells(name, translated(meaning), cells, is_input))
        return cells


def _defined_name(words: str) -> str:
    """A name for cells, without spaces, signs or accents, so that every spreadsheet program takes it."""
    return "_".join(map(fold, re.findall(r"[^\W_]+", words.lower().translate(UMLAUTS_SPELT_OUT))))


def _across(
    table: NamedTable, template: str, operands: Sequence[Expression], function: Callable[..., Array]
) -> Expression:
    """A formula that looks across a table.

    `template` has the operands first, then the numbers, then the keys. `function` gets a column for each
    operand.
    """
    values = function(*(np.reshape(operand.values, (-1, 1)) for operand in operands))
    return formula(template, [*operands, table.numbers, *table.keys], values)


def for_key(table: NamedTable, key: Expression) -> Expression:
    """0 if the table lacks it."""
    keys, numbers = table.keys[0].values, table.numbers.values
    return _across(table, "SUMIF({2},{0},{1})", [key], lambda key: (key == keys) @ numbers)


def has_key(table: NamedTable, key: Expression) -> Expression:
    keys = table.keys[0].values
    return _across(table, "COUNTIF({2},{0})", [key], lambda key: (key == keys).sum(axis=1) * 1.0) > 0


def sum_for_places(
    table: NamedTable, above: Expression, tied: Expression, players: Expression | None = None
) -> Expression:
    """The sum of the points of the places that a tie covers.

    The table's keys are the places, and before them any numbers of players.
    """
    *sizes, places = (row.values for row in table.keys)

    def covered(above: Array, tied: Array) -> Array:
        return np.asarray((places > above) & (places <= above + tied))

    if players is None:
        template = "SUMPRODUCT(({3}>{0:1})*({3}<={0:1}+{1:2})*{2})"
        return _across(table, template, [above, tied], lambda *place: covered(*place) @ table.numbers.values)
    template = "SUMPRODUCT(({4}={2})*({5}>{0:1})*({5}<={0:1}+{1:2})*{3})"
    return _across(
        table,
        template,
        [above, tied, players],
        lambda a, t, n: (covered(a, t) & (sizes[0] == n)) @ table.numbers.values,
    )


def _points_for_place(
    above: Expression, tied: Expression, unknown: Expression | None, table: NamedTable, ties: Ties
) -> Expression:
    mean = sum_for_places(table, above, tied) / tied
    points = for_key(table, above + tied) if ties == "lowest" else mean
    if unknown is None:
        return points
    places, numbers = table.keys[0].values, table.numbers.values
    spread = _across(
        table,
        "SUMPRODUCT(({4}>{0:1})*({4}<={0:1}+{1:2})*ABS({3}-{2:2}))",
        [above, tied, mean.named(Phrase("Mean of the places that it may have"))],
        lambda above, tied, mean: ((places > above) * (places <= above + tied) * np.abs(numbers - mean)).sum(
            axis=1
        ),
    )
    return where(
        unknown & (rounded(spread, 9) > 0).named(Phrase("Those places pay differently")), np.nan, points
    )


def _look_up(position: Expression, table: Sequence[Operand]) -> Expression:
    if isinstance(table, NamedTable):
        return for_key(table, position)
    found: Operand = 0
    for n, entry in reversed(list(enumerate(table))):
        found = where(position == n, entry, found)
    return cast(Expression, found)


def _last_position(table: NamedTable) -> Expression:
    return formula(
        "MAX({0})", table.keys, table.keys[0].values.max(), errors=np.False_, blanks=Blanks.HANDLED
    )


points_for_place.register(Expression, cast(Any, _points_for_place))
looked_up.register(Expression, cast(Any, _look_up))
last_position.register(NamedTable, cast(Any, _last_position))
