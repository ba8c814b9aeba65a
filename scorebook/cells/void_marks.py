"""How people mark a game that is not to count."""

import re

_SURE = (
    "void(?:ed)?|cancell?ed|annulled|abandoned|annulée?|ungültig|annulliert"
    "|(?:not counted|do(?:es)? ?n.t count|ne compte pas|non comptée?|zählt nicht|nicht gewertet)(?! ?\\w)"
)
_ALONE = (
    "practi[cs]e|training|warm.?up|friendly|example|sample|demo|test|dummy|entraînement|amicale?|exemple"
    "|(?:probe|test|freundschafts)(?:spiel|runde)?|beispiel"
)
"""These are a mark only with nothing else but labels: "Practice game" is one, and "Friendly Fire" is not."""
_LABELS = r"(?:game|round|board|table|match|row|only|partie|ronde|runde|tisch|brett|\d+|\W)"
_MARK = re.compile(rf"(?i)\b(?:{_SURE})\b|\A{_LABELS}*+(?:{_ALONE}){_LABELS}*+\Z")
_LONGEST = 80


def is_void_mark(value: object) -> bool:
    return isinstance(value, str) and len(value) <= _LONGEST and bool(_MARK.search(value))
