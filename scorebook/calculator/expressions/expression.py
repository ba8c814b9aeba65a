"""An expression is a formula down a column, together with the values that a spreadsheet would show for it.

NumPy's operators and functions work on it as on an array. A missing number is NaN here and "" in the sheet.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import reduce
from typing import TYPE_CHECKING, Any, Union

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from scorebook.core.arrays import Array, Bools, Ints
from scorebook.core.language import Phrase, translated

Operand = Union["Expression", float]
COMPARISON, SUM, PRODUCT, EXPONENT, ATOM = range(5)
"""How tightly a formula holds together. `{0:2}` in a template brackets an argument that is looser than 2."""


class Blanks(Enum):
    """What a formula does with an argument that is blank."""

    SPREAD = auto()  # It is blank too.
    CHOSEN = auto()  # An IF is blank if its test is, or the value that it chooses.
    HANDLED = auto()  # Its template allows for one.
    THROUGH = auto()  # It is only another view of a column, and is written as that column.


class CellSource(Enum):
    FORMULA = auto()
    INPUT = auto()  # A cell to edit.
    VALUE = auto()  # A label, or a figure that can't be put as a formula.
    NAME = auto()  # A named cell or range on Rules.


@dataclass(eq=False)
class Groups:
    """Runs of rows that belong together, such as a board's."""

    word: Phrase
    ids: Ints


@dataclass(eq=False)
class LiveSheet:
    model: "Model"
    name: Phrase
    groups: Groups
    """Those that a sum or a rank is over, unless it says otherwise."""
    header_row: int = 1
    first: list["Expression"] = field(default_factory=list)
    """The columns that go before the others, in order. Inputs and values come next, and then the steps."""
    folds_steps: bool = False
    """Whether all but those, the inputs and the results go last, out of sight."""

    def is_folded(self, value: "Expression") -> bool:
        is_shown = value.is_kept or value.source is CellSource.INPUT or value in set(self.first)
        return self.folds_steps and not is_shown

    @property
    def length(self) -> int:
        return len(self.groups.ids)

    @property
    def reference(self) -> str:
        return sheet_reference(self.name)

    def value(self, header: str, values: Array) -> "Expression":
        may_be_blank = values.dtype.kind == "f" and bool(np.isnan(values).any())
        kept = values if values.dtype == object else values.astype(float)
        return Expression(
            self.model, self, "", (), kept, CellSource.VALUE, header, is_kept=True, may_be_blank=may_be_blank
        )

    def input(
        self, header: str, values: Array, allowed: tuple[int, int] | Sequence[str] = ()
    ) -> "Expression":
        """A column that the director may edit.

        `allowed` is the least and the most for a whole number, or the words that may be typed.
        """
        cells = self.value(header, values)
        cells.source, cells.may_be_blank, cells.allowed = CellSource.INPUT, values.dtype != object, allowed
        return cells


@dataclass(eq=False, repr=False)  # A repr would spell out each shared step over and over.
class Expression(NDArrayOperatorsMixin):
    model: "Model"
    sheet: LiveSheet | None
    """None for a constant, or for what is made of named cells alone."""
    template: str
    arguments: tuple["Expression", ...]
    values: Array
    source: CellSource = CellSource.FORMULA
    header: str = ""
    """One that has a header gets a column of its own. A `Phrase` is translated when the column is made."""
    is_kept: bool = False
    """Whether it is written even if nothing uses it."""
    is_aside: bool = False
    """Whether its column goes after the rule's, as those that only check the inputs do."""
    may_be_blank: bool = False
    errors: Bools | np.bool_ = np.False_
    """Where a spreadsheet would show one."""
    tightness: int = ATOM
    is_logical: bool = False
    blanks: Blanks = Blanks.SPREAD
    over: Groups | None = None
    """The rows that `{0:range}` in its template covers."""
    guard: "Expression | None" = None
    """Where that is 0, its column is blank."""
    allowed: tuple[int, int] | Sequence[str] = ()

    if TYPE_CHECKING:  # NumPy's mixin defines these, and says that they return anything.

        def _operator(self, other: Operand, /) -> "Expression": ...

        __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __pow__ = _operator
        __and__ = __or__ = __lt__ = __le__ = __gt__ = __ge__ = _operator

    def __post_init__(self) -> None:
        self.model.expressions.append(self)

    def named(self, header: str, *, is_kept: bool = False) -> "Expression":
        """The expression, as a column with that header.

        The first header stays. One that must be written gets a second column for a second header.
        """
        if self.blanks is Blanks.THROUGH and (
            not self.arguments[0].header or self.arguments[0].header == header or not is_kept
        ):
            self.arguments[0].named(header, is_kept=is_kept)
            return self
        if (self.header or self.blanks is Blanks.THROUGH) and is_kept and self.header != header:
            return formula("{0}", [self], self.values, errors=self.errors, is_new=True).named(
                header, is_kept=True
            )
        self.header, self.is_kept = self.header or header, self.is_kept or is_kept
        return self

    def __hash__(self) -> int:
        return id(self)

    def __bool__(self) -> bool:
        """Whatever it is now, an edit may change it."""
        return True

    def any(self) -> bool:
        return True

    def __array_ufunc__(self, function: np.ufunc, method: str, *operands: Operand) -> "Expression":
        return OPERATIONS[function](*operands)

    def __array_function__(self, function: Any, types: Any, operands: Any, options: Any) -> "Expression":
        return OPERATIONS[function](*operands, **options)

    def sum(self, **axes: Any) -> "Expression":
        return OPERATIONS[np.sum](self)

    def max(self, **axes: Any) -> "Expression":
        return OPERATIONS[np.max](self)

    def min(self, **axes: Any) -> "Expression":
        return OPERATIONS[np.min](self)


