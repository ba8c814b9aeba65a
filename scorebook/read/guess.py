"""Works out how a workbook is to be understood. Every guess about a sheet is made here, or called from
here."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from scorebook.core.arrays import Bools, Ints
from scorebook.core.log import Log
from scorebook.files.areas import Area
from scorebook.files.grid import Grid
from scorebook.model.checks import Verdict
from scorebook.model.settings import Settings
from scorebook.model.spec import GameSpec
from scorebook.read.alternative_columns import split_players_from_powers
from scorebook.read.answers import told_to_count, without_ignored_games
from scorebook.read.blocks import Stack, stacks_of
from scorebook.read.captions import apply_labels
from scorebook.read.joining import join_sheets, split_round_and_board
from scorebook.read.layouts import by_player, read_stack
from scorebook.read.layouts.table import FoundTable, cells_of, has_counts
from scorebook.read.occasions import tell_events_apart
from scorebook.read.plan import Plan, PlannedBlock
from scorebook.read.plays import label_plays
from scorebook.read.powers import powers_of
from scorebook.read.sheet_names import label_in, labels_of_sheets
from scorebook.read.survey import Survey
from scorebook.read.what_counts.asking import ask_about_blocks, warn_of_unread_results
from scorebook.read.what_counts.judging import judge
from scorebook.read.what_counts.read_blocks import ReadBlock, blocks_of
from scorebook.read.what_counts.remains import Remains
from scorebook.read.what_counts.rules import FOR_UNREAD, Block, BlockRule, first_to_fit
from scorebook.read.what_counts.side_notes import warn_of_remains
from scorebook.read.what_counts.unread_blocks import UnreadBlock, unread_areas


def guess(grids: Sequence[Grid], spec: GameSpec, settings: Settings, sheets: list[str]) -> Plan:
    """The plan for some sheets. `sheets` has the names of all that there are, by their numbers."""
    seen = [Survey(grid, spec, settings) for grid in grids]
    attempts = [
        (stack, read_stack(stack, log := Log(sheets)), log) for sheet in seen for stack in stacks_of(sheet)
    ]
    return _plan(seen, attempts, Log(sheets))


def guess_frame(
    grid: Grid, spec: GameSpec, settings: Settings, sheets: list[str], *, has_cards: bool
) -> Plan | None:
    """The plan for a sheet that is known to be a row per player. None if it lacks the columns for that."""
    sheet, log = Survey(grid, spec, settings), Log(sheets)
    stack = Stack(sheet, slice(0, grid.width), [0], grid.height)
    keys = (
        {heading.field for heading in by_player.headings_of(stack) if heading.field} if grid.height else set()
    )
    has_results = (
        "power" in keys and has_counts(keys, Settings()) if spec.has_powers else keys & {*spec.results}
    )
    if not (has_results or (keys and has_cards)):
        return None
    return _plan([sheet], [(stack, by_player.read(stack, log, is_certain=True), log)], Log(sheets))


Attempt = tuple[Stack, FoundTable | None, Log]
"""A stack, the table that a layout made of it, and what the layout had to say."""


def _plan(sheets: Sequence[Survey], attempts: Sequence[Attempt], log: Log) -> Plan:
    tables = [table for _, table, _ in attempts if table]
    by_sheet = {sheet: [table for table in tables if table.sheet is sheet] for sheet in sheets}
    for sheet, found in by_sheet.items():
        for table in found:
            split_round_and_board(table.rows)
            if sheet.on:
                split_players_from_powers(table.rows, powers_of(sheet.on))
        apply_labels(sheet, found)
    if not sheets:
        return Plan((), (), None, log, has_headers=False)
    settings, grids = sheets[0].settings, [sheet.grid for sheet in sheets]
    labels = labels_of_sheets([sheet.grid.name for sheet, found in by_sheet.items() if found], settings)
    blocks = [block for table in tables for block in blocks_of(table, labels.get(table.sheet.grid.name))]
    verdicts: dict[Block, BlockRule[Any]] = {}
    judged, results = judge(blocks, told_to_count(grids, settings, blocks))
    verdicts |= judged.items()
    counted = list(_counted_tables(judged))
    unused = {sheet: _unused(sheet, found) for sheet, found in by_sheet.items() if not sheet.grid.is_hidden}
    for sheet, cells in unused.items():
        faults = [
            e
            for stack, _, said in attempts
            if stack.sheet is sheet
            for e in said.entries
            if e.problem.severity == "error"
        ]
        for area in unread_areas(sheet, cells):
            own = [
                fault
                for fault in faults
                if _holds(sheet.grid, area, fault.at)
                and cells[sheet.grid.cells_at(np.array([fault.at]))].any()
            ]
            block = UnreadBlock(sheet, area, cells[area.cells], own, label_in(sheet.grid.name, settings))
            verdicts[block] = first_to_fit(FOR_UNREAD, block, results) or FOR_UNREAD[-1]
    ask_about_blocks(verdicts, log)
    if not tables and settings.roll_call:
        warn_of_unread_results(
            (block for block, rule in verdicts.items() if rule.verdict is Verdict.OWN), log
        )
    for stack, _, said in attempts:
        if any(own.stack is stack for own in counted):
            _pass_on(
                said,
                stack,
                [b for b in verdicts if b.sheet is stack.sheet and verdicts[b].verdict is not Verdict.COUNTED]
                if said.entries
                else [],
                log,
            )
    for sheet in unused:
        warn_of_remains(Remains(sheet, [table for table in counted if table.sheet is sheet]), log)
    rows = join_sheets(counted, log)
    if rows is not None:
        tell_events_apart(rows, sheets[0].spec)
        if not sheets[0].on:
            label_plays(rows, settings)
        rows = without_ignored_games(rows, settings)
    return Plan(tuple(_planned(verdicts)), tuple(counted), rows, log, has_headers=bool(tables))


def _counted_tables(verdicts: Mapping[ReadBlock, BlockRule[Any]]) -> Iterator[FoundTable]:
    """The tables that count, each without those of its blocks that don't."""
    kept: dict[FoundTable, list[Ints]] = defaultdict(list)
    for block, rule in verdicts.items():
        if rule.verdict is Verdict.COUNTED:
            kept[block.table].append(block.rows)
    for table in sorted(kept, key=lambda t: (t.sheet.grid.number, t.stack.top, t.stack.columns.start)):
        rows = np.sort(np.concatenate(kept[table]))
        is_whole = len(rows) == len(table.rows)
        yield table if is_whole else replace(table, rows=table.rows.take(rows), lines=table.lines[rows])


