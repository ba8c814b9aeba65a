"""A row per board, with columns for each power under one header row or two."""

from collections import Counter
from itertools import pairwise

import numpy as np

from scorebook.cells.columns import ColumnPositions, Heading, assign
from scorebook.core.arrays import Bools, Ints, objects
from scorebook.core.labels import read_caption
from scorebook.core.language import Phrase
from scorebook.core.own_columns import OwnColumn, ignored, is_ignored
from scorebook.core.parsing import looks_numeric
from scorebook.core.spelling import closest
from scorebook.core.wording import listed, quoted, say
from scorebook.model.fields import NAMES
from scorebook.model.maps import power_name
from scorebook.model.rows import Column, Rows, stacked
from scorebook.model.spec import is_year
from scorebook.sheets.layouts.power_cells import PowerCells, has_results, how_many
from scorebook.sheets.tables.captions import FoundTable
from scorebook.sheets.tables.finding import own_columns
from scorebook.sheets.tables.lines import Roles, result_rows
from scorebook.sheets.tables.survey import Survey

_VALUES = ("centres", "typed_score", "eliminated")
_OF_THE_BOARD = {
    name: name for name in ("round", "board", "final_year", "weight", "adjustment", "reason")
} | {"result": "board_result"}


def find(survey: Survey, powers: PowerCells, *, recorded: bool) -> list[FoundTable]:
    tops = [
        row
        for row in powers.header_rows.tolist()
        if powers.groups(row)
        and not (_lists_assignments(powers, row) or _is_in_a_list_of_powers(powers, row))
    ]
    found = []
    while tops:
        top, codes = tops[0], survey.grid.codes
        words = ~_captioned_corner(survey, top)
        is_new = (
            (
                (codes[row] != codes[top]) & survey.filled[row] & (words | ~_captioned_corner(survey, row))
            ).any()
            for row in tops
        )
        same = next((i for i, differs in enumerate(is_new) if differs), len(tops))
        headers, tops = tops[:same], tops[same:]
        groups = powers.groups(top)
        gaps = [
            max(
                (c for c in range(a[-1] + 1, b[0]) if not survey.filled[top : top + 2, c].any()),
                default=a[-1] + 1,
            )
            for a, b in pairwise(groups)
        ]
        beside = (
            run for run in survey.runs(top) if run.start > groups[-1][-1] and survey.holds_values(top, run)
        )
        left = _left_edge(survey, top, groups[0][0])
        for start, stop in pairwise([left, *gaps, next((run.start for run in beside), survey.grid.width)]):
            if table := _read(
                powers, headers, tops[0] if tops else survey.grid.height, slice(start, stop), recorded
            ):
                found.append(table)
    return found


def _left_edge(survey: Survey, row: int, column: int) -> int:
    """A table reaches to the sheet's edge, unless another stands to the left of its block."""
    blocks, left = survey.block_numbers[row], survey.block_start(row, column)
    return left if blocks[column] and (blocks[:left].any() or survey.in_a_table[row, :left].any()) else 0


def _captioned_corner(survey: Survey, row: int) -> Bools:
    """The row's first cell, if it is a caption such as "Round 2". That is no column's header."""
    corner = np.zeros(survey.grid.width, dtype=bool)
    first = int(survey.filled[row].argmax())
    corner[first] = (
        not survey.headings[row, first] and read_caption(survey.grid.value(row, first)) is not None
    )
    return corner


def _lists_assignments(powers: PowerCells, row: int) -> bool:
    """Whether the powers on this row are values, as in a list of who plays what in each round."""
    return bool(
        ((powers.named[max(row - 1, 0) : row + 2] >= 0).sum(axis=1) > powers.half).sum() > 1
    ) and not _is_doubled(powers, row)


def _is_in_a_list_of_powers(powers: PowerCells, row: int) -> bool:
    """Whether it comes between a Power header and its powers, whose lines are then no boards."""
    columns = np.flatnonzero(powers.survey.fields[max(row - 1, 0) : row] == "power")
    return how_many(powers.named[row + 1 : row + 1 + len(powers.names), columns]) > powers.half


def _is_doubled(powers: PowerCells, row: int) -> bool:
    near = powers.named[max(row - 1, 0) : row + 2]
    return bool((near == powers.named[row]).all(axis=1).sum() > 1)


