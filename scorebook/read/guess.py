"""Finds the tables of a workbook, decides which of them count, and joins those into a plan."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from scorebook.cells.sheet_names import is_default_name, label_in, labels_of_sheets
from scorebook.core.arrays import Bools, Ints
from scorebook.core.log import Log
from scorebook.files.areas import Area
from scorebook.files.grid import Grid
from scorebook.model.checks import Verdict
from scorebook.model.rows import Rows
from scorebook.model.seats import LooseText
from scorebook.model.settings import Settings
from scorebook.model.spec import GameSpec
from scorebook.read.alternative_columns import split_players_from_powers
from scorebook.read.answers import told_to_count
from scorebook.read.blocks import Stack, stacks_of
from scorebook.read.captions import apply_labels
from scorebook.read.joining import join_sheets, split_round_and_board
from scorebook.read.layouts import by_player, read_stack
from scorebook.read.layouts.table import FoundTable, cells_of, has_counts
from scorebook.read.loose_texts import loose_texts
from scorebook.read.occasions import tell_events_apart
from scorebook.read.plays import label_plays
from scorebook.read.powers import powers_of
from scorebook.read.survey import Survey
from scorebook.read.what_counts.asking import ask_about_blocks, warn_of_unread_results
from scorebook.read.what_counts.judging import judge
from scorebook.read.what_counts.read_blocks import ReadBlock, blocks_of
from scorebook.read.what_counts.rules import Block, BlockRule
from scorebook.read.what_counts.unread_blocks import UnreadBlock, unread_areas
from scorebook.read.what_counts.unread_rules import rule_for_unread


class PlannedBlock(NamedTuple):
    """Some cells of a sheet, and what became of them."""

    sheet: int
    cells: str
    """Such as "A1:G29"."""
    verdict: Verdict
    reason: str


class Plan(NamedTuple):
    blocks: tuple[PlannedBlock, ...]
    tables: tuple[FoundTable, ...]
    """Those that count, without any of their blocks that don't."""
    rows: Rows | None
    """A row for each seat, with the cell, the caption or the header that each of its fields comes from."""
    problems: Log
    """The questions, what is wrong with the tables that count, and how their headers were read."""
    has_headers: bool
    """Whether any table has the headers of results, even with nothing under them."""
    texts: tuple[LooseText, ...]

    @property
    def has_questions(self) -> bool:
        return any(block.verdict is Verdict.DOUBTFUL for block in self.blocks)


class Attempt(NamedTuple):
    """A stack, the table that a layout made of it, and what the layout had to say."""

    stack: Stack
    table: FoundTable | None
    said: Log


def guess(grids: Sequence[Grid], spec: GameSpec, settings: Settings, names: list[str]) -> Plan:
    """The plan for some sheets. `names` has those of all that there are, by their numbers."""
    attempts: dict[Survey, list[Attempt]] = {}
    for sheet in (Survey(grid, spec, settings) for grid in grids):
        logs = ((stack, Log(names, settings.answers)) for stack in stacks_of(sheet))
        attempts[sheet] = [Attempt(stack, read_stack(stack, said), said) for stack, said in logs]
    return _plan(attempts, spec, settings, Log(names, settings.answers))


def guess_frame(
    grid: Grid, spec: GameSpec, settings: Settings, names: list[str], *, has_cards: bool
) -> Plan | None:
    """The plan for a sheet that is known to be a row per player. None if it lacks the columns for that."""
    sheet, said = Survey(grid, spec, settings), Log(names, settings.answers)
    stack = Stack(sheet, slice(0, grid.width), [0], grid.height)
    keys = (
        {heading.field for heading in by_player.headings_of(stack) if heading.field} if grid.height else set()
    )
    has_results = "power" in keys and has_counts(keys, Settings()) if sheet.on else keys & {*spec.results}
    if not (has_results or (keys and has_cards)):
        return None
    attempt = Attempt(stack, by_player.read(stack, said, is_certain=True), said)
    return _plan({sheet: [attempt]}, spec, settings, Log(names, settings.answers))


