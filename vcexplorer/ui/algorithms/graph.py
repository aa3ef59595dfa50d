"""The scene's graph, whose edges are added and removed by mouse or keyboard."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent

from vcexplorer.algorithms.graphs import VERTICES, Edge, Graph, edge_name
from vcexplorer.algorithms.pictures import GraphMarks
from vcexplorer.ui.theme import UNIT_COLOURS, look
from vcexplorer.ui.widgets.drawing import SMOOTH, draw_rim, draw_ring, draw_text
from vcexplorer.ui.widgets.layouts import Elastic

Key = Qt.Key
HINT = "Click two vertices, or type their numbers, to add or remove an edge."


class GraphEditor(Elastic):
    edited = Signal(object, str)  # the new graph, and the name of the edit

    def __init__(self, graph: Graph) -> None:
        super().__init__("Graph")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.graph, self.marks = graph, GraphMarks()
        self.picked: int | None = None  # the first end of the next edge
        self._pointer: QPointF | None = None
        self._keyed = False  # the keyboard is in use, so its focus is shown

    def show_graph(self, graph: Graph, marks: GraphMarks) -> None:
        self.picked = self.picked if graph == self.graph else None
        self.graph, self.marks = graph, marks
        edges = ", ".join(map(edge_name, graph.edges)) or "none"
        self.setAccessibleDescription(f"{graph.vertices} vertices. Edges: {edges}. {HINT}")
        self.update()

    def pixel(self, vertex: int, beyond: float = 0) -> QPointF:
        """Clockwise from the top of an ellipse."""
        angle, edge = math.tau * (vertex - 1) / self.graph.vertices, look.px(46)
        down = max(self.height() / 2 - edge, 20)
        across = max(min(self.width() / 2 - edge, 1.4 * down), 20)
        offset = QPointF((across + beyond) * math.sin(angle), -(down + beyond) * math.cos(angle))
        return QRectF(self.rect()).center() + offset

    def _line(self, edge: Edge) -> QLineF:
        return QLineF(self.pixel(edge[0]), self.pixel(edge[1]))

    def _vertex_at(self, pixel: QPointF) -> int | None:
        return next(
            (i for i in self.graph.numbers if QLineF(pixel, self.pixel(i)).length() <= look.px(22)), None
        )

    def _edge_at(self, pixel: QPointF) -> Edge | None:
        def distance(edge: Edge) -> float:
            line = self._line(edge)
            along = QPointF.dotProduct(pixel - line.p1(), line.p2() - line.p1()) / line.length() ** 2
            return QLineF(pixel, line.pointAt(min(max(along, 0), 1))).length()

        nearest = min(self.graph.edges, key=distance, default=None)
        return nearest if nearest and distance(nearest) <= look.px(6) else None

    def paintEvent(self, event: QPaintEvent) -> None:
        marks, radius = self.marks, look.px(18)
        with QPainter(self) as painter:
            painter.setRenderHint(SMOOTH)
            for edge in self.graph.edges:
                painter.setPen(
                    look.pen("purple", 4, "dashed") if edge in marks.faulty else look.pen("ink", 2.5)
                )
                painter.drawLine(self._line(edge))
            if self.picked and self._pointer is not None:
                painter.setPen(look.pen("blue", 2, "dotted"))
                painter.drawLine(self.pixel(self.picked), self._pointer)
            for vertex in self.graph.numbers:
                at, filled = self.pixel(vertex), vertex in marks.colours
                colour = UNIT_COLOURS[marks.colours[vertex]] if filled else "card"
                painter.setPen(look.pen(colour if filled else "ink", 2))
                painter.setBrush(look.colour(colour))
                painter.drawEllipse(at, radius, radius)
                draw_text(painter, at, str(vertex), "card" if filled else "ink", "large", bold=True)
                beside, tag = self.pixel(vertex, look.px(35)), marks.tags.get(vertex, "")
                draw_text(painter, beside, tag, colour if filled else "muted", "large", bold=True)
                if vertex == self.picked or vertex in marks.ringed:
                    pen = look.pen("blue" if vertex == self.picked else "green", 3)
                    draw_ring(painter, at, radius + look.px(5), pen)
            draw_rim(painter, QRectF(self.rect()), focused=self._keyed and self.hasFocus())

    def _pick(self, vertex: int | None) -> None:
        first, self.picked = self.picked, None if self.picked else vertex
        if first and vertex and first != vertex:
            self._toggle(first, vertex)
        self.update()

    def _toggle(self, first: int, second: int) -> None:
        graph = self.graph.toggled(first, second)
        self.edited.emit(graph, "add edge" if len(graph.edges) > len(self.graph.edges) else "remove edge")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pointer, self._keyed = event.position(), False
            vertex = self._vertex_at(self._pointer)
            if not vertex and not self.picked and (edge := self._edge_at(self._pointer)):
                self._toggle(*edge)
            self._pick(vertex)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        grips = self._vertex_at(self._pointer) or self._edge_at(self._pointer)
        self.setCursor(Qt.CursorShape.PointingHandCursor if grips else Qt.CursorShape.ArrowCursor)
        if self.picked:
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """A drag from one vertex to another counts as two clicks."""
        if self.picked and (vertex := self._vertex_at(event.position())) not in (None, self.picked):
            self._pick(vertex)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._keyed = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, self._pointer, self._keyed = event.key(), None, True
        more = (key in (Key.Key_Plus, Key.Key_Equal)) - (key == Key.Key_Minus)
        if key - Key.Key_0 in self.graph.numbers:
            self._pick(key - Key.Key_0)
        elif key == Key.Key_Escape and self.picked:
            self._pick(None)
        elif more and VERTICES.low <= self.graph.vertices + more <= VERTICES.high:
            self.edited.emit(self.graph.resized(self.graph.vertices + more), "change vertices")
        else:
            event.ignore()
