"""The order in which Tab visits a window's controls."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLayout, QWidget

_CHILDREN = Qt.FindChildOption.FindDirectChildrenOnly


def move_focus(window: QWidget, *, forwards: bool) -> bool:
    """Go to the next control as they are laid out now. Qt would go by the order in which they were made."""
    widgets = [*_usable(window)][:: 1 if forwards else -1]
    after = widgets.index(focus) + 1 if (focus := window.focusWidget()) in widgets else 0
    for widget in filter(_is_stop, widgets[after:] + widgets[:after]):
        window.setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)  # so that styles show the focus
        widget.setFocus(Qt.FocusReason.TabFocusReason if forwards else Qt.FocusReason.BacktabFocusReason)
        return True
    return False


def _is_stop(widget: QWidget) -> bool:
    """Of a row of choices, Tab stops at the one that is on, and the arrow keys reach the rest."""
    if isinstance(widget, QAbstractButton) and widget.autoExclusive() and (parent := widget.parentWidget()):
        row = [
            each for each in parent.findChildren(QAbstractButton, options=_CHILDREN) if each.autoExclusive()
        ]
        if any(each.isChecked() and each.isVisible() and each.isEnabled() for each in row):
            return widget.isChecked()
    return bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus) and not widget.focusProxy()


def _usable(widget: QWidget) -> Iterator[QWidget]:
    yield widget
    for child in dict.fromkeys([*_placed(widget.layout()), *widget.findChildren(QWidget, options=_CHILDREN)]):
        if child.isVisible() and child.isEnabled() and not child.isWindow():
            yield from _usable(child)


def _placed(layout: QLayout | None) -> Iterator[QWidget]:
    for index in range(layout.count() if layout else 0):
        if layout and (item := layout.itemAt(index)):
            yield from [widget] if (widget := item.widget()) else _placed(item.layout())
