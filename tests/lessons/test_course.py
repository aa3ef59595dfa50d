"""The walk through every step of the course."""

import re
from functools import cache

import pytest

from vcexplorer.core.jobs import finish
from vcexplorer.lessons.audit import audit
from vcexplorer.lessons.course import course, lectures
from vcexplorer.lessons.expressions import SLOT
from vcexplorer.lessons.glossary import glossary, mentions
from vcexplorer.lessons.judging import judge, solution
from vcexplorer.lessons.ordering import as_reply
from vcexplorer.lessons.reader import expressions, read_lesson, texts

lessons = pytest.mark.parametrize("path", [*course(), *lectures().values()], ids=lambda path: path.stem)
read = cache(read_lesson)

WORDS = {"three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10}
WORDS |= {"eleven": 11, "twelve": 12, "twenty": 20, "hundred": 100, "thousand": 1000, "million": 10**6}
# Years, theorems, names and strings of bits, none of which is a quantity.
NAMES = (
    r"\b(19|20)\d\d\b|Theorem [\d.]+\d|95th|3-CNF|three[- ](term|conjunctions|literals)|t\^3"
    r"|\b[01]{4} →|\b[01]{2} and [01]{2}\b"
)


def numbers(text):
    found = re.findall(r"\d+(?:,\d{3})*(?:\.\d+)?|[a-z]+", text.lower())
    return {
        WORDS[each] if each in WORDS else float(each.replace(",", ""))
        for each in found
        if each in WORDS or each[0].isdigit()
    }


@lessons
def test_every_claim_holds_every_solution_passes_and_no_start_does(path):
    finish(audit(read(path)))
    for step in read(path).tasks.values():
        task, right = step.task, finish(solution(step))
        assert right is not None and task.explain, step.title
        assert task.hint or path not in course(), step.title  # in a hall, the lecturer gives the hints
        others = [index for index in range(len(task.choices)) if index != right]
        wrong = {
            "scene": [step.scene],
            "number": ["-7"],
            "choice": others,
            "order": [as_reply(task.order[::-1])],
        }
        for reply in wrong[task.kind]:
            verdict = finish(judge(step, reply))
            assert not verdict.right and verdict.text and "cannot be judged" not in verdict.text, step.title


@lessons
def test_every_number_in_the_text_is_computed_or_stands_in_a_checked_expression(path):
    unchecked, so_far = {}, set()
    for step in read(path).steps:
        checked = {0, 1, 2, len(step.scene.points), float(step.scene.chosen_class.value)}
        checked |= numbers(" ".join(expression for _, expression in expressions(step)))
        checked |= numbers(" ".join(slot for _, text in texts(step) for slot in SLOT.findall(text)))
        so_far |= checked
        if step.title == "Recap":  # it repeats what the steps have checked
            checked = so_far
        for key, text in texts(step):
            if loose := numbers(re.sub(NAMES, "", SLOT.sub("", text))) - checked:
                unchecked[step.title, key] = loose
    assert not unchecked


def test_at_least_thirty_tasks_judge_a_scene_that_the_learner_made():
    assert sum(step.task.kind == "scene" for path in course() for step in read(path).tasks.values()) >= 30


def test_the_glossary_spots_a_term_once_and_never_a_lone_letter():
    text = "A Labelling of n points, and more labellings; the VC dimension."
    assert [term.name for *_, term in mentions(text)] == ["labelling", "VC dimension"]
    spellings = [each for term in glossary() for each in {term.name, *term.spellings, *term.symbols}]
    assert len(spellings) == len(set(spellings))


@pytest.mark.parametrize(
    ("title", "right"), [("Four strips", ["0.13", "0.95^40"]), ("One bad hypothesis", ["0.12", "0.9^20"])]
)
def test_the_exponential_bound_on_a_chance_is_not_taken_for_the_chance(title, right):
    (step,) = [step for path in course()[:4] for step in read(path).steps if step.title == title]
    assert all(finish(judge(step, reply)).right for reply in right)
    verdict = finish(judge(step, "exp(-2)"))
    assert verdict.right is False and "upper bound" in verdict.text
