"""Long work as plain generators, so that the window, the command line and Python share it."""

from collections.abc import Callable, Generator, Hashable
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
