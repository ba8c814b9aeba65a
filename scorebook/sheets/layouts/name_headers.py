"""Finds the lines of players' names that head columns of numbers."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from scorebook.cells.places import is_bye
from scorebook.core.arrays import Bools, Ints
from scorebook.core.labels import read_caption
from scorebook.core.own_columns import is_ignored
from scorebook.core.parsing import as_text
from scorebook.core.spelling import fold
from scorebook.model.fields import NAMES
from scorebook.sheets.tables.lines import could_be_a_name
from scorebook.sheets.tables.survey import Survey
from scorebook.sheets.what_counts.kinds import lenient_number

_LOOK_AHEAD = 30
_NOT_A_NAME = re.compile(
    r"(?:note|comment|remark|winner|win|won|duration|time|minute|min|length|location|venue|host|date|day|week"
    r"|month|year|title|expansion|variant|no|nr|id|item|cost|price|amount|fee|income|expense|paid|qty"
    r"|quantity|budget|planned|actual|balance|prize|game|gamesplayed|played|rank|place|position|vp|rating"
    r"|difference|margin|best|worst|start|end|count|value|seat\d*|numberofplayer|playercount"
    r"|east|south|west|north|hand|deal|turn|hanchan|match|session|check|sum|pot|event|tournament"
    r"|remarque|commentaire|vainqueur|gagnant|victoire|duree|lieu|semaine|annee|titre|jeu|partie|prix|rang"
    r"|classement|tournoi|anmerkung(?:en)?|kommentar|sieger|gewinner|siege|dauer|datum|woche|jahr|titel|spiel"
    r"|partien|preis|platz|turnier|(?:score|points?|pts|vp|punkte|punktzahl)(?:\d+|[ab]))s?"
)
_FACTS_IN_WORDS = (
    "power", "faction", "colour", "color", "winner", "place", "puissance", "couleur", "vainqueur",
    "grossmacht", "fraktion", "farbe", "sieger", "platz",
)  # fmt: skip
"""On a score pad, these lines have words under the names."""
_OF_GAMES = (None, "round", "board", "winner", "reason")
_ABSENT = ("dnp", "absent", "absente", "abwesend", "abs", "na", "x")


class NameHeader(NamedTuple):
    row: int
    span: slice
    """From the first column of labels to the last header."""
    players: Ints
    """Their columns."""
    lines: Ints
    """The rows under it that hold anything, up to the next such header."""


def is_other_word(value: object) -> bool:
    """Whether it heads something that is no player's and no game's, such as Notes or Wins."""
    text = as_text(value)
    return bool(_NOT_A_NAME.fullmatch(fold(text))) or is_ignored(text) or not fold(text)


def has_result(survey: Survey) -> Bools:
    """The cells that aren't blank, and don't say that the player was absent."""
    is_absent = survey.grid.each(lambda value: isinstance(value, str) and fold(value) in _ABSENT, False)
    return survey.grid.has_value & ~is_absent


def name_headers(survey: Survey) -> Iterator[NameHeader]:
    grid = survey.grid
    is_word = grid.has_value & ~(survey.headings | survey.totals | survey.numeric)
    so_far = np.cumsum(survey.numeric & grid.has_value, axis=0, dtype=np.int32)
    is_over_numbers = so_far[np.minimum(np.arange(grid.height) + _LOOK_AHEAD, grid.height - 1)] > so_far
    may_head = (is_word & is_over_numbers).sum(axis=1) > 1
    if not may_head.any():
        return
    is_name = is_word & grid.each(lambda v: could_be_a_name(v) and not is_other_word(v), False, may_head)
    found = [
        (row, run)
        for row in np.flatnonzero(may_head).tolist()
        for run in survey.runs(row)
        if _heads_players(survey, row, run, is_name[row] & is_over_numbers[row])
    ]
    found = list(_without_lines_of_pads(survey, found))
    is_figure = survey.numeric | grid.each(is_bye, False)
    played = has_result(survey)
    for position, (row, run) in enumerate(found):
        later = (
            r
            for r, other in found[position + 1 :]
            if r > row and other.start < run.stop and run.start < other.stop
        )
        below = slice(row + 1, next(later, grid.height))
        first = run.start + int(is_name[row, run].argmax())
        columns = [
            c for c in range(first, run.stop) if is_word[row, c] and not is_other_word(grid.value(row, c))
        ]
        players = [
            c
            for c in columns
            if 2 * is_figure[below, c][:_LOOK_AHEAD].sum() >= played[below, c][:_LOOK_AHEAD].sum()
        ]
        players = _without_tallies(survey, below, run, players)
        if len(players) > 1:
            span = slice(_left_edge(survey, row, run, players[0]), run.stop)
            lines = np.flatnonzero(grid.has_value[below, span].any(axis=1)) + below.start
            yield NameHeader(row, span, np.array(players), lines)


def _without_lines_of_pads(survey: Survey, found: list[tuple[int, slice]]) -> Iterator[tuple[int, slice]]:
    """Between a pad's header and its Total, words under the names are a line such as Corporation."""
    above: dict[int, int] = {}
    for row, run in found:
        corner = survey.grid.value(row, run.start)
        between = slice(above.get(run.stop, row), row), run
        is_a_word = not (survey.headings[row, run.start] or read_caption(corner) or is_other_word(corner))
        is_open = survey.grid.has_value[between].any(axis=1).all() and not survey.totals[between].any()
        has_labels = not survey.numeric[between[0].start : row + 2, run.start].any()
        if not (run.stop in above and is_a_word and is_open and has_labels):
            above[run.stop] = row
            yield row, run


