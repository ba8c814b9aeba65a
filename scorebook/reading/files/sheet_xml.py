"""Scans an xlsx sheet's XML for error cells, stale formulas, merges and extent.

calamine reads an error or an uncalculated formula as an empty cell, and runs out of memory on a stray
cell far from the table. Regular expressions find both far faster than a second parse would.
"""

import html
import re
from collections.abc import Sequence
from dataclasses import replace

from lxml import etree

from scorebook.core.log import column_letters
from scorebook.reading.files.grid import Flawed, Merge, Percentage
from scorebook.reading.files.package import PARSER

_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"([^>]*)(?<!/)>(?!</c>)(.*?)</c>', re.DOTALL)
_ROW_OF_CELL = re.compile(rb'<c r="[A-Z]+(\d+)')
_SUSPECT = re.compile(rb"<f[ />]")
_FORMULA = re.compile(rb"<f(?: [^>]*)?(?<!/)>([^<]+)</f>")
_ERROR = re.compile(rb' t="e"')
_VALUE = re.compile(rb"<v(?: [^>]*)?(?<!/)>([^<]*)</v>|<v(?: [^>]*)?/>")
_MERGE = re.compile(rb'<mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')


def is_ordinary(xml: bytes) -> bool:
    """A quick test that most sheets pass, and that implies both plain form and `is_dense`."""
    last = _ROW_OF_CELL.match(xml, max(xml.rfind(b'<c r="'), 0))
    if not last or 26 * int(last[1]) > _most_cells(xml) or (b"'" in xml and b"t='" in xml):
        return False
    # A cell with no address, past column Z, or with more digits in its row than the last has.
    return not re.search(rb'<c(?! r="[A-Z]\d{1,%d}")[ >]' % len(last[1]), xml)


def is_dense(xml: bytes) -> bool:
    """Whether the rectangle up to the farthest cell is small, or mostly filled."""
    last = _ROW_OF_CELL.match(xml, max(xml.rfind(b'<c r="'), 0))
    height = max([int(last[1]) if last else 0, *map(int, re.findall(rb'<row r="(\d+)"', xml))])
    width = max(map(_column_number, set(re.findall(rb'<c r="([A-Z]+)', xml))), default=0)
    return height * width <= _most_cells(xml)


def _most_cells(xml: bytes) -> int:
    """calamine takes 32 bytes for each cell of the rectangle. It may have 64 MB, or four times the XML."""
    return max(2_000_000, len(xml) // 8)


def in_plain_form(xml: bytes) -> bytes:
    """The XML as the patterns here expect it: no prefixes, and each cell starting with its address."""
    has_addresses = xml.count(b"<c ") == xml.count(b'<c r="') and b"<c>" not in xml
    if has_addresses and b"<sheetData" in xml and b"t='" not in xml:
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


def flawed_cells(xml: bytes, recalculates: bool) -> dict[tuple[int, int], Flawed]:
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
            flaw = Flawed("formula-not-calculated", "(formula not calculated)")
        elif recalculates and value == "0":
            flaw = Flawed("formula-zero", "0")
        else:
            continue
        if formula := _FORMULA.search(inside):
            flaw = replace(flaw, formula=html.unescape(formula[1].decode(errors="replace")))
        flaws[int(row), _column_number(letters)] = flaw
    return flaws


def merges(xml: bytes) -> list[Merge]:
    found = _MERGE.findall(xml, max(xml.rfind(b"</sheetData>"), 0))
    return [(int(top), int(bottom), _column_number(left)) for left, top, bottom in found]


def percentages(xml: bytes, styles: Sequence[int]) -> dict[tuple[int, int], Percentage]:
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
    return _column_number(letters[:-1]) * 26 + letters[-1] - ord("A") + 1 if letters else 0
