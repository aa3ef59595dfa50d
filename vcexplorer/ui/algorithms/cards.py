"""The cards that say what a step did, and how the run stands against its guarantee."""

import re
from typing import Literal

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget

from vcexplorer.algorithms.algorithm import plain
from vcexplorer.core.charts import Axis, Bits, Chart, Globe, Panel, ProofChain, Table
from vcexplorer.core.numbers import grouped
from vcexplorer.core.words import sentence
from vcexplorer.model.model import Model
from vcexplorer.model.stepper import Stepper
from vcexplorer.ui.algorithms.bits import BitsView
from vcexplorer.ui.algorithms.globe import GlobeCanvas
from vcexplorer.ui.algorithms.state import StateRow
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.card import Card
from vcexplorer.ui.widgets.controls import button, label
from vcexplorer.ui.widgets.layouts import column
from vcexplorer.ui.widgets.plot import Plot
from vcexplorer.ui.widgets.proof import ProofView
from vcexplorer.ui.widgets.text import Line, Prose

_FOR_EXPERTS = {"algorithm-progress", "algorithm-detail"}


def _unbroken(text: str) -> str:
    """With no line break beside a sign of a formula."""
    return re.sub(" ([=≤≥−]) ", "\u00a0\\1\u00a0", text)


class StepperCard(Card):
    """A card that `show_step` fills whenever the stepper has something new."""

    def __init__(self, stepper: Stepper, key: str, title: str) -> None:
        super().__init__(stepper.model, f"algorithm-{key}", title, stepper.changed)
        self.stepper = stepper
        self._shown: object = None

    @property
    def plain(self) -> bool:
        """Whether the algorithm's overview stands in for the charts, as it does until one is asked for."""
        view = self.model.scene.view
        asked = {view.card, view.filled} if view.panels is None else {*view.panels}
        return self.model.scene.algorithms.chosen.has_overview and not asked & _FOR_EXPERTS

    def refresh(self) -> None:
        stepper, manner = self.stepper, (self.concealed, self.plain, look.dark, look.scale)
        now = stepper.run, stepper.step, stepper.old, stepper.problem, manner
        if now != self._shown:
            self._shown = now
            self.show_step()
            self.show_old(stepper.old and stepper.run is not None)

    def show_step(self) -> None: ...


class StepCard(StepperCard):
    place = "comment"

    def __init__(self, stepper: Stepper) -> None:
        super().__init__(stepper, "step", "This step")
        self.headline, self.words = Line("verdict"), Prose("What this step did, and the guarantee")
        self.lead_with(self.headline)
        self.state = StateRow()
        self.set_body(column(self.state, (self.words, 1), spacing=6))

    def show_step(self) -> None:
        stepper, run, moment = self.stepper, self.stepper.run, self.stepper.moment
        self.state.show_state(moment.state if moment else {})
        if not run or not moment:
            self.headline.show_text(answer="No run" if stepper.problem else "Working…")
            advice = "Change the points, or press Good example." if stepper.algorithm.uses_points else ""
            advice = "Press Run again." if stepper.cancelled else advice
            paragraphs = [(sentence(stepper.problem), "ink"), (advice, "blue")] if stepper.problem else []
            self.words.show_paragraphs(*paragraphs)
            return
        if stepper.old:
            self.headline.show_text(answer="Working…")
        elif self.concealed:
            self.headline.show_text(answer="How will it end?")
        elif stepper.step == run.last:
            self.headline.show_text(answer=run.outcome, tone=run.tone)
        else:
            self.headline.show_text(answer=f"Step {grouped(stepper.step)}", tail=f"of {grouped(run.last)}")
        guarantee = run.gist if run.gist and self.plain else run.guarantee
        self.words.show_paragraphs(
            (_unbroken(moment.text), "ink"), (_unbroken(guarantee), "muted" if run.applies else "purple")
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.words.role = "large" if self.width() > look.px(680) and self.height() > look.px(245) else "body"
        self._shown = None
        self._follow()

    def table(self) -> Table | None:
        run, moment = self.stepper.run, self.stepper.moment
        if not run or not moment:
            return None
        rows: list[tuple[str, str, object]] = []
        for when, numbers in ((f"step {self.stepper.step}", moment.state), ("the whole run", run.result)):
            for name, value in plain(numbers).items():
                parts = enumerate(value, 1) if isinstance(value, list) else [("", value)]
                rows += [
                    (when, f"{name} {index}".strip(), "" if part is None else part) for index, part in parts
                ]
        return Table(["when", "name", "value"], rows)


class PanelView(QStackedWidget):
    """A chart, a table of bits, a proof or a globe."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.plot, self.bits, self.proof = Plot("Chart"), BitsView(), ProofView(model.jobs)
        self.globe = GlobeCanvas(model)
        for view in (self.plot, self.bits, self.proof, self.globe):
            self.addWidget(view)

    def show_content(self, content: Chart | Bits | ProofChain | Globe, name: str) -> None:
        for view in (self.bits, self.plot.area, self.proof, self.globe):
            view.setAccessibleName(name)
        match content:
            case Bits():
                self.setCurrentWidget(self.bits)
                self.bits.show_bits(content)
            case ProofChain():
                self.setCurrentWidget(self.proof)
                self.proof.show_proof(content)
            case Globe():
                self.setCurrentWidget(self.globe)
                self.globe.show_globe(content)
            case Chart():
                self.setCurrentWidget(self.plot)
                self.plot.show_chart(content)


class PanelCard(StepperCard):
    def __init__(self, stepper: Stepper, key: Literal["overview", "progress", "detail"]) -> None:
        super().__init__(stepper, key, key.title())
        self.part, self.view, self.note = key, PanelView(self.model), label(role="small", wrap=True)
        self.set_body(column(self.note, (self.view, 1), spacing=2))
        self.aside = label(role="title")  # the title, while tabs have its place
        self.add_to_header(self.aside)
        text, tip, card = (
            ("More", "Show why the rule stops, and the path of its weights", "algorithm-progress")
            if key == "overview"
            else ("Less", "Go back to the count of mistakes", "algorithm-overview")
        )
        self.switch = button(text, lambda: self.model.store.set_view(card=card, filled=""), tip, "quiet")
        self.add_to_header(self.switch)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.aside.setVisible(self.heading.isHidden() and self.width() > look.px(400))

    @property
    def applies(self) -> bool:
        algorithm, panels = self.model.scene.algorithms.chosen, self.model.scene.view.panels
        if self.part == "overview":
            return self.plain or (algorithm.has_overview and self.key in (panels or ()))
        return not self.plain and (self.part == "progress" or algorithm.detailed)

    def refresh(self) -> None:
        self.switch.setVisible(self.stepper.algorithm.has_overview and self.model.scene.view.panels is None)
        super().refresh()

    def _panel(self) -> Panel | None:
        return getattr(self.stepper.run, self.part)(self.stepper.step) if self.stepper.run else None

    def show_step(self) -> None:
        panel = self._panel() or Panel(
            self.part.title(), Chart(Axis(""), Axis(""), message="No run to show yet.")
        )
        self.show_title(panel.title)
        self.aside.setText(panel.title)
        self.note.setText(_unbroken(panel.note))
        self.view.show_content(panel.content, panel.title)

    def table(self) -> Table | None:
        return panel.content.table() if (panel := self._panel()) else None
