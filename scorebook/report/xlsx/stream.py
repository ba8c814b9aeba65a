"""Writes a sheet's rows as XML, a column at a time.

openpyxl builds everything else. Making a styled openpyxl cell for each value is several times slower,
and would turn text such as "=1+1" or "#N/A" into a formula or an error.
"""

import datetime as dt
import math
import re
import textwrap
from collections.abc import Callable, Iterator
from functools import partial
from html import escape
from itertools import count, repeat
from typing import Any

import numpy as np
from openpyxl.utils.datetime import to_excel

from scorebook.core.addresses import column_letters
from scorebook.core.arrays import (
    Coded,
    Ints,
    distinct,
    first_rows,
    group_ids,
    objects,
)
from scorebook.report.xlsx.sheet import FormulaText, Sheet, SheetColumn, lines_needed
from scorebook.report.xlsx.styles import Style

StyleId = Callable[[Style], int]

_CELLS_AT_ONCE = 30_000
# A cell's address is optional, and slow to compress. A simple reader may need it, so most sheets keep it.
_MOST_ROWS_WITH_ADDRESSES = 20_000
_ERROR = "#DIV/0!"
_LONGEST_TEXT = 32_767
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Excel would read _x0041_ as "A" unless its first underscore is itself escaped.
_ESCAPE_LIKE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_DATE_FORMATS = {
    dt.datetime: "yyyy-mm-dd hh:mm:ss",
    dt.date: "yyyy-mm-dd",
    dt.time: "hh:mm:ss",
    dt.timedelta: "[hh]:mm:ss",
}


def storable(text: str) -> str:
    """The text as a cell can hold it."""
    text = _FORBIDDEN.sub("\ufffd", text)
    if len(text) > _LONGEST_TEXT // 2 and len(units := text.encode("utf-16-le")) > 2 * _LONGEST_TEXT:
        return units[: 2 * _LONGEST_TEXT - 2].decode("utf-16-le", errors="ignore") + "…"
    return text


def sheet_data(sheet: Sheet, style_id: StyleId) -> Iterator[bytes]:
    """The sheetData element, in chunks."""

    def across(first: int, lines: list[tuple[str, Style]]) -> str:
        heights = (
            style.size * 1.4 * lines_needed(text, sheet.printed_width * 10 / style.size) + 3
            for text, style in lines
        )
        cells = ([_cell(text, style, style_id)] for text, style in lines)
        return "".join(map(_row, count(first), heights, cells))

    scale = sheet.line_height / 15
    lines = max(len(textwrap.wrap(column.header, int(column.width / scale) - 3)) for column in sheet.fields)
    headers = [_cell(column.header, column.header_style, style_id) for column in sheet.fields]
    header_row = _row(sheet.header_row, sheet.line_height * lines + 9, headers)
    yield f"<sheetData>{across(1, sheet.title)}{header_row}".encode()
    yield from _rows(sheet, style_id)
    yield f"{across(sheet.header_row + sheet.length + 2, sheet.footnotes)}</sheetData>".encode()


def _height(points: float) -> str:
    return f' ht="{min(points, 400):.1f}" customHeight="1">'


def _row(number: int, height: float, cells: list[str]) -> str:
    inside = "".join(f'<c r="{column_letters(i)}{number}"{cell}' for i, cell in enumerate(cells, 1))
    return f'<row r="{number}"{_height(height)}{inside}</row>'


