"""The Qt application, which the window and the commands that draw unseen both need."""

import os
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from vcexplorer import __version__


class Application(QApplication):
    file_opened = Signal(object)  # macOS sends a double-clicked file this way, not as an argument
    failed = Signal()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def application() -> QApplication:
    made = QApplication.instance()
    if not isinstance(made, QApplication):
        # Qt would share every tall or translucent fill among threads, and handing over takes the longer.
        os.environ.setdefault("QT_NO_GUI_THREADPOOL", "1")
        # The program has a theme of its own, and under Wine asking for the desktop's is fatal.
        QApplication.setDesktopSettingsAware(sys.platform != "win32")
        # macOS sends the files named on the command line as events too, unless Qt knows them as arguments.
        arguments = sys.argv if sys.platform == "darwin" else sys.argv[:1]
        made = Application([*arguments, "-style", "Fusion"])  # `setStyle` would load a large class for Python
    # On macOS, Tab would skip buttons and lists.
    made.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
    made.setApplicationName("vcexplorer")
    made.setApplicationVersion(__version__)
    made.setDesktopFileName("vcexplorer")
    return made
