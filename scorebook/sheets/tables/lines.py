"""Sorts the lines under a header into results, totals, captions and footnotes."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scorebook.core.arrays import Bools, Ints, group_any, group_ids, group_sum, last_marked
from scorebook.core.labels import read_caption
from scorebook.core.numbers import decimal_number
from scorebook.core.parsing import attempt
from scorebook.sheets.tables.survey import Survey

_FOOTNOTE = re.compile(r"\A[*†‡(]|:|\A(?:\S+\s+){4}|[!?]\Z|[^\W\d_]{4}\.\Z")
_PARTICLES = re.compile(r"d[aeiu]s?|de[lnr]|della|dos|v[ao]n|te[nr]|zu|l[ae]|[ae]l|bin|ibn|af|y|e")


class Roles(NamedTuple):
    """The columns by which a line is judged."""

    span: slice
    names: Sequence[int]
    """Powers and players."""
    values: Sequence[int]
    """Counts, levels and scores."""
    labels: Sequence[int]
    """Round and board."""
    seats: int = 0
    """How many lines a game takes, if that is fixed."""
    has_power: Bools | None = None
    """Rows of the grid that are results whatever else they hold, because they name a power."""
    values_suffice: bool = False
    """Whether any line with a value is a result, as in a caller's frame that names nobody."""


def result_rows(survey: Survey, rows: Ints, roles: Roles) -> Ints:
    """The rows that are results. Total lines are set aside, and the rest left to `what_counts/`.

    Round  Player  Score
    1      Ana     12       a result: a value, and something more
    2      Bo               a result: a label and a name
           Cy               a result, since it follows one and could be a name
           Total   12       a total
           Scored by Ana    a remark
    """
    grid, keys = survey.grid, [*roles.names, *roles.values]

    def count(mask: Bools, columns: Sequence[int]) -> Ints:
        counts: Ints = mask[np.ix_(rows, np.array(columns, dtype=np.intp))].sum(axis=1)
        return counts

    has_power = np.zeros(len(rows), dtype=bool) if roles.has_power is None else roles.has_power[rows]
    pairs = survey.numbered_labels[rows, roles.span].sum(axis=1)
    cells = grid.has_value[rows, roles.span].sum(axis=1)
    is_caption = (pairs > 0) & (2 * pairs == cells)
    filled, has_name = (
        count(grid.has_value, keys) * ~is_caption,
        (count(grid.has_value, roles.names) > 0) & ~is_caption,
    )
    has_value = (count(survey.numeric, roles.values) > 0) & ~is_caption
    has_label = count(grid.has_value, roles.labels) > 0

    # On a line with a label, "Total" counts only where a name, a value or a label belongs.
    says_total = survey.totals[rows, roles.span].any(axis=1) & ~has_label
    says_total |= count(survey.totals, [*keys, *roles.labels]) > 0
    is_total = says_total & ~has_power & (count(grid.has_value & ~survey.totals, roles.names) == 0)
    if not roles.values_suffice and (nameless := ~is_total & ~has_name & has_value).any():
        is_total[nameless] = _add_up(survey, rows[nameless], rows[~is_total & (has_name | has_power)], roles)

    if roles.names:  # Links to an empty row show as zeros.
        is_total |= (cells > 2) & (survey.zeros[rows, roles.span].sum(axis=1) == cells)
    is_certain = has_power | ~is_total & (
        has_value & ((filled > 1) | roles.values_suffice) | has_label & (filled > 0)
    )
    if (
        roles.has_power is not None
        and len(roles.labels) == 2
        and (bare := has_label & (filled == 0) & ~is_total).any()
    ):
        is_certain |= _are_empty_seats(survey, rows, bare & ~is_caption, is_certain, roles)
    is_name_only = ~is_certain & ~is_total & has_name
    for i in np.flatnonzero(is_name_only).tolist():
        is_name_only[i] = not any(is_remark(survey.text(rows[i], column)) for column in keys)
    if roles.has_power is not None:  # One word over a header is a caption.
        is_over_header = survey.set_aside[np.minimum(rows + 1, grid.height - 1), roles.span].any(axis=1)
        is_name_only &= (filled > 1) | ~is_over_header
    # A word after an empty row is a title if another empty row or a header follows it.
    below = np.minimum(rows[is_name_only] + 1, grid.height - 1)
    is_set_off = ~grid.has_value[rows[is_name_only] - 1, roles.span].any(axis=1) & (filled[is_name_only] == 1)
    is_set_off &= (survey.headings[below, roles.span].sum(axis=1) > 1) | ~grid.has_value[
        below, roles.span
    ].any(axis=1)
    is_name_only[is_name_only] = ~is_set_off
    before = last_marked(~is_name_only)
    is_result = is_certain | is_name_only & ((before < 0) | is_certain[before])
    survey.put_aside(rows[is_total], roles.span)
    survey.in_a_table[rows[is_result], roles.span] = True
    results: Ints = rows[is_result]
    return results


def _are_empty_seats(survey: Survey, rows: Ints, bare: Bools, is_result: Bools, roles: Roles) -> Bools:
    """Lines with only a round and a board, on a board that lacks them: a name was cleared before the
    powers were chosen."""
    boards = group_ids(*(survey.grid.codes[rows, column] for column in roles.labels))
    is_labelled = survey.grid.has_value[rows][:, roles.labels].all(axis=1)
    fits = group_sum(boards, bare | is_result)[boards] == roles.seats
    return np.asarray(bare & is_labelled & fits & group_any(boards, is_result))


def could_be_a_name(value: object) -> bool:
    return isinstance(value, str) and value[:1].isalpha() and not is_remark(value)


def is_remark(text: str) -> bool:
    """Whether it reads as a caption or a sentence, and not as a name."""
    first, *rest = text.split() or [""]
    is_sentence = first[:1].isupper() and any(
        w.isalpha() and w.islower() and not _PARTICLES.fullmatch(w) for w in rest
    )
    return bool(is_sentence or _FOOTNOTE.search(text) or read_caption(text))


def _add_up(survey: Survey, lines: Ints, results: Ints, roles: Roles) -> Bools:
    """Which lines hold only zeros, or the totals of the game above them or of them all."""
    parse, columns = decimal_number(), roles.values

    def number(value: object) -> float:
        parsed, _ = attempt(parse, value.removesuffix("c.") if isinstance(value, str) else value)
        return np.nan if parsed is None else parsed

    numbers = survey.grid.each(number, 0.0)[:, list(columns)]
    running = np.cumsum(np.vstack([np.zeros(len(columns)), np.nan_to_num(numbers[results])]), axis=0)
    above = np.searchsorted(results, lines)
    value = numbers[lines]
    sums = (0.0, running[above] - running[np.maximum(above - roles.seats, 0)], running[above])
    agrees: Bools = np.any([np.abs(value - total) < 0.051 for total in sums], axis=0).all(axis=1)
    return agrees
