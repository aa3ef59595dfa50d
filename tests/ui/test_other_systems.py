"""What differs on macOS, or in another country, as far as it can be imitated on any system."""

import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QApplication

from tests.gestures import keys
from vcexplorer.scene.opening import look_at_table, read_scene
from vcexplorer.scene.scene import Scene
from vcexplorer.ui.export.delivery import copy_numbers, export_file
from vcexplorer.ui.export.exports import Export, panels, settle
from vcexplorer.ui.features.files import files_of


def printed(program, *arguments, **environment):
    bare = {name: value for name, value in os.environ.items() if name != "OPENBLAS_NUM_THREADS"}
    command = [sys.executable, "-c", program, *arguments]
    return subprocess.check_output(command, env=bare | environment, text=True).splitlines()[-1]


@pytest.fixture
def in_germany():
    before = QLocale()
    QLocale.setDefault(QLocale("de_DE"))
    yield
    QLocale.setDefault(before)


def test_numbers_follow_a_decimal_comma_and_can_be_read_back(make_window, in_germany, tmp_path):
    points = look_at_table("x,y,label\n0.5,-1.25,1\n2,3.5,0\n").scene.points
    window = make_window(Scene(points=points))
    plane = panels(window)["plane"]
    copy_numbers(Export(window, plane))
    settle(window)
    assert QApplication.clipboard().text().splitlines()[1].startswith("A\t0,5\t-1,25\t")
    export_file(Export(window, plane), "csv", path := tmp_path / "points.csv")
    settle(window)
    assert path.read_text(encoding="utf-8").splitlines()[1].startswith("A;0,5;-1,25;")
    assert read_scene(path).point_set.floats.tolist() == [[0.5, -1.25], [2, 3.5]]


def test_a_mac_menu_shows_the_folder_of_a_recent_file_without_a_tab(window, tmp_path, monkeypatch):
    (path := tmp_path / "mine.csv").write_text("x,y\n1,2\n3,5\n")
    files = files_of(window)
    files.open(path)
    settle(window)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        files.recent.aboutToShow.emit()
    assert files.recent.actions()[0].text() == f"mine.csv – {tmp_path.name}"


def test_presenting_needs_no_function_key(window):
    keys(window, "Ctrl+Shift+Return")
    assert window.isFullScreen()


def test_on_a_mac_qt_is_told_the_file_on_the_command_line():
    program = (
        "import sys; from vcexplorer.ui.application import application; sys.platform = 'darwin'\n"
        "print(application().arguments())"
    )
    assert "my.vcx" in printed(program, "my.vcx")


@pytest.mark.parametrize(("chosen", "used"), [({}, "1"), ({"OPENBLAS_NUM_THREADS": "3"}, "3")])
def test_the_program_limits_numpy_to_one_thread_before_loading_it_unless_told_otherwise(chosen, used):
    program = """import os, sys; from vcexplorer.cli.main import main
assert "numpy" not in sys.modules
main(["growth", "--no-such-flag"])
print(os.environ["OPENBLAS_NUM_THREADS"])"""
    assert printed(program, **chosen) == used
