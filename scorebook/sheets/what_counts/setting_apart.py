"""Sets a sheet's blocks apart before the layouts read it, so that no table runs on into another."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from scorebook.core.arrays import Bools
from scorebook.core.labels import read_caption
from scorebook.core.spelling import fold
from scorebook.files.areas import Area, split_at_gaps
from scorebook.files.grid import Grid
from scorebook.model.fields import NAMES
from scorebook.model.spec import GameSpec
from scorebook.sheets.layouts.power_cells import PowerCells, how_many
from scorebook.sheets.powers import powers_of
from scorebook.sheets.what_counts.kinds import CellKind, SheetCells

_MOST_TITLE_LINES = 3


class Apart(NamedTuple):
    views: list[Grid]
    """Copies of the sheet for the layouts to read, each with the others' blocks left out."""
    others: list[Area]
    """The blocks that have a header or a title of their own, and are in no view."""
    tables: dict[Area, int]
    """The blocks whose header may be one of results, each with its row."""


def set_apart(cells: SheetCells, spec: GameSpec, *, recorded: bool, is_named: bool) -> Apart:
    """A sheet's blocks, sorted into tables and others. `is_named` says that the sheet is under Results in."""
    grid, sheet = cells.grid, _Splitter(cells, spec, recorded)
    areas = [piece for area in split_at_gaps(grid.has_value) for piece in sheet.cut_at_headers(area)]
    if len(areas) == 1 and sheet.results_header(areas[0]) is not None:
        return Apart([grid], [], {})
    tables = {area: row for area in areas if (row := sheet.results_header(area)) is not None}
    others: list[Area] = []
    for area in (area for area in areas if area not in tables):
        header = sheet.own_header(area)
        if header is not None and not sheet.is_part_of_a_table(area, header, tables):
            others.append(area)
        elif header is None and (above := next((a for a in others[-9:] if sheet.goes_on(a, area)), None)):
            others[others.index(above)] = above.joined(area)
        elif header is None and not is_named and sheet.is_titled_list(area):
            others.append(area)
    others += [line for area, row in tables.items() for line in sheet.over_the_header(area, row)]
    groups = sheet.beside_the_first(areas, tables)
    hidden = _marked(grid, [*others, *chain(*groups)])
    views = [grid.without(~_marked(grid, group) | _marked(grid, others)) for group in groups]
    return Apart([grid.without(hidden) if hidden.any() else grid, *views], others, tables)


def _marked(grid: Grid, areas: Iterable[Area]) -> Bools:
    cells = np.zeros_like(grid.has_value)
    for area in areas:
        cells[area.cells] = True
    return cells


def first_line(cells: SheetCells, area: Area) -> int | None:
    """The first row with several cells. Those above it are titles."""
    top = slice(area.top, min(area.bottom, area.top + _MOST_TITLE_LINES + 1))
    several = np.flatnonzero(cells.grid.has_value[top, area.columns].sum(axis=1) > 1)
    return area.top + int(several[0]) if len(several) else None


def is_header(cells: SheetCells, row: int, columns: slice) -> bool:
    """Whether a line heads its columns, as the first three of these do:

    Item    Cost
    Player  1        2    Total
    Name    Austria  England  France …
    Ana     Italy    7
    """
    survey, kinds = cells.survey, cells.kinds[row, columns]
    filled = np.flatnonzero(kinds != CellKind.BLANK) + columns.start
    if survey.numbered_labels[row, columns].any() and not np.isin(survey.fields[row, columns], NAMES).any():
        return False
    if cells.is_number[row, columns].any():
        return bool(survey.fields[row, filled[0]] in (*NAMES, "power") or survey.totals[row, filled[-1]])
    powers = int((kinds == CellKind.POWER).sum())
    return not (powers == 1 or CellKind.PLAYER in kinds)


