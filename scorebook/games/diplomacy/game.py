"""Diplomacy: its spec, its check and its score."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from scorebook.core.arrays import Bools
from scorebook.core.language import Phrase, speaking
from scorebook.core.log import Log
from scorebook.core.problems import UNKNOWN, InvalidResults
from scorebook.core.spelling import fold
from scorebook.core.wording import AS_GIVEN
from scorebook.games.diplomacy.audit import recognise_system
from scorebook.games.diplomacy.blank_scores import SystemInUse, explain_blanks
from scorebook.games.diplomacy.boards import extreme_boards
from scorebook.games.diplomacy.check import check_boards
from scorebook.games.diplomacy.event_systems import EventSystems
from scorebook.games.diplomacy.house_rules import warn_of_house_rules
from scorebook.games.diplomacy.sound_boards import SoundBoards
from scorebook.games.diplomacy.systems import DEFAULTS
from scorebook.games.diplomacy.systems.system import System
from scorebook.games.game import BEST_GAME, GAMES_PLAYED, Game, UnknownSystem, summed
from scorebook.model.fields import (
    BOARD,
    BOARD_RESULT,
    CENTRES,
    DIRECTORS_FIELDS,
    ELIMINATED,
    FINAL_YEAR,
    FINISH,
    NAME_FIELDS,
    PLAYER,
    POWER,
    REPLACEMENT_FIELDS,
    RESULT,
    ROUND,
)
from scorebook.model.scored import Checked, SystemScores
from scorebook.model.seats import Seats
from scorebook.model.setting import WORKBOOK, Given, Scope
from scorebook.model.settings import MAP_SETTINGS, Settings
from scorebook.model.spec import Award, GameSpec, RowsFormGames


def _best_country(settings: Settings) -> Award | None:
    if "best_country_by" in settings.broken:
        return None
    if settings.best_country_by == "centres":
        return Award("power", by=("avoided_solo_loss", "centres", "score"), needs=("centres",))
    return Award("power", by=("score", "centres"), needs=())


_SHOWN = (ROUND, BOARD, POWER, PLAYER, CENTRES, ELIMINATED, FINAL_YEAR, FINISH)

SPEC = GameSpec(
    "Diplomacy",
    (*_SHOWN, *NAME_FIELDS[1:], RESULT, BOARD_RESULT, *DIRECTORS_FIELDS, *REPLACEMENT_FIELDS),
    results=("centres",),
    needed_headers=Phrase("Power and Centres"),
    always_shown=tuple(field.key for field in _SHOWN),
    rows_form_games=RowsFormGames.ONE_OF_EACH_POWER,
    default_system=DEFAULTS[0].name,
    scope=Scope.DIPLOMACY,
    tie_breaks=(
        summed(Phrase("solos"), "solo"),
        summed(Phrase("draws"), "draw"),
        summed(Phrase("tops"), "top"),
        BEST_GAME,
        summed(Phrase("centres"), "centres"),
        GAMES_PLAYED,
    ),
    facts=("solo", "draw", "top", "avoided_solo_loss", "lasted_to"),
    top_board_facts={
        "centres": (
            ("solo", Phrase("solo")),
            ("centres", Phrase("centres")),
            ("lasted_to", Phrase("elimination")),
        )
    },
    award=_best_country,
)


class Diplomacy(Game[SoundBoards]):
    spec = SPEC

    def __init__(self, settings: Settings, log: Log) -> None:
        """Raises InvalidResults if the map isn't known."""
        super().__init__(settings, log)
        if not settings.broken.isdisjoint(MAP_SETTINGS):
            raise InvalidResults(log.problems)
        self.registry = EventSystems(settings, log)
        named = settings.named_systems
        in_use = [
            system for system in self.registry.systems if not named.isdisjoint(("all", fold(system.name)))
        ]
        self.own_columns = {
            header: False for system in self.registry.systems for header in system.columns
        } | {header: True for system in in_use for header in system.columns}

    def check(self, seats: Seats) -> Checked[SoundBoards]:
        return check_boards(seats, self.settings)

    def score(self, checked: Checked[SoundBoards], names: Sequence[str] | None = None) -> list[SystemScores]:
        """The scores under the named systems, or under those in use.

        Raises UnknownSystem for one of the names.
        """
        systems = self._in_use(checked) if names is None else self.registry.select(names)
        scores = checked.boards.score(systems)
        self._review(checked, systems, scores)
        return scores

    def name_of(self, named: Given, *, harmless: bool = False) -> str | None:
        if fold(named.text) == "progress" and named.origin != WORKBOOK:
            return None
        try:
            system = self.registry.find(named.text)
        except UnknownSystem as unknown:
            self.log.add("system-unknown", AS_GIVEN, named.at, harmless=harmless, text=str(unknown))
            return UNKNOWN
        self.registry.warn_of_map(system, named.at)
        return system.name

    def _in_use(self, checked: Checked[SoundBoards]) -> list[System]:
        """The official systems, and then the compared ones."""
        official = [
            self.registry.find(name) for name in pd.unique(checked.seats["system"]) if name in self.registry
        ]
        systems = list(dict.fromkeys([*official, *self._compared]))
        if not len(checked.seats):  # An event that is about to begin shows no system yet.
            return [] if self.settings.roll_call else systems
        return [] if checked.seats["is_recorded"].all() and not len(checked.boards.boards) else systems

    @cached_property
    def _compared(self) -> list[System]:
        if self.settings.compare is None:
            return self.registry.defaults
        names = (
            "all" if fold(named.text) == "all" else self.name_of(named, harmless=True)
            for named in self.settings.compare
            if fold(named.text) not in ("progress", "none") and not named.is_recorded
        )
        return self.registry.select(name for name in names if name and name != UNKNOWN)

    def _review(
        self, checked: Checked[SoundBoards], systems: Sequence[System], scores: Sequence[SystemScores]
    ) -> None:
        """Reports why any scores are blank, and what is odd about the house rules."""
        seats, sound = checked.seats, checked.boards
        by_system = {system: found.scores for system, found in zip(systems, scores, strict=True)}
        asked_for = [] if self.settings.compare is None else self._compared
        uses = [
            SystemInUse(system, found, seats["system"] == system.name, system in asked_for)
            for system, found in by_system.items()
            if system.columns or np.isnan(found).any(where=sound.gets_score)
        ]
        explain_blanks(seats, sound, uses, self.log)
        warn_of_house_rules(self.settings, by_system, sound, self.registry.faulty_sheets, self.log)

    def audited(
        self, checked: Checked[SoundBoards], scores: Sequence[SystemScores]
    ) -> list[tuple[SystemScores, Bools]]:
        if self.official.is_named:
            return super().audited(checked, scores)
        found = recognise_system(
            checked.seats, checked.boards, self.registry.systems, self.official.usual, self.log
        )
        return [(found, checked.boards.scored)] if found else []

    def best_score(self, name: str) -> float:
        if name not in self.registry or self.registry.find(name).undefined:
            return np.inf  # A formula may pay most for anything.
        return float(np.nanmax(self.registry.find(name).score(extreme_boards(self.settings.map)), initial=0))

    def wording(self, name: str) -> str:
        with speaking(None):
            return self.registry.find(name).description if name in self.registry else ""
