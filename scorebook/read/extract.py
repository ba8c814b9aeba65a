"""Asks `guess` for a plan, and parses the plan's rows into seats."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd

from scorebook.cells.headers import Vocabulary
from scorebook.core.addresses import address, is_json, sheet_of
from scorebook.core.labels import round_title, subject_key
from scorebook.core.language import Phrase, translated
from scorebook.core.log import Log
from scorebook.core.problems import InvalidResults
from scorebook.core.spelling import fold
from scorebook.core.wording import listed, quoted
from scorebook.files.book import Book
from scorebook.files.frames import frame_grid
from scorebook.files.grid import Grid
from scorebook.model.checks import SheetRange, Verdict
from scorebook.model.fields import (
    DIRECTORS_FIELDS,
    REPLACEMENT_FIELDS,
    SCORE,
)
from scorebook.model.rows import Rows, no_rows
from scorebook.model.seats import Bye, Seats
from scorebook.model.settings import Settings
from scorebook.model.spec import GameSpec
from scorebook.read.alternative_columns import OWN_HEADERS
from scorebook.read.answers import without_ignored_games
from scorebook.read.byes import without_byes
from scorebook.read.extra_sheets import Extras, read_extra_sheets
from scorebook.read.guess import Plan, guess, guess_frame
from scorebook.read.joining import BOTH_HEADER
from scorebook.read.layouts.table import FoundTable
from scorebook.read.loose_texts import texts_of_list
from scorebook.read.no_results import report_no_results
from scorebook.read.plain_frames import plain_rows
from scorebook.read.seat_cells import joined
from scorebook.read.seats import parse_seats
from scorebook.read.typed_tables import typed_tables
from scorebook.read.values import settle_zeros


class Reader(NamedTuple):
    """Every workbook, frame and board is read by `read`."""

    spec: GameSpec
    settings: Settings
    own_columns: Mapping[str, bool]
    """The headers of the user's own columns that formulas name, each with whether its system is in use."""
    log: Log
    as_saved: Sequence[Grid] = ()
    """The sheets before the settings left anything out."""
    rounds: Sequence[Sequence[Grid]] = ()
    """The sheets of each of the event's rounds' files."""
    complete: "Callable[[Rows, GameSpec, Extras], Rows] | None" = None
    """Fills in what was sent in."""

    def read(self, grids: Sequence[Grid], side: Book, folder: Book) -> Seats:
        """The seats in those sheets. `side` and `folder` may have the spec's extra sheets.

        Raises InvalidResults if there is no result, unless the event is about to begin.
        """
        settings, log = self.settings, self.log
        spec, extra = read_extra_sheets(self.spec, side, folder, settings.map, log)
        plan = guess(grids, spec, settings, log.sheets)
        for sheets in self.rounds:
            plan = joined(plan, self._plan_of_round(sheets, spec), settings.map if spec.has_powers else None)
        grids = [*grids, *chain(*self.rounds)]
        if not spec.has_powers and any(map(_says_table, plan.tables)):
            spec = spec._replace(says_table=True)
        if plan.rows is None and (plan.has_questions or not settings.roll_call):
            log.take_in(plan.problems)
            if not plan.has_questions:
                report_no_results(
                    [g for g in grids if not g.is_hidden], plan.has_headers, spec, settings, log
                )
            raise InvalidResults(log.problems)
        lists = filter(None, map(side.sheet, ("Players", "Rounds")))
        texts = (*plan.texts, *(text for grid in lists for text in texts_of_list(grid, spec, settings)))
        struck = tuple(at for grid in grids for at in grid.struck)
        if self.complete:
            plan = plan._replace(rows=self.complete(plan.rows or no_rows(), spec, extra) or None)
        return replace(self._extract(grids, plan, spec), extra=extra, texts=texts, struck=struck)

    @property
    def _in_round_files(self) -> set[int]:
        return {grid.number for grid in chain(*self.rounds)}

    def _plan_of_round(self, sheets: Sequence[Grid], spec: GameSpec) -> Plan:
        """Raises InvalidResults if the file has no table, since its round would seem to have been removed."""
        plan = guess(sheets, spec, self.settings, self.log.sheets)
        if not plan.has_headers:
            self.log.take_in(plan.problems)
            message = Phrase("This round's file has no table of results. It needs the headers {needed}.")
            self.log.add("no-results", message, sheets[0].whole, needed=spec.needed_headers)
            raise InvalidResults(self.log.problems)
        return plan

    def _extract(self, grids: Sequence[Grid], plan: Plan, spec: GameSpec) -> Seats:
        settings, log = self.settings, self.log
        log.take_in(plan.problems)
        rows = no_rows() if plan.rows is None else plan.rows
        subjects: set[str] = set()
        if settings.confirm or settings.ignore or settings.read_as:
            rows, subjects = without_ignored_games(rows, spec, settings, log)
        seats = self.parse(rows, spec, [at for grid in grids for at in grid.empty_links])
        return replace(
            seats,
            subjects=frozenset(subjects | _other_subjects(seats, settings)) if subjects else frozenset(),
            ranges=tuple(_ranges(plan, seats)),
            tables=tuple(typed_tables(plan.tables, self.as_saved, self._in_round_files))
            if settings.roll_call
            else (),
        )

    def parse(self, rows: Rows, spec: GameSpec, empty_links: Sequence[int] = ()) -> Seats:
        settings, log = self.settings, self.log
        settle_zeros(rows, spec, settings.map, empty_links)
        byes: tuple[Bye, ...] = ()
        if not spec.has_powers:
            rows, byes = without_byes(rows, spec, settings, log)
        in_formulas = (header for header, in_use in self.own_columns.items() if in_use)
        return replace(parse_seats(rows, spec, settings, in_formulas, log), byes=byes)

    def read_frame(self, frame: pd.DataFrame, side: Book) -> Seats:
        """The seats in a caller's row per player, read without the columns that can't change a score."""
        vocabulary = Vocabulary(self.spec.fields, self.settings.map)
        formulas_read = set(map(fold, self.own_columns))

        needs_scores = self.settings.has_recorded or SCORE.key in self.spec.results
        unread = {field.key for field in (*DIRECTORS_FIELDS, *REPLACEMENT_FIELDS)}

        def matters(header: str) -> bool:
            if key := vocabulary.field(header):
                return key not in unread or (key == SCORE.key and needs_scores)
            may_give_a_field = BOTH_HEADER.fullmatch(fold(header)) or OWN_HEADERS.fullmatch(fold(header))
            return bool(may_give_a_field or fold(header) in formulas_read or not self.spec.has_powers)

        frame = frame.reset_index(drop=True)
        keys = {n: vocabulary.field(str(h)) for n, h in enumerate(frame.columns) if matters(str(h))}
        if self.spec.has_powers and (rows := plain_rows(frame, keys, self.settings.map, self.log)):
            return self.parse(rows, self.spec)
        grid = frame_grid(frame, "", self.log, matters)
        spec, extra = read_extra_sheets(self.spec, side, Book([], []), self.settings.map, self.log)
        plan = guess_frame(grid, spec, self.settings, self.log.sheets, has_cards=bool(extra))
        if plan is None:
            message = Phrase("The frame needs the columns {needed}, but has {found}.")
            found = listed(map(quoted, frame.columns)) or Phrase("none")
            self.log.add("column-missing", message, address(0, 1, 1), needed=spec.needed_headers, found=found)
        if plan is None or (plan.rows is None and plan.has_questions):
            self.log.take_in(plan.problems if plan else Log())
            raise InvalidResults(self.log.problems)
        return replace(self._extract([grid], plan, spec), extra=extra)


