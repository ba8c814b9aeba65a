"""The sheets that hold settings, each declared once."""

from collections.abc import Callable
from typing import NamedTuple

from scorebook.cells.headers import Vocabulary
from scorebook.core.language import Keyword
from scorebook.core.log import Log
from scorebook.core.spelling import fold
from scorebook.files.grid import Grid
from scorebook.model.settings import Settings
from scorebook.model.side_sheets import PLACE_POINTS, TITLES
from scorebook.settings.circuit_events import EVENTS, holds_events
from scorebook.settings.lists import (
    PLAYERS_HEADERS,
    ROUNDS_HEADERS,
    SYSTEMS_HEADERS,
    read_house_rules,
    read_players,
    read_rounds,
)
from scorebook.settings.own_rules import FORMULAS, holds_own_rules, read_formulas, read_place_points
from scorebook.settings.roll_call import ROLL_CALL, is_roll_call
from scorebook.settings.team_adjustments import (
    TEAM_ADJUSTMENTS,
    holds_team_adjustments,
    read_team_adjustments,
)
from scorebook.settings.titles import holds_titles, read_titles
from scorebook.settings.values import read_values


class SideSheet(NamedTuple):
    name: Keyword
    read: Callable[[Grid, str, Settings, Log], Settings]
    """Takes the sheet, where it is from, and the settings so far."""
    has_our_headers: Callable[[Grid], bool] | None = None
    """For a name that users had for sheets of their own. Without it, the English name makes a sheet ours."""
    headers: Vocabulary | None = None
    """For a list whose French and German headers may be the user's own words."""
    key: str = ""
    """What is broken in `Settings` if the sheet's header can't be used."""

    def is_ours(self, grid: Grid) -> bool:
        return grid.role == fold(self.name) and (not self.has_our_headers or self.has_our_headers(grid))


def _read_later(grid: Grid, origin: str, settings: Settings, log: Log) -> Settings:
    """Leaves the settings as they are.

    The roll call is read once every list is known, and Events by the circuit.
    """
    return settings


SETTINGS_SHEET = SideSheet(Keyword("Settings", "Paramètres, Réglages; Einstellungen"), read_values)
LISTS = (
    SideSheet(
        Keyword("Rounds", "Rondes, Manches; Runden"), read_rounds, headers=ROUNDS_HEADERS, key="rounds"
    ),
    SideSheet(Keyword("Players", "Joueurs; Spieler"), read_players, headers=PLAYERS_HEADERS, key="players"),
    SideSheet(
        Keyword("Systems", "Systèmes; Systeme"), read_house_rules, headers=SYSTEMS_HEADERS, key="house_rules"
    ),
    SideSheet(TEAM_ADJUSTMENTS, read_team_adjustments, holds_team_adjustments),
    SideSheet(FORMULAS, read_formulas, holds_own_rules),
    SideSheet(PLACE_POINTS, read_place_points, holds_own_rules),
    SideSheet(TITLES, read_titles, holds_titles),
    SideSheet(ROLL_CALL, _read_later, is_roll_call),
)
"""In the order in which they are read."""
EVENTS_SHEET = SideSheet(EVENTS, _read_later, holds_events)
"""Only a folder has one: in a workbook, a sheet of that name may hold the results."""
SIDE_SHEETS = {fold(sheet.name): sheet for sheet in (SETTINGS_SHEET, *LISTS)}
"""By role."""


def holds_settings(grid: Grid) -> bool:
    return grid.role in SIDE_SHEETS and SIDE_SHEETS[grid.role].is_ours(grid)
