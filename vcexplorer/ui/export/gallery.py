"""The whole gallery: its labellings as pages of thumbnails, and its verdicts as a table."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QPainter

from vcexplorer.classes.analysis import Analysis, Verdict
from vcexplorer.classes.labellings import Status
from vcexplorer.core.charts import Table
from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Job, Progress, stage
from vcexplorer.core.numbers import grouped, large
from vcexplorer.core.words import plural, point_name, point_names, sentence
from vcexplorer.geometry.points import labels_of
from vcexplorer.scene.scene import Scene
from vcexplorer.ui.canvas.viewpoint import Viewpoint
from vcexplorer.ui.canvas.viewpoints import viewpoint_of
from vcexplorer.ui.export.pages import Page
from vcexplorer.ui.shatter.thumbnails import Thumbnail, Thumbnails, sketches
from vcexplorer.ui.theme import TONES, look
from vcexplorer.ui.widgets.drawing import draw_text, write_in

MOST_PAGES, MOST_VERDICTS = 256, 1 << 16
MOST_LABELS = 2_000_000  # cells of 0s and 1s in a table of verdicts
_MOST_PIXELS = 300_000_000  # in all the pages
_SAMPLE_SECONDS = 0.06


@dataclass(frozen=True)
class Listing:
    """The labellings that the gallery lists under a view."""

    analysis: Analysis
    among: Status | None
    hidden: bool
    stretch: bool
    viewpoint: Viewpoint | None

    @classmethod
    def of(cls, analysis: Analysis, scene: Scene) -> "Listing":
        view, listable = scene.view, analysis.labellings.listable
        if view.hidden and not listable:
            raise Refusal(
                "with this many points only the realised labellings are listed, and they are hidden"
            )
        chosen = None if view.hidden or view.filter == "all" else view.filter
        among = chosen if listable else "realised"
        listing = cls(analysis, among, view.hidden, view.stretch, viewpoint_of(scene, analysis.points))
        if not listing.count:
            raise Refusal(f"the gallery shows the {listing.among} labellings, and there is none")
        return listing

    @property
    def count(self) -> int:
        return self.analysis.labellings.count(self.among)

    def masks(self, start: int, stop: int) -> list[int]:
        return [self.analysis.labellings.nth(i, self.among) for i in range(start, min(stop, self.count))]

    def check(self, most: int) -> None:
        if self.count > most:
            raise Refusal(
                f"up to {grouped(most)} labellings can be exported in this form, and there are "
                f"{large(self.count)}; remove some points, or list only some labellings"
            )


class Sheets:
    """A listing laid out on pages of one size. Once made, it may be used on any thread."""

    def __init__(self, listing: Listing, size: QSize, heading: bool = True) -> None:
        self.listing, self.size, self.heading = listing, size, heading
        analysis, margin = listing.analysis, look.px(20)
        self._gap, self._caption = look.px(8), look.px(17) if len(analysis.points) <= 12 else 0
        self._room = QRectF(0, 0, size.width(), size.height()).adjusted(
            margin, look.px(68) if heading else margin, -margin, -margin / 2
        )
        smallest = look.px(80 if len(analysis.points) <= 8 else 110 if len(analysis.points) <= 30 else 170)
        self.per_page = min(listing.count, 256)
        while True:
            self.columns, self._cell = self._grid()
            if _side(self._cell) >= smallest or self.per_page == 1:
                break
            self.per_page = 1 << (self.per_page - 1).bit_length() - 1  # the next power of two below
        listing.check(MOST_PAGES * self.per_page)
        self.count = math.ceil(listing.count / self.per_page)
        self._thumbnails = Thumbnails(analysis, self._cell, listing.stretch, listing.viewpoint)

    def _grid(self) -> tuple[int, QSizeF]:
        """The number of columns, and the size of a thumbnail. Full rows are worth somewhat smaller ones."""
        options = []
        for rows in range(1, self.per_page + 1):
            columns = math.ceil(self.per_page / rows)
            across = (self._room.width() + self._gap) // columns - self._gap
            down = self._room.height() // rows - self._caption - self._gap
            cell = QSizeF(int(min(across, down * 2)), int(min(down, across * 1.2)))
            options.append((_side(cell) * (1.3 if rows * columns == self.per_page else 1), columns, cell))
        return max(options, key=lambda option: option[0])[1:]

    def check_pixels(self, scale: float) -> None:
        if (pixels := self.count * self.size.width() * self.size.height() * scale**2) > _MOST_PIXELS:
            raise Refusal(
                f"this would be {self.count} pictures with {grouped(round(pixels / 1e6))} million pixels in "
                "all; a PDF holds every page in one file, and is sharp at any size"
            )

    def sample(self) -> Page:
        """The first page, with as many of its answers as can be sketched in a moment."""
        masks, found = self.listing.masks(0, self.per_page), {}
        enough = time.perf_counter() + _SAMPLE_SECONDS
        for progress in self._sketches(masks):
            found = progress.partial
            if time.perf_counter() > enough:
                break
        return Page("Gallery", self.size, partial(self._paint, 0, masks, found))

    def pages(self) -> Iterator[Page | Progress]:
        for number in range(self.count):
            masks = self.listing.masks(number * self.per_page, (number + 1) * self.per_page)
            found = yield from stage(self._sketches(masks), number / self.count, (number + 1) / self.count)
            yield Page("Gallery", self.size, partial(self._paint, number, masks, found))
            yield Progress((number + 1) / self.count)

    def _sketches(self, masks: list[int]) -> Job[dict[int, Thumbnail]]:
        listing, box = self.listing, self._thumbnails.frame.box
        return sketches(listing.analysis, [] if listing.hidden else masks, box, listing.viewpoint)

    def _paint(self, number: int, masks: list[int], found: dict[int, Thumbnail], painter: QPainter) -> None:
        painter.fillRect(0, 0, self.size.width(), self.size.height(), look.colour("card"))
        if self.heading:
            self._paint_heading(painter, number)
        across, down = self._cell.width() + self._gap, self._cell.height() + self._caption + self._gap
        cells, top = [], self._room.center().y() - math.ceil(self.per_page / self.columns) * down / 2
        for index, mask in enumerate(masks):
            line, place = divmod(index, self.columns)
            in_line = min(self.columns, len(masks) - line * self.columns)
            left = self._room.center().x() - (in_line * across - self._gap) / 2
            corner = QPointF(round(left + place * across), round(top + line * down))
            cells.append((corner, mask, found.get(mask)))
            if self._caption:
                at = corner + QPointF(self._cell.width() / 2, self._cell.height() + self._caption / 2 + 1)
                draw_text(painter, at, labels_of(mask, len(self.listing.analysis.points)), "muted", "small")
        self._thumbnails.paint(painter, cells)

    def _paint_heading(self, painter: QPainter, number: int) -> None:
        analysis, among = self.listing.analysis, self.listing.among
        name = analysis.hypothesis_class.name_for(analysis.points.inputs)
        points = plural(len(analysis.points), "point")
        if self.listing.hidden:
            sign, colour, headline = "", "ink", "Shattered or not?"
            about = f"Which labellings of these {points} can {name} produce?"
        else:
            (sign, colour), headline = TONES[analysis.standing], analysis.headline
            about = sentence(f"{f'the {among}' if among else 'all the'} labellings of {points}, for {name}")
        write_in(painter, colour, "verdict", bold=True)
        painter.drawText(QPointF(self._room.left(), look.px(34)), f"{sign} {headline}".strip())
        write_in(painter, "muted")
        painter.drawText(QPointF(self._room.left(), look.px(56)), about)
        if self.count > 1:
            corner = QRectF(0, look.px(18), self._room.right(), look.px(20))
            painter.drawText(corner, Qt.AlignmentFlag.AlignRight, f"{number + 1} of {self.count}")


def _side(cell: QSizeF) -> float:
    """How large a thumbnail looks. One that is a little wide loses nothing by it."""
    return min(cell.width(), cell.height() / 0.7)


def verdict_table(listing: Listing) -> Job[Table]:
    """A row to a labelling. Each point has a column, as a spreadsheet would read 0110 as a number."""
    size, found = len(listing.analysis.points), []
    for index in range(listing.count):
        (mask,) = listing.masks(index, index + 1)
        found.append((mask, {} if listing.hidden else _facts(Verdict(listing.analysis, mask))))
        yield Progress(index / listing.count)
    # Nets differ in how many units they use, and the widest has every column in order.
    widest_first = sorted((facts for _, facts in found), key=len, reverse=True)
    names = list(dict.fromkeys(["status", *(name for facts in widest_first for name in facts)]))
    names.sort(key=lambda name: name == "explanation")
    rows = [
        (*map(int, labels_of(mask, size)), *(facts.get(name, "") for name in names)) for mask, facts in found
    ]
    return Table([*map(point_name, range(size)), *names], rows)


def _facts(verdict: Verdict) -> dict[str, Any]:
    facts: dict[str, Any] = {"status": verdict.status}
    if verdict.witness:
        facts |= _columns(verdict.witness.to_json())
    if verdict.reason:
        facts["obstruction"] = point_names(verdict.reason.points)
    return facts | {"explanation": verdict.text}


def _columns(value: Any, name: str = "") -> dict[str, Any]:
    """A witness's parameters, one to a column. A list of weights ends with its bias."""
    if isinstance(value, dict):
        parts = list(value.items())
    elif not isinstance(value, list | tuple):
        return {name: value}
    elif name in ("weights", "output") or name.startswith("hidden "):
        letter, name = "v" if name == "output" else "w", "" if name == "weights" else name
        parts = [*((f"{letter}{i}", each) for i, each in enumerate(value[:-1], 1)), ("b", value[-1])]
    else:
        parts = [(str(i), each) for i, each in enumerate(value, 1)]
    return {
        key: cell for part, each in parts for key, cell in _columns(each, f"{name} {part}".strip()).items()
    }
