"""A score, as people type it: 52, ½, -$20.00, ($10), 40+35, or both players' at once."""

import re
from collections.abc import Iterable
from decimal import Decimal

from scorebook.cells.dates import date_in
from scorebook.core.numbers import exact_number
from scorebook.core.parsing import Parser, cleaned

_CURRENCY = re.compile(r"\s*[$€£¥]\s*")
_IN_BRACKETS = re.compile(r"\((.+)\)")
_TERM = r"\d+(?:[.,]\d+)?"
_SUM = re.compile(rf"-?{_TERM}(?: ?[+-] ?{_TERM})+")
_HALF = re.compile(r"(\d*) ?(?:½|1[/⁄]2)")
_SIDE = rf"(?:\d* ?(?:½|1[/⁄]2)|{_TERM})"
_BOTH = re.compile(rf"({_SIDE}) ?[-–:] ?({_SIDE})")


def score_parser(neighbours: Iterable[object] = ()) -> Parser[Decimal]:
    """A parser for the scores of one column. The other cells settle what some of them mean:

    (10)    is -10, as in accounts, only if the column has a currency's sign
    44-3    is 41, unless most cells are like that. Then they may be two players' scores
    """
    cells = [value for value in neighbours if value is not None]
    texts = [value for value in cells if isinstance(value, str)]
    is_money = any(map(_CURRENCY.search, texts))
    may_be_pairs = 2 * sum(both_scores(text) is not None for text in texts) > len(cells)
    exact = exact_number(_CURRENCY.sub("", v).strip("()") if isinstance(v, str) else v for v in cells)

    def parse(value: object) -> Decimal:
        if not isinstance(value, str):
            return exact(value)
        if half := _HALF.fullmatch(value.strip()):
            return int(half[1] or 0) + Decimal("0.5")
        text = _CURRENCY.sub("", cleaned(value))
        if is_money and (debt := _IN_BRACKETS.fullmatch(text)):
            return -exact(debt[1])
        is_no_sum = "+" not in text and (date_in(text) or (may_be_pairs and both_scores(text)))
        if _SUM.fullmatch(text) and not is_no_sum:
            return sum(map(exact, re.findall(rf"[+-]?{_TERM}", text.replace(" ", ""))), Decimal(0))
        return exact(text)

    return parse


def both_scores(value: object) -> tuple[str, str] | None:
    """The two scores in a cell such as 3-1 or ½-½."""
    found = _BOTH.fullmatch(value.strip()) if isinstance(value, str) else None
    return (found[1], found[2]) if found else None
