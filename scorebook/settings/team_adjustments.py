"""Reads the Team adjustments sheet.

A user may have had a sheet of that name for their own purposes, so nothing on it is an error.
"""

from dataclasses import replace

import numpy as np

from scorebook.cells.headers import Vocabulary
from scorebook.cells.listing import BrokenListing, read_listing
from scorebook.cells.listing_lines import lines_of
from scorebook.cells.numbers import plain_points
from scorebook.cells.parsing import as_text
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.names import name_key
from scorebook.core.spelling import fold
from scorebook.files.grid import Grid
from scorebook.model.fields import ADJUSTMENT, REASON, TEAM
from scorebook.model.settings import Settings, TeamAdjustment

TEAM_ADJUSTMENTS = Phrase("Team adjustments")
_HEADERS = Vocabulary([TEAM, ADJUSTMENT, REASON])
_REQUIRED = ("team", "adjustment")


def holds_team_adjustments(grid: Grid) -> bool:
    if grid.role != fold(TEAM_ADJUSTMENTS):
        return False
    try:
        read_listing(grid, _HEADERS, _REQUIRED, Log([""] * (grid.number + 1)))
    except BrokenListing:
        return False
    return True


def read_team_adjustments(grid: Grid, origin: str, settings: Settings, log: Log) -> Settings:
    """A team may have several lines. A workbook's replace its folder's for that team."""
    rows = read_listing(grid, _HEADERS, _REQUIRED, log, totalled=["team"])
    parse = plain_points(rows["adjustment"].values if rows else ())
    found: dict[str, tuple[TeamAdjustment, ...]] = {}
    for line in (line.lenient() for line in lines_of(rows, _HEADERS, log)):
        (team,) = line.named("team") or (None,)
        line.subject = team.text if team else line.subject
        amount = line.get("adjustment", parse, np.nan)
        if team and amount is not None:
            entry = TeamAdjustment(team._replace(origin=origin), amount, line.get("reason", as_text))
            found[name_key(team.text)] = (*found.get(name_key(team.text), ()), entry)
        elif amount is not None:
            line.lacks("team")
    return replace(settings, team_adjustments={**settings.team_adjustments, **found})
