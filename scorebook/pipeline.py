"""The map of the program: a file is read, checked, scored, ranked and reported.

An event that is under way also has its next round seated. A season pools its files' scored games before it
ranks them, and a circuit ranks its files' places. For an archive, each file is scored once more under the
archive's system. A run then compares the event with what it was last time.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import PurePath
from typing import Any, NamedTuple

from scorebook.archiving import ArchiveRules, archive_of, entry_of_list, scored_again
from scorebook.changes.comparing import news_of
from scorebook.core.language import Phrase, speaking
from scorebook.core.log import Log
from scorebook.core.problems import InvalidResults, Problem
from scorebook.core.spelling import fold
from scorebook.core.wording import say
from scorebook.files.book import Book, open_book
from scorebook.files.frames import Frames
from scorebook.games.game import Checked, Game, Rulebook
from scorebook.games.registry import SPECS, game_with, is_built_in, why_unknown
from scorebook.games.scoring import check_seats, score_games
from scorebook.model.archive import ArchiveEntry
from scorebook.model.changes import Memory, News
from scorebook.model.event import Archive, Ranked, RankedCircuit, RankedEvent
from scorebook.model.flags import CALCULATOR, MOST_SEATS_TO_REVIEW, Flags
from scorebook.model.maps import Map
from scorebook.model.placings import Placings
from scorebook.model.scored import ScoredGames
from scorebook.model.seats import Seats
from scorebook.model.settings import FLAG, FOLDER, MAP_SETTINGS, WORKBOOK, Settings
from scorebook.model.source import Source, readable
from scorebook.report.json_file import write_json
from scorebook.report.tables.contents import report_tables, why_no_calculator
from scorebook.settings.circuit_events import read_events
from scorebook.settings.combining import language_in, open_folder_settings, read_settings, values_of
from scorebook.settings.languages import in_english
from scorebook.settings.scope import as_told, left_out, report_unfitting, within_results
from scorebook.sheets.other_maps import likely_maps, map_unset
from scorebook.sheets.placings import read_list, with_hint_of_lists
from scorebook.sheets.reader import Reader
from scorebook.sheets.recognition import (
    header_test,
    recognise_game,
    sheets_without_games,
    split_sheets,
    warn_of_unused_settings,
)
from scorebook.standings.archive.choosing import Entries
from scorebook.standings.circuit.circuit import Members, rank_circuit
from scorebook.standings.circuit.events import placings_of
from scorebook.standings.event import rank_event
from scorebook.standings.season import SeasonFile, pool


class Inputs(NamedTuple):
    """A results file and its folder's settings file, as grids of cells."""

    results: Book
    folder: Book


class CheckedResults(NamedTuple):
    game: Game[Any]
    rulebook: Rulebook
    checked: Checked[Any]
    seats: Seats
    """As they were read."""


class FileResult(NamedTuple):
    event: RankedEvent | None
    """None for a bare list of places."""
    placings: Placings | None
    """Only in a folder that is a circuit."""
    problems: list[Problem]
    """The problems of a bare list of places. An event carries its own."""
    entries: Sequence[ArchiveEntry] = ()
    """One for each archive that it is in."""


def language_of(
    source: Source | Frames | InvalidResults | None,
    folder_settings: Source | InvalidResults | None,
    flags: Flags,
) -> str | None:
    """Every step below makes its texts in the language spoken, so its caller asks this first."""
    if flags.language:
        return flags.language
    own = language_in(source) if isinstance(source, Source) else None
    return own or (_folder_language(folder_settings) if isinstance(folder_settings, Source) else None)


_folder_language = lru_cache(maxsize=8)(language_in)


def score_event(source: Source | Frames, folder_settings: Source | None, flags: Flags) -> RankedEvent:
    """Raises InvalidResults if nothing can be scored."""
    log = Log()
    scored, settings = _score(_open(source, folder_settings, flags, log), flags, log)
    return _rank(scored, settings, source, folder_settings, log)


