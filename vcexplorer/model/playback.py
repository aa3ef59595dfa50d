"""Try every labelling: a learner works through them one by one, outside the scene and its history."""

import zlib
from collections import Counter

from msgspec.structs import replace
from PySide6.QtCore import Signal

from vcexplorer.classes.abilities import LearnerStep
from vcexplorer.classes.analysis import Analysis, Verdict
from vcexplorer.classes.labellings import Status
from vcexplorer.core.numbers import grouped
from vcexplorer.model.player import Player
from vcexplorer.model.shattering import LiveAnalysis
from vcexplorer.model.store import Store
from vcexplorer.scene.scene import Scene
from vcexplorer.scene.view import Paused

# Seconds for a learner's first step, at each speed but the fastest.
_STEP_SECONDS = (1.0, 0.45, 0.18, 0.06, 0.015)
_FASTEST_LABELLING = 0.0095
_OUTCOMES = ("realised", "unlucky", "impossible", "undecided")
_ALWAYS = ("realised", "impossible")


def _checksum(scene: Scene) -> int:
    exact = [[part.as_integer_ratio() for part in place] for place in scene.point_set.coordinates]
    return zlib.crc32(f"{scene.hypothesis_class} {exact}".encode())


class Playback(Player[Paused | None]):
    """Its position is None while the panels show the user's own labelling."""

    resumed = Signal()  # a step is shown as it was recorded
    speeds = len(_STEP_SECONDS) + 1

    def __init__(self, store: Store, live: LiveAnalysis) -> None:
        super().__init__(live, store.tools)
        self.store, self.live = store, live
        self.open = False  # a run has been begun and not closed
        self.showing = False  # the panels show the run, not the user's labelling
        self._rewind()

    def _rewind(self) -> None:
        self._awaited: Paused | None = None  # given to `go` before its analysis was ready
        self.verdict: Verdict | None = None
        self.steps: list[LearnerStep] = []
        self.tally: Counter[str] = Counter()  # by status, with "unlucky" for realised ones that were missed
        self.finished = False
        self._at = 0

    @property
    def position(self) -> Paused | None:
        if not self.showing:
            return self._awaited
        index = self.tried - 1 if self.step is None else self.tried  # it counts as tried at its verdict
        tally = tuple(self.tally[key] for key in _OUTCOMES)
        return Paused(labelling=index, step=self._at, tally=tally)

    @property
    def action(self) -> str:
        return "▶ Again" if self.finished else "▶ Play"

    @property
    def among(self) -> Status | None:
        """Which labellings a run visits: all of them, unless there are too many to list."""
        return None if self.live.analysis is None or self.live.analysis.labellings.listable else "realised"

    @property
    def length(self) -> int:
        return self.live.analysis.labellings.count(self.among) if self.live.analysis else 0

    @property
    def tried(self) -> int:
        return self.tally.total()

    @property
    def step(self) -> LearnerStep | None:
        """The learner's present step, or None once it has stopped and the exact verdict is shown."""
        return self.steps[self._at] if self._at < len(self.steps) else None

    @property
    def learned(self) -> bool:
        return bool(self.steps) and not self.steps[-1].mistakes

    @property
    def summary(self) -> str:
        """The tally in words."""
        words = {
            "realised": "learned" if self.steps else "realised",
            "unlucky": "realised but missed by the learner",
        }
        counts = [
            f"{grouped(self.tally[key])} {words.get(key, key)}"
            for key in _OUTCOMES
            if self.tally[key] or key in _ALWAYS
        ]
        return f"{'All tried' if self.finished else 'So far'}: {', '.join(counts)}."

    def go(self, position: Paused | None) -> None:
        """If the labellings are still being decided, the place is shown as soon as they are."""
        self.open = self.showing = False
        self._rewind()
        self._awaited = position
        self.catch_up()
        self.pause()

    def catch_up(self) -> None:
        """Show the place that `go` was given, if its analysis is here now."""
        if (place := self._awaited) and (analysis := self.live.analysis):
            self._awaited = None
            if 0 <= place.labelling < self.length:
                self._visit(analysis, place.labelling)
                self._at = min(max(place.step, 0), len(self.steps))
                self.tally = Counter(dict(zip(_OUTCOMES, place.tally, strict=False)))
                self.open = self.showing = True

    def advance(self) -> None:
        if not self.tools.allows("playback"):
            return
        self._timer.stop()
        was_showing = self.showing
        if self._begin() and was_showing:
            self._forward()
        self.changed.emit()

    def set_aside(self) -> None:
        """Pause, and give the panels back to the user's own labelling."""
        self.showing = False
        self.pause()

    def close(self) -> None:
        self.go(None)

    def scene_to_record(self) -> Scene:
        """The scene, with the moment of the run that is on screen."""
        scene, at = self.store.scene, self.position
        return scene.update("view", paused=at and replace(at, run=_checksum(scene)))

    def resume(self) -> None:
        """Show the moment that the scene was recorded at."""
        self.resumed.emit()
        scene = self.store.scene
        if (at := scene.view.paused) and at.run == _checksum(scene) and not self.tools.why_off("playback"):
            self.go(at)

    def _begin(self) -> bool:
        analysis = self.live.analysis
        if analysis is None or not len(analysis.points):
            return False
        if self.verdict is None or self.finished:
            self._rewind()
            self._visit(analysis, 0)
        self.open = self.showing = True
        return True

    def _visit(self, analysis: Analysis, index: int) -> None:
        self.verdict = Verdict(analysis, analysis.labellings.nth(index, self.among))
        self.steps = list(analysis.hypothesis_class.steps(analysis.points, self.verdict.mask))
        self._at = -1
        self._forward()

    def _forward(self) -> None:
        assert self.verdict
        if self._at < len(self.steps):
            self._at += 1
            # A step with no mistakes is not shown apart: it is the verdict.
            if self._at == len(self.steps) - self.learned:
                self._at = len(self.steps)
                missed = self.verdict.status == "realised" and self.steps and not self.learned
                self.tally["unlucky" if missed else "realised" if self.learned else self.verdict.status] += 1
        elif self.tried < self.length:
            self._visit(self.verdict.analysis, self.tried)
        else:
            self.finished, self.showing = True, False
            self._timer.stop()
            self.store.set_view(hidden=False)  # only now, or the other cards would say how the run ends

    def _seconds(self) -> float:
        """How long the present step stays. Later steps go faster, so a hopeless run does not drag."""
        if self.speed == len(_STEP_SECONDS):
            return 0 if self.step else _FASTEST_LABELLING
        return _STEP_SECONDS[self.speed] * (3 / (3 + self._at) if self.step else 2.5)

    def follow(self, before: Scene, now: Scene) -> None:
        """An edit sets the run aside, and other points or another class rewind it. Sends no signal."""
        hidden = now.view.hidden and not before.view.hidden
        left = now.view.workspace != before.view.workspace
        if (self.open or self._awaited) and (hidden or left or not before.same_work(now)):
            if (before.point_set, before.hypothesis_class) != (now.point_set, now.hypothesis_class):
                self._rewind()
            self.showing, self._awaited = False, None
            self._timer.stop()
