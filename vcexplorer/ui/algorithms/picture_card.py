"""The picture of the present step, in which the problem is also edited, and the algorithm's settings."""

import random
from typing import Any

from vcexplorer.algorithms.algorithm import Algorithm
from vcexplorer.algorithms.graphs import VERTICES, Graph
from vcexplorer.algorithms.pictures import SWAPS, GraphMarks, Pairs
from vcexplorer.core.charts import Bits, Chart, Globe, Panel, ProofChain, Table
from vcexplorer.core.figures import Examples, Figure, Points
from vcexplorer.core.words import point_name
from vcexplorer.model.stepper import Stepper
from vcexplorer.scene.inputs import showing_any
from vcexplorer.scene.scene import Point
from vcexplorer.ui.algorithms.cards import PanelView, StepperCard
from vcexplorer.ui.algorithms.graph import HINT, GraphEditor
from vcexplorer.ui.algorithms.pairs import PairsView
from vcexplorer.ui.canvas.figure_canvas import FigureCanvas
from vcexplorer.ui.canvas.point_tools import AddPoints, EditPoints
from vcexplorer.ui.canvas.scene_canvas import SceneCanvas
from vcexplorer.ui.widgets.controls import button
from vcexplorer.ui.widgets.form import Form
from vcexplorer.ui.widgets.layouts import column, stack
from vcexplorer.ui.widgets.plane_only import PlaneOnly
from vcexplorer.ui.widgets.text import Line

_HINTS = {
    "points": "Click a point to flip its label, drag it, or click the plane to add one.",
    "labellings": "Choose a class above. The points are those of Shatter.",
    "class": "Press Step to go through the proof, for the class chosen above.",
    "graph": HINT,
    "nothing": "",
}


