"""Reads the Settings sheet: a name in the first column, and its value or list along the row."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from scorebook.cells.headers import heads_remarks
from scorebook.cells.parsing import Unreadable, as_text, attempt, shown
from scorebook.core.addresses import cell_name
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.phrases import commas
from scorebook.core.problems import Severity
from scorebook.core.spelling import closest, fold
from scorebook.files.grid import Flawed, Grid
from scorebook.model.settings import CIRCUIT_SETTINGS, RECORDED, Given, Settings
from scorebook.settings import foreign_words
from scorebook.settings.catalogue import SETTINGS, Setting
from scorebook.settings.foreign_words import by_foreign, forms
from scorebook.settings.parsers import one_value_a_cell, round_and_board, split_numbers

_BY_FOLD = {
    fold(name): setting
    for setting in SETTINGS
    for name in (setting.name, *forms(foreign_words.SETTINGS[setting.name]))
}
_FOREIGN_HEADERS = set(map(fold, forms(foreign_words.SETTINGS["Setting"])))
_HEADERS = {"setting", "settings", "name", "option", *_FOREIGN_HEADERS}
_VALUES = by_foreign(foreign_words.VALUES)
_TAKE_NAMES = {
    "official": (RECORDED,),
    "compare": (RECORDED, "all", "none"),
    **dict.fromkeys(
        ("event", "results_in", "ignore", "read_as", "powers", "top_board", "season", "circuit", "archive"),
        (),
    ),
}
"""Their values are the user's own words, but for these and the default."""

_ADDED_UP = ("results_in", "ignore", "read_as")
"""These may be on several lines, and a workbook's entries are added to its folder's."""
Cell = tuple[object, int]


def setting_called(value: object) -> Setting | None:
    """In any language."""
    return _BY_FOLD.get(fold(as_text(value)))


def _parse(setting: Setting, value: object) -> object:
    """In any language."""
    english = _VALUES.get(fold(value)) if isinstance(value, str) else None
    is_ours = setting.key not in _TAKE_NAMES or english in (setting.default, *_TAKE_NAMES[setting.key])
    return setting.parse(english if english and is_ours else value)


def read_values(grid: Grid, origin: str, settings: Settings, log: Log) -> Settings:
    """What the sheet gives, over whatever `settings` holds."""
    stop = grid.width
    seen: dict[str, int] = {}
    lines = np.flatnonzero(grid.has_value.any(axis=1)).tolist()
    for row in lines:
        columns = np.flatnonzero(grid.has_value[row, :stop]).tolist()
        if not columns:
            continue
        (value, at), *values = _line([(grid.value(row, c), grid.address(row, c)) for c in columns])
        name = as_text(value)
        setting = setting_called(name)
        if fold(name) in _HEADERS and not seen:
            is_foreign = bool(grid.known_as) or fold(name) in _FOREIGN_HEADERS
            headers = {column: as_text(grid.value(row, column)) for column in columns}
            stop = next((c for c in columns if heads_remarks(headers[c], is_foreign=is_foreign)), stop)
        elif setting is None:
            has_value = bool(values) or ":" in name
            if has_value or row != lines[0]:  # A lone first line is a title.
                meant = _report_unknown(name, at, log, is_foreign=bool(grid.known_as))
                settings = settings.with_broken(meant.key) if meant and has_value else settings
        elif values and setting.key in seen and setting.key not in _ADDED_UP:
            message = Phrase("{name} is also set at {cell}. Keep one of the two.")
            log.add("listed-twice", message, at, name=setting.name, cell=cell_name(seen[setting.key]))
            settings = settings.with_broken(setting.key)
        elif values:
            seen[setting.key] = at
            if setting.split is split_numbers and len(columns) > 1:
                _warn_of_gap(setting, grid, row, columns[1:], log)
            settings = _with_value(settings, setting, _cells_meant(setting, values), origin, log)
    return settings


def _line(cells: list[Cell]) -> list[Cell]:
    """Messages print a line as "Ignore | Prizes", which may as well be typed into one cell."""
    first, *pieces = as_text(cells[0][0]).strip('"').split("|")
    if not (pieces and setting_called(first)):
        return cells
    return [*((piece.strip(), cells[0][1]) for piece in (first, *pieces) if piece.strip()), *cells[1:]]


