"""The answer as one running sentence: a bold start, and the rest in smaller type."""

from html import escape

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QSizePolicy, QWidget

from vcexplorer.ui.theme import look


class HeadlineText(QWidget):
    """It keeps its height, so that the plot below stays still, and shrinks its type to fit."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._parts = ("", "")
        self._document = QTextDocument(self, documentMargin=0, undoRedoEnabled=False)

    def show_text(self, lead: str, rest: str) -> None:
        self._parts = lead, rest
        self.setAccessibleName(lead + rest)
        self._fit()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        if self.height() != self.sizeHint().height():
            self.updateGeometry()

    def text(self) -> str:
        return self.accessibleName()

    def sizeHint(self) -> QSize:
        return QSize(look.px(100), look.px(50 if self.width() >= look.px(620) else 70))

    def paintEvent(self, event: QPaintEvent) -> None:
        lead, rest = map(escape, self._parts)
        self._document.setDefaultFont(look.font())
        self._document.setTextWidth(self.width())
        for shrink in (1, 0.88, 0.78, 0.7):
            large, small = (round(look.font(role).pixelSize() * shrink) for role in ("verdict", "large"))
            self._document.setHtml(
                f'<span style="color: {look.colour("ink").name()}; font-size: {small}px">'
                f'<span style="font-size: {large}px; font-weight: 600">{lead}</span>{rest}</span>'
            )
            if self._document.size().height() <= self.height():
                break
        with QPainter(self) as painter:
            self._document.drawContents(painter)
