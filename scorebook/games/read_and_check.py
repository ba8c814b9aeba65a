"""The read and check steps: a workbook, with its folder's settings, becomes a game and its checked rows."""

from contextlib import suppress

import numpy as np

from scorebook.cells.headers import SEAT_HEADERS, Vocabulary
from scorebook.cells.parsing import as_text
from scorebook.core.log import Log
from scorebook.core.phrases import listed, quoted
from scorebook.core.problems import InvalidResults
from scorebook.core.spelling import fold
from scorebook.files.book import Book, open_book
from scorebook.files.frames import Frames
from scorebook.files.grid import Grid
from scorebook.games.diplomacy.game import Diplomacy
from scorebook.games.diplomacy.other_maps import likely_maps
from scorebook.games.game import CheckedGames, Evidence, Game
from scorebook.games.progress.game import Progress
from scorebook.games.registry import GAMES, is_header, recognise_game
from scorebook.model.flags import Flags
from scorebook.model.maps import STANDARD, Map
from scorebook.model.rows import Rows
from scorebook.model.settings import FOLDER, WORKBOOK, Settings
from scorebook.model.source import FOLDER_SETTINGS, Source
from scorebook.settings.catalogue import BY_NAME, FOLDER_ONLY
from scorebook.settings.combining import SHEETS, open_folder_settings, read_settings
from scorebook.settings.maps import MAP_SETTINGS
from scorebook.settings.own_rules import holds_own_rules
from scorebook.settings.roll_call import is_roll_call
from scorebook.sheets.powers import powers_of
from scorebook.sheets.tables.captions import apply_labels
from scorebook.sheets.tables.joining import join_sheets, warn_of_nameless_tables
from scorebook.sheets.tables.survey import Survey
from scorebook.sheets.what_counts.accounting import SheetReading, account_for_cells
from scorebook.sheets.what_counts.side_notes import ADJUSTMENTS, warn_of_further_scores, warn_of_side_notes
from scorebook.sheets.what_counts.summaries import drop_summaries

_SIDE_SHEETS = {fold(name) for name in (*SHEETS, *(name for game in GAMES for name in game.own_sheets))}


def open_results(source: Source | Frames, folder_settings: Source | None, log: Log) -> tuple[Book, Book]:
    """The file, and its folder's settings."""
    return open_book(source, log, headers=is_header), open_folder_settings(folder_settings, log)


def sheets_without_games(book: Book) -> list[Grid]:
    """The sheets that may hold a list of places: none, if any sheet has a game's results."""
    main = [grid for grid in book.grids if not _is_side_sheet(grid)] or book.grids
    for grid in main:
        fields = powers_of(STANDARD).vocabulary.fields_among(grid.words)
        if {"Power", "Centres"} <= fields or Progress.recognise(grid, book, Settings()) >= Evidence.HEADERS:
            return []
        if Diplomacy.recognise(grid, book, Settings()) >= Evidence.HEADERS and Diplomacy.holds_results(grid):
            return []
    return main


def check_results(book: Book, folder: Book, flags: Flags, log: Log) -> tuple[Game, CheckedGames]:
    """Raises InvalidResults if there is nothing to score."""
    try:
        game, rows = _read_results(book, folder, flags, log)
    except InvalidResults:
        _suggest_map(book, folder, flags, log)
        raise
    checked = game.check(rows)
    if log.affects_standings and not checked.checker.sound.any():
        _suggest_map(book, folder, flags, log)
    elif any(entry.problem.code == "centres-under" for entry in log.entries):
        # In a row per board, the further powers pass for columns of the user's own.
        _suggest_map(book, folder, flags, log, only_larger=True)
    return game, checked


def _suggest_map(book: Book, folder: Book, flags: Flags, log: Log, *, only_larger: bool = False) -> None:
    """Raises one error in place of many, if the results make sense on another map."""
    for on in likely_maps(book.grids, only_larger=only_larger):
        with suppress(InvalidResults):
            game, rows = _read_results(book, folder, flags, trial := Log(list(log.sheets)), on)
            if game.settings.given.keys().isdisjoint(MAP_SETTINGS) and game.check(rows).checker.sound.any():
                break
    else:
        return
    message = (
        f"These results have the powers of the map {on.name}. On the Settings sheet, set Map to {on.name}."
    )
    trial.add(
        "map-unset",
        f"{message} For a CSV file, do so in the folder's {FOLDER_SETTINGS}.",
        rows.at("Power")[0],
    )
    raise InvalidResults([trial.entries[-1].problem])


