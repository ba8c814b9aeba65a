"""Columns that give a field in another form. One of the user's own is taken only if all of it fits."""

import re

import numpy as np

from scorebook.core.arrays import Ints, Objects, blanks, group_any, group_sum, mapped, objects, present
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.numbers import whole_number
from scorebook.core.parsing import as_text, attempt, says_no, yes_or_no
from scorebook.model.fields import NAMES
from scorebook.model.rows import Column, Rows
from scorebook.model.seats import Seats
from scorebook.read.powers import Powers
from scorebook.read.results import parse_result

OWN_HEADERS = re.compile(r"(?:player|game|final|end)?(?:status|statut|state|finish|ending)|draw")
"""For the folded headers of the columns that may turn out to hold results."""
_ENDING_HEADERS = re.compile(
    r"(?:in)?(?:the)?draw(?:n|size|members?)?|solo|winners?|won|victor|conce(?:ded|ssion)(?:to)?|ending|howended"
    r"|nulle|remis|unentschieden|sieger|gewinner|vainqueur|gagnant|wdl|wl"
)
_ENDING_WORDS = re.compile(
    r"(?i)\b(?:conce(?:de[ds]?|ssion)|[2-9][ -]?way)\b"
    r"|\A(?:draw|drawn|solo|won|survived|defeated|nulle|remis|aufgabe|konzession)\Z"
)


def split_players_from_powers(rows: Rows, powers: Powers) -> None:
    """ "Austria (Ana)" names the player too, unless there is a column for that."""
    codes, found = rows["power"].coded
    players = objects([None, *(powers.with_player(value)[1] for value in found[1:])])
    if present(players).any() and rows.fields.keys().isdisjoint(NAMES):
        rows.fields["player"] = Column(players[codes], rows["power"].at)


def adopt_results(rows: Rows, boards: Ints) -> None:
    """Takes a Status or a Draw column for Result, on the boards that have no other."""
    for key, column in rows.own.items():
        if not OWN_HEADERS.fullmatch(key.word):
            continue
        words = _draw_sizes_as_words(column, boards) if key.word == "draw" else None
        if words is None and all(
            attempt(parse_result, value)[0] is not None for value in column.coded.uniques[1:]
        ):
            words = column.values
        if words is not None and column.filled.any():
            result, is_free = rows["result"], ~group_any(boards, rows["result"].filled) & (column.at > 0)
            rows.fields["result"] = Column(
                np.where(is_free, words, result.values), np.where(is_free, column.at, result.at)
            )


def _draw_sizes_as_words(column: Column, boards: Ints) -> Objects | None:
    """A Draw column as words of Result, or None if it doesn't fit. The World Diplomacy Database has 1 for a
    winner, m for each member of an m-way draw, and 0 for the rest.

    Several 1s, or yeses, mark the members too.
    """
    sizes = mapped(column.values, _draw_size).astype(np.float64)
    marked = group_sum(boards, sizes > 0)[boards]
    if (np.isnan(sizes) & column.filled).any() or not ((sizes == marked) | ~(sizes > 1)).all():
        return None
    is_size = mapped(column.values, lambda value: as_text(value).isdecimal()).astype(bool)
    words = np.select(
        [(sizes == 1) & (marked == 1) & is_size, sizes > 0, (sizes == 0) & (marked > 1)],
        ["solo", "draw", "loss"],
        "",
    )
    return np.where(words == "", blanks(len(words)), words.astype(object))


def _draw_size(value: object) -> float:
    size, _ = attempt(whole_number(0, 99), value)
    mark, _ = attempt(yes_or_no, value)
    return float(size if size is not None else np.nan if mark is None else mark)


def warn_of_unread_endings(seats: Seats, log: Log) -> None:
    """Warns of a column of the user's own that seems to say how a board ended, where no Result does."""
    has_no_result = ~seats.anywhere(seats.filled("result") | seats.filled("board_result"))
    for key, column in seats.own.items():
        if key.is_ignored:
            continue
        if _ENDING_HEADERS.fullmatch(key.word):
            says_how = mapped(column.values, lambda value: not says_no(value))
        else:
            says_how = mapped(column.values, lambda value: bool(_ENDING_WORDS.search(as_text(value))))
        if (rows := says_how.astype(bool) & has_no_result & (column.at != seats.at("result"))).any():
            message = Phrase(
                "{header:quoted} seems to say how {game} ended, but was not used. If the counts don't show "
                'it, type "concession", "draw" or "loss" under Result.'
            )
            row = int(rows.argmax())
            log.add("column-passed-over", message, column.at[row], header=key.name, game=seats.title(row))
