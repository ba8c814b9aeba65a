"""Keeps each file's entry in an archive, so that the file isn't read again when another changes.

What is stored only saves time: if it is lost or damaged, every file is read again.
"""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from scorebook.batch.jobs import Job, Sources, key_of
from scorebook.batch.stored import UNUSABLE, load, save
from scorebook.core.language import speaking
from scorebook.core.problems import InvalidResults
from scorebook.model.flags import Flags
from scorebook.model.kept import ArchiveEntry
from scorebook.model.source import Source, readable, try_reading

if TYPE_CHECKING:
    from scorebook.competitions.archive.entry import ArchiveRules
    from scorebook.model.settings import Settings

FORMAT_VERSION = 2
FOLDER_NAME = ".scorebook-archives"

Entries = dict[str, ArchiveEntry]
"""By a key of all that each was made from."""


def rules_for(job: Job, sources: Sources, flags: Flags) -> dict[str, "ArchiveRules"]:
    """The rules of each archive that a file is in, by the key of its entry there."""
    from scorebook.competitions.archive.entry import ArchiveRules

    found = {}
    for path in job.archives:
        source = sources.get(path) or try_reading(path)
        if not isinstance(source, Source):
            continue
        beside = readable(sources[job.settings]) if job.settings else None
        folder, workbook = (beside, source) if path == job.path else (source, None)
        if settings := _archive_settings(folder, workbook, flags):
            key = entry_key(job, path, {**sources, path: source}, flags)
            found[key] = ArchiveRules(*settings, job.name_within(path))
    return found


@lru_cache(maxsize=8)
def _archive_settings(
    folder_settings: Source | None, workbook: Source | None, flags: Flags
) -> "tuple[Settings, list[str]] | None":
    """The settings with their sheets' names, if they can be read and name an archive."""
    from scorebook.competitions.archive.archive import Archive
    from scorebook.inputs import language_of

    with suppress(InvalidResults), speaking(language_of(workbook, folder_settings, flags)):
        archive = Archive(folder_settings, flags, workbook)
        return (archive.settings, archive.log.sheets) if archive.settings.archive else None
    return None


def store_entries(output: Path, job: Job, entries: Mapping[str, ArchiveEntry]) -> None:
    save(_path(output, job), FORMAT_VERSION, {key: vars(entry) for key, entry in entries.items()})


def recall_entries(output: Path, job: Job) -> Entries:
    with suppress(*UNUSABLE):
        entries = load(_path(output, job), [1, FORMAT_VERSION])
        for entry in entries.values():
            entry.pop("has_page", None)  # Version 1 has it.
        return {key: ArchiveEntry(**entry) for key, entry in entries.items()}
    return {}


def entry_key(file: Job, archive: Path, sources: Sources, flags: Flags) -> str:
    return key_of({path: sources[path] for path in (*file.inputs, archive)}, flags)


def _path(output: Path, job: Job) -> Path:
    return output / FOLDER_NAME / f"{job.stored_name}.json"
