"""The files in which an output folder keeps things between runs: JSON, with a version and a checksum."""

import hashlib
import json
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

from scorebook.report.staging import staged

UNUSABLE = (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError)
"""What reading one raises if it is lost, damaged or of another format."""


def load(path: Path, versions: Collection[int]) -> Any:
    stored = json.loads(path.read_bytes())
    if stored["version"] not in versions or stored["checksum"] != _checksum(stored["entries"]):
        raise ValueError(path)
    return stored["entries"]


def save(path: Path, version: int, entries: object) -> None:
    """If it can't be written, the earlier one stays."""
    content = json.dumps({"version": version, "checksum": _checksum(entries), "entries": entries})
    with suppress(OSError), staged(path.parent, content.encode()) as new:
        new.replace(path)


def _checksum(entries: object) -> str:
    return hashlib.sha256(json.dumps(entries).encode()).hexdigest()
