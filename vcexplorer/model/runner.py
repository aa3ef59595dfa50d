"""Running jobs without ever making the window wait. Nothing else in the program needs to think about that.

Every job runs on a thread, and Python runs one thread at a time. So the two take turns: after each slice of
work a job rests until the window has handled its events and redrawn.
docs/contributing/speed.md compares this with a worker process.
"""

import ctypes
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import Context
from dataclasses import dataclass, field
from functools import partial
from queue import SimpleQueue
from typing import Any

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer, Signal

from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Cancelled, Job, Progress, Stop
from vcexplorer.model.saving import cause

# All in seconds.
_SWITCH = 0.001  # a long step is paused for the window after this; Windows would round less down to nothing
_SLICE = 0.005  # of work between two rests
_LONGEST_REST = 0.1  # so that a window which is never idle still gets its results
_QUICK = 0.02  # `start` waits for this much work, since showing "old" for a moment would only flicker
_BRIEF = 0.003  # or for this much, on a channel whose jobs have been slow
_FRAME = 0.012  # a job counts as slow from here, since a drag could not also paint within 16 ms
_LONGEST_WAIT = 0.05  # by the clock, when other programs take the processor or the job is waiting for a disk
_REPORT_EVERY = 1 / 30

Report = Progress | Exception  # a job's result comes as a StopIteration


@dataclass(eq=False)
class RunningJob:
    channel: str
    job: Job[Any]
    title: str
    on_done: Callable[[Any], object]
    on_partial: Callable[[Any], object] | None
    on_error: Callable[[str], object] | None
    on_cancel: Callable[[], object] | None
    fraction: float = 0
    stop: Stop = field(default_factory=Stop)
    awaited: bool = True  # the window is waiting in `start`, and needs no turn
    turn: threading.Event = field(default_factory=threading.Event)  # the window has had its turn
    ended: threading.Event = field(default_factory=threading.Event)
    latest: Report = field(default_factory=lambda: Progress(0))  # not yet handed to the callbacks
    lock: threading.Lock = field(default_factory=threading.Lock)  # guards `latest`
    due: float = 0  # when progress is next shown
    worked: float = 0  # seconds, without the rests


# The work that threads have been given, by the event that says that the thread has left it. It is let go of
# on the window's thread, because a job's callbacks may be all that keeps a widget alive.
_given: dict[threading.Event, Callable[[], None]] = {}
_queue = SimpleQueue[threading.Event]()
_spare_threads = threading.Semaphore(0)


