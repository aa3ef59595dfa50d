"""The cards of the Algorithms workspace, and its tools."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from vcexplorer.algorithms.curves import thinned
from vcexplorer.algorithms.registry import ALGORITHMS
from vcexplorer.core.errors import Refusal
from vcexplorer.model.model import Model
from vcexplorer.model.stepper import Stepper
from vcexplorer.ui.algorithms.cards import PanelCard, StepCard
from vcexplorer.ui.algorithms.picture_card import PictureCard
from vcexplorer.ui.theme import Restyler, look
from vcexplorer.ui.widgets.card_row import CardRow
from vcexplorer.ui.widgets.controls import Dropdown
from vcexplorer.ui.widgets.layouts import column, holding, row
from vcexplorer.ui.widgets.transport import Transport
from vcexplorer.ui.widgets.workspace import Workspace

Key = Qt.Key
# Beyond a first course, and so listed under "More".
_LATER = (
    "linear-program",
    "slow-perceptron",
    "splitting",
    "construct",
    "vertex-cover",
    "colouring",
    "sigmoid",
    "baum",
)


class AlgorithmsWorkspace(Workspace):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        stepper = self.stepper = self.player = Stepper(model, self)
        self.picture, self.step = PictureCard(stepper), StepCard(stepper)
        self.progress, self.detail = PanelCard(stepper, "progress"), PanelCard(stepper, "detail")
        self.transport = Transport(stepper)
        Restyler(self.transport)
        self.overview = PanelCard(stepper, "overview")
        charts = self.overview, self.progress, self.detail
        panels = CardRow(model, [(card, 330, card.part.title()) for card in charts])
        right = column((self.step, 48), (panels, 52))
        self.setLayout(column((row((self.picture, 43), (right, 57)), 1), self.transport))

        self.choice = Dropdown("Algorithm", {name: one.title for name, one in ALGORITHMS.items()}, _LATER)
        self.choice.chosen.connect(self._choose)
        self.tools = holding(row(self.choice))
        # The keys below work from the start. A focus proxy would make Tab skip the picture.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAccessibleName("Algorithms")
        stepper.changed.connect(self._follow)
        self._follow()

    @property
    def uses_class(self) -> bool:
        return self.model.scene.algorithms.chosen.uses_class

    def strips(self) -> dict[str, QWidget]:
        return {"play": self.transport}

    def frames(self) -> Iterator[tuple[float, float]]:
        """Go through the run for a film, yielding the seconds for each frame and the share done."""
        if not (run := self.stepper.run):
            raise Refusal(self.stepper.problem)
        steps = thinned(len(run)).tolist()
        for count, step in enumerate(steps):
            self.stepper.go(step)
            yield 3 if step == run.last else max(min(1.5, 30 / len(steps)), 0.1), count / len(steps)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # The sentences need no more than this, so in a tall window the charts get the rest.
        self.step.setMaximumHeight(look.px(250))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys that the focused control has no use for."""
        actions = {
            Key.Key_Space: self.stepper.toggle,
            Key.Key_Left: self.transport.back.click,
            Key.Key_Right: self.stepper.advance,
            Key.Key_Home: lambda: self.stepper.go(0),
            Key.Key_End: self.transport.end.click,
        }
        if action := actions.get(Key(event.key())):
            action()
        else:
            event.ignore()

    def _choose(self, name: str) -> None:
        scene = self.model.scene
        self.model.store.edit(
            scene.replace(algorithms=scene.algorithms.with_algorithm(name)), "change algorithm"
        )

    def _follow(self) -> None:
        self.choice.show_value(self.stepper.algorithm.id)


WORKSPACE = AlgorithmsWorkspace
