"""The preview of a table: its rows as read, beside the choices that say how to read them."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QSize, Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QScrollArea, QTableView, QWidget

from vcexplorer.core.errors import Refusal
from vcexplorer.core.words import cut_short, sentence
from vcexplorer.scene.tables.cells import distinct, label_value
from vcexplorer.scene.tables.choices import NONE, TableChoices
from vcexplorer.scene.tables.proposal import Proposal
from vcexplorer.ui.theme import look, set_up_dialog
from vcexplorer.ui.widgets.controls import Dropdown, button, label
from vcexplorer.ui.widgets.layouts import column, holding, row, scrolling
from vcexplorer.ui.widgets.tables import Index, Role

_LINES_OFFERED, _VALUES_OFFERED = 100, 200
_TITLES = {
    "sheet": "Sheet",
    "label": "Label",
    "positive": "Counts as 1",
    "header": "Header",
    "start": "First point",
    "decimal": "Decimal mark",
    "hash_rows": "Rows with #",
}


class _Rows(QAbstractTableModel):
    """Every row but the header. Those that give no point are struck out."""

    def __init__(self, proposal: Proposal, parent: QWidget) -> None:
        super().__init__(parent)
        self.reading, layout = proposal.reading, proposal.reading.layout
        self.rows = [each for each in proposal.grid.rows if each.line != layout.header]
        faulty = proposal.sample.incomplete if proposal.sample else {}
        self.used = {each.line for each in layout.rows} - {*faulty}
        self.one = None if self.reading.positive is None else label_value(self.reading.positive)

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.reading.layout.names)

    def headerData(self, at: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role != Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return f" {self.rows[at].line} "
        use = "input" if at in self.reading.inputs else "label" if at == self.reading.label else "not used"
        return f"{cut_short(self.reading.layout.name(at))}\n{use}"

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in (Role.DisplayRole, Role.ForegroundRole, Role.BackgroundRole, Role.FontRole):
            return None
        line, at = self.rows[index.row()], index.column()
        cell, used = line.cell(at), line.line in self.used
        is_label = used and at == self.reading.label
        is_one = is_label and label_value(cell) == self.one
        if role == Role.DisplayRole:
            return cut_short(cell) + (f"  →  {int(is_one)}" if is_label and cell != str(int(is_one)) else "")
        if role == Role.ForegroundRole:
            return look.colour("ink" if is_label or (used and at in self.reading.inputs) else "muted")
        if role == Role.BackgroundRole:
            return look.colour("one" if is_one else "zero") if is_label else None
        font = QFont(look.font())
        font.setStrikeOut(not used)
        return font


class TablePreview(QDialog):
    def __init__(self, parent: QWidget, proposal: Proposal, then: Callable[[Proposal], object]) -> None:
        super().__init__(parent)
        set_up_dialog(self, "Read a table")
        self.proposal = proposal
        self.accepted.connect(lambda: then(self.proposal))
        self.doubts, self.result_text = label(wrap=True), label(wrap=True)
        self.result_text.setMinimumHeight(look.px(40))
        self.view = QTableView(cornerButtonEnabled=False, wordWrap=False)
        self.view.setTabKeyNavigation(False)
        self.view.setAccessibleName("The rows as read")
        self.view.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.view.horizontalHeader().setResizeContentsPrecision(20)
        self.view.horizontalHeader().setStretchLastSection(True)
        self.view.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        card = look.colour("card").name()
        self.view.setStyleSheet(
            f"QHeaderView, QTableCornerButton::section {{ background: {card}; border: none; }}"
        )
        self.boxes: list[QCheckBox] = []
        self.inputs = scrolling("Inputs")
        self.inputs.setFrameShape(QScrollArea.Shape.NoFrame)
        self.inputs.setMinimumHeight(look.px(90))
        self.fields = {choice: Dropdown(title) for choice, title in _TITLES.items()}
        self.form = QFormLayout()
        for choice, field in self.fields.items():
            field.chosen.connect(lambda value, choice=choice: self._choose(choice, value))
            self.form.addRow(label(_TITLES[choice]), field)
        self.skip = QCheckBox("Leave out incomplete rows")
        self.skip.clicked.connect(lambda on: self._choose("skip_incomplete", on))
        self.take = button("Open", self.accept, kind="primary")
        side = column(label("Inputs"), (self.inputs, 1), self.form, self.skip)
        layout = column(
            label("Is this how to read the table?", "large"),
            (row(side, (column(self.doubts, (self.view, 1)), 1), spacing=16), 1),
            row((self.result_text, 1), button("Cancel", self.reject), self.take),
            spacing=12,
        )
        layout.setContentsMargins(16, 16, 16, 16)
        self.setLayout(layout)
        self.take.setDefault(True)
        self.resize((QSize(980, 580) * look.scale).boundedTo(parent.size()))
        self._show()

    def _tick(self) -> None:
        """The inputs keep the order in which they were ticked, so that either can be x."""
        ticked = [at for at, box in enumerate(self.boxes) if box.isChecked()]
        kept = [at for at in self.proposal.reading.inputs if at in ticked]
        self._choose("columns", tuple(str(at + 1) for at in dict.fromkeys(kept + ticked)))

    def _choose(self, choice: str, value: Any) -> None:
        """A choice of columns changes nothing else on screen, except that no column can have two uses."""
        choices, reading = self.proposal.choices, self.proposal.reading
        if choice == "sheet":
            choices = TableChoices()
        elif choice in ("header", "start", "hash_rows"):
            choices = choices._replace(columns=None, label=None, positive=None)
            choices = choices._replace(start=None) if choice == "header" else choices
        elif choice in ("columns", "label", "positive"):
            was = NONE if reading.label is None else str(reading.label + 1)
            inputs = value if choice == "columns" else [str(at + 1) for at in reading.inputs]
            now = value if choice == "label" else NONE if was in inputs else was
            choices = choices._replace(
                columns=tuple(each for each in inputs if each != now),
                label=now,
                positive=choices.positive if now == was else None,
            )
        try:
            self.proposal = self.proposal.revised(choices._replace(**{choice: value}))
        except Refusal as refusal:
            self._show()
            self.result_text.setText(f"That choice was not taken: {refusal}.")
        else:
            self._show()

    def _show(self) -> None:
        proposal, reading, sample = self.proposal, self.proposal.reading, self.proposal.sample
        layout, doubted = reading.layout, {doubt.choice for doubt in proposal.doubts}
        causes = "\n".join(f"•  {sentence(doubt.cause)}" for doubt in proposal.doubts)
        self.doubts.setText(causes or "Inputs place each point, and the label says whether it is a 1 or a 0.")
        self.result_text.setText(sample.note if sample else "✗ " + sentence(proposal.fault))
        self.take.setEnabled(sample is not None)
        self._show_inputs()
        lines = {each.line: f"line {each.line}" for each in proposal.grid.rows[:_LINES_OFFERED]}
        lines |= {line: f"line {line}" for line in (layout.header, layout.rows[0].line) if line}
        names = {str(at + 1): cut_short(layout.name(at)) for at in range(len(layout.names))}
        values = (
            [] if reading.label is None else distinct(layout.columns[reading.label], _VALUES_OFFERED).values()
        )
        values = [*values, *filter(None, [reading.positive])]
        below = {line: text for line, text in lines.items() if line > (layout.header or 0)}
        self._offer("sheet", {name: cut_short(name) for name in proposal.grid.sheets}, proposal.grid.sheet)
        self._offer(
            "label", {NONE: "none"} | names, NONE if reading.label is None else str(reading.label + 1)
        )
        self._offer("positive", {value: cut_short(value) for value in values}, reading.positive)
        self._offer("header", {} if layout.header == 0 else {NONE: "none", **lines}, layout.header or NONE)
        self._offer("start", below, layout.rows[0].line)
        marks = {"point": "point, as in 1.5", "comma": "comma, as in 1,5"}
        self._offer(
            "decimal", marks if "decimal" in doubted or proposal.choices.decimal else {}, reading.decimal
        )
        kinds = {"points": "are points", "comments": "are comments"}
        self._offer("hash_rows", kinds if layout.hash_rows else {}, proposal.choices.hash_rows or "points")
        self.skip.setChecked(reading.skip_incomplete)
        self.skip.setVisible(not sample or bool(sample.incomplete))
        old = self.view.model()
        self.view.setModel(_Rows(proposal, self))
        if old:
            old.deleteLater()
        for at in range(len(layout.names)):
            self.view.setColumnWidth(at, max(look.px(110), self.view.horizontalHeader().sectionSizeHint(at)))
        if reading.label is not None:
            self.view.resizeColumnToContents(reading.label)
            self.view.setColumnWidth(reading.label, self.view.columnWidth(reading.label) + look.px(24))

    def _show_inputs(self) -> None:
        layout = self.proposal.reading.layout
        names = [cut_short(layout.name(at), 28).replace("&", "&&") for at in range(len(layout.names))]
        if names != [box.text() for box in self.boxes]:
            self.boxes = [QCheckBox(name) for name in names]
            self.inputs.setWidget(holding(column(*self.boxes, None, spacing=4)))
            for box in self.boxes:
                box.clicked.connect(self._tick)
        for at, box in enumerate(self.boxes):
            box.setChecked(at in self.proposal.reading.inputs)

    def _offer(self, choice: str, options: dict[Any, str], value: object) -> None:
        """A field with nothing to choose between is hidden."""
        self.fields[choice].show_options(options)
        self.fields[choice].show_value(value)
        self.form.setRowVisible(self.fields[choice], len(options) > 1)
