"""A plot under the mouse and keys. pyqtgraph's `ViewBox` zooms, pans and limits the range on show."""

from collections.abc import Sequence
from functools import cached_property

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QApplication, QMenu, QPushButton

from vcexplorer.core.charts import Chart
from vcexplorer.scene.view import Zoom
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.graphing import pg
from vcexplorer.ui.widgets.navigation import ZOOM_STEP, navigate
from vcexplorer.ui.widgets.plot_marks import draw_readout
from vcexplorer.ui.widgets.plot_view import PlotView
from vcexplorer.ui.widgets.zooms import ZOOMABLE, show_all_button

_DEEPEST_ZOOM = 200  # Qt is slow to dash a line that runs very far out of the view
_ARROWS = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}


class PlotArea(PlotView):
    # A draggable rule was moved: its index among the chart's rules, a round value, and the gesture.
    dragged = Signal(int, float, object)
    # The plot was clicked, at these values, and has no rule to drag.
    clicked = Signal(float, float)

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setObjectName(ZOOMABLE)
        self.zoomed = False
        self._recalled: Zoom | None = None  # it holds for every chart that comes, until the user zooms
        self.reset_button: QPushButton | None = None  # made when it is first needed
        self._grabbed: QPointF | None = None  # where the pointer last was, in a drag that pans
        self._pointer: QPointF | None = None
        self._gesture: object = None

    def show_chart(self, chart: Chart) -> None:
        """A zoom is kept while the axes measure the same things."""
        pairs = ((chart.x, self.chart.x), (chart.y, self.chart.y))
        same_axes = all((new.label, new.scale) == (old.label, old.scale) for new, old in pairs)
        self._measure(chart)
        if self._recalled:
            self.recall(self._recalled)
        elif self.zoomed and same_axes:
            self._limit_view()
        else:
            self.reset_view()

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        super().drawForeground(painter, rect)
        pointing = self._pointer and self.field.rect.contains(self._pointer) and not self._gesture
        if self._pointer and pointing and not self.chart.message:
            draw_readout(painter, self.field, self.field.values(self._pointer)[0])

    # Zooming and panning

    @cached_property
    def box(self) -> pg.ViewBox:
        box = pg.ViewBox(enableMouse=False, enableMenu=False, defaultPadding=0)
        box.disableAutoRange()
        box.hide()
        self.scene().addItem(box)
        return box

    @property
    def _measured(self) -> str:
        return " against ".join(f"{axis.label} ({axis.scale})" for axis in (self.chart.y, self.chart.x))

    def zoom_to_record(self) -> Zoom:
        left, bottom, right, top = map(float, (self.across.low, self.up.low, self.across.high, self.up.high))
        return Zoom(plot=self.accessibleName(), axes=self._measured, box=(left, bottom, right, top))

    def recall(self, zoom: Zoom | None) -> None:
        """Show a recorded zoom, now or when its chart has been worked out; or else the whole chart."""
        self._recalled = None
        if self.zoomed or zoom:
            self.reset_view()
        if zoom and zoom.axes == self._measured:
            self._limit_view()
            self.box.setRange(xRange=zoom.box[::2], yRange=zoom.box[1::2])
            self._show_view()
        self._recalled = zoom

    def zoom(self, factor: float, about: QPointF) -> None:
        self._recalled = None
        self._limit_view()
        self.box.scaleBy((1 / factor, 1 / factor), QPointF(*self.field.places(about)))
        self._show_view()

    def pan(self, by: QPointF) -> None:
        self._recalled = None
        (x, y), (to_x, to_y) = self.field.places(QPointF()), self.field.places(by)
        self.box.translateBy((x - to_x, y - to_y))
        self._show_view()

    def reset_view(self) -> None:
        """Show the whole chart."""
        self._recalled = None
        self._show_range(self.across.whole_range, self.up.whole_range)

    def _limit_view(self) -> None:
        """Hand the view to the `ViewBox`, which keeps it inside the chart. Until a zoom it has no work."""
        (left, right), (bottom, top) = self.across.whole_range, self.up.whole_range
        across, up = self.box.viewRange() if self.zoomed else ((left, right), (bottom, top))
        self.box.setLimits(xMin=left, xMax=right, minXRange=(right - left) / _DEEPEST_ZOOM)
        self.box.setLimits(yMin=bottom, yMax=top, minYRange=(top - bottom) / _DEEPEST_ZOOM)
        self.box.setRange(xRange=across, yRange=up)
        self._show_view()

    def _show_view(self) -> None:
        self._show_range(*self.box.viewRange())

    def _show_range(self, across: Sequence[float], up: Sequence[float]) -> None:
        (self.across.low, self.across.high), (self.up.low, self.up.high) = across, up
        self.zoomed = self.across.narrowed or self.up.narrowed
        if self.zoomed and not self.reset_button:
            self.reset_button = show_all_button(self, self.reset_view)
        if self.reset_button:
            self.reset_button.setVisible(self.zoomed)
        shapes = Qt.CursorShape
        cursor = shapes.ArrowCursor if self._handle is None else shapes.SizeHorCursor
        self.viewport().setCursor(shapes.OpenHandCursor if self.zoomed else cursor)
        self._lay_out()
        if self.reset_button:
            self.reset_button.adjustSize()
            self.reset_button.move((self.field.rect.topLeft() + QPointF(look.px(6), look.px(2))).toPoint())

    # Mouse and keys

    @property
    def _handle(self) -> int | None:
        """The index of the rule that can be dragged, if there is one."""
        return next((i for i, rule in enumerate(self.chart.rules) if rule.draggable), None)

    def _pick(self, pixel: QPointF, gesture: object) -> None:
        """Bring the draggable rule to a pixel or, with no such rule, report a click."""
        if (index := self._handle) is None:
            self.clicked.emit(*self.field.values(pixel))
        else:
            self.dragged.emit(index, self.field.values(pixel)[self.chart.rules[index].level], gesture)

    def _on_handle(self, pixel: QPointF) -> bool:
        if self._handle is None:
            return False
        rule = self.chart.rules[self._handle]
        place = float((self.up if rule.level else self.across).places([rule.at])[0])
        apart = self.field.pixel(place, place) - pixel
        return abs(apart.y() if rule.level else apart.x()) <= look.px(8)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pixel = event.position()
        if event.button() != Qt.MouseButton.LeftButton or pixel.y() >= self.field.rect.bottom():
            return
        if self.zoomed and not self._on_handle(pixel):
            self._grabbed = pixel  # it becomes a pan if the pointer moves, and otherwise a click
        else:
            self._gesture = object()
            self._pick(pixel, self._gesture)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = pixel = event.position()
        if self._grabbed is not None:
            if self._gesture or QLineF(self._grabbed, pixel).length() >= QApplication.startDragDistance():
                self.pan(pixel - self._grabbed)
                self._grabbed, self._gesture = pixel, object()
        elif self._gesture and self._handle is not None:
            self._pick(pixel, self._gesture)
        self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grabbed is not None and not self._gesture:
            self._pick(event.position(), None)
        self._gesture = self._grabbed = None

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.viewport().update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        # With nothing to pan, the wheel is left to whatever scrolls round the plot.
        event.setAccepted(navigate(self, event, self.zoom, self.pan if self.zoomed else None))

    def event(self, event: QEvent) -> bool:
        pinched = event.type() == QEvent.Type.NativeGesture and navigate(self, event, self.zoom, None)
        return pinched or bool(super().event(event))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu, pixel = QMenu(self), QPointF(event.pos())
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Zoom in", lambda: self.zoom(ZOOM_STEP**3, pixel))
        menu.addAction("Zoom out", lambda: self.zoom(ZOOM_STEP**-3, pixel)).setEnabled(self.zoomed)
        menu.addAction("Show all", self.reset_view).setEnabled(self.zoomed)
        menu.popup(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        way = _ARROWS.get(Qt.Key(event.key()))
        rule = None if self._handle is None else self.chart.rules[self._handle]
        if way and way.x() and rule and not rule.level:
            start = self.field.pixel(float(self.across.places([rule.at])[0]), 0)
            stops = (start + way * pixels for pixels in range(5, int(self.field.rect.width()), 5))
            self._pick(next((at for at in stops if self.field.values(at)[0] != rule.at), start), None)
        elif way and self.zoomed:
            self.pan(way * -30)
        elif event.key() == Qt.Key.Key_0:
            self.reset_view()
        elif not navigate(self, event, self.zoom, None):
            event.ignore()
