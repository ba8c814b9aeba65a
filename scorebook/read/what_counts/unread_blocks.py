"""A block that no layout read, and what the rules ask of it."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scorebook.cells.headers import is_total
from scorebook.cells.sheet_names import Labels, of_caption
from scorebook.core.arrays import Bools, Floats, Ints, Objects, last_marked, mapped, objects
from scorebook.core.labels import board_label, label_key, read_caption, round_label
from scorebook.core.log import LoggedProblem
from scorebook.core.parsing import as_text
from scorebook.core.spelling import fold, name_key
from scorebook.files.areas import Area, split_at_gaps
from scorebook.read.headers import header_of
from scorebook.read.powers import powers_of
from scorebook.read.survey import Survey, could_be_a_name, how_many
from scorebook.read.turns import heads_turns
from scorebook.read.what_counts.read_blocks import TALLIES, is_whole_board

_MOST_LOOKED_AT = 1000


@dataclass(eq=False)
class UnreadBlock:
    sheet: Survey
    area: Area
    unused: Bools
    """The cells of the area that no table took."""
    faults: list[LoggedProblem]
    """Why a layout gave up on it, if one did."""
    label: Labels | None
    """Its sheet's name, if that is one."""

    @cached_property
    def header(self) -> int | None:
        row = header_of(self.sheet, self.area)
        if row is None or self.unused[row - self.area.top].sum() < 2:
            return None
        is_a_line_of_years = self.sheet.fields[row, self.area.left] in ("eliminated", "final_year")
        return None if is_a_line_of_years and self.sheet.years[row, self.area.columns].any() else row

    @cached_property
    def headers(self) -> list[str]:
        """The header of each column, or ""."""
        columns = range(self.area.left, self.area.right)
        return ["" if self.header is None else self.sheet.text(self.header, column) for column in columns]

    @cached_property
    def fields(self) -> list[str | None]:
        return list(map(self.sheet.vocabulary.field, self.headers))

    @cached_property
    def body(self) -> Bools:
        """Its cells, without its header, its totals and any caption in two cells."""
        sheet, cells = self.sheet, self.area.cells
        body = self.unused & ~(sheet.totals[cells] & self.unused).any(axis=1, keepdims=True)
        body[:, 1:] &= ~sheet.numbered_labels[cells][:, :-1]
        if self.header is not None:
            body[: self.header - self.area.top + 1] = False
        return body

    @cached_property
    def numbers(self) -> Floats:
        """Those that may be results, and so are not under Round, Board, Seat or Pick. NaN elsewhere."""
        columns = zip(self.fields, self.headers, strict=True)
        is_label = np.array([key in ("round", "board") or heads_turns(header) for key, header in columns])
        return np.where(self.body & ~is_label, self.sheet.numbers[self.area.cells], np.nan)

    @cached_property
    def has_number(self) -> Bools:
        """Whether each line has a number."""
        return np.asarray(~np.isnan(self.numbers).all(axis=1))

    @cached_property
    def powers(self) -> Ints:
        """The power in each cell, or -1. An initial may as well be a board's label."""
        is_word = np.char.str_len(self.texts.astype(str)) > 1
        return np.where(self.body & is_word, self.sheet.powers[self.area.cells], -1)

    @cached_property
    def texts(self) -> Objects:
        """The words in each cell of the body that has no number, or ""."""
        grid, cells = self.sheet.grid, self.area.cells
        codes = np.where(self.body & ~self.sheet.numeric[cells], grid.codes[cells], 0)
        used, positions = np.unique(codes, return_inverse=True)
        return objects(as_text(value)[:200] for value in grid.values[used])[positions.reshape(codes.shape)]

    @cached_property
    def names(self) -> Bools:
        """The cells that may hold a player."""
        is_free = (self.powers < 0) & ~self.sheet.headings[self.area.cells]
        return np.asarray(
            mapped(self.texts.ravel(), could_be_a_name).astype(bool).reshape(is_free.shape) & is_free
        )

    def lines_with(self, players: Collection[str]) -> Bools:
        """The lines that have one of these players."""
        found = mapped(self.texts.ravel(), lambda text: name_key(text) in players)
        return np.asarray(found.astype(bool).reshape(self.texts.shape).any(axis=1))

    @cached_property
    def title(self) -> str:
        """A word over it that is no caption, or ""."""
        texts = self.texts[0][self.unused[0]] if self.header is None else []
        return "" if len(texts) != 1 or read_caption(texts[0]) else str(texts[0])

    @cached_property
    def games(self) -> set[tuple[str | None, str | None]]:
        """The rounds and boards that it names: in columns, else in its title, else in its sheet's name."""
        grid, top = self.sheet.grid, self.area.top
        titles = map(read_caption, grid.values[grid.codes[top, self.area.columns][self.unused[0]]][:2])
        named = [*(of_caption(c) for c in titles if c and c.alone), *filter(None, [self.label])]
        lines, columns = np.flatnonzero(self.body.any(axis=1)) + top, []
        for key, parse in (("round", round_label), ("board", board_label)):
            labels = objects(
                [next(filter(None, (getattr(label, key) for label in named)), None)] * len(lines)
            )
            if key in self.fields and fold(self.headers[self.fields.index(key)]) not in TALLIES:
                column = grid.pick(lines, self.area.left + self.fields.index(key))
                labels = mapped(
                    mapped(column.values[np.maximum(last_marked(column.filled), 0)], parse), label_key
                )
            columns.append(labels)
        return set(zip(*columns, strict=True))

    @cached_property
    def boards_down(self) -> tuple[int, int] | None:
        """The column of powers and the column of counts, if they make whole boards."""
        if (on := self.sheet.on) is None:
            return None
        size = len(on.powers)
        for column in np.flatnonzero((self.powers >= 0).sum(axis=0) >= max(size - 1, 2)).tolist():
            rows = np.flatnonzero(self.powers[:, column] >= 0)
            boards = [rows[start : start + size] for start in range(0, min(len(rows), 20 * size), size)]
            boards = [board for board in boards if self.has_number[board].any()]  # A template has spare ones.
            for counts in (
                c for c, header in enumerate(self.headers) if not is_total(header) or self.names.any()
            ):
                whole = (
                    how_many(self.powers[b, column]) >= size - 1
                    and is_whole_board(self.numbers[b, counts], on)
                    for b in boards
                )
                if 2 * sum(whole) > len(boards):
                    return column, counts
        return None

    @cached_property
    def has_boards_across(self) -> bool:
        """Whether a board's counts run along its lines: labelled so, or under the powers or no header."""
        sheet, cells = self.sheet, self.area.cells
        if sheet.on is None:
            return False
        counts = np.where((self.numbers >= 0) & (self.numbers <= sheet.on.centres), self.numbers, np.nan)
        is_line = (~np.isnan(counts)).sum(axis=1) > sheet.half
        is_label = (sheet.fields[cells] == "centres") | (
            sheet.first_years[cells] & (sheet.on.first_year > 99)
        )
        if (is_line & (is_label & self.unused).any(axis=1)).any():
            return True
        has_powers = self.header is None or sheet.powers_heading(self.header, self.area.columns)
        is_whole = np.nansum(counts[is_line], axis=1) >= 0.85 * sheet.on.centres
        return bool(
            (has_powers or self.fields.count("centres") > sheet.half)
            and 2 * is_whole.sum() >= len(is_whole) > 0
        )

    @cached_property
    def has_pasted_board(self) -> bool:
        """Whether lines such as "Austria Ben 5" were pasted whole, each into one cell."""
        if (on := self.sheet.on) is None:
            return False
        lines = (
            re.split(r"[\s,;]+", text)
            for text in self.texts[self.body.sum(axis=1) == 1].ravel()[:_MOST_LOOKED_AT]
        )
        seats = (
            words for words in lines if 3 <= len(words) < 12 and any(word.isdecimal() for word in words[1:])
        )
        found = {max(powers_of(on).find(word, initials=False) for word in words) for words in seats}
        return len(found - {-1}) >= max(len(on.powers) - 1, 2)

    @property
    def holds_a_board(self) -> bool:
        return bool(self.boards_down or self.has_boards_across or self.has_pasted_board)

    @cached_property
    def first_cell(self) -> int:
        """Where to report it: at its first power, player or number, or at the header over that."""
        has_number = self.has_number[:, None]
        names = self.names & has_number & (not self.has_boards_across)
        choices = ((self.powers >= 0) & has_number, names, ~np.isnan(self.numbers), self.unused)
        row, column = np.argwhere(next(cells for cells in choices if cells.any()))[0].tolist()
        top = self.area.top + row if self.header is None else self.header
        return self.sheet.grid.address(top, self.area.left + column)