def _without_tallies(survey: Survey, below: slice, run: slice, players: list[int]) -> list[int]:
    """A first column that counts the lines is no player's, nor is a last one that adds up the others."""
    if len(players) < 2:
        return players
    cells = survey.grid.values[survey.grid.codes[below, players][:_LOOK_AHEAD]]
    numbers = np.array([[lenient_number(value, None) for value in line] for line in cells]).reshape(
        -1, len(players)
    )
    numbers = numbers[~np.isnan(numbers[:, 1:]).all(axis=1)]
    counts = numbers[~np.isnan(numbers[:, 0]), 0]
    are_places = (np.nan_to_num(numbers, nan=1) <= len(players)).all() and not (numbers < 1).any()
    is_a_count = (
        len(counts) > 1
        and (np.diff(counts, prepend=0) == 1).all()
        and players[0] == run.start
        and not are_places
    )
    players, numbers = (players[1:], numbers[:, 1:]) if is_a_count else (players, numbers)
    sums = np.nansum(numbers[:, :-1], axis=1)
    return (
        players[:-1] if len(players) > 2 and len(sums) > 1 and np.allclose(sums, numbers[:, -1]) else players
    )


def _heads_players(survey: Survey, row: int, run: slice, is_name: Bools) -> bool:
    """Whether a run of cells is a line of players' names.

    The header of a row per player has other words, and a line of results has numbers after its names.
    """
    if is_name[run].sum() < 2:
        return False
    fields, first = survey.fields[row, run], run.start + int(is_name[run].argmax())
    starts_with_player = fields[0] in NAMES
    others = fields[1:] if starts_with_player else fields
    is_of_rows = any(key not in _OF_GAMES for key in others)
    is_of_rows |= starts_with_player and bool(survey.totals[row, run].any())
    is_a_line = fold(survey.text(row, run.start)) in _FACTS_IN_WORDS
    return not (is_of_rows or is_a_line or survey.numeric[row, first + 1 : run.stop].any())


def _left_edge(survey: Survey, row: int, run: slice, first_player: int) -> int:
    """The table's first column. The labels may have no header, or stand beyond an empty column."""
    start: int = run.start
    if first_player > start:
        return start
    below = slice(row + 1, row + 4)
    for column in (start - 1, start - 2):
        if column >= 0 and survey.grid.has_value[below, column].any():
            is_of_another = survey.grid.has_value[below, max(column - 1, 0) : column].any()
            return start if is_of_another or survey.in_a_table[below, column].any() else column
    return start
