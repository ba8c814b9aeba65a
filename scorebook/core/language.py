"""The language that messages are made in just now, and its catalogue.

Code is written in English, and a catalogue in `languages/` has each English text in another language.
"""

import gettext
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

CATALOGUES = Path(__file__).parents[1] / "languages"


class Language(NamedTuple):
    code: str
    name: str
    decimal_mark: str
    thousands_mark: str
    quotation: str
    first: str
    """The ordinal of 1."""
    ordinal: str
    """Of any other number. English has a rule instead."""


ENGLISH = Language("en", "English", ".", ",", '"{}"', "1st", "")
LANGUAGES = {
    "en": ENGLISH,
    "fr": Language("fr", "Français", ",", "\xa0", "«\xa0{}\xa0»", "1er", "{}e"),
    "de": Language("de", "Deutsch", ",", ".", "„{}“", "1.", "{}."),
}
LANGUAGE_NAMES = {
    "en": ("en", "English", "anglais", "Englisch"),
    "fr": ("fr", "French", "Français", "Französisch"),
    "de": ("de", "German", "allemand", "Deutsch"),
}
"""What may be typed for each."""
_SPOKEN = ContextVar("language", default=ENGLISH)


class Phrase(str):
    """English text of ours, which is translated when it is shown. Until then it can serve as a key.

    A plain `str` is a user's text, or is translated already. A frame and JSON both forget the difference.
    """

    __slots__ = ()


class Keyword(Phrase):
    """A phrase that users type too, in any language.

    `foreign` has its French forms and then its German ones, with a semicolon between the two; any other
    English ones come last. They are model-translated. To correct one, put the better form before it, since
    stored workbooks may use the old one. A test holds what the catalogues write to be among them.
    """

    foreign: str

    def __new__(cls, english: str, foreign: str = "") -> Self:
        keyword = super().__new__(cls, english)
        keyword.foreign = foreign
        return keyword

    @property
    def other_forms(self) -> list[str]:
        return re.split("[,;] ", self.foreign) if self.foreign else []


class Plural(NamedTuple):
    """A phrase that has a form for one and a form for several. Its value `count` chooses between them."""

    one: str
    several: str


def spoken() -> Language:
    return _SPOKEN.get()


@contextmanager
def speaking(code: str | None) -> Iterator[None]:
    """Makes messages in that language, while it lasts. None is English."""
    before = _SPOKEN.set(LANGUAGES[code] if code else ENGLISH)
    try:
        yield
    finally:
        _SPOKEN.reset(before)


def translated(text: object) -> str:
    """A `Phrase` in the language spoken, and anything else as it is."""
    return looked_up(text) if isinstance(text, Phrase) else str(text)


def looked_up(english: str | Plural, count: float = 1) -> str:
    words = catalogue(spoken().code)
    if isinstance(english, Plural):
        # A fraction is plural, but in French only from 2 on.
        is_whole = float(count).is_integer() or (spoken().code == "fr" and abs(count) < 2)
        return words.ngettext(*english, abs(int(count)) if is_whole else 2)
    return words.gettext(str(english)) if english else ""


@cache
def catalogue(code: str) -> gettext.NullTranslations:
    if code == ENGLISH.code:
        return gettext.NullTranslations()
    return gettext.GNUTranslations(io.BytesIO((CATALOGUES / f"{code}.mo").read_bytes()))
