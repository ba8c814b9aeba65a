"""Reads the Formulas and Place points sheets.

A user may have had a sheet of either name for their own purposes, so one without our headers is left alone.
"""

import re

import numpy as np

from scorebook.cells.headers import Vocabulary
from scorebook.cells.numbers import decimal_number, whole_number
from scorebook.cells.parsing import DATES, as_text, attempt, looks_numeric, one_of, shown
from scorebook.core.addresses import cell_name
from scorebook.core.arrays import present
from scorebook.core.log import Log
from scorebook.core.phrases import ordinal
from scorebook.core.spelling import fold, fold_with_signs
from scorebook.files.grid import Flawed, Grid
from scorebook.model.maps import MOST_POWERS
from scorebook.model.settings import FormulaLine, FormulaRule, PlacePoints, Settings, TypedText

FORMULAS, PLACE_POINTS = "Formulas", "Place points"
COUNTS_IN = ("draw", "solo", "both", "neither")
_PLACES = [ordinal(place) for place in range(1, 2 * MOST_POWERS + 1)]
_HEADERS = {
    fold(FORMULAS): (
        Vocabulary({"System": "", "Part": "", "Formula": "", "Counts in": ""}),
        {"System", "Formula"},
    ),
    fold(PLACE_POINTS): (Vocabulary(dict.fromkeys(["Players", *_PLACES], "")), {"Players", "1st"}),
}
_counts_in = one_of({word: word for word in COUNTS_IN} | {"draws": "draw", "solos": "solo"}, COUNTS_IN)

_STRAY = "numbers under another header"

CellsByHeader = dict[str, tuple[object, int]]
"""By header, a cell's value and its address."""


def holds_own_rules(grid: Grid) -> bool:
    return _lines(grid) is not None


def _lines(grid: Grid) -> list[CellsByHeader] | None:
    if fold(grid.name) not in _HEADERS:
        return None
    vocabulary, required = _HEADERS[fold(grid.name)]
    fields = grid.each(vocabulary.field, None)
    tops = [row for row in range(grid.height) if required <= set(fields[row])]
    if not tops:
        return None
    columns = {name: column for column, name in reversed(list(enumerate(fields[tops[0]]))) if name}
    for column in np.flatnonzero(grid.typed[tops[0]] & ~present(fields[tops[0]])).tolist():
        values = grid.values[grid.codes[tops[0] + 1 :, column][grid.typed[tops[0] + 1 :, column]]]
        if "Formula" in columns and len(values) and all(fold(as_text(v)) in COUNTS_IN for v in values):
            columns.setdefault("Counts in", column)
        elif "1st" in columns and any(map(looks_numeric, values)):
            columns.setdefault(_STRAY, column)
    rows = np.flatnonzero(grid.typed[:, list(columns.values())].any(axis=1)).tolist()
    return [
        {name: (grid.value(row, column), grid.address(row, column)) for name, column in columns.items()}
        for row in rows
        if row > tops[0] and row not in tops
    ]


def read_formulas(grid: Grid, origin: str, settings: Settings) -> None:
    """A blank System means "as above", and one that starts with # is a comment, with all its lines."""
    rules: dict[str, FormulaRule] = {}
    name = None
    for line in _lines(grid) or ():
        typed = as_text(line["System"][0])
        if typed.startswith("#") and line["Formula"][0] is None and name and not name.text.startswith("#"):
            name = None  # After such a line a blank System is ambiguous, so the next line must name its own.
            continue
        if typed or name is None:
            name = TypedText(typed, line["System"][1], origin)
        if not name.text.startswith("#"):
            rule = rules.setdefault(fold(name.text), FormulaRule(name, is_surely_meant="Counts in" in line))
            read = _formula_line(line, len(rule.lines) + 1)
            if clash := name_clash(name, rule.name):
                read = read._replace(fault=f"is under another name: {clash}", fault_at=name.at)
            rule.lines.append(read)
    settings.formulas |= rules
    for key in rules:  # A workbook's formulas outrank its folder's house rule of the same name.
        if key in settings.house_rules and settings.house_rules[key].name.origin != origin:
            del settings.house_rules[key]


