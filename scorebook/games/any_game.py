"""A game of which nothing is known but its players and their typed scores."""

import numpy as np

from scorebook.games.checker import Checker
from scorebook.games.game import Checked, Game
from scorebook.games.tie_breaks import BEST_GAME, GAMES_PLAYED
from scorebook.model.fields import (
    BOARD,
    CENTRES,
    DIRECTORS_FIELDS,
    ELIMINATED,
    FINAL_YEAR,
    FINISH,
    NAME_FIELDS,
    PLAYER,
    POWER,
    REPLACEMENT_FIELDS,
    ROUND,
)
from scorebook.model.seats import Seats
from scorebook.model.settings import RECORDED, Settings
from scorebook.model.spec import GameSpec, RowsFormGames, only_shown

# Programs may look for Diplomacy's headers on Scores, so they are there although they are empty.
_SHOWN = (ROUND, BOARD, *only_shown(POWER), PLAYER, *only_shown(CENTRES, ELIMINATED, FINAL_YEAR), FINISH)

SPEC = GameSpec(
    RECORDED,
    (*_SHOWN, *NAME_FIELDS[1:], *DIRECTORS_FIELDS, *REPLACEMENT_FIELDS),
    results=("typed_score",),
    needed_headers="Player and Score",
    always_shown=tuple(field.key for field in _SHOWN),
    rows_form_games=RowsFormGames.EACH_ALONE,
    default_system=RECORDED,
    settings=("compare", "replacements", "best_country_by", "table_size"),
    tie_breaks=(BEST_GAME, GAMES_PLAYED),
)


def check(seats: Seats, settings: Settings) -> Checked[None]:
    checker = Checker(seats, settings)
    only_scores_tell = np.ones(len(seats), dtype=bool)
    return Checked(
        checker.finish(is_unfinished=only_scores_tell), None, checker.log.entries, ("typed_score",)
    )


ANY_GAME = Game(SPEC, check, lambda boards, systems: [])
