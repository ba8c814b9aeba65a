"""Reads a sheet that is one plain list under a header, such as Rounds, Players or Cards."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from scorebook.cells.columns import Heading, ask_about_slip, assign, is_zero, own_values, without_zeros
from scorebook.cells.headers import Vocabulary, heads_remarks, is_total
from scorebook.core.addresses import column_letters, column_of
from scorebook.core.arrays import Array, Bools, Ints
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.own_columns import OwnColumn
from scorebook.core.parsing import Parser, as_text, attempt, plain_text, unreadable
from scorebook.core.problems import Level
from scorebook.core.wording import AS_GIVEN, Template, quoted, say
from scorebook.files.grid import Grid
from scorebook.model.rows import Rows
from scorebook.model.setting import Given
from scorebook.model.spec import Kind


class BrokenListing(Exception):
    """Marks a sheet that holds something, but whose header can't be used. The reason has been logged."""


def find_headers(grid: Grid, vocabulary: Vocabulary, required: Collection[str]) -> tuple[Array, Bools]:
    """The field that each cell names, and the rows that name all the required ones."""
    fields = grid.each(vocabulary.field, None)
    return fields, np.asarray(np.all([(fields == name).any(axis=1) for name in required], axis=0))


def listed_rows(grid: Grid, lines: Ints, columns: Mapping[str, int]) -> Rows:
    """Those lines of a sheet, with each field from its column."""
    table = np.full(len(lines), grid.whole)
    fields = {key: grid.pick(lines, column) for key, column in columns.items()}
    return Rows(fields, {}, grid.pick(lines, min(columns.values())).at, table, table)


def read_listing(
    grid: Grid | None,
    vocabulary: Vocabulary,
    required: Collection[str],
    log: Log,
    *,
    continued_across: str = "",
    totalled: Collection[str] = (),
) -> Rows | None:
    """The listed rows, or None if there are none.

    The cells right of the field `continued_across`, up to a column of remarks, are further values of it,
    and are returned in place of the rows' own columns. A line that says "Total" in one of the `totalled`
    fields is passed over.
    """
    if grid is None or not grid.has_value.any():
        return None
    fields, is_header = find_headers(grid, vocabulary, required)
    if not is_header.any():
        row = int(np.argmax(grid.has_value.sum(axis=1) >= min(2, grid.has_value.sum(axis=1).max())))
        used = np.flatnonzero(grid.has_value[row]).tolist()
        found = [quoted(as_text(grid.value(row, column))) for column in used]
        message = Phrase(
            "The {sheet} sheet needs the headers {needed:and}, but has {found:and}. Correct them, or rename "
            "the sheet if it is not meant for scorebook."
        )
        needed, cell = map(vocabulary.header, required), grid.address(row, used[0])
        log.add("column-missing", message, cell, sheet=grid.name, needed=needed, found=found)
        raise BrokenListing
    top = int(is_header.argmax())
    headings = [
        Heading(column, as_text(grid.value(top, column)), fields[top, column], grid.address(top, column))
        for column in np.flatnonzero(grid.has_value[top]).tolist()
    ]
    if not grid.has_value[top + 1 :].any():
        return None
    columns = assign(headings, vocabulary, log, grid.name)
    if not columns.clear:
        raise BrokenListing
    at = columns.of()
    for heading in (heading for heading in headings if not heading.field):
        if (meant := vocabulary.nearly(heading.text)) and meant not in at:
            ask_about_slip(heading.text, vocabulary.header(meant), heading.at, log)
    used = list(at.values())
    if reordered := [
        row for row in np.flatnonzero(is_header).tolist() if (fields[row, used] != fields[top, used]).any()
    ]:
        message = Phrase(
            "This header differs from the first on the sheet. Put all the lines under one header."
        )
        log.add("column-twice", message, grid.address(reordered[0], min(used)))
        raise BrokenListing
    totals = grid.each(is_total, False)[:, [at[name] for name in totalled if name in at]].any(axis=1)
    links_to_nothing = (grid.each(is_zero, False) | ~grid.has_value).all(axis=1)
    lines = np.flatnonzero(grid.has_value[:, used].any(axis=1) & ~is_header & ~totals & ~links_to_nothing)
    lines = lines[lines > top]
    if not len(lines):
        return None
    more = range(0)
    if continued_across:
        after = (h for h in headings if h.position > at[continued_across])
        ends = (
            h.position
            for h in after
            if h.field in required or heads_remarks(h.text, is_foreign=bool(grid.known_as))
        )
        more = range(at[continued_across] + 1, next(ends, grid.width))
    for column in np.flatnonzero(grid.has_value[lines].any(axis=0) & ~grid.has_value[top]).tolist():
        if column not in more and column - 1 in used:
            cell = grid.address(int(lines[grid.has_value[lines, column].argmax()]), column)
            message = Phrase(
                "This cell has no header, so it was not used. Put several values in one cell, with "
                "semicolons between them; or give the column a header."
            )
            whole = "{0}!{1}:{1}".format(grid.name, column_letters(column_of(cell)))
            log.add("column-misspelt", message, cell, if_own=whole)
    rows = listed_rows(grid, lines, at)
    if continued_across:
        rows.own = {OwnColumn.unheaded(column + 1): grid.pick(lines, column) for column in more}
    else:
        rows.own = {
            header: own_values(grid, grid.pick(lines, column)) for header, column in columns.own.items()
        }
    for key, cells in rows.fields.items():
        if vocabulary.fields[key].kind is Kind.NAME:  # A link to an empty cell is exported as 0.
            rows.fields[key] = without_zeros(cells, may_be_numbered=True)
    return rows.take(np.any([cells.filled for cells in rows.fields.values()], axis=0))