class PictureCard(StepperCard):
    def __init__(self, stepper: Stepper) -> None:
        super().__init__(stepper, "picture", "Picture")
        self.figure, self.view = Figure(), PanelView(self.model)
        self.plane = SceneCanvas(self.model, lambda box: self.figure.within(box), inputs=2)
        points = EditPoints(
            self.plane, lambda: self.model.notice.emit("Type coordinates in Shatter (Ctrl+1).")
        )
        self.plane.tools = [points, AddPoints(points)]
        self.graph = GraphEditor(self.model.scene.algorithms.graph)
        self.graph.edited.connect(self._set_graph)
        self.sample: FigureCanvas = FigureCanvas("The sample", lambda: self.sample.figure.layers)
        self.pairs = PairsView()
        self.pairs.clicked.connect(lambda pair: self._swap(1 << pair))
        self.elsewhere = PlaneOnly(self.model, "This algorithm")
        self._pages = stack(self.plane, self.elsewhere, self.view, self.graph, self.sample, self.pairs)
        self.hint, self.marks = Line(), Line()
        self.hint.setProperty("control", True)
        tip = "Replace the points with some that show this algorithm well"
        self.example = button("Good example", self._load_example, tip, "quiet")
        self.clear = button("Clear edges", self._clear_edges, kind="quiet")
        self.show_all = button(
            "Show all", lambda: self.model.store.set_view(box=None), "Show all the points", "quiet"
        )
        self.shuffle = button("Swap at random", self._swap_at_random, "Toss a coin for each pair", "primary")
        self.add_to_header(self.show_all, self.example, self.clear, self.shuffle)
        self.form = Form(self._change, spacing=2, digits=5, name_width=72)
        self._algorithm: Algorithm | None = None
        self.set_body(column(self.hint, (self._pages, 1), self.marks, self.form, spacing=3))

    @property
    def concealed(self) -> bool:
        """With answers hidden the stepper stays at step 0, which gives away only a class's labellings."""
        return super().concealed and self.model.scene.algorithms.chosen.works_on == "labellings"

    def refresh(self) -> None:
        stepper, section = self.stepper, self.model.scene.algorithms
        algorithm, picture = stepper.algorithm, stepper.moment.picture if stepper.moment else None
        if algorithm is not section.chosen:
            return
        if algorithm is not self._algorithm:
            self._set_up(algorithm)
        values = {**algorithm.checked(section.settings), VERTICES.id: section.vertices}
        # These two hints speak of controls that a step of a lesson may have left out.
        idle = algorithm.works_on in ("labellings", "class") and not self.model.scene.view.offers("class")
        if algorithm.works_on != "points":
            self.hint.setHidden(idle or algorithm.works_on == "nothing")
        vertices = [VERTICES] if algorithm.works_on == "graph" else []
        self.form.show_values([*algorithm.settings, *vertices], values, self.model.scene.view.controls)
        self.form.setVisible(bool(algorithm.settings or vertices))
        self.marks.show_text(picture.note if isinstance(picture, Panel) else picture.key if picture else "")
        self.shuffle.setVisible(isinstance(picture, Pairs) and picture.swappable)
        if algorithm.works_on == "points":
            self.figure, self.plane.old = picture if isinstance(picture, Figure) else Figure(), stepper.old
            if stepper.old:  # its marks may be for other points
                self.figure = Figure([each for each in self.figure.layers if not isinstance(each, Points)])
            self.elsewhere.refresh()
            self._pages.setCurrentWidget(
                self.plane if (flat := self.model.scene.inputs == 2) else self.elsewhere
            )
            self.hint.setVisible(flat)
            self.show_all.setVisible(flat)
            self.plane.update()
            self.plane.setAccessibleDescription(stepper.moment.text if stepper.moment else "")
        elif algorithm.works_on == "graph":
            self.graph.show_graph(
                section.graph,
                picture if isinstance(picture, GraphMarks) and not stepper.old else GraphMarks(),
            )
        else:
            super().refresh()

    def _content(self) -> Bits | Chart | ProofChain | Globe | Pairs:
        picture = self.stepper.moment.picture if self.stepper.moment else None
        if isinstance(picture, Panel):
            return picture.content
        if isinstance(picture, Bits | Pairs):
            return picture
        return Bits((), ())

    def show_step(self) -> None:
        picture, content = self.stepper.moment and self.stepper.moment.picture, self._content()
        if isinstance(picture, Figure):
            self.sample.show_figure(picture)
            self._pages.setCurrentWidget(self.sample)
        elif isinstance(content, Pairs):
            self.pairs.show_pairs(content)
            self._pages.setCurrentWidget(self.pairs)
        else:
            self.view.show_content(content, self.title)
            self._pages.setCurrentWidget(self.view)

    def table(self) -> Table | None:
        scene, works_on = self.model.scene, self.stepper.algorithm.works_on
        if works_on == "graph":
            return Table(["from", "to"], scene.algorithms.graph.edges)
        if self._pages.currentWidget() is self.sample:
            x, y, labels = next(each for each in self.sample.figure.layers if isinstance(each, Examples))
            return Table(
                ["x", "y", "label"], list(zip(x.tolist(), y.tolist(), map(int, labels), strict=True))
            )
        if works_on != "points":
            return self._content().table()
        if scene.inputs != 2:
            return None
        picture = self.stepper.moment.picture if self.stepper.moment and not self.stepper.old else None
        marks = picture.points if isinstance(picture, Figure) else Points()
        rows: list[list[object]] = [
            [point_name(i), p.x, p.y, p.label, marks.mistakes >> i & 1] for i, p in enumerate(scene.points)
        ]
        header = ["point", "x", "y", "label", "wrong"]
        if marks.weights is None:
            return Table(header, rows)
        weights = marks.weights.tolist()
        return Table(
            [*header, "weight"], [[*each, weight] for each, weight in zip(rows, weights, strict=True)]
        )

    def _set_up(self, algorithm: Algorithm) -> None:
        self._algorithm, self._shown = algorithm, None
        self.show_title(algorithm.title)
        self.show_old(False)
        self.hint.show_text(_HINTS[algorithm.works_on])
        self.show_all.setVisible(algorithm.works_on == "points")
        self.example.setVisible(algorithm.uses_points)
        self.clear.setVisible(algorithm.works_on == "graph")
        self._pages.setCurrentWidget(
            {"points": self.plane, "graph": self.graph}.get(algorithm.works_on, self.view)
        )

    def _change(self, id: str, value: Any, gesture: object) -> None:
        section = self.model.scene.algorithms
        if id == VERTICES.id:
            self._set_graph(section.graph.resized(value), "change vertices", gesture)
        else:
            self.stepper.edit(
                f"change {id.replace('_', '-')}", gesture, settings=section.settings | {id: value}
            )

    def _swap(self, pairs: int) -> None:
        """Swap the pairs in a mask, or swap them back."""
        self._change(SWAPS.id, int(self.model.scene.algorithms.settings.get(SWAPS.id, 0)) ^ pairs, None)

    def _swap_at_random(self) -> None:
        self._swap(random.getrandbits(len(self.pairs.pairs.swapped)))

    def _set_graph(self, graph: Graph, name: str, gesture: object = None) -> None:
        self.stepper.edit(name, gesture, vertices=graph.vertices, edges=graph.edges)

    def _clear_edges(self) -> None:
        self.stepper.edit("clear edges", edges=())

    def _load_example(self) -> None:
        if not self.model.tools.allows("examples"):
            return
        scene = showing_any(self.model.scene, [Point.of(*each) for each in self.stepper.algorithm.example])
        self.model.store.edit(scene.update("algorithms", step=None), "load example")
