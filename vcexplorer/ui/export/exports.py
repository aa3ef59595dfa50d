"""What can be exported, and in which forms. The window and the `export` command both come here."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from vcexplorer.core.charts import Table
from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Job, Progress, done, finish, later
from vcexplorer.core.words import quoted
from vcexplorer.scene.spreadsheet import csv_bytes
from vcexplorer.ui.export import pages
from vcexplorer.ui.export.animation import check_playable, film
from vcexplorer.ui.export.destination import page_paths, save_pages
from vcexplorer.ui.export.figure import figure
from vcexplorer.ui.export.gallery import MOST_LABELS, MOST_VERDICTS, Listing, Sheets, verdict_table
from vcexplorer.ui.export.svg import portable
from vcexplorer.ui.presenting.stage import subject_of
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.card import Card
from vcexplorer.ui.widgets.layouts import lay_out

if TYPE_CHECKING:
    from vcexplorer.ui.window import MainWindow

FORMS = {
    "png": "PNG picture",
    "svg": "SVG drawing",
    "pdf": "PDF document",
    "csv": "CSV table",
    "gif": "GIF animation",
}
WINDOW, GALLERY = "window", "gallery"
_A4 = QSize(1123, 794)


def form_of(path: Path) -> str:
    if (form := path.suffix.lower()[1:]) not in FORMS:
        raise Refusal(f"{quoted(path.name)} should end in one of {', '.join(f'.{each}' for each in FORMS)}")
    return form


def settle(window: "MainWindow") -> None:
    """Wait until every result is in and every card is laid out, which can each lead to more of the other."""
    for _ in range(3):
        window.model.jobs.wait()
        lay_out()


def bring_forward(window: "MainWindow", card: Card | None) -> None:
    """Show a card that is behind a tab, or behind one that fills the window."""
    if card and not card.isVisible():
        window.model.store.set_view(card=card.key, filled="")
    lay_out()


def panels(window: "MainWindow") -> dict[str, Card]:
    """The cards of the workspace in front that can be shown now, by key."""
    found, view = {}, window.model.scene.view
    for card in window.workspace.cards():
        bring_forward(window, card)
        if card.isVisible():
            found[card.key] = card
    window.model.store.set_view(card=view.card, filled=view.filled)
    lay_out()
    return found


@dataclass(frozen=True)
class Export:
    """One card, or with None the window. Show it, and let its jobs end, before asking for anything."""

    window: "MainWindow"
    card: Card | None
    scale: float = 1  # pixels of a PNG to a pixel of the window
    size: QSize | None = None  # of the figure, if not as on screen
    controls: bool = False
    decimal_mark: str = "."  # in a CSV file
    heading: bool = True  # a card has the name of its class above it

    @property
    def key(self) -> str | None:
        return self.card.key if self.card else None

    def image(self) -> QImage:
        return pages.image(self._figure(), self.scale)

    def write(self, path: Path) -> Job[list[Path]]:
        """Take what is needed from the window now. The job that is left may run on any thread, unless it
        is for a GIF, and returns the files that it wrote."""
        form = form_of(path)
        if form == "gif":
            return _saved(
                path, film(self.window.workspace, self.key, self.size, self.controls, self._heading)
            )
        if form == "csv":
            return _saved(path, _csv(self.table(), self.decimal_mark))
        if sheets := self._sheets():
            return _paged(path, sheets, self.scale)
        if form == "png":
            return _saved(path, later(partial(pages.png, self.image())))
        if form == "svg":
            return _saved(path, later(partial(portable, pages.svg(self._figure()))))
        return _saved(path, done(finish(pages.pdf([self._figure()]))))

    def _figure(self) -> pages.Page:
        widget = self.card or (self.window if self.controls else self.window.centralWidget())
        title = self.card.title if self.card else "vcexplorer"
        return figure(widget, title, self.size, controls=self.controls, heading=self._heading)

    @property
    def _heading(self) -> str:
        return subject_of(self.window.model.scene) if self.card and self.heading else ""

    def preview(self, form: str, room: QSize) -> QImage:
        """The first page of a file in this form, as large as fits."""
        page = self._figure()
        if form in ("png", "svg", "pdf") and not self.problem(form) and (sheets := self._sheets()):
            page = sheets.sample()
        return pages.image(page, min(room.width() / page.size.width(), room.height() / page.size.height()))

    def _listing(self) -> Listing | None:
        model = self.window.model
        if self.key == GALLERY and model.live.analysis and model.scene.points:
            scene = model.scene.update("view", hidden=True) if model.focus.editable else model.scene
            return Listing.of(model.live.analysis, scene)
        return None

    def _sheets(self) -> Sheets | None:
        listing = self._listing()
        return Sheets(listing, self.size or _A4 * look.scale, self.heading) if listing else None

    def problem(self, form: str) -> str:
        """Why this cannot be exported in a form, or "" if it can."""
        try:
            if form == "gif":
                check_playable(self.window.workspace)
            elif form == "csv":
                self.table().close()
            elif (sheets := self._sheets()) and form == "png":
                sheets.check_pixels(self.scale)
        except Refusal as error:
            return str(error)
        return ""

    def table(self) -> Job[Table]:
        if listing := self._listing():
            listing.check(min(MOST_VERDICTS, MOST_LABELS // len(listing.analysis.points)))
            return verdict_table(listing)
        if self.card is None:
            raise Refusal("numbers come from one panel, such as the plane, the gallery or a plot")
        if self.card.tool in self.window.model.tools.off:
            raise Refusal("this step of the lesson switches this panel off")
        if self.card.concealed:
            raise Refusal("this panel's numbers would give the answers away; reveal them first")
        if (table := self.card.table()) is None:
            if self.key == GALLERY and self.window.model.live.problem:
                raise Refusal(self.window.model.live.problem)
            raise Refusal(f"the panel {quoted(self.card.title)} has no numbers to export just now")
        return done(table)


def _csv(table: Job[Table], decimal_mark: str) -> Job[bytes]:
    return csv_bytes((yield from table), decimal_mark)


def _saved(path: Path, contents: Job[bytes]) -> Job[list[Path]]:
    data = yield from contents
    yield Progress(1)  # the last chance to cancel
    return save_pages(path, [data])


def _paged(path: Path, sheets: Sheets, scale: float) -> Job[list[Path]]:
    """A PDF holds every page. In other forms each is a file, and none is written until all are drawn."""
    if (form := form_of(path)) == "pdf":
        return (yield from _saved(path, pages.pdf(sheets.pages())))
    if form == "png":
        sheets.check_pixels(scale)
    page_paths(path, sheets.count)  # so that a refusal comes before the work
    drawn = []
    for page in sheets.pages():
        if isinstance(page, Progress):
            yield page
        else:
            drawn.append(portable(pages.svg(page)) if form == "svg" else pages.png(pages.image(page, scale)))
    yield Progress(1)
    return save_pages(path, drawn)
