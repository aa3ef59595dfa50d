"""The record of practice. Each problem is a lesson of one step with a notebook of its own, named for its kind
and seed, so two running copies never write over each other and the record is just those notebooks.
"""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Job, Progress
from vcexplorer.lessons.generated import UNMARKED, generated_step
from vcexplorer.lessons.judging import Reply, judge, solution
from vcexplorer.lessons.lesson import Lesson, Recipe, Step
from vcexplorer.lessons.practice.kinds import TOPICS, ProblemKind
from vcexplorer.lessons.practice.sheets import drawn, kinds_in
from vcexplorer.model.progress import Notebooks
from vcexplorer.model.workbook import StepWork, Workbook
from vcexplorer.scene.records import converted
from vcexplorer.scene.scene import Scene

Outcome = Literal["unaided", "helped", "unsolved"]
EXAM, EXAM_SIZE = "exam", 12
_NAME = re.compile(r"([a-z-]+)\.(\d+)\.v2\.json")
_WORTH = {"unaided": 1, "helped": 0.5, "unsolved": 0}
_UNTRIED = 0.25  # so a kind that was failed comes before a new one, and one that was solved comes after
_RECENT = 3


def notebook(notebooks: Notebooks, id: str, seed: int) -> Path:
    return notebooks.practice / f"{id}.{seed}.v2.json"


def problem(kind: ProblemKind, seed: int) -> Lesson:
    return _alone(kind, generated_step(kind.title, Recipe(kind.id, seed)))


def _alone(kind: ProblemKind, step: Step) -> Lesson:
    return Lesson(f"Practice: {TOPICS[kind.topic]}", "", False, (step,))


def exam(seed: int) -> Lesson:
    """Two problems to each topic, with no hints, and no verdict until the end."""
    steps = []
    for number, kind in enumerate(drawn(None, EXAM_SIZE, seed), 1):
        step = generated_step(f"Question {number}", Recipe(kind.id, seed, off=UNMARKED))
        assert step.task
        task = msgspec.structs.replace(step.task, hint="")
        steps.append(replace(step, task=task, recipe=None))
    return Lesson("Mock exam", "", True, tuple(steps))


def note_help(work: StepWork) -> None:
    work.helped |= work.passed is None and bool(work.hinted or work.misses or work.shown)


def outcome(work: StepWork) -> Outcome | None:
    """None for a problem that was only looked at."""
    if work.passed is not None:
        return "helped" if work.helped else "unaided"
    return "unsolved" if work.helped or work.shown else None


@dataclass
class PracticeRecord:
    outcomes: dict[str, list[Outcome]]  # by kind, oldest first
    exam: int | None = None  # the seed of the latest mock exam
    handed_in: bool = False  # whether that exam has been marked

    def counts(self, topic: str | None = None) -> Counter[Outcome]:
        return Counter(each for kind in kinds_in(topic) for each in self.outcomes.get(kind.id, []))

    def weakest(self, topic: str | None = None, but: str = "") -> ProblemKind:
        """The kind whose last few problems went worst, and of equals the least practised, then the first."""

        def strength(kind: ProblemKind) -> tuple[bool, float, int]:
            tries = self.outcomes.get(kind.id, [])
            recent = [_WORTH[each] for each in tries[-_RECENT:]] or [_UNTRIED]
            return kind.id == but, sum(recent) / len(recent), len(tries)

        return min(kinds_in(topic), key=strength)


def read_record(notebooks: Notebooks) -> Job[PracticeRecord]:
    files = {*notebooks.practice.glob("*.json"), *notebooks.unwritten}
    tries, exams = [], []
    for number, file in enumerate(files):
        yield Progress(number / len(files))
        if file.parent == notebooks.practice and (name := _NAME.fullmatch(file.name)):
            with suppress(OSError, Refusal):
                for entry in notebooks.read(file).entries.values():
                    if name[1] == EXAM:
                        exams.append((entry.time, int(name[2])))
                    elif result := outcome(converted(entry.work, StepWork)):
                        tries.append((entry.time, name[1], int(name[2]), result))
    record = PracticeRecord({}, max(exams)[1] if exams else None)
    for _, kind, seed, result in sorted(tries):
        record.outcomes.setdefault(kind, []).append(result)
        record.handed_in |= seed == record.exam
    return record


class Marked(NamedTuple):
    kind: ProblemKind
    step: Step
    reply: Reply | None
    right: bool
    response: str  # to a wrong reply
    key: Reply  # the solution
    working: str


def mark_exam(seed: int, work: Workbook) -> Job[list[Marked]]:
    marks: list[Marked] = []
    for kind, step in zip(drawn(None, EXAM_SIZE, seed), work.lesson.steps, strict=True):
        yield Progress(len(marks) / EXAM_SIZE)
        reply, key = work.reply_to(step), (yield from solution(step))
        assert step.task and key is not None
        verdict = None if reply is None else (yield from judge(step, reply))
        right, said = (bool(verdict.right), verdict.text) if verdict else (False, "")
        working = said if right else (yield from judge(step, key)).text
        marks.append(Marked(kind, step, reply, right, "" if right else said, key, working))
    return marks


def file_marks(seed: int, marks: list[Marked], notebooks: Notebooks, tell: Callable[[str], None]) -> None:
    """Enter each question in the record as a problem of its own, unless it is there already."""
    for mark in marks:
        lesson = _alone(mark.kind, replace(mark.step, title=mark.kind.title))
        work = Workbook(notebooks, notebook(notebooks, mark.kind.id, seed), lesson, tell)
        if not (done := work.steps[mark.kind.title]).visited:
            done.visited, done.helped, done.passed = True, not mark.right, mark.reply if mark.right else None
            setattr(done, "scene" if isinstance(mark.reply, Scene) else "draft", mark.reply)
            work.save()
