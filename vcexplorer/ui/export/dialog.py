"""Choosing what to export, and in which form."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QCheckBox, QDialog, QLabel

from vcexplorer.core.words import sentence
from vcexplorer.ui.export.animation import can_play
from vcexplorer.ui.export.delivery import copy_figure, copy_numbers, export_file, pointed_at, sharp
from vcexplorer.ui.export.exports import FORMS, GALLERY, WINDOW, Export, bring_forward, panels
from vcexplorer.ui.file_dialog import ask_to_save
from vcexplorer.ui.theme import look, set_up_dialog
from vcexplorer.ui.widgets.controls import Choices, Dropdown, button, label
from vcexplorer.ui.widgets.layouts import column, row

if TYPE_CHECKING:
    from vcexplorer.ui.window import MainWindow

_ABOUT = {
    "png": "A picture, sharp enough for a slide.",
    "svg": "A drawing that stays sharp at any size, and can be edited.",
    "pdf": "A drawing that stays sharp at any size, for LaTeX or for printing.",
    "csv": "The numbers behind the panel, for a spreadsheet.",
    "gif": "The whole playback as an animation, for a slide.",
}
_SIZES = {
    None: "Usual size",
    (960, 540): "Whole slide, 16:9",
    (800, 600): "Whole slide, 4:3",
    (480, 480): "Half a slide",
    (480, 340): "Column of a paper",
}


class ExportDialog(QDialog):
    def __init__(self, window: "MainWindow", name: str, sources: Sequence[Path]) -> None:
        super().__init__(window)
        set_up_dialog(self, "Export")
        # First, since looking behind the tabs moves the cards about.
        self.key, self.form = card.key if (card := pointed_at(window)) else WINDOW, "png"
        view = window.model.scene.view
        self.rejected.connect(lambda: window.model.store.set_view(card=view.card, filled=view.filled))
        window.status.dismiss()
        self.main, self.cards, self._name, self._sources = window, panels(window), name, sources
        self.sizes, self.heading = Dropdown("Size", _SIZES), QCheckBox("Heading")
        self.heading.setChecked(True)
        self.heading.setToolTip("Name the class above the figure")
        for signal in (self.sizes.chosen, self.heading.toggled):
            signal.connect(lambda _: self._choose(self.key, self.form))
        titles = {key: card.title for key, card in self.cards.items()}
        self.panel = Dropdown("What to export", titles | {WINDOW: "The whole window"})
        self.panel.chosen.connect(lambda key: self._choose(key, self.form))
        self.forms = Choices("Form", {form: form.upper() for form in FORMS})
        self.forms.chosen.connect(lambda form: self._choose(self.key, form))
        self.preview, self.about = QLabel(alignment=Qt.AlignmentFlag.AlignCenter), label(wrap=True)
        self.preview.setFixedSize(QSize(560, 320) * look.scale)
        self.preview.setAccessibleName("Preview")
        self.about.setFixedHeight(look.px(40))
        self.about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.copy = button("Copy", self._copy, "To the clipboard")
        self.save = button("Save…", self._save, kind="primary")
        self.save.setDefault(True)
        buttons = row(self.sizes, self.heading, None, button("Cancel", self.reject), self.copy, self.save)
        self.setLayout(
            layout := column(row(self.panel, None, self.forms), self.preview, self.about, buttons, spacing=12)
        )
        layout.setContentsMargins(16, 16, 16, 16)
        # A panel that comes out from behind a tab may take a moment to work out what it shows.
        redraw = QTimer(self, singleShot=True, interval=100)
        redraw.timeout.connect(self._show_preview)
        window.model.jobs.changed.connect(redraw.start)
        self._choose(self.key, self.form)

    def _choose(self, key: str, form: str) -> None:
        self.key, self.form, card = key, form, self.cards.get(key)
        self.panel.show_value(key)
        self.forms.show_value(form)
        self.forms.buttons["gif"].setVisible(can_play(self.main.workspace))
        bring_forward(self.main, card)
        for each in (self.sizes, self.heading):
            each.setEnabled(card is not None and form != "csv")
        self._show_preview()
        problem = sharp(self._export).problem(form)
        about = _ABOUT[form]
        if key == GALLERY and form == "csv":
            about = "Every labelling that the gallery lists, with its verdict and weights."
        elif key == GALLERY and form != "gif":
            about += " Saving gives every labelling that the gallery lists, on as many pages as it takes."
        self.about.setText(sentence(problem) if problem else about)
        self.save.setEnabled(not problem)
        self.copy.setEnabled(form == "png" or (form == "csv" and not problem))

    @property
    def _export(self) -> Export:
        """What has been chosen."""
        card, shape = self.cards.get(self.key), list(_SIZES)[self.sizes.currentIndex()]
        size = QSize(*shape) * look.scale if card and shape else None
        return Export(self.main, card, size=size, heading=self.heading.isChecked())

    def _show_preview(self) -> None:
        export, ratio = sharp(self._export), self.devicePixelRatio()
        picture = QPixmap.fromImage(export.preview(self.form, self.preview.size() * ratio))
        picture.setDevicePixelRatio(ratio)
        self.preview.setPixmap(picture)

    def _copy(self) -> None:
        self.accept()
        (copy_numbers if self.form == "csv" else copy_figure)(self._export)

    def _save(self) -> None:
        self.accept()
        write = partial(export_file, self._export, self.form, sources=self._sources)
        ask_to_save(self.main, "Export", FORMS[self.form], f"{self._name} {self.key}.{self.form}", write)
