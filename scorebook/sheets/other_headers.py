"""Headers that mean one of ours only where nothing else does, in a game with no powers.

Pod   Player  VP              these are the table and the score
Game  Player  Score  VP       this VP is the user's own
Game  Player  Place           with no scores anywhere, the places are the results
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorebook.cells.columns import column_subject
from scorebook.cells.headers import Vocabulary
from scorebook.core.labels import board_label
from scorebook.core.language import translated
from scorebook.core.log import Log
from scorebook.core.own_columns import StandIn
from scorebook.core.parsing import as_text, looks_numeric
from scorebook.core.spelling import fold
from scorebook.files.grid import Grid
from scorebook.model.fields import DATE, NAMES, OTHER_SCORE, PLACE, POD, SCORE, WINNER
from scorebook.model.setting import RECORDED
from scorebook.model.settings import Settings
from scorebook.model.spec import GameSpec
from scorebook.sheets.layouts import find_wide_results
from scorebook.sheets.occasions import GAME_TITLE
from scorebook.sheets.tables.survey import Survey
from scorebook.sheets.what_counts.tables import TALLIES

_OTHERS = Vocabulary([OTHER_SCORE._replace(key="points"), PLACE, WINNER, POD, DATE])
_GAME = ("game", "partie", "spiel")
_MOST_LOOKED_AT = 50


@dataclass
class _Header:
    """A stretch of a row that has a header for names."""

    grid: Grid
    row: int
    columns: dict[str, list[int]]
    """By the key that each may have."""

    @property
    def is_labelled(self) -> bool:
        return not self.columns.keys().isdisjoint(("round", "board", "pod", "date"))

    def text(self, column: int) -> str:
        return as_text(self.grid.value(self.row, column))

    @property
    def has_numbers_for_names(self) -> bool:
        columns = [column for key in NAMES for column in self.columns.get(key, ())]
        names = self.grid.values[self.grid.codes[self.row + 1 : self.row + _MOST_LOOKED_AT, columns]].ravel()
        return all(name is None or looks_numeric(name) for name in names)

    @property
    def titles(self) -> list[int]:
        """The columns headed Game that say what was played."""
        return [
            c for c in self.columns.get("board", ()) if fold(self.text(c)) in _GAME and self._holds_words(c)
        ]

    def _holds_words(self, column: int) -> bool:
        values = self.grid.values[self.grid.codes[self.row + 1 : self.row + _MOST_LOOKED_AT, column]]
        labels = [board_label(value) for value in values if value is not None]
        return 2 * sum(isinstance(label, str) and len(label) > 2 for label in labels) > len(labels)


def with_other_headers(
    grids: Sequence[Grid], spec: GameSpec, settings: Settings, log: Log
) -> tuple[list[Grid], GameSpec]:
    """The sheets with our headers in place of those, and the spec to find their tables by."""
    vocabulary = Vocabulary(spec.fields)
    headers = [header for grid in grids for header in _headers(grid, vocabulary)]
    takes_points = spec.default_system == RECORDED
    has_score = any("typed_score" in header.columns for header in headers)
    meanings: dict[tuple[int, str], list[tuple[int, int]]] = {}
    for header in headers:
        for column, meaning in _meanings(
            header, spec, takes_points and (header.is_labelled or not has_score)
        ):
            meanings.setdefault((header.grid.number, meaning), []).append((header.row, column))
            if vocabulary.field(meaning):
                log.understood(column_subject(header.grid.name, header.text(column)), translated(meaning))
    by_number = {grid.number: grid for grid in grids}
    for (number, meaning), found in meanings.items():
        cells = np.zeros_like(by_number[number].has_value)
        cells[tuple(np.transpose(found))] = True
        by_number[number] = by_number[number].with_text(cells, meaning)
    finishes = (
        (PLACE, WINNER) if takes_points and _are_finishes_results(grids, headers, spec, settings) else ()
    )
    results = (*spec.results, *(field.key for field in finishes))
    return list(by_number.values()), replace(spec, fields=(*spec.fields, *finishes), results=results)


def has_titles(grids: Sequence[Grid], spec: GameSpec) -> bool:
    headers = (header for grid in grids for header in _headers(grid, Vocabulary(spec.fields)))
    return any(header.titles for header in headers)


def _headers(grid: Grid, vocabulary: Vocabulary) -> Iterator[_Header]:
    is_name = grid.each(lambda value: vocabulary.field(value) in NAMES, False)
    for row in np.flatnonzero(is_name.any(axis=1)).tolist():
        edges = np.flatnonzero(np.diff(grid.has_value[row], prepend=False, append=False))
        for start, stop in edges.reshape(-1, 2).tolist():
            header = _Header(grid, row, {})
            for column in range(start, stop if is_name[row, start:stop].any() else start):
                text = header.text(column)
                if (key := vocabulary.field(text) or _OTHERS.field(text)) and fold(text) not in TALLIES:
                    header.columns.setdefault(key, []).append(column)
            yield header


def _meanings(header: _Header, spec: GameSpec, takes_points: bool) -> Iterator[tuple[int, str]]:
    if takes_points and "typed_score" not in header.columns:
        yield from ((column, SCORE.header) for column in header.columns.get("points", ()))
    boards, pods = header.columns.get("board", []), header.columns.get("pod", [])
    # Beside a Table or a Pod, a Game of titles says what was played.
    titles = header.titles if len(boards + pods) > 1 else []
    yield from ((column, StandIn(GAME_TITLE.header, GAME_TITLE)) for column in titles)
    if len(boards) == len(titles):
        yield from ((column, spec.board_header) for column in pods[:1])


def _are_finishes_results(
    grids: Sequence[Grid], headers: Sequence[_Header], spec: GameSpec, settings: Settings
) -> bool:
    scored = [header for header in headers if not header.columns.keys().isdisjoint(("typed_score", "points"))]
    placed = [header for header in headers if not header.columns.keys().isdisjoint(("place", "winner"))]
    if scored:
        # Beside games that have places, one bare list of scores is likelier to be the user's standings.
        of_games = {key for header in placed if header.is_labelled for key in header.columns}
        can_be_paid = "winner" in of_games or ("place" in of_games and bool(settings.place_points))
        return len(scored) == 1 and not scored[0].is_labelled and can_be_paid
    if any(header.is_labelled and not header.has_numbers_for_names for header in placed):
        return True
    # What is left may be a ranking or a plan of numbered seats, beside scores in another layout.
    surveys = (Survey(grid, Vocabulary(spec.fields), Log([""] * (grid.number + 1))) for grid in grids)
    return bool(placed) and not any(find_wide_results(survey, spec) for survey in surveys)
