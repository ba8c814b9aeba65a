"""One workbook through the five steps: read, check, score, rank, report."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath

from scorebook.event import open_folder_settings, read_event
from scorebook.flags import Flags
from scorebook.log import Log
from scorebook.problems import InvalidResults
from scorebook.report.contents import Contents
from scorebook.seats.similar import warn_of_similar_names
from scorebook.settings.model import Settings
from scorebook.settings.reading import FOLDER, read_settings
from scorebook.source import Source
from scorebook.standings.ledger import find_sit_outs, list_rounds
from scorebook.standings.season import Member, Played, pool
from scorebook.standings.table import rank
from scorebook.standings.worth import with_worth


def score_event(source: Source, folder_settings: Source | None, flags: Flags) -> Contents:
    """Everything that the report shows. Raises InvalidResults if the file can't be scored at all."""
    log = Log()
    game, settings, played = _play(source, folder_settings, flags, log)
    title = settings.event or PurePath(source.name).stem
    return _rank(title, game, played, settings, [source, *filter(None, [folder_settings])], log)


def report(contents: Contents) -> bytes:
    from scorebook.report.build import build_workbook  # `scorebook check` has no use for openpyxl.

    return build_workbook(contents)


def season_name(folder_settings: Source) -> str | None:
    log = Log()
    return read_settings([(FOLDER, open_folder_settings(folder_settings, log))], Flags(), log).season


def score_season(
    files: Mapping[str, Source | InvalidResults], folder_settings: Source, flags: Flags
) -> Contents:
    """Each file decides its games' scores, and the folder's settings decide the totals."""
    log = Log()
    settings = read_settings([(FOLDER, open_folder_settings(folder_settings, log))], flags, log)
    # A round belongs to its file, so the season has no top board of its own.
    settings = replace(settings, top_board=None, top_places=None)
    if settings.compare is not None:
        flags = replace(flags, systems=tuple(named.text for named in settings.compare))
    members, game = [], ""
    for name, source in files.items():
        try:
            if isinstance(source, InvalidResults):
                raise source
            own_log = Log()
            game, _, played = _play(source, folder_settings, flags, own_log)
            members.append(Member(name, played, own_log))
        except InvalidResults as refused:
            log.add("season-file-unread", f"{name} is missing from the season. {refused.problems[0]}")
    if not members:
        log.add("no-results", "The season has no games yet. Put its results files in the folder.")
        raise InvalidResults(log.problems)
    sources = [source for source in files.values() if isinstance(source, Source)]
    return _rank(
        settings.season or "", game, pool(members, settings, log), settings, [*sources, folder_settings], log
    )


def _play(
    source: Source, folder_settings: Source | None, flags: Flags, log: Log
) -> tuple[str, Settings, Played]:
    event = read_event(source, folder_settings, flags, log)
    scored = event.score()
    scored.seats = with_worth(scored.seats, event.settings)
    rounds = list_rounds(scored.seats, scored.word)
    return (
        event.game,
        event.settings,
        Played(scored, rounds, find_sit_outs(scored.seats, rounds, event.settings, log)),
    )


def _rank(
    title: str, game: str, played: Played, settings: Settings, sources: Sequence[Source], log: Log
) -> Contents:
    warn_of_similar_names(played.scored.seats, settings, log)
    standings = rank(played.scored, played.rounds, played.sit_outs, settings, log)
    return Contents(title, game, played.scored, standings, settings, {s.name: s.digest for s in sources}, log)
