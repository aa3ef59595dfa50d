"""The points as the output unit sees them: at the corners (h₁, h₂) of a square, where one line will do."""

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent

from vcexplorer.classes.nets.witnesses import Network
from vcexplorer.classes.perceptrons.witnesses import Unit
from vcexplorer.core.figures import Lines
from vcexplorer.core.polygons import Box
from vcexplorer.core.words import point_name
from vcexplorer.model.model import Model
from vcexplorer.ui.canvas.frame import Frame
from vcexplorer.ui.canvas.layers import paint_layers
from vcexplorer.ui.theme import UNIT_COLOURS, look
from vcexplorer.ui.widgets import drawing
from vcexplorer.ui.widgets.layouts import Elastic


class HiddenSpace(Elastic):
    def __init__(self, model: Model) -> None:
        super().__init__("Hidden space")
        self.model = model
        self.setToolTip(
            "The hidden units move each point to a corner of this square, where one line separates them"
        )

    def corners(self) -> dict[tuple[int, ...], list[int]]:
        net, found = self.model.focus.witness, dict[tuple[int, ...], list[int]]()
        if isinstance(net, Network) and len(net.hidden) == 2:
            for index, bits in enumerate(net.bits(self.model.scene.point_set)):
                found.setdefault(bits, []).append(index)
        return found

    def paintEvent(self, event: QPaintEvent) -> None:
        net, line = self.model.focus.witness, look.px(17)
        if not isinstance(net, Network) or len(net.hidden) != 2:
            return
        side = min(self.width() - line, self.height() - 2 * line)
        square = QRectF(line + (self.width() - line - side) / 2, (self.height() - side) / 2, side, side)
        frame = Frame(Box(-0.55, -0.55, 1.55, 1.55), square)
        with QPainter(self) as painter:
            outline = Lines("", [[*Box(0, 0, 1, 1).corners, (0, 0)]], "control", "dotted", 1)
            paint_layers(painter, frame, [*Unit(*net.output).picture(frame.box).layers, outline])
            rim = square + QMarginsF(1, 1, 1, 1) * (line / 2)  # where the words go
            drawing.draw_text(painter, QPointF(rim.center().x(), rim.top()), "hidden space", "muted", "small")
            for unit, (name, colour) in enumerate(zip(net.names, UNIT_COLOURS, strict=False)):
                for level, text in ((0, "0"), (0.5, name), (1, "1")):
                    at = frame.pixel(level, level)
                    at = QPointF(rim.left(), at.y()) if unit else QPointF(at.x(), rim.bottom())
                    drawing.draw_text(painter, at, text, colour, "small", bold=text == name)
            for (first, second), indices in self.corners().items():
                at = frame.pixel(first, second)
                labels = sorted({self.model.focus.mask >> index & 1 for index in indices})
                for place, label in enumerate(labels):
                    offset = QPointF(look.px(13) * (place - (len(labels) - 1) / 2), 0)
                    drawing.draw_markers(painter, [at + offset], label, look.px(6))
                names = "".join(map(point_name, indices))
                names = painter.fontMetrics().elidedText(names, Qt.TextElideMode.ElideRight, int(side * 0.48))
                drawing.draw_text(
                    painter, at + QPointF(0, look.px(-15 if second else 15)), names, role="small"
                )
