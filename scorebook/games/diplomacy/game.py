"""Diplomacy, behind the interface that every game has."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from scorebook.core.arrays import Bools, Floats
from scorebook.core.log import Log
from scorebook.core.problems import UNKNOWN, InvalidResults
from scorebook.core.spelling import fold
from scorebook.files.book import Book
from scorebook.files.grid import Grid
from scorebook.games.diplomacy.alternative_columns import (
    OWN_HEADERS,
    adopt_results,
    split_players_from_powers,
    warn_of_unread_endings,
)
from scorebook.games.diplomacy.audit import recognise_system
from scorebook.games.diplomacy.blank_scores import SystemInUse, explain_blanks, report_undefined
from scorebook.games.diplomacy.boards import extreme_boards
from scorebook.games.diplomacy.checker import BoardChecker
from scorebook.games.diplomacy.grouping import find_boards
from scorebook.games.diplomacy.headers import DIPLOMACY_HEADERS
from scorebook.games.diplomacy.house_rules import warn_of_house_rules
from scorebook.games.diplomacy.own_columns import with_own_columns
from scorebook.games.diplomacy.rulebook import Rulebook
from scorebook.games.diplomacy.sound_boards import SoundBoards, check_boards
from scorebook.games.diplomacy.summary import describe_boards
from scorebook.games.diplomacy.systems import DEFAULT_IDS, DEFAULTS
from scorebook.games.diplomacy.systems.system import System
from scorebook.games.game import CheckedGames, Details, Evidence, Game, UnknownSystem
from scorebook.games.recorded import TypedColumn
from scorebook.games.tie_breaks import BEST_GAME, GAMES_PLAYED, summed
from scorebook.model.maps import STANDARD
from scorebook.model.rows import Column, Rows
from scorebook.model.scored import SystemScores
from scorebook.model.settings import WORKBOOK, Settings, TypedText
from scorebook.model.traits import Award, Traits
from scorebook.settings.maps import MAP_SETTINGS
from scorebook.sheets.layouts import read_sheet
from scorebook.sheets.layouts.power_cells import has_results
from scorebook.sheets.powers import powers_of
from scorebook.sheets.tables.captions import FoundTable
from scorebook.sheets.tables.survey import Survey
from scorebook.sheets.what_counts.accounting import SheetReading, UnusedCells
from scorebook.sheets.what_counts.side_notes import warn_of_side_notes
from scorebook.sheets.what_counts.unread_results import result_signs
from scorebook.sheets.what_counts.unused_cells import warn_of_overlooked


def _best_country(settings: Settings) -> Award | None:
    if "Best country by" in settings.broken:
        return None
    if settings.best_country_by == "centres":
        return Award("power", by=("avoided_solo_loss", "centres", "score"), needs=("centres",))
    return Award("power", by=("score", "centres"), needs=())


class Diplomacy(Game):
    traits = Traits(
        "Diplomacy",
        "Board",
        DEFAULTS[0].name,
        ("Compare with", "Replacements", "Best country by", "Top board by", "Powers by", *MAP_SETTINGS),
        (
            summed("solos", "solo"),
            summed("draws", "draw"),
            summed("tops", "top"),
            BEST_GAME,
            summed("centres", "centres"),
            GAMES_PLAYED,
        ),
        {"centres": (("solo", "solo"), ("centres", "centres"), ("lasted_to", "elimination"))},
        _best_country,
    )
    headers = DIPLOMACY_HEADERS
    default_systems = DEFAULT_IDS
    needed_headers = "Power and Centres"

    def __init__(self, settings: Settings, sheets: Book, folder: Book, log: Log) -> None:
        super().__init__(settings, sheets, folder, log)
        if not settings.broken.isdisjoint(MAP_SETTINGS):
            raise InvalidResults(log.problems)
        self.vocabulary = powers_of(settings.map).vocabulary
        self.registry = Rulebook(settings, log)
        self._own_columns = {fold(header) for system in self.registry.systems for header in system.columns}

    @classmethod
    def recognise(cls, grid: Grid, sheets: Book, settings: Settings) -> Evidence:
        powers = powers_of(settings.map)
        named = {power for word, power in powers.by_word.items() if word in grid.words}
        fields = powers.vocabulary.fields_among(grid.words)
        if len(named) > powers.half:
            # Down a column and with no counts, it may be a list of nationalities.
            if "Centres" in fields or any(map(powers.vocabulary.is_first_year, fields)):
                return Evidence.CERTAIN
            is_across = (grid.each(powers.find, np.int8(-1)) >= 0).sum(axis=1).max() > powers.half
            return Evidence.CERTAIN if is_across else Evidence.HINT
        if {"Power", "Centres"} <= fields:
            return Evidence.HEADERS
        has_scores = "Score" in fields and any(named.is_recorded for named in settings.official_systems)
        has_own = not fields.isdisjoint(("Power", "Centres", "Eliminated", "Final year"))
        return Evidence.HINT if has_scores and has_own else Evidence.NONE

    @classmethod
    def holds_results(cls, grid: Grid) -> bool:
        survey = Survey(grid, powers_of(STANDARD).vocabulary, Log([""] * (grid.number + 1)))
        return bool(read_sheet(survey, STANDARD, recorded=False))

    def read(self, survey: Survey) -> list[FoundTable]:
        recorded = any(named.is_recorded for named in self.settings.official_systems)
        return read_sheet(survey, self.settings.map, recorded=recorded)

    def interpret(self, rows: Rows) -> None:
        super().interpret(rows)
        split_players_from_powers(rows, powers_of(self.settings.map))

    def may_interpret(self, header: str) -> bool:
        return (
            super().may_interpret(header)
            or bool(OWN_HEADERS.fullmatch(fold(header)))
            or fold(header) in self._own_columns
        )

    def result_signs(self, unused: UnusedCells) -> Bools:
        return result_signs(unused, self.settings.map, has_tables=bool(unused.survey.taken.any()))

    def warn_of_uncounted(self, sheet: SheetReading) -> None:
        warn_of_side_notes(sheet, self.topics(), self._own_columns)
        warn_of_overlooked(sheet, self.settings.map)

    def has_input(self, fields: Collection[str]) -> bool:
        return "Power" in fields and has_results(fields, recorded=False)

    def system_named(self, named: TypedText, *, harmless: bool = False) -> str | None:
        if fold(named.text) == "progress" and named.origin != WORKBOOK:
            return None
        try:
            system = self.registry.find(named.text)
        except UnknownSystem as unknown:
            self.log.add("system-unknown", str(unknown), named.at, harmless=harmless)
            return UNKNOWN
        self.registry.warn_of_map(system, named.at)
        return system.name

    def rule_of(self, name: str) -> str:
        return self.registry.find(name).description if name in self.registry else ""

    def best_score(self, name: str) -> float:
        if name not in self.registry:
            return np.inf
        if (system := self.registry.find(name)).undefined:  # A formula may pay most for anything.
            return np.inf
        return float(np.nanmax(system.score(extreme_boards(self.settings.map)), initial=0))

    def compared(self) -> list[System]:
        if self.settings.compare is None:
            return self.registry.defaults
        names = (
            "all" if fold(named.text) == "all" else self.system_named(named, harmless=True)
            for named in self.settings.compare
            if fold(named.text) not in ("progress", "none") and not named.is_recorded
        )
        return self.registry.select(name for name in names if name and name != UNKNOWN)

    def check(self, rows: Rows) -> CheckedGames:
        games = find_boards(rows, self.settings.map, self.log)
        adopt_results(rows, games.ids)
        checker = BoardChecker(rows, games, self.official, self.settings, self.log)
        return _Checked(self, checker, check_boards(checker))


@dataclass
class _Checked(CheckedGames):
    game: Diplomacy
    checker: BoardChecker
    sound: SoundBoards

    def score(self, names: Sequence[str] | None = None) -> list[SystemScores]:
        checker, registry = self.checker, self.game.registry
        if names is not None:
            scores = self._scores(systems := registry.select(names))
            for system, found in zip(systems, scores, strict=True):
                report_undefined(
                    checker, self.sound, SystemInUse(system, found.scores, self.sound.scored, True)
                )
            return scores
        official = [registry.find(name) for name in pd.unique(checker.official) if name in registry]
        compared = self.game.compared()
        has_boards = len(self.sound.boards) or not checker.recorded.all()
        systems = list(dict.fromkeys([*official, *compared])) if has_boards else []
        scores = self._scores(systems)
        asked_for = [] if checker.settings.compare is None else compared
        uses = [
            SystemInUse(system, found.scores, checker.official == system.name, system in asked_for)
            for system, found in zip(systems, scores, strict=True)
            if np.isnan(found.scores[self.sound.gets_score]).any()
        ]
        explain_blanks(checker, self.sound, uses)
        warn_of_house_rules(
            checker.settings,
            {s: found.scores for s, found in zip(systems, scores, strict=True)},
            self.sound,
            checker.log,
        )
        warn_of_unread_endings(checker)
        return scores

    def audited(self, typed: TypedColumn, systems: list[SystemScores]) -> list[tuple[SystemScores, Bools]]:
        if self.game.official.is_named:
            return super().audited(typed, systems)
        found = recognise_system(
            typed, self.sound, self.game.registry, self.game.official.usual, self.checker
        )
        return [(self._scores([found])[0], self.sound.scored)] if found else []

    def describe(self, score: Floats, optional: Mapping[str, Column]) -> Details:
        return describe_boards(self.checker, self.sound, score, optional)

    def _scores(self, systems: list[System]) -> list[SystemScores]:
        sound = self.sound = with_own_columns(self.sound, systems, self.checker)
        return [
            SystemScores(s.id, s.name, s.description, s.source, s.decimals, scores, partial(sound.working, s))
            for s, scores in zip(systems, sound.scores(systems), strict=True)
        ]