class _Splitter:
    def __init__(self, cells: SheetCells, spec: GameSpec, recorded: bool) -> None:
        self.cells, self.survey, self.grid = cells, cells.survey, cells.grid
        values = (*spec.results, "typed_score") if recorded else spec.results
        self.values = self.survey.cells_naming(lambda key: key in values) | self.survey.first_years
        self.names = self.survey.cells_naming(lambda key: key in NAMES)
        self.needs_no_power = recorded or not spec.has_powers

    @cached_property
    def powers(self) -> PowerCells | None:
        return PowerCells(self.survey, powers_of(self.cells.on)) if self.cells.on else None

    def cut_at_headers(self, area: Area) -> Iterator[Area]:
        """Where a table of other things follows the results with no gap, it starts with a header for
        names."""
        has_value, top = self.grid.has_value, area.top
        for row in (np.flatnonzero(self.names[area.cells].any(axis=1)) + area.top).tolist():
            start = row - int(row > top and has_value[row - 1, area.columns].sum() == 1)
            line, above = (row, area.columns), (start - 1, area.columns)
            if (
                start > top
                and row + 1 < area.bottom
                and self.cells.is_number[above].any()
                and (has_value[line] & ~self.survey.headings[line]).any()
                and not (self.values[line].any() or self.survey.headings[row + 1, area.columns].any())
                and not (self.cells.is_number[line] | (self.cells.powers[line] >= 0)).any()
            ):
                yield Area.around(has_value[top:start, area.columns], top, area.left)
                top = start
        yield (
            Area.around(has_value[top : area.bottom, area.columns], top, area.left)
            if top > area.top
            else area
        )

    def results_header(self, area: Area) -> int | None:
        """The first row that a layout may take for the header of results."""
        cells = area.cells
        rows = self.values[cells].any(axis=1)
        has_names = self.needs_no_power and self.names[cells].any()
        if rows.any() and (has_names or (self.survey.fields[cells][rows] == "power").any()):
            return area.top + int(rows.argmax())
        # The column of powers needs no header.
        rows &= bool(self.powers and 3 * how_many(self.powers.named[cells]) >= 2 * len(self.powers.names))
        if self.powers and area.right - area.left > self.powers.half:
            across = ((self.powers.heading[cells] >= 0) & self.grid.has_value[cells]).sum(
                axis=1
            ) > self.powers.half
            # On line after line, the powers are values, as in a list of preferences.
            rows |= across & ~np.convolve(across, [1, 0, 1])[1:-1].astype(bool)
        return area.top + int(rows.argmax()) if rows.any() else None

    def own_header(self, area: Area) -> int | None:
        row = first_line(self.cells, area)
        if row is None or not is_header(self.cells, row, area.columns) or self._is_more_results(area, row):
            return None
        return row

    def _is_more_results(self, area: Area, row: int) -> bool:
        """Whether a line of words belongs to the results.

        A line of words may also be a caption, part of a header again, or a game that has no numbers yet.
        """
        columns = np.flatnonzero(self.grid.has_value[row, area.columns]) + area.left
        if all(read_caption(self.grid.value(row, column)) for column in columns.tolist()):
            return True
        # With the powers across, the first column has the headers.
        if self.powers and self.survey.headings[row : area.bottom, columns[0]].sum() > 1:
            return True
        is_result = self._has_numbers.copy()
        is_result[area.top : area.bottom] = False
        words = columns[self.cells.kinds[row, columns] == CellKind.OTHER]
        recurs = (self.grid.codes[np.ix_(is_result, words)] == self.grid.codes[row, words]).any(axis=0)
        return bool(recurs.any() and 3 * recurs.sum() >= len(words))

    @cached_property
    def _has_numbers(self) -> Bools:
        return np.asarray(self.cells.is_number.any(axis=1) & ~self.survey.headings.any(axis=1))

    def is_part_of_a_table(self, area: Area, header: int, tables: Mapping[Area, int]) -> bool:
        """Whether only an empty column or row parts it from results, as with the first two of these:

        Power  Player  |  Centres  Notes
        Power  Centres  |  Adjustment  Why
        Power  Centres  |  Round  Starts
        """
        survey = self.survey
        keys = list(survey.fields[header, area.columns][self.grid.has_value[header, area.columns]])
        beside = [table for table, row in tables.items() if row == header]
        is_alone = not any(map(area.shares_rows, tables))
        if (is_alone or all(keys)) and self._is_piece_of_a_header(area, header, tables):
            return True
        if not beside:
            if all(keys) and any(self._says_the_same(header, other, area) for other in tables.values()):
                return True
            # The powers may be in another piece, with no header.
            bottom = area.bottom if area.bottom > header + 1 else min(header + 60, self.grid.height)
            return (
                any(keys)
                and is_alone
                and self.results_header(Area(header, 0, bottom, self.grid.width)) == header
                and not self._repeats_a_word(area, header)
            )
        table = min(beside, key=lambda table: abs(table.left - area.left))
        known = set(filter(None, keys))
        if not known.isdisjoint(survey.fields[header, table.columns]) or (keys[0] is None and known):
            return False
        if known & {"round", "board", "power", *NAMES}:
            return all(keys) and not self.values[header, area.columns].any()
        may_be_a_board = (
            how_many(self.cells.powers[area.cells]) > 2 and self.cells.is_number[area.cells].any()
        )
        return bool(known) or (area.bottom in (table.bottom, header + 1) and not may_be_a_board)

    def _is_piece_of_a_header(self, area: Area, header: int, tables: Iterable[Area]) -> bool:
        """Whether its words and the others on that row, outside any whole table, head results."""
        fields, is_free = self.survey.fields[header], np.ones(self.grid.width, dtype=bool)
        for table in tables:
            is_free[table.columns] &= not table.top <= header < table.bottom
        has_anchor = (fields == "power") | (self.names[header] & self.needs_no_power)
        return bool(
            (self.values[header] & is_free).any()
            and (has_anchor & is_free).any()
            and self.survey.headings[header, area.columns].any()
            and not self._repeats_a_word(area, header)
        )

    def _repeats_a_word(self, area: Area, header: int) -> bool:
        """Whether it has a header that is further left too, and others of the user's own."""
        fields = self.survey.fields[header]
        keys = set(fields[area.columns][self.grid.has_value[header, area.columns]])
        return None in keys and not (keys - {None}).isdisjoint(fields[: area.left])

    def over_the_header(self, area: Area, header: int) -> list[Area]:
        """A line of words that a table above would take for a result, such as a pivot's first:

        Sum of Score  Column Labels
        Row Labels    Austria        England …
        """
        row = first_line(self.cells, area)
        if row != header - 1 or self.own_header(area) != row or self.survey.headings[row, area.columns].any():
            return []
        values = (self.grid.value(row, column) for column in range(area.left, area.right))
        if any(map(read_caption, values)) or (self.cells.powers[row, area.columns] >= 0).any():
            return []
        return [area._replace(bottom=header)]

    def _says_the_same(self, row: int, other: int, area: Area) -> bool:
        return bool(self.survey.repeats(np.array([row]), [other], area.columns)[0])

    def goes_on(self, above: Area, area: Area) -> bool:
        """Whether a block with no header is more of the one above it, after an empty row."""
        powers_above, powers_here = ((self.cells.powers[block.cells] >= 0).any() for block in (above, area))
        return bool(
            area.top == above.bottom + 1
            and above.left <= area.left
            and area.right <= above.right
            and (powers_above or not powers_here)
            and not self._title(area, of_a_game=True)
        )

    def is_titled_list(self, area: Area) -> bool:
        """Such as "Fees", over names and amounts with no header."""
        is_pairs = self.grid.has_value[area.cells].sum(axis=1).max() == 2
        return bool(
            is_pairs and self._title(area, of_a_game=False) and (self.cells.powers[area.cells] < 0).all()
        )

    def _title(self, area: Area, *, of_a_game: bool) -> bool:
        columns = np.flatnonzero(self.grid.has_value[area.top, area.columns]) + area.left
        value = self.grid.value(area.top, int(columns[0]))
        if len(columns) > 1 or not isinstance(value, str) or bool(read_caption(value)) != of_a_game:
            return False
        return (
            of_a_game or (self.grid.codes[:, columns[0]] == self.grid.codes[area.top, columns[0]]).sum() == 1
        )

    def beside_the_first(self, areas: Sequence[Area], tables: Mapping[Area, int]) -> list[list[Area]]:
        """The blocks under each kind of header that stands beside the first table and isn't in its columns
        too."""
        if not tables:
            return []
        first = next(iter(tables))

        def words(area: Area) -> frozenset[str]:
            texts = (self.survey.text(tables[area], column) for column in range(area.left, area.right))
            return frozenset(fold(text) for text in texts if text and not read_caption(text))

        aside = [area for area in tables if not area.shares_columns(first)]
        usual = {words(area) for area in tables if area.shares_columns(first)} if aside else set()
        groups: defaultdict[frozenset[str], list[Area]] = defaultdict(list)
        for table in aside:
            if words(table) not in usual:
                under = (
                    a for a in areas if a.top > table.top and a.shares_columns(table) and a not in tables
                )
                groups[words(table)] += [table, *(area for area in under if not area.shares_columns(first))]
        return list(groups.values())
