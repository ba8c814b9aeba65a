"""Opens a results file with its folder's settings, and reads and checks its seats."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from pathlib import PurePath
from typing import Any, NamedTuple

from scorebook.core.addresses import is_json
from scorebook.core.answers import Answers
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.problems import InvalidResults, refusal
from scorebook.core.spelling import by_every_form, fold
from scorebook.core.wording import say
from scorebook.event_files.opening import (
    OtherFiles,
    claims_in,
    is_round_file,
    open_others,
    refuse_round_file,
    report_missing_rounds,
)
from scorebook.files.book import Book, open_book, open_sheets
from scorebook.files.frames import Frames
from scorebook.files.grid import Grid
from scorebook.games.game import Game
from scorebook.games.registry import SPECS, game_with, is_built_in, why_unknown, without_own_systems
from scorebook.games.scoring import check_seats
from scorebook.model.checks import SheetRange, Verdict
from scorebook.model.claims import ABOUT_THE_ROUND, Claims
from scorebook.model.flags import Flags
from scorebook.model.maps import Map
from scorebook.model.scored import Checked
from scorebook.model.seats import Seats
from scorebook.model.setting import FOLDER, WORKBOOK
from scorebook.model.settings import Settings
from scorebook.model.source import FOLDER_SETTINGS, Source
from scorebook.read.extract import Reader
from scorebook.read.no_results import likely_maps, map_unset
from scorebook.read.occasions import with_occasions
from scorebook.read.recognition import (
    header_test,
    is_side_sheet,
    recognise_game,
    split_sheets,
    warn_of_unused_settings,
)
from scorebook.settings.combining import read_settings, values_of
from scorebook.settings.foreign_sheets import with_roles
from scorebook.settings.scope import (
    as_told,
    ask_about_unfitting,
    left_out,
    named_cells,
    report_unfitting_results,
    unfitting,
    within_results,
)
from scorebook.settings.side_sheets import SETTINGS_SHEET
from scorebook.settings.values import with_lines_of_flags


class Inputs(NamedTuple):
    """A results file and its folder's settings file as grids of cells, and the log of their problems."""

    results: Book
    folder: Book
    flags: Flags
    log: Log
    title: str
    """The event's, unless its settings give one."""
    digests: Mapping[str, str]
    source: Source | Frames


class CheckedResults(NamedTuple):
    game: Game[Any]
    checked: Checked[Any]
    seats: Seats
    """As they were read."""


def _glance_at(source: Source | Frames) -> tuple[Book, Log]:
    """A workbook's Settings sheet, and any mark of a round's file."""
    log = Log()
    with suppress(InvalidResults):
        sheets = by_every_form([SETTINGS_SHEET.name, ABOUT_THE_ROUND])
        return with_roles(open_sheets(source, sheets, log), SPECS, log), log
    return Book([], []), log


_last_glance = lru_cache(maxsize=4)(_glance_at)


def claims_of(source: Source | InvalidResults, flags: Flags) -> Claims:
    if isinstance(source, InvalidResults):
        return Claims()
    book, log = _last_glance(source)
    settings = values_of(book, flags, log, WORKBOOK)
    has_site = settings.archive and "html" in (settings.also_write if flags.also is None else flags.also)
    language = flags.language or settings.language
    return claims_in(settings)._replace(
        is_round_file=is_round_file(book),
        archive=settings.archive or "",
        site_language=language if has_site else "",
    )


def _language_in(source: Source | Frames) -> str | None:
    book, log = _last_glance(source) if isinstance(source, Source) else _glance_at(source)
    settings = values_of(book, Flags(), log, WORKBOOK)
    return settings.language if "language" in settings.given.keys() - settings.broken else None


def language_of(
    source: Source | Frames | InvalidResults | None,
    folder_settings: Source | InvalidResults | None,
    flags: Flags,
) -> str | None:
    """The language that is asked for, if any. Every step makes its texts in the language spoken, so a
    caller asks this first."""
    if flags.language:
        return flags.language
    own = None if source is None or isinstance(source, InvalidResults) else _language_in(source)
    return own or (_language_in(folder_settings) if isinstance(folder_settings, Source) else None)


