"""New, Open and Save, recent files, unsaved work, and tables that are dropped or pasted."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt
from PySide6.QtGui import QCloseEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import later
from vcexplorer.core.words import plural, sentence
from vcexplorer.model import drafts
from vcexplorer.model.document import SHELF, UNTITLED, Document
from vcexplorer.model.folders import settings
from vcexplorer.model.saving import cause, save_bytes
from vcexplorer.scene.examples import first_scene
from vcexplorer.scene.files import LESSON_SUFFIX, SUFFIX, encode_scene
from vcexplorer.scene.inputs import showing_any
from vcexplorer.scene.scene import Scene
from vcexplorer.ui.file_dialog import ask_to_open, ask_to_save, with_suffix
from vcexplorer.ui.window import MainWindow

if TYPE_CHECKING:  # the first frame does not wait for the reader of tables to load
    from vcexplorer.scene.opening import Opened
    from vcexplorer.scene.tables.proposal import Proposal

_TABLES = "*.csv *.tsv *.txt *.dat *.data *.xlsx *.xlsm *.xlsb *.xls *.ods *.arff *.libsvm *.svm"
_KINDS = [f"Scenes, tables, lessons and answers (*.vcx {_TABLES} *.toml *.vcxa)", "All files (*)"]
_LISTED = 10
Key = QKeySequence.StandardKey


def install(window: MainWindow) -> None:
    Files(window)


def files_of(window: MainWindow) -> Files:
    found = window.findChild(Files)
    assert found
    return found


class Files(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.window, self.model, self.document = window, window.model, Document(window.model)
        # Other features open their own kinds of file: by ending, such as ".vcxa", what takes the path.
        self.openers: dict[str, Callable[[Path], object]] = {
            LESSON_SUFFIX: lambda path: window.open_lesson(path)
        }
        self._opened: list[Path] = []
        menus = window.menus
        menus.add("File", "&New", lambda: self.document.begin(first_scene()), Key.New, group=0)
        menus.add("File", "&Open…", lambda: ask_to_open(window, _KINDS, self.open), Key.Open, group=0)
        self.recent = self._submenu("Open &recent", self._list_recent)
        self.unsaved = self._submenu("&Unsaved work", self._list_unsaved)
        self._last_table: tuple[Proposal, Callable[[Opened], None]] | None = None
        self.again = menus.add("File", "Read the &table differently…", self._preview_again, group=0)
        self.again.setEnabled(False)
        menus.add("File", "&Save", self.save, Key.Save, group=1)
        menus.add("File", "Save &as…", self.save_as, "Ctrl+Shift+S", group=1)
        menus.add("Edit", "&Paste a table of points", self.paste, Key.Paste, group=1)
        window.setAcceptDrops(True)
        window.installEventFilter(self)
        window.closing.connect(self._closing)
        window.closed.connect(self.document.close)
        self.document.changed.connect(self._show_title)
        self._show_title()

    # Opening

    def open(self, path: Path) -> None:
        """Open any file. One that cannot be read changes nothing."""
        from vcexplorer.scene.opening import look_at_file

        path = path.absolute()
        if opener := self.openers.get(path.suffix.lower()):
            self._remember(path)
            with self._reporting("Not opened"):
                opener(path)
        elif path.parent.resolve() == drafts.shelf().resolve():
            with self._reporting("Not opened"):
                self.document.restore(path)
        else:
            self._read(partial(look_at_file, path), partial(self.adopt, path), "Not opened")

    def adopt(self, path: Path, reading: Opened) -> None:
        """Show a file that has been read. A table's points join the present class and settings."""
        had_changes, note = self.document.modified, reading.note
        if reading.is_table:
            scene, note = _joined(self.model.store.own_scene, reading)
            begun = self.document.begin(scene, name=UNTITLED if path.name == "-" else path.stem)
        else:
            begun = self.document.begin(reading.scene, path.absolute() if path.is_file() else None)
        if begun and path.is_file():
            self._remember(path.absolute())
        if begun and reading.table:
            self._keep_table(reading.table, partial(self.adopt, path))
            earlier = f" Your earlier changes are under {SHELF}." if had_changes else ""
            self.model.notice.emit(note + earlier)

    def sources(self) -> list[Path]:
        """The files that the scene came from. A table's scene has only its name, even after a relaunch."""
        named = [path for path in (*self._opened, *_recent()) if path.stem == self.document.name]
        return [*named, self.document.path] if self.document.path else named

    def recover(self, resume: bool) -> None:
        """At launch, bring back the work that was left unsaved, or else say where it is."""
        with self._reporting("Your unsaved work was not brought back"):
            left = drafts.shelve_abandoned()
            if left and resume and self.document.restore(left[0]):
                more = f" There is more under {SHELF}." if len(left) > 1 else ""
                self.model.notice.emit(f"Here is your unsaved work from last time.{more}")
            elif left:
                self.model.notice.emit(f"Your unsaved work from last time is under {SHELF}.")

    def paste(self) -> None:
        self._take(QApplication.clipboard().mimeData())

    def _take(self, data: QMimeData | None) -> None:
        """A file or some text, dropped or pasted."""
        from vcexplorer.scene.opening import look_at_table

        if paths := _paths(data):
            self.open(paths[0])
        elif data and data.text().strip():
            self._read(partial(look_at_table, data.text()), self._pasted, "No points were read")
        else:
            self.model.notice.emit("Copy columns of x, y and perhaps a label from a spreadsheet, then paste.")

    def _pasted(self, reading: Opened) -> None:
        if reading.table:
            self._keep_table(reading.table, self._pasted)
        scene, note = _joined(self.model.scene, reading)
        if self.model.store.edit(scene, "paste points"):
            self.model.notice.emit(note)

    def _keep_table(self, table: Proposal, then: Callable[[Opened], None]) -> None:
        self._last_table = table, then
        self.again.setEnabled(True)

    def _preview_again(self) -> None:
        if self._last_table:
            self._preview(*self._last_table)

    def _preview(self, table: Proposal, then: Callable[[Opened], None]) -> None:
        from vcexplorer.scene.opening import Opened
        from vcexplorer.ui.table_preview import TablePreview

        def accepted(chosen: Proposal) -> None:
            with self._reporting("Not opened"):
                then(Opened.from_table(chosen))

        TablePreview(self.window, table, accepted).open()

    def _read(
        self, read: Callable[[], Opened | Proposal], then: Callable[[Opened], None], failure: str
    ) -> None:
        from vcexplorer.scene.tables.proposal import Proposal

        def done(found: Opened | Proposal) -> None:
            with self._reporting(failure):
                if isinstance(found, Proposal):
                    self._preview(found, then)
                else:
                    then(found)

        refuse = partial(self._refuse, failure)
        self.model.jobs.start("reading", later(read), done, title="Reading", on_error=refuse)

    # Saving

    def save(self) -> None:
        if self.document.path:
            self._save(self.document.path)
        else:
            ask_to_save(self.window, "Save", "Scene", self.document.name + SUFFIX, self._save)

    def save_as(self) -> None:
        """During a lesson this saves a copy of the step on screen, and the user's own scene is left alone."""
        visiting, path = self.model.store.visiting, self.document.path
        name = ("Lesson step" if visiting else self.document.name) + SUFFIX
        then = self._save_copy if visiting else self._save
        ask_to_save(self.window, "Save as", "Scene", name, then, path.parent if path else None)

    def _save(self, path: Path) -> None:
        with self._reporting("Not saved", " Your work is still here: try Save as, to another place."):
            path = path if path == self.document.path else with_suffix(path, SUFFIX)
            remark = self.document.save(path)
            self._remember(path)
            whose = "your own scene, not the lesson's, as " if self.model.store.visiting else ""
            self.model.notice.emit(f"Saved {whose}{path.name}. {remark}".strip())

    def _save_copy(self, path: Path) -> None:
        with self._reporting("Not saved"):
            save_bytes(path := with_suffix(path, SUFFIX), encode_scene(self.model.scene))
            self._remember(path)
            self.model.notice.emit(f"Saved this step's scene as {path.name}.")

    def _closing(self, event: QCloseEvent) -> None:
        if not self.document.secure():
            event.ignore()

    # Telling the user

    @contextmanager
    def _reporting(self, failure: str, advice: str = "") -> Iterator[None]:
        try:
            yield
        except (OSError, Refusal) as error:
            self._refuse(failure, cause(error), advice)

    def _refuse(self, failure: str, why: str, advice: str = "") -> None:
        self.model.notice.emit(sentence(f"{failure}. {why}" if ": " in why else f"{failure}: {why}") + advice)

    def _show_title(self) -> None:
        self.window.setWindowTitle(f"{self.document.name}[*] – vcexplorer")
        self.window.setWindowFilePath(str(self.document.path or ""))
        self.window.setWindowModified(self.document.modified)

    def _submenu(self, title: str, fill: Callable[[QMenu], None]) -> QMenu:
        menu = QMenu(title, self.window)

        def refill() -> None:
            menu.clear()
            fill(menu)
            if menu.isEmpty():
                menu.addAction("None").setEnabled(False)

        menu.aboutToShow.connect(refill)
        self.window.menus.place("File", menu.menuAction(), group=0)
        return menu

    def _offer(self, menu: QMenu, path: Path, text: str, detail: str) -> None:
        # A tab makes a second column, except on macOS, which reads what follows it as a shortcut.
        gap = " – " if sys.platform == "darwin" else "\t"
        menu.addAction(f"{text}{gap}{detail}".replace("&", "&&"), lambda: self.open(path))

    def _list_recent(self, menu: QMenu) -> None:
        for path in _recent():
            self._offer(menu, path, path.name, path.parent.name)

    def _list_unsaved(self, menu: QMenu) -> None:
        shelved = drafts.shelved()
        for path in shelved[:_LISTED]:
            when = time.strftime("%d %b, %H:%M", time.localtime(path.stat().st_mtime))
            self._offer(menu, path, drafts.name_of(path), when.lstrip("0"))
        if len(shelved) > _LISTED:
            menu.addAction("Older…", lambda: ask_to_open(self.window, _KINDS, self.open, drafts.shelf()))

    def _remember(self, path: Path) -> None:
        self._opened.append(path)
        paths = list(dict.fromkeys([path, *_recent()]))[:_LISTED]
        settings().setValue("recent", "\n".join(map(str, paths)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):
            return False
        data = event.mimeData()
        if event.source() is None and (_paths(data) or (data.hasText() and not data.hasUrls())):
            # Never a move, which would take the file or the cells away from where they are.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            if event.type() == QEvent.Type.Drop:
                self._take(data)
        return True


def _joined(scene: Scene, reading: Opened) -> tuple[Scene, str]:
    """A table's points in a scene, and what to tell the user. A class that cannot take them gives way."""
    sample = reading.scene
    joined = showing_any(scene, sample.points, sample.inputs).showing_sample(sample)
    if joined.hypothesis_class == scene.hypothesis_class:
        return joined, reading.note
    suits = sample.inputs in scene.chosen_class.input_counts
    what = plural(len(sample.points), "point") if suits else plural(sample.inputs, "input")
    return joined, f"{reading.note} Your class cannot take {what}, so the class is now the perceptron."


def _recent() -> list[Path]:
    return [Path(line) for line in str(settings().value("recent", "")).splitlines()]


def _paths(data: QMimeData | None) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()] if data else []