def with_changes(ranked: Ranked, earlier: Memory | None, when: str) -> tuple[Ranked, News | None]:
    """A circuit has none, since its files have their own."""
    if not isinstance(ranked, RankedEvent) or len(ranked.scored.seats) > MOST_SEATS_TO_REVIEW:
        return ranked, None
    news = news_of(ranked, earlier, when)
    return replace(ranked, changes=tuple(news.memory.changes)), news


def may_ask_for_more(ranked: Ranked) -> bool:
    """Whether `Also write`, or a setting that may be meant for it, has an error."""
    given = ranked.settings.given.get("also_write")
    if given and given.origin == FLAG:
        return False
    is_misnamed = any(entry.problem.code == "setting-unknown" for entry in ranked.logged)
    return is_misnamed or "also_write" in ranked.settings.broken


def outputs(ranked: Ranked, extras_before: Iterable[str] = ()) -> dict[str, bytes]:
    """The workbook and whatever else is asked for, by suffix. A typo in the settings stops no output that
    was written before."""
    contents = {".xlsx": workbook(ranked)}
    extras = {*ranked.settings.also_write, *(extras_before if may_ask_for_more(ranked) else ())}
    if "html" in extras:
        from scorebook.report.html.page import write_page  # Most events have no use for Jinja2.
        from scorebook.report.html.site import write_site

        contents[".html"] = write_site(ranked) if isinstance(ranked, Archive) else write_page(ranked)
    if "json" in extras:
        contents[".json"] = write_json(ranked)
    if "calculator" in extras and not why_no_calculator(ranked):
        contents[CALCULATOR] = calculator(ranked)
    return contents


def calculator(ranked: Ranked) -> bytes:
    """Raises ValueError if there can be none."""
    if why := why_no_calculator(ranked):
        raise ValueError(why)
    from scorebook.report.xlsx.calculator import write_calculator

    assert isinstance(ranked, RankedEvent)
    return write_calculator(ranked)


def workbook(ranked: Ranked) -> bytes:
    from scorebook.report.xlsx.workbook import write_workbook  # `scorebook check` has no use for openpyxl.

    return write_workbook(report_tables(ranked), ranked.title, provisional=ranked.provisional)


def _open(source: Source | Frames, folder_settings: Source | None, flags: Flags, log: Log) -> Inputs:
    folder = open_folder_settings(folder_settings, log)
    encoding = flags.encoding or values_of(folder, log).encoding
    return Inputs(
        in_english(open_book(source, log, headers=header_test(SPECS), encoding=encoding), log), folder
    )


def _read_and_check(inputs: Inputs, flags: Flags, log: Log, on: Map | None = None) -> CheckedResults:
    grids, side = split_sheets(inputs.results, SPECS)
    settings = read_settings([(FOLDER, inputs.folder), (WORKBOOK, side)], flags, log)
    if on and settings.given.keys().isdisjoint(MAP_SETTINGS):
        settings = replace(settings, map=on)
    report_unfitting(inputs.results, settings, log)
    unseen = tuple(left_out(inputs.results, grids, settings))
    grids = within_results(as_told(Book(grids, []), settings).grids, settings)
    side = as_told(side, settings)
    spec = recognise_game(grids or side.grids, side, SPECS, settings)
    game = game_with(spec)
    rulebook = game.rulebook(spec, settings, log)
    warn_of_unused_settings(spec, SPECS, settings, log)
    reader = Reader(spec, settings, rulebook.own_columns, log, inputs.results.grids)
    seats = reader.read(grids, side, inputs.folder)
    seats = replace(seats, ranges=seats.ranges + unseen)
    return CheckedResults(game, rulebook, check_seats(game, rulebook, seats), seats)


def _score(inputs: Inputs, flags: Flags, log: Log) -> tuple[ScoredGames, Settings]:
    game, rulebook, checked, _ = _checked(inputs, flags, log)
    return score_games(game, rulebook, checked), rulebook.settings


