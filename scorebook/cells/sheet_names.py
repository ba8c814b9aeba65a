"""Whether a sheet's name is a label: whether it names a round, a stage or a board.

Round 2, Week 2, Heat 2 beside Heat 1          numbered
Sheet2, Saturday, March, 2027-03-01, Final     words
What if, Friendly, Round 2 (2), 2025           none, unless every sheet of results is named for a year
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from scorebook.cells.dates import is_a_date
from scorebook.core.labels import Caption, label_key, read_caption, round_label
from scorebook.core.spelling import fold
from scorebook.model.settings import Settings

_NUMBERED = re.compile(r"(?:week|wk|day|night|session|semaine|jour|journee|soiree|woche|tag|spieltag)\d{1,3}")
_DEFAULT = re.compile(r"(?:sheet|feuille?|tabelle|blatt|hoja|foglio|blad|ark)\d+")
_DAY = (
    r"(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|lundi|mardi|mercredi|jeudi|vendredi"
    r"|samedi|dimanche|montag|dienstag|mittwoch|donnerstag|freitag|samstag|sonnabend|sonntag"
)
_TIME = "morning|afternoon|evening|night|am|pm|matin|apresmidi|soir|vormittag|nachmittag|abend"
_SESSION = re.compile(rf"(?:{_DAY})(?:{_TIME}|\d+(?:th)?)?|{_TIME}|semis|quarters")
_NOT_COUNTING = re.compile(
    r"(?i)\b(?:what[ -]if|scenario|simulation|example|sample|template|test|dummy|demo|draft|old|backup|copy"
    r"|archive|last (?:year|season)|practi[cs]e|training|warm[ -]?up|friendl(?:y|ies)|side event|void(?:ed)?"
    r"|cancell?ed|annulled|not counted|do not use"
    r"|exemple|modèle|essai|brouillon|ancien|copie|entraînement|amical|annulée?"
    r"|beispiel|vorlage|entwurf|alt|kopie|probe|freundschaft\w*|ungültig)\b"
)
_COPY = re.compile(r"\(\d+\)\s*\Z")
_YEAR = re.compile(r"(?:19|20)\d\d")


class Labels(NamedTuple):
    """The keys of a round and a board. Either may be None."""

    round: str | None
    board: str | None = None
    is_numbered: bool = False


def label_in(name: str, settings: Settings) -> Labels | None:
    """The label that a name is by itself."""
    start = re.split(r" [-–] |[,:]", name)[0]  # As in "Round 2 - Saturday morning".
    caption, word, key = read_caption(start), fold(name), label_key(round_label(name))
    if _COPY.search(name):
        return None
    if caption and caption.alone:  # The top board is a round by itself.
        return Labels(key) if caption.round is None and len(str(caption.board)) > 3 else of_caption(caption)
    if _NUMBERED.fullmatch(word):
        return Labels(key, None, is_numbered=True)
    is_listed = key in settings.rounds or bool(settings.roll_call and key in settings.roll_call.rounds)
    is_a_word = is_listed or _DEFAULT.fullmatch(word) or _SESSION.fullmatch(word) or is_a_date(name)
    return Labels(key) if is_a_word else None


def of_caption(caption: Caption) -> Labels:
    keys = [None if label is None else label_key(label) for label in caption[:2]]
    return Labels(keys[0], keys[1], "".join(filter(None, keys)).isdecimal())


def labels_of_sheets(names: Sequence[str], settings: Settings) -> dict[str, Labels]:
    """The label of each sheet of results that has one. Names that differ only in their numbers are labels
    too."""
    patterns = {name: _pattern(name) for name in names if not _COPY.search(name)}
    times, captions = Counter(patterns.values()), Counter(map(read_caption, names))
    found = {}
    for name in names:
        is_in_a_series = times[patterns.get(name, "")] > 1 and (
            times[patterns[name]] == len(names) or not _YEAR.search(name) or bool(read_caption(name))
        )
        caption = read_caption(name)
        in_series = (
            of_caption(caption)
            if caption and captions[caption] == 1
            else Labels(label_key(round_label(name)), None, True)
        )
        if label := label_in(name, settings) or (in_series if is_in_a_series else None):
            found[name] = label
    return found


def is_default_name(name: str) -> bool:
    return bool(_DEFAULT.fullmatch(fold(name)))


def are_a_series(one: str, other: str) -> bool:
    """Whether two titles differ only in a small number, as Heat 1 and Heat 2 do."""
    return one != other and _pattern(one) == _pattern(other) and not _YEAR.search(one)


def _pattern(name: str) -> str:
    return re.sub(r"\d+", "0", fold(name))


def says_it_does_not_count(text: str) -> bool:
    """Whether a title or a sheet's name is such as "What if", "Practice" or "Last year"."""
    return bool(_NOT_COUNTING.search(text) or _COPY.search(text))
