"""The one scene, with undo."""

import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace as copy
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoGroup, QUndoStack

from vcexplorer.core.errors import Refusal
from vcexplorer.core.words import sentence
from vcexplorer.model.tools import Tools
from vcexplorer.scene.scene import Scene


class Store(QObject):
    changed = Signal(object, object)  # the scene before, and the scene now
    refused = Signal(str)  # why an edit was not made
    settled = Signal()  # all who follow `changed` have done so
    returned = Signal()  # the user's own scene is back after a visit
    renewed = Signal()  # a new scene has begun, with no history

    def __init__(self, scene: Scene, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.scene = scene.checked()
        self.changing = False
        self.tools = Tools(self)
        self.tools.refused.connect(self.refused)
        # Why an edit is against the rules of the game in play, or "" if it is not.
        self.veto: Callable[[Scene], str] | None = None
        self.histories = QUndoGroup(self)  # Undo and Redo follow whichever is in use
        self.own_history = self.new_history()
        self.histories.setActiveStack(self.own_history)
        self._waiting: Scene | None = None
        self._open: tuple[object, _Edit] | None = None  # a gesture, and the undo step that it may extend
        # Sent by every push, undo, redo and clearing, and on a change of history.
        self.histories.indexChanged.connect(self._close_step)

    @property
    def history(self) -> QUndoStack:
        return self.histories.activeStack()

    @property
    def visiting(self) -> bool:
        """Whether the scene on screen is a lesson's."""
        return self._waiting is not None

    @property
    def own_scene(self) -> Scene:
        """The user's own scene: the one on screen, or the one that waits for a lesson to close."""
        return self._waiting or self.scene

    def new_history(self) -> QUndoStack:
        history = QUndoStack(self.histories)
        history.setUndoLimit(500)
        return history

    def visit(self, scene: Scene, history: QUndoStack) -> None:
        """Show a lesson's scene, which has its own history. The user's scene and history wait untouched."""
        self._waiting = self.own_scene
        self.histories.setActiveStack(history)
        self._show(self.tools.kept_within(scene))

    def go_home(self) -> None:
        if self.visiting:
            scene, self._waiting = self.own_scene, None
            self.histories.setActiveStack(self.own_history)
            self.tools.switch_on()
            self._show(scene)
            self.returned.emit()

    def edit(self, scene: Scene, name: str, gesture: object = None) -> bool:
        """Commit a scene as an undo step. Edits in a row with the same gesture, such as a drag, make one."""
        if self.veto and (why := self.veto(scene)):
            self.refused.emit(why)
            return False
        if not self._accepts(scene):
            return False
        if not scene.same_work(self.scene):
            # Merged here, because PySide never frees a command that Qt has merged away.
            if self._open and gesture is self._open[0]:
                self._open[1].after = copy(scene)
            else:
                self.history.push(step := _Edit(self, scene, name))
                self._open = None if gesture is None else (gesture, step)
        self._show(scene)
        return True

    def set_view(self, **view: Any) -> None:
        """Change the view, with no undo step."""
        if self._accepts(scene := self.scene.update("view", **view)):
            self._show(scene)

    def reset(self, scene: Scene) -> None:
        """Start afresh from a scene, with no history. This ends a visit."""
        if self._accepts(scene):
            self.go_home()
            self.history.clear()
            self._show(scene)
            self.renewed.emit()

    def _close_step(self) -> None:
        self._open = None

    def _accepts(self, scene: Scene) -> bool:
        try:
            scene.checked()
        except Refusal as error:
            self.refused.emit(sentence(str(error)))
            return False
        return True

    @contextmanager
    def as_one_change(self) -> Iterator[None]:
        """The panels hear of all that happens inside only at its end, and so redraw once."""
        within, self.changing = self.changing, True
        try:
            yield
        finally:
            self.changing = within
            if not within:
                self.settled.emit()

    def _show(self, scene: Scene) -> None:
        if (scene := self.tools.kept_within(scene, self.scene)) != self.scene:
            before, self.scene = self.scene, scene
            with self.as_one_change():
                self.changed.emit(before, scene)


class _Edit(QUndoCommand):
    def __init__(self, store: Store, after: Scene, name: str) -> None:
        super().__init__(name)
        # In a cycle, the collector could free this command while Qt is deleting it too.
        self.store: Store = weakref.proxy(store)
        # Copies leave behind what a scene has cached, which for 10,000 points is megabytes.
        self.before, self.after = copy(store.scene), copy(after)
        self.fresh = True

    def redo(self) -> None:
        if not self.fresh:  # Qt redoes a command as it is pushed, which `edit` does for itself
            self.store._show(self._in_view(self.after))
        self.fresh = False

    def undo(self) -> None:
        self.store._show(self._in_view(self.before))

    def _in_view(self, scene: Scene) -> Scene:
        """Keep the present view, except as needed to see what changes."""
        refits = self.before.view.box != self.after.view.box or self.after.view.box is None
        view = self.store.scene.view
        box = scene.view.box if refits and self.before.points != self.after.points else view.box
        return scene.replace(view=view).update("view", box=box, workspace=scene.view.workspace)
