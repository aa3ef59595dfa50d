"""The Help menu's About and error log. Their windows are loaded on first use."""

from PySide6.QtGui import QAction

from vcexplorer.ui.window import MainWindow


def install(window: MainWindow) -> None:
    def log() -> None:
        from vcexplorer.ui.about import LogDialog

        LogDialog(window).show()

    def about() -> None:
        from vcexplorer.ui.about import AboutDialog

        AboutDialog(window).show()

    window.menus.add("Help", "&Error log", log, group=9)
    window.menus.add("Help", "&About vcexplorer", about, group=9).setMenuRole(QAction.MenuRole.AboutRole)
