"""The zooms of a window's plots and pictures, which a lesson's step keeps and a button undoes.

They are found by name and not by class, so that a window which has no plot need not load pyqtgraph.
"""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QPushButton, QWidget

from vcexplorer.scene.view import Zoom
from vcexplorer.ui.widgets.controls import button

ZOOMABLE = "zoomable"  # the object name of every widget that has `zoomed`, `zoom_to_record` and `recall`


def _plots(within: QWidget) -> list[Any]:
    return list(within.findChildren(QWidget, ZOOMABLE))


def zooms_on_show(within: QWidget) -> tuple[Zoom, ...]:
    return tuple(plot.zoom_to_record() for plot in _plots(within) if plot.zoomed and plot.isVisible())


def recall_zooms(within: QWidget, zooms: tuple[Zoom, ...]) -> None:
    for plot in _plots(within):
        plot.recall(next((zoom for zoom in zooms if zoom.plot == plot.accessibleName()), None))


def show_all_button(plot: QWidget, undo_zoom: Callable[[], object]) -> QPushButton:
    """It floats over the plot, and is left out of figures."""
    made = button("Show all", undo_zoom, "Undo the zoom (0)", "quiet")
    made.setProperty("control", True)
    made.setParent(plot)
    return made
