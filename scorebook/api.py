"""`scorebook.score`: the checks and the scoring, for a pandas frame."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Literal

import numpy as np
import pandas as pd

from scorebook import progress
from scorebook.arrays import Array, Bools
from scorebook.diplomacy.checks import check_boards
from scorebook.diplomacy.house_rules import build_house_rules
from scorebook.diplomacy.judge import Judge
from scorebook.diplomacy.layouts.power_cells import has_results
from scorebook.diplomacy.sevens import find_boards
from scorebook.diplomacy.systems import BUILT_IN, DEFAULT_IDS, Registry
from scorebook.log import Log, address
from scorebook.names import name_key
from scorebook.phrases import listed, quoted
from scorebook.problems import InvalidResults
from scorebook.progress.layout import FIELDS
from scorebook.progress.scoring import score_rows
from scorebook.progress.tables import read_tables
from scorebook.seats.seating import find_players_twice
from scorebook.seats.substitutes import typed_names
from scorebook.settings.lists import read_house_rules
from scorebook.settings.model import Settings
from scorebook.sheets.frames import fill_down, frame_grid, frame_rows
from scorebook.sheets.headers import DIPLOMACY, NAMES, PROGRESS, Vocabulary
from scorebook.sheets.listing import BrokenListing
from scorebook.sheets.rows import Rows
from scorebook.spelling import fold


def score(
    frame: pd.DataFrame,
    systems: Iterable[str] | None = None,
    *,
    errors: Literal["raise", "blank"] = "raise",
    working: bool = False,
    house_rules: pd.DataFrame | None = None,
    tracks: pd.DataFrame | None = None,
    skills: pd.DataFrame | None = None,
    cards: pd.DataFrame | None = None,
    industrial_age: bool = False,
) -> pd.DataFrame:
    """Returns a copy of the frame with a column of scores for each system, headed by its id.

    Args:
        frame: A row per player, with the headers of that layout or their synonyms. It is not changed.
            A column of it that has a new column's name is kept, with " (input)" added.
        systems: Ids or names, or "all". By default, the three default systems, or "progress" if the
            frame has that game's columns.
        errors: "raise" raises InvalidResults if there is any error; "blank" leaves the scores that
            depend on one NaN. A score that only lacks a year, or whose game is in progress, is NaN
            either way.
        working: Also adds "<id> working" for each system: the score in its parts, as text.
        house_rules: A frame like the Systems sheet, whose rules can then be named in `systems`.
        tracks: For Progress, a frame like the Tracks sheet.
        skills: For Progress, a frame like the Skills sheet.
        cards: For Progress, a frame like the Cards sheet.
        industrial_age: For Progress, whether that variant was played.

    Raises:
        InvalidResults: The results have errors. Cells are named as if the frame were a sheet with its
            header in row 1. Missing or ambiguous columns and faulty house rules raise it whatever
            `errors` is.
        ValueError: A system's name or the value of `errors` is unknown.
    """
    if errors not in ("raise", "blank"):
        raise ValueError(f'errors must be "raise" or "blank", not {errors!r}')
    if systems is None:
        is_progress = tracks is not None or any(
            PROGRESS.field(header) in progress.TRACKS for header in frame.columns
        )
        systems = [progress.ID] if is_progress else DEFAULT_IDS
    names = [systems] if isinstance(systems, str) else list(systems)
    log = Log()
    if progress.ID not in map(fold, names):
        kept, columns = _diplomacy(frame, names, house_rules, working, log)
    elif len(names) == 1:
        kept, columns = _progress(frame, tracks, skills, cards, industrial_age, working, log)
    else:
        raise ValueError("Progress is another game, so it can't be scored beside Diplomacy's systems")
    if errors == "raise":
        _raise_errors(log)
    added = pd.DataFrame(columns, index=np.flatnonzero(kept), copy=False)
    added = added if kept.all() else added.reindex(range(len(frame)))
    renamed = frame.rename(columns=lambda header: f"{header} (input)" if header in columns else header)
    return pd.concat([renamed, added.set_axis(frame.index)], axis=1)


def _raise_errors(log: Log) -> None:
    if found := [problem for problem in log.problems if problem.severity == "error"]:
        raise InvalidResults(found)


def _rows(frame: pd.DataFrame, vocabulary: Vocabulary, game: str, log: Log) -> tuple[Rows, Bools]:
    """The rows that hold anything, and which those are."""
    rows = frame_rows(frame, vocabulary, log)
    if rows is None:
        raise InvalidResults(log.problems)
    kept = np.zeros(len(frame), dtype=bool)
    for column in rows.fields.values():
        if not kept.all():
            kept |= column.filled
    rows = rows if kept.all() else rows.take(kept)
    fill_down(rows, "Round")
    fill_down(rows, game)
    return rows, kept


def _require(frame: pd.DataFrame, has_them: bool, needed: str, log: Log) -> None:
    if not has_them:
        message = (
            f"The frame needs the columns {needed}, but has {listed(map(quoted, frame.columns)) or 'none'}."
        )
        log.add("column-missing", message, address(0, 1, 1))
        _raise_errors(log)


def _diplomacy(
    frame: pd.DataFrame, names: list[str], house_rules: pd.DataFrame | None, working: bool, log: Log
) -> tuple[Bools, dict[str, Array]]:
    settings = Settings()
    if house_rules is not None:
        with suppress(BrokenListing):
            read_house_rules(frame_grid(house_rules, "Systems", log), settings, log)
    registry = Registry([*BUILT_IN.systems, *build_house_rules(settings.house_rules.values(), log)[0]])
    _raise_errors(log)
    systems = registry.select(names)

    rows, kept = _rows(frame, DIPLOMACY, "Board", log)
    _require(
        frame,
        "Power" in rows.fields and has_results(rows.fields, recorded=False),
        "Power and Centres",
        log,
    )
    judge = Judge(rows, find_boards(rows, log), log)
    if not rows.fields.keys().isdisjoint(NAMES):
        players, at = typed_names(rows, judge.subject, log)
        judge.faulty |= find_players_twice(players.values, players.ids(name_key), at, judge.games, log)
    checked = check_boards(judge)
    columns: dict[str, Array] = {}
    for system, scores in zip(systems, checked.scores(systems), strict=True):
        columns[system.id] = scores
        if working:
            columns[f"{system.id} working"] = checked.by_row(system.working(checked.boards), None)
    return kept, columns


def _progress(
    frame: pd.DataFrame,
    tracks: pd.DataFrame | None,
    skills: pd.DataFrame | None,
    cards: pd.DataFrame | None,
    industrial_age: bool,
    working: bool,
    log: Log,
) -> tuple[Bools, dict[str, Array]]:
    grids = {
        name: None if table is None else frame_grid(table, name, log)
        for name, table in (("Tracks", tracks), ("Skills", skills), ("Cards", cards))
    }
    tables = read_tables(grids["Tracks"], grids["Skills"], log)
    rows, kept = _rows(frame, tables.vocabulary, "Game", log)
    has_input = cards is not None or not rows.fields.keys().isdisjoint((*FIELDS, *tables.skills))
    _require(frame, has_input, "Game, Player, Population, Prestige and Army", log)
    scores: Array = np.empty(0)
    text: Array = np.empty(0, dtype=object)
    if len(rows):
        scoring = score_rows(
            rows, tables, grids["Cards"], Settings(industrial_age=industrial_age), log
        ).scorings[0]
        scores, text = scoring.scores, scoring.working() if working else text
    return kept, {progress.ID: scores} | ({f"{progress.ID} working": text} if working else {})
