"""The menu entries for export. What does the work is loaded on first use."""

from functools import partial

from PySide6.QtWidgets import QMenu

from vcexplorer.ui.features.files import files_of
from vcexplorer.ui.features.lessons import lessons_of
from vcexplorer.ui.window import MainWindow

_LESSON_FORMS = {
    "&Slides, 16:9…": ("slides", "16:9"),
    "S&lides, 4:3…": ("slides", "4:3"),
    "A &worksheet…": ("worksheet", "16:9"),
    "The worksheet's &key…": ("key", "16:9"),
}


def install(window: MainWindow) -> None:
    def export() -> None:
        from vcexplorer.ui.export.dialog import ExportDialog

        files = files_of(window)
        ExportDialog(window, files.document.name, files.sources()).open()

    def copy() -> None:
        from vcexplorer.ui.export.delivery import copy_figure, pointed_at
        from vcexplorer.ui.export.exports import Export

        copy_figure(Export(window, pointed_at(window)))

    def export_lesson(kind: str, shape: str) -> None:
        from vcexplorer.ui.export.lesson_delivery import export_lesson

        lessons = lessons_of(window)
        if (path := lessons.study.path if lessons.study else lessons.recorder.file).exists():
            export_lesson(window, path, kind, shape)
        else:
            window.model.notice.emit("Open a lesson first, or begin one: Ctrl+K adds this view as a step.")

    window.menus.add("File", "&Export…", export, "Ctrl+E", group=2)
    forms = QMenu("Export the &lesson as", window)
    for text, form in _LESSON_FORMS.items():
        forms.addAction(text, partial(export_lesson, *form))
    window.menus.place("File", forms.menuAction(), group=2)
    window.menus.add("Edit", "&Copy the panel under the pointer", copy, "Ctrl+Shift+C", group=1)
