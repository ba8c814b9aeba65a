"""The games."""

from collections.abc import Sequence
from typing import Any

from scorebook.core.spelling import fold
from scorebook.games.any_game.game import ANY_GAME
from scorebook.games.diplomacy.game import DIPLOMACY
from scorebook.games.diplomacy.systems import BUILT_IN
from scorebook.games.game import Game, UnknownSystem
from scorebook.games.progress import ID
from scorebook.games.progress.game import PROGRESS
from scorebook.model.settings import RECORDED
from scorebook.model.spec import GameSpec

GAMES: tuple[Game[Any], ...] = (DIPLOMACY, ANY_GAME, PROGRESS)
"""Where a workbook could be of several, it is taken to be of the first."""
SPECS = tuple(game.spec for game in GAMES)


def game_with(spec: GameSpec) -> Game[Any]:
    return GAMES[SPECS.index(spec)]


def game_with_systems(names: Sequence[str]) -> Game[Any]:
    """The game that has the named systems. Raises ValueError if they are of two games."""
    is_progress = [fold(name) == ID for name in names]
    if any(is_progress) and len(names) > 1:
        raise ValueError("Progress is another game, so it can't be scored beside Diplomacy's systems")
    return PROGRESS if any(is_progress) else DIPLOMACY


def is_built_in(name: str) -> bool:
    return name in BUILT_IN or fold(name) in (ID, fold(RECORDED))


def why_unknown(name: str) -> str | None:
    """The message for a system that isn't one of Diplomacy's own, with the nearest name."""
    try:
        BUILT_IN.find(name)
    except UnknownSystem as error:
        return str(error)
    return None
