"""A block per board with the powers across it, and a line for players, centres and so on."""

from collections.abc import Iterator

import numpy as np

from scorebook.cells.columns import Heading, assign, own_values
from scorebook.core.arrays import Ints
from scorebook.core.labels import read_caption
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.wording import quoted
from scorebook.model.fields import NAMES
from scorebook.model.rows import Rows, in_reading_order
from scorebook.read.blocks import Stack
from scorebook.read.layouts.table import (
    FoundTable,
    LayoutKind,
    has_counts,
    heading_at,
    once_for_the_game,
    seats_under,
)
from scorebook.read.survey import Survey

_OF_THE_BOARD = ("round", "board", "final_year")


def read(stack: Stack, log: Log) -> FoundTable | None:
    sheet, blocks = stack.sheet, []
    powers = sheet.powers_heading(stack.top, stack.columns)
    if not powers or (sheet.powers[stack.top, powers] < 0).any():
        return None
    below = slice(stack.top + 1, stack.stop), stack.columns
    is_label = sheet.headings[below] | sheet.first_years[below]
    has_labels = is_label[is_label.sum(axis=1) <= sheet.half].any(axis=0)  # With more, it is a second header.
    left = next(
        (c for c in (np.flatnonzero(has_labels) + stack.columns.start).tolist() if c not in powers), None
    )
    if left is None:
        return None
    columns = _columns(stack, left, powers)
    for section in stack.sections():
        for top, lines in _blocks(section, left):
            if _is_block(sheet, section.top, lines, left):
                blocks.append((top, lines, _read(sheet, section.top, top, lines, left, columns, log)))
    read = [(top, lines, rows) for top, lines, rows in blocks if rows]
    if not read:
        return None
    tops, lines_of_blocks, seats = zip(*read, strict=True)
    each_top, footers = np.repeat(tops, len(columns)), np.concatenate(lines_of_blocks)
    return FoundTable(
        stack, LayoutKind.POWERS_ACROSS, in_reading_order(seats), each_top, footers, {}, columns.tolist()
    )


def _columns(stack: Stack, left: int, powers: list[int]) -> Ints:
    """Those of the powers, allowing for a misspelt one."""
    sheet, count = stack.sheet, len(stack.sheet.settings.map.powers)
    others = [c for c in stack.headed if c != left and c not in powers and not sheet.totals[stack.top, c]]
    others.sort(key=lambda column: max(powers[0] - column, column - powers[-1], 0))
    between = sum(powers[0] < column < powers[-1] for column in others)
    return np.array(sorted(powers + others[: max(count - len(powers), between)]))


def _blocks(section: Stack, left: int) -> Iterator[tuple[int, list[int]]]:
    """The first row and the lines of each block under a header, which several may share.

    A block ends at a caption, a repeat of its first label, or a gap before an unknown one.
    """
    sheet = section.sheet
    lines: list[int] = []
    top: int | None = section.top
    for row in section.lines.tolist():
        label = sheet.fields[row, left]
        is_caption = read_caption(sheet.grid.value(row, left)) is not None
        after_gap = bool(lines) and row > lines[-1] + 1 and label in (None, "round", "board")
        starts_again = len(lines) > 1 and label is not None and label == sheet.fields[lines[0], left]
        if lines and (is_caption or after_gap or starts_again):
            yield lines[0] if top is None else top, lines
            lines, top = [], None
        if is_caption:
            top = None
        elif label or lines or top is not None:
            lines.append(row)
    if lines:
        yield lines[0] if top is None else top, lines


def _is_block(sheet: Survey, header: int, lines: list[int], left: int) -> bool:
    labels = [sheet.fields[row, left] for row in lines]
    # Years under a header such as "Final year" are values in a row per board.
    is_chart = sheet.first_years[lines, left].any() and sheet.fields[header, left] in (
        None,
        "power",
        "centres",
    )
    return "centres" in labels or "player" in labels or bool(is_chart)


def _read(
    sheet: Survey, header: int, top: int, lines: list[int], left: int, columns: Ints, log: Log
) -> Rows | None:
    grid = sheet.grid
    valued = [row for row in lines if grid.has_value[row, columns].any() or sheet.fields[row, left]]
    headings = [heading_at(sheet, row, left, row) for row in valued if sheet.filled[row, left]]
    # Names right under the powers need no label.
    is_of_names = bool(valued) and not (
        sheet.filled[valued[0], left] or sheet.numeric[valued[0], columns].any()
    )
    if is_of_names and not any(heading.field in NAMES for heading in headings):
        headings.append(Heading(valued[0], "", "player", grid.address(valued[0], left)))
    assigned = assign(headings, sheet.vocabulary, log, grid.name)
    if not assigned.clear:
        return None
    if not has_counts(assigned.of(), sheet.settings):
        found = [quoted(heading.text) for heading in headings]
        message = Phrase(
            "This block lists the powers, but has no line of centres. Its lines are {found:and}. Label one "
            "Centres."
        )
        log.add("column-missing", message, grid.address(header, int(columns[0])), found=found)
        return None
    fields = {key: grid.pick(row, columns) for key, row in assigned.of().items()}
    fields |= {key: once_for_the_game(fields[key]) for key in _OF_THE_BOARD if key in fields}
    power = grid.pick(header, columns)
    own = {key: own_values(grid, grid.pick(row, columns)) for key, row in assigned.own.items()}
    source = power.at if top == header else grid.pick(top, columns).at
    return seats_under(source[0], fields | {"power": power}, own, source)
