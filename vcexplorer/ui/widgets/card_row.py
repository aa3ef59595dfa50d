"""Cards side by side, which share tabs when room is short."""

from collections.abc import Sequence

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from vcexplorer.model.model import Model
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.card import Card
from vcexplorer.ui.widgets.controls import Choices
from vcexplorer.ui.widgets.layouts import row


class CardRow(QWidget):
    """Cards side by side. Those for which there is no room share the last place, under tabs.

    Each card comes with the width that it needs, which is also its share of the row, and a short tab name.
    """

    def __init__(self, model: Model, cards: Sequence[tuple[Card, int, str]]) -> None:
        super().__init__()
        self.model = model
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.cards: list[tuple[Card, int, str]] = []
        self._row = row()
        self.setLayout(self._row)
        # The one row of tabs moves to whichever card is in front.
        self._tabs = Choices("Cards", {}, "tab")
        self._tabs.chosen.connect(self._bring_forward)
        cards[-1][0].header.insertWidget(0, self._tabs)
        self._arranged: tuple[list[Card], list[Card], Card] | None = None
        model.changed.connect(self._arrange)
        look.changed.connect(self._arrange)
        self.insert(0, cards)

    def insert(self, index: int, cards: Sequence[tuple[Card, int, str]]) -> None:
        for place, (card, width, name) in enumerate(cards, index):
            card.place = "comment"
            card.hide()
            self.cards.insert(place, (card, width, name))
            self._row.insertWidget(place, card, width)
            self._tabs.insert(place, card.key, name)
            self._tabs.buttons[card.key].setProperty("card", card.key)
        self._arranged = None
        # A row that one of its cards fills is not shown, and so gets no size to wait for.
        if self.isVisible() or self.model.scene.view.filled:
            self._arrange()

    def rename_tab(self, card: Card, name: str) -> None:
        self._tabs.buttons[card.key].setText(name)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _bring_forward(self, key: str) -> None:
        by_keyboard = any(each.hasFocus() for each in self._tabs.buttons.values())
        filled = self.model.scene.view.filled
        self.model.store.set_view(
            card=key, filled=key if any(c.key == filled for c, *_ in self.cards) else filled
        )
        if by_keyboard:
            self._tabs.buttons[key].setFocus()

    def _arrange(self) -> None:
        present = [card for card, *_ in self.cards if card.applies]
        widths = [width for card, width, _ in self.cards if card in present]
        alone = max(
            (i for i in range(len(widths)) if look.px(sum(widths[: i + 1])) <= self.width()), default=0
        )
        view = self.model.scene.view
        alone = alone if view.panels is None else len(present) - 1  # a step's own cards need no tabs
        sharing = present[alone:]
        front = max(sharing, key=lambda card: (card.key == view.filled, card.key == view.card))
        if self._arranged == (present, sharing, front):
            return
        self._arranged = arranged = present, sharing, front
        if self._tabs.parent() is not front:
            front.header.insertWidget(0, self._tabs)
        for key, each in self._tabs.buttons.items():
            each.setVisible(any(key == card.key for card in sharing))
        self._tabs.show_value(front.key)
        self._tabs.setVisible(len(sharing) > 1)
        for index, (card, width, _) in enumerate(self.cards):
            if self._arranged is not arranged:
                return  # showing a card delivered a resize, which has arranged them all anew
            tabbed = card in sharing and len(sharing) > 1
            card.heading.setHidden(tabbed and card is front)
            # The shared place is a little wider than its first card needs, to make room for the tabs.
            self._row.setStretch(index, widths[alone] + 30 * len(sharing) if tabbed else width)
            card.setVisible(card in present[:alone] or card is front)
