import subprocess
import sys

from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog, QLineEdit, QPushButton, QToolTip

import vcexplorer
from tests.dialogs import back_to
from tests.gestures import LEFT, click, drag, keys, type_into
from tests.lessons.samples import HOMEWORK, LESSON
from vcexplorer.lessons.course import course
from vcexplorer.lessons.glossary import glossary
from vcexplorer.lessons.reader import read_lesson
from vcexplorer.scene.examples import first_scene
from vcexplorer.ui.canvas.layers import pixel_line
from vcexplorer.ui.canvas.line_tool import HANDLES, unit_lines
from vcexplorer.ui.window import WORKSPACES


def flip(student, *indices):
    plane = student.window.workspace.plane.plane
    for index in indices:
        click(plane, plane.pixels()[index])


def answer_dialog(student, path):
    dialog = student.window.findChildren(QFileDialog)[-1]
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()
    student.settle()


def hover(widget, at):
    QApplication.sendEvent(widget, QHelpEvent(QEvent.Type.ToolTip, at, widget.mapToGlobal(at)))
    text = QToolTip.text()
    QToolTip.hideText()
    return text


def test_a_wrong_answer_gets_a_response_then_a_hint_then_a_solution(student):
    assert "There are 16 labellings" in student.page.text.toPlainText()
    click(student.box.check)
    assert student.box.response.toPlainText() == "Those 2 are neighbours."
    assert student.box.hint.isHidden() and student.box.solve.isHidden()
    keys(student.window, "Ctrl+Return")
    assert "Try a diagonal" in student.box.hint.toPlainText()
    click(student.box.solve)
    assert student.box.response.toPlainText() == "The diagonals cross."
    assert student.scene.mask == 0b0101 and not student.scene.view.hidden
    assert student.study.work.summary == "0 of 3 tasks solved"


def test_right_answers_are_remembered_in_the_next_window(student, arrive, lesson_file):
    flip(student, 1, 2)
    click(student.box.check)
    assert student.box.verdict.text() == "✓ Right" and not student.scene.view.hidden
    click(student.page.next)
    type_into(student.box.number, "2^4 - 2")
    click(student.page.next)
    click(student.box.choices[1])
    student.window.close()

    again = arrive().open(lesson_file)
    assert again.study.index == 2 and again.study.work.summary == "2 of 3 tasks solved"
    assert again.box.choices[1].isChecked()
    keys(again.window, "Alt+Left")
    assert again.box.number.text() == "2^4 - 2" and again.box.verdict.text() == "✓ Right"
    keys(again.window, "Alt+Left")
    assert again.scene.mask == 0b0101


def test_each_step_keeps_its_edits_and_its_undo(student):
    start = student.scene
    flip(student, 0)
    click(student.page.next)
    keys(student.window, "Ctrl+Z")
    assert student.scene == start
    click(student.page.back)
    assert student.scene.mask == 0b0010
    click(student.page.reset)
    assert student.scene == start
    keys(student.window, "Ctrl+Z")
    assert student.scene.mask == 0b0010


def test_closing_the_lesson_brings_back_the_earlier_scene_and_its_undo(arrive, lesson_file):
    student = arrive()
    flip(student, 0)
    mine = student.scene
    flip(student.open(lesson_file), 3)
    click(student.panel.dismiss)
    assert student.scene == mine and student.panel.isHidden()
    keys(student.window, "Ctrl+Z")
    assert student.scene == first_scene()


def test_a_new_scene_closes_the_lesson_and_keeps_its_edits(student, lesson_file):
    flip(student, 0)
    student.window.model.store.reset(first_scene())
    assert student.study is None and student.scene == first_scene()
    assert student.open(lesson_file).scene.mask == 0b0010


def test_the_first_launch_offers_a_lesson_once_and_a_line_dragged_by_hand_passes(arrive):
    student = arrive()
    student.window.launched.emit()
    click(student.settle().lessons.offer.findChild(QPushButton))
    assert student.settle().study.path == course()[0]
    plane = student.window.workspace.plane.plane

    def pixel(x, y):
        return plane.frame().pixels([[x, y]])[0]

    for end, place in ((max, pixel(3, 3)), (min, pixel(-3, -2.5))):
        line = pixel_line(plane.frame(), unit_lines(student.window.model.focus, plane.frame().box)[0])
        drag(plane, end(map(line.pointAt, HANDLES), key=lambda at: at.x()), place)
    click(student.box.check)
    assert student.box.verdict.text() == "✓ Right"
    later = arrive()
    later.window.launched.emit()
    assert later.lessons.offer is None


