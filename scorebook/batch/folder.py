"""An output folder during one run: what in it is still current, and storing what is new."""

import errno
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from scorebook.batch import publish
from scorebook.batch.archives import store_entries
from scorebook.batch.jobs import Job, key_of, read_inputs
from scorebook.batch.outcome import Outcome
from scorebook.batch.publish import Output
from scorebook.batch.removals import removals
from scorebook.batch.stored import PastRun, Record, store_memory
from scorebook.batch.work import Before, JobResult, claims_of, failure
from scorebook.core.language import Phrase, speaking
from scorebook.core.problems import Problem, problem
from scorebook.core.wording import quoted, say
from scorebook.model.claims import Claims
from scorebook.model.flags import CALCULATOR, EXTRA_KEYS, Flags
from scorebook.model.source import FOLDER_SETTINGS, Source, real, try_reading

LOCK_NAME = ".scorebook.lock"


class FolderBusy(Exception):
    pass


def unwritable(target: Path, error: OSError) -> Problem:
    message = Phrase(
        "{file} could not be written ({cause}). Check that the disk isn't full, that you may write there, "
        "and that nothing has the file open."
    )
    return problem("output-unwritable", message, file=target.as_posix(), cause=error.strerror or error)


def _locked(path: Path) -> AbstractContextManager[object]:
    """Some shares have no locks. Runs aren't kept apart there, but each file is still written whole.

    A soft lock would take the file that an earlier run left for a lock that is held.
    """
    try:
        return FileLock(path, fallback_to_soft=False).acquire(timeout=0)
    except OSError as error:
        if error.errno not in (errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL):
            raise
    except NotImplementedError:
        pass
    return nullcontext()


