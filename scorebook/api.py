"""The pipeline's Python face: `scorebook.score`, `scorebook.score_event` and `scorebook.Event`."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd

from scorebook import pipeline
from scorebook.competitions.competition import Member
from scorebook.competitions.kinds import COMPETITIONS
from scorebook.core.addresses import NOWHERE, row_of
from scorebook.core.arrays import Array
from scorebook.core.language import ENGLISH, LANGUAGES, Phrase, speaking, spoken
from scorebook.core.log import Log
from scorebook.core.problems import InvalidResults, Problem, refusal
from scorebook.files.book import open_book
from scorebook.files.frames import Frames, frame_grid
from scorebook.games.registry import SPECS, game_with, game_with_systems
from scorebook.games.scoring import check_seats
from scorebook.inputs import language_of, open_folder_settings, unknown_system
from scorebook.model.event import Ranked
from scorebook.model.flags import Flags
from scorebook.model.setting import FLAG, FOLDER, WORKBOOK, Given
from scorebook.model.source import (
    FOLDER_SETTINGS,
    Source,
    read_source,
    settings_beside,
    try_reading,
    walk,
)
from scorebook.report.staging import staged
from scorebook.report.tables.checks import checks_table
from scorebook.report.tables.contents import report_problems, report_table
from scorebook.report.tables.table import Table, own_header
from scorebook.report.xlsx.fingerprint import unedited_fingerprint
from scorebook.settings.combining import read_settings
from scorebook.settings.own_rules import are_headers_of_formulas
from scorebook.sheets.reader import Reader
from scorebook.sheets.recognition import recognise_game


@dataclass(frozen=True)
class Event:
    """A scored event. Each frame has its sheet's headers, and is empty if there is no such sheet.

    The frames are yours to change: that changes nothing in the event. They are always in English, while the
    problems and the workbooks are in the event's language.
    """

    _event: Ranked = field(repr=False)
    """In English, as the frames are."""
    _in_its_language: Ranked = field(repr=False)
    _language: str | None = field(repr=False)

    @property
    def standings(self) -> pd.DataFrame:
        """Of an archive, its Careers."""
        return _plain(report_table(self._event, "Standings"))

    @property
    def scores(self) -> pd.DataFrame:
        return _plain(report_table(self._event, "Scores"))

    @property
    def boards(self) -> pd.DataFrame:
        return _plain(report_table(self._event, "Boards"))

    @property
    def awards(self) -> pd.DataFrame:
        return _plain(report_table(self._event, "Awards"))

    @property
    def teams(self) -> pd.DataFrame:
        return _plain(report_table(self._event, "Teams"))

    @property
    def seating(self) -> pd.DataFrame:
        """The seats drawn for the next round."""
        return _plain(report_table(self._event, "Seating"))

    @property
    def checks(self) -> pd.DataFrame:
        """What was counted and what was verified."""
        return _plain(checks_table(self._event))

    def sheet(self, name: str) -> pd.DataFrame:
        """Any other sheet of figures, such as "Systems compared" or an archive's "Head to head"."""
        return _plain(report_table(self._event, name))

    @property
    def problems(self) -> list[Problem]:
        with speaking(self._language):
            return report_problems(self._in_its_language)

    @property
    def provisional(self) -> bool:
        return self._event.provisional

    def to_excel(self, path: str | os.PathLike[str]) -> None:
        """Writes the workbook. An earlier output is replaced; any other file there raises FileExistsError."""
        with speaking(self._language):
            _write(Path(path), pipeline.workbook(self._in_its_language))

    def to_calculator(self, path: str | os.PathLike[str]) -> None:
        """Writes the event as live formulas, likewise. Raises ValueError for a folder, and for
        an event with no games or with over 20,000 seats."""
        with speaking(self._language):
            _write(Path(path), pipeline.calculator(self._in_its_language))


def _write(target: Path, content: bytes) -> None:
    if target.exists() and target.stat().st_size and not unedited_fingerprint(target):
        raise FileExistsError(f"{target} was edited, or wasn't written by scorebook. Choose another name.")
    with staged(target.parent, content) as new:
        new.replace(target)


def _plain(table: Table | None) -> pd.DataFrame:
    """Blanks are missing values, and a column of counts with none missing is of integers."""
    if table is None:
        return pd.DataFrame({})
    columns = {}
    for column in table.columns:
        values: pd.Series[Any] = pd.Series(column.values, dtype=column.values.dtype, copy=True)
        values = values.mask(values.isin([""]) | values.isna(), np.nan).infer_objects()
        is_whole = column.decimals is None and values.dtype.kind == "f" and (values == values.round()).all()
        columns[str(column.header)] = (
            values.astype("int64") if is_whole and values.abs().max() < 2**53 else values
        )
    return pd.DataFrame(columns)


