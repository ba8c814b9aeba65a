"""Finds tables that have a row per player, whether alone, stacked or side by side."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from scorebook.cells.columns import ColumnPositions, Heading, assign, own_values
from scorebook.core.arrays import Bools, Ints, present
from scorebook.core.labels import read_caption
from scorebook.core.language import Phrase
from scorebook.core.own_columns import OwnColumn
from scorebook.model.fields import NAMES
from scorebook.model.rows import Column, Rows
from scorebook.model.spec import is_year
from scorebook.sheets.tables.captions import FoundTable
from scorebook.sheets.tables.lines import Roles, result_rows
from scorebook.sheets.tables.survey import Survey

_LOOK_AHEAD = 9


class Shape(NamedTuple):
    """What a game's table looks like."""

    anchors: Collection[str]
    """Every table has one of these columns, its anchor. A header with two anchors is two tables."""
    values: Collection[str]
    """A table has at least one of these columns, or yearly counts."""
    has_power: Bools | None = None
    """Cells that make their line a result if they are in the anchor column, and never a header."""
    unheaded: Callable[[int, int], bool] = lambda row, column: False
    """Whether the cells under this one show it to be the anchor column, although it has no such header."""
    seats: int = 0
    """How many lines a game takes, if that is fixed."""
    extras: Collection[str] = ()
    """Further columns that are filled only on a result's line."""


@dataclass
class _Table:
    span: slice
    """The columns that are its to read, which may reach past its headers."""
    anchor: int
    headers: list[int]
    headed: Ints
    """The columns that have a header, and the anchor."""
    stop: int = 0

    def overlaps(self, other: "_Table") -> bool:
        return bool(self.headed[0] <= other.headed[-1] and other.headed[0] <= self.headed[-1])


def find_tables(survey: Survey, shape: Shape, other_headers: Collection[int] = ()) -> list[FoundTable]:
    """The sheet's tables with a row per player.

    `other_headers` are rows where a table of some other layout may start.
    """
    is_value = survey.cells_naming(lambda name: name in shape.values)
    in_header = is_value | survey.years & (survey.years.sum(axis=1, keepdims=True) > 2) | survey.first_years
    candidates = set(np.flatnonzero((in_header & ~survey.in_a_table).any(axis=1)).tolist())
    breaks = set(np.flatnonzero(survey.headings.sum(axis=1) > 1).tolist()).union(other_headers)
    breaks.update(np.flatnonzero(survey.block_headers.any(axis=1)).tolist())
    tables: list[_Table] = []
    running: list[_Table] = []
    for row in sorted(candidates | breaks):
        starts = list(_starting(survey, shape, row, in_header[row])) if row in candidates else []
        for table in running:
            if repeat := next((new for new in starts if _repeats(survey, table, new)), None):
                starts.remove(repeat)
                table.headers.append(row)
            elif _ends(survey, shape, table, row, starts, row in other_headers):
                table.stop = row
        for table, new in product(running, starts):
            if not table.stop:
                _make_room(table, new)
        tables += starts
        running = [table for table in (*running, *starts) if not table.stop]
    return [found for table in tables if (found := _read(survey, shape, table))]


def whole_table(survey: Survey, shape: Shape) -> list[FoundTable]:
    """A sheet that is known to be one table, with its header in the first row."""
    fields = list(survey.fields[0])
    anchor = next(fields.index(key) for key in (*shape.anchors, *filter(None, fields)) if key in fields)
    table = _read(survey, shape, _Table(slice(0, len(fields)), anchor, [0], np.flatnonzero(survey.filled[0])))
    return [table] if table else []


