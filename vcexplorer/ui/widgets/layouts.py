"""Rows and columns of widgets."""

from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

Part = QWidget | QLayout | None | tuple[QWidget | QLayout, int]
Margins = tuple[int, int, int, int]  # left, top, right and bottom


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], spacing: int, margins: Margins) -> Any:
    layout.setContentsMargins(*margins)
    layout.setSpacing(spacing)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


def row(*parts: Part, spacing: int = 8, margins: Margins = (0, 0, 0, 0)) -> QHBoxLayout:
    """Parts side by side. None is empty space, and a pair gives a part its stretch."""
    return _filled(QHBoxLayout(), parts, spacing, margins)


def column(*parts: Part, spacing: int = 8, margins: Margins = (0, 0, 0, 0)) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margins)


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


class Elastic(QWidget):
    """A widget that asks for no room, and fits what it shows into whatever it is given."""

    def __init__(self, name: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)


def stack(*pages: QWidget) -> QStackedWidget:
    """Pages of which one shows at a time."""
    widget = QStackedWidget()
    for page in pages:
        widget.addWidget(page)
    return widget


def scrolling(name: str, content: QLayout | None = None) -> QScrollArea:
    """An area that scrolls up and down, and never sideways."""
    area = QScrollArea(widgetResizable=True)
    area.setAccessibleName(name)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    if content is not None:
        area.setWidget(holding(content))
    return area


def hidden_on_purpose(widget: QWidget) -> bool:
    """Qt also calls a widget hidden that has only not been shown yet."""
    return widget.isHidden() and widget.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide)


def swap(old: QWidget, new: QWidget) -> None:
    """Put a widget in another's place in its layout."""
    parent = old.parentWidget()
    layout = parent.layout() if parent else None
    assert layout
    layout.replaceWidget(old, new)


def lay_out() -> None:
    """Let widgets take their places now, and not at the next turn of the event loop."""
    for _ in range(10):  # each round tells the next layout up, and there are seldom more
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
