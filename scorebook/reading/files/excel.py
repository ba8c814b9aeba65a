"""xlsx, xlsm and xls. calamine reads the values; `sheet_xml` finds what it can't tell us."""

import io
import posixpath
import zipfile
from collections.abc import Iterator
from functools import partial

import numpy as np
from lxml import etree
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from scorebook.core.arrays import Objects
from scorebook.reading.files import sheet_xml
from scorebook.reading.files.grid import Grid, Sheet, empty_cells, make_grid

# calamine allocates the whole rectangle up to the last cell, at 32 bytes a cell.
_SPARSE_FROM = 2_000_000


def xls_sheets(workbook: CalamineWorkbook) -> Iterator[Sheet]:
    def read(name: str, number: int) -> Grid:
        ranges = workbook.get_sheet_by_name(name).merged_cell_ranges or []
        merges = [(top + 1, bottom + 1, left + 1) for (top, left), (bottom, _) in ranges]
        return make_grid(name, number, _values(workbook, name, 0, 0), merges)

    for name, visible in _worksheets(workbook):
        yield name, partial(read, name) if visible else None


def xlsx_sheets(content: bytes, archive: zipfile.ZipFile) -> Iterator[Sheet]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    paths, recalculates = _structure(archive)

    def read(name: str, number: int) -> Grid:
        xml = sheet_xml.in_plain_form(archive.read(paths[name]))
        flaws = sheet_xml.flawed_cells(xml, recalculates)
        merges = sheet_xml.merges(xml)
        height, width, count = sheet_xml.extent(xml)
        if height * width > max(_SPARSE_FROM, 4 * count):
            xml, rows, columns = sheet_xml.compacted(xml)
            cells = _values(_with_part(archive, paths[name], xml), name, len(rows), len(columns))
        else:
            del xml
            height, width = (max((at[axis] for at in flaws), default=0) for axis in (0, 1))
            cells = _values(workbook, name, height, width)
            rows, columns = np.arange(cells.shape[0]) + 1, np.arange(cells.shape[1]) + 1
        for (row, column), flaw in flaws.items():
            cells[np.searchsorted(rows, row), np.searchsorted(columns, column)] = flaw
        return make_grid(name, number, cells, merges, (rows, columns))

    for name, visible in _worksheets(workbook):
        yield name, partial(read, name) if visible else None


def _worksheets(workbook: CalamineWorkbook) -> list[tuple[str, bool]]:
    return [
        (sheet.name, sheet.visible == SheetVisibleEnum.Visible)
        for sheet in workbook.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet
    ]


def _values(workbook: CalamineWorkbook, name: str, least_height: int, least_width: int) -> Objects:
    lines = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
    height, width = len(lines), len(lines[0]) if lines else 0
    cells = empty_cells(max(height, least_height), max(width, least_width))
    if height and width:
        cells[:height, :width] = np.array(lines, dtype=object)
    return cells


def _structure(archive: zipfile.ZipFile) -> tuple[dict[str, str], bool]:
    """Each sheet's part in the archive, and whether the file asks to be recalculated on opening."""
    names = {name.lower(): name for name in archive.namelist()}
    book = etree.fromstring(archive.read(names["xl/workbook.xml"]), sheet_xml.PARSER)
    links = etree.fromstring(archive.read(names["xl/_rels/workbook.xml.rels"]), sheet_xml.PARSER)
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    paths = {}
    for sheet in book.iterfind(".//{*}sheet"):
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        path = posixpath.normpath(posixpath.join("/xl", targets[link])).lstrip("/")
        paths[sheet.get("name", "")] = names.get(path.lower(), path)
    return paths, any(c.get("fullCalcOnLoad") in ("1", "true") for c in book.iterfind("{*}calcPr"))


def _with_part(archive: zipfile.ZipFile, path: str, xml: bytes) -> CalamineWorkbook:
    """The workbook with one sheet's XML replaced, and without the bulk of the others."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as copy:
        for name in archive.namelist():
            if name == path:
                copy.writestr(name, xml)
            elif "worksheets/" not in name and "media/" not in name:
                copy.writestr(name, archive.read(name))
    content.seek(0)
    return CalamineWorkbook.from_filelike(content)
