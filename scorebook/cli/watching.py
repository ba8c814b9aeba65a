"""`scorebook watch`: a run after every save, which prints only what is new."""

import gc
import importlib
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from scorebook.batch.folder import FolderBusy
from scorebook.batch.jobs import JobKind, UsageError, find_jobs
from scorebook.batch.outcome import WATCHED_PLACES, Outcome, json_report
from scorebook.batch.runner import Run
from scorebook.batch.saves import saves
from scorebook.batch.work import load_pipeline
from scorebook.cli.terminal import Terminal, common_language
from scorebook.core.language import speaking
from scorebook.core.wording import ordinal, say
from scorebook.model.flags import Flags

_FEW_FILES = 8
_SAID_ONCE = ("output-moved", "output-stale", "results-removed", "round-file-made")
_TRIED_AGAIN = ("output-locked", "output-unwritable", "file-changed", "file-unreadable", "round-file-unmade")


@dataclass
class Watch:
    paths: list[Path]
    output: Path
    flags: Flags
    processes: int
    strict: bool
    json: bool
    quiet: bool
    _told: dict[tuple[str, JobKind], Outcome] = field(default_factory=dict)
    _obstacle: str = ""
    """Why the last run couldn't start."""

    def forever(self, *, force: bool, opens: bool) -> None:
        """Watches until it is stopped. Raises UsageError if it can't begin."""
        find_jobs(self.paths, self.output)
        self._run(force=force, is_first=True)
        first = next((outcome.outputs for outcome in self._told.values() if outcome.outputs), [])
        if opens:
            for name in first:
                _open(Path(name).resolve())
        # Loaded now, so that the first save is as quick as the rest.
        load_pipeline()
        importlib.import_module("scorebook.report.xlsx.workbook")
        with speaking(common_language(self._told.values())):
            self._say(say("Watching. Save a results file to have it scored; press Ctrl-C to stop."))
        for _ in saves(self.paths, self.output, self._is_waiting):
            self._run()
            gc.collect()  # Now, while nobody is waiting.

    def _is_waiting(self) -> bool:
        codes = (found.code for outcome in self._told.values() for found in outcome.problems)
        return bool(self._obstacle) or any(code in _TRIED_AGAIN for code in codes)

    def _run(self, *, force: bool = False, is_first: bool = False) -> None:
        terminal = Terminal(quiet=self.quiet, strict=self.strict)
        outcomes: dict[tuple[str, JobKind], Outcome] = {}
        news: list[Outcome] = []

        def tell(outcome: Outcome | None) -> None:
            if outcome:
                with speaking(outcome.language):
                    tell_news(outcome)

        def tell_news(outcome: Outcome) -> None:
            outcomes[key := (outcome.input, outcome.kind)] = outcome
            earlier = self._told.get(key)
            if outcome.status == "scored" or not earlier or _state(earlier) != _state(outcome):
                self._say(
                    say("At {time}", time=time.strftime("%H:%M:%S")) if not news and not is_first else ""
                )
                news.append(outcome)
                if not self.json:
                    terminal.tell(outcome)
            if earlier and outcome.status == "failed":
                outcome.ranks = earlier.ranks
            elif earlier and earlier.ranks and (moves := "; ".join(_moves(earlier.ranks, outcome.ranks))):
                self._say("  " + say("Ranks changed: {moves}.", moves=moves))

        try:
            jobs = find_jobs(self.paths, self.output)
            Run(jobs, self.flags, self.processes, tell, _FEW_FILES).score(self.output, force=force)
        except (UsageError, FolderBusy, OSError) as error:
            if is_first and isinstance(error, UsageError):
                raise
            self._say(str(error) if str(error) != self._obstacle else "")
            self._obstacle = str(error)
            return
        self._told, self._obstacle = outcomes, ""
        if self.json and (news or is_first):
            status = int(any(outcome.fails(self.strict) for outcome in outcomes.values()))
            print(json_report(list(outcomes.values()), status), flush=True)

    def _say(self, text: str) -> None:
        if text and not (self.json or self.quiet):
            Terminal().write([(text, "")])


def _open(path: Path) -> None:
    """Opens the file in the program that the system has for it."""
    with suppress(OSError):  # There may be no such program.
        if sys.platform == "win32":
            os.startfile(path)
        else:
            subprocess.Popen(["open" if sys.platform == "darwin" else "xdg-open", path])


def _state(outcome: Outcome) -> object:
    return outcome.outputs, [found for found in outcome.problems if found.code not in _SAID_ONCE]


def _moves(before: Mapping[str, int], after: Mapping[str, int]) -> Iterator[str]:
    outside = say("outside the first {places}", places=WATCHED_PLACES)
    for name in {**after, **before}:
        if before.get(name) != after.get(name):
            now, was = (ordinal(ranks[name]) if name in ranks else outside for ranks in (after, before))
            yield say("{name} is {now} (was {was})", name=name, now=now, was=was)
