"""The VC dimension card: why the class has its dimension, and how rich it is on the user's points."""

import math
from html import escape

from PySide6.QtCore import Qt, QUrl

from vcexplorer.classes.analysis import Analysis, analyse, past_limit
from vcexplorer.classes.protocol import HypothesisClass
from vcexplorer.core.charts import Table
from vcexplorer.core.jobs import Job
from vcexplorer.core.numbers import large
from vcexplorer.core.words import plural, sentence
from vcexplorer.geometry.order_types import MAX_ARRANGED
from vcexplorer.geometry.points import PointSet
from vcexplorer.model.computed import Computed
from vcexplorer.model.model import Model
from vcexplorer.shattering.measures import Richness, richness
from vcexplorer.shattering.plain_sets import witness_size
from vcexplorer.ui.dimension import commands
from vcexplorer.ui.dimension.figures import ClassColumn, FigureRow, figure_rows
from vcexplorer.ui.dimension.standing import bracket, can_show, standing
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.card import Card
from vcexplorer.ui.widgets.controls import Choices, menu_button
from vcexplorer.ui.widgets.layouts import column, row
from vcexplorer.ui.widgets.text import Line, Prose

_WHERE = '<p style="margin: 2px 0 0 0"><a href="overlay">Where should this point go?</a></p>'


class DimensionCard(Card):
    def __init__(self, model: Model) -> None:
        super().__init__(model, "dimension", "VC dimension")
        self.value = Line("large")
        self.pages = Choices("Show", {"why": "Why", "points": "Your points"})
        self.pages.chosen.connect(lambda page: model.store.set_view(dimension=page))
        self.compare, menu = menu_button("Compare", "Set a second class beside this one", "quiet")
        commands.fill_rivals(model, menu)
        self.text = Prose("VC dimension")
        self.text.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.text.anchorClicked.connect(self._follow_link)
        self.add_to_header(self.compare)
        self.set_body(column(row((self.value, 1), self.pages), (self.text, 1), spacing=4))
        # One for the class, and one for its rival.
        self._measures = [
            Computed[Richness](model.jobs, f"measures {side}", self._follow, refusable=bool(side))
            for side in (0, 1)
        ]

    @property
    def _title(self) -> str:
        return sentence(self.model.scene.chosen_class.dimension_title).removesuffix(".")

    @property
    def _rival(self) -> HypothesisClass | None:
        return self.model.scene.shatter.rival

    @property
    def page(self) -> str:
        return self.model.scene.view.dimension or ("points" if self._rival else "why")

    def refresh(self) -> None:
        scene = self.model.scene
        beyond = "" if scene.inputs == 2 else f", {plural(scene.inputs, 'input')}"
        self.heading.setText(self._title + beyond)
        self.text.setAccessibleName(self._title)
        self.pages.show_value(self.page)
        self.value.show_text(answer=_value(self.model), tail=standing(self.model)[1])
        if self.page == "points" and not self.concealed and self.model.dimension.ready:
            self._measure(scene.point_set, self.model.live.analysis, self._rival)
        where = _WHERE if scene.inputs == 2 else ""
        if self.page == "why":
            body = _reasons(self.model) + _link("game", "Play the shattering game")
        else:
            body = _grid(self._rows()) + where if self.model.dimension.ready else "Working it out…"
        colours = f"a {{ color: {look.colour('blue').name()} }} th {{ color: {look.colour('muted').name()} }}"
        html = f'<style>{colours}</style><body style="font-size: {look.font().pixelSize()}px">{body}</body>'
        if self.is_new(html):
            scrolled = self.text.verticalScrollBar().value()
            self.text.setHtml(html)
            self.text.verticalScrollBar().setValue(scrolled)

    def _measure(self, points: PointSet, analysis: Analysis | None, rival: HypothesisClass | None) -> None:
        own, other = self._measures
        if len(points) and analysis:
            own.follow(analysis, lambda: richness(analysis))
        else:
            own.clear()
        if len(points) and rival and not past_limit(len(points), rival, points.inputs):
            other.follow((points, rival), lambda: _measured(points, rival))
        else:
            other.clear()

    def _rows(self) -> list[FigureRow]:
        scene = self.model.scene
        classes = [scene.chosen_class, *([self._rival] if self._rival else [])]
        columns = [
            ClassColumn(chosen, found.value, found.error)
            for chosen, found in zip(classes, self._measures, strict=False)
        ]
        return figure_rows(len(scene.points), scene.inputs, columns, self.model.focus.witness)

    def table(self) -> Table:
        if self.page == "points" and self.model.dimension.ready:
            header, *rows = ([cell.text for cell in cells] for cells in self._rows())
            return Table(["measure", *header[1:]], rows)
        vc = bracket(self.model)
        ends = [("at least", vc.lower, vc.lower_reason), ("at most", vc.upper, vc.upper_reason)]
        return Table(["end", self._title, "reason"], ends)

    def _follow_link(self, url: QUrl) -> None:
        model, (link, _, side) = self.model, url.toString().partition("-")
        if link == "arrangements":
            commands.show_arrangements(model)
        elif link == "overlay":
            commands.toggle_overlay(model)
        elif link == "game":
            model.game_asked.emit()
        elif link == "witness":
            commands.show_witness(model)
        elif link == "subset" and (found := self._measures[int(side)].value):
            kept = model.scene.replace(points=tuple(model.scene.points[i] for i in found.subset))
            model.store.edit(kept, "keep the shattered subset")


