"""Painting a chart's bands, bars, curves and markers.

pyqtgraph makes the paths, in pixels, so that pens keep their weight on a fine screen and in an export.
They are painted directly, since an item for each would take several times as long to show a new chart.
"""

from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QTransform

from vcexplorer.core.charts import Marker
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.drawing import SMOOTH
from vcexplorer.ui.widgets.graphing import pg
from vcexplorer.ui.widgets.plot_scale import PlotField

_SYMBOLS = {"disc": "o", "square": "s", "triangle": "t1", "diamond": "d"}


def draw_symbols(
    painter: QPainter, marker: Marker, size: float, colour: QColor, centres: Iterable[Iterable[float]]
) -> None:
    shape = QTransform.fromScale(size, size).map(pg.graphicsItems.ScatterPlotItem.Symbols[_SYMBOLS[marker]])
    for x, y in centres:
        painter.fillPath(shape.translated(x, y), colour)


def draw_areas(painter: QPainter, field: PlotField) -> None:
    painter.setRenderHint(SMOOTH, False)
    for band in field.chart.bands:
        table = np.array([field.xs(band.x), field.ys(band.low), field.ys(band.high)])
        # A band has a gap wherever one of its edges has.
        for run in np.ma.clump_unmasked(np.ma.masked_invalid(table.sum(axis=0))) if table.size else ():
            at, low, high = table[:, run]
            shape = pg.arrayToQPath(np.append(at, at[::-1]), np.append(low, high[::-1]), finiteCheck=False)
            painter.fillPath(shape, look.colour(band.colour, 0.14))
    for bars in field.chart.bars:
        edges = field.xs(bars.edges).tolist()
        base = field.rect.bottom() if field.up.axis.scale == "log" else field.ys([0])[0]
        for left, right, top in zip(edges, edges[1:], field.ys(bars.heights).tolist(), strict=False):
            if np.isfinite(left + right + top):
                bar = QRectF(left + (right - left) * 0.05, top, (right - left) * 0.9, base - top)
                painter.fillRect(bar.normalized(), look.colour(bars.colour, 0.6))


def draw_series(painter: QPainter, field: PlotField) -> None:
    """Every curve, and then every marker, so that no curve hides one."""
    painter.setRenderHint(SMOOTH)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    placed = [
        (each, field.xs(each.x), field.ys(each.y), 0.3 if each.old else 1) for each in field.chart.series
    ]
    for each, xs, ys, opacity in placed:
        if each.stroke != "none":
            # Thick smooth pens are very slow on long noisy curves.
            painter.setPen(look.pen(each.colour, 2 if len(xs) <= 600 else 1, each.stroke, opacity))
            painter.drawPath(pg.arrayToQPath(xs, ys, connect="finite"))
    for each, xs, ys, opacity in placed:
        if each.marker != "none":
            centres = np.column_stack([xs, ys])[np.isfinite(xs + ys)].tolist()
            size = look.px(9 if len(xs) <= 20 else 6 if len(xs) <= 60 else 3)
            draw_symbols(painter, each.marker, size, look.colour(each.colour, opacity), centres)
