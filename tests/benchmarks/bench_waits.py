"""The longest wait after each kind of command, in a window that has just been launched.

A wait is the longest gap between the ticks of a 1 ms timer, from the command until all its work has ended.
Cancel and Quit are timed in the middle of long work, each in a program of its own.
On a real display, going full screen needs a window manager.
"""

import compileall
import gc
import os
import random
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QAbstractEventDispatcher, QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

import vcexplorer
from tests import gestures
from tests.benchmarks.measure import Figure, duration
from tests.screen import use_pretend_screen
from vcexplorer.model.collector import collect_when_idle
from vcexplorer.scene.examples import at_random, first_scene
from vcexplorer.scene.scene import Scene
from vcexplorer.ui.app import launch
from vcexplorer.ui.app import run as run_window

if not os.environ.get("DISPLAY"):
    use_pretend_screen()

_WORKSPACES = {"Shatter": "Ctrl+1", "Bounds": "Ctrl+2", "Experiments": "Ctrl+3", "Algorithms": "Ctrl+4"}


def longest_wait(window, act, rest=0.2):
    loop, ticks = QEventLoop(), [time.perf_counter()]

    def tick():
        ticks.append(time.perf_counter())
        if len(ticks) > 2 and ticks[-1] > ticks[2] + rest and not window.model.jobs.tasks:
            loop.quit()

    clock = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    clock.timeout.connect(tick)
    clock.start()
    QTimer.singleShot(0, act)
    loop.exec()
    clock.stop()
    return max(after - before for before, after in pairwise(ticks))


def commands(window, folder):
    """The kind of each command, or None if it only prepares for the next; its name; and the command."""
    store = window.model.store

    def key(name):
        return partial(gestures.keys, window, name)

    def close_dialogs():
        for dialog in window.findChildren(QDialog):
            dialog.close()
        window.activateWindow()

    def every_choice(kind, menu):
        if menu.itemText(menu.count() - 1) == "More…":
            yield None, "", partial(menu.activated.emit, menu.count() - 1)
            yield None, "", menu.hidePopup
        for index in range(menu.count()):
            if menu.model().flags(menu.model().index(index, 0)) & Qt.ItemFlag.ItemIsEnabled:
                yield kind, menu.itemText(index), partial(menu.activated.emit, index)

    def load(size):
        points = at_random(size, random.getrandbits(32))
        return lambda: store.edit(store.scene.with_points(points), "load")

    def export(card, form):
        from vcexplorer.ui.export.delivery import export_file
        from vcexplorer.ui.export.exports import Export

        export_file(Export(window, card), form, folder / str(random.getrandbits(32)))

    for name, keys in [*_WORKSPACES.items(), ("lessons", "Ctrl+L"), ("glossary", "F2")]:
        yield "open a workspace or panel", name, key(keys)
    for name, keys in (("keys", "F1"), ("export", "Ctrl+E"), ("open", "Ctrl+O"), ("save", "Ctrl+S")):
        yield "open a dialog", name, key(keys)
        yield None, "", close_dialogs
        assert QTest.qWaitForWindowActive(window), name  # or the next keys would be lost
    yield from every_choice("choose an algorithm", window.workspace.choice)
    yield None, "", key("Ctrl+3")
    yield from every_choice("choose an experiment", window.workspace.experiment)
    yield None, "", key("Ctrl+2")
    yield from every_choice("choose a question in Bounds", window.workspace.controls.form.controls["setting"])
    yield None, "", key("Ctrl+1")
    for size in (6, 14, 20, 200, 10_000):
        yield "load points", f"{size:,}", load(size)
        for kind, name, act in every_choice("choose a class", window.class_picker.family):
            yield kind, f"{name}, {size:,} points", act
    for form in ("png", "svg", "pdf", "csv"):
        yield "export 10,000 points", form, partial(export, window.workspace.plane, form)
    yield None, "", load(7)
    yield None, "", lambda: store.edit(store.scene.with_class("net:2"), "choose")
    for keys in ("Ctrl+J", "Ctrl+T", "Ctrl+T", "Ctrl+.", "Ctrl+Shift+G", "Ctrl+Shift+A", "Ctrl+Z"):
        yield "the Run menu", keys, key(keys)

    from vcexplorer.lessons.course import course

    for path in course():
        yield "open a lesson", path.name[:2], partial(window.open_lesson, path)
    for name, keys in _WORKSPACES.items():
        yield "open a workspace or panel", name, key(keys)
        for _ in range(2):
            yield "change the theme", name, key("Ctrl+D")
            yield "enter or leave full screen", name, key("F5")
        for size in ((1900, 1040), (1280, 720)):
            yield "resize, with a change of type", name, partial(window.resize, *size)
        yield "export the window", f"{name}, copy", key("Ctrl+Shift+C")
        for form in ("png", "svg", "pdf"):
            yield "export the window", f"{name}, {form}", partial(export, None, form)


