"""Puts the folder's settings, the workbook's and the flags together, each outranking the one before."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from scorebook.cells.listing import BrokenListing
from scorebook.core.addresses import NOWHERE
from scorebook.core.answers import Answers
from scorebook.core.language import LANGUAGES, Phrase, translated
from scorebook.core.log import Log
from scorebook.core.spelling import fold
from scorebook.core.wording import Template, say
from scorebook.files.book import Book
from scorebook.files.grid import Grid, role_of
from scorebook.model.flags import Flags
from scorebook.model.maps import MOST_POWERS, STANDARD
from scorebook.model.setting import FLAG, FOLDER, PROGRAM, WORKBOOK, Given
from scorebook.model.settings import SETTINGS, Settings
from scorebook.model.side_sheets import PLACE_POINTS, TITLES
from scorebook.settings.foreign_sheets import english_name, seems_to_hold_settings
from scorebook.settings.lists import check_aliases
from scorebook.settings.roll_call import ROLL_CALL, has_rounds_but_no_names, read_roll_call
from scorebook.settings.scope import as_told, with_answers
from scorebook.settings.side_sheets import LISTS, SIDE_SHEETS, holds_settings
from scorebook.settings.team_adjustments import (
    TEAM_ADJUSTMENTS,
)
from scorebook.settings.titles import holds_titles
from scorebook.settings.values import read_values, with_lines_of_flags

_IN_FOLDER = Answers(are_in_folder=True)


def read_settings(
    books: Sequence[tuple[str, Book]], flags: Flags, log: Log, answers: Answers = _IN_FOLDER
) -> Settings:
    """The settings of a file. `books` are in rising rank, each with where it is from. `answers` says where
    the file's answers go."""
    settings = Settings()
    for origin, book in books:
        if grid := book.sheet("Settings"):
            settings = read_values(grid, origin, settings, log)
    settings = with_answers(settle_map(with_lines_of_flags(settings, flags, log), log), answers)
    log.heed(settings.answers)
    books = [(origin, as_told(book, settings)) for origin, book in books]
    for origin, book in books:
        settings = _with_lists(settings, book, origin, log)
        _warn_of_unread(book, log)
    check_aliases(settings, log)
    for grid in filter(None, (book.sheet(ROLL_CALL) for _, book in books)):
        settings = replace(settings, roll_call=read_roll_call(grid, settings, log) or settings.roll_call)
    return _checked_for_conflicts(_with_flags(settings, flags), log)


def values_of(book: Book, flags: Flags, log: Log, origin: str = FOLDER) -> Settings:
    """What a Settings sheet alone says, for what must be known before a file is read. It logs nothing."""
    grid, quiet = book.sheet("Settings"), Log(log.sheets)
    return with_lines_of_flags(
        read_values(grid, origin, Settings(), quiet) if grid else Settings(), flags, quiet
    )


def _with_lists(settings: Settings, book: Book, origin: str, log: Log) -> Settings:
    for sheet in LISTS:
        try:
            if grid := book.sheet(sheet.name):
                settings = sheet.read(grid, origin, settings, log)
        except BrokenListing:
            settings = settings.with_broken(sheet.key)
    return settings


def _warn_of_unread(book: Book, log: Log) -> None:
    def ask(message: Phrase, grid: Grid, at: int) -> None:
        log.add("sheet-passed-over", message, at, name=grid.name, if_own=grid.name)

    surely_ours = [sheet.name for sheet in SIDE_SHEETS.values() if not sheet.has_our_headers]
    for grid in book.hidden:
        name = english_name(grid.name)
        if name in (*surely_ours, PLACE_POINTS, TEAM_ADJUSTMENTS) or (name == TITLES and holds_titles(grid)):
            message = Phrase(
                "The sheet {name:quoted} is hidden, so it was not used. Unhide it if it should be."
            )
            ask(message, grid, NOWHERE)
    for grid in book.grids:
        is_told = any(entry.at == grid.whole for entry in log.entries)
        # The settings were read before Read as could rename a sheet.
        is_read = (holds_settings(grid) or english_name(grid.name) == TITLES) and (
            grid.role != "settings" or english_name(role_of(grid.name)) == "Settings"
        )
        if not is_read and not is_told and seems_to_hold_settings(grid):
            message = Phrase(
                "The sheet {name:quoted} seems to hold settings, which were not used. Put them all on "
                "one sheet called Settings, under the names that a template has."
            )
            ask(message, grid, grid.whole)
        elif english_name(grid.name) == ROLL_CALL and has_rounds_but_no_names(grid):
            message = Phrase(
                "The sheet {name:quoted} was not used. To be the roll call, it needs the header Player over "
                "its names."
            )
            ask(message, grid, grid.whole)


