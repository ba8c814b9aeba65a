"""Decides which French and German sheets are ours, and gives them their English roles.

A sheet of such a name may be the user's own. So it is taken only if it has our words, and if it then has an
error, it is passed over with a warning.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from scorebook.cells.headers import Vocabulary
from scorebook.cells.labels import read_caption
from scorebook.cells.listing import BrokenListing
from scorebook.cells.parsing import as_text
from scorebook.core.arrays import Bools
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.problems import Problem
from scorebook.core.spelling import fold, is_typo
from scorebook.files.book import Book
from scorebook.files.grid import Grid
from scorebook.model.fields import (
    ADJUSTMENT,
    CENTRES,
    FINAL_YEAR,
    GAME,
    OTHER_SCORE,
    PLAYER,
    ROUND,
    SCORE,
    TEAM,
    WEIGHT,
    WINNER,
)
from scorebook.model.settings import WORKBOOK, Settings
from scorebook.settings import foreign_words
from scorebook.settings.circuit_events import holds_events
from scorebook.settings.foreign_words import by_foreign
from scorebook.settings.lists import read_house_rules, read_players, read_rounds
from scorebook.settings.own_rules import has_place_headers, holds_own_rules, read_place_points
from scorebook.settings.roll_call import is_roll_call
from scorebook.settings.scope import IGNORED
from scorebook.settings.team_adjustments import holds_team_adjustments, read_team_adjustments
from scorebook.settings.values import read_values, setting_called

_SHEETS = by_foreign(foreign_words.SHEETS)
_WORDS = {fold(sheet): by_foreign(words) for sheet, words in foreign_words.WORDS.items()}
_OF_RESULTS, _OF_LISTS = (
    Vocabulary([SCORE, OTHER_SCORE, CENTRES, WINNER]),
    Vocabulary([TEAM, ADJUSTMENT, WEIGHT, FINAL_YEAR]),
)
_READERS: dict[str, Callable[[Grid, str, Settings, Log], object]] = {
    "settings": read_values,
    "players": read_players,
    "rounds": read_rounds,
    "systems": read_house_rules,
    "teamadjustments": read_team_adjustments,
    "placepoints": lambda grid, origin, settings, log: read_place_points(grid, origin, log),
}
_HOLDS: dict[str, Callable[[Grid], bool]] = {
    "rollcall": is_roll_call,
    "formulas": holds_own_rules,
    "placepoints": has_place_headers,
    "teamadjustments": holds_team_adjustments,
    "events": holds_events,
}
_OF_A_GAME = Vocabulary([PLAYER, GAME, ROUND])
_OF_PROGRESS = by_foreign(foreign_words.PROGRESS) | {fold(word): word for word in foreign_words.PROGRESS}
_PROGRESS_RESULTS = {"Population", "Prestige", "Army", "Board points", "Card points"}
_PROGRESS_SHEETS = {
    "Tracks": [{"Track", "Players"}],
    "Skills": [{"Skill", "Level", "Points"}],
    "Cards": [{"player", "Points", third} for third in ("Card", "Type", "board", "round")],
}
"""For each, the sets of headers of which it must have one. Those in lower case are keys of fields."""


def with_roles(book: Book, log: Log, *, is_folder: bool = False) -> Book:
    """A folder's settings may hold Progress's tables, although they hold no results."""
    grids: list[Grid] = []
    for grid in book.grids:
        english = _SHEETS.get(grid.role, "")
        is_taken = book.sheet(english) or any(other.role == fold(english) for other in grids)
        named = replace(grid, known_as=english) if english and not is_taken else grid
        if named.known_as in _PROGRESS_SHEETS:
            is_ours = _has_progress_headers(named) and (is_folder or _seems_to_be_progress(book))
            grids.append(named if is_ours else grid)
        elif named.known_as:
            grids.append(_if_understood(named, grid, log) if _has_our_words(named) else grid)
        else:
            grids.append(_if_understood(grid, _without_foreign_headers(grid), log))
    return Book(grids, book.hidden)


def _has_progress_headers(grid: Grid) -> bool:
    words = grid.each(lambda value: _OF_PROGRESS.get(fold(as_text(value))), None)
    rows = map(set, np.hstack([words, grid.each(_OF_A_GAME.field, None)]).tolist())
    return any(needed <= row for row in rows for needed in _PROGRESS_SHEETS[grid.known_as])


def _seems_to_be_progress(book: Book) -> bool:
    """Without those sheets' help: in any other game, "Cartes" may well be the results."""
    others = (grid for grid in book.grids if _SHEETS.get(grid.role) not in _PROGRESS_SHEETS)
    signs = {"progress", *(word for word, english in _OF_PROGRESS.items() if english in _PROGRESS_RESULTS)}
    return any(not signs.isdisjoint(grid.words) for grid in others)


