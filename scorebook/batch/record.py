"""The record of past runs. It only saves time: one that is lost, damaged or of another format is ignored."""

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from scorebook.batch.publish import staged
from scorebook.problems import Problem

FORMAT_VERSION = 1
FILE_NAME = ".scorebook-record.json"


@dataclass(frozen=True)
class Entry:
    key: str
    """A hash of everything that the result depends on."""
    problems: list[Problem]
    fingerprint: str | None = None
    """Of the workbook; None if the input could not be scored."""
    provisional: bool = False
    season: str | None = None


class Record:
    def __init__(self, output: Path) -> None:
        self._path = output / FILE_NAME
        self.entries: dict[str, Entry] = {}
        with suppress(OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
            stored = json.loads(self._path.read_bytes())
            if stored["version"] == FORMAT_VERSION and stored["checksum"] == _checksum(stored["entries"]):
                self.entries = {
                    name: Entry(**{**entry, "problems": [Problem(**found) for found in entry["problems"]]})
                    for name, entry in stored["entries"].items()
                }
        self._saved = dict(self.entries)

    def save(self) -> None:
        if self.entries != self._saved:
            entries = {name: asdict(entry) for name, entry in self.entries.items()}
            content = json.dumps(
                {"version": FORMAT_VERSION, "checksum": _checksum(entries), "entries": entries}
            )
            with suppress(OSError), staged(self._path.parent, content.encode()) as new:
                new.replace(self._path)


def _checksum(entries: object) -> str:
    return hashlib.sha256(json.dumps(entries).encode()).hexdigest()