def _measured(points: PointSet, chosen: HypothesisClass) -> Job[Richness]:
    analysis = yield from analyse(points, chosen)
    return (yield from richness(analysis))


def _link(target: str, text: str) -> str:
    return f'<a href="{target}">{escape(text).replace(" ", "&nbsp;")}</a>'


def _value(model: Model) -> str:
    vc, name = bracket(model), model.scene.chosen_class.dimension_name
    ends = [large(end) for end in sorted({vc.lower, vc.upper})]
    return f"{name} = {ends[0]}," if vc.exact else f"{ends[0]} ≤ {name} ≤ {ends[1]},"


def _reasons(model: Model) -> str:
    """The two halves of the claim, each with its reason and a way to see it."""
    chosen, vc, live = model.scene.chosen_class, bracket(model), model.dimension
    if not (live.ready or live.found):
        return "Looking for a shattered set, and for a proof…"
    in_plane = model.scene.inputs == 2
    size = vc.lower if live.found or not in_plane else witness_size(chosen)
    single = vc.lower == 1
    words = f"Show {size} points" if size != vc.lower else "Show it" if single else "Show them"
    show = _link("witness", words) if can_show(model) else ""
    check = _link("arrangements", "Check every arrangement") if chosen.by_order_type and in_plane else ""
    if vc.lower == math.inf:
        halves = [("Some set of every size.", vc.lower_reason, show)]
    else:
        some = ("Some point." if single else f"Some {plural(int(vc.lower), 'point')}.", vc.lower_reason, show)
        halves = [
            some if vc.lower else (f"No point is {'' if vc.exact else 'known to be '}shattered.", "", "")
        ]
        if vc.upper == math.inf:
            halves.append(("No limit is known.", vc.upper_reason, ""))
        else:
            reason = vc.upper_reason if vc.upper_reason != vc.lower_reason else ""
            halves.append(
                (
                    f"No {plural(int(vc.upper) + 1, 'point')}.",
                    reason,
                    check if vc.upper < MAX_ARRANGED else "",
                )
            )
    if not vc.exact:
        gap = "Neither a shattered set nor a proof is known to this program."
        halves.append(("In between.", gap if live.ready else "The search goes on…", ""))
    return "".join(
        f'<p style="margin: 0 0 {look.px(6)}px 0"><b>{lead}</b> {escape(reason)} {link}</p>'
        for lead, reason, link in halves
    )


def _grid(rows: list[FigureRow]) -> str:
    lines = []
    for number, cells in enumerate(rows):
        line = ""
        for side, cell in enumerate(cells, -1):
            text = escape(cell.text)
            text = f'<a href="subset-{side}">{text}</a>' if cell.linked else text
            tag = "th" if side < 0 or not number else "td"
            weight = 600 if side >= 0 and not number else 400
            span = len(rows[0]) - 1 if len(cells) == 2 and side == 0 else 1
            line += (
                f'<{tag} align="left" colspan="{span}" title="{escape(cell.tip)}" '
                f'style="font-weight: {weight}; padding: 1px {look.px(8)}px 1px 0">{text}</{tag}>'
            )
        lines.append(f"<tr>{line}</tr>")
    return f'<table width="100%" cellspacing="0">{"".join(lines)}</table>'
