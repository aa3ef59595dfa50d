"""The menu's way to a students' copy, and to one's own copy of a shipped lesson."""

from pathlib import Path
from typing import TYPE_CHECKING

from vcexplorer.api.handout import handing_out
from vcexplorer.model.saving import cause, reporting, save_bytes
from vcexplorer.ui.file_dialog import ask_to_open, ask_to_save, with_suffix

if TYPE_CHECKING:
    from vcexplorer.ui.lessons.classroom import Classroom


def make_students_copy(room: "Classroom") -> None:
    """Of the open lesson, or if there is none, of one that is asked for."""
    tell = room.model.notice.emit

    def failed(problem: str) -> None:
        tell(f"No students' copy was made. {problem}.")

    def ask(lesson: Path) -> None:
        name = f"{lesson.stem} for students.toml"
        ask_to_save(room.window, "Save the students' copy", "Lessons", name, lambda to: make(lesson, to))

    def make(lesson: Path, output: Path) -> None:
        def write(data: bytes) -> None:
            try:
                save_bytes(output, data)
            except OSError as error:
                failed(cause(error))
            else:
                tell(f"Hand out {output.name}, which has no key in it. Keep {lesson.name} to mark with.")

        room.model.jobs.start(
            "handout", handing_out(lesson, output), write, title="Checking", on_error=failed
        )

    ask(room.study.path) if room.study else ask_to_open(room.window, ["Lessons (*.toml)"], ask)


def copy_to_change(room: "Classroom", source: Path, title: str) -> None:
    """Save a lesson that comes with the program where the user says, and open the copy."""

    def write(path: Path) -> None:
        with reporting("The copy was not saved", room.model.notice.emit):
            save_bytes(path := with_suffix(path, ".toml"), source.read_bytes())
            room.open(path)

    ask_to_save(room.window, title, "Lessons", source.name, write)
