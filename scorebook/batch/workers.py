"""Runs tasks in worker processes, so that even a crash costs only one file.

pebble says which task a dead worker had; concurrent.futures and loky fail every task in hand.
Workers are spawned, never forked: they behave alike on every system, and can't inherit the lock.
"""

import gc
import signal
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from multiprocessing import get_context, resource_tracker
from queue import Empty, SimpleQueue

import pebble

from scorebook.batch.work import JobResult, Task, failure, perform
from scorebook.core.language import Phrase
from scorebook.core.problems import problem

pebble.CONSTS.sleep_unit = 0.01  # How often it polls. The default adds up to 0.1 s to each run.
pebble.CONSTS.term_timeout = 0.1  # A worker only reads, so it needs no time to tidy up.


def in_parallel(tasks: Sequence[Task], processes: int) -> Iterator[tuple[Task, JobResult]]:
    """Yields each task with its result, as they finish."""
    left = list(tasks)
    # A worker that dies may leave the pipe that they all share half written, so the rest get a new pool.
    while left:
        with _pool(min(processes, len(left))) as pool:
            for task, result in _until_a_worker_dies(pool, left.copy()):
                left.remove(task)
                yield task, result


def _until_a_worker_dies(pool: pebble.ProcessPool, tasks: Sequence[Task]) -> Iterator[tuple[Task, JobResult]]:
    """Yields at least one result. If a worker dies before it has begun a task, the oldest task fails."""
    finished: SimpleQueue[Future[JobResult]] = SimpleQueue()
    unfinished: dict[Future[JobResult], Task] = {}
    try:
        with _interrupts_held():  # The first task starts the pool.
            for task in tasks:
                future = pool.schedule(perform, args=[task])
                future.add_done_callback(finished.put)
                unfinished[future] = task
    except RuntimeError:  # The pool has broken already.
        yield _stopped(tasks[0])
        return
    while unfinished and (pool.active or not finished.empty()):
        with suppress(Empty):
            done = finished.get(timeout=0.1)  # Windows wouldn't notice Ctrl-C in an endless wait.
            if done.exception():
                yield _stopped(unfinished[done])
                return
            yield unfinished.pop(done), done.result()
    if unfinished:
        yield _stopped(next(iter(unfinished.values())))


def _stopped(task: Task) -> tuple[Task, JobResult]:
    message = Phrase(
        "The process that was scoring this file stopped, perhaps for lack of memory. The next run tries "
        "again."
    )
    return task, JobResult(failure(task.job, problem("internal-error", message)))


@contextmanager
def _pool(workers: int) -> Iterator[pebble.ProcessPool]:
    """Unlike pebble's own `with`, this doesn't wait for the tasks that are left."""
    pool = pebble.ProcessPool(
        max_workers=workers,
        initializer=_prepare_worker,
        initargs=[gc.get_threshold()],
        context=get_context("spawn"),
    )
    try:
        yield pool
    finally:
        with _interrupts_held():
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()


def _prepare_worker(gc_threshold: tuple[int, int, int]) -> None:
    """Being in this module, it has a worker import scorebook now, and not while it holds the pipe's lock."""
    gc.set_threshold(*gc_threshold)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Puts off Ctrl-C. Threads and workers that start meanwhile inherit the block, and keep it."""
    if sys.platform == "win32":
        yield
    else:
        resource_tracker.ensure_running()  # First, since starting it unblocks Ctrl-C.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
