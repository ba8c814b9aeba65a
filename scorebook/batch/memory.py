"""What the Changes sheet remembers: a file for each scored workbook, which holds while that is there.

It is written after the workbook, so a run that is killed between the two finds the same changes again.
"""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from scorebook.batch.jobs import Job
from scorebook.batch.stored import UNUSABLE, load, save
from scorebook.model.changes import Memory

if TYPE_CHECKING:
    from scorebook.model.event import RankedEvent

FORMAT_VERSION = 2
FOLDER_NAME = ".scorebook-changes"


def recall_memory(output: Path, job: Job, event: "RankedEvent") -> Memory | None:
    from scorebook.changes.formats import READERS

    for version, read in READERS.items():
        with suppress(*UNUSABLE):
            stored = load(_path(output, job), [version])
            return read(stored, event) if (output / job.folder / stored["workbook"]).exists() else None
    return None


def store_memory(output: Path, job: Job, workbook: str, memory: Memory) -> None:
    entries = {"workbook": workbook, "snapshot": vars(memory.snapshot), "changes": memory.changes}
    save(_path(output, job), FORMAT_VERSION, entries)


def _path(output: Path, job: Job) -> Path:
    return output / FOLDER_NAME / f"{job.stored_name}.json"
