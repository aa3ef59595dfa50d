"""The experiment that the scene asks for, kept running: one trial, the runs at n, and the curves."""

from dataclasses import replace
from functools import partial
from typing import Any, Literal, TypeAlias, get_args

from PySide6.QtCore import QObject, QTimer, Signal

from vcexplorer.core.charts import Panel
from vcexplorer.core.errors import Refusal
from vcexplorer.core.words import sentence
from vcexplorer.experiments.experiment import Curves
from vcexplorer.experiments.figures import Trial
from vcexplorer.experiments.runner import measure, measure_learners
from vcexplorer.experiments.tally import Tallies
from vcexplorer.model.computed import Computed
from vcexplorer.model.model import Model
from vcexplorer.model.player import Player

Part: TypeAlias = Literal["trial", "chosen", "curves"]
_NOTHING: dict[Any, Any] = {}  # always the same object, by which a card sees that nothing is new


class LiveExperiment(QObject):
    changed = Signal()

    def __init__(self, model: Model, parent: QObject) -> None:
        super().__init__(parent)
        self.model, self.section = model, model.scene.experiments
        self.setup = self.section.setup().with_class(model.scene.hypothesis_class)
        self.parts: dict[Part, Computed[Any]] = {
            part: Computed(
                model.jobs,
                f"experiment {part}",
                partial(self._arrived, part),
                partial=part != "trial",
                refusable=True,
            )
            for part in get_args(Part)
        }
        self._cards: list[tuple[Panel, Part]] = []
        # For a moment after an edit the last charts stay, marked as old, so that a drag does not blank them.
        self._grace = QTimer(self, singleShot=True, interval=150)
        self._grace.timeout.connect(self._announce)
        model.store.changed.connect(self._follow)
        self._follow()

    @property
    def trial(self) -> Trial | None:
        return self.parts["trial"].last

    @property
    def chosen(self) -> Tallies:
        return (self.parts["chosen"].value or _NOTHING).get(self.setup.n, _NOTHING)

    @property
    def curves(self) -> Curves:
        return self.parts["curves"].value or _NOTHING

    @property
    def cancelled(self) -> bool:
        return any(part.cancelled for part in self.parts.values())

    def edit(self, name: str, gesture: object = None, **fields: Any) -> None:
        try:
            scene = self.model.scene.update("experiments", **fields)
        except Refusal as error:
            self.model.notice.emit(sentence(str(error)))
        else:
            self.model.store.edit(scene, name, gesture)

    def set(self, setting: str, value: Any, gesture: object = None) -> None:
        self.edit(f"change {setting}", gesture, settings=self.section.settings | {setting: value})

    def waits_for(self, part: Part) -> bool:
        """Whether a view of this part should keep what it shows, as old."""
        return self.parts[part].running and (part == "trial" or self._grace.isActive())

    @property
    def cards(self) -> list[tuple[Panel, Part]]:
        """The charts, each with the part of the work that it shows."""
        if not self._cards:
            cards = self.setup.experiment.cards(self.setup, self.curves, self.chosen)
            self._cards = [(self.trial.card, "trial")] if self.trial and self.trial.card else []
            self._cards += [(card, "curves" if card.picks == "n" else "chosen") for card in cards]
        return self._cards

    def resume(self) -> None:
        """Bring every part up to date with the scene, even one that was cancelled."""
        self.section = self.model.scene.experiments
        before, setup = self.setup, self.section.setup().with_class(self.model.scene.hypothesis_class)
        self.setup, one_size = setup, setup.at_chosen_size()
        trial = self.parts["trial"]
        if opening := setup.experiment is not before.experiment or not trial.key:
            self._grace.stop()
            trial.clear()
        else:
            self._grace.start()
        for part in self.parts.values():
            if part.cancelled:
                part.clear()
        title = "Running trials"
        trial.follow(
            replace(one_size, given_runs=1, log_scale=False), lambda: setup.experiment.trial(setup), title
        )
        # Waiting for the many runs is worth while only where it saves a chart on show from flickering.
        chosen, curves = self.parts["chosen"], self.parts["curves"]
        chosen.follow(one_size.measurement, lambda: measure(one_size), title, slow=opening or chosen.was_slow)
        measured = {each.measurement for each in (setup, *setup.rivals)}
        curves.follow(measured, lambda: measure_learners(setup), title, slow=opening or curves.was_slow)
        self._announce()

    def _follow(self) -> None:
        scene = self.model.scene
        is_new = scene.experiments != self.section or self.parts["trial"].key is None
        is_new = is_new or self.setup.with_class(scene.hypothesis_class).class_id != self.setup.class_id
        if is_new and scene.view.workspace == "experiments":
            self.resume()

    def _arrived(self, part: Part) -> None:
        if self.parts[part].cancelled:  # one Cancel stops every part
            for other in self.parts.values():
                other.cancel()
        if not self.waits_for(part):
            self._announce()

    def _announce(self) -> None:
        self._cards = []
        self.changed.emit()


class GrowingSample(Player[int]):
    """Lets the examples arrive one by one. Its position is the sample size, which the scene holds."""

    def __init__(self, live: LiveExperiment) -> None:
        super().__init__(live, live.model.tools)
        self.live, self._gesture = live, object()
        self._played_to: object = None  # the scene's section as playing last left it

    @property
    def position(self) -> int:
        return self.live.setup.n

    def go(self, position: int) -> None:
        self._show(position)
        self.pause()

    def _can_go_on(self) -> bool:
        """Not at the end, nor once the user has changed something."""
        return self._played_to == self.live.section and self.position < self.live.setup.sizes[-1]

    def _begin(self) -> bool:
        self._gesture = object()
        self._show(self.position if self._can_go_on() else 1)
        return True

    def _seconds(self) -> float:
        return 0.35

    def _forward(self) -> None:
        if not self._can_go_on():
            self._timer.stop()
        elif not self.live.parts["trial"].running:
            self._show(min(self.position + 1 + self.position // 30, self.live.setup.sizes[-1]))

    def _show(self, n: int) -> None:
        self.live.edit("play", self._gesture, n=n)
        self._played_to = self.live.section
