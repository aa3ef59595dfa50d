"""A plot's key, in rows of its own so that it never covers a curve."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from vcexplorer.core.charts import Band, Bars, Series
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.drawing import SMOOTH
from vcexplorer.ui.widgets.plot_curves import draw_symbols


def _words(entry: Series | Band | Bars) -> str:
    return entry.legend if isinstance(entry, Series) else entry.name


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._entries: Sequence[Series | Band | Bars] = ()
        self._places: list[QPointF] = []

    def show_entries(self, entries: Sequence[Series | Band | Bars]) -> None:
        self._entries = [entry for entry in entries if entry.name]
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        metrics, x, y, self._places = QFontMetricsF(look.font("small")), 0.0, 0, []
        bands = [entry for entry in self._entries if isinstance(entry, Band)]
        for entry in self._entries:
            width = look.px(23) + metrics.horizontalAdvance(_words(entry))
            if x and x + width > self.width():
                if len(bands) == 1 and entry is bands[0] is self._entries[-1] and self.width() < look.px(400):
                    break  # in a small plot, the shading between two named curves is not worth a row
                x, y = 0, y + look.px(17)
            self._places.append(QPointF(x, y + look.px(9)))
            x += width + look.px(11)
        self.setFixedHeight(y + look.px(18) if self._entries else 0)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(SMOOTH)
            painter.setFont(look.font("small"))
            for entry, at in zip(self._entries, self._places, strict=False):
                end = at + QPointF(look.px(18), 0)
                if isinstance(entry, Series):
                    painter.setPen(look.pen(entry.colour, 2, entry.stroke))
                    painter.drawLine(at, end)
                    if entry.marker != "none":
                        middle = at.x() + look.px(9), at.y()
                        draw_symbols(painter, entry.marker, look.px(8), look.colour(entry.colour), [middle])
                else:
                    swatch = QRectF(at.x(), at.y() - look.px(5), look.px(18), look.px(10))
                    painter.fillRect(
                        swatch, look.colour(entry.colour, 0.2 if isinstance(entry, Band) else 0.6)
                    )
                painter.setPen(look.colour("ink"))
                left = end.x() + look.px(5)
                text = painter.fontMetrics().elidedText(
                    _words(entry), Qt.TextElideMode.ElideRight, self.width() - int(left) + 1
                )
                painter.drawText(QPointF(left, at.y() + painter.fontMetrics().capHeight() / 2), text)
