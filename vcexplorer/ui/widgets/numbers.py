"""Typed numbers and sliders. Each signals only what the user does, and `show_value` signals nothing."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

from PySide6.QtCore import QRect, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QSlider, QToolTip, QWidget

from vcexplorer.core.errors import Refusal
from vcexplorer.core.numbers import in_full
from vcexplorer.core.parameters import Number
from vcexplorer.core.typed import typed_number
from vcexplorer.core.words import sentence
from vcexplorer.geometry.points import shortest_decimal
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.controls import label
from vcexplorer.ui.widgets.layouts import row


class Field(QLineEdit):
    """Text too long for it ends in an ellipsis, as a number that was merely cut would read as another."""

    def fits(self, text: str) -> bool:
        return self.fontMetrics().horizontalAdvance(text) <= self._room().width()

    def _room(self) -> QRect:
        side = look.px(4) + 3  # the style sheet's padding and border, and Qt's own margin
        return self.rect().adjusted(side, 0, -side, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus() or self.fits(self.text()):
            super().paintEvent(event)
            return
        from PySide6.QtWidgets import QStyle, QStyleOptionFrame  # slow to load, and seldom needed

        self.initStyleOption(option := QStyleOptionFrame())
        room = self._room()
        with QPainter(self) as painter:
            self.style().drawPrimitive(QStyle.PrimitiveElement.PE_PanelLineEdit, option, painter, self)
            text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, room.width())
            painter.setPen(look.colour("ink"))
            painter.drawText(room, self.alignment() | Qt.AlignmentFlag.AlignVCenter, text)


class NumberField(Field):
    """A typed number. Text that is no number, or is out of range, is put back with the reason beside it."""

    entered = Signal(object)  # a value of the parameter, or if there is none, a Decimal

    def __init__(self, name: str, digits: int = 6, parameter: Number | None = None) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignRight)
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.digits, self.parameter = digits, parameter
        self.setToolTip(parameter.about if parameter else "")
        self._shown = ""
        self.editingFinished.connect(self._read)

    def sizeHint(self) -> QSize:
        return QSize(look.px(9 * self.digits + 14), super().sizeHint().height())

    def show_value(self, value: Decimal | float) -> None:
        text = in_full(exact := Decimal(str(value)))
        if len(text) > self.digits:
            text = in_full(exact, spare=1)
        if text != self._shown or not self.isModified():
            self._shown = text
            self._restore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._restore()
        super().keyPressEvent(event)

    def _restore(self) -> None:
        if self.text() != self._shown:
            self.setText(self._shown)
            self.setCursorPosition(0)

    def _read(self) -> None:
        text = self.text()
        if text == self._shown:
            return
        self._restore()
        try:
            self.entered.emit(self._checked(text))
        except Refusal as error:
            # A tooltip takes "<" for markup.
            message = sentence(str(error)).replace("<", "‹")
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), message, self)

    def _checked(self, text: str) -> object:
        if self.parameter is None:
            return typed_number(text)
        high = self.parameter.reach[1] if self.parameter.high == math.inf else self.parameter.high
        return replace(self.parameter, called=self.parameter.label or self.parameter.id, high=high).checked(
            text
        )


@lru_cache(maxsize=128)
def _round_stops(low: float, high: float, *, log: bool, whole: bool, count: int = 200) -> list[Decimal]:
    """About `count` evenly spaced values, each moved to the shortest decimal near it."""
    stops = {Decimal(str(low)), Decimal(str(high))}
    for stop in range(1, count):
        share = stop / count
        value = low * (high / low) ** share if log else low + (high - low) * share
        spacing = (value * math.log(high / low) if log else high - low) / count
        nearest = shortest_decimal(value, spacing * 0.51)
        stops.add(Decimal(round(nearest)) if whole else nearest)
    return sorted(stops)


class NumberSlider(QWidget):
    """A name, a slider and a typed field. The slider stops at round numbers.

    `changed` carries the value and the gesture to pass to `Store.edit`, so that a drag is one undo step.
    """

    changed = Signal(object, object)

    def __init__(self, parameter: Number, digits: int = 0) -> None:
        super().__init__()
        self.parameter, self.name = parameter, label(parameter.label)
        self.setToolTip(parameter.about)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.slider.setAccessibleName(parameter.label)
        digits = digits or (len(str(parameter.high)) if parameter.whole else 5)
        self.field = NumberField(parameter.label, digits, parameter)
        self.setLayout(row(self.name, (self.slider, 1), self.field, spacing=6))
        self._gesture = object()
        self.show_span(*parameter.span or parameter.reach)
        self.slider.sliderPressed.connect(self._grabbed)
        self.slider.valueChanged.connect(self._slid)
        self.field.entered.connect(lambda value: self.changed.emit(value, None))

    def show_span(self, low: float, high: float) -> None:
        self.show_stops(_round_stops(low, high, log=self.parameter.log, whole=self.parameter.whole))

    def show_stops(self, stops: Sequence[Decimal]) -> None:
        """The values at which the slider stops, in ascending order."""
        self._stops = stops
        with QSignalBlocker(self.slider):
            self.slider.setRange(0, len(stops) - 1)
            self.slider.setPageStep(max(1, len(stops) // 10))

    def show_value(self, value: Decimal | float) -> None:
        self.field.show_value(value)
        if self.parameter.span and not self.slider.isSliderDown():
            # A value beyond the usual span stretches the slider to that end of the range.
            (low, high), (least, most) = self.parameter.span, self.parameter.reach
            self.show_span(low if low <= value else least, high if value <= high else most)
        exact = Decimal(str(value))
        above = bisect_left(self._stops, exact)
        beside = range(max(above - 1, 0), min(above + 1, len(self._stops)))
        with QSignalBlocker(self.slider):
            self.slider.setValue(min(beside, key=lambda i: abs(self._stops[i] - exact)))

    def _grabbed(self) -> None:
        self._gesture = object()

    def _slid(self, stop: int) -> None:
        value = type(self.parameter.default)(self._stops[stop])
        self.changed.emit(value, self._gesture if self.slider.isSliderDown() else None)
