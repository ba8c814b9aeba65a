"""Reads the Settings sheet: a name in the first column, and its value or list along the row."""

from dataclasses import replace
from typing import Any

import numpy as np

from scorebook.cells.headers import heads_remarks
from scorebook.core.addresses import NOWHERE, cell_name
from scorebook.core.language import Keyword, Phrase
from scorebook.core.log import Log
from scorebook.core.parsing import Flawed, Unreadable, as_text, attempt, shown
from scorebook.core.problems import Severity
from scorebook.core.spelling import by_every_form, closest, fold
from scorebook.core.wording import AS_GIVEN, commas, say
from scorebook.files.grid import Grid
from scorebook.model.flags import Flags
from scorebook.model.setting import FOLDER, PROGRAM, UNSET, Form, Given, Scope, Setting
from scorebook.model.setting_values import one_value_a_cell, split_numbers
from scorebook.model.settings import SETTINGS, Settings

_BY_NAME = {setting.name: setting for setting in SETTINGS.values()}
_NAMES = by_every_form(_BY_NAME)
_FOREIGN_HEADERS = set(map(fold, Keyword("Setting", "Paramètre, Réglage; Einstellung").other_forms))
_HEADERS = {"setting", "settings", "name", "option", *_FOREIGN_HEADERS}
Cell = tuple[object, int]


def setting_called(value: object) -> Setting | None:
    """The setting that a cell names, in any language."""
    name = _NAMES.get(fold(as_text(value)))
    return _BY_NAME[name] if name else None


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
        elif values and origin == FOLDER and Scope.WORKBOOK in setting.scope:
            message = Phrase(
                "{name} applies only in an event's own workbook, so it was not used. Move it there."
            )
            log.add("setting-unused", message, at, name=setting.name)
        elif values and setting.key in seen and not setting.form.has_lines:
            message = Phrase("{name} is also set at {cell}. Keep one of the two.")
            log.add("listed-twice", message, at, name=setting.name, cell=cell_name(seen[setting.key]))
            settings = settings.with_broken(setting.key)
        elif values:
            seen[setting.key] = at
            if setting.split is split_numbers and len(columns) > 1:
                _warn_of_gap(setting, grid, row, columns[1:], log)
            settings = _with_value(settings, setting, _cells_meant(setting, values), origin, log)
    return settings


def with_lines_of_flags(settings: Settings, flags: Flags, log: Log) -> Settings:
    """What a program gives, over whatever `settings` holds."""
    for key, values in flags.settings:
        cells = _cells_meant(SETTINGS[key], [(value, NOWHERE) for value in values])
        settings = _with_value(settings, SETTINGS[key], cells, PROGRAM, log)
    return settings


def _line(cells: list[Cell]) -> list[Cell]:
    """Messages print a line as "Ignore | Prizes", which may as well be typed into one cell."""
    first, *pieces = as_text(cells[0][0]).strip('"').split("|")
    if not (pieces and setting_called(first)):
        return cells
    return [*((piece.strip(), cells[0][1]) for piece in (first, *pieces) if piece.strip()), *cells[1:]]


def _warn_of_gap(setting: Setting, grid: Grid, row: int, columns: list[int], log: Log) -> None:
    """Warns of a blank cell among a setting's values.

    In a list of numbers, each one's position is its meaning.
    """
    if gaps := set(range(columns[0], columns[-1])) - set(columns):
        message = Phrase(
            "{name} has a gap, so the numbers after it were moved up. Type a number here, 0 if it is none, "
            "or close the gap."
        )
        log.add(
            "value-missing", message, grid.address(row, min(gaps)), severity="question", name=setting.name
        )


def _report_unknown(name: str, at: int, log: Log, *, is_foreign: bool) -> Setting | None:
    """Returns the setting that was probably meant. A French or German sheet may have the user's own lines."""
    meant = setting_called(closest(name, _NAMES))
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
    if setting.form is Form.FORMULA or setting.form.has_lines:
        cells = [(v.formula if isinstance(v, Flawed) and v.formula else v, at) for v, at in cells]
    if setting.form.is_list:
        return [(piece, at) for value, at in cells for piece in setting.split(value)] or cells
    if setting.form is not Form.TITLE:
        for value, at in cells[1:]:
            if attempt(setting.read, value)[1] is None and len(as_text(value).split()) < 4:
                return [cells[0], (value, at)]
    return cells[:1]


def _with_value(settings: Settings, setting: Setting, cells: list[Cell], origin: str, log: Log) -> Settings:
    key, text = (
        setting.key,
        commas(value if isinstance(value, float) else as_text(value) for value, _ in cells),
    )
    parsed = _parsed(setting, cells, log)
    values = [
        value._replace(at=at, origin=origin) if isinstance(value, Given) else value
        for value, (_, at) in zip(parsed, cells, strict=True)
        if value is not None and value is not UNSET
    ]
    result: Any
    is_broken = None in parsed
    if setting.form.has_lines:
        is_added = setting.form is Form.ADDED_LINES
        result = (*(entry for entry in getattr(settings, key) if is_added or entry.origin == origin), *values)
        text = ", ".join(entry.text for entry in result) or text
    elif is_broken or not values:
        result = getattr(Settings, key)
    elif setting.form.is_list:
        result, fault = attempt(setting.combine, values)
        _report(setting, cells[0], fault, log)
        is_broken = bool(fault)
    else:
        result = values[0]
    broken = settings.broken | {key} if is_broken else settings.broken - {key}
    given = {**settings.given, key: Given(text, cells[0][1], origin)}
    return replace(settings, given=given, broken=broken, **{key: result})


def _parsed(setting: Setting, cells: list[Cell], log: Log) -> list[object]:
    """Each cell's value, or None if it has an error."""
    is_lone_list = setting.split is split_numbers and len(cells) == 1
    outcomes = [
        attempt(one_value_a_cell(setting.read) if is_lone_list else setting.read, value) for value, _ in cells
    ]
    if not setting.form.is_list and len(cells) > 1:
        complaint = Phrase("is a second value for a setting that takes one. Remove one of them.")
        outcomes[1] = None, Unreadable("bad-value", complaint)
    for cell, (_, fault) in zip(cells, outcomes, strict=True):
        _report(setting, cell, fault, log)
    return [value for value, _ in outcomes]


def _report(setting: Setting, cell: Cell, fault: Unreadable | None, log: Log) -> None:
    if fault:
        value, at = cell
        message = say(
            "{name} is {value}, which {complaint}",
            name=setting.name,
            value=shown(value),
            complaint=fault.complaint,
        )
        log.add(fault.code, AS_GIVEN, at, harmless=setting.is_harmless, text=message)
