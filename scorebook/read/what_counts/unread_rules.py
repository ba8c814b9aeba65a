"""The rules for a block that no layout could read. It is never counted, but may be asked about."""

import numpy as np

from scorebook.cells.headers import is_total
from scorebook.core.language import Phrase
from scorebook.core.spelling import fold
from scorebook.model.checks import Verdict
from scorebook.read.what_counts.rules import BlockRule, Counted, first_to_fit
from scorebook.read.what_counts.unread_blocks import UnreadBlock


def _is_nearly_a_table(block: UnreadBlock, results: Counted) -> bool:
    """Whether it has names and numbers, and either a new round or the main table's headers but for a slip."""
    main, ours = results.main, {*block.sheet.spec.results, "typed_score"}
    lacks_one = len(main.seats.headers - set(map(fold, block.headers))) <= 1 and len(main.seats.headers) > 2
    is_new = _has_a_new_round(block, results)
    if block.faults:
        return is_new or lacks_one
    if block.header is None or not (block.names.any(axis=1) & block.has_number).any():
        return False
    has_a_slip = bool(ours & set(map(block.sheet.vocabulary.nearly, block.headers)) - set(block.fields))
    has_powers = "power" not in main.fields or (block.powers >= 0).any() or "centres" in block.fields
    has_seats = block.lines_with(results.index.players).any() or bool(ours & set(block.fields))
    return bool(has_a_slip or (has_powers and (lacks_one or (is_new and has_seats))))


def _has_a_new_round(block: UnreadBlock, results: Counted) -> bool:
    """Whether it names one by a number or by its sheet. Where there are no rounds, a board will do."""
    games = (game for game in block.games if results.index.is_new(*game))
    labels = {round_ if "round" in results.main.fields else board for round_, board in games} - {None}
    return any(str(label).isdecimal() for label in labels) or bool(
        block.label and block.label.round in labels
    )


def _has_lines_of_results(block: UnreadBlock, results: Counted) -> bool:
    """Whether it has no header, and has numbers in a counted table's columns or lines that could be seats."""
    main, is_under = results.main, _is_under_a_table(block, results)
    has_player = block.lines_with(results.index.players)
    if block.header is not None:  # A newcomer's line such as "Zed, absent" looks like a header.
        has_our_words = any(block.fields) or any(map(is_total, block.headers))
        is_in_line = block.header == block.area.top and block.area.columns == main.area.columns
        return is_under and is_in_line and not has_our_words and bool((has_player & block.has_number).any())
    if is_under and (has_player.any() or not block.title):
        return True
    has_name = np.asarray(block.names.any(axis=1))
    if "power" in main.fields:
        seats = (block.powers >= 0).any(axis=1) & block.has_number
        is_a_list_of_powers = (
            seats.sum() >= len(block.sheet.settings.map.powers) - 1 and not has_name[seats].any()
        )
        return bool(seats.any()) and not (is_a_list_of_powers and "player" in main.fields)
    is_as_wide = block.body.sum(axis=1) == max(main.area.right - main.area.left, 3)
    is_labelled = block.games != {(None, None)}
    seats = block.has_number & (has_player | (has_name & (is_as_wide | is_labelled)))
    return bool(seats.any()) and not block.title


def _is_under_a_table(block: UnreadBlock, results: Counted) -> bool:
    """Whether it has numbers where a counted table above it has its results."""
    area = block.area
    columns = set((np.flatnonzero(~np.isnan(block.numbers).all(axis=0)) + area.left).tolist())
    stacks = (
        (seats.table.stack, seats.table.value_columns)
        for seats in results.index.on_sheet[block.sheet.grid.number]
    )
    return any(
        stack.top < area.top
        and stack.columns.start <= area.left
        and area.right <= stack.columns.stop
        and not columns.isdisjoint(values)
        for stack, values in stacks
    )


def rule_for_unread(block: UnreadBlock, results: Counted | None) -> BlockRule[UnreadBlock]:
    """The first rule that fits. With no main table to go by, they are put more simply."""
    if results:
        return first_to_fit(FOR_UNREAD, block, results) or FOR_UNREAD[-1]
    may_be_seats = (block.powers >= 0 if block.sheet.on else block.names).any(axis=1) & block.has_number
    fits = (
        block.holds_a_board,
        bool(block.faults) or sum(key in block.sheet.spec.results for key in block.fields) > 1,
        block.header is None and may_be_seats.sum() > 1,
        True,
    )
    return FOR_UNREAD[fits.index(True)]


FOR_UNREAD: tuple[BlockRule[UnreadBlock], ...] = (
    BlockRule(
        Verdict.DOUBTFUL,
        Phrase("it holds a board's counts"),
        "seven powers with 34 centres under a header of your own",
        lambda block, results: block.holds_a_board,
    ),
    BlockRule(
        Verdict.DOUBTFUL,
        Phrase("it is nearly a table of results"),
        "a new round with one header misspelt",
        _is_nearly_a_table,
    ),
    BlockRule(
        Verdict.DOUBTFUL,
        Phrase("it has lines like results, with no header"),
        "a row that has slipped sideways",
        _has_lines_of_results,
    ),
    BlockRule(Verdict.OWN, Phrase("it holds no results"), "a budget, a schedule or a title"),
)
