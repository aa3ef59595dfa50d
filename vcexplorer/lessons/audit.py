"""Walking through a lesson as its author should, to find the mistakes that only the engine can see."""

from contextlib import suppress

from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Job, Progress, stage
from vcexplorer.core.typesetting import typeset
from vcexplorer.lessons.expressions import SLOT, fill, holds
from vcexplorer.lessons.facts import Case
from vcexplorer.lessons.judging import judge, solution
from vcexplorer.lessons.lesson import Lesson, Step
from vcexplorer.lessons.markup import markup, set_formula
from vcexplorer.lessons.ranges import Undecided
from vcexplorer.lessons.reader import at, texts


def audit(lesson: Lesson) -> Job[None]:
    """Raise a Refusal at the first false or undecided claim, incalculable value or unsound task."""
    count = len(lesson.steps)
    for index, step in enumerate(lesson.steps):
        yield Progress(index / count)
        with at(step.place):
            yield from _audit_panels(step)
            yield from stage(audit_step(step), index / count, (index + 1) / count)


def _audit_panels(step: Step) -> Job[None]:
    """Refuse a panel that the step's experiment or algorithm lacks. No mark depends on this."""
    scene, view = step.scene, step.scene.view
    if view.panels is None or view.offers("tools"):  # with the tools, the learner can choose another
        return
    for key, panels in (("panels", view.panels), ("then", step.then)):
        if "trend" in panels:
            setup = scene.experiments.setup().with_class(scene.hypothesis_class)
            of_trial = (yield from setup.experiment.trial(setup)).card
            # Of two charts the second is the histogram, so only a third makes a trend.
            if bool(of_trial) + len(setup.experiment.cards(setup, {}, {})) < 3:
                raise Refusal(
                    f"{key}: the experiment {setup.experiment.id} has no panel 'trend'; "
                    "its charts are learning-curve and histogram"
                )
        if view.workspace == "algorithms":
            chosen = scene.algorithms.chosen
            has = {"algorithm-overview": chosen.has_overview, "algorithm-detail": chosen.detailed}
            if lacking := next((panel for panel in panels if not has.get(panel, True)), None):
                raise Refusal(f"{key}: the algorithm {chosen.id} has no panel '{lacking}'; leave it out")


def audit_step(step: Step) -> Job[None]:
    case, task = Case(step.scene), step.task
    for index, claim in enumerate(step.claims):
        with at(f"claims[{index}]"):
            if not (yield from holds(claim, case)):
                raise Refusal(f"{claim} is false")
    for key, text in texts(step):
        with at(key):
            # These two speak of the learner's reply, and are filled in below.
            later = key == "task.explain" or key.startswith("task.wrong")
            for latex, _ in markup(SLOT.sub("1", text) if later else (yield from fill(text, case))).formulas:
                set_formula(latex, _typeset)
    if not task or not task.keyed:
        return
    with at("task"):
        with suppress(Undecided):  # a start that is undecided earns no mark either
            if task.goal and (yield from holds(task.goal, case)):
                raise Refusal("the step's own scene meets the goal, so there is nothing to do")
        for choice in task.choices:
            yield from holds(str(choice.right), case)
        reply = yield from solution(step)
        if reply is None and task.choices:
            raise Refusal("none of the choices is right")
        if reply is not None and not (verdict := (yield from judge(step, reply))).right:
            raise Refusal(f"the solution does not pass. {verdict.text}".strip())
    case.reply = 1 if task.kind in ("number", "order") else None
    for index, response in enumerate(task.wrong):
        with at(f"task.wrong[{index}]"), suppress(Undecided):
            if (yield from holds(response.when, case)):
                yield from fill(response.say, case)


def _typeset(latex: str) -> None:
    typeset(latex, 18, "black")
