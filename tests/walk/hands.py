"""Clicks, drags and keys on whatever is in front, with no knowledge of what they mean."""

import time

from PySide6.QtCore import (
    QPoint,
    QPointF,
    Qt,
)
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QScrollBar,
    QSlider,
)

from tests import gestures
from vcexplorer.ui.canvas.canvas import Canvas
from vcexplorer.ui.widgets.card import Card

TYPED = ["0", "1", "2", "3", "7", "20", "-1", "0.5", "0,25", "0.05", "0.999", "1e-9", "1e9", "1e49", "10000"]
TYPED += ["1e999999999", "nan", "1,000", "x", "<b>", "C(9,2)", "1/3", "25%", "14", "Zoë"]
KEYS = ["N", "N", "Space", "Del", "Left", "Right", "Up", "Down", ".", ",", "+", "-", "Tab", "Tab", "Esc"]
KEYS += ["Return", "Home", "End", "PgUp", "PgDown", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y"]
KEYS += ["E", "0", "B", "Shift+N", "Ctrl+0", "Ctrl+J", "Ctrl+.", "Ctrl+Return", "Alt+Right"]


class Hands:
    """A subclass supplies `rng`, the main `window` in use, and `front`, which may be a dialog over it."""

    doing = ""

    def pick(self, kind):
        QApplication.processEvents()
        front = self.front
        found = [
            w
            for w in front.findChildren(kind)
            if w.isVisible() and w.isEnabled() and w.window() is front
            if w.isAncestorOf(front.childAt(w.mapTo(front, w.rect().center())))
        ]
        if found:
            widget = self.rng.choice(found)
            self.doing += f" {widget.accessibleName() or getattr(widget, 'text', str)()}"
            return widget
        return None

    def spot(self, widget):
        return QPointF(self.rng.uniform(0, widget.width()), self.rng.uniform(0, widget.height()))

    def press_button(self):
        if button := self.pick(QAbstractButton):
            gestures.press(button)
            gestures.release(button)

    def choose(self):
        if (box := self.pick(QComboBox)) and box.count():
            box.setCurrentIndex(index := self.rng.randrange(box.count()))
            self.doing += f" {box.currentText()}"
            if box.model().flags(box.model().index(index, 0)) & Qt.ItemFlag.ItemIsEnabled:
                box.activated.emit(index)

    def use_menu(self, menu=None):
        if self.front is not self.window:
            return
        menu = menu or self.window.menuBar()
        if isinstance(menu, QMenu):
            menu.aboutToShow.emit()
        entries = [
            a
            for a in menu.actions()
            if a.text() and a.isEnabled() and a.isVisible() and "Quit" not in a.text()
        ]
        if entries:
            entry = self.rng.choice(entries)
            self.doing += f" › {entry.text()}"
            inner = next((m for m in self.window.findChildren(QMenu) if m.menuAction() is entry), None)
            self.use_menu(inner) if inner else entry.trigger()

    def click_card(self):
        if card := self.pick(Card):
            at, button = self.spot(card), self.rng.choice([gestures.LEFT] * 9 + [Qt.MouseButton.RightButton])
            if isinstance(card.childAt(at.toPoint()), QScrollBar):
                button = gestures.LEFT  # its menu would wait for an answer before the press returns
            gestures.press(card, at, button)
            gestures.release(card, at, button)

    def drag_on_card(self):
        if card := self.pick(Card):
            gestures.drag(card, self.spot(card), self.spot(card), steps=2)

    def drag_point(self):
        if (canvas := self.pick(Canvas)) and hasattr(canvas, "pixels"):
            inside = [p for p in canvas.pixels() if abs(p.x()) + abs(p.y()) < 1e6]
            if inside := [p for p in inside if canvas.rect().contains(p.toPoint())]:
                start = self.rng.choice(inside)
                gestures.drag(canvas, start, self.rng.choice([start, self.spot(canvas)]), steps=2)

    def click_cell(self):
        if view := self.pick(QAbstractItemView):
            gestures.click(view.viewport(), self.spot(view.viewport()))
            gestures.keys(self.front, self.rng.choice(["Down", "Space", "Return", "1", "0", "Del", "Ctrl+V"]))

    def double_click(self):
        if card := self.pick(Card):
            at = card.mapTo(self.front, self.spot(card)).toPoint()
            QTest.mouseDClick(self.front.windowHandle(), gestures.LEFT, gestures.PLAIN, at)

    def write_words(self):
        if (box := self.pick(QPlainTextEdit)) and not box.isReadOnly():
            box.setFocus()
            box.insertPlainText(self.rng.choice(TYPED))

    def drag_slider(self):
        if slider := self.pick(QSlider):
            slider.setFocus()
            # Through the window, since a file that finishes loading in mid-drag may take the slider away.
            ends = (slider.mapTo(self.front, self.spot(slider)) for _ in range(2))
            gestures.drag(self.front, *ends, steps=2)
            gestures.keys(self.front, self.rng.choice(["Left", "Right", "Home", "End"]))

    def type_number(self):
        if field := self.pick(QLineEdit):
            self.type(field, self.rng.choice(TYPED))

    def type(self, field, text):
        self.doing += f" {text}"
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text) if text.isascii() else field.insert(text)
        if self.rng.random() < 0.8:
            QTest.keyClick(field, Qt.Key.Key_Return)

    def press_key(self):
        self.doing += " " + (key := self.rng.choice(KEYS))
        gestures.keys(self.front, key)

    def scroll(self):
        if card := self.pick(Card):
            target = card.childAt(self.spot(card).toPoint()) or card
            held = self.rng.choice([gestures.PLAIN, Qt.KeyboardModifier.ControlModifier])
            at, turn = self.spot(target), QPoint(0, self.rng.choice([-1200, -120, 120, 1200]))
            phase = Qt.ScrollPhase.NoScrollPhase
            QApplication.sendEvent(
                target, QWheelEvent(at, at, QPoint(), turn, Qt.MouseButton.NoButton, held, phase, False)
            )

    def pause(self):
        for _ in range(10):
            time.sleep(0.004)
            QApplication.processEvents()
