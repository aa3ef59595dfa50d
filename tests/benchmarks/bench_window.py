"""The window: dragging, the longest wait under load, playback, launch, and the cost of sitting idle.

It draws on the real display if there is one, and off screen otherwise. The case at 200% scaling needs a
display of 2880×1800, or part of the window is never shown.
"""

import compileall
import json
import math
import os
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import psutil

import vcexplorer
from tests.benchmarks.measure import Figure, duration

if sys.platform == "linux" and not os.environ.get("DISPLAY"):
    os.environ["QT_QPA_PLATFORM"] = "offscreen"

# Each prints a line once its first frame has been painted, and then sits idle.
_FIRST_FRAME = """
from PySide6.QtWidgets import QApplication
def run(_=None, original=QApplication.exec):
    QApplication.processEvents()
    for widget in QApplication.topLevelWidgets():
        while widget.isVisible() and not widget.windowHandle().isExposed():
            QApplication.processEvents()
    QApplication.processEvents()
    print(flush=True)
    return original()
QApplication.exec = run
"""
_BARE = """
import pyqtgraph as pg
app = QApplication([])
w = pg.PlotWidget()
w.plot([1, 3, 2])
w.resize(1280, 720)
w.show()
app.exec()
"""
_OURS = "from vcexplorer.cli.main import main; main([])"
_RULE = "a <= x <= a + 2 and b <= y <= b + 1"
_USUAL, _LAPTOP, _DOUBLED = (1280, 720), (1440, 900), {"QT_SCALE_FACTOR": "2"}


def launch(program, idle=0):
    start = time.perf_counter()
    with psutil.Popen([sys.executable, "-c", _FIRST_FRAME + program], stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        waited = time.perf_counter() - start
        time.sleep(idle)
        load, memory = process.cpu_percent(idle or None), process.memory_info().rss / 2**20
        process.kill()
    return waited, load, memory


def frames(act, count):
    """Seconds from each input to the end of the painting that it causes."""
    from PySide6.QtWidgets import QApplication

    times = []
    for index in range(count):
        start = time.perf_counter()
        act(index)
        QApplication.processEvents()
        QApplication.processEvents()
        times.append(time.perf_counter() - start)
    return np.array(times)


def drag_frames(window, count=300):
    from PySide6.QtCore import QPointF

    from tests import gestures

    plane = window.workspace.plane.plane
    start, middle = plane.pixels()[0], QPointF(plane.rect().center())
    gestures.press(plane, start)
    times = frames(
        lambda i: gestures.move(plane, middle + QPointF(130 * math.cos(i / 17), 110 * math.sin(i / 23))),
        count,
    )
    gestures.release(plane, start)
    return times


def scatter_frames(room=_USUAL):
    import pyqtgraph as pg

    plot, places = pg.PlotWidget(), np.random.rand(10, 2)
    plot.addItem(dots := pg.ScatterPlotItem(pos=places))
    plot.resize(*room)
    plot.show()
    times = frames(lambda i: dots.setData(pos=places + np.eye(10, 2) * math.sin(i / 17)), 300)
    plot.close()
    return times


def opened(name, size, room=_USUAL):
    from PySide6.QtTest import QTest

    from vcexplorer.scene.examples import at_random
    from vcexplorer.scene.scene import Scene
    from vcexplorer.ui.window import MainWindow

    window = MainWindow(Scene(points=at_random(size, random.getrandbits(32)), hypothesis_class=name))
    window.resize(*room)
    window.show()
    QTest.qWaitForWindowExposed(window)
    window.model.jobs.wait()
    return window


def drags(name, room=_USUAL):
    times = []
    for _ in range(3):
        window = opened(name, 10, room)
        times += drag_frames(window).tolist()
        window.close()
    return times


def _slow_frame(times):
    return np.percentile(times, 95)


def against_stock(what, summary, ours, stock, *, times=None, seconds=None):
    ours, stock = summary(ours), summary(stock)
    target, met = (f"{times}×", ours <= times * stock) if times else (duration(seconds), ours <= seconds)
    return Figure(
        what, f"{duration(ours)} ({ours / stock:.2f}×)", f"stock scatter {duration(stock)}", target, met
    )


def run():
    from PySide6.QtCore import QEventLoop

    from vcexplorer.ui.application import application

    # As after an install, where the libraries' code and ours are both compiled already.
    compileall.compile_dir(Path(vcexplorer.__file__).parent, quiet=1)
    runs = [(launch(_BARE)[0], launch(_OURS)[0]) for _ in range(7)]
    bare, ours = (statistics.median(times) for times in zip(*runs, strict=True))
    measured = f"{duration(ours)} ({ours / bare:.2f}×)"
    yield Figure(
        "launch to first frame", measured, f"bare window {duration(bare)}", "1.25×", ours <= 1.25 * bare
    )
    _, load, memory = launch(_OURS, idle=2)
    yield Figure("idle", f"{memory:.0f} MB, {load:.1f}% CPU", "", "200 MB, 0%", memory < 200 and load == 0)

    app = application()
    stock, ours = scatter_frames(), drags("net:3")
    yield against_stock("drag, net:3, 10 points, median", np.median, ours, stock, times=1.5)
    yield against_stock("the same, mean", np.mean, ours, stock, times=1.5)
    yield against_stock("the same, 95th percentile", _slow_frame, ours, stock, seconds=0.033)
    yield against_stock(
        "drag, a typed rule, 10 points, median", np.median, drags(_RULE), stock, seconds=0.016
    )
    # Qt reads the scaling once, as it starts.
    printed = subprocess.check_output([sys.executable, "-m", __spec__.name], env=os.environ | _DOUBLED)
    stock, ours = json.loads(printed)
    yield against_stock("drag, net:3, 1440×900 at 200%, median", np.median, ours, stock, seconds=0.016)
    yield against_stock("the same, 95th percentile", _slow_frame, ours, stock, seconds=0.033)

    for name, size in (("perceptron", 200), ("net:3", 20), ("net:4", 20), ("perceptron", 10_000)):
        window = opened(name, size)
        bar = window.workspace.gallery.gallery.verticalScrollBar()
        scroll = frames(lambda _, bar=bar: bar.setValue(random.randint(0, bar.maximum())), 60)
        worst = max(scroll.max(), drag_frames(window, 60).max())
        yield Figure(
            f"longest wait, scrolling and dragging, {name}, {size:,} points",
            duration(worst),
            "",
            "100 ms",
            worst < 0.1,
        )
        window.close()

    for name in ("perceptron", "net:3"):
        window, start = opened(name, 10), time.perf_counter()
        speed = window.workspace.gallery.playback.speed
        speed.setValue(speed.maximum())
        window.workspace.play.click()
        while window.model.playback.playing:
            app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        took = time.perf_counter() - start
        yield Figure(
            f"fastest playback of 1,024 labellings, {name}", duration(took), "", "about 10 s", took < 12
        )
        window.close()


if __name__ == "__main__":
    from vcexplorer.ui.application import application

    app = application()
    print(json.dumps([scatter_frames(_LAPTOP).tolist(), drags("net:3", _LAPTOP)]))
