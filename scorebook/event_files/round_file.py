"""The file that a round under Fixed seats gets: its seats, ready for their results."""

from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from openpyxl.styles import Border, Side
from openpyxl.worksheet.worksheet import Worksheet

from scorebook.core.addresses import column_letters
from scorebook.core.arrays import Objects, group_ids, last_marked, present
from scorebook.core.labels import round_title, subject_key
from scorebook.core.language import Phrase, translated
from scorebook.core.wording import labelled, printable, say
from scorebook.model.claims import ABOUT_THE_ROUND, BOARD_SUM, round_file_name, round_in
from scorebook.model.event import RankedEvent
from scorebook.model.maps import Map, power_name
from scorebook.model.spec import Field, Kind
from scorebook.report.xlsx.forms import FormField, add_how_to, add_table, highlight, new_book
from scorebook.report.xlsx.saving import saved
from scorebook.report.xlsx.styles import NAVY

_WIDTHS = {"player": 26, "power": 12, "substitute": 22, "reason": 26, "result": 14}


def round_file(event: RankedEvent, name: str) -> tuple[str, bytes] | None:
    """The name and the content of the file that is due, if any. `name` is that of the event's workbook."""
    seating, spec = event.seating, event.scored.spec
    if not (seating and (pasting := seating.pasting)):
        return None
    title = round_title(seating.round)
    has_file = any(round_in(other, name) == subject_key(title) for other in event.digests)
    if has_file or not event.settings.is_fixed(seating.round):
        return None
    fields: dict[str, Field] = {field.header: field for field in spec.fields}
    keys = [
        fields[header].key if isinstance(header, Phrase) and header in fields else None
        for header in pasting.headers
    ]
    columns = [
        _column(
            spec.word if key == "board" else header, fields.get(header) if key else None, event.settings.map
        )
        for header, key in zip(pasting.headers, keys, strict=True)
    ]
    summed = next(
        (keys.index(key) + 1 for key in spec.results if key in ("centres", "typed_score") and key in keys),
        None,
    )
    book = new_book()
    page = add_table(
        book, Phrase("Results"), [*columns, *([FormField(BOARD_SUM)] if summed else [])], frozen=4
    )
    for row, line in enumerate(pasting.cells.tolist(), 2):
        for column, value in enumerate(line, 1):
            _write(page.cell(row, column), value)
    for cell in page[1]:
        _write(cell, cell.value)
    _add_sums(
        page,
        pasting.cells[:, keys.index("board")],
        summed,
        event.settings.map.centres if spec.has_powers else None,
    )
    lines = (
        say("Type each game's results on Results, and save. They count for {file}.", file=name),
        say("This file is yours, and is never written again. Keep its name, its folder and this sheet."),
        say("To draw the round again before play, change the marks or Seating seed, and delete this file."),
    )
    add_how_to(book, printable(labelled(event.title, title)), lines, ABOUT_THE_ROUND)
    _write(book.worksheets[-1]["A1"], book.worksheets[-1]["A1"].value)
    return round_file_name(name, title), saved(book)


def _column(header: str, field: Field | None, on: Map) -> FormField:
    if field is None:
        return FormField(header if isinstance(header, Phrase) else printable(header))
    between = {
        Kind.CENTRES: (0, on.centres),
        Kind.YEAR: (on.years[0], on.years[-1]),
        Kind.LEVEL: field.limits,
    }
    powers = list(map(power_name, on.powers)) if field.kind is Kind.POWER else []
    return FormField(
        header,
        choices=powers,
        between=between.get(field.kind),
        width=_WIDTHS.get(field.key, 0),
        is_number=field.kind is Kind.NUMBER,
    )


def _write(cell: Any, value: object) -> None:
    """A text stays a text, even if it looks like a formula, an error or a number."""
    if isinstance(value, str):
        cell.value = printable(translated(value))
        cell.data_type, cell.number_format = "s", "@"
    elif not pd.isna(value):
        cell.value = value


def _add_sums(page: Worksheet, boards: Objects, column: int | None, centres: int | None) -> None:
    """Draws a line above each board, and puts its sum so far beside its last row."""
    games, width = group_ids(boards[last_marked(present(boards))]), page.max_column
    starts = [*(np.flatnonzero(np.diff(games, prepend=-1)) + 2).tolist(), len(games) + 2]
    for top, stop in pairwise(starts):
        for cell in page[top]:
            cell.border = Border(top=Side(style="thin", color=NAVY))
        if column:
            page.cell(stop - 1, width, "=SUM({0}{1}:{0}{2})".format(column_letters(column), top, stop - 1))
    if column and centres:
        sums = column_letters(width)
        highlight(page, f"{sums}:{sums}", f"AND({sums}2>0,{sums}2<>{centres})")
