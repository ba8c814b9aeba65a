"""Opens a results file with its folder's settings, and reads and checks its seats."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import PurePath
from typing import Any, NamedTuple

from scorebook.core.answers import Answers
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.problems import InvalidResults, refusal
from scorebook.core.spelling import by_every_form, fold
from scorebook.core.wording import say
from scorebook.files.book import Book, open_book, open_sheets
from scorebook.files.frames import Frames
from scorebook.files.grid import Grid
from scorebook.games.game import Game
from scorebook.games.registry import SPECS, game_with, is_built_in, why_unknown, without_own_systems
from scorebook.games.scoring import check_seats
from scorebook.model.checks import SheetRange, Verdict
from scorebook.model.flags import Flags
from scorebook.model.maps import Map
from scorebook.model.scored import Checked
from scorebook.model.seats import Seats
from scorebook.model.setting import FOLDER, WORKBOOK
from scorebook.model.settings import Settings
from scorebook.model.source import FOLDER_SETTINGS, Source
from scorebook.read.extract import Reader
from scorebook.read.other_maps import likely_maps, map_unset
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


class CheckedResults(NamedTuple):
    game: Game[Any]
    checked: Checked[Any]
    seats: Seats
    """As they were read."""


def _language_in(source: Source | Frames) -> str | None:
    """What a workbook's Language says, from a look at its Settings sheet alone."""
    try:
        book = with_roles(open_sheets(source, by_every_form([SETTINGS_SHEET.name]), log := Log()), SPECS, log)
    except InvalidResults:
        return None
    settings = values_of(book, Flags(), log)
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
    return own or (_folder_language(folder_settings) if isinstance(folder_settings, Source) else None)


_folder_language = lru_cache(maxsize=8)(_language_in)


def digests_of(*sources: object) -> dict[str, str]:
    return {source.name: source.digest for source in sources if isinstance(source, Source)}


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
    results = with_roles(open_book(source, log, headers=header_test(SPECS), encoding=encoding), SPECS, log)
    title = PurePath(source.name).stem if isinstance(source, Source) else say("Results")
    return Inputs(results, folder, flags, log, title, digests_of(source, folder_settings))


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
    is_text = any(grid.is_text for grid in grids)
    file = next(iter(inputs.digests), "") if is_text or inputs.folder.grids else ""
    books = [(FOLDER, inputs.folder), (WORKBOOK, side)]
    settings = read_settings(books, inputs.flags, inputs.log, Answers(file=file, are_in_folder=is_text))
    return without_own_systems(settings, inputs.log), grids, side


def _read_on_map(inputs: Inputs, on: Map | None = None) -> CheckedResults:
    log = inputs.log
    settings, grids, side = settings_of(inputs)
    if on and not settings.names_a_map:
        settings = replace(settings, map=on)
    report_unfitting_results(inputs.results, settings, log)
    as_saved = grids
    grids, side = split_sheets(as_told(inputs.results, settings), SPECS)
    hidden = [grid for grid in side.hidden if not is_side_sheet(grid, SPECS)]
    is_unseen = bool(named_cells(grids, settings.results_in))
    grids = within_results(grids, settings)
    spec = recognise_game(grids or hidden or side.grids, side, SPECS, settings, inputs.folder)
    game = game_with(spec)(settings, log)
    warn_of_unused_settings(spec, SPECS, settings, log)
    reader = Reader(spec, settings, game.own_columns, log, inputs.results.grids)
    seats = reader.read(grids if is_unseen else [*grids, *hidden], side, inputs.folder)
    unused = list(unfitting(inputs.results, settings, seats.subjects))
    ask_about_unfitting(inputs.results, unused, log)
    asked = {found.cells.rpartition("!")[0] for found in seats.ranges}
    unseen = (
        *left_out(as_saved, settings, [entry for _, entry in unused]),
        *(
            SheetRange(g.name, Verdict.OWN, say("the sheet is hidden"))
            for g in side.hidden
            if g.name not in asked
        ),
    )
    seats = replace(
        seats, ranges=seats.ranges + unseen, unfitting=frozenset(entry.text for _, entry in unused)
    )
    return CheckedResults(game, check_seats(game, seats), seats)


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
