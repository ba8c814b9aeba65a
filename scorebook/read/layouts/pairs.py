"""A row per game, with some columns for each seat:

Game  Player 1  Score 1  Player 2  Score 2
Game  Player 1  Score    Player 2  Score
Game  Player    Score    Player    Score
Game  East      Score    South     Score
Game  Player    Score    Opponent  Opponent score
Game  White     Black    Result                       with both scores in one cell, as 1-0
"""

import re
from collections import Counter

import numpy as np

from scorebook.cells.columns import own_values
from scorebook.cells.headers import Vocabulary
from scorebook.cells.places import is_bye
from scorebook.cells.scores import both_scores
from scorebook.core.arrays import Ints, objects
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.own_columns import OwnColumn
from scorebook.core.spelling import fold
from scorebook.model.fields import OTHER_SCORE, PLACE, WINNER
from scorebook.model.rows import Column
from scorebook.read.blocks import Stack
from scorebook.read.layouts.by_game import label_columns, table_of_games
from scorebook.read.layouts.table import (
    FoundTable,
    LayoutKind,
    ask_about_blank_headers,
    line_by_line,
    seats_under,
)

_NUMBERED = re.compile(r"(\D*?)[\s#_.-]*(\d{1,2}|(?<=\s)[A-H]\b)[\s_.:-]*(\D*)")
_SIDES = re.compile(
    r"(?i)(east|south|west|north|home|away|white|black|opponent|winner|loser)(?:'s|’s)?(?: (\D+))?"
)
_OTHERS = Vocabulary([OTHER_SCORE, PLACE, WINNER])
Seat = dict[str, int]
"""Its columns, by their headers without the seat's number."""


def read(stack: Stack, log: Log) -> FoundTable | None:
    sheet, grid, top, seats = stack.sheet, stack.sheet.grid, stack.top, _seats(stack)
    if len(seats) < 2:
        return None
    of_seats = [column for seat in seats for column in seat.values()]
    others = [
        c
        for c in range(stack.columns.start, stack.columns.stop)
        if c not in of_seats or fold(sheet.text(top, c)) == "winner"
    ]
    keys = {word: sheet.vocabulary.field(word) or _OTHERS.field(word) for seat in seats for word in seat}
    lines, footers = _games(stack, [seat["Player"] for seat in seats])
    both = _column_of_both_scores(stack, others, lines) if len(seats) == 2 else None
    has_winner = any(sheet.meaning(top, column) == "winner" for column in others)
    has_results = not {*sheet.spec.results, "place", "winner"}.isdisjoint(keys.values())
    if not (has_results or has_winner or both is not None) or {"round", "board"} & set(keys.values()):
        return None
    if both is None and _is_a_row_per_player(stack, lines, seats, others):
        return None
    others = [column for column in others if column != both]
    _report_results_without_a_seat(stack, lines, of_seats, others, log)
    scores = [column for seat in seats for word, column in seat.items() if keys[word] == "typed_score"]
    ask_about_blank_headers(stack, lines, scores, log)
    ours = {word: key for word, key in keys.items() if key not in (None, "place", "winner")}
    cells = [{word: grid.pick(lines, column) for word, column in seat.items()} for seat in seats]
    fields = line_by_line(
        [{key: seat[w] for w, key in ours.items() if key and w in seat} for seat in cells], len(lines)
    )
    own = line_by_line(
        [{OwnColumn(w.capitalize()): c for w, c in seat.items() if w not in ours} for seat in cells],
        len(lines),
    )
    if both is not None:
        typed = grid.pick(lines, both)
        halves = (score for value in typed.values for score in both_scores(value) or (value, value))
        fields["typed_score"] = Column(objects(halves), np.repeat(typed.at, 2))
    # A link to an empty cell, or a formula for a seat that nobody had, shows 0.
    says_something = grid.has_value[lines] & ~sheet.zeros[lines]
    is_seat = np.column_stack([says_something[:, list(seat.values())].any(axis=1) for seat in seats])
    own = {key: own_values(grid, column) for key, column in own.items()}
    rows = seats_under(grid.address(top, of_seats[0]), fields, own, fields["player"].at)
    return table_of_games(stack, LayoutKind.PAIRS, lines, footers, rows, is_seat, others)


