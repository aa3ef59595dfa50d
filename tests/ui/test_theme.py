import subprocess
import sys

from PySide6.QtWidgets import QLabel

from tests.gestures import keys
from vcexplorer.ui.theme import look

FIRST_WINDOW = """
from PySide6.QtWidgets import QWidget
from vcexplorer.scene.examples import first_scene
from vcexplorer.ui.app import launch
window = launch(first_scene(), resume=False)
print(*{each.font().family() for each in window.findChildren(QWidget) if each.isVisible()})
window.close()
"""


def test_the_very_first_window_is_all_in_the_programs_own_font():
    families = subprocess.run(
        [sys.executable, "-c", FIRST_WINDOW], capture_output=True, text=True, check=True
    )
    assert families.stdout.split() == ["Inter"]


def test_a_workspace_that_was_hidden_during_a_change_of_theme_and_size_comes_back_in_them(window):
    keys(window, "Ctrl+2")
    bounds = window.workspace
    keys(window, "Ctrl+1")
    keys(window, "Ctrl+D")
    window.resize(1900, 1040)
    keys(window, "Ctrl+2")
    assert look.dark and look.scale > 1
    notes = [
        each for each in bounds.findChildren(QLabel) if each.isVisible() and each.property("role") == "small"
    ]
    assert {each.font().pixelSize() for each in notes} == {look.font("small").pixelSize()}
    assert {each.palette().windowText().color().name() for each in notes} == {look.colour("muted").name()}
    area = bounds.curves.plot.area
    assert area.axes["left"].style["tickFont"] == look.font("small")
