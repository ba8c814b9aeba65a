"""Reads the Formulas and Place points sheets.

A user may have had a sheet of either name for their own purposes, so one without our headers is left alone.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import cast

import numpy as np

from scorebook.cells.numbers import decimal_number, whole_number
from scorebook.cells.parsing import DATES, as_text, attempt, looks_numeric, one_of, shown, unreadable
from scorebook.core.addresses import cell_name
from scorebook.core.arrays import present
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.phrases import english_ordinal
from scorebook.core.places import place_header
from scorebook.core.spelling import fold, fold_with_signs
from scorebook.core.wording import AS_GIVEN, say
from scorebook.files.grid import Flawed, Grid
from scorebook.model.maps import MOST_POWERS
from scorebook.model.settings import PLACE_POINTS, FormulaLine, FormulaRule, Given, PlacePoints, Settings
from scorebook.model.spec import Field
from scorebook.settings.foreign_words import vocabulary_of

FORMULAS = Phrase("Formulas")
COUNTS_IN = (Phrase("draw"), Phrase("solo"), Phrase("both"), Phrase("neither"))
_PLACES = [english_ordinal(place) for place in range(1, 2 * MOST_POWERS + 1)]
_FORMULA_FIELDS = (
    Field("system", Phrase("System")),
    Field("part", Phrase("Part")),
    Field("formula", Phrase("Formula")),
    Field("counts_in", Phrase("Counts in")),
)
_PLACE_FIELDS = (
    Field("players", Phrase("Players")),
    *(Field(place, cast(Phrase, place)) for place in _PLACES),
)
_HEADERS = {
    fold(FORMULAS): (vocabulary_of(FORMULAS, _FORMULA_FIELDS), {"system", "formula"}),
    fold(PLACE_POINTS): (vocabulary_of(PLACE_POINTS, _PLACE_FIELDS), {"players", "1st"}),
}
_OTHER_WORDS = {
    "draw": "draws, nulle, remis",
    "solo": "solos",
    "both": "les deux, beide",
    "neither": "aucun, keines",
}
_counts_in = one_of(
    {word: ours for ours, others in _OTHER_WORDS.items() for word in (ours, *others.split(", "))}, COUNTS_IN
)

_STRAY = "numbers under another header"

CellsByHeader = dict[str, tuple[object, int]]
"""By key, a cell's value and its address."""


def holds_own_rules(grid: Grid) -> bool:
    return _lines(grid) is not None


def are_headers_of_formulas(headers: Iterable[str]) -> bool:
    vocabulary, required = _HEADERS[fold(FORMULAS)]
    return required <= set(map(vocabulary.field, headers))


def has_place_headers(grid: Grid) -> bool:
    """Whether a sheet is meant for place points: it has their headers, or at least those of two places."""
    vocabulary, _ = _HEADERS[fold(PLACE_POINTS)]
    return holds_own_rules(grid) or len(vocabulary.fields_among(grid.words) - {"players"}) > 1


def _lines(grid: Grid) -> list[CellsByHeader] | None:
    if grid.role not in _HEADERS:
        return None
    vocabulary, required = _HEADERS[grid.role]
    fields = grid.each(vocabulary.field, None)
    tops = [row for row in range(grid.height) if required <= set(fields[row])]
    if not tops:
        return None
    columns = {name: column for column, name in reversed(list(enumerate(fields[tops[0]]))) if name}
    is_ours = present(fields[tops[0]])
    follows_ours = np.append(False, is_ours[:-1])  # Such a column may have lost its header.
    for column in np.flatnonzero((grid.has_value[tops[0]] | follows_ours) & ~is_ours).tolist():
        values = grid.values[grid.codes[tops[0] + 1 :, column][grid.has_value[tops[0] + 1 :, column]]]
        if "formula" in columns and len(values) and all(fold(as_text(v)) in COUNTS_IN for v in values):
            columns.setdefault("counts_in", column)
        elif "1st" in columns and any(map(looks_numeric, values)):
            columns.setdefault(_STRAY, column)
    rows = np.flatnonzero(grid.has_value[:, list(columns.values())].any(axis=1)).tolist()
    return [
        {name: (grid.value(row, column), grid.address(row, column)) for name, column in columns.items()}
        for row in rows
        if row > tops[0] and row not in tops
    ]


