"""How each board ended, from its counts and its Result cells."""

import re
from functools import partial
from typing import NamedTuple

import numpy as np

from scorebook.cells.parsing import as_text, cleaned, one_of
from scorebook.core.arrays import Bools, Floats, mapped
from scorebook.games.diplomacy.checker import BoardChecker
from scorebook.sheets.powers import Powers, powers_of

SOLO, DRAW, LOSS, WIN, ELIMINATED, SURVIVED, DEFEATED, NOT_PLAYED = range(8)
_WORDS = {
    SOLO: "solo, concession, conceded, solo win, solo victory, victoire solo, Solosieg",
    DRAW: "draw, drawn, drew, D, DIAS, nul, nulle, partie nulle, match nul, Remis, Unentschieden",
    LOSS: "loss, lost, lose, defeat, L, défaite, perdu, Niederlage, verloren, resigned, abandon, aufgegeben",
    WIN: "win, won, winner, victory, W, victoire, gagné, Sieg, gewonnen",
    ELIMINATED: "eliminated, elim, éliminé, ausgeschieden",
    DEFEATED: "defeated, besiegt, vaincu",
    SURVIVED: "survived, survivor, survival, survivant, überlebt",
    NOT_PLAYED: "not played, unplayed, non joué, nicht gespielt",
}
_word = one_of(
    {word: result for result, words in _WORDS.items() for word in words.split(", ")},
    ("solo", "concession", "draw", "loss", "win"),
)
_SIZED_DRAW = re.compile(r"([2-9]|[1-9]\d)[\s-]*(?:way(?:[\s-]*draw)?|wd)", re.IGNORECASE)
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


def _split_board_result(value: object, powers: Powers) -> tuple[int, int]:
    """A result for a whole board, and the power that it names or -1: "draw", "Concession to France"."""
    words = [word for word in re.split(r"[\s:(),]+", cleaned(value)) if word and word.lower() not in _FILLERS]
    named = [word for word in words if powers.find(word, initials=False) >= 0]
    if len(named) != 1:
        return parse_result(value), -1
    rest = " ".join(word for word in words if word not in named)
    result = parse_result(rest) if rest else WIN
    return (result if result in (SOLO, WIN) else parse_result(value)), powers.find(named[0])


def read_endings(checker: BoardChecker, result: Floats, centres: Floats, finished: Bools) -> Endings:
    rows, games, on = checker.rows, checker.games, checker.settings.map
    split = partial(_split_board_result, powers=powers_of(on))
    board_result = checker.read(BOARD_RESULT, lambda value: split(value)[0], games.title).values
    named = checker.read(BOARD_RESULT, lambda value: split(value)[1], games.title).values
    at = np.where(
        rows["Result"].filled | ~rows[BOARD_RESULT].filled, rows.at("Result"), rows[BOARD_RESULT].at
    )
    is_named = named == checker.power.values

    def fault(mask: Bools, message: str) -> None:
        def filled(row: int) -> str:
            power = checker.subject(row)
            return message.format(
                power=power, has=f"{power} has a count of {centres[row]:.0f}", board=games.title(row)
            )

        if mask.any():  # One contradiction tends to bring others, so a board reports only its first.
            checker.report_error(
                games.first(mask & finished) & checker.sound, "result-contradicted", at, filled
            )

    fault(
        is_named & ~np.isnan(result) & (result != SOLO) & (result != WIN),
        "{power} has a result that contradicts the board's. Correct one of them.",
    )
    result = np.where(is_named & (result != SOLO), board_result, result)
    winner = checker.wins_by_count(centres) | (result == SOLO)
    solo = games.anywhere(winner)
    wins = checker.board_sum(result == WIN)
    claims = (result == SOLO) | (result == DRAW) | (result == WIN)
    # One "draw" among blanks describes the whole board. Otherwise, those who are marked are the members.
    names_members = ~solo & (
        checker.board_sum(claims) + games.anywhere(result == SURVIVED) * games.anywhere(claims) > 1
    )
    unmarked = names_members & (centres > 0) & (np.isnan(result) | (result == SURVIVED))
    left_out = (result == LOSS) | (result == DEFEATED)
    # An unmarked survivor is out of the draw, unless another survivor is marked as a loss.
    left_out |= unmarked & ((result == SURVIVED) | ~games.anywhere(left_out & (centres > 0)))
    members = checker.board_sum((centres > 0) & ~left_out)

    mend = "Correct the result or the count."
    fault(claims & (centres == 0), "{has}, so it can't have won or drawn. " + mend)
    fault((result == ELIMINATED) & (centres > 0), "{has}, so it isn't eliminated. " + mend)
    fault((result == SURVIVED) & (centres == 0), "{has}, so it didn't survive. " + mend)
    denied = (result == DRAW) | left_out | (board_result == DRAW)
    fault(winner & denied, "{has} and so has won, which the result denies. " + mend)
    fault(
        (checker.board_sum(winner) > 1) & (result == SOLO) & ~checker.wins_by_count(centres),
        "{board} has more than one winner. Mark only the winner as solo.",
    )
    fault(
        solo & claims & ~winner,
        "{board} ended in a solo, so no other power won or drew. Make this a loss, or correct the solo.",
    )
    fault(
        ~solo & (result == WIN) & (wins == 1),
        '{has} and the only win. Type "concession" if the game was conceded, or "draw" for each power in '
        "the draw.",
    )
    fault(
        ~solo & ~np.isnan(board_result) & (board_result != DRAW),
        f'{{board}} has nobody on {on.to_win} centres. Type "draw", or name the winner, as in "concession to '
        f'{on.powers[0]}".',
    )
    fault(
        ~solo & (members < 2) & (centres > 0) & (~left_out | (members == 0)),
        '{board} is a draw of fewer than two powers. Type "concession" for the winner, or correct the '
        "results.",
    )
    for name in (name for name in ("Result", BOARD_RESULT) if name in rows.fields):
        size = np.nan_to_num(mapped(rows[name].values, _draw_size).astype(np.float64))
        wrong = ~solo & (size > 0) & (size != members)
        for count in np.unique(members[wrong]).tolist():
            advice = 'Type "loss" for each survivor who was left out.'
            fault(
                wrong & (members == count),
                f"{{board}} has {count:.0f} powers in its draw, not this many. {advice}",
            )
    note = 'is taken to be a {:.0f}-way draw. If it was not, mark each survivor "draw" or "loss".'
    noted = games.first(games.anywhere(unmarked) & claims & finished) & checker.sound
    checker.report(noted, "draw-members", at, lambda row: f"{games.title(row)} {note.format(members[row])}")
    return Endings(winner, left_out)
