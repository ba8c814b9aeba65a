"""Reads the Settings sheet: a name in the first column, and its value or list along the row."""

import numpy as np

from scorebook.cells.headers import REMARKS
from scorebook.cells.parsing import Unreadable, as_text, attempt, shown
from scorebook.core.addresses import cell_name
from scorebook.core.log import Log
from scorebook.core.phrases import quoted
from scorebook.core.spelling import closest, fold
from scorebook.files.grid import Flawed, Grid
from scorebook.model.settings import Settings, TypedText
from scorebook.settings.catalogue import (
    BY_NAME,
    CIRCUIT_SETTINGS,
    SETTINGS,
    Setting,
    one_value_a_cell,
    round_and_board,
    split_numbers,
)

_BY_FOLD = {fold(setting.name): setting for setting in SETTINGS}
_HEADERS = {"setting", "settings", "name", "option"}

Cell = tuple[object, int]


def names_a_setting(value: object) -> bool:
    return fold(as_text(value)) in _BY_FOLD


def read_values(grid: Grid, origin: str, settings: Settings, log: Log) -> None:
    """Sets what the sheet gives, over whatever `settings` already holds."""
    stop = grid.width
    seen: dict[str, int] = {}
    lines = np.flatnonzero(grid.typed.any(axis=1)).tolist()
    for row in lines:
        columns = np.flatnonzero(grid.typed[row, :stop]).tolist()
        if not columns:
            continue
        (value, at), *values = ((grid.value(row, c), grid.address(row, c)) for c in columns)
        name = as_text(value)
        setting = _BY_FOLD.get(fold(name))
        if fold(name) in _HEADERS and not seen:
            stop = next((c for c in columns if fold(as_text(grid.value(row, c))) in REMARKS), stop)
        elif setting is None:
            if values or row != lines[0] or ":" in name:  # A lone first line is a title.
                _report_unknown(name, at, bool(values), settings, log)
        elif values and setting.name in seen:
            message = f"{setting.name} is also set at {cell_name(seen[setting.name])}. Keep one of the two."
            log.add("listed-twice", message, at)
            settings.broken.add(setting.name)
        elif values:
            seen[setting.name] = at
            if setting.split is split_numbers:
                _warn_of_gap(setting, grid, row, columns[1:], log)
            _set(setting, values, origin, settings, log)


def _warn_of_gap(setting: Setting, grid: Grid, row: int, columns: list[int], log: Log) -> None:
    """In a list of numbers, each one's position is its meaning."""
    for column in sorted(set(range(columns[0], columns[-1])) - set(columns))[:1]:
        message = f"{setting.name} has a gap, so the numbers after it were moved up."
        advice = "Type a number here, 0 if it is none, or close the gap."
        log.add("value-missing", f"{message} {advice}", grid.address(row, column), severity="warning")


def _report_unknown(name: str, at: int, has_value: bool, settings: Settings, log: Log) -> None:
    meant = closest(name, BY_NAME)
    advice = f"Did you mean {meant}?" if meant else "The Settings sheet of a template lists them all."
    log.add("setting-unknown", f"There is no setting called {quoted(name)}. {advice}", at)
    if meant and (has_value or ":" in name):
        settings.broken.add(meant)


def _set(setting: Setting, cells: list[Cell], origin: str, settings: Settings, log: Log) -> None:
    if setting.name == "Circuit points":  # The spreadsheet may have tried to calculate it.
        cells = [
            (value.formula if isinstance(value, Flawed) and value.formula else value, at)
            for value, at in cells
        ]
    if setting.split:
        cells = [(piece, at) for value, at in cells for piece in setting.split(value)] or cells
    else:
        # Text after a single value is a remark, unless it could be the value as well.
        rivals = [
            cell
            for cell in cells[1:]
            if attempt(setting.parse, cell[0])[1] is None and len(as_text(cell[0]).split()) < 4
        ]
        cells = cells[:1] + ([] if setting.name in ("Event", "Season", "Circuit") else rivals[:1])
    settings.given[setting.name] = TypedText(
        ", ".join(as_text(value) for value, _ in cells), cells[0][1], origin
    )
    settings.broken.discard(setting.name)
    is_lone_list = setting.split is split_numbers and len(cells) == 1
    parse = one_value_a_cell(setting.parse) if is_lone_list else setting.parse
    outcomes = [attempt(parse, value) for value, _ in cells]
    if not setting.split and len(cells) > 1:
        complaint = "is a second value for a setting that takes one. Remove one of them."
        outcomes[1] = None, Unreadable("bad-value", complaint)
    values = [value for value, _ in outcomes]
    result: object = None
    if setting.name == "Top board" and None not in values and values != [()]:
        result, fault = attempt(round_and_board, values)
        outcomes[0] = result, fault
    for (value, at), (_, fault) in zip(cells, outcomes, strict=True):
        if fault:
            message = f"{setting.name} is {shown(value)}, which {fault.complaint}"
            log.add(
                fault.code,
                message,
                at,
                harmless=setting.name in ("Event", "Compare with", "Also write", *CIRCUIT_SETTINGS),
            )
    if any(value is None for value, _ in outcomes):
        settings.broken.add(setting.name)
        result = getattr(Settings, setting.attribute)
    elif setting.name in ("Official system", "Compare with"):
        named = tuple(TypedText(str(value), at, origin) for value, (_, at) in zip(values, cells, strict=True))
        result = named if setting.split else named[0]
    elif all(value == () for value in values):  # The default was typed out, such as "none".
        result = getattr(Settings, setting.attribute)
    elif result is None:
        result = tuple(value for value in values if value != ()) if setting.split else values[0]
    setattr(settings, setting.attribute, result)
