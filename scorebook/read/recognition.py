"""Which game a workbook holds, and which of its sheets may hold the results."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import product

import numpy as np

from scorebook.cells.headers import Vocabulary
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.problems import refusal
from scorebook.core.spelling import fold
from scorebook.core.wording import listed
from scorebook.files.book import Book
from scorebook.files.grid import Grid
from scorebook.files.text import HeaderTest
from scorebook.model.setting import PROGRAM, RECORDED, WORKBOOK, Scope
from scorebook.model.settings import SETTINGS, Settings
from scorebook.model.source import FOLDER_SETTINGS
from scorebook.model.spec import GameSpec, Kind
from scorebook.read.blocks import stacks_of
from scorebook.read.factions import has_column_of_powers
from scorebook.read.guess import guess
from scorebook.read.layouts import read_stack
from scorebook.read.powers import powers_of
from scorebook.read.survey import Survey
from scorebook.read.what_counts.read_blocks import blocks_of
from scorebook.settings.side_sheets import holds_settings

_TABLE_SIZES = ("table_size", "least_table_size")


class Evidence(IntEnum):
    """How sure it is that a sheet holds a game's results."""

    NONE, HINT, HEADERS, CERTAIN = range(4)


def header_test(specs: Iterable[GameSpec]) -> HeaderTest:
    vocabularies = [Vocabulary(spec.fields) for spec in specs]
    return lambda text: any(vocabulary.field(text) for vocabulary in vocabularies)


def is_side_sheet(grid: Grid, specs: Iterable[GameSpec]) -> bool:
    """Whether it is named for settings, or for some game's extra sheet."""
    extra = (fold(sheet.name) for spec in specs for sheet in spec.extra_sheets)
    return holds_settings(grid) or grid.role in extra


def split_sheets(book: Book, specs: Sequence[GameSpec]) -> tuple[list[Grid], Book]:
    """Those that may hold results, and those that may hold settings. One called Rounds may hold boards."""
    side = {grid.number for grid in book.grids if is_side_sheet(grid, specs)}
    misnamed = {grid.number for grid in book.grids if grid.number in side and _holds_boards(grid, specs)}
    main = [grid for grid in book.grids if grid.number not in side - misnamed]
    return main, Book([grid for grid in book.grids if grid.number not in misnamed], book.hidden)


def recognise_game(
    grids: Sequence[Grid], side: Book, specs: Sequence[GameSpec], settings: Settings, *folders: Book
) -> GameSpec:
    """The game that the sheets hold. Where the evidence is equal, the first spec is chosen."""
    if _takes_typed_scores(settings):  # Without its tables, a game's parts can only be points already.
        specs = [spec for spec in specs if not _lacks_its_tables(spec, grids, [side, *folders])]
    evidence = np.array([[_evidence(grid, side, spec, settings) for spec in specs] for grid in grids])
    evidence = evidence.reshape(-1, len(specs))
    best = evidence.max(axis=0, initial=0)
    rivals = [spec for spec, sureness in zip(specs, best, strict=True) if sureness >= Evidence.HEADERS]
    # One game's words may be in a table of the user's own, beside the other's results.
    played = [spec for spec in rivals if _has_games(grids, spec, settings)] if len(rivals) > 1 else []
    if len(played) > 1:
        message = Phrase("This workbook holds both {games:and}. Give each game a workbook of its own.")
        raise refusal("games-mixed", message, games=sorted(spec.name for spec in played))
    return played[0] if played else specs[int(best.argmax())]


def _lacks_its_tables(spec: GameSpec, grids: Sequence[Grid], books: Sequence[Book]) -> bool:
    """Whether the results have levels that only a table can turn into points, and there is no such table."""
    levels = Vocabulary(field for field in spec.fields if field.kind is Kind.LEVEL)
    has_levels = any(levels.fields_among(grid.words) for grid in grids)
    return has_levels and not any(book.sheet(sheet.name) for book in books for sheet in spec.extra_sheets)


def _has_games(grids: Sequence[Grid], spec: GameSpec, settings: Settings) -> bool:
    tables = guess(grids, spec, settings, [""] * (max(grid.number for grid in grids) + 1)).tables
    return any(
        ("player" in block.fields or block.is_labelled)
        and block.lines
        and (block.is_whole_boards or not spec.has_powers)
        for table in tables
        for block in blocks_of(table, None)
    )


