import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from tests.dialogs import back_to, name_file, notice
from tests.gestures import LEFT, PLAIN, keys
from vcexplorer.model import drafts
from vcexplorer.scene.examples import EXAMPLES, first_scene
from vcexplorer.scene.files import encode_scene
from vcexplorer.scene.opening import read_scene
from vcexplorer.scene.scene import Scene
from vcexplorer.ui.features.files import files_of

HEXAGON = Scene(points=EXAMPLES["Hexagon"], hypothesis_class="net:2")


@pytest.fixture
def saved(tmp_path):
    (path := tmp_path / "hexagon & co.vcx").write_bytes(encode_scene(HEXAGON))
    return path


def edit(window):
    keys(window, "Ctrl+I")
    return window.model.scene


def opened(window, path):
    files_of(window).open(path)
    back_to(window)
    return window


def entries(menu):
    menu.aboutToShow.emit()
    return menu.actions()


def drop(window, data):
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    for event in (
        QDragEnterEvent(QPoint(200, 300), actions, data, LEFT, PLAIN),
        QDropEvent(QPointF(200, 300), actions, data, LEFT, PLAIN),
    ):
        QApplication.sendEvent(window.windowHandle(), event)
    back_to(window)
    return event.dropAction()


def test_save_asks_for_a_name_once_and_clears_the_mark(window, tmp_path):
    scene = edit(window)
    assert window.isWindowModified()
    keys(window, "Ctrl+S")
    name_file(window, tmp_path / "lecture 3.2")
    assert read_scene(path := tmp_path / "lecture 3.2.vcx") == scene
    assert not window.isWindowModified()
    assert window.windowTitle().startswith("lecture 3.2")
    scene = edit(window)
    keys(window, "Ctrl+S")
    assert read_scene(path) == scene


def test_undoing_back_to_the_saved_scene_or_looking_around_leaves_no_mark(window):
    edit(window)
    keys(window, "Ctrl+Z")
    keys(window, "Ctrl+G")
    assert not window.isWindowModified()


def test_an_opened_file_is_offered_again_as_recent(window, saved):
    keys(window, "Ctrl+O")
    name_file(window, saved)
    assert window.model.scene == HEXAGON
    keys(window, "Ctrl+N")
    assert window.model.scene == first_scene()
    (entry,) = entries(files_of(window).recent)
    assert entry.text().startswith("hexagon && co.vcx")
    entry.trigger()
    back_to(window)
    assert window.model.scene == HEXAGON


def test_a_damaged_or_missing_file_changes_nothing(window, saved):
    scene = edit(window)
    saved.write_bytes(saved.read_bytes()[:200])
    assert "damaged at line" in notice(opened(window, saved))
    assert "no such file" in notice(opened(window, saved.with_stem("gone"))).lower()
    assert window.model.scene == scene
    assert window.model.store.history.canUndo()


def test_a_failed_save_keeps_the_work_and_the_mark(window, tmp_path):
    (path := tmp_path / "stick" / "a.vcx").parent.mkdir()
    path.write_bytes(encode_scene(HEXAGON))
    scene = edit(opened(window, path))
    path.parent.rename(tmp_path / "unplugged")
    keys(window, "Ctrl+S")
    assert notice(window).startswith("Not saved. a.vcx: ")
    assert (window.model.scene, window.isWindowModified()) == (scene, True)


def test_new_asks_nothing_and_keeps_the_unsaved_work(window):
    scene = edit(window)
    keys(window, "Ctrl+N")
    assert window.model.scene == first_scene()
    entries(files_of(window).unsaved)[0].trigger()
    assert (window.model.scene, window.isWindowModified(), drafts.shelved()) == (scene, True, [])


def test_work_left_at_closing_comes_back_with_its_file(make_window, saved):
    first = opened(make_window(), saved)
    scene = edit(first)
    assert first.close()
    assert read_scene(saved) == HEXAGON
    files_of(second := make_window()).recover(resume=True)
    assert (second.model.scene, second.isWindowModified()) == (scene, True)
    keys(second, "Ctrl+S")
    assert read_scene(saved) == scene
    second.close()
    assert not list(drafts.shelf().rglob("*.*"))


def test_a_second_copy_leaves_the_first_ones_draft_alone_and_an_idle_one_rests(make_window, qtbot):
    edit(first := make_window())
    qtbot.waitUntil(lambda: any(drafts.shelf().glob("open/*.vcx")))
    assert not any(timer.isActive() for timer in files_of(first).document.findChildren(QTimer))
    files_of(second := make_window()).recover(resume=True)
    assert (second.model.scene, drafts.shelved()) == (first_scene(), [])


def test_saving_over_another_copys_save_keeps_both(make_window, saved):
    theirs = edit(first := opened(make_window(), saved))
    second = opened(make_window(), saved)
    files_of(first).save()
    files_of(second).save()
    assert "changed elsewhere" in notice(second)
    assert [read_scene(path) for path in (saved, *drafts.shelved())] == [HEXAGON, theirs]


def test_the_window_stays_open_once_if_the_work_cannot_be_kept(window):
    drafts.shelf().write_text("in the way")
    edit(window)
    assert not window.close()
    assert "could not be kept" in notice(window)
    assert window.close()


def test_a_lesson_never_takes_the_place_of_the_users_own_scene(window, saved, tmp_path):
    store, own = window.model.store, edit(opened(window, saved))
    store.visit(first_scene(), store.new_history())
    step = edit(window)
    keys(window, "Ctrl+Shift+S")
    name_file(window, tmp_path / "step.vcx")
    assert (read_scene(tmp_path / "step.vcx"), window.isWindowModified()) == (step, True)
    window.close()
    assert [read_scene(path) for path in drafts.shelve_abandoned()] == [own]


def test_during_a_lesson_save_writes_the_users_own_scene(window, tmp_path):
    store, own = window.model.store, edit(window)
    store.visit(HEXAGON, store.new_history())
    keys(window, "Ctrl+S")
    name_file(window, tmp_path / "mine")
    assert (read_scene(tmp_path / "mine.vcx"), window.model.scene) == (own, HEXAGON)


def test_a_pasted_table_is_one_undo_step_and_says_which_word_is_label_1(window):
    QApplication.clipboard().setText("0,5\t1\tcat\n2\t3\tdog\n")
    keys(window, "Ctrl+V")
    back_to(window)
    assert (window.model.scene.point_set.floats.tolist(), window.model.scene.mask) == (
        [[0.5, 1], [2, 3]],
        0b10,
    )
    assert "'dog' became label 1" in notice(window)
    keys(window, "Ctrl+Z")
    assert window.model.scene.points == first_scene().points
    QApplication.clipboard().clear()


def test_a_dropped_table_keeps_the_class_and_is_never_saved_over(window, saved, tmp_path):
    (table := tmp_path / "mine.csv").write_text("x,y\n1,2\n3,4\n")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(table)])
    assert drop(opened(window, saved), data) == Qt.DropAction.CopyAction
    assert (len(window.model.scene.points), window.model.scene.hypothesis_class) == (2, "net:2")
    assert files_of(window).document.path is None


def test_a_dropped_lesson_goes_to_the_lessons(window, tmp_path, qtbot):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path := tmp_path / "week 1.toml")])
    with qtbot.waitSignal(window.lesson_asked) as asked:
        drop(window, data)
    assert asked.args == [path]