def _checked(inputs: Inputs, flags: Flags, log: Log) -> CheckedResults:
    """Empties the results' book: in a large event, its cells take a third of the memory."""
    try:
        game, _, checked, _ = found = _read_and_check(inputs, flags, log)
    except InvalidResults:
        _refuse_if_on_another_map(inputs, flags, log)
        raise
    if len(checked.seats) and checked.seats["has_error"].all():
        _refuse_if_on_another_map(inputs, flags, log)
    elif game.spec.has_powers and checked.seats["lacks_centres"].any():
        # In a row per board, the further powers pass for columns of the user's own.
        _refuse_if_on_another_map(inputs, flags, log, only_larger=True)
    inputs.results.grids.clear()
    return found


def _refuse_if_on_another_map(inputs: Inputs, flags: Flags, log: Log, *, only_larger: bool = False) -> None:
    """One error that names the map says more than one for each row."""
    for on in likely_maps(inputs.results.grids, only_larger=only_larger):
        try:
            _, rulebook, checked, _ = _read_and_check(inputs, flags, Log(list(log.sheets)), on)
        except InvalidResults:
            continue
        if rulebook.settings.given.keys().isdisjoint(MAP_SETTINGS) and not checked.seats["has_error"].all():
            raise map_unset(on, checked.seats)


def _rank(
    scored: ScoredGames, settings: Settings, source: Source | Frames, folder_settings: Source | None, log: Log
) -> RankedEvent:
    title = settings.event or (PurePath(source.name).stem if isinstance(source, Source) else say("Results"))
    event = rank_event(title, scored, settings, _digests(source, folder_settings), log)
    if scored.roll_call or scored.games["in_progress"].any():
        from scorebook.seating.next_round import with_seating  # Most events have no use for it.

        return with_seating(event, log)
    return event


def _digests(*sources: object) -> dict[str, str]:
    return {source.name: source.digest for source in sources if isinstance(source, Source)}


def folder_settings_of(source: Source | None, flags: Flags, log: Log) -> Settings:
    return read_settings([(FOLDER, open_folder_settings(source, log))], flags, log)


def score_season(
    files: Mapping[str, Source | InvalidResults], folder_settings: Source, flags: Flags
) -> RankedEvent:
    """Each file decides its games' scores, and the folder's settings decide the totals."""
    log = Log()
    # A round belongs to its file, so the season has no top board of its own.
    settings = replace(folder_settings_of(folder_settings, flags, log), top_board=None, top_places=None)
    if settings.season_minimum_games is not None:
        settings = replace(settings, minimum_games=settings.season_minimum_games)
    if settings.compare is not None:
        flags = replace(flags, systems=tuple(named.text for named in settings.compare))
    members = []
    for name, source in files.items():
        try:
            inputs = _open(readable(source), folder_settings, flags, own := Log())
            if settings.circuit and _is_a_list(inputs.results, settings, own):
                log.understood(name, say("passed over: a list of places, with no games"))
            else:
                members.append(SeasonFile(name, _score(inputs, flags, own)[0], own))
        except InvalidResults as refused:
            message = Phrase(
                "{file} is missing from the season. {cause} If it is not one of results, move it away."
            )
            log.add("season-file-unread", message, file=name, cause=refused.problems[0])
    if not members:
        message = Phrase(
            "The season has no games yet. Put its results files in the folder; for subfolders, set Archive."
        )
        log.add("no-results", message)
        raise InvalidResults(log.problems)
    digests = _digests(*files.values(), folder_settings)
    return rank_event(settings.season or "", pool(members, settings, log), settings, digests, log)


def _is_a_list(book: Book, settings: Settings, log: Log) -> bool:
    try:
        return read_list(sheets_without_games(book, SPECS), "", settings, Log(log.sheets)) is not None
    except InvalidResults:
        return True


