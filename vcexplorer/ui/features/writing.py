"""The bar for writing a rule, which is built when it is first wanted."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from vcexplorer.scene.scene import Scene
from vcexplorer.ui.window import MainWindow

if TYPE_CHECKING:
    from vcexplorer.ui.writing.rule_bar import RuleBar


class Writing(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.window = window
        window.class_picker.writing_asked.connect(self._open)
        window.menus.add("Edit", "&Write your own class", self._open, "Ctrl+U", group=4)
        window.model.store.changed.connect(self._follow_step)

    def _follow_step(self, before: Scene, now: Scene) -> None:
        """A step of a lesson opens the bar by naming "rule" among its controls."""
        was, asked = ("rule" in (scene.view.controls or ()) for scene in (before, now))
        if asked and before.view.controls is not now.view.controls:
            self.bar.open()
        elif was and not asked:
            self.bar.hide()

    @cached_property
    def bar(self) -> "RuleBar":
        from vcexplorer.ui.writing.rule_bar import RuleBar

        window, bar = self.window, RuleBar(self.window.model)
        window.rows.insertWidget(window.rows.indexOf(window.top_bar) + 1, bar)
        window.class_picker.picked.connect(bar.hide)
        window.model.changed.connect(self._follow)
        return bar

    def _follow(self) -> None:
        if not self.window.workspace.uses_class:
            self.bar.hide()

    def _open(self) -> None:
        if not self.window.workspace.uses_class:
            self.window.model.store.set_view(workspace="shatter")
        self.bar.open()


def install(window: MainWindow) -> None:
    Writing(window)
