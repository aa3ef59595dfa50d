"""A thumbnail for every labelling. Only those on screen are worked out."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication, QPainter, QPaintEvent, QResizeEvent

from vcexplorer.classes.analysis import Analysis
from vcexplorer.classes.labellings import Status
from vcexplorer.core.polygons import Box
from vcexplorer.model.computed import Computed
from vcexplorer.model.model import Model
from vcexplorer.ui.canvas.viewpoint import Viewpoint
from vcexplorer.ui.canvas.viewpoints import viewpoint_of
from vcexplorer.ui.shatter.thumbnails import Thumbnail, Thumbnails, own_sketches, sketches
from vcexplorer.ui.theme import look
from vcexplorer.ui.widgets.thumbnail_grid import ThumbnailGrid

_BEAT = 40  # milliseconds, for which thumbnails may trail a dragged point while no verdict changes


class Gallery(ThumbnailGrid):
    def __init__(self, model: Model) -> None:
        super().__init__("Gallery of labellings")
        self.model, self._stretch = model, False
        self.analysis: Analysis | None = None
        self.among: Status | None = None
        self.sketches: dict[int, Thumbnail] = {}
        self._thumbnails: Thumbnails | None = None
        self._viewpoint: Viewpoint | None = None
        self._pause = QTimer(self, singleShot=True, interval=120)
        self._pause.timeout.connect(self._catch_up)
        self._beat = QTimer(self, singleShot=True, interval=_BEAT)
        self._beat.timeout.connect(self._end_beat)
        self._alike: Analysis | None = None  # a newer analysis, whose verdicts are all those on show
        self._shown: object = None
        self._faded = False  # as it was last painted
        self._own = False  # the sketches are of the user's own hypotheses
        self._sketched: Box | None = None  # the part of the plane that the sketches cover
        self._followed: tuple[int, Status | None, int] | None = None
        self._sketching = Computed[dict[int, Thumbnail]](
            model.jobs, "thumbnails", self._received, partial=True
        )

    @property
    def old(self) -> bool:
        live = self.model.live.analysis
        return self.analysis is not live and (live is None or self._alike is not live)

    @property
    def revealed(self) -> int:
        """How many thumbnails, from the first, show their answer."""
        if self.model.playback.showing:
            return self.model.playback.tried
        return 0 if self.model.scene.view.hidden or self.model.focus.editable else self.count

    def refresh(self) -> None:
        live = self.model.live.analysis
        if live is self.analysis or not QGuiApplication.mouseButtons():
            self._catch_up()
        elif self.analysis and (self._viewpoint or not self.analysis.hypothesis_class.family):
            # Thumbnails of space or of a rule are too slow to follow a drag. They fade until it rests.
            self._sketching.clear()
            if not self._pause.isActive():
                self.viewport().update()
            self._pause.start()
        elif self._beat.isActive() and self._says_the_same(live):
            self._alike = live
        elif not (self._faded and self.model.live.last is self.analysis):
            self._catch_up()
            self._beat.start()

    def _says_the_same(self, newer: Analysis | None) -> bool:
        shown = self.analysis
        return bool(
            newer
            and shown
            and newer.hypothesis_class == shown.hypothesis_class
            and newer.labellings.same_as(shown.labellings)
        )

    def _end_beat(self) -> None:
        if self._alike:
            self.refresh()

    def _catch_up(self) -> None:
        self._pause.stop()
        self._alike = None
        analysis, view = self.model.live.last, self.model.scene.view
        own = self.model.focus.editable
        if analysis is not self.analysis or (view.stretch, own) != (self._stretch, self._own):
            self._stretch, self._own = view.stretch, own
            self.analysis, self._thumbnails, self._sketched = analysis, None, None
        viewpoint = viewpoint_of(self.model.scene, analysis.points) if analysis else None
        if viewpoint != self._viewpoint:
            self._viewpoint, self._thumbnails, self._sketched = viewpoint, None, None
        self.among = None
        if analysis and not analysis.labellings.listable:
            self.among = "realised"
        elif view.filter != "all" and not (view.hidden or self.model.playback.showing):
            self.among = view.filter
        self.count = analysis.labellings.count(self.among) if analysis and len(analysis.points) else 0
        if view.hidden and self.among and not self.model.playback.showing:
            self.count = 0
        self._arrange()
        now = self.model.focus.mask, self.among, 0 if self.among else self.count.bit_length()
        if self._followed != now:
            self._followed = None if self.old else now
            self.scroll_to(self.index())
        self._sketch()

    def index(self) -> int | None:
        """Where the plane's labelling stands in the grid."""
        if self.analysis and not self.old:
            return self.analysis.labellings.index(self.model.focus.mask, self.among)
        return None

    def _arrange(self) -> None:
        size = len(self.analysis.points) if self.analysis else 0
        smallest = look.px(76 if size <= 12 else 100 if size <= 30 else 140)
        if self.count <= 64 and size <= 8:
            smallest = 50  # these should all show at once, even beside the large type of a lecture
        thumbnails, self._thumbnails = self._thumbnails, None  # none is sketched while the grid moves
        if self.arrange(smallest, look.px(190), 0.72, 0.84, 0.9):
            self._followed = None
        else:
            self._thumbnails = thumbnails
        if self.analysis and not self._thumbnails:
            self._thumbnails = Thumbnails(self.analysis, self.cell, self._stretch, self._viewpoint)
            box = self._thumbnails.frame.box
            if not (self._sketched and self._sketched.holds(box)):
                # A little to spare lets the same sketches serve thumbnails of another shape.
                self._sketched, self.sketches = box.grown(0.1), {}
                self._sketching.clear()

    def _visible(self) -> dict[int, int]:
        """The labellings on screen, by their index."""
        if self.analysis:
            return {i: self.analysis.labellings.nth(i, self.among) for i in self.on_screen()}
        return {}

    def _sketch(self) -> None:
        visible, scrolled = self._visible(), self.verticalScrollBar().value()
        wanted = [mask for index, mask in visible.items() if self._shows(index, mask)]
        shown = self._thumbnails, visible, wanted, scrolled, self.index(), self.old, self._why_empty()
        if shown != self._shown or self._faded != self.old:
            self._shown = shown
            self.viewport().update()
        if (analysis := self.analysis) and (box := self._sketched) and not self.old:
            self.sketches = {mask: self.sketches[mask] for mask in wanted if mask in self.sketches}
            missing = [mask for mask in wanted if mask not in self.sketches]
            if self._own:
                reached = {mask: self.model.reached.witnesses[mask] for mask in missing}
                job = own_sketches(analysis, reached, box, self._viewpoint)
            else:
                job = sketches(analysis, missing, box, self._viewpoint)
            if self._sketching.follow(wanted or None, lambda: job):
                self._received()

    def _shows(self, index: int, mask: int) -> bool:
        return mask in self.model.reached.witnesses if self._own else index < self.revealed

    def _received(self) -> None:
        self.sketches |= self._sketching.value or {}
        self.viewport().update()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        if self._thumbnails:
            self._sketch()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._followed = None
        self.refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._faded = self.old
        with QPainter(self.viewport()) as painter:
            painter.setClipRect(rect := self.viewport().rect())
            painter.fillRect(rect, look.colour("card"))
            if not self._thumbnails or not self.count:
                painter.setPen(look.colour("muted"))
                painter.setFont(look.font("large"))
                painter.drawText(
                    rect, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self._why_empty()
                )
                return
            cells = [
                (
                    self.cell_rect(index).topLeft(),
                    mask,
                    self.sketches.get(mask) if self._shows(index, mask) else None,
                )
                for index, mask in self._visible().items()
            ]
            self._thumbnails.paint(painter, cells)
            if (index := self.index()) is not None and index in self.on_screen():
                self.outline(painter, index)
            if self.old:
                painter.fillRect(rect, look.colour("card", 0.7))

    def _why_empty(self) -> str:
        live = self.model.live
        if live.problem and self.model.scene.chosen_class.on_bits:
            return "This class works on bits. Examples ▸ Boolean cube has points for it."
        if live.problem:
            return "Remove some points or choose another class to see the labellings."
        if not self.model.scene.points:
            return "Every labelling of your points will appear here."
        if live.analysis is None:
            return "Cancelled." if live.stopped else "Deciding every labelling…"
        if self.model.scene.view.hidden:
            return "Hidden until the answer is revealed."
        return f"No labelling is {self.among}."

    def choose(self, index: int) -> None:
        if self.analysis and not self.old:
            mask = self.analysis.labellings.nth(index, self.among)
            self.model.playback.set_aside()
            self.model.store.edit(self.model.scene.with_labels(mask), "choose labelling")