def _split(header: str) -> tuple[str, str]:
    """What it heads, and its seat or "". "Score 2", "Player 2 score" and "P2 score" all head a Score."""
    if side := _SIDES.fullmatch(header.strip()):
        return (side[2], side[1].lower()) if side[2] else ("Player", side[1].lower())
    found = _NUMBERED.fullmatch(header.strip()) if len(header) < 40 else None
    if not found:
        return header, ""
    return found[3] or ("Player" if fold(found[1]) == "p" else found[1]), found[2]


def _seats(stack: Stack) -> list[Seat]:
    """Each seat's columns. A header with no number goes with the player before it, if each has one like
    it."""
    sheet = stack.sheet
    headers = {column: _split(sheet.text(stack.top, column)) for column in stack.headed}
    if ("Player", "loser") not in headers.values():  # Then Winner is no seat.
        headers = {column: split for column, split in headers.items() if split[1] != "winner"}
    is_player = {column: sheet.vocabulary.field(word) == "player" for column, (word, _) in headers.items()}
    times = Counter(fold(word) for word, _ in headers.values())
    seats: dict[str, Seat] = {}
    current = ""
    for column, (word, number) in headers.items():
        current = number or f"column {column}" if is_player[column] else current
        least = (
            max(sum(is_player.values()) - 1, 2) if number else sum(is_player.values())
        )  # One may be blank.
        if is_player[column] or ((number or current) and times[fold(word)] >= least):
            header = "Player" if is_player[column] else word.strip()
            seats.setdefault(number or current, {}).setdefault(header, column)
    return [seat for seat in seats.values() if "Player" in seat]


def _games(stack: Stack, players: list[int]) -> tuple[Ints, Ints]:
    """The lines that have two names, or a name and a bye; and the footers."""
    sheet, rows, span = stack.sheet, stack.lines, stack.columns
    is_footer = sheet.totals[rows, span].any(axis=1)
    names = sheet.grid.has_value[rows][:, players].sum(axis=1)
    has_bye = sheet.grid.each(is_bye, False)[rows, span].any(axis=1)
    return rows[~is_footer & ((names > 1) | (has_bye & (names > 0)))], rows[is_footer]


def _column_of_both_scores(stack: Stack, others: list[int], lines: Ints) -> int | None:
    for column in (
        c for c in others if stack.sheet.meaning(stack.top, c) in ("typed_score", "result", "points")
    ):
        cells = stack.sheet.grid.pick(lines, column)
        if 2 * sum(both_scores(value) is not None for value in cells.values) > cells.filled.sum():
            return column
    return None


def _report_results_without_a_seat(
    stack: Stack, lines: Ints, of_seats: list[int], others: list[int], log: Log
) -> None:
    """Reports what a slip in one header would otherwise pass off as columns of the user's own.

    Player 1  Score 1  Player 2  Score 2  Plyer 3  Score 3
    """
    sheet, top = stack.sheet, stack.top
    seats_headers = {sheet.text(top, column) for column in of_seats}
    for column in others:
        word, seat = _split(header := sheet.text(top, column))
        is_a_result = (sheet.vocabulary.field(word) or _OTHERS.field(word)) in (*sheet.spec.results, "place")
        is_of_a_seat = seat not in ("", "winner") or header in seats_headers
        if is_a_result and is_of_a_seat and sheet.grid.has_value[lines, column].any():
            message = Phrase(
                "{header:quoted} was not used, since each seat needs a player and the same columns as the "
                "others. Correct the headers, or name this one under Ignore in the settings."
            )
            log.add("column-missing", message, sheet.grid.address(top, column), header=header)


def _is_a_row_per_player(stack: Stack, lines: Ints, seats: list[Seat], others: list[int]) -> bool:
    """Whether it is a row per player with an Opponent on it.

    Then the line has a score of its own, or the opponent has a line too.
    """
    sheet = stack.sheet
    if not any(fold(sheet.text(stack.top, seat["Player"])) == "opponent" for seat in seats):
        return False
    codes = sheet.grid.codes[lines]
    labels = codes[:, list(label_columns(stack, others).values())]
    one, other = (codes[:, seat["Player"]] for seat in seats[:2])
    ours, theirs = (
        {*map(tuple, np.column_stack([labels, *pair]).tolist())} for pair in ((one, other), (other, one))
    )
    return 2 * len(ours & theirs) > len(ours) or "typed_score" in sheet.fields[stack.top, others]
