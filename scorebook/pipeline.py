"""The map of the program: a file is read, checked, scored, audited, ranked and reported.

`competitions/` takes a folder's files through these steps together. What few events need is imported late.
"""

from collections.abc import Iterable
from typing import Any

from scorebook.audit.checks import audit_seats, audit_standings
from scorebook.core.language import speaking, spoken
from scorebook.files.frames import Frames
from scorebook.games.game import Game
from scorebook.games.scoring import score_games
from scorebook.inputs import Inputs, open_inputs, read_and_check
from scorebook.model.claims import Site
from scorebook.model.event import Ranked, RankedArchive, RankedEvent
from scorebook.model.flags import CALCULATOR, Flags
from scorebook.model.scored import Checked, ScoredGames
from scorebook.model.settings import Settings
from scorebook.model.source import Source
from scorebook.report.tables.contents import report_tables, why_no_calculator
from scorebook.standings.diptv import checked_against_diptv
from scorebook.standings.event import rank_event
from scorebook.standings.groups import with_groups


def score_event(source: Source | Frames, folder_settings: Source | None, flags: Flags) -> RankedEvent:
    """A file's standings. Raises InvalidResults if nothing can be scored."""
    inputs = open_inputs(source, folder_settings, flags)
    game, checked, _ = read_and_check(inputs)
    return rank(score(game, checked), game.settings, inputs)


def score(game: Game[Any], checked: Checked[Any]) -> ScoredGames:
    """The scores, with the audit's questions about them."""
    scored = score_games(game, checked)
    audit_seats(checked.seats, scored, game.settings, game.log)
    return scored


def rank(scored: ScoredGames, settings: Settings, inputs: Inputs) -> RankedEvent:
    """The standings and, while the event is under way, its next round's seats."""
    event = rank_event(settings.event or inputs.title, scored, settings, inputs.digests, inputs.log)
    event = checked_against_diptv(with_groups(event, inputs.log), inputs.log)
    audit_standings(event, inputs.log)
    if (scored.roll_call or scored.games["in_progress"].any()) and not scored.cannot_be_seated:
        from scorebook.seating.next_round import with_seating

        event = with_seating(event, inputs.log)
    return event.with_problems(inputs.log)


def outputs(ranked: Ranked, also: Iterable[str] = (), page: bytes | None = None) -> dict[str, bytes]:
    """The workbook, and whatever `Also write` or `also` asks for. Each is under its suffix.

    `page` is the event's in its club's site, if it is in one.
    """
    contents, extras = {".xlsx": workbook(ranked)}, {*ranked.settings.also_write, *also}
    if page:
        contents[".html"] = page
    elif "html" in extras:
        from scorebook.report.html.page import write_page
        from scorebook.report.html.site import write_site

        contents[".html"] = write_site(ranked) if isinstance(ranked, RankedArchive) else write_page(ranked)
    if "json" in extras:
        from scorebook.report.json_file import write_json

        contents[".json"] = write_json(ranked)
    if "calculator" in extras and not why_no_calculator(ranked):
        contents[CALCULATOR] = calculator(ranked)
    return contents


def page_of_site(
    ranked: Ranked, source: Source, folder_settings: Source | None, flags: Flags, site: Site
) -> bytes:
    """An event's page with a link to its club's site, and in that site's language unless it has its own."""
    from scorebook.report.html.page import write_page

    assert isinstance(ranked, RankedEvent)
    if "language" in ranked.settings.given or site.language == spoken().code:
        return write_page(ranked, site)
    with speaking(site.language):
        return write_page(score_event(source, folder_settings, flags._replace(language=site.language)), site)


def workbook(ranked: Ranked) -> bytes:
    from scorebook.report.xlsx.workbook import write_workbook

    return write_workbook(report_tables(ranked), ranked.title, provisional=ranked.provisional)


def calculator(ranked: Ranked) -> bytes:
    from scorebook.calculator.workbook import write_calculator

    return write_calculator(ranked)


def round_file(ranked: Ranked, name: str) -> tuple[str, bytes] | None:
    """The name and the content of the file that a round under Fixed seats still lacks."""
    if not (isinstance(ranked, RankedEvent) and ranked.settings.fixed_seats):
        return None
    from scorebook.event_files import round_file

    return round_file.round_file(ranked, name)
