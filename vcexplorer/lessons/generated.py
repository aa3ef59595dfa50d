"""Steps that are filled in by a generator, and differ from student to student."""

import unicodedata
from dataclasses import replace
from random import Random

import msgspec

from vcexplorer.lessons.lesson import Lesson, Recipe, Step
from vcexplorer.lessons.practice.kinds import PROBLEM_KINDS
from vcexplorer.lessons.scenes import changed
from vcexplorer.lessons.tools import known_tools
from vcexplorer.scene.scene import Scene

MAX_NAME = 80
# Also off in a generated step of a homework or an exam, which is marked only once it is handed in.
UNMARKED = frozenset({"mistakes"})


def tidy_name(name: str) -> str:
    """A student's name or number as one printable line."""
    words = unicodedata.normalize("NFKC", name).split()
    return "".join(filter(str.isprintable, " ".join(words)))[:MAX_NAME].strip()


def generated_step(title: str, recipe: Recipe, student: str = "", place: str = "") -> Step:
    """The same recipe and name always give the same step. Capitals and spacing in the name do not count."""
    seed = f"{recipe.kind} {recipe.seed} {recipe.repeat} {tidy_name(student).casefold()}"
    problem = PROBLEM_KINDS.find(recipe.kind).make(Random(seed))
    scene, task = changed(Scene(), problem.scene), msgspec.structs.replace(problem.task, weight=recipe.weight)
    return Step(
        title,
        f"{recipe.text}\n\n{problem.text}".strip(),
        scene,
        task,
        problem.claims,
        place,
        None if task.solution is None else changed(scene, task.solution),
        off=recipe.off | known_tools(problem.off),
        recipe=recipe,
    )


def for_student(lesson: Lesson, name: str) -> Lesson:
    """A homework as the student of this name or number has it. Other lessons are the same for everyone."""
    if not lesson.homework or (name := tidy_name(name)) == lesson.student:
        return lesson
    steps = (
        replace(generated_step(step.title, step.recipe, name, step.place), was=step.was)
        if step.recipe
        else step
        for step in lesson.steps
    )
    return replace(lesson, steps=tuple(steps), student=name)
