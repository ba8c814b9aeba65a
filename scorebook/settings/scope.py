"""The director's word on what counts: `Results in`, `Confirm`, `Ignore` and `Read as`. It outranks every
rule."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

import numpy as np

from scorebook.cells.headers import Vocabulary
from scorebook.core.addresses import column_number
from scorebook.core.answers import CONFIRM, IGNORE, READ_AS, Answers
from scorebook.core.arrays import Bools, Ints
from scorebook.core.labels import subject_key
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.own_columns import ignored
from scorebook.core.parsing import as_text, looks_numeric
from scorebook.core.problems import Level
from scorebook.core.spelling import fold, fold_with_signs, is_typo, name_key, suggestion
from scorebook.core.wording import say
from scorebook.files.book import Book
from scorebook.files.grid import Grid
from scorebook.model.checks import SheetRange, Verdict
from scorebook.model.fields import (
    BOARD,
    DIRECTORS_FIELDS,
    NAME_FIELDS,
    PLACE,
    POWER_FIELDS,
    REPLACEMENT_FIELDS,
    ROUND,
    TEAM,
    WINNER,
)
from scorebook.model.setting import FOLDER, WORKBOOK, Given
from scorebook.model.setting_values import header_and_meaning
from scorebook.model.settings import Settings
from scorebook.settings.side_sheets import SIDE_SHEETS

_OUR_HEADERS = Vocabulary(
    [ROUND, BOARD, *NAME_FIELDS, *DIRECTORS_FIELDS, *POWER_FIELDS, *REPLACEMENT_FIELDS, PLACE, WINNER, TEAM]
)
_RANGE = re.compile(r"([A-Z]{1,3})?(\d{1,7})?(?::([A-Z]{1,3})?(\d{1,7})?)?")


def with_answers(settings: Settings, answers: Answers) -> Settings:
    """The settings with their answers. An entry that starts with the file's name, as "june.xlsx Round 2"
    does, loses that and becomes the file's own."""
    name, stem = re.escape(answers.file), re.escape(PurePath(answers.file).stem)
    start = re.compile(rf"(?i)\[{name}\]|(?:{name}|{stem}(?=:))[:,]? +")

    def own(entry: Given) -> Given:
        found = answers.file and start.match(entry.text)
        return Given(entry.text[found.end() :], entry.at) if found else entry

    confirm, ignore = tuple(map(own, settings.confirm)), tuple(map(own, settings.ignore))
    confirmed, left = (
        frozenset(subject_key(entry.text) for entry in entries)
        for entries in ((*confirm, *settings.results_in), ignore)
    )
    answers = answers._replace(confirmed=confirmed, ignored=left)
    return replace(settings, confirm=confirm, ignore=ignore, answers=answers)


def as_told(book: Book, settings: Settings) -> Book:
    """The workbook with its words as `Read as` has them, and without what `Ignore` names.

    A hidden sheet that is under `Confirm` or `Results in` is hidden no more.
    """
    grids = []
    for old in sorted([*book.grids, *book.hidden], key=lambda grid: grid.number):
        grid = old
        for entry in settings.read_as:
            grid = _read_as(grid, *header_and_meaning(entry.text))
        for entry in settings.ignore:
            if (cells := _named(grid, entry.text)).any():
                grid = grid.without(cells)
            elif not _names_a_sheet(book, entry.text) and (cells := _headers(grid, entry.text)).any():
                grid = grid.with_text(cells, ignored(as_text(grid.values[grid.codes[cells][0]])))
        if grid.is_hidden and named_cells([grid], (*settings.confirm, *settings.results_in)):
            grid = replace(grid, is_hidden=False)
        if grid.has_value.any() or not old.has_value.any():
            grids.append(grid)
    return Book([grid for grid in grids if not grid.is_hidden], [grid for grid in grids if grid.is_hidden])


