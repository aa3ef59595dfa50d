"""The points as a table, which is where those with more than three inputs are edited."""

from decimal import Decimal
from typing import Any, cast

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QFrame, QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from vcexplorer.core.charts import Table
from vcexplorer.core.errors import Refusal
from vcexplorer.core.numbers import in_full, said, within_room
from vcexplorer.core.typed import typed_number
from vcexplorer.core.words import plural, point_name, sentence
from vcexplorer.geometry.points import axis_names
from vcexplorer.model.model import Model
from vcexplorer.scene.cube import on_cube
from vcexplorer.scene.inputs import input_names, with_new_point
from vcexplorer.scene.scene import Point, Scene
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.card import Card
from vcexplorer.ui.widgets.controls import button
from vcexplorer.ui.widgets.drawing import draw_text
from vcexplorer.ui.widgets.tables import Index, Role, table_view


def points_table(scene: Scene) -> Table:
    rows = [(point_name(index), *point) for index, point in enumerate(scene.points)]
    return Table(["point", *axis_names(scene.inputs, plain=True), "label"], rows)


def _cell(value: Decimal) -> str:
    return within_room(value, 8)


class _PointCells(QAbstractTableModel):
    """A row for each point: its label, and then its coordinates."""

    def __init__(self, model: Model, parent: QTableView) -> None:
        super().__init__(parent)
        self.model, self.scene = model, model.scene

    def follow(self) -> None:
        scene = self.model.scene
        if (len(scene.points), input_names(scene)) != (len(self.scene.points), input_names(self.scene)):
            self.beginResetModel()
            self.scene = scene
            self.endResetModel()
        self.scene = scene

    def widths(self, metrics: QFontMetrics) -> list[int]:
        """What each column needs for its name and its numbers."""
        points = self.scene.points
        # Besides a few ordinary numbers, the longest are the extremes and the one that is nearest to 0.
        rows = {*range(min(len(points), 20))}
        if points:
            floats = self.scene.point_set.floats
            sizes = np.where(floats, abs(floats), np.inf)
            rows |= {*floats.argmin(axis=0), *floats.argmax(axis=0), *sizes.argmin(axis=0)}
        texts = [
            {"● 1 ✗"},
            *({_cell(points[row][axis]) for row in rows} for axis in range(self.scene.inputs)),
        ]
        names = (self.headerData(at, Qt.Orientation.Horizontal) for at in range(len(texts)))
        width = metrics.horizontalAdvance
        return [
            max(min(width(name), look.px(130)), *map(width, cells), 0) + look.px(16)
            for name, cells in zip(names, texts, strict=True)
        ]

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.scene.points)

    def columnCount(self, parent: Index | None = None) -> int:
        return self.scene.inputs + 1

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        if orientation == Qt.Orientation.Vertical:
            return point_name(section)
        # Formulas use the letters, so an input that has a name shows both.
        names = zip(axis_names(self.scene.inputs), input_names(self.scene), strict=True)
        return ("label", *(" ".join(dict.fromkeys(pair)) for pair in names))[section]

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        point, focus, axis = self.scene.points[index.row()], self.model.focus, index.column() - 1
        label, wrong = focus.mask >> index.row() & 1, focus.mistakes >> index.row() & 1
        if role == Role.EditRole:
            return in_full(point[axis])
        if role == Role.DisplayRole:
            return _cell(point[axis]) if axis >= 0 else f"{'□●'[label]} {label}{' ✗' if wrong else ''}"
        if role == Role.ToolTipRole and axis >= 0 and _cell(point[axis]) != said(point[axis]):
            return said(point[axis])
        if role == Role.ForegroundRole and axis < 0:
            return look.colour("blue" if label else "orange")
        if role == Role.BackgroundRole and (wrong or (focus.reason and index.row() in focus.reason.points)):
            return look.colour("purple", 0.12)
        return Qt.AlignmentFlag.AlignCenter if role == Role.TextAlignmentRole else None

    def setData(self, index: Index, text: Any, role: int = Role.EditRole) -> bool:
        values, axis = list(self.scene.points[index.row()]), index.column() - 1
        try:
            values[axis] = typed_number(text)
            if values[-1] not in (0, 1):
                raise Refusal("a label is 0 or 1")
            point = Point.at(values[:-1], values[-1])
        except Refusal as error:
            self.model.notice.emit(sentence(str(error)))
            return False
        edited = self.model.scene.with_point(index.row(), point)
        return self.model.store.edit(edited, "move point" if axis >= 0 else "flip label")