def score_event(
    source: str | os.PathLike[str] | pd.DataFrame | Mapping[str, pd.DataFrame],
    *,
    systems: Iterable[str] | None = None,
    official: str | None = None,
    language: str | None = None,
) -> Event:
    """Scores and ranks an event, as the command line does.

    Args:
        source: A results file, which gets its folder's settings.xlsx; a frame of results, in any layout;
            frames by the name of the sheet that each stands for; or a folder, for its circuit, or else its
            season, or else its archive.
        systems: Ids or names to compare under, or "all". Like --systems, it outranks the settings.
        official: The system that decides the standings, like --official.
        language: "en", "fr" or "de", like --language. The frames stay English.

    Raises:
        InvalidResults: Nothing can be scored. Other errors are in the event's `problems`.
        ValueError: A system's name or the language is unknown.
    """
    if language is not None and language not in LANGUAGES:
        raise ValueError(f"language must be one of {list(LANGUAGES)}, not {language!r}")
    flags = Flags(official, None if systems is None else _names(systems), language=language)
    if not isinstance(source, str | os.PathLike):
        return _event_of({"Results": source} if isinstance(source, pd.DataFrame) else source, None, flags)
    path = Path(source)
    beside = settings_beside(path / FOLDER_SETTINGS if path.is_dir() else path)
    with speaking(language):
        results, folder = (
            path if path.is_dir() else read_source(path),
            read_source(beside) if beside else None,
        )
    return _event_of(results, folder, flags)


def _event_of(results: Path | Source | Frames, folder: Source | None, flags: Flags) -> Event:
    """Texts are made as an event is scored, so one in another language is scored again for its frames."""

    def ranked() -> Ranked:
        if isinstance(results, Path):
            return _score_folder(results, folder, flags)
        if message := unknown_system(flags, filter(None, (results, folder))):
            raise ValueError(message)
        return pipeline.score_event(results, folder, flags)

    language = language_of(None if isinstance(results, Path) else results, folder, flags)
    with speaking(language):
        in_its_language, is_english = ranked(), spoken() is ENGLISH
    return Event(in_its_language if is_english else ranked(), in_its_language, language)


def _score_folder(path: Path, folder: Source | None, flags: Flags) -> Ranked:
    """The first kind of competition that the folder's settings ask for, and that it has files for."""
    settings = read_settings([(FOLDER, open_folder_settings(folder, log := Log()))], flags, log)
    kinds = [kind for kind in COMPETITIONS if getattr(settings, kind)]
    if not (folder and kinds):
        message = Phrase("This is a folder. Name a file, or set Circuit, Season or Archive in its {file}.")
        raise refusal("no-results", message, file=FOLDER_SETTINGS)
    by_folder = walk(path, path / "output")
    own = list(_members(path, by_folder.get(path, [])))
    sources = (folder, *(member.source for member in own))
    if why := unknown_system(flags, (source for source in sources if isinstance(source, Source))):
        raise ValueError(why)
    kind = "archive" if settings.archive and not own else kinds[0]
    members = own
    if kind == "archive":
        members = [member for files in by_folder.values() for member in _members(path, files)]
    competition = COMPETITIONS[kind](folder, flags)
    return competition.rank(members, {member.name: competition.entry_of(member) for member in members})


def _members(top: Path, files: Sequence[Path]) -> Iterator[Member]:
    """The results among the files of one folder, which is `top` or lies under it."""
    beside = [file for file in files if file.name.lower() == FOLDER_SETTINGS]
    settings = try_reading(beside[0]) if beside else None
    for file in (file for file in files if file not in beside):
        yield Member(file.relative_to(top).as_posix(), try_reading(file), settings)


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
    settings = replace(
        read_settings([(WORKBOOK, sheets)], Flags(), log),
        industrial_age=industrial_age,
        compare=None if names is None else tuple(Given(name, NOWHERE, FLAG) for name in names),
    )
    if names is None:
        kind = game_with(recognise_game([frame_grid(frame.head(100), "", log)], sheets, SPECS, settings))
    else:
        kind = game_with_systems(names)
    game = kind(settings, log)
    if formulas is not None and not are_headers_of_formulas(map(str, formulas.columns)):
        log.add("column-missing", Phrase("formulas needs the columns System, Part, Formula and Counts in."))
    if house_rules is not None or formulas is not None:
        _raise_errors(log)
    seats = Reader(game.spec, settings, game.own_columns, log).read_frame(frame, sheets)
    checked = check_seats(game, seats)
    columns: dict[str, Array] = {}
    for system in game.score(checked, names):
        columns[system.id] = system.scores
        columns |= {f"{system.id} working": system.working()} if working else {}
    if errors == "raise":
        _raise_errors(log)
    rows = row_of(seats["row_at"]) - 2  # Row 1 is the header.
    added = pd.DataFrame(columns, index=rows, copy=False).reindex(range(len(frame)))
    renamed = frame.rename(columns=lambda header: own_header(header, header in columns))
    return pd.concat([renamed, added.set_axis(frame.index)], axis=1)


def _raise_errors(log: Log) -> None:
    errors = [p for p in log.problems if p.severity == "error" or p.code == "formula-wrong"]
    # Who is credited with a seat doesn't change its score.
    if found := [p for p in errors if p.code != "substitute-unclear"]:
        raise InvalidResults(found)
