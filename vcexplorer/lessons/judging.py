"""Judging a learner's reply to a task. The window, the marking of homework and the audit all do it here."""

import re
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Job, done
from vcexplorer.core.numbers import rounded, to_figures
from vcexplorer.core.typed import typed_number
from vcexplorer.core.words import quoted, sentence
from vcexplorer.lessons.expressions import calculate, fill, holds, quantity
from vcexplorer.lessons.facts import Case
from vcexplorer.lessons.lesson import Step, Task
from vcexplorer.lessons.ordering import as_reply, positions
from vcexplorer.lessons.ranges import Undecided
from vcexplorer.lessons.scenes import changed_outside, within
from vcexplorer.scene.scene import Scene

# The learner's scene, the index of a choice, or text: a number as typed, lines in order, a written answer.
Reply: TypeAlias = Scene | str | int
# Whether a reply is right, and a job that works out what to say, which is run only if that is wanted.
_Ruling: TypeAlias = tuple[bool | None, Job[str]]
_UNDO = "Undo that, or press “Reset step”."
_GROUPED = r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?![\d,])"
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")


class Judgement(NamedTuple):
    right: bool | None  # None when no mark can be given
    text: str  # Markdown: the explanation of a right reply, the response to a wrong one, or why no mark


def read_number(text: str) -> float:
    """A number, a percentage, or arithmetic such as 0.95^40. It is an int if it is whole.

    Whatever the program writes can be typed back, so "1,000" and "1×10³" are both a thousand.
    """
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda power: f"^({power[0].translate(_RAISED)})", text.strip())
    if not re.search(r"(C|choose|binom|ln) *\(", text):  # whose commas part two numbers
        text = re.sub(_GROUPED, lambda number: number[0].replace(",", ""), text)
    if text.endswith("%"):
        return calculate(f"{typed_number(text[:-1])} / 100")
    if re.search(r"[*×/^(]|[\d ][-+−]", text):
        text = re.sub(r"(?<![\w.])e(?= *\^)", "exp(1)", text)  # as the formulas print it
        return calculate(text.replace("×", "*").replace("−", "-"))
    number = typed_number(text)
    return int(number) if number == int(number) else float(number)


def judge(step: Step, reply: Reply, *, respond: bool = True) -> Job[Judgement]:
    """A Refusal means a mistake in the lesson, never in the reply. Marking need not `respond`."""
    assert step.task
    try:
        right, words = yield from _ruling(step, step.task, reply)
        return Judgement(right, (yield from words) if respond or right is None else "")
    except Undecided as error:
        return Judgement(None, _why_no_mark(error))


def _ruling(step: Step, task: Task, reply: Reply) -> Job[_Ruling]:
    if task.kind == "scene" and isinstance(reply, Scene):
        return (yield from _judge_scene(step, task, reply))
    if task.kind == "number" and isinstance(reply, str):
        return (yield from _judge_number(step, task, reply))
    if task.kind == "order" and isinstance(reply, str):
        return _judge_order(step, task, reply)
    if task.kind == "written":
        return None, done("A written answer is for a person to mark.")
    if isinstance(reply, int) and 0 <= reply < len(task.choices):
        case, choice = Case(step.scene), task.choices[reply]
        right = yield from holds(str(choice.right), case)
        return right, fill(f"{choice.say} {task.explain if right else ''}".strip(), case)
    return False, done("That is no answer to this task.")


def _why_no_mark(error: Refusal) -> str:
    return sentence(f"this cannot be judged: {error}")


def _judge_scene(step: Step, task: Task, played: Scene) -> Job[_Ruling]:
    moved = changed_outside(step.scene, played, task.free)
    if moved and step.scene.view.workspace != "experiments":
        return False, done(f"You have changed the {moved}, which this task keeps as given. {_UNDO}")
    try:
        case = Case(within(step.scene, played, task.free))
        right = yield from holds(task.goal, case)
    except Refusal as error:
        # As when there are too many points to decide, or a bound is out of its range.
        return None, done(_why_no_mark(error))
    return right, _respond_to_scene(task, right, case, Case(played))


