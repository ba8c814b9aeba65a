"""Progress, behind the interface that every game has."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

import numpy as np
import pandas as pd

from scorebook.cells.headers import NAMES, Vocabulary
from scorebook.core.addresses import row_of
from scorebook.core.arrays import (
    TOLERANCE,
    Bools,
    Floats,
    first_rows,
    frame_of,
    group_ids,
    group_sum,
    group_text,
    objects,
    present,
)
from scorebook.core.log import Log
from scorebook.core.parts import Part, total, working
from scorebook.core.phrases import listed, quoted
from scorebook.core.problems import HAS_ERROR
from scorebook.core.spelling import fold
from scorebook.files.book import Book
from scorebook.files.grid import Grid
from scorebook.games.game import CheckedGames, Details, Evidence, Game
from scorebook.games.grouping import Grouping, number_games
from scorebook.games.progress import FIELDS, ID, NAME, RULE, SOURCE, TRACKS
from scorebook.games.progress.cards import card_parts
from scorebook.games.progress.checker import ProgressChecker
from scorebook.games.progress.skills import board_parts
from scorebook.games.progress.tables import PROGRESS_HEADERS, read_tables
from scorebook.games.progress.tracks import track_parts
from scorebook.games.tie_breaks import BEST_GAME, GAMES_PLAYED, summed
from scorebook.model.frames import Finish, FrameSchema, Games
from scorebook.model.roster import listed_names
from scorebook.model.rows import Column, Rows, absent
from scorebook.model.scored import SystemScores
from scorebook.model.settings import WORKBOOK, Settings, TypedText
from scorebook.model.traits import Traits
from scorebook.sheets.tables.captions import FoundTable
from scorebook.sheets.tables.finding import Shape, find_tables
from scorebook.sheets.tables.survey import Survey
from scorebook.sheets.what_counts.accounting import UnusedCells
from scorebook.sheets.what_counts.side_notes import Topic


class Facts(FrameSchema):
    top: float  # 1 / k for a win shared by k.


class Progress(Game):
    traits = Traits(
        NAME, "Game", NAME, ("Industrial Age", "Table size"), (summed("tops", "top"), BEST_GAME, GAMES_PLAYED)
    )
    headers = PROGRESS_HEADERS
    own_sheets = ("Tracks", "Skills", "Cards")
    pays_by_place = True
    needed_headers = "Game, Player, Population, Prestige and Army"

    def __init__(self, settings: Settings, sheets: Book, folder: Book, log: Log) -> None:
        super().__init__(settings, sheets, folder, log)
        tracks, skills = (sheets.sheet(name) or folder.sheet(name) for name in ("Tracks", "Skills"))
        self.tables, self.cards = read_tables(tracks, skills, log), sheets.sheet("Cards")
        self.vocabulary = self.tables.vocabulary
        self._inputs = (*FIELDS, *self.tables.skills)

    @classmethod
    def recognise(cls, grid: Grid, sheets: Book, settings: Settings) -> Evidence:
        """One word such as "Army" may as well be a club's name."""
        found = Vocabulary(cls.headers).fields_among(grid.words).intersection(FIELDS)
        if len(found) > 1:
            return Evidence.HEADERS
        if settings.official and settings.official.origin == WORKBOOK and fold(settings.official.text) == ID:
            return Evidence.HINT
        return Evidence.HINT if found or any(map(sheets.sheet, cls.own_sheets)) else Evidence.NONE

    def read(self, survey: Survey) -> list[FoundTable]:
        return find_tables(survey, Shape(NAMES, self._inputs, "Game"))

    def result_signs(self, unused: UnusedCells) -> Bools:
        """Levels under the tracks' names, or a line of them with no header at all."""
        is_bare: Bools = ~unused.is_headed & (unused.numbers.sum(axis=1) >= len(TRACKS))
        under_tracks = unused.under_headers(lambda fields: sum(name in TRACKS for name in fields) > 1)
        is_bare &= bool(unused.survey.taken.any()) | unused.players.any(axis=1)
        return under_tracks | unused.numbers & is_bare[:, None]

    def topics(self) -> list[Topic]:
        advice = "Put all the cards on one sheet, called Cards."
        return [
            *super().topics(),
            Topic(
                r"(?:(?:game|round|more)\d*)?(?:cards|cartes|karten)(?:game|round|g|r)?\d*",
                advice,
                sheets_only=True,
                severity="error",
            ),
        ]

    def has_input(self, fields: Collection[str]) -> bool:
        return self.cards is not None or any(name in fields for name in self._inputs)

    def system_named(self, named: TypedText) -> str | None:
        if fold(named.text) != ID and named.origin == WORKBOOK:
            message = f"This workbook holds Progress, so its system can't be {quoted(named.text)}."
            self.log.add("system-unknown", f"{message} Make it Progress or Recorded, or clear it.", named.at)
        return NAME if fold(named.text) == ID else None

    def check(self, rows: Rows) -> CheckedGames:
        settings, cards, games = self.settings, self.cards, _find_games(rows, self.log)
        checker = ProgressChecker(rows, games, self.official, settings, self.log)
        begun = games.anywhere(np.any([rows[name].filled for name in self._inputs], axis=0))
        if not begun.any() and cards is not None and cards.typed.any(axis=1).sum() > 1:
            begun[:] = True  # The event is scored on cards alone.
        checker.playing = begun & checker.sound
        waiting, message = games.first(~begun & ~checker.recorded), "is in progress, so it has no scores yet."
        self.log.add_each(waiting, "in-progress", rows.source, lambda row: f"{games.title(row)} {message}")

        variant = None if "Industrial Age" in settings.broken else settings.industrial_age
        parts: dict[str, list[Part]] = {f"{track} points": [] for track in TRACKS}
        parts |= {f"{part.name} points": [part] for part in track_parts(checker, self.tables)}
        parts["Board points"] = board_parts(checker, self.tables)
        parts["Card points"] = card_parts(
            checker, cards, listed_names(settings, self.log), industrial_age=variant
        )
        return _Checked(
            checker, parts, begun, (*TRACKS, *(self.tables.skills or ["Board points"]), "Card points")
        )


