"""Writing a class in the window: a rule in the bar, and a table in its grid."""

import subprocess
import sys
import threading

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from tests.gestures import choose, click, keys
from vcexplorer.classes.rules import rule_class
from vcexplorer.scene.examples import first_scene
from vcexplorer.scene.files import encode_scene
from vcexplorer.ui.writing.rule_bar import RuleBar

EXAM = "a <= x <= a + 1 or x >= a + 2"


def write(window, text):
    choose(window.class_picker.family, "Write your own…")
    bar = window.findChild(RuleBar)
    QTest.keyClicks(window.focusWidget(), text)
    window.model.jobs.wait()
    return bar


def test_an_exam_question_gets_its_gallery_and_its_dimension(window):
    bar, model = write(window, EXAM), window.model
    assert model.scene.hypothesis_class == EXAM and window.workspace.gallery.isVisible()
    assert bar.dimension.text() == "VC dimension 3, proved"
    assert bar.words.text() == "Input: x. Parameter: a." and r"\le" in bar.formula.accessibleName()
    click(bar.show_set)
    model.jobs.wait()
    assert len(model.scene.points) == 3 and model.live.analysis.shattered
    assert "This is the rule with a = " in window.workspace.explanation.prose.toPlainText()
    assert EXAM.encode() in encode_scene(model.scene)
    window.workspace.setFocus()
    for _ in range(2):
        keys(window, "Ctrl+Z")
    assert model.scene.hypothesis_class == "perceptron" and bar.field.text() == ""


def test_a_rule_with_no_parameter_is_a_class_of_one_hypothesis(window):
    bar = write(window, "x > 0")
    assert bar.words.text() == "Input: x. No parameters." and window.model.live.analysis.realised == 1


def test_a_mistake_is_pointed_at_and_loses_nothing(window):
    bar = write(window, "x >= a and y >= f")
    QTest.keyClicks(bar.field, "oo")
    window.model.jobs.wait()
    assert bar.field.text()[slice(*bar.field.blamed)] == "foo" and bar.words.text().startswith("✗")
    assert bar.words.text().endswith("The panels below still show “x >= a and y >= f”.")
    assert not bar.dimension.isVisible()
    keys(window, "Esc")
    assert not bar.isVisible()
    keys(window, "Ctrl+U")
    assert bar.field.text() == "x >= a and y >= foo"
    for _ in range(2):
        keys(window, "Backspace")
    window.model.jobs.wait()
    assert bar.field.blamed is None and bar.dimension.text() == "VC dimension 2, proved"


def test_the_first_letter_of_or_is_not_taken_for_a_parameter(window):
    bar = write(window, "x >= a + 2")
    for key in " or":
        QTest.keyClicks(bar.field, key)
        window.model.jobs.wait()
    assert bar.words.text().startswith("Keep typing") and window.model.scene.hypothesis_class == "x >= a + 2"


def test_a_rule_in_space_offers_the_points_another_coordinate(window):
    bar = write(window, "x + y + z >= a")
    assert "takes 3 inputs, and these points have 2. The panels" in bar.words.text()
    click(bar.reshape)
    window.model.jobs.wait()
    assert window.model.scene.points[0] == (-2, 2, 0, 1) and bar.dimension.text() == "VC dimension 1, proved"


def test_a_textbook_rule_can_be_picked_and_edited(window):
    bar = write(window, "")
    next(each for each in bar.textbook.menu().actions() if each.text() == "Quadrants").trigger()
    QTest.keyClicks(bar.field, " and x <= c")
    window.model.jobs.wait()
    assert bar.dimension.text() == "VC dimension 3, proved"
    window.model.store.set_view(hidden=True)
    assert not bar.dimension.isVisible() and not bar.show_set.isVisible()
    window.model.store.set_view(hidden=False)
    assert bar.dimension.isVisible()
    window.model.tools.switch_off(frozenset({"dimension"}), window.model.scene)
    assert not bar.dimension.isVisible() and not bar.show_set.isVisible()


def test_no_dimension_is_searched_for_on_the_windows_thread(make_window, monkeypatch):
    threads, search = set(), rule_class.find_dimension

    def watched(rule, *rounds):
        threads.add(threading.current_thread())
        return (yield from search(rule, *rounds))

    monkeypatch.setattr(rule_class, "_usual_dimension", rule_class.remembered(64)(watched))
    window = make_window()
    views = [{"card": card} for card in ("growth", "samples", "dimension")] + [{"workspace": "bounds"}]
    for number, view in enumerate(views, 71):
        window.model.store.set_view(**view)
        scene = window.model.scene.with_class(f"a <= x <= a + {number} or x >= a + 99")
        window.model.store.edit(scene.update("shatter", compare=f"b <= x <= b + {number}"), "change class")
        window.grab()
        window.model.jobs.wait()
    assert threads and threading.main_thread() not in threads
    assert window.workspace.formula.question.problem.capacity.vc.upper == 3


def test_typing_a_table_keeps_the_points(window):
    points, bar = window.model.scene.points, write(window, "")
    for key in "table:0110,1100":
        QTest.keyClicks(bar.field, key)
        window.model.jobs.wait()
    assert (window.model.scene.hypothesis_class, window.model.scene.points) == ("table:0110,1100", points)


def test_a_table_is_clicked_and_pasted(make_window):
    window = make_window(first_scene())
    choose(window.class_picker.family, "A table of 0s and 1s…")
    model, editor = window.model, window.workspace.finite.editor
    model.jobs.wait()
    assert "allows 5 different rows" in editor.facts.toPlainText() and "meets" in editor.facts.toPlainText()
    click(editor.buttons["add row"])
    model.jobs.wait()
    assert "which is 5 short" in editor.facts.toPlainText()
    assert "Shattered sets of 2: {A, B}." in editor.facts.toPlainText()
    editor.grid.scrollToTop()
    click(editor.grid.viewport(), editor.grid.visualRect(editor.cells.index(0, 3)).center())
    assert model.scene.hypothesis_class == "table:0001,1000,0100,0010,0001,1100"
    QGuiApplication.clipboard().setText("0\t1\t2\n")
    keys(window, "Ctrl+V")
    assert model.scene.hypothesis_class.startswith("table:0001")
    QGuiApplication.clipboard().setText("0\t1\t1\n1\t0\t1\n")
    keys(window, "Ctrl+V")
    assert model.scene.hypothesis_class == "table:011,101" and len(model.scene.points) == 3


def test_an_exported_table_has_its_grid_and_keeps_hidden_answers_back(tmp_path):
    (scene := tmp_path / "table.vcx").write_bytes(encode_scene(first_scene().with_class("table:0110,1100")))
    for flags in ([], ["--hide-answers"]):
        command = ["export", str(scene), "-o", str(figure := tmp_path / "table.svg"), "--panel", "finite"]
        subprocess.run([sys.executable, "-m", "vcexplorer", *command, *flags], check=True)
        drawn = figure.read_text(encoding="utf-8")
        assert ">D<" in drawn and ("Sauer" in drawn) != bool(flags)


@pytest.mark.parametrize("text", ["x >= a and", "x >= (a + b", "|x - a", "a + x"])
def test_a_rule_that_ends_too_early_is_no_mistake_until_enter(window, text):
    bar = write(window, text)
    assert bar.words.text().startswith("Keep typing") and not bar.field.blamed
    keys(window, "Return")
    assert bar.words.text().startswith("✗") and bar.field.blamed
