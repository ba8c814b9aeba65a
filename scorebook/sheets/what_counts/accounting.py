"""After every layout has run, accounts for each cell that no table used.

A cell is used if some row has its address, whatever the layout meant to do. What is left is a header or a
total, one of the user's own columns, or else unused. Unused lines that may be results are errors; the other
unused lines are listed in About. `side_notes.py` looks for what may bear on a result without being one.
"""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np

from scorebook.cells.labels import read_caption
from scorebook.cells.parsing import DATES
from scorebook.core.addresses import cell_name
from scorebook.core.arrays import Bools, Ints, Objects
from scorebook.core.labels import titled
from scorebook.core.names import name_key
from scorebook.core.phrases import listed, quoted
from scorebook.core.spelling import fold
from scorebook.model.fields import NAMES
from scorebook.model.rows import Column, Rows
from scorebook.sheets.tables.captions import FoundTable
from scorebook.sheets.tables.lines import is_remark
from scorebook.sheets.tables.survey import Survey

_NEARBY = 3
"""How many columns from a name its number may be."""
_RESULTS_SHEET = re.compile(
    r"^(?:sheet|feuil|tabelle|blatt|hoja|foglio|blad)|\d|result|ergebnis|score|game|board|final$|more|late"
    r"|extra|playoff|semi"
    r"|day|tag$|di$|dimanche|morning|afternoon|evening"
)


@dataclass(frozen=True)
class SheetReading:
    survey: Survey
    tables: Sequence[FoundTable]

    @cached_property
    def in_results(self) -> Bools:
        return self._cells(column for table in self.tables for column in table.rows.fields.values())

    @cached_property
    def in_own_column(self) -> Bools:
        """The user's own columns, apart from those with no header, which may be anything."""
        own = (item for table in self.tables for item in table.rows.own.items())
        return self._cells(column for header, column in own if not re.fullmatch("Column [A-Z]+", header))

    @cached_property
    def left_over(self) -> Bools:
        return self.survey.grid.has_value & ~(self.in_results | self.in_own_column | self.survey.set_aside)

    def _cells(self, columns: Iterable[Column]) -> Bools:
        cells = np.zeros_like(self.survey.in_a_table)
        for column in columns:
            cells[self.survey.grid.cells_at(column.at)] = True
        return cells


class UnusedCells:
    """A sheet's unused cells, sorted into the kinds that a result is known by."""

    def __init__(self, sheet: SheetReading, players: Collection[str]) -> None:
        self.survey, grid = sheet.survey, sheet.survey.grid
        has_results_name = read_caption(grid.name) or _RESULTS_SHEET.search(fold(grid.name))
        self.is_on_side_sheet = bool(players) and not (sheet.tables or has_results_name)
        """On a sheet such as Fees or Entrants, beside results. There, the shape of a result is not enough."""
        self.cells = sheet.left_over & ~(sheet.left_over & self.survey.totals).any(axis=1, keepdims=True)
        self.numbers = (
            self.cells & self.survey.numeric & ~grid.each(lambda value: isinstance(value, DATES), False)
        )
        self.numbers[:, 1:] &= ~self.survey.numbered_labels[:, :-1]
        self.players = self.cells & grid.each(lambda v: isinstance(v, str) and name_key(v) in players, False)
        # A line of words is the header of a table of the user's own. "Player, 1, 2, Total" is one too.
        has_name_header = (sheet.left_over & self.survey.cells_naming(lambda name: name in NAMES)).any(axis=1)
        is_header = (
            (sheet.left_over.sum(axis=1) > 1)
            & ~self.players.any(axis=1)
            & (~self.numbers.any(axis=1) | has_name_header)
        )
        headers = sheet.left_over & is_header[:, None]
        in_table = sheet.in_results | self.survey.set_aside
        above = np.maximum.accumulate(np.where(headers | in_table, np.arange(grid.height)[:, None], -1))
        self.header_rows: Ints = np.where(
            np.take_along_axis(headers, above, axis=0) & (above >= 0), above, -1
        )
        """For each cell, the row of the header over it, or -1."""
        self.numbers &= ~headers
        self.is_headed: Bools = (self.numbers & (self.header_rows < 0)).sum(axis=1) == 0
        """The lines whose every number has a header."""

    def beside(self, cells: Bools, numbers: Bools) -> Bools:
        """Those of the cells that have one of the numbers close by on their line."""
        padded = np.pad(numbers, ((0, 0), (_NEARBY, _NEARBY)))
        width = cells.shape[1]
        return cells & reduce(np.logical_or, (padded[:, at : at + width] for at in range(2 * _NEARBY + 1)))

    def under_headers(self, test: Callable[[Objects], bool]) -> Bools:
        """The numbers under a header whose fields pass the test."""
        rows = np.unique(self.header_rows[self.numbers]).tolist()
        passing = [row for row in rows if row >= 0 and test(self.survey.fields[row])]
        return self.numbers & np.isin(self.header_rows, passing)


