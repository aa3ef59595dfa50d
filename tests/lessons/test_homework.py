import csv
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import vcexplorer
from tests.lessons.samples import HOMEWORK, course_lesson
from vcexplorer.cli.main import main
from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import finish
from vcexplorer.lessons.answer_files import encode_answers
from vcexplorer.lessons.course import course
from vcexplorer.lessons.homework import mark_scripts
from vcexplorer.lessons.judging import judge, read_number
from vcexplorer.lessons.reader import decode_lesson, read_lesson

LESSON = decode_lesson(HOMEWORK.encode())
DEFEAT, COUNT, CHOOSE = LESSON.steps
RIGHT = {"Defeat a line": DEFEAT.scene.with_labels(0b1010), "Count": "14", "Choose": 1}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lesson.toml").write_text(HOMEWORK, "utf-8")
    (handed := tmp_path / "in").mkdir()
    (handed / "a.vcxa").write_bytes(encode_answers(LESSON, RIGHT))
    (handed / "b.vcxa").write_bytes(encode_answers(LESSON, {"Count": "16", "Choose": 1}))
    (handed / "c.vcxa").write_bytes(encode_answers(LESSON, RIGHT)[:200])
    (handed / "notes.txt").write_text("not an answer")
    return tmp_path


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("0,25", 0.25),
        ("25 %", 0.25),
        ("1/4", 0.25),
        (" 2^5 ", 32),
        ("1e-3", 0.001),
        ("3 × 4 − 1", 11),
        ("1 024", 1024),
    ],
)
def test_a_number_is_read_as_people_type_it(text, number):
    assert read_number(text) == number


@pytest.mark.parametrize("text", ["", "many", "1/0", "realised + 0", "(bounds.n)", "9^9^9", "1e999999999"])
def test_a_reply_cannot_ask_the_engine_or_be_endless(text):
    with pytest.raises(ValueError):
        read_number(text)


def test_a_wrong_reply_gets_the_response_written_for_it():
    assert finish(judge(DEFEAT, DEFEAT.scene)) == (False, "Those 2 are neighbours.")
    assert finish(judge(COUNT, "16")) == (False, "Not all.")
    assert finish(judge(COUNT, "12")) == (False, "12 is too low.")
    assert finish(judge(CHOOSE, 0)) == (False, "Look again.")


def test_a_goal_cannot_be_met_by_changing_what_is_given():
    verdict = finish(judge(DEFEAT, DEFEAT.scene.with_class("ray")))
    assert not verdict.right and "changed the class" in verdict.text
    (step,) = decode_lesson(
        b"""title = "Enough"
        [[step]]
        title = "A thousand examples"
        scene.view.workspace = "bounds"
        task = { ask = "Drag.", free = ["bounds.epsilon"], goal = "850 <= bound('blumer-upper') <= 1000" }"""
    ).steps
    verdict = finish(judge(step, step.scene.update("bounds", source="vc", vc=1, epsilon=0.065)))
    assert not verdict.right and "keeps as given" in verdict.text


def test_lines_by_hand_must_belong_to_the_class():
    step = read_lesson(course()[0]).steps[0]
    net = read_lesson(course_lesson("xor-and-hidden-units")).steps[0].solved.shatter
    verdict = finish(judge(step, step.scene.replace(shatter=net)))
    assert verdict.right is None and "no hypothesis of this class" in verdict.text


def test_a_folder_is_marked_with_an_error_row_for_a_damaged_file(folder):
    a, b, c = vcexplorer.check("lesson.toml", "in")
    assert (a.score, b.score, c.score) == (3, 1, None)
    assert b.results == {"Defeat a line": "unanswered", "Count": "wrong", "Choose": "right"}
    assert "damaged" in c.error


def test_the_command_prints_a_table_json_or_a_spreadsheet(folder, capsys):
    assert main(["check", "lesson.toml", "in"]) == 0
    assert "3 of 3" in capsys.readouterr().out
    main(["check", "lesson.toml", "in", "--json"])
    assert [row["score"] for row in json.loads(capsys.readouterr().out)["rows"]] == [3, 1, None]
    (folder / "in" / "b.vcxa").rename("=b.vcxa")
    main(["check", "lesson.toml", "=b.vcxa", "missing.vcxa", "--csv"])
    header, b, missing = csv.reader(capsys.readouterr().out.lstrip("\ufeff").splitlines())
    assert header == ["file", "Defeat a line", "Count", "Choose", "score", "error"]
    assert b == ["'=b.vcxa", "", "0", "1", "1", ""] and missing[-1]


def test_the_students_copy_opens_but_cannot_mark(folder, capsys):
    (folder / "lesson.toml").write_text(HOMEWORK.replace('answer = "realised"', 'answer = "?"'), "utf-8")
    assert main(["check", "lesson.toml"]) == 0
    assert main(["check", "lesson.toml", "in"]) == 2
    assert "step 2" in capsys.readouterr().err


def test_answers_to_another_lesson_are_an_error_and_not_a_zero(folder):
    (folder / "other.vcxa").write_bytes(encode_answers(read_lesson(course()[0]), {}))
    assert "another lesson" in vcexplorer.check("lesson.toml", "other.vcxa")[0].error


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("01.e-x%^(", max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["class", "points", "view"]), inner)
    ),
    max_leaves=6,
)


@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(st.sampled_from(LESSON.steps), JSON)
def test_any_answer_is_judged_or_refused(tmp_path_factory, step, reply):
    file = {"format": "vcexplorer answers", "lesson": "Squares", "answers": {step.title: reply}}
    (path := tmp_path_factory.getbasetemp() / "any.vcxa").write_text(json.dumps(file))
    (marks,) = [script.marks for script in finish(mark_scripts(LESSON, [path]))]
    assert marks.score == (step is CHOOSE and reply == 1 and type(reply) is int)
    assert "a bug" not in str(marks)


@pytest.mark.parametrize(
    ("workspace", "field", "having", "lacking", "panel"),
    [
        ("experiments", "experiment", "label-noise", "coins", "trend"),
        ("experiments", "experiment", "srm-intervals", "covering", "trend"),
        ("algorithms", "algorithm", "perceptron", "adaboost", "algorithm-overview"),
    ],
)
@pytest.mark.parametrize("key", ["panels", "then"])
def test_check_names_a_panel_that_the_step_cannot_show_and_still_marks(
    tmp_path, workspace, field, having, lacking, panel, key
):
    path, answers = tmp_path / "lesson.toml", tmp_path / "one.vcxa"
    source = f"""title = "T"
        [[step]]
        title = "S"
        scene = {{ view.workspace = "{workspace}", {workspace}.{field} = "{having}" }}
        {key} = ["{panel}"]
        task = {{ ask = "How many?", answer = 8 }}"""
    path.write_text(source)
    assert vcexplorer.check(path) == []
    path.write_text(source.replace(having, lacking))
    with pytest.raises(Refusal, match=f"{key}: the {field} {lacking} has no panel '{panel}'"):
        vcexplorer.check(path)
    answers.write_bytes(encode_answers(read_lesson(path), {"S": "8"}))
    assert vcexplorer.check(path, answers)[0].score == 1