def unread_areas(sheet: Survey, unused: Bools) -> list[Area]:
    """The blocks that some cells make, without the captions.

    Lines with no header are one block across empty columns, since a moved result may have those. They are
    part
    of a block with a header that ends one empty row above, unless they bring in powers.
    """
    areas: list[Area] = []
    headed: dict[int, list[int]] = defaultdict(list)
    """The blocks with a header, by the row after their last."""
    for area in split_at_gaps(unused):
        has_header = header_of(sheet, area) is not None
        above = (
            n for n in headed[area.top - 1] if areas[n].left <= area.left and area.right <= areas[n].right
        )
        number = None if has_header else next(above, None)
        if number is not None and how_many(sheet.powers[area.cells]) <= how_many(
            sheet.powers[areas[number].cells]
        ):
            areas[number] = areas[number].joined(area)
        elif (
            not has_header
            and areas
            and areas[-1].shares_rows(area)
            and header_of(sheet, areas[-1]) is None
            and _is_clear(sheet, unused, areas[-1].joined(area))
        ):
            areas[-1] = areas[-1].joined(area)
            continue
        else:
            areas.append(area)
            number = len(areas) - 1 if has_header else None
        if number is not None:
            headed[area.bottom].append(number)
    return [area for area in areas if not _is_caption(sheet, area, unused[area.cells])]


def _is_clear(sheet: Survey, unused: Bools, area: Area) -> bool:
    return not (sheet.grid.has_value[area.cells] & ~unused[area.cells]).any()


def _is_caption(sheet: Survey, area: Area, unused: Bools) -> bool:
    texts = sheet.grid.values[sheet.grid.codes[area.cells][unused]]
    in_two_cells = 2 * sheet.numbered_labels[area.cells][unused].sum()
    return len(texts) <= 8 and sum(read_caption(text) is not None for text in texts) + in_two_cells >= len(
        texts
    )
