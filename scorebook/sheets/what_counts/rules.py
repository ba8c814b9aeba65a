"""The rules that decide each block. The first that fits is taken, and the manual prints them in this
order."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

import numpy as np
import pandas as pd

from scorebook.cells.headers import Vocabulary
from scorebook.core.language import Phrase
from scorebook.core.own_columns import OwnColumn
from scorebook.core.spelling import fold
from scorebook.model.checks import Verdict
from scorebook.model.fields import DATE
from scorebook.model.spec import GameSpec
from scorebook.sheets.tables.captions import Wide
from scorebook.sheets.what_counts.kinds import CellKind
from scorebook.sheets.what_counts.restating import LineIndex
from scorebook.sheets.what_counts.tables import TableBlock, is_numbered
from scorebook.sheets.what_counts.unread import UnreadBlock
from scorebook.sheets.what_counts.wide_blocks import has_few_numbers, has_like_scores, is_surely_of_games

_RANKS = frozenset(("rank", "ranking", "place", "pos", "position", "rang", "classement", "platz"))

Block = TableBlock | UnreadBlock
B = TypeVar("B", TableBlock, UnreadBlock)


@dataclass
class Context:
    """What a block is judged against."""

    spec: GameSpec
    main: TableBlock | None
    """The first of the tables that look most like games."""
    blocks: list[TableBlock]

    @cached_property
    def results(self) -> LineIndex:
        """The other blocks that may be results: at first all of them, and then those that are counted."""
        return LineIndex(self.blocks)

    @cached_property
    def players(self) -> set[str]:
        """The keys of the names in them."""
        return {name for block in self.results.blocks for name in block.players}


@dataclass(frozen=True)
class Rule(Generic[B]):
    verdict: Verdict
    reason: Phrase
    """As Checks and the manual give it."""
    example: str
    fits: Callable[[B, Context], bool]


def likeness_to_games(block: TableBlock) -> tuple[object, ...]:
    """A sort key. Where nothing is labelled, a table with no other columns is the likelier."""
    has_full_games = bool(block.wide) or (block.is_labelled and len(block.lines) >= 2 * len(block.games))
    return (
        block.is_whole_boards and block.has_counts,
        has_full_games,
        has_full_games and (block.has("board") or bool(block.wide)),
        is_surely_of_games(block),
        block.has("player"),
        block.has_counts,
        block.is_whole_boards and block.has_several_boards,
        block.is_labelled,
        block.is_labelled or not block.own_headers,
        block.is_whole_boards,
    )


def _repeats_lines(block: TableBlock, context: Context) -> bool:
    results = context.results
    # A round whose boards have no labels may have any board.
    if any(results.is_new(*line[:2]) and not results.games[line.round, None] for line in block.lines):
        return False
    if not block.has("player") and block.is_whole_boards and not block.is_labelled:
        return False  # Among many boards, each count has been seen before.
    return context.results.has_each(block.lines, block.source.label_columns)


def _only_repeats(block: TableBlock, context: Context) -> bool:
    """Whether each of its lines is in the results already.

    With only names and scores under the same headers, the same again may be another game.
    """
    is_bare = not (block.has("power") or block.source.label_columns)
    return _repeats_lines(block, context) and not (
        is_bare and any(block.headers == other.headers for other in context.results.blocks)
    )


def _numbers_a_new_game(labels: Iterable[tuple[str | None, str | None]], context: Context) -> bool:
    """A label in words, such as "Final", may as well head the standings."""
    return any(is_numbered(pair) and context.results.is_new(*pair) for pair in labels)


def _only_adds_up(block: TableBlock, context: Context) -> bool:
    if _numbers_a_new_game((line[:2] for line in block.lines), context):
        return False
    if block.is_whole_boards and block.has_counts:
        return False
    return context.results.add_up_to(block.lines)


def _is_like_the_main(block: TableBlock, main: TableBlock) -> bool:
    """Whether it has the same headers, but for the user's own; or else whole boards with players as that
    has."""
    if block.is_whole_boards and (block.has_counts or block.source is main.source):
        return not block.lacks("player", main) or block.is_labelled
    return block.source is main.source or block.headers - block.own_headers == main.headers - main.own_headers


def _has_taken_seats(block: TableBlock, context: Context) -> bool:
    lines = [line for line in block.lines if line.round and line.board]
    is_scattered = (
        len(lines) < 4 * len(block.games) or len(lines) > len(context.main.lines if context.main else ()) / 2
    )
    if len(block.games) < 2 or not is_scattered:
        return False
    return 2 * sum(map(context.results.has_seat, lines)) > len(block.lines)


def _is_a_ranking(block: TableBlock, context: Context) -> bool:
    """Under "Final", a table with ranks may be the last game or the last standings."""
    assert context.main
    has_ranks = not _RANKS.isdisjoint(block.own_headers - context.main.own_headers)
    is_named_in_words = block.is_labelled and not any(is_numbered(line[:2]) for line in block.lines)
    return has_ranks and is_named_in_words and not (block.source.label_columns or block.is_whole_boards)


def _adds_games(block: TableBlock, context: Context) -> bool:
    assert context.main
    main, results = context.main, context.results
    if block.wide or main.wide:
        return _adds_games_beside_wide(block, main, context)
    if block.has_counts and not block.has("power") and block.headers != main.headers:
        return False
    is_alike = _is_like_the_main(block, main) or any(block.source is other.source for other in results.blocks)
    if (
        block.source.label_columns
        and is_alike
        and block.source.label_columns >= main.source.label_columns - {"round"}
    ):
        return True
    if any(line.round and results.is_new(line.round, None) for line in block.lines):
        return not block.lacks("player", main) or is_alike or block.is_whole_boards
    if any(
        line.board and not results.games[line.round or block.grid.number, line.board] for line in block.lines
    ):
        return is_alike or block.is_whole_boards or (block.has("round") and not block.lacks("power", main))
    return is_alike and _is_another_unlabelled_game(block, main, context)


def _adds_games_beside_wide(block: TableBlock, main: TableBlock, context: Context) -> bool:
    has_our_players = any(block.players & other.players for other in context.results.blocks)
    if block.wide is main.wide:
        if block.wide is Wide.PLAYERS_ACROSS:  # It may hold their handicaps.
            return has_our_players and (block.grid.number == main.grid.number or has_like_scores(block, main))
        has_same_parts = block.wide is Wide.SCORE_PAD and _parts(block) == _parts(main)
        return is_surely_of_games(block) or has_our_players or has_same_parts
    is_new = _numbers_a_new_game((line[:2] for line in block.lines), context)
    if block.wide is Wide.PLAYERS_ACROSS:
        return is_new and has_our_players and _is_in_range(block, main)
    return is_new or (bool(block.wide and main.wide) and has_our_players)


def _parts(block: TableBlock) -> set[OwnColumn]:
    return {name for name, column in block.source.table.rows.own.items() if column.at[block.rows[0]]}


def _is_another_unlabelled_game(block: TableBlock, main: TableBlock, context: Context) -> bool:
    if (
        main.source.label_columns - block.source.label_columns - {"round"}
        or block.own_headers - main.own_headers
    ):
        return block.is_whole_boards and block.has_counts and block.is_labelled
    if block.is_whole_boards and block.has_counts:
        return not main.source.label_columns or block.is_labelled
    if block.has_counts:  # Part of a board, under its header again.
        return block.source is main.source and not block.has_title
    if block.lacks("board", main) or main.has("round") != block.has("round"):
        return False
    if block.has("round"):
        if all(block.headers != other.headers for other in context.results.blocks):
            return False
        return 2 * sum(context.results.has_seat(line._replace(power=None)) for line in block.lines) < len(
            block.lines
        )
    is_set_off = block.has_title or block.grid.number != main.grid.number
    return block.headers == main.headers and not (is_set_off and _repeats_lines(block, context))


def _may_be_a_game(block: TableBlock, context: Context) -> bool:
    assert context.main
    main = context.main
    if block.wide:
        has_our_players = any(block.players & other.players for other in context.results.blocks)
        is_new = any(context.results.is_new(*line[:2]) for line in block.lines) or not block.is_labelled
        is_of_dates = any(Vocabulary([DATE]).field(header) for header in main.headers) and not main.wide
        may_be_one = (
            is_surely_of_games(block)
            or block.wide is main.wide
            or (is_new and not is_of_dates and _is_in_range(block, main))
        )
        are_both_pads = main.wide is Wide.SCORE_PAD and block.wide is Wide.SCORE_PAD
        return may_be_one and (has_our_players or are_both_pads)
    if main.wide and not is_surely_of_games(main) and not block.own_headers and block.players & main.players:
        return _is_in_range(block, main) or not main.is_labelled
    if block.has_counts:
        has_players = not block.lacks("player", main)
        if block.is_whole_boards:
            return has_players or block.is_labelled
        return block.has("power") and has_players and _is_like_the_main(block, main)
    if block.lacks("power", main) or not block.has("player"):
        return False
    has_nationalities = "power" in block.source.table.rows.fields and not main.has("power")
    has_other_columns = has_nationalities or bool(block.own_headers - main.own_headers)
    if not main.is_labelled:
        return not has_other_columns or block.headers >= main.headers
    if has_other_columns or not _is_in_range(block, main):
        return False
    is_one_game = not main.has("board") or len(block.lines) <= max(map(len, main.games.values()))
    return is_one_game or block.headers <= main.headers


def _is_in_range(block: TableBlock, main: TableBlock) -> bool:
    """Whether most of its numbers are of about the size of the results."""
    theirs, ours = (pd.DataFrame([line.values for line in table.lines]) for table in (block, main))
    margin = (ours.max() - ours.min()) / (4 if len(ours) > 12 else 1)
    is_outside = (theirs < ours.min() - margin) | (theirs > ours.max() + margin)
    is_outside |= theirs.notna() & ours.isna().all() & ours.notna().any(axis=None)  # A score beside places.
    return bool(is_outside.any(axis=1).mean() <= 0.2)


def _unread_restates(block: UnreadBlock, context: Context) -> bool:
    if not context.main or any(context.results.is_new(*labels) for labels in block.labels):
        return False
    readings = block.readings(len(context.main.source.keys))
    return any(context.results.has_each(lines) or context.results.add_up_to(lines) for lines in readings)


def _holds_a_board(block: UnreadBlock, context: Context) -> bool:
    return bool(block.boards_down or block.has_boards_across or block.has_pasted_board)


def _is_nearly_a_table(block: UnreadBlock, context: Context) -> bool:
    if block.header is None and not block.faults:
        return False
    if context.main is None:
        return bool(block.faults) or sum(key in context.spec.results for key in block.fields) > 1
    is_new = any(context.results.is_new(*labels) for labels in block.labels)
    has_power = (block.kinds == CellKind.POWER).any() or not context.main.has("power")
    has_power |= "centres" in block.fields and _numbers_a_new_game(block.labels, context)
    misspelt = set(map(block.cells.survey.vocabulary.nearly, block.headers)) - {None, *block.fields}
    headers = {fold(text) for text in block.headers if text}
    return (
        (
            bool(block.faults)
            and (is_new or len(headers & context.main.headers) >= len(context.main.headers) - 1 > 1)
        )
        or (is_new and has_power and bool(block.lines_with_names.any()))
        or (bool(misspelt & {*context.spec.results, "typed_score"}) and bool(block.lines_with_names.any()))
    )


def _has_lines_of_results(block: UnreadBlock, context: Context) -> bool:
    main = context.main
    if main is None:
        lines = block.lines_with(CellKind.POWER) if context.spec.has_powers else block.lines_with_names
        return block.header is None and int(lines.sum()) > 1
    if block.has_players_across and _numbers_a_new_game(block.labels, context):
        return True
    if block.header is not None:
        # A newcomer's line such as "Zed, absent" looks like a header.
        has_same_columns = block.area.columns == main.area.columns and not (
            any(block.fields) or _has_title(block)
        )
        return bool(
            has_same_columns and block.lines_with(CellKind.PLAYER).any() and _is_under_a_table(block, context)
        )
    if _is_under_a_table(block, context) and (
        block.lines_with(CellKind.PLAYER).any() or not _has_title(block)
    ):
        return True
    if main.has("power"):
        lines = block.lines_with(CellKind.POWER)
        has_players = block.lines_with_names[lines].any() or not main.has("player")
        return bool(lines.any() and (has_players or lines.sum() < len(main.lines) // len(main.games) - 1))
    values = np.count_nonzero(~np.isnan([line.values for line in main.lines[:50]]).all(axis=0))
    is_full = (~np.isnan(block.numbers)).sum(axis=1) >= values
    if any(labels != (None, None) for labels in block.labels):
        return bool((is_full & block.lines_with_names).any())
    is_as_wide = (block.kinds != CellKind.BLANK).sum(axis=1) == max(main.area.right - main.area.left, 3)
    is_result = block.lines_with(CellKind.PLAYER) | (block.lines_with_names & is_as_wide)
    return bool((is_full & is_result).any()) and not _has_title(block)


def _has_title(block: UnreadBlock) -> bool:
    return bool(block.unused[0].sum() == 1 and not block.has_number[0] and block.labels == {(None, None)})


def _is_under_a_table(block: UnreadBlock, context: Context) -> bool:
    """Whether it has numbers where a table above it has its results."""
    area = block.area
    columns = set((np.flatnonzero(~np.isnan(block.numbers).all(axis=0)) + area.left).tolist())
    tables = {
        b.source.table.span.start: b
        for b in context.results.blocks
        if b.grid.number == block.grid.number and b.area.top < area.top
    }
    return any(
        not columns.isdisjoint(table.source.table.value_columns)
        and table.area.left <= area.left
        and area.right <= table.area.right
        for table in tables.values()
    )


def _always(block: object, context: Context) -> bool:
    return True


SAYS_NOTHING_NEW: tuple[Rule[TableBlock], ...] = (
    Rule(
        Verdict.OWN, Phrase("it only repeats lines of the results"), "a list of best countries", _only_repeats
    ),
    Rule(Verdict.OWN, Phrase("it only adds up the results"), "your own standings", _only_adds_up),
)
FOR_TABLES: tuple[Rule[TableBlock], ...] = (
    Rule(
        Verdict.COUNTED,
        Phrase("it is the main table of results"),
        "the first with whole, labelled games",
        lambda block, context: block is context.main,
    ),
    Rule(
        Verdict.OWN,
        Phrase("it has the same few numbers under each name"),
        "a seating plan, or who paid on each night",
        lambda block, context: has_few_numbers(block),
    ),
    Rule(
        Verdict.DOUBTFUL,
        Phrase("its seats are in the results already, with other figures"),
        "an older copy",
        _has_taken_seats,
    ),
    Rule(
        Verdict.DOUBTFUL,
        Phrase("it ranks players, and may be a game or the standings"),
        "Rank, Player and Score on a sheet called Final",
        _is_a_ranking,
    ),
    Rule(
        Verdict.COUNTED,
        Phrase("it has the main table's kinds of columns, and adds games"),
        "a sheet for round 2",
        _adds_games,
    ),
    Rule(
        Verdict.DOUBTFUL,
        Phrase("it may be a game, but doesn't say which"),
        "a board with no round, beside boards that have one",
        _may_be_a_game,
    ),
    Rule(Verdict.OWN, Phrase("it makes no game"), "entrants with seeding points", _always),
)
FOR_UNREAD: tuple[Rule[UnreadBlock], ...] = (
    Rule(Verdict.OWN, Phrase("it only repeats or adds up the results"), "a pivot table", _unread_restates),
    Rule(
        Verdict.DOUBTFUL,
        Phrase("it holds a board's counts"),
        "seven powers with 34 centres under a header of your own",
        _holds_a_board,
    ),
    Rule(
        Verdict.OWN,
        Phrase("it gives each name a table's number"),
        "a seating plan with a column for each round",
        lambda block, context: block.has_numbers_of_tables,
    ),
    Rule(
        Verdict.DOUBTFUL,
        Phrase("it is nearly a table of results"),
        "a new round with one header misspelt",
        _is_nearly_a_table,
    ),
    Rule(
        Verdict.DOUBTFUL,
        Phrase("it has lines like results, with no header"),
        "a power, a player and a count on their own",
        _has_lines_of_results,
    ),
    Rule(Verdict.OWN, Phrase("it holds no results"), "a budget, a schedule or a title", _always),
)


def first_to_fit(rules: Sequence[Rule[B]], block: B, context: Context) -> Rule[B] | None:
    return next((rule for rule in rules if rule.fits(block, context)), None)