def test_the_course_opens_by_keyboard(arrive):
    student = arrive()
    for key in ("Ctrl+L", "Down", "Down", "Down", "Down", "Return"):
        keys(student.window, key)
    assert student.page and student.study.path == course()[4]
    for _ in range(60):
        if student.box.number.hasFocus():
            break
        keys(student.window, "Tab")
    QTest.keyClicks(QApplication.focusWidget(), "32")
    keys(student.window, "Return")
    assert student.box.verdict.text() == "✓ Right"


def test_a_mistake_in_a_file_is_shown_and_the_window_follows_its_mending(arrive, lesson_file, qtbot):
    lesson_file.write_text(LESSON.replace("hint =", "hnit ="), "utf-8")
    student = arrive().open(lesson_file)
    assert "squares.toml: step 1 (line 4)" in student.panel.contents.problem.text()
    assert student.scene == first_scene()
    lesson_file.write_text(LESSON, "utf-8")
    qtbot.waitUntil(lambda: student.study is not None)


def test_edits_to_a_step_that_was_rewritten_are_an_undo_away(student, lesson_file):
    flip(student, 0)
    click(student.panel.dismiss)
    lesson_file.write_text(LESSON.replace('"1100"', '"1111"'), "utf-8")
    assert student.open(lesson_file).scene.mask == 0b1111
    keys(student.window, "Ctrl+Z")
    assert student.scene.mask == 0b0010


def test_damaged_progress_is_set_aside_and_the_lesson_opens(student, lesson_file, home):
    click(student.panel.dismiss)
    next((home / "progress").glob("*.json")).write_text("{")
    assert student.open(lesson_file).study and "could not be read" in student.notices[-1]
    assert list((home / "progress").glob("*.damaged"))


def test_the_window_stays_open_once_if_work_cannot_be_kept(student, home):
    (home / "progress").write_text("a file in the folder's place")
    assert not student.window.close() and "could not be kept" in student.notices[-1]


def test_homework_gives_no_verdict_and_its_answers_outlive_the_window(arrive, lesson_file, tmp_path):
    lesson_file.write_text(HOMEWORK, "utf-8")
    student = arrive().open(lesson_file)
    flip(student, 1, 2)
    assert student.box.check.isHidden() and student.box.solve.isHidden()
    keys(student.window, "PgDown")
    type_into(student.box.number, "15")
    assert student.box.verdict.isHidden() and student.scene.view.hidden
    student.window.close()

    student = arrive().open(lesson_file)
    student.menu("Save my answers")
    answer_dialog(student, tmp_path / "mine")
    (marks,) = vcexplorer.check(lesson_file, tmp_path / "mine.vcxa")
    assert list(marks.results.values()) == ["right", "wrong", "unanswered"]


def test_recorded_steps_outlive_the_window_and_play_with_a_clicker(arrive, tmp_path):
    lecturer = arrive()
    for key in ("Ctrl+Shift+H", "Ctrl+K", "Ctrl+Shift+H", "Ctrl+I", "Ctrl+K", "Ctrl+K"):
        keys(lecturer.window, key)
    lecturer.menu("Take back")
    lecturer.window.close()

    lecturer = arrive()
    lecturer.menu("Play my lesson")
    keys(lecturer.window, "F5")
    assert lecturer.settle().panel.isHidden() and lecturer.scene.view.hidden
    seen = []
    for key in ("PgDown", "PgUp", "PgDown", "PgDown", "PgDown", "PgUp"):
        keys(lecturer.window, key)
        seen.append((lecturer.study.index, lecturer.scene.view.hidden))
    assert seen == [(0, False), (0, True), (0, False), (1, False), (1, False), (0, True)]
    keys(lecturer.window, "Escape")
    lecturer.menu("Save my lesson")
    answer_dialog(lecturer, tmp_path / "talk")
    assert [step.scene.mask for step in read_lesson(tmp_path / "talk.toml").steps] == [0b0011, 0b1100]


