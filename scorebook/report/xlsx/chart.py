"""The charts: on Compare, the leaders' rank under each system; on an archive's Powers, how they do."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from openpyxl.chart import BarChart, LineChart, Reference
from openpyxl.chart.axis import ChartLines
from openpyxl.chart.data_source import AxDataSource, NumData, NumVal, StrData, StrRef, StrVal
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.drawing.line import LineProperties
from openpyxl.worksheet.pagebreak import Break
from openpyxl.worksheet.worksheet import Worksheet

from scorebook.core.addresses import column_letters
from scorebook.core.arrays import Array
from scorebook.core.wording import say
from scorebook.report.tables.table import Mark, Role, Table
from scorebook.report.xlsx.stream import storable
from scorebook.report.xlsx.styles import RULE_GREY

_MOST_PLAYERS = 6
_MOST_SYSTEMS = 5
_FIRST_SYSTEM = 3
_COLOURS = ("1F3864", "C55A11", "548235", "7030A0", "2E9BD6", "7F7F7F")
_SYMBOLS = ("circle", "square", "triangle", "diamond") * 2


def add_chart(table: Table, page: Worksheet) -> None:
    ranks = np.array([column.values for column in table.columns if column.role is Role.SYSTEM])
    ranks = ranks[:_MOST_SYSTEMS, :_MOST_PLAYERS]
    if np.isnan(ranks).all():
        return
    (systems, players), worst = ranks.shape, float(np.nanmax(ranks))
    rows, columns = len(table.columns[0].values), len(table.columns)
    last = _FIRST_SYSTEM + systems - 1
    chart = LineChart()
    chart.title = say("The leaders' rank under each system")
    chart.title.overlay = False  # type: ignore[union-attr]
    chart.add_data(
        Reference(page, min_col=_FIRST_SYSTEM - 1, max_col=last, min_row=2, max_row=players + 1),
        from_rows=True,
        titles_from_data=True,
    )
    chart.set_categories(Reference(page, min_col=_FIRST_SYSTEM, max_col=last, min_row=1, max_row=1))
    names = [column.label for column in table.columns if column.role is Role.SYSTEM][:systems]
    for series, player, own in zip(chart.series, table.columns[1].values, ranks.T, strict=False):
        _keep_values(series, player, names, own)
    for series, colour, symbol in zip(chart.series, _COLOURS, _SYMBOLS, strict=False):
        series.smooth = False
        series.marker.symbol, series.marker.size = symbol, 8
        series.marker.graphicalProperties = GraphicalProperties(solidFill=colour)
        series.graphicalProperties.line.solidFill, series.graphicalProperties.line.width = colour, 22_000
    chart.y_axis.scaling.orientation = "maxMin"
    chart.y_axis.scaling.min, chart.y_axis.scaling.max = 0, worst + 1
    chart.y_axis.majorUnit, chart.y_axis.number_format = max(worst // 10, 1), "0;;"
    chart.y_axis.majorGridlines = ChartLines(GraphicalProperties(ln=LineProperties(solidFill=RULE_GREY)))
    if chart.legend:
        chart.legend.overlay = False  # Unless it is told, Excel lays the legend over the plot.
    chart.x_axis.delete = chart.y_axis.delete = False
    chart.height, chart.width = 9, 17
    if columns < 10:
        page.add_chart(chart, f"{column_letters(columns + 2)}2")
    else:
        page.add_chart(chart, f"C{rows + 3}")
        page.row_breaks.append(Break(id=rows + 1))


def add_chart_of_powers(table: Table, page: Worksheet) -> None:
    """Adds the chart of the powers, from the first lines, which are everyone's."""
    headers = [column.our_name for column in table.columns]
    powers = int(np.sum(table.columns[0].marks[Mark.FIRST]))
    chart = BarChart(barDir="bar", gapWidth=60)
    chart.title, chart.legend = say("Mean score with each power"), None
    chart.title.overlay = False  # type: ignore[union-attr]
    scores = headers.index("Mean score") + 1
    chart.add_data(Reference(page, min_col=scores, min_row=1, max_row=powers + 1), titles_from_data=True)
    chart.set_categories(Reference(page, min_col=headers.index("Power") + 1, min_row=2, max_row=powers + 1))
    column = table.columns[scores - 1]
    _keep_values(
        chart.series[0], column.label, table.ours["Power"].values[:powers].tolist(), column.values[:powers]
    )
    chart.series[0].graphicalProperties.solidFill, chart.series[0].invertIfNegative = _COLOURS[0], False
    chart.x_axis.scaling.orientation, chart.x_axis.tickLblPos = "maxMin", "low"
    chart.y_axis.scaling.min = 0 if (table.columns[scores - 1].values[:powers] >= 0).all() else None
    chart.y_axis.majorGridlines = ChartLines(GraphicalProperties(ln=LineProperties(solidFill=RULE_GREY)))
    chart.y_axis.number_format, chart.y_axis.crosses = "General", "max"
    chart.x_axis.delete = chart.y_axis.delete = False
    chart.height, chart.width = 3.5 + 0.7 * min(powers, 40), 14
    page.add_chart(chart, f"{column_letters(len(headers) + 2)}2")


def _keep_values(series: Any, name: str, categories: Sequence[str], values: Array) -> None:
    """Stores them in the chart too. Without that it can be empty in Protected View and in previews."""

    def texts(words: Sequence[str]) -> StrData:
        return StrData(len(words), [StrVal(n, storable(word)) for n, word in enumerate(words)])

    known = [NumVal(n, v=str(value)) for n, value in enumerate(values.tolist()) if not np.isnan(value)]
    series.tx.strRef.strCache = texts([name])
    series.cat = AxDataSource(strRef=StrRef(series.cat.numRef.f, texts(categories)))
    series.val.numRef.numCache = NumData("General", len(values), known)
