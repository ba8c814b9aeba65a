"""The names that a formula may use. The manual's table is made from this."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from scorebook.core.arrays import Array
from scorebook.games.diplomacy.boards import Boards, board_sum
from scorebook.games.diplomacy.systems.system import BOTH_YEARS, ELIMINATIONS, Need
from scorebook.games.formulas.checking import word_of


class Word(NamedTuple):
    meaning: str
    value: Callable[[Boards], Array | float]
    needs: tuple[Need, ...] = ()


def _standing(b: Boards) -> Array:
    """The eliminated are between 0 and 1. A lone one needs no year."""
    is_unsure = np.isnan(b.eliminated_in) & (board_sum(b.eliminated) > 1)
    out = np.where(is_unsure, np.nan, np.nan_to_num(b.years_played) / 100)
    return np.where(b.survivor, b.centres + b.winner * b.map.centres, out)


WORDS = {
    "centres": Word("The power's final count.", lambda b: b.centres),
    "alive": Word("1 if it has a centre.", lambda b: b.survivor),
    "winner": Word("1 if it soloed, or was conceded to.", lambda b: b.winner),
    "member": Word("1 if it is in the draw.", lambda b: b.member),
    "leader": Word("1 if nobody has more centres.", lambda b: b.leader),
    "years_played": Word("Its years, with the last: 5 for 1905.", lambda b: b.years_played, BOTH_YEARS),
    "years_survived": Word("One fewer: 4 for 1905.", lambda b: b.years_survived, BOTH_YEARS),
    "standing": Word(
        "For PLACES: orders by centres, then the later elimination. A winner is first.",
        _standing,
        ELIMINATIONS,
    ),
    "solo": Word("1 if the board ended in a solo or a concession.", lambda b: b.solo),
    "conceded": Word("1 if it ended in a concession.", lambda b: b.conceded),
    "survivors": Word("How many powers have a centre.", lambda b: b.survivors),
    "members": Word("How many are in the draw.", lambda b: board_sum(b.member)),
    "leaders": Word("How many share the highest count.", lambda b: b.leaders),
    "top": Word("The highest count.", lambda b: b.top),
    "lead": Word("The highest count less the next; 0 if it is shared.", lambda b: b.lead),
    "powers": Word("How many powers the map has.", lambda b: len(b.map.powers)),
    "map_centres": Word("How many centres it has.", lambda b: b.map.centres),
    "to_win": Word("How many win.", lambda b: b.map.to_win),
}


def word_called(name: str) -> Word | None:
    return WORDS.get(word_of(name))
