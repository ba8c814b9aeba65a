"""A whole run, or a whole check."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from scorebook.batch.archives import Entries
from scorebook.batch.folder import OutputFolder, unwritable
from scorebook.batch.jobs import Job, UsageError, as_events, read_inputs, with_archives
from scorebook.batch.outcome import Outcome
from scorebook.batch.work import JobResult, Task, claims_of, failure, perform
from scorebook.core.addresses import is_json
from scorebook.core.language import Phrase, speaking
from scorebook.core.problems import Problem, problem
from scorebook.model.claims import Claims
from scorebook.model.flags import Flags
from scorebook.model.kept import Placings
from scorebook.model.source import NO_EXPORT, Source, spreadsheets, try_reading
from scorebook.report.saving import create

_MOST_IN_FULL = 3

Listener = Callable[[Outcome | None], None]
"""Called once for each job, with None for a season, circuit or archive that is not asked for."""


@dataclass
class Run:
    """Circuits and archives come last, since they take what the files' own jobs found."""

    jobs: Sequence[Job]
    flags: Flags
    processes: int
    tell: Listener
    most_files_in_process: int = 1
    """So few files are done sooner in this process than by starting others."""
    _members: dict[Path, Placings | Problem] = field(default_factory=dict)
    _entries: Entries = field(default_factory=dict)

    @property
    def _last(self) -> list[Job]:
        return [job for job in self.jobs if job.kind in ("circuit", "archive")]

    @property
    def _others(self) -> list[Job]:
        return [job for job in self.jobs if job.kind in ("file", "season")]

    def check(self) -> None:
        self._find_events(lambda path: claims_of(try_reading(path), self.flags))
        self._check_flags()
        for job in (job for job in self.jobs if job.kind == "other"):
            self.tell(_passed_over(job))
        with closing(
            self._perform([Task(job, self.flags, None) for job in self._others if not job.is_empty])
        ) as results:
            for task, result in results:
                self._keep_for_pooling(task.job, result)
                self.tell(result.outcome)
        for job in (job for job in self._last if not job.is_empty):
            pooled = self._pool(Task(job, self.flags, None, self._members, entries=self._entries))
            self.tell(pooled.outcome if pooled else None)

    def score(self, output: Path, *, force: bool) -> None:
        with ExitStack() as stack:
            try:
                folder = stack.enter_context(OutputFolder.held(output, self.jobs, self.flags))
            except OSError as error:
                for job in self.jobs:
                    self.tell(
                        None if job.kind != "file" else failure(job, unwritable(output / job.output(), error))
                    )
                return
            for job in self._find_events(folder.claims_of):
                folder.forget(job)
            for job in (job for job in self.jobs if job.kind == "other"):
                self.tell(_passed_over(job) if folder.is_new(job) else None)
            stale = list(self._stale(self._others, folder, force))
            if stale or not any(job.kind == "file" for job in self.jobs):
                self._check_flags()
            is_many = sum(not job.is_pooled for job in stale) > _MOST_IN_FULL
            tasks = [Task(job, self.flags, output, before=folder.before(job)) for job in stale]
            for task, result in stack.enter_context(closing(self._perform(tasks))):
                job, result = self._with_round_files(task, result)
                self._keep_for_pooling(job, result)
                if (outcome := folder.store(job, result)) and not job.is_pooled:
                    outcome.is_one_of_many = is_many
                self.tell(outcome)
            for job in self._stale(self._last, folder, force):
                task = Task(job, self.flags, output, self._members, folder.before(job), self._entries)
                pooled = self._pool(task, had_output=folder.had_output(job))
                self.tell(folder.store(job, pooled) if pooled else None)

    def _find_events(self, claims: Callable[[Path], Claims]) -> list[Job]:
        """Joins the files that make one event. Returns the jobs that are no more."""
        files, claims = [job for job in self.jobs if job.kind == "file"], cache(claims)
        self.jobs = with_archives(as_events(self.jobs, claims), claims)
        left = {job.path for job in self.jobs}
        gone = [job for job in files if job.path not in left]
        for _ in gone:
            self.tell(None)
        return gone

    def _with_round_files(self, task: Task, result: JobResult) -> tuple[Job, JobResult]:
        """Makes each file that a round lacks in turn, and scores the event again with it."""
        if not (result.round_file and result.outcome):
            return task.job, result
        job, (name, content) = task.job, result.round_file
        with speaking(result.outcome.language):
            try:
                create(path := job.path.with_name(name), content)
            except OSError as error:
                message = Phrase(
                    "{file} could not be made ({cause}). Paste the seats instead, as Board call says."
                )
                result.outcome.problems.append(
                    problem("round-file-unmade", message, file=name, cause=error.strerror)
                )
                return job, replace(result, key=None)
            note = problem(
                "round-file-made",
                Phrase("{file} has been made, to type the results in."),
                file=path.as_posix(),
            )
        job = replace(job, others=job.others._replace(beside=tuple(spreadsheets([*job.others.beside, path]))))
        task = replace(task, job=job)
        return self._with_round_files(task, replace(perform(task), news=[*result.news, note]))

    def _pool(self, task: Task, *, had_output: bool = False) -> JobResult | None:
        job = task.job
        if job.kind == "circuit" and not (had_output or self._has_places(job)):
            return None
        result = perform(task)
        # Where the settings can't be read, the folder's own files have said so.
        is_told = job.has_own_results and result.outcome and not (result.outcome.season or had_output)
        return JobResult(None, result.key) if is_told else result

    def _stale(self, jobs: Sequence[Job], folder: OutputFolder, force: bool) -> Iterator[Job]:
        for job in jobs:
            if job.is_empty and not folder.had_output(job):
                self.tell(None)
            elif not job.is_pooled and (clash := folder.claim(job)):
                self.tell(clash)
            elif not force and (earlier := folder.recall(job)):
                self._keep_for_pooling(job, earlier)
                self.tell(earlier.outcome)
            else:
                yield job

    def _keep_for_pooling(self, job: Job, result: JobResult) -> None:
        self._entries.update(result.entries)
        if result.placings:
            self._members[job.path] = result.placings
        elif result.key and result.outcome and result.outcome.status == "failed" and not job.is_pooled:
            self._members[job.path] = result.outcome.problems[0]

    def _has_places(self, job: Job) -> bool:
        """Whether a file has places for a circuit, which its folder's settings must name."""
        return any(isinstance(self._members.get(part.path), Placings) for part in job.parts)

    def _perform(self, tasks: Sequence[Task]) -> Generator[tuple[Task, JobResult], None, None]:
        if sum(not task.job.is_pooled for task in tasks) > self.most_files_in_process:
            from scorebook.batch.workers import in_parallel

            yield from in_parallel(tasks, self.processes)
        else:
            yield from ((task, perform(task)) for task in tasks)

    def _check_flags(self) -> None:
        """Stops the run if a system in a flag is neither built in nor a house rule of some input."""
        if self.flags.official is None and self.flags.systems is None:
            return
        from scorebook.inputs import unknown_system

        sources = (
            source
            for job in self._others
            for source in read_inputs(job).values()
            if isinstance(source, Source)
        )
        if message := unknown_system(self.flags, sources):
            raise UsageError(message)


def _passed_over(job: Job) -> Outcome:
    message = Phrase(
        "This kind of file is not read. If it holds results, save or copy them into an xlsx or a CSV file."
    )
    if is_json(job.path.name):
        message = NO_EXPORT
    return Outcome(job.path.as_posix(), "checked", [problem("file-passed-over", message)], kind=job.kind)
