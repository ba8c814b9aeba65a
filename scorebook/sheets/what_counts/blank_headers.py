"""Warns where a blank header has cut players off a row per game, or off a score pad.

Date        Ana  Bo      Di
2027-03-01  52   47  31  40     the last two scores are lost
2027-03-01  52   47  99         a line's sum is no loss
"""

import numpy as np

from scorebook.core.arrays import Bools, Ints
from scorebook.core.language import Phrase
from scorebook.sheets.tables.captions import Wide
from scorebook.sheets.what_counts.kinds import lenient_number
from scorebook.sheets.what_counts.sheet_reading import SheetReading

_LAYOUTS = (Wide.PLAYERS_ACROSS, Wide.PAIRS, Wide.SCORE_PAD)


def warn_of_blank_headers(sheet: SheetReading) -> None:
    grid, tables = sheet.grid, [table for table in sheet.tables if table.wide in _LAYOUTS]
    if not (tables and sheet.left_over.any()):
        return
    numbers = grid.each(lambda value: lenient_number(value, None), np.nan)
    for table in tables:
        is_score = np.zeros_like(grid.has_value)
        is_score[grid.cells_at(table.rows["typed_score"].at)] = True
        rows, tops = np.flatnonzero(is_score.any(axis=1)), table.headers.tolist()
        for top, stop in zip(tops, [*tops[1:], grid.height], strict=True):
            lines = rows[(top < rows) & (rows < stop)]
            sums = np.nansum(numbers[lines], axis=1, where=is_score[lines], keepdims=True)
            may_be_scores = ~np.isnan(numbers[lines]) & ~np.isclose(numbers[lines], sums)
            gap = _gap(sheet, top, lines, np.flatnonzero(is_score[lines].any(axis=0)), may_be_scores)
            if gap is not None:
                message = Phrase(
                    "This column has no header, so the results were read only up to it. If it is a player's, "
                    "head it like the others. If not, set it apart with an empty column."
                )
                sheet.survey.log.add("column-passed-over", message, grid.address(top, gap))


def _gap(sheet: SheetReading, top: int, lines: Ints, of_scores: Ints, may_be_scores: Bools) -> int | None:
    """The nearest column with no header, if numbers are lost on the right, or a headed column on the left."""
    if not len(of_scores):
        return None
    is_headed, is_lost = sheet.grid.has_value[top], sheet.left_over[lines]
    is_filled = sheet.grid.has_value[lines].any(axis=0) | is_headed
    for side, is_a_loss in (
        (np.arange(of_scores[-1], sheet.grid.width), np.logical_or.reduce(is_lost & may_be_scores)),
        (np.arange(of_scores[0], -1, -1), is_lost.any(axis=0) & is_headed),
    ):
        adjoining = side[np.logical_and.accumulate(is_filled[side])]
        beyond = adjoining[np.logical_or.accumulate(~is_headed[adjoining])]
        if is_a_loss[beyond].any():
            return int(beyond[0])
    return None
