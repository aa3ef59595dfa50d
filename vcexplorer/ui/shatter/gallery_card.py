"""The gallery, under the verdict on these points."""

from PySide6.QtGui import QFontMetrics, QResizeEvent

from vcexplorer.classes.analysis import Analysis
from vcexplorer.classes.labellings import MAX_LISTED, STATUSES
from vcexplorer.core.numbers import grouped, large
from vcexplorer.core.words import plural, sentence
from vcexplorer.model.model import Model
from vcexplorer.ui.dimension.finder import finder_of
from vcexplorer.ui.shatter.commands import next_impossible
from vcexplorer.ui.shatter.gallery import Gallery
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.card import Card
from vcexplorer.ui.widgets.controls import Choices, button
from vcexplorer.ui.widgets.layouts import column, holding, row
from vcexplorer.ui.widgets.text import Line
from vcexplorer.ui.widgets.transport import Transport

_FIND = "Find a shattered set"


class GalleryCard(Card):
    gives_answers = False

    def __init__(self, model: Model) -> None:
        super().__init__(model, "gallery", "Gallery")
        self.verdict, self.reminder = Line("verdict"), Line()
        self.gallery, self.playback = Gallery(model), Transport(model.playback, close=model.playback.close)
        self.filters = Choices("Show", {"all": "All", **{status: status.title() for status in STATUSES}})
        self.filters.chosen.connect(lambda choice: model.store.set_view(filter=choice))
        self.jump = button(
            "Next ✗", lambda: next_impossible(model), "Go to the next impossible labelling", "quiet"
        )
        self.jump.setAccessibleName("Next impossible labelling")
        self.retry = button("Decide them", model.live.restart, kind="quiet")
        self.finder = finder_of(model)
        tip = "Move the points in search of more labellings. One undo brings them back"
        self.seek = button(_FIND, self.finder.toggle, tip, "quiet")
        self.finder.changed.connect(
            lambda: self.seek.setText("■ Stop searching" if self.finder.running else _FIND)
        )
        self.browsing = holding(row(self.filters, None, self.jump, self.seek))
        self.lead_with(self.verdict)
        self.add_to_header(self.retry)
        self.set_body(column(self.reminder, (self.gallery, 1), self.browsing, self.playback, spacing=4))

    def refresh(self) -> None:
        live, playback, hidden = self.model.live, self.model.playback, self.model.scene.view.hidden
        analysis = live.analysis if self.model.scene.points else None
        self._show_verdict(analysis)
        self.retry.setVisible(live.stopped)
        self.playback.setVisible(playback.showing or (playback.open and not hidden))
        self.browsing.setVisible(
            not playback.showing and not hidden and bool(live.last and self.model.scene.points)
        )
        self.playback.refresh()
        self.gallery.refresh()
        self.filters.show_value(self.gallery.among or "all")
        if analysis:
            self.jump.setEnabled(analysis.impossible > 0)
            for key, choice in self.filters.buttons.items():
                count = analysis.total if key == "all" else getattr(analysis, key)
                choice.setToolTip(large(count))
                choice.setEnabled(analysis.labellings.listable or key == "realised")
                choice.setVisible(key != "undecided" or count > 0 or choice.isChecked())
            self._word_filters(analysis)

    def _word_filters(self, analysis: Analysis) -> None:
        """Where room is short, first the counts that the verdict gives are left out, and then the rest."""
        shown = {key: choice for key, choice in self.filters.buttons.items() if not choice.isHidden()}
        counts = {key: large(analysis.total if key == "all" else getattr(analysis, key)) for key in shown}
        room = self.width() - self.jump.sizeHint().width() - self.seek.sizeHint().width() - 50
        for counted in (counts, ("impossible", "undecided"), ()):
            texts = {key: f"{key.title()} {counts[key]}" if key in counted else key.title() for key in shown}
            widths = (shown[key].fontMetrics().horizontalAdvance(texts[key]) + look.px(19) for key in shown)
            if sum(widths) < room:
                break
        for key, choice in shown.items():
            choice.setText(texts[key])

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.model.scene.points and (analysis := self.model.live.analysis):
            self._show_verdict(analysis)
            self._word_filters(analysis)

    def _show_verdict(self, analysis: Analysis | None) -> None:
        live, playback, scene = self.model.live, self.model.playback, self.model.scene
        lead, reminder = "These points:", ""
        if not scene.points:
            self.verdict.show_text(lead, "None yet")
        elif live.problem:
            self.verdict.show_text(lead, "Not listed")
            reminder = sentence(live.problem)
        elif scene.view.hidden and not playback.showing:
            self.verdict.show_text(lead, "Shattered or not?")
            reminder = (
                f"How many of their labellings can {scene.chosen_class.name_for(scene.inputs)} produce?"
            )
        elif analysis is None:
            self.verdict.show_text(lead, "Not decided" if live.stopped else "Working…")
            reminder = "The thumbnails below are old." if live.last else ""
        elif playback.showing:
            self.verdict.show_text(
                lead, "Trying every labelling:", f"{grouped(playback.tried)} of {grouped(playback.length)}"
            )
            reminder = playback.summary
        else:
            self.verdict.show_text(lead, f"{analysis.finding}:", analysis.count_text, analysis.standing)
            reminder = playback.summary if playback.finished else _reminder(analysis, self.width() - 30)
        if analysis and self.model.focus.editable and self.model.reached.witnesses:
            reminder = _collected(len(self.model.reached.witnesses), None if scene.view.hidden else analysis)
        self.reminder.show_text(reminder)


def _collected(count: int, analysis: Analysis | None) -> str:
    """`analysis` is None while the answers are hidden."""
    if not analysis or analysis.undecided:
        return f"You have reached {plural(count, 'labelling')} by hand. Each gets a tick."
    if count == analysis.realised:
        return f"You have reached every labelling that the class can give these points: all {grouped(count)}."
    return f"You have reached {grouped(count)} of the {grouped(analysis.realised)} by hand. Each gets a tick."


def _reminder(analysis: Analysis, room: int) -> str:
    """`room` is the width in pixels."""
    size, name = len(analysis.points), analysis.hypothesis_class.name_for(analysis.points.inputs)
    if analysis.shattered:
        dimension = analysis.hypothesis_class.dimension_title
        return f"Every labelling is realised, so the {dimension} of {name} is at least {size}."
    if not analysis.labellings.listable:
        return f"Past {MAX_LISTED} points, only the realised labellings are listed."
    if analysis.shattered is None:
        return f"None is proved impossible, but {plural(analysis.undecided, 'labelling')} stayed open."
    meaning = "A class shatters points if it can give them every labelling."
    these = "this point" if size == 1 else f"these {size} points"
    both = f"{meaning} This verdict is only about {these}."
    return both if QFontMetrics(look.font("small")).horizontalAdvance(both) < room else meaning
