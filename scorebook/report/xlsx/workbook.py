"""Sheets become an xlsx file: openpyxl lays it out, and their rows are streamed into it."""

import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.packaging.custom import StringProperty

from scorebook.core.language import translated
from scorebook.core.wording import say
from scorebook.report.tables.table import Table
from scorebook.report.xlsx import fingerprint, strings
from scorebook.report.xlsx.drawing import draw
from scorebook.report.xlsx.pages import last_cell, lay_out
from scorebook.report.xlsx.paper import draw_board_call, draw_slips
from scorebook.report.xlsx.saving import saved, saved_styles
from scorebook.report.xlsx.sheet import Sheet
from scorebook.report.xlsx.stream import StyleId, sheet_data, storable
from scorebook.report.xlsx.styles import Style

_FOR_PAPER = {"Board call": draw_board_call, "Slips": draw_slips}
_MOST_ROWS_SHARED = 5000
"""Sharing texts takes time, and nobody reads a longer sheet on a phone, unless it is Standings."""
_STYLES = "xl/styles.xml"
_SHEET_DATA = re.compile(rb"<sheetData\s*/>|<sheetData>.*</sheetData>", re.DOTALL)
_DIMENSION = re.compile(rb'<dimension ref="[^"]*"')


def write_workbook(tables: Sequence[Table], title: str, *, provisional: bool) -> bytes:
    """The title, and any warning that it is provisional, head every printed page."""
    sheets: dict[str, Sheet | Table] = {
        table.name: table if table.name in _FOR_PAPER else draw(table) for table in tables
    }
    return write_sheets(sheets, title, f" ({say('PROVISIONAL')})" if provisional else "")


def write_sheets(contents: Mapping[str, Sheet | Table], title: str, status: str) -> bytes:
    """A table that isn't drawn as a sheet is one for paper. A name that is a `Phrase` is translated."""
    sheets = {name: sheet for name, sheet in contents.items() if isinstance(sheet, Sheet)}
    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.creator, book.properties.title = "scorebook", storable(title)[:250]
    stamp = StringProperty(name=fingerprint.PROPERTY, value=fingerprint.PLACEHOLDER)
    book.custom_doc_props.append(stamp)
    for name, content in contents.items():
        page = book.create_sheet(translated(name))
        if isinstance(content, Sheet):
            lay_out(page, content, title, status)
            page.sheet_state = "hidden" if content.is_hidden else "visible"
        else:
            _FOR_PAPER[name](page, content)

    @cache
    def style_id(style: Style) -> int:
        cell = Cell(book.worksheets[0], row=1, column=1)
        style.apply(cell)
        return cell.style_id

    parts = {
        f"xl/worksheets/sheet{n}.xml": sheets.pop(name)
        for n, name in enumerate(contents, 1)
        if name in sheets
    }
    output, texts = io.BytesIO(), strings.SharedStrings()
    with (
        zipfile.ZipFile(io.BytesIO(saved(book, zipfile.ZIP_STORED))) as outline,
        zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for name in outline.namelist():
            if name in parts:
                _write_sheet(archive, name, outline.read(name), parts.pop(name), style_id, texts)
            elif name not in (_STYLES, strings.PART, fingerprint.PART):
                archive.writestr(name, texts.shared(strings.with_strings_listed(name, outline.read(name))))
        archive.writestr(strings.PART, texts.xml)
        archive.writestr(_STYLES, saved_styles(book))  # Only now are they all known.
        mark = fingerprint.fingerprint(archive).encode()
        archive.writestr(
            fingerprint.PART, outline.read(fingerprint.PART).replace(fingerprint.PLACEHOLDER.encode(), mark)
        )
    return output.getvalue()


def _write_sheet(
    archive: zipfile.ZipFile,
    name: str,
    xml: bytes,
    sheet: Sheet,
    style_id: StyleId,
    texts: strings.SharedStrings,
) -> None:
    """Writes a sheet with its rows. `xml` is the sheet as openpyxl laid it out, without its rows."""
    before, after = _SHEET_DATA.split(xml)
    before = _DIMENSION.sub(f'<dimension ref="A1:{last_cell(sheet)}"'.encode(), before)
    rows = sheet_data(sheet, style_id)
    if sheet.length <= _MOST_ROWS_SHARED or sheet.name == "Standings":
        rows = map(texts.shared, rows)
    with archive.open(name, "w", force_zip64=sheet.length * len(sheet.fields) > 20_000_000) as part:
        part.writelines(chain([before], rows, [after]))
