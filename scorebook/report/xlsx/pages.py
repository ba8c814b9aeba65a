"""Sets a sheet up for the screen and for paper."""

import numpy as np
from openpyxl.worksheet.pagebreak import Break
from openpyxl.worksheet.properties import Outline, PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from scorebook.core.addresses import column_letters
from scorebook.core.wording import say
from scorebook.report.xlsx.sheet import Sheet
from scorebook.report.xlsx.stream import storable
from scorebook.report.xlsx.styles import NAVY

MOST_BREAKS = 1000  # Excel allows 1,026.
# Inside the margins of A4 and Letter, in points: the greater width and lesser height; the lesser width.
_UPRIGHT, _SIDEWAYS = (540, 648), (770, 451)
_NARROWEST = {"portrait": 523, "landscape": 720}
_POINTS_A_DIGIT = 5.25


def last_cell(sheet: Sheet, columns: int | None = None) -> str:
    footnotes = len(sheet.footnotes) + bool(sheet.footnotes)
    return f"{column_letters(columns or len(sheet.fields))}{sheet.header_row + sheet.length + footnotes}"


def lay_out(page: Worksheet, sheet: Sheet, title: str, status: str) -> None:
    for position, column in enumerate(sheet.fields, 1):
        page.column_dimensions[column_letters(position)].width = round(column.width, 1)
        page.column_dimensions[column_letters(position)].hidden = column.is_hidden
    if sheet.folded_columns:
        _fold(page, len(sheet.fields) - sheet.folded_columns, len(sheet.fields))
    last_row, printed = sheet.header_row + sheet.length, len(sheet.fields[: sheet.printed_columns])
    if sheet.is_header_frozen:
        page.freeze_panes = f"{column_letters(sheet.frozen_columns + 1)}{sheet.header_row + 1}"
    if sheet.is_sortable:
        page.auto_filter.ref = f"A{sheet.header_row}:{column_letters(len(sheet.fields))}{last_row}"
    page.sheet_view.showGridLines = not sheet.ruled
    for row in (*range(1, sheet.header_row), *range(last_row + 2, last_row + 2 + len(sheet.footnotes))):
        page.merge_cells(start_row=row, end_row=row, start_column=1, end_column=printed)

    page.print_title_rows = f"{sheet.header_row}:{sheet.header_row}"
    if printed < len(sheet.fields):
        page.print_area = f"A1:{last_cell(sheet, printed)}"
    set_up_paper(page, landscape=sheet.is_landscape, one_page_wide=sheet.one_page_wide)
    page.page_setup.fitToHeight = int(sheet.one_page_tall)
    if not sheet.one_page_wide and sheet.frozen_columns:
        page.print_title_cols = f"A:{column_letters(sheet.frozen_columns)}"
    breaks = _breaks_between_games(sheet)
    page.row_breaks.brk = [Break(id=row) for row in breaks]  # Appending takes time with their square.
    if page.oddHeader is not None:
        # In a print header & starts a code, and the whole may not pass 255 characters.
        page.oddHeader.left.text = storable(title)[:90].replace("&", "&&")
        page.oddHeader.right.text = f"{page.title}{status}"
        if sheet.caption:
            centre = page.oddHeader.center
            centre.text = sheet.caption
            centre.size, centre.font, centre.color = 20, "Calibri,Bold", NAVY
            page.page_margins.top = 1.4
    for add in sheet.extras:
        add(page)
    if page.row_breaks.brk and not breaks and sheet.one_page_wide:
        fix_scale(page, printed)


def _fold(page: Worksheet, shown: int, last: int) -> None:
    """Hides the columns after those shown, in a group whose button is over the last of those."""
    page.sheet_properties.outlinePr = Outline(summaryRight=False)
    page.column_dimensions[column_letters(shown)].collapsed = True
    for position in range(shown + 1, last + 1):
        column = page.column_dimensions[column_letters(position)]
        column.outlineLevel, column.hidden = 1, True


def fix_scale(page: Worksheet, columns: int) -> None:
    """For a sheet that needs its page breaks. Excel may pass over them if it fits a page's width."""
    width = _POINTS_A_DIGIT * sum(
        column.width
        for column in (page.column_dimensions[column_letters(n + 1)] for n in range(columns))
        if not column.hidden
    )
    # It leaves a quarter spare, since columns are wider where Calibri is replaced by another font.
    room = _NARROWEST[page.page_setup.orientation or "portrait"]
    page.sheet_properties.pageSetUpPr = None
    page.page_setup.scale = min(max(int(73 * room / width), 10), 100)


def set_up_paper(page: Worksheet, *, landscape: bool, one_page_wide: bool) -> None:
    page.page_setup.orientation = "landscape" if landscape else "portrait"
    page.page_margins.left = page.page_margins.right = 0.5
    if one_page_wide:
        page.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        page.page_setup.fitToWidth, page.page_setup.fitToHeight = 1, 0
    if page.oddFooter is not None:
        page.oddFooter.left.text = say("Printed {date} {time}", date="&D", time="&T")
        page.oddFooter.center.text = say("Page {page} of {pages}", page="&P", pages="&N")


def _breaks_between_games(sheet: Sheet) -> list[int]:
    """The rows after which to start a page. It errs on the short side, so that no other break is needed."""
    if sheet.games is None:
        return []
    width, height = _SIDEWAYS if sheet.is_landscape else _UPRIGHT
    shrunk = max(sheet.printed_width * _POINTS_A_DIGIT / width, 1) if sheet.one_page_wide else 1
    room = 0.97 * height * shrunk - 54  # The header takes up to three lines.
    bottoms = np.cumsum(
        np.where(sheet.row_lines > 1, sheet.row_lines * sheet.line_height + 2, sheet.line_height)
    )
    ends = np.flatnonzero(np.diff(sheet.games))
    ends_at, top = bottoms[ends], 0.0
    breaks: list[int] = []
    while len(ends) and bottoms[-1] - top > room and len(breaks) < MOST_BREAKS:
        last = max(
            np.searchsorted(ends_at, top + room, side="right") - 1,
            np.searchsorted(ends_at, top, side="right"),
        )
        if last == len(ends):
            break
        top = ends_at[last]
        breaks.append(int(ends[last]) + 1 + sheet.header_row)
    return breaks
