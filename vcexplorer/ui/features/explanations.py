"""The shortcut sheet, and the glossary's tooltips on the workspaces' cards."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel, QToolTip, QWidget

from vcexplorer.ui.widgets.text import Line
from vcexplorer.ui.window import MainWindow


def install(window: MainWindow) -> None:
    window.menus.add("Help", "&Keyboard and mouse", lambda: _show_sheet(window), ["F1", "Ctrl+/"], group=0)
    window.hovered.connect(_explain)


def _show_sheet(window: MainWindow) -> None:
    from vcexplorer.ui.presenting.shortcut_sheet import ShortcutSheet

    sheet = window.findChild(ShortcutSheet) or ShortcutSheet(window)
    sheet.show()
    sheet.raise_()


def _explain(widget: QWidget, at: QPoint) -> None:
    """A card's heading or tab has its terms by the card's key. A sentence has those that it uses."""
    from vcexplorer.lessons.glossary import glossary, mentions
    from vcexplorer.ui.widgets.rich_text import definitions

    terms = [term for term in glossary() if widget.property("card") in term.cards]
    if not terms and (isinstance(widget, Line) or (isinstance(widget, QLabel) and widget.wordWrap())):
        terms = [term for *_, term in mentions(widget.text())][:3]
    if terms:
        QToolTip.showText(at, definitions(terms), widget)
