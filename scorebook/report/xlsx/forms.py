"""The look of the workbooks that people type into: headers, drop-downs, limits and help.

Whatever is a `Phrase`, in a header, a choice or a cell, is written in the language spoken.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from openpyxl import Workbook
from openpyxl.formatting.rule import Rule
from openpyxl.styles import Border, Side
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from scorebook.core.addresses import column_letters
from scorebook.core.language import ENGLISH, Phrase, spoken, translated
from scorebook.core.wording import say
from scorebook.report.xlsx.sheet import lines_needed, text_width
from scorebook.report.xlsx.styles import (
    GREY,
    HEADER,
    NAVY,
    PALE_GOLD,
    PLAIN,
    SEVERITY_FILLS,
    TEXT,
    TITLE,
    Style,
    solid,
)

LAST_ROW = 2101
_HOW_TO = Phrase("How to")
_LONGEST_TITLE, _LONGEST_PROMPT = 32, 255
"""What Excel takes."""


@dataclass(frozen=True)
class FormField:
    """A column, or one cell, to be filled in."""

    header: str
    help: str = ""
    choices: Sequence[str] = ()
    between: tuple[int, int] | None = None
    width: int = 0
    choices_at: str = ""
    """A range of cells that holds the choices."""
    open_ended: bool = False
    """Whether something that isn't among the choices may be typed."""
    is_number: bool = False


def add_table(
    book: Workbook,
    name: str,
    columns: Sequence[FormField],
    rows: Iterable[Sequence[object]] = (),
    frozen: int = 0,
) -> Worksheet:
    page: Worksheet = book.create_sheet(translated(name))
    page.append([translated(column.header) for column in columns])
    for row in rows:
        page.append(list(map(_written, row)))
    for position, column in enumerate(columns, 1):
        letters = column_letters(position)
        HEADER.apply(page.cell(1, position))
        page.column_dimensions[letters].width = _width(column)
        if column.header == "Note":
            for line in range(2, page.max_row + 1):
                TEXT._replace(colour=GREY, italic=True).apply(page.cell(line, position))
        validate(page, f"{letters}2:{letters}{LAST_ROW}", column)
    page.row_dimensions[1].height = 32
    page.freeze_panes = f"{column_letters(frozen + 1)}2"
    page.print_title_rows = "1:1"
    _fit_page(page)
    return page


def _written(value: object) -> object:
    return translated(value) if isinstance(value, Phrase) else value


def _width(column: FormField) -> int:
    header = translated(column.header)
    if not column.width:
        return max(round(text_width(header)) + 4, 10)
    # The widths were chosen for English. A header may wrap, but not within a word.
    return max(column.width, round(max(map(text_width, header.split()), default=0)) + 2)


def add_settings(
    book: Workbook, settings: Sequence[tuple[FormField, bool]], values: dict[str, Sequence[object]]
) -> None:
    """Adds a Settings sheet.

    Each setting comes with whether it is a list. The reader stops at the Help column.
    """
    widest = max(text_width(translated(setting.header)) for setting, _ in settings)
    columns = [
        FormField(Phrase("Setting"), width=26 if spoken() is ENGLISH else max(26, round(widest) + 4)),
        FormField(Phrase("Value"), width=28),
        *[FormField("", width=11)] * 6,
        FormField(Phrase("Help"), width=70),
    ]
    page = add_table(book, Phrase("Settings"), columns, frozen=1)
    for row, (setting, is_list) in enumerate(settings, 2):
        Style(bold=True, ruled=True).apply(page.cell(row, 1, translated(setting.header)))
        for position in range(2, len(columns)):
            Style(fill=PALE_GOLD if is_list or position == 2 else None, ruled=True, align="left").apply(
                page.cell(row, position)
            )
        for position, value in enumerate(values.get(setting.header, ()), 2):
            page.cell(row, position).value = _written(value)  # type: ignore[assignment]
        text = translated(setting.help)
        Style(colour=GREY, size=10, wrap=True, ruled=True).apply(page.cell(row, len(columns), text))
        page.row_dimensions[row].height = 14 * lines_needed(text, 74) + 6
        validate(page, f"B{row}:{column_letters(len(columns) - 1) if is_list else 'B'}{row}", setting)