def _read(powers: PowerCells, tops: list[int], stop: int, span: slice, recorded: bool) -> FoundTable | None:
    survey, grid, top, count = powers.survey, powers.survey.grid, tops[0], len(powers.names)
    depth = 2 if top + 1 < grid.height and _is_second_header(powers, top + 1, span) else 1
    below = np.arange(top + depth, stop)
    is_header = np.isin(below, tops) | survey.repeats(below, range(top, top + depth), span)
    is_other_header = (survey.headings[below, span].sum(axis=1) > 1) & ~survey.numeric[below, span].any(
        axis=1
    )
    is_other_header |= survey.block_headers[below, span].any(axis=1)
    is_within = ~np.logical_or.accumulate(
        survey.in_a_table[below, span].any(axis=1) | is_other_header & ~is_header
    )
    headers, lines = (
        np.append(range(top, top + depth), below[is_within & is_header]),
        below[is_within & ~is_header],
    )
    headings = _headings(powers, top, depth, span, lines)
    counted = np.ix_(lines, np.array([h.position for h in headings if h.owner], dtype=np.intp))
    if (
        not survey.numeric[counted].any()
        and all(h.field == "centres" for h in headings if h.owner)
        and grid.has_value[counted].any()
    ):
        survey.refuse(np.append(headers, lines), span)  # It says who plays what, and has no counts.
        return None
    if len(tops) > 1 and _captioned_corner(survey, top)[headings[0].position]:
        headings[0] = headings[0]._replace(text="Label")
    columns = assign(headings, survey.vocabulary, survey.log, grid.name)
    complete = columns.clear and _is_complete(powers, columns, headings, recorded)
    survey.put_aside(headers, span)
    if not complete:
        survey.refuse(np.append(headers, lines), span)
        return None

    order = list(dict.fromkeys(heading.owner for heading in headings if heading.owner))
    by_power = [columns.of(power) for power in order]
    roles = Roles(
        span,
        names=[column for at in by_power for name, column in at.items() if name in NAMES],
        values=[c for at in by_power for name, c in at.items() if name in _VALUES or is_year(name)],
        labels=[column for name, column in columns.of().items() if name in ("round", "board")],
    )
    lines = result_rows(survey, lines, roles)
    anchors = [at.get("centres", min(at.values())) for at in by_power]
    groups = [
        {name: grid.pick(lines, column) for name, column in (columns.of() | at).items()}
        | {"power": Column(objects([power] * len(lines)), grid.pick(lines, anchor).at)}
        for power, at, anchor in zip(order, by_power, anchors, strict=True)
    ]
    board_by_board = np.arange(count * len(lines)).reshape(count, -1).T.ravel()
    fields = {name: column[board_by_board] for name, column in stacked(groups, [len(lines)] * count).items()}
    each_board = np.repeat(np.arange(len(lines)), count)
    own = {
        name: column[each_board]
        for name, column in own_columns(survey, columns, top + depth - 1, lines, span).items()
    }
    sections = grid.pick(np.array(tops)[np.searchsorted(tops, lines) - 1], anchors[0]).at[each_board]
    rows = Rows(
        fields, own, fields["power"].at, np.full(len(each_board), grid.address(top, anchors[0])), sections
    )
    labels = {name: column for name, column in columns.of().items() if name in ("round", "board")}
    return FoundTable(
        rows, lines[each_board], np.array(tops), span, labels, roles.names, roles.values, headings[0].position
    )


def _is_second_header(powers: PowerCells, row: int, span: slice) -> bool:
    """Whether a row is the second line of the header.

    Where the first year is 1, a board's own numbers look like years. A header's years count up.
    """
    survey = powers.survey
    fields = survey.fields[row, span]
    starts = [
        column
        for column in np.flatnonzero(survey.first_years[row, span]).tolist()
        if fields[column] != "1"
        or not survey.numeric[row, span][column]
        or "2" in fields[column + 1 : column + 2]
    ]
    return max(int(survey.headings[row, span].sum()), len(starts)) > powers.half


def _headings(powers: PowerCells, top: int, depth: int, span: slice, lines: Ints) -> list[Heading]:
    """A power's name covers the columns after it whose headers recur:

    Round  Austria           England           Notes
           Player   Centres  Player   Centres
    """
    survey, grid, bottom = powers.survey, powers.survey.grid, top + depth - 1
    columns = [
        column for column in range(span.start, span.stop) if survey.filled[top : bottom + 1, column].any()
    ]
    times = Counter(survey.text(bottom, column) for column in columns)
    headings = []
    owner = ""
    for column in columns:
        above, below = survey.text(top, column), survey.text(bottom, column)
        power, field = powers.split_header(above)
        row = bottom if below else top
        if power >= 0:
            owner = powers.names[power]
            field = field or (survey.fields[row, column] if below and below != above else "centres")
        elif times[below] > powers.half and below and owner and (depth == 1 or not above):
            field = survey.fields[row, column]
        else:
            owner = ""
            field = _OF_THE_BOARD.get(survey.fields[row, column] or survey.fields[top, column])
        pieces = list(dict.fromkeys(filter(None, (above if power >= 0 else owner or above, below))))
        text = " ".join(OwnColumn.headed(piece).header for piece in pieces)
        text = ignored(text) if any(map(is_ignored, pieces)) else text
        headings.append(Heading(column, text, field, grid.address(row, column), owner if field else ""))
    # Beside "Austria centres", a column headed "Austria" holds the player, unless it holds numbers.
    counted = Counter(heading.owner for heading in headings if heading.field == "centres")
    for i, heading in enumerate(headings):
        if counted[heading.owner] > 1 and powers.split_header(heading.text) == powers.split_header(
            heading.owner
        ):
            values = grid.pick(lines, heading.position)
            if not any(map(looks_numeric, values.values[values.filled])):
                headings[i] = heading._replace(field="player")
    return headings


def _is_complete(
    powers: PowerCells, columns: ColumnPositions, headings: list[Heading], recorded: bool
) -> bool:
    lacking = [power_name(power) for power in powers.names if not has_results(columns.of(power), recorded)]
    if not lacking:
        return True
    advice, at = say("Add the columns, or hide the sheet if it holds no results."), headings[0].at
    if len(lacking) <= powers.half and (
        header := closest(lacking[0], (key.name for key in columns.own if key.word))
    ):
        advice = say("Did you mean {power} by {header:quoted}?", power=lacking[0], header=header)
        at = next((heading.at for heading in headings if heading.text == header), at)
    found = listed((quoted(heading.text) for heading in headings), most=30)
    message = Phrase(
        "This looks like a row per board, but it has no column of centres for {lacking:and}. Its headers "
        "are {found}. {advice}"
    )
    powers.survey.log.add("column-missing", message, at, lacking=lacking, found=found, advice=advice)
    return False
