"""Excel's old binary format. xlrd reads it sparsely; calamine would take 1.2 GB over one stray cell."""

import io
from collections.abc import Iterator
from functools import partial

import xlrd
from xlrd.compdoc import CompDocError

from scorebook.core.language import Phrase
from scorebook.core.parsing import Flawed, Percentage
from scorebook.files import calamine
from scorebook.files.grid import Grid, SheetLoader, sparse_grid
from scorebook.files.package import number_kind
from scorebook.files.xlsx import serial_date
from scorebook.model.source import protected, unsupported


def xls_sheets(content: bytes) -> Iterator[SheetLoader]:
    if "EncryptedPackage".encode("utf-16-le") in content:
        raise protected()
    try:
        book = xlrd.open_workbook(
            file_contents=content,
            logfile=io.StringIO(),
            ragged_rows=True,
            formatting_info=True,
            ignore_workbook_corruption=True,
        )
    except Exception as error:
        if "encrypted" in str(error):
            raise protected() from error
        if "Can't find workbook" in str(error):
            raise unsupported(Phrase("an Office document other than a workbook")) from error
        if _is_cut_short(content) or isinstance(error, CompDocError):
            raise
        yield from calamine.all_sheets(content, Phrase("an unusual form of Excel's old xls format"))
        return
    for sheet in book.sheets():
        yield sheet.name, partial(_grid, book, sheet), bool(sheet.visibility)


def _is_cut_short(content: bytes) -> bool:
    """Whether the container lacks some of the workbook that it says it holds."""
    try:
        container = xlrd.compdoc.CompDoc(content, logfile=io.StringIO())
        entry = next(entry for entry in container.dirlist if entry.name.lower() in ("workbook", "book"))
        return bool(len(container.get_named_stream(entry.name) or b"") < entry.tot_size)
    except Exception:
        return True


def _grid(book: xlrd.Book, sheet: xlrd.sheet.Sheet, number: int) -> Grid:
    kinds = {key: number_kind(found.format_str or "") for key, found in book.format_map.items()}
    percent_styles = {
        style for style, found in enumerate(book.xf_list) if kinds.get(found.format_key) == "percentage"
    }

    def value(cell: xlrd.sheet.Cell) -> object:
        match cell.ctype:
            case xlrd.XL_CELL_ERROR:
                return Flawed("cell-error", xlrd.error_text_from_code.get(int(cell.value), "#ERROR"))
            case xlrd.XL_CELL_DATE:
                return serial_date(float(cell.value), since_1904=bool(book.datemode))
            case xlrd.XL_CELL_BOOLEAN:
                return bool(cell.value)
            case xlrd.XL_CELL_NUMBER if cell.xf_index in percent_styles:
                return Percentage(cell.value)
        return cell.value

    cells = {
        (row + 1, column + 1): value(sheet.cell(row, column))
        for row in range(sheet.nrows)
        for column, content in enumerate(sheet.row_values(row))
        if content != ""
    }
    return sparse_grid(
        sheet.name, number, cells, [(top + 1, end, left + 1) for top, end, left, _ in sheet.merged_cells]
    )
