"""Building a lesson from the live window. Each step goes straight into a file, so none can be lost."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QInputDialog

from vcexplorer.core.errors import Refusal
from vcexplorer.lessons.arranging import arranged
from vcexplorer.lessons.course import is_shipped
from vcexplorer.lessons.reader import at
from vcexplorer.lessons.recording import step_name, titled, with_step, written_steps
from vcexplorer.model.folders import home
from vcexplorer.model.saving import reporting, save_bytes
from vcexplorer.ui.file_dialog import ask_to_save, with_suffix
from vcexplorer.ui.lessons.classroom import Classroom
from vcexplorer.ui.lessons.contents import remember_lesson
from vcexplorer.ui.lessons.step_list import StepList
from vcexplorer.ui.theme import set_up_dialog
from vcexplorer.ui.widgets.zooms import zooms_on_show


def draft() -> Path:
    return home().absolute() / "lessons" / "My lesson.toml"


class Recorder:
    def __init__(self, room: Classroom) -> None:
        self.room, self.notice = room, room.model.notice
        self.added: list[tuple[Path, bytes, bytes]] = []  # each change's file, before and after

    @property
    def file(self) -> Path:
        """Where a step goes: the open lesson if it is the user's own, or else the draft."""
        study = self.room.study
        return study.path if study and not is_shipped(study.path) and not study.lesson.homework else draft()

    def ask_title(self) -> None:
        dialog = QInputDialog(self.room.window)
        set_up_dialog(dialog, "Add this view as a step")
        dialog.setLabelText("The title, which the audience sees above the step")
        dialog.setTextValue(step_name(self.room.model.scene))
        dialog.setOkButtonText("Add")
        dialog.textValueSelected.connect(self.record)
        dialog.open()

    def record(self, title: str = "") -> None:
        path, scene = self.file, self.room.model.playback.scene_to_record()
        with reporting("The step was not added", self.notice.emit):
            scene = scene.update("view", zooms=zooms_on_show(self.room.window))
            path.parent.mkdir(parents=True, exist_ok=True)
            before = path.read_bytes() if path.exists() else b""
            with at(path.name):
                after, number = with_step(before, scene, title)
            save_bytes(path, after)
            self.added.append((path, before, after))
            remember_lesson(path)
            if (study := self.room.study) and study.path == path:
                # The edits have become the new step, so the one that they were made in goes back as it was.
                study.reset()
                self.room.open(path, number - 1)
                self.notice.emit(f"Added step {number} to {path.name}.")
            else:
                self.notice.emit(f"Added step {number} to {path.name}. Play it from the Lessons menu.")

    def take_back(self) -> None:
        path, before, after = self.added.pop()
        with reporting("The change was not taken back", self.notice.emit):
            if path.read_bytes() != after:
                raise Refusal("the file has been edited since")
            if not before and self.room.study and self.room.study.path == path:
                self.room.close()
            save_bytes(path, before) if before else path.unlink()
            self.notice.emit("Your last change to the steps is taken back.")

    def arrange(self) -> None:
        path = self.file

        def save(wanted: list[tuple[int, str]]) -> None:
            if path.read_bytes() != before:
                raise Refusal("the file has been edited since this list was opened")
            save_bytes(path, after := arranged(before, wanted))
            self.added.append((path, before, after))
            if (study := self.room.study) and study.path == path:
                kept = [index for index, _ in wanted]
                self.room.open(path, kept.index(study.index) if study.index in kept else study.index)
            self.notice.emit(f"Saved the steps of {path.name}.")

        with reporting("The steps cannot be listed", self.notice.emit):
            before = path.read_bytes()
            StepList(self.room.window, [step.title for step in written_steps(before)], save).open()

    def edit(self) -> None:
        self.room.open(path := self.file)
        # The system chooses the program by the ending, and must not be handed anything that it would run.
        if path.suffix == ".toml":
            QDesktopServices.openUrl(QUrl.fromLocalFile(path))
        self.notice.emit(f"The window follows whenever you save this file in a text editor: {path}")

    def save_as(self) -> None:
        """The draft moves to its new name, so that the next one starts empty."""
        source = self.file

        def write(path: Path) -> None:
            with reporting("The lesson was not saved", self.notice.emit):
                if (path := with_suffix(path, ".toml")).exists() and path.samefile(source):
                    return
                save_bytes(path, titled(source.read_bytes(), path.stem))
                if source == draft():
                    source.unlink()
                self.added.clear()
                self.room.open(path)

        ask_to_save(self.room.window, "Save my lesson", "Lessons", f"{source.stem}.toml", write)
