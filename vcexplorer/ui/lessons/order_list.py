"""Lines that the learner puts in order: by dragging, with each line's arrows, or with Shift+Up and Down."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.controls import button, label
from vcexplorer.ui.widgets.drawing import draw_card
from vcexplorer.ui.widgets.layouts import column, row
from vcexplorer.ui.widgets.rich_text import Passage, RichText


class OrderLine(QWidget):
    def __init__(self, owner: "OrderList", passage: Passage) -> None:
        super().__init__(owner)
        self.owner, self.number = owner, label(role="small")
        self.number.setFixedWidth(look.px(15))
        self.text = RichText("Line", self)
        self.text.show_passage(passage)
        self.text.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.up = button("↑", lambda: self.shift(-1), "Move this line up (Shift+Up)", "choice")
        self.down = button("↓", lambda: self.shift(1), "Move this line down (Shift+Down)", "choice")
        for arrow in (self.up, self.down):
            arrow.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            arrow.setAccessibleName(arrow.toolTip())
        arrows = column(self.up, self.down, spacing=0)
        self.setLayout(row(self.number, (self.text, 1), arrows, spacing=2, margins=(look.px(6), 2, 2, 2)))
        self.setCursor(Qt.CursorShape.SizeVerCursor)
        self.setAccessibleName(self.text.toPlainText())

    @property
    def place(self) -> int:
        return self.owner.order.index(self.owner.lines.index(self))

    def shift(self, by: int) -> None:
        self.setFocus()
        self.owner.carry(self.place, self.place + by)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        by = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key()))
        if by is None:
            event.ignore()
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.shift(by)
        elif 0 <= self.place + by < len(self.owner.order):
            self.owner.at(self.place + by).setFocus()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setFocus()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        height = self.mapToParent(event.position()).y()
        above = sum(each.geometry().center().y() < height for each in self.owner.lines if each is not self)
        self.owner.carry(self.place, above)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_card(painter, self.rect(), look.pen("blue", 2) if self.hasFocus() else look.pen("control"))


class OrderList(QWidget):
    reordered = Signal(list)  # by the learner

    def __init__(self, passages: list[Passage], order: list[int], parent: QWidget) -> None:
        super().__init__(parent)
        self.locked = False
        self.lines = [OrderLine(self, passage) for passage in passages]
        self._rows = column(*self.lines, spacing=3)
        self.setLayout(self._rows)
        self.setAccessibleName("The lines to put in order")
        self.show_order(order)

    def at(self, place: int) -> OrderLine:
        return self.lines[self.order[place]]

    def show_order(self, order: list[int]) -> None:
        self.order = list(order)
        for place in range(len(order)):
            self._rows.removeWidget(line := self.at(place))
            self._rows.insertWidget(place, line)
            # Tab stops at the first line alone, and the arrow keys reach the others.
            line.setFocusPolicy(Qt.FocusPolicy.ClickFocus if place else Qt.FocusPolicy.StrongFocus)
            line.number.setText(str(place + 1))
            line.up.setEnabled(place > 0)
            line.down.setEnabled(place + 1 < len(order))
        self._rows.activate()

    def carry(self, place: int, to: int) -> None:
        if place != to and 0 <= to < len(self.order) and not self.locked:
            order = list(self.order)
            order.insert(to, order.pop(place))
            self.show_order(order)
            self.reordered.emit(order)