def _read_as(grid: Grid, theirs: str, ours: str) -> Grid:
    """The sheet with a header, a player's name or its own name changed."""
    cells = _headers(grid, theirs)
    if not _OUR_HEADERS.field(ours) and fold(theirs) in grid.words:
        cells |= grid.each(
            lambda value: isinstance(value, str) and name_key(value) == name_key(theirs), False
        )
    if cells.any():
        return grid.with_text(cells, ours)
    return replace(grid, known_as=ours) if _is_called(grid, theirs) else grid


def named_cells(grids: Sequence[Grid], entries: Iterable[Given]) -> list[tuple[Grid, Bools]]:
    """The sheet and the cells of each entry that names any in this file."""
    found = ((grid, _named(grid, entry.text)) for entry in entries for grid in grids)
    return [(grid, cells) for grid, cells in found if cells.any()]


def within_results(grids: Sequence[Grid], settings: Settings) -> list[Grid]:
    """The sheets with only the cells that `Results in` names, if it names any in this file."""
    if not (named := named_cells(grids, settings.results_in)):
        return list(grids)
    kept: dict[int, Bools] = {}
    for grid, cells in named:
        kept[grid.number] = kept.get(grid.number, cells) | cells
    return [grid.without(~kept[grid.number]) for grid in grids if grid.number in kept]


def left_out(sheets: Sequence[Grid], settings: Settings, unused: Collection[Given]) -> Iterator[SheetRange]:
    """What was never looked at. `sheets` may hold results, and `unused` are the entries that fit nothing."""
    for entry in settings.ignore:
        if entry not in unused:
            yield SheetRange(entry.text, Verdict.OWN, say("it is under Ignore"))
    if named_cells(sheets, settings.results_in):
        kept = {grid.number: grid.has_value.sum() for grid in within_results(sheets, settings)}
        for grid in sheets:
            if grid.has_value.sum() > kept.get(grid.number, 0):
                cells = say("The rest of {sheet}", sheet=grid.name) if grid.number in kept else grid.name
                yield SheetRange(cells, Verdict.OWN, say("it is not under Results in"))


def unfitting(book: Book, settings: Settings, subjects: Collection[str]) -> Iterator[tuple[Phrase, Given]]:
    """Each entry of Confirm, Ignore or Read as that names nothing in the file, with its setting.

    `subjects` are the keys of the file's rounds, games and players.
    """
    for setting, entries in (
        (CONFIRM, settings.confirm),
        (IGNORE, settings.ignore),
        (READ_AS, settings.read_as),
    ):
        for entry in entries:
            text = header_and_meaning(entry.text)[0] if setting == READ_AS else entry.text
            is_a_name = setting == READ_AS and _is_within_cells(book, text)
            if not (_fits(book, text) or subject_key(text) in subjects or is_a_name):
                yield setting, entry


def ask_about_unfitting(book: Book, entries: Iterable[tuple[Phrase, Given]], log: Log) -> None:
    """Asks about each of the workbook's own. A folder's may be for another file, unless it is one slip from
    something in this one."""
    for setting, entry in entries:
        theirs, ours = header_and_meaning(entry.text) if setting == READ_AS else (entry.text, "")
        if ours and entry.origin == WORKBOOK and _fits(book, ours):
            advice = say(
                'Correct it, or remove it. If {ours} is your own word, it goes first: "{ours} = {theirs}".',
                ours=ours,
                theirs=theirs,
            )
            _report_unfitting(setting, entry, advice, "question", log)
        elif entry.origin != FOLDER or _is_a_slip(book, theirs):
            _report_unfitting(setting, entry, _advice(book, theirs), "question", log)


def report_unfitting_results(book: Book, settings: Settings, log: Log) -> None:
    for entry in (entry for entry in settings.results_in if entry.origin == WORKBOOK):
        if not any(_is_called(grid, entry.text) or _named(grid, entry.text).any() for grid in book.every):
            _report_unfitting(Phrase("Results in"), entry, _advice(book, entry.text), "error", log)


def _report_unfitting(setting: Phrase, entry: Given, advice: str, level: Level, log: Log) -> None:
    message = Phrase("{entry:quoted} under {setting} names nothing in this workbook. {advice}")
    log.add(
        "setting-unused", message, entry.at, severity=level, entry=entry.text, setting=setting, advice=advice
    )


