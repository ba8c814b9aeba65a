"""The read step: one file, with its folder's settings, becomes an event's rows and settings."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from scorebook.diplomacy import layouts as diplomacy_layouts
from scorebook.diplomacy import scoring as diplomacy
from scorebook.diplomacy.powers import power_named
from scorebook.flags import Flags
from scorebook.log import Log
from scorebook.phrases import listed, quoted
from scorebook.problems import InvalidResults, refusal
from scorebook.progress import layout as progress_layout
from scorebook.progress import scoring as progress
from scorebook.progress.tables import read_tables
from scorebook.scored import Scored
from scorebook.settings.catalogue import DIPLOMACY, PROGRESS
from scorebook.settings.model import RECORDED, Settings
from scorebook.settings.reading import FOLDER, SHEETS, WORKBOOK, read_settings, warn_of_other_games
from scorebook.sheets import headers, unread
from scorebook.sheets.book import Book, open_book
from scorebook.sheets.grid import Grid
from scorebook.sheets.results import join_sheets
from scorebook.sheets.rows import Rows
from scorebook.source import Source
from scorebook.spelling import fold

_SIDE_SHEETS = {fold(name) for name in (*SHEETS, *progress_layout.SHEETS)}


@dataclass(frozen=True)
class Event:
    game: str
    settings: Settings
    score: Callable[[], Scored]
    """Checks and scores the rows, by the rules of the game that they are of."""


def open_folder_settings(source: Source | None, log: Log) -> Book:
    if source is None:
        return Book([], [])
    try:
        return open_book(source, log, f"[{source.name}]")
    except InvalidResults as refused:
        cause = refused.problems[0]
        raise refusal(
            cause.code,
            f"The folder's {source.name} can't be used, so nothing that depends on it was scored. "
            f"{cause.message}",
        ) from refused


def read_event(source: Source, folder_settings: Source | None, flags: Flags, log: Log) -> Event:
    book = open_book(source, log)
    folder = open_folder_settings(folder_settings, log)
    # A sheet called Rounds or Players may hold the results themselves.
    tables = {
        grid.number: diplomacy_layouts.read_sheet(grid, log, recorded=False, may_be_other=True)
        for grid in book.grids
        if fold(grid.name) in _SIDE_SHEETS
    }
    side = Book([grid for grid in book.grids if not tables.get(grid.number)], book.hidden)
    settings = read_settings([(FOLDER, folder), (WORKBOOK, side)], flags, log)
    main = [grid for grid in book.grids if grid.number not in tables]
    game = PROGRESS if _holds_progress(main, side) else DIPLOMACY
    warn_of_other_games(settings, game, log)

    recorded = any(
        fold(named.text) == fold(RECORDED)
        for named in (settings.official, *(r.system for r in settings.rounds.values()))
        if named
    )
    if game == PROGRESS:
        points = read_tables(
            side.sheet("Tracks") or folder.sheet("Tracks"),
            side.sheet("Skills") or folder.sheet("Skills"),
            log,
        )
        if any(
            diplomacy_layouts.read_sheet(grid, Log(log.sheets), recorded=False, may_be_other=True)
            for grid in main
        ):
            raise refusal(
                "games-mixed",
                "This workbook holds both Diplomacy and Progress. Give each game a workbook of its own.",
            )
        tables |= {grid.number: progress_layout.read_sheet(grid, points, log) for grid in main}
    else:
        tables |= {
            grid.number: diplomacy_layouts.read_sheet(grid, log, recorded=recorded, may_be_other=False)
            for grid in main
        }
        unread.drop_summaries(main, tables, log)

    rows = join_sheets(book.grids, tables, "Game" if game == PROGRESS else "Board", log)
    if rows is None:
        if not log.unsettled:
            _report_no_results(main, any(tables.values()), log)
        raise InvalidResults(log.problems)
    _list_sheets(book, tables, log)
    unread.warn_of_nameless_tables(rows, log)
    if game == PROGRESS or (recorded and not rows["Power"].filled.any()):
        unread.warn_of_unread_players(main, rows, log)
    if game == PROGRESS:
        return Event(
            game, settings, partial(progress.score_rows, rows, points, side.sheet("Cards"), settings, log)
        )
    return Event(game, settings, partial(diplomacy.score_rows, rows, settings, log))


def _holds_progress(grids: list[Grid], side: Book) -> bool:
    """Beside Diplomacy's powers, one word such as "Army" is no sign of the other game."""
    without_powers = [
        grid for grid in grids if len({power_named(v, initials=False) for v in grid.values}) < 5
    ]
    fields = ({headers.PROGRESS.field(value) for value in grid.values} for grid in without_powers)
    most = max((len(found.intersection(progress_layout.FIELDS)) for found in fields), default=0)
    return most > 1 or (
        len(without_powers) == len(grids) and bool(most or side.sheet("Skills") or side.sheet("Cards"))
    )


def _report_no_results(grids: list[Grid], has_headers: bool, log: Log) -> None:
    grid = next((grid for grid in grids if grid.typed.any()), None)
    if has_headers or grid is None:
        log.add(
            "no-results",
            "The file holds no results yet. Type them under the headers, on a sheet that isn't hidden.",
        )
        return
    row = (
        int(grid.typed[:20].sum(axis=1).argmax())
        if grid.typed[:20].any()
        else int(grid.typed.any(axis=1).argmax())
    )
    cells = [grid.value(row, column) for column in grid.typed[row].nonzero()[0].tolist()]
    advice = (
        "Diplomacy needs the headers Power and Centres, or a column for each power; Progress needs "
        "Player, Population, Prestige and Army."
    )
    if "Score" in map(headers.DIPLOMACY.field, cells):
        advice += " To total typed scores, set Official system to Recorded, or run with --official recorded."
    log.add(
        "no-results",
        f"No table of results was found. This row has {listed(map(quoted, cells))}. {advice}",
        grid.address(row, int(grid.typed[row].argmax())),
    )


def _list_sheets(book: Book, tables: dict[int, list[Rows]], log: Log) -> None:
    for grid in book.grids:
        count = sum(map(len, tables.get(grid.number, ())))
        other = "settings or tables" if fold(grid.name) in _SIDE_SHEETS else "passed over: no results"
        log.understood(f"Sheet {quoted(grid.name)}", f"{count} result rows" if count else other)
    for name in book.hidden:
        log.understood(f"Sheet {quoted(name)}", "passed over: hidden")
