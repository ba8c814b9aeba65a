"""The rules that decide each block. What is not proved to count, or proved harmless, is asked.

The first rule that fits is taken, and the manual prints them in this order.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np
import pandas as pd

from scorebook.cells.headers import is_total
from scorebook.core.language import Phrase
from scorebook.core.spelling import fold
from scorebook.model.checks import Verdict
from scorebook.read.layouts.table import LayoutKind
from scorebook.read.sheet_names import are_a_series, is_default_name
from scorebook.read.what_counts.copies import LineIndex, only_adds_up, only_repeats
from scorebook.read.what_counts.read_blocks import ReadBlock
from scorebook.read.what_counts.unread_blocks import UnreadBlock

Block = ReadBlock | UnreadBlock
B = TypeVar("B", ReadBlock, UnreadBlock)


@dataclass(frozen=True)
class Counted:
    """What a block is judged against."""

    main: ReadBlock | None
    counted: LineIndex


@dataclass(frozen=True)
class BlockRule(Generic[B]):
    verdict: Verdict
    reason: Phrase
    """As Checks and the manual give it."""
    example: str
    fits: Callable[[B, Counted], bool] = lambda block, results: True


def likeness_to_main(block: ReadBlock, seats_like_it: int) -> tuple[object, ...]:
    """A sort key, by which the main table is the highest: the one with the most seats in labelled games.

    `seats_like_it` are those of all the blocks with its kinds of result. Our headers outrank a mere shape.
    """
    layout, sheet = block.table.layout, block.sheet
    has_games = layout.has_whole_games or (block.is_labelled and len(block.lines) != len(block.games))
    has_games = has_games and layout is not LayoutKind.PLAYERS_DOWN
    return (
        not sheet.grid.is_hidden,
        block.is_whole_boards and block.has_counts,
        not block.is_a_plan,
        bool(block.lines) or not block.is_labelled or bool(sheet.settings.roll_call),
        has_games and not layout.goes_by_shape,
        has_games,
        not layout.goes_by_shape,
        "player" in block.fields,
        block.is_labelled,
        block.is_labelled or not block.seats.own_headers,
        seats_like_it,
        "round" in block.fields,
        len(block.lines) if block.is_labelled or block.table.layout.goes_by_shape else len(block.table.rows),
    )


def _has_results_of(block: ReadBlock, main: ReadBlock) -> bool:
    """Whether it has the main table's first kind of result, and its players and powers."""
    kind = min(main.seats.kinds, key=("own", "typed_score", "place", "winner").index, default="")
    is_a_board = block.is_whole_boards and block.is_labelled  # Its players may be still to come.
    needed = main.fields & ({"power"} if is_a_board else {"power", "player"})
    is_recorded = block.sheet.settings.has_recorded and "typed_score" in block.seats.kinds
    if is_recorded and block.sheet.on and "round" in block.fields:  # A round's own system may need no more.
        return "player" in block.fields
    return kind in block.seats.kinds and needed <= block.fields


def _has_fields_of(block: ReadBlock, results: Counted) -> bool:
    """Whether it has the main table's results and labels. One that only its shape shows must be borne out by
    its players and its figures."""
    assert results.main
    main = results.main
    if block.table is main.table:
        return True
    if not _has_results_of(block, main) or block.is_a_plan or block.table.layout is LayoutKind.PLAYERS_DOWN:
        return False
    if "round" in main.fields and "round" not in block.fields:
        return False
    if block.table.layout is LayoutKind.PLAYERS_ACROSS:
        is_labelled_alike = (
            main.table.layout is not LayoutKind.PLAYERS_ACROSS or block.seats.headers == main.seats.headers
        )
        return is_labelled_alike and _has_our_players(block, results) and _is_in_range(block, main)
    if not _has_labels(block, main) and not are_a_series(block.sheet.grid.name, main.sheet.grid.name):
        return False
    has_no_board = "board" in main.fields - block.fields and not block.table.layout.has_whole_games
    return not (has_no_board and is_default_name(block.sheet.grid.name))


def _has_labels(block: ReadBlock, main: ReadBlock) -> bool:
    """Whether it has labels of its own. A nearby caption or a sheet's name is not for a table of other
    things."""
    has_other_columns = block.seats.own_headers - main.seats.own_headers
    is_proved = block.seats.label_columns or block.is_whole_boards or block.table.layout.has_whole_games
    return block.is_labelled and bool(is_proved or block.has_caption or not has_other_columns)


def _has_our_players(block: ReadBlock, results: Counted) -> bool:
    return any(map(results.counted.has_player, block.players))


def _is_in_range(block: ReadBlock, main: ReadBlock) -> bool:
    theirs, ours = (pd.Series([line.values[0] for line in table.lines]) for table in (block, main))
    margin = (ours.max() - ours.min()) / 2
    return not (theirs.median() < ours.min() - margin or theirs.median() > ours.max() + margin)


def has_new_labels(block: ReadBlock, counted: LineIndex) -> bool:
    return block.is_labelled and all(counted.is_new(*game) for game in block.games)


