"""About, with the licences of what is bundled, and the error log."""

from importlib.resources import files
from importlib.resources.abc import Traversable

from PySide6.QtCore import QSize, Qt, qVersion
from PySide6.QtGui import QIcon, QTextCursor
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QPlainTextEdit, QWidget

from vcexplorer import __version__
from vcexplorer.model.log import log_path, read_log
from vcexplorer.ui.theme import look, set_up_dialog
from vcexplorer.ui.widgets.controls import Dropdown, button, label
from vcexplorer.ui.widgets.layouts import Part, column, row


def licences() -> dict[str, Traversable]:
    """By name, with the overview first."""
    resources = files("vcexplorer.resources")
    found = {
        each.name.removesuffix(".txt"): each for each in (resources / "licences").iterdir() if each.is_file()
    }
    found["Inter (font)"] = resources / "fonts" / "LICENSE.txt"
    return {
        name: found[name] for name in sorted(found, key=lambda name: (name != "Overview", name.casefold()))
    }


class _TextDialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        set_up_dialog(self, title)
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName(title)
        self.resize((QSize(720, 560) * look.scale).boundedTo(parent.size()))

    def arrange(self, above: list[Part], *buttons: QWidget) -> None:
        foot = row(None, *buttons, close := button("Close", self.close))
        self.setLayout(column(*above, (self.text, 1), foot, spacing=10, margins=(16, 16, 16, 16)))
        close.setDefault(True)


class AboutDialog(_TextDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "About vcexplorer")
        icon = QLabel()
        icon.setPixmap(QIcon(str(files("vcexplorer.resources") / "icon.png")).pixmap(look.px(64)))
        name = label(f"vcexplorer {__version__}", "verdict")
        purpose = label("See shattering, growth functions and sample complexity, exactly.")
        notice = label(
            f"It uses Qt {qVersion()} under the GNU Lesser General Public License, version 3.", "small"
        )
        self._licences = licences()
        self.choice = Dropdown("Licence", {name: name for name in self._licences})
        self.choice.chosen.connect(self._show)
        self.arrange(
            [
                row(icon, (column(name, purpose, notice, spacing=2), 1), spacing=14),
                row(label("Licences", "title"), self.choice, None),
            ]
        )
        self._show(self.choice.currentText())

    def _show(self, name: str) -> None:
        self.text.setPlainText(self._licences[name].read_text(encoding="utf-8"))


class LogDialog(_TextDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Error log")
        text = read_log()
        self.text.setPlainText(text or "No error has been logged.")
        self.text.moveCursor(QTextCursor.MoveOperation.End)
        place = label(f"Kept in {log_path()}, and sent nowhere.", "small", wrap=True)
        place.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        copy = button("Copy", lambda: QApplication.clipboard().setText(text))
        copy.setEnabled(bool(text))
        self.arrange([place], copy)
