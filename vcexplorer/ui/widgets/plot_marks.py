"""What is drawn over a plot's curves: rules, the readout under the pointer, and a message."""

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.drawing import SMOOTH, draw_ring, write_in
from vcexplorer.ui.widgets.plot_scale import PlotField


def draw_rules(painter: QPainter, area: PlotField, *, focused: bool) -> None:
    field, taken = area.rect, list[QRectF]()
    painter.setRenderHint(SMOOTH)
    painter.setFont(look.font("small", bold=True))
    for rule in area.chart.rules:
        scale = area.up if rule.level else area.across
        place = float(scale.places([rule.at])[0])
        if not scale.low <= place <= scale.high:
            continue
        at = area.pixel(place, place)
        tag = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(rule.label) + 4, look.px(16))
        painter.setPen(look.pen(rule.colour, 1.5, "solid" if rule.draggable else "dotted"))
        if rule.level:
            painter.drawLine(QPointF(field.left(), at.y()), QPointF(field.right(), at.y()))
            tag.moveBottomRight(QPointF(field.right(), max(at.y() - 1, tag.height())))
        else:
            painter.drawLine(QPointF(at.x(), field.top()), QPointF(at.x(), field.bottom()))
            tag.moveLeft(min(max(at.x() - tag.width() / 2, field.left()), area.full_width - tag.width()))
            if rule.draggable:
                painter.setBrush(look.colour("ink" if focused else "card"))
                grip = QRectF(at.x() - look.px(4), field.bottom() - look.px(17), look.px(8), look.px(15))
                painter.drawRoundedRect(grip, look.px(3), look.px(3))
        while any(tag.intersects(other) for other in taken):
            tag.translate(0, tag.height() + 1)
        taken.append(tag)
        if rule.label:
            painter.fillRect(tag, look.colour("card", 0.8))
            painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, rule.label)


def draw_message(painter: QPainter, area: PlotField) -> None:
    write_in(painter, "muted")
    flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
    room = area.rect - QMarginsF(8, 0, 8, 0)
    painter.fillRect(painter.boundingRect(room, flags, area.chart.message), look.colour("card", 0.9))
    painter.drawText(room, flags, area.chart.message)


def readout(area: PlotField, value: float) -> tuple[float, list[tuple[str, str, float]]]:
    """The plotted x nearest to a value, and the name, colour and y of each series that has it."""
    named = [each for each in area.chart.series if each.name and len(each.x)]
    xs = np.concatenate([[], *(np.asarray(each.x, dtype=float) for each in named)])
    distances = np.abs(area.across.places(xs) - area.across.places([value]))
    if np.isnan(distances).all():
        return value, []
    nearest = float(xs[np.nanargmin(distances)])
    found = []
    for each in named:
        for index in np.flatnonzero(np.asarray(each.x, dtype=float) == nearest)[:1]:
            if np.isfinite(y := float(each.y[index])) and not each.old:
                found.append((each.name, str(each.colour), y))
    return nearest, found


def draw_readout(painter: QPainter, area: PlotField, value: float) -> None:
    x, found = readout(area, value)
    if not found:
        return
    field, place = area.rect, float(area.across.places([x])[0])
    across = area.pixel(place, 0).x()
    painter.fillRect(QRectF(across, field.top(), 1, field.height()), look.colour("control"))
    for _, colour, y in found:
        if area.up.low <= (height := float(area.up.places([y])[0])) <= area.up.high:
            draw_ring(painter, area.pixel(place, height), look.px(5), look.pen(colour, 2))
    lines = [(f"{area.chart.x.label} = {area.across.text(x)}", "muted")]
    lines += [(f"{name}: {area.up.text(y)}", colour) for name, colour, y in found]
    painter.setFont(look.font("small"))
    width = max(painter.fontMetrics().horizontalAdvance(text) for text, _ in lines) + look.px(12)
    left = across + 10 if across + 10 + width < area.full_width else max(across - 10 - width, 1)
    painter.setPen(look.colour("control"))
    painter.setBrush(look.colour("card", 0.95))
    painter.drawRoundedRect(QRectF(left, 1, width, look.px(17) * len(lines) + look.px(6)), 4, 4)
    for index, (text, colour) in enumerate(lines, 1):
        painter.setPen(look.colour(colour))
        painter.drawText(QPointF(left + look.px(6), look.px(17) * index), text)
