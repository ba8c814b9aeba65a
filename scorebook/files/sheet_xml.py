"""Scans an xlsx sheet's XML for error cells, stale formulas, merges and extent.

calamine reads an error or an uncalculated formula as an empty cell, and runs out of memory on a stray
cell far from the table. Regular expressions find both far faster than a second parse would.
"""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import IO

from lxml import etree

from scorebook.core.addresses import column_letters, column_number
from scorebook.core.parsing import Flawed, Percentage
from scorebook.files.grid import Merge, not_calculated
from scorebook.files.package import PARSER, Package

_BYTES_AT_ONCE = 2**18
_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"([^>]*)(?<!/)>(?!</c>)(.*?)</c>', re.DOTALL)
_ROW_OF_CELL = re.compile(rb'<c r="[A-Z]+(\d+)')
_SUSPECT = re.compile(rb"<f[ />]")
_FORMULA = re.compile(rb"<f(?: [^>]*)?(?<!/)>([^<]+)</f>")
_ERROR = re.compile(rb' t="e"')
_VALUE = re.compile(rb"<v(?: [^>]*)?(?<!/)>([^<]*)</v>|<v(?: [^>]*)?/>")
_LINK = re.compile(
    rb'<c r="(\w+)"[^>]*><f[^>]*>\+?(?:([^<!(]+|\'[^<]+\')!)?\$?([A-Z]{1,3})\$?(\d+)</f><v>0</v>'
)
_MERGE = re.compile(rb'<mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')


