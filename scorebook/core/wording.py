"""Messages. Each is a template with named values, so that its sentence can be translated whole."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from scorebook.core.language import ENGLISH, Phrase, Plural, looked_up, spoken, translated

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")
NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
NOUNS = {
    noun.one.removeprefix("{count} "): noun
    for noun in (
        Plural("{count} active card", "{count} active cards"),
        Plural("{count} board", "{count} boards"),
        Plural("{count} centre", "{count} centres"),
        Plural("{count} error", "{count} errors"),
        Plural("{count} event", "{count} events"),
        Plural("{count} file", "{count} files"),
        Plural("{count} game", "{count} games"),
        Plural("{count} leader", "{count} leaders"),
        Plural("{count} negative card", "{count} negative cards"),
        Plural("{count} note", "{count} notes"),
        Plural("{count} pair", "{count} pairs"),
        Plural("{count} payer", "{count} payers"),
        Plural("{count} place", "{count} places"),
        Plural("{count} play", "{count} plays"),
        Plural("{count} player", "{count} players"),
        Plural("{count} result", "{count} results"),
        Plural("{count} round", "{count} rounds"),
        Plural("{count} row", "{count} rows"),
        Plural("{count} seat", "{count} seats"),
        Plural("{count} share", "{count} shares"),
        Plural("{count} standby", "{count} standbys"),
        Plural("{count} survivor", "{count} survivors"),
        Plural("{count} table", "{count} tables"),
        Plural("{count} title", "{count} titles"),
        Plural("{count} warning", "{count} warnings"),
        Plural("{count} year", "{count} years"),
    )
}
"""What `counted` can count."""
_LAST = {"and": Phrase("{others} and {last}"), "or": Phrase("{others} or {last}")}


def plain_number(value: float, decimals: int = 3) -> str:
    """28.5 or 22.273: no trailing zeros. It has a point in every language, as a key or a formula must."""
    text = f"{value:.{decimals}f}"
    text = text.rstrip("0").rstrip(".") if "." in text else text
    return "0" if text == "-0" else text


def number(value: float, decimals: int = 3) -> str:
    """A number for people to read: 28,5 in French and German."""
    return plain_number(value, decimals).replace(".", spoken().decimal_mark)


def localised(figure: str) -> str:
    """A figure such as 1,234.50 with the marks of the language spoken."""
    return figure.translate({ord("."): spoken().decimal_mark, ord(","): spoken().thousands_mark})


def counted(count: float, noun: str) -> str:
    return looked_up(NOUNS[noun], count).format(count=number(count))


def with_sign(amount: float) -> str:
    return f"{'−' if amount < 0 else '+'} {number(abs(amount), 6)}"


def spelt(count: int) -> str:
    """ "seven". Digits past twelve, and in other languages, where the word may depend on its noun."""
    return NUMBER_WORDS[count - 1] if 0 < count <= len(NUMBER_WORDS) and spoken() is ENGLISH else str(count)


def english_ordinal(place: int) -> str:
    ending = "th" if 10 < place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"


def ordinal(place: int) -> str:
    if (language := spoken()) is ENGLISH:
        return english_ordinal(place)
    return language.first if place == 1 else language.ordinal.format(place)


def superscript(digits: object) -> str:
    return str(digits).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def commas(items: Iterable[object]) -> str:
    """ "a, b, c". Numbers that have decimal commas get semicolons between them."""
    words = [number(item, 6) if isinstance(item, float) else translated(item) for item in items]
    has_commas = any(re.fullmatch(r"[-−]?\d+,\d+", word) for word in words)
    return ("; " if has_commas else ", ").join(words)


def listed(items: Iterable[object], last: str = "and", most: int = 12) -> str:
    """ "a, b and c", cut short with a count of the rest."""
    words = list(map(translated, items))
    if (more := len(words) - most) > 0:
        words = [*words[:most], looked_up(Plural("{count} more", "{count} more"), more).format(count=more)]
    if len(words) < 2:
        return "".join(words)
    return looked_up(_LAST[last]).format(others=", ".join(words[:-1]), last=words[-1])


def quoted(text: object) -> str:
    """A user's text inside a message: on one line, and not endless."""
    line = " ".join(translated(text).split())
    return spoken().quotation.format(f"{line[:77]}…" if len(line) > 80 else line)


def printable(text: str) -> str:
    """The text without the control characters that a terminal would obey, or that change its direction."""
    if text.isprintable():
        return text
    return _CONTROLS.sub("\ufffd", text)


Template = Phrase | Plural
"""What a function takes that will `say` it, so that the type checker finds a text that isn't marked."""
AS_GIVEN = Phrase("{text}")
"""For a message that is finished already."""

_FORMS: dict[str, Callable[[Any], str]] = {
    "quoted": quoted,
    "and": listed,
    "or": partial(listed, last="or"),
    "commas": commas,
    "spelt": spelt,
    **{noun: partial(counted, noun=noun) for noun in NOUNS},
}


class _Value:
    """A value of a template, which knows the forms above besides Python's own."""

    def __init__(self, value: Any) -> None:
        self._value = value

    def __getattr__(self, name: str) -> "_Value":
        return _Value(getattr(self._value, name))

    def __format__(self, form: str) -> str:
        value = self._value
        if form in _FORMS:
            return _FORMS[form](value)
        if isinstance(value, str):
            return format(translated(value), form)
        if not form:
            return number(value) if isinstance(value, float) else str(value)
        return localised(format(value, form))


def say(template: str | Plural, /, *facts: object, **values: Any) -> str:
    """The template in the language spoken, filled in. It is a literal, a `Phrase` or a `Plural`.

    `{name:quoted}` quotes a user's text, `{names:and}` gives "a, b and c", and `{size:player}` gives
    "7 players". A value that is a `Phrase` is translated too. A float has no trailing zeros.
    """
    text = looked_up(template, values["count"] if isinstance(template, Plural) else 1)
    if not (facts or values):
        return text
    return text.format(*map(_Value, facts), **{name: _Value(value) for name, value in values.items()})


def labelled(subject: str, detail: str) -> str:
    """The two with a colon between them, which French sets off with a space."""
    return say("{subject}: {detail}", subject=subject, detail=detail)
