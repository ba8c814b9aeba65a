"""A sheet seen through one game's vocabulary: what each cell could be, before any is known to be anything."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, partial

import numpy as np

from scorebook.cells.columns import is_zero
from scorebook.cells.headers import Vocabulary, is_total
from scorebook.cells.scores import score_parser
from scorebook.core.arrays import Array, Bools, Floats, Ints, Objects, objects
from scorebook.core.labels import read_caption
from scorebook.core.parsing import as_text, attempt, looks_numeric
from scorebook.files.grid import Grid
from scorebook.model.fields import DATE, NAMES, OTHER_SCORE, PLACE, POD, RESULT, WINNER
from scorebook.model.maps import Map
from scorebook.model.settings import Settings
from scorebook.model.spec import GameSpec, is_year
from scorebook.read.powers import powers_of
from scorebook.read.results import parse_result
from scorebook.read.values import count_parser

_SOFT = Vocabulary([OTHER_SCORE._replace(key="points"), PLACE, WINNER, RESULT, POD, DATE])
_FOOTNOTE = re.compile(r"\A[*†‡(]|:|\A(?:\S+\s+){4}|[!?]\Z|[^\W\d_]{4}\.\Z")
_PARTICLES = re.compile(r"d[aeiu]s?|de[lnr]|della|dos|v[ao]n|te[nr]|zu|l[ae]|[ae]l|bin|ibn|af|y|e")
_LETTER = re.compile(r"[^\W\d_]")


class Survey:
    """Each array has a value for each cell of the grid. None of them ever changes."""

    def __init__(self, grid: Grid, spec: GameSpec, settings: Settings) -> None:
        self.grid, self.spec, self.settings = grid, spec, settings
        self.name = grid.known_as or grid.name
        self.on = settings.map if spec.has_powers else None
        self.vocabulary = Vocabulary(spec.fields, self.on)
        self._field_of_value = objects(map(self.vocabulary.field, grid.values))
        self.fields: Objects = self._field_of_value[grid.codes]
        """The key of the field that each cell would name if it were a header."""

    def text(self, row: int, column: int) -> str:
        return as_text(self.grid.value(row, column))

    def filled_columns(self, row: int, columns: slice) -> list[int]:
        found: list[int] = (np.flatnonzero(self.filled[row, columns]) + columns.start).tolist()
        return found

    def cells_naming(self, test: Callable[[str], bool]) -> Bools:
        """The cells that name a field which passes the test."""
        return np.array([name is not None and test(name) for name in self._field_of_value])[self.grid.codes]

    def meaning(self, row: int, column: int) -> str | None:
        """What a cell would mean as a header: a field's key, a power with its field, or a soft header's key.

        A soft header, such as VP, Place or Date, means something only in a game with no powers, and only
        where its cells bear it out.
        """
        if key := self.fields[row, column]:
            return str(key)
        if self.on is None:
            return _SOFT.field(self.grid.value(row, column))
        power, field = self.split_header(self.text(row, column))
        return f"power {power} {field}" if power >= 0 else None

    @cached_property
    def filled(self) -> Bools:
        """Unlike the grid's `has_value`, it takes in the lower cells of a merge."""
        return self.grid.codes > 0

    @cached_property
    def headings(self) -> Bools:
        """The cells that hold a header's word. A year may as well be a value, so it doesn't count."""
        return self.cells_naming(lambda name: not is_year(name))

    @cached_property
    def name_headings(self) -> Bools:
        return self.cells_naming(NAMES.__contains__)

    @cached_property
    def years(self) -> Bools:
        return self.cells_naming(is_year)

    @cached_property
    def first_years(self) -> Bools:
        return self.cells_naming(self.vocabulary.is_first_year)

    @cached_property
    def numeric(self) -> Bools:
        """The cells that were probably meant as numbers, however badly."""
        return self.grid.each(looks_numeric, False) & self.grid.has_value

    @cached_property
    def numbers(self) -> Floats:
        """Each cell's number, or NaN."""
        return np.where(
            self.grid.has_value, self.grid.each(partial(lenient_number, on=self.on), np.nan), np.nan
        )

    @cached_property
    def is_number(self) -> Bools:
        return ~np.isnan(self.numbers)

    @cached_property
    def numbered_labels(self) -> Bools:
        """The cells such as "round" that have a number in the next one: a caption in two cells."""
        words = self.cells_naming(lambda name: name in ("round", "board"))
        return words & np.pad(self.numeric[:, 1:], ((0, 0), (0, 1)))

    @cached_property
    def zeros(self) -> Bools:
        return self.grid.each(is_zero, False)

    @cached_property
    def totals(self) -> Bools:
        return self.grid.each(is_total, False)

    @cached_property
    def powers(self) -> Ints:
        """The position on the map of the power in each cell, or -1."""
        if self.on is None:
            return np.full(self.grid.codes.shape, -1)
        return self.grid.each(powers_of(self.on).find, np.int8(-1))

    @cached_property
    def split_header(self) -> Callable[[str], tuple[int, str | None]]:
        return cache(powers_of(self.settings.map).split_header)

    @property
    def half(self) -> int:
        """A line that names more powers than this is about the powers."""
        return len(self.settings.map.powers) // 2

    def powers_heading(self, row: int, columns: slice) -> list[int]:
        """The columns that a power heads, if the row names most of the powers. Otherwise none."""
        texts = {column: self.text(row, column) for column in self.filled_columns(row, columns)}
        powers = {
            c: self.split_header(text)[0] for c, text in texts.items() if self.on and _LETTER.search(text)
        }
        # Among other single letters, as in a header of a, b, c and so on, an initial is no power.
        if sum(len(texts[c]) == 1 and power < 0 for c, power in powers.items()) > 2:
            return []
        is_most = len(set(powers.values()) - {-1}) > self.half
        return [column for column, power in powers.items() if power >= 0 and is_most]


def how_many(powers: Array) -> int:
    """The number of different powers."""
    return len(set(powers.ravel().tolist()) - {-1})


_any_number = score_parser(["0.5"])
_count_parser = cache(count_parser)


def lenient_number(value: object, on: Map | None = None) -> float:
    """A cell's number, however it is typed, or NaN."""
    if isinstance(value, int | float):
        return np.nan if isinstance(value, bool) else float(value)
    if value is None or not looks_numeric(value):
        return np.nan
    found = attempt(_any_number, value)[0]
    count = attempt(_count_parser(on), value)[0] if on else None
    number = found if count is None else count
    return np.nan if number is None else float(number)


def could_be_a_name(value: object) -> bool:
    return isinstance(value, str) and value[:1].isalpha() and not is_remark(value)


def is_remark(text: str) -> bool:
    """Whether it reads as a caption or a sentence, and not as a name."""
    first, *rest = text.split() or [""]
    is_sentence = first[:1].isupper() and any(
        word.isalpha() and word.islower() and not _PARTICLES.fullmatch(word) for word in rest
    )
    return bool(is_sentence or _FOOTNOTE.search(text) or read_caption(text))


def names_among(values: Iterable[object]) -> set[object]:
    """The different values that could be players: words, but not those of a Result."""
    return {value for value in set(values) if could_be_a_name(value) and attempt(parse_result, value)[1]}


def block_of(rows: Ints, columns: Sequence[int]) -> tuple[Array, Array]:
    """An index for the cells at those rows and columns."""
    return rows[:, None], np.array(columns, dtype=np.intp)