def name_clash(name: TypedText, earlier: TypedText) -> str:
    """For two names with the same letters and digits: a complaint if they differ in a sign, or else ""."""
    if fold_with_signs(name.text) == fold_with_signs(earlier.text):
        return ""
    return f"{name.text} can't be told from {earlier.text}. Make them differ in a letter or a digit."


def _formula_line(line: CellsByHeader, number: int) -> FormulaLine:
    (value, at), (counts, counts_at) = line["Formula"], line.get("Counts in", (None, 0))
    part = as_text(line.get("Part", (None,))[0]) or f"part {number}"
    counts_in, fault = ("both", None) if counts is None else attempt(_counts_in, counts)
    read = FormulaLine(part, as_text(value), counts_in or "both", at)
    if fault:
        return read._replace(
            fault=f"has {shown(counts)} for Counts in, which {fault.complaint}", fault_at=counts_at
        )
    if isinstance(value, Flawed) and value.formula:  # The spreadsheet tried to calculate it.
        return read._replace(formula=re.sub(r"(?i)_xl\w+\.", "", value.formula))
    if isinstance(value, (Flawed, *DATES)):
        return read._replace(
            fault="was changed by the spreadsheet. Type it again, with an apostrophe before it."
        )
    if isinstance(value, int | float):
        return read._replace(formula=repr(float(value)).removesuffix(".0"))
    return (
        read._replace(formula=value)
        if isinstance(value, str)
        else read._replace(fault="has no Formula. Fill it in, or clear the line.")
    )


def read_place_points(grid: Grid, origin: str, settings: Settings, log: Log) -> None:
    lines, errors = _lines(grid), len(log.entries)
    tables: dict[int | None, tuple[float, ...]] = {}
    seen: dict[int | None, int] = {}
    if lines is None and grid.each(looks_numeric, False).sum() > 1:
        message = (
            f"The sheet {PLACE_POINTS} was not used. To be, it needs the headers Players, 1st, 2nd and so on."
        )
        log.add("sheet-passed-over", message, grid.address(*np.argwhere(grid.typed)[0]))
    for line in lines or ():
        if line.get(_STRAY, (None,))[0] is not None:
            message = "This number is under no place. Head the columns 1st, 2nd, 3rd and so on, or remove it."
            log.add("column-misspelt", message, line[_STRAY][1], severity="error")
        (typed, at), cells = line["Players"], [line.get(place, (None, line["1st"][1])) for place in _PLACES]
        is_any = fold(as_text(typed)) in ("", "any")
        players, fault = (None, None) if is_any else attempt(whole_number(1, 1000), typed)
        if fault:
            log.add(fault.code, f"This line has {shown(typed)} for Players, which {fault.complaint}", at)
        elif seen.setdefault(players, at) != at:
            log.add(
                "listed-twice", f"This number of players is also at {cell_name(seen[players])}. Keep one.", at
            )
        cells = cells[: max((n for n, (value, _) in enumerate(cells) if value is not None), default=0) + 1]
        parse, points = decimal_number([value for value, _ in cells]), []
        for place, (value, cell) in zip(_PLACES, cells, strict=False):
            amount, fault = (None, None) if value is None else attempt(parse, value)
            if amount is None:
                complaint = (
                    f"{shown(value)} for {place}, which {fault.complaint}"
                    if fault
                    else f"no points for {place}. Type them; 0 if none."
                )
                log.add(fault.code if fault else "value-missing", f"This line has {complaint}", cell)
            points.append(amount or 0)
        tables[players] = tuple(points)
    if lines:
        settings.place_points = PlacePoints(
            lines[0]["Players"][1], origin, tables if len(log.entries) == errors else {}
        )
