"""A typeset formula as a widget."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QWidget

from vcexplorer.core.jobs import later
from vcexplorer.core.typesetting import typeset
from vcexplorer.model.computed import Computed
from vcexplorer.model.runner import JobRunner
from vcexplorer.ui.theme import look

# Setting a formula is slow only the first time, since `typeset` keeps its results.
_met: set[tuple[str, int, str]] = set()


class Formula(QWidget):
    """A displayed formula, set off the window's thread and shrunk to fit the width."""

    def __init__(self, jobs: JobRunner, least_height: int = 50) -> None:
        super().__init__()
        self._least_height = least_height
        self._svg = Computed[bytes](jobs, f"formula {id(self)}", self._show)
        self._drawing: QSvgRenderer | None = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_latex(self, latex: str, size: int = 18) -> None:
        key = latex, look.px(size), look.colour("ink").name()
        if self._svg.follow(
            key if latex else None, lambda: later(lambda: typeset(*key)), slow=key not in _met
        ):
            _met.add(key)
            self.setAccessibleName(latex)
            self._show()

    def _show(self) -> None:
        self._drawing = QSvgRenderer(self._svg.value) if self._svg.value else None
        if self._drawing:  # until then the old height stays, so that the page does not jump
            self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        height = self._drawing.defaultSize().height() if self._drawing else 0
        return QSize(look.px(100), max(look.px(self._least_height), height))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._drawing:
            size = self._drawing.viewBoxF().size()
            size *= min(1, self.width() / size.width(), self.height() / size.height())
            with QPainter(self) as painter:
                top = (self.height() - size.height()) / 2
                self._drawing.render(painter, QRectF(0, top, size.width(), size.height()))
