"""Decides which French and German sheets are ours, and gives them their English roles.

A sheet of such a name may be the user's own. So it is taken only if it has our words, and if it then has an
error, it is passed over with a warning.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from scorebook.cells.headers import Vocabulary
from scorebook.cells.listing import BrokenListing, find_headers
from scorebook.core.arrays import Bools
from scorebook.core.labels import read_caption
from scorebook.core.language import Keyword, Phrase
from scorebook.core.log import Log
from scorebook.core.own_columns import ignored
from scorebook.core.problems import Problem
from scorebook.core.spelling import by_every_form, fold, is_typo
from scorebook.files.book import Book
from scorebook.files.grid import Grid
from scorebook.model.fields import (
    ADJUSTMENT,
    CENTRES,
    FINAL_YEAR,
    OTHER_SCORE,
    TEAM,
    WEIGHT,
    WINNER,
)
from scorebook.model.setting import WORKBOOK
from scorebook.model.settings import Settings
from scorebook.model.side_sheets import PLACE_POINTS
from scorebook.model.spec import ExtraSheet, GameSpec
from scorebook.settings.circuit_events import EVENTS
from scorebook.settings.own_rules import has_place_headers
from scorebook.settings.side_sheets import EVENTS_SHEET, SETTINGS_SHEET, SIDE_SHEETS
from scorebook.settings.values import setting_called

_SHEETS = SIDE_SHEETS | {fold(EVENTS): EVENTS_SHEET}
_NAMES = by_every_form(sheet.name for sheet in _SHEETS.values())
_OF_RESULTS = Vocabulary([OTHER_SCORE, CENTRES, WINNER])  # A list of players may well have their Points.
_OF_LISTS = Vocabulary([TEAM, ADJUSTMENT, WEIGHT, FINAL_YEAR])


def with_roles(book: Book, specs: Sequence[GameSpec], log: Log, *, is_folder: bool = False) -> Book:
    """The book with our French and German sheets known by their English names."""
    extras = {sheet.name: (spec, sheet) for spec in specs for sheet in spec.extra_sheets}
    names = _NAMES | by_every_form(extras)
    grids: list[Grid] = []
    for grid in book.grids:
        english = names.get(grid.role)
        if not english or book.sheet(english) or any(other.role == fold(english) for other in grids):
            grids.append(_if_understood(grid, _without_foreign_headers(grid), log))
            continue
        named = replace(grid, known_as=english)
        if english in extras:
            spec, sheet = extras[english]
            # A folder's settings may hold a game's tables, although they hold no results.
            is_ours = _has_headers_of(sheet, grid) and (is_folder or _seems_to_be_of(spec, book))
            grids.append(named if is_ours else grid)
        else:
            grids.append(_if_understood(named, grid, log) if _has_our_words(named) else grid)
    return Book(grids, book.hidden)


def _has_headers_of(sheet: ExtraSheet, grid: Grid) -> bool:
    """Whether a row has those that it needs. A list of players and points needs one more of them."""
    fields, is_header = find_headers(grid, Vocabulary(sheet.fields), sheet.required)
    least = len(sheet.required) + sheet.belongs_to_seats
    return any(len(set(row) - {None}) >= least for row in fields[is_header].tolist())


def _seems_to_be_of(spec: GameSpec, book: Book) -> bool:
    """Whether the other sheets name the game or its results: in any other game, "Cartes" may hold those."""
    extras, vocabulary = by_every_form(sheet.name for sheet in spec.extra_sheets), Vocabulary(spec.fields)
    return any(
        fold(spec.name) in grid.words or vocabulary.fields_among(grid.words).intersection(spec.results)
        for grid in book.grids
        if grid.role not in extras
    )


def _header_row(grid: Grid) -> Bools:
    """The cells of the first row that has several."""
    is_wide = grid.has_value.sum(axis=1) > 1
    return np.asarray(grid.has_value & (is_wide & (np.cumsum(is_wide) == 1))[:, None])


def _keywords(grid: Grid) -> dict[str, Keyword]:
    """The headers that are a list's own, by each folded form."""
    vocabulary = _SHEETS[grid.role].headers if grid.role in _SHEETS else None
    headers = (field.header for field in vocabulary.fields.values()) if vocabulary else ()
    return by_every_form(header for header in headers if isinstance(header, Keyword))


def _headers(grid: Grid) -> list[str]:
    return [value for value in grid.values[grid.codes[_header_row(grid)]] if isinstance(value, str)]


def _without_foreign_headers(grid: Grid) -> Grid:
    """A list with the columns that have our French or German headers left as the user's own. The same grid if
    it has none."""
    foreign = {form for form, english in _keywords(grid).items() if form != fold(english)}
    for header in _headers(grid) if foreign else ():
        if fold(header) in foreign:
            cells = _header_row(grid) & (grid.values == header)[grid.codes]
            grid = grid.with_text(cells, ignored(header))
    return grid


def _if_understood(ours: Grid, theirs: Grid, log: Log) -> Grid:
    """Chooses between the sheet with its French or German as ours, and as the user's own."""
    if ours is theirs:
        return ours
    errors = _errors(ours, log)
    # A sheet that names the system is surely ours, and no score would be right without it.
    is_certain = ours.role == "settings" and "official" in _settings_named(ours)
    if is_certain or len(errors) <= (0 if ours.known_as else len(_errors(theirs, log))):
        return ours
    message = Phrase(
        "The sheet {name:quoted} seems to hold settings, but its French or German was not used. {cause}"
    )
    log.add("sheet-passed-over", message, ours.whole, name=ours.name, cause=errors[0], if_own=ours.name)
    return theirs


def _settings_named(grid: Grid) -> set[str]:
    """The keys of the settings that the sheet names."""
    return {setting.key for setting in map(setting_called, grid.values[1:]) if setting}


def _has_our_words(grid: Grid) -> bool:
    sheet = _SHEETS[grid.role]
    if sheet is SETTINGS_SHEET:
        return bool(_settings_named(grid))
    if sheet.has_our_headers:
        return has_place_headers(grid) if sheet.name == PLACE_POINTS else sheet.has_our_headers(grid)
    # Any list may have a Name or a Value.
    ours = {form: word for form, word in _keywords(grid).items() if word not in ("Name", "Value")}
    headers = list(map(fold, _headers(grid)))
    has_a_header = not grid.words.isdisjoint(map(fold, ours.values())) or not ours.keys().isdisjoint(headers)
    has_a_slip = any(is_typo(form, header) for form in ours if len(form) > 5 for header in headers)
    is_a_list = has_a_header or has_a_slip or bool(_OF_LISTS.fields_among(grid.words))
    return is_a_list and not _OF_RESULTS.fields_among(grid.words)


def _errors(grid: Grid, log: Log) -> list[Problem]:
    trial = Log(log.sheets)
    with suppress(BrokenListing):
        _SHEETS[grid.role].read(grid, WORKBOOK, Settings(), trial)
    return [problem for problem in trial.problems if problem.severity == "error"]


def english_name(sheet: str) -> str:
    return _NAMES.get(fold(sheet), sheet)


def seems_to_hold_settings(grid: Grid) -> bool:
    """Whether a short sheet is called Settings, or names a setting of several words, in any language."""
    if not 1 < grid.has_value.sum() < 200:
        return False
    texts = (value for value in grid.values if isinstance(value, str))
    names = (text for text in texts if len(text.split()) > 1 and not read_caption(text))
    return english_name(grid.name) == "Settings" or any(map(setting_called, names))