def read_formulas(grid: Grid, origin: str, settings: Settings) -> Settings:
    """A blank System means "as above", and one that starts with # is a comment, with all its lines."""
    rules: dict[str, FormulaRule] = {}
    name = None
    for line in _lines(grid) or ():
        text = as_text(line["system"][0])
        if text.startswith("#") and line["formula"][0] is None and name and not name.text.startswith("#"):
            name = None  # After such a line a blank System is ambiguous, so the next line must name its own.
            continue
        if text or name is None:
            name = Given(text, line["system"][1], origin)
        if not name.text.startswith("#"):
            rule = rules.get(fold(name.text), FormulaRule(name, has_all_headers="counts_in" in line))
            read = _formula_line(line, len(rule.lines) + 1)
            if clash := name_clash(name, rule.name):
                read = read._replace(
                    fault=say("is under another name: {clash}", clash=clash), fault_at=name.at
                )
            rules[fold(name.text)] = replace(rule, lines=(*rule.lines, read))
    # A workbook's formulas outrank its folder's house rule of the same name.
    kept = {
        key: rule
        for key, rule in settings.house_rules.items()
        if key not in rules or rule.name.origin == origin
    }
    return replace(settings, formulas={**settings.formulas, **rules}, house_rules=kept)


def name_clash(name: Given, earlier: Given) -> str:
    """For two names with the same letters and digits: a complaint if they differ in a sign, or else ""."""
    if fold_with_signs(name.text) == fold_with_signs(earlier.text):
        return ""
    message = Phrase("{name} can't be told from {earlier}. Make them differ in a letter or a digit.")
    return say(message, name=name.text, earlier=earlier.text)


def _formula_line(line: CellsByHeader, number: int) -> FormulaLine:
    (value, at), (counts, counts_at) = line["formula"], line.get("counts_in", (None, 0))
    part = as_text(line.get("part", (None,))[0]) or say("part {number}", number=number)
    counts_in, fault = ("both", None) if counts is None else attempt(_counts_in, counts)
    read = FormulaLine(part, as_text(value), counts_in or "both", at)
    if fault:
        message = Phrase("has {value} for Counts in, which {complaint}")
        return read._replace(
            fault=say(message, value=shown(counts), complaint=fault.complaint), fault_at=counts_at
        )
    if isinstance(value, Flawed) and value.formula:  # The spreadsheet tried to calculate it.
        return read._replace(formula=re.sub(r"(?i)_xl\w+\.", "", value.formula))
    if isinstance(value, (Flawed, *DATES)):
        return read._replace(
            fault=say("was changed by the spreadsheet. Type it again, with an apostrophe before it.")
        )
    if isinstance(value, int | float):
        return read._replace(formula=repr(float(value)).removesuffix(".0"))
    return (
        read._replace(formula=value)
        if isinstance(value, str)
        else read._replace(fault=say("has no Formula. Fill it in, or clear the line."))
    )


def read_place_points(grid: Grid, origin: str, log: Log) -> PlacePoints | None:
    lines = _lines(grid)
    if lines is None and grid.each(looks_numeric, False).sum() > 1:
        warning = Phrase(
            "The sheet Place points was not used. To be, it needs the headers Players, 1st, 2nd and so on."
        )
        log.add("sheet-passed-over", warning, grid.address(*np.argwhere(grid.has_value)[0]))
    if not lines:
        return None
    tables: dict[int | None, tuple[float, ...]] = {}
    seen: dict[int | None, int] = {}
    faults: list[tuple[str, str, int]] = []
    for line in lines:
        if line.get(_STRAY, (None,))[0] is not None:
            message = say(
                "This number is under no place. Head the columns 1st, 2nd, 3rd and so on, or remove it."
            )
            faults.append(("column-misspelt", message, line[_STRAY][1]))
        value, at = line["players"]
        is_any = fold(as_text(value)) in ("", "any", "all", "tous", "toutes", "tout", "alle", "beliebig")
        players, fault = (None, None) if is_any else attempt(whole_number(1, 1000), value)
        if fault:
            faults.append((fault.code, unreadable(say("This line"), value, say("Players"), fault), at))
        elif seen.setdefault(players, at) != at:
            message = say(
                "This number of players is also at {cell}. Keep one.", cell=cell_name(seen[players])
            )
            faults.append(("listed-twice", message, at))
        tables[players] = _points_by_place(line, faults)
    for code, message, at in faults:
        log.add(code, AS_GIVEN, at, severity="error", text=message)
    return PlacePoints(lines[0]["players"][1], origin, {} if faults else tables)


def _points_by_place(line: CellsByHeader, faults: list[tuple[str, str, int]]) -> tuple[float, ...]:
    """Adds to `faults` the code, the message and the address of each."""
    cells = [line.get(place, (None, line["1st"][1])) for place in _PLACES]
    cells = cells[: max((n for n, (value, _) in enumerate(cells) if value is not None), default=0) + 1]
    parse, points = decimal_number([value for value, _ in cells]), []
    for position, (value, at) in enumerate(cells, 1):
        place = place_header(position)
        amount, fault = (None, None) if value is None else attempt(parse, value)
        if value is None:
            message = say("This line has no points for {place}. Type them; 0 if none.", place=place)
            faults.append(("value-missing", message, at))
        elif amount is None and fault:
            faults.append((fault.code, unreadable(say("This line"), value, place, fault), at))
        points.append(amount or 0)
    return tuple(points)
