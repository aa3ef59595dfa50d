"""A value that a job works out again whenever its inputs change."""

from collections.abc import Callable
from typing import Generic, TypeVar

from vcexplorer.core.jobs import Job
from vcexplorer.model.runner import JobRunner

T = TypeVar("T")


class Computed(Generic[T]):
    """Call `follow` with the inputs, and then read the value: a quick job will have ended already.

    What happens later (a result, a refusal, the user's Cancel) is announced by a call of `arrived`.
    With `partial`, the job's results so far count as its value. With `refusable`, a Refusal becomes
    `error`, which the owner must show; without it, a Refusal is a bug and is raised.
    """

    def __init__(
        self,
        jobs: JobRunner,
        channel: str,
        arrived: Callable[[], object],
        *,
        partial: bool = False,
        refusable: bool = False,
    ) -> None:
        self._jobs, self._channel, self._arrived = jobs, channel, arrived
        self._partial, self._refusable, self._starting = partial, refusable, False
        self.key: object = None  # the inputs, or None while no value is wanted
        self.value: T | None = None  # always that of the present key
        self.last: T | None = None  # the value or, until it comes, the one before, to be shown as old
        self.error, self.cancelled = "", False

    @property
    def running(self) -> bool:
        return self._channel in self._jobs.tasks

    @property
    def was_slow(self) -> bool:
        """Whether the last job that reached its end was slow. One that a drag cut short tells nothing."""
        return self._jobs.ended_slowly.get(self._channel, False)

    @property
    def stale(self) -> bool:
        """Whether `last` belongs to earlier inputs."""
        return self.last is not self.value

    def follow(self, key: object, job: Callable[[], Job[T]], title: str = "", *, slow: bool = False) -> bool:
        """Start `job()` if the key is new, and say whether it was. A title shows progress and Cancel."""
        if key == self.key:
            return False
        last = self.last
        self.clear()
        if key is not None:
            self.key, self.last, self._starting = key, last, True
            try:
                self._jobs.start(
                    self._channel,
                    job(),
                    self._settle,
                    title=title,
                    slow=slow,
                    on_partial=self._settle if self._partial else None,
                    on_error=(lambda why: self._settle(None, why)) if self._refusable else None,
                    on_cancel=lambda: self._settle(self.value, cancelled=True),
                )
            finally:
                self._starting = False
        return True

    def clear(self) -> None:
        """Stop the job and forget everything, so that the next `follow` starts afresh."""
        self.key = self.value = self.last = None
        self.error, self.cancelled = "", False
        self._jobs.drop(self._channel)

    def cancel(self) -> None:
        """Stop as the user does. The results so far stay, and the same key is not tried again."""
        self._jobs.cancel(self._channel)

    def _settle(self, value: T | None, error: str = "", cancelled: bool = False) -> None:
        self.value = self.last = value
        self.error, self.cancelled = error, cancelled
        if not self._starting:
            self._arrived()
