"""Check every arrangement: a gallery of all the order types of some number of points, with their counts."""

from PySide6.QtGui import QHideEvent

from vcexplorer.core.charts import Table
from vcexplorer.core.numbers import grouped
from vcexplorer.core.words import plural, sentence
from vcexplorer.geometry.order_types import MAX_ARRANGED
from vcexplorer.model.computed import Computed
from vcexplorer.model.model import Model
from vcexplorer.shattering.proof import (
    CHECKED,
    Proof,
    arrangement,
    check_arrangements,
    telling_size,
    textbook_argument,
)
from vcexplorer.ui.dimension.arrangement_grid import ArrangementGrid
from vcexplorer.ui.widgets.card import Card
from vcexplorer.ui.widgets.controls import Choices, button, label
from vcexplorer.ui.widgets.layouts import column, holding, row
from vcexplorer.ui.widgets.plane_only import PlaneOnly
from vcexplorer.ui.widgets.text import Line, Prose

_WHY_ENOUGH = "Other sets act like one of these, or have three in line and do no better."


class ArrangementsCard(Card):
    uses_dimension = True

    def __init__(self, model: Model) -> None:
        super().__init__(model, "arrangements", "Every arrangement")
        self.verdict, self.argument = Line("verdict"), Prose("Argument")
        self.summary = label(role="small", wrap=True)
        self.grid = ArrangementGrid(model)
        self.sizes = Choices(
            "Number of points", {str(size): str(size) for size in range(3, MAX_ARRANGED + 1)}
        )
        self.sizes.chosen.connect(
            lambda size: model.change("shatter", "change arrangements", arrangements=int(size))
        )
        self.back = button("Back to labellings", self._close, kind="quiet")
        hint = Line()
        hint.show_text("Click an arrangement to load it.")
        self._foot = holding(row(label("Points", "small"), self.sizes, (hint, 1)))
        self._foot.setProperty("control", True)
        self.lead_with(self.verdict)
        self.add_to_header(self.back)
        self.elsewhere = PlaneOnly(model, "Checking every arrangement")
        self._checked = holding(
            column(self.summary, (self.grid, 1), (self.argument, 1), self._foot, spacing=4)
        )
        self.set_body(column(self._checked, self.elsewhere))
        self._proof = Computed[Proof](model.jobs, "arrangements", self._arrived)

    @property
    def proof(self) -> Proof | None:
        return self._proof.value

    def hideEvent(self, event: QHideEvent) -> None:
        if not self.proof:
            self._proof.clear()

    def _close(self) -> None:
        self.model.change("shatter", "close arrangements", arrangements=0)

    def refresh(self) -> None:
        self._checked.setVisible(in_plane := self.model.scene.inputs == 2)
        self.elsewhere.setHidden(in_plane)
        if not in_plane:
            self._proof.clear()
            self.elsewhere.refresh()
            self.verdict.show_text(answer="Every arrangement")
            return
        chosen = self.model.scene.chosen_class
        size = self.model.scene.shatter.arrangements or telling_size(chosen)
        key = (chosen.id, size) if chosen.by_order_type else None
        self._proof.follow(key, lambda: check_arrangements(chosen, size), "Checking every arrangement")
        for widget in (self.summary, self.grid, self._foot):
            widget.setVisible(chosen.by_order_type)
        self.argument.setVisible(not chosen.by_order_type)
        if str(size) in self.sizes.buttons:
            self.sizes.show_value(str(size))
        self.grid.show_proof(self.proof)
        lead = f"Any {plural(size, 'point')}:"
        if not chosen.by_order_type:
            self.verdict.show_text(answer="The textbook argument")
            note = sentence(CHECKED)
            self.argument.show_paragraphs((textbook_argument(chosen), "ink"), (note, "muted"))
        elif self.concealed or not self.proof:
            self.verdict.show_text(lead, "Can some be shattered?" if self.concealed else "Checking…")
            self.summary.setText(_WHY_ENOUGH)
        else:
            shattered, types = self.proof.shattered_types, self.proof.order_types
            answer, tone = (grouped(shattered), "realised") if shattered else ("None", "impossible")
            tail = f"of {plural(types, 'arrangement')} shattered"
            self.verdict.show_text(f"{plural(size, 'point')}:", answer, tail, tone)
            self.summary.setText(f"{self.proof.conclusion} {_WHY_ENOUGH}")

    def _arrived(self) -> None:
        if self._proof.cancelled:
            self._close()
        self._follow()

    def table(self) -> Table | None:
        if not self.proof:
            return None
        size, counts = self.proof.size, self.proof.counts
        header = ["labellings", *(f"{axis}{number}" for number in range(1, size + 1) for axis in "xy")]
        places = (arrangement(size, index).coordinates for index in range(len(counts)))
        rows = [
            (count, *(v for point in each for v in point)) for count, each in zip(counts, places, strict=True)
        ]
        return Table(header, rows)