def score_file(
    source: Source, folder_settings: Source | None, flags: Flags, archives: Sequence[ArchiveRules] = ()
) -> FileResult:
    """As `score_event`, for a file that may be in a circuit, and in archives."""
    log = Log()
    inputs = _open(source, folder_settings, flags, log)
    circuit = _circuit_settings(inputs.folder, log)
    if circuit and (
        placings := read_list(sheets_without_games(inputs.results, SPECS), source.digest, circuit, log)
    ):
        return FileResult(
            None,
            placings,
            log.problems,
            [entry_of_list(source.digest, archive) for archive in archives],
        )
    try:
        read = _checked(inputs, flags, log)
    except InvalidResults as refused:
        raise (with_hint_of_lists(refused) if circuit else refused) from None
    scored, settings = score_games(read.game, read.rulebook, read.checked), read.rulebook.settings
    entries = [scored_again(read.game, read.seats, settings, archive, log) for archive in archives]
    del read  # A large event needs the memory.
    event = _rank(scored, settings, source, folder_settings, log)
    placings = placings_of(event, source.digest, log.sheets) if circuit else None
    return FileResult(event, placings, [], [replace(entry(event), digest=source.digest) for entry in entries])


@lru_cache(maxsize=8)
def archive_settings(folder_settings: Source, flags: Flags) -> tuple[Settings, list[str]] | None:
    """With their sheets, if they can be read and name an archive. Each of its files asks."""
    with suppress(InvalidResults), speaking(language_of(None, folder_settings, flags)):
        settings = folder_settings_of(folder_settings, flags, log := Log())
        return (settings, log.sheets) if settings.archive else None
    return None


def archive_entry(
    source: Source | InvalidResults,
    own_settings: Source | InvalidResults | None,
    folder_settings: Source,
    flags: Flags,
    path: str,
) -> ArchiveEntry:
    """A file that has no settings beside it, and can't be read without any, gets the archive's."""
    found = archive_settings(folder_settings, flags)
    assert found
    try:
        own = None if own_settings is None else readable(own_settings)
        return score_file(readable(source), own, flags, [ArchiveRules(*found, path)]).entries[0]
    except InvalidResults as refused:
        if own_settings is None:
            return archive_entry(source, folder_settings, folder_settings, flags, path)
        return ArchiveEntry(fault=str(refused.problems[0]))


def score_archive(
    entries: Entries, pages: Mapping[str, str], folder_settings: Source, flags: Flags
) -> Archive:
    """`pages` has the address that each file's own page would have."""
    settings = folder_settings_of(folder_settings, flags, log := Log())
    return archive_of(entries, pages, settings, _digests(folder_settings), log)


def _circuit_settings(folder: Book, log: Log) -> Settings | None:
    """The folder's settings, if they name a circuit."""
    if not values_of(folder, log).circuit:
        return None
    return read_settings([(FOLDER, folder)], Flags(), Log(log.sheets))


def circuit_member(
    source: Source | InvalidResults, folder_settings: Source, flags: Flags
) -> Placings | Problem:
    try:
        placings = score_file(readable(source), folder_settings, flags).placings
    except InvalidResults as refused:
        return refused.problems[0]
    assert placings is not None
    return placings


def score_circuit(members: Members, folder_settings: Source, flags: Flags) -> RankedCircuit:
    """Takes each file's places as they were found when it was scored."""
    folder = open_folder_settings(folder_settings, log := Log())
    settings = read_settings([(FOLDER, folder)], flags, log)
    return rank_circuit(members, read_events(folder, members, log), settings, _digests(folder_settings), log)


def unknown_system(flags: Flags, sources: Iterable[Source | Frames]) -> str | None:
    """What is wrong with the first system in the flags that is neither built in nor some input's own."""
    names = [name for name in flags.systems or () if fold(name) != "all"]
    names += [] if flags.official is None else [flags.official]
    unknown = [name for name in names if not is_built_in(name)]
    for source in sources:
        if not unknown:
            break
        with suppress(InvalidResults):
            settings = read_settings(
                [(WORKBOOK, in_english(open_book(source, log := Log()), log))], Flags(), log
            )
            unknown = [
                name for name in unknown if fold(name) not in {*settings.house_rules, *settings.formulas}
            ]
    return why_unknown(unknown[0]) if unknown else None
