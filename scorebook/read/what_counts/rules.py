"""The rules that decide each block. What is not proved to count, or proved harmless, is asked.

The first rule that fits is taken, and the manual prints them in this order.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
import pandas as pd

from scorebook.cells.sheet_names import are_a_series, is_default_name
from scorebook.core.language import Phrase
from scorebook.model.checks import Verdict
from scorebook.read.layouts.table import LayoutKind
from scorebook.read.what_counts.copies import LineIndex, only_adds_up, only_repeats
from scorebook.read.what_counts.read_blocks import ReadBlock, TableSeats, is_a_placeholder
from scorebook.read.what_counts.unread_blocks import UnreadBlock

Block = ReadBlock | UnreadBlock
B = TypeVar("B", ReadBlock, UnreadBlock)


@dataclass(frozen=True)
class Counted:
    """What a block is judged against: the main table, and all the blocks that count so far."""

    main: ReadBlock
    first_blocks: Sequence[ReadBlock] = ()

    @cached_property
    def index(self) -> LineIndex:
        """Built when first asked for, which a table with nothing beside it never does."""
        return LineIndex(self.first_blocks)


class BlockRule(NamedTuple, Generic[B]):
    verdict: Verdict
    reason: Phrase
    """As Checks and the manual give it."""
    example: str
    fits: Callable[[B, Counted], bool] = lambda block, results: True


def likeness_to_main(block: ReadBlock, seats_like_it: int, *, is_of_strangers: bool) -> tuple[object, ...]:
    """A sort key, by which the main table is the highest: the one with the most seats in labelled games.

    `seats_like_it` are those of all the blocks with its kinds of result. Before the seats comes whatever
    shows that a table is no results at all.
    """
    layout, sheet = block.table.layout, block.sheet
    has_games = layout.has_whole_games or (block.is_labelled and len(block.lines) != len(block.games))
    has_games &= layout is not LayoutKind.PLAYERS_DOWN
    is_yet_to_begin = not block.lines and sheet.settings.roll_call is not None
    return (
        not sheet.grid.is_hidden,
        not block.is_marked,
        not is_of_strangers,
        block.is_whole_boards and block.has_counts,
        not block.is_a_plan,
        bool(block.lines) or is_yet_to_begin,
        (has_games or (is_yet_to_begin and block.is_labelled)) and block.is_proved,
        has_games,
        block.is_proved,
        "player" in block.fields,
        block.is_labelled,
        block.is_labelled or not block.seats.own_headers,
        seats_like_it,
        "round" in block.fields,
        "board" in block.fields,
        len(block.table.rows),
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
    """Whether it has the main table's results and kinds of label, and nothing speaks against it."""
    main, layout = results.main, block.table.layout
    if block.is_marked and (block.title != main.title or block.sheet is not main.sheet):
        return False
    if block.table is main.table:
        return True
    if not _has_results_of(block, main) or block.is_a_plan or layout is LayoutKind.PLAYERS_DOWN:
        return False
    if not block.seats.has_points and (layout is LayoutKind.PAIRS) != (main.table.layout is LayoutKind.PAIRS):
        return False  # With no points to compare, matches of two beside other tables may be another game.
    lacking = main.fields - block.fields
    if layout is LayoutKind.PLAYERS_ACROSS:  # It may hold their handicaps.
        is_labelled_alike = main.table.layout is not layout or block.seats.headers == main.seats.headers
        is_like = is_labelled_alike and _has_our_players(block, results) and _is_in_range(block, main)
        return is_like and "round" not in lacking
    if "round" in lacking or ("board" in lacking and is_default_name(block.sheet.grid.name)):
        return False
    return _has_labels(block, main) or are_a_series(block.sheet.grid.name, main.sheet.grid.name)


def _has_labels(block: ReadBlock, main: ReadBlock) -> bool:
    """Whether it has labels of its own. A nearby caption or a sheet's name is not for a table of other
    things."""
    has_other_columns = block.seats.own_headers - main.seats.own_headers
    is_proved = block.seats.label_columns or block.is_whole_boards or block.table.layout.has_whole_games
    return block.is_labelled and bool(is_proved or block.has_caption or not has_other_columns)


def _names_games(block: ReadBlock, results: Counted) -> bool:
    """Whether it has labels of its own, or its sheet is named for a new game."""
    is_named_for_one = has_new_labels(block, results.index) and not is_default_name(block.sheet.name)
    return is_named_for_one or _has_labels(block, results.main)


def _has_our_players(block: ReadBlock, results: Counted) -> bool:
    return any(map(results.index.has_player, block.players))


def _is_in_range(block: ReadBlock, main: ReadBlock) -> bool:
    theirs, ours = (pd.Series([line.values[0] for line in table.lines]) for table in (block, main))
    margin = (ours.max() - ours.min()) / 2
    return not (theirs.median() < ours.min() - margin or theirs.median() > ours.max() + margin)


def has_new_labels(block: ReadBlock, counted: LineIndex) -> bool:
    return block.is_labelled and all(counted.is_new(*game) for game in block.games)


def _has_new_words(block: ReadBlock, results: Counted) -> bool:
    main = results.main
    is_alike = (
        block.seats.kinds == main.seats.kinds or bool(block.seats.label_columns) or block.is_whole_boards
    )
    return has_new_labels(block, results.index) and is_alike and _has_fields_of(block, results)


