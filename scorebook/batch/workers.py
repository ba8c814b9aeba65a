"""Runs tasks in worker processes, so that even a crash costs only one file.

A worker has one task at a time, so a crash names its file; concurrent.futures would fail every task in
flight. Workers are always spawned, never forked: they behave alike on every system, and can't inherit
the lock.
"""

import gc
import multiprocessing
import signal
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import wait
from typing import Any

from scorebook.batch.work import JobResult, Task, failure, perform
from scorebook.core.problems import problem


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Blocks Ctrl-C while a worker starts. The worker inherits the block, so only this process handles it."""
    if sys.platform == "win32":
        yield
    else:
        resource_tracker.ensure_running()  # First, since starting it unblocks Ctrl-C.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs, gc.get_threshold()), daemon=True)
        with _interrupts_held():
            self.process.start()
        theirs.close()

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def _serve(pipe: Any, gc_threshold: tuple[int, int, int]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*gc_threshold)
    with suppress(EOFError, OSError):  # The main process has gone.
        while True:
            pipe.send(perform(pipe.recv()))


def in_parallel(tasks: Sequence[Task], processes: int) -> Iterator[tuple[Task, JobResult]]:
    """Yields each task with its result, as they finish."""
    waiting = deque(tasks)
    busy: dict[Any, tuple[_Worker, Task]] = {}

    def assign(worker: _Worker) -> None:
        busy[worker.pipe] = worker, waiting.popleft()
        with suppress(OSError):  # A dead worker shows itself when its result is read.
            worker.pipe.send(busy[worker.pipe][1])

    try:
        for _ in range(min(processes, len(tasks))):
            assign(_Worker())
        while busy:
            pipe: Any = wait(list(busy))[0]
            worker, task = busy[pipe]
            try:
                result, alive = pipe.recv(), True
            except (EOFError, OSError):
                message = (
                    "The process that was scoring this file stopped, perhaps for lack of memory. The next "
                    "run tries again."
                )
                result, alive = JobResult(failure(task.job, problem("internal-error", message))), False
            del busy[pipe]
            if not (alive and waiting):
                worker.stop()
            if waiting:
                assign(worker if alive else _Worker())
            yield task, result
    finally:
        for worker, _ in busy.values():
            worker.stop()
