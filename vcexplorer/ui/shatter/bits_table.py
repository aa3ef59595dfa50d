"""Each point's way through the net: its hidden bits, the output unit's sum, and the label."""

from decimal import Decimal

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QSizePolicy

from vcexplorer.classes.nets.witnesses import Network
from vcexplorer.classes.perceptrons.witnesses import Unit
from vcexplorer.core.charts import Table
from vcexplorer.core.numbers import within_room
from vcexplorer.core.words import point_name
from vcexplorer.geometry.points import PointSet, axis_names
from vcexplorer.model.model import Model
from vcexplorer.ui.theme import UNIT_COLOURS, look
from vcexplorer.ui.widgets.drawing import CENTRED, draw_text, marker_stamps, write_in

_MOST_ROWS = 200


def workings(witness: Unit | Network, points: PointSet, *, coordinates: bool = True) -> Table:
    points = points if len(points) <= _MOST_ROWS else points.subset(range(_MOST_ROWS))
    rows: list[tuple[Decimal | int, ...]]
    if isinstance(witness, Network):
        names, inputs = witness.names, witness.bits(points)
        rows = [(*bits, witness.sum_at(bits)) for bits in inputs]
    else:
        names = list(axis_names(points.inputs)) if coordinates else []
        rows = [(*place[: len(names)], witness.sum_at(*place)) for place in points.coordinates]
    return Table(
        ["point", *names, "sum", "out"], [(point_name(i), *r, int(r[-1] >= 0)) for i, r in enumerate(rows)]
    )


def _cell(value: object, room: int) -> str:
    return within_room(value, room) if isinstance(value, Decimal) else str(value)


class BitsTable(QAbstractScrollArea):
    def __init__(self, model: Model) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.model = model
        self.setAccessibleName("Each point's hidden bits and output")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)
        self._header: list[str] = []
        self._rows: list[list[str]] = []
        self._edges, self._units = [0], 0
        self._shown: object = None
        model.pointed.connect(self.viewport().update)

    def show_table(self, table: Table) -> None:
        focus, cube = self.model.focus, self.model.scene.shatter.cube
        shown = table.header, table.rows, focus.mask, focus.mistakes, cube, look.sheet
        if shown == self._shown:
            return
        self._shown = shown
        self._header = ["", *table.header[1:]]
        room = 7 if self.model.scene.inputs == 3 else 9  # three coordinates must leave room for the diagram
        self._rows = [[_cell(value, room) for value in row] for row in table.rows]
        metrics, edges, inputs = QFontMetricsF(look.font("small")), [0], self.model.scene.inputs
        self._units = len(focus.witness.hidden) if isinstance(focus.witness, Network) else 0
        coordinates = not self._units and inputs <= 3
        for place, cells in enumerate(zip(self._header, *self._rows, strict=True)):
            width = metrics.horizontalAdvance(max(cells, key=len)) + look.px(7 if place else 20)
            # Coordinates change at every move of a drag, and must not shake the layout.
            steady = coordinates and 0 < place < len(self._header) - 1
            least = 0 if not steady or self.model.scene.shatter.cube else 40 if inputs == 3 else 52
            edges.append(edges[-1] + round(max(width, look.px(least))))
        if edges != self._edges:
            self._edges = edges
            self.updateGeometry()
        self._fit_rows()
        self.viewport().update()

    def sizeHint(self) -> QSize:
        return QSize(self._edges[-1] + look.px(10), 50)

    minimumSizeHint = sizeHint

    @property
    def _pitch(self) -> float:
        return min(max(self.height() / (len(self._rows) + 1), look.px(15.5)), look.px(24))

    @property
    def _rows_in_view(self) -> int:
        """Only whole rows are drawn, since half a digit can look like another."""
        return max(0, int(self.height() / self._pitch + 0.01) - 1)

    def _fit_rows(self) -> None:
        self.verticalScrollBar().setRange(0, max(0, len(self._rows) - self._rows_in_view))

    def resizeEvent(self, event: QEvent) -> None:
        self._fit_rows()

    def _unit(self, place: int) -> int | None:
        """The hidden unit whose column this is."""
        return place - 1 if 0 < place <= self._units else None

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch, first, focus = self._pitch, self.verticalScrollBar().value(), self.model.focus
        rows = self._rows[first : first + self._rows_in_view]
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.rect(), look.colour("card"))
            painter.fillRect(QRectF(0, round(pitch) - 1, self._edges[-1], 1), look.colour("rim"))
            markers = marker_stamps(painter, look.px(4))
            for line, index in enumerate(range(first, first + len(rows)), 1):
                if (wrong := focus.mistakes >> index & 1) or index == self.model.selected:
                    shade = look.colour("purple", 0.16) if wrong else look.colour("hover")
                    painter.fillRect(QRectF(0, line * pitch, self._edges[-1], pitch), shade)
                markers[focus.mask >> index & 1](QPointF(look.px(6), round((line + 0.5) * pitch)))
                if wrong:
                    draw_text(
                        painter, QPointF(self._edges[-1] - 4, (line + 0.5) * pitch), "✗", "purple", "small"
                    )
            for place, title in enumerate(self._header):
                left, right = self._edges[place] + (0 if place else look.px(10)), self._edges[place + 1]
                unit = self._unit(place)
                if unit is not None and unit == self.model.lit_unit:
                    band = QRectF(left, 0, right - left, (len(rows) + 1) * pitch)
                    painter.fillRect(band, look.colour(UNIT_COLOURS[unit], 0.16))
                colour = "muted" if unit is None else UNIT_COLOURS[unit]
                draw_text(painter, QPointF((left + right) / 2, pitch / 2), title, colour, "small", bold=True)
                write_in(painter, "ink", "small", bold=place in (0, len(self._header) - 1))
                for line, cells in enumerate(rows, 1):
                    painter.drawText(QRectF(left, line * pitch, right - left, pitch), CENTRED, cells[place])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place = sum(edge <= event.position().x() for edge in self._edges[1:])
        self.model.light(self._unit(place) if place < len(self._header) else None)

    def leaveEvent(self, event: QEvent) -> None:
        self.model.light(None)
