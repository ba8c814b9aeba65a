"""What became of one job, and the JSON report of a whole run."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal

from scorebook.batch.jobs import JobKind
from scorebook.core.language import spoken
from scorebook.core.problems import Problem
from scorebook.model.changes import Change
from scorebook.report.leaders import Leader
from scorebook.version import __version__

REPORT_VERSION = 1
WATCHED_PLACES = 10

Status = Literal["scored", "unchanged", "checked", "failed"]


@dataclass
class Outcome:
    input: str
    status: Status
    problems: list[Problem]
    output: str | None = None
    provisional: bool = False
    season: str | None = None
    """The name, if this is a season, a circuit or an archive."""
    kind: JobKind = "file"
    counted: str = ""
    """What was counted, in one line."""
    heading: str = ""
    stage: str = ""
    """Such as "after round 2 of 4"."""
    next_step: str = ""
    """For an event with a roll call: what was seated, or what it is waiting for."""
    leaders: list[Leader] = field(default_factory=list)
    system: str = ""
    compared: dict[str, list[Leader]] = field(default_factory=dict)
    """The leaders under some other systems than that."""
    is_one_of_many: bool = False
    """Whether its run scored so many files that each gets only a line or two."""
    ranks: dict[str, int] = field(default_factory=dict)
    """Of the first few players."""
    changes: list[Change] = field(default_factory=list)
    """The lines that this run added to Changes."""
    seats_changed: str = ""
    outputs: list[str] = field(default_factory=list)
    """The workbook, and any others."""
    language: str = field(default_factory=lambda: spoken().code)
    """That of its texts, and so of all that is said about it."""

    def add_output(self, path: Path, notes: list[Problem]) -> None:
        """Notes a file that was written. The first is the workbook."""
        self.output = self.output or path.as_posix()
        self.outputs.append(path.as_posix())
        self.problems += notes

    def fails(self, strict: bool) -> bool:
        return any(p.severity == "error" or (strict and p.severity == "warning") for p in self.problems)


def json_report(outcomes: Sequence[Outcome], exit_status: int, error: str | None = None) -> str:
    files = [
        {
            "input": outcome.input,
            "season": outcome.season if outcome.kind == "season" else None,
            **({outcome.kind: outcome.season} if outcome.kind in ("circuit", "archive") else {}),
            "status": outcome.status,
            "output": outcome.output,
            "provisional": outcome.provisional,
            "problems": [asdict(problem) for problem in outcome.problems],
            "changes": [change._asdict() for change in outcome.changes],
        }
        for outcome in outcomes
    ]
    report = {"version": REPORT_VERSION, "scorebook": __version__, "exit_status": exit_status}
    return json.dumps({**report, "error": error, "files": files}, indent=2)
