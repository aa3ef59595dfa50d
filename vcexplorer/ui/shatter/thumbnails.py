"""A labelling in miniature, with its own boundary or obstruction."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen

from vcexplorer.classes.analysis import Analysis, Verdict
from vcexplorer.classes.protocol import Reason
from vcexplorer.classes.witness import Witness
from vcexplorer.core.figures import Figure, Lines
from vcexplorer.core.jobs import Job, Progress
from vcexplorer.core.polygons import Box
from vcexplorer.ui.canvas.frame import Frame, places
from vcexplorer.ui.canvas.layers import paint_layers
from vcexplorer.ui.canvas.viewpoint import Drawing, Subject, Viewpoint, as_shape
from vcexplorer.ui.canvas.viewpoints import inputs_shown
from vcexplorer.ui.theme import TONES, look
from vcexplorer.ui.widgets import drawing


class Thumbnail(NamedTuple):
    """What a thumbnail shows besides the points. An undecided labelling has neither part."""

    picture: Figure | None = None
    reason: Reason | None = None
    ticked: bool = False  # the user has reached it by hand, and the picture is the user's own
    drawing: Drawing | None = None  # beyond the plane, this is painted in place of the picture

    @property
    def tone(self) -> str:
        """What its rim says. A picture speaks for itself, unless it has earned a tick."""
        if self.picture:
            return "realised" if self.ticked else "open"
        return "impossible" if self.reason else "undecided"


def _drawn(viewpoint: Viewpoint, subject: Subject, ticked: bool = False) -> Thumbnail:
    drawn = viewpoint.draw(subject, small=True)
    return Thumbnail(Figure(drawn.layers) if subject.witness else None, subject.reason, ticked, drawn)


def own_sketches(
    analysis: Analysis, witnesses: dict[int, Witness], box: Box, viewpoint: Viewpoint | None
) -> Job[dict[int, Thumbnail]]:
    found = {}
    for mask, witness in witnesses.items():
        if viewpoint:
            shape = as_shape(witness, analysis.hypothesis_class.family)
            found[mask] = _drawn(viewpoint, Subject(analysis.points, mask, shape), ticked=True)
        else:
            found[mask] = Thumbnail(witness.picture(box), ticked=True)
        yield Progress(len(found) / len(witnesses), dict(found))
    return found


def sketches(
    analysis: Analysis, masks: Sequence[int], box: Box, viewpoint: Viewpoint | None = None
) -> Job[dict[int, Thumbnail]]:
    found = {}
    for mask in masks:
        verdict = Verdict(analysis, mask)
        if viewpoint:
            found[mask] = _drawn(viewpoint, Subject(analysis.points, mask, verdict.witness, verdict.reason))
        elif verdict.status == "realised":
            found[mask] = Thumbnail(analysis.hypothesis_class.sketch(analysis.points, mask, box))
        else:
            found[mask] = Thumbnail(reason=verdict.reason)
        yield Progress(len(found) / len(masks), dict(found))
    return found


class Thumbnails:
    """Paints thumbnails of one size for one point set."""

    def __init__(self, analysis: Analysis, size: QSizeF, stretch: bool, viewpoint: Viewpoint | None) -> None:
        self.rect, points = QRectF(QPointF(), size), analysis.points
        self._bare = viewpoint.draw(Subject(points), small=True) if viewpoint else None
        inputs = inputs_shown(points, analysis.hypothesis_class)
        spots = (self._bare.points.places if self._bare else places(points, inputs)).tolist()
        self.frame = Frame.for_inputs(inputs, Box.around(spots, 0.16, stretch), self.rect, stretch)
        if self._bare:
            self.frame = self._frame_for(self._bare)
        self.pixels = [QPointF(at.toPoint()) for at in self.frame.pixels(spots)]
        self.radius = round(2 * min(max(size.height() / (9 + 0.85 * len(spots)), 1.5), look.px(7))) / 2

        # The sign of a thumbnail that is not realised goes to the corner or edge furthest from any point.
        inner = self.rect - QMarginsF(1, 1, 1, 1) * look.px(9)
        middle = inner.center()
        edges = [
            (x, y) for y in (inner.top(), inner.bottom(), middle.y()) for x in (inner.right(), inner.left())
        ]
        taken = [(at.x(), at.y()) for at in self.pixels]
        self._sign = max(edges, key=lambda e: min([look.px(15), *(math.dist(e, at) for at in taken)]))

    def _frame_for(self, drawn: Drawing) -> Frame:
        return Frame(drawn.box, self.rect, stretch=bool(drawn.axes))

    def paint(self, painter: QPainter, cells: Sequence[tuple[QPointF, int, Thumbnail | None]]) -> None:
        """Each cell is its top left corner, its labelling, and its sketch if that may be shown."""
        markers, frame, rect = drawing.marker_stamps(painter, self.radius), self.frame, self.rect
        rims = {tone: self._rim(painter, tone) for tone in TONES}
        # Qt draws smooth lines one pixel wide far faster than any others.
        width = 1 if rect.height() < 100 else 1.6
        for corner, mask, sketch in cells:
            painter.save()
            painter.translate(corner)
            painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
            pixels = self.pixels
            if drawn := sketch.drawing if sketch else self._bare:
                own = self._frame_for(drawn) if drawn.axes else frame
                pixels = own.markers(drawn.points.places) if drawn.axes else pixels
                paint_layers(painter, own, drawn.layers, width)
            elif sketch and sketch.picture:
                layers = sketch.picture.layers
                if rect.height() <= 60:  # too small for guides
                    layers = [layer for layer in layers if getattr(layer, "role", "") != "guide"]
                paint_layers(painter, frame, layers, width)
            elif sketch and sketch.reason:
                paint_layers(painter, frame, [Lines("", sketch.reason.outline, "purple", "dashed")], width)
            rims[sketch.tone if sketch else "open"](rect.center())
            blamed = sketch.reason.points if sketch and sketch.reason else None
            for index, at in enumerate(pixels):
                if blamed:
                    painter.setOpacity(1 if index in blamed else 0.3)
                markers[mask >> index & 1](at)
            painter.restore()

    def _rim(self, painter: QPainter, tone: str) -> drawing.Stamp:
        size = self.rect.size()

        def draw(painter: QPainter, at: QPointF) -> None:
            rect = QRectF(at - QPointF(size.width() / 2, size.height() / 2), size)
            marked = tone != "open"
            inner = rect - QMarginsF(1, 1, 1, 1) * (1 if marked else 0.5)
            corners = QPainterPath()
            corners.addRect(rect)
            corners.addRoundedRect(inner, 5, 5)
            painter.setRenderHint(drawing.SMOOTH)
            painter.fillPath(corners, look.colour("card"))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            sign, colour = TONES[tone]
            stroke = "dashed" if tone == "undecided" else "solid"
            painter.setPen(look.pen(colour, 1.5, stroke) if marked else QPen(look.colour("control", 0.55)))
            painter.drawRoundedRect(inner, 5, 5)
            if marked:
                drawing.draw_text(painter, rect.topLeft() + QPointF(*self._sign), sign, colour, bold=True)

        return drawing.stamp(painter, ("rim", tone, self._sign), size.width(), size.height(), draw)
