"""An algorithm's state, as a row of named numbers."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from vcexplorer.algorithms.algorithm import state_text
from vcexplorer.ui.theme import look


class StateRow(QWidget):
    """It shrinks to fit, since a number cut short would read as another number."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._pairs: list[tuple[str, str]] = []

    def show_state(self, state: Mapping[str, Any]) -> None:
        self._pairs = [(key.replace("_", " "), state_text(value)) for key, value in state.items()]
        self.setAccessibleName("; ".join(map(" ".join, self._pairs)))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(look.px(100), look.px(43))

    def paintEvent(self, event: QPaintEvent) -> None:
        fonts, gap = (look.font("small"), look.font("verdict", bold=True)), look.px(20)
        names, values = map(QFontMetricsF, fonts)
        widths = [max(names.horizontalAdvance(a), values.horizontalAdvance(b)) + gap for a, b in self._pairs]
        shrink, x = min(1, self.width() / max(sum(widths) - gap + 2, 1)), 0.0
        with QPainter(self) as painter:
            painter.scale(shrink, shrink)
            for pair, width in zip(self._pairs, widths, strict=True):
                for text, font, colour, base in zip(pair, fonts, ("muted", "ink"), (13, 37), strict=True):
                    painter.setFont(font)
                    painter.setPen(look.colour(colour))
                    painter.drawText(QPointF(x, look.px(base)), text)
                x += width
