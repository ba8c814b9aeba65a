"""A row per game, with some columns for each seat:

Game  Player 1  Score 1  Player 2  Score 2
Game  Player 1  Score    Player 2  Score
Game  Player    Score    Player    Score
Game  East      Score    South     Score
Game  Player    Score    Opponent  Opponent score
"""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from scorebook.cells import places
from scorebook.cells.columns import own_values
from scorebook.cells.headers import Vocabulary
from scorebook.core.arrays import Ints
from scorebook.core.language import Phrase
from scorebook.core.own_columns import OwnColumn
from scorebook.core.spelling import fold
from scorebook.model.fields import OTHER_SCORE, PLACE, WINNER
from scorebook.model.rows import Column, stacked
from scorebook.model.spec import GameSpec
from scorebook.sheets.layouts.by_game import label_columns, seats_of, table_of_games
from scorebook.sheets.tables.captions import FoundTable, Wide
from scorebook.sheets.tables.survey import Survey

_NUMBERED = re.compile(r"(\D*?)[\s#_.-]*(\d{1,2}|(?<=\s)[A-H]\b)[\s_.:-]*(\D*)")
_SIDES = re.compile(
    r"(?i)(east|south|west|north|home|away|white|black|opponent|winner|loser)(?:'s|’s)?(?: (\D+))?"
)
_OTHERS = Vocabulary([OTHER_SCORE, PLACE, WINNER])
Seat = dict[str, int]
"""Its columns, by their headers without the seat's number."""


def find(survey: Survey, spec: GameSpec) -> Iterator[FoundTable]:
    def is_player(value: object) -> bool:
        return isinstance(value, str) and survey.vocabulary.field(_split(value)[0]) == "player"

    is_a_player = survey.grid.each(is_player, False)
    tops = np.flatnonzero((is_a_player.sum(axis=1) > 1) & ~survey.numeric.any(axis=1)).tolist()
    for top, stop in zip(tops, [*tops[1:], survey.grid.height], strict=False):
        for run in survey.runs(top):
            if is_a_player[top, run].sum() > 1 and (table := _read(survey, spec, top, stop, run)):
                yield table


def _split(header: str) -> tuple[str, str]:
    """What it heads, and its seat or "". "Score 2", "Player 2 score" and "P2 score" all head a Score."""
    if side := _SIDES.fullmatch(header.strip()):
        return (side[2], side[1].lower()) if side[2] else ("Player", side[1].lower())
    found = _NUMBERED.fullmatch(header.strip()) if len(header) < 40 else None
    if not found:
        return header, ""
    return found[3] or ("Player" if fold(found[1]) == "p" else found[1]), found[2]


def _seats(survey: Survey, top: int, run: slice) -> list[Seat]:
    """Each seat's columns.

    A header with no number goes with the player before it, if every player has one like it.
    """
    headers = {column: _split(survey.text(top, column)) for column in range(run.start, run.stop)}
    if ("Player", "loser") not in headers.values():  # Then Winner is no seat.
        headers = {column: split for column, split in headers.items() if split[1] != "winner"}
    is_player = {column: survey.vocabulary.field(word) == "player" for column, (word, _) in headers.items()}
    times = Counter(fold(word) for word, _ in headers.values())
    seats: dict[str, Seat] = {}
    current = ""
    for column, (word, number) in headers.items():
        current = number or f"column {column}" if is_player[column] else current
        if is_player[column] or ((number or current) and times[fold(word)] >= sum(is_player.values())):
            seats.setdefault(number or current, {}).setdefault(
                "Player" if is_player[column] else word.strip(), column
            )
    return [seat for seat in seats.values() if "Player" in seat]