def _starting(survey: Survey, shape: Shape, row: int, is_value: Bools) -> Iterator[_Table]:
    """The tables whose header is on this row."""
    fields, filled = survey.fields[row], survey.filled[row] & ~survey.in_a_table[row]
    anchor_field = next((name for name in shape.anchors if (fields[filled] == name).any()), None)
    if anchor_field:
        anchors = np.flatnonzero((fields == anchor_field) & filled).tolist()
    else:
        free = np.flatnonzero(~survey.headings[row]).tolist()
        anchors = [column for column in free if shape.unheaded(row, column)]
    if not anchors:
        return
    cuts = [0, *(_cut(survey, row, anchors[0], *pair) for pair in pairwise(anchors)), len(fields)]
    spans = [slice(start, stop) for start, stop in pairwise(cuts)]
    if not all(is_value[span].any() for span in spans):
        spans = [slice(0, len(fields))]  # Two columns for one thing, which `assign` reports.
    for span, anchor in zip(spans, anchors, strict=False):
        for run in survey.runs(row):
            if (
                span.start <= run.start < span.stop
                and not run.start <= anchor < run.stop
                and _is_foreign(survey, shape, row, run, span, anchor)
            ):
                span = slice(span.start, run.start) if run.start > anchor else slice(run.stop, span.stop)
        # A line with a power and some years is a result, unless it also has the word for a count.
        is_result = shape.has_power is not None and shape.has_power[row, span].any()
        if (is_value & (survey.headings[row] | (not is_result)))[span].any():
            yield _Table(span, anchor, [row], np.union1d(np.flatnonzero(filled[span]) + span.start, [anchor]))


def _cut(survey: Survey, row: int, first_anchor: int, left: int, right: int) -> int:
    """The column at which the next of two side-by-side tables starts, from their anchors.

    Player  Power  Centres  |  Player  Power  Centres
            left            ^          right
    """
    if survey.are_in_two_blocks(row, left, right):
        return survey.block_start(row, right)
    between = range(left + 1, right + 1)
    first_heading = int(survey.filled[row].argmax())
    start = right - max(first_anchor - first_heading, 0)
    codes = survey.grid.codes[row]
    if start not in between or codes[start] != codes[first_heading]:
        start = max((column + 1 for column in between[:-1] if not survey.filled[row, column]), default=right)
    while start - 1 in between and not survey.filled[row, start - 1]:
        start -= 1
        if not survey.filled[row : row + _LOOK_AHEAD, start].any():
            return start
    return next(column for column in range(start, right + 1) if survey.filled[row, column] or column == right)


def _is_foreign(survey: Survey, shape: Shape, row: int, run: slice, span: slice, anchor: int) -> bool:
    """Whether cells on the header's row, beyond a blank column, belong to something else.

    Power  Player  Centres  |  Player  Points    standings beside the results
    Power  Player  Centres  |  Italy   Ana  7    a line of a block that starts higher up
    """
    fields = survey.fields[row]
    if survey.holds_values(row, run) or survey.block_numbers[row, run.start] not in (
        0,
        survey.block_numbers[row, anchor],
    ):
        return True
    if not survey.headings[row, run].any():
        beside_a_line = survey.totals[row].any() or (
            shape.has_power is not None and shape.has_power[row].any()
        )
        return bool(
            (beside_a_line and not survey.first_years[row, run].any())
            or read_caption(survey.text(row, run.start))
        )
    has_counts = any(name in shape.values and name != "typed_score" for name in fields[run])
    players = fields == "player"
    return bool(run.stop - run.start > 1 and 0 < players[run].sum() < players[span].sum() and not has_counts)


def _repeats(survey: Survey, table: _Table, new: _Table) -> bool:
    row = new.headers[0]
    if table.anchor == new.anchor and len(
        left_out := np.setdiff1d(table.headed, np.flatnonzero(survey.filled[row]))
    ):
        # A header with gaps is a repeat if the table goes on under them, and not a narrower table.
        goes_on = survey.filled[row + 1 : row + _LOOK_AHEAD, left_out].any()
        if goes_on and survey.repeats(np.array([row]), table.headers[:1], table.span)[0]:
            return True
    if table.anchor != new.anchor or not np.array_equal(table.headed, new.headed):
        return False
    cells = np.ix_(np.array([table.headers[0], new.headers[0]]), table.headed)
    fields, codes = survey.fields[cells], survey.grid.codes[cells]
    same = (codes[0] == codes[1]) | (fields[0] == fields[1]) & present(fields[0])
    return bool((same | (table.headed == table.anchor)).all())


