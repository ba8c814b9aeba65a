"""What a job's result depends on."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import astuple
from pathlib import Path

from scorebook.batch.jobs import Job
from scorebook.core.problems import InvalidResults
from scorebook.model.flags import Flags
from scorebook.model.source import Source, try_reading
from scorebook.version import __version__

Sources = Mapping[Path, Source | InvalidResults]


def read_inputs(job: Job) -> Sources:
    return {path: try_reading(path) for path in job.inputs}


def key_of(sources: Sources, flags: Flags) -> str:
    """Equal for two runs exactly when they would give the same workbook. The files are named from the
    folder of the last one."""
    depth = len(list(sources)[-1].parts) - 1
    contents = [
        ("/".join(path.parts[depth:]), s.digest if isinstance(s, Source) else s.problems[0].code)
        for path, s in sources.items()
    ]
    return hashlib.sha256(json.dumps([__version__, astuple(flags), contents]).encode()).hexdigest()