def _read_results(
    book: Book, folder: Book, flags: Flags, log: Log, on: Map | None = None
) -> tuple[Game, Rows]:
    misnamed = [grid.number for grid in book.grids if _is_side_sheet(grid) and _holds_results(grid)]
    main = [grid for grid in book.grids if not _is_side_sheet(grid) or grid.number in misnamed]
    side = Book([grid for grid in book.grids if grid.number not in misnamed], book.hidden)
    settings = read_settings([(FOLDER, folder), (WORKBOOK, side)], flags, log)
    settings.map = on or settings.map
    game = recognise_game(main or side.grids, side, settings)(settings, side, folder, log)
    _warn_of_other_games(game)

    sheets = [_read_sheet(game, grid) for grid in main]
    tables = {sheet.survey.grid.number: [table.rows for table in sheet.tables] for sheet in sheets}
    if game.traits.word == "Board":
        drop_summaries(main, tables, log)
    rows = join_sheets(main, tables, game.traits.word, log)
    account_for_cells(sheets, rows, game.result_signs, game.needed_headers)
    if rows is None and settings.roll_call and not log.affects_standings:
        nowhere = np.zeros(0, dtype=np.int64)
        rows = Rows({}, {}, nowhere, nowhere, nowhere)
    if rows is None:
        if not log.affects_standings:
            _report_no_results(main, any(tables.values()), log)
        raise InvalidResults(log.problems)
    _list_sheets(book, tables, log)
    warn_of_nameless_tables(rows, log)
    for sheet in sheets:
        game.warn_of_uncounted(sheet)
        if any(named.is_recorded for named in settings.official_systems):
            warn_of_further_scores(sheet)
    for grid in filter(None, map(side.sheet, ("Players", "Rounds"))):
        warn_of_side_notes(_as_listing(grid, log), [ADJUSTMENTS])
    return game, rows


def _read_sheet(game: Game, grid: Grid) -> SheetReading:
    survey = Survey(grid, game.vocabulary, game.log)
    tables = game.read(survey)
    for table in tables:
        game.interpret(table.rows)
    apply_labels(survey, tables, game.traits.word)
    return SheetReading(survey, tables)


def _as_listing(grid: Grid, log: Log) -> SheetReading:
    """A Players or Rounds sheet, whose Adjustment column is counted."""
    survey = Survey(grid, Vocabulary(SEAT_HEADERS), log)
    survey.explained[:, np.equal(survey.fields, "Adjustment").any(axis=0)] = True
    return SheetReading(survey, [])


def _is_side_sheet(grid: Grid) -> bool:
    return fold(grid.name) in _SIDE_SHEETS or is_roll_call(grid) or holds_own_rules(grid)


def _holds_results(grid: Grid) -> bool:
    return any(game.holds_results(grid) for game in GAMES)


def _warn_of_other_games(game: Game) -> None:
    """A folder may hold several games, so only a workbook's own settings are questioned."""
    for name, given in game.settings.given.items():
        if given.origin == WORKBOOK and name in FOLDER_ONLY:
            message = (
                f"{name} applies only in a folder's {FOLDER_SETTINGS}, so it was not used. Move it there."
            )
            game.log.add("setting-unused", message, given.at)
        elif given.origin == WORKBOOK and BY_NAME[name].optional and name not in game.traits.settings:
            owner = next(other.traits.name for other in GAMES if name in other.traits.settings)
            game.log.add(
                "setting-unused", f"{name} applies only to {owner}, so it was not used. Remove it.", given.at
            )


def _report_no_results(grids: list[Grid], has_headers: bool, log: Log) -> None:
    grid = next((grid for grid in grids if grid.typed.any()), None)
    if has_headers or grid is None:
        advice = "Type them under the headers, on a sheet that isn't hidden."
        log.add("no-results", f"The file holds no results yet. {advice}")
        return
    lines = np.flatnonzero(grid.typed.any(axis=1))[:20]
    row = int(lines[grid.typed[lines].sum(axis=1).argmax()])
    cells = [as_text(grid.value(row, column)) for column in grid.typed[row].nonzero()[0].tolist()]
    advice = (
        "Diplomacy needs the headers Power and Centres, or a column for each power; Progress needs "
        "Player, Population, Prestige and Army."
    )
    if "Score" in map(Vocabulary(SEAT_HEADERS).field, cells):
        advice += " To total typed scores, set Official system to Recorded, or run with --official recorded."
    log.add(
        "no-results",
        f"No table of results was found. This row has {listed(map(quoted, cells))}. {advice}",
        grid.address(row, int(grid.typed[row].argmax())),
    )


def _list_sheets(book: Book, tables: dict[int, list[Rows]], log: Log) -> None:
    for grid in book.grids:
        count = sum(map(len, tables.get(grid.number, ())))
        other = "settings or tables" if _is_side_sheet(grid) else "passed over: no results"
        log.understood(f"Sheet {quoted(grid.name)}", f"{count} result rows" if count else other)
    for name in book.hidden:
        log.understood(f"Sheet {quoted(name)}", "passed over: hidden")