ResultSigns = Callable[[UnusedCells], Bools]
"""A game's own way to tell the cells of a line that may be a result."""


def account_for_cells(
    sheets: Sequence[SheetReading], rows: Rows | None, signs: ResultSigns, needed: str
) -> bool:
    """Whether any may be results. `needed` names the headers that a table of results must have."""
    has_unread = False
    sheets_with_unused = [sheet for sheet in sheets if sheet.left_over.any()]
    names = rows["player"].coded.uniques if rows and sheets_with_unused else ()
    players = {name_key(name) for name in names if isinstance(name, str)}
    for sheet in sheets_with_unused:
        unused = UnusedCells(sheet, players)
        certain, likely = signs(unused), _shaped_like_results(unused, sheet, sheets)
        doubts = np.zeros_like(certain)
        if (
            rows
            and (~rows["power"].filled & ("centres" not in rows.fields or rows["typed_score"].filled)).any()
        ):
            named, doubts = _players_with_numbers(unused, sheet)
            likely |= named
            doubts |= likely
        suspects = certain if unused.is_on_side_sheet else certain | likely
        _report_lines(unused, suspects, needed, has_results=rows is not None)
        has_unread |= bool(suspects.any())
        if doubts.any() and not suspects.any():
            row, column = np.argwhere(doubts)[0].tolist()
            message = f"The numbers beside {quoted(sheet.survey.text(row, column))} were not read."
            advice = (
                "If they are results, put them under the same headers as the others; if not, hide their "
                "sheet."
            )
            at = sheet.survey.grid.address(row, column)
            sheet.survey.log.add("row-passed-over", f"{message} {advice}", at, severity="warning")
        if sheet.tables:
            _account_for_words(sheet, sheet.left_over & ~suspects.any(axis=1, keepdims=True))
    return has_unread


def _players_with_numbers(unused: UnusedCells, sheet: SheetReading) -> tuple[Bools, Bools]:
    """With no power to know a result by, a player with a number may be one.

    Returns the cells that probably are, and those that only might be: a player in a table with headers
    of its own, or a name that is in no result.
    """
    survey, per_line = sheet.survey, unused.players.sum(axis=1, keepdims=True)
    under = np.pad(unused.numbers & (per_line == 0), ((0, 1), (0, 0)))[1:]
    named = unused.beside(unused.players, unused.numbers) | unused.players & under & (per_line > 1)
    is_own = (unused.is_headed & unused.numbers.any(axis=1) & (read_caption(survey.grid.name) is None))[
        :, None
    ]
    # The rest of a result's own line may name players too, as its winner or in standings beside it.
    doubts = named & is_own & ~sheet.in_results.any(axis=1, keepdims=True)
    names = unused.cells & survey.grid.each(could_be_a_name, False) & ~survey.headings
    if sheet.tables:
        doubts |= names & np.pad(unused.numbers & (unused.header_rows < 0), ((0, 0), (0, 1)))[:, 1:]
    elif read_caption(survey.grid.name):  # A round's sheet may have only newcomers.
        named |= unused.beside(names, unused.numbers)
    return named & ~is_own, doubts


def could_be_a_name(value: object) -> bool:
    return isinstance(value, str) and value[:1].isalpha() and not is_remark(value)