def has_new_numbers(block: ReadBlock, counted: LineIndex) -> bool:
    """Whether each of its games has a new label, and its round, or else its board, is numbered."""
    by_name = block.seats.label
    labels = (round_ or board or "" for round_, board in block.games)
    are_numbered = all(
        label.isdecimal() or (by_name.is_numbered and label == by_name.round) for label in labels
    )
    return are_numbered and has_new_labels(block, counted)


def _has_new_words(block: ReadBlock, results: Counted) -> bool:
    assert results.main
    main = results.main
    is_alike = (
        block.seats.kinds == main.seats.kinds or bool(block.seats.label_columns) or block.is_whole_boards
    )
    return has_new_labels(block, results.counted) and is_alike and _has_fields_of(block, results)


def _goes_on(block: ReadBlock, results: Counted) -> bool:
    """Whether it has the headers of a counted block on its own sheet, no title, and no seat that is taken."""
    others = results.counted.on_sheet[block.sheet.grid.number]
    is_a_list = not block.table.layout.goes_by_shape
    is_alike = any(
        other is block.seats
        or (
            other.table.layout is block.table.layout
            and other.headers == block.seats.headers
            and (is_a_list or other.headers)
        )
        for other in others
    )
    is_alike |= (
        block.table.layout is LayoutKind.SCORE_PAD
        and any(o.table.layout is LayoutKind.SCORE_PAD for o in others)
        and _has_our_players(block, results)
    )
    is_alike |= (
        block.is_whole_boards
        and block.has_counts
        and bool(others)
        and not any(o.label_columns for o in others)
        and _has_results_of(block, results.main or block)
    )
    taken = sum(map(results.counted.has_seat, block.lines)) if len(block.games) > 1 else 0
    is_titled = bool(block.title) and not (results.main and are_a_series(block.title, results.main.title))
    return is_alike and not is_titled and not block.is_a_plan and 2 * taken <= len(block.lines)


def _is_like_the_results(block: ReadBlock, results: Counted) -> bool:
    """Whether it has the main table's results, and either labels or nothing that the main table hasn't."""
    assert results.main
    main = results.main
    if not _has_results_of(block, main) or block.is_a_plan:
        return False
    if block.table.layout.goes_by_shape:
        is_like = block.table.layout is main.table.layout or not main.is_labelled
        is_a_pad = block.table.layout is LayoutKind.SCORE_PAD and block.seats.headers == main.seats.headers
        is_of_games = block.table.layout.has_whole_games and _is_in_range(block, main)
        return is_a_pad or (_has_our_players(block, results) and (is_like or is_of_games))
    if _has_labels(block, main) or has_new_labels(block, results.counted):
        return True
    has_other_columns = block.seats.own_headers - main.seats.own_headers or block.fields - main.fields
    has_other_columns = (
        has_other_columns or "power" in block.table.rows.fields.keys() - main.table.rows.fields.keys()
    )
    if not main.is_labelled:
        return not has_other_columns or block.seats.headers >= main.seats.headers
    is_one_game = "board" not in main.fields or len(block.lines) <= max(
        map(len, main.games.values()), default=0
    )
    is_of_games = is_one_game or block.seats.headers <= main.seats.headers
    return (
        not has_other_columns
        and is_of_games
        and _has_our_players(block, results)
        and _is_in_range(block, main)
    )


def _has_games_of_its_own(block: ReadBlock, results: Counted) -> bool:
    """Whether it has a whole board's counts, or labelled games among our players."""
    assert results.main
    if block.is_whole_boards and block.has_counts:
        return "player" in block.fields or block.is_labelled or "player" not in results.main.fields
    has_games = block.table.layout is LayoutKind.PAIRS or (
        _has_labels(block, results.main) and len(block.lines) > len(block.games)
    )
    has_results = any(not np.isnan(line.values).all() for line in block.lines)
    is_a_table = (
        has_games and has_results and not (block.is_a_plan or block.table.layout is LayoutKind.PLAYERS_DOWN)
    )
    return is_a_table and _has_our_players(block, results)


def _holds_a_board(block: UnreadBlock, results: Counted) -> bool:
    return bool(block.boards_down or block.has_boards_across or block.has_pasted_board)


def _is_nearly_a_table(block: UnreadBlock, results: Counted) -> bool:
    """Whether it has names and numbers under a new round's number, or all of the main table's headers but
    one."""
    main, spec = results.main, block.sheet.spec
    has_lines = (block.names.any(axis=1) & block.has_number).any()
    if main is None:
        return bool(block.faults) or sum(key in spec.results for key in block.fields) > 1
    if block.header is None and not block.faults:
        return False
    is_new = any(results.counted.is_new(*game) for game in block.games)
    has_powers = "power" not in main.fields or (block.powers >= 0).any() or "centres" in block.fields
    headers = {fold(text) for text in block.headers if text}
    lacks_one = len(main.seats.headers) > 2 and len(main.seats.headers - headers) <= 1
    misspelt = set(map(block.sheet.vocabulary.nearly, block.headers)) - {None, *block.fields}
    has_a_slip = not misspelt.isdisjoint((*spec.results, "typed_score"))
    has_players = block.lines_with(results.counted.players).any() or bool(
        set(block.fields) & {*spec.results, "typed_score"}
    )
    return bool(
        (block.faults and (is_new or lacks_one))
        or (
            has_lines
            and ((is_new and has_powers and has_players) or has_a_slip or (lacks_one and has_powers))
        )
    )


