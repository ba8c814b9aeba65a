"""Sorts the lines under a header into seats and footers. Any other is a caption, or is left for the rules."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from scorebook.core.arrays import Bools, Ints, group_any, group_ids, group_sum, last_marked
from scorebook.core.spelling import fold, is_typo
from scorebook.read.blocks import Stack
from scorebook.read.survey import Survey, is_remark

_CLOSE = 0.051
"""A footer may be rounded to one decimal."""
_FOOTER_WORDS = ("total", "max", "maximum", "best", "highest", "min", "minimum", "lowest", "avg", "average")


class Roles(NamedTuple):
    """The columns by which a line is judged."""

    names: Sequence[int]
    """Powers and players."""
    values: Sequence[int]
    """Counts, levels and scores."""
    labels: Sequence[int]
    """Round and board."""
    seats: int = 0
    """How many lines a game takes, if that is fixed."""
    marks: Sequence[int] = ()
    """Those of the values that need not be numbers, such as Winner."""
    power: int | None = None
    """The column in which a power makes its line a seat, whatever else that holds."""


def sort_lines(stack: Stack, rows: Ints, roles: Roles) -> tuple[Ints, Ints]:
    """The rows that are seats, and those that are footers.

    Round  Player  Score
    1      Ana     12       a seat: a value, and something more
    2      Bo               a seat: a label and a name
           Cy               a seat, since it follows one and could be a name
           Total   12       a footer
           Scored by Ana    a remark
    """
    sheet, grid, span, keys = stack.sheet, stack.sheet.grid, stack.columns, [*roles.names, *roles.values]

    def count(mask: Bools, columns: Sequence[int]) -> Ints:
        counts: Ints = mask[np.ix_(rows, np.array(columns, dtype=np.intp))].sum(axis=1)
        return counts

    has_power = (
        np.zeros(len(rows), dtype=bool) if roles.power is None else sheet.powers[rows, roles.power] >= 0
    )
    if has_power.all():
        return rows, rows[:0]
    cells = grid.has_value[rows, span].sum(axis=1)
    is_caption = 2 * sheet.numbered_labels[rows, span].sum(axis=1) == cells
    filled = np.where(is_caption, 0, count(grid.has_value, keys))
    has_name = (count(grid.has_value, roles.names) > 0) & ~is_caption
    has_value = (count(sheet.numeric, roles.values) + count(grid.has_value, roles.marks) > 0) & ~is_caption
    has_label = count(sheet.filled, roles.labels) > 0

    # On a line with a label, "Total" counts only where a name, a value or a label belongs.
    says_total = sheet.totals[rows, span].any(axis=1) & ~has_label
    says_total |= count(sheet.totals, [*keys, *roles.labels]) > 0
    is_footer = says_total & ~has_power & (count(grid.has_value & ~sheet.totals, roles.names) == 0)
    if roles.names:
        is_footer |= (cells > 2) & (sheet.zeros[rows, span].sum(axis=1) == cells)  # Links to an empty row.
        is_seat = (has_name | has_power) & ~is_footer
        may_add_up = has_value & ~is_footer & ~has_power
        may_add_up &= ~has_name | (
            ~has_label & _has_no_player(sheet, rows, roles, has_label[is_seat].sum() / max(is_seat.sum(), 1))
        )
        is_footer |= adds_up(sheet, rows, may_add_up, is_seat & ~may_add_up, roles)
    is_certain = has_value & ((filled > 1) | (not roles.names)) | has_label & (filled > 0)
    # A number among names, on a line with no result, has slipped sideways.
    has_number_for_name = count(sheet.is_number, roles.names) > 0
    has_slipped = (
        has_number_for_name & ~has_value & (has_number_for_name[is_certain].sum() < is_certain.sum() / 4)
    )
    is_certain = has_power | (is_certain & ~is_footer & ~has_slipped)
    if roles.power is not None and len(roles.labels) == 2:
        is_bare = has_label & (filled == 0) & ~is_footer & ~is_caption
        is_certain |= _are_empty_seats(sheet, rows, is_bare, is_certain, roles)
    is_name_only = ~is_certain & ~is_footer & has_name & ~has_slipped
    is_name_only &= grid.has_value[rows - 1, span].any(axis=1)  # After an empty row, it is a title.
    if roles.power is not None:  # So is one word over a header.
        is_name_only &= (filled > 1) | ~np.isin(rows + 1, stack.headers)
    for i in np.flatnonzero(is_name_only).tolist():
        is_name_only[i] = not any(is_remark(sheet.text(rows[i], column)) for column in roles.names)
    # A run of names must follow a seat or a header.
    follows = np.isin(rows - 1, stack.headers) | np.append(False, is_certain[:-1])
    starts_run = is_name_only & (~np.append(False, is_name_only[:-1]) | follows)
    is_seat = is_certain | (is_name_only & follows[last_marked(starts_run)])
    return rows[is_seat], rows[is_footer]


def _has_no_player(sheet: Survey, rows: Ints, roles: Roles, share_labelled: float) -> Bools:
    """The lines whose name sits nowhere else, and may be a footer's word. Where nearly every seat has its
    own label, any word may."""
    codes = sheet.grid.codes[rows, roles.names[-1]]
    is_once: Bools = np.bincount(codes)[codes] == 1
    if share_labelled < 0.75:
        is_once[is_once] = [_is_footers_word(value) for value in sheet.grid.values[codes[is_once]]]
    return is_once


def _is_footers_word(value: object) -> bool:
    """Whether it is such as Max or Totl. Unlike Total, that may be a name, so the figures must bear it
    out."""
    return isinstance(value, str) and (fold(value) in _FOOTER_WORDS or is_typo(fold(value), "total"))


def adds_up(sheet: Survey, rows: Ints, is_suspect: Bools, is_seat: Bools, roles: Roles) -> Bools:
    """The suspect lines that hold only zeros, or the sum, the mean or the best of the seats above them:
    of all, of one game's, or of those since the last other line."""
    found = np.zeros(len(rows), dtype=bool)
    if not is_suspect.any():
        return found
    numbers, since = sheet.numbers[np.ix_(rows, np.array(roles.values))], last_marked(~is_seat)
    seats = pd.DataFrame(np.where(is_seat[:, None], numbers, np.nan))
    so_far = [getattr(seats.expanding(), way)().to_numpy() for way in ("sum", "mean", "max", "min")]
    for i in np.flatnonzero(is_suspect & (np.arange(len(rows)) > 0)).tolist():
        has = ~np.isnan(numbers[i])
        parts = (numbers[start:i][is_seat[start:i]] for start in (since[i - 1] + 1, max(i - roles.seats, 0)))
        figures = [np.zeros(len(has)), *(way[i] for way in so_far), *(np.nansum(p, axis=0) for p in parts)]
        is_close = np.abs(np.array(figures) - numbers[i]) < _CLOSE
        found[i] = has.any() and is_close[:, has].all(axis=1).any()
    return found


def _are_empty_seats(sheet: Survey, rows: Ints, is_bare: Bools, is_seat: Bools, roles: Roles) -> Bools:
    """The lines with only a round and a board, on a board that lacks them: a name was cleared before the
    powers were chosen."""
    boards = group_ids(*(sheet.grid.codes[rows, column] for column in roles.labels))
    is_labelled = sheet.grid.has_value[rows][:, roles.labels].all(axis=1)
    fits = group_sum(boards, is_bare | is_seat)[boards] == roles.seats
    return np.asarray(is_bare & is_labelled & fits & group_any(boards, is_seat))
