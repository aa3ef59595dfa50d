"""A card, or the whole window, as a figure: what it shows, without the means of changing it."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QPaintEngine, QPainter, QPicture, QRegion
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QMenuBar,
    QProgressBar,
    QWidget,
)

from vcexplorer.ui.export.pages import Page
from vcexplorer.ui.status import Status
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.card import Card
from vcexplorer.ui.widgets.drawing import write_in
from vcexplorer.ui.widgets.layouts import lay_out
from vcexplorer.ui.widgets.numbers import NumberSlider

_LEAST_CARD = QSize(340, 240)
_CONTROLS = (QAbstractButton, QAbstractSlider, QAbstractSpinBox, QComboBox, QLineEdit, QMenuBar, QProgressBar)


def figure(
    widget: QWidget, title: str, size: QSize | None = None, *, controls: bool = False, heading: str = ""
) -> Page:
    """The page paints the widget as it is at that moment, and only on the window's thread.

    A card is laid out for `size` meanwhile, and may have a heading in a strip above it.
    """
    strip = _strip(bool(heading))
    page = size or widget.size() + QSize(0, strip)

    def paint(painter: QPainter) -> None:
        wanted = card_size(size, bool(heading)) if size and isinstance(widget, Card) else widget.size()
        with _resized(widget, wanted):
            whole = QRect(0, 0, widget.width(), widget.height() + strip)
            painter.scale(page.width() / whole.width(), page.height() / whole.height())
            if heading or not isinstance(widget, Card):
                painter.fillRect(whole, look.colour("card" if heading else "window"))
            if heading:
                line = QRect(12, 0, whole.width() - 24, strip)
                write_in(painter, "ink", "large", bold=True)
                text = painter.fontMetrics().elidedText(heading, Qt.TextElideMode.ElideRight, line.width())
                painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, text)
            _paint(painter, widget, QPoint(0, strip), whole, controls)

    return Page(title, page, paint)


def card_size(size: QSize, headed: bool) -> QSize:
    """How to lay out a card for a figure of this size: larger, if it would be too cramped."""
    least = size.scaled(_LEAST_CARD * look.scale, Qt.AspectRatioMode.KeepAspectRatioByExpanding)
    return size.expandedTo(least) - QSize(0, _strip(headed))


def _strip(headed: bool) -> int:
    return look.px(32) if headed else 0


@contextmanager
def _resized(widget: QWidget, size: QSize) -> Iterator[None]:
    """Give a widget another size for a moment. It may overlap its neighbours, which are not drawn."""
    if size == (before := widget.size()):
        yield
        return
    least, most = widget.minimumSize(), widget.maximumSize()
    widget.setFixedSize(size)
    lay_out()
    try:
        yield
    finally:
        widget.setMinimumSize(least)
        widget.setMaximumSize(most)
        widget.resize(before)
        lay_out()


def _paint(painter: QPainter, widget: QWidget, corner: QPoint, room: QRect, controls: bool) -> None:
    """Paint a widget at a corner, and then its children. `room` is the part that its parents let show."""
    rect = QRect(corner, widget.size())
    room = room.intersected(rect)
    plain = not controls and (isinstance(widget, _CONTROLS) or widget.property("control"))
    if room.isEmpty() or isinstance(widget, Status):
        return
    painter.save()
    if not plain or room != rect:  # a value may be wider than its control, if all of that is on show
        painter.setClipRect(room)
    if plain:
        _paint_value(painter, widget, rect)
    else:
        _paint_alone(painter, widget, corner, room)
    painter.restore()
    for child in () if plain else widget.children():
        if isinstance(child, QWidget) and not child.isHidden() and not child.isWindow():
            _paint(painter, child, corner + child.pos(), room, controls)


def _paint_alone(painter: QPainter, widget: QWidget, corner: QPoint, room: QRect) -> None:
    if painter.paintEngine().type() != QPaintEngine.Type.SVG:
        QWidget.render(widget, painter, corner, QRegion(), QWidget.RenderFlag(0))
        return
    # Drawn straight into an SVG, a widget's clipping lands in the wrong place.
    with QPainter(recording := QPicture()) as recorder:
        recorder.setClipRect(room.translated(-corner))
        QWidget.render(widget, recorder, QPoint(), QRegion(), QWidget.RenderFlag(0))
    painter.drawPicture(corner, recording)


def _paint_value(painter: QPainter, control: QWidget, rect: QRect) -> None:
    """A figure needs the values that it was made with, so these stay, as plain text."""
    place, font, kind = Qt.AlignmentFlag.AlignLeft, look.font(), control.property("kind")
    if control.property("control"):
        return
    if isinstance(control, QComboBox):
        text = control.currentText()
    elif isinstance(control, QLineEdit | QAbstractSpinBox):
        text = control.text()
        if isinstance(pair := control.parent(), NumberSlider) and not pair.slider.isHidden():
            rect = rect.translated(pair.slider.x() - control.x(), 0)  # up to its name
    elif isinstance(control, QAbstractButton) and kind in ("tab", "choice") and control.isChecked():
        text = control.text()
        if kind == "tab":
            # The one in front stands for the title, in the place of the whole row.
            font, rect = look.font("title", bold=True), rect.translated(-control.x(), 0)
        else:
            font, place = look.font("small"), Qt.AlignmentFlag.AlignHCenter
    else:
        return
    painter.setFont(font)
    painter.setPen(look.colour("muted" if kind == "choice" else "ink"))
    painter.drawText(rect, place | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, text)
