"""Reads the Team adjustments sheet.

A user may have had a sheet of that name for their own purposes, so nothing on it is an error.
"""

from dataclasses import replace

import numpy as np

from scorebook.cells.headers import Vocabulary
from scorebook.cells.listing import BrokenListing, lines_of, read_listing
from scorebook.core.language import Keyword
from scorebook.core.log import Log
from scorebook.core.numbers import plain_points
from scorebook.core.parsing import as_text
from scorebook.core.spelling import name_key
from scorebook.files.grid import Grid
from scorebook.model.fields import ADJUSTMENT, REASON, TEAM
from scorebook.model.settings import Settings
from scorebook.model.side_sheets import TeamAdjustment

TEAM_ADJUSTMENTS = Keyword("Team adjustments", "Ajustements d'équipe; Mannschaftskorrekturen")
_HEADERS = Vocabulary([TEAM, ADJUSTMENT, REASON])
_REQUIRED = ("team", "adjustment")


def holds_team_adjustments(grid: Grid) -> bool:
    try:
        read_listing(grid, _HEADERS, _REQUIRED, Log([""] * (grid.number + 1)))
    except BrokenListing:
        return False
    return True


def read_team_adjustments(grid: Grid, origin: str, settings: Settings, log: Log) -> Settings:
    """The settings with the teams' adjustments.

    A team may have several lines. A workbook's replace its folder's for that team.
    """
    if not holds_team_adjustments(grid):
        return settings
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
