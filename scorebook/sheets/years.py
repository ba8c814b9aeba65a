"""Diplomacy's game years, as people type them."""

import re

from scorebook.sheets.cells import Unreadable, cleaned

SEASON = (
    "(?:spring|summer|fall|autumn|winter|printemps|été|automne|hiver|frühling|frühjahr|sommer|herbst"
    "|spr|aut|win|[sfwaph])"
)
_YEAR = re.compile(
    rf"(?:{SEASON}[\s.,]*(?:of\s+)?)?'?(\d{{1,4}})(?:[.,]0+)?[mrb]?(?:[\s,]*\(?{SEASON}\)?)?", re.IGNORECASE
)
_THOUSANDS = re.compile(r"\A1[., ](?=9\d\d\Z)")


def game_year(value: object) -> int:
    """1905, 05, '05, F05, S1905 and "Fall 1905" all give 1905."""
    match = _YEAR.fullmatch(_THOUSANDS.sub("1", cleaned(value)))
    if not match:
        raise Unreadable("bad-year", "is not a game year. Type one such as 1905.")
    year = int(match[1]) + (1900 if len(match[1]) <= 2 else 0)
    if year < 1901:
        raise Unreadable("bad-year", "is before 1901, the first game year. Correct it, or leave it blank.")
    if year > 1999:
        raise Unreadable("bad-year", "is past 1999. Type the year in the game, such as 1905.")
    return year
