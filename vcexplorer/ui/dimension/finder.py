"""Find a shattered set: the search, and the points gliding from one improvement to the next."""

import math

from PySide6.QtCore import QEasingCurve, QObject, QVariantAnimation, Signal

from vcexplorer.classes.analysis import past_limit
from vcexplorer.core.jobs import Job, Progress, relay
from vcexplorer.core.words import plural, sentence
from vcexplorer.geometry.points import MAX_DIGITS, PointSet, shortest_decimal
from vcexplorer.model.model import Model
from vcexplorer.scene.cube import on_cube
from vcexplorer.scene.scene import Point, Scene
from vcexplorer.shattering.plain_sets import witness_size
from vcexplorer.shattering.search import SearchResult, find_shattered, random_start, search_box
from vcexplorer.ui.dimension.commands import show_witness

SECONDS = 30
GLIDE_MILLISECONDS = 420
_CHANNEL = "search"
# The search is far quicker than the eye, so a long run of improvements is shown in a few strides.
_STRIDES = 4


class Finder(QObject):
    """All its moves are one undo step. Any other edit ends the search where it stands."""

    changed = Signal()

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.model = model
        self.running = False
        self._trail: list[SearchResult] = []  # every improvement so far
        self._reached = 0  # how many of them have been shown, or are being
        self._result: SearchResult | None = None
        self._from = self._to = model.scene.point_set
        self._expected = model.scene
        self._gesture = object()
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutSine)
        self._glide.valueChanged.connect(self._glided)
        self._glide.finished.connect(self._next_stride)
        model.store.changed.connect(self._watch)
        model.tools.changed.connect(self._obey)

    def _obey(self) -> None:
        if self.running and (why := self.model.tools.why_off("search")):
            self._end(why)

    def toggle(self) -> None:
        self.stop() if self.running else self.start()

    def start(self) -> None:
        model, chosen = self.model, self.model.scene.chosen_class
        if not model.tools.allows("search"):
            return
        if model.scene.inputs != 2 or on_cube(model.scene) or chosen.on_bits:
            show_witness(model)  # the search moves points about the plane; elsewhere a known set is loaded
            return
        if problem := past_limit(len(model.scene.points), chosen):
            model.notice.emit(sentence(problem))
            return
        self._gesture = object()
        model.playback.close()
        model.select(None)
        if not model.scene.points:
            size = max(1, witness_size(chosen)) if model.dimension.ready else 3
            points = (Point.of(x, y) for x, y in random_start(size, chosen, 0).coordinates)
            scene = model.scene.with_points(points).update(
                "view", box=tuple(1.25 * edge for edge in search_box(chosen))
            )
            model.store.edit(scene, "find a shattered set", self._gesture)
        model.store.set_view(workspace="shatter", hidden=False, box=tuple(model.scene.box))
        self._trail, self._reached, self._result, self._expected = [], 0, None, model.scene
        self._from = self._to = model.scene.point_set
        self._glide.setDuration(GLIDE_MILLISECONDS)
        self.running = True
        self.changed.emit()
        box = model.scene.box.grown(-1 / 8)
        model.jobs.start(
            _CHANNEL,
            _with_trail(find_shattered(model.scene.point_set, chosen, 0, SECONDS, box)),
            self._finished,
            title="Looking for a shattered set",
            on_partial=self._improved,
            on_cancel=self.stop,
        )

    def stop(self) -> None:
        """Go straight to the best set so far."""
        if self._trail:
            self._show(self._trail[-1].point_set)
        self._end(_advice(self._result, moved=True) if self._result else "Stopped at the best set so far.")

    def _improved(self, trail: list[SearchResult]) -> None:
        self._trail = trail
        if self._glide.state() == QVariantAnimation.State.Stopped:
            self._next_stride()

    def _finished(self, trail: list[SearchResult]) -> None:
        self._result = trail[-1]
        if len(trail) == 1 and self._result.point_set == self._to:
            self._end(_advice(self._result, moved=False))
        else:
            self._improved(trail)

    def _next_stride(self) -> None:
        if waiting := len(self._trail) - self._reached:
            self._reached += min(waiting, math.ceil(len(self._trail) / _STRIDES))
            self._from, self._to = self._to, self._trail[self._reached - 1].point_set
            self._glide.start()
        elif self._result:
            self.stop()

    def _glided(self, share: float) -> None:
        if not self.running:
            return
        if share in (0, 1):
            self._show(self._to if share else self._from)
            return
        box = self.model.scene.box
        tolerance = max((box.right - box.left) / 2000, 10.0**-MAX_DIGITS)
        self._show(
            PointSet.of(
                [
                    b if a == b else shortest_decimal(float(a) + share * float(b - a), tolerance)
                    for a, b in zip(start, end, strict=True)
                ]
                for start, end in zip(self._from.coordinates, self._to.coordinates, strict=True)
            )
        )

    def _show(self, places: PointSet) -> None:
        scene = self.model.scene
        points = (
            Point.of(x, y, old.label) for (x, y), old in zip(places.coordinates, scene.points, strict=True)
        )
        self._expected = scene.replace(points=tuple(points)).update("shatter", overlay=False)
        self.model.store.edit(self._expected, "find a shattered set", self._gesture)

    def _watch(self, before: Scene, now: Scene) -> None:
        if self.running and not now.same_work(self._expected):
            self._end("")

    def _end(self, notice: str) -> None:
        self.running = False
        self._glide.stop()
        self.model.jobs.drop(_CHANNEL)
        self.changed.emit()
        if notice:
            self.model.notice.emit(notice)


def finder_of(model: Model) -> Finder:
    """The one that the button and the menu share."""
    return model.findChild(Finder) or Finder(model)


def _with_trail(search: Job[SearchResult]) -> Job[list[SearchResult]]:
    """Report all the improvements each time, since the runner passes on only the newest report."""
    trail: list[SearchResult] = []

    def report(step: Progress) -> Progress:
        if step.partial:
            trail.append(step.partial)
        return Progress(step.fraction, list(trail) if step.partial else None)

    best = yield from relay(search, report)
    same = trail and trail[-1].point_set == best.point_set
    return [*(trail[:-1] if same else trail), best]


def _advice(found: SearchResult, *, moved: bool) -> str:
    points = plural(len(found.point_set), "point")
    if found.shattered:
        news = found.text if moved else "These points are shattered already."
        return f"{news} Add one more, and search again."
    if found.optimal and not moved:
        return f"No {points} have more labellings than these. Remove a point, or choose a richer class."
    return found.text
