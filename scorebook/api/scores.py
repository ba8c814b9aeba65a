"""`scorebook.score`: each game's scores, with no standings."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

import pandas as pd

from scorebook.api.arguments import flags_of, names_of
from scorebook.cells.headers import Vocabulary
from scorebook.core.addresses import row_of
from scorebook.core.arrays import Array
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.problems import InvalidResults
from scorebook.core.spelling import fold
from scorebook.files.book import open_book
from scorebook.files.frames import frame_grid
from scorebook.games.any_game.game import AnyGame
from scorebook.games.diplomacy.game import Diplomacy
from scorebook.games.game import Game
from scorebook.games.progress import ID
from scorebook.games.progress.game import Progress
from scorebook.games.recorded import recorded_scores
from scorebook.games.registry import SPECS, game_with
from scorebook.games.scoring import check_seats
from scorebook.model.fields import CENTRES, SCORE
from scorebook.model.scored import Checked, SystemScores
from scorebook.model.setting import PROGRAM, RECORDED, WORKBOOK, Given
from scorebook.model.settings import Settings
from scorebook.read.extract import Reader
from scorebook.read.recognition import recognise_game
from scorebook.report.tables.table import as_input
from scorebook.settings.combining import read_settings
from scorebook.settings.own_rules import are_headers_of_formulas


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
    settings: Mapping[str, object] | None = None,
) -> pd.DataFrame:
    """Returns a copy of the frame with a column of scores for each system, headed by its id.

    Args:
        frame: A row per player, with the headers of that layout or their synonyms. It is not changed.
            A column of it that has a new column's name is kept, with " (input)" added.
        systems: Ids or names, or "all". "recorded" takes the typed Score, in any game. By default, the
            three default systems, or "progress" if the frame has that game's columns.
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
        settings: As for `score_event`. Those that bear on a game's score are used, such as Map.

    Raises:
        InvalidResults: The results have errors. Cells are named as if the frame were a sheet with its
            header in row 1. Missing or ambiguous columns and faulty house rules or formulas raise it whatever
            `errors` is.
        ValueError: A system's name, a setting or the value of `errors` can't be understood.
    """
    if errors not in ("raise", "blank"):
        raise ValueError(f'errors must be "raise" or "blank", not {errors!r}')
    log, names = Log(), names_of(systems)
    flags = flags_of(settings)._replace(systems=names)
    given = {"Systems": house_rules, "Formulas": formulas, "Tracks": tracks, "Skills": skills, "Cards": cards}
    sheets = open_book({name: table for name, table in given.items() if table is not None}, log)
    rules = read_settings([(WORKBOOK, sheets)], flags, log)
    rules = replace(rules, industrial_age=industrial_age or rules.industrial_age)
    if names is None:
        game = game_with(recognise_game([frame_grid(frame.head(100), "", log)], sheets, SPECS, rules))(
            rules, log
        )
    else:
        game = _game_with_systems(names, frame, rules, log)
    if formulas is not None and not are_headers_of_formulas(map(str, formulas.columns)):
        log.add("column-missing", Phrase("formulas needs the columns System, Part, Formula and Counts in."))
    if house_rules is not None or formulas is not None:
        _raise_errors(log)
    seats = Reader(game.spec, game.settings, game.own_columns, log).read_frame(frame, sheets)
    checked = check_seats(game, seats)
    columns: dict[str, Array] = {}
    for system in _scores(game, checked, names):
        columns[system.id] = system.scores
        columns |= {f"{system.id} working": system.working()} if working else {}
    if errors == "raise":
        _raise_errors(log)
    rows = row_of(seats["row_at"]) - 2  # Row 1 is the header.
    added = pd.DataFrame(columns, index=rows, copy=False).reindex(range(len(frame)))
    renamed = frame.rename(columns=lambda header: as_input(header) if header in columns else header)
    return pd.concat([renamed, added.set_axis(frame.index)], axis=1)


def _game_with_systems(names: Sequence[str], frame: pd.DataFrame, rules: Settings, log: Log) -> Game[Any]:
    """The game that has the named systems. Every game has Recorded, and formulas are for the frame's game."""
    worked = [name for name in names if not Given(name).is_recorded]
    if len(worked) < len(names):
        rules = replace(rules, official=Given(RECORDED, origin=PROGRAM))
    if any(fold(name) == ID for name in worked):
        if len(worked) > 1:
            raise ValueError("Progress is another game, so it can't be scored beside Diplomacy's systems")
        return Progress(rules, log)
    keys = map(Vocabulary([CENTRES], rules.map).field, frame.columns)
    are_formulas = all(fold(name) in rules.formulas for name in worked)
    if names and are_formulas and not (worked and any(keys)):
        return AnyGame(replace(rules, official=rules.official or Given(names[0], origin=PROGRAM)), log)
    return Diplomacy(rules, log)


def _scores(game: Game[Any], checked: Checked[Any], names: Sequence[str] | None) -> list[SystemScores]:
    """Typed scores come first, if they are asked for."""
    scores = game.score(checked, names and [name for name in names if not Given(name).is_recorded])
    if not game.settings.has_recorded:
        return scores
    if len(checked.seats) and SCORE.key not in checked.seats.cells:
        game.log.add("column-missing", Phrase("recorded needs a column headed Score."))
        _raise_errors(game.log)
    return [recorded_scores(checked.seats, game.settings, game.log), *scores]


def _raise_errors(log: Log) -> None:
    errors = [p for p in log.problems if p.severity == "error" or p.code == "formula-wrong"]
    # Who is credited with a seat doesn't change its score.
    if found := [p for p in errors if p.code != "substitute-unclear"]:
        raise InvalidResults(found)
