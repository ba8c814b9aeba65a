"""Formulas over several rows: a board's sum, places, and cells of another sheet."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Literal, cast

import numpy as np
import pandas as pd

from scorebook.calculator.expressions.expression import OPERATIONS, Blanks, Expression, Groups, formula
from scorebook.calculator.expressions.operations import is_blank, where
from scorebook.core.arrays import Array, group_any
from scorebook.core.language import Phrase
from scorebook.core.places import Places, margins_over, place_by


def _grouped(value: Expression, over: Groups | None) -> tuple[Expression, Groups, Any]:
    assert value.sheet is not None
    groups = over or value.sheet.groups
    return value, groups, pd.Series(np.broadcast_to(value.values, groups.ids.shape)).groupby(groups.ids)


def _over(
    template: str,
    arguments: Sequence[Expression],
    values: Array,
    groups: Groups,
    *,
    may_be_blank: bool = False,
) -> Expression:
    errors = group_any(groups.ids, np.broadcast_to(arguments[0].errors, groups.ids.shape))
    return formula(
        template,
        arguments,
        np.where(errors, np.nan, values),
        errors=errors,
        may_be_blank=may_be_blank,
        blanks=Blanks.HANDLED,
        over=groups,
    )


def of_numbers(
    function: Literal["SUM", "MAX", "MIN", "COUNT"], value: Expression, over: Groups | None = None
) -> Expression:
    """Over the group's cells that aren't blank. With none, it is 0."""
    value, groups, by_group = _grouped(value, over)
    values = by_group.transform(function.lower()).fillna(0).to_numpy(dtype=float)
    return _over(f"{function}({{0:range}})", [value], values, groups)


def any_blank(value: Expression, over: Groups | None = None) -> Expression:
    return of_numbers("SUM", is_blank(value), over) > 0


def _of_all(function: Literal["SUM", "MAX", "MIN"], value: Expression) -> Expression:
    found = of_numbers(function, value)
    return where(any_blank(value), np.nan, found) if value.may_be_blank else found


def count_above(value: Expression, over: Groups | None = None) -> Expression:
    """How many of the group have more. Blanks take no part."""
    value, groups, by_group = _grouped(value, over)
    above = by_group.rank(method="min", ascending=False).to_numpy() - 1
    if not value.may_be_blank:
        return _over("SUMPRODUCT(--({0:range}>{0}))", [value], above, groups)
    # To a spreadsheet, "" is more than any number.
    return _over(
        'IF({0}="","",SUMPRODUCT(({0:range}<>"")*({0:range}>{0})))', [value], above, groups, may_be_blank=True
    )


def count_level(value: Expression, over: Groups | None = None) -> Expression:
    value, groups, by_group = _grouped(value, over)
    level = by_group.rank(method="max").to_numpy() - by_group.rank(method="min").to_numpy() + 1
    if not value.may_be_blank:
        return _over("SUMPRODUCT(--({0:range}={0}))", [value], level, groups)
    return _over(
        'IF({0}="","",SUMPRODUCT(({0:range}<>"")*({0:range}={0})))', [value], level, groups, may_be_blank=True
    )


def place_without_ties(value: Expression, order: Expression, over: Groups | None = None) -> Expression:
    """Each row's place, from 1 for the most.

    Of two that are level, the one with the lower `order` goes first.
    """
    value, groups, by_group = _grouped(value, over)
    places = by_group.rank(method="first", ascending=False).to_numpy()
    template = 'IF({0}="","",1+SUMPRODUCT(({0:range}<>"")*(({0:range}>{0})+({0:range}={0})*({1:range}<{1}))))'
    return _over(template, [value, order], places, groups, may_be_blank=True)


def has_no_text(text: Expression) -> Expression:
    """1 if all the group's cells are empty."""
    assert text.sheet is not None
    groups = text.sheet.groups
    values = ~group_any(groups.ids, text.values != "") * 1.0
    return _over('IF(SUMPRODUCT(--({0:range}<>""))=0,1,0)', [text], values, groups)


def fetched(column: Expression, row: Expression) -> Expression:
    """Values from a column of another sheet, at the row that `row` numbers. Blank where that is."""
    assert column.sheet is not None
    column.is_kept = True
    positions = np.nan_to_num(row.values - column.sheet.header_row - 1).astype(np.intp)
    values = np.broadcast_to(column.values, column.sheet.length)[positions]
    cell = formula(
        "INDEX({0:column},{1})",
        [column, row],
        values,
        errors=np.False_,
        may_be_blank=column.may_be_blank,
        blanks=Blanks.HANDLED,
        sheet=row.sheet,
        guard=None,
    )
    return where(is_blank(row), np.nan, cell) if row.may_be_blank else cell


def _margins(value: Expression) -> Expression:
    value, groups, by_group = _grouped(value, None)
    margins = by_group.transform(lambda own: margins_over(own.to_numpy()[None, :])[0]).to_numpy()
    return _over("SUMPRODUCT(({0}>{0:range})*({0}-{0:range}))", [value], margins, groups)


def _place_by(key: Expression) -> Places:
    key = key.named(Phrase("Placed by"))
    above, tied = (
        count_above(key).named(Phrase("Placed above it")),
        count_level(key).named(Phrase("Sharing its place")),
    )
    return Places(cast(Array, above), cast(Array, tied))


OPERATIONS.update(
    {np.sum: partial(_of_all, "SUM"), np.max: partial(_of_all, "MAX"), np.min: partial(_of_all, "MIN")}
)
place_by.register(Expression, _place_by)
margins_over.register(Expression, cast(Any, _margins))