class OutputFolder:
    def __init__(self, path: Path, jobs: Sequence[Job], flags: Flags) -> None:
        self._path, self._flags = path, flags
        self._record = Record(path)
        # Names are compared without case, since Windows and macOS do so.
        self._owners: dict[str, Job | None] = {str(real(job.inputs[0])).casefold(): None for job in jobs}
        """The job that writes each file. An input has none."""
        self._root, self._names = real(path), {job.name for job in jobs}
        past = ((job, self._record.entries.get(job.name)) for job in jobs if job.is_pooled)
        self._reserved = frozenset(path / job.output(run.season) for job, run in past if run and run.season)

    @classmethod
    @contextmanager
    def held(cls, path: Path, jobs: Sequence[Job], flags: Flags) -> Iterator["OutputFolder"]:
        """The system drops the lock when the process ends, however it ends."""
        path.mkdir(parents=True, exist_ok=True)
        try:
            lock = _locked(path / LOCK_NAME)
        except Timeout as busy:
            raise FolderBusy(say("Another run is using {path}. Wait for it to finish.", path=path)) from busy
        with lock:
            publish.clean_up(path)
            folder = cls(path, jobs, flags)
            try:
                yield folder
            finally:
                folder._record.save()

    def _outputs(self, job: Job, season: str | None, keys: Iterable[str]) -> dict[str, Output]:
        """A job's outputs, by their keys: a suffix, or CALCULATOR."""
        workbook = self._path / job.output(season or "")
        calculator = workbook.with_name(f"{workbook.stem.removesuffix('-scored')}-{CALCULATOR}")
        return {
            key: Output(calculator if key == CALCULATOR else workbook.with_suffix(key), self._reserved)
            for key in keys
        }

    def claim(self, job: Job, season: str | None = None) -> Outcome | None:
        """Reserves the job's output name. Returns a failure if it belongs to something else."""
        owner = self._owners.setdefault(str(self._root / job.output(season or "")).casefold(), job)
        if owner == job:
            return None
        message = Phrase("Its output, {file}, would replace {owner}. Rename one of them.")
        whose = say("that of {file}", file=owner.path.as_posix()) if owner else say("an input")
        clash = problem("output-clash", message, file=job.output(season or "").as_posix(), owner=whose)
        return failure(job, clash, season=season)

    def recall(self, job: Job) -> JobResult | None:
        """The earlier result, if it still holds and is still there."""
        entry = self._record.entries.get(job.name)
        if entry is None or entry.key != key_of(read_inputs(job), self._flags, job.site):
            return None
        try:
            with speaking(entry.language):
                return self._recall(job, entry)
        except OSError:  # Storing a new result says what is wrong.
            return None

    def _recall(self, job: Job, entry: PastRun) -> JobResult | None:
        if job.is_pooled and entry.season is None and not entry.problems:
            return JobResult(None)
        target = self._path / job.output(entry.season or "")
        if job.is_pooled and self.claim(job, entry.season):
            return None
        if not (entry.fingerprints or entry.placings) and any(p.severity == "error" for p in entry.problems):
            has_notice = publish.notice_of(target).exists()
            return (
                JobResult(failure(job, *entry.problems, season=entry.season), entry.key)
                if has_notice
                else None
            )
        outcome = Outcome(
            job.path.as_posix(),
            "unchanged",
            list(entry.problems),
            None,
            entry.provisional,
            entry.season,
            job.kind,
        )
        outcome.ranks = entry.ranks
        for name, output in self._outputs(job, entry.season, entry.fingerprints).items():
            if not (found := output.find(entry.fingerprints[name])):
                return None
            outcome.add_output(found[0].path, found[1])
        publish.remove_notice(target)
        return JobResult(outcome, placings=entry.placings)

    def before(self, job: Job) -> Before:
        entry = self._record.entries.get(job.name) or PastRun("", [])
        extras = tuple(name for key, name in EXTRA_KEYS.items() if key in entry.fingerprints)
        return Before(extras, is_from_elsewhere=entry.source not in ("", self._source(job.path)))

    def _source(self, path: Path) -> str:
        """Where an input is: if it can be, in a form that stays when the whole project is moved."""
        place, project = real(path.parent) / path.name, self._root.parent
        return (place.relative_to(project) if place.is_relative_to(project) else place).as_posix()

    def claims_of(self, path: Path) -> Claims:
        """What a file says of those beside it. It is opened for that only if it has changed. A workbook that
        can't be opened just now keeps its files, which would otherwise be scored as events."""
        source, name = try_reading(path), f"{self._source(path)}/claims"
        key, entry = key_of({path: source}, self._flags), self._record.entries.get(name)
        is_whole = isinstance(source, Source) and (path.suffix.lower() != ".xlsx" or zipfile.is_zipfile(path))
        if entry is None or (entry.key != key and is_whole):
            entry = self._record.entries[name] = PastRun(key, [], claims=claims_of(source, self._flags))
        return Claims(*entry.claims)

    def forget(self, job: Job) -> None:
        """Takes back what was said of a file that is now part of another's event."""
        if self._record.entries.pop(job.name, None):
            publish.remove_notice(self._path / job.output())

    def is_new(self, job: Job) -> bool:
        """Whether a file that is not read is met for the first time."""
        is_known = job.name in self._record.entries
        self._record.entries[job.name] = PastRun("", [])
        return not is_known

    def _left_behind(self, job: Job) -> list[Problem]:
        """A note of the seasons, circuits and archives that hold a file, but are not in this run."""
        folder = real(job.path.parent)
        holders = {
            self._source(above / FOLDER_SETTINGS).casefold(): above for above in (folder, *folder.parents)
        }
        titles = [
            entry.season
            for name, entry in self._record.entries.items()
            if entry.season
            and entry.fingerprints
            and name not in self._names
            and (above := holders.get(entry.source.casefold()))
            if above == folder or name.endswith("/archive")
        ]
        message = Phrase(
            "The outputs of {titles:and} don't have this yet. Run scorebook on the whole folder."
        )
        return [problem("output-stale", message, titles=map(quoted, titles))] if titles else []

    def had_output(self, job: Job) -> bool:
        return bool((entry := self._record.entries.get(job.name)) and entry.season)

    def store(self, job: Job, result: JobResult) -> Outcome | None:
        """Publishes the outputs or the reason that there are none, and records it if it is final."""
        earlier = self._record.entries.get(job.name) or PastRun("", [])
        with speaking(result.outcome.language if result.outcome else None):
            outcome = self._store(job, result)
            source, parts = earlier.source, earlier.parts  # Of the outputs that are still there.
            if outcome and outcome.outputs:
                source, parts = self._source(job.path), result.parts
                outcome.problems += result.news
                if job.is_pooled and not result.is_another_event:
                    outcome.problems += removals(earlier.parts, outcome, parts)
                elif not job.is_pooled and result.key != earlier.key:
                    outcome.problems += self._left_behind(job)
        if outcome and source:
            entry = self._record.entries.get(job.name) or PastRun("", [], season=outcome.season)
            self._record.entries[job.name] = replace(entry, source=source, parts=parts)
        return outcome

    def _store(self, job: Job, result: JobResult) -> Outcome | None:
        earlier = self._record.entries.pop(job.name, None)
        outcome, key = result.outcome, result.key
        if outcome is None:
            self._record.entries[job.name] = PastRun(key or "", [])
            if earlier:
                publish.remove_notice(self._path / job.output(earlier.season or ""))
            return None
        if job.is_pooled:
            # Settings that can't be read don't say which season is now out of date, but the record does.
            if earlier and outcome.status == "failed":
                outcome.season = outcome.season or earlier.season
            elif earlier:
                publish.remove_notice(self._path / job.output(earlier.season or ""))
            if outcome.status != "checked" and (clash := self.claim(job, outcome.season)):
                return clash
            publish.remove_notice(self._path / job.output())
            self._reserved |= {self._path / job.output(outcome.season or "")}
        target = self._path / job.output(outcome.season or "")
        problems, fingerprints = list(outcome.problems), {}
        every = self._outputs(job, outcome.season, (publish.WORKBOOK_SUFFIX, *EXTRA_KEYS))
        if job.is_pooled:
            del every[CALCULATOR]
        try:
            others = (
                output.path for output in every.values() if result.is_another_event and output.path.is_file()
            )
            outcome.problems += [publish.move_aside(path, publish.OF_ANOTHER_EVENT) for path in others]
            for name, output in self._outputs(job, outcome.season, result.contents).items():
                written, notes = output.publish(result.contents[name])
                fingerprints[name] = written.fingerprint or ""
                outcome.add_output(written.path, notes)
            if result.contents and not result.keeps_extras:
                for name in every.keys() - result.contents.keys():
                    every[name].withdraw()
            if outcome.status != "failed":
                publish.remove_notice(target)
            else:
                outcome.problems += publish.write_notice(target, job.path.name, problems, every.values())
        except OSError as error:
            return failure(job, unwritable(target, error), *problems, season=outcome.season)
        if job.kind == "archive" and result.entries:
            store_entries(self._path, job, result.entries)
        if result.memory:
            store_memory(self._path, job, target.name, result.memory)
        if key and key != key_of(read_inputs(job), self._flags, job.site):
            message = Phrase("The file changed while it was being scored. The next run scores it again.")
            outcome.problems.append(problem("file-changed", message))
        elif key:
            self._record.entries[job.name] = PastRun(
                key,
                problems,
                fingerprints,
                outcome.provisional,
                outcome.season,
                result.placings,
                outcome.ranks,
                outcome.language,
            )
        return outcome
