"""Long work as plain generators, so that the window, the command line and Python share it."""

from collections.abc import Callable, Generator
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


def stage(job: Job[T], start: float, end: float) -> Job[T]:
    """Run a job as the part of a larger one between two fractions."""
    try:
        while True:
            yield Progress(start + (end - start) * next(job).fraction)
    except StopIteration as stop:
        result: T = stop.value
        return result
