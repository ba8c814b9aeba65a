"""The games, and which of them a workbook holds."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

import numpy as np

from scorebook.cells.headers import Vocabulary
from scorebook.core.log import Log
from scorebook.core.phrases import listed
from scorebook.core.problems import InvalidResults, refusal
from scorebook.core.spelling import fold
from scorebook.files.book import Book, open_book
from scorebook.files.frames import Frames
from scorebook.files.grid import Grid
from scorebook.games.diplomacy.game import Diplomacy
from scorebook.games.diplomacy.systems import BUILT_IN
from scorebook.games.game import Evidence, Game, UnknownSystem
from scorebook.games.progress import ID
from scorebook.games.progress.game import Progress
from scorebook.games.typed import TypedScores
from scorebook.model.flags import Flags
from scorebook.model.settings import RECORDED, WORKBOOK, Settings
from scorebook.model.source import Source
from scorebook.settings.combining import read_settings

GAMES: tuple[type[Game], ...] = (Diplomacy, TypedScores, Progress)
"""Where the evidence is equal, the first of these is chosen."""

_HEADERS = [Vocabulary(game.headers) for game in GAMES]


def is_header(text: str) -> bool:
    return any(vocabulary.field(text) for vocabulary in _HEADERS)


def recognise_game(grids: Sequence[Grid], sheets: Book, settings: Settings) -> type[Game]:
    """`sheets` are those that hold settings or point tables."""
    evidence = np.array([[game.recognise(grid, sheets, settings) for game in GAMES] for grid in grids])
    evidence = evidence.reshape(-1, len(GAMES))
    found = dict.fromkeys(
        GAMES[sheet.argmax()].traits.name for sheet in evidence if sheet.max() >= Evidence.HEADERS
    )
    if len(found) > 1:
        message = f"This workbook holds both {listed(sorted(found))}. Give each game a workbook of its own."
        raise refusal("games-mixed", message)
    return GAMES[int(evidence.max(axis=0, initial=0).argmax())]


def game_with_systems(names: Sequence[str]) -> type[Game]:
    """The game that has the named systems. Raises ValueError if they are of two games."""
    is_progress = [fold(name) == ID for name in names]
    if any(is_progress) and len(names) > 1:
        raise ValueError("Progress is another game, so it can't be scored beside Diplomacy's systems")
    return Progress if any(is_progress) else Diplomacy


def unknown_system(flags: Flags, sources: Iterable[Source | Frames]) -> str | None:
    """What is wrong with the first name that is neither built in nor a house rule of some input."""
    names = [name for name in flags.systems or () if fold(name) != "all"] + (
        [] if flags.official is None else [flags.official]
    )
    unknown = [name for name in names if name not in BUILT_IN and fold(name) not in (ID, fold(RECORDED))]
    for source in sources if unknown else ():
        with suppress(InvalidResults):
            log = Log()
            settings = read_settings([(WORKBOOK, open_book(source, log))], Flags(), log)
            rules = {*settings.house_rules, *settings.formulas}
            unknown = [name for name in unknown if fold(name) not in rules]
        if not unknown:
            break
    try:
        for name in unknown:
            BUILT_IN.find(name)
    except UnknownSystem as error:
        return str(error)
    return None
