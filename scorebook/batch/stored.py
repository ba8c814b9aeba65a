"""The files in which an output folder keeps things between runs: JSON, with a version and a checksum."""

import hashlib
import json
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from scorebook.batch.jobs import Job
from scorebook.batch.publish import WORKBOOK_SUFFIX, Output
from scorebook.batch.removals import Parts
from scorebook.core.language import LANGUAGES
from scorebook.core.problems import Problem
from scorebook.model.changes import Memory
from scorebook.model.kept import Placings
from scorebook.report.saving import staged

UNUSABLE = (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError)
"""What reading one raises if it is lost, damaged or of another format."""


def load(path: Path, versions: Collection[int]) -> Any:
    stored = json.loads(path.read_bytes())
    if stored["version"] not in versions or stored["checksum"] != _checksum(stored["entries"]):
        raise ValueError(path)
    return stored["entries"]


def save(path: Path, version: int, entries: object) -> None:
    """Stores the entries. If it can't be written, the earlier one stays."""
    content = json.dumps({"version": version, "checksum": _checksum(entries), "entries": entries})
    with suppress(OSError), staged(path.parent, content.encode()) as new:
        new.replace(path)


def _checksum(entries: object) -> str:
    return hashlib.sha256(json.dumps(entries).encode()).hexdigest()


RECORD_VERSION = 3
RECORD_NAME = ".scorebook-record.json"


@dataclass(frozen=True)
class PastRun:
    key: str
    """A hash of everything that the result depends on."""
    problems: list[Problem]
    fingerprints: dict[str, str] = field(default_factory=dict)
    """Of each output, by its suffix. There are none if the input could not be scored."""
    provisional: bool = False
    season: str | None = None
    """The name of the season or of the circuit, if it is one."""
    placings: Placings | None = None
    """For a file of a circuit, so that it isn't scored again when another changes."""
    ranks: dict[str, int] = field(default_factory=dict)
    language: str = "en"
    claims: Sequence[Any] = ()
    """In an entry of its own for each file that has others beside it: its `Claims`."""
    source: str = ""
    """Where the input of its outputs was."""
    parts: Parts = field(default_factory=dict)
    """Those of the last season, circuit or archive that was written."""


class Record:
    """The record of past runs. One that can't be read is ignored, and every file is scored again."""

    def __init__(self, output: Path) -> None:
        self._path = output / RECORD_NAME
        self.entries: dict[str, PastRun] = {}
        with suppress(*UNUSABLE):
            entries = load(self._path, (1, 2, RECORD_VERSION))
            self.entries = {name: _entry(**entry) for name, entry in entries.items()}
        self._saved = dict(self.entries)

    def save(self) -> None:
        if self.entries != self._saved:
            save(self._path, RECORD_VERSION, {name: asdict(entry) for name, entry in self.entries.items()})


def _entry(problems: list[dict[str, Any]], fingerprint: str | None = None, **rest: Any) -> PastRun:
    """Version 1 has one fingerprint, the workbook's."""
    rest |= {"fingerprints": {WORKBOOK_SUFFIX: fingerprint}} if fingerprint else {}
    rest |= {"placings": Placings(**rest["placings"])} if rest.get("placings") else {}
    rest |= {"language": LANGUAGES[rest.get("language", "en")].code}
    for found in problems:
        found["lines"] = tuple(found.get("lines", ()))
    return PastRun(problems=[Problem(**found) for found in problems], **rest)


if TYPE_CHECKING:
    from scorebook.model.event import RankedEvent

MEMORY_VERSION = 2
MEMORY_FOLDER = ".scorebook-changes"


def recall_memory(output: Path, job: Job, event: "RankedEvent") -> Memory | None:
    """What the Changes sheet remembers of a scored workbook, for as long as that workbook is there.

    If the memory is lost, the sheet still has its lines.
    """
    from scorebook.changes.formats import READERS, from_sheets

    for version, read in READERS.items():
        with suppress(*UNUSABLE):
            stored = load(_memory_path(output, job), [version])
            return read(stored, event) if (output / job.folder / stored["workbook"]).exists() else None
    workbook = Output(output / job.output(event.title))
    return from_sheets(found.path for found in (workbook, workbook.spare) if found.path.is_file())


def store_memory(output: Path, job: Job, workbook: str, memory: Memory) -> None:
    """Stores it after the workbook, so that a run killed between the two finds the same changes again."""
    entries = {"workbook": workbook, "snapshot": memory.snapshot._asdict(), "changes": memory.changes}
    save(_memory_path(output, job), MEMORY_VERSION, entries)


def _memory_path(output: Path, job: Job) -> Path:
    return output / MEMORY_FOLDER / f"{job.stored_name}.json"
