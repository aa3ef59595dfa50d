"""The cards of the Shatter workspace, and its tools."""

from functools import partial

from PySide6.QtGui import QFocusEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from vcexplorer.model.model import Model
from vcexplorer.scene.cube import on_cube
from vcexplorer.ui.dimension.card import DimensionCard
from vcexplorer.ui.dimension.commands import toggle_overlay
from vcexplorer.ui.dimension.overlay import PlacementShading
from vcexplorer.ui.shatter.commands import fill_examples
from vcexplorer.ui.shatter.explanation import ExplanationCard
from vcexplorer.ui.shatter.gallery_card import GalleryCard
from vcexplorer.ui.shatter.growth import GrowthCard
from vcexplorer.ui.shatter.plane_card import PlaneCard
from vcexplorer.ui.shatter.samples import SamplesCard
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.card_row import CardRow
from vcexplorer.ui.widgets.controls import button, menu_button, toggle
from vcexplorer.ui.widgets.governed import govern
from vcexplorer.ui.widgets.layouts import column, holding, row
from vcexplorer.ui.widgets.workspace import Workspace


class ShatterWorkspace(Workspace):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.player = model.playback
        self.plane, self.gallery = PlaneCard(model), GalleryCard(model)
        self.explanation = ExplanationCard(model)
        self.growth = GrowthCard(model)
        self.samples = SamplesCard(model)
        self.dimension = DimensionCard(model)
        lower = [
            (self.explanation, 490, "Why"),
            (self.growth, 350, "Growth"),
            (self.samples, 320, "Samples"),
            (self.dimension, 360, "VCdim"),
        ]
        self._upper = row((self.plane, 501), (self.gallery, 755))
        self.lower_row = CardRow(model, lower)
        self.setLayout(column((self._upper, 60), (self.lower_row, 40)))

        self.overlay = PlacementShading(model, self.plane.plane)
        tip = "Where should this point go? Shade the plane by the labellings that each place would give"
        self.where = toggle("Where?", lambda: toggle_overlay(model), tip)
        if layout := self.plane.coordinates.layout():
            layout.addWidget(self.where)

        self.examples, menu = menu_button("Examples", "Point sets worth looking at")
        fill_examples(model, menu)
        tip = "Watch a learner work through the labellings one by one"
        self.play = button("▶ Try every labelling", model.playback.toggle, tip, "primary")
        self.tools = holding(row(self.examples, self.play))
        govern(model, "search", self.gallery.seek)
        govern(model, "overlay", self.where)
        govern(model, "examples", self.examples)
        self._play_tip = tip
        model.changed.connect(self._follow)
        self._follow()

    def complete(self) -> None:
        from vcexplorer.ui.dimension.arrangements import ArrangementsCard
        from vcexplorer.ui.shatter.coordinates import CoordinatesCard
        from vcexplorer.ui.shatter.cube_card import CubeCard
        from vcexplorer.ui.shatter.fit import FitCard
        from vcexplorer.ui.shatter.margin import MarginCard
        from vcexplorer.ui.writing.table_card import FiniteClassCard

        model = self.model
        self.fit, self.arrangements = FitCard(model), ArrangementsCard(model)
        for card in (self.fit, self.arrangements):
            card.hide()
            self._upper.addWidget(card, 755)
        self.margin, self.finite = MarginCard(model), FiniteClassCard(model)
        self.cube, self.coordinates = CubeCard(model), CoordinatesCard(model)
        self.cube.choosing.connect(partial(setattr, self.plane.cube, "choosing"))
        self.plane.typing_elsewhere.connect(self.coordinates.start_typing)
        self.lower_row.insert(1, [(self.margin, 340, "Margin")])
        self.lower_row.insert(
            0, [(self.finite, 400, "Table"), (self.cube, 450, "Cube"), (self.coordinates, 430, "Points")]
        )
        model.changed.connect(self._choose_upper_card)
        self._choose_upper_card()

    def optional_controls(self) -> dict[QWidget, str]:
        gallery = self.gallery
        return {
            self.plane.attempt: "attempt",
            gallery.seek: "search",
            self.where: "search",
            self.plane.gamma: "gamma",
            gallery.retry: "",
        }

    def resizeEvent(self, event: QResizeEvent) -> None:
        # In a low window, as under the rule bar, the plots take more than their share to stay readable.
        self.lower_row.setMinimumHeight(min(look.px(254), round(0.45 * self.height())))

    def focusInEvent(self, event: QFocusEvent) -> None:
        # A focus proxy would do the same, but make Tab skip the buttons over the plane.
        self.plane.plane.setFocus()

    def _choose_upper_card(self) -> None:
        scene = self.model.scene
        arranging = bool(scene.shatter.arrangements) and not self.model.playback.open
        fitting = bool(self.model.live.learning.page) and not (arranging or self.model.playback.open)
        self.gallery.setHidden(arranging or fitting)
        self.fit.setVisible(fitting)
        self.arrangements.setVisible(arranging)

    def _follow(self) -> None:
        scene = self.model.scene
        self.lower_row.rename_tab(self.dimension, scene.chosen_class.dimension_name)
        self.where.setVisible(scene.inputs == 2 and not on_cube(scene))
        self.where.setChecked(scene.shatter.overlay and not scene.view.hidden)
        why_off = self.model.tools.why_off("playback")
        self.play.setEnabled(bool(scene.points) and not (self.model.live.problem or why_off))
        self.play.setToolTip(why_off or self._play_tip)


WORKSPACE = ShatterWorkspace
