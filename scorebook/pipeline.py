"""The five steps: read, check, score, rank, report. An event that is under way also has a round seated."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePath

from scorebook.core.log import Log
from scorebook.core.problems import InvalidResults
from scorebook.games.results import check_results
from scorebook.games.scoring import score_games
from scorebook.model.event import Event
from scorebook.model.flags import Flags
from scorebook.model.settings import FOLDER, Settings
from scorebook.model.source import Source, readable
from scorebook.reading.files.frames import Frames
from scorebook.reading.settings.combining import open_folder_settings, read_settings
from scorebook.report.tables.contents import report_tables
from scorebook.standings.event import rank_event
from scorebook.standings.season import SeasonFile, pool


def score_event(source: Source | Frames, folder_settings: Source | None, flags: Flags) -> Event:
    """Raises InvalidResults if nothing can be scored."""
    log = Log()
    game, checked = check_results(source, folder_settings, flags, log)
    scored = score_games(game, checked)
    title = game.settings.event or (PurePath(source.name).stem if isinstance(source, Source) else "Results")
    event = rank_event(title, scored, game.settings, _digests(source, folder_settings), log)
    if scored.roll_call or scored.games["in_progress"].any():
        from scorebook.seating.next_round import with_seating  # Most events have no use for it.

        return with_seating(event, log)
    return event


def workbook(event: Event) -> bytes:
    from scorebook.report.xlsx.workbook import write_workbook  # `scorebook check` has no use for openpyxl.

    return write_workbook(report_tables(event), event.title, provisional=event.provisional)


def folder_settings_of(source: Source, flags: Flags, log: Log) -> Settings:
    return read_settings([(FOLDER, open_folder_settings(source, log))], flags, log)


def score_season(
    files: Mapping[str, Source | InvalidResults], folder_settings: Source, flags: Flags
) -> Event:
    """Each file decides its games' scores, and the folder's settings decide the totals."""
    log = Log()
    # A round belongs to its file, so the season has no top board of its own.
    settings = replace(folder_settings_of(folder_settings, flags, log), top_board=None, top_places=None)
    if settings.compare is not None:
        flags = replace(flags, systems=tuple(named.text for named in settings.compare))
    members = []
    for name, source in files.items():
        try:
            game, checked = check_results(readable(source), folder_settings, flags, Log())
            members.append(SeasonFile(name, score_games(game, checked), game.log))
        except InvalidResults as refused:
            log.add("season-file-unread", f"{name} is missing from the season. {refused.problems[0]}")
    if not members:
        log.add("no-results", "The season has no games yet. Put its results files in the folder.")
        raise InvalidResults(log.problems)
    digests = _digests(*files.values(), folder_settings)
    return rank_event(settings.season or "", pool(members, settings, log), settings, digests, log)


def _digests(*sources: object) -> dict[str, str]:
    return {source.name: source.digest for source in sources if isinstance(source, Source)}
