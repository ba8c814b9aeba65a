"""A message is a template with named values, so that its sentence can be translated whole."""

from collections.abc import Callable
from functools import partial
from typing import Any

from scorebook.core.language import Phrase, Plural, looked_up, translated
from scorebook.core.phrases import NOUNS, commas, counted, listed, localised, number, quoted, spelt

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
