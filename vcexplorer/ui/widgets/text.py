"""Text that changes as the scene does, without moving the layout."""

import re
from html import escape

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QTextBrowser, QWidget

from vcexplorer.ui.theme import TONES, Role, look
from vcexplorer.ui.widgets.drawing import elided

# The space inside (1.5, −2), and those on either side of ≥ and ≤.
_UNBROKEN = re.compile(r"(?<=\d,) (?=−?[\d.]+\))|(?<=[≥≤]) | (?=[≥≤])")

_LEAST_SHRINK = {"verdict": 0.7, "heading": 0.6}


class Line(QWidget):
    """One line in up to three parts: a quiet lead, a bold answer with its sign, and a plain tail.

    It shrinks a little to fit, and is then cut short, with the whole text as its tooltip.
    """

    def __init__(self, role: Role = "small") -> None:
        super().__init__()
        self.role: Role = role
        self._parts = ("", "", "", "ink")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_text(self, lead: str = "", answer: str = "", tail: str = "", tone: str = "open") -> None:
        sign, colour = TONES[tone]
        parts = (lead, f"{sign} {answer}".strip(), tail, colour)
        if parts != self._parts:
            self._parts = parts
            self.setAccessibleName(" ".join(filter(None, (lead, answer, tail))))
            self.update()

    def text(self) -> str:
        return self.accessibleName()

    def sizeHint(self) -> QSize:
        return QSize(look.px(100), round(look.font(self.role).pixelSize() * 1.35))

    def paintEvent(self, event: QPaintEvent) -> None:
        lead, answer, tail, colour = self._parts
        pieces = [
            (lead, QFont(look.font("title" if self.role == "verdict" else self.role)), "muted"),
            (answer, QFont(look.font(self.role, bold=True)), colour),
            (tail, QFont(look.font(self.role)), "ink"),
        ]
        pieces = [(text + " ", font, shade) for text, font, shade in pieces if text]
        needed = sum(QFontMetricsF(font).horizontalAdvance(text) + 2 for text, font, _ in pieces)
        shrink = max(min(1, self.width() / max(needed, 1)), _LEAST_SHRINK.get(self.role, 0.9))
        self.setToolTip(f"<p>{escape(self.text())}</p>" if needed * shrink > self.width() + 1 else "")
        x = 0.0
        with QPainter(self) as painter:
            for text, font, shade in pieces:
                font.setPixelSize(int(font.pixelSize() * shrink))
                metrics = QFontMetricsF(font)
                painter.setFont(font)
                painter.setPen(look.colour(shade))
                shown = elided(metrics, text.rstrip(), self.width() - x)
                painter.drawText(QPointF(x, round(self.height() * 0.76)), shown)
                x += metrics.horizontalAdvance(text) + 2


class Prose(QTextBrowser):
    """Paragraphs of plain text, each with its colour, that scroll if they must."""

    def __init__(self, name: str, role: Role = "large") -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(name)
        self.document().setDocumentMargin(0)
        self.role: Role = role
        self._html = ""

    def show_paragraphs(self, *paragraphs: tuple[str, str]) -> None:
        size, gap = look.font(self.role).pixelSize(), look.px(8)
        html = "".join(
            f'<p style="color: {look.colour(colour).name()}; font-size: {size}px; line-height: 112%; '
            f'margin: {gap if index else 0}px 0 0 0">{escape(_UNBROKEN.sub(chr(0xA0), text))}</p>'
            for index, (text, colour) in enumerate(paragraphs)
            if text
        )
        if html != self._html:
            self._html = html
            self.setHtml(html)