def _warn_of_gap(setting: Setting, grid: Grid, row: int, columns: list[int], log: Log) -> None:
    """In a list of numbers, each one's position is its meaning."""
    if gaps := set(range(columns[0], columns[-1])) - set(columns):
        message = Phrase(
            "{name} has a gap, so the numbers after it were moved up. Type a number here, 0 if it is none, "
            "or close the gap."
        )
        log.add("value-missing", message, grid.address(row, min(gaps)), severity="warning", name=setting.name)


def _report_unknown(name: str, at: int, log: Log, *, is_foreign: bool) -> Setting | None:
    """Returns the setting that was probably meant. A French or German sheet may have the user's own lines."""
    meant = setting_called(closest(name, _BY_FOLD))
    if meant:
        message = Phrase("There is no setting called {name:quoted}. Did you mean {meant}?")
    else:
        message = Phrase(
            "There is no setting called {name:quoted}. The Settings sheet of a template lists them all."
        )
    severity: Severity = "warning" if is_foreign and not meant else "error"
    log.add("setting-unknown", message, at, severity=severity, name=name, meant=meant and meant.name)
    return meant


def _cells_meant(setting: Setting, cells: list[Cell]) -> list[Cell]:
    """A list's values, one by one. Text after a single value is a remark, unless it could be the value."""
    if setting.key in ("circuit_points", *_ADDED_UP):  # The spreadsheet may have tried to calculate it.
        cells = [(v.formula if isinstance(v, Flawed) and v.formula else v, at) for v, at in cells]
    if setting.split:
        return [(piece, at) for value, at in cells for piece in setting.split(value)] or cells
    if setting.key not in ("event", "date", "season", "circuit", "archive"):
        for value, at in cells[1:]:
            if attempt(partial(_parse, setting), value)[1] is None and len(as_text(value).split()) < 4:
                return [cells[0], (value, at)]
    return cells[:1]


def _with_value(settings: Settings, setting: Setting, cells: list[Cell], origin: str, log: Log) -> Settings:
    key, text = (
        setting.key,
        commas(value if isinstance(value, float) else as_text(value) for value, _ in cells),
    )
    values = _parsed(setting, cells, log)
    result: Any
    if key in _ADDED_UP:
        added = (Given(value, at, origin) for value, (_, at) in zip(values, cells, strict=True) if value)
        # A workbook that says where its results are has the last word on that.
        result = (*(e for e in getattr(settings, key) if key != "results_in" or e.origin == origin), *added)
        text = ", ".join(entry.text for entry in result) or text
    elif None in values or all(value == () for value in values):  # () is the default typed out.
        result = getattr(Settings, key)
    elif key in ("official", "compare"):
        named = tuple(Given(str(value), at, origin) for value, (_, at) in zip(values, cells, strict=True))
        result = named if setting.split else named[0]
    elif setting.split and key != "top_board":
        result = tuple(value for value in values if value != ())
    else:
        result = values[0]
    broken = settings.broken | {key} if None in values else settings.broken - {key}
    given = {**settings.given, key: Given(text, cells[0][1], origin)}
    return replace(settings, given=given, broken=broken, **{key: result})


def _parsed(setting: Setting, cells: list[Cell], log: Log) -> list[Any]:
    """None for each value that has an error."""
    is_lone_list = setting.split is split_numbers and len(cells) == 1
    parse = partial(_parse, setting)
    outcomes = [attempt(one_value_a_cell(parse) if is_lone_list else parse, value) for value, _ in cells]
    if not setting.split and len(cells) > 1:
        complaint = Phrase("is a second value for a setting that takes one. Remove one of them.")
        outcomes[1] = None, Unreadable("bad-value", complaint)
    values = [value for value, _ in outcomes]
    if setting.key == "top_board" and None not in values and values != [()]:
        outcomes[0] = attempt(round_and_board, values)
    harmless = setting.key in ("event", "compare", "also_write", "language", *CIRCUIT_SETTINGS)
    for (value, at), (_, fault) in zip(cells, outcomes, strict=True):
        if fault:
            message = Phrase("{name} is {value}, which {complaint}")
            log.add(
                fault.code,
                message,
                at,
                harmless=harmless,
                name=setting.name,
                value=shown(value),
                complaint=fault.complaint,
            )
    return [value for value, _ in outcomes]