def _with_flags(settings: Settings, flags: Flags) -> Settings:
    def outranked(key: str, text: str, value: Any) -> Settings:
        given = {**settings.given, key: Given(text, NOWHERE, FLAG)}
        return replace(settings, given=given, broken=settings.broken - {key}, **{key: value})

    if flags.official is not None:
        settings = outranked("official", flags.official, Given(flags.official, NOWHERE, FLAG))
        rounds = {key: replace(entry, system=None) for key, entry in settings.rounds.items()}
        settings = replace(settings, rounds=rounds)
    if flags.also is not None:
        settings = outranked("also_write", ", ".join(flags.also) or Phrase("none"), flags.also)
    if flags.language is not None:
        settings = outranked("language", LANGUAGES[flags.language].name, flags.language)
    if flags.encoding is not None:
        settings = outranked("encoding", flags.encoding, flags.encoding)
    if flags.systems is not None:
        compare = tuple(Given(name, NOWHERE, FLAG) for name in flags.systems)
        settings = outranked("compare", ", ".join(flags.systems), compare)
    return settings


def _checked_for_conflicts(settings: Settings, log: Log) -> Settings:
    if (settings.top_places or 0) > (most := max(len(settings.map.powers), len(STANDARD.powers))):
        message = Phrase("Top board places is {places}, which is more than a board has. Type 1 to {most}.")
        log.add("bad-number", message, settings.at("top_places"), places=settings.top_places, most=most)
        settings = replace(settings, top_places=None).with_broken("top_places")

    def named(key: str) -> str:
        name, at = SETTINGS[key].name, settings.at(key)
        return f"{translated(name)} ({log.cell_reference(at)})" if at else name

    for one, other, why in list(_conflicts(settings)):
        if settings.broken.isdisjoint((one, other)):
            message = (
                Phrase("{one} contradicts {other}: {why}")
                if settings.at(other)
                else Phrase("{one} needs {other}: {why}")
            )
            log.add(
                "settings-conflict", message, settings.at(one), one=named(one), other=named(other), why=why
            )
            settings = settings.with_broken(one)
    return settings


def _conflicts(settings: Settings) -> Iterator[tuple[str, str, str]]:
    """The setting that is at fault, the one that it conflicts with, and why."""
    best, weights = settings.best_results, settings.result_weights
    if best and weights and best != len(weights):
        why = Phrase("the one counts {results:result} and the other {best}. Keep only one of them.")
        yield "result_weights", "best_results", say(why, results=len(weights), best=best)
    if settings.rest_weight and not (best or weights):
        why = Phrase(
            "every result counts, so there is no rest. Set Best results or Result weights, or remove it."
        )
        yield "rest_weight", "best_results", why
    if (settings.least_table_size or 0) > settings.table_size:
        why = Phrase("it is more than the {most} that a table may have. Correct one of them.")
        yield "least_table_size", "table_size", say(why, most=settings.table_size)
    if settings.top_places and not settings.top_board:
        yield "top_places", "top_board", say("no top board is named. Set both, or neither.")
    if settings.top_board and not settings.top_places:
        why = Phrase("it doesn't say how many places the board decides. Set both, or neither.")
        yield "top_board", "top_places", why


_NO_POWERS_NAME = re.compile("|round|board|game|power|player|centres|centers|score|result|ending|[0-9]+")
_MAP_ATTRIBUTES = {
    "powers": "powers",
    "map_centres": "centres",
    "to_win": "to_win",
    "first_year": "first_year",
}


def settle_map(settings: Settings, log: Log) -> Settings:
    origins = {key: given.origin for key, given in settings.given.items()}
    # If the workbook names its own Map, ignore the folder's changes: they describe the folder's map.
    has_own_map = origins.get("named_map") in (WORKBOOK, PROGRAM)
    changes = {
        attribute: getattr(settings, key)
        for key, attribute in _MAP_ATTRIBUTES.items()
        if getattr(settings, key) and not (has_own_map and origins[key] == FOLDER)
    }
    on = replace(settings.named_map, **changes)
    folded = list(map(fold, on.powers))

    def wrong(key: str, template: Template, **values: Any) -> Settings:
        log.add("bad-value", template, settings.at(key), **values)
        return settings.with_broken(key)

    if not 2 <= len(folded) <= MOST_POWERS:
        message = Phrase("A map has 2 to {most} powers, not {count}. Put each in a cell of its own.")
        return wrong("powers", message, most=MOST_POWERS, count=len(folded))
    for power, word in zip(on.powers, folded, strict=True):
        if _NO_POWERS_NAME.fullmatch(word) or folded.count(word) > 1:
            message = Phrase(
                "{power:quoted} can't be told from another power, a header or a count. Rename it."
            )
            return wrong("powers", message, power=power)
    if on.to_win > on.centres:
        message = Phrase("It takes {to_win} centres to win, of only {centres}. Set both, or correct one.")
        return wrong(
            "to_win" if "to_win" in changes else "map_centres", message, to_win=on.to_win, centres=on.centres
        )
    if "centres" in changes and "to_win" not in changes and on.to_win != on.centres // 2 + 1:
        message = Phrase("The map has {centres} centres, but {to_win} still win. Set Centres to win too.")
        at = settings.at("map_centres")
        log.add("settings-conflict", message, at, severity="question", centres=on.centres, to_win=on.to_win)
    return replace(settings, map=replace(on, name=Phrase("this map")) if changes else on)
