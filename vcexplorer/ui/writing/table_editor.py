"""A finite class as a grid of 0s and 1s to click or paste, beside the subsets that it shatters."""

from itertools import groupby
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from vcexplorer.classes.labellings import MAX_LISTED
from vcexplorer.classes.rules.tables import MAX_ROWS, FiniteTable, Shattering, read_table, shattering
from vcexplorer.core.errors import Refusal
from vcexplorer.core.numbers import grouped
from vcexplorer.core.words import plural, point_name, sentence
from vcexplorer.geometry.points import members
from vcexplorer.model.computed import Computed
from vcexplorer.model.model import Model
from vcexplorer.ui.dimension.standing import may_tell
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.controls import button, label
from vcexplorer.ui.widgets.layouts import column, row
from vcexplorer.ui.widgets.tables import Index, Role, table_view
from vcexplorer.ui.widgets.text import Prose
from vcexplorer.ui.writing.tables import with_table

_MOST_NAMED = 20  # subsets of one size


class _BitCells(QAbstractTableModel):
    table = FiniteTable(0, ())

    def show(self, table: FiniteTable) -> None:
        reshaped = (table.size, len(table.rows)) != (self.table.size, len(self.table.rows))
        if reshaped:
            self.beginResetModel()
        self.table = table
        if reshaped:
            self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.table.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return self.table.size

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        bit = self.table.rows[index.row()] >> index.column() & 1
        shown: dict[int, Any] = {
            Role.DisplayRole: str(bit),
            Role.TextAlignmentRole: Qt.AlignmentFlag.AlignCenter,
            Role.BackgroundRole: look.colour("one" if bit else "zero"),
        }
        return shown.get(role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        name = point_name(section) if orientation == Qt.Orientation.Horizontal else str(section + 1)
        return name if role == Role.DisplayRole else None


class TableEditor(QWidget):
    def __init__(self, model: Model) -> None:
        super().__init__()
        self.model, self.cells, self.facts = model, _BitCells(self), Prose("Shattered subsets", "small")
        self.grid = table_view(
            "Table of hypotheses", "Each row is a hypothesis. Click a digit, or press Space, to flip it"
        )
        self.grid.setStyleSheet("QHeaderView { background: transparent }")
        self.grid.setModel(self.cells)
        self.grid.clicked.connect(self._flip)
        self.grid.doubleClicked.connect(self._flip)
        self.grid.installEventFilter(self)
        self.buttons = {
            "add row": button("+", self._add_row, "Add a hypothesis", "quiet"),
            "remove row": button("−", self._remove_row, "Remove the selected row, or the last", "quiet"),
            "add point": button("+", lambda: self._resize(1), "Add a point", "quiet"),
            "remove point": button("−", lambda: self._resize(-1), "Remove the last point", "quiet"),
            "paste": button("Paste", self._paste, "Take a copied grid of 0s and 1s as the table", "quiet"),
        }
        for name, each in self.buttons.items():
            each.setAccessibleName(name)
        more, fewer, wider, narrower, paste = self.buttons.values()
        rows, points = label("Rows", "small"), label("  Points", "small")
        for caption in (rows, points):
            caption.setProperty("control", True)  # a figure leaves it out, with its buttons
        tools = row(rows, more, fewer, points, wider, narrower, None, paste, spacing=4)
        self.setLayout(column((row((self.grid, 1), (self.facts, 1)), 1), tools, spacing=4))
        self._found = Computed[Shattering](model.jobs, "subsets", self._show_facts)

    def show_table(self, table: FiniteTable) -> None:
        self.cells.show(table)
        self.grid.viewport().update()
        self.grid.horizontalHeader().setMinimumSectionSize(look.px(22))
        self.grid.verticalHeader().setMinimumSectionSize(look.px(20))
        self.grid.verticalHeader().setDefaultSectionSize(look.px(24))
        count = len(table.rows)
        allowed = count < MAX_ROWS, count > 1, table.size < MAX_LISTED, table.size > 1, True
        for each, enabled in zip(self.buttons.values(), allowed, strict=True):
            each.setEnabled(enabled)
        self._found.follow(table, lambda: shattering(table))
        self._show_facts()

    def _show_facts(self) -> None:
        if not may_tell(self.model):
            self.facts.show_paragraphs(("Which sets of points do these rows shatter?", "muted"))
        elif found := self._found.value:
            self.facts.show_paragraphs((_sauer(found), "ink"), *((line, "muted") for line in _subsets(found)))
        else:
            self.facts.show_paragraphs(("Trying every subset…", "muted"))

    def eventFilter(self, watched: Any, event: QEvent) -> bool:
        """The grid keeps Space and Paste for itself, although the menus have a use for them too."""
        if isinstance(event, QKeyEvent) and event.type() != QEvent.Type.KeyRelease:
            pasting = event.matches(QKeySequence.StandardKey.Paste)
            if pasting or event.key() == Qt.Key.Key_Space:
                event.accept()
                if event.type() == QEvent.Type.KeyPress:
                    self._paste() if pasting else self._flip(self.grid.currentIndex())
                return True
        return False

    def _edit(self, size: int, rows: list[int]) -> None:
        self.model.store.edit(
            with_table(self.model.scene, FiniteTable(size, tuple(rows))), "change the table"
        )

    def _flip(self, index: Index) -> None:
        if index.isValid():
            rows = list(self.cells.table.rows)
            rows[index.row()] ^= 1 << index.column()
            scene = self.model.scene.with_class(FiniteTable(self.cells.table.size, tuple(rows)).text)
            self.model.store.edit(scene, "change the table")

    def _add_row(self) -> None:
        """The new row is the plane's labelling, or if the table has that, the first that it lacks."""
        table = self.cells.table
        everything, known = (1 << table.size) - 1, set(table.rows)
        wanted = (self.model.scene.mask & everything, *range(min(everything, len(known)) + 1))
        self._edit(table.size, [*table.rows, next((mask for mask in wanted if mask not in known), 0)])
        self.grid.scrollToBottom()

    def _remove_row(self) -> None:
        rows = list(self.cells.table.rows)
        del rows[self.grid.currentIndex().row()]  # −1 if none is selected
        self._edit(self.cells.table.size, rows)

    def _resize(self, by: int) -> None:
        size = self.cells.table.size + by
        self._edit(size, [mask & (1 << size) - 1 for mask in self.cells.table.rows])

    def _paste(self) -> None:
        try:
            table = read_table(QGuiApplication.clipboard().text())
        except Refusal as refusal:
            self.model.notice.emit(sentence(str(refusal)))
        else:
            self._edit(table.size, list(table.rows))


def _sauer(found: Shattering) -> str:
    table, gap = found.table, found.shortfall
    verdict = f"which is {grouped(gap)} short" if gap else "and so meets the bound"
    return (
        f"The VC dimension is {found.subsets[-1].bit_count()}, so Sauer's bound allows "
        f"{plural(found.sauer_bound, 'different row')} on {plural(table.size, 'point')}. The table has "
        f"{grouped(len(table.distinct))}, {verdict}."
    )


def _subsets(found: Shattering) -> list[str]:
    """The shattered subsets, a line for each size, largest first."""
    lines = []
    for size, group in groupby(found.subsets[1:], int.bit_count):
        subsets = list(group)
        names = ["{" + ",\xa0".join(map(point_name, members(each))) + "}" for each in subsets[:_MOST_NAMED]]
        rest = f" and {grouped(len(subsets) - _MOST_NAMED)} more" if subsets[_MOST_NAMED:] else ""
        lines.append(f"Shattered sets of {size}: {', '.join(names)}{rest}.")
    return lines[::-1] or ["No point is shattered: every row is the same."]
