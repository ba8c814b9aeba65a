"""Columns that give a field in another form. One of the user's own is taken only if all of it fits."""

import re

import numpy as np
import pandas as pd

from scorebook.core.arrays import Ints, Objects, blanks, group_any, group_sum, mapped, objects, present
from scorebook.core.numbers import whole_number
from scorebook.core.parsing import as_text, attempt, yes_or_no
from scorebook.model.fields import NAMES
from scorebook.model.rows import Column, Rows
from scorebook.read.powers import Powers
from scorebook.read.results import members_of_draw, parse_result

OWN_HEADERS = re.compile(r"(?:player|game|final|end)?(?:status|statut|state|finish|ending)|draw")
"""For the folded headers of the columns that may turn out to hold results."""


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


def spell_out_draws(rows: Rows, boards: Ints, powers: Powers) -> None:
    """Gives each power a Result of its own, where one cell names those in its board's draw."""
    for key in ("result", "board_result"):
        column = rows[key]
        members = objects([set(), *(members_of_draw(value, powers) for value in column.coded.uniques[1:])])
        is_list = members.astype(bool)[column.coded.codes]
        if not is_list.any():
            continue
        said = pd.Series(np.flatnonzero(is_list), boards[is_list]).groupby(level=0).first()
        origin = said.reindex(boards, fill_value=-1).to_numpy()
        named = members[column.coded.codes[origin]]
        words = objects(
            f"{len(draw)}-way draw" if power in draw else "loss"
            for draw, power in zip(named, mapped(rows["power"].values, powers.in_power_column), strict=True)
        )
        # A second list that differs from the first stays, and is an error.
        rows.fields[key] = Column(
            np.where(is_list & (members[column.coded.codes] == named), blanks(1), column.values), column.at
        )
        result = rows["result"]
        is_told = (origin >= 0) & ~result.filled
        rows.fields["result"] = Column(
            np.where(is_told, words, result.values), np.where(is_told, column.at[origin], result.at)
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
