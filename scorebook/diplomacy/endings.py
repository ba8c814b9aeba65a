"""How each board ended, from its counts and its Result cells."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from scorebook.arrays import Bools, Floats, mapped
from scorebook.diplomacy.boards import SOLO_CENTRES
from scorebook.diplomacy.judge import Judge
from scorebook.diplomacy.powers import power_named
from scorebook.sheets.cells import as_text, cleaned, one_of

SOLO, DRAW, LOSS, WIN, ELIMINATED, SURVIVED = range(6)
_WORDS = {
    SOLO: "solo, concession, conceded, solo win, solo victory, victoire solo, Solosieg",
    DRAW: "draw, drawn, drew, D, DIAS, nul, nulle, partie nulle, match nul, Remis, Unentschieden",
    LOSS: "loss, lost, lose, defeat, defeated, L, défaite, perdu, Niederlage, verloren",
    WIN: "win, won, winner, victory, W, victoire, gagné, Sieg, gewonnen",
    ELIMINATED: "eliminated, elim, éliminé, ausgeschieden",
    SURVIVED: "survived, survivor, survival, survivant, überlebt",
}
_word = one_of(
    {word: result for result, words in _WORDS.items() for word in words.split(", ")},
    ("solo", "concession", "draw", "loss", "win"),
)
_SIZED_DRAW = re.compile(r"([2-7])[\s-]*(?:way(?:[\s-]*draw)?|wd)", re.IGNORECASE)
_FILLERS = {"to", "by", "for", "à", "pour", "de", "für"}
BOARD_RESULT = "Board result"


class Endings(NamedTuple):
    winner: Bools
    left_out: Bools


def parse_result(value: object) -> int:
    return DRAW if _SIZED_DRAW.fullmatch(cleaned(value)) else _word(value)


def _draw_size(value: object) -> float:
    match = _SIZED_DRAW.fullmatch(as_text(value))
    return float(match[1]) if match else np.nan


def _split_board_result(value: object) -> tuple[int, int]:
    """A result for a whole board, and the power that it names or -1: "draw", "Concession to France"."""
    words = [word for word in re.split(r"[\s:(),]+", cleaned(value)) if word and word.lower() not in _FILLERS]
    named = [word for word in words if power_named(word, initials=False) >= 0]
    if len(named) != 1:
        return parse_result(value), -1
    rest = " ".join(word for word in words if word not in named)
    result = parse_result(rest) if rest else WIN
    return (result if result in (SOLO, WIN) else parse_result(value)), power_named(named[0])


def read_endings(judge: Judge, centres: Floats, finished: Bools) -> Endings:
    rows, games = judge.rows, judge.games
    result = judge.read("Result", parse_result).values
    board_result, named = (
        judge.read(BOARD_RESULT, parse, games.title).values
        for parse in (
            lambda value: _split_board_result(value)[0],
            lambda value: _split_board_result(value)[1],
        )
    )
    at = np.where(
        rows["Result"].filled | ~rows[BOARD_RESULT].filled, rows.at("Result"), rows[BOARD_RESULT].at
    )
    is_named = named == judge.power.values

    def fault(mask: Bools, message: Callable[[int], str]) -> None:
        if mask.any():  # One contradiction tends to bring others, so a board reports only its first.
            judge.fault(games.first(mask & finished) & judge.sound, "result-contradicted", at, message)

    def has(row: int) -> str:
        return f"{judge.subject(row)} has a count of {centres[row]:.0f}"

    fault(
        is_named & ~np.isnan(result) & (result != SOLO) & (result != WIN),
        lambda r: f"{judge.subject(r)} has a result that contradicts the board's. Correct one of them.",
    )
    result = np.where(is_named & (result != SOLO), board_result, result)
    winner = (centres >= SOLO_CENTRES) | (result == SOLO)
    solo = games.anywhere(winner)
    wins = judge.board_sum(result == WIN)
    left_out = result == LOSS
    members = judge.board_sum((centres > 0) & ~left_out)
    claims = (result == SOLO) | (result == DRAW) | (result == WIN)

    fault(
        claims & (centres == 0),
        lambda r: f"{has(r)}, so it can't have won or drawn. Correct the result or the count.",
    )
    fault(
        (result == ELIMINATED) & (centres > 0),
        lambda r: f"{has(r)}, so it isn't eliminated. Correct the result or the count.",
    )
    fault(
        (result == SURVIVED) & (centres == 0),
        lambda r: f"{has(r)}, so it didn't survive. Correct the result or the count.",
    )
    fault(
        winner & ((result == DRAW) | left_out | (board_result == DRAW)),
        lambda r: f"{has(r)} and so has won, which the result denies. Correct the result or the count.",
    )
    fault(
        (judge.board_sum(winner) > 1) & (result == SOLO) & (centres < SOLO_CENTRES),
        lambda r: f"{games.title(r)} has more than one winner. Mark only the winner as solo.",
    )
    fault(
        solo & claims & ~winner,
        lambda r: (
            f"{games.title(r)} ended in a solo, so no other power won or drew. Make this a loss, or "
            "correct the solo."
        ),
    )
    fault(
        ~solo & (result == WIN) & (wins == 1),
        lambda r: (
            f'{has(r)} and the only win. Type "concession" if the game was conceded, or "draw" for each '
            "power in the draw."
        ),
    )
    fault(
        ~solo & ~np.isnan(board_result) & (board_result != DRAW),
        lambda r: (
            f'{games.title(r)} has nobody on 18 centres. Type "draw", or name the winner, as in '
            '"concession to France".'
        ),
    )
    fault(
        ~solo & (members < 2) & (centres > 0) & (~left_out | (members == 0)),
        lambda r: (
            f'{games.title(r)} is a draw of fewer than two powers. Type "concession" for the winner, or '
            "correct the results."
        ),
    )
    for name in (name for name in ("Result", BOARD_RESULT) if name in rows.fields):
        size = np.nan_to_num(mapped(rows[name].values, _draw_size).astype(np.float64))
        fault(
            ~solo & (size > 0) & (size != members),
            lambda r: (
                f'{games.title(r)} has {members[r]:.0f} powers in its draw, not this many. Type "loss" for '
                "each survivor who was left out."
            ),
        )
    return Endings(winner, left_out)
