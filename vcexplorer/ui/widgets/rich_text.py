"""A lesson's text on screen, with its formulas, and the glossary's terms explained under the pointer."""

import math
import re
from collections.abc import Iterable
from functools import partial
from html import escape
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, QUrl, Signal
from PySide6.QtGui import (
    QHelpEvent,
    QImage,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QTextBrowser, QToolTip, QWidget

from vcexplorer.core.typesetting import typeset
from vcexplorer.lessons.glossary import Term, glossary
from vcexplorer.lessons.markup import markup, set_formula
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.controls import coloured


class Passage(NamedTuple):
    html: str = ""
    drawings: tuple[tuple[bytes, bool], ...] = ()  # SVG, and whether it is within a line
    size: int = 15


def passage(text: str, size: int, colour: str) -> Passage:
    """Markdown made ready to show. It is slow and needs no Qt, so it belongs in a job."""
    html, formulas = markup(text)
    drawings = tuple(
        (set_formula(latex, partial(typeset, size=round(size * 1.14), colour=colour, inline=inline)), inline)
        for latex, inline in formulas
    )
    return Passage(html, drawings, size)


def type_size(presenting: bool, *, roomy: bool = False) -> int:
    """In a hall, a few words with room to spare are larger still."""
    return look.px((23 if roomy else 18) if presenting else 15)


def definitions(terms: Iterable[Term]) -> str:
    """HTML for a tooltip or the glossary."""
    html = ""
    for term in terms:
        aside = f"<br>{coloured(f'Elsewhere: {term.elsewhere}', 'muted')}" if term.elsewhere else ""
        html += f"<p><b>{escape(term.name)}</b><br>{escape(term.meaning)}{aside}</p>"
    return html


class RichText(QTextBrowser):
    """As tall as its text, and hidden while it has none."""

    looked_up = Signal(str)  # the name of a term that was clicked
    clicked = Signal()

    def __init__(self, name: str, parent: QWidget, *, on_paper: bool = False) -> None:
        super().__init__(parent, openLinks=False)
        self._on_paper = on_paper  # if so it is black, with sharper formulas and no terms underlined
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.document().setDocumentMargin(0)
        self._passage, self._colour = Passage(), "ink"
        self._laid_out = self._widest_formula = 0  # widths
        self.hide()

    def show_passage(self, passage: Passage, colour: str = "ink") -> None:
        self._passage, self._colour = passage, colour
        self._lay_out()
        self.setVisible(bool(passage.html))

    def loadResource(self, type: int, name: QUrl | str) -> Any:
        """Nothing is ever fetched: the formulas are put into the document beforehand."""
        return None

    def _lay_out(self) -> None:
        document, self._laid_out, self._widest_formula = self.document(), self.width(), 0
        document.clear()
        ink, gap, size = look.colour(self._colour).name(), look.px(7), self._passage.size
        ink, gap = ("black", 4) if self._on_paper else (ink, gap)
        document.setDefaultStyleSheet(
            f"p, li {{ margin: {gap}px 0 0 0; color: {ink}; font-size: {size}px; line-height: 106% }} "
            f"li {{ margin-top: {gap // 2}px }} ul, ol {{ margin: 0 }} "
            f"a {{ color: {ink}; text-decoration: none }} strong {{ font-weight: 600 }}"
        )
        document.setIndentWidth(look.px(20))
        self.setHtml(re.sub(r"<formula (\d+)>", lambda found: self._image(int(found[1])), self._passage.html))
        block, terms = document.begin(), []
        while block.isValid():
            spans: list[Any] = block.textFormats()
            terms += [
                (block.position() + each.start, each.length) for each in spans if each.format.isAnchor()
            ]
            block = block.next()
        for start, length in [] if self._on_paper else terms:
            self._underline(start, length)
        self._wrap()

    def _wrap(self) -> None:
        self._laid_out = self.width()
        self.document().setTextWidth(self.width())
        self.setFixedHeight(math.ceil(self.document().size().height()) + 1)

    def _underline(self, start: int, length: int) -> None:
        dotted, cursor = QTextCharFormat(), QTextCursor(self.document())
        dotted.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
        dotted.setUnderlineColor(look.colour("blue"))
        cursor.setPosition(start)
        cursor.setPosition(start + length, QTextCursor.MoveMode.KeepAnchor)
        cursor.mergeCharFormat(dotted)

    def _image(self, index: int) -> str:
        svg, inline = self._passage.drawings[index]
        drawing, ratio = QSvgRenderer(svg), 5 if self._on_paper else self.devicePixelRatioF()
        box = drawing.viewBoxF()
        if box.isEmpty():
            return ""
        self._widest_formula = max(self._widest_formula, math.ceil(box.width()) + 2)
        shrink = min(1, max(self.width() - 2, 1) / box.width(), look.px(200) / box.height())
        # Qt centres an image a quarter of the x-height above the baseline, where the drawing has y = 0.
        centre = -self._passage.size * 0.135 if inline else box.center().y() * shrink
        half = min(max(centre - box.top() * shrink, box.bottom() * shrink - centre), look.px(200))
        size = QSize(math.ceil(box.width() * shrink) + 1, math.ceil(2 * half) + (0 if inline else look.px(4)))
        image = QImage(size * ratio, QImage.Format.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(ratio)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            top = size.height() / 2 - centre + box.top() * shrink
            drawing.render(painter, QRectF(0.5, top, box.width() * shrink, box.height() * shrink))
        self.document().addResource(self.document().ResourceType.ImageResource, f"formula{index}", image)
        return f'<img src="formula{index}" width="{size.width()}" height="{size.height()}" align="middle">'

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.width() != self._laid_out:
            # A formula that is wider than the text is drawn smaller.
            self._lay_out() if self._widest_formula > min(self.width(), self._laid_out) else self._wrap()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (anchor := self.anchorAt(event.pos())):
            QToolTip.showText(event.globalPos(), definitions([glossary()[int(anchor)]]), self)
            return True
        return super().viewportEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.clicked.emit()
        if anchor := self.anchorAt(event.position().toPoint()):
            self.looked_up.emit(glossary()[int(anchor)].name)
