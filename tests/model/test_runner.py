import subprocess
import sys
import threading
import time
from itertools import combinations

import pytest

from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Progress, done, interruptible, later
from vcexplorer.model.runner import JobRunner, join_jobs


@pytest.fixture
def jobs(qapp):
    runner = JobRunner()
    yield runner
    runner.close()


def until(event, result):
    while not event.wait(0.001):
        yield Progress(0.5, "so far")
    return result, threading.current_thread()


def test_quick_work_is_done_before_start_returns(jobs):
    results = []
    jobs.start("a", done(7), results.append)
    assert results == [7]


def test_the_newest_job_wins_and_runs_off_the_main_thread(jobs, qtbot):
    results, partials, go = [], [], threading.Event()
    jobs.start("a", until(go, "old"), results.append)
    jobs.start("a", until(go, "new"), results.append, on_partial=partials.append)
    qtbot.waitUntil(lambda: len(partials) > 1)
    go.set()
    jobs.wait()
    ((result, thread),) = results
    assert result == "new" and thread is not threading.main_thread()


def test_a_result_that_is_already_on_its_way_is_dropped_by_cancel(jobs, qtbot):
    heard = []
    go = threading.Event()
    jobs.start("a", until(go, "late"), heard.append, on_cancel=lambda: heard.append("cancelled"))
    go.set()
    assert join_jobs(10)
    jobs.cancel("a")
    qtbot.wait(10)
    assert heard == ["cancelled"]


def test_a_refusal_reaches_its_handler_and_a_fault_is_raised(jobs):
    def failing(error):
        yield Progress(0)
        raise error

    heard = []
    jobs.start("a", failing(Refusal("too many")), heard.append, on_error=heard.append)
    jobs.wait()
    assert heard == ["too many"]
    with pytest.raises(ValueError, match="a bug"):
        jobs.start("a", failing(ValueError("a bug")), heard.append, on_error=heard.append)
        jobs.wait()


def test_cancel_reaches_into_a_solver_call(jobs):
    z3 = pytest.importorskip("z3")

    began, heard = threading.Event(), []

    def pigeons():
        yield from until(began, None)
        context = z3.Context()
        holes, solver = [z3.Int(f"hole {n}", context) for n in range(30)], z3.SimpleSolver(context)
        solver.add([a != b for a, b in combinations(holes, 2)] + [z3.And(h > 0, h < 30) for h in holes])
        with interruptible(context.interrupt):
            solving.set()
            solver.check()
        heard.append("went on")

    solving = threading.Event()
    jobs.start("a", pigeons(), heard.append, on_cancel=lambda: heard.append("cancelled"))
    began.set()
    assert solving.wait(10)
    jobs.cancel("a")
    assert join_jobs(10) and heard == ["cancelled"]


STUCK = """
import threading, time
from PySide6.QtCore import QTimer
from vcexplorer.core.jobs import Progress
from vcexplorer.scene.scene import Scene
from vcexplorer.ui import app

def stuck():
    yield Progress(0)
    inside.set()
    time.sleep(1000)

inside, window = threading.Event(), app.launch(Scene(), resume=False)
window.model.jobs.start("stuck", stuck(), print)
QTimer.singleShot(0, lambda: inside.wait() and window.close())
raise SystemExit(app.run(window))
"""


def test_quitting_does_not_wait_for_a_job_that_is_stuck():
    assert subprocess.run([sys.executable, "-c", STUCK], timeout=60, check=False).returncode == 0


def test_a_job_that_is_stuck_in_its_first_step_holds_up_neither_start_nor_cancel(jobs):
    go, heard = threading.Event(), []
    jobs.start("a", later(go.wait), heard.append, on_cancel=lambda: heard.append("cancelled"))
    jobs.cancel("a")
    assert heard == ["cancelled"] and not join_jobs(0)
    go.set()
    assert join_jobs(10)


def test_a_job_rests_until_the_window_has_had_its_turn(jobs, qtbot, monkeypatch):
    monkeypatch.setattr("vcexplorer.model.runner._LONGEST_REST", 60)
    steps = []

    def counting():
        while True:
            steps.append(time.sleep(0.01))
            yield Progress(0)

    jobs.start("a", counting(), print)
    before = len(steps)
    time.sleep(0.1)  # the window is busy
    assert len(steps) <= before + 1
    qtbot.waitUntil(lambda: len(steps) > before + 3)


def test_a_job_known_to_be_slow_begins_after_the_window_has_had_its_turn(jobs, qtbot, monkeypatch):
    monkeypatch.setattr("vcexplorer.model.runner._LONGEST_REST", 60)
    begun, results = [], []
    jobs.start("a", later(lambda: begun.append(True)), results.append, slow=True)
    time.sleep(0.05)
    assert not begun
    qtbot.waitUntil(lambda: bool(results))


def test_jobs_take_turns_and_none_waits_for_one_that_was_dropped(jobs, qtbot, monkeypatch):
    monkeypatch.setattr("vcexplorer.model.runner._LONGEST_REST", 60)
    steps = []

    def counting(name):
        while True:
            time.sleep(0.006)
            steps.append(name)
            yield Progress(0)

    for name in "ab":
        jobs.start(name, counting(name), print, slow=True)
    qtbot.waitUntil(lambda: min(steps.count("a"), steps.count("b")) > 3)
    jobs.drop("a" if steps[-1] == "b" else "b")
    before = len(steps)
    qtbot.waitUntil(lambda: len(steps) > before + 3)


def test_the_switch_interval_is_one_that_windows_honours(jobs):
    assert int(sys.getswitchinterval() * 1000) >= 1


@pytest.mark.parametrize("name", ["polynomial:2", "disc", "nearest"])
def test_a_class_loads_its_libraries_off_the_windows_thread(name):
    script = f"""
import sys
from vcexplorer.core.jobs import finish
from vcexplorer.model.shattering import _analysed
from vcexplorer.scene.examples import first_scene
analysis = finish(_analysed(scene := first_scene().with_class({name!r})))
loaded = set(sys.modules)
for mask in analysis.labellings.masks("realised"):
    scene.chosen_class.witness(scene.point_set, int(mask)).picture(scene.box)
print([name for name in sys.modules.keys() - loaded if name.startswith(("scipy", "contourpy"))])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_only_a_job_that_reaches_its_end_says_whether_its_channel_is_slow(jobs):
    jobs.start("a", done(1), print, slow=True)
    jobs.drop("a")
    assert not jobs.ended_slowly.get("a")
    jobs.start("a", later(lambda: time.sleep(0.03)), print)
    jobs.wait()
    assert jobs.ended_slowly["a"]
