"""The words in a Result cell."""

import re

import numpy as np

from scorebook.core.arrays import Floats
from scorebook.core.language import Phrase
from scorebook.core.parsing import as_text, attempt, cleaned, one_of
from scorebook.model.rows import Column
from scorebook.model.seats import Result
from scorebook.read.powers import Powers

_WORDS = {
    Result.SOLO: "solo, concession, conceded, solo win, solo victory, victoire solo, Solosieg, Konzession",
    Result.DRAW: (
        "draw, drawn, drew, D, DIAS, nul, nulle, partie nulle, match nul, égalité, Remis, Unentschieden"
    ),
    Result.LOSS: (
        "loss, lost, lose, defeat, L, défaite, perdu, Niederlage, verloren, resigned, abandon, aufgegeben"
    ),
    Result.WIN: "win, won, winner, victory, W, victoire, gagné, Sieg, gewonnen",
    Result.ELIMINATED: "eliminated, elim, éliminé, ausgeschieden",
    Result.DEFEATED: "defeated, besiegt, vaincu",
    Result.SURVIVED: "survived, survivor, survival, survivant, survécu, überlebt",
    Result.NOT_PLAYED: "not played, unplayed, non joué, non jouée, nicht gespielt",
}
_word = one_of(
    {word: result for result, words in _WORDS.items() for word in words.split(", ")},
    (Phrase("solo"), Phrase("concession"), Phrase("draw"), Phrase("loss"), Phrase("win")),
)
_SIZE = r"([2-9]|[1-9]\d)"
_SIZED_DRAW = re.compile(
    rf"{_SIZE}[\s-]*(?:way(?:[\s-]*draw)?|wd|(?:er)?[\s-]*remis)"
    rf"|(?:(?:partie )?nulle [àa]|remis zu) {_SIZE}\.?",
    re.IGNORECASE,
)
_MOST_WORDS = 12
_JOINERS = ("and", "between", "with", "et", "entre", "und", "zwischen")
_FILLERS = {"to", "by", "for", "à", "pour", "de", "la", "für", "an", "die"}


def parse_result(value: object) -> Result:
    return Result.DRAW if _SIZED_DRAW.fullmatch(cleaned(value)) else _word(value)


def members_of_draw(value: object, powers: Powers) -> set[int]:
    """The powers that a text such as "E/F/T draw", "EFT draw" or "Draw: England and France" names."""
    text = _SIZED_DRAW.sub("draw", as_text(value))
    words = [word for word in re.findall(r"[^\W_]+", text) if word.lower() not in (*_FILLERS, *_JOINERS)]
    others = [word for word in words if len(word) == 1 or attempt(parse_result, word)[0] is not Result.DRAW]
    if len(others) == 1 and others[0].isupper() and powers.find(others[0]) < 0:
        named = set(map(powers.find, others[0]))
    else:
        named = set(map(powers.find, others))
    return named if len(others) < len(words) and len(named) > 1 and -1 not in named else set()


def draw_sizes(column: Column) -> Floats:
    """The 3 of "3-way draw"; NaN for any other cell."""
    matches = (_SIZED_DRAW.fullmatch(as_text(value)) for value in column.coded.uniques)
    return np.array([float(match[1] or match[2]) if match else np.nan for match in matches])[
        column.coded.codes
    ]


def parse_board_result(value: object, powers: Powers) -> tuple[Result, int]:
    """A result for a whole board, and the power that it names or -1: "draw", "Concession to France"."""
    if (power := powers.find(value, initials=False)) >= 0 and "(" not in str(value):
        return Result.WIN, power  # Its name may have several words.
    words = [
        word
        for word in re.split(r"[\s:(),]+|\b[lL]'", cleaned(value))
        if word and word.lower() not in _FILLERS
    ][:_MOST_WORDS]
    runs = [slice(start, stop) for start in range(len(words)) for stop in range(len(words), start, -1)]
    named = [run for run in runs if powers.find(" ".join(words[run]), initials=False) >= 0]
    if not named:
        return parse_result(value), -1
    name = max(named, key=lambda run: run.stop - run.start)
    rest = " ".join(words[: name.start] + words[name.stop :])
    result = attempt(parse_result, rest)[0] if rest else Result.WIN
    if result is None or result not in (Result.SOLO, Result.WIN):
        result = parse_result(value)
    return result, powers.find(" ".join(words[name]))