OPERATIONS: dict[object, Callable[..., Expression]] = {}
"""By NumPy's function. `operations.py` fills it."""


@dataclass
class Model:
    """The expressions of one workbook, each after those that it uses."""

    expressions: list[Expression] = field(default_factory=list)
    made: dict[object, Expression] = field(default_factory=dict)
    """By template and arguments, so that the same step is never made twice."""

    def constant(self, value: float) -> Expression:
        key = "" if np.isnan(value) else float(value)
        if key not in self.made:
            text = (
                '""' if key == "" else f"{value:.17g}" if float(f"{value:.15g}") != value else f"{value:.15g}"
            )
            self.made[key] = Expression(
                self,
                None,
                text.upper(),
                (),
                np.array(float(value)),
                may_be_blank=key == "",
                tightness=SUM if value < 0 else ATOM,
            )
        return self.made[key]


def sheet_reference(name: Phrase) -> str:
    """What goes before a cell of that sheet, in the language spoken: Games! or 'Règles'!."""
    shown = translated(name)
    return f"{shown}!" if shown.isascii() and shown.isalpha() else "'" + shown.replace("'", "''") + "'!"


def text_literal(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def expressions(*operands: Operand) -> list[Expression]:
    """At least one must be an expression already."""
    model = next(operand.model for operand in operands if isinstance(operand, Expression))
    return [operand if isinstance(operand, Expression) else model.constant(operand) for operand in operands]


def formula(
    template: str,
    arguments: Sequence[Expression],
    values: Array,
    *,
    errors: Bools | np.bool_ | None = None,
    may_be_blank: bool | None = None,
    is_new: bool = False,
    **traits: Any,
) -> Expression:
    """An expression from a template and its arguments.

    `errors` and `may_be_blank` are by default those of the arguments.
    """
    model, key = arguments[0].model, (template, traits.get("over"), *map(id, arguments))
    if key in model.made and not is_new:
        return model.made[key]
    inherited = reduce(np.logical_or, (argument.errors for argument in arguments))
    if traits.get("blanks", Blanks.SPREAD) is Blanks.SPREAD:
        is_blank: Bools | np.bool_ = np.False_
        for argument in arguments:
            if argument.may_be_blank:
                is_blank = is_blank | (np.isnan(argument.values) & ~argument.errors)
        errors = (inherited | (~np.isfinite(values) if errors is None else errors)) & ~is_blank
        values = np.where(is_blank | errors, np.nan, values)
        may_be_blank = any(argument.may_be_blank for argument in arguments)
    traits.setdefault("guard", next((argument.guard for argument in arguments if argument.guard), None))
    sheet = traits.pop("sheet", None) or next((a.sheet for a in arguments if a.sheet is not None), None)
    made = Expression(
        model,
        sheet,
        template,
        tuple(arguments),
        values,
        errors=inherited if errors is None else errors,
        may_be_blank=bool(may_be_blank),
        **traits,
    )
    if not is_new:
        model.made[key] = made
    return made
