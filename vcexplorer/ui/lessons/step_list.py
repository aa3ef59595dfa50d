"""A list in which an author retitles, reorders and removes the steps of a lesson."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from vcexplorer.core.errors import Refusal
from vcexplorer.core.words import sentence
from vcexplorer.model.saving import cause
from vcexplorer.ui.theme import look, set_up_dialog
from vcexplorer.ui.widgets.controls import button, label
from vcexplorer.ui.widgets.layouts import column, row

_INDEX = Qt.ItemDataRole.UserRole
_HOW = "Drag a step to move it, or double-click it to change its title. Every step keeps its own scene."


class StepList(QDialog):
    """`save` gets each remaining step's old index and new title. If it refuses, the list stays open."""

    def __init__(
        self, parent: QWidget, titles: Sequence[str], save: Callable[[list[tuple[int, str]]], object]
    ) -> None:
        super().__init__(parent)
        set_up_dialog(self, "Arrange the steps")
        self._save, self.steps, self.about = save, QListWidget(), label(_HOW, wrap=True)
        self.steps.setAccessibleName("Steps")
        self.steps.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.steps.setSpacing(look.px(2))
        for index, title in enumerate(titles):
            item = QListWidgetItem(title, self.steps)
            item.setData(_INDEX, index)
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
        self.steps.setCurrentRow(0)
        self.retitle = button("Retitle", lambda: self.steps.editItem(self.steps.currentItem()))
        self.up = button("Move up", lambda: self._move(-1))
        self.down = button("Move down", lambda: self._move(1))
        self.remove = button("Remove", self._remove)
        self.save = button("Save", self._finish, kind="primary")
        self.save.setDefault(True)
        tools = row(self.retitle, self.up, self.down, self.remove, None, button("Cancel", self.reject))
        tools.addWidget(self.save)
        self.setLayout(column(self.about, (self.steps, 1), tools, spacing=12, margins=(16, 16, 16, 16)))
        self.resize(look.px(600), look.px(420))

    def _move(self, by: int) -> None:
        if 0 <= (place := self.steps.currentRow() + by) < self.steps.count():
            self.steps.insertItem(place, self.steps.takeItem(place - by))
            self.steps.setCurrentRow(place)

    def _remove(self) -> None:
        if self.steps.count() > 1:
            self.steps.takeItem(self.steps.currentRow())
        self.remove.setEnabled(self.steps.count() > 1)

    def _finish(self) -> None:
        self.steps.setFocus()  # which enters a title that is being typed
        items = map(self.steps.item, range(self.steps.count()))
        try:
            self._save([(item.data(_INDEX), item.text().strip()) for item in items])
        except (OSError, Refusal) as error:
            self.about.setText(sentence(f"Not saved: {cause(error)}"))
        else:
            self.accept()
