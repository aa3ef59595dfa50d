import pytest
from PIL import Image
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication

from tests.dialogs import back_to, name_file, notice
from tests.gestures import choose, click, keys
from vcexplorer.scene.examples import EXAMPLES, on_circle
from vcexplorer.scene.scene import Scene
from vcexplorer.ui.export.delivery import export_file
from vcexplorer.ui.export.dialog import ExportDialog
from vcexplorer.ui.export.exports import Export


@pytest.fixture(autouse=True)
def empty_clipboard(qapp):
    yield
    QApplication.clipboard().clear()


def ask(window, panel, form):
    keys(window, "Ctrl+E")
    dialog = next(each for each in window.findChildren(ExportDialog) if each.isVisible())
    choose(dialog.panel, panel)
    click(dialog.forms.buttons[form])
    return dialog


def test_a_panel_behind_a_tab_is_saved_sharp_enough_for_a_slide(make_window, tmp_path):
    window = make_window(size=(960, 600))
    assert not window.workspace.samples.isVisible()
    click(ask(window, "Sample complexity", "png").save)
    name_file(window, tmp_path / "samples")
    with Image.open(tmp_path / "samples.png") as picture:
        assert picture.width >= 1500
    assert notice(window) == "Exported samples.png."


def test_pictures_and_numbers_go_to_the_clipboard(window):
    keys(window, "Ctrl+Shift+C")
    assert QApplication.clipboard().image().width() >= 1500
    click(ask(window, "Plane", "csv").copy)
    back_to(window)
    assert QApplication.clipboard().text().startswith("point\tx\ty\tlabel\nA\t-2\t2\t1\n")


def test_hidden_numbers_are_not_offered(window):
    window.model.store.set_view(hidden=True)
    dialog = ask(window, "Growth function", "csv")
    assert (dialog.save.isEnabled(), dialog.copy.isEnabled()) == (False, False)
    assert "give the answers away" in dialog.about.text()


def test_the_dialog_offers_the_panel_under_the_pointer(make_window):
    window = make_window(size=(1700, 900))
    for card in [card for card in window.workspace.cards() if card.isVisible()]:
        QCursor.setPos(card.mapToGlobal(card.rect().center()))
        keys(window, "Ctrl+E")
        dialog = next(each for each in window.findChildren(ExportDialog) if each.isVisible())
        assert dialog.key == card.key
        dialog.reject()
        back_to(window)


@pytest.mark.parametrize("heading", [True, False])
def test_a_figure_takes_the_size_and_heading_chosen_and_the_panel_stays_as_it_was(window, tmp_path, heading):
    before, dialog = window.workspace.plane.size(), ask(window, "Plane", "svg")
    choose(dialog.sizes, "Half a slide")
    dialog.heading.setChecked(heading)
    assert dialog.preview.pixmap().width() == dialog.preview.pixmap().height()
    assert window.workspace.plane.size() == before
    click(dialog.save)
    name_file(window, tmp_path / "a.svg")
    drawing = (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert 'width="480" height="480"' in drawing and ("erceptron" in drawing) == heading


def test_an_export_waits_for_results_that_are_still_being_worked_out(window, tmp_path, monkeypatch):
    monkeypatch.setattr(window.model.jobs, "_wait_if_quick", lambda task: setattr(task, "awaited", False))
    window.model.store.edit(Scene(points=on_circle(16), hypothesis_class="net:2"), "")
    assert window.model.jobs.tasks
    export_file(Export(window, None), "svg", path := tmp_path / "a.svg")
    back_to(window)
    assert f"{window.model.live.analysis.realised:,} of 65,536" in path.read_text(encoding="utf-8")


def test_an_animation_is_made_without_disturbing_the_window(make_window, tmp_path):
    window = make_window(scene := Scene(points=EXAMPLES["Triangle"][:2]))
    export_file(Export(window, window.workspace.plane), "gif", path := tmp_path / "a.gif")
    back_to(window)
    with Image.open(path) as film:
        assert film.n_frames > 4
    assert (window.model.scene, window.model.playback.open) == (scene, False)


def test_a_cancelled_or_interrupted_animation_writes_nothing(window, tmp_path, qtbot):
    export_file(Export(window, None), "gif", tmp_path / "a.gif")
    qtbot.wait(100)
    keys(window, "Esc")
    assert not window.model.jobs.tasks
    export_file(Export(window, None), "gif", tmp_path / "b.gif")
    qtbot.wait(100)
    window.close()
    assert not list(tmp_path.iterdir())
