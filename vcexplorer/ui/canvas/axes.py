"""The scales of a picture: a grid across it, or ticks round it."""

from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter

from vcexplorer.core.numbers import tick_text
from vcexplorer.ui.canvas.frame import Frame
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.drawing import SMOOTH, draw_text, write_in
from vcexplorer.ui.widgets.ticks import linear_ticks, multiples, round_step


def _numbered(step: Decimal, least: float) -> Decimal:
    """The distance between the grid lines that get a number."""
    return step * round_step(max(1, least / float(step)))


@lru_cache(maxsize=4)
def _grid(
    frame: Frame, named: bool, scale: float
) -> tuple[list[tuple[QRectF, float]], list[tuple[QPointF, str]], float]:
    """The lines with their opacities, the numbers with their places, and the baseline of those across.

    They are kept for each scale of type, since they stay as they are all through a drag.
    """
    box, rect, (step_x, step_y) = frame.box, frame.rect, frame.grid_steps
    xs = {x: round(frame.pixel(float(x), 0).x()) for x in multiples(box.left, box.right, step_x)}
    heights = multiples(box.bottom, box.top, step_y) if frame.planar else [Decimal(0)]
    ys = {y: round(frame.pixel(0, float(y)).y()) for y in heights}
    lines = [(QRectF(at, rect.top(), 1, rect.height()), 0.06 if value else 0.2) for value, at in xs.items()]
    for value, at in ys.items():
        lines.append(
            (QRectF(rect.left(), at, rect.width(), 1), 0.06 if value else 0.2 if frame.planar else 0.7)
        )
    metrics, edge, numbers = QFontMetrics(look.font("small")), look.px(22), []
    room = edge + max((metrics.horizontalAdvance(tick_text(x)) for x in xs), default=0)
    every_x, every_y = _numbered(step_x, room / frame.zoom_x), _numbered(step_y, room / frame.zoom_y)
    baseline = rect.bottom() - look.px(4) if frame.planar else frame.pixel(0, 0).y() + look.px(32)
    for value, at in xs.items():
        half = metrics.horizontalAdvance(text := tick_text(value)) / 2
        if not value % every_x and rect.left() + edge < at - half and at + half < rect.right():
            numbers.append((QPointF(at - half, baseline), text))
    top = rect.top() + (1.3 if named else 0.5) * edge
    for value, at in ys.items():
        if frame.planar and not value % every_y and top < at < rect.bottom() - edge:
            numbers.append(
                (QPointF(rect.left() + look.px(4), at + metrics.capHeight() / 2), tick_text(value))
            )
    return lines, numbers, baseline


def draw_grid(painter: QPainter, frame: Frame, names: Sequence[str] = ()) -> None:
    """Grid lines with their numbers along the edges, or along y = 0 for a number line."""
    lines, numbers, baseline = _grid(frame, any(names[1:2]), look.scale)
    painter.setRenderHint(SMOOTH, False)
    for line, opacity in lines:
        painter.fillRect(line, look.colour("ink", opacity))
    write_in(painter, "muted", "small")
    for at, text in numbers:
        painter.drawText(at, text)
    metrics, rect = painter.fontMetrics(), frame.rect
    # Each name stands at the far end of its own row of numbers.
    painter.setPen(look.colour("ink"))
    for axis, name in enumerate(names[: 2 if frame.planar else 1]):
        if text := metrics.elidedText(name, Qt.TextElideMode.ElideRight, int(rect.width() / 2)):
            if axis:
                painter.drawText(rect.topLeft() + QPointF(look.px(4), look.px(15)), f"↑ {text}")
            else:
                left = rect.right() - look.px(6) - metrics.horizontalAdvance(f"{text} →")
                painter.drawText(QPointF(left, baseline + look.px(-16 if frame.planar else 18)), f"{text} →")


def draw_ticks(painter: QPainter, frame: Frame) -> None:
    """A border with numbers outside it."""
    box, rect = frame.box, frame.rect
    painter.setPen(look.pen("control"))
    painter.drawRect(rect)
    for x, text in linear_ticks(box.left, box.right, 5):
        draw_text(
            painter, QPointF(frame.pixel(x, 0).x(), rect.bottom() + look.px(11)), text, "muted", "small"
        )
    for y, text in linear_ticks(box.bottom, box.top, 5) if frame.planar else ():
        draw_text(painter, QPointF(rect.left() - look.px(16), frame.pixel(0, y).y()), text, "muted", "small")
