"""Gives each table's roles and marks their look on a sheet."""

from dataclasses import replace
from functools import partial
from itertools import islice, takewhile

import numpy as np
from openpyxl.comments import Comment
from openpyxl.formatting.rule import Rule
from openpyxl.styles import Border, Font, Side
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.utils import quote_sheetname
from openpyxl.worksheet.hyperlink import Hyperlink
from openpyxl.worksheet.worksheet import Worksheet

from scorebook.core.addresses import column_letters
from scorebook.core.wording import say
from scorebook.report.tables.table import Mark, Role, Table, TableColumn
from scorebook.report.xlsx.chart import add_chart, add_chart_of_powers
from scorebook.report.xlsx.sheet import WIDEST, WIDEST_PORTRAIT, Sheet, SheetColumn, columns_that_print
from scorebook.report.xlsx.stream import storable
from scorebook.report.xlsx.styles import (
    ALERT,
    CENTRED,
    GREY,
    HEADER,
    INK,
    NAVY,
    OFFICIAL_HEADER,
    PALE_BLUE,
    PALE_GOLD,
    SEVERITY_FILLS,
    SUBTITLE,
    TEXT,
    TITLE,
    number_style,
    solid,
)

_WIDEST_UNPRINTED = 120
_MOST_SIDEWAYS, _MOST_ON_A_PAGE = 24, 70
_MOST_COMMENTS = 300
_MOST_QUALIFIERS = 8
_LOOKS: dict[Mark, dict[str, object]] = {
    Mark.FIRST: {"bold": True, "fill": PALE_GOLD},
    Mark.PROVISIONAL: {"italic": True, "fill": SEVERITY_FILLS["warning"]},
    Mark.AWAITED: {"fill": SEVERITY_FILLS["warning"]},
    Mark.DROPPED: {"strike": True, "colour": GREY},
    Mark.WON_OUTRIGHT: {"bold": True, "fill": PALE_BLUE},
    Mark.IN_RESULTS: {"bold": False, "italic": True, "colour": GREY},
    Mark.UNSCORED: {"fill": SEVERITY_FILLS["error"]},
    **{Mark[severity.upper()]: {"bold": True, "fill": fill} for severity, fill in SEVERITY_FILLS.items()},
}
_FINISHES = {
    Mark.WON_OUTRIGHT: (Font(bold=True, color="FFFFFF"), solid(NAVY)),
    Mark.TOP: (Font(bold=True), solid(PALE_BLUE)),
    Mark.ELIMINATED: (Font(italic=True, color=GREY), None),
}
_WIDTHS = {
    "Standings": {"Tie-break": 26, "Notes": 40, "Team": 30},
    "Scores": {"Problem": 160},
    "Working": {"Working": 110},
    "Problems": {"Sheet": 100, "Message": 100},
    "Changes": {"What": 40, "Was": 30, "Now": 24, "Effect": 60},
    "Careers": {"Notes": 70},
    "Checks": {"Check": 30, "Detail": 76},
    "About": {"Item": 48, "Detail": 100},
}
"""Past these, or past the usual width, text wraps."""


def draw(table: Table) -> Sheet:
    sheet = Sheet(
        table.name, [_field(table, column) for column in table.columns], frozen_columns=table.key_columns
    )
    sheet.extras.append(partial(_annotate, table))
    sheet.caption, sheet.games, sheet.is_hidden = table.caption, table.games, table.is_hidden
    for text in table.closing:  # An empty line leaves room to sign.
        sheet.footnotes += [("", SUBTITLE), (text, SUBTITLE._replace(size=10))]
    if table.title:
        title, status, remarks, provisional = table.title
        sheet.title = [
            (title, TITLE),
            (status, ALERT if provisional else SUBTITLE),
            (remarks, SUBTITLE._replace(bold=True)),
        ]

    def having(role: Role) -> list[SheetColumn]:
        return [f for f, column in zip(sheet.fields, table.columns, strict=True) if column.role is role]

    systems = having(Role.SYSTEM)
    first = sheet.fields[: len(list(takewhile(lambda c: c.role is not Role.SYSTEM, table.columns)))]
    match table.name:
        case "Standings":
            _fit_standings(sheet, table)
        case "Ceremony":
            _enlarge(sheet, 13)
            sheet.one_page_tall = sheet.length <= 40
        case "Boards":
            for column in first:
                column.widest = 36
            sheet.printed_columns = columns_that_print(first + systems[:1], systems[1:])
        case "Powers":
            sheet.landscape = True
            sheet.extras.append(partial(add_chart_of_powers, table))
        case "Scores" if table.game_columns:
            sheet.ruled, sheet.one_page_wide = False, len(sheet.fields) <= 26
            sheet.printed_columns = len(sheet.fields) - len(having(Role.TEXT))
            for column in having(Role.TEXT):
                column.style = column.style._replace(size=10)
            for column in having(Role.TOTAL):
                column.style = column.style._replace(fill=PALE_GOLD)
            sheet.extras.append(partial(_highlight_games, table))
        case "Checks":
            sheet.one_page_tall = sheet.row_lines.sum() <= _MOST_ON_A_PAGE
        case "Working":
            sheet.ruled = False
        case "Compare":
            sheet.landscape, sheet.one_page_wide = True, len(systems) <= 10
            sheet.fields[-1].widest = 150 if len(systems) > 8 else WIDEST
            sheet.extras.append(partial(add_chart, table))
    return sheet


