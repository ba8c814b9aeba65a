"""Draws the calculator: its Standings, Games, Totals and Rules."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, cast

import numpy as np
from openpyxl.formatting.rule import Rule
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.worksheet import Worksheet

from scorebook.calculator.expressions.expression import (
    CellSource,
    LiveSheet,
    Model,
    sheet_reference,
    text_literal,
)
from scorebook.calculator.expressions.layout import Layout, LiveColumn
from scorebook.calculator.expressions.names import RuleCells
from scorebook.calculator.games_sheet import GamesSheet
from scorebook.calculator.scores import live_games
from scorebook.calculator.standings_sheet import HEADER_ROW, LiveStandings
from scorebook.calculator.totals_sheet import LiveTotals
from scorebook.core.addresses import column_letters
from scorebook.core.arrays import Bools, Ints, blanks, objects
from scorebook.core.language import ENGLISH, Phrase, spoken, translated
from scorebook.core.wording import say
from scorebook.model.event import GROUPINGS, Ranked, RankedEvent
from scorebook.report.tables.contents import why_no_calculator
from scorebook.report.tables.table import decimals_for
from scorebook.report.xlsx.forms import FormField, validate
from scorebook.report.xlsx.sheet import FormulaText, Sheet, SheetColumn, text_width
from scorebook.report.xlsx.styles import (
    CENTRED,
    GREY,
    HEADER,
    OFFICIAL_HEADER,
    PALE_GOLD,
    SUBTITLE,
    TEXT,
    TITLE,
    number_style,
    solid,
)
from scorebook.report.xlsx.workbook import write_sheets

_RULES = Phrase("Rules")
_SCRATCH_PAD = Phrase(
    "This is a scratch pad: change the tinted cells on Games or Rules, and watch the totals. Corrections "
    "belong in the input. Don't sort or move rows."
)
_WIDEST_PRINTED = 400
_INPUT = {"fill": PALE_GOLD, "colour": "0000C0"}
_FIGURES = ("Total", "Published", "Difference", "Score", "Official")


def write_calculator(event: Ranked) -> bytes:
    """The calculator, as an xlsx file. Raises ValueError if there can be none."""
    if why := why_no_calculator(event):
        raise ValueError(why)
    assert isinstance(event, RankedEvent)
    model = Model()
    games = live_games(event, model)
    standings = LiveStandings(event, LiveTotals(event, games)) if len(event.players) else None
    of_groups = [_of_groups(event, by, games) for by, group in event.groups.items() if len(group.players)]
    layout = Layout(model)
    sheets = [_games(layout, games.sheet), _rules(games.rules, layout)]
    if standings:
        sheets.insert(0, _standings(layout, standings, event.title))
        sheets.insert(2, _drawn(layout, standings.totals.sheet, frozen=2))
    for group in of_groups:
        sheets += [_standings(layout, group, event.title), _drawn(layout, group.totals.sheet, frozen=3)]
    return write_sheets(
        {translated(sheet.name): sheet for sheet in sheets}, event.title, f" ({say('calculator')})"
    )


def _of_groups(event: RankedEvent, by: str, games: GamesSheet) -> LiveStandings:
    players, results = event.groups[by]
    event = replace(event, players=players, results=results, settings=replace(event.settings, top_board=None))
    return LiveStandings(event, LiveTotals(event, games, GROUPINGS[by]))


def _drawn(layout: Layout, live: LiveSheet, frozen: int) -> Sheet:
    columns = list(layout.columns(live))
    sheet = Sheet(
        live.name, list(map(_field, columns)), frozen_columns=frozen, is_sortable=False, landscape=True
    )
    sheet.printed_columns = sum(not c.expression.is_aside or c.expression in set(live.first) for c in columns)
    if folded := sum(live.is_folded(column.expression) for column in columns):
        sheet.folded_columns, sheet.printed_columns = folded, len(columns) - folded
    sheet.one_page_wide = sheet.printed_width < _WIDEST_PRINTED
    for position, column in enumerate(columns, 1):
        if column.expression.source is CellSource.INPUT:
            cells = f"{column_letters(position)}2:{column_letters(position)}{live.length + 1}"
            sheet.extras += [partial(validate, cells=cells, blank=_allowed(column)), partial(_tint, cells)]
    if len(starts := np.flatnonzero(np.diff(live.groups.ids, prepend=0))):
        sheet.ruled = False
        for drawn in sheet.fields:
            drawn.marks.append((np.append(starts, live.length) - 1, {"ruled": True}))
    return sheet


def _tint(cells: str, page: Worksheet) -> None:
    """Sets the tint for the inputs that are empty, which have no style of their own."""
    look = DifferentialStyle(fill=solid(PALE_GOLD))
    page.conditional_formatting.add(cells, Rule(type="expression", formula=["TRUE"], dxf=look))


def _allowed(column: LiveColumn) -> FormField:
    allowed = column.expression.allowed
    if allowed and isinstance(allowed[0], str):
        return FormField(column.header, choices=cast(Sequence[str], allowed))
    return FormField(column.header, between=cast(tuple[int, int], allowed) or None, is_number=True)


def _field(column: LiveColumn) -> SheetColumn:
    values, source = column.values, column.expression.source
    if values.dtype == object:
        values = np.where(values == "", blanks(len(values)), values)
    key = column.expression.header if isinstance(column.expression.header, Phrase) else None
    is_figure, is_official = key in _FIGURES, key in ("Total", "Score")
    style = CENTRED
    if values.dtype == object and any(isinstance(value, str) and len(value) > 4 for value in values):
        style = TEXT
    elif is_figure or (values.dtype != object and decimals_for(values) and source is not CellSource.INPUT):
        style = number_style(2 if is_figure else 3)
    style = (
        style._replace(**cast(Any, _INPUT))
        if source is CellSource.INPUT
        else style._replace(bold=is_official)
    )
    drawn = SheetColumn(column.header, values, style, OFFICIAL_HEADER if is_official else HEADER)
    drawn.formulas, drawn.errors, drawn.may_wrap = column.formulas, column.errors, False
    drawn.has_bare_blanks = True
    if column.expression.is_aside:
        drawn.style, drawn.header_style = style._replace(colour=GREY), HEADER._replace(fill=GREY)
    if key == "Check":
        drawn.header_style = HEADER
        drawn.style = TEXT._replace(colour="C00000", bold=True)
        drawn.narrowest = 20 if spoken() is ENGLISH else 34  # For the messages that an edit may bring.
    elif choices := _allowed(column).choices:
        drawn.narrowest = max(map(text_width, choices)) + 2
    return drawn


def _games(layout: Layout, live: LiveSheet) -> Sheet:
    sheet = _drawn(layout, live, frozen=[column.header for column in live.first].index("Player") + 1)
    sheet.games = live.groups.ids
    return sheet


def _standings(layout: Layout, standings: LiveStandings, title: str) -> Sheet:
    live = standings.sheet
    sheet = _drawn(layout, live, frozen=2)
    sheet.printed_columns, sheet.landscape = len(live.first), False
    for column in sheet.fields[len(live.first) :]:
        column.style = column.style._replace(colour=GREY)
    for column in sheet.fields[: len(live.first)]:
        column.narrowest = 14
    letters = layout.letters(standings.differs)
    count = f"SUM({letters}{HEADER_ROW + 1}:{letters}{HEADER_ROW + live.length})"
    agree = say("All totals agree with the published ones.")
    differ = say("Totals that differ from the published ones:") + " "
    differing = int(standings.differs.values.sum())
    verdict = FormulaText(f"{differ}{differing}" if differing else agree)
    verdict.formula = f"IF({count}=0,{text_literal(agree)},{text_literal(differ)}&{count})"
    sheet.title = [
        (say("{event}: calculator", event=title), TITLE),
        (verdict, SUBTITLE._replace(bold=True)),
        (say(_SCRATCH_PAD), SUBTITLE._replace(size=10)),
    ]
    return sheet


def _rules(rules: RuleCells, layout: Layout) -> Sheet:
    """The rules in words, over a line for each named cell or range that a formula uses."""
    lines = [line for line in rules.lines if line.cells in layout.used]
    rows = [np.atleast_1d(line.cells.values) for line in lines]
    values = np.full((len(lines), max(map(len, rows), default=1)), np.nan)
    for position, row in enumerate(rows):
        values[position, : len(row)] = row
    is_input = np.array([line.is_input for line in lines], dtype=bool)
    columns = [
        SheetColumn(say("Name in formulas"), objects(line.name for line in lines), narrowest=24),
        SheetColumn(say("Meaning"), objects(line.meaning for line in lines), narrowest=60),
    ]
    for position, cells in enumerate(values.T):
        marks: list[tuple[Bools | Ints, Mapping[str, Any]]] = [
            (is_input & ~np.isnan(cells), _INPUT),
            (~is_input, {"colour": GREY}),
        ]
        columns.append(
            SheetColumn(say("Value") if position == 0 else " ", cells, CENTRED, marks=marks, narrowest=8)
        )
    words = rules.words or [say("The official system isn't known: see Problems in the scored workbook.")]
    sheet = Sheet(
        _RULES,
        columns,
        [(say(_RULES), TITLE), *((text, SUBTITLE) for text in words)],
        is_sortable=False,
        landscape=True,
    )
    sheet.is_header_frozen = False

    def name_cells(page: Worksheet) -> None:
        for number, (line, row) in enumerate(zip(lines, rows, strict=True), sheet.header_row + 1):
            cells = f"$C${number}" + (
                f":${column_letters(len(row) + 2)}${number}" if line.cells.values.ndim else ""
            )
            name = DefinedName(line.name, attr_text=sheet_reference(_RULES) + cells)
            page.parent.defined_names[line.name] = name  # type: ignore[union-attr]
            if line.is_input:
                validate(page, cells.replace("$", ""), FormField(line.name, is_number=True))

    sheet.extras.append(name_cells)
    return sheet
