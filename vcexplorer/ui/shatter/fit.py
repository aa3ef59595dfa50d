"""In place of the gallery: how well the class learns from the points, one question to a page."""

from html import escape

from PySide6.QtGui import QHideEvent, QResizeEvent

from vcexplorer.core.charts import Table
from vcexplorer.core.numbers import percent
from vcexplorer.core.words import sentence
from vcexplorer.model.computed import Computed
from vcexplorer.model.model import Model
from vcexplorer.shattering.assessment import Assessment, assess_each
from vcexplorer.shattering.class_sizes import Sizes, sized_families, sizes_chart, sizes_note
from vcexplorer.shattering.fit_report import (
    TERMS,
    guarantee_reading,
    held_out_reading,
    shuffle_readings,
    training_reading,
)
from vcexplorer.ui.shatter.readings import Readings
from vcexplorer.ui.widgets.card import Card
from vcexplorer.ui.widgets.controls import Choices, Dropdown, button, label
from vcexplorer.ui.widgets.layouts import column, holding, row, stack
from vcexplorer.ui.widgets.plot import Plot

_PAGES = {"errors": "How good is the fit?", "sizes": "Larger classes", "shuffle": "Shuffled labels"}
_USUAL_HOLDOUT = 0.3


class FitCard(Card):
    def __init__(self, model: Model) -> None:
        super().__init__(model, "fit", "Learning from these points")
        self.tabs = Choices("Questions about the fit", _PAGES, "tab")
        self.tabs.chosen.connect(lambda page: model.change("fit", "turn the page", page=page))
        tip = "Go back to every labelling of these points"
        self.back = button(
            "Gallery", lambda: model.change("fit", "show the gallery", page=None), tip, "quiet"
        )
        self.limit = label(role="small")
        self.lead_with(holding(row(self.tabs, None, self.limit, self.back)))

        self.offer = button(f"Hold out {percent(_USUAL_HOLDOUT)}", lambda: self._hold_out(_USUAL_HOLDOUT))
        self.errors = Readings(("blue", "orange", "purple"), self.offer)
        self.errors.bars[2].setToolTip(f"<p>{TERMS}</p>")
        self.shuffle = Readings(("blue", "gold", "muted"))
        self.plot, self.note = Plot("Errors against the size of the class"), label(wrap=True)
        self.plot.clicked.connect(self._choose_size)
        self.message = label(role="large", wrap=True)
        self._pages = {
            "errors": self.errors,
            "sizes": holding(column((self.plot, 1), self.note, spacing=2)),
            "shuffle": self.shuffle,
            "message": holding(column(None, self.message, None)),
        }
        self._stack = stack(*self._pages.values())

        self.holdout = Dropdown("The share of the points held out for testing")
        self.holdout.chosen.connect(self._hold_out)
        tip = "Hold out other points, to see how much the test error depends on luck"
        self.resplit = button(
            "Split again",
            lambda: model.change("fit", "split again", seed=model.scene.fit.seed + 1),
            tip,
            "quiet",
        )
        self.reshuffle = button(
            "Shuffle again", lambda: model.change("fit", "shuffle again", shuffle=model.scene.fit.shuffle + 1)
        )
        self.bounds = button(
            "See every bound", self._open_bounds, "Open Bounds with this sample's numbers", "quiet"
        )
        self.retry = button("Finish the fit", self._restart)
        self.family = Dropdown("The classes to compare")
        self.family.chosen.connect(self._choose_family)
        controls = row(self.holdout, self.resplit, None, self.retry, self.reshuffle, self.family, self.bounds)
        self.set_body(column((self._stack, 1), controls, spacing=4))
        self._sized = Computed[list[Assessment]](
            model.jobs, "class sizes", self._follow, partial=True, refusable=True
        )
        self._family = ""  # the one that the user asked to compare, if not the class's own

    @property
    def _sizes(self) -> Sizes | None:
        families = sized_families(self.model.scene.chosen_class, self.model.scene.inputs)
        return families.get(self._family) or next(iter(families.values()), None)

    def refresh(self) -> None:
        live, share = self.model.live, self.model.scene.fit.holdout
        learning = live.learning
        page: str = learning.page or "errors"
        real, noise = learning.real.last, learning.noise.last
        self.tabs.show_value(page)
        self.back.setHidden(bool(live.problem))
        self.limit.setText("Too many points for a gallery" if live.problem else "")
        self.limit.setToolTip(live.problem and f"<p>{escape(sentence(live.problem))}</p>")
        self.limit.setVisible(
            self.width() > self.tabs.sizeHint().width() + self.limit.sizeHint().width() + 50
        )
        shares = sorted({0.0, 0.1, 0.2, _USUAL_HOLDOUT, 0.5, share})
        self.holdout.show_options(
            {each: f"Hold out {percent(each) if each else 'nothing'}" for each in shares}
        )
        self.holdout.show_value(share)
        self.holdout.setVisible(bool(share) or page != "errors" or real is None)
        self.resplit.setVisible(bool(share))
        self.reshuffle.setVisible(page == "shuffle")
        self.bounds.setVisible(page == "errors" and real is not None)
        self.family.hide()
        self.show_old(learning.shown.stale and page != "sizes")
        if page != "sizes" or self.concealed:
            self._sized.clear()
        if real and page == "errors":
            self.errors.show_readings(
                [training_reading(real), held_out_reading(real), guarantee_reading(real)]
            )
        elif real and noise and page == "shuffle":
            self.shuffle.show_readings(shuffle_readings(real, noise))
        elif real and page == "sizes" and not self.concealed and (sizes := self._sizes):
            self._show_sizes(sizes)
        else:
            waiting = "Fitting…" if learning.shown.running else "Nothing has been fitted."
            self.message.setText(sentence(learning.shown.error) if learning.shown.error else waiting)
            page = "message"
        self.retry.setVisible(any(each.cancelled for each in (learning.real, learning.noise, self._sized)))
        self._stack.setCurrentWidget(self._pages[page])

    def _show_sizes(self, sizes: Sizes) -> None:
        scene, fitted = self.model.scene, self.model.live.learning.real.value
        families = sized_families(scene.chosen_class, scene.inputs)
        self.family.show_options(
            {id: f"{each.classes[0].title}, by {each.noun}" for id, each in families.items()}
        )
        self.family.show_value(sizes.classes[0].family)
        self.family.setVisible(len(families) > 1)
        # The scene's own fit comes first, and much of its work then serves the others.
        if fitted and fitted.finished:
            task = fitted.task._replace(chosen=sizes.classes[0])
            self._sized.follow(task, lambda: assess_each(task, sizes.classes), "Fitting each size")
        found = self._sized.value or []
        self.show_old(bool(found) and not (fitted and fitted.finished))
        if self.is_new(found, sizes, scene.chosen_class):
            self.plot.show_chart(sizes_chart(sizes, found, scene.chosen_class))
        if self._sized.error:
            self.note.setText(sentence(self._sized.error))
        elif len(found) == len(sizes.classes):
            self.note.setText(f"{sizes_note(found)} Click a size to choose it.")
        else:
            self.note.setText("Each size is fitted to the same points, from the smallest up.")

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._follow()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._sized.running:
            self._sized.clear()

    def table(self) -> Table | None:
        shown = self._stack.currentWidget()
        if not isinstance(shown, Readings):
            return self.plot.table() if shown is self._pages["sizes"] else None
        readings = [bar.reading for bar in shown.bars if bar.reading.share is not None]
        return Table(
            ["what", "error", "low", "high"], [(r.name, r.share, *(r.interval or ("", ""))) for r in readings]
        )

    def _hold_out(self, share: float) -> None:
        self.model.change("fit", "hold points out", holdout=share)

    def _choose_family(self, family: str) -> None:
        self._family = family
        self.refresh()

    def _choose_size(self, x: float) -> None:
        if sizes := self._sizes:
            nearest = min(sizes.classes, key=lambda each: abs(int(each.value) - x))
            self.model.store.edit(self.model.scene.with_class(nearest.id), "choose class")

    def _restart(self) -> None:
        self._sized.clear()
        self.model.live.restart()

    def _open_bounds(self) -> None:
        scene = self.model.scene
        if found := self.model.live.learning.real.value:
            asked = scene.update(
                "bounds",
                source="class",
                inputs=scene.inputs,
                setting="error",
                ask="epsilon",
                n=found.trained,
                train_error=found.training_error,
            )
            self.model.store.edit(asked.update("view", workspace="bounds"), "ask about the sample")
