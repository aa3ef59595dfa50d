"""Where should this point go? The plane, shaded by the count that the selected point would give there."""

import math
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from vcexplorer.core.numbers import large
from vcexplorer.core.words import point_name
from vcexplorer.model.computed import Computed
from vcexplorer.model.model import Model
from vcexplorer.scene.cube import on_cube
from vcexplorer.shattering.placement import Shading, shade_plane
from vcexplorer.ui.canvas.frame import Frame
from vcexplorer.ui.canvas.marks import focus_points, name_places
from vcexplorer.ui.canvas.scene_canvas import SceneCanvas
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.drawing import SMOOTH, draw_text

_MOST_NUMBERS = 40


class PlacementShading(QObject):
    """The shading does not depend on where the selected point is, so it stands still during a drag."""

    def __init__(self, model: Model, plane: SceneCanvas) -> None:
        super().__init__(plane)
        self.model, self.plane = model, plane
        self._shading = Computed[Shading](model.jobs, "overlay", self._received, partial=True)
        self._shapes: dict[int, QPainterPath] = {}
        self._numbers: list[tuple[QPointF, int]] = []
        plane.backdrops.append(self._paint)
        plane.installEventFilter(self)
        self._set_up: tuple[object, ...] = ()
        model.changed.connect(self._offer_point)
        model.pointed.connect(self._follow)
        self._offer_point()

    @property
    def shading(self) -> Shading | None:
        return self._shading.value

    def _offer_point(self) -> None:
        """A scene that asks for the overlay, such as a lesson's, gets it for its last point."""
        scene, before = self.model.scene, self._set_up
        self._set_up = scene.shatter.overlay, scene.point_set
        if self._set_up != before and scene.shatter.overlay and scene.points and self.model.selected is None:
            self.model.select(len(scene.points) - 1)
        self._follow()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._follow()
        return False

    def _follow(self) -> None:
        model, scene, index = self.model, self.model.scene, self.model.selected
        busy = model.playback.showing or model.focus.editable or model.live.problem
        movable = scene.inputs == 2 and not (on_cube(scene) or scene.chosen_class.on_bits)
        wanted = (
            scene.shatter.overlay and scene.view.workspace == "shatter" and not (scene.view.hidden or busy)
        )
        if not (wanted and movable) or index is None or index >= len(scene.points):
            if self._shading.key:
                self._shading.clear()
                self._received()
            return
        places, box = scene.point_set.coordinates, self.plane.frame().box
        if self._shading.follow(
            (places[:index], places[index + 1 :], scene.hypothesis_class, box, self.plane.size()),
            lambda: shade_plane(scene.point_set, index, scene.chosen_class, box),
            f"Trying every place for {point_name(index)}",
        ):
            self._received()

    def _received(self) -> None:
        if self._shading.cancelled:
            self.model.change("shatter", "hide the shading", overlay=False)
        shading = self.shading
        self._shapes = self._shapes_of(shading) if shading else {}
        self._numbers = self._place_numbers(shading) if shading else []
        self.plane.update()

    def _paint(self, painter: QPainter, frame: Frame) -> bool:
        if self._shading.key is None:
            return False
        if self.shading:
            self._paint_patches(painter, self.shading)
        self.plane.draw_grid(painter, frame)
        if self.shading:
            best = max(self.shading.patches)
            for at, count in self._numbers:
                tick = "✓ " if count == self.shading.total else ""
                draw_text(painter, at, tick + large(count), bold=count == best)
        self._paint_caption(painter, frame)
        return True

    @property
    def caption(self) -> str:
        text, shading = f"Labellings with {point_name(self.model.selected or 0)} moved", self.shading
        if not shading:
            return f"{text}…"
        if (analysis := self.model.live.analysis) and self._shown_here() not in (None, analysis.realised):
            return f"Exactly here the count is {large(analysis.realised)}: too fine to shade"
        text += "" if shading.exact else " (sampled)"
        if shading.total in shading.patches:
            return f"{text}: green shatters"
        so_far = " so far" if self._shading.running else ""
        return f"{text}: best {large(max(shading.patches))} of {large(shading.total)}{so_far}"

    def _shown_here(self) -> int | None:
        """The count of the patch under the selected point."""
        at = self.plane.pixels()[self.model.selected or 0]
        return next((count for count, shape in self._shapes.items() if shape.contains(at)), None)

    def _paint_caption(self, painter: QPainter, frame: Frame) -> None:
        painter.setFont(look.font("small"))
        width, text = painter.fontMetrics().horizontalAdvance, self.caption
        if width(text) > frame.rect.width() - look.px(24):
            text = text.replace("Labellings with", "With")
        size, room = QSizeF(width(text) + look.px(16), look.px(22)), frame.rect.adjusted(4, 4, -4, -3)
        spare, marks = room.width() - size.width(), self._marks(frame)
        plates = [
            QRectF(QPointF(room.left() + spare * along, top), size)
            for along in (0.5, 0, 1)
            for top in (room.top(), room.bottom() - size.height())
        ]
        plate = min(plates, key=lambda each: _covered(each, marks))
        painter.setRenderHint(SMOOTH)
        painter.setPen(look.pen("control"))
        painter.setBrush(look.colour("card"))
        painter.drawRoundedRect(plate, 6, 6)
        draw_text(painter, plate.center(), text, role="small")

    def _marks(self, frame: Frame) -> list[QPointF]:
        """The points and their names, which no text should cover."""
        pixels = self.plane.pixels()
        names = name_places(
            pixels, replace(focus_points(self.model.focus), selected=self.model.selected), frame.rect
        )
        return [*pixels[:60], *names.values()]

    def _shapes_of(self, shading: Shading) -> dict[int, QPainterPath]:
        frame, shapes = self.plane.frame(), {count: QPainterPath() for count in sorted(shading.patches)}
        for count, shape in shapes.items():
            for patch in shading.patches[count]:
                shape.addPolygon(frame.shape(patch, closed=True))
                shape.closeSubpath()
        return shapes

    def _paint_patches(self, painter: QPainter, shading: Shading) -> None:
        painter.setRenderHint(SMOOTH, False)
        for rank, (count, shape) in enumerate(self._shapes.items()):
            painter.fillPath(shape, _shade(count == shading.total, rank / max(1, len(self._shapes) - 1)))

    def _place_numbers(self, shading: Shading) -> list[tuple[QPointF, int]]:
        """Counts go where there is most room, the best first, clear of the points and of each other."""
        frame, best, edge = self.plane.frame(), max(shading.patches), look.px(26)
        half_width = look.px(4.5) * len(large(best)) + look.px(4)
        inside = frame.rect.adjusted(edge + half_width, 1.6 * edge, -half_width - 4, -1.5 * edge)
        points = [(at, -1) for at in self._marks(frame)]
        numbers: list[tuple[QPointF, int]] = []
        tried: set[tuple[float, float, int]] = set()  # one spot will do for each small square and count
        for spot in sorted(shading.spots, key=lambda spot: spot.realised != best):
            least = 0 if spot.realised == best and not numbers else max(look.px(8), half_width * 0.7)
            if spot.room * min(frame.zoom_x, frame.zoom_y) < least or len(numbers) == _MOST_NUMBERS:
                continue
            at = frame.pixel(spot.x, spot.y)
            if (square := (at.x() // edge, at.y() // edge, spot.realised)) in tried:
                continue
            tried.add(square)
            if self.plane.inputs == 1:
                at.setY(frame.rect.center().y() - look.px(70))
            crowded = (
                _crowds(at - other, half_width, same=n == spot.realised, mark=n < 0)
                for other, n in numbers + points
            )
            if inside.contains(at) and not any(crowded):
                numbers.append((at, spot.realised))
        return numbers


def _covered(plate: QRectF, marks: list[QPointF]) -> list[int]:
    """How many marks lie under a plate, how many touch it, and how many are near."""
    return [sum(map(plate.adjusted(-r, -r, r, r).contains, marks)) for r in map(look.px, (0, 6, 12))]


def _crowds(offset: QPointF, half_width: float, *, same: bool, mark: bool) -> bool:
    if same:
        return math.hypot(offset.x(), offset.y()) < look.px(130)
    if mark:
        return abs(offset.x()) < half_width + look.px(14) and abs(offset.y()) < look.px(20)
    return QRectF(-2 * half_width - 6, -look.px(26), 4 * half_width + 12, look.px(52)).contains(offset)


def _shade(shattered: bool, standing: float) -> QColor:
    """Places that shatter are green. The rest deepen with their count."""
    if shattered:
        return look.colour("green", 0.38)
    return look.colour("violet", round(0.03 + 0.3 * standing**1.5, 2))
