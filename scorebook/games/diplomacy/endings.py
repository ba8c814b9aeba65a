"""How each board ended, from its counts and its Result cells."""

from typing import NamedTuple

import numpy as np

from scorebook.core.arrays import Bools
from scorebook.core.language import Phrase
from scorebook.core.wording import Template
from scorebook.games.checker import Checker
from scorebook.games.diplomacy.facts import sum_on_board, wins_by_count
from scorebook.model.maps import power_name
from scorebook.model.seats import Result


class Endings(NamedTuple):
    winner: Bools
    left_out: Bools


def settle_endings(checker: Checker) -> Endings:
    seats, on = checker.seats, checker.settings.map
    centres, result, board_result = seats["centres"], seats["result"], seats["board_result"]
    finished, is_named = ~seats["is_unfinished"], seats["named_power"] == seats["power_id"]
    at = np.where(
        seats.filled("result") | ~seats.filled("board_result"), seats.at("result"), seats.at("board_result")
    )
    checker.has_error |= seats.unreadable("board_result")

    def fault(mask: Bools, message: Template, **values: object) -> None:
        if mask.any():  # One contradiction tends to bring others, so a board reports only its first.
            rows = seats.first(mask & finished) & checker.sound
            checker.reject(rows, "result-contradicted", message, at, count=centres, **values)

    message = Phrase("{seat} has a result that contradicts the board's. Correct one of them.")
    fault(is_named & ~np.isnan(result) & (result != Result.SOLO) & (result != Result.WIN), message)
    result = np.where(is_named & (result != Result.SOLO), board_result, result)
    says = {word: result == word.value for word in Result}
    has_enough = wins_by_count(seats, centres, on)
    winner, alive = has_enough | says[Result.SOLO], centres > 0
    solo = seats.anywhere(winner)
    claims = says[Result.SOLO] | says[Result.DRAW] | says[Result.WIN]
    # One "draw" among blanks describes the whole board. Otherwise, those who are marked are the members.
    marks = sum_on_board(seats, claims) + seats.anywhere(says[Result.SURVIVED]) * seats.anywhere(claims)
    unmarked = ~solo & (marks > 1) & alive & (np.isnan(result) | says[Result.SURVIVED])
    left_out = says[Result.LOSS] | says[Result.DEFEATED]
    # An unmarked survivor is out of the draw, unless another survivor is marked as a loss.
    left_out |= unmarked & (says[Result.SURVIVED] | ~seats.anywhere(left_out & alive))
    members = sum_on_board(seats, alive & ~left_out)

    message = Phrase(
        "{seat} has a count of {count}, so it can't have won or drawn. Correct the result or the count."
    )
    fault(claims & (centres == 0), message)
    message = Phrase(
        "{seat} has a count of {count}, so it isn't eliminated. Correct the result or the count."
    )
    fault(says[Result.ELIMINATED] & alive, message)
    message = Phrase("{seat} has a count of {count}, so it didn't survive. Correct the result or the count.")
    fault(says[Result.SURVIVED] & (centres == 0), message)
    message = Phrase(
        "{seat} has a count of {count} and so has won, which the result denies. Correct the result or the "
        "count."
    )
    fault(winner & (says[Result.DRAW] | left_out | (board_result == Result.DRAW)), message)
    message = Phrase("{game} has more than one winner. Mark only the winner as solo.")
    fault((sum_on_board(seats, winner) > 1) & says[Result.SOLO] & ~has_enough, message)
    message = Phrase(
        "{game} ended in a solo, so no other power won or drew. Make this a loss, or correct the solo."
    )
    fault(solo & claims & ~winner, message)
    message = Phrase(
        '{seat} has a count of {count} and the only win. Type "concession" if the game was conceded, or '
        '"draw" for each power in the draw.'
    )
    fault(~solo & says[Result.WIN] & (sum_on_board(seats, says[Result.WIN]) == 1), message)
    message = Phrase(
        '{game} has nobody on {to_win} centres. Type "draw", or name the winner, as in "concession to '
        '{power}".'
    )
    fault(
        ~solo & ~np.isnan(board_result) & (board_result != Result.DRAW),
        message,
        to_win=on.to_win,
        power=power_name(on.powers[0]),
    )
    message = Phrase(
        '{game} is a draw of fewer than two powers. Type "concession" for the winner, or correct the results.'
    )
    fault(~solo & (members < 2) & alive & (~left_out | (members == 0)), message)
    message = Phrase(
        '{game} has {members} powers in its draw, not this many. Type "loss" for each survivor who was left '
        "out."
    )
    for size in (seats["draw_size"], seats["board_draw_size"]):
        fault(~solo & (size > 0) & (size != members), message, members=members)
    message = Phrase(
        '{game} is taken to be a {members}-way draw. If it was not, mark each survivor "draw" or "loss".'
    )
    noted = seats.first(seats.anywhere(unmarked) & claims & finished) & checker.sound
    checker.report(noted, "draw-members", message, at, members=members)
    return Endings(winner, left_out)
