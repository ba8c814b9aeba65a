"""Finds Diplomacy results on a sheet. Each layout is a module that yields the same rows."""

from scorebook.model.maps import Map
from scorebook.sheets.layouts import across, by_board, by_player
from scorebook.sheets.layouts.power_cells import PowerCells
from scorebook.sheets.powers import powers_of
from scorebook.sheets.tables.captions import FoundTable
from scorebook.sheets.tables.survey import Survey


def read_sheet(survey: Survey, on: Map, *, recorded: bool) -> list[FoundTable]:
    """With `recorded`, a table may have a Score in place of its centres."""
    powers = PowerCells(survey, powers_of(on))
    tables = by_player.find(survey, powers)
    tables += across.find(survey, powers, recorded=recorded)
    tables += by_board.find(survey, powers, recorded=recorded)
    return tables + (by_player.find_recorded(survey, powers) if recorded else [])
