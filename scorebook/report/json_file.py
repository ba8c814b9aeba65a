"""The JSON file: the Standings and Scores tables, for other programs.

It is the same in every language, but for the problems' messages.
"""

import json
import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from scorebook.core.language import speaking
from scorebook.model.event import Ranked, RankedArchive, RankedEvent
from scorebook.report.saving import UNSIGNED, with_signature
from scorebook.report.tables.contents import report_table
from scorebook.report.tables.table import Owner, TableColumn, as_input

FORMAT_VERSION = 1
_KEYS = ("rank", "player", "total", "games")


def write_json(event: Ranked) -> bytes:
    if isinstance(event, RankedEvent) and any(entry.own for entry in event.settings.players.values()):
        # The key for a column of the user's own depends on whether a round has its name.
        event = replace(event, rounds=event.rounds.assign(title=event.scored.english_round_titles))
    standings, scores = _columns(event, "Standings"), _columns(event, "Scores")
    own = {column.header: column for column in standings if column.owner is Owner.USER}
    own = {as_input(header) if header in _KEYS else header: column for header, column in own.items()}
    content = {
        "version": FORMAT_VERSION,
        "event": event.title,
        "provisional": bool(event.provisional),
        **(
            {"careers": _records((column.header, column) for column in standings)}
            if isinstance(event, RankedArchive)
            else {"standings": _records([*zip(_KEYS, standings, strict=False), *own.items()])}
        ),
        "scores": _records((column.header, column) for column in scores),
        "fingerprint": UNSIGNED,
    }
    return with_signature(json.dumps(content, allow_nan=False, default=str).encode())


def _columns(event: Ranked, name: str) -> list[TableColumn]:
    with speaking(None):
        return table.columns if (table := report_table(event, name)) else []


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
