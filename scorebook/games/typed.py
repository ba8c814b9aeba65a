"""An event of which nothing is known but its players and their typed scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from scorebook.cells.headers import (
    GAME_WORDS,
    NAMES,
    REPLACEMENT_HEADERS,
    SEAT_HEADERS,
    Vocabulary,
)
from scorebook.core.arrays import Floats, first_rows, frame_of, group_sum
from scorebook.core.problems import HAS_ERROR
from scorebook.files.book import Book
from scorebook.files.grid import Grid
from scorebook.games.checker import Checker
from scorebook.games.game import CheckedGames, Details, Evidence, Game
from scorebook.games.grouping import number_games
from scorebook.games.tie_breaks import BEST_GAME, GAMES_PLAYED
from scorebook.model.frames import Games
from scorebook.model.rows import Column, Rows, absent
from scorebook.model.scored import SystemScores
from scorebook.model.settings import RECORDED, Settings
from scorebook.model.traits import Traits
from scorebook.sheets.tables.captions import FoundTable
from scorebook.sheets.tables.finding import Shape, find_tables
from scorebook.sheets.tables.survey import Survey

# Programs may look for these headers on Scores, so they are there although they are empty.
_BEFORE_PLAYER, _AFTER_PLAYER = ("Power",), ("Centres", "Eliminated", "Final year", "Finish")


class TypedScores(Game):
    traits = Traits(
        RECORDED,
        "Board",
        RECORDED,
        ("Compare with", "Replacements", "Best country by", "Table size"),
        (BEST_GAME, GAMES_PLAYED),
    )
    headers = SEAT_HEADERS | {"Board": f"Game, {GAME_WORDS}"} | REPLACEMENT_HEADERS
    needed_headers = "Player and Score"

    @classmethod
    def recognise(cls, grid: Grid, sheets: Book, settings: Settings) -> Evidence:
        is_recorded = settings.official and all(named.is_recorded for named in settings.official_systems)
        has_scores = "Score" in Vocabulary(cls.headers).fields_among(grid.words)
        return Evidence.HINT if is_recorded and has_scores else Evidence.NONE

    def read(self, survey: Survey) -> list[FoundTable]:
        return find_tables(survey, Shape(NAMES, ["Score"], "Board"))

    def check(self, rows: Rows) -> CheckedGames:
        # With no board's label, each row is a game of its own.
        games = number_games(rows, "Board", np.arange(len(rows)), self.log)
        return _Checked(Checker(rows, games, self.official, self.settings, self.log))


@dataclass
class _Checked(CheckedGames):
    checker: Checker

    def score(self, names: Sequence[str] | None = None) -> list[SystemScores]:
        return []

    def describe(self, score: Floats, optional: Mapping[str, Column]) -> Details:
        checker, games = self.checker, self.checker.games
        first = first_rows(games.ids)
        has_error = ~checker.sound[first]
        understood = {
            "Round": checker.display_column("Round", games.rounds),
            "Board": checker.display_column("Board", games.boards),
            **dict.fromkeys(_BEFORE_PLAYER, absent(len(score))),
            "Player": checker.display_players(),
            **dict.fromkeys(_AFTER_PLAYER, absent(len(score))),
            **optional,
        }
        endings = np.where(has_error, HAS_ERROR, RECORDED).astype(object)
        summary = frame_of({"Round": games.rounds[first], "Board": games.boards[first], "Ending": endings})
        return Details(
            {},
            Games.frame(has_error=has_error, in_progress=group_sum(games.ids, ~np.isnan(score)) == 0),
            pd.DataFrame(index=range(len(score))),
            understood,
            summary,
        )
