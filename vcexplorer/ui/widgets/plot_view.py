"""Laying a chart out between pyqtgraph's axes, and painting it."""

from html import escape

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from vcexplorer.core.charts import Axis, Chart
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.graphing import pg
from vcexplorer.ui.widgets.plot_curves import draw_areas, draw_series
from vcexplorer.ui.widgets.plot_marks import draw_message, draw_rules
from vcexplorer.ui.widgets.plot_scale import PlotField, Scale, scales

_BLANK = Chart(Axis(""), Axis(""))


class PlotView(pg.GraphicsView):
    def __init__(self) -> None:
        super().__init__(background=None)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        # When an item changes, Qt paints the whole window there and then, before its layout has settled.
        # It does not if the scene has a listener and has been told to update as a whole, as in `_lay_out`.
        self.scene().changed.connect(lambda: None)
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)
        self.setCacheMode(self.CacheModeFlag.CacheNone)  # the cache would be a bitmap in an export
        self.axes: dict[str, pg.AxisItem] = {}  # made with the first chart, since many plots get none
        self._styles: dict[str, object] = {}
        self._measure(_BLANK)
        self._lay_out()

    def _measure(self, chart: Chart) -> None:
        """Take a chart, with scales that fit the whole of it."""
        self.chart, (self.across, self.up) = chart, scales(chart)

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
        self.across.length, self.up.length = width, height
        self.field = PlotField(
            self.chart, self.across, self.up, QRectF(left, top, width, height), self.width()
        )
        if across:  # a last number that the edge would cut is left out; its tick stays
            at, text = across[-1]
            if self.field.pixel(at, 0).x() + metrics.horizontalAdvance(text) / 2 > self.width():
                across = [*across[:-1], (at, "")]
        self._levels = [at for at, _ in up]
        if self.chart is not _BLANK:
            self.scene().update()
            self._style_axis("left", self.up, up, QRectF(0, top, left, height))
            self._style_axis("bottom", self.across, across, QRectF(left, top + height, width, 2 * line + 5))
            self.viewport().update()

    def _style_axis(self, side: str, scale: Scale, ticks: list[tuple[float, str]], rect: QRectF) -> None:
        """Any change makes an axis draw itself afresh, so only what has changed is set."""
        if not (axis := self.axes.get(side)):
            axis = self.axes[side] = pg.AxisItem(side, maxTickLength=4)
            axis.enableAutoSIPrefix(False)
            axis.setStyle(hideOverlappingLabels=False, tickTextOffset=3, tickAlpha=255)
            axis.setStyle(autoExpandTextSpace=False, autoReduceTextSpace=False, textFillLimits=[(0, 9)])
            self.scene().addItem(axis)
        if self._is_new(f"{side} theme", theme := (look.dark, look.scale)):
            axis.setStyle(tickFont=look.font("small"))
            axis.setPen(look.colour("control"))
            axis.setTextPen(look.colour("muted"))
            axis.label.setFont(look.font("small"))
        if self._is_new(f"{side} label", label := (scale.axis.label, theme)):
            axis.setLabel(escape(scale.axis.label), color=look.colour("muted").name())
        if self._is_new(f"{side} ticks", (scale.low, scale.high, ticks, rect, label)):
            axis.setWidth(rect.width()) if side == "left" else axis.setHeight(rect.height())
            axis.setGeometry(rect)
            axis.setRange(scale.low, scale.high)
            axis.setTicks([ticks])
            axis.resizeEvent()

    def _is_new(self, part: str, style: object) -> bool:
        before, self._styles[part] = self._styles.get(part), style
        return style != before

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if hasattr(self, "up") and self.size() != self._laid_out:
            self._lay_out()

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        painter.fillRect(rect, look.colour("card"))
        inside = self.field.rect
        for level in self._levels:
            line = QRectF(inside.left(), round(self.field.pixel(0, level).y()), inside.width(), 1)
            painter.fillRect(line, look.colour("grid"))
        painter.save()
        painter.setClipRect(inside.toAlignedRect(), Qt.ClipOperation.IntersectClip)
        draw_areas(painter, self.field)
        draw_series(painter, self.field)
        painter.restore()

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        if self.chart.series or self.chart.bars or not self.chart.message:
            draw_rules(painter, self.field, focused=self.hasFocus())
        if self.chart.message:
            draw_message(painter, self.field)