def _advice(book: Book, text: str) -> str:
    if all(_names_a_sheet(book, part.strip()) for part in re.split("[,;]", text)):
        return say("Put each sheet in a cell of its own.")
    names = (grid.name for grid in book.grids)
    return suggestion(text.partition("!")[0], names, say("Correct it, or remove it."))


def _is_a_slip(book: Book, text: str) -> bool:
    word = fold(text.partition("!")[0])
    known = (known for grid in book.every for known in (*grid.words, fold(grid.name)) if known != word)
    return word.isalpha() and len(word) > 3 and any(is_typo(word, other) for other in known)


def _fits(book: Book, text: str) -> bool:
    """Whether the text names a sheet, a range, a header or anything else that a cell holds."""
    sheets = (grid for grid in book.every if grid.role != "settings")
    is_there = any(_named(grid, text).any() or fold(text) in grid.words for grid in sheets)
    return is_there or _names_a_sheet(book, text)


def _is_within_cells(book: Book, name: str) -> bool:
    """Whether a name is a part of a cell, as in "Ana; Bo", or lies in a cell for each of its words."""
    sheets = [grid.words for grid in book.every if grid.role != "settings"]
    is_split = any(words.issuperset(map(fold, name.split())) for words in sheets)
    return is_split or any(fold(name) in word for words in sheets for word in words)


def _names_a_sheet(book: Book, text: str) -> bool:
    return any(_is_called(grid, text) for grid in book.every)


def _is_called(grid: Grid, name: str) -> bool:
    """Whether a sheet has that name. A text file's one sheet has the file's name."""
    forms = (name, name.removeprefix("'").removesuffix("'").replace("''", "'"))
    names = (grid.name, PurePath(grid.name).stem) if grid.is_text else (grid.name,)
    return not {*map(name_key, forms)}.isdisjoint(map(name_key, names))


def _named(grid: Grid, text: str) -> Bools:
    """The cells that a sheet's name or a range covers. A range with no sheet is on every sheet of results."""
    if _is_called(grid, text):
        return np.ones_like(grid.has_value)
    sheet, _, cells = text.rpartition("!")
    found = _RANGE.fullmatch(re.sub(r"[\s$]", "", cells).upper())
    is_here = _is_called(grid, sheet.strip()) if sheet else ":" in cells and grid.role not in SIDE_SHEETS
    if not (found and any(found.groups()) and is_here):
        return np.zeros_like(grid.has_value)
    left, top, right, bottom = found.groups() if ":" in cells else found.groups()[:2] * 2
    rows = _between(grid.row_numbers, top and int(top), bottom and int(bottom))
    columns = _between(grid.column_numbers, left and column_number(left), right and column_number(right))
    return np.logical_and(rows[:, None], columns)


def _between(numbers: Ints, first: object, last: object) -> Bools:
    """An end that isn't given is open, as in A:G."""
    low, high = sorted((first if isinstance(first, int) else 0, last if isinstance(last, int) else 2**31))
    return (numbers >= low) & (numbers <= high)


def _headers(grid: Grid, text: str) -> Bools:
    """The cells with this text that may head a column or a line: not those among a result's values."""
    key = fold_with_signs(text)
    if fold(text) not in grid.words:
        return np.zeros_like(grid.has_value)
    cells = grid.each(lambda value: isinstance(value, str) and fold_with_signs(value) == key, False)
    has_count = grid.each(lambda value: looks_numeric(value) and len(as_text(value)) < 3, False).any(
        axis=1, keepdims=True
    )
    starts_a_line = ~np.pad(grid.has_value, ((0, 0), (1, 0)))[:, :-1]
    starts_a_column = ~np.pad(grid.has_value, ((1, 0), (0, 0)))[:-1]
    starts_a_column &= np.cumsum(cells, axis=0) == 1
    return np.asarray(cells & (~has_count | starts_a_line | starts_a_column))
