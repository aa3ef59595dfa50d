"""Marking files of answers by working each task out again. A mark is right, or it is not given."""

import os
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, NamedTuple

from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Job, Progress, stage
from vcexplorer.core.words import listed, quoted
from vcexplorer.lessons.answer_files import Answers, SavedAnswer, read_answers, reply_from
from vcexplorer.lessons.generated import for_student, tidy_name
from vcexplorer.lessons.hand_marks import HandMark
from vcexplorer.lessons.identity import change, choice_now, digest, paired, question, same_words
from vcexplorer.lessons.judging import judge
from vcexplorer.lessons.lesson import Lesson, Step
from vcexplorer.scene.json_text import dump_json
from vcexplorer.scene.scene import Scene

Result = Literal["right", "partly right", "wrong", "unanswered", "not marked"]
_REPLY_TYPES = {"scene": Scene, "number": str, "choice": int, "order": str, "written": str}
_BY_POSITION = (
    "a version 1 file holds only the position of a choice; if you have reordered the choices, "
    "give the lesson as it was handed out with --handed-out"
)


@dataclass(frozen=True)
class Marks:
    """One file's result for each task, or if the file cannot be read, none and an `error`."""

    file: str
    results: dict[str, Result]
    score: float | None  # the sum of `earned`
    error: str = ""
    causes: dict[str, str] = field(default_factory=dict)  # why each task that is "not marked" is not
    note: str = ""  # what the marks take for granted
    student: str = ""  # the name or number that the student entered
    earned: dict[str, float] = field(default_factory=dict)  # by each task that has a mark
    by_hand: tuple[str, ...] = ()  # the tasks whose marks a person gave


class HandedIn(NamedTuple):
    """One student's go at one task."""

    step: Step  # as this student had it
    given: SavedAnswer | None
    key: str  # under which a mark given by hand is kept

    def worth(self, share: float) -> float:
        """The marks for a share of the task."""
        return _plain(share * self.step.task.weight) if self.step.task else 0


class Script(NamedTuple):
    """One file of answers, as the program alone marks it."""

    marks: Marks
    attempts: dict[str, HandedIn]

    def with_hand_marks(self, given: dict[str, HandMark]) -> Marks:
        shares = {title: given[each.key].share for title, each in self.attempts.items() if each.key in given}
        if not shares:
            return self.marks
        results, earned = dict(self.marks.results), dict(self.marks.earned)
        for title, share in shares.items():
            results[title] = "right" if share == 1 else "partly right" if share else "wrong"
            earned[title] = self.attempts[title].worth(share)
        causes = {title: cause for title, cause in self.marks.causes.items() if title not in shares}
        score = _plain(sum(earned.values()))
        return replace(
            self.marks, results=results, score=score, causes=causes, earned=earned, by_hand=tuple(shares)
        )


def _plain(marks: float) -> float:
    """Rounded so that 0.1 + 0.2 shows as 0.3, and an int if it is whole."""
    return int(near) if (near := round(marks, 6)) == int(near) else near


def mark_scripts(
    lesson: Lesson, files: list[Path], handed_out: Lesson | None = None, faults: dict[str, str] | None = None
) -> Job[list[Script]]:
    """`faults` gives, by title, the tasks that have a mistake and so cannot be marked."""
    for step in lesson.tasks.values():
        if step.task and not (step.task.keyed or step.task.written):
            raise Refusal(f"{step.place}: the task does not say what is right; mark with the full lesson")
    marks = []
    for index, path in enumerate(files):
        yield Progress(index / len(files))
        name = os.fsencode(path).decode(errors="backslashreplace")
        try:
            job = _mark_file(lesson, name, _as_asked(read_answers(path), handed_out), faults or {})
            marks.append((yield from stage(job, index / len(files), (index + 1) / len(files))))
        except Exception as error:  # one file must not cost the others their marks
            marks.append(Script(Marks(name, {}, None, cause_of(error)), {}))
    names = Counter(script.marks.student.casefold() for script in marks)
    return [_with_namesakes(script, names[script.marks.student.casefold()]) for script in marks]


