"""Finds Diplomacy results on a sheet. Each layout is a module that yields the same rows."""

from scorebook.diplomacy.layouts import across, by_board, by_player, leftovers
from scorebook.diplomacy.layouts.power_cells import PowerCells
from scorebook.log import Log
from scorebook.sheets.captions import apply_labels
from scorebook.sheets.grid import Grid
from scorebook.sheets.headers import DIPLOMACY
from scorebook.sheets.rows import Rows
from scorebook.sheets.survey import Survey


def read_sheet(grid: Grid, log: Log, *, recorded: bool, may_be_other: bool) -> list[Rows]:
    """`recorded` also accepts tables with a Score and no centres. `may_be_other` is for a sheet whose name
    gives it another job, where a list of powers is no cause for alarm."""
    survey = Survey(grid, DIPLOMACY, log)
    powers = PowerCells(survey)
    tables = by_player.find(survey, powers)
    tables += across.find(survey, powers, recorded=recorded)
    tables += by_board.find(survey, powers, recorded=recorded)
    if recorded and not may_be_other:
        tables += by_player.find_recorded(survey, powers)
    apply_labels(survey, tables, "Board")
    if tables or not may_be_other:
        leftovers.report(survey, powers)
    return [table.rows for table in tables]
