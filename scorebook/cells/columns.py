"""Decides what each column of a table is, from its header."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from scorebook.cells.headers import Vocabulary
from scorebook.core.addresses import cell_name
from scorebook.core.answers import READ_AS, Way
from scorebook.core.arrays import Coded, objects
from scorebook.core.language import Phrase, translated
from scorebook.core.log import Log
from scorebook.core.own_columns import OwnColumn
from scorebook.core.parsing import Flawed, looks_numeric
from scorebook.core.spelling import fold
from scorebook.core.wording import say
from scorebook.files.grid import Grid
from scorebook.model.maps import power_name
from scorebook.model.rows import Column

OWN_COLUMN = Phrase("your own column")
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d{1,9})?")
_OTHER_HALF = {"first_name": "last_name", "last_name": "first_name"}
_RIVALS = {"player": ("first_name", "last_name"), "first_name": ("player",), "last_name": ("player",)}


class Heading(NamedTuple):
    position: int
    text: str
    field: str | None
    at: int
    owner: str = ""
    """In a row per board, the power that the column belongs to."""


@dataclass
class ColumnPositions:
    fields: dict[tuple[str, str], int] = field(default_factory=dict)
    """Positions by owner and field."""
    own: dict[OwnColumn, int] = field(default_factory=dict)
    clear: bool = True
    """False if two columns could be the same thing."""

    def of(self, owner: str = "") -> dict[str, int]:
        return {name: position for (whose, name), position in self.fields.items() if whose == owner}


def assign(headings: Iterable[Heading], vocabulary: Vocabulary, log: Log, sheet: str = "") -> ColumnPositions:
    headings = list(headings)
    # Beside a first or a last name, "Name" is the other one.
    other_half = {h.owner: _OTHER_HALF[h.field] for h in headings if h.field in _OTHER_HALF}
    columns = ColumnPositions()
    first: dict[tuple[str, str], Heading] = {}
    for heading in headings:
        key = heading.field
        if key == "player" and heading.owner in other_half and fold(heading.text) in ("name", "nom"):
            key = other_half[heading.owner]
        if key is None:
            _keep(columns, heading, log, sheet)
            continue
        meaning = f"{power_name(heading.owner)} {translated(vocabulary.header(key))}".strip()
        rivals = (first.get((heading.owner, other)) for other in (key, *_RIVALS.get(key, ())))
        if rival := next(filter(None, rivals), None):
            columns.clear = False
            message = Phrase(
                "The columns {one:quoted} ({cell}) and {other:quoted} could both be {meaning}, so this table "
                "was not read. Rename one of them, or name it under Ignore in the settings."
            )
            cell = cell_name(rival.at)
            log.add(
                "column-twice",
                message,
                heading.at,
                one=rival.text,
                cell=cell,
                other=heading.text,
                meaning=meaning,
            )
            continue
        first[heading.owner, key] = heading
        columns.fields[heading.owner, key] = heading.position
        log.understood(column_subject(sheet, heading.text), meaning, heading.at)
    return columns


def column_subject(sheet: str, header: str) -> str:
    """What About calls a column, where it says how that was understood."""
    return say("{sheet}: column {header:quoted}", sheet=sheet, header=header)


def ask_about_slip(header: str, meant: str, at: int, log: Log) -> None:
    """Asks whether a header of the user's is one of ours, misspelt."""
    message = Phrase("The column {header:quoted} was not used, and may be meant for {meant}.")
    ways = [Way(Phrase("If so"), READ_AS, f"{header} = {translated(meant)}")]
    log.add("column-misspelt", message, at, header=header, meant=meant, ways=ways, if_own=header)


def _keep(columns: ColumnPositions, heading: Heading, log: Log, sheet: str) -> None:
    key = OwnColumn.headed(heading.text)
    while key in columns.own:
        key = replace(key, copy=key.copy + 1)
    columns.own[key] = heading.position
    name = OwnColumn(heading.text, key.copy).name
    log.understood(column_subject(sheet, name), say(OWN_COLUMN), heading.at)


def own_values(grid: Grid, column: Column) -> Column:
    """A user's own column as it will be written out. In a text file, a column of plain numbers is numbers."""
    codes, uniques = column.coded
    values = uniques[1:].tolist()
    if grid.is_text and all(_PLAIN_NUMBER.fullmatch(str(value)) for value in values):
        values = [float(value) for value in values]
    values = [(0 if v.code == "formula-zero" else v.text) if isinstance(v, Flawed) else v for v in values]
    return Column(objects([None, *values])[codes], np.asarray(column.at))


def is_zero(value: object) -> bool:
    return value in (0, "0") or (isinstance(value, Flawed) and value.text == "0")


def without_zeros(column: Column, *, may_be_numbered: bool) -> Column:
    """The column with blanks for its zeros, unless they may be among players who go by numbers."""
    codes, uniques = column.coded
    zeros = np.array(list(map(is_zero, uniques.tolist())))
    others = uniques[~zeros][1:]
    if not zeros.any() or (may_be_numbered and len(others) and all(map(looks_numeric, others))):
        return column
    return Column(Coded(np.where(zeros[codes], 0, codes), uniques), column.at)
