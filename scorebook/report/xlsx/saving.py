"""Saves an openpyxl workbook in memory.

openpyxl writes each sheet to a temporary file, and doesn't notice if a full disk cuts it short.
"""

import io
import zipfile
from typing import Any

from openpyxl import Workbook
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.styles import Font
from openpyxl.styles.stylesheet import write_stylesheet
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter
from openpyxl.xml.functions import tostring

# The order that the format prescribes. With openpyxl's own, Microsoft's validator refuses every font.
Font.__elements__ = (
    *("b", "i", "strike", "condense", "extend", "outline", "shadow", "u", "vertAlign"),
    *("sz", "color", "name", "family", "charset", "scheme"),
)


class _InMemory(ExcelWriter):
    _archive: zipfile.ZipFile

    def write_worksheet(self, ws: Any) -> None:
        ws._drawing = SpreadsheetDrawing()
        ws._drawing.charts, ws._drawing.images = ws._charts, ws._images
        writer: Any = WorksheetWriter(ws, out=(xml := io.BytesIO()))
        writer.write()
        ws._rels = writer._rels
        self._archive.writestr(ws.path[1:], xml.getvalue())
        self.manifest.append(ws)


def saved(book: Workbook, compression: int = zipfile.ZIP_DEFLATED) -> bytes:
    content = io.BytesIO()
    _InMemory(book, zipfile.ZipFile(content, "w", compression)).save()
    return content.getvalue()


def saved_styles(book: Workbook) -> bytes:
    content: bytes = tostring(write_stylesheet(book))
    return content
