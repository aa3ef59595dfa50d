"""Loading and building the rest of the program in pieces after the first frame, so that no click waits."""

from collections.abc import Iterator
from importlib import import_module

from PySide6.QtCore import QTimer

from vcexplorer.classes.registry import CLASS_FAMILIES
from vcexplorer.core.jobs import Job, Progress, later
from vcexplorer.core.registry import module_names
from vcexplorer.scene.bounds import known_nets
from vcexplorer.ui.features.lessons import lessons_of
from vcexplorer.ui.window import MainWindow

_FIRST_FRAME, _BETWEEN_PIECES = 150, 5  # milliseconds left to the window
_SCIPY = ("special", "sparse", "linalg", "optimize")


def _modules(*packages: str) -> Iterator[object]:
    for package in packages:
        for name in module_names(f"vcexplorer.{package}"):
            yield import_module(f"vcexplorer.{package}.{name}")


def _pieces(window: MainWindow) -> Iterator[object]:
    """Each step loads or builds one piece."""
    yield len(CLASS_FAMILIES)
    yield from _modules("ui.shatter")
    window.complete()
    yield None
    yield from map(import_module, ("numpy.ma", "numpy.random", "vcexplorer.scene.opening"))
    yield known_nets()
    yield from _modules("experiments.catalogue", "algorithms.catalogue")
    for name in window.tabs.buttons:
        yield from _modules(f"ui.{name}")
        yield (workspace := window.workspace_named(name))
        workspace.ensurePolished()
        yield None
    yield from _modules("lessons", "ui.lessons", "ui.presenting")
    yield (panel := lessons_of(window).room.panel)
    panel.ensurePolished()
    window.model.jobs.start("loading the typesetter", later(_set_a_passage), lambda _: None, slow=True)


def _set_a_passage() -> object:
    """The first one loads the glossary, the reader of Markdown and the typesetter, which is slow."""
    from vcexplorer.ui.widgets.rich_text import passage

    return passage(r"A sample of $\frac{1}{2}$.", 15, "black")


def _load_scipy() -> Job[None]:
    for count, name in enumerate(_SCIPY):
        yield Progress(count / len(_SCIPY))
        import_module(f"scipy.{name}")


def install(window: MainWindow) -> None:
    pieces, timer = _pieces(window), QTimer(window)

    def load_one() -> None:
        if timer.interval() == 0:  # the event loop has only now begun to turn
            timer.setInterval(_FIRST_FRAME)
            return
        timer.setInterval(_BETWEEN_PIECES)
        if next(pieces, StopIteration) is StopIteration:
            timer.stop()

    timer.timeout.connect(load_one)
    window.launched.connect(timer.start)
    window.closed.connect(timer.stop)

    # Some experiments need SciPy, which is too large to load for everyone, or on the window's thread.
    soon = QTimer(window, singleShot=True, interval=400)
    soon.timeout.connect(lambda: window.model.jobs.start("loading SciPy", _load_scipy(), lambda _: None))

    def look_ahead() -> None:
        if window.model.scene.view.workspace == "experiments":
            window.model.changed.disconnect(look_ahead)
            soon.start()

    window.launched.connect(lambda: window.model.changed.connect(look_ahead))
    window.launched.connect(look_ahead)
