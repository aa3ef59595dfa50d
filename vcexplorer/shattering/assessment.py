"""A fit, judged three ways: on its training points, on points held out, and by the VC guarantee."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from vcexplorer.classes.common.mistakes import find_mistakes
from vcexplorer.classes.fitting import Fit, best_fit
from vcexplorer.classes.protocol import HypothesisClass
from vcexplorer.classes.witness import Witness
from vcexplorer.core.jobs import Job, Progress, relay, stage
from vcexplorer.geometry.points import PointSet, mask_of, mask_within, members
from vcexplorer.shattering.holdout import confidence_interval, held_out
from vcexplorer.theory.capacity import Bracket, Capacity
from vcexplorer.theory.problem import Problem
from vcexplorer.theory.question import Question
from vcexplorer.theory.settings import SETTINGS

_TYPICAL_ERROR = 0.1


class FitTask(NamedTuple):
    """All that decides a fit and its assessment."""

    points: PointSet
    mask: int
    chosen: HypothesisClass
    holdout: float = 0.0
    seed: int = 0
    delta: float = 0.05


class Guarantee(NamedTuple):
    vc: Bracket
    value: float | None = None  # the true error is at most this; None if theory promises nothing
    name: str = ""  # of the bound


class Assessment(NamedTuple):
    """Masks count all the task's points. An unfinished fit is neither tested nor bounded."""

    task: FitTask
    fit: Fit
    held_out: int
    test_mistakes: int = 0
    interval: tuple[float, float] | None = None
    guarantee: Guarantee | None = None

    @property
    def finished(self) -> bool:
        return self.guarantee is not None

    @property
    def tested(self) -> int:
        return self.held_out.bit_count()

    @property
    def trained(self) -> int:
        return len(self.task.points) - self.tested

    @property
    def training_error(self) -> float:
        return self.fit.errors / self.trained

    @property
    def test_error(self) -> float | None:
        return self.test_mistakes.bit_count() / self.tested if self.interval else None


def guarantee(capacity: Capacity, size: int, errors: int, delta: float) -> Guarantee:
    """A bound on the true error of every hypothesis of a class with so many training errors.

    The least of several bounds, picked after seeing the errors, could fail more often than δ. So the bound is
    the one that would be tightest at a typical training error, a choice in which the data have no say.
    """

    def question(wrong: int) -> Question:
        problem = Problem(capacity, delta=delta, n=float(size), train_error=wrong / size)
        return Question(SETTINGS["error"], problem, "epsilon")

    for wrong in (round(_TYPICAL_ERROR * size), 0):
        # A bound that holds for one particular learner says nothing of this fit.
        if general := [each for each in question(wrong).useful("upper") if not each.bound.only_for]:
            bound = min(general, key=lambda each: each.value or math.inf).bound
            answer = question(errors).answer(bound.id)
            return Guarantee(capacity.vc, None if answer.vacuous else answer.value, bound.name)
    return Guarantee(capacity.vc)


def assess(task: FitTask, *, watched: bool = True) -> Job[Assessment]:
    """Fit the points that are not held out. If it is `watched`, it reports the best fit so far."""
    points, mask, chosen = task[:3]
    test = held_out(len(points), task.holdout, task.seed)
    kept = members(points.everything ^ test)

    def among_all(fit: Fit) -> Assessment:
        wrong = mask_of(kept[i] for i in members(fit.mistakes))
        return Assessment(task, fit._replace(mistakes=wrong), test)

    search = best_fit(
        points.subset(kept) if test else points, mask_within(mask, kept), chosen, watched=watched
    )
    found = among_all(
        (yield from relay(search, lambda at: Progress(at.fraction, at.partial and among_all(at.partial))))
    )
    yield Progress(1, found)
    if test:
        wrong = yield from stage(_test_mistakes(found.fit.witness, points, mask, members(test)), 1, 1)
        interval = confidence_interval(wrong.bit_count(), found.tested, task.delta)
        found = found._replace(test_mistakes=wrong, interval=interval)
    capacity = yield from stage(chosen.capacity_for_guarantee(points.inputs), 1, 1)
    return found._replace(guarantee=guarantee(capacity, found.trained, found.fit.errors, task.delta))


def _test_mistakes(witness: Witness, points: PointSet, mask: int, test: list[int]) -> Job[int]:
    """A test point needs only the right label, even in a class with a margin."""
    wrong = yield from find_mistakes(None, witness, points.subset(test), mask_within(mask, test))
    return mask_of(test[i] for i in members(wrong))


def assess_each(task: FitTask, classes: Sequence[HypothesisClass]) -> Job[list[Assessment]]:
    """The same for several classes. They share δ between their guarantees, which then all hold at once."""
    found: list[Assessment] = []
    for done, chosen in enumerate(classes):
        one = yield from stage(
            assess(task._replace(chosen=chosen), watched=False),
            done / len(classes),
            (done + 1) / len(classes),
        )
        capacity = chosen.capacity_for_bounds(task.points.inputs)
        shared = guarantee(capacity, one.trained, one.fit.errors, task.delta / len(classes))
        found = [*found, one._replace(guarantee=shared)]
        yield Progress((done + 1) / len(classes), found)
    return found
