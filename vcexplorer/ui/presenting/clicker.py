"""A clicker's keys while presenting: arrows go on and back as the page keys do, and "." or B blanks.

A clicker looks like a keyboard, so the same keys edit only once the lecturer has used a key that no clicker
has. Dragging a point and then walking away leaves them with the clicker.
"""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QPlainTextEdit, QTextEdit, QWidget

from vcexplorer.ui.window import MainWindow

Key, Type = Qt.Key, QEvent.Type
_TURNS: dict[int, str] = {
    **dict.fromkeys((Key.Key_Right, Key.Key_Down, Key.Key_PageDown), "PgDown"),
    **dict.fromkeys((Key.Key_Left, Key.Key_Up, Key.Key_PageUp), "PgUp"),
}
_BLANKS = (Key.Key_Period, Key.Key_B)
_START_EDITING = (Key.Key_Comma, Key.Key_N, Key.Key_Insert, Key.Key_Tab, Key.Key_Backtab)
_FIELDS = (QLineEdit, QAbstractSpinBox, QTextEdit, QPlainTextEdit)


class Blank(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)


class Clicker(QObject):
    """It sees the keys before any widget or shortcut does."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.window, self.blank = window, Blank(window)
        self.blank.setCursor(Qt.CursorShape.BlankCursor)
        self.blank.hide()
        self._editing = False  # the keyboard has taken the keys
        self._entered = False  # what was typed in the field in focus has been entered
        window.presenting_changed.connect(self._rest)
        window.model.store.histories.activeStackChanged.connect(self._rest)
        window.windowHandle().installEventFilter(self)

    def _rest(self) -> None:
        self._editing = False
        self.blank.hide()

    @property
    def _typing(self) -> bool:
        field = self.window.focusWidget()
        return isinstance(field, _FIELDS) and not (field.isReadOnly() or self._entered)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind not in (Type.MouseButtonPress, Type.ShortcutOverride, Type.KeyPress):
            return False
        if not self.window.presenting or QApplication.activePopupWidget() or QApplication.activeModalWidget():
            return False
        blanked = self.blank.isVisible()
        if not isinstance(event, QKeyEvent):
            self._entered = False
            self._rest()
            return blanked
        if kind == Type.ShortcutOverride:
            event.setAccepted(taken := blanked or self._is_clicker(event))
            return taken
        if blanked:
            self.blank.setVisible(event.isAutoRepeat())
        elif not self._is_clicker(event):
            return self._note(event)
        elif not event.isAutoRepeat():
            self._act(event.key())
        return True

    def _is_clicker(self, event: QKeyEvent) -> bool:
        plain = event.modifiers() in (Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.KeypadModifier)
        return plain and event.key() in (*_TURNS, *_BLANKS) and not (self._editing or self._typing)

    def _note(self, event: QKeyEvent) -> bool:
        """Follow what the keyboard is doing, and say whether the key is used up."""
        if event.key() == Key.Key_Escape and self._editing:
            self._editing = False
            self.window.model.select(None)
            return True
        if event.key() in _START_EDITING and not self._typing:
            self._editing = True
        if event.text():
            in_line = isinstance(self.window.focusWidget(), QLineEdit | QAbstractSpinBox)
            self._entered = in_line and event.key() in (Key.Key_Return, Key.Key_Enter)
        return False

    def _act(self, key: int) -> None:
        if key in _BLANKS:
            self.blank.setGeometry(self.window.rect())
            self.blank.raise_()
            self.blank.show()
        else:
            wanted = QKeySequence(_TURNS[key])
            next(action for action in self.window.actions() if wanted in action.shortcuts()).trigger()
