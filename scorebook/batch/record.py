"""The record of past runs. It only saves time: one that is lost, damaged or of another format is ignored."""

from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from scorebook.batch.publish import WORKBOOK_SUFFIX
from scorebook.batch.stored import UNUSABLE, load, save
from scorebook.core.language import LANGUAGES
from scorebook.core.problems import Problem
from scorebook.model.placings import Placings

FORMAT_VERSION = 2
FILE_NAME = ".scorebook-record.json"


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


class Record:
    def __init__(self, output: Path) -> None:
        self._path = output / FILE_NAME
        self.entries: dict[str, PastRun] = {}
        with suppress(*UNUSABLE):
            entries = load(self._path, (1, FORMAT_VERSION))
            self.entries = {name: _entry(**entry) for name, entry in entries.items()}
        self._saved = dict(self.entries)

    def save(self) -> None:
        if self.entries != self._saved:
            save(self._path, FORMAT_VERSION, {name: asdict(entry) for name, entry in self.entries.items()})


def _entry(problems: list[dict[str, Any]], fingerprint: str | None = None, **rest: Any) -> PastRun:
    """Version 1 has one fingerprint, the workbook's."""
    rest |= {"fingerprints": {WORKBOOK_SUFFIX: fingerprint}} if fingerprint else {}
    rest |= {"placings": Placings(**rest["placings"])} if rest.get("placings") else {}
    rest |= {"language": LANGUAGES[rest.get("language", "en")].code}
    return PastRun(problems=[Problem(**found) for found in problems], **rest)
