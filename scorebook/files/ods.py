"""OpenDocument spreadsheets, read sparsely from their XML.

calamine would need a second pass for error cells, merges and the extent, and can take 2 GB over one
stray cell, so this one pass reads the values too.
"""

import datetime as dt
import re
from collections.abc import Iterator
from functools import partial
from typing import IO

from lxml import etree

from scorebook.core.parsing import Flawed, Percentage
from scorebook.core.wording import say
from scorebook.files.grid import Merge, SheetLoader, not_calculated, sparse_grid
from scorebook.model.source import MAX_RESULT_ROWS, too_large

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_MOST_REPEATED = 4 * MAX_RESULT_ROWS


def sheets(content: IO[bytes]) -> Iterator[SheetLoader]:
    hidden_styles = set()
    cells: dict[tuple[int, int], object] = {}
    merges: list[Merge] = []
    row = repeated = 0
    tags = (f"{_STYLE}style", f"{_TABLE}table-row", f"{_TABLE}table")
    with content:
        for _, element in etree.iterparse(content, tag=tags, resolve_entities=False):
            if element.tag == tags[0]:
                if any(child.get(f"{_TABLE}display") == "false" for child in element):
                    hidden_styles.add(element.get(f"{_STYLE}name"))
            elif element.tag == tags[1]:
                times = int(element.get(f"{_TABLE}number-rows-repeated", 1))
                for column, across, down, value in _filled_cells(element):
                    repeated += times * across - 1
                    if repeated > _MOST_REPEATED:
                        raise too_large(
                            say("repeats a value over more than {most:,} cells", most=_MOST_REPEATED)
                        )
                    for r in range(row + 1, row + 1 + times):
                        for c in range(column, column + across):
                            cells[r, c] = value
                    if down > 1:
                        merges.append((row + 1, row + down, column))
                row += times
                element.clear()
            else:
                name = element.get(f"{_TABLE}name", "")
                hidden = element.get(f"{_TABLE}style-name") in hidden_styles
                yield name, partial(sparse_grid, name, cells=cells, merges=merges), hidden
                cells, merges, row = {}, [], 0
                element.clear()


def _filled_cells(row: etree._Element) -> Iterator[tuple[int, int, int, object]]:
    """Each value with its column, how often it repeats across, and how far down it is merged."""
    column = 1
    for cell in row.iterchildren(etree.Element):
        across = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
        if cell.tag == f"{_TABLE}table-cell" and (value := _value(cell)) is not None:
            yield column, across, int(cell.get(f"{_TABLE}number-rows-spanned", 1)), value
        column += across


def _value(cell: etree._Element) -> object:
    """A value that Python has no type for, such as a date in the year 32767, is the text that it shows."""
    try:
        return _typed_value(cell)
    except (ValueError, OverflowError):
        return _text(cell) or next((v for key, v in cell.items() if key.endswith("-value")), None)


def _typed_value(cell: etree._Element) -> object:
    kind = cell.get(f"{_OFFICE}value-type")
    if cell.get(f"{_CALC}value-type") == "error":
        return Flawed("cell-error", _text(cell) or "#ERROR", _formula(cell))
    if kind in ("float", "percentage", "currency"):
        return (Percentage if kind == "percentage" else float)(cell.get(f"{_OFFICE}value", ""))
    if kind == "boolean":
        return cell.get(f"{_OFFICE}boolean-value") == "true"
    if kind == "date":
        stamp = cell.get(f"{_OFFICE}date-value", "")
        return dt.datetime.fromisoformat(stamp) if "T" in stamp else dt.date.fromisoformat(stamp)
    if kind == "time":
        return _duration(cell.get(f"{_OFFICE}time-value", ""))
    if kind is None and len(cell) == 0 and cell.get(f"{_TABLE}formula"):
        return not_calculated(_formula(cell))
    return cell.get(f"{_OFFICE}string-value") or _text(cell) or None


def _formula(cell: etree._Element) -> str:
    return cell.get(f"{_TABLE}formula", "").partition("=")[2]


def _text(cell: etree._Element) -> str:
    return "\n".join(map(_inner_text, cell.iterfind(f"{_TEXT}p"))) if len(cell) else ""


def _inner_text(element: etree._Element) -> str:
    if element.tag == f"{_TEXT}s":
        return " " * min(int(element.get(f"{_TEXT}c", 1)), 100)
    if element.tag in (f"{_TEXT}tab", f"{_TEXT}line-break"):
        return "\t" if element.tag == f"{_TEXT}tab" else "\n"
    return (element.text or "") + "".join(_inner_text(child) + (child.tail or "") for child in element)


def _duration(text: str) -> dt.time | dt.timedelta:
    parts = re.fullmatch(r"(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?", text)
    if not parts:
        raise ValueError(text)
    days, hours, minutes, seconds = (float(parts[1] + (part or "0")) for part in parts.groups()[1:])
    length = dt.timedelta(days=days, hours=hours, minutes=minutes, seconds=seconds)
    return (dt.datetime.min + length).time() if dt.timedelta(0) <= length < dt.timedelta(days=1) else length