def digests_of(*sources: object) -> dict[str, str]:
    """Of each file, and of the others of its event."""
    files = (
        file for main in sources if isinstance(main, Source) for file in (main, *dict(main.beside).values())
    )
    return {file.name: file.digest for file in files if isinstance(file, Source)}


def open_folder_settings(source: Source | None, log: Log) -> Book:
    """The sheets of a folder's settings. Raises InvalidResults if the file can't be opened."""
    if not source:
        return Book([], [])
    try:
        return with_roles(open_book(source, log, f"[{source.name}]"), SPECS, log, is_folder=True)
    except InvalidResults as refused:
        cause = refused.problems[0]
        message = Phrase(
            "The folder's {file} can't be used, so nothing that depends on it was scored. {cause}"
        )
        raise refusal(cause.code, message, file=FOLDER_SETTINGS, cause=cause.message) from refused


def open_inputs(source: Source | Frames, folder_settings: Source | None, flags: Flags) -> Inputs:
    """A file's sheets and settings. Raises InvalidResults if either file can't be opened."""
    log = Log()
    folder = open_folder_settings(folder_settings, log)
    encoding = flags.encoding or values_of(folder, flags, log).encoding
    if isinstance(source, Source) and is_json(source.name):
        from scorebook.exports.opening import open_export

        results = open_export(source, log)
    else:
        results = with_roles(
            open_book(source, log, headers=header_test(SPECS), encoding=encoding), SPECS, log
        )
    refuse_round_file(results)
    title = PurePath(source.name).stem if isinstance(source, Source) else say("Results")
    return Inputs(results, folder, flags, log, title, digests_of(source, folder_settings), source)


def read_and_check(inputs: Inputs) -> CheckedResults:
    """The seats, checked by their game's rules. Raises InvalidResults if nothing can be scored.

    It empties the results' book: in a large event, its cells take a third of the memory.
    """
    try:
        game, checked, _ = found = _read_on_map(inputs)
    except InvalidResults:
        _refuse_if_on_another_map(inputs)
        raise
    if len(checked.seats) and checked.seats["has_error"].all():
        _refuse_if_on_another_map(inputs)
    elif game.spec.has_powers and checked.seats["lacks_centres"].any():
        # In a row per board, the further powers pass for columns of the user's own.
        _refuse_if_on_another_map(inputs, only_larger=True)
    inputs.results.grids.clear()
    inputs.results.hidden.clear()
    return found


def settings_of(inputs: Inputs) -> tuple[Settings, list[Grid], Book]:
    """The settings in force, the sheets that may hold results, and those beside them."""
    grids, side = split_sheets(inputs.results, SPECS)
    is_text = any(grid.is_text or is_json(inputs.log.sheets[grid.number]) for grid in grids)
    file = next(iter(inputs.digests), "") if is_text or inputs.folder.grids else ""
    books = [(FOLDER, inputs.folder), (WORKBOOK, side)]
    settings = read_settings(books, inputs.flags, inputs.log, Answers(file=file, are_in_folder=is_text))
    return without_own_systems(settings, inputs.log), grids, side


def _read_on_map(inputs: Inputs, on: Map | None = None) -> CheckedResults:
    log = inputs.log
    settings, as_saved, _ = settings_of(inputs)
    if on and not settings.names_a_map:
        settings = replace(settings, map=on)
    report_unfitting_results(inputs.results, settings, log)
    others = open_others(inputs.source, inputs.results, settings, log)
    game, seats = _read(inputs, others, settings)
    everything = Book([*inputs.results.grids, *others.grids], inputs.results.hidden)
    unused = list(unfitting(everything, settings, seats.subjects))
    ask_about_unfitting(everything, unused, log)
    unseen = tuple(left_out(as_saved, settings, [entry for _, entry in unused]))
    seats = replace(
        seats, ranges=seats.ranges + unseen, unfitting=frozenset(entry.text for _, entry in unused)
    )
    if settings.standings_by:
        seats = with_occasions(seats, settings, next(iter(inputs.digests), ""), inputs.title, log)
    return CheckedResults(game, check_seats(game, seats), seats)


