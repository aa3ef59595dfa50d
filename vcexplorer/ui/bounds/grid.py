"""A table of coloured text, whose first column may have ticks."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPen
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
)

from vcexplorer.ui.theme import look

CELL_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


class Ticks(QStyledItemDelegate):
    """Draws a ticked box's tick with a pen, since a style sheet's image would be a bitmap in an export."""

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().paint(painter, option, index)
        if index.data(Qt.ItemDataRole.CheckStateRole) in (Qt.CheckState.Checked, Qt.CheckState.Checked.value):
            from PySide6.QtWidgets import QStyle  # slow to load, and the first screen has no ticks

            table, styled = self.parent(), QStyleOptionViewItem(option)
            assert isinstance(table, QTableWidget)
            self.initStyleOption(styled, index)
            box = QRectF(
                table.style().subElementRect(QStyle.SubElement.SE_ItemViewItemCheckIndicator, styled, table)
            )
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(Qt.GlobalColor.white, box.width() / 8))
            corners = ((0.24, 0.52), (0.43, 0.7), (0.76, 0.32))
            painter.drawPolyline([box.topLeft() + QPointF(x, y) * box.width() for x, y in corners])
            painter.restore()


class CellGrid(QTableWidget):
    """Rows of text that change in place, so that a drag repaints only the cells that it alters."""

    copied = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setItemDelegateForColumn(0, Ticks(self))
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self._header: Sequence[str] = ()

    def show_rows(self, header: Sequence[str], rows: Sequence[Sequence[tuple[str, str]]]) -> None:
        """Each cell is its text and its colour."""
        self.setRowCount(len(rows))
        if header != self._header:
            self._header = header
            self.setColumnCount(len(header))
            self.setHorizontalHeaderLabels(header)
        if self.verticalHeader().defaultSectionSize() != look.px(22):
            self.verticalHeader().setDefaultSectionSize(look.px(22))
        for line, cells in enumerate(rows):
            for place, (text, colour) in enumerate(cells):
                item = self.cell(line, place)
                item.setText(text)
                item.setToolTip(f"<p>{text.replace('<', '&lt;')}</p>" if len(text) > 20 else "")
                item.setForeground(look.colour(colour))

    def cell(self, line: int, place: int) -> QTableWidgetItem:
        if (item := self.item(line, place)) is None:
            self.setItem(line, place, item := QTableWidgetItem())
            item.setFlags(CELL_FLAGS)
        return item

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copied.emit()
            return
        if event.key() == Qt.Key.Key_Space:
            self.setCurrentCell(self.currentRow(), 0)
        super().keyPressEvent(event)
