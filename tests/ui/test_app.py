"""The program as it is really launched, in a process of its own."""

import subprocess
import sys

from PySide6.QtCore import QPoint, QRect
from PySide6.QtTest import QTest

from tests.gestures import click, keys
from vcexplorer.cli.main import main
from vcexplorer.core.jobs import Progress
from vcexplorer.model.log import read_log
from vcexplorer.scene.examples import first_scene
from vcexplorer.scene.files import encode_scene
from vcexplorer.ui.window import MainWindow

DRIVER = """
import os, sys, time
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtTest import QTest
from vcexplorer.cli.main import main
from vcexplorer.model.drafts import shelf
from vcexplorer.ui import app

def say():
    window.model.jobs.wait()
    print(window.model.scene.mask, window.status.message.text(), flush=True)

def driven(shown, run=app.run):
    global window
    window = shown
    steps = sys.argv[1].split(";")
    def step():
        if steps[1:]:
            QTimer.singleShot(10, step)
        exec(steps.pop(0))
    window.model.jobs.wait()
    QTimer.singleShot(0, step)
    return run(window)

app.run = driven
sys.exit(main(sys.argv[2:]))
"""
RELABEL = "window.model.store.edit(window.model.scene.with_labels(9), '')"


def launch(steps, *arguments):
    command = [sys.executable, "-c", DRIVER, steps, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60).stdout.splitlines()


def test_the_next_launch_brings_back_the_work_after_a_kill():
    launch(f"{RELABEL};while not any(shelf().glob('open/*.vcx')): QTest.qWait(50)\nos.kill(os.getpid(), 9)")
    assert launch("say()\nwindow.close()") == ["9 Here is your unsaved work from last time."]


def test_an_unexpected_error_is_logged_once_and_leaves_the_window_open():
    (said,) = launch(f"{RELABEL};1/0;1/0;say()\nwindow.close()")
    assert said.startswith("9 Something went wrong")
    assert read_log().count("ZeroDivisionError") == 1


def test_files_from_the_desktop_open_or_are_explained_in_the_window(tmp_path):
    (good := tmp_path / "good.vcx").write_bytes(encode_scene(first_scene().with_labels(5)))
    (bad := tmp_path / "bad.vcx").write_text("{")
    finder = f"app.application().sendEvent(app.application(), QFileOpenEvent({str(good)!r}))"
    first, second = launch(f"say()\n{finder}\nsay()\nwindow.close()", "--from-desktop", bad)
    assert "bad.vcx: the file is damaged" in first
    assert second.startswith("5 ")


def test_from_a_terminal_a_damaged_file_is_one_line_and_status_2(tmp_path, capsys):
    (bad := tmp_path / "bad.vcx").write_text("{")
    assert main([str(bad)]) == 2
    assert (
        capsys.readouterr().err
        == "vcexplorer: bad.vcx: the file is damaged at line 1, column 2: it ends too soon\n"
    )


def test_the_other_workspaces_are_loaded_before_they_are_asked_for():
    code = """
import sys
from vcexplorer.scene.examples import first_scene
from vcexplorer.ui.application import application
from vcexplorer.ui.window import MainWindow
app, last = application(), "vcexplorer.ui.lessons.task_box"
window = MainWindow(first_scene())
assert "vcexplorer.ui.bounds.workspace" not in sys.modules
window.launched.emit()
while last not in sys.modules:
    app.processEvents()
assert "vcexplorer.ui.bounds.workspace" in sys.modules
window.close()
"""
    subprocess.run([sys.executable, "-c", code], check=True, timeout=120)


def test_the_first_frame_is_the_whole_first_screen_though_the_rest_is_built_later():
    code = """
import sys
from PySide6.QtTest import QTest
from vcexplorer.scene.examples import first_scene
from vcexplorer.ui.app import launch
window = launch(first_scene(), resume=False)
for later in ("ui.shatter.fit", "classes.nets.net", "scene.tables"):
    assert f"vcexplorer.{later}" not in sys.modules, later
assert "pyqtgraph.widgets.PlotWidget" not in sys.modules
assert QTest.qWaitForWindowActive(window)
window.model.jobs.wait()
first = window.grab().toImage()
window.complete()
QTest.qWait(20)
assert window.grab().toImage() == first
window.close()
import pyqtgraph
assert pyqtgraph.PlotWidget.__name__ == "PlotWidget"
"""
    subprocess.run([sys.executable, "-c", code], check=True, timeout=120)


def test_an_edit_straight_after_the_first_frame_finds_every_card_and_class(qtbot):
    window = MainWindow(first_scene(), hurried=True)
    qtbot.addWidget(window)
    window.show()
    window.model.store.edit(first_scene().with_class("margin:1"), "change class")
    window.model.store.set_view(card="margin")
    assert window.workspace.margin.isVisible()
    assert window.class_picker.family.findText("Parity") > 0


def test_progress_covers_and_moves_nothing(window):
    def endless():
        while True:
            yield Progress(0.5)

    def place(widget):
        return QRect(widget.mapTo(window, QPoint()), widget.size())

    for _ in ("in a window", "presenting"):
        QTest.qWait(20)
        before = place(window.pages)
        window.model.jobs.start("endless", endless(), print, title="Working")
        while not window.status.isVisible():
            QTest.qWait(20)
        QTest.qWait(20)
        assert place(window.pages) == before and not before.intersects(place(window.status))
        assert window.rect().contains(place(window.status.cancel))
        click(window.status.cancel)
        assert "endless" not in window.model.jobs.tasks
        keys(window, "F5")