def _shaped_like_results(unused: UnusedCells, sheet: SheetReading, sheets: Sequence[SheetReading]) -> Bools:
    """Lines with numbers where a table of this workbook has its values, and with no header of their own."""
    grid = sheet.survey.grid
    found = np.zeros_like(unused.cells)
    shapes: dict[tuple[bool, tuple[int, ...], tuple[int, ...]], int] = {}
    for other in sheets:
        on_sheet = other.survey.grid.column_numbers
        for table in other.tables:
            shape = tuple(on_sheet[list(table.name_columns)]), tuple(on_sheet[list(table.value_columns)])
            shapes.setdefault((other is sheet, *shape), table.headers[0])
    for (is_here, name_numbers, value_numbers), top in shapes.items():
        names, values = (np.isin(grid.column_numbers, numbers) for numbers in (name_numbers, value_numbers))
        numbers = unused.numbers & values
        has_names = (unused.cells & ~unused.numbers)[:, names].sum(axis=1) == len(name_numbers)
        is_whole = has_names & (2 * numbers.sum(axis=1) >= len(value_numbers))
        # Above the table or on another sheet, "Entry fee, 20" must not pass for a player and a score.
        is_whole &= (unused.cells.sum(axis=1) > 2) | (read_caption(grid.name) is not None)
        is_inside = is_here & (np.arange(grid.height) > top)
        found |= numbers & ((is_whole | is_inside) & ~unused.is_headed)[:, None]
    return found


def _report_lines(unused: UnusedCells, suspects: Bools, needed: str, *, has_results: bool) -> None:
    """One error for each run of lines."""
    survey, grid = unused.survey, unused.survey.grid
    lines = np.flatnonzero(suspects.any(axis=1))
    for run in filter(len, np.split(lines, np.flatnonzero(np.diff(lines) > 1) + 1)):
        row, column = int(run[0]), int(suspects[run[0]].argmax())
        header = int(unused.header_rows[row, column])
        if header < 0 and has_results:
            start = ", ".join(survey.text(row, c) for c in np.flatnonzero(unused.cells[row])[:5].tolist())
            more = f" Nor was anything under it, to row {grid.row_numbers[run[-1]]}." if len(run) > 1 else ""
            message = f"The line {quoted(start)} may be a result, but was not read.{more}"
            advice = "Put it in a table, under a whole header. If it is no result, move it to a hidden sheet."
            survey.log.add("row-passed-over", f"{message} {advice}", grid.address(row, column))
            continue
        texts = (quoted(survey.text(header, c)) for c in np.flatnonzero(grid.has_value[header]).tolist())
        found = "It has no headers." if header < 0 else f"Its headers are {listed(texts, most=30)}."
        advice = f"It needs {needed}"
        if header >= 0 and "typed_score" in survey.fields[header]:
            advice += "; or set Official system to Recorded, to use the typed scores"
        message = f"This table may hold results, but was not read. {found} {advice}."
        at = grid.address(row if header < 0 else header, column)
        survey.log.add("column-missing", f"{message} If it holds none, put it on a hidden sheet.", at)


def _account_for_words(sheet: SheetReading, unused: Bools) -> None:
    """Lists titles and footnotes in About, and warns of one that is placed as a caption would be."""
    survey, grid = sheet.survey, sheet.survey.grid
    firsts = [(row, int(unused[row].argmax())) for row in np.flatnonzero(unused.any(axis=1)).tolist()]
    remarks = [at for at in firsts if not read_caption(grid.value(*at)) and not survey.numbered_labels[at]]
    if remarks:
        survey.log.understood(
            f"{grid.name}: lines at {listed(cell_name(grid.address(*at)) for at in remarks)}", "not results"
        )
    for table in sheet.tables:
        rounds = table.rows["round"]
        if "round" in table.label_columns or not rounds.filled.any():
            continue
        for row, column in remarks:
            text, after = survey.text(row, column), int(np.searchsorted(table.lines, row))
            is_between = (
                0 < after < len(table.lines) and table.lines[after] != row and column < table.span.stop
            )
            is_short = (
                unused[row].sum() == 1 and len(text.split()) <= 3 and text[0].isalnum() and ":" not in text
            )
            if (
                is_between
                and is_short
                and rounds.at[after] == rounds.at[after - 1]
                and not survey.totals[row, column]
            ):
                message = (
                    f"{quoted(text)} names no round, so the results under it were taken to be in "
                    f"{titled('Round', rounds.values[after])} too."
                )
                survey.log.add(
                    "caption-unclear",
                    f'{message} If they are not, give them a caption such as "Round 5".',
                    grid.address(row, column),
                )
