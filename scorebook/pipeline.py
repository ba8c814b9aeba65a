"""The five steps: read, check, score, rank, report. An event that is under way also has a round seated."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from scorebook.core.log import Log
from scorebook.core.problems import InvalidResults, Problem
from scorebook.files.book import Book
from scorebook.files.frames import Frames
from scorebook.games.read_and_check import check_results, open_results, sheets_without_games
from scorebook.games.scoring import score_games
from scorebook.model.event import RankedEvent
from scorebook.model.flags import Flags
from scorebook.model.placings import Placings
from scorebook.model.settings import FOLDER, Settings
from scorebook.model.source import Source, readable
from scorebook.report.json_file import write_json
from scorebook.report.tables.contents import report_tables
from scorebook.settings.combining import open_folder_settings, read_settings
from scorebook.sheets.placings import read_list
from scorebook.standings.circuit.circuit import Members, rank_circuit
from scorebook.standings.circuit.events import placings_of
from scorebook.standings.event import rank_event
from scorebook.standings.season import SeasonFile, pool


class FileResult(NamedTuple):
    event: RankedEvent | None
    """None for a bare list of places."""
    placings: Placings | None
    """Only in a folder that is a circuit."""
    problems: list[Problem]
    """The problems of a bare list of places. An event carries its own."""


def score_event(source: Source | Frames, folder_settings: Source | None, flags: Flags) -> RankedEvent:
    """Raises InvalidResults if nothing can be scored."""
    log = Log()
    return _score(source, folder_settings, open_results(source, folder_settings, log), flags, log)


def score_file(source: Source, folder_settings: Source | None, flags: Flags) -> FileResult:
    """As `score_event`, for a file that may be one of a circuit's."""
    log = Log()
    books = open_results(source, folder_settings, log)
    if not (circuit := _circuit_settings(books[1], log)):
        return FileResult(_score(source, folder_settings, books, flags, log), None, [])
    if placings := read_list(sheets_without_games(books[0]), source.digest, circuit, log):
        return FileResult(None, placings, log.problems)
    try:
        event = _score(source, folder_settings, books, flags, log)
    except InvalidResults as refused:
        if (first := refused.problems[0]).code != "no-results":
            raise
        hint = "A list of final places needs the headers Rank and Player. If this is no such list:"
        raise InvalidResults(
            [replace(first, message=f"{hint} {first.message}"), *refused.problems[1:]]
        ) from None
    return FileResult(event, placings_of(event, source.digest, log), [])


def _circuit_settings(folder: Book, log: Log) -> Settings | None:
    """The folder's settings, if they name a circuit."""
    if not (grid := folder.sheet("Settings")) or "circuit" not in grid.words:
        return None
    settings = read_settings([(FOLDER, folder)], Flags(), Log(log.sheets))
    return settings if settings.circuit else None


def _score(
    source: Source | Frames, folder_settings: Source | None, books: tuple[Book, Book], flags: Flags, log: Log
) -> RankedEvent:
    """Empties the first of `books`, the results file's."""
    game, checked = check_results(*books, flags, log)
    # In a large event, the cells and the rows as they were typed take a third of the memory.
    books[0].grids.clear()
    scored, settings = score_games(game, checked), game.settings
    del game, checked
    title = settings.event or (PurePath(source.name).stem if isinstance(source, Source) else "Results")
    event = rank_event(title, scored, settings, _digests(source, folder_settings), log)
    if scored.roll_call or scored.games["in_progress"].any():
        from scorebook.seating.next_round import with_seating  # Most events have no use for it.

        return with_seating(event, log)
    return event


def workbook(event: RankedEvent) -> bytes:
    from scorebook.report.xlsx.workbook import write_workbook  # `scorebook check` has no use for openpyxl.

    return write_workbook(report_tables(event), event.title, provisional=event.provisional)


def outputs(event: RankedEvent) -> dict[str, bytes]:
    """The workbook and whatever else is asked for, by suffix."""
    contents = {".xlsx": workbook(event)}
    if "html" in event.settings.also_write:
        from scorebook.report.html.page import write_page  # Most events have no use for Jinja2.

        contents[".html"] = write_page(event)
    if "json" in event.settings.also_write:
        contents[".json"] = write_json(event)
    return contents


def folder_settings_of(source: Source, flags: Flags, log: Log) -> Settings:
    return read_settings([(FOLDER, open_folder_settings(source, log))], flags, log)


def score_season(
    files: Mapping[str, Source | InvalidResults], folder_settings: Source, flags: Flags
) -> RankedEvent:
    """Each file decides its games' scores, and the folder's settings decide the totals."""
    log = Log()
    # A round belongs to its file, so the season has no top board of its own.
    settings = replace(folder_settings_of(folder_settings, flags, log), top_board=None, top_places=None)
    if settings.compare is not None:
        flags = replace(flags, systems=tuple(named.text for named in settings.compare))
    members = []
    for name, source in files.items():
        try:
            books = open_results(readable(source), folder_settings, own := Log())
            if settings.circuit and _is_a_list(books[0], settings, own):
                log.understood(name, "passed over: a list of places, with no games")
                continue
            game, checked = check_results(*books, flags, own)
            members.append(SeasonFile(name, score_games(game, checked), game.log))
        except InvalidResults as refused:
            log.add("season-file-unread", f"{name} is missing from the season. {refused.problems[0]}")
    if not members:
        log.add("no-results", "The season has no games yet. Put its results files in the folder.")
        raise InvalidResults(log.problems)
    digests = _digests(*files.values(), folder_settings)
    return rank_event(settings.season or "", pool(members, settings, log), settings, digests, log)


def _is_a_list(book: Book, settings: Settings, log: Log) -> bool:
    try:
        return read_list(sheets_without_games(book), "", settings, Log(log.sheets)) is not None
    except InvalidResults:
        return True


def circuit_member(
    source: Source | InvalidResults, folder_settings: Source, flags: Flags
) -> Placings | Problem:
    try:
        placings = score_file(readable(source), folder_settings, flags).placings
    except InvalidResults as refused:
        return refused.problems[0]
    assert placings is not None
    return placings


def score_circuit(members: Members, folder_settings: Source, flags: Flags) -> RankedEvent:
    """Takes each file's places as they were found when it was scored."""
    folder = open_folder_settings(folder_settings, log := Log())
    settings = read_settings([(FOLDER, folder)], flags, log)
    return rank_circuit(members, folder, settings, _digests(folder_settings), log)


def _digests(*sources: object) -> dict[str, str]:
    return {source.name: source.digest for source in sources if isinstance(source, Source)}
