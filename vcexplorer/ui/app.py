"""Starting the program's window."""

import gc
import os
import signal
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from vcexplorer.model.collector import collect_when_idle
from vcexplorer.model.log import catch_errors
from vcexplorer.model.runner import join_jobs
from vcexplorer.model.saving import finish_writes
from vcexplorer.scene.examples import first_scene
from vcexplorer.scene.scene import Scene
from vcexplorer.ui.application import Application, application
from vcexplorer.ui.features.files import files_of
from vcexplorer.ui.widgets.layouts import lay_out
from vcexplorer.ui.window import MainWindow

if TYPE_CHECKING:
    from vcexplorer.scene.opening import Opened

_APOLOGY = "Something went wrong, but your scene is safe. Help › Error log has the details."


def launch(
    scene: Scene, path: Path | None = None, reading: "Opened | None" = None, *, resume: bool
) -> MainWindow:
    """Show the window on a scene. If `path` has not been read yet, it is opened from there."""
    app = application()
    if isinstance(app, Application):
        catch_errors(app.failed.emit)
    app.setWindowIcon(icon := QIcon(str(files("vcexplorer.resources") / "icon.png")))
    window = MainWindow(reading.scene if reading else scene, hurried=not path and scene == first_scene())
    window.setWindowIcon(icon.pixmap(128))  # the whole picture is a megabyte for the window manager to read
    room = app.primaryScreen().availableSize()
    window.resize(QSize(1280, 720).boundedTo(room))
    if room.height() < 760:  # the title bar would push the foot of the window off the screen
        window.setWindowState(Qt.WindowState.WindowMaximized)
    keeper = files_of(window)
    if isinstance(app, Application):
        app.file_opened.connect(keeper.open)
        app.failed.connect(lambda: window.model.notice.emit(_APOLOGY))
    if path and reading:
        keeper.adopt(path, reading)
        window.model.store.edit(scene, "choose class")
    keeper.recover(resume)
    window.launched.emit()  # before the window is laid out, since features may add to it
    window.show()
    lay_out()  # or the first frame would be painted before its parts have settled, and then again
    if path and not reading:
        keeper.open(path)
    return window


def run(window: MainWindow) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # What has been loaded so far lives as long as the program, so the collector need not walk it again.
    gc.freeze()
    collect_when_idle()
    status = QApplication.exec()
    if not join_jobs(0.05):
        # The user's work was put away as the window closed. An orderly end would now take Qt apart under a
        # job that is still in some long call, so the program ends on the spot.
        finish_writes(10)
        os._exit(status)
    return status
