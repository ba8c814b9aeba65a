"""xlsx, xlsm and xlsb.

calamine reads the values of most sheets, and `sheet_xml` finds what it can't tell us. A sheet that it
refuses, or that is too sparse for it, is read here cell by cell.
"""

import datetime as dt
import io
import math
import re
import struct
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

from lxml import etree

from scorebook.core.addresses import address
from scorebook.core.language import Phrase
from scorebook.files import calamine, sheet_xml
from scorebook.files.grid import Grid, SheetLoader, check_size, make_grid, overlaid, sparse_grid
from scorebook.files.package import Package, rich_text

_BINARY_EXTENT = re.compile(rb"\x94\x01\x10(.{16})", re.DOTALL)


def xlsx_sheets(content: bytes, package: Package) -> Iterator[SheetLoader]:
    opened = cache(partial(calamine.open_workbook, content))

    def read(name: str, part: str, number: int) -> Grid:
        workbook, scan = opened(), sheet_xml.scan_sheet(package, part)
        empty = [at for at, (sheet, *cell) in scan.links.items() if is_empty_cell(sheet or name, *cell)]
        special = scan.special | dict.fromkeys(empty, "")
        if not (workbook and scan.is_dense) or (cells := calamine.sheet_values(workbook, name)) is None:
            values = dict(_cell_by_cell(package, part)) | special
            grid = sparse_grid(name, number, values, scan.merges)
        else:
            grid = make_grid(name, number, overlaid(cells, special), scan.merges)
        links, struck = (tuple(address(number, *at) for at in cells) for cells in (empty, scan.struck))
        return replace(grid, empty_links=links, struck=struck)

    @cache
    def filled_cells(name: str) -> set[tuple[int, int]] | None:
        part = next((p for own, p, is_hidden in package.worksheets() if own == name and not is_hidden), None)
        return {at for at, _ in _cell_by_cell(package, part)} if part else None

    def is_empty_cell(name: str, row: int, column: int) -> bool:
        """Whether the cell that a formula names is empty.

        False if it isn't known, as on a hidden sheet or in another workbook.
        """
        return (cells := filled_cells(name)) is not None and (row, column) not in cells

    for name, part, is_hidden in package.worksheets():
        yield name, partial(read, name, part), is_hidden


def xlsb_sheets(content: bytes, archive: zipfile.ZipFile) -> Iterator[SheetLoader]:
    for name in archive.namelist():
        if re.search(r"worksheets.[^/]*\.bin$", name) and (
            extent := _BINARY_EXTENT.search(archive.open(name).read(1000))
        ):
            _, last_row, _, last_column = struct.unpack("<4I", extent[1])
            check_size(last_row + 1, last_column + 1)
    return calamine.all_sheets(content, Phrase("an unusual form of Excel's binary workbook (xlsb)"))


def _cell_by_cell(package: Package, part: str) -> Iterator[tuple[tuple[int, int], object]]:
    xml = io.BytesIO(sheet_xml.in_plain_form(package.read(part)))
    since_1904 = package.has_option("workbookPr", "date1904")
    for _, cell in etree.iterparse(xml, tag="{*}c", resolve_entities=False, huge_tree=True):
        kind, text, inline = cell.get("t", "n"), cell.findtext("{*}v") or "", cell.find("{*}is")
        value: object = text if inline is None else rich_text(inline)
        with suppress(ValueError, IndexError):  # An odd value stays text, and matters only if it is used.
            if kind == "s":
                value = package.strings[int(text)]
            elif kind == "b":
                value = {"0": False, "1": True}.get(text, text)
            elif kind == "d":
                value = dt.datetime.fromisoformat(text)
            elif kind == "n" and math.isfinite(number := float(text)):
                is_date = package.styles.get(int(cell.get("s", 0))) == "date"
                value = serial_date(number, since_1904=since_1904) if is_date else number
        if value != "":
            yield sheet_xml.position(cell.get("r", "").encode()), value
        cell.clear()


def serial_date(days: float, *, since_1904: bool) -> object:
    """The date or the time of day that a spreadsheet keeps as a number. One out of range stays a number."""
    try:
        moment = (dt.datetime(1904, 1, 1) if since_1904 else dt.datetime(1899, 12, 30)) + dt.timedelta(
            seconds=round(days * 86_400)
        )
    except (OverflowError, ValueError):
        return days
    return moment.time() if 0 <= days < 1 else moment if days % 1 else moment.date()
