"""A row per game, with a column for each player. Someone who didn't play has a blank.

Date        Ana  Bo  Cy
2027-03-01  52   47
"""

import numpy as np

from scorebook.core.arrays import Ints
from scorebook.core.labels import read_caption
from scorebook.sheets.layouts.by_game import label_columns, seats_of, table_of_games
from scorebook.sheets.layouts.name_headers import NameHeader, has_result, is_other_word
from scorebook.sheets.tables.captions import FoundTable, Wide
from scorebook.sheets.tables.survey import Survey


def read(survey: Survey, header: NameHeader) -> FoundTable | None:
    grid, (top, span, players, _) = survey.grid, header
    others = np.setdiff1d(np.arange(span.start, span.stop), players)
    before, labels = others[others < players[0]], label_columns(survey, top, others)
    # Under a header that isn't known, names in a column may be the players of a row per player.
    is_known = [c in labels.values() or is_other_word(grid.value(top, c)) for c in before.tolist()]
    if not all(is_known) or (len(before) and not labels):
        return None
    lines = _games(survey, header, before)
    # A Total among the scores, or to their right, is that of a score pad whose labels are there.
    if survey.totals[top + 1 : lines.max(initial=top) + 2, others[others > players[0]]].any():
        return None
    is_seat = has_result(survey)[np.ix_(lines, players)]
    if not (is_seat.sum(axis=1) > 1).any():
        return None
    scores = grid.pick(lines[:, None], players[None, :])
    names = grid.pick(np.full((len(lines), 1), top), players[None, :])
    seats = seats_of(
        {"player": names, "typed_score": scores}, {}, scores.at, grid.address(top, int(players[0]))
    )
    survey.set_aside[np.ix_(lines, players)] |= ~is_seat
    return table_of_games(survey, Wide.PLAYERS_ACROSS, top, span, lines, seats, is_seat, others)


def _games(survey: Survey, header: NameHeader, labels: Ints) -> Ints:
    """Lines that sum the games up are set aside. Another table ends them, and is left to `what_counts/`."""
    grid, lines = survey.grid, header.lines
    figures = (survey.numeric & grid.has_value)[np.ix_(lines, header.players)].sum(axis=1)
    words = has_result(survey)[np.ix_(lines, header.players)].sum(axis=1) - figures
    cells = np.ix_(lines, labels)
    sums_up = grid.each(lambda value: isinstance(value, str) and is_other_word(value), False)
    is_summary = (survey.totals | sums_up)[cells].any(axis=1)
    has_label = (survey.numeric | grid.each(lambda value: bool(read_caption(value)), False))[cells].any(
        axis=1
    )
    # A line with no label, that adds up those above it, is their total too.
    numbers = grid.each(lambda v: float(v) if type(v) in (int, float) else 0.0, 0.0)[
        np.ix_(lines, header.players)
    ]
    is_sum = np.isclose(2 * numbers, np.cumsum(numbers, axis=0)).all(axis=1) & (np.arange(len(lines)) > 1)
    is_summary |= is_sum & ~grid.has_value[cells].any(axis=1) & numbers.any(axis=1)
    after_gap = np.diff(lines, prepend=header.row) > 1
    is_other = ~has_label & ~is_summary & ((words > figures) | (after_gap & (figures < 2)))
    is_within = ~np.logical_or.accumulate(is_other | survey.in_a_table[lines, header.span].any(axis=1))
    survey.put_aside(lines[is_within & is_summary], header.span)
    games: Ints = lines[is_within & ~is_summary & (figures + words > 0)]
    return games
