"""Numbers, counts and lists as they are written in messages."""

import re
from collections.abc import Iterable

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")
NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


def number(value: float, decimals: int = 3) -> str:
    """28.5 or 22.273: no trailing zeros."""
    text = f"{value:.{decimals}f}"
    text = text.rstrip("0").rstrip(".") if "." in text else text
    return "0" if text == "-0" else text


def counted(count: float, noun: str) -> str:
    return f"{number(count)} {noun}" + ("" if count == 1 else "s")


def with_sign(amount: float) -> str:
    return f"{'−' if amount < 0 else '+'} {number(abs(amount), 6)}"


def spelt(count: int) -> str:
    """ "seven", or digits past twelve."""
    return NUMBER_WORDS[count - 1] if 0 < count <= len(NUMBER_WORDS) else str(count)


def ordinal(place: int) -> str:
    ending = "th" if 10 < place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"


def superscript(digits: object) -> str:
    return str(digits).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def listed(items: Iterable[object], last: str = "and", most: int = 12) -> str:
    """ "a, b and c", cut short with a count of the rest."""
    words = [str(item) for item in items]
    if len(words) > most:
        words = [*words[:most], f"{len(words) - most} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def quoted(text: object) -> str:
    """A user's text inside a message: on one line, and not endless."""
    line = " ".join(str(text).split())
    return f'"{line[:77]}…"' if len(line) > 80 else f'"{line}"'


def printable(text: str) -> str:
    """The text without the control characters that a terminal would obey, or that change its direction."""
    if text.isprintable():
        return text
    return _CONTROLS.sub("\ufffd", text)
