"""In place of the gallery, for a sample too large to shatter: its training error and what that promises."""

from PySide6.QtWidgets import QWidget

from vcexplorer.model.model import Model
from vcexplorer.shattering.fit_report import guarantee, training_error
from vcexplorer.ui.widgets.controls import button
from vcexplorer.ui.widgets.layouts import column, row
from vcexplorer.ui.widgets.text import Prose


class FitSummary(QWidget):
    def __init__(self, model: Model, parent: QWidget) -> None:
        super().__init__(parent)
        self.model = model
        self.prose = Prose("The fit")
        self.more = button("See every bound for this sample", self._open_bounds)
        self.setLayout(layout := column((self.prose, 1), row(self.more, None)))
        layout.setContentsMargins(0, 12, 0, 0)

    def refresh(self) -> None:
        scene, fit = self.model.scene, self.model.live.fit
        self.setVisible(fit is not None and not scene.view.hidden)
        if fit:
            size, delta = len(scene.points), scene.bounds.delta
            promise, terms = guarantee(fit, size, scene.chosen_class.capacity_for_bounds(), delta)
            self.prose.show_paragraphs((training_error(fit, size), "ink"), (promise, "ink"), (terms, "muted"))

    def _open_bounds(self) -> None:
        scene, fit = self.model.scene, self.model.live.fit
        if fit:
            size = len(scene.points)
            asked = scene.update(
                "bounds",
                source="class",
                inputs=2,
                setting="error",
                ask="epsilon",
                n=size,
                train_error=fit.errors / size,
            )
            self.model.store.edit(asked.update("view", workspace="bounds"), "ask about the sample")