def _find_games(rows: Rows, log: Log) -> Grouping:
    """Without a label, the rows under one header are a game, unless a gap suggests that they are several."""
    games = number_games(rows, "Game", group_ids(rows.section), log)
    gaps = games.unlabelled & np.append(False, (np.diff(games.ids) == 0) & (np.diff(row_of(rows.source)) > 1))
    for at in rows.source[games.first(gaps)].tolist():
        message = "There is no Game column, so it is unclear whether another game starts here. Add one."
        log.add("label-missing", message, at)
    return replace(games, has_error=games.has_error | games.anywhere(gaps))


@dataclass
class _Checked(CheckedGames):
    checker: ProgressChecker
    parts: dict[str, list[Part]]
    """By the header that their sum is shown under."""
    begun: Bools
    to_fill_in: tuple[str, ...]

    def score(self, names: Sequence[str] | None = None) -> list[SystemScores]:
        parts = [Part("unscored", np.where(self.checker.playing, 0, np.nan)), *chain(*self.parts.values())]
        nothing = np.full(len(self.begun), "0", dtype=object)
        return [SystemScores(ID, NAME, RULE, SOURCE, 0, total(parts), partial(working, parts, nothing))]

    def describe(self, score: Floats, optional: Mapping[str, Column]) -> Details:
        checker, games = self.checker, self.checker.games
        best = pd.Series(score).groupby(games.ids).transform("max", skipna=False)
        won = best - TOLERANCE <= pd.Series(score)
        top = won / won.groupby(games.ids).transform("sum").clip(lower=1)

        understood = {
            "Round": checker.display_column("Round", games.rounds),
            "Game": checker.display_column("Game", games.boards),
            "Player": checker.display_players(),
            **{
                name: checker.display_column(name, v)
                for name, v in checker.levels.items()
                if name in checker.rows.fields
            },
            "Finish": Column(objects([None, "Shared top", "Top"])[won * 1 + (top == 1)], absent(len(won)).at),
            **optional,
        }
        for header, parts in self.parts.items():
            points = np.where(checker.playing, total(parts) if parts else np.nan, np.nan)
            understood[header] = Column(points.astype(object), checker.rows[header].at)
        summary, has_error = self._summary(best.to_numpy(), won.to_numpy())
        if not present(games.rounds).any():
            del understood["Round"], summary["Round"]
        states = Games.frame(
            has_error=has_error, in_progress=(~self.begun & np.isnan(score))[first_rows(games.ids)]
        )
        seats = {"finish": np.where(won, Finish.TOP, Finish.OTHER)}
        return Details(
            seats, states, Facts.frame(top=top), understood, summary, self._notices(), (), self.to_fill_in
        )

    def _summary(self, best: Floats, won: Bools) -> tuple[pd.DataFrame, Bools]:
        games, players = self.checker.games, self.checker.players
        first, count = first_rows(games.ids), group_sum(games.ids, won)
        names = pd.Series(players, dtype=object)[won].fillna("(no name)").sort_values()
        has_error = (count == 0) & (self.begun | self.checker.recorded)[first]
        ending = np.select(
            [count > 1, count == 1, has_error], ["Shared win", "Win", HAS_ERROR], "In progress"
        )
        summary = {
            "Round": games.rounds[first],
            "Game": games.boards[first],
            "Players": np.bincount(games.ids),
            "Ending": ending.astype(object),
            "Winners": group_text(games.ids[names.index], names.to_numpy(), len(first), ", "),
            "Winning score": best[first],
        }
        return frame_of(summary), has_error

    def _notices(self) -> tuple[str, ...]:
        if not (tables := listed(self.checker.illustrative)):
            return ()
        notice = f"Scored with the illustrative points in {tables}, which are made up. Check them against "
        notice += "the game's own board."
        self.checker.log.add("tables-illustrative", notice)
        return (notice,)
