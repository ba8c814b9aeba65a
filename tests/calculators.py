"""Opens a calculator in a spreadsheet engine, with its saved values stripped so that they can't stand in."""

import io
import re

import ironcalc
import openpyxl
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

from scorebook import pipeline
from scorebook.core.language import looked_up
from scorebook.model.flags import Flags
from tests.events import all_resaved, padded, rewritten, saved

HEADER_ROWS = {"Standings": 4, "Games": 1, "Totals": 1}


def scored(sheets, **flags):
    frames = {name: pd.DataFrame(padded(rows), dtype=object) for name, rows in sheets.items()}
    return pipeline.score_event(frames, None, Flags(**flags))


def without_saved_values(xml):
    bare = re.sub(rb'(?: t="\w+")?(><f>[^<]*</f>)<v>[^<]*</v>', rb"\1", xml)
    assert not re.search(rb"</f><v|<f ", bare)
    return bare


def stripped(content, edits=()):
    """Each edit is a row of Games from 0, a header and a value; or a named cell and a value."""
    if not edits:
        return rewritten(content, "xl/worksheets/", without_saved_values)
    book = openpyxl.load_workbook(io.BytesIO(content))  # It keeps a formula, and drops its value.
    games = book[looked_up("Games")]
    headers = [cell.value for cell in games[1]]
    for *where, value in edits:
        if len(where) == 2:
            cell = games.cell(where[0] + 2, headers.index(where[1]) + 1)
            cell.value, cell.style = value, "Normal"  # IronCalc reads an empty cell with a style as 0.
        else:
            ((sheet, cells),) = book.defined_names[where[0]].destinations
            book[sheet][cells.replace("$", "").split(":")[0]].value = value
    return saved(book)


class Sheets:
    """The values of a workbook, by sheet and header. A blank is None.

    A sheet is asked for in English, and found in the language spoken.
    """

    def __init__(self, lines):
        self.lines = {
            name: [[None if v == "" else v for v in row] for row in rows] for name, rows in lines.items()
        }

    @classmethod
    def as_saved(cls, content):
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        return cls(
            {
                name: book.get_sheet_by_name(name, load_merged_cells=False).to_python()
                for name in book.sheet_names
            }
        )

    def columns(self, sheet):
        header, *rows = self.lines[looked_up(sheet)][HEADER_ROWS[sheet.split()[0]] - 1 :]
        return {name: [row[n] for row in rows] for n, name in enumerate(header) if name}

    @property
    def verdict(self):
        return self.lines[looked_up("Standings")][1][0]


def in_ironcalc(folder, content):
    (path := folder / "calculator.xlsx").write_bytes(content)
    model = ironcalc.load_from_xlsx(str(path), "en", "UTC", "en")
    model.evaluate()
    lines = {}
    for sheet, properties in enumerate(model.get_worksheets_properties()):
        _, bottom, _, right = model.get_sheet_dimensions(sheet)
        rows = [
            [model.get_cell_value(sheet, r, c) for c in range(1, right + 1)] for r in range(1, bottom + 1)
        ]
        # calamine reads an error as a blank.
        lines[properties["name"]] = [
            ["" if str(v).startswith(("#DIV", "#NUM")) else v for v in row] for row in rows
        ]
    return Sheets(lines)


def in_libreoffice(folder, contents):
    return list(map(Sheets.as_saved, all_resaved(folder, contents, "xlsx")))


def close(values):
    return [
        None if pd.isna(v) else v if isinstance(v, str) else pytest.approx(v, rel=1e-9, abs=1e-9)
        for v in values
    ]


def assert_agrees(sheets, event):
    """With scorebook's scores, totals and, where it broke no tie, ranks."""
    seats, games = event.scored.seats.sort_values("game", kind="stable"), sheets.columns("Games")
    assert games["Score"] == close(seats["score"])
    assert games["Official"] == close(seats["official"])
    if len(event.players):
        standings = sheets.columns("Standings")
        players = event.players.set_index("name").loc[standings["Player"]]
        assert standings["Total"] == close(players["total"])
        if not event.settings.tie_breaks:
            assert standings["Rank"] == close(players["rank"])


def assert_is_as_saved(recalculated, content):
    saved_values = Sheets.as_saved(content)
    for sheet in (sheet for sheet in HEADER_ROWS if looked_up(sheet) in saved_values.lines):
        again = recalculated.columns(sheet)
        for header, values in saved_values.columns(sheet).items():
            assert again[header] == values or again[header] == close(values), (sheet, header)