def _respond_to_scene(task: Task, right: bool, judged: Case, on_screen: Case) -> Job[str]:
    """The task's own response, unless a setting that is not free makes the screen tell another story."""
    try:
        words = yield from fill(task.explain, judged) if right else _response(task, judged)
    except Refusal:  # a text that cannot be worked out for this scene is left unsaid, and the mark stands
        return ""
    if right or judged.scene.same_work(on_screen.scene):
        return words
    with suppress(Refusal):
        if not (yield from holds(task.goal, on_screen)) and words == (yield from _response(task, on_screen)):
            return words
    return f"You have changed a setting that this task keeps as given. {_UNDO}"


def _judge_order(step: Step, task: Task, reply: str) -> _Ruling:
    if (order := positions(task, reply)) is None:
        return None, done("The lines have changed since they were put in order.")
    if (slip := next((place for place, line in enumerate(order) if line != place), None)) is None:
        return True, fill(task.explain, Case(step.scene))
    otherwise = f"The first line that is out of place is your line {slip + 1}. What does it rest on?"
    return False, _response(task, Case(step.scene, order[slip] + 1), otherwise)


def _near_enough(number: float, answer: float, task: Task) -> bool:
    if task.within is not None:
        slack = float(task.within)
    elif task.figures and answer:
        # It must round to the same figures, or lie within half a unit of the last of them.
        if number and to_figures(number, task.figures) == to_figures(answer, task.figures):
            return True
        slack = 10.0 ** (Decimal(str(answer)).adjusted() + 1 - task.figures) / 2
    elif isinstance(answer, int):
        return isinstance(number, int) and number == answer
    else:
        slack = abs(answer) / 100
    return abs(Fraction(number) - Fraction(answer)) <= slack * (1 + 1e-9)


def _judge_number(step: Step, task: Task, text: str) -> Job[_Ruling]:
    answer = yield from quantity(str(task.answer), Case(step.scene))
    try:
        case = Case(step.scene, number := read_number(text))
    except Refusal as error:
        return False, done(sentence(str(error)))
    if _near_enough(number, answer, task):
        return True, fill(task.explain, case)
    # Someone who writes a decimal comma may have meant the right number.
    two_ways = isinstance(answer, float) and re.fullmatch(r"[-+−]?[1-9]\d{0,2},\d{3} *%?", text.strip())
    if two_ways and _near_enough(number / 1000, answer, task):
        return None, done(f"{quoted(text.strip())} could be read in two ways; use a decimal point.")
    if isinstance(answer, int) and isinstance(number, float) and task.within is None and not task.figures:
        return False, done(f"That is {rounded(number)}, and the answer is a whole number.")
    return False, _response(task, case, f"{rounded(number)} is too {'high' if number > answer else 'low'}.")


def _response(task: Task, case: Case, otherwise: str = "") -> Job[str]:
    for response in task.wrong:
        with suppress(Undecided):
            if (yield from holds(response.when, case)):
                return (yield from fill(response.say, case))
    return otherwise


def solution(step: Step) -> Job[Reply | None]:
    """A reply that the lesson holds to be right, if it has one."""
    task = step.task
    if not task or not task.keyed or task.kind == "scene":
        return step.solved
    if task.kind == "order":
        return as_reply(task.order)
    if task.kind == "number":
        answer = yield from quantity(str(task.answer), Case(step.scene))
        if isinstance(answer, int):
            return str(answer)
        for figures in range(task.figures or 3, 17):
            if _near_enough(float(text := f"{answer:.{figures}g}"), answer, task):
                return text
        return repr(answer)
    for index, choice in enumerate(task.choices):
        if (yield from holds(str(choice.right), Case(step.scene))):
            return index
    return None


def worked_solution(step: Step) -> Job[tuple[Reply, Judgement]]:
    """The solution, with what the lesson says about it."""
    if step.task and step.task.written:
        return "", Judgement(True, (yield from fill(step.task.explain, Case(step.scene))))
    reply = yield from solution(step)
    if reply is None or not (verdict := (yield from judge(step, reply))).right:
        raise Refusal("the solution does not pass")
    return reply, verdict


def as_markdown(task: Task, reply: Reply | None) -> str:
    """A typed reply is kept as it was typed, and a scene has no words."""
    if isinstance(reply, int):
        return task.choices[reply].text
    if not isinstance(reply, str):
        return ""
    if task.order:
        return "\n\n" + "\n".join(f"1. {line}" for line in reply.split("\n"))
    return "".join(f"\\{sign}" if sign in "\\`*_$" else sign for sign in reply)
