"""Reads the Formulas and Place points sheets.

A user may have had a sheet of either name for their own purposes, so one without our headers is left alone.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from scorebook.cells.headers import Vocabulary
from scorebook.cells.listing import ListingLine, find_headers, lines_of, listed_rows
from scorebook.core.addresses import cell_name
from scorebook.core.arrays import present
from scorebook.core.language import Keyword, Phrase
from scorebook.core.log import Log
from scorebook.core.numbers import decimal_number, whole_number
from scorebook.core.parsing import DATES, Flawed, as_text, attempt, looks_numeric, one_of, shown, unreadable
from scorebook.core.places import place_header
from scorebook.core.spelling import fold, fold_with_signs
from scorebook.core.wording import AS_GIVEN, english_ordinal, say
from scorebook.files.grid import Grid
from scorebook.model.maps import MOST_POWERS
from scorebook.model.setting import Given
from scorebook.model.settings import Settings
from scorebook.model.side_sheets import PLACE_POINTS, FormulaLine, FormulaRule, PlacePoints
from scorebook.model.spec import Field

FORMULAS = Keyword("Formulas", "Formules; Formeln")
COUNTS_IN = (Phrase("draw"), Phrase("solo"), Phrase("both"), Phrase("neither"))
_PLACES = [english_ordinal(place) for place in range(1, 2 * MOST_POWERS + 1)]
_FORMULA_FIELDS = (
    Field("system", Keyword("System", "Système; System")),
    Field("part", Keyword("Part", "Composante; Teil")),
    Field("formula", Keyword("Formula", "Formule; Formel")),
    Field("counts_in", Keyword("Counts in", "Compte pour; Zählt bei")),
)
_FRENCH_PLACES = {1: "1er, 1re"} | {place: f"{place}e, {place}ème" for place in range(2, 21)}
_PLACE_FIELDS = (
    Field("players", Keyword("Players", "Joueurs; Spieler")),
    *(
        Field(place, Keyword(place, f"{_FRENCH_PLACES[n]}; {n}. Platz" if n in _FRENCH_PLACES else ""))
        for n, place in enumerate(_PLACES, 1)
    ),
)
_HEADERS = {
    fold(FORMULAS): (Vocabulary(_FORMULA_FIELDS), {"system", "formula"}),
    fold(PLACE_POINTS): (Vocabulary(_PLACE_FIELDS), {"players", "1st"}),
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


def holds_own_rules(grid: Grid) -> bool:
    return _lines(grid, Log()) is not None


def are_headers_of_formulas(headers: Iterable[str]) -> bool:
    vocabulary, required = _HEADERS[fold(FORMULAS)]
    return required <= set(map(vocabulary.field, headers))


def has_place_headers(grid: Grid) -> bool:
    """Whether a sheet is meant for place points: it has their headers, or at least those of two places."""
    vocabulary, _ = _HEADERS[fold(PLACE_POINTS)]
    return holds_own_rules(grid) or len(vocabulary.fields_among(grid.words) - {"players"}) > 1


def _lines(grid: Grid, log: Log) -> list[ListingLine] | None:
    """The sheet's lines. None if it lacks our headers."""
    if grid.role not in _HEADERS:
        return None
    vocabulary, required = _HEADERS[grid.role]
    fields, is_header = find_headers(grid, vocabulary, required)
    if not is_header.any():
        return None
    top = int(is_header.argmax())
    columns = {name: column for column, name in reversed(list(enumerate(fields[top]))) if name}
    is_ours = present(fields[top])
    follows_ours = np.append(False, is_ours[:-1])  # Such a column may have lost its header.
    for column in np.flatnonzero((grid.has_value[top] | follows_ours) & ~is_ours).tolist():
        values = grid.values[grid.codes[top + 1 :, column][grid.has_value[top + 1 :, column]]]
        if "formula" in columns and len(values) and all(fold(as_text(v)) in COUNTS_IN for v in values):
            columns.setdefault("counts_in", column)
        elif "1st" in columns and any(map(looks_numeric, values)):
            columns.setdefault(_STRAY, column)
    lines = np.flatnonzero(grid.has_value[:, list(columns.values())].any(axis=1) & ~is_header)
    return lines_of(listed_rows(grid, lines[lines > top], columns), vocabulary, log)


