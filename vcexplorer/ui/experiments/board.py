"""Drawing a board of tiles, as large as will fit."""

from collections.abc import Iterator

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent

from vcexplorer.core.numbers import grouped
from vcexplorer.experiments.figures import Board, Tile
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.drawing import CENTRED, SMOOTH
from vcexplorer.ui.widgets.layouts import Elastic

# The colour of each state, and the line round it, so that colour is never alone.
_LOOKS = {
    "plain": ("muted", "none"),
    "right": ("blue", "solid"),
    "wrong": ("orange", "dashed"),
    "struck": ("control", "none"),
    "just struck": ("purple", "solid"),
}
_SIZES = (28, 22, 18, 16, 14, 12)
Placed = list[tuple[QRectF, Tile | str, QFont]]


class BoardView(Elastic):
    def __init__(self) -> None:
        super().__init__()
        self.board = Board(())

    def show_board(self, board: Board) -> None:
        self.board = board
        self.setAccessibleName(". ".join(heading for heading, _ in board.groups))
        self.update()

    def _layouts(self) -> Iterator[Placed]:
        """From the most to the least generous. In the end, tiles that were struck long ago give way."""
        for size in _SIZES:
            yield self._place(size, keep_struck=True)
        for size in _SIZES[-3:]:
            yield self._place(size, keep_struck=False)

    def _place(self, size: int, keep_struck: bool) -> Placed:
        placed: Placed = []
        y = 0.0
        for heading, tiles in [("", self.board.key), *self.board.groups]:
            if heading:
                placed.append(
                    (QRectF(0, y, self.width(), look.px(22)), heading, look.font("body", bold=True))
                )
                y += look.px(24)
            font = QFont(look.font())
            font.setPixelSize(look.px(size if heading else 12))
            metrics = QFontMetricsF(font)
            shown = [tile for tile in tiles if keep_struck or tile.state != "struck"]
            widths = [metrics.horizontalAdvance(tile.text) + 0.7 * font.pixelSize() for tile in shown]
            height, gap, x = 1.5 * font.pixelSize(), 0.3 * font.pixelSize(), 1.0
            for tile, width in zip(
                shown, [max(widths)] * len(shown) if heading and shown else widths, strict=True
            ):
                if x > 1 and x + width > self.width() - 1:
                    x, y = 1, y + height + gap
                placed.append((QRectF(x, y + 1, width, height), tile, font))
                x += width + gap
            y += height + look.px(10) if shown else 0
        return placed

    def paintEvent(self, event: QPaintEvent) -> None:
        for placed in self._layouts():
            if not placed or placed[-1][0].bottom() < self.height():
                break
        fitting = [each for each in placed if each[0].bottom() < self.height()]
        if fitting and len(fitting) < len(placed):
            last, _, font = fitting.pop()
            fitting.append((last, Tile(f"+{grouped(len(placed) - len(fitting))} more"), font))
        with QPainter(self) as painter:
            painter.setRenderHint(SMOOTH)
            for rect, item, font in fitting:
                painter.setFont(font)
                if isinstance(item, Tile):
                    _draw_tile(painter, rect, item)
                else:
                    painter.setPen(look.colour("ink"))
                    painter.drawText(rect, Qt.AlignmentFlag.AlignVCenter, item)


def _draw_tile(painter: QPainter, rect: QRectF, tile: Tile) -> None:
    colour, stroke = _LOOKS[tile.state]
    painter.setPen(look.pen(colour, 1, stroke))
    painter.setBrush(look.colour(colour, 0.12))
    painter.drawRoundedRect(rect, 4, 4)
    painter.setPen(look.colour("muted" if tile.state == "struck" else "ink"))
    painter.drawText(rect, CENTRED, tile.text)
    if "struck" in tile.state:
        painter.setPen(look.pen(colour, 1.5))
        painter.drawLine(QLineF(rect.left() + 3, rect.bottom() - 4, rect.right() - 3, rect.top() + 4))
