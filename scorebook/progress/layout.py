"""Finds Progress results on a sheet: a row per player."""

from scorebook.log import Log
from scorebook.phrases import quoted
from scorebook.progress import TRACKS
from scorebook.progress.tables import Tables
from scorebook.sheets.captions import apply_labels
from scorebook.sheets.grid import Grid
from scorebook.sheets.headers import NAMES
from scorebook.sheets.rows import Rows
from scorebook.sheets.survey import Survey
from scorebook.sheets.tables import Shape, find_tables

SHEETS = ("Tracks", "Skills", "Cards")
FIELDS = (*TRACKS, "Board points", "Card points")


def read_sheet(grid: Grid, tables: Tables, log: Log) -> list[Rows]:
    survey = Survey(grid, tables.vocabulary, log)
    found = find_tables(survey, Shape(NAMES, (*FIELDS, *tables.skills), "Game"))
    apply_labels(survey, found, "Game")
    tracks = survey.cells_naming(lambda name: name in TRACKS) & ~survey.taken
    for row in (tracks.sum(axis=1) > 1).nonzero()[0].tolist():
        headers = ", ".join(
            quoted(survey.text(row, column)) for column in grid.typed[row].nonzero()[0].tolist()
        )
        message = (
            f"This looks like Progress results, but has no Player column. Its headers are {headers}. Add one."
        )
        log.add("column-missing", message, grid.address(row, int(tracks[row].argmax())))
    return [table.rows for table in found]