def _read(inputs: Inputs, others: OtherFiles, settings: Settings) -> tuple[Game[Any], Seats]:
    """The game that an event's files hold, and its seats."""
    log, of_others = inputs.log, {grid.number for grid in others.grids}
    own = Book(
        *(
            [g for g in sheets if g.number not in of_others]
            for sheets in (inputs.results.grids, inputs.results.hidden)
        )
    )
    grids, side = split_sheets(as_told(own, settings), SPECS)
    hidden = [grid for grid in side.hidden if not is_side_sheet(grid, SPECS)]
    unasked = [] if named_cells(grids, settings.results_in) else hidden
    grids = within_results(grids, settings)
    rounds, sent = (
        [as_told(Book(file, []), settings).every for file in files]
        for files in (others.rounds.values(), others.entries)
    )
    spec = recognise_game(
        [*grids, *chain(*rounds)] or hidden or side.grids, side, SPECS, settings, inputs.folder
    )
    game, entries = game_with(spec)(settings, log), None
    if sent:
        from scorebook.event_files.entries import SentIn

        entries = SentIn(sent, settings, log)
    warn_of_unused_settings(spec, SPECS, settings, log)
    as_saved = [*own.grids, *others.grids]
    reader = Reader(
        spec,
        settings,
        game.own_columns,
        log,
        as_saved,
        list(filter(None, rounds)),
        entries.complete if entries else None,
    )
    seats = reader.read([*grids, *unasked], side, inputs.folder)
    with_entries = entries.sent if entries else {}
    if entries:
        log.answers = log.answers._replace(spent=frozenset(with_entries))
        seats = replace(seats, checks=tuple(entries.checks), in_doubt=frozenset(entries.in_doubt))
    game.settings = replace(settings, answers=log.answers)
    asked = {found.cells.rpartition("!")[0] for found in seats.ranges}
    unseen = (
        SheetRange(g.name, Verdict.OWN, say("the sheet is hidden"))
        for g in side.hidden
        if g.name not in asked
    )
    return game, replace(
        seats,
        ranges=(*seats.ranges, *unseen),
        in_doubt=None if others.has_unread else seats.in_doubt,
        lacks_a_round=report_missing_rounds(
            next(iter(inputs.digests), ""), others, seats, with_entries, settings, log
        ),
    )


def _refuse_if_on_another_map(inputs: Inputs, *, only_larger: bool = False) -> None:
    """Raises one error that names the map, which says more than one for each row."""
    for on in likely_maps(inputs.results.grids, only_larger=only_larger):
        try:
            game, checked, _ = _read_on_map(inputs._replace(log=Log(list(inputs.log.sheets))), on)
        except InvalidResults:
            continue
        if not game.settings.names_a_map and not checked.seats["has_error"].all():
            raise map_unset(on, checked.seats)


def unknown_system(flags: Flags, sources: Iterable[Source | Frames]) -> str | None:
    """What is wrong with the first system in the flags that is neither built in nor some input's own."""
    given = with_lines_of_flags(Settings(), flags, Log())
    compared = [named.text for named in given.compare or () if fold(named.text) != "none"]
    names = [name for name in (*(flags.systems or ()), *compared) if fold(name) != "all"]
    names += [named.text for named in given.official_systems] + (
        [] if flags.official is None else [flags.official]
    )
    unknown = [name for name in names if not is_built_in(name)]
    for source in sources:
        if not unknown:
            break
        with suppress(InvalidResults):
            settings, _, _ = settings_of(open_inputs(source, None, Flags()))
            unknown = [
                name for name in unknown if fold(name) not in {*settings.house_rules, *settings.formulas}
            ]
    return why_unknown(unknown[0]) if unknown else None
