"""A row per player, with a column of scores for each round. Someone who didn't play has a blank.

Player  Week 1  Week 2  Total
Ana     10      6       16
"""

import numpy as np

from scorebook.cells.sheet_names import label_in
from scorebook.core.answers import IGNORE, Way
from scorebook.core.arrays import Ints
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.spelling import fold
from scorebook.model.setting import Bearing
from scorebook.model.settings import bearing_on
from scorebook.read.blocks import Stack
from scorebook.read.layouts.name_headers import columns_of_numbers, has_result, is_our_word
from scorebook.read.layouts.table import FoundTable, LayoutKind, seats_under
from scorebook.read.lines import Roles, sort_lines
from scorebook.read.survey import block_of

_CLOSE = 0.051
"""A total may be rounded to one decimal."""


def read(stack: Stack, log: Log) -> FoundTable | None:
    sheet, grid, top = stack.sheet, stack.sheet.grid, stack.top
    names = [column for column in stack.headed if sheet.fields[top, column] == "player"]
    rounds = _columns_of_rounds(stack)
    if len(names) != 1 or len(rounds) < 2 or "typed_score" not in sheet.spec.results:
        return None
    lines, footers = sort_lines(stack, stack.lines, Roles(names, rounds, []))
    # Round by round, so that the rounds keep their order.
    each_round, each_line = np.nonzero(has_result(sheet)[block_of(lines, rounds)].T)
    lines, columns = lines[each_line], np.array(rounds)[each_round]
    scores = grid.pick(lines, columns)
    if 2 * sheet.numeric[lines, columns].sum() <= len(lines):
        return None
    _ask_about_other_numbers(stack, [*names, *rounds], lines, log)
    _ask_about_total(stack, rounds, lines, log)
    fields = {"round": grid.pick(top, columns), "player": grid.pick(lines, names[0]), "typed_score": scores}
    rows = seats_under(grid.address(top, names[0]), fields, {}, scores.at)
    return FoundTable(stack, LayoutKind.PLAYERS_DOWN, rows, lines, np.append(footers, lines), {}, rounds)


def _columns_of_rounds(stack: Stack) -> list[int]:
    """The columns that are headed by a round, a game, a date or a plain number."""
    texts = {column: stack.sheet.text(stack.top, column) for column in stack.headed}
    return [
        column for column, text in texts.items() if text.isdecimal() or label_in(text, stack.sheet.settings)
    ]


def _ask_about_other_numbers(stack: Stack, known: list[int], lines: Ints, log: Log) -> None:
    """Asks about each column of numbers that may be a round too, such as "Rond 3" or Bonus."""
    sheet, top = stack.sheet, stack.top
    for column in (
        c for c in columns_of_numbers(stack) if c not in known and sheet.is_number[lines, c].any()
    ):
        header = sheet.text(top, column)
        if not (sheet.meaning(top, column) or is_our_word(header)):
            message = Phrase("{header:quoted} was not counted. If it is a round, head it like the others.")
            at, ways = sheet.grid.address(top, column), [Way(Phrase("If not"), IGNORE, header)]
            log.add("column-unclear", message, at, header=header, ways=ways)


def _ask_about_total(stack: Stack, rounds: list[int], lines: Ints, log: Log) -> None:
    """Asks about a Total that isn't the rounds' sum, unless the settings give another way to a total."""
    sheet, settings = stack.sheet, stack.sheet.settings
    has_own_way = settings.rounds or not settings.given.keys().isdisjoint(bearing_on(Bearing.TOTALS))
    if has_own_way or any(entry.adjustment for entry in settings.players.values()) or log.affects_standings:
        return
    sums = np.nansum(sheet.numbers[block_of(lines, rounds)], axis=1)
    for column in (c for c in stack.headed if fold(sheet.text(stack.top, c)) in ("total", "gesamt", "summe")):
        totals = sheet.numbers[lines, column]
        if (differs := np.abs(totals - sums) > _CLOSE).any():
            message = Phrase(
                "This Total is {total}, but its rounds add up to {sum}, which was used. Correct it; or if "
                "not every result counts, set Best results."
            )
            row, header = int(differs.argmax()), sheet.text(stack.top, column)
            at = sheet.grid.address(lines[row], column)
            log.add("score-mismatch", message, at, total=totals[row], sum=sums[row], if_own=header)
