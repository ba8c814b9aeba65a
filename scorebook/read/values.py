"""The parser for each kind of value that a game's spec can ask for, and what a 0 stands for in it."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from scorebook.cells.columns import without_zeros
from scorebook.cells.parsing import Subject, parse_column
from scorebook.cells.years import game_year
from scorebook.core.arrays import Array, Objects, blanks, objects
from scorebook.core.labels import board_label, round_label
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.numbers import decimal_number, plain_points, whole_number
from scorebook.core.parsing import Parser, as_text, one_of, plain_text, yes_or_no
from scorebook.core.spelling import fold
from scorebook.model.maps import Map
from scorebook.model.rows import Column, Rows
from scorebook.model.spec import Field, GameSpec, Kind, is_year
from scorebook.read.powers import powers_of
from scorebook.read.results import parse_result

_NO_CENTRES = ("eliminated", "elim", "defeated", "elimine", "ausgeschieden")
_UNITS = r"c|ctrs?|(?:supply[ -]?)?cent(?:re|er)(?:s|\(s\))?|scs?|dots?|(?:versorgungs)?zentr(?:en|um)|vzs?"
_TEXTS: dict[Kind, Parser[object]] = {
    Kind.TEXT: as_text,
    Kind.NAME: plain_text,
    Kind.ROUND: round_label,
    Kind.BOARD: board_label,
}
_NUMBERS: dict[Kind, Callable[[Field, Objects, Map], Parser[float]]] = {
    Kind.POWER: lambda field, neighbours, on: powers_of(on).parse,
    Kind.CENTRES: lambda field, neighbours, on: count_parser(on),
    Kind.YEAR: lambda field, neighbours, on: game_year(on),
    Kind.RESULT: lambda field, neighbours, on: parse_result,
    Kind.LEVEL: lambda field, neighbours, on: whole_number(*field.limits),
    Kind.NUMBER: lambda field, neighbours, on: decimal_number(neighbours),
    Kind.POINTS: lambda field, neighbours, on: plain_points(neighbours),
    Kind.WEIGHT: lambda field, neighbours, on: decimal_number(neighbours, least=0),
    Kind.YES_NO: lambda field, neighbours, on: yes_or_no,
    Kind.CHOICE: lambda field, neighbours, on: _choice_parser(field),
}
_NEVER_ZERO = (Kind.NAME, Kind.YEAR, Kind.RESULT, Kind.TEXT)


def _choice_parser(field: Field) -> Parser[int]:
    """A parser for one of a field's choices.

    Where some of the choices are phrases, a message offers only those.
    """
    offered = [word for word in field.choices if isinstance(word, Phrase)]
    return one_of({word: n for n, word in enumerate(field.choices)}, offered)


def count_parser(on: Map) -> Parser[int]:
    number = whole_number(0, on.centres, "bad-count", _UNITS)
    return lambda value: 0 if isinstance(value, str) and fold(value) in _NO_CENTRES else number(value)


def parser_of(field: Field, neighbours: Objects, on: Map) -> Parser[Any]:
    """`neighbours` are the other values of its column, which may show what a comma means."""
    return _TEXTS.get(field.kind) or _NUMBERS[field.kind](field, neighbours, on)


def parse_field(field: Field, rows: Rows, on: Map, subject: Subject, log: Log) -> Array:
    """Texts and labels, or else floats. A column that the rows lack is blank, and takes no memory."""
    is_text = field.kind in _TEXTS
    if field.key not in rows.fields:
        return np.broadcast_to(blanks(1) if is_text else np.nan, len(rows))
    column = rows[field.key]
    parser = parser_of(field, column.coded.uniques, on)
    parsed = parse_column(column, parser, log, field.header, subject, harmless=field.kind is Kind.TEXT)
    return parsed.values if is_text else parsed.numbers


def settle_zeros(rows: Rows, spec: GameSpec, on: Map, empty_links: Sequence[int]) -> None:
    """Decides what a link to an empty cell stands for.

    As a result, such a link is the 0 that it shows. An export keeps only the 0, so that is a blank where no 0
    can be meant.
    """
    for key, column in rows.fields.items():
        if empty_links and (key in (*spec.results, "typed_score") or is_year(key)):
            rows.fields[key] = Column(
                np.where(np.isin(column.at, empty_links), objects([0]), column.values), column.at
            )
    for field in spec.fields:
        is_year_2000 = field.kind is Kind.YEAR and on.full_year(0) in on.years
        if field.key in rows.fields and field.kind in _NEVER_ZERO and not is_year_2000:
            rows.fields[field.key] = without_zeros(
                rows.fields[field.key], may_be_numbered=field.kind is Kind.NAME
            )
