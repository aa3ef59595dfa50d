"""The slider for the margin γ. It is hidden on the first screen, so what it needs is loaded on first use."""

from dataclasses import replace
from decimal import Decimal

from vcexplorer.classes.shipped import GAMMA
from vcexplorer.model.model import Model
from vcexplorer.ui.widgets.numbers import NumberSlider


def set_gamma(model: Model, gamma: Decimal | float, gesture: object) -> None:
    from vcexplorer.classes.margins.margin_class import MarginClass

    chosen = model.scene.chosen_class
    if isinstance(chosen, MarginClass):
        model.store.edit(model.scene.with_class(chosen.with_gamma(gamma).id), "change γ", gesture)


class GammaSlider(NumberSlider):
    def __init__(self, model: Model) -> None:
        super().__init__(replace(GAMMA, label="margin γ"))
        self.model = model
        self.changed.connect(lambda gamma, gesture: set_gamma(model, gamma, gesture))

    def refresh(self) -> None:
        chosen = self.model.scene.chosen_class
        self.setVisible(chosen.has_margin)
        if chosen.has_margin:
            from vcexplorer.shattering.margins import gamma_steps

            self.show_stops(gamma_steps(chosen, self.model.scene.point_set))
            self.show_value(chosen.gamma)
