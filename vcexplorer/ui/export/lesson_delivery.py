"""Exporting a lesson from the window.

Its pages are drawn by the `export` command in a process of its own. They need a whole window with another
size of type, and the user's window must go on working meanwhile.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import TYPE_CHECKING

from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Job, Progress
from vcexplorer.model.saving import save_bytes
from vcexplorer.ui.export.delivery import start_writing
from vcexplorer.ui.export.destination import protect_inputs
from vcexplorer.ui.file_dialog import ask_to_save, with_suffix
from vcexplorer.ui.theme import look

if TYPE_CHECKING:
    from vcexplorer.ui.window import MainWindow

_USUAL_SECONDS = 3


def export_lesson(window: "MainWindow", lesson: Path, kind: str, shape: str) -> None:
    def write(path: Path) -> None:
        options = ["--as", kind, "--shape", shape, *(["--dark"] if look.dark and kind == "slides" else [])]
        start_writing(window, path, _written(lesson, path, options))

    ask_to_save(window, "Export the lesson", "PDF document", f"{lesson.stem} {kind}.pdf", write)


def _written(lesson: Path, path: Path, options: list[str]) -> Job[list[Path]]:
    protect_inputs(path := with_suffix(path, ".pdf"), [lesson])
    program = [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-Pm", "vcexplorer"]
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as errors:
        made, began = Path(folder, "lesson.pdf"), time.monotonic()
        command = [*program, "export", str(lesson.absolute()), "-o", str(made), *options]
        with subprocess.Popen(command, stderr=errors, env=os.environ | {"PYTHONUTF8": "1"}) as child:
            try:
                while child.poll() is None:
                    time.sleep(0.02)
                    yield Progress(1 - 0.5 ** ((time.monotonic() - began) / _USUAL_SECONDS))
            finally:
                child.kill()
        if child.returncode:
            errors.seek(0)
            said = errors.read().decode(errors="replace").strip()
            if child.returncode != 2:
                raise RuntimeError(f"the export command failed:\n{said}")
            raise Refusal(said.rpartition("\n")[2].removeprefix("vcexplorer: ").removeprefix("error: "))
        save_bytes(path, made.read_bytes())
    return [path]