def _says_table(table: FoundTable) -> bool:
    column = table.label_columns.get("board")
    return column is not None and any(
        word in fold(table.sheet.text(table.stack.top, column)) for word in ("table", "tisch")
    )


def _ranges(plan: Plan, seats: Seats) -> Iterator[SheetRange]:
    """What was counted on each sheet, and then what was not, with one entry for each sheet and reason."""
    names: defaultdict[tuple[int, Verdict, str], list[str]] = defaultdict(list)
    for block in plan.blocks:
        names[block.sheet, block.verdict, "" if block.verdict is Verdict.COUNTED else block.reason].append(
            block.cells
        )
    for (sheet, verdict, reason), areas in sorted(names.items(), key=lambda item: item[0][1].value):
        games = seats["game"][sheet_of(seats["row_at"]) == sheet] if verdict is Verdict.COUNTED else []
        cells = name if is_json(name := seats.sheets[sheet]) else f"{name}!{listed(areas, most=8)}"
        yield SheetRange(cells, verdict, reason, len(np.unique(games)), len(games))


def _other_subjects(seats: Seats, settings: Settings) -> set[str]:
    """The keys of what an answer may name, though no one cell holds it: a player, a round, or a part of the
    score."""
    people = {*seats["player"], *seats["substitute"]} - {None}
    parts = map(seats.spec.header, seats.spec.results if seats.spec.extra_sheets else ())
    texts = (
        *people,
        *(round_title(entry.label) for entry in settings.rounds.values()),
        *(text for header in parts for text in (header, translated(header))),
    )
    return set(map(subject_key, texts))
