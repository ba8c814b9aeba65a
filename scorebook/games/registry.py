"""The games."""

from dataclasses import replace
from typing import Any

from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.spelling import closest, fold
from scorebook.games.any_game.game import AnyGame
from scorebook.games.diplomacy.game import Diplomacy
from scorebook.games.diplomacy.systems import BUILT_IN
from scorebook.games.game import Game, UnknownSystem
from scorebook.games.progress import ID
from scorebook.games.progress.game import Progress
from scorebook.model.setting import RECORDED
from scorebook.model.settings import Settings
from scorebook.model.spec import GameSpec

GAMES: tuple[type[Game[Any]], ...] = (Diplomacy, AnyGame, Progress)
"""Where a workbook could be of several, it is taken to be of the first."""
SPECS = tuple(game.spec for game in GAMES)


def game_with(spec: GameSpec) -> type[Game[Any]]:
    return next(game for game in GAMES if game.spec.name == spec.name)


def is_built_in(name: str) -> bool:
    return name in BUILT_IN or fold(name) in (ID, fold(RECORDED))


def without_own_systems(settings: Settings, log: Log) -> Settings:
    """The settings without the rounds' systems that are none of ours.

    A French or German Rounds sheet may have a System column for something else, such as "Suisse".
    """
    doubtful = {
        key: entry.system for key, entry in settings.rounds.items() if entry.is_foreign and entry.system
    }
    names = [ID, RECORDED, *settings.house_rules, *settings.formulas]
    names += [name for system in BUILT_IN.systems for name in (system.id, system.name)]
    if not doubtful or any(
        is_built_in(named.text) or closest(named.text, names) for named in doubtful.values()
    ):
        return settings
    first = next(iter(doubtful.values()))
    message = Phrase(
        "{text:quoted} is no scoring system, so this column was not used. If it should be, type a system's "
        "name."
    )
    log.add("column-passed-over", message, first.at, severity="warning", text=first.text)
    cleared = {key: replace(settings.rounds[key], system=None) for key in doubtful}
    return replace(settings, rounds={**settings.rounds, **cleared})


def why_unknown(name: str) -> str | None:
    """The message for a system that isn't one of Diplomacy's own, with the nearest name."""
    try:
        BUILT_IN.find(name)
    except UnknownSystem as error:
        return str(error)
    return None
