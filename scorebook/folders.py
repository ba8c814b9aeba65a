"""The pipeline's steps for a folder that has settings of its own.

A season pools its files' scored games before it ranks them, and a circuit ranks its files' places. For an
archive, each file is scored once more under the archive's system.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from scorebook.archiving import ArchiveRules, archive_of, entry_of_list, scored_again
from scorebook.core.language import Phrase, speaking
from scorebook.core.log import Log
from scorebook.core.problems import InvalidResults, Problem
from scorebook.core.wording import say
from scorebook.files.book import Book
from scorebook.games.registry import SPECS
from scorebook.games.scoring import score_games
from scorebook.model.archive import ArchiveEntry
from scorebook.model.event import Archive, RankedCircuit, RankedEvent
from scorebook.model.flags import Flags
from scorebook.model.placings import Placings
from scorebook.model.settings import FOLDER, Settings
from scorebook.model.source import Source, readable
from scorebook.pipeline import digests_of, language_of, open_inputs, rank, read_and_check, score_inputs
from scorebook.settings.circuit_events import read_events
from scorebook.settings.combining import open_folder_settings, read_settings, values_of
from scorebook.sheets.placings import read_list, with_hint_of_lists
from scorebook.sheets.recognition import (
    sheets_without_games,
)
from scorebook.standings.archive.choosing import Entries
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
    entries: Sequence[ArchiveEntry] = ()
    """One for each archive that it is in."""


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
            inputs = open_inputs(readable(source), folder_settings, flags, own := Log())
            if settings.circuit and _is_a_list(inputs.results, settings, own):
                log.understood(name, say("passed over: a list of places, with no games"))
            else:
                members.append(SeasonFile(name, score_inputs(inputs, flags, own)[0], own))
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
    digests = digests_of(*files.values(), folder_settings)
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
    inputs = open_inputs(source, folder_settings, flags, log)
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
        read = read_and_check(inputs, flags, log)
    except InvalidResults as refused:
        raise (with_hint_of_lists(refused) if circuit else refused) from None
    scored, settings = score_games(read.game, read.rulebook, read.checked), read.rulebook.settings
    entries = [scored_again(read.game, read.seats, settings, archive, log) for archive in archives]
    del read  # A large event needs the memory.
    event = rank(scored, settings, source, folder_settings, log)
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
    return archive_of(entries, pages, settings, digests_of(folder_settings), log)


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
    return rank_circuit(
        members, read_events(folder, members, log), settings, digests_of(folder_settings), log
    )
