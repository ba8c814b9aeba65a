"""The Compare sheet: ranks under each system, who would have won, and a chart of the leaders."""

from functools import partial

import numpy as np
from openpyxl.chart import LineChart, Reference
from openpyxl.chart.axis import ChartLines
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.drawing.line import LineProperties
from openpyxl.worksheet.pagebreak import Break
from openpyxl.worksheet.worksheet import Worksheet

from scorebook.arrays import group_text, objects
from scorebook.log import column_letters
from scorebook.report.contents import Contents
from scorebook.report.sheet import Field, Sheet
from scorebook.report.styles import CENTRED, OFFICIAL_HEADER, PALE_GOLD, RULE_GREY

_CHARTED_PLAYERS = 6
_CHARTED_SYSTEMS = 5
_FIRST_SYSTEM = 3
_LINES = (
    ("1F3864", "circle"),
    ("C55A11", "square"),
    ("548235", "triangle"),
    ("7030A0", "diamond"),
    ("2E9BD6", "circle"),
    ("7F7F7F", "square"),
)


def compare_sheet(contents: Contents) -> Sheet:
    standings, order = contents.standings, contents.standings.order
    ranks = {name: comparison.ranks[order] for name, comparison in standings.compared.items()}
    system, player = np.nonzero(np.array(list(ranks.values())) == 1)
    systems = [
        Field(name, values, CENTRED, marks=[(values == 1, {"bold": True, "fill": PALE_GOLD})])
        for name, values in ranks.items()
    ]
    fields = [
        Field("Rank", standings.ranking.ranks[order], CENTRED, OFFICIAL_HEADER),
        Field("Player", standings.ledger.players[order]),
        *systems,
        Field(
            "Would win under",
            group_text(player, objects(ranks)[system], len(order), ", "),
            widest=150 if len(systems) > 8 else 62,
        ),
    ]
    charted = np.array(list(ranks.values()))[:_CHARTED_SYSTEMS, :_CHARTED_PLAYERS]
    finish = (
        None
        if np.isnan(charted).all()
        else partial(_add_chart, charted.shape, float(np.nanmax(charted)), len(order), len(fields))
    )
    return Sheet(
        "Compare", fields, frozen_columns=2, one_page_wide=len(systems) <= 10, landscape=True, finish=finish
    )


def _add_chart(shape: tuple[int, ...], worst: float, rows: int, columns: int, page: Worksheet) -> None:
    systems, players = shape
    last = _FIRST_SYSTEM + systems - 1
    chart = LineChart()
    chart.title = "The leaders' rank under each system"
    chart.title.overlay = False  # type: ignore[union-attr]
    chart.add_data(
        Reference(page, min_col=_FIRST_SYSTEM - 1, max_col=last, min_row=2, max_row=players + 1),
        from_rows=True,
        titles_from_data=True,
    )
    chart.set_categories(Reference(page, min_col=_FIRST_SYSTEM, max_col=last, min_row=1, max_row=1))
    for series, (colour, symbol) in zip(chart.series, _LINES, strict=False):
        series.smooth = False
        series.marker.symbol, series.marker.size = symbol, 8
        series.marker.graphicalProperties = GraphicalProperties(solidFill=colour)
        series.graphicalProperties.line.solidFill, series.graphicalProperties.line.width = colour, 22_000
    chart.y_axis.scaling.orientation = "maxMin"
    chart.y_axis.scaling.min, chart.y_axis.scaling.max = 0, worst + 1
    chart.y_axis.majorUnit, chart.y_axis.number_format = max(worst // 10, 1), "0;;"
    chart.y_axis.majorGridlines = ChartLines(GraphicalProperties(ln=LineProperties(solidFill=RULE_GREY)))
    chart.x_axis.delete = chart.y_axis.delete = False
    chart.height, chart.width = 9, 17
    if columns < 10:
        page.add_chart(chart, f"{column_letters(columns + 2)}2")
    else:
        page.add_chart(chart, f"C{rows + 3}")
        page.row_breaks.append(Break(id=rows + 1))
