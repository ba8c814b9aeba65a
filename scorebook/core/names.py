"""When two spellings are the same player."""

import unicodedata

_SAME = str.maketrans(
    dict.fromkeys("’‘`´ʼʹ′", "'")
    | dict.fromkeys("‐‑–", "-")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\xad", "")
)


def name_key(name: str) -> str:
    """Equal for the same name in another letter case, spacing, apostrophe or Unicode form."""
    if not name.isascii() or "`" in name:
        name = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name.translate(_SAME)).casefold())
    return "".join(name.casefold().split())
