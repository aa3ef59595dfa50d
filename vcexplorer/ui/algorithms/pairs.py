"""Patterns of mistakes on a sample and its ghost, with pairs that a click or a key swaps."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent

from vcexplorer.algorithms.pictures import Pairs
from vcexplorer.core.numbers import brief, grouped, signed
from vcexplorer.core.words import plural
from vcexplorer.ui.theme import Role, look
from vcexplorer.ui.widgets.drawing import draw_cross, draw_markers, draw_text
from vcexplorer.ui.widgets.layouts import Elastic

_HEAD = 3  # rows above the patterns: the samples' names, the pairs' numbers and the labels
_TABLE = 0.68  # the share of the height above the mosaic of all the patterns


class PairsView(Elastic):
    clicked = Signal(int)  # a pair, counted from 0
    pairs: Pairs

    def __init__(self) -> None:
        super().__init__("Patterns of mistakes")
        self.setMouseTracking(True)
        self._under: int | None = None  # the pair that the pointer or the arrow keys are on

    def show_pairs(self, pairs: Pairs) -> None:
        self.pairs = pairs
        self.setAccessibleDescription(self._summary())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if pairs.swappable else Qt.FocusPolicy.NoFocus)
        self.setToolTip(
            "With the focus here, ← and → choose a pair, and Space swaps it." if pairs.swappable else ""
        )
        self.update()

    def _summary(self) -> str:
        split = self.pairs.split
        return (
            f"All {plural(len(split), 'pattern')}, a square each: {grouped(int(split.sum()))} split (filled)"
        )

    def _size(self) -> tuple[float, float]:
        """Of a cell."""
        wide = (self.width() - look.px(112)) / (2 * len(self.pairs.swapped) + 0.6)
        return wide, min(max(wide, look.px(20)), look.px(36))

    def cell(self, half: int, pair: int, row: int) -> QRectF:
        """Half 0 is the sample, and half 1 the ghost."""
        wide, high = self._size()
        return QRectF((half * (len(self.pairs.swapped) + 0.6) + pair) * wide, row * high, wide, high)

    def _pair_at(self, at: QPointF) -> int | None:
        if self.pairs.swappable and at.y() < _TABLE * self.height():
            for pair in range(len(self.pairs.swapped)):
                if any(0 <= at.x() - self.cell(half, pair, 0).left() < self._size()[0] for half in (0, 1)):
                    return pair
        return None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (pair := self._pair_at(event.position())) != self._under:
            self._under = pair
            self.setCursor(Qt.CursorShape.ArrowCursor if pair is None else Qt.CursorShape.PointingHandCursor)
            self.update()

    def leaveEvent(self, event: object) -> None:
        self._under = None
        self.update()

    def focusInEvent(self, event: object) -> None:
        self._under = self._under or 0
        self.update()

    focusOutEvent = leaveEvent

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, count = Qt.Key(event.key()), len(self.pairs.swapped)
        pair = (self._under or 0) % count
        if self.pairs.swappable and key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._under = (pair + (1 if key == Qt.Key.Key_Right else -1)) % count
            self.update()
        elif self.pairs.swappable and key in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.clicked.emit(pair)
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (
            event.button() == Qt.MouseButton.LeftButton
            and (pair := self._pair_at(event.position())) is not None
        ):
            self.clicked.emit(pair)

    def paintEvent(self, event: QPaintEvent) -> None:
        high = self._size()[1]
        rows = max(1, min(len(self.pairs.split), int(_TABLE * self.height() / high) - _HEAD))
        role: Role = "large" if high > look.px(28) else "small"
        with QPainter(self) as painter:
            for half in (0, 1):
                self._paint_half(painter, half, rows, role)
            self._paint_gaps(painter, rows, role)
            self._paint_mosaic(painter, (_HEAD + rows) * high + look.px(6), role)

    def _paint_half(self, painter: QPainter, half: int, rows: int, role: Role) -> None:
        pairs, n, reach = self.pairs, len(self.pairs.swapped), 0.24 * min(self._size())
        title = self.cell(half, 0, 0).united(self.cell(half, n - 1, 0))
        draw_text(painter, title.center(), ("Sample", "Ghost")[half], "ink", "large", bold=True)
        for pair, swapped in enumerate(pairs.swapped.tolist()):
            head = self.cell(half, pair, 1)
            if swapped or pair == self._under:
                strip = head.united(self.cell(half, pair, _HEAD + rows - 1))
                painter.fillRect(strip, look.colour("gold" if swapped else "blue", 0.22))
            if pairs.swappable:
                painter.setPen(look.pen("blue", 2.5) if pair == self._under else look.pen("control"))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(head.adjusted(1, 1, -1, -1), 3, 3)
            draw_text(painter, head.center(), "↔" if swapped else str(pair + 1), "ink", role)
            draw_markers(painter, [self.cell(half, pair, 2).center()], int(pairs.labels[half, pair]), reach)
            for row in range(rows):
                cell = self.cell(half, pair, _HEAD + row)
                painter.fillRect(cell.adjusted(1, 1, -1, -1), look.colour("ink", 0.06))
                if pairs.patterns[row, half, pair]:
                    draw_cross(painter, cell.center(), reach, look.pen("purple", 2.2))

    def _paint_gaps(self, painter: QPainter, rows: int, role: Role) -> None:
        pairs, high = self.pairs, self._size()[1]

        def write(row: int, gap: str, verdict: str, colour: str, bold: bool) -> None:
            for text, inset in ((gap, 90), (verdict, 36)):
                at = QPointF(self.width() - look.px(inset), (row + 0.5) * high)
                draw_text(painter, at, text, colour, role, bold=bold)

        write(_HEAD - 1, "gap", "" if pairs.chances is None else "chance", "muted", False)
        for row in range(rows):
            (first, second), split = pairs.patterns[row].sum(axis=1), bool(pairs.split[row])
            verdict = ("split" if split else "") if pairs.chances is None else brief(pairs.chances[row])
            write(_HEAD + row, signed(second - first), verdict, "ink", split)
            if split:
                painter.setPen(look.pen("orange", 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(QRectF(1, (_HEAD + row) * high, self.width() - 2, high))

    def _paint_mosaic(self, painter: QPainter, top: float, role: Role) -> None:
        draw_text(painter, QPointF(self.width() / 2, top + look.px(12)), self._summary(), "ink", role)
        top, count, side = top + look.px(26), len(self.pairs.split), look.px(28)
        while side > 2 and math.ceil(count / max(self.width() // side, 1)) * side > self.height() - top:
            side -= 1
        for index, split in enumerate(self.pairs.split.tolist()):
            row, column = divmod(index, max(self.width() // side, 1))
            square = QRectF(column * side, top + row * side, 0.85 * side, 0.85 * side)
            painter.fillRect(square, look.colour("orange") if split else look.colour("ink", 0.1))