def test_a_view_added_to_the_open_lesson_leaves_the_step_that_it_came_from(student):
    flip(student, 0)
    keys(student.window, "Ctrl+K")
    assert student.settle().study.index == 3 and student.scene.mask == 0b0010
    student.study.go(0)
    assert student.scene.mask == 0b0011


def test_what_was_solved_in_rehearsal_is_a_question_again_in_the_lecture(student):
    click(student.page.next)
    type_into(student.box.number, "14")
    assert student.box.verdict.isVisible()
    keys(student.window, "F5")
    assert student.box.number.text() == "" and student.scene.view.hidden
    keys(student.window, "PgDown")
    assert student.box.number.text() == "14" and student.study.index == 1
    for key in ("PgUp", "PgUp", "PgDown"):
        keys(student.window, key)
        student.settle()
    assert student.scene.mask == 0b0101
    keys(student.window, "PgUp")
    assert student.scene.mask == 0b0011 and student.scene.view.hidden


def test_the_glossary_explains_terms_in_lessons_and_on_cards(student):
    text = student.page.text
    cursor = text.document().find("labelli")
    assert "dichotomy" in hover(text.viewport(), text.cursorRect(cursor).center())
    assert "every one of their labellings" in hover(student.window.workspace.gallery.verdict, QPoint(4, 4))
    keys(student.window, "F2")
    QTest.keyClicks(QApplication.focusWidget(), "E_out")
    assert student.panel.glossary.entries.toPlainText().startswith("true error")


def test_the_first_frame_loads_nothing_of_the_lessons():
    code = (
        "import sys; from vcexplorer.ui.application import application; app = application();"
        "from vcexplorer.ui.window import MainWindow; from vcexplorer.scene.examples import first_scene;"
        "window = MainWindow(first_scene()); window.show(); window.launched.emit();"
        "print([m for m in sys.modules if m.startswith(('vcexplorer.lessons', 'markdown_it'))]);"
        "window.close()"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


def test_a_heading_is_explained_by_its_cards_key_whatever_it_says(window):
    card = window.workspace.growth
    card.show_title("Wachstum")
    assert "the most labellings" in hover(card.heading, QPoint(4, 4))
    known = {card.key for name in WORKSPACES for card in window.workspace_named(name).cards()}
    assert {key for term in glossary() for key in term.cards} <= known


def test_every_card_that_the_course_names_exists(arrive):
    window = arrive().window
    wanted = {
        (step.scene.view.workspace, key)
        for path in course()
        for step in read_lesson(path).steps
        for key in (step.scene.view.filled, step.scene.view.card)
    }
    for name, key in sorted(wanted):
        window.model.store.set_view(workspace=name)
        assert key in ["", *(card.key for card in window.workspace.cards())]


def test_a_response_to_an_answer_since_changed_is_marked_as_old(student):
    click(student.box.check)
    assert student.box.verdict.text() == "✗ Not yet"
    keys(student.window, "Ctrl+I")
    assert student.box.verdict.text() == "Your last try"
    keys(student.window, "Ctrl+Z")
    assert student.box.verdict.text() == "✗ Not yet"


def test_a_step_and_its_lesson_take_the_titles_that_the_lecturer_types(arrive, tmp_path):
    lecturer = arrive()
    keys(lecturer.window, "Ctrl+Shift+K")
    field = lecturer.window.findChild(QInputDialog).findChild(QLineEdit)
    assert field.selectedText() == "4 points and the perceptron"
    type_into(field, 'Is "XOR" \\ {{hard}}?')
    back_to(lecturer.window)
    lecturer.menu("Save my lesson")
    answer_dialog(lecturer, tmp_path / "Week 3")
    lesson = read_lesson(tmp_path / "Week 3.toml")
    assert (lesson.title, lesson.steps[0].title) == ("Week 3", 'Is "XOR" \\ {{hard}}?')


def test_a_button_held_while_its_lesson_is_replaced_does_nothing(student):
    reset, at = student.page.reset, student.page.reset.rect().center()
    QTest.mousePress(reset, LEFT, pos=at)
    student.lessons.room._begin(course()[1], read_lesson(course()[1]), None)
    QTest.mouseRelease(reset, LEFT, pos=at)
    assert student.settle().scene.view.workspace == "experiments"