class _WholeCells(QStyledItemDelegate):
    """A number that would run over the table's edge becomes "…", since part of it would read as another."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view = cast(QTableView, self.parent())
        end = view.visualRect(index).center().x() + view.fontMetrics().horizontalAdvance(index.data()) / 2
        if end < view.viewport().width():
            super().paint(painter, option, index)
        else:
            shown = view.visualRect(index) & view.viewport().rect()
            draw_text(painter, shown.toRectF().center(), "…", "muted")


class CoordinatesCard(Card):
    gives_answers = False

    def __init__(self, model: Model) -> None:
        super().__init__(model, "coordinates", "Points")
        self.add = button("Add a point", self._add, kind="quiet")
        self.remove = button("Remove", self._remove, "Remove the selected point", "quiet")
        self.add_to_header(self.add, self.remove)
        self._view: QTableView | None = None  # made on first use, since the plane has no need of it
        self._measured: object = None
        self._widths: list[int] = []
        model.pointed.connect(self._follow)

    @property
    def applies(self) -> bool:
        return self.model.scene.inputs > 3 and not on_cube(self.model.scene)

    @property
    def view(self) -> QTableView:
        if not self._view:
            view = self._view = table_view("Coordinates", "Choose a cell and type a number to change it")
            view.setShowGrid(False)
            view.setStyleSheet("QHeaderView, QTableView::corner { background: transparent; border: none }")
            view.setFrameShape(QFrame.Shape.NoFrame)
            self._cells = _PointCells(self.model, view)
            view.setModel(self._cells)
            view.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
            view.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            view.horizontalHeader().geometriesChanged.connect(self._share_width)
            view.setItemDelegate(_WholeCells(view))
            view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerItem)
            view.horizontalScrollBar().valueChanged.connect(lambda _: view.viewport().update())
            view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            view.selectionModel().currentRowChanged.connect(self._chosen)
            self.set_body(view)
        return self._view

    def refresh(self) -> None:
        view, scene, selected = self.view, self.model.scene, self.model.selected
        self._cells.follow()
        self.heading.setText(f"{plural(len(scene.points), 'point')}, {scene.inputs} inputs")
        if self._measured != (measured := (scene.point_set, scene.input_names, look.sheet)):
            view.ensurePolished()
            self._measured, self._widths = measured, self._cells.widths(view.fontMetrics())
            self._share_width()
        view.verticalHeader().setMinimumSectionSize(1)
        view.verticalHeader().setDefaultSectionSize(look.px(22))
        self.remove.setEnabled(selected is not None)
        if selected is None:
            view.selectionModel().clear()
        elif selected != view.currentIndex().row():
            view.setCurrentIndex(self._cells.index(selected, 1))
        view.viewport().update()

    def _share_width(self) -> None:
        """The table scrolls sideways rather than cut a number short."""
        spare = max(0, self.view.viewport().width() - sum(self._widths))
        for at, width in enumerate(self._widths):
            self.view.setColumnWidth(at, width + spare // len(self._widths))

    def start_typing(self) -> None:
        self.model.store.set_view(card=self.key, filled="")
        self.view.setFocus()
        self.view.edit(self.view.currentIndex())

    def _chosen(self, index: QModelIndex) -> None:
        if index.isValid():
            self.model.select(index.row())

    def _add(self) -> None:
        if self.model.store.edit(with_new_point(self.model.scene), "add point"):
            self.model.select(len(self.model.scene.points) - 1)
            self.view.setFocus()

    def _remove(self) -> None:
        if (index := self.model.selected) is not None:
            self.model.store.edit(self.model.scene.with_point(index, None), "remove point")

    def table(self) -> Table:
        return points_table(self.model.scene)
