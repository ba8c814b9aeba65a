"""The map of the program: a file is read, checked, scored, ranked and reported.

An event that is under way also has its next round seated, and a run compares the event with what it was last
time. `folders.py` has the steps for files that are taken together.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import PurePath
from typing import Any, NamedTuple

from scorebook.changes.comparing import news_of
from scorebook.core.log import Log
from scorebook.core.problems import InvalidResults
from scorebook.core.spelling import fold
from scorebook.core.wording import say
from scorebook.files.book import Book, open_book
from scorebook.files.frames import Frames
from scorebook.games.game import Checked, Game, Rulebook
from scorebook.games.registry import SPECS, game_with, is_built_in, why_unknown, without_own_systems
from scorebook.games.scoring import check_seats, score_games
from scorebook.model.changes import Memory, News
from scorebook.model.event import Archive, Ranked, RankedEvent
from scorebook.model.flags import CALCULATOR, MOST_SEATS_TO_REVIEW, Flags
from scorebook.model.maps import Map
from scorebook.model.scored import ScoredGames
from scorebook.model.seats import Seats
from scorebook.model.settings import FLAG, FOLDER, MAP_SETTINGS, WORKBOOK, Settings
from scorebook.model.source import Source
from scorebook.report.tables.contents import report_tables, why_no_calculator
from scorebook.settings.combining import language_in, open_folder_settings, read_settings, values_of
from scorebook.settings.foreign_sheets import with_roles
from scorebook.settings.scope import as_told, left_out, report_unfitting, within_results
from scorebook.sheets.reader import Reader
from scorebook.sheets.recognition import (
    header_test,
    recognise_game,
    split_sheets,
    warn_of_unused_settings,
)
from scorebook.standings.event import rank_event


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


def language_of(
    source: Source | Frames | InvalidResults | None,
    folder_settings: Source | InvalidResults | None,
    flags: Flags,
) -> str | None:
    """Every step below makes its texts in the language spoken, so its caller asks this first."""
    if flags.language:
        return flags.language
    own = None if source is None or isinstance(source, InvalidResults) else language_in(source)
    return own or (_folder_language(folder_settings) if isinstance(folder_settings, Source) else None)


_folder_language = lru_cache(maxsize=8)(language_in)


def score_event(source: Source | Frames, folder_settings: Source | None, flags: Flags) -> RankedEvent:
    """Raises InvalidResults if nothing can be scored."""
    log = Log()
    scored, settings = score_inputs(open_inputs(source, folder_settings, flags, log), flags, log)
    return rank(scored, settings, source, folder_settings, log)


def open_inputs(source: Source | Frames, folder_settings: Source | None, flags: Flags, log: Log) -> Inputs:
    folder = open_folder_settings(folder_settings, log)
    encoding = flags.encoding or values_of(folder, log).encoding
    return Inputs(
        with_roles(open_book(source, log, headers=header_test(SPECS), encoding=encoding), log), folder
    )


def _read_on_map(inputs: Inputs, flags: Flags, log: Log, on: Map | None = None) -> CheckedResults:
    grids, side = split_sheets(inputs.results, SPECS)
    settings = read_settings([(FOLDER, inputs.folder), (WORKBOOK, side)], flags, log)
    settings = without_own_systems(settings, log)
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


def score_inputs(inputs: Inputs, flags: Flags, log: Log) -> tuple[ScoredGames, Settings]:
    game, rulebook, checked, _ = read_and_check(inputs, flags, log)
    return score_games(game, rulebook, checked), rulebook.settings


def read_and_check(inputs: Inputs, flags: Flags, log: Log) -> CheckedResults:
    """Empties the results' book: in a large event, its cells take a third of the memory."""
    try:
        game, _, checked, _ = found = _read_on_map(inputs, flags, log)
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
    from scorebook.sheets.other_maps import likely_maps, map_unset

    for on in likely_maps(inputs.results.grids, only_larger=only_larger):
        try:
            _, rulebook, checked, _ = _read_on_map(inputs, flags, Log(list(log.sheets)), on)
        except InvalidResults:
            continue
        if rulebook.settings.given.keys().isdisjoint(MAP_SETTINGS) and not checked.seats["has_error"].all():
            raise map_unset(on, checked.seats)


def rank(
    scored: ScoredGames, settings: Settings, source: Source | Frames, folder_settings: Source | None, log: Log
) -> RankedEvent:
    title = settings.event or (PurePath(source.name).stem if isinstance(source, Source) else say("Results"))
    event = rank_event(title, scored, settings, digests_of(source, folder_settings), log)
    if scored.roll_call or scored.games["in_progress"].any():
        from scorebook.seating.next_round import with_seating  # Most events have no use for it.

        return with_seating(event, log)
    return event


def digests_of(*sources: object) -> dict[str, str]:
    return {source.name: source.digest for source in sources if isinstance(source, Source)}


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
        from scorebook.report.json_file import write_json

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
                [(WORKBOOK, with_roles(open_book(source, log := Log()), log))], Flags(), log
            )
            unknown = [
                name for name in unknown if fold(name) not in {*settings.house_rules, *settings.formulas}
            ]
    return why_unknown(unknown[0]) if unknown else None
