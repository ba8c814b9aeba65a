"""A message is a template with named values, so that its sentence can be replaced whole."""

from collections.abc import Callable
from functools import partial
from string import Formatter
from typing import Any

from scorebook.core.phrases import listed, number, quoted, spelt

_FORMS: dict[str, Callable[[Any], str]] = {
    "quoted": quoted,
    "and": listed,
    "or": partial(listed, last="or"),
    "commas": ", ".join,
    "spelt": spelt,
}


class _Wording(Formatter):
    def format_field(self, value: Any, form: str) -> str:
        if form in _FORMS:
            return _FORMS[form](value)
        if isinstance(value, float) and not form:
            return number(value)
        return format(value, form)


def say(template: str, /, **values: object) -> str:
    """`{name:quoted}` quotes a user's text, and `{names:and}` gives "a, b and c". A float has no
    trailing zeros. With no values, the text is finished already, and any braces in it stay."""
    return _Wording().format(template, **values) if values else template
