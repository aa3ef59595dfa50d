"""The picture of one run, with the controls that choose which."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent

from vcexplorer.core.charts import Band, Bars, Chart, Series, Table
from vcexplorer.core.figures import Area, Dots, Examples, Figure, Layer, Lines
from vcexplorer.core.numbers import grouped
from vcexplorer.core.parameters import Handles
from vcexplorer.core.polygons import Path
from vcexplorer.core.words import sentence
from vcexplorer.experiments.figures import Board
from vcexplorer.experiments.parameters import RANDOM, RUNS, SIZE
from vcexplorer.geometry.areas import UNIT_SQUARE
from vcexplorer.model.experiment import GrowingSample, LiveExperiment
from vcexplorer.ui.canvas.figure_canvas import FigureCanvas
from vcexplorer.ui.canvas.path_tools import DragHandles, PickPath
from vcexplorer.ui.experiments.board import BoardView
from vcexplorer.ui.widgets.card import Card
from vcexplorer.ui.widgets.controls import button, label, toggle
from vcexplorer.ui.widgets.governed import govern
from vcexplorer.ui.widgets.layouts import column, holding, row, stack
from vcexplorer.ui.widgets.legend import Legend
from vcexplorer.ui.widgets.numbers import NumberSlider
from vcexplorer.ui.widgets.plot import Plot
from vcexplorer.ui.widgets.transport import Transport


def _entries(layers: Sequence[Layer]) -> list[Series | Band | Bars]:
    entries: list[Series | Band | Bars] = []
    for layer in layers:
        match layer:
            case Area(fill="solid"):
                entries.append(Bars(layer.name, (), (), layer.colour))
            case Area():
                entries.append(Band(layer.name, (), (), (), layer.colour))
            case Lines():
                entries.append(Series(layer.name, (), (), layer.colour, layer.stroke))
            case Dots():
                entries.append(Series(layer.name, (), (), layer.colour, "none", "disc"))
    return entries


class TrialCard(Card):
    gives_answers = False

    def __init__(self, live: LiveExperiment) -> None:
        super().__init__(live.model, "trial", "One run", live.changed)
        self.live = live
        self.legend, self.board, self.plot = Legend(), BoardView(), Plot("One run")
        self.sketch = FigureCanvas("Picture of one run", self._layers)
        self.target = DragHandles(self.sketch, self._move_handles, UNIT_SQUARE, key_step=0.01)
        self.runs = PickPath(self.sketch, lambda index: live.edit("show a run", run=index + 1))
        self.sketch.tools += [self.target, self.runs]
        self._sketch_page = holding(column(self.legend, (self.sketch, 1), spacing=0))
        self._waiting = label(wrap=True)
        self._waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.pages = stack(self._waiting, self._sketch_page, self.board, self.plot)
        self.caption = label(wrap=True)
        self.caption.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.set_body(column((self.pages, 1), self.caption, spacing=4))

        tip = "Overlay what the first 200 runs learned. Click one to see its run"
        self.fan = toggle("All runs", lambda: live.edit("show all runs", fan=not live.section.fan), tip)
        self.again = button(
            "Draw again", self._draw_again, "Show the next run, with a fresh sample", "primary"
        )
        govern(live.model, "redraw", self.again)
        self.add_to_header(self.fan, self.again)
        self.size_slider = NumberSlider(SIZE)
        self.size_slider.changed.connect(lambda n, gesture: live.edit("change n", gesture, n=n))
        self.player = GrowingSample(live)
        self.transport = Transport(self.player, "Let the examples arrive one by one")
        layout = self.layout()
        assert layout
        layout.addWidget(holding(row((self.size_slider, 1), self.transport)))

        self._shown: tuple[object, ...] = ()

    @property
    def _handles(self) -> Handles | None:
        setup = self.live.setup
        return next(
            (one for one in setup.settings if isinstance(one, Handles) and setup[one.id] != RANDOM), None
        )

    def refresh(self) -> None:
        live, setup = self.live, self.live.setup
        fanned = live.section.fan and setup.experiment.has_fan and not self.model.scene.view.hidden
        shown = (
            setup,
            live.trial,
            live.chosen if fanned else None,
            live.cancelled,
            live.parts["trial"].error,
            self.model.scene.view.hidden,
        )
        self.show_old(live.trial is not None and live.waits_for("trial"))
        if self._shown and all(a is b for a, b in zip(shown, self._shown, strict=True)):
            return
        self._shown = shown
        self.show_title(f"Run {grouped(setup.run)}")
        self.fan.setVisible(setup.experiment.has_fan)
        self.fan.setChecked(live.section.fan)
        self.size_slider.name.setText(f"{setup.experiment.examples.capitalize()} n")
        self.size_slider.show_span(1, max(setup.sizes[-1], setup.experiment.n))
        self.size_slider.show_value(setup.n)
        self.caption.setMinimumHeight(2 * self.caption.fontMetrics().lineSpacing() + 2)
        self.caption.setText(live.trial.caption if live.trial and not self.model.scene.view.hidden else "")
        self._show_picture(setup.experiment.fan(setup, live.chosen) if fanned and live.chosen else [])

    def _show_picture(self, fan: Sequence[Path]) -> None:
        picture = self.live.trial.picture if self.live.trial else None
        match picture:
            case Figure():
                self.legend.show_entries(
                    [*_entries(picture.layers), Series("other runs" if fan else "", (), (), "teal")]
                )
                handles = self._handles
                self.target.places = np.reshape(self.live.setup[handles.id] if handles else (), (-1, 2))
                self.target.body = [] if fan or not handles else picture.paths("target")
                self.runs.paths, self.runs.lit = fan, None
                self.sketch.show_figure(picture)
                self.sketch.setToolTip(handles.about if handles else "")
                self.pages.setCurrentWidget(self._sketch_page)
            case Board():
                self.board.show_board(picture)
                self.pages.setCurrentWidget(self.board)
            case Chart():
                self.plot.show_chart(picture)
                self.pages.setCurrentWidget(self.plot)
            case None:
                problem = self.live.parts["trial"].error
                waiting = "Cancelled" if self.live.cancelled else "Working…"
                self._waiting.setText(sentence(problem) if problem else waiting)
                self.pages.setCurrentWidget(self._waiting)

    def table(self) -> Table | None:
        """The sample in the picture, or the numbers of a picture that is a chart."""
        match self.live.trial and self.live.trial.picture:
            case Chart() as chart:
                return chart.table()
            case Figure(layers=[*_, Examples(x, y, labels)], planar=planar):
                columns = {"x": x, **({"y": y} if planar else {}), "label": labels.astype(int)}
                rows = zip(*(values.tolist() for values in columns.values()), strict=True)
                return Table(list(columns), list(rows))
        return None

    def hideEvent(self, event: QHideEvent) -> None:
        self.player.pause()

    def _draw_again(self) -> None:
        self.live.edit("draw again", run=self.live.setup.run % int(RUNS.high) + 1)

    def _layers(self) -> list[Layer]:
        return [*self.runs.layers(), *self.sketch.figure.layers, *self.target.layers()]

    def _move_handles(self, places: np.ndarray, gesture: object) -> None:
        places = places.round(2) + 0.0  # adding 0 turns −0 into 0
        if (handles := self._handles) and (places[0] != places[1]).any():
            self.live.set(handles.id, tuple(places.ravel().tolist()), gesture)
