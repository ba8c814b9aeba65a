"""When two spellings are the same player."""

import re
import unicodedata
from itertools import accumulate

_SAME = str.maketrans(
    dict.fromkeys("’‘`´ʼʹ′", "'")
    | dict.fromkeys("‐‑–", "-")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\xad", "")
)


def name_key(name: str) -> str:
    """Equal for the same name in another letter case, apostrophe or Unicode form, or with more spaces
    between its words."""
    if not name.isascii() or "`" in name:
        name = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name.translate(_SAME)).casefold())
    name = " ".join(name.casefold().split())
    return name if name.replace(" ", "").isalnum() else re.sub(r" ?([^\w ]) ?", r"\1", name)


def word_breaks(key: str) -> set[int]:
    """After how many letters each space comes."""
    return set(accumulate(map(len, key.split()[:-1])))
