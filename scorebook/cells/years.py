"""Game years, as people type them."""

import re

from scorebook.core.language import Phrase
from scorebook.core.parsing import Parser, Unreadable, cleaned
from scorebook.model.maps import Map

SEASON = (
    "(?:spring|summer|fall|autumn|winter|printemps|été|automne|hiver|frühling|frühjahr|sommer|herbst"
    "|spr|aut|win|[sfwaph])"
)
_YEAR = re.compile(
    rf"(?:{SEASON}[\s.,]*(?:of\s+)?)?'?(\d{{1,4}})(?:[.,]0+)?[mrb]?(?:[\s,]*\(?{SEASON}\)?)?", re.IGNORECASE
)
_THOUSANDS = re.compile(r"(?<=\A\d)[., ](?=\d{3}\Z)")


def game_year(on: Map) -> Parser[int]:
    """A parser. On the standard map, 1905, 05, '05, F05, S1905 and "Fall 1905" all give 1905."""
    example = on.first_year + 4

    def parse(value: object) -> int:
        joined = _THOUSANDS.sub("", text := cleaned(value))
        match = _YEAR.fullmatch(joined if joined.isdecimal() and int(joined) in on.years else text)
        if not match:
            raise Unreadable(
                "bad-year", Phrase("is not a game year. Type one such as {example}."), example=example
            )
        year = on.full_year(int(match[1])) if len(match[1]) <= 2 else int(match[1])
        if year < on.first_year:
            message = Phrase("is before {first}, the first game year. Correct it, or leave it blank.")
            raise Unreadable("bad-year", message, first=on.first_year)
        if year not in on.years:
            message = Phrase("is past {last}. Type the year in the game, such as {example}.")
            raise Unreadable("bad-year", message, last=on.years[-1], example=example)
        return year

    return parse