def _rows(sheet: Sheet, style_id: StyleId) -> Iterator[bytes]:
    """The XML of a sheet's rows. A row's XML is some pieces joined by the row's number and a quotation mark,
    here 7":

    <row r="  7"  ><c r="A  7"   s="3"><v>12</v></c><c r="B  7"   s="3"/></row>

    In a very long sheet the cells have no addresses, so the number comes only once.
    """
    # LibreOffice doesn't fit a row to its wrapped text on opening, so such rows are given their height.
    lines, line_height = distinct(sheet.row_lines), sheet.line_height
    starts = ("", *(_height(line_height * n + 2) if n * line_height > 15 else ">" for n in lines.uniques[1:]))
    has_addresses = sheet.length <= _MOST_ROWS_WITH_ADDRESSES
    letters = map(column_letters, range(1, len(sheet.fields) + 1))
    ends = [*(f'<c r="{column}' if has_addresses else "<c" for column in letters), "</row>"]
    columns: list[Callable[[slice], list[str]]] = [
        partial(_looked_up, Coded(lines.codes, objects(starts) + ends[0])),
        *(_cells(f, sheet.ruled, style_id, end) for f, end in zip(sheet.fields, ends[1:], strict=True)),
    ]
    numbers = range(sheet.header_row + 1, sheet.header_row + 1 + sheet.length)
    step = max(_CELLS_AT_ONCE // len(columns), 1)
    for rows in (slice(start, start + step) for start in range(0, sheet.length, step)):
        labels, cells = [f'{number}"' for number in numbers[rows]], [column(rows) for column in columns]
        if has_addresses:
            yield "".join(map(str.join, labels, zip(repeat('<row r="'), *cells))).encode()
        else:
            yield "".join(map("".join, zip(repeat('<row r="'), labels, *cells))).encode()


def _cells(column: SheetColumn, ruled: bool, style_id: StyleId, end: str) -> Callable[[slice], list[str]]:
    """A function that gives, for any rows, what follows each cell's address, up to `end`."""
    styles = [column.style._replace(ruled=ruled, wrap=column.wraps)]
    codes, found = column.coded
    all_differ = len(found) > len(codes)  # Then nothing is gained by keeping each value's XML.
    if all_differ and len(codes) > _CELLS_AT_ONCE and not (column.marks or column.formulas):
        return lambda rows: _plain_cells(found[codes[rows]].tolist(), styles[0], style_id, end)
    chosen: Ints = np.zeros(len(codes), dtype=np.int64)
    for rows, changes in column.marks:
        before, inverse = np.unique(chosen[rows], return_inverse=True)
        chosen[rows] = len(styles) + inverse
        styles += [styles[index]._replace(**changes) for index in before]
    numbers = [style_id(style) for style in styles]
    if column.formulas:
        values = (
            np.where(column.errors, _ERROR, column.values.astype(object))
            if column.errors is not None
            else column.values
        )
        return lambda rows: [
            _formula_cell(formula, value, numbers[style]) + end
            for formula, value, style in zip(
                column.formulas[rows], values[rows].tolist(), chosen[rows].tolist(), strict=True
            )
        ]
    cells = [("/>" if column.has_bare_blanks else _cell(None, styles[0], style_id)) + end]
    if column.has_bare_blanks:
        chosen[codes == 0] = 0
    cells += _plain_cells(found[1:].tolist(), styles[0], style_id, end)
    if len(marked := np.flatnonzero(chosen)):
        codes = codes.astype(np.int64)
        kinds = group_ids(codes[marked], chosen[marked])
        first = marked[first_rows(kinds)]
        pairs = zip(found[codes[first]], chosen[first].tolist(), strict=True)
        codes[marked] = len(cells) + kinds
        cells += [_cell(value, styles[index], style_id, numbers[index]) + end for value, index in pairs]
    return partial(_looked_up, Coded(codes, objects(cells)))


def _looked_up(cells: Coded, rows: slice) -> list[str]:
    texts: list[str] = cells.uniques[cells.codes[rows]].tolist()
    return texts


def _plain_cells(values: list[Any], style: Style, style_id: StyleId, end: str) -> list[str]:
    """The cells' XML as `_cell` gives it, but quicker for only plain text or only numbers."""
    number, kinds = style_id(style), set(map(type, values))
    if kinds == {str} and _are_plain(values):
        before, after = f' s="{number}" t="inlineStr"><is><t>', f"</t></is></c>{end}"
        return [f"{before}{text}{after}" for text in values]
    if kinds <= {int, float} and all(map(math.isfinite, values)):
        before, after = f' s="{number}"><v>', f"</v></c>{end}"
        return [f"{before}{repr(value + 0).removesuffix('.0')}{after}" for value in values]
    return [_cell(value, style, style_id, number) + end for value in values]


def _are_plain(texts: list[str]) -> bool:
    """Whether they can all go into the XML just as they are."""
    joined = "|".join(["", *texts, ""])
    needs_care = ("&", "<", ">", "_x", "| ", " |", "||", "  ")
    is_short = max(map(len, texts)) <= _LONGEST_TEXT // 2
    return is_short and joined.isprintable() and not any(piece in joined for piece in needs_care)


def _cell(value: object, style: Style, style_id: StyleId, number: int | None = None) -> str:
    """One cell's XML. `number` is the style's id, if that is already known."""
    start = f' s="{style_id(style) if number is None else number}"'
    if isinstance(value, FormulaText):
        return _formula_cell(value.formula, value, style_id(style))
    if isinstance(value, str):
        return f'{start} t="inlineStr"><is>{_text(value)}</is></c>' if value else f"{start}/>"
    if isinstance(value, bool):
        return f'{start} t="b"><v>{value:d}</v></c>'
    if isinstance(value, (int, float)) and math.isfinite(value):
        return f"{start}><v>{str(value + 0).removesuffix('.0')}</v></c>"
    # Spreadsheet programs disagree about early dates, and have no time zones.
    if (isinstance(value, dt.date) and value.year <= 1900) or getattr(value, "tzinfo", None):
        return _cell(str(value), style, style_id)
    for kind, date_format in _DATE_FORMATS.items():
        if isinstance(value, kind):
            serial = to_excel(value)  # type: ignore[no-untyped-call]
            return _cell(serial, style._replace(format=date_format), style_id)
    return f"{start}/>"


def _formula_cell(formula: str, value: object, style: int) -> str:
    """A formula's XML, with its saved value, so that a preview shows it.

    A missing number is an empty text.
    """
    start = f' s="{style}"'
    if isinstance(value, float) and math.isfinite(value):
        return f"{start}><f>{escape(formula, quote=False)}</f><v>{repr(value + 0).removesuffix('.0')}</v></c>"
    text = escape(value, quote=False) if isinstance(value, str) else ""
    kind = "e" if text == _ERROR else "str"
    return f'{start} t="{kind}"><f>{escape(formula, quote=False)}</f><v>{text}</v></c>'


def _text(text: str) -> str:
    text = _ESCAPE_LIKE.sub("_x005F_", escape(storable(text), quote=False)).replace("\r", "&#13;")
    return f'<t xml:space="preserve">{text}</t>'
