"""Cards, the panels of which every workspace is made."""

from collections.abc import Callable, Collection
from typing import Literal

from PySide6.QtCore import QSize, Qt, SignalInstance
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from vcexplorer.core.charts import Table
from vcexplorer.model.model import Model
from vcexplorer.ui.theme import Restyler, look
from vcexplorer.ui.widgets.controls import label
from vcexplorer.ui.widgets.drawing import draw_card
from vcexplorer.ui.widgets.layouts import column, hidden_on_purpose, row

_HIDDEN = "Hidden until the answer is revealed"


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
    # A card that reads a class's `capacity` sets this, and shows a note until the dimension has been found.
    uses_dimension = False
    # Where it goes when a step of a lesson shows only some of the cards.
    place: Literal["picture", "comment", "controls"] = "picture"
    lifted = False  # it is out of the workspace's layout, and shown whatever the workspace asks
    put_away = False  # the workspace has asked for it to be hidden

    def __init__(self, model: Model, key: str, title: str, *also: SignalInstance) -> None:
        super().__init__()
        self.model, self.key, self.title = model, key, title
        self.restyler = Restyler(self)
        self._state: tuple[object, ...] | None = None
        self.setObjectName(key)
        self.setAccessibleName(title)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.heading = label(title, "title")
        self.heading.setProperty("card", key)
        self.header = row(self.heading, None)
        self.body = QWidget()
        self.fade = Fade(self.body)
        self._veil = label(_HIDDEN, "small", wrap=True)
        self._veil.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._veil.hide()
        self.setLayout(
            column(self.header, (self.body, 1), (self._veil, 1), spacing=4, margins=(12, 8, 12, 10))
        )
        for signal in (model.changed, look.changed, *also):
            signal.connect(self._follow)

    def setVisible(self, visible: bool) -> None:
        self.put_away = not visible
        super().setVisible(visible or self.lifted)

    def lift(self, move: Callable[[], None], *, lifted: bool) -> None:
        """Move it out of the workspace's layout, or back. Qt hides what it moves, which must not count."""
        away = self.put_away if self.lifted else hidden_on_purpose(self)
        self.lifted = False
        move()
        self.lifted = lifted
        self.setHidden(away)

    def add_to_header(self, *widgets: QWidget) -> None:
        for widget in widgets:
            self.header.addWidget(widget)

    def is_new(self, *state: object) -> bool:
        """Whether what the card depends on differs from what it was when this was last asked."""
        before, self._state = self._state, state
        return state != before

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
        widget.setProperty("card", self.key)
        self.header.takeAt(1)
        self.header.addWidget(widget, 1)

    @property
    def applies(self) -> bool:
        """Whether the card has anything to say about this scene. A `CardRow` leaves out those that do not."""
        return True

    @property
    def settings(self) -> Collection[str]:
        """The ids of the controls that a card of controls holds."""
        return ()

    @property
    def tool(self) -> str:
        """The id by which a lesson may switch this card off."""
        return "dimension" if self.key in ("dimension", "growth", "samples", "arrangements") else ""

    @property
    def concealed(self) -> bool:
        return (self.gives_answers and self.model.scene.view.hidden) or self.tool in self.model.tools.off

    @property
    def _why_concealed(self) -> str:
        tools = self.model.tools
        if self.tool in tools.off:
            return tools.why_off(self.tool)
        return "Hidden while this step’s task is open" if tools.why_off("reveal") else _HIDDEN

    @property
    def waiting(self) -> bool:
        return self.uses_dimension and not self.model.dimension.ready

    def refresh(self) -> None:
        """Show the model as it is now."""

    def table(self) -> Table | None:
        """The numbers behind the card, for export."""
        return None

    def _follow(self) -> None:
        if self.isVisible():
            veiled = self.concealed or self.waiting
            if veiled == self._veil.isHidden():
                self.body.setHidden(veiled)
                self._veil.setVisible(veiled)
            self._veil.setText(self._why_concealed if self.concealed else "Working out the VC dimension…")
            if not self.waiting:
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
            draw_card(painter, self.rect())
