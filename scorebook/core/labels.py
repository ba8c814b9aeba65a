"""The labels of rounds and games: how they are shown, and how they are typed."""

import re
from typing import NamedTuple

from scorebook.core.language import Phrase, translated
from scorebook.core.parsing import as_text
from scorebook.core.spelling import fold
from scorebook.core.wording import NUMBER_WORDS, say

Label = int | str


def label_key(label: Label) -> str:
    return "".join(str(label).casefold().split())


def titled(word: Phrase, label: object) -> str:
    """ "Round 1" for a number, and a name such as "Final" as it is."""
    is_numbered = str(label)[:1].isdigit() and (
        word == "Round" or ", " not in str(label)
    )  # Not "1830, 2027-03-01".
    return f"{translated(word)} {label}" if len(str(label)) < 3 or is_numbered else str(label)


def round_title(label: object) -> str:
    return titled(Phrase("Round"), label)


def game_title(word: Phrase, round_: Label | None, board: Label | None) -> str:
    labels = ((Phrase("Round"), round_), (word, board))
    return " ".join(titled(*pair) for pair in labels if pair[1] is not None)


def label_order(label: Label) -> str:
    """A sort key that puts 2 before 10."""
    return str(label).zfill(12)


_ROUND_WORDS = "round|ronde|runde|manche|tour|rnd|rd"
_BOARD_WORDS = "board|table|brett|tisch|plateau|partie|spiel|game|bd"
_BETWEEN = r"[\s.:#_-]*(?:(?:no|nr|n°)\.?\s*)?"
_NUMBERED = rf"{_BETWEEN}(\d{{1,9}})"
_CARDINALS = " ".join(NUMBER_WORDS)
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_ROMAN = "i ii iii iv v vi vii viii ix x"
_SPELT = {word: n for words in (_CARDINALS, _ORDINALS, _ROMAN) for n, word in enumerate(words.split(), 1)}
_START = r"(?<![^\W\d_])"
_LABEL = {
    "round": re.compile(rf"(?:{_ROUND_WORDS}|r)?{_NUMBERED}(?:[.,]0+)?", re.IGNORECASE),
    "board": re.compile(rf"(?:{_BOARD_WORDS})?{_NUMBERED}(?:[.,]0+)?", re.IGNORECASE),
}
_AFTER = re.compile(
    rf"\b(?:after|through|before|après|apres|nach)\s+(?:\w+\s+)?(?:{_ROUND_WORDS}|r)", re.IGNORECASE
)


def _mention(words: str, letter: str, special: str) -> re.Pattern[str]:
    forms = (
        rf"(?:{words}){_BETWEEN}(\d{{1,9}}(?:\.\d+|[a-z](?!\w))?)(?!\d)",  # Round 2, Board 1A
        rf"{letter}(\d{{1,4}})(?!\d)",  # R2
        rf"(?:{words})[\s:#]+([a-z]|{'|'.join(_SPELT)})(?![\w'’])",  # Board B, Round Two, Round II
        rf"(\d{{1,2}})(?:st|nd|rd|th|er|re|ère|e|ème|\.)\s*(?:{words})\b(?!{_NUMBERED})",  # 2nd round
        rf"({_ORDINALS.replace(' ', '|')})\s+(?:{words})\b",  # Second round
        f"({special})",
    )
    return re.compile(f"{_START}(?:{'|'.join(forms)})", re.IGNORECASE)


_STAGES = (
    r"(?:(?:semi|demi|quarter|halb|viertel|grand)[\s-]*)?final[es]?|play[\s-]?offs?|tie[\s-]?break(?:er)?"
    r"|qualif(?:ier|ying|ication)s?|rep[eê]chage|barrages?|stechen|vorrunde|endrunde|decider|consolation"
)
_FINAL = rf"\A(?:{_STAGES})(?=\Z|\s*[-–,:]|\s+(?:board|table|game|round)\b)"
_CALENDAR_YEAR = re.compile(r"(?:19|20)\d\d")
_ROUND = _mention(_ROUND_WORDS, "r", _FINAL)
_BOARD = _mention(_BOARD_WORDS, "[btg]", r"top\s*(?:board|table)\b")


_LABELS_WORD = re.compile(
    rf"{_START}(?:({_ROUND_WORDS}|r)|{_BOARD_WORDS}|[btg])(?:{_BETWEEN}(?=\d)|\s+(?=\w\w?\b))", re.IGNORECASE
)


def subject_key(text: str) -> str:
    """A key for what an answer names. It is the same for "Round 2 Board 3", "Ronde 2, table 3" and "R2B3"."""
    return fold(_LABELS_WORD.sub(lambda word: "r" if word[1] else "b", text)) or text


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
    if type(value) is int and 0 <= value < 10**9:
        return value
    text = as_text(value)
    if text.isascii() and text.isdigit() and len(text) < 10:
        return int(text)
    match = _LABEL[kind].fullmatch(text) if text[:1].isalnum() or text.startswith("#") else None
    return int(match[1]) if match else text


def read_caption(value: object) -> Caption | None:
    """The round and board that a text such as "Ronde 1 - Table 2" or "R1B2" names."""
    if not isinstance(value, str) or len(value) > 120:
        return None
    text = value.strip()
    # "European Tour 2024" names no round, but "Round 2024" does.
    rounds = (
        m
        for m in _ROUND.finditer(text)
        if not _CALENDAR_YEAR.search(m[0]) or re.match("(?i)ro?und|ronde", m.string)
    )
    found = (None if _AFTER.search(text) else next(rounds, None), _BOARD.search(text))
    if not any(found) or text[0] in "*†‡(":
        return None
    rest = re.sub(r"\(.*\)", "", _BOARD.sub("", _ROUND.sub("", text)))
    starts = min(match.start() for match in found if match) == 0
    round_, board = (next(filter(None, match.groups())) if match else None for match in found)
    return Caption(
        _mentioned(round_),
        _mentioned(board, lettered=True),
        len(re.findall(r"[^\W\d_]+", rest)) <= (1 if starts else 0),
    )


def _mentioned(word: str | None, *, lettered: bool = False) -> Label | None:
    """The label that a word in a caption stands for.

    Where labels may be letters, "I" is the one after "H".
    """
    if word is None or word.isdigit():
        return None if word is None else int(word)
    is_letter = word[0].isdigit() or (lettered and len(word) == 1)
    return word.upper() if is_letter else _SPELT.get(word.lower(), word.capitalize())


def read_round_and_board(value: object) -> tuple[Label, Label] | None:
    """Both labels from one cell: "R1 B2", "1/2", "1-B" or "1B"."""
    caption = read_caption(value)
    if caption and caption.alone and caption.round is not None and caption.board is not None:
        return caption.round, caption.board
    both = (
        re.fullmatch(r"(?i)R?(\d+)(?:\W{1,3}(\w+)|([a-z]))", value.strip())
        if isinstance(value, str)
        else None
    )
    return (int(both[1]), board_label(both[2] or both[3])) if both else None


def round_heading(word: Phrase, file: str | None, round_: Label | None, board: Label | None) -> str:
    """The title of a round, or of a game or a bye that is one by itself, as in "March: Round 1"."""
    title = game_title(word, round_, board) or say("Bye")
    return f"{file}: {title}" if file else title
