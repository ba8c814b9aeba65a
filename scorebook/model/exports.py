"""Tells which program a JSON file is from. It needs no pandas, since an idle run asks too."""

import json
from typing import Any, Literal

from scorebook.core.language import Phrase

Program = Literal["DipTV", "BG Stats"]
_KEYS: dict[Program, set[str]] = {
    "DipTV": {"name", "year", "rounds"},
    "BG Stats": {"players", "games", "plays"},
}
DIPTV_TOTAL, DIPTV_RANK = "DipTV total", "DipTV rank"
"""The headers on Players of what DipTV made of the event."""
NO_EXPORT = Phrase(
    "This JSON file is neither a tournament from DipTV nor a backup from BG Stats, so it is not read. If it "
    "holds results, copy them into an xlsx or a CSV file."
)


def parse_export(content: bytes) -> tuple[Program | None, Any]:
    """Raises ValueError if it is no JSON, and RecursionError if it is nested too deeply."""
    data = json.loads(content)
    keys = data.keys() if isinstance(data, dict) else ()
    return next((program for program, needed in _KEYS.items() if needed.issubset(keys)), None), data
