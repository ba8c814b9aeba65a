"""A check in progress: its seats, its problems, and which games can't be scored."""

from typing import Any

import numpy as np
import pandas as pd

from scorebook.core.addresses import sheet_of
from scorebook.core.arrays import Array, Bools, Ints, first_rows, group_sum, present
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.wording import Template
from scorebook.model.seat_columns import CheckedColumns
from scorebook.model.seats import Seats
from scorebook.model.settings import Settings

IN_PROGRESS = Phrase("In progress, with no scores yet: {games}.")


class Checker:
    """Every array here has a value for each seat."""

    def __init__(self, seats: Seats, settings: Settings) -> None:
        self.seats, self.settings, self.log = seats, settings, Log(seats.sheets, settings.answers)
        self._is_second_seat = _find_players_twice(seats, self.log)
        self.has_error: Bools = seats["has_bad_label"] | self._is_second_seat
        self.reportable: Bools = ~seats["is_unclear"]
        """Any further problem on the other rows would only follow from an earlier one."""

    @property
    def sound(self) -> Bools:
        """The rows of games with no error so far."""
        return ~self.seats.anywhere(self.has_error)

    def update(self, **columns: Array) -> None:
        self.seats = self.seats.adding(CheckedColumns, **columns)

    def report(self, rows: Bools, code: str, template: Template, at: str | Ints, /, **values: Any) -> None:
        self.seats.report(self.log, rows & self.reportable, code, template, at, **values)

    def note_in_progress(self, rows: Bools, at: str | Ints, template: Template = IN_PROGRESS) -> None:
        self.seats.report_games(self.log, rows & self.reportable, "in-progress", template, at)

    def reject(self, rows: Bools, code: str, template: Template, at: str | Ints, /, **values: Any) -> None:
        """Reports an error, which leaves the game unscored."""
        self.report(rows, code, template, at, **values)
        self.has_error |= rows

    def finish(self, is_unfinished: Bools, not_played: Bools | None = None) -> Seats:
        """The seats with what the check found.

        `not_played` marks the seats that were left out of their game, and so are nobody's.
        """
        return self.seats.adding(
            CheckedColumns,
            has_error=~self.sound,
            is_second_seat=self._is_second_seat,
            is_unfinished=is_unfinished,
            not_played=np.zeros(len(self.seats), dtype=bool) if not_played is None else not_played,
        )


def _report_games_on_two_sheets(seats: Seats, is_second_seat: Bools, log: Log) -> Bools:
    """Reports each game whose players are on two sheets, once. Returns the second seats that this covers."""
    at = seats["row_at"]
    first_at = at[first_rows(seats["game"])[seats["game"]]]
    rows: Bools = is_second_seat & (sheet_of(at) != sheet_of(first_at))
    message = Phrase(
        "{game} is also at {cell}, and {name} is in both. If they are two games, change the round or the "
        "number of one. If not, delete the copy."
    )
    seats.report(
        log,
        seats.first(rows),
        "player-twice",
        message,
        "player",
        name=seats["player"],
        cell=lambda row: log.cell_reference(first_at.item(row)),
    )
    return rows


def _find_players_twice(seats: Seats, log: Log) -> Bools:
    """The rows that are a player's second seat in a game."""
    replaced, at = np.flatnonzero(seats["substitute_id"]), seats["player_at"]
    if not (len(replaced) or seats["player_id"].any()):
        return np.zeros(len(seats), dtype=bool)
    people = np.append(seats["player_id"], seats["substitute_id"][replaced])
    places = np.append(seats["game"], seats["game"][replaced]) * (people.max(initial=0) + 1) + people
    twice, also_seated = np.split((people > 0) & pd.Index(places).duplicated(), [len(seats)])
    message = Phrase(
        "{name} is in {game} twice. Correct one of the two; if they are two people, make their names differ."
    )
    if not seats.spec.has_powers and not present(seats["round"]).any():
        message = Phrase(
            "{name} is in {game} twice. Correct one of the two; if they are two people, make their names "
            "differ. If the game was played again, add a column for Date or Round."
        )
    # A game that was pasted again under its own label is one fault.
    is_copy = 2 * group_sum(seats["game"], twice)[seats["game"]] >= np.maximum(seats.sizes, 4)
    rows = twice & ~seats["is_unclear"]
    if rows.any():
        rows &= ~_report_games_on_two_sheets(seats, rows, log)
    seats.report(
        log, np.where(is_copy, seats.first(rows), rows), "player-twice", message, at, name=seats["player"]
    )
    message = Phrase("{name} is a substitute in {game}, and has another seat in it. Check the name.")
    for row in replaced[also_seated].tolist():
        name, game = seats["substitute"][row], seats.title(row)
        log.add(
            "player-twice",
            message,
            at[row],
            severity="question",
            name=name,
            game=game,
            about=log.answers.here(game),
        )
    return twice
