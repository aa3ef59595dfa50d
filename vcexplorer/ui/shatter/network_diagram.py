"""The net as a diagram, with every weight on it."""

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QMouseEvent, QPainter, QPaintEvent

from vcexplorer.classes.nets.witnesses import Network
from vcexplorer.classes.perceptrons.witnesses import Unit, Weight
from vcexplorer.core.numbers import weighted_sum, within_room
from vcexplorer.geometry.points import axis_names
from vcexplorer.model.model import Model
from vcexplorer.ui.theme import UNIT_COLOURS, look
from vcexplorer.ui.widgets.drawing import SMOOTH, draw_text, elided
from vcexplorer.ui.widgets.layouts import Elastic


class NetworkDiagram(Elastic):
    def __init__(self, model: Model) -> None:
        super().__init__("Network diagram")
        self.setMouseTracking(True)
        self.model = model
        self._shown: object = None
        model.pointed.connect(self.update)

    def refresh(self) -> None:
        focus = self.model.focus
        if self._shown != (shown := (focus.witness, focus.unit, look.sheet)):
            self._shown = shown
            self.update()

    def unit_boxes(self) -> list[QRectF]:
        """Where the hidden units are drawn or, for a perceptron, its one unit."""
        witness = self.model.focus.witness
        if not isinstance(witness, Network):
            # Long weights push the unit to the right, and then narrow it.
            taken = look.px(34) + (max(map(_width, witness.weights)) if isinstance(witness, Unit) else 0)
            half = look.px(34 if taken + look.px(69) <= self.width() else 17)
            across = min(max(self.width() * 0.6, taken + half), self.width() - half - 1)
            return [QRectF(across - half, self.height() / 2 - look.px(18), 2 * half, look.px(36))]
        pitch = min(self.height() / len(witness.hidden), look.px(76))
        height, top = min(pitch - 3, look.px(42)), (self.height() - pitch * len(witness.hidden)) / 2
        width = min(self.width() - look.px(94), look.px(90 + 40 * max(self.model.scene.inputs, 2)))
        left = look.px(30) + (self.width() - look.px(94) - width) / 2
        return [
            QRectF(left, top + (i + 0.5) * pitch - height / 2, width, height)
            for i in range(len(witness.hidden))
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        witness = self.model.focus.witness
        if isinstance(witness, Unit | Network):
            self.setAccessibleDescription(witness.describe())
            with QPainter(self) as painter:
                painter.setRenderHint(SMOOTH)
                if isinstance(witness, Network):
                    self._paint_net(painter, witness)
                else:
                    self._paint_unit(painter, witness)

    def _paint_unit(self, painter: QPainter, unit: Unit) -> None:
        (box,), spread = self.unit_boxes(), min(self.height() * 0.36, look.px(60))
        entry = QPointF(box.left(), box.center().y())
        end = QPointF(self.width() - look.px(20), box.center().y())
        names = [*axis_names(len(unit.weights) - 1), "1"]
        starts, radius = self._column(len(names), spread, look.px(13))
        widest, clear = max(map(_width, unit.weights)), look.px(29)
        # Many edges, or ones with long weights, first run level, so that the weights stay apart.
        level = len(names) > 5 or widest > (entry.x() - clear) / 2
        places = []
        for index, (name, weight, start) in enumerate(zip(names, unit.weights, starts, strict=True)):
            bend = QPointF(min(clear + widest + look.px(4), entry.x()), start.y()) if level else start
            line = QLineF(bend, entry + QPointF(0, 9 * (2 * index / (len(names) - 1) - 1)))
            if radius >= look.px(9):  # with no ring to start from, it would look like a minus sign
                _edge(painter, QLineF(start, bend), weight, "ink")
            _edge(painter, line, weight, "ink")
            _node(painter, start, name, radius)
            along = 0.52 if len(names) <= 3 else 0.4
            places.append(QPointF(clear + widest / 2, start.y()) if level else line.pointAt(along))
        if end.x() - look.px(17) < box.right():  # there is no room beside the unit
            end = box.center() + QPointF(0, look.px(48))
        _edge(painter, QLineF(box.center(), end), 1, "ink")
        _node(painter, end, "out", look.px(17))
        self._box(painter, box, 0, "ink")
        test = "sum ≥ 0" if box.width() > box.height() else "sum\n≥ 0"
        draw_text(painter, box.center(), test, role="small", bold=True)
        for at, weight in zip(places, unit.weights, strict=True):
            self._weight(painter, at, weight, "ink")

    def _weight(self, painter: QPainter, at: QPointF, weight: Weight, colour: str) -> None:
        """Weights are drawn last, and inside the diagram, so that nothing hides a sign or a digit.

        Each is on a chip, or else the end of its edge could pass for a minus sign.
        """
        room = QRectF(0, at.y() - look.px(7), _width(weight), look.px(14))
        room.moveLeft(max(0, min(at.x() - room.width() / 2, self.width() - room.width())))
        painter.setPen(look.pen("rim"))
        painter.setBrush(look.colour("window"))
        painter.drawRoundedRect(room, 4, 4)
        draw_text(painter, room.center(), within_room(weight, 7), colour, "small", bold=True)

    def _column(self, count: int, pitch: float, radius: float) -> tuple[list[QPointF], float]:
        """The places of the inputs' nodes, which close up if they must, and their radius."""
        pitch = min(pitch, self.height() / count)
        levels = (self.height() / 2 + (index - (count - 1) / 2) * pitch for index in range(count))
        return [QPointF(radius + 1, level) for level in levels], min(radius, pitch / 2)

    def _paint_net(self, painter: QPainter, net: Network) -> None:
        boxes, middle = self.unit_boxes(), self.height() / 2
        names = axis_names(self.model.scene.inputs)
        inputs, radius = self._column(len(names), look.px(52), look.px(9 if len(names) <= 3 else 11))
        output = QPointF(self.width() - look.px(16), middle)
        for index, (unit, box, weight) in enumerate(zip(net.hidden, boxes, net.output, strict=False)):
            colour, level = UNIT_COLOURS[index], box.center().y()
            for start, part in zip(inputs, unit.weights, strict=False):
                _edge(painter, QLineF(start, QPointF(box.left(), level)), part, colour)
            _edge(painter, QLineF(QPointF(box.right(), level), output), weight, colour)
            self._box(painter, box, index, colour)
            name, formula = net.names[index], weighted_sum(unit.weights, names)
            if box.height() >= look.px(33):
                tall = box.height()
                _fitted(painter, box.adjusted(0, 0.06 * tall, 0, -0.5 * tall), f"{name} = 1 where", colour)
                _fitted(painter, box.adjusted(0, 0.46 * tall, 0, -0.06 * tall), f"{formula} ≥ 0", "ink")
            else:
                _fitted(painter, box, f"{name}: {formula}", colour)
        for start, name in zip(inputs, names, strict=True):
            _node(painter, start, name, radius)
        _node(painter, output, "out", look.px(15))
        draw_text(painter, output + QPointF(0, look.px(25)), "bias", "muted", "small")
        self._weight(painter, output + QPointF(0, look.px(39)), net.output[-1], "ink")
        for box, weight, colour in zip(boxes, net.output, UNIT_COLOURS, strict=False):
            at = QLineF(QPointF(box.right(), box.center().y()), output).pointAt(0.33)
            self._weight(painter, at, weight, colour)

    def _box(self, painter: QPainter, box: QRectF, index: int, colour: str) -> None:
        lit = index in (self.model.lit_unit, self.model.focus.unit)
        painter.setPen(look.pen(colour, 3 if lit else 1.5))
        painter.setBrush(look.colour("hover" if lit else "card"))
        painter.drawRoundedRect(box, 6, 6)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        witness = self.model.focus.witness
        index = next((i for i, box in enumerate(self.unit_boxes()) if box.contains(event.position())), None)
        self.model.light(index)
        unit = witness.hidden[index] if isinstance(witness, Network) and index is not None else witness
        self.setToolTip(unit.describe() if unit else "")

    def leaveEvent(self, event: QEvent) -> None:
        self.model.light(None)


def _edge(painter: QPainter, line: QLineF, weight: Weight, colour: str) -> None:
    painter.setPen(look.pen(colour, 1, "solid" if weight else "dotted"))
    painter.drawLine(line)


def _width(weight: Weight) -> float:
    return QFontMetricsF(look.font("small", bold=True)).horizontalAdvance(within_room(weight, 7)) + look.px(8)


def _node(painter: QPainter, at: QPointF, name: str, radius: float) -> None:
    if radius >= look.px(9):
        painter.setPen(look.pen("control"))
        painter.setBrush(look.colour("window"))
        painter.drawEllipse(at, radius, radius)
    else:  # a ring this small would run through the name
        painter.fillRect(QRectF(0, at.y() - radius, 2 * at.x(), 2 * radius), look.colour("card"))
    draw_text(painter, at, name, role="small")


def _fitted(painter: QPainter, box: QRectF, text: str, colour: str) -> None:
    """Text shrunk a little to fit a box, and then cut short."""
    font, room = QFont(look.font("small")), box.width() - 6
    shrink = room / QFontMetricsF(font).horizontalAdvance(text)
    font.setPixelSize(int(font.pixelSize() * min(max(shrink, 0.75), 1)))
    painter.setFont(font)
    painter.setPen(look.colour(colour))
    text = elided(QFontMetricsF(font), text, room + 4)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
