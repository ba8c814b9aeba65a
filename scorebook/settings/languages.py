"""Puts French and German sheets of settings into English, before they are read.

A sheet of such a name may be the user's own. So it is taken only if it has our words, and if it then has an
error, it is passed over with a warning.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

import numpy as np

from scorebook.cells.headers import Vocabulary
from scorebook.cells.labels import read_caption
from scorebook.cells.listing import BrokenListing
from scorebook.core.arrays import Bools
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.problems import Problem
from scorebook.core.spelling import fold
from scorebook.files.book import Book
from scorebook.files.grid import Grid
from scorebook.model.fields import ADJUSTMENT, CENTRES, FINAL_YEAR, SCORE, TEAM, WEIGHT
from scorebook.model.settings import WORKBOOK, Settings
from scorebook.settings import foreign_words
from scorebook.settings.catalogue import SETTINGS
from scorebook.settings.lists import read_house_rules, read_players, read_rounds
from scorebook.settings.own_rules import holds_own_rules
from scorebook.settings.roll_call import is_roll_call
from scorebook.settings.team_adjustments import holds_team_adjustments
from scorebook.settings.values import names_a_setting, read_values


def _by_foreign(words: Mapping[str, str]) -> dict[str, str]:
    return {fold(form): english for english, forms in words.items() for form in re.split("[,;]", forms)}


_SHEETS, _SETTINGS, _VALUES = map(
    _by_foreign, (foreign_words.SHEETS, foreign_words.SETTINGS, foreign_words.VALUES)
)
_WORDS = {fold(sheet): _by_foreign(words) for sheet, words in foreign_words.WORDS.items()}
_TAKE_NAMES = (
    "event",
    "results_in",
    "ignore",
    "read_as",
    "powers",
    "top_board",
    "season",
    "circuit",
    "archive",
)
_TAKE_WORDS = {fold(setting.name) for setting in SETTINGS if setting.key not in _TAKE_NAMES}
_OF_RESULTS, _OF_LISTS = Vocabulary([SCORE, CENTRES]), Vocabulary([TEAM, ADJUSTMENT, WEIGHT, FINAL_YEAR])
_READERS = {
    "settings": read_values,
    "players": read_players,
    "rounds": read_rounds,
    "systems": read_house_rules,
}
_HOLDS: dict[str, Callable[[Grid], bool]] = {
    "rollcall": is_roll_call,
    "formulas": holds_own_rules,
    "placepoints": holds_own_rules,
    "teamadjustments": holds_team_adjustments,
    "events": lambda grid: "file" in grid.words,
}


def in_english(book: Book, log: Log) -> Book:
    grids: list[Grid] = []
    for grid in book.grids:
        english = _SHEETS.get(grid.role, "")
        is_taken = book.sheet(english) or any(other.role == fold(english) for other in grids)
        named = replace(grid, known_as=english) if english and not is_taken else grid
        grids.append(_if_understood(_translated(named), grid, log))
    return Book(grids, book.hidden)


def _translated(grid: Grid) -> Grid:
    if grid.role != "settings":
        return _with_words(grid, _WORDS.get(grid.role, {}), _headers(grid))
    is_name = grid.has_value & (np.cumsum(grid.has_value, axis=1) == 1)
    grid = _with_words(grid, _SETTINGS, is_name)
    takes_words = (
        grid.each(lambda value: isinstance(value, str) and fold(value) in _TAKE_WORDS, False) & is_name
    )
    return _with_words(grid, _VALUES, grid.has_value & ~is_name & takes_words.any(axis=1, keepdims=True))


def _headers(grid: Grid) -> Bools:
    """The first row that has several cells."""
    is_wide = grid.has_value.sum(axis=1) > 1
    return np.asarray(grid.has_value & (is_wide & (np.cumsum(is_wide) == 1))[:, None])


def _with_words(grid: Grid, words: Mapping[str, str], among: Bools) -> Grid:
    """The same grid if it has none of them."""
    if not words:
        return grid

    def english(value: object) -> str | None:
        """A cell may hold a list, such as "victoires, score"."""
        pieces = re.split("[,;]", value) if isinstance(value, str) else []
        found = [words.get(fold(piece), piece.strip()) for piece in pieces]
        return ", ".join(found) if list(map(fold, found)) != list(map(fold, pieces)) else None

    texts = grid.each(english, None, np.asarray(among.any(axis=1)))
    for text in set(texts[among].tolist()) - {None}:
        grid = grid.with_text(among & (texts == text), text)
    return grid


def _if_understood(translated: Grid, typed: Grid, log: Log) -> Grid:
    if translated is typed or (translated.known_as and not _has_our_words(translated)):
        return typed
    if translated.role not in _READERS:
        return translated
    errors = _errors(translated, log)
    # A sheet that names the system is surely ours, and no score would be right without it.
    is_certain = translated.role == "settings" and (
        "officialsystem" in translated.words or not translated.known_as
    )
    if is_certain or len(errors) <= (0 if translated.known_as else len(_errors(typed, log))):
        return translated
    message = Phrase(
        "The sheet {name:quoted} seems to hold settings, but its French or German was not used. {cause}"
    )
    log.add("sheet-passed-over", message, typed.whole, name=typed.name, cause=errors[0])
    return typed


def _has_our_words(grid: Grid) -> bool:
    if grid.role == "settings":
        return any(map(names_a_setting, grid.values[1:]))
    if grid.role in _HOLDS:
        return _HOLDS[grid.role](grid)
    ours = set(map(fold, _WORDS[grid.role].values())) - {"name", "value"}
    has_ours = not grid.words.isdisjoint(ours) or bool(_OF_LISTS.fields_among(grid.words))
    return has_ours and not _OF_RESULTS.fields_among(grid.words)


def _errors(grid: Grid, log: Log) -> list[Problem]:
    trial = Log(log.sheets)
    with suppress(BrokenListing):
        _READERS[grid.role](grid, WORKBOOK, Settings(), trial)
    return [problem for problem in trial.problems if problem.severity == "error"]


def seems_to_hold_settings(grid: Grid) -> bool:
    """In any language: by its name, or by a setting's of several words."""
    if not 1 < grid.has_value.sum() < 200:
        return False
    names = (
        value for value in grid.values if isinstance(value, str) and " " in value and not read_caption(value)
    )
    return _SHEETS.get(grid.role) == "Settings" or any(
        names_a_setting(name) or fold(name) in _SETTINGS for name in names
    )
