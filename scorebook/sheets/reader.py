"""The read step: grids and a game's spec become seats."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from scorebook.cells.headers import Vocabulary
from scorebook.core.addresses import address
from scorebook.core.arrays import present
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.own_columns import OwnColumn
from scorebook.core.parsing import as_text
from scorebook.core.problems import InvalidResults
from scorebook.core.spelling import fold
from scorebook.core.wording import AS_GIVEN, listed, quoted, say
from scorebook.files.book import Book
from scorebook.files.frames import frame_grid
from scorebook.files.grid import Grid
from scorebook.model.checks import Verdict
from scorebook.model.fields import (
    ADJUSTMENT,
    CENTRES,
    DIRECTORS_FIELDS,
    NAME_FIELDS,
    PLACE,
    PLAYER,
    REPLACEMENT_FIELDS,
    SCORE,
    WINNER,
)
from scorebook.model.rows import Rows
from scorebook.model.seats import Bye, Seats
from scorebook.model.setting import RECORDED
from scorebook.model.settings import Settings
from scorebook.model.spec import GameSpec
from scorebook.sheets.alternative_columns import (
    OWN_HEADERS,
    warn_of_unread_endings,
)
from scorebook.sheets.byes import without_byes
from scorebook.sheets.extra_sheets import read_extra_sheets
from scorebook.sheets.layouts import LacksColumns, as_one_table
from scorebook.sheets.occasions import tell_events_apart
from scorebook.sheets.other_headers import has_titles, with_other_headers
from scorebook.sheets.plain_frames import plain_rows
from scorebook.sheets.plays import label_plays
from scorebook.sheets.seats import parse_seats
from scorebook.sheets.tables.joining import (
    BOTH_HEADER,
    join_sheets,
)
from scorebook.sheets.tables.survey import Survey
from scorebook.sheets.typed_tables import typed_tables
from scorebook.sheets.what_counts.blank_headers import warn_of_blank_headers
from scorebook.sheets.what_counts.judging import judge
from scorebook.sheets.what_counts.overlooked import warn_of_overlooked, warn_of_unclear_captions
from scorebook.sheets.what_counts.sheet_reading import SheetReading
from scorebook.sheets.what_counts.side_notes import (
    ADJUSTMENTS,
    DISQUALIFIED,
    topics_for,
    warn_of_further_scores,
    warn_of_side_notes,
)
from scorebook.sheets.what_counts.telling import list_ranges, report_doubts, warn_of_unread_results
from scorebook.sheets.zeros import settle_zeros

_READ_AS = Phrase(
    'If a header of yours means one of these, say so on the Settings sheet, as in "Read as | {theirs} = '
    '{ours}".'
)


@dataclass(frozen=True)
class Reader:
    """Every workbook, frame and board is read by `read`."""

    spec: GameSpec
    settings: Settings
    own_columns: Mapping[str, bool]
    """The headers of the user's own columns that formulas name, each with whether its system is in use."""
    log: Log
    as_saved: Sequence[Grid] = ()
    """The sheets before the settings left anything out."""

    def read(self, grids: Sequence[Grid], side: Book, folder: Book, *, is_one_table: bool = False) -> Seats:
        """The seats in those sheets.

        `side` and `folder` may have the spec's extra sheets. Raises InvalidResults if there is no result,
        unless the event is about to begin.
        """
        settings, log = self.settings, self.log
        spec, extra = read_extra_sheets(self.spec, side, folder, settings.map, log)
        find = partial(as_one_table, has_extra_lines=bool(extra)) if is_one_table else None
        sought = spec
        if not spec.has_powers:
            grids, sought = with_other_headers(grids, spec, settings, log)
        judged = judge(grids, sought, settings, log, find)
        report_doubts(judged, sought, log)
        tables = {sheet.grid.number: [table.rows for table in sheet.tables] for sheet in judged.sheets}
        rows = join_sheets(grids, tables, log)
        has_doubts = bool(judged.blocks(Verdict.DOUBTFUL))
        if rows is None and (has_doubts or not (settings.roll_call or is_one_table)):
            if not has_doubts:
                _report_no_results(grids, any(tables.values()), spec, settings, log)
            raise InvalidResults(log.problems)
        warn_of_unread_results(judged, sought, log)
        nowhere = np.zeros(0, dtype=np.int64)
        rows = Rows({}, {}, nowhere, nowhere, nowhere) if rows is None else rows
        self._warn_of_uncounted(judged.sheets, side)
        seats = self._parse(rows, spec, [at for grid in grids for at in grid.empty_links])
        if spec.has_powers:
            warn_of_unread_endings(seats, log)
        typed = tuple(typed_tables(judged.sheets, self.as_saved, spec)) if settings.roll_call else ()
        return replace(
            seats,
            extra=extra,
            ranges=tuple(list_ranges(judged, seats)),
            tables=typed,
            has_titles=not spec.has_powers and has_titles(grids, spec),
        )

    def _parse(self, rows: Rows, spec: GameSpec, empty_links: Sequence[int] = ()) -> Seats:
        settings, log = self.settings, self.log
        rows.own |= {
            OwnColumn(f.header): rows.fields.pop(f.key) for f in (PLACE, WINNER) if f.key in rows.fields
        }
        settle_zeros(rows, spec, settings.map, empty_links)
        tell_events_apart(rows, spec)
        byes: tuple[Bye, ...] = ()
        if not spec.has_powers:
            label_plays(rows)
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
            return self._parse(rows, self.spec)
        grid = frame_grid(frame, "", self.log, matters)
        try:
            return self.read([grid], side, Book([], []), is_one_table=True)
        except LacksColumns:
            message = Phrase("The frame needs the columns {needed}, but has {found}.")
            found = listed(map(quoted, frame.columns)) or Phrase("none")
            self.log.add(
                "column-missing", message, address(0, 1, 1), needed=self.spec.needed_headers, found=found
            )
            raise InvalidResults(self.log.problems) from None

    def _warn_of_uncounted(self, sheets: Sequence[SheetReading], side: Book) -> None:
        """Warns of what is no result, but seems to bear on one."""
        for sheet in sheets:
            warn_of_side_notes(sheet, topics_for(self.spec, self.settings), set(map(fold, self.own_columns)))
            warn_of_unclear_captions(sheet)
            warn_of_blank_headers(sheet)
            if self.spec.has_powers:
                warn_of_overlooked(sheet, self.settings.map)
            if self.settings.has_recorded:
                warn_of_further_scores(sheet)
        for grid in filter(None, map(side.sheet, ("Players", "Rounds"))):
            survey = Survey(grid, Vocabulary([ADJUSTMENT]), self.log)
            survey.set_aside[:, present(survey.fields).any(axis=0)] = True  # That column is counted.
            warn_of_side_notes(SheetReading(survey), [ADJUSTMENTS, DISQUALIFIED])


