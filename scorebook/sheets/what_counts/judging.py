"""Reads every table that a layout can, and has the rules decide each block of each sheet."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from scorebook.cells.headers import Vocabulary
from scorebook.core.addresses import sheet_of
from scorebook.core.arrays import Bools
from scorebook.core.labels import read_caption
from scorebook.core.language import Phrase
from scorebook.core.log import Log, LoggedProblem
from scorebook.files.areas import Area
from scorebook.files.grid import Grid
from scorebook.model.checks import Verdict
from scorebook.model.settings import Settings
from scorebook.model.spec import GameSpec
from scorebook.settings.scope import named_results
from scorebook.sheets.alternative_columns import split_players_from_powers
from scorebook.sheets.layouts import find_results, find_wide_results
from scorebook.sheets.powers import powers_of
from scorebook.sheets.tables.captions import FoundTable, apply_labels
from scorebook.sheets.tables.joining import split_round_and_board
from scorebook.sheets.tables.survey import Survey
from scorebook.sheets.what_counts.kinds import SheetCells
from scorebook.sheets.what_counts.rules import (
    FOR_TABLES,
    FOR_UNREAD,
    SAYS_NOTHING_NEW,
    Block,
    Context,
    Rule,
    first_to_fit,
    likeness_to_games,
)
from scorebook.sheets.what_counts.setting_apart import Apart, set_apart
from scorebook.sheets.what_counts.sheet_reading import SheetReading
from scorebook.sheets.what_counts.tables import ReadTable, TableBlock
from scorebook.sheets.what_counts.unread import UnreadBlock, unread_areas
from scorebook.sheets.what_counts.wide_blocks import yields_to_others

Find = Callable[[Survey, GameSpec, Settings], list[FoundTable]]


class Judged(NamedTuple):
    sheets: list[SheetReading]
    verdicts: dict[Block, Rule[Any]]

    def blocks(self, verdict: Verdict) -> list[Block]:
        return [block for block, rule in self.verdicts.items() if rule.verdict is verdict]


NAMED: Rule[TableBlock] = Rule(
    Verdict.COUNTED, Phrase("it is under Results in"), "", lambda block, book: True
)


def judge(
    grids: Sequence[Grid], spec: GameSpec, settings: Settings, log: Log, find: Find | None = None
) -> Judged:
    """Every block of the sheets, with its verdict.

    With `find`, a sheet is one table that it reads. What the layouts say of a table is logged if it counts.
    """
    on, named = settings.map if spec.has_powers else None, named_results(grids, settings)
    vocabulary, pending = Vocabulary(spec.fields, on), Log(log.sheets)
    sheets = [
        _read(Survey(grid, vocabulary, pending), spec, settings, find, is_named=bool(named)) for grid in grids
    ]
    blocks = [block for sheet in sheets for table in sheet.found for block in sheet.blocks[table]]
    verdicts: dict[Block, Rule[Any]] = {}
    if find or named or not _is_yet_to_begin(sheets, blocks):
        context = _count_all(blocks, spec, verdicts) if find else _judge_tables(blocks, spec, named, verdicts)
    else:
        verdicts |= dict.fromkeys(blocks, FOR_TABLES[-1])
        context = Context(spec, None, [])
    for sheet in sheets:
        _keep_counted(sheet, verdicts)
    unused = {sheet: _unused(sheet) for sheet in sheets}
    for sheet in (sheet for sheet in sheets if unused[sheet].any()):
        cells = SheetCells(sheet.survey, on, context.players)
        for area in unread_areas(cells, unused[sheet], sheet.set_apart):
            block = UnreadBlock(cells, area, unused[sheet][area.cells], _errors_in(pending, sheet.grid, area))
            if not _is_caption(block):
                verdicts[block] = first_to_fit(FOR_UNREAD, block, context) or FOR_UNREAD[-1]
    _pass_on(pending, verdicts, log)
    for sheet in sheets:
        sheet.survey.log = log
    return Judged(sheets, verdicts)


def _read(
    survey: Survey, spec: GameSpec, settings: Settings, find: Find | None, *, is_named: bool
) -> SheetReading:
    sheet, on = SheetReading(survey), settings.map if spec.has_powers else None
    apart, rest = Apart([survey.grid], [], {}), survey
    keys = tuple(dict.fromkeys((*spec.results, "typed_score")))
    if find is None and on is None and (wide := find_wide_results(survey, spec)):
        apply_labels(survey, wide)
        sheet.found += [ReadTable(survey, table, keys, on) for table in wide]
        rest = Survey(survey.grid.without(survey.in_a_table), survey.vocabulary, survey.log)
    if find is None:
        apart = set_apart(SheetCells(rest, on), spec, recorded=settings.has_recorded, is_named=is_named)
    sheet.set_apart = apart.others
    for view in apart.views:
        part = survey if view is survey.grid else Survey(view, survey.vocabulary, survey.log)
        part.mark_blocks(apart.tables)
        tables = (find or find_results)(part, spec, settings)
        for table in tables:
            split_round_and_board(table.rows)
            if on:
                split_players_from_powers(table.rows, powers_of(on))
        apply_labels(part, tables)
        survey.set_aside |= part.set_aside & view.has_value
        sheet.found += [ReadTable(part, table, keys, on) for table in tables]
    return sheet


def _is_yet_to_begin(sheets: Sequence[SheetReading], blocks: Sequence[TableBlock]) -> bool:
    """Whether a table for the results stands empty, and no other has games."""
    has_empty_table = any(
        table.label_columns and not sheet.blocks[table] for sheet in sheets for table in sheet.found
    )
    return has_empty_table and not any(
        block.is_labelled or (block.is_whole_boards and block.has("player")) for block in blocks
    )


def _count_all(blocks: Sequence[TableBlock], spec: GameSpec, verdicts: dict[Block, Rule[Any]]) -> Context:
    verdicts |= dict.fromkeys(blocks, FOR_TABLES[0])
    return Context(spec, blocks[0] if blocks else None, list(blocks))


def _judge_tables(
    blocks: Sequence[TableBlock],
    spec: GameSpec,
    named: Sequence[tuple[Grid, Bools]],
    verdicts: dict[Block, Rule[Any]],
) -> Context:
    if len(blocks) < 2:
        return _count_all(blocks, spec, verdicts)
    blocks = sorted(blocks, key=lambda block: (block.grid.number, block.area))
    blocks.sort(key=likeness_to_games, reverse=True)
    blocks.sort(key=yields_to_others(blocks))
    # Of two copies, the one that looks less like games is taken for the copy.
    everything = Context(spec, None, list(blocks))
    for block in reversed(blocks):
        everything.results.take_out(block)
        if rule := first_to_fit(SAYS_NOTHING_NEW, block, everything):
            verdicts[block] = rule
        else:
            everything.results.restore(block)
    rest = [block for block in blocks if block not in verdicts]
    context = Context(spec, rest[0], [])
    for block in rest:
        rule = first_to_fit(FOR_TABLES, block, context) or FOR_TABLES[-1]
        verdicts[block] = rule = NAMED if named and rule.verdict is Verdict.DOUBTFUL else rule
        if rule.verdict is Verdict.COUNTED:
            context.results.add(block)
    # Each sheet or range under Results in holds results, even if they look like the user's own.
    for grid, cells in named:
        inside = [b for b in blocks if b.grid.number == grid.number and cells[b.area.cells].any()]
        if inside and all(verdicts[block].verdict is Verdict.OWN for block in inside):
            verdicts[inside[0]] = NAMED
            context.results.add(inside[0])
    return context


def _keep_counted(sheet: SheetReading, verdicts: Mapping[Block, Rule[Any]]) -> None:
    for source in sheet.found:
        keep, table = np.ones(len(source.table.rows), dtype=bool), source.table
        for block in sheet.blocks[source]:
            if verdicts[block].verdict is not Verdict.COUNTED:
                keep[block.rows] = sheet.survey.set_aside[block.area.cells] = False
        if keep.all():
            sheet.tables.append(table)
        elif keep.any():
            sheet.tables.append(replace(table, rows=table.rows.take(keep), lines=table.lines[keep]))


def _unused(sheet: SheetReading) -> Bools:
    """The cells that are in no table, whether that counts or not."""
    unused = sheet.left_over.copy()
    if unused.any():  # The number of a caption in two cells, such as "Round" and 2.
        unused[:, 1:] &= ~sheet.survey.numbered_labels[:, :-1] | ~sheet.in_results[:, :-1]
    for source in sheet.found:
        if not any(source.table is table for table in sheet.tables):
            for block in sheet.blocks[source]:
                unused[block.area.cells] = False
    return unused


def _is_caption(block: UnreadBlock) -> bool:
    texts = block.grid.values[block.grid.codes[block.area.cells][block.unused]]
    labels = block.cells.survey.numbered_labels[block.area.cells][block.unused].sum()
    return len(texts) <= 8 and sum(read_caption(text) is not None for text in texts) + 2 * labels >= len(
        texts
    )


def _holds(grid: Grid, area: Area, at: int) -> bool:
    rows, columns = grid.cells_at(np.array([at]))
    return bool(len(rows)) and area.top <= rows[0] < area.bottom and area.left <= columns[0] < area.right


def _errors_in(pending: Log, grid: Grid, area: Area) -> list[LoggedProblem]:
    return [e for e in pending.entries if e.problem.severity == "error" and _holds(grid, area, e.at)]


def _pass_on(pending: Log, verdicts: Mapping[Block, Rule[Any]], log: Log) -> None:
    """Leaves out what the layouts said of blocks that don't count."""
    uncounted: dict[int, tuple[Grid, Bools]] = {}
    for block, rule in verdicts.items():
        if rule.verdict is not Verdict.COUNTED:
            _, cells = uncounted.setdefault(
                block.grid.number, (block.grid, np.zeros_like(block.grid.has_value))
            )
            cells[block.area.cells] |= block.unused if isinstance(block, UnreadBlock) else True

    for block, rule in verdicts.items():
        if rule.verdict is Verdict.COUNTED and block.grid.number in uncounted:
            uncounted[block.grid.number][1][block.area.cells] = False

    def counts(at: int) -> bool:
        grid, cells = uncounted.get(sheet_of(at), (None, None))
        return grid is None or cells is None or not cells[grid.cells_at(np.array([at]))].any()

    log.entries += [entry for entry in pending.entries if counts(entry.at)]
    log.readings |= {reading: cells for reading, cells in pending.readings.items() if any(map(counts, cells))}
