"""Undo and redo."""

from PySide6.QtGui import QKeySequence

from vcexplorer.ui.window import MainWindow


def install(window: MainWindow) -> None:
    history = window.model.store.histories
    undo, redo = history.createUndoAction(window, "&Undo"), history.createRedoAction(window, "&Redo")
    undo.setShortcuts(QKeySequence.StandardKey.Undo)
    keys = [
        *QKeySequence.keyBindings(QKeySequence.StandardKey.Redo),
        QKeySequence("Ctrl+Shift+Z"),
        QKeySequence("Ctrl+Y"),
    ]
    redo.setShortcuts(list({key.toString(): key for key in keys}.values()))
    for action in (undo, redo):
        window.menus.place("Edit", action, group=0)