def _header_row(grid: Grid) -> Bools:
    """The cells of the first row that has several."""
    is_wide = grid.has_value.sum(axis=1) > 1
    return np.asarray(grid.has_value & (is_wide & (np.cumsum(is_wide) == 1))[:, None])


def _foreign_headers(grid: Grid) -> dict[str, str]:
    """The English for each header that is one of the list's own in French or German."""
    words = _WORDS[grid.role]
    headers = (value for value in grid.values[grid.codes[_header_row(grid)]] if isinstance(value, str))
    return {
        header: english
        for header in headers
        if (english := words.get(fold(header))) and fold(english) != fold(header)
    }


def _without_foreign_headers(grid: Grid) -> Grid:
    """A list with those columns left as the user's own. The same grid if it has none."""
    if grid.role in ("players", "rounds", "systems"):
        for header in _foreign_headers(grid):
            cells = _header_row(grid) & (grid.values == header)[grid.codes]
            grid = grid.with_text(cells, header + IGNORED)
    return grid


def _if_understood(ours: Grid, theirs: Grid, log: Log) -> Grid:
    """Chooses between the sheet with its French or German as ours, and as the user's own."""
    if ours is theirs or ours.role not in _READERS:
        return ours
    errors = _errors(ours, log)
    # A sheet that names the system is surely ours, and no score would be right without it.
    is_certain = ours.role == "settings" and "official" in _settings_named(ours)
    if is_certain or len(errors) <= (0 if ours.known_as else len(_errors(theirs, log))):
        return ours
    message = Phrase(
        "The sheet {name:quoted} seems to hold settings, but its French or German was not used. {cause}"
    )
    log.add("sheet-passed-over", message, ours.whole, name=ours.name, cause=errors[0])
    return theirs


def _settings_named(grid: Grid) -> set[str]:
    """Their keys."""
    return {setting.key for setting in map(setting_called, grid.values[1:]) if setting}


def _has_our_words(grid: Grid) -> bool:
    if grid.role == "settings":
        return bool(_settings_named(grid))
    if grid.role in _HOLDS:
        return _HOLDS[grid.role](grid)
    ours = set(map(fold, _WORDS[grid.role].values())) - {"name", "value"}
    words = grid.words.union(map(fold, _foreign_headers(grid).values()))
    has_ours = not words.isdisjoint(ours) or bool(_OF_LISTS.fields_among(words))
    has_ours = has_ours or _has_a_misspelt_header(grid, ours)
    return has_ours and not _OF_RESULTS.fields_among(words)


def _has_a_misspelt_header(grid: Grid, ours: set[str]) -> bool:
    meant = [word for word, english in _WORDS[grid.role].items() if fold(english) in ours and len(word) > 5]
    headers = (fold(as_text(value)) for value in grid.values[grid.codes[_header_row(grid)]])
    return any(is_typo(word, header) for header in headers for word in meant)


def _errors(grid: Grid, log: Log) -> list[Problem]:
    trial = Log(log.sheets)
    with suppress(BrokenListing):
        _READERS[grid.role](grid, WORKBOOK, Settings(), trial)
    return [problem for problem in trial.problems if problem.severity == "error"]


def english_name(sheet: str) -> str:
    return _SHEETS.get(fold(sheet), sheet)


def seems_to_hold_settings(grid: Grid) -> bool:
    """In any language: by its name, or by a setting's of several words."""
    if not 1 < grid.has_value.sum() < 200:
        return False
    texts = (value for value in grid.values if isinstance(value, str))
    names = (text for text in texts if len(text.split()) > 1 and not read_caption(text))
    return _SHEETS.get(grid.role) == "Settings" or any(map(setting_called, names))