@dataclass
class ListingLine:
    """One line of a short list, which is read cell by cell."""

    rows: Rows
    row: int
    vocabulary: Vocabulary
    log: Log
    subject: str = Phrase("This line")
    bad: set[str] = field(default_factory=set)
    """The keys of the fields that could not be read."""
    severity: Level | None = None

    def lenient(self) -> "ListingLine":
        """The line, with its faults as warnings: for a column that a user may have had as their own."""
        return replace(self, bad=set(), severity="warning")

    def at(self, key: str) -> int:
        return int(self.rows[key].at[self.row] if key in self.rows.fields else self.rows.source[self.row])

    def value(self, key: str) -> object:
        return self.rows[key].values[self.row] if key in self.rows.fields else None

    def reject(self, key: str, code: str, template: Template, **values: object) -> None:
        """Reports an error at the field's cell."""
        self.log.add(code, AS_GIVEN, self.at(key), severity="error", text=say(template, **values))
        self.bad.add(key)

    def get(self, key: str, parser: Parser[Any], if_bad: object = None) -> Any:
        value = self.value(key)
        parsed = None if value is None else self.parse(key, value, parser, self.at(key))
        return if_bad if key in self.bad else parsed

    def parse(self, key: str, value: object, parser: Parser[Any], at: int) -> Any:
        parsed, fault = attempt(parser, value)
        if fault:
            message = unreadable(self.subject, value, self.vocabulary.header(key), fault)
            self.log.add(fault.code, AS_GIVEN, at, severity=self.severity, text=message)
        if parsed is None:
            self.bad.add(key)
        return parsed

    def named(self, key: str, separators: str = "") -> tuple[Given, ...] | None:
        text = self.get(key, plain_text) or ""
        pieces = re.split(f"[{separators}]", text) if separators else [text]
        return tuple(Given(piece.strip(), self.at(key)) for piece in pieces if piece.strip()) or None

    def lacks(self, key: str) -> None:
        if key not in self.bad:
            message = Phrase("This line has no {header}. Fill it in, or clear the line.")
            self.log.add(
                "value-missing",
                message,
                self.at(key),
                severity=self.severity,
                header=self.vocabulary.header(key),
            )


def lines_of(rows: Rows | None, vocabulary: Vocabulary, log: Log) -> list[ListingLine]:
    return [ListingLine(rows, row, vocabulary, log) for row in range(len(rows))] if rows else []
