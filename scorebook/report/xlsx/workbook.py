"""Sheets become an xlsx file: openpyxl lays it out, and their rows are streamed into it."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import IO

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.packaging.custom import StringProperty

from scorebook.report.tables.table import Table
from scorebook.report.xlsx import fingerprint
from scorebook.report.xlsx.drawing import draw
from scorebook.report.xlsx.pages import last_cell, lay_out
from scorebook.report.xlsx.saving import saved
from scorebook.report.xlsx.slips import draw_slips
from scorebook.report.xlsx.stream import sheet_data, storable
from scorebook.report.xlsx.styles import Style

_SHEET_DATA = re.compile(rb"<sheetData\s*/>|<sheetData>.*</sheetData>", re.DOTALL)
_DIMENSION = re.compile(rb'<dimension ref="[^"]*"')


def write_workbook(tables: Sequence[Table], title: str, *, provisional: bool) -> bytes:
    """The title, and any warning that it is provisional, head every printed page."""
    status = " (PROVISIONAL)" if provisional else ""
    sheets = {table.name: draw(table) for table in tables if table.name != "Slips"}
    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.creator, book.properties.title = "scorebook", storable(title)[:250]
    stamp = StringProperty(name=fingerprint.PROPERTY, value=fingerprint.PLACEHOLDER)
    book.custom_doc_props.append(stamp)  # type: ignore[attr-defined]
    for table in tables:
        page = book.create_sheet(table.name)
        if table.name in sheets:
            lay_out(page, sheets[table.name], title, status)
        else:
            draw_slips(page, table)

    @cache
    def style_id(style: Style) -> int:
        cell = Cell(book.worksheets[0], row=1, column=1)
        style.apply(cell)
        return cell.style_id

    rows = {
        f"xl/worksheets/sheet{n}.xml": (sheets[name], sheet_data(sheets[name], style_id))
        for n, name in enumerate(book.sheetnames, 1)
        if name in sheets
    }
    outline, output = io.BytesIO(saved(book, zipfile.ZIP_STORED)), io.BytesIO()
    with (
        zipfile.ZipFile(outline) as parts,
        zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for name in parts.namelist():
            if name in rows:
                sheet, chunks = rows.pop(name)
                before, after = _SHEET_DATA.split(parts.read(name))
                with archive.open(
                    name, "w", force_zip64=sheet.length * len(sheet.fields) > 20_000_000
                ) as part:
                    part.write(_DIMENSION.sub(f'<dimension ref="A1:{last_cell(sheet)}"'.encode(), before))
                    _write_while_making(part, chunks)
                    part.write(after)
            elif name != fingerprint.PART:
                archive.writestr(name, parts.read(name))
        mark = fingerprint.fingerprint(archive).encode()
        archive.writestr(
            fingerprint.PART, parts.read(fingerprint.PART).replace(fingerprint.PLACEHOLDER.encode(), mark)
        )
    return output.getvalue()


def _write_while_making(part: IO[bytes], chunks: Iterator[bytes]) -> None:
    """Compression releases the interpreter's lock, so it goes on beside the making of the next chunk."""
    with ThreadPoolExecutor(1) as thread:
        writing = thread.submit(part.write, b"")
        for chunk in chunks:
            writing.result()
            writing = thread.submit(part.write, chunk)
        writing.result()
