"""The short way through reading, for a caller's frame of Diplomacy that is already tidy."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from scorebook.core.addresses import address
from scorebook.core.arrays import group_ids
from scorebook.core.log import Log
from scorebook.core.spelling import fold, in_one_form
from scorebook.files.frames import coded_column
from scorebook.files.grid import is_empty
from scorebook.model.fields import BOARD, PLAYER, POWER_FIELDS, ROUND
from scorebook.model.maps import Map
from scorebook.model.rows import Column, Rows
from scorebook.read.powers import powers_of

_PLAIN = {field.key for field in (ROUND, BOARD, PLAYER, *POWER_FIELDS)}


def plain_rows(frame: pd.DataFrame, keys: Mapping[int, str | None], on: Map, log: Log) -> Rows | None:
    """The rows of a frame of whole boards, with only our headers, and labels and a count on every row.

    None for any other, which needs a layout. `keys` has the field of each column that is to be read.
    """
    positions = {key: position for position, key in keys.items() if key in _PLAIN}
    if len(positions) < len(keys) or not {"board", "power", "centres"} <= positions.keys():
        return None
    names = frame.iloc[:, positions.pop("player")] if "player" in positions else None
    sheet, row_numbers, size = len(log.sheets), np.arange(len(frame)) + 2, len(on.powers)
    fields = {
        key: Column.of_distinct(
            coded_column(frame.iloc[:, position]), address(sheet, row_numbers, np.array(position + 1))
        )
        for key, position in positions.items()
    }
    labels = [fields[key] for key in ("round", "board") if key in fields]
    is_tidy = (
        all(column.filled.all() for column in (*labels, fields["power"], fields["centres"]))
        and all(type(label) is int for column in labels for label in column.coded.uniques[1:])
        and not any(is_empty(str(value)) for column in fields.values() for value in column.coded.uniques)
        and set(map(fold, map(str, fields["power"].coded.uniques[1:]))) <= powers_of(on).by_word.keys()
        and len(frame) % size == 0
        and np.array_equal(
            group_ids(*(column.coded.codes for column in labels)), np.arange(len(frame)) // size
        )
        and (names is None or _all_differ(names, size))
    )
    if not is_tidy:
        return None
    header = np.full(len(frame), address(log.register(""), 1, positions["power"] + 1))
    return Rows(fields, {}, fields["power"].at, header, header)


def _all_differ(cells: "pd.Series[Any]", size: int) -> bool:
    """Whether each cell is one name, with one spelling, and no board of `size` rows has any twice.

    Names can't bear on a score then, and reading them would take longer than the scoring.
    """
    typed = np.asarray(cells, dtype=object)
    names = set(typed)
    if set(map(type, names)) != {str}:
        return False
    text = in_one_form("|".join(names)).replace(" ", "")
    if not text.isprintable() or ";" in text or "/" in text or len(set(text.split("|"))) != len(names):
        return False
    boards = zip(*(typed[seat::size] for seat in range(size)), strict=True)
    return sum(map(len, map(set, boards))) == len(typed)
