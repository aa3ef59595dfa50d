"""Damaged or odd lessons, answers, progress and hand marks are read rightly or refused."""

import json
import tomllib
from contextlib import suppress
from random import Random

import pytest

from tests.damage import ODD, damaged_fields, damaged_json
from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import finish
from vcexplorer.lessons.answer_files import decode_answers
from vcexplorer.lessons.audit import audit
from vcexplorer.lessons.course import sample_homework
from vcexplorer.lessons.hand_marks import HandMark, encode_hand_marks, hand_marks_file, read_hand_marks
from vcexplorer.lessons.handout import students_copy
from vcexplorer.lessons.homework import mark_scripts
from vcexplorer.lessons.judging import solution
from vcexplorer.lessons.reader import decode_lesson, read_lesson
from vcexplorer.lessons.recording import assignments
from vcexplorer.model.progress import Notebooks
from vcexplorer.model.workbook import Workbook, same

SAMPLE = sample_homework()
NEW_KEYS = """
title = "Keys"
part = "Core"
minutes = 5
recap = "There are {{2^3}}."
off = ["search"]
[[step]]
title = "Narrow"
was = ["Wide"]
scene = {points = "Simplex with 3 inputs", class = "x3 >= a"}
panels = ["plane"]
then = ["gallery"]
controls = ["class", "rule"]
predict = true
off = ["overlay"]
task = {ask = "How many?", answer = "realised", figures = 2, weight = 2}
[[step]]
title = "Order"
scene.view.workspace = "bounds"
curves = ["blumer-upper"]
task = {ask = "Sort them.", order = ["a", "b", "c"], wrong = [{when = "reply == 1", say = "No."}]}
[[step]]
title = "Words"
task = {ask = "Why?", written = true, explain = "Because."}
[[step]]
title = "Made"
generate = "sauer-bound"
seed = 3
task.weight = 2
"""


@pytest.fixture
def work():
    """The sample homework with every task answered, and saved."""
    work = Workbook(Notebooks(), SAMPLE, read_lesson(SAMPLE), print)
    for title, step in work.lesson.tasks.items():
        reply = "In words." if step.task.written else finish(solution(step))
        setattr(work.steps[title], "scene" if step.task.kind == "scene" else "draft", reply)
    assert work.save()
    return work


def test_any_value_for_a_newer_key_gives_a_lesson_that_can_be_handed_out_or_a_refusal():
    chance, fields, read = Random(0), tomllib.loads(NEW_KEYS), 0
    finish(audit(decode_lesson(NEW_KEYS.encode())))
    odd = [value for value in ODD if value not in (None, "\ud83d")] + [["a", "a", " a"], "{{", "$"]
    for _ in range(80):
        lines = assignments([], damaged_fields(fields, chance, odd)[0])
        try:
            lesson = decode_lesson(source := "\n".join(lines).encode())
            finish(audit(lesson))
        except Refusal:
            continue
        read += 1
        assert list(decode_lesson(students_copy(source)).tasks) == list(lesson.tasks)
    assert read > 10


def test_damage_to_one_answer_is_no_bug_and_costs_no_other_answer(work, tmp_path):
    chance, data, file = Random(0), work.encoded(), tmp_path / "a.vcxa"
    file.write_bytes(data)
    (whole,), titles = (
        [script.marks for script in finish(mark_scripts(work.lesson, [file]))],
        list(work.lesson.tasks),
    )
    for _ in range(30):
        damaged, place = damaged_json(data, chance, within=lambda place: len(place) < 6)
        file.write_bytes(damaged)
        (marks,) = [script.marks for script in finish(mark_scripts(work.lesson, [file]))]
        assert "a bug in" not in f"{marks.error} {marks.causes}", place
        if place[2:3] == ("answer",):
            others = [title for title in titles if title != titles[place[1]]]
            assert [marks.results[title] for title in others] == [whole.results[title] for title in others]
        with suppress(Refusal):
            assert set(work.answers_in(decode_answers(damaged))) <= set(titles)


def test_damaged_progress_opens_and_loses_no_answer(work):
    chance, data = Random(0), work.file.read_bytes()
    for _ in range(30):
        for file in work.file.parent.iterdir():
            file.unlink()
        damaged, place = damaged_json(data, chance, within=lambda place: len(place) < 6)
        work.file.write_bytes(damaged)
        again = Workbook(Notebooks(), SAMPLE, work.lesson, lambda _: None)
        assert again.save(), place
        decode_answers(again.encoded())
        kept = [again.reply_to(work.lesson.tasks[title]) for title in work.replies()]
        lost = sum(not same(*pair) for pair in zip(kept, work.replies().values(), strict=True))
        aside = [file.read_bytes() for file in work.file.parent.glob("*.damaged")]
        assert lost <= 1 or aside == [damaged] or place == ("entries",), place


def test_damaged_hand_marks_are_refused_or_stay_within_each_weight(work, tmp_path):
    (file := tmp_path / "a.vcxa").write_bytes(work.encoded())
    chance, (script,), lesson = Random(0), finish(mark_scripts(work.lesson, [file])), tmp_path / "h.toml"
    data = encode_hand_marks({each.key: HandMark(0.5, "a", title) for title, each in script.attempts.items()})
    read = 0
    for _ in range(80):
        hand_marks_file(lesson).write_bytes(damaged_json(data, chance, odd=[*ODD, float("nan")])[0])
        with suppress(Refusal):
            given = read_hand_marks(lesson)
            read += 1
            earned = script.with_hand_marks(given).earned
            assert all(0 <= marks <= work.lesson.weights[title] for title, marks in earned.items())
            assert json.loads(encode_hand_marks(given))["marks"].keys() == given.keys()
    assert read > 10


def test_progress_is_kept_for_a_lesson_whose_file_name_is_not_utf_8(work, tmp_path):
    first = Workbook(Notebooks(), path := tmp_path / "\udcdcbung.toml", work.lesson, print)
    first.steps[title := list(work.lesson.tasks)[-1]].draft = "New words."
    assert first.save()
    assert Workbook(Notebooks(), path, work.lesson, print).steps[title].draft == "New words."
