"""The side panel, which holds one page at a time."""

from functools import cached_property
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLayout, QLineEdit, QSizePolicy, QWidget

from vcexplorer.lessons.glossary import glossary
from vcexplorer.ui.lessons.contents import Contents
from vcexplorer.ui.theme import Restyler, look
from vcexplorer.ui.widgets.controls import Choices, button
from vcexplorer.ui.widgets.drawing import draw_card
from vcexplorer.ui.widgets.layouts import column, holding, row, stack
from vcexplorer.ui.widgets.rich_text import definitions
from vcexplorer.ui.widgets.text import Prose
from vcexplorer.ui.window import MainWindow

if TYPE_CHECKING:
    from vcexplorer.ui.lessons.formula_sheet import FormulaSheet

WIDTH = 340
_SHARES = (1, 0.44, 0.34, 0.32)  # of the window's width, beside no card, one, two, and more
_LONGEST_LINE = 660


class GlossaryPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.search = QLineEdit(placeholderText="Find a term or a symbol", clearButtonEnabled=True)
        self.search.setAccessibleName("Find a term or a symbol")
        self.search.textChanged.connect(self.refresh)
        self.entries = Prose("Glossary")
        self.setLayout(column(row(self.search, margins=(0, 0, 10, 0)), self.entries))
        self.setFocusProxy(self.search)
        look.changed.connect(self._restyle)

    def _restyle(self) -> None:
        if not self.isHidden():
            self.refresh()

    def refresh(self) -> None:
        wanted = self.search.text().strip().casefold()
        named = [
            t for t in glossary() if any(wanted in s.casefold() for s in (t.name, *t.spellings, *t.symbols))
        ]
        others = [
            t for t in glossary() if t not in named and wanted in f"{t.meaning} {t.elsewhere}".casefold()
        ]
        named.sort(key=lambda term: term.name.casefold() != wanted)
        self.entries.setHtml(definitions([*named, *others]) or "No term matches. Try fewer letters.")


class LessonPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        Restyler(self)
        self.setAccessibleName("Lesson panel")
        self.contents, self.glossary = Contents(), GlossaryPage()
        self.contents.sheet_asked.connect(self.show_sheet)
        self.tabs = Choices("Page", {"contents": "Course", "step": "Lesson", "glossary": "Glossary"}, "tab")
        self.dismiss = button("Close", tip="Close the lesson, and go back to your own scene", kind="quiet")
        self.header = holding(row(self.tabs, None, self.dismiss, margins=(0, 0, 10, 0)))
        self.pages = stack(self.contents, self.glossary)
        self.pages.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._layout = column(self.header, (self.pages, 1), spacing=6)
        self._layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(self._layout)
        self._share = 0.0  # of the window's width
        look.changed.connect(self._fit)
        self._fit()

    @cached_property
    def sheet(self) -> "FormulaSheet":
        from vcexplorer.ui.lessons.formula_sheet import FormulaSheet

        window = cast(MainWindow, self.window())
        return FormulaSheet(window, window.model)

    def show_sheet(self) -> None:
        self.sheet.show()
        self.sheet.raise_()
        self.sheet.refresh()

    def share(self, window: MainWindow) -> None:
        """Take the room that the step's cards leave, which is all of it if there are none."""
        count = None if self.isHidden() else window.panel_count
        self._share = 0 if count is None else _SHARES[min(count, len(_SHARES) - 1)]
        window.pages.setHidden(count == 0)
        window.centralWidget().installEventFilter(self)
        self._fit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit()
        return False

    def _fit(self) -> None:
        room = page.width() - 16 if (page := self.parentWidget()) else 0
        width = max(look.px(WIDTH), round(self._share * room))
        if self._share < 1:
            self.setFixedWidth(width := min(width, look.px(_LONGEST_LINE)))
        else:  # not fixed, so that the window can still be made narrower
            self.setMinimumWidth(look.px(WIDTH))
            self.setMaximumWidth(width)
        margin = max(width - look.px(_LONGEST_LINE), 0) // 2
        self._layout.setContentsMargins(12 + margin, 6, 2 + margin, 10)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_card(painter, self.rect())
