"""Reads what people type into a cell, and says why it can't be read."""

import datetime as dt
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from scorebook.core.language import Phrase
from scorebook.core.own_columns import StandIn
from scorebook.core.spelling import fold, suggestion
from scorebook.core.wording import Template, localised, quoted, say

T = TypeVar("T")
Parser = Callable[[Any], T]

DATES = (dt.date, dt.time, dt.timedelta)
_NOTHING = ("0", "no", "false", "none", "non", "faux", "aucun", "aucune", "nein", "falsch", "keine")
_FLAWS = {
    "formula-zero": Phrase(
        "may never have been calculated. Open and save the file in a spreadsheet program."
    ),
    "formula-not-calculated": Phrase("has no saved value. Open and save the file in a spreadsheet program."),
    "cell-error": Phrase("is a spreadsheet error. Mend the formula, or type the value."),
}


@dataclass(frozen=True)
class Flawed:
    """A cell whose value can't be trusted. `code` is the problem that using it raises."""

    code: str
    text: str
    formula: str = ""


class Percentage(float):
    """A number that its sheet shows as a percentage. It never equals a plain one, so the two stay apart."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Percentage) and float(self) == float(other)

    def __hash__(self) -> int:
        return hash((float(self), "%"))


class Unreadable(Exception):
    """Why a value can't be read. `complaint` follows the word "which" in a message, and ends with what to do.

    In French and German it follows the value itself, so it starts with its verb.
    """

    def __init__(self, code: str, template: Template, /, **values: object) -> None:
        self.code = code
        self.complaint = say(template, **values)


def unreadable(subject: str, value: object, header: str, fault: Unreadable) -> str:
    message = Phrase("{subject} has {value} for {header}, which {complaint}")
    return say(message, subject=subject, value=shown(value), header=header, complaint=fault.complaint)


def attempt(parser: Parser[T], value: object) -> tuple[T | None, Unreadable | None]:
    """The parsed value, or the fault. A doubtful value comes with both."""
    try:
        if not isinstance(value, Flawed):
            return parser(value), None
        return (parser(0) if value.code == "formula-zero" else None), Unreadable(
            value.code, _FLAWS[value.code]
        )
    except Unreadable as fault:
        return None, fault


def shown(value: object) -> str:
    """A cell's value inside a message."""
    if isinstance(value, Flawed) and value.code != "cell-error":
        return say("a formula worth 0") if value.code == "formula-zero" else say("a formula")
    text = f"{as_text(100 * value)}%" if isinstance(value, Percentage) else as_text(value)
    return quoted(localised(text) if isinstance(value, float) else text)


def as_text(value: object) -> str:
    """A value as the spreadsheet shows it: 7 and not 7.0."""
    if isinstance(value, StandIn):
        return value
    if isinstance(value, Flawed):
        return value.text
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, dt.datetime) and value.time() == dt.time():
        return value.date().isoformat()
    return "" if value is None else " ".join(str(value).split())


def cleaned(value: object) -> str:
    """A value's text, ready to be matched: plain digits, spaces and minus signs."""
    if isinstance(value, DATES):
        message = Phrase(
            "is a date or time: the spreadsheet program converted what was typed. Format the cell as General "
            "or Text, and type it again."
        )
        raise Unreadable("cell-date", message)
    # NFKC would make 12 of "1²", which is 1 with a footnote's mark.
    pieces = re.split("([⁰¹²³⁴-⁹]+)", as_text(value).replace("´", "'"))
    text = "".join(piece if n % 2 else unicodedata.normalize("NFKC", piece) for n, piece in enumerate(pieces))
    return text.translate(
        {0x2212: "-", 0x2013: "-", 0x2019: "'", 0x2018: "'", 0x200B: None, 0xFEFF: None}
    ).strip()


def plain_text(value: object) -> str:
    if isinstance(value, str):
        return " ".join(value.split())
    cleaned(value)  # Refuses a date.
    return as_text(value)


def one_of(meanings: Mapping[str, T], names: Iterable[str] = ()) -> Parser[T]:
    """A parser for a word. `names` are the ones to offer in a message; all of them by default."""
    by_fold = {fold(word): meaning for word, meaning in meanings.items()}
    offered = list(names or meanings)

    def parse(value: object) -> T:
        word = cleaned(value)
        if fold(word) not in by_fold:
            advice = suggestion(word, offered, say("Type one of those."))
            raise Unreadable("bad-value", Phrase("is not {words:or}. {advice}"), words=offered, advice=advice)
        return by_fold[fold(word)]

    return parse


yes_or_no = one_of(
    dict.fromkeys(("yes", "y", "true", "x", "1", "on", "oui", "vrai", "ja", "wahr"), True)
    | dict.fromkeys(("no", "n", "false", "0", "off", "non", "faux", "nein", "falsch"), False),
    (Phrase("yes"), Phrase("no")),
)


def says_no(value: object) -> bool:
    """Whether a cell of the user's own says no more than a blank would."""
    return fold(as_text(value)) in _NOTHING


def looks_numeric(value: object) -> bool:
    """Whether a cell was probably meant as a number, however badly."""
    if isinstance(value, str):
        return len(value) < 20 and value.lstrip(" '+-−\xa0.([$€£¥")[:1].isdigit() and len(value.split()) <= 3
    return True
