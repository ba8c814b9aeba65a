"""The pipeline's Python face: `scorebook.score`, `scorebook.score_event` and `scorebook.Event`."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd

from scorebook import pipeline
from scorebook.core.addresses import address
from scorebook.core.arrays import Array
from scorebook.core.log import Log
from scorebook.core.phrases import listed, quoted
from scorebook.core.problems import InvalidResults, Problem, refusal
from scorebook.core.spelling import fold
from scorebook.files.book import Book, open_book
from scorebook.files.frames import Frames, frame_grid
from scorebook.games.registry import game_with_systems, recognise_game, unknown_system
from scorebook.model import event as model
from scorebook.model.flags import Flags
from scorebook.model.settings import WORKBOOK
from scorebook.model.source import (
    FOLDER_SETTINGS,
    Source,
    read_source,
    readable,
    settings_beside,
    spreadsheets,
    try_reading,
)
from scorebook.report.staging import staged
from scorebook.report.tables.contents import report_problems
from scorebook.report.tables.games import boards_table, scores_table
from scorebook.report.tables.running import seating_tables
from scorebook.report.tables.standings import awards_table, standings_table, teams_table
from scorebook.report.tables.table import Table, own_header
from scorebook.report.xlsx.fingerprint import unedited_fingerprint
from scorebook.settings.combining import read_settings
from scorebook.sheets.tables.frames import frame_rows


@dataclass(frozen=True)
class Event:
    """A scored event. Each frame has its sheet's headers, and is empty if there is no such sheet.

    The frames are yours to change: that changes nothing in the event.
    """

    _event: model.RankedEvent = field(repr=False)

    @property
    def standings(self) -> pd.DataFrame:
        return _plain(standings_table(self._event))

    @property
    def scores(self) -> pd.DataFrame:
        return _plain(scores_table(self._event))

    @property
    def boards(self) -> pd.DataFrame:
        return _plain(None if self._event.is_circuit else boards_table(self._event))

    @property
    def awards(self) -> pd.DataFrame:
        return _plain(awards_table(self._event))

    @property
    def teams(self) -> pd.DataFrame:
        return _plain(teams_table(self._event))

    @property
    def seating(self) -> pd.DataFrame:
        """The seats drawn for the next round."""
        return _plain(next((table for table in seating_tables(self._event) if table.name == "Seating"), None))

    @property
    def problems(self) -> list[Problem]:
        return report_problems(self._event)

    @property
    def provisional(self) -> bool:
        return self._event.provisional

    def to_excel(self, path: str | os.PathLike[str]) -> None:
        """Writes the workbook. An earlier output is replaced; any other file there raises FileExistsError."""
        target, content = Path(path), pipeline.workbook(self._event)
        if target.exists() and target.stat().st_size and not unedited_fingerprint(target):
            raise FileExistsError(
                f"{target} was edited, or wasn't written by scorebook. Choose another name."
            )
        with staged(target.parent, content) as new:
            new.replace(target)


def _plain(table: Table | None) -> pd.DataFrame:
    """Blanks are missing values, and a column of counts with none missing is of integers."""
    columns = {}
    for column in table.columns if table else ():
        values: pd.Series[Any] = pd.Series(column.values, dtype=column.values.dtype, copy=True)
        values = values.mask(values.isin([""]) | values.isna(), np.nan).infer_objects()
        is_whole = column.decimals is None and values.dtype.kind == "f" and (values == values.round()).all()
        columns[column.header] = values.astype("int64") if is_whole and values.abs().max() < 2**53 else values
    return pd.DataFrame(columns)


def score_event(
    source: str | os.PathLike[str] | pd.DataFrame | Mapping[str, pd.DataFrame],
    *,
    systems: Iterable[str] | None = None,
    official: str | None = None,
) -> Event:
    """Scores and ranks an event, as the command line does.

    Args:
        source: A results file, which gets its folder's settings.xlsx; a frame of results, in any layout;
            frames by the name of the sheet that each stands for; or a folder, for its circuit or else its
            season.
        systems: Ids or names to compare under, or "all". Like --systems, it outranks the settings.
        official: The system that decides the standings, like --official.

    Raises:
        InvalidResults: Nothing can be scored. Other errors are in the event's `problems`.
        ValueError: A system's name is unknown.
    """
    flags = Flags(official, None if systems is None else _names(systems))
    if isinstance(source, str | os.PathLike) and Path(source).is_dir():
        return Event(_score_folder(Path(source), flags))
    folder = None
    results: Source | Frames
    if isinstance(source, str | os.PathLike):
        results = read_source(Path(source))
        folder = read_source(beside) if (beside := settings_beside(Path(source))) else None
    else:
        results = {"Results": source} if isinstance(source, pd.DataFrame) else source
    if message := unknown_system(flags, filter(None, (results, folder))):
        raise ValueError(message)
    return Event(pipeline.score_event(results, folder, flags))


def _score_folder(path: Path, flags: Flags) -> model.RankedEvent:
    files = {file.name: try_reading(file) for file in spreadsheets(path.iterdir()) if file.is_file()}
    beside = settings_beside(path / FOLDER_SETTINGS)
    folder = readable(files.pop(beside.name)) if beside else None
    settings = folder and pipeline.folder_settings_of(folder, Flags(), Log())
    if not (folder and settings and (settings.circuit or settings.season)):
        raise refusal(
            "no-results", f"This is a folder. Name a file, or set Circuit or Season in its {FOLDER_SETTINGS}."
        )
    if message := unknown_system(
        flags, (file for file in (folder, *files.values()) if isinstance(file, Source))
    ):
        raise ValueError(message)
    if not settings.circuit:
        return pipeline.score_season(files, folder, flags)
    members = {name: pipeline.circuit_member(file, folder, flags) for name, file in files.items()}
    return pipeline.score_circuit(members, folder, flags)


def _names(systems: Iterable[str]) -> tuple[str, ...]:
    return (systems,) if isinstance(systems, str) else tuple(systems)


def score(
    frame: pd.DataFrame,
    systems: Iterable[str] | None = None,
    *,
    errors: Literal["raise", "blank"] = "raise",
    working: bool = False,
    house_rules: pd.DataFrame | None = None,
    formulas: pd.DataFrame | None = None,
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
        formulas: A frame like the Formulas sheet, whose systems can then be named likewise.
        tracks: For Progress, a frame like the Tracks sheet.
        skills: For Progress, a frame like the Skills sheet.
        cards: For Progress, a frame like the Cards sheet.
        industrial_age: For Progress, whether that variant was played.

    Raises:
        InvalidResults: The results have errors. Cells are named as if the frame were a sheet with its
            header in row 1. Missing or ambiguous columns and faulty house rules or formulas raise it whatever
            `errors` is.
        ValueError: A system's name or the value of `errors` is unknown.
    """
    if errors not in ("raise", "blank"):
        raise ValueError(f'errors must be "raise" or "blank", not {errors!r}')
    log, names = Log(), None if systems is None else _names(systems)
    given = {"Systems": house_rules, "Formulas": formulas, "Tracks": tracks, "Skills": skills, "Cards": cards}
    sheets = open_book({name: table for name, table in given.items() if table is not None}, log)
    settings = replace(read_settings([(WORKBOOK, sheets)], Flags(), log), industrial_age=industrial_age)
    sample = frame_grid(frame.head(100), "", log)
    kind = recognise_game([sample], sheets, settings) if names is None else game_with_systems(names)
    game = kind(settings, sheets, Book([], []), log)
    if formulas is not None and not {"system", "formula"} <= set(map(fold, map(str, formulas.columns))):
        log.add("column-missing", "formulas needs the columns System, Part, Formula and Counts in.")
    if house_rules is not None or formulas is not None:
        _raise_errors(log)

    rows, kept = frame_rows(frame, game.vocabulary, game.traits.word, game.may_interpret, log)
    game.interpret(rows)
    if not game.has_input(rows.fields):
        found = listed(map(quoted, frame.columns)) or "none"
        message = f"The frame needs the columns {game.needed_headers}, but has {found}."
        log.add("column-missing", message, address(0, 1, 1))
        _raise_errors(log)
    for name in ("Replaced by", "Replaced in"):  # Who is credited with a score doesn't change it.
        rows.fields.pop(name, None)
    checked = game.check(rows)
    columns: dict[str, Array] = {}
    for system in checked.score(game.default_systems if names is None else names):
        columns[system.id] = system.scores
        columns |= {f"{system.id} working": system.working()} if working else {}
    if errors == "raise":
        _raise_errors(log)
    added = pd.DataFrame(columns, index=np.flatnonzero(kept), copy=False)
    added = added if kept.all() else added.reindex(range(len(frame)))
    renamed = frame.rename(columns=lambda header: own_header(header, header in columns))
    return pd.concat([renamed, added.set_axis(frame.index)], axis=1)


def _raise_errors(log: Log) -> None:
    if found := [
        p
        for p in log.problems
        if p.code == "formula-wrong" or (p.severity == "error" and p.code != "substitute-unclear")
    ]:
        raise InvalidResults(found)
