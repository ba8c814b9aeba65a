"""An archive's two steps: a file is scored again under its system, and the files are put together."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from scorebook.core.language import speaking
from scorebook.core.log import Log
from scorebook.core.spelling import fold
from scorebook.core.wording import say
from scorebook.games.game import Game
from scorebook.games.registry import SPECS, game_with
from scorebook.games.scoring import check_seats, score_games
from scorebook.model.archive import ArchiveEntry
from scorebook.model.event import Archive, RankedEvent
from scorebook.model.seats import Seats
from scorebook.model.settings import Settings
from scorebook.sheets.extra_sheets import digest_of_tables
from scorebook.sheets.occasions import occasions_of
from scorebook.sheets.seats import with_own_numbers
from scorebook.standings.archive.archive import build_archive
from scorebook.standings.archive.choosing import Entries, main_kind
from scorebook.standings.archive.entry import entry_of


class ArchiveRules(NamedTuple):
    """For one of an archive's files."""

    settings: Settings
    sheets: list[str]
    """Those that the settings' addresses are in."""
    path: str
    """The file's, from the archive's folder."""


def scored_again(
    game: Game[Any], seats: Seats, settings: Settings, archive: ArchiveRules, own: Log
) -> Callable[[RankedEvent], ArchiveEntry]:
    """Gives the file's entry, once its own standings are known. The archive reports its settings' faults."""
    with speaking(archive.settings.language):
        log = Log([*own.sheets, *archive.sheets])
        rules = settings.with_systems_of(archive.settings)
        rulebook = game.rulebook(game.spec, rules, log)
        if rules.official and not rulebook.official.is_named:
            why = say("its games can't be scored under {system}", system=rules.official.text)
            return lambda event: ArchiveEntry(game=game.spec.name, left_out=why)
        seats = with_own_numbers(seats, (h for h, in_use in rulebook.own_columns.items() if in_use), log)
        rescored = score_games(game, rulebook, check_seats(game, rulebook, seats))
        occasions = occasions_of(seats, settings, archive.path)
        tables = digest_of_tables(seats)

    def entry(event: RankedEvent) -> ArchiveEntry:
        with speaking(archive.settings.language):
            return replace(entry_of(event, rescored, rules, occasions, log), tables=tables)

    return entry


def entry_of_list(digest: str, archive: ArchiveRules) -> ArchiveEntry:
    with speaking(archive.settings.language):
        return ArchiveEntry(digest, left_out=say("it is a list of places, with no games"))


def archive_of(
    entries: Entries, pages: Mapping[str, str], settings: Settings, digests: Mapping[str, str], log: Log
) -> Archive:
    main = main_kind(entries, settings)
    games = [main.game] if main else [entry.game for entry in entries.values()]
    spec = next((spec for spec in SPECS if spec.name in games), SPECS[0])
    rulebook = game_with(spec).rulebook(spec, settings, log)
    for named in filter(None, (settings.official, *(settings.compare or ()))):
        if not named.is_recorded and fold(named.text) not in ("all", "none"):
            rulebook.name_of(named)  # It reports a name that is unknown.
    return build_archive(entries, main, spec, pages, settings, digests, log)
