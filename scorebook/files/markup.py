"""What a web site's "export to Excel" often is: a web page, or Excel 2003's XML."""

import datetime as dt
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from lxml import etree, html

from scorebook.core.parsing import Flawed
from scorebook.core.wording import superscript
from scorebook.files.grid import Grid, Merge, SheetLoader, as_text_grid, sparse_grid

_EXCEL = "{urn:schemas-microsoft-com:office:spreadsheet}"
_MOST_SPANNED = 1000
_FOOTNOTE_MARK = re.compile(r"[*†‡]+|\[\w{1,3}\]")


def web_page(name: str, text: str, number: int) -> Grid:
    """The page's tables one under another, with its headings and captions on lines of their own."""
    page = html.document_fromstring(text.encode(), html.HTMLParser(encoding="utf-8", huge_tree=True))
    for line_break in page.iter("br"):
        line_break.tail = f" {line_break.tail or ''}"
    for raised in list(page.iter("sup")):
        if (mark := _shown(raised)).isdecimal() or _FOOTNOTE_MARK.fullmatch(mark):
            raised.clear(keep_tail=True)
            raised.text = superscript(mark) if mark.isdecimal() else ""  # 1² must not be read as 12.
    cells: dict[tuple[int, int], object] = {}
    merges: list[Merge] = []
    covered_to: dict[int, int] = {}  # For each column, the last row of a cell that spans down it.
    row = 0
    for element in page.iter("table", "tr", "caption", "p", "h1", "h2", "h3", "h4", "h5", "h6"):
        cell_around = next(element.iterancestors("td", "th"), None)
        if element.tag == "table":
            row, covered_to = row + bool(cells), {}
        elif element.tag != "tr" and (cell_around is None or cell_around.find(".//table") is not None):
            row += 1
            cells[row, 1] = _shown(element)
        elif element.tag == "tr" and element.find(".//table") is None:  # Others only lay the page out.
            row, column = row + 1, 1
            for cell in element.iterchildren("td", "th"):
                while covered_to.get(column, 0) >= row:
                    column += 1
                across, down = (_span(cell.get(name)) for name in ("colspan", "rowspan"))
                cells[row, column] = _shown(cell)
                if down > 1:
                    merges.append((row, row + down - 1, column))
                covered_to |= dict.fromkeys(range(column, column + across), row + down - 1)
    return as_text_grid(sparse_grid(name, number, cells, merges))


def _shown(element: etree._Element) -> str:
    return " ".join("".join(map(str, element.itertext())).split())


def _span(text: str | None) -> int:
    return min(max(int(text), 1), _MOST_SPANNED) if text and text.isdecimal() else 1


def xml_2003_sheets(root: etree._Element) -> Iterator[SheetLoader]:
    for sheet in root.iterfind(f"{_EXCEL}Worksheet"):
        name, hidden = sheet.get(f"{_EXCEL}Name", ""), "Hidden" in (sheet.findtext(".//{*}Visible") or "")
        yield name, partial(_xml_2003_grid, name, sheet), hidden


def _xml_2003_grid(name: str, sheet: etree._Element, number: int) -> Grid:
    cells: dict[tuple[int, int], object] = {}
    merges: list[Merge] = []
    row = 0
    for line in sheet.iter(f"{_EXCEL}Row"):
        row, column = int(line.get(f"{_EXCEL}Index", row + 1)), 0
        for cell in line.iterfind(f"{_EXCEL}Cell"):
            column = int(cell.get(f"{_EXCEL}Index", column + 1))
            if (data := cell.find(f"{_EXCEL}Data")) is not None:
                cells[row, column] = text = "".join(map(str, data.itertext()))
                with suppress(KeyError, ValueError):
                    cells[row, column] = _XML_2003_TYPES[data.get(f"{_EXCEL}Type", "")](text)
                merges.append((row, row + int(cell.get(f"{_EXCEL}MergeDown", 0)), column))
            column += int(cell.get(f"{_EXCEL}MergeAcross", 0))
    return sparse_grid(name, number, cells, [merge for merge in merges if merge[1] > merge[0]])


_XML_2003_TYPES: dict[str, Callable[[str], object]] = {
    "Number": float,
    "Boolean": lambda text: text == "1",
    "DateTime": dt.datetime.fromisoformat,
    "Error": partial(Flawed, "cell-error"),
}
