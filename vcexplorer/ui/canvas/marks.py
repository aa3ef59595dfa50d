"""Painting the scene's points, with their names, crosses and rings."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPainter

from vcexplorer.core.figures import Points
from vcexplorer.core.words import point_name
from vcexplorer.geometry.points import labels_of, members
from vcexplorer.model.focus import Focus
from vcexplorer.ui.canvas.frame import Frame
from vcexplorer.ui.theme import Role, look
from vcexplorer.ui.widgets import drawing

_MOST_NAMES, _MOST_SIZED = 26, 400
_CROWD = 200  # among more points than this, a cross under its marker would be buried by the others


def focus_points(focus: Focus) -> Points:
    blamed = focus.reason.points if focus.reason else ()
    return Points(
        focus.mistakes, held_out=focus.held_out, blamed=blamed, culprit=focus.culprit, labels=focus.mask
    )


def paint_points(painter: QPainter, frame: Frame, points: Points) -> None:
    pixels = frame.markers(points.places)
    radius, everything = drawing.marker_radius(len(pixels)), (1 << len(pixels)) - 1
    labels = list(map(int, labels_of(points.labels or 0, len(pixels))))
    mistakes = points.mistakes & everything
    cross, radii = look.pen("purple", min(3, radius / 2.5)), None
    for index in points.blamed:
        drawing.draw_disc(painter, pixels[index], radius + look.px(8), look.colour("purple", 0.18))
    for index in members(points.ringed & everything):
        drawing.draw_ring(painter, pixels[index], radius + look.px(7), look.pen("green", 3))
    if points.weights is not None and len(points.weights) == len(pixels):
        # Large markers go first, so that they hide no small one. Whole radii let markers share stamps.
        radii = (1.2 * radius * np.sqrt(points.weights * len(pixels))).clip(2, look.px(36)).round()
        for size in np.unique(radii)[::-1].tolist():
            stamps = drawing.marker_stamps(painter, size)
            for index in np.flatnonzero(radii == size).tolist():
                if mistakes >> index & 1:
                    drawing.draw_cross(painter, pixels[index], size + radius * 0.55, cross)
                stamps[labels[index]](pixels[index])
    elif points.held_out:
        for group, size, opacity in ((points.held_out, 0.7, 0.5), (~points.held_out, 1, 1)):
            painter.setOpacity(opacity)
            some = members(group & everything)
            wrong = [pixels[i] for i in members(mistakes & group)]
            _paint_marked(painter, [pixels[i] for i in some], [labels[i] for i in some], radius * size, wrong)
    elif points.depths is not None and len(pixels) <= _MOST_SIZED:
        # Far points are smaller, and go first.
        for index in np.argsort(points.depths).tolist():
            size = round(2 * radius * (1 + 0.17 * points.depths[index])) / 2
            if mistakes >> index & 1:
                drawing.draw_cross(painter, pixels[index], max(size * 1.55, 5), cross)
            painter.setOpacity(0.6 if points.veiled >> index & 1 else 1)
            drawing.marker_stamps(painter, size)[labels[index]](pixels[index])
            painter.setOpacity(1)
    else:
        _paint_marked(painter, pixels, labels, radius, [pixels[i] for i in members(mistakes)])
        if len(pixels) <= _MOST_NAMES:
            # Where a 0 and a 1 share a place, as they often do on a number line, neither may hide the other.
            zeros = [at for at, label in zip(pixels, labels, strict=True) if not label]
            shared = [at for at, label in zip(pixels, labels, strict=True) if label and at in zeros]
            drawing.draw_markers(painter, shared, 0, radius)
            drawing.draw_markers(painter, shared, 1, radius / 2)
    if points.culprit is not None:
        drawing.draw_ring(painter, pixels[points.culprit], radius + look.px(7), look.pen("purple", 3))
    if (selected := points.selected) is not None:
        size = radius if radii is None else radii[selected]
        drawing.draw_ring(painter, pixels[selected], size + look.px(5), look.pen("ink", 1.5))
    for index, (note, (right, up)) in enumerate(points.notes):
        away = QPointF(right, -up) * (radius + look.px(4))
        draw_beside(painter, pixels[index], away, f"{point_name(index)} {note}", "ink", "body", backed=True)
    if radii is None and not points.notes:
        for index, at in name_places(pixels, points, frame.rect).items():
            drawing.draw_text(painter, at, point_name(index), role="title", bold=True)


def _paint_marked(
    painter: QPainter, pixels: list[QPointF], labels: list[int], radius: float, wrong: list[QPointF]
) -> None:
    """Markers, with crosses at the wrong ones: large and behind a few points, or fine and over a crowd."""
    if crowded := len(pixels) > _CROWD:
        drawing.draw_points(painter, pixels, labels, radius)
    reach = radius + 1 if crowded else max(radius * 1.55, 5)
    pen, side = look.pen("purple", min(3, max(1, radius / 2.5))), 2 * math.ceil(reach + look.px(3))
    cross = drawing.stamp(
        painter, ("cross", radius, reach), side, side, lambda on, at: drawing.draw_cross(on, at, reach, pen)
    )
    for at in wrong:
        cross(at)
    if not crowded:
        drawing.draw_points(painter, pixels, labels, radius)


def draw_beside(
    painter: QPainter, at: QPointF, away: QPointF, text: str, colour: str, role: Role, *, backed: bool = False
) -> None:
    """Text whose near edge is a step `away` from a pixel. If `backed`, lines behind it are dimmed."""
    metrics, length = QFontMetricsF(look.font(role, role == "title")), math.hypot(away.x(), away.y()) or 1
    room = QRectF(0, 0, metrics.horizontalAdvance(text) + 4, metrics.height() * 0.85)
    room.moveCenter(at + away + QPointF(away.x() * room.width(), away.y() * room.height()) * (0.5 / length))
    if backed:
        painter.fillRect(room, look.colour("card", 0.7))
    drawing.draw_text(painter, room.center(), text, colour, role, bold=role == "title")


def name_places(pixels: Sequence[QPointF], points: Points, rect: QRectF) -> dict[int, QPointF]:
    """Each name goes on the outer side of its point, or turns from there until it is clear of the rest."""
    notable = {*points.blamed, points.culprit, points.selected}
    named = [i for i in (range(len(pixels)) if len(pixels) <= _MOST_NAMES else notable) if i is not None]
    reach = drawing.marker_radius(len(pixels)) + look.px(18 if points.mistakes or points.ringed else 14)
    # The foot of the plane is kept for the axis, or for a caption over it.
    within_axes, found = rect.adjusted(look.px(30), look.px(8), -look.px(8), -look.px(34)), {}
    taken = [(pixels[index].x(), pixels[index].y()) for index in named]
    mid_x, mid_y = (sum(values) / len(taken) for values in zip(*taken, strict=True)) if taken else (0, 0)
    level = len({round(y) for _, y in taken}) == 1
    for index, (x, y) in zip(named, list(taken), strict=True):
        if not rect.contains(x, y):
            continue
        outward = -math.pi / 2 if level else math.atan2(y - mid_y, x - mid_x)
        spots = [
            (x + reach * math.cos(outward + t), y + reach * math.sin(outward + t))
            for t in (0, 1, -1, 2, -2, 3)
        ]
        spots.sort(key=lambda spot: not within_axes.contains(*spot))
        clear = (spot for spot in spots if min(map(partial(math.dist, spot), taken)) > reach * 0.8)
        taken.append(next(clear, spots[0]))
        found[index] = QPointF(*taken[-1])
    return found
