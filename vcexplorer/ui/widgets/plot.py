"""The one plot widget. It draws a `Chart` under its legend, and shows values under the pointer."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from vcexplorer.core.charts import Chart, Table
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.layouts import column
from vcexplorer.ui.widgets.legend import Legend
from vcexplorer.ui.widgets.plot_area import PlotArea


class Plot(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.chart: Chart | None = None
        self.area, self.legend = PlotArea(), Legend()
        self.area.setAccessibleName(name)
        self.dragged, self.clicked = self.area.dragged, self.area.clicked
        self.setLayout(column(self.legend, (self.area, 1), spacing=2))
        self._outdated = False
        look.changed.connect(self._restyle)

    def show_chart(self, chart: Chart) -> None:
        self.chart = chart
        self._redraw()

    def table(self) -> Table | None:
        return self.chart.table() if self.chart else None

    def _restyle(self) -> None:
        self._outdated = True
        if self.isVisible():
            self._redraw()

    def showEvent(self, event: QShowEvent) -> None:
        if self._outdated:
            self._redraw()

    def _redraw(self) -> None:
        self._outdated = False
        if self.chart:
            self.legend.show_entries([*self.chart.series, *self.chart.bands, *self.chart.bars])
            self.area.show_chart(self.chart)