def long_work():
    """For each kind of long work: a scene, the keys that start it, and the channel on which it runs."""
    nets = Scene(points=at_random(20, 3), hypothesis_class="net:4")
    many = first_scene().update("experiments", runs=100_000)
    return {
        "a search": (Scene(points=at_random(9, 3), hypothesis_class="net:2"), "Ctrl+F", "search"),
        "trials": (many, "Ctrl+3", "experiment curves"),
        "a proof": (first_scene().with_class("net:3"), "Ctrl+Shift+A", "arrangements"),
        "a 20-point analysis": (nets, "Ctrl+1", "analysis"),
    }


def interrupt(work, how):
    """Start some work, press Cancel or Quit, and print when that was due, so that any delay is counted."""
    scene, keys, channel = long_work()[work]
    window = launch(scene, resume=False)
    due, clock = [], QTimer(singleShot=True, timerType=Qt.TimerType.PreciseTimer)

    def start():
        gestures.keys(window, keys)
        due.append(time.time() + 0.3)
        clock.start(300)

    def stop():
        if channel not in window.model.jobs.tasks:
            print("the work ended too soon to be interrupted", file=sys.stderr, flush=True)
            os._exit(1)
        if how == "Quit":
            print(due[0], flush=True)
            gestures.keys(window, "Ctrl+Q")
            # A simulated key turns the event loop itself. On Windows that uses up the loop's call to end.
            QAbstractEventDispatcher.instance().interrupt()
        else:
            gestures.click(window.status.cancel)
            window.repaint()
            print(time.time() - due[0], flush=True)
            os._exit(channel in window.model.jobs.tasks)

    window.activateWindow()
    clock.timeout.connect(stop)
    QTimer.singleShot(300, start)
    run_window(window)


def interruptions():
    for work in long_work():
        for how, until in (("Cancel", "the window is redrawn"), ("Quit", "the program has ended")):
            with tempfile.TemporaryDirectory() as home:
                command = [sys.executable, "-m", __spec__.name, work, how]
                env = os.environ | {"VCEXPLORER_HOME": home}
                printed = float(subprocess.check_output(command, env=env, timeout=30))
                wait = time.time() - printed if how == "Quit" else printed
            yield Figure(f"{how} during {work}, until {until}", duration(wait), "", "200 ms", wait < 0.2)


def run():
    compileall.compile_dir(Path(vcexplorer.__file__).parent, quiet=1)
    # The system's own file dialog does not reliably close, or give the keys back, when a program asks.
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    window = launch(first_scene(), resume=False)
    gc.freeze()
    collect_when_idle()
    longest_wait(window, window.activateWindow, rest=1.5)
    repaint, waits = f"a repaint {duration(longest_wait(window, window.update))}", {}
    with tempfile.TemporaryDirectory() as folder:
        for kind, name, act in commands(window, Path(folder)):
            waits.setdefault(kind, []).append((longest_wait(window, act), name))
    window.close()
    for kind in filter(None, waits):
        wait, name = max(waits[kind])
        yield Figure(f"{kind}; worst: {name}", duration(wait), repaint, "100 ms", wait < 0.1)
    yield from interruptions()


if __name__ == "__main__":
    interrupt(*sys.argv[1:])
