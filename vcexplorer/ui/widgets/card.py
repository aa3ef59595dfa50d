"""Cards, the panels of which every workspace is made."""

from collections.abc import Sequence

from PySide6.QtCore import QMarginsF, QRectF, QSize, Qt, SignalInstance
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from vcexplorer.charts import Table
from vcexplorer.model.model import Model
from vcexplorer.ui.theme import Dress, look
from vcexplorer.ui.widgets.controls import Choices, column, holding, label, row


class Fade(QWidget):
    """Laid over a result that is being recomputed."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), look.colour("card", 0.55))


class Card(QWidget):
    """A titled panel that shows the model. A subclass fills `header` and the body, and defines `refresh`.

    `refresh` is called when the card comes on screen and, while it is there, whenever the model or the theme
    changes or one of the signals in `also` is sent. It should return early if its own part is unchanged.
    """

    # While answers are hidden, the body of such a card gives way to a note, and it exports no numbers.
    # A card that sets this to False must hide its own answers.
    gives_answers = True

    def __init__(self, model: Model, key: str, title: str, *also: SignalInstance) -> None:
        super().__init__()
        self.model, self.key, self.title = model, key, title
        self.setObjectName(key)
        self.setAccessibleName(title)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.heading = label(title, "title")
        self.header = row(self.heading, None)
        self.body = QWidget()
        self.fade = Fade(self.body)
        self._veil = label("Hidden until the answer is revealed", "small", wrap=True)
        self._veil.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._veil.hide()
        layout = column(self.header, (self.body, 1), (self._veil, 1), spacing=4)
        layout.setContentsMargins(12, 8, 12, 10)
        self.setLayout(layout)
        for signal in (model.changed, look.changed, *also):
            signal.connect(self._follow)

    def set_body(self, content: QWidget | QLayout) -> None:
        self.body.setLayout(column(content) if isinstance(content, QWidget) else content)

    def show_title(self, title: str) -> None:
        self.title = title
        self.heading.setText(title)
        self.setAccessibleName(title)

    def show_old(self, old: bool) -> None:
        self.fade.setGeometry(self.body.rect())
        self.fade.raise_()
        self.fade.setVisible(old)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fade.setGeometry(self.body.rect())

    def lead_with(self, widget: QWidget) -> None:
        """Put a widget, such as a verdict, in place of the title."""
        self.heading.hide()
        self.header.takeAt(1)
        self.header.addWidget(widget, 1)

    @property
    def applies(self) -> bool:
        """Whether the card has anything to say about this scene. A `CardRow` leaves out those that do not."""
        return True

    @property
    def concealed(self) -> bool:
        return self.gives_answers and self.model.scene.view.hidden

    def refresh(self) -> None:
        """Show the model as it is now."""

    def table(self) -> Table | None:
        """The numbers behind the card, for export."""
        return None

    def _follow(self) -> None:
        if self.isVisible():
            if self.concealed == self._veil.isHidden():
                self.body.setHidden(self.concealed)
                self._veil.setVisible(self.concealed)
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def minimumSizeHint(self) -> QSize:
        return QSize(120, 90)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.rect().adjusted(9, 4, -9, -4).contains(event.rect()):
                painter.fillRect(event.rect(), look.colour("card"))
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(look.colour("rim"))
            painter.setBrush(look.colour("card"))
            painter.drawRoundedRect(QRectF(self.rect()) - QMarginsF(0.5, 0.5, 0.5, 0.5), 8, 8)


class CardRow(QWidget):
    """Cards side by side. Those for which there is no room share the last place, under tabs.

    Each card comes with the width that it needs, which is also its share of the row, and a short tab name.
    """

    def __init__(self, model: Model, cards: Sequence[tuple[Card, int, str]]) -> None:
        super().__init__()
        self.model, self.cards = model, cards
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._row = row(*((card, width) for card, width, _ in cards))
        self.setLayout(self._row)
        self._tabs = {
            card: Choices("Cards", {c.key: name for c, _, name in cards}, "tab") for card, *_ in cards
        }
        for card, tabs in self._tabs.items():
            card.header.insertWidget(0, tabs)
            tabs.chosen.connect(self._bring_forward)
        self._arranged: tuple[list[Card], list[Card], Card] | None = None
        model.changed.connect(self._arrange)
        look.changed.connect(self._arrange)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _bring_forward(self, key: str) -> None:
        by_keyboard = any(each.hasFocus() for tabs in self._tabs.values() for each in tabs.buttons.values())
        self.model.store.look(card=key)
        if by_keyboard and self._arranged:
            self._tabs[self._arranged[-1]].buttons[key].setFocus()

    def _arrange(self) -> None:
        present = [card for card, *_ in self.cards if card.applies]
        widths = [width for card, width, _ in self.cards if card.applies]
        alone = max(
            (i for i in range(len(widths)) if look.px(sum(widths[: i + 1])) <= self.width()), default=0
        )
        sharing = present[alone:]
        front = next((card for card in sharing if card.key == self.model.scene.view.card), sharing[0])
        if self._arranged == (present, sharing, front):
            return
        self._arranged = arranged = present, sharing, front
        for index, (card, width, _) in enumerate(self.cards):
            if self._arranged is not arranged:
                return  # showing a card delivered a resize, which has arranged them all anew
            tabs, tabbed = self._tabs[card], card in sharing and len(sharing) > 1
            for key, each in tabs.buttons.items():
                each.setVisible(any(key == other.key for other in sharing))
            tabs.show_value(card.key)
            tabs.setVisible(tabbed)
            card.heading.setHidden(tabbed)
            # The shared place is a little wider than its first card needs, to make room for the tabs.
            self._row.setStretch(index, widths[alone] + 30 * len(sharing) if tabbed else width)
            card.setVisible(card in present[:alone] or card is front)


class Workspace(QWidget):
    """A page of cards. `tools` goes in the top bar while the page is in front."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.model, self.dress = model, Dress(self)
        self.tools = holding(row())

    @property
    def uses_class(self) -> bool:
        """Whether the top bar offers the choice of class."""
        return True

    def toggle_run(self) -> None:
        """Play or pause whatever the workspace can play."""
        self.model.notice.emit("There is nothing to play in this workspace.")

    def step_run(self) -> None:
        self.model.notice.emit("There is nothing to step through in this workspace.")

    def cards(self) -> list[Card]:
        return self.findChildren(Card)
