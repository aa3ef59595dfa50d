"""The file behind the user's scene. Unsaved work is kept as a draft, so nothing need ever be asked."""

import threading
import time
import zlib
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from vcexplorer.model import drafts
from vcexplorer.model.model import Model
from vcexplorer.model.saving import cause, save_bytes
from vcexplorer.scene.files import decode_scene, encode_scene
from vcexplorer.scene.json_text import MAX_SCENE_BYTES, load_json
from vcexplorer.scene.scene import Scene

UNTITLED = "Untitled"
SHELF = "File › Unsaved work"
_PAUSE_MS, _LONGEST_SECONDS = 500, 10  # a draft is written at a pause in the edits, or after this long


class Document(QObject):
    changed = Signal()  # its name, or whether it is modified
    _failed = Signal(str)

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.store, self.notice = model.store, model.notice
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._timer.timeout.connect(self._autosave)
        self._writer: threading.Thread | None = None
        self._due = 0.0
        self._told = False  # that drafts cannot be written
        self._given_up: Scene | None = None
        self.modified = False
        self._start(None, UNTITLED, model.scene, None)
        self.store.changed.connect(self._edited)
        self._failed.connect(self._warn)

    def begin(self, scene: Scene, path: Path | None = None, name: str = UNTITLED) -> bool:
        """Go on to another scene, which is that of a saved file if `path` is given."""
        scene.checked()  # or the old scene could stay on screen under the new name
        if not self._put_aside():
            return False
        self.store.reset(scene)
        self._start(path, path.stem if path else name, scene, _fingerprint(path) if path else None)
        return True

    def restore(self, shelved: Path) -> bool:
        """Take up a draft that was put aside. It stays unsaved, and belongs to the file that it came from."""
        data = shelved.read_bytes()
        scene, remarks = decode_scene(data), load_json(data)
        if not self._put_aside():
            return False
        self.store.reset(scene)
        origin = remarks.get("draft of")
        path = Path(origin) if isinstance(origin, str) else None
        self._start(path, path.stem if path else drafts.name_of(shelved), None, remarks.get("fingerprint"))
        self._draft.take(shelved)
        return True

    def save(self, path: Path) -> str:
        """Write the user's own scene, or raise an OSError. Returns anything that the user should know."""
        scene, remark = self.store.own_scene, ""
        if path == self.path and _fingerprint(path) not in (None, self._fingerprint):
            other = drafts.Draft(f"{self.name}, as changed elsewhere")
            other.write(path.read_bytes())
            other.shelve()
            remark = f"The file had been changed elsewhere; that version is under {SHELF}."
        save_bytes(path, data := encode_scene(scene))
        self._rest()
        self._draft.discard()
        self._start(path, path.stem, scene, zlib.crc32(data))
        return remark

    def secure(self) -> bool:
        """Bring the draft up to date now. If that fails, the answer is False once, and the user is told."""
        self._rest()
        scene = self.store.own_scene
        try:
            self._keep(scene, self.modified)
        except OSError as error:
            if self._given_up != scene:
                self._given_up = scene
                self.notice.emit(
                    f"Your unsaved work could not be kept ({error.strerror}). "
                    "Save it somewhere else, or do this again to go on without it."
                )
                return False
        return True

    def close(self) -> None:
        """Leave the draft for the next launch."""
        self.store.changed.disconnect(self._edited)
        self._rest()
        self._draft.release()

    def _start(self, path: Path | None, name: str, saved: Scene | None, fingerprint: int | None) -> None:
        self.path, self.name, self._saved, self._fingerprint = path, name, saved, fingerprint
        self._draft = drafts.Draft(name)
        self._timer.stop()
        self.modified = saved is None
        self.changed.emit()

    def _put_aside(self) -> bool:
        if not self.secure():
            return False
        if self._draft.path.exists():
            self._draft.shelve()
            self.notice.emit(f"Your changes to {self.name} are kept under {SHELF}.")
        return True

    def _edited(self) -> None:
        scene, was = self.store.own_scene, self.modified
        # Looking around is no work that could be lost.
        self.modified = self._saved is None or not self._saved.same_work(scene)
        if self.modified != was:
            self.changed.emit()
        if was or self.modified:
            if not self._timer.isActive():
                self._due = time.monotonic() + _LONGEST_SECONDS
            if time.monotonic() < self._due:
                self._timer.start()

    def _autosave(self) -> None:
        if self._writer and self._writer.is_alive():
            self._timer.start()
            return

        def write(scene: Scene, modified: bool) -> None:
            try:
                self._keep(scene, modified)
            except OSError as error:
                self._failed.emit(error.strerror or cause(error))

        self._writer = threading.Thread(
            target=write, args=(self.store.own_scene, self.modified), name="draft"
        )
        self._writer.start()

    def _keep(self, scene: Scene, modified: bool) -> None:
        if modified:
            remarks = {"draft of": str(self.path), "fingerprint": self._fingerprint} if self.path else {}
            self._draft.write(encode_scene(scene, **remarks))
        else:
            self._draft.discard()

    def _rest(self) -> None:
        self._timer.stop()
        if self._writer:
            self._writer.join()

    def _warn(self, why: str) -> None:
        if not self._told:
            self._told = True
            self.notice.emit(f"Unsaved work cannot be kept against a crash ({why}). Save it yourself.")


def _fingerprint(path: Path) -> int | None:
    """Tells whether somebody else has written a file since we read it."""
    try:
        with path.open("rb") as stream:
            return zlib.crc32(stream.read(MAX_SCENE_BYTES))
    except OSError:
        return None