@dataclass
class Scan:
    """What has been found in a sheet, piece by piece."""

    percent_styles: Sequence[int]
    struck_styles: Sequence[int]
    recalculates: bool
    special: dict[tuple[int, int], object] = field(default_factory=dict)
    """The flawed cells and the percentages, by row and column."""
    links: dict[tuple[int, int], tuple[str, int, int]] = field(default_factory=dict)
    """The formulas that only name a cell and are saved as 0, each with that cell's sheet, row and column."""
    struck: list[tuple[int, int]] = field(default_factory=list)
    merges: list[Merge] = field(default_factory=list)
    height: int = 0
    width: int = 0
    size: int = 0

    @property
    def is_dense(self) -> bool:
        """calamine takes 32 bytes for each cell of the rectangle. It may have 64 MB, or 4 times the XML."""
        return self.height * self.width <= max(2_000_000, self.size // 8)

    def add(self, xml: bytes, *, is_known_plain: bool = False) -> bool:
        """Takes some whole rows. Returns False, and takes nothing, if they aren't in plain form."""
        last = _ROW_OF_CELL.match(xml, max(xml.rfind(b'<c r="'), 0))
        heights = [int(last[1])] if last else []
        if not (last and self._has_no_stray_cell(xml, digits=len(last[1]))):
            if not (is_known_plain or (_is_plain(xml) and (self.size or b"<sheetData" in xml))):
                return False
            heights += map(int, re.findall(rb'<row r="(\d+)"', xml))
            self.width = max([self.width, *map(_column_number, set(re.findall(rb'<c r="([A-Z]+)', xml)))])
        self.height, self.size = max([self.height, *heights]), self.size + len(xml)
        self.special |= _percentages(xml, self.percent_styles) | _flawed_cells(xml, self.recalculates)
        self.links |= _links(xml)
        self.merges += _merges(xml)
        self.struck += _cells_with(xml, self.struck_styles)
        return True

    def _has_no_stray_cell(self, xml: bytes, digits: int) -> bool:
        """A quick test that each cell has an address, in the columns so far, with at most so many digits."""
        if not 0 < self.width <= 26 or _has_single_quotes(xml):
            return False
        return not re.search(rb'<c(?! r="[A-%c]\d{1,%d}")[ >]' % (ord("A") + self.width - 1, digits), xml)


def scan_sheet(package: Package, part: str) -> Scan:
    percent_styles = [style for style, kind in package.styles.items() if kind == "percentage"]
    recalculates = package.has_option("calcPr", "fullCalcOnLoad")
    scan = Scan(percent_styles, package.struck_styles, recalculates)
    with package.open(part) as stream:
        if all(map(scan.add, _whole_rows(stream))):
            return scan
    scan = Scan(percent_styles, package.struck_styles, recalculates)
    scan.add(in_plain_form(package.read(part)), is_known_plain=True)
    return scan


def _whole_rows(stream: IO[bytes]) -> Iterator[bytes]:
    """The XML in pieces that end where a row does, so that a large sheet is never all in memory."""
    waiting: list[bytes] = []
    while chunk := stream.read(_BYTES_AT_ONCE):
        rows, end, rest = chunk.rpartition(b"</row>")
        if end:
            yield b"".join([*waiting, rows, end])
            waiting.clear()
        waiting.append(rest)
    yield b"".join(waiting)


def _is_plain(xml: bytes) -> bool:
    return not (re.search(rb'<c(?! r=")[ >]', xml) or _has_single_quotes(xml))


def _has_single_quotes(xml: bytes) -> bool:
    return b"'" in xml and b"t='" in xml  # The first test is far quicker.


def in_plain_form(xml: bytes) -> bytes:
    """The XML as the patterns here expect it: no prefixes, and each cell starting with its address."""
    if b"<sheetData" in xml and _is_plain(xml):
        return xml
    root = etree.fromstring(xml, PARSER)
    for element in root.iter(etree.Element):
        element.tag = etree.QName(element).localname
    row_number = 0
    for row in root.iterfind("sheetData/row"):
        row_number = int(row.get("r", row_number + 1))
        column = 0
        for cell in row.iterfind("c"):
            attributes = dict(cell.items())
            given = attributes.pop("r", "")
            column = _column_number(given.rstrip("0123456789").encode()) if given else column + 1
            cell.attrib.clear()
            cell.attrib.update({"r": given or f"{column_letters(column)}{row_number}", **attributes})
    etree.cleanup_namespaces(root)
    return etree.tostring(root)


def _flawed_cells(xml: bytes, recalculates: bool) -> dict[tuple[int, int], Flawed]:
    flaws = {}
    starts = {xml.rfind(b'<c r="', 0, hit.start()) for p in (_SUSPECT, _ERROR) for hit in p.finditer(xml)}
    for cell in filter(None, (_CELL.match(xml, start) for start in starts if start >= 0)):
        letters, row, attributes, inside = cell.groups()
        saved = _VALUE.search(inside)
        value = (saved[1] or b"").decode(errors="replace").strip() if saved else ""
        if b' t="e"' in attributes:
            flaw = Flawed("cell-error", value or "#ERROR")
        elif not _SUSPECT.search(inside) or b"<is>" in inside:
            continue
        elif not value and not (saved and b' t="str"' in attributes):
            flaw = not_calculated()
        elif recalculates and value == "0":
            flaw = Flawed("formula-zero", "0")
        else:
            continue
        if formula := _FORMULA.search(inside):
            flaw = replace(flaw, formula=html.unescape(formula[1].decode(errors="replace")))
        flaws[int(row), _column_number(letters)] = flaw
    return flaws


def _links(xml: bytes) -> dict[tuple[int, int], tuple[str, int, int]]:
    if b"</f><v>0</v>" not in xml:
        return {}
    return {
        position(cell): (
            html.unescape(sheet.decode(errors="replace")).strip("'").replace("''", "'"),
            *position(letters + row),
        )
        for cell, sheet, letters, row in _LINK.findall(xml)
    }


def _merges(xml: bytes) -> list[Merge]:
    found = _MERGE.findall(xml, max(xml.rfind(b"</row>"), 0))
    return [(int(top), int(bottom), _column_number(left)) for left, top, bottom in found]


def _cells_with(xml: bytes, styles: Sequence[int]) -> list[tuple[int, int]]:
    """The filled cells that have one of these styles."""
    style = b"|".join(b"%d" % style for style in styles)
    return list(
        map(position, re.findall(rb'<c r="(\w+)"[^>]* s="(?:%b)"[^>]*(?<!/)>' % style, xml) if styles else ())
    )


def _percentages(xml: bytes, styles: Sequence[int]) -> dict[tuple[int, int], Percentage]:
    """The numbers that have one of these styles."""
    if not styles:
        return {}
    style = b"|".join(b"%d" % style for style in styles)
    start = rb'<c r="(\w+)"(?![^>]* t="[^n])[^>]* s="(?:%b)"[^>]*(?<!/)>' % style
    cell = start + rb"(?:<f[^>]*/>|<f[^>]*>[^<]*</f>)?<v>(-?\d*\.?\d+(?:[eE]-?\d+)?)<"
    return {position(name): Percentage(value) for name, value in re.findall(cell, xml)}


def position(name: bytes) -> tuple[int, int]:
    """The row and the column of a cell such as b"C12"."""
    letters = name.rstrip(b"0123456789")
    return int(name[len(letters) :]), _column_number(letters)


def _column_number(letters: bytes) -> int:
    return column_number(letters.decode())