def _read(survey: Survey, spec: GameSpec, top: int, stop: int, span: slice) -> FoundTable | None:
    grid, seats = survey.grid, _seats(survey, top, span)
    if len(seats) < 2:
        return None
    of_seats = [column for seat in seats for column in seat.values()]
    winners = [column for column in of_seats if fold(survey.text(top, column)) == "winner"]
    others = np.setdiff1d(np.arange(span.start, span.stop), np.setdiff1d(of_seats, winners))
    keys = {word: survey.vocabulary.field(word) or _OTHERS.field(word) for seat in seats for word in seat}
    has_winner = any(_OTHERS.field(survey.text(top, column)) == "winner" for column in others.tolist())
    has_results = has_winner or not {*spec.results, "place", "winner"}.isdisjoint(keys.values())
    # With no numbers and no label of the game, they are two tables side by side.
    is_one_table = bool(_split(survey.text(top, of_seats[0]))[1] or label_columns(survey, top, others))
    if not (has_results and is_one_table) or not {"round", "board"}.isdisjoint(keys.values()):
        return None
    lines = _games(survey, np.arange(top + 1, stop), span, [seat["Player"] for seat in seats])
    if _is_a_row_per_player(survey, top, lines, seats, others):
        return None
    _report_results_without_a_seat(survey, spec, top, lines, of_seats, others)
    by_line = np.arange(len(seats) * len(lines)).reshape(len(seats), -1).T.ravel()

    def columns(*, ours: bool) -> dict[str, Column]:
        def name(word: str) -> str | None:
            key = keys[word] if keys[word] not in ("place", "winner") else None
            return key if ours else None if key else word.capitalize()

        groups = [
            {key: grid.pick(lines, c) for word, c in seat.items() if (key := name(word))} for seat in seats
        ]
        return {key: column[by_line] for key, column in stacked(groups, [len(lines)] * len(seats)).items()}

    fields = columns(ours=True)
    own = {OwnColumn(name): own_values(grid, cells) for name, cells in columns(ours=False).items()}
    # A link to an empty cell, or a formula for a seat that nobody had, shows 0.
    says_something = grid.has_value & ~survey.zeros
    is_seat = np.column_stack([says_something[lines][:, list(seat.values())].any(axis=1) for seat in seats])
    rows = seats_of(fields, own, fields["player"].at, grid.address(top, of_seats[0]))
    survey.set_aside[lines[:, None], of_seats] = True
    return table_of_games(survey, Wide.PAIRS, top, span, lines, rows, is_seat, others)


def _report_results_without_a_seat(
    survey: Survey, spec: GameSpec, top: int, lines: Ints, of_seats: list[int], others: Ints
) -> None:
    """After a slip in one header, they would pass for columns of the user's own.

    Player 1  Score 1  Player 2  Score 2  Plyer 3  Score 3
    """
    seats_headers = {survey.text(top, column) for column in of_seats}
    for column in others.tolist():
        header = survey.text(top, column)
        word, seat = _split(header)
        is_a_result = (survey.vocabulary.field(word) or _OTHERS.field(word)) in (*spec.results, "place")
        is_of_a_seat = seat not in ("", "winner") or header in seats_headers
        if is_a_result and is_of_a_seat and survey.grid.has_value[lines, column].any():
            message = Phrase(
                "{header:quoted} was not used, since each seat needs a player and the same columns as the "
                "others. Correct the headers, or name this one under Ignore in the settings."
            )
            survey.log.add("column-missing", message, survey.grid.address(top, column), header=header)


def _is_a_row_per_player(survey: Survey, top: int, lines: Ints, seats: list[Seat], others: Ints) -> bool:
    """Whether it is a row per player with an Opponent on it.

    Then the line has a score of its own, or the opponent has a line too.
    """
    if not any(fold(survey.text(top, seat["Player"])) == "opponent" for seat in seats):
        return False
    codes = survey.grid.codes[lines]
    labels = codes[:, list(label_columns(survey, top, others).values())]
    one, other = (codes[:, seat["Player"]] for seat in seats[:2])
    ours, theirs = (
        {*map(tuple, np.column_stack([labels, *pair]).tolist())} for pair in ((one, other), (other, one))
    )
    return 2 * len(ours & theirs) > len(ours) or "typed_score" in survey.fields[top, others]


def _games(survey: Survey, rows: Ints, span: slice, players: list[int]) -> Ints:
    """The lines that name two players or more, up to another table's header."""
    is_header = (survey.headings[rows, span].sum(axis=1) > 1) & ~survey.numeric[rows, span].any(axis=1)
    rows = rows[~np.logical_or.accumulate(is_header | survey.in_a_table[rows, span].any(axis=1))]
    is_total = survey.totals[rows, span].any(axis=1)
    survey.put_aside(rows[is_total], span)
    names = survey.grid.has_value[rows][:, players].sum(axis=1)
    is_bye = survey.grid.each(places.is_bye, False)[rows, span].any(axis=1)
    games: Ints = rows[~is_total & ((names > 1) | (is_bye & (names > 0)))]
    return games