def warn_of_unused_settings(spec: GameSpec, specs: Sequence[GameSpec], settings: Settings, log: Log) -> None:
    """Warns of the settings that are for another game.

    A folder may hold several games, so only a workbook's own settings are questioned.
    """
    for key, given in settings.given.items():
        name, scope = SETTINGS[key].name, SETTINGS[key].scope
        if given.origin == WORKBOOK and Scope.FOLDER in scope:
            message = Phrase("{name} applies only in a folder's {file}, so it was not used. Move it there.")
            log.add("setting-unused", message, given.at, name=name, file=FOLDER_SETTINGS)
        elif given.origin in (WORKBOOK, PROGRAM) and not (spec.takes(key) or Scope.FOLDER in scope):
            owner = listed(other.name for other in specs if other.takes(key))
            message = Phrase("{name} applies only to {game}, so it was not used. Remove it.")
            log.add("setting-unused", message, given.at, name=name, game=owner)


def sheets_without_games(book: Book, specs: Sequence[GameSpec]) -> list[Grid]:
    """The sheets that may hold a list of places: none, if any sheet has a game's results."""
    main = [grid for grid in book.grids if not is_side_sheet(grid, specs)] or book.grids
    for grid, spec in product(main, specs):
        evidence = _evidence(grid, book, spec, Settings())
        if spec.has_powers and evidence is Evidence.CERTAIN:  # It may be each player's count with each power.
            if {"power", "centres"} <= Vocabulary(spec.fields).fields_among(grid.words) or _holds_boards(
                grid, specs
            ):
                return []
        elif evidence >= Evidence.HEADERS:
            return []
    return main


def _holds_boards(grid: Grid, specs: Iterable[GameSpec]) -> bool:
    sheets = (Survey(grid, spec, Settings()) for spec in specs if spec.has_powers)
    may_hold = (sheet for sheet in sheets if (sheet.powers >= 0).any() or "power" in sheet.fields)
    return any(
        read_stack(stack, Log([""] * (grid.number + 1))) for sheet in may_hold for stack in stacks_of(sheet)
    )


def _evidence(grid: Grid, side: Book, spec: GameSpec, settings: Settings) -> Evidence:
    if spec.has_powers:
        return _evidence_of_powers(grid, settings)
    found = Vocabulary(spec.fields).fields_among(grid.words).intersection(spec.results)
    official = settings.official
    if spec.default_system == RECORDED:
        # With no sheet of results yet, only a size for the tables says that they aren't boards.
        is_possible = not holds_settings(grid) or not settings.given.keys().isdisjoint(_TABLE_SIZES)
        return Evidence.HINT if is_possible and _takes_typed_scores(settings) else Evidence.NONE
    if len(found) > 1:  # One word such as "Army" may as well be a club's name.
        return Evidence.HEADERS
    is_named = official and official.origin == WORKBOOK and fold(official.text) == fold(spec.default_system)
    has_extra_sheet = any(side.sheet(sheet.name) for sheet in spec.extra_sheets)
    return Evidence.HINT if is_named or found or has_extra_sheet else Evidence.NONE


def _takes_typed_scores(settings: Settings) -> bool:
    """Whether every official system is Recorded, or one on the Formulas sheet."""
    return bool(settings.official) and all(
        named.is_recorded or fold(named.text) in settings.formulas for named in settings.official_systems
    )


def _evidence_of_powers(grid: Grid, settings: Settings) -> Evidence:
    powers = powers_of(settings.map)
    named = {power for word, power in powers.by_word.items() if word in grid.words}
    fields = powers.vocabulary.fields_among(grid.words)
    is_any_game = _takes_typed_scores(settings) and not settings.names_a_map
    if len(named) > powers.half:
        # Down a column and with no counts, it may be a list of nationalities.
        if "centres" in fields or (grid.each(powers.find, np.int8(-1)) >= 0).sum(axis=1).max() > powers.half:
            return Evidence.CERTAIN
        if not is_any_game:
            return Evidence.HINT
    if {"power", "centres"} <= fields:
        return Evidence.HEADERS
    if is_any_game:
        may_have_powers = "power" in fields or len(named) > powers.half
        is_likely = "centres" in fields or (may_have_powers and has_column_of_powers(grid, powers))
        return (
            Evidence.HINT
            if is_likely and ("typed_score" in fields or len(named) > powers.half)
            else Evidence.NONE
        )
    has_own = not fields.isdisjoint(("power", "centres", "eliminated", "final_year"))
    return Evidence.HINT if has_own and "typed_score" in fields and settings.has_recorded else Evidence.NONE
