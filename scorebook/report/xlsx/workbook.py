"""Sheets become an xlsx file: openpyxl lays it out, and their rows are streamed into it."""

import io
import re
import zipfile
from collections.abc import Sequence
from functools import cache

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.packaging.custom import StringProperty
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from scorebook.core.log import column_letters
from scorebook.report.tables.table import Table
from scorebook.report.xlsx import fingerprint
from scorebook.report.xlsx.drawing import draw
from scorebook.report.xlsx.sheet import Sheet
from scorebook.report.xlsx.stream import sheet_data, storable
from scorebook.report.xlsx.styles import Style

_SHEET_DATA = re.compile(rb"<sheetData\s*/>|<sheetData>.*</sheetData>", re.DOTALL)
_DIMENSION = re.compile(rb'<dimension ref="[^"]*"')
_PORTRAIT_UP_TO = 135


def write_workbook(tables: Sequence[Table], title: str, *, provisional: bool) -> bytes:
    """The title, and any warning that it is provisional, head every printed page."""
    sheets, status = list(map(draw, tables)), " (PROVISIONAL)" if provisional else ""
    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.creator, book.properties.title = "scorebook", storable(title)[:250]
    stamp = StringProperty(name=fingerprint.PROPERTY, value=fingerprint.PLACEHOLDER)
    book.custom_doc_props.append(stamp)  # type: ignore[attr-defined]
    for sheet in sheets:
        _lay_out(book.create_sheet(sheet.name), sheet, title, status)

    @cache
    def style_id(style: Style) -> int:
        cell = Cell(book.worksheets[0], row=1, column=1)
        style.apply(cell)
        return cell.style_id

    rows = {
        f"xl/worksheets/sheet{n}.xml": (sheet, sheet_data(sheet, style_id))
        for n, sheet in enumerate(sheets, 1)
    }
    outline, output = io.BytesIO(), io.BytesIO()
    book.save(outline)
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
                    part.write(_DIMENSION.sub(f'<dimension ref="A1:{_last_cell(sheet)}"'.encode(), before))
                    part.writelines(chunks)
                    part.write(after)
            elif name != fingerprint.PART:
                archive.writestr(name, parts.read(name))
        mark = fingerprint.fingerprint(archive).encode()
        archive.writestr(
            fingerprint.PART, parts.read(fingerprint.PART).replace(fingerprint.PLACEHOLDER.encode(), mark)
        )
    return output.getvalue()


def _last_cell(sheet: Sheet, columns: int | None = None) -> str:
    return f"{column_letters(columns or len(sheet.fields))}{sheet.header_row + sheet.length}"


def _lay_out(page: Worksheet, sheet: Sheet, title: str, status: str) -> None:
    for position, column in enumerate(sheet.fields, 1):
        page.column_dimensions[column_letters(position)].width = round(column.width, 1)
    page.freeze_panes = f"{column_letters(sheet.frozen_columns + 1)}{sheet.header_row + 1}"
    page.auto_filter.ref = f"A{sheet.header_row}:{_last_cell(sheet)}"
    page.sheet_view.showGridLines = not sheet.ruled
    printed = sheet.fields[: sheet.printed_columns]
    for row in range(1, sheet.header_row):
        page.merge_cells(start_row=row, end_row=row, start_column=1, end_column=len(printed))

    page.print_title_rows = f"{sheet.header_row}:{sheet.header_row}"
    if len(printed) < len(sheet.fields):
        page.print_area = f"A1:{_last_cell(sheet, len(printed))}"
    wide = sheet.landscape or sum(column.width for column in printed) > _PORTRAIT_UP_TO
    page.page_setup.orientation = "landscape" if wide else "portrait"
    page.page_margins.left = page.page_margins.right = 0.5
    if sheet.one_page_wide:
        page.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        page.page_setup.fitToWidth, page.page_setup.fitToHeight = 1, 0
    elif sheet.frozen_columns:
        page.print_title_cols = f"A:{column_letters(sheet.frozen_columns)}"
    if page.oddHeader is not None and page.oddFooter is not None:
        # In a print header & starts a code, and the whole may not pass 255 characters.
        page.oddHeader.left.text = storable(title)[:100].replace("&", "&&")
        page.oddHeader.right.text = f"{sheet.name}{status}"
        page.oddFooter.center.text = "Page &P of &N"
    for add in sheet.extras:
        add(page)
