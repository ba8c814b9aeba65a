"""The short way through reading, for a caller's frame of Diplomacy that is already tidy."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from scorebook.core.addresses import address
from scorebook.core.arrays import Coded, Ints, group_ids, objects
from scorebook.core.log import Log
from scorebook.core.spelling import fold, in_one_form
from scorebook.files.frames import coded_column
from scorebook.files.grid import is_empty
from scorebook.model.fields import BOARD, PLAYER, POWER_FIELDS, ROUND
from scorebook.model.maps import Map
from scorebook.model.rows import Column, Rows
from scorebook.sheets.powers import powers_of

_PLAIN = {field.key for field in (ROUND, BOARD, PLAYER, *POWER_FIELDS)}


def plain_rows(frame: pd.DataFrame, keys: Mapping[int, str | None], on: Map, log: Log) -> Rows | None:
    """The rows of a frame that has only our headers, and its labels, a power and a count on every row.

    None for any other, which needs a layout. `keys` has the field of each column that is to be read.
    """
    positions = {key: position for position, key in keys.items() if key in _PLAIN}
    if len(positions) < len(keys) or not {"board", "power", "centres"} <= positions.keys():
        return None
    sheet, row_numbers = len(log.sheets), np.arange(len(frame)) + 2
    fields = {
        key: Column.of_distinct(
            coded_column(frame.iloc[:, position]), address(sheet, row_numbers, np.array(position + 1))
        )
        for key, position in positions.items()
    }
    names = fields.pop("player", None)
    labels = [fields[key] for key in ("round", "board") if key in fields]
    is_tidy = (
        all(column.filled.all() for column in (*labels, fields["power"], fields["centres"]))
        and all(type(label) is int for column in labels for label in column.coded.uniques[1:])
        and not any(is_empty(str(value)) for column in fields.values() for value in column.coded.uniques)
        and set(map(fold, map(str, fields["power"].coded.uniques[1:]))) <= powers_of(on).by_word.keys()
        and (names is None or _all_differ(names.coded, group_ids(*(column.coded.codes for column in labels))))
    )
    if not is_tidy:
        return None
    header = np.full(len(frame), address(log.register(""), 1, positions["power"] + 1))
    return Rows(fields, {}, fields["power"].at, header, header)


def _all_differ(names: Coded, boards: Ints) -> bool:
    """Whether each cell is one name, and no board has any twice. Then they can't bear on a score."""
    if infer_dtype(names.uniques) != "string":
        return False
    text = "".join(in_one_form("|".join(names.uniques[1:])).split())
    letters = objects([None, *text.split("|")])
    if ";" in text or "/" in text or len(letters) != len(names.uniques):
        return False
    people = names.recoded(letters).codes
    return not pd.Index((boards * len(letters) + people)[people > 0]).has_duplicates
