"""An archive's job. Its files' entries come from their own jobs, or from the last run, or are made now.

What is stored only saves time: if it is lost or damaged, every file is read again.
"""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from scorebook.batch.jobs import Job
from scorebook.batch.keys import Sources, key_of
from scorebook.batch.stored import UNUSABLE, load, save
from scorebook.model.archive import ArchiveEntry
from scorebook.model.flags import Flags
from scorebook.model.source import Source, try_reading

if TYPE_CHECKING:
    from scorebook.archiving import ArchiveRules
    from scorebook.model.event import Archive

FORMAT_VERSION = 1
FOLDER_NAME = ".scorebook-archives"

Entries = dict[str, ArchiveEntry]
"""By a key of all that each was made from."""


def rules_for(job: Job, sources: Sources, flags: Flags) -> dict[str, "ArchiveRules"]:
    """Of each archive that a file is in, by the key of its entry there."""
    from scorebook.archiving import ArchiveRules
    from scorebook.folders import archive_settings

    found = {}
    for path in job.archives:
        source = sources.get(path) or try_reading(path)
        if isinstance(source, Source) and (settings := archive_settings(source, flags)):
            found[_key(job, path, {**sources, path: source}, flags)] = ArchiveRules(
                *settings, _name(job, path)
            )
    return found


def score_archive(
    job: Job, sources: Sources, folder: Source, flags: Flags, known: Entries, output: Path | None
) -> tuple["Archive", Entries]:
    from scorebook import folders

    keys = {part: _key(part, job.path, sources, flags) for part in job.parts}
    if output and not known.keys() >= {*keys.values()}:
        known = recall_entries(output, job) | known
    entries = {
        key: known.get(key)
        or folders.archive_entry(
            sources[part.path],
            sources[part.settings] if part.settings else None,
            folder,
            flags,
            _name(part, job.path),
        )
        for part, key in keys.items()
    }
    pages = {
        _name(part, job.path): quote(
            os.fsencode(part.output().with_suffix(".html").relative_to(job.folder).as_posix())
        )
        for part in keys
    }
    by_name = {_name(part, job.path): entries[key] for part, key in keys.items()}
    return folders.score_archive(by_name, pages, folder, flags), entries


def store_entries(output: Path, job: Job, entries: Mapping[str, ArchiveEntry]) -> None:
    save(_path(output, job), FORMAT_VERSION, {key: vars(entry) for key, entry in entries.items()})


def recall_entries(output: Path, job: Job) -> Entries:
    with suppress(*UNUSABLE):
        return {
            key: ArchiveEntry(**entry) for key, entry in load(_path(output, job), [FORMAT_VERSION]).items()
        }
    return {}


def _name(file: Job, archive: Path) -> str:
    return file.path.relative_to(archive.parent).as_posix()


def _key(file: Job, archive: Path, sources: Sources, flags: Flags) -> str:
    return key_of({path: sources[path] for path in (*file.inputs, archive)}, flags)


def _path(output: Path, job: Job) -> Path:
    return output / FOLDER_NAME / f"{job.stored_name}.json"
