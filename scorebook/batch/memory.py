"""What the Changes sheet remembers: a file for each scored workbook, which holds while that is there.

It is written after the workbook, so a run that is killed between the two finds the same changes again.
"""

from contextlib import suppress
from pathlib import Path
from typing import Any

from scorebook.batch.jobs import Job
from scorebook.batch.stored import UNUSABLE, load, save
from scorebook.model.changes import Change, GameSnapshot, Memory, SeatSnapshot, Snapshot, Standing

FORMAT_VERSION = 1
FOLDER_NAME = ".scorebook-changes"


def recall_memory(output: Path, job: Job) -> Memory | None:
    with suppress(*UNUSABLE):
        stored = load(_path(output, job), [FORMAT_VERSION])
        if (output / job.folder / stored["workbook"]).exists():
            return Memory(_snapshot(**stored["snapshot"]), [Change(*line) for line in stored["changes"]])
    return None


def store_memory(output: Path, job: Job, workbook: str, memory: Memory) -> None:
    entries = {"workbook": workbook, "snapshot": vars(memory.snapshot), "changes": memory.changes}
    save(_path(output, job), FORMAT_VERSION, entries)


def _path(output: Path, job: Job) -> Path:
    return output / FOLDER_NAME / f"{job.stored_name}.json"


def _snapshot(games: list[Any], standings: dict[str, Any], **rest: Any) -> Snapshot:
    """JSON has a list for each tuple."""
    plain = (GameSnapshot(*game) for game in games)
    return Snapshot(
        [game._replace(seats=[SeatSnapshot(*seat) for seat in game.seats]) for game in plain],
        standings={name: Standing(*own) for name, own in standings.items()},
        **rest,
    )
