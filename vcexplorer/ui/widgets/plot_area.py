"""The axes and curves of a plot."""

from collections.abc import Callable
from html import escape
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFontMetricsF, QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsPathItem, QSizePolicy

from vcexplorer.charts import Axis, Chart
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.legend import SYMBOLS
from vcexplorer.ui.widgets.plot_marks import draw_message, draw_readout, draw_rules
from vcexplorer.ui.widgets.plot_scale import Scale


class PlotArea(pg.GraphicsView):
    dragged = Signal(int, float, object)
    clicked = Signal(float, float)

    def __init__(self) -> None:
        super().__init__(background=None)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.box = pg.ViewBox(enableMouse=False, enableMenu=False, defaultPadding=0)
        self.box.disableAutoRange()
        self.axes = {side: pg.AxisItem(side, maxTickLength=4) for side in ("bottom", "left")}
        for item in (self.box, *self.axes.values()):
            self.scene().addItem(item)
        self.chart = Chart(Axis(""), Axis(""))
        self._pools: dict[str, list[Any]] = {}
        self._styles: dict[str, object] = {}
        self._pointer: QPointF | None = None
        self._gesture: object = None
        self.show_chart(self.chart)

    def show_chart(self, chart: Chart) -> None:
        self.chart = chart
        xs = [
            *(each.x for each in chart.series),
            *(band.x for band in chart.bands),
            *(b.edges for b in chart.bars),
        ]
        ys = [
            *(each.y for each in chart.series),
            *(bars.heights for bars in chart.bars),
            [0] * len(chart.bars),
        ]
        ys += [edge for band in chart.bands for edge in (band.low, band.high)]
        self.across = Scale(chart.x, xs, 0.025)
        self.up = Scale(chart.y, [*ys, [rule.at for rule in chart.rules if rule.level]], 0.05)
        self._lay_out()
        draggable = any(rule.draggable for rule in chart.rules)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if draggable else Qt.FocusPolicy.NoFocus)
        self.viewport().setCursor(Qt.CursorShape.SizeHorCursor if draggable else Qt.CursorShape.ArrowCursor)

    def _items(self, kind: str, count: int, make: Callable[[], Any], depth: int) -> list[Any]:
        """Items are reused and never deleted, which is quicker and keeps the collector away from them."""
        pool = self._pools.setdefault(kind, [])
        while len(pool) < count:
            pool.append(make())
            self.box.addItem(pool[-1], ignoreBounds=True)
            pool[-1].setZValue(depth)
        for index, item in enumerate(pool):
            item.setVisible(index < count)
        return pool[:count]

    def _show_areas(self, chart: Chart, x: Scale, y: Scale) -> None:
        shapes = []
        for band in chart.bands:
            table = np.array([x.pixels(band.x), y.pixels(band.low), y.pixels(band.high)])
            shape = pg.QtGui.QPainterPath()
            for run in np.ma.clump_unmasked(np.ma.masked_invalid(table.sum(axis=0))) if table.size else ():
                at, low, high = table[:, run]
                shape.addPath(pg.arrayToQPath(np.r_[at, at[::-1]], np.r_[low, high[::-1]]))
            shapes.append((shape, look.colour(band.colour, 0.14)))
        for bars in chart.bars:
            edges, base = x.pixels(bars.edges), 0 if y.axis.scale == "log" else y.pixels([0])[0]
            shape = pg.QtGui.QPainterPath()
            for left, right, top in zip(edges, edges[1:], y.pixels(bars.heights), strict=False):
                if np.isfinite(left + right + top):
                    shape.addRect(left + (right - left) * 0.05, base, (right - left) * 0.9, top - base)
            shapes.append((shape, look.colour(bars.colour, 0.6)))
        for item, (shape, colour) in zip(
            self._items("area", len(shapes), QGraphicsPathItem, 0), shapes, strict=True
        ):
            item.setPath(shape)
            item.setPen(pg.mkPen(None))
            item.setBrush(colour)

    def _show_series(self, chart: Chart, x: Scale, y: Scale) -> None:
        curves = [each for each in chart.series if each.stroke != "none"]
        for item, each in zip(self._items("curve", len(curves), pg.PlotCurveItem, 1), curves, strict=True):
            # Thick smooth pens are very slow on long noisy curves.
            pen = look.pen(each.colour, 2 if len(each.x) <= 600 else 1, each.stroke, 0.3 if each.old else 1)
            item.setData(x.pixels(each.x), y.pixels(each.y), pen=pen, connect="finite", antialias=True)
            item.setSegmentedLineMode("off")
        marked = [each for each in chart.series if each.marker != "none"]
        items = self._items("marks", len(marked), lambda: pg.ScatterPlotItem(useCache=False), 2)
        for item, each in zip(items, marked, strict=True):
            places = np.column_stack([x.pixels(each.x), y.pixels(each.y)])
            item.setData(
                pos=places[np.isfinite(places).all(axis=1)],
                symbol=SYMBOLS[each.marker],
                size=look.px(9 if len(places) <= 20 else 6 if len(places) <= 60 else 3),
                pen=None,
                brush=look.colour(each.colour, 0.3 if each.old else 1),
                antialias=True,
            )

    def _lay_out(self) -> None:
        """Leave just the room that the ticks and names need, so that none is clipped."""
        metrics, line, self._laid_out = QFontMetricsF(look.font("small")), look.px(17), self.size()
        top = line if any(not rule.level and rule.label for rule in self.chart.rules) else line / 2
        height = max(self.height() - top - 2 * line - 5, 1)
        up = self.up.ticks(height / look.px(26))
        left = line + 10 + max((metrics.horizontalAdvance(text) for _, text in up), default=0)
        width = max(self.width() - left - look.px(10), 1)
        widest = max((metrics.horizontalAdvance(text) for _, text in self.across.ticks(5)), default=0)
        width = max(width - max(0, widest / 2 - look.px(14)), 1)
        across = self.across.ticks(width / (widest + look.px(20)))
        self.field = QRectF(left, top, width, height)
        self.box.setGeometry(self.field)
        # Items are placed in pixels, so that pens thicken with a fine screen or an enlarged export.
        self.box.setRange(xRange=(0, width), yRange=(0, height))
        self.across.length, self.up.length = width, height
        self._show_areas(self.chart, self.across, self.up)
        self._show_series(self.chart, self.across, self.up)
        self._levels = [at for at, _ in up]
        self._style_axis("left", self.up, up, QRectF(0, top, left, height))
        self._style_axis("bottom", self.across, across, QRectF(left, top + height, width, 2 * line + 5))
        self.viewport().update()

    def _style_axis(self, side: str, scale: Scale, ticks: list[tuple[float, str]], rect: QRectF) -> None:
        axis = self.axes[side]
        if self._styles.get(side) != (style := (scale.axis.label, look.dark, look.scale)):
            self._styles[side] = style
            axis.enableAutoSIPrefix(False)
            axis.setStyle(
                tickFont=look.font("small"), hideOverlappingLabels=False, tickTextOffset=3, tickAlpha=255
            )
            axis.setStyle(autoExpandTextSpace=False, autoReduceTextSpace=False, textFillLimits=[(0, 9)])
            axis.setPen(look.colour("control"))
            axis.setTextPen(look.colour("muted"))
            axis.label.setFont(look.font("small"))
            axis.setLabel(escape(scale.axis.label), color=look.colour("muted").name())
        if self._styles.get(f"{side} ticks") != (placing := (scale.low, scale.high, ticks, rect, style)):
            self._styles[f"{side} ticks"] = placing
            axis.setWidth(rect.width()) if side == "left" else axis.setHeight(rect.height())
            axis.setGeometry(rect)
            axis.setRange(scale.low, scale.high)
            axis.setTicks([ticks])
            axis.resizeEvent()

    def pixel(self, x: float, y: float) -> QPointF:
        """Where plotted places fall on the widget."""
        across = (x - self.across.low) / (self.across.high - self.across.low)
        up = (y - self.up.low) / (self.up.high - self.up.low)
        return self.field.bottomLeft() + QPointF(across * self.field.width(), -up * self.field.height())

    def _values(self, pixel: QPointF) -> tuple[float, float]:
        field, x, y = self.field, self.across, self.up
        across = x.low + (pixel.x() - field.left()) / field.width() * (x.high - x.low)
        up = y.low + (field.bottom() - pixel.y()) / field.height() * (y.high - y.low)
        return x.value(across), y.value(up)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if hasattr(self, "up") and self.size() != self._laid_out:
            self._lay_out()

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        painter.fillRect(rect, look.colour("card"))
        for level in self._levels:
            line = QRectF(self.field.left(), round(self.pixel(0, level).y()), self.field.width(), 1)
            painter.fillRect(line, look.colour("grid"))

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        if self.chart.series or self.chart.bars or not self.chart.message:
            draw_rules(painter, self)
        if self.chart.message:
            draw_message(painter, self)
        elif self._pointer and self.field.contains(self._pointer) and not self._gesture:
            draw_readout(painter, self, self._values(self._pointer)[0])

    def _drag_to(self, pixel: QPointF, gesture: object) -> bool:
        index = next((i for i, rule in enumerate(self.chart.rules) if rule.draggable), None)
        if index is not None:
            self.dragged.emit(index, self._values(pixel)[self.chart.rules[index].level], gesture)
        return index is not None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and event.position().y() < self.field.bottom():
            self._gesture = object()
            if not self._drag_to(event.position(), self._gesture):
                self.clicked.emit(*self._values(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        if self._gesture:
            self._drag_to(event.position(), self._gesture)
        self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._gesture = None

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.viewport().update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        way = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        rule = next((rule for rule in self.chart.rules if rule.draggable and not rule.level), None)
        if not way or not rule:
            event.ignore()
            return
        start = self.pixel(float(self.across.places([rule.at])[0]), 0)
        stops = (start + QPointF(way * pixels, 0) for pixels in range(5, int(self.field.width()), 5))
        self._drag_to(next((at for at in stops if self._values(at)[0] != rule.at), start), None)
