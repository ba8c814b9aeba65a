"""The JSON file: the Standings and Scores tables, for other programs."""

import json
import math
from collections.abc import Iterable

import numpy as np

from scorebook.model.event import Archive, Ranked
from scorebook.report.signing import UNSIGNED, with_signature
from scorebook.report.tables.contents import report_table
from scorebook.report.tables.table import Role, TableColumn, own_header

FORMAT_VERSION = 1
_KEYS = ("rank", "player", "total", "games")


def write_json(event: Ranked) -> bytes:
    standings = table.columns if (table := report_table(event, "Standings")) else []
    own = {column.header: column for column in standings if column.role is Role.OWN}
    own = {own_header(header, header in _KEYS): column for header, column in own.items()}
    scores = table.columns if (table := report_table(event, "Scores")) else []
    content = {
        "version": FORMAT_VERSION,
        "event": event.title,
        "provisional": bool(event.provisional),
        **(
            {"careers": _records((column.header, column) for column in standings)}
            if isinstance(event, Archive)
            else {"standings": _records([*zip(_KEYS, standings, strict=False), *own.items()])}
        ),
        "scores": _records((column.header, column) for column in scores),
        "fingerprint": UNSIGNED,
    }
    return with_signature(json.dumps(content, allow_nan=False, default=str).encode())


def _records(columns: Iterable[tuple[str, TableColumn]]) -> list[dict[str, object]]:
    values = {key: map(_plain, column.values.tolist()) for key, column in columns}
    return [dict(zip(values, row, strict=True)) for row in zip(*values.values(), strict=True)]


def _plain(value: object) -> object:
    value = value.item() if isinstance(value, np.generic) else value
    if not isinstance(value, float):
        return value
    if not math.isfinite(value):
        return None
    return int(value) if value.is_integer() and abs(value) < 2**53 else value
