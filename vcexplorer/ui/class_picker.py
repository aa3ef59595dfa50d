"""Choosing the hypothesis class, and its number if it has one."""

from collections.abc import Mapping
from decimal import Decimal

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from vcexplorer.classes.protocol import HypothesisClass
from vcexplorer.classes.registry import CLASS_FAMILIES, is_rule
from vcexplorer.classes.shipped import ShippedClass
from vcexplorer.model.model import Model
from vcexplorer.ui.widgets.controls import Dropdown, button, label
from vcexplorer.ui.widgets.layouts import row
from vcexplorer.ui.widgets.numbers import NumberField

# The other classes wait behind "More".
_FIRST_COURSE = ("perceptron", "net", "ray", "intervals", "rectangle", "disc", "convex", "sine")
_LONGEST_TITLE = 18  # in capital letters; the menu is this wide before it has been filled, too
# Entries that are no classes, with their tooltips.
_WRITE, _TABLE = "write…", "table…"
_OWN = {
    _WRITE: ("Write your own…", "Type a rule, such as a <= x <= b, or edit one from the textbooks"),
    _TABLE: ("A table of 0s and 1s…", "A finite class, with a row for each hypothesis"),
}


class ClassPicker(QWidget):
    writing_asked = Signal()
    picked = Signal()  # the user has chosen something that is no rule

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.model = model
        self.family = Dropdown("Hypothesis class")
        self.count = Dropdown("Size of the class")
        self.symbol = label()
        self.length = NumberField("Size of the class", 4)
        self.family.chosen.connect(self._choose_family)
        self.count.chosen.connect(self._choose_value)
        self.length.entered.connect(self._choose_value)
        self.edit = button("Edit", self.writing_asked.emit, "Show the rule, and change it")
        self.setLayout(row(self.family, self.count, self.symbol, self.length, self.edit))
        # The top bar keeps its height in a workspace that has no use for the class.
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)
        self._shown: HypothesisClass | None = None
        self._families: Mapping[str, type[ShippedClass]] = {}
        self.family.setMinimumContentsLength(_LONGEST_TITLE)
        model.changed.connect(self._refresh)
        self._refresh()

    def complete(self) -> None:
        """List the other classes too. That loads them all, which the first frame need not wait for."""
        self._families = CLASS_FAMILIES
        self._list_classes(self.model.scene.chosen_class)

    def _refresh(self) -> None:
        chosen = self.model.scene.chosen_class
        if self._shown == chosen:
            return
        self._shown = chosen
        self._list_classes(chosen)
        self.family.setToolTip(chosen.about)
        self.edit.setVisible(is_rule(chosen.id))
        parameter = chosen.parameter if isinstance(chosen, ShippedClass) else None
        self.count.setVisible(bool(parameter and parameter.noun))
        for widget in (self.symbol, self.length):
            widget.setVisible(bool(parameter and not parameter.noun))
        if parameter and parameter.noun:
            self.count.show_options(
                {n: parameter.describe(n) for n in range(int(parameter.low), int(parameter.high) + 1)}
            )
            self.count.show_value(chosen.value)
        elif parameter:
            self.symbol.setText(parameter.id)
            self.length.parameter = parameter
            self.length.show_value(chosen.value)

    def _list_classes(self, chosen: HypothesisClass) -> None:
        """The shipped families, the chosen class if it is none of those, and the ways to write one."""
        entries = {name: (each.title, each.about) for name, each in self._families.items()}
        # A textbook rule's own title could be too long for the top bar.
        entries.setdefault(chosen.family, ("Your rule" if is_rule(chosen.id) else chosen.title, chosen.about))
        entries |= _OWN
        folded = [name for name in self._families if name not in _FIRST_COURSE]
        self.family.show_options({name: title for name, (title, _) in entries.items()}, folded)
        for index, (_, about) in enumerate(entries.values()):
            self.family.setItemData(index, about, Qt.ItemDataRole.ToolTipRole)
        self.family.show_value(chosen.family)

    def _choose_family(self, name: str) -> None:
        scene = self.model.scene
        if name == _WRITE:
            self.writing_asked.emit()
        elif name != scene.chosen_class.family:
            self.picked.emit()
            if name != _TABLE:
                self.model.store.edit(scene.with_class(CLASS_FAMILIES[name].default().id), "change class")
            elif not scene.chosen_class.id.startswith("table:"):
                from vcexplorer.ui.writing.tables import with_first_table

                self.model.store.edit(with_first_table(scene), "change class")
        self.family.show_value(self.model.scene.chosen_class.family)

    def _choose_value(self, value: int | Decimal) -> None:
        chosen = self.model.scene.chosen_class
        assert isinstance(chosen, ShippedClass), "no other class shows a number"
        self.model.store.edit(self.model.scene.with_class(chosen.with_value(value).id), "change class")
