"""Matching words and names however they were typed."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate

from scorebook.core.language import Keyword, translated
from scorebook.core.wording import say

_NOT_A_LETTER = re.compile(r"[\W_]+")
# What is no sign: spaces, accents, ordinary punctuation, and a hyphen inside a name.
_SEPARATOR = re.compile(r"[\s_:?!()\"\u0300-\u036f]|(?<=\w)[-–](?=\w)|[.,'’](?!\d)")
UMLAUTS_SPELT_OUT = str.maketrans(
    {"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "ß": "ss"}
)
_UNDECOMPOSABLE = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def fold(text: str) -> str:
    """The text with only the letters and digits, in lower case and without accents."""
    joined = text.replace(" ", "")
    return joined.lower() if joined.isascii() and joined.isalnum() else _fold_in_full(text)


@lru_cache(maxsize=1 << 16)
def _fold_in_full(text: str) -> str:
    text = unicodedata.normalize("NFKD", text.casefold()).translate(_UNDECOMPOSABLE)
    return _NOT_A_LETTER.sub("", text)


@lru_cache(maxsize=1 << 12)
def fold_with_signs(text: str) -> str:
    """The text folded, but with its signs, for a name that the user made up: "Votes +" is not "Votes -", nor
    "v1.5" "v15"."""
    return fold(text) + "".join(re.findall(r"\W", _SEPARATOR.sub("", text)))


def closest(text: str, options: Iterable[str]) -> str | None:
    """The option that the text most likely meant, if any is near."""
    from rapidfuzz import fuzz, process  # A file with no slips has no use for it.

    by_fold = {fold(option): option for option in options}
    found = process.extractOne(fold(text), list(by_fold), scorer=fuzz.ratio, score_cutoff=66)
    return by_fold[found[0]] if found else None


def is_typo(one: str, other: str) -> bool:
    """Whether the two differ by one wrong, missing, extra or swapped letter at most."""
    from rapidfuzz.distance import OSA

    return OSA.distance(one, other, score_cutoff=1) <= 1


def suggestion(text: str, options: Iterable[str], otherwise: str) -> str:
    """Finished text. An option that is a `Phrase` is matched in English and in the language spoken."""
    options = list(options)
    meant = closest(text, [*options, *map(translated, options)])
    return say("Did you mean {meant}?", meant=meant) if meant else translated(otherwise)


def by_every_form(keywords: Iterable[Keyword]) -> dict[str, Keyword]:
    """Each keyword under all its folded forms, the English one included."""
    return {fold(form): keyword for keyword in keywords for form in (keyword, *keyword.other_forms)}


_SAME = str.maketrans(
    dict.fromkeys("’‘`´ʼʹ′", "'")
    | dict.fromkeys("‐‑–", "-")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\xad", "")
)


def name_key(name: str) -> str:
    """A key that is equal for the same name in another letter case, apostrophe or Unicode form, or with more
    spaces between its words."""
    name = " ".join(in_one_form(name).split())
    return name if name.replace(" ", "").isalnum() else re.sub(r" ?([^\w ]) ?", r"\1", name)


def in_one_form(text: str) -> str:
    """The text in lower case, with one kind of apostrophe and of hyphen, and in one Unicode form."""
    if not text.isascii() or "`" in text:
        text = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text.translate(_SAME)).casefold())
    return text.casefold()


def word_breaks(key: str) -> set[int]:
    """After how many letters each space comes."""
    return set(accumulate(map(len, key.split()[:-1])))
