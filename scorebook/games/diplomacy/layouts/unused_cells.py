"""Makes sure that nothing which looks like a result goes unread without a word."""

import numpy as np

from scorebook.core.phrases import listed, quoted
from scorebook.games.diplomacy.counts import count_parser
from scorebook.games.diplomacy.layouts.power_cells import PowerCells, how_many
from scorebook.model.maps import Map
from scorebook.reading.cells.parsing import attempt
from scorebook.reading.tables.lines import log_passed_over
from scorebook.reading.tables.survey import Survey

_MOSTLY = 0.8


def report(survey: Survey, powers: PowerCells, on: Map) -> None:
    grid, parse_count = survey.grid, count_parser(on)
    has_results = bool(survey.taken.any())
    free = grid.typed & ~survey.taken
    named = np.where(free, powers.named, -1)
    if not (free & ((named >= 0) | survey.headings)).any():
        return
    counts = free & grid.each(lambda value: attempt(parse_count, value)[0] is not None, False)
    for column in np.flatnonzero((named >= 0).any(axis=0)).tolist():
        rows = np.flatnonzero(named[:, column] >= 0)
        above = np.flatnonzero(free[: rows[0]].sum(axis=1) > 1)
        header = int(above[-1]) if len(above) else None
        others = (free & ~survey.headings & ~survey.totals)[rows[0] : rows[-1] + 1, column].sum()
        # A column of nationalities has other countries in it too, or few of the seven.
        is_power_column = len(rows) >= _MOSTLY * others
        if is_power_column and how_many(named[:, column]) >= len(on.powers) - 1:
            _report_table(survey, header, int(rows[0]), column)
            continue
        if has_results or (is_power_column and len(rows) > 1):
            for row in rows[counts[rows, column + 1 : column + 4].any(axis=1)].tolist():
                if len(survey.text(row, column)) > 1:
                    log_passed_over(survey, row, column)
    for row, column in np.argwhere(free & (survey.fields == "Centres")).tolist():
        if counts[row, column + 1 : column + 9].sum() > 4:
            log_passed_over(survey, row, column)


def _report_table(survey: Survey, header: int | None, row: int, column: int) -> None:
    grid = survey.grid
    if header is None:
        found = "It has no headers."
    else:
        texts = (quoted(survey.text(header, c)) for c in np.flatnonzero(grid.typed[header]).tolist())
        found = f"Its headers are {listed(texts, most=30)}."
    has_scores = header is not None and (survey.fields[header] == "Score").any()
    advice = "Head the columns Power and Centres"
    advice += ", or set Official system to Recorded to use the typed scores." if has_scores else "."
    survey.log.add(
        "column-missing",
        f"This table lists the powers, but has no column of centres, so it was not read. {found} {advice} "
        "If it holds no results, put it on a hidden sheet.",
        grid.address(row if header is None else header, column),
    )
