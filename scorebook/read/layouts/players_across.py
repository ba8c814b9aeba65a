"""A row per game, with a column for each player. Someone who didn't play has a blank.

Date        Ana  Bo  Cy
2027-03-01  52   47
2027-03-08  x    x   x      played, with no score
"""

import numpy as np

from scorebook.core.answers import CONFIRM, IGNORE, Way
from scorebook.core.arrays import Ints, blanks
from scorebook.core.labels import read_caption
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.model.rows import Column
from scorebook.read.blocks import Stack
from scorebook.read.layouts.by_game import label_columns, table_of_games
from scorebook.read.layouts.by_player import columns_of_titles
from scorebook.read.layouts.name_headers import (
    ask_about_columns,
    columns_of_numbers,
    has_result,
    is_our_word,
    is_vouched_for,
    surely_names,
)
from scorebook.read.layouts.table import FoundTable, LayoutKind, ask_about_blank_headers, seats_under
from scorebook.read.lines import Roles, adds_up
from scorebook.read.survey import block_of


def read(stack: Stack, log: Log) -> FoundTable | None:
    sheet, grid, top = stack.sheet, stack.sheet.grid, stack.top
    numbered = columns_of_numbers(stack)
    names = surely_names(stack, numbered)
    if (
        len(names) < 2
        or "typed_score" not in sheet.spec.results
        or sheet.name_headings[top, stack.columns].any()
    ):
        return None
    players = _without_tallies(stack, names)
    others = [c for c in range(stack.columns.start, stack.columns.stop) if c not in players]
    if len(players) < 2 or not _has_only_labels_before(stack, players, others):
        return None
    labels = label_columns(stack, others)
    lines, footers = _games(stack, players, [column for column in others if column < players[0]], log)
    cells = block_of(lines, players)
    has_no_scores = ~sheet.numeric[cells].any(axis=1, keepdims=True)
    is_marked = grid.each(lambda value: value in ("x", "X"), False)[cells] & has_no_scores
    is_seat = has_result(sheet)[cells] | is_marked
    has_winners = any(sheet.meaning(top, column) == "winner" for column in others)
    if not ((sheet.numeric[cells] | (is_marked & has_winners)).sum(axis=1) > 1).any():
        return None
    unsure = [
        c for c in numbered if c not in names and c not in labels.values() and sheet.meaning(top, c) != "date"
    ]
    ask_about_columns(stack, [*players, *unsure], players, lines, log)
    ask_about_blank_headers(stack, lines, players, log)
    typed = grid.pick(lines[:, None], np.array(players)[None, :])
    scores = Column(np.where(is_marked.ravel(), blanks(1), typed.values), typed.at)
    fields = {
        "player": grid.pick(np.full((len(lines), 1), top), np.array(players)[None, :]),
        "typed_score": scores,
    }
    seats = seats_under(grid.address(top, players[0]), fields, {}, scores.at)
    return table_of_games(stack, LayoutKind.PLAYERS_ACROSS, lines, footers, seats, is_seat, others)


def _without_tallies(stack: Stack, names: list[int]) -> list[int]:
    """The columns without a first that counts the lines, or a last that adds up the others."""
    numbers = stack.sheet.numbers[block_of(stack.lines[:30], names)]
    numbers = numbers[~np.isnan(numbers[:, 1:]).all(axis=1)]
    counts = numbers[~np.isnan(numbers[:, 0]), 0]
    are_places = (np.nan_to_num(numbers, nan=1) <= len(names)).all() and not (numbers < 1).any()
    if (
        names[0] == stack.columns.start
        and len(counts) > 1
        and (np.diff(counts, prepend=0) == 1).all()
        and not are_places
    ):
        names, numbers = names[1:], numbers[:, 1:]
    sums = np.nansum(numbers[:, :-1], axis=1)
    return names[:-1] if len(names) > 2 and len(sums) > 1 and np.allclose(sums, numbers[:, -1]) else names


def _has_only_labels_before(stack: Stack, players: list[int], others: list[int]) -> bool:
    """Whether each other column up to the last player's is known. Under an unknown header, words may be the
    players of a row per player."""
    sheet, top, labels = stack.sheet, stack.top, label_columns(stack, others)
    known = (
        c in labels.values()
        or sheet.meaning(top, c) in ("winner", "reason")
        or sheet.totals[top, c]
        or is_our_word(sheet.grid.value(top, c))
        for c in others
        if c < players[-1]
    )
    return all(known) and (bool(labels) or players[0] == stack.columns.start)


def _games(stack: Stack, players: list[int], labels: list[int], log: Log) -> tuple[Ints, Ints]:
    """The lines that are games, and the footers. A word where the others have a date or a number is asked
    about."""
    sheet, grid, lines = stack.sheet, stack.sheet.grid, stack.lines
    of_labels, filled = block_of(lines, labels), grid.has_value[block_of(lines, players)].sum(axis=1)
    has_label = (sheet.numeric | grid.each(lambda value: bool(read_caption(value)), False))[of_labels].any(
        axis=1
    )
    has_word = np.asarray(grid.has_value[of_labels].any(axis=1) & ~has_label)
    says_so = (sheet.totals | grid.each(is_our_word, False))[of_labels].any(axis=1) & has_word
    # One word alone under a name is a remark, if it has no label.
    is_game = ~says_so & (
        (filled > 1) | sheet.numeric[block_of(lines, players)].any(axis=1) | (has_label & (filled > 0))
    )
    is_odd = is_game & has_word & (has_word[is_game].sum() <= has_label.sum())
    is_odd &= ~grid.has_value[block_of(lines, columns_of_titles(stack))].any(axis=1)  # Its date is as above.
    is_near_the_end = np.arange(len(lines)) >= len(lines) - 3
    may_add_up = is_odd | (is_game & ~has_label & ~has_word & is_near_the_end & (np.cumsum(is_game) > 2))
    is_footer = says_so | adds_up(sheet, lines, may_add_up, is_game & ~is_odd, Roles([], players, []))
    for position in np.flatnonzero(is_odd & ~is_footer).tolist():
        row = int(lines[position])
        column = next(column for column in labels if sheet.filled[row, column])
        if not is_vouched_for(sheet, word := sheet.text(row, column)):
            is_footer[position] = True
            ways = [Way(Phrase("If it is a game"), CONFIRM, word), Way(Phrase("If not"), IGNORE, word)]
            message = Phrase("The line {word:quoted} was not counted, since it is labelled unlike the games.")
            log.add("row-passed-over", message, grid.address(row, column), word=word, ways=ways)
    return lines[is_game & ~is_footer], lines[is_footer]
