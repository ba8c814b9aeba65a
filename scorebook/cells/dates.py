"""How people type a date. It is kept as text, as far as it is known: 2025, 2025-03 or 2025-03-01."""

import datetime as dt
import re
from collections.abc import Iterable
from contextlib import suppress

from scorebook.core.spelling import fold

_MONTHS = (
    "jan january janvier janv januar", "feb february fevrier fev februar", "mar march mars marz maerz",
    "apr april avril avr", "may mai", "jun june juin juni", "jul july juillet juil juli", "aug august aout",
    "sep sept september septembre", "oct october octobre okt oktober", "nov november novembre",
    "dec december decembre dez dezember",
)  # fmt: skip
_MONTH_OF = {word: month for month, words in enumerate(_MONTHS, 1) for word in words.split()}
_YEAR = r"(?<!\d)(19[5-9]\d|20\d\d)"
"""An earlier one is a game year, or the name of a map."""
_YEAR_FIRST = re.compile(_YEAR + r"(?:[-_./](\d\d?)[-_./ ](\d\d?)|(\d\d)(\d\d)|[-_./](\d\d))(?!\d)")
_YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)([-./])(\d\d?)\2(19\d\d|20\d\d|\d\d)(?!\d)")
_DAY_BEFORE = re.compile(r"(?<!\d)(\d\d?)(?:st|nd|rd|th|er|\.)?(?: ?[-–] ?\d\d?(?:st|nd|rd|th|\.)?)?[ -]?$")
_DAY_AFTER = re.compile(r"\.? (\d\d?)(?!\d)")


def day_comes_first(texts: Iterable[str]) -> bool | None:
    """Whether the day comes first in dates such as 03/04/2025.

    None if some of them could be read either way, and none shows which.
    """
    found = [(int(m[1]), int(m[3]), m[2]) for m in map(_YEAR_LAST.search, texts) if m]
    if any(second > 12 for _, second, _ in found):
        return False
    is_shown = any(first > 12 or mark == "." for first, _, mark in found)
    return True if is_shown or all(first == second for first, second, _ in found) else None


def date_in(text: str, *, day_first: bool = True) -> str | None:
    """Anywhere in the text. Of a span of days, it is the first."""
    with suppress(ValueError):
        if found := _YEAR_FIRST.search(text):
            year, month, *day = map(int, filter(None, found.groups()))
            if day or month != (year + 1) % 100:  # 2010-11 is a season.
                return _as_text(year, month, *day)
    with suppress(ValueError):
        if found := _YEAR_LAST.search(text):
            first, second = int(found[1]), int(found[3])
            year = dt.datetime.strptime(found[4], "%y" if len(found[4]) == 2 else "%Y").year
            return _as_text(year, *((second, first) if day_first else (first, second)))
    years = re.findall(_YEAR + r"(?!\d)", text)
    return _with_month(int(years[-1]), text) if years else None


def _with_month(year: int, text: str) -> str:
    for word in re.finditer(r"[^\W\d_]+", text):
        if month := _MONTH_OF.get(fold(word[0])):
            day = _DAY_BEFORE.search(text[: word.start()]) or _DAY_AFTER.match(text[word.end() :])
            if not day and len(word[0]) < 4 and not re.match(rf"\W?{year}|$", text[word.end() :]):
                continue  # It may be Jan or Mai's name.
            with suppress(ValueError):
                return _as_text(year, month, int(day[1]) if day else None)
            return _as_text(year, month)
    return str(year)


def _as_text(year: int, month: int, day: int | None = None) -> str:
    """The date, as far as it is known. Raises ValueError if there is no such day."""
    return dt.date(year, month, 1 if day is None else day).isoformat()[: 7 if day is None else 10]


def is_a_date(text: str) -> bool:
    """Whether the text is a month or a day, and says nothing else: March, 2 May, or 2027-03-01."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=\d)(?:st|nd|rd|th|er)", "", text))
    if not words:
        return len(date_in(text) or "") > 4 or bool(re.fullmatch(r"\d\d?[-./]\d\d?\.?", text.strip()))
    return len(words) == 1 and fold(words[0]) in _MONTH_OF
