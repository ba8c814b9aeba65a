"""Reads the plain lists that a game's spec names, such as Tracks and Cards."""

import hashlib
from dataclasses import replace

import numpy as np

from scorebook.cells.headers import Vocabulary
from scorebook.cells.listing import BrokenListing, read_listing
from scorebook.core.arrays import distinct, frame_of, last_marked, mapped, objects, present
from scorebook.core.labels import board_label, label_key, round_label
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.spelling import fold
from scorebook.files.book import Book
from scorebook.model.fields import FINISH
from scorebook.model.maps import Map
from scorebook.model.rows import Rows
from scorebook.model.seats import ParsedTable, Seats
from scorebook.model.spec import ExtraSheet, Field, GameSpec, Kind
from scorebook.read.values import parse_field

_WORDS = (Kind.ROUND, Kind.BOARD, Kind.NAME, Kind.TEXT)
"""The kinds of column in which a line may say "Total"."""

Extras = dict[str, ParsedTable | None]


def read_extra_sheets(spec: GameSpec, book: Book, folder: Book, on: Map, log: Log) -> tuple[GameSpec, Extras]:
    """The spec with the further columns that they name, and the sheets as `Seats.extra` has them."""
    extras: Extras = {}
    for sheet in spec.extra_sheets:
        grid = book.sheet(sheet.name) or (None if sheet.belongs_to_seats else folder.sheet(sheet.name))
        totalled = [field.key for field in sheet.fields if sheet.belongs_to_seats and field.kind in _WORDS]
        try:
            rows = read_listing(grid, Vocabulary(sheet.fields), sheet.required, log, totalled=totalled)
        except BrokenListing:
            extras[sheet.key] = None
            continue
        if rows:
            rows = (
                _with_owners_filled_in(rows) if sheet.belongs_to_seats else _without_remarks(rows, sheet, log)
            )
            table = _parsed(rows, sheet, on, log)
            spec, extras[sheet.key] = (
                _with_named_columns(spec, table, sheet) if sheet.names_columns else (spec, table)
            )
    return spec, extras


def _parsed(rows: Rows, sheet: ExtraSheet, on: Map, log: Log) -> ParsedTable:
    needed = (field for field in sheet.fields if field.kind is not Kind.TEXT)
    columns = {field.key: parse_field(field, rows, on, lambda row: sheet.line, log) for field in needed}
    return ParsedTable(frame_of(columns | {"row_at": rows.source}), rows.fields)


def _without_remarks(rows: Rows, sheet: ExtraSheet, log: Log) -> Rows:
    """A list's rows without its remarks.

    In a table, a blank first cell means "as above", and a line with nothing else is a remark.
    """
    first = sheet.required[0]
    rows.fill_down(first)
    rows = rows.take(np.any([column.filled for key, column in rows.fields.items() if key != first], axis=0))
    for field in sheet.fields:
        if field.key in sheet.required:
            column = rows[field.key]
            message = Phrase("This line has no {header}. Fill it in, or clear the line.")
            log.add_each(~column.filled, "value-missing", message, column.at, header=field.header)
    return rows


def _with_owners_filled_in(rows: Rows) -> Rows:
    """A player's name carries down like the game's, but not into the next game."""
    starts_game = np.arange(len(rows)) == 0
    for key, parser in (("round", round_label), ("board", board_label)):
        rows.fill_down(key)
        starts_game[1:] |= np.diff(distinct(mapped(rows[key].values, parser)).ids(label_key)) != 0
    rows.fields["player"] = rows["player"][last_marked(rows["player"].filled | starts_game)]
    return rows


def _with_named_columns(
    spec: GameSpec, table: ParsedTable, sheet: ExtraSheet
) -> tuple[GameSpec, ParsedTable]:
    """The table gains `column`, the key of the column that each line is about."""
    names = table[sheet.names_columns]
    is_whole = np.all(
        [present(table[f.key]) for f in sheet.fields if f.kind in (Kind.NAME, Kind.LEVEL)], axis=0
    )
    levels = {field.header: field for field in spec.fields if field.kind is Kind.LEVEL}
    named: dict[str, Field] = {}
    for name in names[is_whole]:
        named.setdefault(
            fold(name), levels.get(name) or Field(f"{sheet.names_columns} {name}", name, Kind.LEVEL)
        )
    keys = objects(
        named[fold(name)].key if whole else None for name, whole in zip(names, is_whole, strict=True)
    )
    added, cut = [field for field in named.values() if field not in spec.fields], spec.fields.index(FINISH)
    spec = spec._replace(
        fields=(*spec.fields[:cut], *added, *spec.fields[cut:]),
        results=(*spec.results, *(field.key for field in added)),
    )
    return spec, replace(table, frame=frame_of(table.arrays | {"column": keys}))


def digest_of_tables(seats: Seats) -> str:
    """The same for two files that have the same tables of points, in whatever order."""
    lines = [
        (
            sheet.key,
            *(str(table[field.key][row]).casefold() for field in sheet.fields if field.key in table),
        )
        for sheet in seats.spec.extra_sheets
        if not sheet.belongs_to_seats and (table := seats.extra.get(sheet.key))
        for row in range(len(table))
    ]
    return hashlib.sha256(repr(sorted(lines)).encode()).hexdigest() if lines else ""