def _ends(survey: Survey, shape: Shape, table: _Table, row: int, starts: list[_Table], other: bool) -> bool:
    """Whether the row is the header of something else, in the table's columns."""
    if starts:
        return any(map(table.overlaps, starts))
    columns = slice(table.headed[0], table.headed[-1] + 1)
    if survey.repeats(np.array([row]), table.headers[:1], columns)[0]:
        return False
    if survey.block_headers[row, columns].any():
        return True
    if shape.has_power is not None and shape.has_power[row, table.span].sum() > shape.seats // 2:
        return other
    if shape.has_power is not None and shape.has_power[row, table.anchor]:
        return False
    words = set(survey.fields[row, columns][survey.headings[row, columns]]) - {"round", "board"}
    return len(words) > 1 and not survey.numeric[row, columns].any()


def _make_room(one: _Table, other: _Table) -> None:
    """Narrows two tables that stand side by side, so that neither covers the other."""
    left, right = sorted((one, other), key=lambda table: table.anchor)
    cut = max(right.span.start, int(left.headed[-1]) + 1)
    left.span, right.span = slice(left.span.start, min(left.span.stop, cut)), slice(cut, right.span.stop)


def _read(survey: Survey, shape: Shape, table: _Table) -> FoundTable | None:
    grid, top, span = survey.grid, table.headers[0], table.span
    headers = np.array(table.headers)
    lines = np.setdiff1d(np.arange(top, table.stop or grid.height), headers, assume_unique=True)
    headings = [
        Heading(column, survey.text(top, column), survey.fields[top, column], grid.address(top, column))
        for column in table.headed.tolist()
    ]
    anchor_field = survey.fields[top, table.anchor] or next(iter(shape.anchors))
    headings = [h._replace(field=anchor_field) if h.position == table.anchor else h for h in headings]
    columns = assign(headings, survey.vocabulary, survey.log, grid.name)
    repeats = survey.repeats(lines, [top], span)
    survey.put_aside(np.append(headers, lines[repeats]), span)
    lines = lines[~repeats]
    if not columns.clear:
        survey.refuse(np.append(headers, lines), span)
        return None
    at = columns.of()
    labels: dict[str, int] = {name: at[name] for name in ("round", "board") if name in at}
    roles = Roles(
        span,
        names=sorted({at[name] for name in (*shape.anchors, *NAMES) if name in at}),
        values=[c for name, c in at.items() if name in (*shape.values, *shape.extras) or is_year(name)],
        labels=list(labels.values()),
        seats=shape.seats,
        has_power=None if shape.has_power is None else shape.has_power[:, table.anchor],
        values_suffice=at.keys().isdisjoint((*shape.anchors, *NAMES)),
    )
    lines = result_rows(survey, lines, roles)
    sections = headers[np.searchsorted(headers, lines) - 1]
    rows = Rows(
        {name: grid.pick(lines, column) for name, column in at.items()},
        own_columns(survey, columns, top, lines, span),
        source=grid.pick(lines, table.anchor).at,
        table=np.full(len(lines), grid.address(top, table.anchor)),
        section=grid.pick(sections, table.anchor).at,
    )
    return FoundTable(
        rows, lines, headers, span, labels, roles.names, roles.values, margin=headings[0].position
    )


def own_columns(
    survey: Survey, columns: ColumnPositions, header: int, lines: Ints, span: slice
) -> dict[OwnColumn, Column]:
    """The user's own columns on these lines, those without a header included."""
    grid = survey.grid
    own = dict(columns.own)
    named = {*columns.fields.values(), *own.values()}
    for column in (np.flatnonzero(grid.has_value[lines, span].any(axis=0)) + span.start).tolist():
        if column not in named:
            own[OwnColumn.unheaded(int(grid.column_numbers[column]))] = column
    if grid.line_lengths is not None:
        length = int(grid.line_lengths[header])
        for line in lines[grid.has_value[lines, length:].any(axis=1)].tolist():
            survey.log.add(
                "row-too-long",
                Phrase(
                    "This line has more cells than the header, so its values may be in the wrong columns. "
                    "Put quotation marks around any value that contains the separator, or give the last "
                    "column a header."
                ),
                grid.address(line, length),
            )
    return {name: own_values(grid, grid.pick(lines, column)) for name, column in own.items()}