class JobRunner(QObject):
    """Jobs run on named channels, and the newest on each wins. Callbacks come on the window's thread."""

    changed = Signal()  # a job started, advanced or ended
    _resting = Signal(str)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        sys.setswitchinterval(_SWITCH)
        self.tasks: dict[str, RunningJob] = {}
        self._slow: Counter[str] = Counter()  # on each channel, how many jobs in a row were slow
        self.ended_slowly: dict[str, bool] = {}  # on each channel, of the last job that reached its end
        self._in_line: list[RunningJob] = []  # those that are resting, the earliest first
        self._waited_in_vain = 0.0  # when `start` last did
        self._closed = self._waiting = False
        # A timer of no length fires once the events that are queued, painting among them, have been handled.
        self._idle = QTimer(self, singleShot=True, interval=0)
        self._idle.timeout.connect(self._resume)
        self._resting.connect(self._hear, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        channel: str,
        job: Job[Any],
        on_done: Callable[[Any], object],
        *,
        title: str = "",
        slow: bool = False,
        on_partial: Callable[[Any], object] | None = None,
        on_error: Callable[[str], object] | None = None,
        on_cancel: Callable[[], object] | None = None,
    ) -> None:
        """Run a job on a thread. If it is quick, its callbacks are called before this returns.

        A job with a title shows its progress and a Cancel button, which calls `on_cancel`.
        `slow` says that the job is known not to be quick: it begins once the window has redrawn.
        `on_error` gets the message of a Refusal or OSError; any other is raised as the fault that it is.
        """
        self.drop(channel)
        if self._closed:
            return
        task = self.tasks[channel] = RunningJob(
            channel, job, title, on_done, on_partial, on_error, on_cancel, awaited=not slow
        )
        _give_to_a_thread(partial(self._work, task, slow))
        if not slow:
            self._wait_if_quick(task)
        self._deliver(task)

    def drop(self, channel: str) -> None:
        """Stop a channel's job, if it has one. None of its callbacks will be called."""
        if task := self.tasks.pop(channel, None):
            if task.ended.is_set():
                self.ended_slowly[channel] = task.worked >= _QUICK
            if task.ended.is_set() and task.worked < _FRAME:
                del self._slow[channel]
            else:
                self._slow[channel] += 1
            task.stop.request()
            task.turn.set()
            if self._in_line:
                self._idle.start()
            self.changed.emit()

    def cancel(self, channel: str) -> None:
        """Stop a job as the user does."""
        task = self.tasks.get(channel)
        self.drop(channel)
        if task and task.on_cancel:
            task.on_cancel()

    def wait(self) -> None:
        """Handle events until every job has ended, for export and tests. The jobs take no rests meanwhile."""
        was_waiting, self._waiting = self._waiting, True
        try:
            while self.tasks:
                QEventLoop().processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
                time.sleep(0.001)
        finally:
            self._waiting = was_waiting

    def close(self) -> None:
        """Stop every job, without waiting for any."""
        self._closed = True
        for channel in list(self.tasks):
            self.drop(channel)

    def _wait_if_quick(self, task: RunningJob) -> None:
        now = time.perf_counter()
        # One slow job may only have been loading a library, but two in a row foretell a third. And an edit
        # that starts several slow jobs should wait for just one of them.
        hopeful = self._slow[task.channel] < 2 and now > self._waited_in_vain + _QUICK
        enough = time.process_time() + _QUICK
        while not task.ended.wait(_BRIEF) and hopeful:
            if time.process_time() > enough or time.perf_counter() > now + _LONGEST_WAIT:
                self._waited_in_vain = time.perf_counter()
                break
        task.awaited = False

    def _work(self, task: RunningJob, rests_first: bool) -> None:
        task.stop.watch_this_thread()
        with _fine_clock(), suppress(Cancelled):
            if rests_first:
                self._rest(task)
            while not (task.stop.requested or task.ended.is_set()):
                _work_a_slice(task)
                if not (task.stop.requested or task.awaited):
                    self._rest(task)
        task.job.close()

    def _rest(self, task: RunningJob) -> None:
        task.turn.clear()
        with suppress(RuntimeError):  # the window may be deleted at any moment, and this runner with it
            self._resting.emit(task.channel)
        if not (self._waiting or task.ended.is_set() or task.stop.requested):
            task.turn.wait(_LONGEST_REST)

    def _hear(self, channel: str) -> None:
        if task := self.tasks.get(channel):
            if task not in self._in_line:
                self._in_line.append(task)
            if not self._idle.isActive():
                self._idle.start()
            if task.ended.is_set() or time.perf_counter() >= task.due:
                self._deliver(task)

    def _resume(self) -> None:
        """One job goes on at a time, or the window would paint its report while the others are working."""
        self._in_line = [task for task in self._in_line if not task.stop.requested]
        if self._in_line:
            self._in_line.pop(0).turn.set()

    def _deliver(self, task: RunningJob) -> None:
        with task.lock:
            if isinstance(report := task.latest, Progress):
                task.latest = Progress(report.fraction)
        if isinstance(report, Progress):
            task.fraction = report.fraction
            if report.partial is not None and task.on_partial:
                task.on_partial(report.partial)
            task.due = time.perf_counter() + _REPORT_EVERY
            self.changed.emit()
            return
        self.drop(task.channel)
        if isinstance(report, StopIteration):
            task.on_done(report.value)
        elif isinstance(report, OSError | Refusal) and task.on_error:
            task.on_error(cause(report))
        else:
            raise report


def join_jobs(seconds: float) -> bool:
    """Give stopped jobs this long to end, and say whether all have."""
    deadline = time.monotonic() + seconds
    for left in _given:
        left.wait(max(0, deadline - time.monotonic()))
    _forget_ended()
    return not _given


def _give_to_a_thread(work: Callable[[], None]) -> None:
    """Threads are kept for later jobs, since every step of a drag starts several."""
    _forget_ended()
    _given[left := threading.Event()] = work
    _queue.put(left)
    if not _spare_threads.acquire(blocking=False):
        threading.Thread(target=_serve, name="jobs", daemon=True).start()


def _serve() -> None:
    while True:
        left = _queue.get()
        try:
            Context().run(_given[left])  # so that no job inherits another's precision, say
            _spare_threads.release()
        finally:
            left.set()


def _forget_ended() -> None:
    for left in [left for left in _given if left.is_set()]:
        del _given[left]


def _work_a_slice(task: RunningJob) -> None:
    """Take one step of a job, and more until the slice is used up."""
    began, worked = time.perf_counter(), task.worked
    while not task.stop.requested and task.worked < worked + _SLICE:
        try:
            report = next(task.job)
        except Exception as end:
            with task.lock:
                task.latest, task.worked = end, worked + time.perf_counter() - began
                task.ended.set()
            return
        with task.lock:
            # A partial result that has not been shown yet is kept until there is a newer one.
            if report.partial is None and isinstance(task.latest, Progress):
                report = Progress(report.fraction, task.latest.partial)
            task.latest, task.worked = report, worked + time.perf_counter() - began


@contextmanager
def _fine_clock() -> Iterator[None]:
    """Unless it is asked for better, Windows ends a wait only every 16 ms, and `_SWITCH` is such a wait."""
    if sys.platform == "win32":
        ctypes.windll.winmm.timeBeginPeriod(1)
    try:
        yield
    finally:
        if sys.platform == "win32":
            ctypes.windll.winmm.timeEndPeriod(1)
