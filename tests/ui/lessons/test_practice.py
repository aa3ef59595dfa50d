"""Practice and the mock exam, in the window."""

import itertools

import pytest
from PySide6.QtWidgets import QMessageBox

from tests.gestures import click, type_into
from vcexplorer.core.jobs import finish
from vcexplorer.lessons.generated import for_student
from vcexplorer.lessons.judging import solution
from vcexplorer.lessons.practice.sheets import drawn
from vcexplorer.lessons.reader import decode_lesson
from vcexplorer.model import progress
from vcexplorer.model.practice import PracticeRecord, read_record
from vcexplorer.ui.practice import session


@pytest.fixture(autouse=True)
def seeds(monkeypatch):
    monkeypatch.setattr(
        session, "fresh_seed", itertools.count(5).__next__
    )  # this exam opens with two numbers


def practising(arrive):
    student = arrive()
    student.menu("Practice and mock exam")
    return student


def shown(student):
    return student.settle().lessons.room.guest


def press(student, button):
    click(button)
    student.settle()


def answer(student, right=True):
    type_into(student.box.number, finish(solution(student.study.step)) if right else "99999999")
    student.settle()


def on_disk():
    return finish(read_record(progress.Notebooks()))


def test_the_record_tells_unaided_from_helped_and_unsolved(arrive):
    student = arrive()
    own = student.scene
    student.menu("The course")
    press(student, student.lessons.practice_entry)
    press(student, shown(student).buttons["sauer-bound"])
    assert student.window.model.tools.why_off("workspaces")
    answer(student)
    press(student, student.page.next)
    answer(student, right=False)
    press(student, student.page.reset)  # which forgets the wrong try, but not that there was one
    answer(student)
    press(student, student.page.next)
    press(student, student.box.ask_hint)
    press(student, student.box.solve)
    press(student, student.page.next)  # and this one is only looked at
    press(student, student.lessons.practice.leave)
    assert shown(student).record.outcomes == {"sauer-bound": ["unaided", "helped", "unsolved"]}
    assert on_disk() == shown(student).record
    student.menu("Show or hide")
    assert student.scene == own and not student.window.model.tools.off and not student.notices


def test_the_weakest_is_what_was_failed_and_then_what_is_new():
    record = PracticeRecord({"count-labellings": ["unaided"], "error-bar": ["unaided", *["unsolved"] * 3]})
    assert record.weakest().id == "error-bar"
    assert record.weakest(but="error-bar").id == "impossible-labelling"
    assert record.weakest("error-bar", but="error-bar").id == "error-bar"
    record.outcomes["impossible-labelling"] = ["helped"]
    assert record.weakest("counting").id == "impossible-labelling"


def test_two_copies_add_to_one_record(arrive):
    students = [practising(arrive) for _ in range(2)]
    for student in students:
        press(student, shown(student).buttons["find-bias"])
    for student in students:
        answer(student)
    for student in students:
        student.window.close()
    assert on_disk().outcomes == {"find-bias": ["unaided", "unaided"]}


def test_work_that_the_disk_refuses_is_held_and_written_later(arrive, monkeypatch):
    def full(path, data):
        raise OSError(None, "The disk is full", str(path))

    student = practising(arrive)
    press(student, shown(student).buttons["find-bias"])
    with monkeypatch.context() as patch:
        patch.setattr(progress, "save_bytes", full)
        answer(student)
        press(student, student.lessons.practice.leave)
        assert shown(student).record.outcomes == {"find-bias": ["unaided"]} and not on_disk().outcomes
    student.window.close()
    assert on_disk().outcomes == {"find-bias": ["unaided"]}


def test_an_exam_can_be_paused_and_is_marked_once_at_the_end(arrive):
    student = practising(arrive)
    press(student, shown(student).exam)
    assert not any(each.isVisible() for each in (student.box.check, student.box.ask_hint, student.box.solve))
    answer(student)
    press(student, student.page.next)
    answer(student, right=False)
    assert student.study.tutor.feedback is None
    press(student, student.lessons.practice.leave)
    assert not shown(student).record.outcomes
    student.window.close()

    student = practising(arrive)
    press(student, shown(student).exam)
    assert student.box.number.text() == "99999999"
    student.study.go(11)
    press(student, student.page.next)
    box = student.window.findChild(QMessageBox)
    assert "10 questions" in box.text()
    press(student, next(each for each in box.buttons() if each.text() == "Hand it in"))
    marks = shown(student)
    assert "1 of 12 right" in marks.score.text()
    assert all(each in marks.texts[1].toPlainText() for each in ("99999999", "The right answer", "Working"))

    press(student, marks.openers[1])
    answer(student)
    press(student, student.page.next)
    assert "1 of 12 right" in shown(student).score.text()
    press(student, shown(student).back)
    assert shown(student).record.counts() == {"unaided": 1, "helped": 1, "unsolved": 10}
    assert shown(student).marks.isVisible() and shown(student).exam.text() == "Sit a mock exam"


def test_a_line_is_checked_as_it_moves_in_practice_but_not_in_an_exam(arrive):
    student = practising(arrive)
    model, plane = student.window.model, student.window.workspace.plane
    press(student, shown(student).buttons["set-line"])
    assert model.focus.mistakes and "wrong" in plane.verdict.text()
    seed = next(seed for seed in itertools.count() if "set-line" in [k.id for k in drawn(None, 12, seed)])
    student.lessons.practice.sit_exam(seed)
    student.settle().study.go([kind.id for kind in drawn(None, 12, seed)].index("set-line"))
    for scene in (student.scene, student.study.step.solved):
        model.store.edit(scene, "move the line")
        student.settle()
        assert (model.focus.mistakes, model.focus.tone) == (0, "open")
        assert "Not checked yet" in plane.verdict.text()


@pytest.mark.parametrize("homework", ["true", "false"])
def test_nor_is_it_checked_in_a_homework(homework):
    source = f'title = "T"\nhomework = {homework}\n[[step]]\ntitle = "S"\ngenerate = "set-line"'
    step = for_student(decode_lesson(source.encode()), "17").steps[0]
    assert ("mistakes" in step.off) == (homework == "true")