def add_how_to(book: Workbook, title: str, lines: Sequence[str], name: str = _HOW_TO) -> None:
    page = book.create_sheet(translated(name))
    page.sheet_view.showGridLines = False
    page.column_dimensions["A"].width = 110
    TITLE.apply(page.cell(1, 1, translated(title)))
    page.row_dimensions[1].height = 34
    for row, line in enumerate(map(translated, lines), 2):
        PLAIN._replace(wrap=True).apply(page.cell(row, 1, line))
        page.row_dimensions[row].height = 15 * lines_needed(line, 112) + 9
    _fit_page(page)


def highlight(page: Worksheet, columns: str, formula: str, lined: str = "") -> None:
    """Tints the columns ("E:E") where the formula holds, and draws a line above rows where `lined` does."""
    first, last = columns.split(":")
    tint, line = solid(SEVERITY_FILLS["warning"]), Border(top=Side(style="thin", color=NAVY))
    looks = {formula: DifferentialStyle(fill=tint)} if formula else {}
    if lined:
        both = {f"AND({lined},{formula})": DifferentialStyle(fill=tint, border=line)} if formula else {}
        looks = both | looks | {lined: DifferentialStyle(border=line)}
    for condition, look in looks.items():
        page.conditional_formatting.add(
            f"{first}2:{last}{LAST_ROW}", Rule(type="expression", formula=[condition], dxf=look)
        )


def _fit_page(page: Worksheet) -> None:
    page.page_setup.orientation, page.page_setup.fitToHeight = "landscape", 0
    page.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)


def validate(page: Worksheet, cells: str, blank: FormField) -> None:
    if not (blank.help or blank.choices or blank.choices_at or blank.between or blank.is_number):
        return
    rule = DataValidation(
        allow_blank=True, showInputMessage=bool(blank.help), showErrorMessage=not blank.open_ended
    )
    if blank.help:
        rule.promptTitle = translated(blank.header)[:_LONGEST_TITLE]
        rule.prompt = translated(blank.help)[:_LONGEST_PROMPT]
    if blank.choices or blank.choices_at:
        rule.type, rule.formula1 = (
            "list",
            blank.choices_at or _choices(page, list(map(translated, blank.choices))),
        )
    elif blank.between:
        rule.type, rule.operator = "whole", "between"
        rule.formula1, rule.formula2 = map(str, blank.between)
        rule.error = say(
            "Type a whole number from {least} to {most}.", least=blank.between[0], most=blank.between[1]
        )
    elif blank.is_number:
        rule.type, rule.operator, rule.formula1, rule.formula2 = "decimal", "between", "-1E+12", "1E+12"
        rule.error = say("Type a number.")
    rule.add(cells)
    page.add_data_validation(rule)


def _choices(page: Worksheet, choices: Sequence[str]) -> str:
    """Excel takes a list of up to 255 characters inline, with commas between. Any other goes on a hidden
    sheet."""
    inline = ",".join(choices)
    if len(inline) < 250 and not any("," in choice for choice in choices):
        return f'"{inline}"'
    book = page.parent
    assert isinstance(book, Workbook)
    name = say("Lists")
    lists = book[name] if name in book.sheetnames else book.create_sheet(name)
    lists.sheet_state = "hidden"
    position = lists.max_column + 1 if lists["A1"].value else 1
    for row, choice in enumerate(choices, 1):
        lists.cell(row, position, choice)
    return f"{name}!${column_letters(position)}$1:${column_letters(position)}${len(choices)}"


def new_book() -> Workbook:
    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.creator = "scorebook"
    return book
