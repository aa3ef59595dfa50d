"""The controls of an experiment, made from the settings that it declares."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QCheckBox, QSizePolicy

from vcexplorer.core.errors import Refusal
from vcexplorer.core.parameters import Handles, Number
from vcexplorer.core.words import sentence
from vcexplorer.experiments.parameters import RANDOM, RUNS, SEED, SIZE, TargetLine
from vcexplorer.experiments.registry import checked_sizes, written_sizes
from vcexplorer.model.experiment import LiveExperiment
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.card import Card
from vcexplorer.ui.widgets.controls import label
from vcexplorer.ui.widgets.form import Form
from vcexplorer.ui.widgets.layouts import column, holding, row
from vcexplorer.ui.widgets.numbers import Field, NumberField

_PLAN = ("sizes", "runs", "seed")


class SettingsCard(Card):
    gives_answers = False
    place = "controls"

    def __init__(self, live: LiveExperiment) -> None:
        super().__init__(live.model, "experiment-settings", "Settings", live.changed)
        self.live = live
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.about = label(role="small", wrap=True)
        self.lead_with(self.about)
        self.form = Form(self._change, columns=2)
        self.sizes = Field()
        self.sizes.setToolTip("The sample sizes of the curve, as in 10, 50, 100 or 10, 20, ..., 150")
        self.sizes.setAccessibleName("Sizes")
        self.sizes.editingFinished.connect(self._read_sizes)
        self.runs, self.seed = self._field(RUNS, 6), self._field(SEED, 4)
        plan = row(
            label("Sizes"),
            (self.sizes, 1),
            label(RUNS.label),
            self.runs,
            label(SEED.label),
            self.seed,
            spacing=6,
        )
        self.plan = holding(plan)
        self.random_target = QCheckBox("A new random target in each run")
        self.random_target.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.random_target.clicked.connect(self._choose_target)
        # The form's own button also opens the rows below the form, and stands in the header to save a row.
        self.more = self.form.more
        self.more.clicked.connect(self._show_controls)
        self.add_to_header(self.more)
        self.set_body(column(self.form, self.random_target, self.plan, spacing=4))

    @property
    def settings(self) -> list[str]:
        """The size is among them only while the run's own card, which has its slider, is left out."""
        own = [each.id for each in self.live.setup.settings if not isinstance(each, Handles)]
        return [*own, *_PLAN, *([] if "trial" in (self.model.scene.view.panels or ["trial"]) else [SIZE.id])]

    def _change(self, id: str, value: Any, gesture: object) -> None:
        self.live.edit("change n", gesture, n=value) if id == SIZE.id else self.live.set(id, value, gesture)

    def _field(self, parameter: Number, digits: int) -> NumberField:
        field = NumberField(parameter.label, digits, parameter)
        field.entered.connect(lambda value: self.live.edit(f"change {parameter.id}", **{parameter.id: value}))
        return field

    def refresh(self) -> None:
        setup, view = self.live.setup, self.model.scene.view
        # It tells how the experiment comes out.
        self.about.setText(self.title if view.hidden or view.controls is not None else setup.experiment.about)
        if not self.is_new(self.live.section, setup.class_id, view.panels, view.controls):
            return
        self._show_controls()
        self._show_sizes()
        self.runs.show_value(setup.runs)
        self.seed.show_value(setup.seed)

    def _show_controls(self) -> None:
        """An advanced setting shows under "More", and whenever the scene gives it a value."""
        setup, everything, given = self.live.setup, self.more.isChecked(), self.live.section.settings
        shown = [each.id for each in setup.settings if everything or not each.advanced or each.id in given]
        view = self.model.scene.view
        if view.controls is not None:
            shown, everything = [*filter(view.offers, self.settings)], any(map(view.offers, _PLAN))
        size = replace(SIZE, span=(1, max(setup.sizes[-1], setup.experiment.n)))
        self.form.show_values([size, *setup.settings], {SIZE.id: setup.n, **setup.values}, shown)
        self.plan.setVisible(everything)
        # Below other cards it must be as tall as its controls.
        self.setMinimumHeight(0 if view.controls is None else self.form.sizeHint().height() + look.px(42))
        targeted = any(isinstance(each, TargetLine) for each in setup.settings)
        self.random_target.setVisible(targeted and view.offers("target"))
        self.random_target.setChecked(setup.values.get("target") == RANDOM)

    def _choose_target(self, random: bool) -> None:
        others = {id: value for id, value in self.live.section.settings.items() if id != "target"}
        self.live.edit("change target", settings=others | ({"target": RANDOM} if random else {}))

    def _show_sizes(self) -> None:
        self.sizes.setText(written_sizes(self.live.setup.sizes))
        self.sizes.setCursorPosition(0)

    def _read_sizes(self) -> None:
        if not self.sizes.isModified():
            return
        text = self.sizes.text()
        self._show_sizes()
        try:
            self.live.edit("change sizes", sizes=checked_sizes(text) if text.strip() else None)
        except Refusal as error:
            self.model.notice.emit(sentence(str(error)))
