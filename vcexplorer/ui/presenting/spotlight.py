"""One card filling the window, or the few that a step of a lesson uses, as the scene's view asks."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu, QWidget

from vcexplorer.ui.widgets.card import Card
from vcexplorer.ui.widgets.card_row import CardRow
from vcexplorer.ui.window import MainWindow


class Spotlight(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.window, self.store = window, window.model.store
        self.card: Card | None = None  # the one that fills the window
        self._moving = False

    def toggle(self, widget: QWidget | None = None) -> None:
        """Fill with a widget's card, or with the one under the pointer or in focus; or show all again."""
        candidates = (
            [widget] if widget else [QApplication.widgetAt(QCursor.pos()), QApplication.focusWidget()]
        )
        cards = self.window.workspace.cards()
        chosen = (
            card
            for each in candidates
            for card in cards
            if each and (card is each or card.isAncestorOf(each))
        )
        if self.card:
            self.store.set_view(filled="")
        elif card := next(chosen, None if widget else cards[0]):
            self._choose(card)

    def offer(self, menu: QMenu) -> None:
        menu.clear()
        for card in self._possible():
            menu.addAction(card.title, partial(self._choose, card))

    def _possible(self) -> list[Card]:
        """The cards in use, and those that only wait behind a tab."""
        cards = self.window.workspace.cards()
        return [c for c in cards if c.applies and (not c.isHidden() or isinstance(c.parent(), CardRow))]

    def _choose(self, card: Card) -> None:
        self.store.set_view(filled=card.key, card=card.key)

    def follow(self) -> None:
        view, workspace = self.store.scene.view, self.window.workspace
        workspace.show_controls()
        filled = [card for card in self._possible() if card.key == view.filled][:1] if view.filled else []
        cards = filled or workspace.cards_asked_for()
        strips = [each for id, each in workspace.strips().items() if cards and not filled and view.offers(id)]
        wanted = [*cards, *strips]
        # Moving a card can change the scene, as when a field in it loses the focus and enters its text.
        if wanted != list(workspace.chosen.lifted) and not self._moving:
            self._moving = True
            try:
                self._move_to(wanted)
            finally:
                self._moving = False
        self.card = filled[0] if filled else None
        self._free()
        count = None if view.panels is None else sum(card.place != "controls" for card in cards) or len(cards)
        if (count, bool(filled)) != (self.window.panel_count, self.window.filled):
            self.window.panel_count, self.window.filled = count, bool(filled)
            self.window.narrowed.emit()
            self.window.fit_type()

    def _move_to(self, wanted: list[QWidget]) -> None:
        focused, workspace = self.window.focusWidget(), self.window.workspace
        # When Qt hides the widget in focus, it hands the focus to the next button, which nobody chose.
        keep = focused and not isinstance(focused, Card | QAbstractButton)
        if focused and not (self.store.scene.view.filled or self.card or workspace.isAncestorOf(focused)):
            keep = True  # as on a lesson's Next button
        workspace.show_only(wanted)
        workspace.installEventFilter(self)
        (focused if keep and focused.isVisible() else wanted[0] if wanted else workspace).setFocus()

    def _free(self) -> None:
        self.window.workspace.chosen.free()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            QTimer.singleShot(0, self, self._free)
        return False
