"""The columns of the seats' frame, by the step that adds them.

Besides these, each of the game's fields has a column under its key, as has each of the user's own columns
that a formula reads. A column with a value here gets that value at the end, if no step has added it.
"""

import inspect
from enum import IntEnum

import numpy as np

from scorebook.core.labels import Label


class Finish(IntEnum):
    """How a player finished a game."""

    OTHER, NOT_PLAYED, CONCESSION, SOLO, ELIMINATED, LOST_TO_SOLO, OUT_OF_DRAW, TOP, SHARED_TOP = range(9)


class Ending(IntEnum):
    """How a game ended."""

    UNKNOWN, ERROR, IN_PROGRESS, RECORDED, CONCESSION, SOLO, DRAW, WIN, SHARED_WIN, NO_WINNER = range(10)


class ReadColumns:
    """What the reader adds."""

    row_at: int  # The address that stands for the row.
    table_at: int
    round: Label | None
    board: Label
    round_id: int  # Its row in Rounds.
    game: int  # Its row in Games.
    round_key: str  # What a setting must say to name the round.
    is_unlabelled: bool  # The row has no board's label, so `board` is a number that it was given.
    has_bad_label: bool  # Its round or its board can't be read, so its game can't be scored.
    is_unclear: bool  # It may be in the wrong game, so nothing more is said of that game.
    player: str | None  # In the end, None also if the seat is nobody's.
    substitute: str | None
    player_id: int  # Equal for one person, and 0 for nobody.
    substitute_id: int
    player_at: int
    substitute_at: int
    replaced_in: float
    typed_decimals: float  # The most decimals that its sheet's typed scores have.
    pick: float = np.nan  # Its turn to choose a power, in an event with a top board or a roll call.
    # Of its game. The last two are there only for Standings by.
    title: str | None = None  # What was played, in a log of several games.
    date: str | None = None  # As far as it is known: 2025, 2025-03 or 2025-03-01.
    event: str | None = None

    # In a game that has winners:
    typed_place: float
    is_winner: float
    typed_place_at: int
    is_winner_at: int
    has_bad_place: bool  # That cell doesn't fit its table.
    has_bad_winner: bool
    seat_number: float = np.nan  # Where the results say in what order the players sat.
    # In a game with powers, whose yearly counts are the fields "1901", "1902" and so on:
    power: str | None = None
    power_id: float  # Its position on the map.
    centres: float = np.nan
    neutral: float  # Its board's neutral centres, if a column gives them.
    board_result: float  # A Result of the whole board.
    named_power: float  # The position of the winner that `board_result` names.
    draw_size: float  # The 3 of "3-way draw".
    board_draw_size: float


class CheckedColumns:
    """What the check adds. It also fills in the fields that follow from others, such as `centres`."""

    system: str  # The name of its round's official system.
    is_recorded: bool
    has_error: bool  # Its game can't be scored.
    is_second_seat: bool  # Its player has an earlier seat in the game.
    is_unfinished: bool
    not_played: bool  # It was left out of its game, and so is nobody's.
    # In a game with powers:
    centres_at: int
    lacks_centres: bool  # Its board's counts add up to less than the map's.


class ScoredColumns:
    """What the scoring adds."""

    score: float  # Under its round's system.
    system: str  # Place points takes the place of the system that it pays for.
    table_score: float  # The game's own score, before any points for its place.
    place: float = np.nan  # At its table, as in 1, 1, 3.
    sharing: float  # Among how many the points for that place are shared, where a formula needs it.
    score_sign: float = 1.0  # -1 where the lowest table_score is the best.
    top: float = np.nan  # 1 / k for a first place shared by k.
    finish: int = Finish.OTHER
    # The same for all a game's seats, and described in Games:
    ending: int
    members: float
    board_centres: float
    winning_score: float
    # In a game with powers:
    is_sound_board: bool = False  # Its board is finished and has no error.
    solo: float = np.nan  # 1 for a solo or a concession.
    draw: float  # 1 for a member of the draw.
    lasted_to: float  # The year of its elimination; later than any for a survivor.
    avoided_solo_loss: float
    years_played: float = np.nan
    years_before_replacement: float = np.nan


class ValuedColumns:
    """What `games/game_values.py` adds, with a column for each setting among `VALUE_STEPS`."""

    source: str  # The cell that stands for the row, such as "Results!C2".
    game_value: float  # The score after those steps.
    factor: float  # The game's weight times its round's.
    official: float  # game_value times factor.
    file: str | None = None  # Only a season fills it in.


DEFAULTS_OF_SEATS = {
    key: vars(step)[key]
    for step in (ReadColumns, CheckedColumns, ScoredColumns, ValuedColumns)
    for key in inspect.get_annotations(step)
    if key in vars(step)
}
