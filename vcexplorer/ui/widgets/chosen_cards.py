"""Some of a workspace's cards, lifted out of its layout and arranged to fill it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QBoxLayout, QWidget

from vcexplorer.ui.widgets.card import Card
from vcexplorer.ui.widgets.layouts import column, holding, row, swap

_ANY_HEIGHT = (1 << 24) - 1  # Qt's own value for no limit


class ChosenCards(QWidget):
    """Pictures go side by side, the cards that comment on them below, and controls at the foot.

    A stand-in keeps each widget's place in the workspace's own layout.
    """

    def __init__(self) -> None:
        super().__init__()
        self._lines: dict[str, QBoxLayout] = {"picture": row(), "comment": row(), "controls": column()}
        self._holders = {place: holding(line) for place, line in self._lines.items()}
        self.setLayout(column(*zip(self._holders.values(), (62, 38, 0), strict=True)))
        self.lifted: dict[QWidget, QWidget] = {}  # in order, each with its stand-in

    def lift(self, widgets: Sequence[QWidget]) -> None:
        """Moving a widget has it restyled, which is slow, so one that is here already stays."""
        for widget in [each for each in self.lifted if each not in widgets]:
            self._put_back(widget)
        places = [each.place if isinstance(each, Card) else "controls" for each in widgets]
        if set(places) == {"controls"} and isinstance(widgets[0], Card):
            places[0] = "picture"
        for widget, place in zip(widgets, places, strict=True):
            if not (stand_in := self.lifted.pop(widget, None)):
                stand_in = QWidget()
                stand_in.setMaximumHeight(widget.maximumHeight())
                swap(widget, stand_in)
            self.lifted[widget] = stand_in
            _move(widget, partial(self._lines[place].addWidget, widget, 1), lifted=True)
        stacked, direction = "picture" not in places, QBoxLayout.Direction
        self._lines["comment"].setDirection(direction.TopToBottom if stacked else direction.LeftToRight)
        for name, holder in self._holders.items():
            holder.setVisible(name in places)
        self.free()

    def free(self) -> None:
        """A workspace may limit a card's height to leave room for others, which are not here."""
        for widget in self.lifted:
            widget.setMaximumHeight(_ANY_HEIGHT)

    def _put_back(self, widget: QWidget) -> None:
        stand_in = self.lifted.pop(widget)
        _move(widget, partial(swap, stand_in, widget), lifted=False)
        widget.setMaximumHeight(stand_in.maximumHeight())
        stand_in.hide()
        stand_in.deleteLater()


def _move(widget: QWidget, move: Callable[[], None], *, lifted: bool) -> None:
    if isinstance(widget, Card):
        widget.lift(move, lifted=lifted)
    else:
        move()
        widget.show()