def _with_namesakes(script: Script, count: int) -> Script:
    if count == 1 or not script.marks.student:
        return script
    note = f"{count} files give the name {quoted(script.marks.student)}"
    return script._replace(marks=replace(script.marks, note=note))


def cause_of(error: Exception) -> str:
    if isinstance(error, Refusal | OSError):
        return getattr(error, "strerror", None) or str(error)
    return f"a bug in vcexplorer, not a mistake of the student's: {type(error).__name__}: {error}"


def _as_asked(file: Answers, handed_out: Lesson | None) -> Answers:
    """Version 1 does not record the questions, but the lesson that was handed out has them."""
    tasks = handed_out.tasks if handed_out else {}
    answers = [
        SavedAnswer(question(tasks[each.question.title]), each.answer)
        if not each.question.kind and each.question.title in tasks
        else each
        for each in file.answers
    ]
    return Answers(file.lesson, answers, tidy_name(file.student))


def _mark_file(lesson: Lesson, name: str, file: Answers, faults: dict[str, str]) -> Job[Script]:
    if not (same_words(file.lesson, lesson.title) or file.fit(lesson)):
        raise Refusal(f"these are answers to another lesson, {quoted(file.lesson)}")
    steps = list(for_student(lesson, file.student).tasks.values())
    pairs = paired(file.questions, steps)
    strays = [
        quoted(each.question.title)
        for index, each in enumerate(file.answers)
        if index not in pairs.values() and each.answer is not None
    ]
    results: dict[str, Result] = dict.fromkeys(lesson.tasks, "unanswered")
    causes, note, attempts = {}, "", {}
    # Files with no name in them may all be called alike, each in a folder of its own.
    author = [Path(name).name, file.student or Path(name).absolute().parent.name]
    for index, step in enumerate(steps):
        given = file.answers[pairs[index]] if index in pairs else None
        answered = [given.question.title, given.question.ask, given.answer] if given else [step.title]
        attempts[step.title] = HandedIn(step, given, digest(dump_json([*author, *answered]).decode()))
        try:
            if given is None and strays:
                raise Refusal(
                    f"no task fits the answer to {listed(strays)}; if this step had such a title, "
                    "list it in the step's `was`"
                )
            if given and given.answer is not None:
                if step.title in faults:
                    raise Refusal(faults[step.title])
                results[step.title] = yield from _mark_task(step, given)
                if not given.question.kind and isinstance(given.answer, int):
                    note = _BY_POSITION
        except Exception as error:  # one task must not cost the others their marks
            results[step.title], causes[step.title] = "not marked", cause_of(error)
    shares = {"right": 1, "wrong": 0}
    earned = {title: attempts[title].worth(shares[each]) for title, each in results.items() if each in shares}
    score = _plain(sum(earned.values()))
    return Script(Marks(name, results, score, "", causes, note, file.student, earned), attempts)


def _mark_task(step: Step, given: SavedAnswer) -> Job[Result]:
    old, now, reply = given.question, question(step), reply_from(given.answer)
    if (changed := change(old, now, step)) == "question":
        raise Refusal(
            f"the student was asked {quoted(old.ask)}; if that means the same, list it in the step's `was`"
        )
    if changed:
        raise Refusal(f"the step's {changed} has changed since; mark with the lesson that the student had")
    if not isinstance(reply, _REPLY_TYPES[now.kind]):
        raise Refusal(f"the answer is not a {'text' if now.kind in ('order', 'written') else now.kind}")
    if isinstance(reply, int):
        if (index := choice_now(old, reply, step)) is None:
            chosen = quoted(old.choices[reply]) if 0 <= reply < len(old.choices) else f"choice {reply + 1}"
            raise Refusal(
                f"the student chose {chosen}, which is no longer a choice; if you have reworded it, "
                "list the old words in the choice's `was`"
            )
        reply = index
    verdict = yield from judge(step, reply, respond=False)
    if verdict.right is None:
        raise Refusal(verdict.text)
    return "right" if verdict.right else "wrong"