def _plan(attempts: Mapping[Survey, Sequence[Attempt]], spec: GameSpec, settings: Settings, log: Log) -> Plan:
    tables = {sheet: _labelled_tables(sheet, own) for sheet, own in attempts.items()}
    labels = labels_of_sheets([sheet.name for sheet, found in tables.items() if found], settings)
    blocks = [
        b for sheet, found in tables.items() for t in found for b in blocks_of(t, labels.get(sheet.name))
    ]
    judged, results = judge(blocks, told_to_count([sheet.grid for sheet in tables], settings, blocks))
    counted = list(_counted_tables(judged))
    visible = [sheet for sheet in tables if not sheet.grid.is_hidden]
    unread = (block for sheet in visible for block in _unread_blocks(sheet, tables[sheet], attempts[sheet]))
    verdicts: dict[Block, BlockRule[Any]] = {block: rule_for_unread(block, results) for block in unread}
    verdicts |= judged.items()

    ask_about_blocks(verdicts, log)
    if settings.roll_call and not blocks:
        warn_of_unread_results(
            [block for block, rule in verdicts.items() if rule.verdict is Verdict.OWN], log
        )
    texts: list[LooseText] = []
    for sheet in visible:
        own = [table for table in counted if table.sheet is sheet]
        _pass_on(sheet, attempts[sheet], own, log)
        texts += loose_texts(sheet, own)
    if (rows := join_sheets(counted, log)) is not None:
        tell_events_apart(rows, spec)
        if not spec.has_powers:
            has_titles = any(by_player.columns_of_titles(table.stack) for table in counted)
            label_plays(rows, settings, is_headed_game=has_titles)
    return Plan(tuple(_planned(verdicts)), tuple(counted), rows, log, bool(blocks), tuple(texts))


def _labelled_tables(sheet: Survey, attempts: Sequence[Attempt]) -> list[FoundTable]:
    """The sheet's tables, with the labels that their cells and their captions give."""
    tables = [attempt.table for attempt in attempts if attempt.table]
    for table in tables:
        split_round_and_board(table.rows)
        if sheet.on:
            split_players_from_powers(table.rows, powers_of(sheet.on))
    apply_labels(sheet, tables)
    return tables


def _unread_blocks(
    sheet: Survey, tables: Sequence[FoundTable], attempts: Sequence[Attempt]
) -> Iterator[UnreadBlock]:
    """The blocks that are in no table, each with any reason why a layout gave up on it."""
    grid, unused = sheet.grid, sheet.grid.has_value & ~cells_of(sheet, tables)
    errors = (entry for attempt in attempts for entry in attempt.said.entries if entry.affects_standings)
    faults = [entry for entry in errors if _is_among(grid, unused, entry.at)]
    label = None if is_default_name(sheet.name) else label_in(sheet.name, sheet.settings)
    for area in unread_areas(sheet, unused):
        own = [fault for fault in faults if area.holds(*grid.cells_at(np.array([fault.at])))]
        yield UnreadBlock(sheet, area, unused[area.cells], own, label)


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


def _pass_on(sheet: Survey, attempts: Sequence[Attempt], counted: Sequence[FoundTable], log: Log) -> None:
    """Passes on what the layouts said of the tables that count, but not of any lines of theirs that don't."""
    cells, stacks = cells_of(sheet, counted), {id(table.stack) for table in counted}
    for said in (attempt.said for attempt in attempts if id(attempt.stack) in stacks):
        entries = [entry for entry in said.entries if _is_among(sheet.grid, cells, entry.at)]
        log.take_in(replace(said, entries=entries))


def _is_among(grid: Grid, cells: Bools, at: int) -> bool:
    return bool(cells[grid.cells_at(np.array([at]))].any())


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
            yield PlannedBlock(grid.number, area.name(grid), rule.verdict, rule.reason)
