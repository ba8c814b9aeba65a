"""Diplomacy: its spec, its check and its score."""

from typing import Any

from scorebook.core.language import Phrase
from scorebook.games.diplomacy.check import check_boards
from scorebook.games.diplomacy.rulebook import DiplomacyRulebook
from scorebook.games.diplomacy.sound_boards import SoundBoards
from scorebook.games.diplomacy.systems import DEFAULTS
from scorebook.games.game import Game
from scorebook.games.tie_breaks import BEST_GAME, GAMES_PLAYED, summed
from scorebook.model.fields import (
    BOARD,
    BOARD_RESULT,
    CENTRES,
    DIRECTORS_FIELDS,
    ELIMINATED,
    FINAL_YEAR,
    FINISH,
    NAME_FIELDS,
    PLAYER,
    POWER,
    REPLACEMENT_FIELDS,
    RESULT,
    ROUND,
)
from scorebook.model.settings import MAP_SETTINGS, Settings
from scorebook.model.spec import Award, GameSpec, RowsFormGames


def _best_country(settings: Settings) -> Award | None:
    if "best_country_by" in settings.broken:
        return None
    if settings.best_country_by == "centres":
        return Award("power", by=("avoided_solo_loss", "centres", "score"), needs=("centres",))
    return Award("power", by=("score", "centres"), needs=())


_SHOWN = (ROUND, BOARD, POWER, PLAYER, CENTRES, ELIMINATED, FINAL_YEAR, FINISH)

SPEC = GameSpec(
    "Diplomacy",
    (*_SHOWN, *NAME_FIELDS[1:], RESULT, BOARD_RESULT, *DIRECTORS_FIELDS, *REPLACEMENT_FIELDS),
    results=("centres",),
    needed_headers=Phrase("Power and Centres"),
    always_shown=tuple(field.key for field in _SHOWN),
    rows_form_games=RowsFormGames.ONE_OF_EACH_POWER,
    default_system=DEFAULTS[0].name,
    settings=("compare", "replacements", "best_country_by", "top_board_by", "powers_by", *MAP_SETTINGS),
    tie_breaks=(
        summed(Phrase("solos"), "solo"),
        summed(Phrase("draws"), "draw"),
        summed(Phrase("tops"), "top"),
        BEST_GAME,
        summed(Phrase("centres"), "centres"),
        GAMES_PLAYED,
    ),
    facts=("solo", "draw", "top", "avoided_solo_loss", "lasted_to"),
    top_board_facts={
        "centres": (
            ("solo", Phrase("solo")),
            ("centres", Phrase("centres")),
            ("lasted_to", Phrase("elimination")),
        )
    },
    award=_best_country,
)


def _live(*arguments: Any) -> Any:
    from scorebook.games.diplomacy.live import live_scores  # Only the calculator needs it.

    return live_scores(*arguments)


DIPLOMACY = Game(SPEC, check_boards, SoundBoards.score, DiplomacyRulebook, _live)
