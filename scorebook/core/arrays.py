"""Array types, and whole-column operations.

The `group_` functions do what a pandas groupby would. They are for the inner loops of the checks and the
rules, where `benchmarks/grouping.py` shows that they pay. Everywhere else, use pandas.
"""

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.internals import create_dataframe_from_blocks  # type: ignore[import-not-found]
from pandas.api.types import infer_dtype

Array = NDArray[Any]
Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Objects = NDArray[np.object_]

TOLERANCE = 1e-9


def objects(values: Iterable[object]) -> Objects:
    return np.fromiter(values, dtype=object)


def blanks(count: int) -> Objects:
    return np.full(count, None, dtype=object)


def present(values: Array) -> Bools:
    return ~np.asarray(pd.isna(values), dtype=bool)


class Coded(NamedTuple):
    """A column as codes into its distinct values, so that work is done once for each of those."""

    codes: Ints
    uniques: Objects
    """The first is always None, and stands for every blank."""

    @property
    def values(self) -> Objects:
        return self.uniques[self.codes]

    @property
    def numbers(self) -> Floats:
        return self.uniques.astype(np.float64)[self.codes]

    def ids(self, key: Callable[[Any], object]) -> Ints:
        """Numbers that are equal where the values' keys are; 0 where there is no value."""
        return distinct(mapped(self.uniques, key)).codes[self.codes]

    def at(self, row: int) -> Any:
        return self.uniques[self.codes[row]]

    def recoded(self, uniques: Objects) -> "Coded":
        """The column with each distinct value replaced by the one at its position in `uniques`."""
        codes, uniques = distinct(uniques)
        return Coded(codes[self.codes], uniques)

    def without_unused(self) -> "Coded":
        """The column with only the values that some row has, in the order in which they first appear."""
        if len(self.uniques) == 1:
            return self
        codes, used = pd.factorize(np.append(0, self.codes))
        return Coded(codes[1:].astype(np.int64, copy=False), self.uniques[used])


def distinct(values: Array) -> Coded:
    codes, found = pd.factorize(values)
    # True equals 1 in a hash table, and a TRUE cell must never be read as one centre.
    may_hide_truth = (
        values.dtype == object and infer_dtype(found) != "string" and not {0, 1}.isdisjoint(found)
    )
    if may_hide_truth and not {bool, np.bool_}.isdisjoint(map(type, values)):
        codes, tagged = distinct(objects((v,) if isinstance(v, bool | np.bool_) else v for v in values))
        return Coded(codes, objects(bool(v[0]) if isinstance(v, tuple) else v for v in tagged))
    return Coded(codes.astype(np.int64, copy=False) + 1, np.concatenate([blanks(1), found.astype(object)]))


def mapped(values: Array, function: Callable[[Any], object]) -> Objects:
    """The function of each value, called once per distinct value. Blanks give None."""
    codes, found = distinct(values)
    return objects([None, *map(function, found[1:])])[codes]


def group_ids(*keys: Array) -> Ints:
    """Numbers the distinct combinations of the keys from 0, in order of first appearance."""
    ids, span = np.zeros(len(keys[0]), dtype=np.int64), 1
    for key in keys:
        is_code = key.dtype.kind in "ib" and key.min(initial=0) >= 0 and key.max(initial=0) <= 2 * len(key)
        codes = key if is_code else pd.factorize(key)[0] + 1
        width = int(codes.max(initial=0)) + 1
        if span * width >= 2**62:
            ids, span = pd.factorize(ids)[0].astype(np.int64), len(ids)
        ids, span = ids * width + codes, span * width
    return pd.factorize(ids)[0].astype(np.int64, copy=False)


def first_rows(ids: Ints) -> Ints:
    """The first row of each group, for ids that run from 0 without gaps."""
    first = np.zeros(ids.max(initial=-1) + 1, dtype=np.int64)
    first[ids[::-1]] = np.arange(len(ids))[::-1]
    return first


def map_rows(function: Callable[..., object], *columns: Array) -> Objects:
    """The function of each row of the columns, called once per distinct row."""
    ids = group_ids(*columns)
    first = first_rows(ids)
    return objects(map(function, *(column[first].tolist() for column in columns)))[ids]


def in_words(function: Callable[..., str], frame: pd.DataFrame) -> Objects:
    """The function of each row. Its arguments are named after the columns that it takes."""
    return map_rows(function, *(frame[name].to_numpy() for name in inspect.signature(function).parameters))


def group_sum(ids: Array, values: Array, count: int = 0) -> Floats:
    return np.bincount(ids, weights=values, minlength=count).astype(np.float64)


def group_max(ids: Ints, values: Floats) -> Floats:
    """For each row, the highest value in its group, ignoring NaN."""
    highest, known = np.full(len(values), np.nan), ~np.isnan(values)
    np.fmax.at(highest, ids[known], values[known])
    return highest[ids]


def group_any(ids: Ints, mask: Bools) -> Bools:
    """For each row, whether the mask holds anywhere in its group."""
    found = np.zeros(ids.max(initial=-1) + 1, dtype=bool)
    found[ids[mask]] = True
    return found[ids]


def group_text(ids: Ints, texts: Objects, count: int, between: str) -> Objects:
    """Each group's texts joined in row order; "" for a group with none."""
    order = np.argsort(ids, kind="stable")
    ends = np.cumsum(np.bincount(ids, minlength=count)).tolist()
    pieces = texts[order].tolist()
    return objects(between.join(pieces[a:b]) for a, b in zip([0, *ends], ends, strict=False))


def last_marked(mask: Bools) -> Ints:
    """For each row, the latest row at or above it where the mask holds; -1 before the first."""
    return np.maximum.accumulate(np.where(mask, np.arange(len(mask)), -1))


def round_half_up(values: Array, decimals: int | Floats) -> Floats:
    """Rounds as on paper: 2.675 is 2.68, although its nearest float is a little less."""
    scale = 10.0**decimals
    return np.floor(np.round(values * scale, 7) + 0.5) / scale


def frame_of(columns: Mapping[str, Array]) -> pd.DataFrame:
    """A frame of the arrays as they are, with no copy, so that users' values are never converted."""
    index = pd.RangeIndex(len(next(iter(columns.values()), ())))
    arrays = (values.astype(object) if values.dtype.kind == "U" else values for values in columns.values())
    blocks = [(values[None], np.array([position])) for position, values in enumerate(arrays)]
    frame: pd.DataFrame = create_dataframe_from_blocks(blocks, index, pd.Index(list(columns), dtype=object))
    return frame


def read_only(values: Array) -> Array:
    """A view of the values as a frame would hand them out."""
    view = values.astype(object) if values.dtype.kind == "U" else values.view()
    view.flags.writeable = False
    return view
