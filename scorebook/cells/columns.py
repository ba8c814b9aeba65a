"""Decides what each column of a table is, from its header."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from scorebook.cells.headers import Vocabulary
from scorebook.core.addresses import cell_name
from scorebook.core.arrays import distinct, objects
from scorebook.core.log import Log
from scorebook.core.phrases import quoted
from scorebook.core.spelling import fold
from scorebook.files.grid import Flawed, Grid
from scorebook.model.rows import Column

_PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d{1,9})?")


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
    own: dict[str, int] = field(default_factory=dict)
    clear: bool = True
    """False if two columns could be the same thing."""

    def of(self, owner: str = "") -> dict[str, int]:
        return {name: position for (whose, name), position in self.fields.items() if whose == owner}


def assign(headings: Iterable[Heading], vocabulary: Vocabulary, log: Log, sheet: str = "") -> ColumnPositions:
    headings = list(headings)
    # Beside a first or a last name, "Name" is the other one.
    halves = {"First name": "Last name", "Last name": "First name"}
    other_half = {heading.owner: halves[heading.field] for heading in headings if heading.field in halves}
    found = {heading.field for heading in headings}
    columns = ColumnPositions()
    first: dict[tuple[str, str], Heading] = {}
    for heading in headings:
        name = heading.field
        if name == "Player" and heading.owner in other_half and fold(heading.text) in ("name", "nom"):
            name = other_half[heading.owner]
        if name is None:
            _keep(columns, heading, log, sheet)
            meant = vocabulary.nearly(heading.text)
            if meant and meant not in found:
                advice = f"If it means {meant}, correct the header; if not, name it something else."
                if vocabulary.field(heading.text):
                    advice = f'It needs a power in its header, as in "Austria {heading.text}".'
                log.add(
                    "column-misspelt", f"The column {quoted(heading.text)} was not used. {advice}", heading.at
                )
            continue
        rivals = {"Player": ("First name", "Last name"), "First name": ("Player",), "Last name": ("Player",)}
        rival = next(
            filter(None, (first.get((heading.owner, n)) for n in (name, *rivals.get(name, ())))), None
        )
        if rival:
            columns.clear = False
            log.add(
                "column-twice",
                f"The columns {quoted(rival.text)} ({cell_name(rival.at)}) and {quoted(heading.text)} "
                f"could both be {f'{heading.owner} {name}'.strip()}, so this table was not read. Rename or "
                "remove one of them.",
                heading.at,
            )
            continue
        first[heading.owner, name] = heading
        columns.fields[heading.owner, name] = heading.position
        log.understood(f"{sheet}: column {quoted(heading.text)}", f"{heading.owner} {name}".strip())
    return columns


def _keep(columns: ColumnPositions, heading: Heading, log: Log, sheet: str) -> None:
    name, copy = heading.text, 1
    while name in columns.own:
        copy += 1
        name = f"{heading.text} ({copy})"
    columns.own[name] = heading.position
    log.understood(f"{sheet}: column {quoted(name)}", "your own column")


def own_values(grid: Grid, column: Column) -> Column:
    """A user's own column as it will be written out. In a text file, a column of plain numbers is numbers."""
    codes, found = distinct(column.values)
    values = found[1:].tolist()
    if grid.is_text and all(_PLAIN_NUMBER.fullmatch(str(value)) for value in values):
        values = [float(value) for value in values]
    values = [(0 if v.code == "formula-zero" else v.text) if isinstance(v, Flawed) else v for v in values]
    return Column(objects([None, *values])[codes], np.asarray(column.at))
