"""Long work as plain generators, so that the window, the command line and Python share it."""

import threading
import time
from collections.abc import Callable, Generator, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, NamedTuple, TypeAlias, TypeVar

T = TypeVar("T")


class Progress(NamedTuple):
    """How far a job has come, from 0 to 1, and its result so far if it has one to show."""

    fraction: float
    partial: Any = None


# A job yields every few milliseconds, which is when it can be cancelled, and returns its result.
Job: TypeAlias = Generator[Progress, None, T]


def finish(job: Job[T]) -> T:
    """Run a job to its end."""
    try:
        while True:
            next(job)
    except StopIteration as end:
        result: T = end.value
        return result


def later(work: Callable[[], T]) -> Job[T]:
    """A job of one step."""
    yield from ()
    return work()


def done(result: T) -> Job[T]:
    """A job with nothing left to do."""
    return later(lambda: result)


def relay(job: Job[T], report: Callable[[Progress], Progress]) -> Job[T]:
    """The same job, with each of its reports passed through a function."""
    try:
        while True:
            yield report(next(job))
    except StopIteration as stop:
        result: T = stop.value
        return result


def stage(job: Job[T], start: float, end: float) -> Job[T]:
    """Run a job as the part of a larger one between two fractions."""
    return relay(job, lambda progress: Progress(start + (end - start) * progress.fraction))


def nth_stage(job: Job[T], index: int, count: int) -> Job[T]:
    """Run a job as one of some equal parts of a larger one, counted from 0."""
    return stage(job, index / count, (index + 1) / count)


def remembered(count: int) -> Callable[[Callable[..., Job[T]]], Callable[..., Job[T]]]:
    """Like `lru_cache`, for a function that makes a job. A job that was cancelled leaves nothing behind."""

    def decorate(start: Callable[..., Job[T]]) -> Callable[..., Job[T]]:
        @lru_cache(maxsize=count)
        def slot(*arguments: Hashable) -> list[T]:
            return []

        @wraps(start)
        def recalled(*arguments: Hashable) -> Job[T]:
            if not (found := slot(*arguments)):
                found.append((yield from start(*arguments)))
            return found[0]

        return recalled

    return decorate


class Cancelled(BaseException):
    """Ends a job that was stopped in the middle of a call. No `except Exception` can take it for a result."""


class Stop:
    """The request, from any thread, that a job should stop."""

    def __init__(self) -> None:
        self.requested = False
        self.interrupts: list[Callable[[], object]] = []
        self.lock = threading.Lock()

    def watch_this_thread(self) -> None:
        """From now on, a request reaches the `interruptible` calls of the present thread."""
        _stop.set(self)

    def request(self) -> None:
        self.requested = True
        if self.interrupts:
            threading.Thread(target=self._insist, name="interrupt", daemon=True).start()

    def _insist(self) -> None:
        # A solver overlooks an interruption that comes just before it starts, so once is not enough.
        while self.interrupts:
            with self.lock:
                for interrupt in self.interrupts:
                    interrupt()
            time.sleep(0.005)


_stop: ContextVar[Stop] = ContextVar("stop")


@contextmanager
def interruptible(interrupt: Callable[[], object]) -> Iterator[None]:
    """Let Cancel reach into one long call: `with interruptible(context.interrupt): solver.check()`.

    If the job is stopped, another thread calls `interrupt` until the block ends. The block then raises
    `Cancelled`, so the answer of a call that was cut short is never used. Do not yield inside the block.
    """
    stop = _stop.get(None) or Stop()
    stop.interrupts.append(interrupt)
    try:
        if not stop.requested:
            yield
    finally:
        with stop.lock:
            stop.interrupts.remove(interrupt)
        if stop.requested:
            raise Cancelled
