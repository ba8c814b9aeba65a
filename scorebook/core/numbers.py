"""Numbers as people type them, with units, decimal commas and separators."""

import re
from collections.abc import Collection, Iterable
from decimal import Decimal

from scorebook.core.language import Phrase
from scorebook.core.parsing import Parser, Percentage, Unreadable, cleaned
from scorebook.core.wording import say

_LOOKALIKES = str.maketrans("OoIlS", "00115")
_GROUPED = {
    ",": re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?"),
    ".": re.compile(r"[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?"),
}
_PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,2})?")
_NUMBER_LIKE = re.compile(r"[+-]?[\d.,]+([eE][+-]?\d+)?")
_WHOLE = re.compile(r"(\d{1,9})(?:[.,]0+)?")
_LARGEST = 1e12


def whole_number(least: int, most: int, code: str = "bad-number", unit: str = "") -> Parser[int]:
    """A parser for a whole number within limits.

    `unit` is a pattern for the words that may follow the number, which may then be in brackets too.
    """
    suffix = re.compile(rf"\s*(?:{unit})\.?\Z", re.IGNORECASE)

    def parse(value: object) -> int:
        digits = cleaned(value)
        digits = (suffix.sub("", re.sub(r"\A[(\[](.*)[)\]]\Z", r"\1", digits)) if unit else digits).lstrip(
            "'+"
        )
        match = _WHOLE.fullmatch(digits)
        if match and least <= int(match[1]) <= most:
            return int(match[1])
        meant = None if match else _WHOLE.fullmatch(digits.translate(_LOOKALIKES))
        likely = meant and least <= int(meant[1]) <= most
        advice = (
            say("Did you mean {meant}?", meant=int(meant[1]))
            if meant and likely
            else say("Type the number alone.")
        )
        message = Phrase("is not a whole number from {least} to {most}. {advice}")
        raise Unreadable(code, message, least=least, most=most, advice=advice)

    return parse


def decimal_number(neighbours: Iterable[object] = (), least: float = -_LARGEST) -> Parser[float]:
    """A parser for any number. Its neighbours in the column settle whether "1,234" is 1.234 or 1234."""
    exact = exact_number(neighbours)

    def parse(value: object) -> float:
        result = float(exact(value))
        if result < least:
            raise Unreadable(
                "bad-number", Phrase("is below {least}. Type a number from there up."), least=least
            )
        return result

    return parse


def plain_points(neighbours: Iterable[object] = ()) -> Parser[float]:
    """A parser like `decimal_number`, for points that are added or awarded, where a percentage would
    mislead."""
    plain = decimal_number(neighbours)

    def parse(value: object) -> float:
        amount = plain(value)
        if amount and (isinstance(value, Percentage) or cleaned(value).endswith("%")):
            message = Phrase(
                "is a percentage, not a number of points. Type the points, or give the game a Weight of "
                "{weight}%."
            )
            raise Unreadable("bad-number", message, weight=100 + 100 * amount)
        return amount

    return parse


def exact_number(neighbours: Iterable[object] = ()) -> Parser[Decimal]:
    """A parser like `decimal_number`, that keeps the decimals as they were typed."""
    column = set(neighbours)
    texts = {_digits(value) for value in column if isinstance(value, str)}
    marks = set(map(_decimal_mark, texts))
    points_are_unsure = "," in marks or ("." not in marks and _points_may_group(texts, column))

    def parse(value: object) -> Decimal:
        digits = _digits(value)
        scale = -2 if cleaned(value).endswith("%") else 0
        mark = _decimal_mark(digits) if isinstance(value, str) and _NUMBER_LIKE.fullmatch(digits) else "."
        if mark is None and "," in digits:
            mark = {frozenset(","): ",", frozenset("."): "."}.get(frozenset(m for m in marks if m))
        elif mark is None and ("." not in digits or not points_are_unsure):
            mark = "."
        if mark is None:
            message = Phrase(
                "could be read in two ways. Type {whole} if it is a whole number, or {digits}0 if those are "
                "decimals."
            )
            raise Unreadable("bad-number", message, whole=re.sub("[.,]", "", digits), digits=digits)
        thousands = "." if mark == "," else ","
        digits = digits.replace(thousands, "") if _GROUPED[thousands].fullmatch(digits) else digits
        digits = digits.replace(mark, ".")
        if not _PLAIN.fullmatch(digits) or not abs(float(digits)) < _LARGEST:
            raise Unreadable("bad-number", Phrase("is not a number. Type the number alone."))
        return Decimal(digits).scaleb(scale)

    return parse


def _points_may_group(texts: Collection[str], column: Collection[object]) -> bool:
    """Scores to three decimals are common, so "28.322" is a decimal unless its column looks like thousands:
    with a whole number such as 900, or with a needless 0 at the end of every one, as in 42.000 and 25.500."""
    pointed = [digits for digits in texts if "." in digits]
    wholes = [int(digits) for digits in texts if re.fullmatch(r"[+-]?[0-9]{1,12}", digits)]
    has_hundreds = any(abs(value) > 100 for value in (*wholes, *column) if isinstance(value, int | float))
    return has_hundreds or (len(pointed) > 1 and all(digits.endswith("0") for digits in pointed))


def _digits(value: object) -> str:
    digits = re.sub(r"(?i)\s*(%|pts?\.?|points?)\Z", "", cleaned(value)).lstrip("'")
    return re.sub(r"(?<=\d)[ '](?=\d{3}(?!\d))", "", digits)


def _decimal_mark(digits: str) -> str | None:
    """The decimal mark that a number itself proves, if it does."""
    used = re.findall("[.,]", digits)
    if not used or not _NUMBER_LIKE.fullmatch(digits):
        return None
    if len(set(used)) == 2:
        return str(used[-1])
    if _GROUPED[used[0]].fullmatch(digits):
        return None if len(used) == 1 else "." if used[0] == "," else ","
    return str(used[0])
