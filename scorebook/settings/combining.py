"""Puts the folder's settings, the workbook's and the flags together, each outranking the one before."""

from collections.abc import Sequence
from dataclasses import replace

from scorebook.cells.labels import read_caption
from scorebook.cells.listing import BrokenListing
from scorebook.core.addresses import NOWHERE
from scorebook.core.log import Log
from scorebook.core.phrases import counted, quoted
from scorebook.core.problems import InvalidResults, refusal
from scorebook.core.spelling import fold
from scorebook.files.book import Book, open_book
from scorebook.model.flags import Flags
from scorebook.model.maps import STANDARD
from scorebook.model.settings import FLAG, Settings, TypedText
from scorebook.model.source import FOLDER_SETTINGS, Source
from scorebook.settings.lists import read_house_rules, read_players, read_rounds
from scorebook.settings.maps import settle_map
from scorebook.settings.own_rules import FORMULAS, PLACE_POINTS, read_formulas, read_place_points
from scorebook.settings.roll_call import ROLL_CALL, read_roll_call
from scorebook.settings.values import names_a_setting, read_values

_LISTS = {"Rounds": read_rounds, "Players": read_players, "Systems": read_house_rules}
SHEETS = ("Settings", *_LISTS)


def read_settings(books: Sequence[tuple[str, Book]], flags: Flags, log: Log) -> Settings:
    """`books` are in rising rank, each with where it is from."""
    settings = Settings()
    for origin, book in books:
        if grid := book.sheet("Settings"):
            read_values(grid, origin, settings, log)
    settle_map(settings, log)
    for origin, book in books:
        for name, read in _LISTS.items():
            try:
                if grid := book.sheet(name):
                    read(grid, origin, settings, log)
            except BrokenListing:
                settings.broken.add(name)
        if grid := book.sheet(FORMULAS):
            read_formulas(grid, origin, settings)
        if grid := book.sheet(PLACE_POINTS):
            read_place_points(grid, origin, settings, log)
        _warn_of_unread(book, log)
    for grid in filter(None, (book.sheet(ROLL_CALL) for _, book in books)):
        read_roll_call(grid, settings, log)
    _apply_flags(settings, flags)
    _check_conflicts(settings, log)
    return settings


def open_folder_settings(source: Source | None, log: Log) -> Book:
    try:
        return open_book(source, log, f"[{source.name}]") if source else Book([], [])
    except InvalidResults as refused:
        cause = refused.problems[0]
        message = f"The folder's {FOLDER_SETTINGS} can't be used, so nothing that depends on it was scored."
        raise refusal(cause.code, f"{message} {cause.message}") from refused


def _warn_of_unread(book: Book, log: Log) -> None:
    for name in book.hidden:
        if fold(name) in map(fold, (*SHEETS, PLACE_POINTS)):
            message = f"The sheet {quoted(name)} is hidden, so it was not used. Unhide it if it should be."
            log.add("sheet-passed-over", message)
    for grid in book.grids:
        if (
            fold(grid.name) not in map(fold, SHEETS)
            and grid.typed.sum() < 200
            and sum(names_a_setting(v) and " " in v and not read_caption(v) for v in grid.values)
        ):
            message = f"The sheet {quoted(grid.name)} seems to hold settings, which were not used."
            log.add("sheet-passed-over", f"{message} Put them on a sheet called Settings.", grid.whole)


def _apply_flags(settings: Settings, flags: Flags) -> None:
    if flags.official is not None:
        settings.official = settings.given["Official system"] = TypedText(flags.official, NOWHERE, FLAG)
        settings.broken.discard("Official system")
        settings.rounds = {key: replace(entry, system=None) for key, entry in settings.rounds.items()}
    if flags.also is not None:
        settings.also_write = flags.also
        settings.given["Also write"] = TypedText(", ".join(flags.also) or "none", NOWHERE, FLAG)
    if flags.systems is not None:
        settings.compare = tuple(TypedText(name, NOWHERE, FLAG) for name in flags.systems)
        settings.given["Compare with"] = TypedText(", ".join(flags.systems), NOWHERE, FLAG)


def _check_conflicts(settings: Settings, log: Log) -> None:
    def conflict(one: str, other: str, why: str) -> None:
        if settings.broken.isdisjoint((one, other)):
            first, second = (
                f"{n} ({log.cell_reference(settings.at(n))})" if settings.at(n) else n for n in (one, other)
            )
            verb = "contradicts" if settings.at(other) else "needs"
            log.add("settings-conflict", f"{first} {verb} {second}: {why}", settings.at(one))
            settings.broken.add(one)

    best, weights = settings.best_results, settings.result_weights
    if best and weights and best != len(weights):
        why = f"the one counts {counted(len(weights), 'result')} and the other {best}. Keep only one of them."
        conflict("Result weights", "Best results", why)
    if settings.rest_weight and not (best or weights):
        why = "every result counts, so there is no rest. Set Best results or Result weights, or remove it."
        conflict("Rest average weight", "Best results", why)
    if (settings.top_places or 0) > (most := max(len(settings.map.powers), len(STANDARD.powers))):
        message = (
            f"Top board places is {settings.top_places}, which is more than a board has. Type 1 to {most}."
        )
        log.add("bad-number", message, settings.at("Top board places"))
        settings.broken.add("Top board places")
        settings.top_places = None
    if settings.top_places and not settings.top_board:
        conflict("Top board places", "Top board", "no top board is named. Set both, or neither.")
    if settings.top_board and not settings.top_places:
        why = "it doesn't say how many places the board decides. Set both, or neither."
        conflict("Top board", "Top board places", why)
