"""Controls made from the declarations of parameters."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QGridLayout, QSizePolicy, QWidget

from vcexplorer.core.parameters import Handles, Menu, Number, Parameter
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.controls import Dropdown, label, more_button
from vcexplorer.ui.widgets.layouts import holding, row
from vcexplorer.ui.widgets.numbers import NumberSlider


class Form(QWidget):
    """A control for each parameter. It keeps no values: the user's changes go to `edit(id, value, gesture)`.

    `digits` and `name_width` line the sliders up. In a single column, menus go without their names.
    """

    def __init__(
        self,
        edit: Callable[[str, Any, object], object],
        *,
        columns: int = 1,
        spacing: int = 4,
        digits: int = 0,
        name_width: int = 0,
    ) -> None:
        super().__init__()
        self._edit, self._columns, self._digits, self._name_width = edit, columns, digits, name_width
        self.controls: dict[str, Any] = {}  # by id; one that is hidden is kept for its return
        self._cells: dict[str, tuple[Parameter, QWidget]] = {}
        self._placed: list[QWidget] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(14)
        self._grid.setVerticalSpacing(spacing)
        self.more = more_button(lambda: self._again(), "Show or hide the advanced controls")

    def show_values(
        self,
        parts: Sequence[Parameter | QWidget],
        values: Mapping[str, Any],
        only: Collection[str] | None = None,
    ) -> None:
        """Show these parameters in order, with any widgets, such as headings, that stand between them.

        If `only` is given, just the parameters with those ids show, advanced or not.
        """
        self._again: Callable[[], None] = partial(self.show_values, parts, values, only)
        declared = [part for part in parts if isinstance(part, Parameter) and not isinstance(part, Handles)]
        if only is None:
            only = {each.id for each in declared if self.more.isChecked() or not each.advanced}
            parts = [*parts, self.more] if any(each.advanced for each in declared) else parts
        shown = {each.id: self.cell(each) for each in declared if each.id in only}
        cells = [shown.get(part.id) if isinstance(part, Parameter) else part for part in parts]
        self._place([cell for cell in cells if cell is not None])
        for id in shown:
            control = self.controls[id]
            (control.setChecked if isinstance(control, QCheckBox) else control.show_value)(values[id])
            if self._name_width and isinstance(control, NumberSlider):
                control.name.setFixedWidth(max(look.px(self._name_width), control.name.sizeHint().width()))

    def cell(self, parameter: Parameter) -> QWidget:
        """A parameter's control with its name, made when it is first needed."""
        known, old = self._cells.get(parameter.id, (None, None))
        if old and known == parameter:
            return old
        if old:
            old.deleteLater()
        edit = partial(self._edit, parameter.id)
        cell: QWidget
        if isinstance(parameter, Number):
            cell = self.controls[parameter.id] = slider = NumberSlider(parameter, self._digits)
            slider.changed.connect(edit)
        elif isinstance(parameter, Menu):
            cell = self.controls[parameter.id] = menu = Dropdown(
                parameter.label, parameter.options, parameter.folded
            )
            menu.chosen.connect(lambda key: edit(key, None))
            if self._columns > 1:
                menu.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                cell = holding(row(label(parameter.label), (menu, 1), spacing=6))
        else:
            cell = self.controls[parameter.id] = box = QCheckBox(parameter.label)
            box.clicked.connect(lambda on: edit(on, None))
        cell.setParent(self)
        cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        cell.setToolTip(parameter.about or parameter.label)
        self._cells[parameter.id] = parameter, cell
        return cell

    def _place(self, cells: list[QWidget]) -> None:
        if cells == self._placed:
            return
        self._grid.setEnabled(False)  # or each cell that is shown would have the whole window laid out again
        for cell in self._placed:
            self._grid.removeWidget(cell)
            if cell not in cells:
                cell.hide()
        # The first cell widens to fill any gap, which leaves the last two, often ε and δ, side by side.
        gap = -len(cells) % self._columns
        for index, cell in enumerate(cells):
            place = (*divmod(index + gap, self._columns), 1, 1) if index else (0, 0, 1, 1 + gap)
            self._grid.addWidget(cell, *place)
            cell.show()
        self._placed = cells
        self._grid.setEnabled(True)
        self._grid.activate()