def _goes_on(block: ReadBlock, results: Counted) -> bool:
    """Whether it is like a counted table on its own sheet, and has no title and no seat that is taken."""
    is_titled = bool(block.title) and not are_a_series(block.title, results.main.title)
    taken = sum((line.board or "").isdecimal() and results.index.has_seat(line) for line in block.lines)
    if is_titled or block.is_a_plan or 2 * taken > len(block.lines):
        return False
    return any(
        _is_laid_out_as(block, seats, results) for seats in results.index.on_sheet[block.sheet.grid.number]
    )


def _is_laid_out_as(block: ReadBlock, other: TableSeats, results: Counted) -> bool:
    """Whether it has the other's headers. A whole board or a pad of our players may differ in them."""
    layout = block.table.layout
    if block.is_whole_boards and block.has_counts and not other.label_columns:
        return other is block.seats or _has_results_of(block, results.main)
    if layout is not other.table.layout:
        return False
    if layout is LayoutKind.SCORE_PAD and _has_our_players(block, results):
        return True
    return other is block.seats or (bool(other.headers) and other.headers == block.seats.headers)


def _is_like_the_results(block: ReadBlock, results: Counted) -> bool:
    """Whether it has the main table's results, and either labels or no column that the main table lacks."""
    main = results.main
    if not _has_results_of(block, main) or block.is_a_plan:
        return False
    if block.table.layout.goes_by_shape:
        return _is_borne_out(block, results)
    if _names_games(block, results):
        return True
    has_other_columns = not block.seats.columns <= main.seats.columns
    if not main.is_labelled:
        return not has_other_columns or block.seats.headers >= main.seats.headers
    largest_game = (
        max(map(len, main.games.values()), default=0) if "board" in main.fields else len(block.lines)
    )
    may_be_games = len(block.lines) <= largest_game or block.seats.headers <= main.seats.headers
    return (
        may_be_games
        and not has_other_columns
        and _has_our_players(block, results)
        and _is_in_range(block, main)
    )


def _is_borne_out(block: ReadBlock, results: Counted) -> bool:
    """Whether a table that only has the shape of results is also like them in its labels, size or players."""
    main, layout = results.main, block.table.layout
    is_twice_as_large = layout.has_whole_games and len(block.table.rows) >= 2 * len(main.table.rows)
    has_same_parts = layout is LayoutKind.SCORE_PAD and block.seats.headers == main.seats.headers
    if block.is_proved or is_twice_as_large or has_same_parts:
        return True
    is_alike = layout is main.table.layout or not main.is_labelled
    return _has_our_players(block, results) and (
        is_alike or (layout.has_whole_games and _is_in_range(block, main))
    )


def _has_games_of_its_own(block: ReadBlock, results: Counted) -> bool:
    """Whether it has a whole board's counts, or labelled games among our players."""
    if block.is_whole_boards and block.has_counts:
        return "player" in block.fields or block.is_labelled or "player" not in results.main.fields
    if block.table.layout is LayoutKind.PLAYERS_DOWN:
        # A summary has no new round. Where scores count as typed, it would have been found to repeat them.
        is_as_typed = block.sheet.settings.has_recorded and "typed_score" in results.main.seats.kinds
        has_new_round = any(results.index.is_new(*game) for game in block.games)
        has_games = block.is_numbered and (is_as_typed or has_new_round)
        if has_games and all(map(is_a_placeholder, results.main.players)):  # The main table may be a sample.
            return True
    else:
        has_games = _names_games(block, results) and len(block.lines) > len(block.games)
        has_games |= block.table.layout is LayoutKind.PAIRS
    has_results = any(not np.isnan(line.values).all() for line in block.lines)
    return has_games and has_results and not block.is_a_plan and _has_our_players(block, results)


TOLD: BlockRule[ReadBlock] = BlockRule(
    Verdict.COUNTED, Phrase("it is under Results in or Confirm"), "any that you say counts"
)
MAIN: BlockRule[ReadBlock] = BlockRule(
    Verdict.COUNTED,
    Phrase("it is the main table of results"),
    "the one with the most seats in labelled games",
)
ADDS_GAMES: BlockRule[ReadBlock] = BlockRule(
    Verdict.COUNTED,
    Phrase("it has the main table's columns, and games with new numbers"),
    "a sheet called Round 2",
    lambda block, results: (
        block.is_numbered and has_new_labels(block, results.index) and _has_fields_of(block, results)
    ),
)
COPIES: tuple[BlockRule[ReadBlock], ...] = (
    BlockRule(
        Verdict.OWN,
        Phrase("it only repeats lines of the results"),
        "a backup, or the best countries",
        lambda block, results: only_repeats(block, results.index),
    ),
    BlockRule(
        Verdict.OWN,
        Phrase("it only adds up the results"),
        "your own standings",
        lambda block, results: only_adds_up(block, results.index),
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
        Phrase("it is like the results, but nothing shows that it belongs with them"),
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
HIDDEN: BlockRule[Any] = BlockRule(
    Verdict.DOUBTFUL,
    Phrase("it would count, but its sheet is hidden"),
    "a round that was hidden once it was over",
)


def first_to_fit(rules: Sequence[BlockRule[B]], block: B, results: Counted) -> BlockRule[B] | None:
    return next((rule for rule in rules if rule.fits(block, results)), None)
