"""Sorts the lines under a header into results, totals, captions and footnotes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scorebook.core.arrays import Bools, Ints, last_marked
from scorebook.core.log import cell_name
from scorebook.core.phrases import listed, quoted
from scorebook.reading.cells.labels import read_caption
from scorebook.reading.cells.numbers import decimal_number
from scorebook.reading.cells.parsing import attempt
from scorebook.reading.tables.survey import Survey

_FOOTNOTE = re.compile(r"\A[*†‡(]|:|\A(?:\S+\s+){4}")


@dataclass(frozen=True)
class Roles:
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


def result_rows(survey: Survey, rows: Ints, roles: Roles) -> Ints:
    """The rows that are results. Every other line is listed in About, or warned of if it might be one."""
    grid = survey.grid
    keys = [*roles.names, *roles.values]

    def count(mask: Bools, columns: Sequence[int]) -> Ints:
        counts: Ints = mask[np.ix_(rows, np.array(columns, dtype=np.intp))].sum(axis=1)
        return counts

    has_power = roles.has_power[rows] if roles.has_power is not None else np.zeros(len(rows), dtype=bool)
    filled, named = count(grid.typed, keys), count(grid.typed, roles.names) > 0
    has_value, labelled = count(survey.numeric, roles.values) > 0, count(grid.typed, roles.labels) > 0
    # A line that also has somebody's name, or a label, is a total only if the word is in their place.
    in_place = count(survey.totals, [*keys, *roles.labels]) > 0
    anywhere = survey.totals[rows, roles.span].any(axis=1) & ~labelled
    total = ~has_power & (count(grid.typed & ~survey.totals, roles.names) == 0) & (in_place | anywhere)
    pairs = survey.numbered_labels[rows, roles.span].sum(axis=1)
    caption = (pairs > 0) & (2 * pairs == grid.typed[rows, roles.span].sum(axis=1))
    filled, named, has_value = filled * ~caption, named & ~caption, has_value & ~caption
    if (nameless := ~total & ~named & has_value).any():
        total[nameless] = _add_up(survey, rows[nameless], rows[~total & (named | has_power)], roles)

    is_certain = has_power | ~total & (has_value & (filled > 1) | labelled & (filled > 0))
    # A name with no count yet is a result only if it carries on from one; elsewhere it is a remark.
    is_name_only = ~is_certain & ~total & named
    for i in np.flatnonzero(is_name_only).tolist():
        texts = [survey.text(rows[i], column) for column in keys]
        is_name_only[i] = not any(_FOOTNOTE.search(text) or read_caption(text) for text in texts if text)
    before = last_marked(~is_name_only)
    result = is_certain | is_name_only & ((before < 0) | is_certain[before])

    passed = ~result & grid.typed[rows, roles.span].any(axis=1)
    doubtful = passed & ~total & (has_value | (filled > 1) | is_name_only & (roles.has_power is None))
    for row in rows[doubtful].tolist():
        log_passed_over(survey, row, next(column for column in sorted(keys) if survey.filled[row, column]))
    _list_passed(survey, rows[passed & ~doubtful & ~caption], roles.span)
    survey.taken[rows[result | total | doubtful], roles.span] = True
    results: Ints = rows[result]
    return results


def log_passed_over(survey: Survey, row: int, column: int) -> None:
    message = f"The line with {quoted(survey.text(row, column))} was not read as a result."
    advice = "If it is one, complete it and put it in the table, under the right headers."
    survey.log.add("row-passed-over", f"{message} {advice}", survey.grid.address(row, column))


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


def _list_passed(survey: Survey, rows: Ints, span: slice) -> None:
    grid = survey.grid
    firsts = [(row, span.start + int(grid.typed[row, span].argmax())) for row in rows.tolist()]
    remarks = [cell_name(grid.address(*at)) for at in firsts if not read_caption(grid.value(*at))]
    if remarks:
        survey.log.understood(f"{grid.name}: lines at {listed(remarks)}", "not results")