def _report_no_results(
    grids: Sequence[Grid], has_headers: bool, spec: GameSpec, settings: Settings, log: Log
) -> None:
    grid = next((grid for grid in grids if grid.has_value.any()), None)
    if has_headers or grid is None:
        message = Phrase(
            "The file holds no results yet. Type them under the headers, on a sheet that isn't hidden."
        )
        log.add("no-results", message)
        return
    lines = np.flatnonzero(grid.has_value.any(axis=1))[:20]
    row = int(lines[grid.has_value[lines].sum(axis=1).argmax()])
    cells = [as_text(grid.value(row, column)) for column in np.flatnonzero(grid.has_value[row]).tolist()]
    text = " ".join(_what_results_need(cells, spec, settings))
    log.add("no-results", AS_GIVEN, grid.address(row, int(grid.has_value[row].argmax())), text=text)


def _what_results_need(cells: Sequence[str], spec: GameSpec, settings: Settings) -> Iterator[str]:
    """The sentences for a sheet whose fullest row has these cells."""
    found = list(map(quoted, cells))
    if not (settings.has_recorded or spec.default_system == RECORDED):
        yield say(
            "No table of results was found. This row has {cells:and}. Diplomacy needs the headers Power and "
            "Centres, or a column for each power; Progress needs Player, Population, Prestige and Army. To "
            "total another game's scores, set Official system to Recorded, or run with --official recorded.",
            cells=found,
        )
        yield say(_READ_AS, theirs=Phrase("Dots held"), ours=CENTRES.header)
    else:
        yield say(
            "No table of results was found. This row has {cells:and}, and Recorded needs Player and Score, "
            "Place or Winner. A score pad needs a Total line, with its labels on the left.",
            cells=found,
        )
        if any(map(Vocabulary([SCORE]).field, cells)):
            yield say(_READ_AS, theirs=Phrase("Member"), ours=PLAYER.header)
        elif any(map(Vocabulary(NAME_FIELDS).field, cells)):
            yield say(_READ_AS, theirs=cells[-1], ours=SCORE.header)
        else:
            yield say("The manual's page Other games shows the layouts that can be read.")
    if settings.results_in:
        yield say("Only the cells under Results in were read: check that they take in the whole table.")