def _has_lines_of_results(block: UnreadBlock, results: Counted) -> bool:
    """Whether it has no header, and has numbers in a counted table's columns or lines that could be seats."""
    main, has_power = results.main, (block.powers >= 0).any(axis=1) & block.has_number
    has_name = block.names.any(axis=1) & block.has_number
    if main is None:
        return block.header is None and (has_power if block.sheet.on else has_name).sum() > 1
    has_player = block.lines_with(results.counted.players)
    is_under = _is_under_a_table(block, results)
    if block.header is not None:  # A newcomer's line such as "Zed, absent" looks like a header.
        is_plain = (
            not any(block.fields)
            and not any(map(is_total, block.headers))
            and block.header == block.area.top
            and block.area.columns == main.area.columns
        )
        return bool(is_under and is_plain and (has_player & block.has_number).any())
    if is_under and (has_player.any() or not block.title):
        return True
    if "power" in main.fields:
        is_part_of_a_board = has_power.sum() < len(block.sheet.settings.map.powers) - 1
        return bool(
            has_power.any()
            and (has_name[has_power].any() or "player" not in main.fields or is_part_of_a_board)
        )
    is_as_wide = block.body.sum(axis=1) == max(main.area.right - main.area.left, 3)
    is_labelled = block.games != {(None, None)}
    return (
        bool(((has_player & block.has_number) | (has_name & (is_as_wide | is_labelled))).any())
        and not block.title
    )


def _is_under_a_table(block: UnreadBlock, results: Counted) -> bool:
    """Whether it has numbers where a counted table above it has its results."""
    area = block.area
    columns = set((np.flatnonzero(~np.isnan(block.numbers).all(axis=0)) + area.left).tolist())
    stacks = (
        (seats.table.stack, seats.table.value_columns)
        for seats in results.counted.on_sheet[block.sheet.grid.number]
    )
    return any(
        stack.top < area.top
        and stack.columns.start <= area.left
        and area.right <= stack.columns.stop
        and not columns.isdisjoint(values)
        for stack, values in stacks
    )


TOLD: BlockRule[ReadBlock] = BlockRule(Verdict.COUNTED, Phrase("it is under Results in or Confirm"), "")
MAIN: BlockRule[ReadBlock] = BlockRule(
    Verdict.COUNTED,
    Phrase("it is the main table of results"),
    "the one with the most seats in labelled games",
)
ADDS_GAMES: BlockRule[ReadBlock] = BlockRule(
    Verdict.COUNTED,
    Phrase("it has the main table's columns, and games with new numbers"),
    "a sheet called Round 2",
    lambda block, results: has_new_numbers(block, results.counted) and _has_fields_of(block, results),
)
COPIES: tuple[BlockRule[ReadBlock], ...] = (
    BlockRule(
        Verdict.OWN,
        Phrase("it only repeats lines of the results"),
        "a backup, or the best countries",
        lambda block, results: only_repeats(block, results.counted),
    ),
    BlockRule(
        Verdict.OWN,
        Phrase("it only adds up the results"),
        "your own standings",
        lambda block, results: only_adds_up(block, results.counted),
    ),
)
FOR_TABLES: tuple[BlockRule[ReadBlock], ...] = (
    ADDS_GAMES,
    BlockRule(
        Verdict.COUNTED,
        Phrase("it has the main table's columns, and games with new names"),
        "a sheet called Saturday or Final",
        _has_new_words,
    ),
    BlockRule(
        Verdict.COUNTED,
        Phrase("it goes on with a counted table"),
        "the same header again, with no title",
        _goes_on,
    ),
    BlockRule(
        Verdict.DOUBTFUL,
        Phrase("it is like the results, but names no new game"),
        "a sheet called What if, or last year's results",
        _is_like_the_results,
    ),
    BlockRule(
        Verdict.DOUBTFUL,
        Phrase("it has games of its own"),
        "a pub quiz among your players",
        _has_games_of_its_own,
    ),
    BlockRule(Verdict.OWN, Phrase("it makes no game"), "entrants with seeding points, or a seating plan"),
)
FOR_UNREAD: tuple[BlockRule[UnreadBlock], ...] = (
    BlockRule(
        Verdict.DOUBTFUL,
        Phrase("it holds a board's counts"),
        "seven powers with 34 centres under a header of your own",
        _holds_a_board,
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
HIDDEN: BlockRule[Any] = BlockRule(
    Verdict.DOUBTFUL,
    Phrase("it would count, but its sheet is hidden"),
    "a round that was hidden once it was over",
)


def first_to_fit(rules: Sequence[BlockRule[B]], block: B, results: Counted) -> BlockRule[B] | None:
    return next((rule for rule in rules if rule.fits(block, results)), None)
