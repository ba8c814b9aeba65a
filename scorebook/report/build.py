"""Which sheets a scored workbook has, and in what order."""

from scorebook.report.about_sheet import about_sheet
from scorebook.report.compare_sheet import compare_sheet
from scorebook.report.contents import Contents
from scorebook.report.detail_sheets import awards_sheet, boards_sheet, teams_sheet, working_sheet
from scorebook.report.problems_sheet import problems_sheet
from scorebook.report.scores_sheet import scores_sheet
from scorebook.report.standings_sheet import standings_sheet
from scorebook.report.workbook import write_workbook


def build_workbook(contents: Contents) -> bytes:
    """Sheets with nothing to say are left out. What is left out for size adds a note to the log."""
    has_players = len(contents.standings.ledger.players) > 0
    scores, spots = scores_sheet(contents)
    sheets = [
        standings_sheet(contents) if has_players else None,
        scores,
        boards_sheet(contents),
        working_sheet(contents),
        compare_sheet(contents) if has_players and len(contents.scored.scorings) > 1 else None,
        awards_sheet(contents),
        teams_sheet(contents),
        problems_sheet(contents.log, spots),
        about_sheet(contents),
    ]
    status = " (PROVISIONAL)" if contents.standings.provisional else ""
    return write_workbook([sheet for sheet in sheets if sheet], contents.title, status)
