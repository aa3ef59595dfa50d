"""What every panel reads."""

from collections.abc import Callable
from typing import Any, cast

from PySide6.QtCore import QObject, Signal

from vcexplorer.classes.analysis import Verdict
from vcexplorer.core.jobs import later
from vcexplorer.model.computed import Computed
from vcexplorer.model.dimension import LiveDimension
from vcexplorer.model.focus import Focus, find_focus
from vcexplorer.model.playback import Playback
from vcexplorer.model.reached import Reached
from vcexplorer.model.runner import JobRunner
from vcexplorer.model.shattering import LiveAnalysis
from vcexplorer.model.store import Store
from vcexplorer.scene.scene import Scene


class Model(QObject):
    # The scene, its analysis or the playback has changed, and all three agree again.
    changed = Signal()
    # The selected point or the hidden unit under the pointer has changed. Neither is part of the scene.
    pointed = Signal()
    # A line for the user, shown without interrupting.
    notice = Signal(str)
    game_asked = Signal()  # the user wants to play the shattering game

    def __init__(self, scene: Scene, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.selected: int | None = None
        self.lit_unit: int | None = None
        self.reworded: Callable[[Focus], Focus] | None = None  # a game has its own say on the focus
        self._untold = False  # `changed` waits for the end of the store's change
        self.store = Store(scene, self)
        self.tools = self.store.tools
        self.jobs = JobRunner(self)
        self.live = LiveAnalysis(self.store, self.jobs)
        self.playback = Playback(self.store, self.live)
        self.dimension, self.reached = LiveDimension(self.jobs, self.announce), Reached(scene)
        self.dimension.follow(scene)
        self._played = Computed[Verdict](self.jobs, "played verdict", self.announce)
        self.store.changed.connect(self._edited)
        self.live.changed.connect(self.announce)
        self.playback.changed.connect(self.announce)
        self.store.histories.activeStackChanged.connect(self._deselect)
        self.tools.changed.connect(self.announce)
        self.store.settled.connect(self._catch_up)
        self.store.refused.connect(self.notice)
        self.focus: Focus = find_focus(scene, self.live, self.playback)

    @property
    def scene(self) -> Scene:
        return self.store.scene

    def change(self, section: str, name: str, gesture: object = None, /, **fields: Any) -> None:
        """Change some fields of one section of the scene, as an undo step with this name."""
        self.store.edit(self.scene.update(section, **fields), name, gesture)

    def select(self, index: int | None) -> None:
        if index != self.selected:
            self.selected = index
            self.pointed.emit()

    def light(self, unit: int | None) -> None:
        if unit != self.lit_unit:
            self.lit_unit = unit
            self.pointed.emit()

    def _deselect(self) -> None:
        self.select(None)
        self.light(None)

    def _edited(self, before: Scene, now: Scene) -> None:
        self.dimension.follow(now)
        self.reached.follow(now)
        self.playback.follow(before, now)
        self.live.follow()
        moved = sum(
            a != b for a, b in zip(before.point_set.coordinates, now.point_set.coordinates, strict=False)
        )
        if len(now.points) < len(before.points) or moved > 1:
            # Those who hear of the selection may read the focus, which must be that of the new points.
            self.focus = find_focus(now, self.live, self.playback)
            self.select(None)
        self.announce()

    def announce(self) -> None:
        """Work out the focus again, and tell the panels."""
        self.playback.catch_up()
        # The witness of a class that the user wrote may need the solver, so a job works it out.
        played = (
            self.playback.verdict if self.playback.showing and not self.scene.chosen_class.family else None
        )
        self._played.follow(played, lambda: later(cast(Verdict, played).worked_out))
        if played and self._played.running:
            self.focus = Focus(played.mask, played.status.title(), "", played.status, note="Working it out…")
        else:
            self.focus = find_focus(self.scene, self.live, self.playback)
        if self.reworded:
            self.focus = self.reworded(self.focus)
        self._untold = self.store.changing
        if not self._untold:
            self.changed.emit()

    def _catch_up(self) -> None:
        if self._untold:
            self._untold = False
            self.changed.emit()