def _unused(sheet: Survey, tables: Sequence[FoundTable]) -> Bools:
    """The cells that are in no table, whether that counts or not."""
    return sheet.grid.has_value & ~cells_of(sheet, tables)


def _holds(grid: Grid, area: Area, at: int) -> bool:
    rows, columns = grid.cells_at(np.array([at]))
    return bool(len(rows)) and area.top <= rows[0] < area.bottom and area.left <= columns[0] < area.right


def _pass_on(said: Log, stack: Stack, uncounted: Sequence[Block], log: Log) -> None:
    """Passes on what a layout said of a table that counts, but not of its blocks that don't."""
    grid = stack.sheet.grid
    log.take_in(
        replace(
            said, entries=[e for e in said.entries if not any(_holds(grid, b.area, e.at) for b in uncounted)]
        )
    )


def _planned(verdicts: Mapping[Block, BlockRule[Any]]) -> Iterator[PlannedBlock]:
    """The blocks in the order of the sheets, with those of one counted table as one."""
    joined: dict[object, tuple[Block, Area]] = {}
    for block in sorted(verdicts, key=lambda block: (block.sheet.grid.number, block.area)):
        is_counted = verdicts[block].verdict is Verdict.COUNTED
        key = block.table if isinstance(block, ReadBlock) and is_counted else block
        joined[key] = block, joined.get(key, (block, block.area))[1].joined(block.area)
    for block, area in joined.values():
        grid, rule = block.sheet.grid, verdicts[block]
        if rule.verdict is not Verdict.OWN or not grid.is_hidden:
            yield PlannedBlock(grid.number, area, area.name(grid), rule.verdict, rule.reason)
