"""Finds Diplomacy results on a sheet. Each layout is a module that yields the same rows."""

from scorebook.core.log import Log
from scorebook.games.diplomacy.layouts import across, by_board, by_player, unused_cells
from scorebook.games.diplomacy.layouts.power_cells import PowerCells
from scorebook.games.diplomacy.powers import powers_of
from scorebook.model.maps import Map
from scorebook.model.rows import Rows
from scorebook.reading.files.grid import Grid
from scorebook.reading.tables.captions import apply_labels
from scorebook.reading.tables.survey import Survey


def read_sheet(grid: Grid, on: Map, log: Log, *, recorded: bool) -> list[Rows]:
    """With `recorded`, a table may have a Score in place of its centres."""
    survey = Survey(grid, powers_of(on).vocabulary, log)
    powers = PowerCells(survey, powers_of(on))
    tables = by_player.find(survey, powers)
    tables += across.find(survey, powers, recorded=recorded)
    tables += by_board.find(survey, powers, recorded=recorded)
    if recorded:
        tables += by_player.find_recorded(survey, powers)
    apply_labels(survey, tables, "Board")
    unused_cells.report(survey, powers, on)
    return [table.rows for table in tables]
