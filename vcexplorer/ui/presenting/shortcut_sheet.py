"""Every key on one sheet. Those of the menus are read from the menus, so the sheet cannot fall behind."""

from html import escape

from PySide6.QtGui import QKeySequence, QShowEvent
from PySide6.QtWidgets import QDialog, QTextBrowser

from vcexplorer.ui.theme import Restyler, look
from vcexplorer.ui.widgets.controls import button
from vcexplorer.ui.widgets.layouts import column, row
from vcexplorer.ui.window import MainWindow

_ELSEWHERE = {
    "In the plane": [
        ("N or click", "Add a point"),
        (", and .", "Select the point before or after"),
        ("Arrows or drag", "Move it; finely with Shift"),
        ("Space or click", "Flip its label"),
        ("Enter", "Type its coordinates"),
        ("Delete", "Remove it"),
        ("+ and −", "Zoom; with no point selected, arrows pan"),
    ],
    "In space": [
        ("Arrows or drag", "Turn the view, with no point selected"),
        ("Page Up and Down", "Move a point along y; arrows for x and z"),
        ("E", "See the separating plane edge on"),
    ],
    "On a plot": [
        ("Ctrl+wheel or pinch", "Zoom; so do + and −"),
        ("Drag or arrows", "Pan, once it is zoomed"),
    ],
    "While presenting": [
        ("Arrows", "Go on or back, as a clicker does"),
        (". or B", "Blank the screen; any key brings it back"),
        (", or N or Tab", "Edit with these keys instead, until Esc"),
    ],
    "Anywhere": [
        ("Tab", "Go to the next control; Space presses it"),
        ("Arrows", "Choose in a gallery, or move a slider"),
        ("Double-click", "On a panel's title: fill the window"),
        ("Esc", "Cancel work, show all panels, or stop presenting"),
    ],
}


class ShortcutSheet(QDialog):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        Restyler(self)
        self.menus = window.menus
        self.setWindowTitle("Keyboard and mouse")
        self.sheet = QTextBrowser(openLinks=False)
        self.sheet.setAccessibleName("Shortcuts")
        self.setLayout(column(self.sheet, row(None, button("Close", self.close)), margins=(14, 6, 14, 10)))
        self.resize(min(look.px(1180), window.width() - 40), min(look.px(600), window.height() - 40))

    def showEvent(self, event: QShowEvent) -> None:
        groups = dict(_ELSEWHERE)
        for title in self.menus.menus:
            groups[title] = [
                (
                    action.shortcut().toString(QKeySequence.SequenceFormat.NativeText),
                    action.text().replace("&", ""),
                )
                for action in self.menus.entries(title)
                if not action.shortcut().isEmpty()
            ]
        blue = look.colour("blue").name()
        columns: list[list[str]] = [[], [], []]
        for title, keys in groups.items():
            if keys:
                shortest = min(columns, key=len)
                shortest.append(
                    f'<tr><td colspan="2" style="color: {blue}; padding-top: 10px"><b>{title}</b></td></tr>'
                )
                shortest += [
                    f"<tr><td><nobr><b>{escape(key)}</b>&nbsp;&nbsp;</nobr></td><td>{escape(text)}</td></tr>"
                    for key, text in keys
                ]
        cells = "".join(
            f'<td width="33%"><table cellpadding="1">{"".join(rows)}</table></td>' for rows in columns
        )
        self.sheet.setHtml(f'<table width="100%" cellspacing="8"><tr>{cells}</tr></table>')
