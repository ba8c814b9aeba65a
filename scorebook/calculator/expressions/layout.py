"""Decides which expressions get a column, and writes each column's formula."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from scorebook.calculator.expressions.expression import (
    Blanks,
    CellSource,
    Expression,
    Groups,
    LiveSheet,
    Model,
)
from scorebook.core.addresses import column_letters
from scorebook.core.arrays import Array, Bools
from scorebook.core.language import Phrase, spoken, translated
from scorebook.core.wording import say

_LONGEST = 140
"""A longer formula is split into steps, before its guard is added."""
_WORTH_A_STEP = 22
"""So is one of this length that is used twice."""
_FIRST_MARK = 0xF0000  # Characters for private use, which no formula has.
_OF_A_GROUP = {
    "SUM": Phrase("{what}: {group}'s total"),
    "MAX": Phrase("{what}: {group}'s most"),
    "MIN": Phrase("{what}: {group}'s least"),
    "COUNT": Phrase("{what}: {group}'s count"),
}


class LiveColumn(NamedTuple):
    header: str
    """As it is shown: translated, and unlike any other on its sheet."""
    expression: Expression
    values: Array
    errors: Bools
    formulas: list[str]
    """Empty for inputs and values."""


class _Argument:
    """Formats one argument of a template, as its format says."""

    def __init__(self, layout: "Layout", value: Expression) -> None:
        self.layout, self.value = layout, value

    def __format__(self, form: str) -> str:
        layout, value = self.layout, self.value
        if form == "range":
            return f"{layout._marks[value]}$%(first)d:{layout._marks[value]}$%(last)d"
        if form == "column":
            assert value.sheet is not None
            letters, last = layout._marks[value], value.sheet.header_row + value.sheet.length
            return f"{value.sheet.reference}${letters}$1:${letters}${last}"
        if form == "alone":
            return layout.alone(value)
        is_loose = bool(form) and value not in layout._marks and value.tightness < int(form)
        return f"({layout.text(value)})" if is_loose else layout.text(value)


class Layout:
    def __init__(self, model: Model) -> None:
        self._marks: dict[Expression, str] = {}
        """For each that has a column, a character that stands for its letters until the columns are in
        order."""
        self._columns: defaultdict[LiveSheet, list[Expression]] = defaultdict(list)
        self._texts: dict[Expression, str] = {}
        self._purposes: dict[Expression, str] = {}
        """The header of a column that each is a step towards."""
        self._inline: dict[Expression, str] = {}
        self._blankable: dict[Expression, dict[Expression, None]] = {}
        """The columns that make each blank, if they are."""
        self._headers: dict[Expression, str] = {}
        self.used, in_columns = self._survey(model)
        named = (
            value for value in model.expressions if value in self.used and isinstance(value.header, Phrase)
        )
        self._ours = {(value.sheet, translated(value.header).casefold()) for value in named}
        """The headers that no column named by the user may take."""
        for source in (CellSource.INPUT, CellSource.VALUE):
            for value in (value for value in model.expressions if value.source is source):
                self._add_column(value)
        for value in (
            value for value in model.expressions if value in self.used and value not in self._marks
        ):
            self._place(value, needs_column=value in in_columns)

        self._letters: dict[int, str] = {}
        for sheet, columns in self._columns.items():
            first = {value: position for position, value in enumerate(sheet.first)}
            columns.sort(
                key=lambda value: (first.get(value, len(first)), sheet.is_folded(value), value.is_aside)
            )
            self._letters |= {
                ord(self._marks[value]): column_letters(n) for n, value in enumerate(columns, 1)
            }

    def letters(self, value: Expression) -> str:
        return self._marks[value].translate(self._letters)

    def columns(self, sheet: LiveSheet) -> Iterator[LiveColumn]:
        for value in self._columns[sheet]:
            values, errors = (np.broadcast_to(cells, sheet.length) for cells in (value.values, value.errors))
            if value.guard:
                values, errors = (
                    np.where(value.guard.values, values, np.nan),
                    errors & (value.guard.values != 0),
                )
            text = self._texts.get(value, "").translate(self._letters)
            yield LiveColumn(
                self._headers[value], value, values, errors, _down(text, sheet, value.over) if text else []
            )

    def _survey(self, model: Model) -> tuple[Counter[Expression], set[Expression]]:
        """How often each is used, and which can't be part of a longer formula."""
        used = Counter(value for value in model.expressions if value.is_kept)
        in_columns = set()
        for value in reversed(model.expressions):
            if value not in used:
                continue
            used.update([*value.arguments, *filter(None, [value.guard])])
            for position, argument in enumerate(value.arguments):
                self._purposes[argument] = value.header or self._purposes.get(value, "")
                is_chosen = (
                    value.blanks is Blanks.CHOSEN and position > 0
                ) or f"{{{position}:alone}}" in value.template
                makes_blanks = argument.may_be_blank and (
                    argument.blanks is not Blanks.SPREAD
                    or value.blanks is Blanks.HANDLED
                    or not argument.arguments
                )
                is_range = re.search(rf"\{{{position}:(range|column)", value.template)
                if is_range or value.blanks is Blanks.THROUGH or (makes_blanks and not is_chosen):
                    in_columns.add(argument)
        return used, in_columns

    def _place(self, value: Expression, *, needs_column: bool) -> None:
        if value.blanks is Blanks.THROUGH:
            self._marks[value] = self._marks[value.arguments[0]]
            self._headers[value] = self._headers[value.arguments[0]]
            return
        self._write(value)
        while _length(self.alone(value)) > _LONGEST:
            inline = [a for a in value.arguments if a.sheet is not None and a not in self._marks]
            if not inline:
                break
            self._add_column(max(inline, key=lambda argument: len(self.alone(argument))))
            self._write(value)
        is_step = self.used[value] > 1 and _length(self._inline[value]) > _WORTH_A_STEP
        if value.sheet is not None and (needs_column or value.header or value.over or is_step):
            self._add_column(value)

    def _write(self, value: Expression) -> None:
        self._inline[value] = value.template.format(
            *(_Argument(self, argument) for argument in value.arguments)
        )
        spreading = {Blanks.SPREAD: value.arguments, Blanks.CHOSEN: value.arguments[:1]}.get(value.blanks, ())
        self._blankable[value] = {
            column: None for argument in spreading for column in self._blanks_of(argument)
        }

    def _blanks_of(self, value: Expression) -> Iterable[Expression]:
        if not value.may_be_blank:
            return []
        return [value] if value in self._marks or not value.arguments else self._blankable[value]

    def text(self, value: Expression) -> str:
        return f"{self._marks[value]}%(row)d" if value in self._marks else self._inline[value]

    def alone(self, value: Expression) -> str:
        """Its formula as a whole cell's, or as a choice of an IF: "" where it needs a cell that is blank."""
        if value in self._marks:
            is_empty_cell = value.may_be_blank and self._origin(value).source is not CellSource.FORMULA
            return 'IF({0}="","",{0})'.format(self.text(value)) if is_empty_cell else self.text(value)
        text = self._inline[value]
        if value.blanks is Blanks.CHOSEN:
            test, yes, no = value.arguments
            text = f"IF({self.text(test)},{self.alone(yes)},{self.alone(no)})"
        elif value.is_logical:
            text = f"IF({text},1,0)"
        tests = list(dict.fromkeys(f'{self.text(column)}=""' for column in self._blankable[value]))
        if not tests:
            return text
        return f'IF({tests[0] if len(tests) == 1 else "OR(" + ",".join(tests) + ")"},"",{text})'

    def _origin(self, value: Expression) -> Expression:
        return self._origin(value.arguments[0]) if value.blanks is Blanks.THROUGH else value

    def _add_column(self, value: Expression) -> None:
        assert value.sheet is not None
        columns = self._columns[value.sheet]
        if value.source is CellSource.FORMULA:
            text = self.alone(value)
            self._texts[value] = f'IF({self.text(value.guard)},{text},"")' if value.guard else text
        header = translated(value.header) or self._described(value)
        taken = {self._headers[other].casefold() for other in columns}
        if not isinstance(value.header, Phrase) and (value.sheet, header.casefold()) in self._ours:
            taken.add(header.casefold())
        headers = (header if n == 1 else f"{header} ({n})" for n in count(1))
        self._headers[value] = next(free for free in headers if free.casefold() not in taken)
        self._marks[value] = chr(_FIRST_MARK + len(self._marks))
        columns.append(value)

    def _described(self, value: Expression) -> str:
        """A header for a step that the rule doesn't name: its formula in words, if that is short."""
        if value.over and (template := _OF_A_GROUP.get(value.template.partition("(")[0])):
            return say(template, what=self._headers[value.arguments[0]], group=value.over.word)
        by_cell = {self.text(a): self._headers[a] for a in self._marks if a.sheet is value.sheet}
        words = self._inline[value].replace(".", spoken().decimal_mark)
        words = re.sub(r"\^2(?![\d.,])", f" {say('squared')}", words).replace('=""', f" {say('is blank')}")
        words = re.sub(r".%\(row\)d", lambda cell: by_cell.get(cell[0], "?"), words)
        if len(words) <= 32 and not re.search('[%!"(]', words):
            return words
        purpose = self._purposes.get(value)
        return say("Step to {header}", header=purpose) if purpose else say("Step to a later column")


def _length(text: str) -> int:
    """How long a formula can become: on a row and in columns far down and across."""
    return len(re.sub(r".\$?%\(\w+\)d", "AB$10000", text))


def _down(text: str, sheet: LiveSheet, over: Groups | None) -> list[str]:
    ids, top = (over or sheet.groups).ids, sheet.header_row + 1
    firsts, lasts = np.searchsorted(ids, ids) + top, np.searchsorted(ids, ids, side="right") + top - 1
    rows = zip(count(top), firsts.tolist(), lasts.tolist())
    return [text % {"row": row, "first": first, "last": last} for row, first, last in rows]
