"""For a class with a margin: how many points stay shattered as γ grows."""

from vcexplorer.classes.margins.margin_class import MarginClass
from vcexplorer.core.charts import Axis, Chart, Table
from vcexplorer.model.computed import Computed
from vcexplorer.model.model import Model
from vcexplorer.shattering.margins import margin_chart
from vcexplorer.ui.shatter.gamma import set_gamma
from vcexplorer.ui.widgets.card import Card
from vcexplorer.ui.widgets.plot import Plot


class MarginCard(Card):
    def __init__(self, model: Model) -> None:
        super().__init__(model, "margin", "Shattering with a margin")
        self.plot = Plot("Largest shattered subset against γ")
        self.plot.dragged.connect(lambda _, gamma, gesture: set_gamma(model, gamma, gesture))
        self.set_body(self.plot)
        self._chart = Computed[Chart](model.jobs, "margin", self._show, refusable=True)

    @property
    def applies(self) -> bool:
        return self.model.scene.chosen_class.has_margin

    def refresh(self) -> None:
        chosen, points = self.model.scene.chosen_class, self.model.scene.point_set
        if isinstance(chosen, MarginClass) and self._chart.follow(
            (chosen, points), lambda: margin_chart(points, chosen)
        ):
            self._show()

    def _show(self) -> None:
        self.show_old(self._chart.running)
        if not self._chart.running:
            self.plot.show_chart(
                self._chart.value or Chart(Axis("margin γ"), Axis("points"), message=self._chart.error)
            )

    def table(self) -> Table | None:
        return self.plot.table()
