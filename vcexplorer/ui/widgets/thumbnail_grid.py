"""A scrolling grid of thumbnails, of which one is chosen by mouse or arrow keys.

Qt's list views keep a position for every item. This works positions out, so a million are no burden.
"""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QSizePolicy

from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.drawing import SMOOTH

EVEN_ROWS = "even_rows"  # a property of a window whose grids are drawn for a page
_GAP = 5


class ThumbnailGrid(QAbstractScrollArea):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.count, self.columns, self.cell = 0, 1, QSizeF(1, 1)

    def index(self) -> int | None:
        """Where the chosen thumbnail stands."""
        raise NotImplementedError

    def choose(self, index: int) -> None:
        raise NotImplementedError

    def cell_rect(self, index: int) -> QRectF:
        line, place = divmod(index, self.columns)
        top = line * (self.cell.height() + _GAP) - self.verticalScrollBar().value()
        return QRectF(QPointF(2 + place * (self.cell.width() + _GAP), 2 + top), self.cell)

    def arrange(self, smallest: int, largest: int, flattest: float, usual: float, tallest: float) -> bool:
        """Take the largest cells with which all fit, or else the smallest, and say if their size changed.

        `smallest` and `largest` are widths in pixels. The other three are a cell's height over its width.
        """
        width, height = self.viewport().width() - 4 + _GAP, self.viewport().height() - 4 + _GAP
        most = max(1, width // (smallest + _GAP))

        def cell(columns: int) -> tuple[int, int, int]:
            across, lines = max(width // columns - _GAP, 2), max(1, -(-self.count // columns))
            return across, min(height // lines - _GAP, int(across * tallest)), lines

        choices = range(min(most, -(-width // max(largest, 1)) or 1), most + 1)
        fitting = [columns for columns in choices if cell(columns)[1] >= cell(columns)[0] * flattest]
        # Rows of one length are worth smaller cells, as long as they still fill most of the height.
        even = [columns for columns in fitting if not self.count % columns]
        even = [columns for columns in even if (cell(columns)[1] + _GAP) * cell(columns)[2] >= 0.75 * height]
        self.columns = (even or fitting or [most])[0]
        if fitting and not even and self.window().property(EVEN_ROWS):
            # On a slide, or in a figure of the grid alone, they are worth blank room and flatter cells.
            tall = {each: cell(each)[1] for each in choices if cell(each)[1] >= cell(each)[0] / 2}
            even = [each for each in tall if not self.count % each and tall[each] >= 0.6 * tall[fitting[0]]]
            self.columns = max(even, key=tall.__getitem__, default=self.columns)
        across, down, lines = cell(self.columns)
        if not fitting:
            # Whole rows fill the height, so that none is cut in two.
            down = max(height // max(1, round(height / (across * usual + _GAP))) - _GAP, 2)
        bar, needed = self.verticalScrollBar(), lines * (down + _GAP)
        changed, self.cell = QSizeF(across, down) != self.cell, QSizeF(across, down)
        if changed:
            bar.setValue(0)
        bar.setRange(0, max(0, needed - height))
        bar.setSingleStep((down + _GAP) // 3)
        bar.setPageStep(height)
        bar.setEnabled(needed > height)
        return changed

    def scroll_to(self, index: int | None) -> None:
        if index is not None:
            rect, bar = self.cell_rect(index), self.verticalScrollBar()
            shift = min(rect.top() - 2, max(0, rect.bottom() + 2 - self.viewport().height()))
            bar.setValue(bar.value() + round(shift))

    def on_screen(self) -> range:
        pitch, top = int(self.cell.height()) + _GAP, self.verticalScrollBar().value()
        last = min(self.count, ((top + self.viewport().height()) // pitch + 1) * self.columns)
        return range(top // pitch * self.columns, last)

    def outline(self, painter: QPainter, index: int) -> None:
        """Mark a thumbnail as the chosen one."""
        painter.setRenderHint(SMOOTH)
        painter.setPen(look.pen("blue" if self.hasFocus() else "ink", 3))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(self.cell_rect(index), 5, 5)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        under = [index for index in self.on_screen() if self.cell_rect(index).contains(event.position())]
        if under and event.button() == Qt.MouseButton.LeftButton:
            self.choose(under[0])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index, key = self.index(), Qt.Key
        steps = {key.Key_Left: -1, key.Key_Right: 1, key.Key_Up: -self.columns, key.Key_Down: self.columns}
        targets = {each: 0 if index is None else index + step for each, step in steps.items()}
        target = (targets | {key.Key_Home: 0, key.Key_End: self.count - 1}).get(key(event.key()))
        if target is None:
            super().keyPressEvent(event)
        elif 0 <= target < self.count:
            self.choose(target)
