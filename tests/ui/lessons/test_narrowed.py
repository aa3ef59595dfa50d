"""A step shows only what it uses; the course has parts, recaps and a formula sheet."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gestures import click, keys, type_into
from vcexplorer.core.errors import Refusal
from vcexplorer.lessons.course import course
from vcexplorer.lessons.handout import students_copy
from vcexplorer.lessons.identity import question
from vcexplorer.lessons.lesson import CORE
from vcexplorer.lessons.reader import decode_lesson, read_heading
from vcexplorer.lessons.tools import PANELS
from vcexplorer.ui.widgets.card import Card
from vcexplorer.ui.widgets.numbers import NumberSlider
from vcexplorer.ui.widgets.rich_text import RichText

LESSON = """
title = "Little"
recap = "There are {{total}}."
[[step]]
title = "Predict"
scene.points = "XOR square"
panels = ["plane", "growth"]
then = ["gallery"]
predict = true
task = { ask = "Which fails?", free = ["labels"], goal = "labels == '0101'", solution.labels = "0101" }
[[step]]
title = "Whole"
[[step]]
title = "Bounds"
change.view.workspace = "bounds"
panels = ["bounds"]
controls = ["delta"]
curves = ["hypergeometric"]
[[step]]
title = "Read"
panels = []
task = { ask = "What is 2 + 3?", answer = 5 }
"""


@pytest.fixture
def student(arrive, tmp_path):
    (path := tmp_path / "little.toml").write_text(LESSON, "utf-8")
    return arrive().open(path)


def cards(student):
    return {card.key for card in student.settle().window.findChildren(Card) if card.isVisible()}


def test_panels_wait_for_the_prediction_and_one_click_brings_back_the_rest(student):
    window = student.window
    assert cards(student) == {"plane"} and student.panel.width() > 500
    assert not window.class_picker.isVisible() and not window.workspace.plane.attempt.isVisible()
    click(student.page.whole)
    assert cards(student) >= {"plane", "gallery", "explanation"} and window.class_picker.isVisible()
    keys(window, "Ctrl+Shift+H")
    assert student.scene.view.hidden and student.panel.width() == 340
    click(student.page.whole)
    student.notices.clear()
    click(student.box.solve)
    assert cards(student) == {"plane", "growth", "gallery"} and not student.notices
    click(student.page.reset)
    assert cards(student) == {"plane"}


def test_each_step_has_its_own_screen_and_closing_restores_the_first(arrive, student):
    click(student.page.next)
    assert cards(student) >= {"plane", "gallery", "explanation"} and not student.scene.view.hidden
    click(student.page.next)
    assert cards(student) == {"bounds", "bounds-question"}
    page = student.window.workspace
    assert [each.parameter.id for each in page.findChildren(NumberSlider) if each.isVisible()] == ["delta"]
    assert [each.name for each in page.curves.plot.chart.series] == ["Hypergeometric"]
    click(student.page.next)
    assert not cards(student) and student.panel.width() > 1200 and 600 < student.page.width() < 700
    type_into(student.box.number, "5")
    click(student.page.next)
    assert student.page.text.toPlainText() == "There are 16." and student.study.work.replies()["Read"] == "5"
    student.menu("Close the lesson")
    assert cards(student) == cards(arrive())


def test_a_page_of_reading_gives_way_to_the_workspace_when_the_text_is_put_away(student):
    student.study.go(3)
    keys(student.settle().window, "Ctrl+L")
    assert "bounds" in cards(student)


def test_what_a_step_shows_is_no_part_of_its_question_and_reaches_the_students_copy():
    chosen = ("panels", "then", "controls", "curves", "predict")
    plain = "\n".join(line for line in LESSON.splitlines() if not line.startswith(chosen))
    narrow, whole = (decode_lesson(each.encode()).steps for each in (LESSON, plain))
    assert [*map(question, narrow)] == [*map(question, whole)]
    copy = decode_lesson(students_copy(LESSON.encode())).steps
    assert [(s.scene, s.off) for s in copy] == [(s.scene, s.off) for s in narrow[:-1]]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('panels = ["trial"]', "panels: Shatter has no panel 'trial'; it has plane"),
        ('controls = ["epsilon"]', "controls: this scene has no control 'epsilon'"),
        ("predict = true", "this step has none"),
    ],
)
def test_a_mistake_is_named(line, message):
    with pytest.raises(Refusal, match=message):
        decode_lesson(f'title = "T"\n[[step]]\ntitle = "S"\n{line}'.encode())


def test_a_step_can_name_every_card(make_window):
    window = make_window()
    for workspace, known in PANELS.items():
        window.model.store.set_view(workspace=workspace)
        assert {card.key for card in window.workspace.findChildren(Card)} == set(known.split())


def test_the_list_shows_the_core_and_unfolds_an_optional_part(arrive):
    student = arrive()
    student.menu("The course")
    contents = student.panel.contents
    rows = contents.list

    def listed():
        return {each.path for n, each in enumerate(contents.entries) if each.path and not rows.isRowHidden(n)}

    def of(*parts):
        return {path for path in course() if read_heading(path).part in parts}

    assert listed() == of(CORE)
    assert contents.entries[0].minutes == sum(read_heading(path).minutes for path in of(CORE)) > 0
    rows.setCurrentRow([each.title for each in contents.entries].index("Algorithms"))
    QTest.keyClick(rows, Qt.Key.Key_Return)
    assert listed() == of(CORE, "Algorithms") and not student.study
    QTest.keyClick(rows, Qt.Key.Key_Down)
    QTest.keyClick(rows, Qt.Key.Key_Return)
    assert student.settle().study.lesson.part == "Algorithms"


def test_the_formula_sheet_has_each_core_recap_and_is_saved_as_a_pdf(arrive, tmp_path):
    student = arrive()
    student.menu("The course")
    click(student.panel.contents.sheet)
    sheet = student.settle().panel.sheet
    titles = [each.toPlainText().splitlines()[0] for each in sheet.findChildren(RichText)]
    assert titles == [each.title for each in map(read_heading, course()) if each.part == CORE]
    sheet.write(tmp_path / "missing" / "sheet.pdf")
    student.settle()
    assert sheet.said.text().startswith("Not saved")
    sheet.write(tmp_path / "sheet")
    student.settle()
    assert (tmp_path / "sheet.pdf").read_bytes().startswith(b"%PDF")
    sheet.close()
    QApplication.processEvents()
