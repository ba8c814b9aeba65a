"""A row per board, with columns for each power under one header row or two."""

from collections import Counter

import numpy as np

from scorebook.cells.columns import ColumnPositions, Heading, assign
from scorebook.core.arrays import Ints, objects
from scorebook.core.labels import read_caption
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.own_columns import OwnColumn, ignored, is_ignored
from scorebook.core.spelling import closest
from scorebook.core.wording import listed, quoted, say
from scorebook.model.fields import NAMES
from scorebook.model.maps import power_name
from scorebook.model.rows import Column, Rows
from scorebook.model.spec import is_year
from scorebook.read.blocks import Stack
from scorebook.read.layouts.table import (
    FoundTable,
    LayoutKind,
    has_counts,
    line_by_line,
    own_columns,
    section_of,
)
from scorebook.read.lines import Roles, sort_lines
from scorebook.read.survey import Survey, how_many

_VALUES = ("centres", "typed_score", "eliminated")
_OF_THE_BOARD = {
    name: name for name in ("round", "board", "final_year", "weight", "adjustment", "reason")
} | {"result": "board_result"}


def read(stack: Stack, log: Log) -> FoundTable | None:
    sheet, grid, top, span = stack.sheet, stack.sheet.grid, stack.top, stack.columns
    has_powers_down = how_many(sheet.powers[top + 1 : stack.stop, span.start]) > sheet.half
    if not sheet.powers_heading(top, span) or (has_powers_down and not sheet.headings[top, span.start]):
        return None
    lines = stack.lines
    depth = 2 if top + 1 in lines[:1] and _is_second_header(sheet, top + 1, span) else 1
    is_header = (lines < top + depth) | (grid.codes[lines, span] == grid.codes[top + depth - 1, span]).all(
        axis=1
    )
    lines, second_headers = lines[~is_header], lines[is_header]
    headings = _headings(stack, depth, lines)
    owned = np.ix_(lines, np.array([h.position for h in headings if h.owner], dtype=np.intp))
    has_only_words = grid.has_value[owned].any() and not sheet.numeric[owned].any()
    if has_only_words and all(heading.field == "centres" for heading in headings if heading.owner):
        return None  # It says who plays what, and has no counts.
    if len(stack.headers) > 1 and not headings[0].field and read_caption(headings[0].text):
        headings[0] = headings[0]._replace(text="Label")
    columns = assign(headings, sheet.vocabulary, log, grid.name)
    if not (columns.clear and _is_complete(sheet, columns, headings, log)):
        return None
    order = list(dict.fromkeys(heading.owner for heading in headings if heading.owner))
    by_power = [columns.of(power) for power in order]
    labels = {key: column for key, column in columns.of().items() if key in ("round", "board")}
    roles = Roles(
        names=[column for at in by_power for key, column in at.items() if key in NAMES],
        values=[column for at in by_power for key, column in at.items() if key in _VALUES or is_year(key)],
        labels=list(labels.values()),
    )
    lines, footers = sort_lines(stack, lines, roles)
    anchors = [at.get("centres", min(at.values())) for at in by_power]
    groups = [
        {key: grid.pick(lines, column) for key, column in (columns.of() | at).items()}
        | {"power": Column(objects([power] * len(lines)), grid.pick(lines, anchor).at)}
        for power, at, anchor in zip(order, by_power, anchors, strict=True)
    ]
    fields, each_board = line_by_line(groups, len(lines)), np.repeat(np.arange(len(lines)), len(order))
    own = {key: column[each_board] for key, column in own_columns(stack, columns, lines, log).items()}
    table_at = np.full(len(each_board), grid.address(top, anchors[0]))
    rows = Rows(fields, own, fields["power"].at, table_at, section_of(stack, lines, anchors[0])[each_board])
    footers = np.append(footers, second_headers)
    return FoundTable(stack, LayoutKind.BY_BOARD, rows, lines[each_board], footers, labels, roles.values)


def _is_second_header(sheet: Survey, row: int, span: slice) -> bool:
    """Whether a row is the second line of the header.

    Where the first year is 1, a board's own numbers look like years. A header's years count up.
    """
    fields = sheet.fields[row, span]
    starts = [
        column
        for column in np.flatnonzero(sheet.first_years[row, span]).tolist()
        if fields[column] != "1"
        or not sheet.numeric[row, span][column]
        or "2" in fields[column + 1 : column + 2]
    ]
    return max(int(sheet.headings[row, span].sum()), len(starts)) > sheet.half


def _headings(stack: Stack, depth: int, lines: Ints) -> list[Heading]:
    """The headings, in which a power's name covers the columns after it whose headers recur:

    Round  Austria           England           Notes
           Player   Centres  Player   Centres
    """
    sheet, grid, top, bottom = stack.sheet, stack.sheet.grid, stack.top, stack.top + depth - 1
    columns = sorted({*stack.headed, *sheet.filled_columns(bottom, stack.columns)})
    times = Counter(sheet.text(bottom, column) for column in columns)
    headings = []
    owner = ""
    for column in columns:
        above, below = sheet.text(top, column), sheet.text(bottom, column)
        power, field = sheet.split_header(above)
        row = bottom if below else top
        if power >= 0:
            owner = sheet.settings.map.powers[power]
            field = field or (sheet.fields[row, column] if below and below != above else "centres")
        elif times[below] > sheet.half and below and owner and (depth == 1 or not above):
            field = sheet.fields[row, column]
        else:
            owner = ""
            field = _OF_THE_BOARD.get(sheet.fields[row, column] or sheet.fields[top, column])
        pieces = list(dict.fromkeys(filter(None, (above if power >= 0 else owner or above, below))))
        text = " ".join(OwnColumn.headed(piece).header for piece in pieces)
        text = ignored(text) if any(map(is_ignored, pieces)) else text
        headings.append(Heading(column, text, field, grid.address(row, column), owner if field else ""))
    # Beside "Austria centres", a column headed "Austria" holds the player, unless it holds numbers.
    counted = Counter(heading.owner for heading in headings if heading.field == "centres")
    for i, heading in enumerate(headings):
        is_bare = sheet.split_header(heading.text) == sheet.split_header(heading.owner)
        if counted[heading.owner] > 1 and is_bare and not sheet.numeric[lines, heading.position].any():
            headings[i] = heading._replace(field="player")
    return headings


def _is_complete(sheet: Survey, columns: ColumnPositions, headings: list[Heading], log: Log) -> bool:
    powers = sheet.settings.map.powers
    lacking = [power_name(power) for power in powers if not has_counts(columns.of(power), sheet.settings)]
    if not lacking:
        return True
    advice, at = say("Add the columns."), headings[0].at
    header = closest(lacking[0], (key.name for key in columns.own if key.word))
    if header and len(lacking) <= sheet.half:
        advice = say("Did you mean {power} by {header:quoted}?", power=lacking[0], header=header)
        at = next((heading.at for heading in headings if heading.text == header), at)
    found = listed((quoted(heading.text) for heading in headings), most=30)
    message = Phrase(
        "This looks like a row per board, but it has no column of centres for {lacking:and}. Its headers "
        "are {found}. {advice}"
    )
    log.add("column-missing", message, at, lacking=lacking, found=found, advice=advice)
    return False
