"""Round and board labels, in cells, captions and sheet names."""

import re
from typing import NamedTuple

from scorebook.sheets.cells import as_text

Label = int | str

_ROUND_WORDS = "round|ronde|runde|manche|tour|rnd|rd"
_BOARD_WORDS = "board|table|brett|tisch|plateau|partie|spiel|game|bd"
_NUMBERED = r"[\s.:#_-]*(?:(?:no|nr|n°)\.?\s*)?(\d{1,9})"
_NAMED = r"[\s:#]+([a-z])(?![\w'’])"
_SPELT = {
    word: n
    for n, word in enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight", "nine"), 1)
}
_START = r"(?<![^\W\d_])"
_LABEL = {
    "round": re.compile(rf"(?:{_ROUND_WORDS}|r)?{_NUMBERED}(?:[.,]0+)?", re.IGNORECASE),
    "board": re.compile(rf"(?:{_BOARD_WORDS})?{_NUMBERED}(?:[.,]0+)?", re.IGNORECASE),
}
_AFTER = re.compile(
    rf"\b(?:after|through|before|après|apres|nach)\s+(?:\w+\s+)?(?:{_ROUND_WORDS}|r)", re.IGNORECASE
)


def _mention(words: str, letters: str, special: str) -> re.Pattern[str]:
    return re.compile(
        rf"{_START}(?:(?:{words}){_NUMBERED}|[{letters}](\d{{1,3}})(?!\d)|(?:{words}){_NAMED}"
        rf"|(?:{words})\s+({'|'.join(_SPELT)})\b|(\d{{1,2}})(?:st|nd|rd|th|re|ère|e|ème|\.)\s*(?:{words})\b(?!{_NUMBERED})|({special}))",
        re.IGNORECASE,
    )


_ROUND = _mention(
    _ROUND_WORDS, "r", r"\A(?:(?:semi|demi|quarter|halb)[\s-]*)?final[es]?(?=\Z|\s*[-–,:]|\s+(?:board|table))"
)
_BOARD = _mention(_BOARD_WORDS, "bt", r"top\s*(?:board|table)\b")


class Caption(NamedTuple):
    round: Label | None
    board: Label | None
    alone: bool
    """Whether the text says next to nothing else, and so can't be a footnote."""


def round_label(value: object) -> Label:
    """ "Round 1", "R1" and 1 all give 1."""
    return _label(value, "round")


def board_label(value: object) -> Label:
    return _label(value, "board")


def _label(value: object, kind: str) -> Label:
    text = as_text(value)
    if text.isascii() and text.isdigit() and len(text) < 10:
        return int(text)
    match = _LABEL[kind].fullmatch(text) if text[:1].isalnum() or text.startswith("#") else None
    return int(match[1]) if match else text


def label_key(label: Label) -> str:
    return "".join(str(label).casefold().split())


def titled(word: str, label: object) -> str:
    """ "Round 1" for a number, and a name such as "Final" as it is."""
    return f"{word} {label}" if len(str(label)) < 3 or str(label)[0].isdigit() else str(label)


def read_caption(value: object) -> Caption | None:
    """The round and board that a text such as "Ronde 1 - Table 2" or "R1B2" names."""
    if not isinstance(value, str) or len(value) > 120:
        return None
    text = value.strip()
    found = (None if _AFTER.search(text) else _ROUND.search(text), _BOARD.search(text))
    if not any(found) or text[0] in "*†‡(":
        return None
    rest = re.sub(r"\(.*\)", "", _BOARD.sub("", _ROUND.sub("", text)))
    starts = min(match.start() for match in found if match) == 0
    round_, board = (_mentioned(match) if match else None for match in found)
    return Caption(round_, board, len(re.findall(r"[^\W\d_]+", rest)) <= (1 if starts else 0))


def _mentioned(match: re.Match[str]) -> Label:
    word = next(filter(None, match.groups()))
    return int(word) if word.isdigit() else _SPELT.get(word.lower(), word.capitalize())
