"""The analysis of the scene's points, kept up to date."""

from contextlib import suppress

from PySide6.QtCore import QObject, Signal

from vcexplorer.classes.analysis import Analysis, Verdict, analyse, past_limit
from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Job, Progress, later
from vcexplorer.model.computed import Computed
from vcexplorer.model.learning import LiveFit
from vcexplorer.model.runner import JobRunner
from vcexplorer.model.store import Store
from vcexplorer.scene.scene import Scene

_FEW = 12  # points; for so few, a slow analysis has most likely been loading a library
# The kinds of class whose libraries for drawing have been loaded.
_loaded: set[type] = set()


class LiveAnalysis(QObject):
    """`analysis` and `verdict` are the scene's own, or None. `last` may be old, and must be shown as old."""

    changed = Signal()

    def __init__(self, store: Store, jobs: JobRunner) -> None:
        super().__init__(store)
        self.store = store
        self._analysis = Computed[Analysis](jobs, "analysis", self._arrived, refusable=True)
        self.learning = LiveFit(jobs, self._arrived)
        self._verdict = Computed[Verdict](jobs, "verdict", self._arrived)
        self.follow()

    def restart(self) -> None:
        for each in (self._analysis, self.learning.real, self.learning.noise):
            if each.cancelled or each.value is None:
                each.clear()
        self._arrived()

    def follow(self) -> None:
        """Catch up with the scene. This sends no signal: `changed` is for the results that come later."""
        scene = self.store.scene
        points, chosen, mask = scene.point_set, scene.chosen_class, scene.mask
        limit, subject = past_limit(len(points), chosen, points.inputs), (points, scene.hypothesis_class)
        # If many points were slow to decide, they will be slow again when one of them has moved.
        last = self._analysis.last
        alike = last is not None and (len(last.points), last.hypothesis_class) == (len(points), chosen)
        slow = alike and len(points) > _FEW and self._analysis.was_slow
        self._analysis.follow(
            None if limit else subject, lambda: _analysed(scene), "Deciding every labelling", slow=slow
        )
        self.learning.follow(scene, unlisted=bool(limit))
        if analysis := self._analysis.value:
            self._verdict.follow((subject, mask), lambda: later(Verdict(analysis, mask).worked_out))
        else:
            self._verdict.clear()
        self.analysis, self.last, self.verdict = analysis, self._analysis.last, self._verdict.value
        self.stopped = self._analysis.cancelled
        self.problem = limit or self._analysis.error  # why there will be no analysis

    def _arrived(self) -> None:
        self.follow()
        self.changed.emit()


def _analysed(scene: Scene) -> Job[Analysis]:
    analysis = yield from analyse(scene.point_set, scene.chosen_class)
    yield Progress(1)
    _load_drawing_libraries(analysis, scene)
    analysis.labellings.growth  # noqa: B018 - worked out here, so that the plot need not wait for it
    return analysis


def _load_drawing_libraries(analysis: Analysis, scene: Scene) -> None:
    """Draw a class's first picture here, or the window would stall while its libraries load."""
    chosen, points = analysis.hypothesis_class, analysis.points
    if type(chosen) not in _loaded and points.inputs <= 2 and analysis.realised > 2:
        # The first and last labellings give every point one label, which needs no library.
        mask = analysis.labellings.nth(1, "realised")
        with suppress(Refusal):
            chosen.witness(points, mask).picture(scene.box)
        _loaded.add(type(chosen))
