"""A window that is never shown, for the `export` and `self-test` commands."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QCoreApplication, QEvent, QSize, Qt

from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Job, Progress, T, relay
from vcexplorer.core.words import quoted
from vcexplorer.model.collector import collect_if_due, collecting_by_hand
from vcexplorer.model.runner import join_jobs
from vcexplorer.scene.scene import Scene
from vcexplorer.ui.application import application
from vcexplorer.ui.export.exports import GALLERY, WINDOW, Export, panels, settle
from vcexplorer.ui.export.figure import card_size
from vcexplorer.ui.widgets.card import Card
from vcexplorer.ui.widgets.thumbnail_grid import EVEN_ROWS
from vcexplorer.ui.window import WORKSPACES, MainWindow

_USUAL_SIZE = QSize(1280, 720)
_LAST_STEP = 2  # seconds for a stopped job to end


@contextmanager
def unseen(scene: Scene) -> Iterator[MainWindow]:
    """It needs no display, and neither reads nor changes the user's settings and unsaved work.

    Qt would only print an error in a slot or in painting. Here it is raised, as the result may be wrong.
    """
    if sys.platform not in ("win32", "darwin"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    home, hook, errors = os.environ.get("VCEXPLORER_HOME", ""), sys.excepthook, []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, collecting_by_hand():
        os.environ["VCEXPLORER_HOME"] = folder
        sys.excepthook = lambda kind, error, trace: errors.append(error)
        try:
            application()
            window = MainWindow(scene)
            try:
                window.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
                window.resize(_USUAL_SIZE)
                window.show()
                settle(window)
                yield window
            finally:
                window.close()
                join_jobs(_LAST_STEP)  # before the collector is back on
                window.deleteLater()
                QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        finally:
            os.environ["VCEXPLORER_HOME"], sys.excepthook = home, hook
    if errors:
        raise errors[0]


def staged(
    window: MainWindow,
    key: str,
    size: tuple[int, int] | None = None,
    scale: float = 1,
    controls: bool = False,
    heading: bool = True,
) -> Export:
    """The window or one of its panels, ready to be exported."""
    card = None if key == WINDOW else _find_panel(window, key)
    wanted = QSize(*size) if size else None if card else _USUAL_SIZE
    window.setProperty(EVEN_ROWS, card is not None)
    if card and wanted:
        card.setFixedSize(card_size(wanted, heading))  # now, for what it works out to suit its size
    elif wanted:
        window.menuBar().setVisible(controls)
        least = wanted.scaled(window.minimumSize(), Qt.AspectRatioMode.KeepAspectRatioByExpanding)
        window.resize(wanted.expandedTo(least))
    window.status.dismiss()
    settle(window)
    return Export(window, card, scale, wanted, controls, heading=heading)


def _find_panel(window: MainWindow, key: str) -> Card:
    """Show the card with this key, in whichever workspace has it."""
    store, known = window.model.store, list[str]()
    store.set_view(filled="")
    for name in dict.fromkeys([store.scene.view.workspace, *WORKSPACES]):
        store.set_view(workspace=name)
        if key in (cards := panels(window)):
            store.set_view(card=key)
            return cards[key]
        known += cards
    if key == GALLERY and (problem := window.model.live.problem):
        raise Refusal(f"there is no gallery, as {problem}; export the panel 'fit'")
    raise Refusal(f"this scene has no panel {quoted(key)}; choose from window, {', '.join(known)}")


def with_events(job: Job[T]) -> Job[T]:
    """A job that needs the event loop to turn between its steps."""

    def turn(progress: Progress) -> Progress:
        QCoreApplication.processEvents()
        collect_if_due()
        return progress

    return relay(job, turn)
