"""The canvas for a figure that has its own box, such as the picture of an experiment's run."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QMarginsF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QMenu

from vcexplorer.core.figures import Dots, Examples, Figure, Knobs, Layer
from vcexplorer.core.polygons import Box
from vcexplorer.scene.view import Zoom
from vcexplorer.ui.canvas.axes import draw_ticks
from vcexplorer.ui.canvas.canvas import Canvas, Tool
from vcexplorer.ui.canvas.frame import Frame
from vcexplorer.ui.canvas.layers import is_ground, paint_layers
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.navigation import ZOOM_STEP
from vcexplorer.ui.widgets.zooms import ZOOMABLE, show_all_button

_MOST_ZOOM = 100
_OVERHANG = {Examples: 6, Dots: 6, Knobs: 16}  # in pixels, so that a marker on the edge is drawn whole


class FigureCanvas(Canvas):
    """`describe` gives the layers. The view stays inside the figure's box."""

    def __init__(self, name: str, describe: Callable[[], Sequence[Layer]]) -> None:
        super().__init__(name)
        self.describe, self.figure = describe, Figure()
        self.setObjectName(ZOOMABLE)
        self._zoomed: Box | None = None
        self._recalled: Zoom | None = None  # it holds for every figure that comes, until the user zooms
        self.reset_button = show_all_button(self, lambda: self.show_box(None))
        self.reset_button.hide()
        self.tools.append(_ZoomMenu(self))

    def show_figure(self, figure: Figure) -> None:
        if (figure.box, figure.planar) != (self.figure.box, self.figure.planar):
            self._zoomed = None
        self.figure = figure
        self._show(Box(*self._recalled.box) if self._recalled else self._zoomed)

    @property
    def box(self) -> Box:
        return self._zoomed or self.figure.box

    @property
    def zoomed(self) -> bool:
        return self._zoomed is not None

    @property
    def can_pan(self) -> bool:
        return self.zoomed

    def zoom_to_record(self) -> Zoom:
        left, bottom, right, top = map(float, self.box)
        return Zoom(plot=self.accessibleName(), box=(left, bottom, right, top))

    def recall(self, zoom: Zoom | None) -> None:
        self._show(Box(*zoom.box) if zoom else None)
        self._recalled = zoom

    def show_box(self, box: Box | None) -> None:
        self._recalled = None
        self._show(box)

    def _show(self, box: Box | None) -> None:
        whole = self.figure.box
        share = (box.right - box.left) / (whole.right - whole.left) if box else 1
        if share * _MOST_ZOOM >= 1:
            if box and not self.figure.planar:
                box = box._replace(bottom=whole.bottom, top=whole.top)
            self._zoomed = box.moved_into(whole) if box and share < 0.999 else None
        self.reset_button.setVisible(self.zoomed)
        self._place_button()
        self.update()

    def _place_button(self) -> None:
        if self.zoomed:
            self.reset_button.adjustSize()
            self.reset_button.move((self.frame().rect.topLeft() + QPointF(1, 1) * look.px(6)).toPoint())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_button()

    def frame(self) -> Frame:
        """Square for the plane. A figure of one input fills the room."""
        planar = self.figure.planar
        rect = room = QRectF(self.rect()) - QMarginsF(look.px(28 if planar else 8), 8, 8, look.px(20))
        if planar:
            rect = QRectF(0, 0, *[max(min(room.width(), room.height()), 1)] * 2)
            rect.moveCenter(room.center())
        return Frame(self.box, rect, stretch=not planar, planar=planar)

    def paintEvent(self, event: QPaintEvent) -> None:
        frame = self.frame()
        with QPainter(self) as painter:
            draw_ticks(painter, frame)
            for layer in sorted(self.describe(), key=is_ground, reverse=True):
                overhang = 0 if is_ground(layer) else _OVERHANG.get(type(layer), 0)
                painter.setClipRect(frame.rect + QMarginsF(1, 1, 1, 1) * overhang)
                paint_layers(painter, frame, [layer])


class _ZoomMenu(Tool):
    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas

    def offer(self, menu: QMenu, pixel: QPointF, by_mouse: bool) -> None:
        canvas = self.canvas
        menu.addAction("Zoom in", lambda: canvas.zoom(ZOOM_STEP**3, pixel))
        menu.addAction("Zoom out", lambda: canvas.zoom(ZOOM_STEP**-3, pixel)).setEnabled(canvas.can_pan)
        menu.addAction("Show all", lambda: canvas.show_box(None)).setEnabled(canvas.can_pan)
