"""A whole run, or a whole check."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from scorebook.batch.folder import OutputFolder, unwritable
from scorebook.batch.jobs import Job, UsageError
from scorebook.batch.outcome import Outcome
from scorebook.batch.work import JobResult, Task, failure, perform, read_inputs
from scorebook.model.flags import Flags
from scorebook.model.source import Source

Listener = Callable[[Outcome | None], None]
"""Called once for each job, with None for a folder that turned out to have no season."""


@dataclass(frozen=True)
class Run:
    jobs: Sequence[Job]
    flags: Flags
    processes: int
    tell: Listener

    def check(self) -> None:
        self._check_flags()
        with closing(self._perform(self.jobs, writes=False)) as results:
            for _, result in results:
                self.tell(result.outcome)

    def score(self, output: Path, *, force: bool) -> None:
        with ExitStack() as stack:
            try:
                folder = stack.enter_context(OutputFolder.held(output, self.jobs, self.flags))
            except OSError as error:
                for job in self.jobs:
                    self.tell(
                        None if job.is_season else failure(job, unwritable(output / job.output(), error))
                    )
                return
            stale = list(self._stale(folder, force))
            if stale or not self.jobs:
                self._check_flags()
            for task, result in stack.enter_context(closing(self._perform(stale, writes=True))):
                self.tell(folder.store(task.job, result))

    def _stale(self, folder: OutputFolder, force: bool) -> Iterator[Job]:
        for job in self.jobs:
            if not job.is_season and (clash := folder.claim(job)):
                self.tell(clash)
            elif not force and (earlier := folder.recall(job)):
                self.tell(earlier.outcome)
            else:
                yield job

    def _perform(self, jobs: Sequence[Job], *, writes: bool) -> Generator[tuple[Task, JobResult], None, None]:
        tasks = [Task(job, self.flags, writes) for job in jobs]
        if sum(not job.is_season for job in jobs) > 1:
            from scorebook.batch.workers import in_parallel

            yield from in_parallel(tasks, self.processes)
        else:
            yield from ((task, perform(task)) for task in tasks)

    def _check_flags(self) -> None:
        """A system in a flag must be built in, or be a house rule of some input."""
        if self.flags == Flags():
            return
        from scorebook.games.registry import unknown_system

        sources = (
            source for job in self.jobs for source in read_inputs(job).values() if isinstance(source, Source)
        )
        if message := unknown_system(self.flags, sources):
            raise UsageError(message)
