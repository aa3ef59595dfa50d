"""What the window asks of every workspace."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QLayout, QWidget

from vcexplorer.model.model import Model
from vcexplorer.model.player import Player
from vcexplorer.ui.widgets.card import Card
from vcexplorer.ui.widgets.chosen_cards import ChosenCards
from vcexplorer.ui.widgets.layouts import column, hidden_on_purpose, holding, row, swap


class Workspace(QWidget):
    """A page of cards. `tools` goes in the top bar while the page is in front."""

    player: Player[Any] | None = None  # what the Run menu plays; its `position` can be saved and restored

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.model = model
        self.tools = holding(row())
        self._whole, self.chosen = QWidget(), ChosenCards()  # one of the two shows at a time
        self.chosen.hide()
        super().setLayout(column((self._whole, 1), (self.chosen, 1)))
        self._optional: list[tuple[str, QWidget]] | None = None

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """Qt would repaint the whole page, which shows no sign of the focus."""

    def setLayout(self, layout: QLayout) -> None:
        self._whole.setLayout(layout)

    def restyle(self) -> None:
        """Do this before the page is shown, or its cards would be laid out in the old type first."""
        for card in self.findChildren(Card):
            if card.isVisibleTo(self):
                card.restyler.restyle()

    @property
    def uses_class(self) -> bool:
        """Whether the top bar offers the choice of class."""
        return True

    def complete(self) -> None:
        """Build any cards that the program's first screen does not show."""

    def toggle_run(self) -> None:
        if self.player:
            self.player.toggle()
        else:
            self.model.notice.emit("There is nothing to play in this workspace.")

    def step_run(self) -> None:
        if self.player:
            self.player.advance()
        else:
            self.model.notice.emit("There is nothing to step through in this workspace.")

    def cards(self) -> list[Card]:
        return self.findChildren(Card)

    def optional_controls(self) -> dict[QWidget, str]:
        """Controls outside any form that a step may leave out, each with its id.

        A quiet button in a card's header counts among the "buttons" unless it is named here.
        """
        return {}

    def strips(self) -> dict[str, QWidget]:
        """By id, the controls that stand outside every card."""
        return {}

    def cards_asked_for(self) -> list[Card]:
        """Those of the view's `panels` that have something to show, and any that holds its `controls`."""
        view, cards = self.model.scene.view, {card.key: card for card in self.cards() if card.applies}
        shown = [cards[key] for key in view.panels or () if key in cards and not cards[key].concealed]
        controls = set(view.controls or ())
        return shown + [c for c in cards.values() if shown and c not in shown and controls & {*c.settings}]

    def show_only(self, widgets: Sequence[QWidget]) -> None:
        """Fill the page with these cards and strips or, if there are none, show it whole."""
        self.chosen.hide()
        self._whole.hide()
        self.chosen.lift(widgets)
        (self.chosen if widgets else self._whole).show()

    def show_controls(self) -> None:
        """Leave out those that the view does not ask for."""
        view = self.model.scene.view
        if self._optional is None and view.controls is not None:
            headers = (card.header for card in self.findChildren(Card))
            items = (header.itemAt(index) for header in headers for index in range(header.count()))
            widgets = (item and item.widget() for item in items)
            quiet = {each: "buttons" for each in widgets if each and each.property("kind") == "quiet"}
            self._optional = [(id, _held(each)) for each, id in (quiet | self.optional_controls()).items()]
        for id, holder in self._optional or ():
            holder.setVisible(not id or view.offers(id))


def _held(control: QWidget) -> QWidget:
    """A holder round a control, which can hide it whatever the control's own card does."""
    hidden = hidden_on_purpose(control)
    holder = holding(line := row())
    swap(control, holder)
    line.addWidget(control)
    control.setHidden(hidden)
    return holder
