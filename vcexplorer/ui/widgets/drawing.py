"""Small things drawn onto any painter: text, markers, crosses and rings."""

import math
import re
from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPaintEngine, QPainter, QPen, QPixmap

from vcexplorer.ui.theme import Role, look

SMOOTH = QPainter.RenderHint.Antialiasing
CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
_NUMBER = re.compile(r"≈?−?\d(?:[\d⁻⁰¹²³⁴-⁹%]|[.,×/]\d|e[-−]?\d)*|[₀-₉]+")


def write_in(painter: QPainter, colour: str, role: Role = "body", bold: bool = False) -> None:
    """Choose the colour and the type of the text that is drawn next."""
    painter.setFont(look.font(role, bold))
    painter.setPen(look.colour(colour))


def draw_text(
    painter: QPainter, at: QPointF, text: str, colour: str = "ink", role: Role = "body", *, bold: bool = False
) -> None:
    """Text centred on a pixel."""
    write_in(painter, colour, role, bold)
    painter.drawText(QRectF(at.x() - 500, at.y() - 50, 1000, 100), CENTRED, text)


def elided(metrics: QFontMetricsF, text: str, room: float) -> str:
    """Text cut short with an ellipsis, but never inside a number, since the rest would read as another."""
    shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
    if shown == text:
        return text
    end = len(shown) - 1
    split = (number for number in _NUMBER.finditer(text) if number.start() < end < number.end())
    return next((text[: number.start()] + "…" for number in split), shown)


def draw_markers(painter: QPainter, centres: Iterable[QPointF], label: int, radius: float) -> None:
    """Label 1 is a filled blue disc, and label 0 a hollow orange square."""
    painter.setRenderHint(SMOOTH)
    if label:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(look.colour("blue"))
        for at in centres:
            painter.drawEllipse(at, radius, radius)
    else:
        side = radius * 0.78
        painter.setPen(QPen(look.colour("orange"), max(1, radius * 0.36), j=Qt.PenJoinStyle.RoundJoin))
        painter.setBrush(look.colour("card"))
        for at in centres:
            painter.drawRect(QRectF(at.x() - side, at.y() - side, 2 * side, 2 * side))


def draw_cross(painter: QPainter, at: QPointF, radius: float, pen: QPen) -> None:
    painter.setRenderHint(SMOOTH)
    painter.setPen(pen)
    x, y = at.x(), at.y()
    painter.drawLines(
        [QLineF(x - radius, y - sign * radius, x + radius, y + sign * radius) for sign in (1, -1)]
    )


def draw_disc(painter: QPainter, at: QPointF, radius: float, colour: QColor) -> None:
    painter.setRenderHint(SMOOTH)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawEllipse(at, radius, radius)


def draw_ring(painter: QPainter, at: QPointF, radius: float, pen: QPen) -> None:
    painter.setRenderHint(SMOOTH)
    painter.setPen(pen)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(at, radius, radius)


def draw_card(painter: QPainter, rect: QRect, pen: QPen | None = None, fill: QColor | None = None) -> None:
    """A rounded panel, by default in the colours of a card, with its edge just inside the rectangle."""
    pen = pen or QPen(look.colour("rim"))
    inset = pen.widthF() / 2
    painter.setRenderHint(SMOOTH)
    painter.setPen(pen)
    painter.setBrush(fill or look.colour("card"))
    painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), 8, 8)


def draw_rim(painter: QPainter, rect: QRectF, *, focused: bool) -> None:
    """The edge of a picture, which is dashed while the keyboard works on it."""
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(look.pen("ink", 2, "dashed") if focused else look.pen("rim"))
    painter.drawRect(rect.adjusted(0.5, 0.5, -0.5, -0.5))


Stamp = Callable[[QPointF], None]
Drawing = Callable[[QPainter, QPointF], None]
_stamps: dict[tuple[object, ...], QPixmap] = {}


def stamp(painter: QPainter, key: object, width: float, height: float, draw: Drawing) -> Stamp:
    """A quick way to repeat `draw` about many centres: a cached pixmap on screen, and vectors elsewhere."""
    if painter.paintEngine().type() != QPaintEngine.Type.Raster:
        return lambda at: draw(painter, at)
    pixmap, half = _pixmap(painter, key, width, height, draw), QPointF(width / 2, height / 2)
    return lambda at: painter.drawPixmap(at - half, pixmap)


def _pixmap(painter: QPainter, key: object, width: float, height: float, draw: Drawing) -> QPixmap:
    ratio = abs(painter.deviceTransform().m11())
    full_key = (key, width, height, ratio, look.dark, look.scale)
    if full_key not in _stamps:
        if len(_stamps) > 100:
            _stamps.clear()
        pixmap = _stamps[full_key] = QPixmap(math.ceil(width * ratio), math.ceil(height * ratio))
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as inner:
            draw(inner, QPointF(width / 2, height / 2))
    return _stamps[full_key]


def _marker(label: int, radius: float) -> tuple[object, int, int, Drawing]:
    side = 2 * math.ceil(radius + 1)
    return (label, radius), side, side, lambda painter, at: draw_markers(painter, [at], label, radius)


def marker_stamps(painter: QPainter, radius: float) -> Sequence[Stamp]:
    """The stamps for label 0 and label 1."""
    return [stamp(painter, *_marker(label, radius)) for label in (0, 1)]


def marker_radius(count: int) -> float:
    """The size of marker that suits this many points on a full-sized plane."""
    return look.px(9 if count <= 20 else 6 if count <= 60 else 4 if count <= 500 else 2)


def draw_points(painter: QPainter, pixels: Iterable[QPointF], labels: Iterable[int], radius: float) -> None:
    if painter.paintEngine().type() == QPaintEngine.Type.Raster:
        pixmaps, half = [_pixmap(painter, *_marker(label, radius)) for label in (0, 1)], math.ceil(radius + 1)
        painter.translate(-half, -half)
        for at, label in zip(pixels, labels, strict=True):
            painter.drawPixmap(at, pixmaps[label])
        painter.translate(half, half)
        return
    points = list(zip(pixels, labels, strict=True))
    # A change of pen is costly in a vector file. Small batches keep either label from burying the other.
    batch = 1 + len(points) // 100
    for start in range(0, len(points), batch):
        for wanted in (0, 1):
            centres = [at for at, label in points[start : start + batch] if label == wanted]
            draw_markers(painter, centres, wanted, radius)
