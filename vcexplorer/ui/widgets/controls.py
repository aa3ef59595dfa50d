"""Labels, buttons and choices.

Each signals only what the user does. `show_value` and its like display the scene and signal nothing.
"""

from collections.abc import Callable, Collection, Mapping
from html import escape
from typing import Any, Literal

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QLabel,
    QListView,
    QMenu,
    QPushButton,
    QSizePolicy,
    QStyledItemDelegate,
    QWidget,
)

from vcexplorer.ui.theme import Role, look
from vcexplorer.ui.widgets.layouts import row

Kind = Literal["", "primary", "quiet", "choice", "tab"]


def label(text: str = "", role: Role = "body", *, wrap: bool = False) -> QLabel:
    """Plain text, never markup."""
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setProperty("role", role)
    return widget


def button(
    text: str, action: Callable[[], object] | None = None, tip: str = "", kind: Kind = ""
) -> QPushButton:
    widget = QPushButton(text)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setToolTip(tip)
    widget.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    if kind:
        widget.setProperty("kind", kind)
    if action:
        widget.clicked.connect(lambda: action())
    return widget


def toggle(text: str, action: Callable[[], object], tip: str) -> QPushButton:
    """A quiet button that stays down while something is on."""
    widget = button(text, action, tip, "quiet")
    widget.setCheckable(True)
    return widget


def more_button(action: Callable[[], object], tip: str) -> QPushButton:
    """It reads "More", and while it is down, "Less"."""
    widget = toggle("More", action, tip)
    widget.toggled.connect(lambda down: widget.setText("Less" if down else "More"))
    return widget


def menu_button(text: str, tip: str, kind: Kind = "") -> tuple[QPushButton, QMenu]:
    """A button, and the empty menu that it opens."""
    widget = button(text, tip=tip, kind=kind)
    widget.setProperty("opens", True)
    widget.setMenu(menu := QMenu(widget))
    return widget, menu


def coloured(text: str, colour: str) -> str:
    """Plain text as HTML, in one of the theme's colours."""
    return f'<span style="color: {look.colour(colour).name()}">{escape(text)}</span>'


def tint(widget: QWidget, colour: str) -> None:
    """Colour a widget's text. A new style sheet is costly, so an equal one is not set again."""
    if widget.styleSheet() != (style := f"color: {look.colour(colour).name()}"):
        widget.setStyleSheet(style)


class Choices(QWidget):
    """A row of buttons of which one is on."""

    chosen = Signal(str)

    def __init__(self, name: str, options: Mapping[str, str], kind: Kind = "choice") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.buttons: dict[str, QPushButton] = {}
        self._kind, self._row = kind, row(spacing=2)
        self.setLayout(self._row)
        for index, (key, text) in enumerate(options.items()):
            self.insert(index, key, text)

    def insert(self, index: int, key: str, text: str) -> None:
        each = self.buttons[key] = button(text, lambda: self.chosen.emit(key), kind=self._kind)
        each.setCheckable(True)
        each.setAutoExclusive(True)
        self._row.insertWidget(index, each)

    def show_value(self, key: str) -> None:
        self.buttons[key].setChecked(True)


class Dropdown(QComboBox):
    """The options whose keys are in `folded` wait behind a last entry, "More…", until that is chosen."""

    chosen = Signal(object)

    def __init__(
        self, name: str, options: Mapping[Any, str] | None = None, folded: Collection[Any] = ()
    ) -> None:
        super().__init__(maxVisibleItems=24)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(name)
        self.setItemDelegate(QStyledItemDelegate(self))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._options: dict[Any, str] = {}
        self._folded: set[Any] = set()
        self._value: Any = None
        self._unfolded = False
        self.show_options(options or {}, folded)
        self.activated.connect(self._choose)

    def _choose(self, index: int) -> None:
        if index < len(self._options):
            self._value = list(self._options)[index]
            self.chosen.emit(self._value)
        else:
            self._unfolded = True
            self.removeItem(index)
            self.show_value(self._value)
            self.showPopup()

    def showPopup(self) -> None:
        view = self.view()
        assert isinstance(view, QListView)
        for index, key in enumerate(self._options):
            waits = key in self._folded and not self._unfolded
            view.setRowHidden(index, waits and index != self.currentIndex())
        super().showPopup()

    def hidePopup(self) -> None:
        super().hidePopup()
        # Qt sends no leave event once the list has closed, and the box would stay lit.
        self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)

    def show_options(self, options: Mapping[Any, str], folded: Collection[Any] = ()) -> None:
        folded = options.keys() & folded
        if (options, folded) != (self._options, self._folded):
            self._options, self._folded = dict(options), folded
            self.clear()
            self.addItems([*options.values(), *(["More…"] if folded and not self._unfolded else [])])

    def show_value(self, key: Any) -> None:
        self._value = key
        self.setCurrentIndex(list(self._options).index(key) if key in self._options else -1)
