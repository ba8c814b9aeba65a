"""A block that no layout read, and what its cells show it to be."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from scorebook.cells.headers import is_total
from scorebook.core.arrays import Array, Bools, Floats, last_marked, mapped, objects
from scorebook.core.labels import board_label, label_key, read_caption, round_label
from scorebook.core.log import LoggedProblem
from scorebook.core.parsing import as_text
from scorebook.core.spelling import fold, name_key
from scorebook.files.areas import Area, split_at_gaps
from scorebook.files.grid import Grid
from scorebook.model.fields import NAMES
from scorebook.sheets.layouts.power_cells import how_many
from scorebook.sheets.powers import powers_of
from scorebook.sheets.tables.lines import could_be_a_name
from scorebook.sheets.turns import heads_turns
from scorebook.sheets.what_counts.kinds import CellKind, SheetCells, is_whole_board
from scorebook.sheets.what_counts.setting_apart import first_line, is_header
from scorebook.sheets.what_counts.tables import TALLIES, Line, is_numbered


@dataclass(eq=False)
class UnreadBlock:
    cells: SheetCells
    area: Area
    unused: Bools
    """The cells of the area that no table took."""
    faults: list[LoggedProblem]
    """Why a layout gave up on it, if one did."""

    @property
    def grid(self) -> Grid:
        return self.cells.grid

    @cached_property
    def header(self) -> int | None:
        row = first_line(self.cells, self.area)
        is_unused = row is not None and self.unused[row - self.area.top].sum() > 1
        return (
            row if row is not None and is_unused and is_header(self.cells, row, self.area.columns) else None
        )

    @cached_property
    def headers(self) -> list[str]:
        """The header for each column. "" where it has none."""
        columns = range(self.area.left, self.area.right)
        return ["" if self.header is None else self.cells.survey.text(self.header, c) for c in columns]

    @cached_property
    def fields(self) -> list[str | None]:
        return list(map(self.cells.survey.vocabulary.field, self.headers))

    @cached_property
    def kinds(self) -> Array:
        """Each cell's kind, with its header, its totals and any caption in two cells left blank."""
        survey, cells = self.cells.survey, self.area.cells
        is_line = self.unused & ~(survey.totals[cells] & self.unused).any(axis=1, keepdims=True)
        is_line[:, 1:] &= ~survey.numbered_labels[cells][:, :-1]
        if self.header is not None:
            is_line[: self.header - self.area.top + 1] = False
        return np.where(is_line, self.cells.kinds[cells], CellKind.BLANK)

    @cached_property
    def numbers(self) -> Floats:
        """Those that may be results: not under Round or Board, nor under a header such as Average.
        Under a round's number, Total heads its results."""
        is_a_round = any(map(is_numbered, self.labels)) and not set(NAMES).isdisjoint(self.fields)
        is_other = [
            key in ("round", "board") or (is_total(text) and not is_a_round)
            for key, text in zip(self.fields, self.headers, strict=True)
        ]
        is_number = np.isin(self.kinds, (CellKind.COUNT, CellKind.YEAR, CellKind.NUMBER)) & ~np.array(
            is_other
        )
        return np.where(is_number, self.cells.numbers[self.area.cells], np.nan)

    @cached_property
    def has_number(self) -> Bools:
        """Whether each line has a number."""
        return np.asarray(~np.isnan(self.numbers).all(axis=1))

    @property
    def has_numbers_of_tables(self) -> bool:
        """Whether several columns, with no header of ours, each share the lines out among 1, 2 and so on."""
        columns = np.flatnonzero(~np.isnan(self.numbers).all(axis=0)).tolist()
        if self.header is None or len(columns) < 2 or any(self.fields[column] for column in columns):
            return False
        counts = (
            np.unique(numbers[~np.isnan(numbers)], return_counts=True) for numbers in self.numbers.T[columns]
        )
        tables = np.arange(self.has_number.sum() // 2) + 1
        return all(np.isin(numbers, tables).all() and times.min() > 1 for numbers, times in counts)

    @property
    def has_labelled_figures(self) -> bool:
        """Whether it has a column for rounds or boards, another of ours, and numbers that aren't turns."""
        fields, labels = set(filter(None, self.fields)), {"round", "board"}
        figures = self.numbers[:, [not heads_turns(header) for header in self.headers]]
        return bool(fields & labels and fields - labels) and not np.isnan(figures).all()

    def lines_with(self, kind: CellKind) -> Bools:
        """Those that also have a number."""
        return np.asarray((self.kinds == kind).any(axis=1) & self.has_number)

    @cached_property
    def lines_with_names(self) -> Bools:
        """Those with a number, and with a player or what may be a newcomer."""
        names = self.kinds == CellKind.PLAYER
        for row, column in np.argwhere((self.kinds == CellKind.OTHER) & self.has_number[:, None])[
            :1000
        ].tolist():
            names[row, column] = could_be_a_name(
                self.grid.value(self.area.top + row, self.area.left + column)
            )
        return np.asarray(names.any(axis=1) & self.has_number)

    @cached_property
    def labels(self) -> set[tuple[str | None, str | None]]:
        """The rounds and boards that it names: in columns, else in its title, else in its sheet's name."""
        top = self.area.top
        titles = self.grid.values[self.grid.codes[top, self.area.columns][self.unused[0]]]
        captions = [c for c in map(read_caption, (*titles[:2], self.grid.name)) if c and c.alone]
        lines, columns = np.flatnonzero(self.kinds.any(axis=1)) + top, []
        for n, (key, parse) in enumerate((("round", round_label), ("board", board_label))):
            labels = objects(
                [next((caption[n] for caption in captions if caption[n] is not None), None)] * len(lines)
            )
            if key in self.fields and fold(self.headers[self.fields.index(key)]) not in TALLIES:
                column = self.grid.pick(lines, self.area.left + self.fields.index(key))
                labels = mapped(column.values[np.maximum(last_marked(column.filled), 0)], parse)
            columns.append(mapped(labels, label_key))
        return set(zip(*columns, strict=True))

    @cached_property
    def boards_down(self) -> tuple[int, int] | None:
        """The column of powers and the column of counts, if they make whole boards."""
        on = self.cells.on
        if on is None:
            return None
        size, powers = (
            len(on.powers),
            np.where(self.kinds == CellKind.POWER, self.cells.powers[self.area.cells], -1),
        )
        for column in np.flatnonzero((powers >= 0).sum(axis=0) >= max(size - 1, 2)).tolist():
            rows = np.flatnonzero(powers[:, column] >= 0)
            boards = [rows[start : start + size] for start in range(0, min(len(rows), 20 * size), size)]
            boards = [b for b in boards if self.has_number[b].any()]  # A template has spare ones.
            for counts in range(powers.shape[1]):
                whole = sum(
                    how_many(powers[b, column]) >= size - 1 and is_whole_board(self.numbers[b, counts], on)
                    for b in boards
                )
                if 2 * whole > len(boards):
                    return column, counts
        return None

    @cached_property
    def has_boards_across(self) -> bool:
        """Whether a board's counts run along its lines, under no header or under the powers or their
        Centres."""
        on = self.cells.on
        if on is None:
            return False
        powers = sum(
            powers_of(on).split_header(text)[0] >= 0 for text in self.headers if len(text) > 1 or self.faults
        )
        if self.header is not None and max(powers, self.fields.count("centres")) <= len(on.powers) // 2:
            return False
        counts = np.where(self.kinds == CellKind.COUNT, self.numbers, np.nan)
        lines = counts[(~np.isnan(counts)).sum(axis=1) > len(on.powers) // 2][:100]
        is_labelled = (
            self.cells.survey.fields[self.area.cells][self.unused] == "centres"
        ).any() and self.header is None
        whole = sum(np.nansum(line) >= 0.85 * on.centres for line in lines)
        return bool(len(lines) and (is_labelled or 2 * whole >= len(lines)))

    @cached_property
    def has_players_across(self) -> bool:
        """Whether a line of players stands over a line of numbers."""
        kinds = self.cells.kinds[self.area.cells]
        pairs = (kinds[:-1] == CellKind.PLAYER) & self.cells.is_number[self.area.cells][1:]
        return bool((pairs.sum(axis=1) > 1).any())

    @cached_property
    def has_pasted_board(self) -> bool:
        """Whether lines such as "Austria Ben 5" were pasted whole, each into one cell."""
        on = self.cells.on
        if on is None or self.unused.shape[0] < len(on.powers) - 1:
            return False
        alone = self.unused & (self.unused.sum(axis=1, keepdims=True) == 1)
        found = set()
        for text in self.grid.values[self.grid.codes[self.area.cells][alone][:1000]]:
            words = re.split(r"[\s,;]+", as_text(text))
            if 3 <= len(words) < 12 and any(word.isdecimal() for word in words[1:]):
                found.add(max(powers_of(on).find(word, initials=False) for word in words))
        return len(found - {-1}) >= max(len(on.powers) - 1, 2)

    def readings(self, keys: int) -> Iterator[list[Line]]:
        """Its lines, with each column of numbers in turn as each of the game's `keys` result fields."""
        rows = np.flatnonzero(self.lines_with(CellKind.PLAYER) | self.lines_with(CellKind.POWER))
        if len(rows) < 3:  # So few may agree by chance.
            return
        who = []
        for row in rows.tolist():
            columns = {
                kind: self.area.left + n for n, kind in reversed(list(enumerate(self.kinds[row].tolist())))
            }
            at = self.area.top + row
            player = (
                name_key(self.grid.value(at, columns[CellKind.PLAYER]))
                if CellKind.PLAYER in columns
                else None
            )
            who.append(
                (
                    int(self.cells.powers[at, columns[CellKind.POWER]])
                    if CellKind.POWER in columns
                    else None,
                    player,
                )
            )
        for column, key in product(self.numbers[rows].T[:30], range(keys)):
            if not np.isnan(column).any() and len(set(column)) > 2:
                values = (
                    (np.nan,) * key + (value,) + (np.nan,) * (keys - key - 1) for value in column.tolist()
                )
                yield [Line(None, None, *pair, value) for pair, value in zip(who, values, strict=True)]

    @cached_property
    def first_cell(self) -> tuple[int, int]:
        """Where to report it: at its first power, player or number, or at the header over that."""
        names = (
            np.isin(self.kinds, (CellKind.POWER, CellKind.PLAYER, CellKind.OTHER)) & self.has_number[:, None]
        )
        powers = names & (self.kinds == CellKind.POWER)
        choices = (powers, names & (not self.has_boards_across), ~np.isnan(self.numbers), self.unused)
        cells = next(cells for cells in choices if cells.any())
        row, column = np.argwhere(cells)[0].tolist()
        return self.area.top + row if self.header is None else self.header, self.area.left + column


def unread_areas(cells: SheetCells, unused: Bools, set_apart: Sequence[Area]) -> list[Area]:
    """Lines with no header are one block across any empty columns, since a moved result may have those."""
    rest = unused.copy()
    for area in set_apart:
        rest[area.cells] = False
    areas: list[Area] = []

    def has_header(area: Area) -> bool:
        row = first_line(cells, area)
        return row is not None and is_header(cells, row, area.columns)

    for area in split_at_gaps(rest):
        if areas and areas[-1].shares_rows(area):
            both = areas[-1].joined(area)
            is_clear = not (cells.grid.has_value[both.cells] & ~rest[both.cells]).any()
            if is_clear and not (has_header(areas[-1]) and has_header(area) and areas[-1].top != area.top):
                areas[-1] = both
                continue
        areas.append(area)
    return sorted([*areas, *set_apart])
