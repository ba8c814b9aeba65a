"""A block per board with the powers across it, and a line for players, centres and so on."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from scorebook.cells.columns import Heading, assign, own_values
from scorebook.core.arrays import Ints
from scorebook.core.labels import read_caption
from scorebook.core.language import Phrase
from scorebook.core.wording import quoted
from scorebook.model.fields import NAMES
from scorebook.model.rows import Rows, in_reading_order
from scorebook.sheets.layouts.power_cells import PowerCells, has_results
from scorebook.sheets.tables.captions import FoundTable
from scorebook.sheets.tables.survey import Survey

_OF_THE_BOARD = ("round", "board", "final_year")


def find(survey: Survey, powers: PowerCells, *, recorded: bool) -> list[FoundTable]:
    stacks: defaultdict[tuple[int, int], list[tuple[int, Rows]]] = defaultdict(list)
    for index, row in enumerate(powers.header_rows.tolist()):
        for group in powers.groups(row):
            if group[0] == 0 or (powers.named[row, group] < 0).any():
                continue
            span = _span(survey, row, group, len(powers.names))
            later = (
                r for r in powers.header_rows[index + 1 :] if (powers.named[r, span] >= 0).sum() > powers.half
            )
            for top, lines in _blocks(survey, row, int(next(later, survey.grid.height)), span):
                if not _is_block(survey, row, lines, span):
                    break
                if rows := _read(survey, row, top, lines, span, recorded):
                    stacks[span.start, span.stop].append((top, rows))
    found = []
    for (start, stop), blocks in stacks.items():
        headers = np.array([row for row, _ in blocks])
        each_row = np.repeat(headers, [len(rows) for _, rows in blocks])
        joined = in_reading_order([rows for _, rows in blocks])
        found.append(
            FoundTable(joined, each_row, headers, slice(start, stop), {}, [], range(start + 1, stop), start)
        )
    return found


def _span(survey: Survey, row: int, group: list[int], count: int) -> slice:
    """A block's columns, from the column of line labels to the last power, allowing for a misspelt one at
    either end."""
    start, stop = group[0], group[-1] + 1
    below = slice(row + 1, row + 4)
    while (
        start > 1
        and not (survey.headings[below, start - 1] | survey.years[below, start - 1]).any()
        and (
            not survey.filled[row : row + 4, start - 1].any() or survey.filled[row, start:stop].sum() < count
        )
    ):
        start -= 1
    while (
        survey.filled[row, start:stop].sum() < count
        and survey.filled[row, stop : stop + 1].any()
        and not survey.totals[row, stop]
    ):
        stop += 1
    return slice(start - 1, stop)


def _blocks(survey: Survey, header: int, stop: int, span: slice) -> Iterator[tuple[int, list[int]]]:
    """The first row and the lines of each block under a header, which several may share.

    A block ends at another table, a caption, a repeat of its first label, or a gap before an unknown one.
    """
    lines: list[int] = []
    top: int | None = header
    for row in (
        np.flatnonzero(survey.grid.has_value[header + 1 : stop, span].any(axis=1)) + header + 1
    ).tolist():
        label = survey.fields[row, span.start]
        if survey.in_a_table[row, span].any():
            break
        is_caption = read_caption(survey.grid.value(row, span.start)) is not None
        after_gap = bool(lines) and row > lines[-1] + 1 and label in (None, "round", "board")
        starts_again = len(lines) > 1 and label is not None and label == survey.fields[lines[0], span.start]
        if lines and (is_caption or after_gap or starts_again):
            yield lines[0] if top is None else top, lines
            lines, top = [], None
        if is_caption:
            top = None
        elif label or lines or top is not None:
            lines.append(row)
    if lines:
        yield lines[0] if top is None else top, lines


def _columns(survey: Survey, header: int, span: slice) -> Ints:
    columns: Ints = np.flatnonzero(survey.filled[header, span.start + 1 : span.stop]) + span.start + 1
    return columns


def _is_block(survey: Survey, header: int, lines: list[int], span: slice) -> bool:
    labels = [survey.fields[row, span.start] for row in lines]
    # Years under a header such as "Final year" are values in a row per board.
    is_chart = survey.first_years[lines[:4], span.start].any() and survey.fields[header, span.start] in (
        None,
        "power",
        "centres",
    )
    return "centres" in labels or "player" in labels or bool(is_chart)


def _read(
    survey: Survey, header: int, top: int, lines: list[int], span: slice, recorded: bool
) -> Rows | None:
    grid, left = survey.grid, span.start
    columns = _columns(survey, header, span)
    valued = [
        row for row in lines if grid.has_value[row, left + 1 : span.stop].any() or survey.fields[row, left]
    ]
    headings = [
        Heading(row, survey.text(row, left), survey.fields[row, left], grid.address(row, left))
        for row in valued
        if survey.filled[row, left]
    ]
    # Names right under the powers need no label.
    is_of_names = bool(valued) and not (
        survey.filled[valued[0], left] or survey.numeric[valued[0], columns].any()
    )
    if is_of_names and not any(heading.field in NAMES for heading in headings):
        headings.append(Heading(valued[0], "", "player", grid.address(valued[0], left)))
    assigned = assign(headings, survey.vocabulary, survey.log, grid.name)
    survey.in_a_table[valued, span] = True
    survey.put_aside([header], span)
    survey.set_aside[valued, left] = True
    if not assigned.clear or not has_results(assigned.of(), recorded):
        survey.refuse([top, *valued], span)
    if not assigned.clear:
        return None
    if not has_results(assigned.of(), recorded):
        found = [quoted(heading.text) for heading in headings]
        message = Phrase(
            "This block lists the powers, but has no line of centres. Its lines are {found:and}. Label one "
            "Centres."
        )
        survey.log.add("column-missing", message, grid.address(header, int(columns[0])), found=found)
        return None
    fields = {name: grid.pick(row, columns) for name, row in assigned.of().items()}
    for name in set(_OF_THE_BOARD) & set(fields):
        if fields[name].filled.sum() == 1:
            fields[name] = fields[name][np.full(len(columns), fields[name].filled.argmax())]
    power = grid.pick(header, columns)
    own = {name: own_values(grid, grid.pick(row, columns)) for name, row in assigned.own.items()}
    source = power.at if top == header else grid.pick(top, columns).at
    block = np.full(len(columns), source[0])
    return Rows(fields | {"power": power}, own, source, block, block)