def _fit_standings(sheet: Sheet, table: Table) -> None:
    """Prints what players look for, upright if it can be, and on one page for a weekend's field."""
    roles = [column.role for column in table.columns]
    # Notes that few players have would make a wide, empty column.
    few_notes = (
        Role.NOTES in roles and 3 * (table.columns[roles.index(Role.NOTES)].values != "").sum() < sheet.length
    )
    unprinted = {Role.SYSTEM, Role.WORKING, Role.OWN, Role.ASIDE, *([Role.NOTES] if few_notes else [])}
    needed = sheet.fields[: len(list(takewhile(lambda role: role not in unprinted, roles)))]
    systems = [
        sheet.fields[n] for n in takewhile(lambda n: roles[n] is Role.SYSTEM, range(len(needed), len(roles)))
    ]
    sheet.printed_columns = columns_that_print(needed, systems, widest=WIDEST_PORTRAIT)
    # Wrapped text would make its rows taller on paper too.
    sheet.fields[sheet.printed_columns :] = [
        replace(column, may_wrap=False, widest=_WIDEST_UNPRINTED)
        for column in sheet.fields[sheet.printed_columns :]
    ]
    if sheet.length <= _MOST_ON_A_PAGE:
        # On its side, a page holds too few players. Upright and shrunk, it can still be read.
        sheet.is_upright = sheet.length > _MOST_SIDEWAYS
        sheet.one_page_tall = sheet.is_upright or sheet.is_landscape


def _enlarge(sheet: Sheet, size: int) -> None:
    for column in sheet.fields:
        column.style, column.header_style = (
            column.style._replace(size=size),
            column.header_style._replace(size=size),
        )


def _field(table: Table, column: TableColumn) -> SheetColumn:
    drawn = SheetColumn(column.label, column.values, TEXT, OFFICIAL_HEADER if column.is_official else HEADER)
    drawn.is_hidden = column.is_hidden
    drawn.widest = _WIDTHS.get(table.name, {}).get(column.our_name, WIDEST)
    if column.decimals is not None:
        drawn.style = number_style(column.decimals)
    elif column.role in (Role.FACT, Role.SYSTEM) and not any(
        isinstance(v, str) and len(v) > 4 for v in drawn.coded.uniques
    ):
        drawn.style = CENTRED
    is_key = column.role in (Role.NAME, Role.TOTAL)
    drawn.style = drawn.style._replace(bold=is_key, colour=GREY if column.role is Role.ASIDE else INK)
    conditional = _FINISHES if table.game_columns else {}
    drawn.marks = [(rows, _LOOKS[mark]) for mark, rows in column.marks.items() if mark not in conditional]
    # They go before the figure, so that its digits stay in line. LibreOffice drops the indent of a cell that
    # differs from its neighbour in its number format alone, so they have a colour too.
    for qualifier, rows in islice(column.qualifiers.items(), _MOST_QUALIFIERS):
        both_signs = f'"{qualifier}"{drawn.style.format};"{qualifier}"-{drawn.style.format}'
        drawn.marks.append((rows, {"format": both_signs, "colour": NAVY}))
    if column.links:
        drawn.marks.append((np.array(list(column.links)), {"link": True}))
    return drawn


def _annotate(table: Table, page: Worksheet) -> None:
    comments = (
        (row, n, text) for n, column in enumerate(table.columns, 1) for row, text in column.comments.items()
    )
    for row, position, text in islice(comments, _MOST_COMMENTS):
        page.cell(row + 2, position).comment = Comment(
            storable(text)[:2000], "scorebook", height=130, width=340
        )
    scores = quote_sheetname(say("Scores"))
    for position, column in enumerate(table.columns, 1):
        for row, spot in column.links.items():
            cell = f"{column_letters(position)}{row + 2}"
            page[cell].hyperlink = Hyperlink(
                ref=cell, location=f"{scores}!{column_letters(spot.column + 1)}{spot.row + 2}"
            )


def _highlight_games(table: Table, page: Worksheet) -> None:
    """A line above each game, and a look for each finish. As conditional formats, they survive sorting."""

    def add(first: int, last: int, formula: str, look: DifferentialStyle) -> None:
        cells = f"{column_letters(first)}2:{column_letters(last)}{len(finish.values) + 1}"
        if len(finish.values):
            page.conditional_formatting.add(cells, Rule(type="expression", formula=[formula], dxf=look))

    labels = map(column_letters, range(1, table.game_columns + 1))
    new_game = "OR(" + ",".join(f"${letters}2<>${letters}1" for letters in labels) + ")"
    line = Border(top=Side(style="thin", color=NAVY))
    at, finish = next((n, column) for n, column in enumerate(table.columns, 1) if Mark.TOP in column.marks)
    # LibreOffice applies only the first rule that matches, so the ranges never overlap.
    for mark, (font, fill) in _FINISHES.items():
        if words := sorted(set(finish.values[finish.marks[mark]])):
            formula = "OR(" + ",".join(f'${column_letters(at)}2="{word}"' for word in words) + ")"
            add(at, at, f"AND({new_game},{formula})", DifferentialStyle(font=font, fill=fill, border=line))
            add(at, at, formula, DifferentialStyle(font=font, fill=fill))
    for first, last in ((1, at - 1), (at, at), (at + 1, len(table.columns))):
        add(first, last, new_game, DifferentialStyle(border=line))