def read_formulas(grid: Grid, origin: str, settings: Settings, log: Log) -> Settings:
    """The settings with the Formulas sheet's systems.

    A blank System means "as above", and one that starts with # is a comment, with all its lines.
    """
    rules: dict[str, FormulaRule] = {}
    name = None
    for line in _lines(grid, log) or ():
        text = as_text(line.value("system"))
        if text.startswith("#") and line.value("formula") is None and name and not name.text.startswith("#"):
            name = None  # After such a line a blank System is ambiguous, so the next line must name its own.
            continue
        if text or name is None:
            name = Given(text, line.at("system"), origin)
        if not name.text.startswith("#"):
            rule = rules.get(
                fold(name.text), FormulaRule(name, has_all_headers="counts_in" in line.rows.fields)
            )
            read = _formula_line(line, len(rule.lines) + 1)
            if clash := name_clash(name, rule.name):
                read = read._replace(
                    fault=say("is under another name: {clash}", clash=clash), fault_at=name.at
                )
            rules[fold(name.text)] = rule._replace(lines=(*rule.lines, read))
    # A workbook's formulas outrank its folder's house rule of the same name.
    kept = {
        key: rule
        for key, rule in settings.house_rules.items()
        if key not in rules or rule.name.origin == origin
    }
    return replace(settings, formulas={**settings.formulas, **rules}, house_rules=kept)


def name_clash(name: Given, earlier: Given) -> str:
    """A complaint if two names with the same letters and digits differ in a sign, or else ""."""
    if fold_with_signs(name.text) == fold_with_signs(earlier.text):
        return ""
    message = Phrase("{name} can't be told from {earlier}. Make them differ in a letter or a digit.")
    return say(message, name=name.text, earlier=earlier.text)


def _formula_line(line: ListingLine, number: int) -> FormulaLine:
    value, counts, part = line.value("formula"), line.value("counts_in"), as_text(line.value("part"))
    counts_in, fault = ("both", None) if counts is None else attempt(_counts_in, counts)
    read = FormulaLine(
        part or say("part {number}", number=number),
        bool(part),
        as_text(value),
        counts_in or "both",
        line.at("formula"),
    )
    if fault:
        message = Phrase("has {value} for Counts in, which {complaint}")
        return read._replace(
            fault=say(message, value=shown(counts), complaint=fault.complaint), fault_at=line.at("counts_in")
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


def read_place_points(grid: Grid, origin: str, settings: Settings, log: Log) -> Settings:
    lines = _lines(grid, log)
    if lines is None and grid.each(looks_numeric, False).sum() > 1:
        warning = Phrase(
            "The sheet Place points was not used. To be, it needs the headers Players, 1st, 2nd and so on."
        )
        log.add("sheet-passed-over", warning, grid.address(*np.argwhere(grid.has_value)[0]), if_own=grid.name)
    if not lines:
        return settings
    tables: dict[int | None, tuple[float, ...]] = {}
    seen: dict[int | None, int] = {}
    for line in lines:
        if line.value(_STRAY) is not None:
            message = Phrase(
                "This number is under no place. Head the columns 1st, 2nd, 3rd and so on, or remove it."
            )
            line.reject(_STRAY, "column-misspelt", message)
        is_any = fold(as_text(line.value("players"))) in (
            "",
            "any",
            "all",
            "tous",
            "toutes",
            "tout",
            "alle",
            "beliebig",
        )
        players = None if is_any else line.get("players", whole_number(1, 1000))
        if "players" not in line.bad and seen.setdefault(players, line.at("players")) != line.at("players"):
            message = Phrase("This number of players is also at {cell}. Keep one.")
            line.reject("players", "listed-twice", message, cell=cell_name(seen[players]))
        tables[players] = _points_by_place(line)
    has_error = any(line.bad for line in lines)
    return replace(
        settings, place_points=PlacePoints(lines[0].at("players"), origin, {} if has_error else tables)
    )


def _points_by_place(line: ListingLine) -> tuple[float, ...]:
    """The line's points, down to the last place that has any."""
    last = max((n for n, place in enumerate(_PLACES) if line.value(place) is not None), default=0)
    parse, points = decimal_number(map(line.value, _PLACES[: last + 1])), []
    for position, key in enumerate(_PLACES[: last + 1], 1):
        place, value = place_header(position), line.value(key)
        amount, fault = (None, None) if value is None else attempt(parse, value)
        if value is None:
            message = Phrase("This line has no points for {place}. Type them; 0 if none.")
            line.reject(key if key in line.rows.fields else "1st", "value-missing", message, place=place)
        elif amount is None and fault:
            line.reject(key, fault.code, AS_GIVEN, text=unreadable(line.subject, value, place, fault))
        points.append(amount or 0)
    return tuple(points)
