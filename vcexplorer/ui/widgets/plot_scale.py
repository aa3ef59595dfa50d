"""Between a chart's values and the plain floats that are plotted.

pyqtgraph's own log axis stops at 1e308, so logarithms are plotted and only the ticks show the values.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from vcexplorer.core.charts import Axis, Chart, Values
from vcexplorer.core.numbers import from_log10, grouped, percent, rounded
from vcexplorer.geometry.points import shortest_decimal
from vcexplorer.ui.widgets.ticks import linear_ticks, log_ticks


class Scale:
    def __init__(self, axis: Axis, data: Iterable[Values], padding: float) -> None:
        self.axis = axis
        self.length = 1.0  # in pixels, once the plot is laid out
        places = self.places(axis.limits) if axis.limits else np.concatenate([[], *map(self.places, data)])
        places = places[np.isfinite(places)]
        low, high = (float(places.min()), float(places.max())) if len(places) else (0.0, 1.0)
        self.limits = low, high
        margin = (high - low) * padding if high - low > 1e-9 * abs(high) else max(0.5, abs(high) / 10)
        self.whole_range = low - margin, high + margin
        self.low, self.high = self.whole_range  # the part on show, which a zoom narrows

    @property
    def narrowed(self) -> bool:
        return self.high - self.low < (self.whole_range[1] - self.whole_range[0]) * (1 - 1e-6)

    def places(self, values: Values) -> np.ndarray:
        places = np.asarray(values, dtype=float)
        if self.axis.scale == "log":
            places = np.log10(np.where(places > 0, places, np.nan))
        return np.where(np.isfinite(places), places, np.nan)

    def pixels(self, values: Values) -> np.ndarray:
        """Distances along the axis."""
        low, high = self.whole_range
        places = self.places(values).clip(low - 20 * (high - low), high + 20 * (high - low))
        return (places - self.low) / (self.high - self.low) * self.length

    def value(self, place: float) -> float:
        """The roundest value within a pixel of a place."""
        place, pixel = min(max(place, self.limits[0]), self.limits[1]), (self.high - self.low) / self.length
        value, slack = (10**place, 10**place * pixel * 2.3) if self.axis.scale == "log" else (place, pixel)
        roundest = float(shortest_decimal(value, slack))
        if self.axis.limits:
            roundest = min(max(roundest, self.axis.limits[0]), self.axis.limits[1])
        return round(roundest) if self.axis.whole else roundest

    def ticks(self, most: float) -> list[tuple[float, str]]:
        if self.axis.scale in ("log", "exponent"):
            return log_ticks(self.low, self.high, most)
        if self.axis.scale == "percent":
            return [
                (at / 100, f"{text}%") for at, text in linear_ticks(100 * self.low, 100 * self.high, most)
            ]
        return linear_ticks(self.low, self.high, most, whole=self.axis.whole)

    def text(self, value: float) -> str:
        """A value for the readout: a whole number in full, and any other to four figures."""
        if self.axis.scale == "percent":
            return percent(value, 4)
        if self.axis.scale == "exponent":
            return grouped(round(10**value)) if 2 <= value < 12 else from_log10(value)
        return rounded(round(value) if abs(value) >= 1000 else value, figures=4, longest=1e12)


def scales(chart: Chart) -> tuple[Scale, Scale]:
    """The scales across and up that fit the whole of a chart."""
    xs = [each.x for each in chart.series] + [band.x for band in chart.bands] + [b.edges for b in chart.bars]
    ys = [each.y for each in chart.series] + [[rule.at] for rule in chart.rules if rule.level]
    ys += [edge for band in chart.bands for edge in (band.low, band.high)]
    ys += [edge for bars in chart.bars for edge in ([0], bars.heights)]
    return Scale(chart.x, xs, 0.025), Scale(chart.y, ys, 0.05)


class PlotField(NamedTuple):
    """A chart laid out: its two scales, the rectangle between its axes, and the width of the whole plot."""

    chart: Chart
    across: Scale
    up: Scale
    rect: QRectF
    full_width: float

    def xs(self, values: Values) -> np.ndarray:
        """Where values fall across the widget."""
        return self.rect.left() + self.across.pixels(values)

    def ys(self, values: Values) -> np.ndarray:
        return self.rect.bottom() - self.up.pixels(values)

    def pixel(self, x: float, y: float) -> QPointF:
        """Where plotted places fall on the widget."""
        across = (x - self.across.low) / (self.across.high - self.across.low)
        up = (y - self.up.low) / (self.up.high - self.up.low)
        return self.rect.bottomLeft() + QPointF(across * self.rect.width(), -up * self.rect.height())

    def places(self, pixel: QPointF) -> tuple[float, float]:
        """The reverse of `pixel`."""
        rect, x, y = self.rect, self.across, self.up
        across, up = (pixel.x() - rect.left()) / rect.width(), (rect.bottom() - pixel.y()) / rect.height()
        return x.low + across * (x.high - x.low), y.low + up * (y.high - y.low)

    def values(self, pixel: QPointF) -> tuple[float, float]:
        """The roundest values at a pixel."""
        x, y = self.places(pixel)
        return self.across.value(x), self.up.value(y)
