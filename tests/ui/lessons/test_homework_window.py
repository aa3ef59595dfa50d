"""The sample homework from end to end: handed out, answered and marked, all in the window."""

import csv

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

import vcexplorer
from tests.dialogs import name_file
from tests.gestures import click, drag, type_into
from vcexplorer.core.jobs import finish
from vcexplorer.lessons.answer_files import encode_answers
from vcexplorer.lessons.course import sample_homework
from vcexplorer.lessons.generated import for_student
from vcexplorer.lessons.judging import solution
from vcexplorer.lessons.reader import read_lesson

ESSAY = "=1+1 <b>Some</b> set is enough."


@pytest.fixture
def full(tmp_path):
    (path := tmp_path / "full.toml").write_bytes(sample_homework().read_bytes())
    return path


def go(student, index):
    student.study.go(index)
    return student.box


def test_a_student_answers_the_copy_and_the_full_lesson_marks_it(arrive, full, tmp_path):
    student, copy = arrive().open(full), tmp_path / "copy.toml"
    student.menu("students' copy")
    name_file(student.window, copy)
    student.open(copy)
    assert go(student, 2) is None, "a student's own problem waits for the name"
    type_into(student.page.name_bar.field, " ada  LOVELACE")
    own = for_student(read_lesson(full), "Ada Lovelace").steps
    assert student.box and student.scene.points == own[2].scene.points
    type_into(student.box.number, finish(solution(own[2])))
    order = go(student, 5).order
    lines = student.study.step.task.lines
    for place, line in enumerate(own[5].task.order):
        widget = order.lines[lines.index(line)]
        if place == 0 and widget.place:
            drag(widget, QPoint(8, 8), QPoint(8, -2000), steps=1)
        while widget.place > place:
            if place % 2:
                click(widget.up)
            else:
                QTest.keyClick(widget, Qt.Key.Key_Up, Qt.KeyboardModifier.ShiftModifier)
    QTest.keyClicks(go(student, 6).writing, ESSAY)
    student.menu("Close the lesson")
    student.open(copy)
    assert go(student, 6).writing.toPlainText() == ESSAY
    assert [lines[index] for index in go(student, 5).order.order] == list(own[5].task.order)
    student.menu("Save my answers")
    name_file(student.window, tmp_path / "ada.vcxa")
    (marks,) = vcexplorer.check(full, tmp_path / "ada.vcxa")
    assert (marks.student, marks.score, list(marks.causes)) == ("ada LOVELACE", 4, [own[6].title])


def test_a_file_of_answers_brings_back_its_students_own_problems(arrive, full, tmp_path):
    own = for_student(read_lesson(full), "007")
    (tmp_path / "007.vcxa").write_bytes(encode_answers(own, {"Sauer's bound": "12"}))
    student = arrive().open(tmp_path / "007.vcxa")
    assert student.page.name_bar.field.text() == "007" and go(student, 3).number.text() == "12"
    assert student.study.step.task.ask == own.steps[3].task.ask


def mark(student):
    student.menu("Mark homework")
    marking = student.lessons.marking
    marking.model.jobs.wait()
    return marking


def click_cell(marking, row, task):
    click(marking.table.viewport(), marking.table.visualRect(marking.table.model().index(row, task)).center())


def test_marks_given_by_hand_reach_the_spreadsheet_and_outlive_the_window(arrive, full, tmp_path):
    (folder := tmp_path / "in").mkdir()
    for name in ("=A1", "Bo"):
        own = for_student(read_lesson(full), name)
        built = own.steps[0].scene.with_labels(0b101 if name == "Bo" else 0b11)
        replies = {own.steps[0].title: built, own.steps[6].title: ESSAY}
        (folder / f"{name[-1]}.vcxa").write_bytes(encode_answers(own, replies))
    (folder / "z.vcxa").write_text("")
    marker = arrive()
    before, marking = marker.scene, mark(marker)
    for control, path in ((marking.lesson_button, full), (marking.folder_button, folder)):
        click(control)
        name_file(marking, path)
    cells = marking.table.model()
    assert [cells.index(row, 1).data() for row in range(2)] == ["✗ 11000", "✓ 10100"]
    assert "2 answers wait" in marking.summary.text() and "hard" in cells.headerData(
        2, Qt.Orientation.Horizontal
    )
    click_cell(marking, 1, 1)
    assert marking.detail.model.scene.mask == 0b101
    click(marking.next)
    assert marking.detail.answer.toPlainText() == ESSAY
    type_into(marking.detail.mark, "4")
    assert "between 0 and 3" in marking.detail.status.text()
    type_into(marking.detail.mark, "1,5")
    assert marking.table.currentIndex().row() == 1
    QTest.keyClicks(marking.detail.mark, "3")  # and no Enter
    click_cell(marking, 0, 1)
    type_into(marking.detail.mark, "1")
    click(marking.detail.open)
    assert marker.scene.mask == 0b11
    marking.close()
    assert marker.scene == before

    again = mark(arrive())
    assert [row.score for row in again.book.rows] == [2.5, 4, None]
    click_cell(again, 0, 1)
    click(again.detail.undo)
    click(again.save)
    name_file(again, tmp_path / "marks.csv")
    _, first, second, _ = csv.reader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    assert first[0].endswith(".vcxa") and str(tmp_path) not in first[0]
    assert (first[1], first[2], first[-2], second[-2]) == ("'=A1", "0", "1.5", "4")
    assert [row.score for row in vcexplorer.check(full, folder)] == [1.5, 4, None]


def test_a_chosen_formula_is_typeset_for_the_marker_with_the_reason_for_the_key(arrive, tmp_path):
    vcexplorer.practice(sheet := tmp_path / "sheet.toml", "possible-growth", count=1, seed=1)
    (folder := tmp_path / "in").mkdir()
    step = (lesson := for_student(read_lesson(sheet), "Bo")).steps[-1]
    (folder / "bo.vcxa").write_bytes(encode_answers(lesson, {step.title: (right := finish(solution(step)))}))
    marking = mark(arrive())
    for control, path in ((marking.lesson_button, sheet), (marking.folder_button, folder)):
        click(control)
        name_file(marking, path)
    click_cell(marking, 0, 1)
    (detail := marking.detail).model.jobs.wait()
    assert detail.task.text() == "Task 1: Could this be a growth function?" and not detail.answer.isVisible()
    assert "Chosen:" in detail.question.toPlainText()
    assert "$" not in detail.question.toPlainText() + marking.table.model().index(0, 1).data()
    assert step.task.choices[right].say.split()[-1] in detail.key.toPlainText().partition("the others")[0]
