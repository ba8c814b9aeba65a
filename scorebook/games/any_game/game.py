"""Any table game: its spec, its check and its score."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from scorebook.core.language import Phrase
from scorebook.games.any_game.rulebook import AnyGameRulebook
from scorebook.games.checker import Checker
from scorebook.games.finishing import has_finishes, places_at_table
from scorebook.games.game import Checked, Game
from scorebook.games.tie_breaks import BEST_GAME, GAMES_PLAYED, SCORE, WINS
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
from scorebook.model.scored import SystemScores
from scorebook.model.seats import Seats
from scorebook.model.settings import RECORDED, Settings
from scorebook.model.spec import Award, GameSpec, RowsFormGames, only_shown

if TYPE_CHECKING:
    from scorebook.games.any_game.formulas import TableSystem

_SHOWN = (ROUND, BOARD, *only_shown(POWER), PLAYER, *only_shown(CENTRES, ELIMINATED, FINAL_YEAR), FINISH)
SPEC = GameSpec(
    RECORDED,
    (*_SHOWN, *NAME_FIELDS[1:], *DIRECTORS_FIELDS, *REPLACEMENT_FIELDS),
    results=("typed_score",),
    needed_headers=Phrase("Player and Score"),
    always_shown=tuple(field.key for field in _SHOWN),
    rows_form_games=RowsFormGames.EACH_ALONE,
    default_system=RECORDED,
    settings=("compare", "best_score", "replacements", "best_country_by", "table_size", "least_table_size"),
    tie_breaks=(BEST_GAME, GAMES_PLAYED, WINS, SCORE),
    highest_score_wins=True,
    has_factions=True,
    kept_for_programs=tuple(field.key for field in (POWER, CENTRES, ELIMINATED, FINAL_YEAR)),
    facts=("top", "table_score"),
    award=lambda settings: Award("power", by=("score", "table_score"), needs=()),
)


def check(seats: Seats, settings: Settings) -> Checked[Seats]:
    """Its boards are the seats themselves, with their places."""
    checker = Checker(seats, settings)
    seats = checker.finish(is_unfinished=~seats.anywhere(seats.filled("typed_score")) & ~has_finishes(seats))
    scores = np.where(seats["has_error"], np.nan, seats["typed_score"])
    placed = seats.with_columns(place=places_at_table(seats, scores, settings))
    return Checked(seats, placed, checker.log.entries, ("typed_score",), lambda: {"table_score": scores})


def score(seats: Seats, systems: Sequence["TableSystem"]) -> list[SystemScores]:
    """Every game has Recorded, so these are only the user's own."""
    return [system.scores(seats) for system in systems]


def _live(*arguments: Any) -> Any:
    from scorebook.games.any_game.live import live_scores  # Only the calculator needs it.

    return live_scores(*arguments)


ANY_GAME = Game(SPEC, check, score, AnyGameRulebook, _live)
