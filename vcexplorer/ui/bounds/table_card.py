"""Every bound on the question with its value. A tick plots it, and selecting it explains it."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QTableWidgetItem

from vcexplorer.core.charts import Table
from vcexplorer.core.numbers import rounded
from vcexplorer.model.model import Model
from vcexplorer.scene.spreadsheet import tabbed
from vcexplorer.theory.bounds import bounds_for
from vcexplorer.theory.curves import network_table
from vcexplorer.theory.question import Answer, Question
from vcexplorer.ui.bounds.base import BoundsCard
from vcexplorer.ui.bounds.grid import CELL_FLAGS, CellGrid
from vcexplorer.ui.region import local_decimal_mark
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.controls import Choices, button, label, more_button
from vcexplorer.ui.widgets.layouts import column
from vcexplorer.ui.widgets.text import Line

_COLOURS = {"upper": "blue", "lower": "orange"}
_READING = (
    "Each row is a different proof, and all are true at once: a sharper proof finds that fewer examples are "
    "enough. “Needed” is what no proof can get below."
)


def _cells(answer: Answer, unknown: str) -> list[tuple[str, str]]:
    name, role = answer.bound.name, answer.role
    if answer.value is None:
        return [(name, "muted"), (role or answer.why_not, "muted")]
    value = answer.text(4, longest=1e11)
    if answer.vacuous:
        return [(name, "ink"), ("vacuous" if answer.value in (0, 1) else f"vacuous: {value}", "muted")]
    joined = (
        f"{role} {value}" if unknown != "n" and answer.bound.direction in _COLOURS else f"{role}: {value}"
    )
    return [(name, "ink"), (joined, _COLOURS.get(answer.bound.direction, "muted"))]


class TableCard(BoundsCard):
    def __init__(self, model: Model) -> None:
        super().__init__(model, "bounds-table", "Each bound")
        self.bounds, self.nets = CellGrid("Every bound"), CellGrid("VC bounds by the number of hidden units")
        self.bounds.currentCellChanged.connect(self._select)
        self.bounds.itemChanged.connect(self._tick)
        self.layout_choice = Choices("Table", {"bounds": "By bound", "hidden": "By k"})
        self.layout_choice.chosen.connect(
            lambda key: self.edit("change the table", by_hidden=key == "hidden", selected="")
        )
        self.copy = button("Copy", self._copy, "Copy the table, to paste into a spreadsheet", "quiet")
        self.add_to_header(self.layout_choice)
        self.more = more_button(lambda: self.show_question(self.question), "List every bound")
        self.add_to_header(self.more, self.copy)
        self.caution = Line()
        self.caution.show_text("R(k, d) counts regions, and is no lower bound on VCdim.")
        self.reading = label(_READING, "small", wrap=True)
        for grid in (self.bounds, self.nets):
            grid.copied.connect(self._copy)
        self.set_body(column((self.bounds, 1), (self.nets, 1), self.caution, self.reading, spacing=2))
        self._ids: list[str] = []

    def hasHeightForWidth(self) -> bool:
        """With wrapped text in it, Qt would give this card all the height it likes, at the plot's cost."""
        return False

    def _has_nets(self, question: Question) -> bool:
        return question.setting.id == "vc" and question.problem.capacity.architecture is not None

    def table(self) -> Table:
        question = self.question
        by_hidden = self._has_nets(question) and self.section.by_hidden
        return network_table(question.problem) if by_hidden else question.table()

    def show_question(self, question: Question) -> None:
        by_hidden = self._has_nets(question) and self.section.by_hidden
        self.layout_choice.setVisible(self._has_nets(question))
        self.layout_choice.show_value("hidden" if by_hidden else "bounds")
        self.copy.setEnabled(not self.concealed)
        self.bounds.setVisible(not by_hidden)
        self.more.setVisible(not by_hidden)
        self.reading.setVisible(
            question.unknown == "n" and bool(question.best("lower")) and not self.more.isChecked()
        )
        self.nets.setVisible(by_hidden)
        self.caution.setVisible(by_hidden and question.answer("regions").value is not None)
        if by_hidden:
            self._show_nets(self.table(), question.problem.net.hidden)
        else:
            with QSignalBlocker(self.bounds):
                self._show_bounds(question)

    def _show_nets(self, table: Table, hidden: int) -> None:
        rows = [
            [(rounded(value, figures=3, longest=1e7) if value else "–", "ink") for value in row]
            for row in table.rows
        ]
        self.nets.show_rows(table.header, rows)
        self.nets.resizeColumnsToContents()
        self.nets.setCurrentCell([row[0] for row in table.rows].index(hidden), 0)

    def _first(self, question: Question) -> list[Answer]:
        """The usual bounds that apply, those that the headline quotes, and any that the user has picked."""
        quoted = (question.best("upper"), question.best("lower"), self.section.selection(question))
        picked = {*self.section.show, *(answer.bound.id for answer in quoted if answer)}
        usual = {bound.id for bound in bounds_for(question.setting.id) if bound.default}
        ranked = question.ranked(picked | usual)
        return [answer for answer in ranked if answer.bound.id in picked or answer.value is not None]

    def _show_bounds(self, question: Question) -> None:
        first, shown = self._first(question), self.section.shown
        self.more.setEnabled(len(first) < len(bounds_for(question.setting.id)))
        answers = question.ranked() if self.more.isChecked() else first
        self._ids = [answer.bound.id for answer in answers]
        self.bounds.show_rows(
            ["plot", question.unknown_label], [_cells(answer, question.unknown) for answer in answers]
        )
        self.bounds.setColumnWidth(0, look.px(208))
        for line, answer in enumerate(answers):
            item, plottable = self.bounds.cell(line, 0), answer.bound.direction != "statement"
            state = Qt.CheckState.Checked if answer.bound.id in shown else Qt.CheckState.Unchecked
            item.setFlags(CELL_FLAGS | Qt.ItemFlag.ItemIsUserCheckable if plottable else CELL_FLAGS)
            item.setData(Qt.ItemDataRole.CheckStateRole, state.value if plottable else None)
        line = self._ids.index(self.section.selection(question).bound.id)
        if self.bounds.currentRow() != line or not self.bounds.selectedItems():
            self.bounds.setCurrentCell(line, 0)

    def _select(self, line: int) -> None:
        if line >= 0:
            # One gesture for all, so that reading down the table makes one undo step.
            self.edit("select a bound", self, selected=self._ids[line])

    def _tick(self, item: QTableWidgetItem) -> None:
        id, wanted = self._ids[item.row()], item.checkState() == Qt.CheckState.Checked
        self.edit(f"{'show' if wanted else 'hide'} a bound", selected=id, **self.section.showing(id, wanted))

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(tabbed(self.table(), local_decimal_mark()))
        self.model.notice.emit("The table is copied. Paste it into a spreadsheet.")
