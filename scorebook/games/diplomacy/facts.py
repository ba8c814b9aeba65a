"""Figures about a whole board, for each of its seats. The checks, the standings and the report use them."""

import numpy as np

from scorebook.core.arrays import Array, Bools, Floats, group_max, group_sum
from scorebook.games.diplomacy.boards import board_sum
from scorebook.games.diplomacy.sound_boards import SoundBoards
from scorebook.model.maps import Map
from scorebook.model.seat_columns import Ending, Finish
from scorebook.model.seats import Seats


def sum_on_board(seats: Seats, values: Array) -> Floats:
    return group_sum(seats["game"], values)[seats["game"]]


def wins_by_count(seats: Seats, centres: Floats, on: Map) -> Bools:
    """Which seats have won by their centres.

    On some maps two powers can reach the number to win, so it also takes a sole lead.
    """
    has_enough = centres >= on.to_win
    if 2 * on.to_win > on.centres:
        return has_enough
    is_top = centres == group_max(seats["game"], centres)
    return np.asarray(has_enough & is_top & (sum_on_board(seats, is_top) == 1))


def describe_boards(seats: Seats, sound: SoundBoards) -> dict[str, Array]:
    b = sound.boards[:]  # A copy, so that the facts it caches are let go.
    finishes = {  # The first that fits is taken.
        Finish.NOT_PLAYED: b.eliminated_in < b.map.first_year,
        Finish.CONCESSION: b.winner & b.conceded,
        Finish.SOLO: b.winner,
        Finish.ELIMINATED: b.eliminated,
        Finish.LOST_TO_SOLO: b.lost_to_solo,
        Finish.OUT_OF_DRAW: ~b.member & ~b.leader,
        Finish.TOP: b.sole_leader,
        Finish.SHARED_TOP: b.leader,
    }
    endings = np.select([b.conceded, b.solo], [Ending.CONCESSION, Ending.SOLO], Ending.DRAW)
    return {
        "is_sound_board": sound.scored,
        "finish": sound.by_row(
            np.select(list(finishes.values()), list(finishes), Finish.OTHER), Finish.OTHER
        ),
        "solo": sound.by_row(b.winner * 1.0),
        "draw": sound.by_row(b.member * 1.0),
        "top": sound.by_row(np.where(b.solo, b.winner, b.leader / b.leaders)),
        "lasted_to": sound.by_row(np.where(b.survivor, b.map.years.stop, b.eliminated_in)),
        "avoided_solo_loss": sound.by_row(1.0 - b.lost_to_solo, 1),
        "years_played": sound.by_row(b.years_played),
        "years_before_replacement": seats["replaced_in"] - b.map.first_year,
        "ending": sound.by_row(endings, Ending.UNKNOWN),
        "members": sound.by_row(board_sum(b.member)),
        "board_centres": _board_centres(seats, len(b.map.powers)),
    }


def _board_centres(seats: Seats, powers: int) -> Floats:
    """Even a board with an error has a total, if it has one count for each power."""
    known = ~np.isnan(seats["power_id"])
    # Each power is one bit, so a board with each of them once has every bit set.
    bits = sum_on_board(seats, np.where(known, 2 ** seats["power_id"], 0))
    is_whole = (bits == 2**powers - 1) & (sum_on_board(seats, known) == powers)
    return np.where(is_whole, sum_on_board(seats, np.where(known, seats["centres"], 0)), np.nan)
